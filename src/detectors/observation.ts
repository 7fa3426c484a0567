/**
 * The input of the fault detectors: one `BodyMove` per body per tick, and an `Observation` of its environment. The source
 * reuses both objects, so observing a body allocates nothing.
 */
import { FLOAT_ZERO } from '../kit/float-zero.ts';
import { MAX_X, MAX_Y, MIN_X, MIN_Y } from '../kit/geometry/boxes.ts';
import { Convex } from '../kit/geometry/convex.ts';
import type { Bounds, Point } from '../kit/geometry/shapes.ts';
import type { Solid, SolidQuery } from '../kit/movement/solid-query.ts';

/** One body's move in the last tick. The source writes the input fields, and then calls `updateDerivedFields`. */
export class BodyMove {
  id = 0;
  /** The body's reference point and bounding box, after the tick and before it. */
  x = FLOAT_ZERO;
  y = FLOAT_ZERO;
  readonly box = new Float64Array(4);
  previousX = FLOAT_ZERO;
  previousY = FLOAT_ZERO;
  readonly previousBox = new Float64Array(4);
  /** Where its own move began, after any platform had carried it. */
  startX = FLOAT_ZERO;
  startY = FLOAT_ZERO;
  /** Its vertices relative to the reference point, and their bounding box. */
  readonly outline = new Convex();
  readonly extent = new Float64Array(4);
  isBox = true;
  /** Whether it was teleported on purpose, for example to respawn. Such a move is not checked against solids. */
  isTeleported = false;

  /** Whether `requestedX` and `requestedY` are known. If not, only `tunnelled`, `embedded` and `leftLevel` can be detected. */
  hasIntent = false;
  requestedX = FLOAT_ZERO;
  requestedY = FLOAT_ZERO;
  /** The part of the request that a whole-pixel method has deferred to a later tick. */
  deferredX = FLOAT_ZERO;
  deferredY = FLOAT_ZERO;
  /** Whether its movement code says that it is on the ground. */
  reportsGround = false;
  /** The velocity after the tick, in px/s. */
  vx = FLOAT_ZERO;
  vy = FLOAT_ZERO;
  /** `x, y` pairs from `startX, startY` on, joined by straight lines. `waypointCount` is 0 if the path is unknown. */
  waypoints = new Float64Array(0);
  waypointCount = 0;

  /** For `leftLevel`: whether the body must stay within `levelBounds`, and if so whether gravity acts on it. */
  confinement: 'none' | 'falling' | 'floating' = 'none';

  /** Derived: the shorter side of `box`. */
  thickness = FLOAT_ZERO;
  /** Derived: the displacement from `startX, startY`. */
  actualX = FLOAT_ZERO;
  actualY = FLOAT_ZERO;
  /** Derived: the part of the request that was neither applied nor deferred. */
  blockedX = FLOAT_ZERO;
  blockedY = FLOAT_ZERO;

  updateDerivedFields(): void {
    const { box } = this;
    this.thickness = Math.min(box[MAX_X] - box[MIN_X], box[MAX_Y] - box[MIN_Y]);
    this.actualX = this.x - this.startX;
    this.actualY = this.y - this.startY;
    this.blockedX = this.requestedX - this.actualX - this.deferredX;
    this.blockedY = this.requestedY - this.actualY - this.deferredY;
  }

  // Few moves need the next five properties, so a source that knows them overrides these getters.

  /** The friction coefficient against a tile. */
  get friction(): number {
    return 0;
  }

  /** Whether the restitution against a tile is above 0. */
  get isBouncy(): boolean {
    return false;
  }

  get rotates(): boolean {
    return false;
  }

  /** Whether contact impulses rotate it. */
  get hasAngularResponse(): boolean {
    return false;
  }

  /** Whether the player is asking to drop through one-way platforms. */
  get isDroppingThrough(): boolean {
    return false;
  }

  get centerX(): number {
    return (this.box[MIN_X] + this.box[MAX_X]) / 2;
  }

  get centerY(): number {
    return (this.box[MIN_Y] + this.box[MAX_Y]) / 2;
  }

  /** Whether the requested move, or the actual one if that is unknown, is at least `thickness` long. */
  get isFast(): boolean {
    const { hasIntent, requestedX, requestedY, actualX, actualY } = this;
    const length = hasIntent ? Math.abs(requestedX) + Math.abs(requestedY) : Math.abs(actualX) + Math.abs(actualY);
    return length >= this.thickness;
  }

  /** The displacement outside the interval from 0 to the request. It is 0 for a move that was only shortened. */
  get deviationX(): number {
    const { actualX, requestedX } = this;
    return actualX - Math.max(Math.min(0, requestedX), Math.min(Math.max(0, requestedX), actualX));
  }

  get deviationY(): number {
    const { actualY, requestedY } = this;
    return actualY - Math.max(Math.min(0, requestedY), Math.min(Math.max(0, requestedY), actualY));
  }
}

/** Query scopes, besides the id of one moving obstacle. */
export const ALL_SOLIDS = -2;
export const STATIC_SOLIDS = -1;

/** The environment of the body whose move is being checked. */
export interface Observation {
  readonly tick: number;
  readonly tickRate: number;
  readonly gravity: Point;
  /** Subtracted from both coordinates of each reported fault. */
  readonly origin: number;
  /** In pixels: the maximum gap or penetration of a body at rest on a surface. */
  readonly skin: number;
  /** The box around all solids. If undefined, `leftLevel` is not detected. */
  readonly levelBounds?: Bounds;
  /** The solids that the observed body collides with. */
  readonly solids: SolidQuery;
  readonly hasStaticSolids: boolean;
  /** Each side of a box (MIN_X … MAX_Y) with which some one-way platform blocks. */
  readonly oneWaySides: readonly number[];
  /** Restricts `solids` to `ALL_SOLIDS`, `STATIC_SOLIDS` or the id of one moving obstacle. */
  setQueryScope(scope: number): void;
  isStaticSolid(solidId: number): boolean;
  /** Undefined if only the observed body moves. */
  readonly otherBodies?: OtherBodies;
}

/** The rigid motion, in the last tick, of a platform or of a body heavy enough to act as one. */
export class ObstacleMove {
  id = 0;
  x = FLOAT_ZERO;
  y = FLOAT_ZERO;
  previousX = FLOAT_ZERO;
  previousY = FLOAT_ZERO;
  /** In radians. */
  angleDelta = FLOAT_ZERO;
  /** The maximum distance of any of its points from `x, y`. */
  boundingRadius = FLOAT_ZERO;
  isOneWay = false;
  isPlatform = false;
}

/** The moving bodies other than the observed one. */
export interface OtherBodies {
  readonly hasPlatforms: boolean;
  /** Platforms, or bodies heavy enough to act as platforms. */
  readonly hasObstacles: boolean;
  /** Finds the obstacles that overlapped `area` at any time in the tick, and returns their count. */
  findObstacles(area: Float64Array): number;
  /** Writes result `index` of `findObstacles` to `out`. Returns false if it did not exist before the tick. */
  readObstacle(index: number, out: ObstacleMove): boolean;
  /** The x displacement of platform `id` in the tick, or 0 if it did not exist before it. */
  getPlatformDeltaX(id: number): number;
  /** Whether any platform extends past `box` in the direction of `side` (`MIN_X` … `MAX_Y`), or touches its near edge. */
  hasPlatformBeyond(box: Float64Array, side: number): boolean;
  /** Whether a dynamic body that collides with the observed one overlaps `area`. It may take linear time. */
  overlapsDynamicBody(area: Float64Array): boolean;
  /** Whether the restitution between the observed body and solid `id` is above 0. */
  isBouncyAgainst(id: number): boolean;
  /** Returns body `id`, of any kind, as a solid. The result is valid until the next call. */
  getAsSolid(id: number): Solid;
}

/**
 * The one interface that answers "what is solid here", for movement, fault detectors and user code. Tiles, walls and
 * bodies are all reported as `Solid`s. `level-solids.ts` implements it; callers supply only a `BodySource`.
 */
import { FLOAT_ZERO } from '../float-zero.ts';
import { copyBox } from '../geometry/boxes.ts';
import { Convex } from '../geometry/convex.ts';
import type { Point } from '../geometry/shapes.ts';
import type { Sweep } from '../geometry/sweep.ts';
import type { TileLookup } from '../tiles/tile-lookup.ts';
import type { Delta, MovingShape } from './moving-shape.ts';

/** A body's id is 0 or more. A wall's is `FIRST_WALL - side`, and a tile's is `FIRST_TILE - cellKey`. */
export const FIRST_WALL = -1;
export const FIRST_TILE = -5;

/** A solid, and the result of the last test against it. */
export class Contact {
  /** See `FIRST_WALL`. */
  id = 0;
  readonly box = new Float64Array(4);
  /** Its shape equals its bounding box. */
  isBox = true;
  /** It is a moving platform. */
  isMoving = false;
  /** It blocks from one side only. */
  isOneWay = false;
  /** For a one-way platform: the unit normal of the blocking side, or null if that is the mover's up. */
  oneWayNormal: Readonly<Point> | null = null;
  /** Its outward normal. */
  normalX = FLOAT_ZERO;
  normalY = FLOAT_ZERO;
  /** For an overlap: the penetration depth along the normal. */
  depth = FLOAT_ZERO;
  /** For a sweep or a hit: the time of impact, as a fraction of the move. NaN if the method cannot determine it. */
  time = FLOAT_ZERO;
  /** For a speculative contact: the distance along the normal that the move may still close. Otherwise 0. */
  gap = FLOAT_ZERO;
  /** For a hit: the restitution. 0 slides along the face, and 1 is a full rebound. */
  restitution = FLOAT_ZERO;
  /** For a hit: static friction cancels the rest of the move. */
  isHeldByFriction = false;
  /** For a character's hit: the face is walkable. */
  isGround = false;
  /** For a hit: the position of the moving shape. */
  shapeX = FLOAT_ZERO;
  shapeY = FLOAT_ZERO;

  copy(source: Contact): this {
    this.id = source.id;
    this.isBox = source.isBox;
    this.isOneWay = source.isOneWay;
    this.oneWayNormal = source.oneWayNormal;
    copyBox(source.box, 0, this.box, 0);
    this.normalX = source.normalX;
    this.normalY = source.normalY;
    this.time = source.time;
    this.gap = source.gap;
    this.isGround = source.isGround;
    return this;
  }
}

/** A contact with the geometry that a test needs. */
export class Solid extends Contact {
  /** How far a one-way platform has risen in this tick. */
  riseDistance = FLOAT_ZERO;
  /** For a sweep: the impact is at a corner, and not on a face. */
  isCornerHit = false;
  /** For a speculative contact: the distance to the solid. It exceeds `gap` beside a one-way platform. */
  distance = FLOAT_ZERO;
  /** The vertices of a body, or of a tile that is not a box, in world coordinates. */
  readonly outline = new Convex();
  /** The array behind a tile's `outline`. */
  tileVertices = this.outline.xy;

  /** Stores the result of a sweep against this solid. */
  setImpact(sweep: Sweep): this {
    this.time = sweep.time;
    this.normalX = sweep.normalX;
    this.normalY = sweep.normalY;
    this.isCornerHit = sweep.atCorner;
    return this;
  }
}

/** Tests a ray from `origin` against one tile. */
export type TileSolidTest = (tile: Solid, origin: Float64Array) => boolean;

/** The parameters of a query. */
export interface QueryParameters {
  /** The box to search. */
  readonly area: Float64Array;
  /** The collision filter of the querying body. Walls have category 1. Tiles and walls accept every category. */
  category: number;
  mask: number;
  /** The id of a body to exclude, or -1. */
  ignoredBodyId: number;
}

/** A query in progress, as a `BodySource` sees it. */
export interface SolidCollector extends Readonly<QueryParameters> {
  /** Appends a reusable result, for the caller to fill in. */
  addSolid(): Solid;
}

/** The broad phase behind a `SolidQuery`. */
export interface BodySource {
  /** Adds each solid body whose box overlaps `query.area` and that passes the query's filter, in a deterministic order. */
  collectBodies(query: SolidCollector): void;
}

/** The `query…` methods fill `found`, whose entries are reused by the next query. */
export interface SolidQuery extends QueryParameters {
  readonly found: readonly Solid[];
  /** The number of valid entries in `found`. */
  readonly count: number;
  /** False if every shape collides as its bounding box. */
  readonly isExact: boolean;
  readonly tiles: TileLookup | undefined;
  /** The running count of narrow-phase tests. */
  testCount: number;

  /** Sets the collision filter of the following queries. */
  setFilter(category: number, mask: number): void;
  /** Finds the solids whose boxes overlap `area`: bodies, then walls, then tiles. */
  queryArea(): void;
  /**
   * Like `queryArea`, and keeps the result, so that the following queries inside `area` need no search. Call
   * `discardPrefetch` before a solid or the filter changes.
   */
  prefetchArea(): void;
  discardPrefetch(): void;
  /** Like `queryArea`, without the tiles. */
  queryBodiesAndWalls(): void;
  /** Finds the solids that `shape` overlaps, each with its normal and depth. Returns their count. */
  queryOverlaps(shape: MovingShape): number;
  /** Finds the candidates for a hit when `shape` moves by `delta`. */
  queryPath(shape: MovingShape, delta: Delta): void;
  /** Whether `shape` overlaps any solid in `found`. */
  overlapsFound(shape: MovingShape): boolean;
  /** Returns the solid in `found` that the move hits first, with its time and normal. */
  sweep(shape: MovingShape, delta: Delta): Solid | undefined;
  /** Whether the move enters a solid that `shape` does not already overlap. All tiles count as one solid. */
  entersAnother(shape: MovingShape, delta: Delta): boolean;
  /** Returns the first solid on a ray from `origin`, which is a point of `shape`. */
  castRay(shape: MovingShape, origin: Convex, delta: Delta): Solid | undefined;
  /**
   * Casts `ray` from `origin` through the tiles alone. On a hit it appends the tile to `found`, and writes the time and the
   * normal to `ray`. `testTile` does the same for one tile that is one-way or does not fill its cell.
   */
  castTileRay(origin: Float64Array, ray: Sweep, testTile: TileSolidTest): boolean;
  /** Whether the tile in a cell blocks `shape`. A one-way tile does only if `shape` started its move on its blocking side. */
  isTileBlocking(shape: MovingShape, column: number, row: number): boolean;

  /** Tests one solid. If true, `solid` holds the minimum translation; for a one-way platform, the upward one. */
  overlaps(shape: MovingShape, solid: Solid): boolean;
  /** Sweeps against one solid. If true, `solid` holds the time and the normal. */
  sweepAgainst(shape: MovingShape, delta: Delta, solid: Solid): boolean;
  /** Returns the shape of `solid`, or with `asBox` its bounding box. The result is valid until the next call. */
  getConvex(solid: Solid, asBox?: boolean): Convex;
}

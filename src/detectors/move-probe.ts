import { FLOAT_ZERO } from '../kit/float-zero.ts';
import { copyBox } from '../kit/geometry/boxes.ts';
import type { Solid, SolidQuery } from '../kit/movement/solid-query.ts';
import { MoveResult } from '../kit/movement/movement.ts';
import { Delta, MovingShape } from '../kit/movement/moving-shape.ts';
import { swept } from '../kit/movement/swept.ts';
import { ALL_SOLIDS, BodyMove, type Observation } from './observation.ts';

/** A body is inside a solid if it penetrates deeper than the smaller of these: pixels, or a fraction of its thickness. */
const PENETRATION_TOLERANCE = { pixels: 1, fraction: 0.1 };
/** As a fraction of the body's thickness. */
const CONTACT_DISTANCE = 2e-3;
/** In pixels: even a body of zero thickness may rest this deep in an engine that has a skin. */
const MIN_SKIN = 0.1;
const NO_OPTIONS = {};

/** The spatial queries that the detectors make about one move. Offsets are relative to where the body ended. */
export class MoveProbe {
  readonly observation: Observation;
  /** The unit direction of gravity, or zero. */
  readonly down: readonly [number, number];
  readonly skin: number;
  /** A copy of the body's shape, which each query repositions. */
  readonly shape = new MovingShape();
  move = new BodyMove();
  /** In pixels: the penetration that is not yet a fault. */
  tolerance = FLOAT_ZERO;

  private readonly delta = new Delta();
  private readonly sweepResult = new MoveResult();
  private readonly area = new Float64Array(4);

  constructor(observation: Observation) {
    const [x, y] = observation.gravity;
    const magnitude = Math.sqrt(x * x + y * y) || 1;
    this.observation = observation;
    this.skin = observation.skin;
    this.down = [x / magnitude, y / magnitude];
  }

  get solids(): SolidQuery {
    return this.observation.solids;
  }

  setMove(move: BodyMove): void {
    const { thickness } = move;
    this.move = move;
    this.tolerance = Math.max(
      Math.min(PENETRATION_TOLERANCE.pixels, PENETRATION_TOLERANCE.fraction * thickness),
      Math.min(this.skin, Math.max(MIN_SKIN, thickness / 3)),
    );
  }

  /** In pixels: an offset just large enough to overlap a solid that the body touches. */
  get contactDistance(): number {
    return CONTACT_DISTANCE * this.move.thickness + 2 * this.skin;
  }

  /** Places `shape` at offset `dx, dy`, and sets the query scope to `ALL_SOLIDS`. */
  placeShape(dx: number, dy: number): MovingShape {
    const { shape, move } = this;
    this.observation.setQueryScope(ALL_SOLIDS);
    shape.isBox = move.isBox;
    shape.outline.xy = move.outline.xy;
    shape.outline.start = move.outline.start;
    shape.outline.end = move.outline.end;
    shape.outline.radius = move.outline.radius;
    copyBox(move.extent, 0, shape.extent, 0);
    copyBox(move.box, 0, shape.box, 0);
    shape.commitPosition();
    // Shrunk by the skin, it does not overlap the surface that it rests on.
    if (this.skin > 0 && shape.isBox) {
      const inset = Math.min(this.skin, move.thickness / 3);
      for (let side = 0; side < 4; side++) shape.extent[side] += side < 2 ? inset : -inset;
    }
    shape.moveTo(move.x + dx, move.y + dy);
    return shape;
  }

  placeShapeAtStart(): MovingShape {
    const shape = this.placeShape(-this.move.actualX, -this.move.actualY);
    shape.commitPosition();
    return shape;
  }

  /** The number of solids that the body overlaps at offset `dx, dy`. They are the first entries of `solids.found`. */
  countSolidsAt(dx: number, dy: number): number {
    return this.solids.queryOverlaps(this.placeShape(dx, dy));
  }

  listSolidsAt(dx: number, dy: number): Solid[] {
    return this.solids.found.slice(0, this.countSolidsAt(dx, dy));
  }

  isOverlappingAtStart(): boolean {
    return this.solids.queryOverlaps(this.placeShapeAtStart()) > 0;
  }

  /** Whether the body ended deeper than `tolerance` in a solid that is not one-way. */
  isPenetrating(): boolean {
    const { found } = this.solids;
    for (let index = this.countSolidsAt(0, 0) - 1; index >= 0; index--) {
      if (!found[index].isOneWay && found[index].depth > this.tolerance) return true;
    }
    return false;
  }

  /** The hits of an exact sweep of the requested move. `shape` is left where that sweep ends. */
  sweepRequestedMove(): MoveResult {
    this.delta.dx = this.move.requestedX;
    this.delta.dy = this.move.requestedY;
    return swept(this.solids, this.placeShapeAtStart(), this.delta, NO_OPTIONS, this.sweepResult);
  }

  /** Whether that sweep hits a face that opposes the direction `x, y`. */
  isSweepOpposed(x: number, y: number): boolean {
    const { hits, hitCount } = this.sweepRequestedMove();
    return hits.slice(0, hitCount).some(({ normalX, normalY }) => normalX * x + normalY * y < 0);
  }

  /** Whether a move of `dx, dy` from the same start hits nothing. */
  isPathClear(dx: number, dy: number): boolean {
    const { solids, delta } = this;
    const shape = this.placeShapeAtStart();
    delta.dx = dx;
    delta.dy = dy;
    solids.queryPath(shape, delta);
    return !solids.sweep(shape, delta);
  }

  /** Whether a dynamic body is near enough to have blocked or pushed this one. It takes linear time, so test it last. */
  hasDynamicNeighbor(): boolean {
    const { move, area } = this;
    const padding = this.tolerance + Math.abs(move.blockedX) + Math.abs(move.blockedY);
    copyBox(move.box, 0, area, 0);
    for (let side = 0; side < 4; side++) area[side] += side < 2 ? -padding : padding;
    return this.observation.otherBodies?.overlapsDynamicBody(area) ?? false;
  }
}

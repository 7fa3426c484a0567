/**
 * The contract of a movement method. A method is a function of the solids, a shape and a delta. It leaves the shape at
 * the end of the move, and lists the hits. It has no clock, velocity or input.
 *
 * The caller reuses the shape, the delta and the result, so a move allocates nothing. For the same reason the delta is
 * an object: a JavaScript engine allocates for a non-integer argument.
 */
import { FLOAT_ZERO } from '../float-zero.ts';
import { Convex } from '../geometry/convex.ts';
import { Delta, type MovingShape } from './moving-shape.ts';
import { Contact, type SolidQuery } from './solid-query.ts';

export type Movement<Options = object> = (
  solids: SolidQuery,
  shape: MovingShape,
  delta: Delta,
  options: Options & MoveOptions,
  out: MoveResult,
) => MoveResult;

export interface MoveOptions {
  /** Called for each hit before the move continues. It may set the hit's `restitution` and `isHeldByFriction`. */
  onHit?(hit: Contact): void;
}

/** The limit on hits in one move. A shape wedged between faces would loop forever, so the rest of its move is dropped. */
export const MAX_HITS = 8;

/** An observer of the steps of a move. */
export interface MoveTrace {
  /** `shape` is at a trial position, where it need not stay. */
  onProbe(shape: MovingShape): void;
  /** `shape` is at a committed position. Between two waypoints it moves in a straight line. */
  onWaypoint(shape: MovingShape): void;
}

/** A part of the remaining move. */
export class Step {
  /** Where the step ends, as a fraction of the remaining move. After a hit, where it actually ended. */
  time = 1;
  dx = FLOAT_ZERO;
  dy = FLOAT_ZERO;
}

/** Buffers that the movement methods reuse so as not to allocate. Their contents do not outlive a call. */
class MoveBuffers {
  readonly step = new Step();
  readonly stepHit = new Contact();
  readonly probe = new Delta();
  /** A point: one vertex and no radius. */
  readonly rayOrigin = new Convex();

  constructor() {
    this.rayOrigin.end = 2;
  }
}

/** The hits of a move, and the part of it that remains. */
export class MoveResult implements Delta {
  /** In order of occurrence. The first `hitCount` entries are valid. */
  readonly hits: Contact[] = [];
  hitCount = 0;
  /** The remaining displacement, and the fraction of the move's duration that it takes. */
  dx = FLOAT_ZERO;
  dy = FLOAT_ZERO;
  remainingTime = 1;
  /** The elapsed fraction. It is stored separately, since `1 - remainingTime` would round a hit's time. */
  elapsedTime = FLOAT_ZERO;
  /** Only the character method sets these. */
  onGround = false;
  onWall = false;
  onCeiling = false;
  /** The solid that supports the shape at the end of the move, with a time of 1. It is valid only while `onGround`. */
  readonly groundContact = new Contact();
  /** An optional input. */
  trace: MoveTrace | undefined = undefined;
  readonly buffers = new MoveBuffers();
  private shape!: MovingShape;

  get isDone(): boolean {
    return this.dx === 0 && this.dy === 0;
  }

  begin(shape: MovingShape, delta: Delta): void {
    this.shape = shape;
    this.hitCount = 0;
    this.onGround = this.onWall = this.onCeiling = false;
    this.dx = delta.dx;
    this.dy = delta.dy;
    this.remainingTime = 1;
    this.elapsedTime = 0;
    shape.commitPosition();
  }

  /** Moves `shape` by the remaining displacement, or by the fraction `limit.time` of it, with no collision test. */
  advance(shape: MovingShape, limit?: { time: number }): void {
    const fraction = limit ? limit.time : 1;
    shape.x += this.dx * fraction;
    shape.y += this.dy * fraction;
    shape.updateBox();
    this.consume(limit);
  }

  /** Subtracts the fraction `limit.time`, or all, from the remaining displacement. */
  consume(limit?: { time: number }): void {
    const fraction = limit ? limit.time : 1;
    this.dx *= 1 - fraction;
    this.dy *= 1 - fraction;
    this.elapsedTime = Math.min(1, this.elapsedTime + this.remainingTime * fraction);
    this.remainingTime *= 1 - fraction;
  }

  /** Records the position of `shape` as committed, and not as a trial. */
  commitWaypoint(shape: MovingShape): void {
    shape.commitPosition();
    this.trace?.onWaypoint(shape);
  }

  addHit(solid: Contact, options: MoveOptions, isTimeKnown = false): Contact {
    const hit = (this.hits[this.hitCount++] ??= new Contact()).copy(solid);
    hit.time = isTimeKnown ? this.elapsedTime : NaN;
    hit.shapeX = this.shape.x;
    hit.shapeY = this.shape.y;
    hit.restitution = 0;
    hit.isHeldByFriction = false;
    options.onHit?.(hit);
    return hit;
  }

  /** Projects the remaining displacement onto the face of a hit, or reflects it by the hit's restitution. */
  deflect({ normalX, normalY, restitution, isHeldByFriction }: Contact): void {
    if (isHeldByFriction) this.dx = this.dy = 0;
    const normalComponent = Math.min(0, this.dx * normalX + this.dy * normalY) * (1 + restitution);
    this.dx -= normalComponent * normalX;
    this.dy -= normalComponent * normalY;
  }
}

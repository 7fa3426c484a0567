import { TouchingFaces } from '../geometry/touching-faces.ts';
import type { MoveResult } from '../movement/movement.ts';
import { Delta, MovingShape } from '../movement/moving-shape.ts';
import { Contact, type SolidQuery } from '../movement/solid-query.ts';
import { DEFAULT_UP, UpFrame, type UpVector } from './up-frame.ts';

export interface CharacterOptions {
  /** `DEFAULT_UP` by default. With null, no face is ground. */
  up?: UpVector | null;
  /** The cosine of the steepest slope that is ground. By default that of 50°. */
  groundCosine?: number;
  /** The height of the highest ledge that the shape walks up. 0 by default. */
  stepHeight?: number;
  /** How far the shape is moved down to stay on the ground. 0 by default. */
  snapDistance?: number;
  /** How far a rising shape may be shifted sideways to clear a corner. 0 by default. */
  cornerCorrection?: number;
  /** Ignores one-way platforms. */
  dropThrough?: boolean;
}

export const DEFAULT_GROUND_COSINE = 0.6427876096865394;
/** Subtracted from `groundCosine`, so that a slope of exactly the limit is ground however its normal was rounded. */
const COSINE_TOLERANCE = 1e-7;
/** A vertical face is never ground. */
const MIN_GROUND_COSINE = 1e-6;

/**
 * The inputs that all steps of a character's move share, and the buffers that they reuse so as not to allocate.
 * Nothing in it carries over from one move to the next, so one context serves all the characters of a level.
 */
export class CharacterContext {
  readonly solids: SolidQuery;
  readonly result: MoveResult;

  /** Set by `configure`. */
  readonly frame = new UpFrame();
  groundCosine = NaN;
  stepHeight = NaN;
  snapDistance = NaN;
  /** The horizontal part of the requested move. */
  heading = NaN;

  /** The move began on ground and is not rising. It is determined only with a `stepHeight` or a `snapDistance`. */
  wasOnGround = false;
  /** `solids.found` already holds the candidates for the next `findFirstHit`, which clears this. */
  hasCandidates = false;
  /** The direction that sliding must not reverse: the requested move, or what remained after a rebound. */
  readonly requestedDelta = new Delta();
  /** How far the ground under the shape rises for each pixel to the right. */
  groundSlope = NaN;

  /** Buffers for the argument and the result of `sweepSegment`. */
  readonly segment = new Delta();
  readonly segmentHit = new Contact();
  /** Buffers for `findFirstHit`. */
  readonly faces = new TouchingFaces();
  readonly cornerProbe = new Delta();
  /** Buffers for `findTouchingSolid` and for the probes of `ledges.ts`. */
  readonly probe = new Delta();
  readonly probeShape = new MovingShape();
  readonly touchedSolid = new Contact();
  readonly probeHit = new Contact();
  /** Buffers for `slide` and `walk`: the solid that blocks the move, and the argument of `MoveResult.consume`. */
  readonly blocker = new Contact();
  readonly progress = new Contact();

  constructor(solids: SolidQuery, result: MoveResult) {
    this.solids = solids;
    this.result = result;
  }

  /** Applies `options` to this context and to `shape`, for a move by `delta`. */
  configure(shape: MovingShape, delta: Delta, options: CharacterOptions): void {
    this.frame.setUp(options.up === undefined ? DEFAULT_UP : options.up);
    this.groundCosine = Math.max(MIN_GROUND_COSINE, (options.groundCosine ?? DEFAULT_GROUND_COSINE) - COSINE_TOLERANCE);
    this.stepHeight = options.stepHeight ?? 0;
    this.snapDistance = options.snapDistance ?? 0;
    this.heading = this.frame.getHorizontal(delta);
    shape.oneWayMode = options.dropThrough ? 'ignored' : 'by shape';
    shape.updateTolerances(delta);
  }
}

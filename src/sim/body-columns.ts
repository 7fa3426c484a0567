import type { BodySpec } from './body-spec.ts';

/** The sentinel for a missing body index or id. */
export const NO_BODY = -1;

/** The mutable state of a body. Every other column is derived from its spec and these. */
export const STATE_COLUMNS = ['x', 'y', 'vx', 'vy', 'angle', 'spin', 'onGround', 'remainderX', 'remainderY'] as const;
const MATERIAL_COLUMNS = ['inverseMass', 'inverseInertia', 'restitution', 'friction'] as const;
export const SPEC_COLUMNS = [
  'id',
  'radius',
  'category',
  'mask',
  'isBox',
  'isSensor',
  'hasSteering',
  'hasStaleVertices',
  ...MATERIAL_COLUMNS,
] as const;
export const BOX_COLUMNS = ['extents', 'boxes'] as const;

/**
 * The existing bodies, as a structure of arrays, sorted by kind and then in insertion order. An index, and each array,
 * is valid only until a body is added or removed. An id is permanent.
 */
export class BodyColumns {
  count = 0;
  /** Static bodies come first, then kinematic ones up to `solidCount`; actors come last. */
  staticCount = 0;
  solidCount = 0;
  firstActor = 0;
  id = new Uint32Array(0);
  specs: BodySpec[] = [];

  /** The centroid of a circle or of a body that turns; else the min corner, which keeps a box's edges exact. */
  x = new Float64Array(0);
  y = new Float64Array(0);
  vx = new Float64Array(0);
  vy = new Float64Array(0);
  angle = new Float64Array(0);
  spin = new Float64Array(0);
  /** 1 if the body was supported from below in the last tick. */
  onGround = new Float64Array(0);
  /** The sub-pixel displacement that a whole-pixel motion method carries to the next tick. */
  remainderX = new Float64Array(0);
  remainderY = new Float64Array(0);

  radius = new Float64Array(0);
  /** 0 for a body that impulses do not translate (`inverseMass`) or rotate (`inverseInertia`). */
  inverseMass = new Float64Array(0);
  inverseInertia = new Float64Array(0);
  restitution = new Float64Array(0);
  friction = new Float64Array(0);
  category = new Uint32Array(0);
  mask = new Uint32Array(0);
  /** 1 for an axis-aligned box, which equals its bounding box. */
  isBox = new Uint8Array(0);
  isSensor = new Uint8Array(0);
  /** 1 if the spec has a `tether` or a `control`, so that `applyForces` need not read the other specs. */
  hasSteering = new Uint8Array(0);

  /**
   * Body `i` occupies `vertexStart[i]` to `vertexStart[i + 1]` in three arrays: `local` (relative to x, y, unrotated),
   * `offsets` (relative to x, y, rotated) and `vertexCache` (in world coordinates). Read the last through `Bodies`.
   */
  vertexStart = new Uint32Array(1);
  local = new Float64Array(0);
  offsets = new Float64Array(0);
  vertexCache = new Float64Array(0);
  /** 1 if the body has moved since its part of `vertexCache` was written. */
  hasStaleVertices = new Uint8Array(0);
  /** `extents` is the bounding box of `offsets`. `boxes` is the bounding box in world coordinates, radius included. */
  extents = new Float64Array(0);
  boxes = new Float64Array(0);

  /** The following three are set once. `allSpecs` and `indexById` are indexed by id. */
  readonly allSpecs: readonly BodySpec[];
  readonly indexById: Int32Array;
  /** If no body can rotate, `offsets` is the same array as `local`. */
  readonly canRotate: boolean;

  constructor(allSpecs: readonly BodySpec[]) {
    this.allSpecs = allSpecs;
    this.indexById = new Int32Array(allSpecs.length).fill(NO_BODY);
    this.canRotate = allSpecs.some((spec) => spec.rotates || spec.angle !== 0 || spec.spin !== 0);
  }
}

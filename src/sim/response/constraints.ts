import { reserveRows, ensureCapacity } from '../../kit/buffers.ts';
import { MAX_X, MAX_Y, MIN_X, MIN_Y } from '../../kit/geometry/boxes.ts';
import { NO_BODY, type Bodies } from '../bodies.ts';
import type { Contacts } from '../contacts.ts';
import { combineFriction, combineRestitution } from './materials.ts';

/**
 * The allowed penetration, as a fraction of the smaller body's thickness, and its maximum in pixels. Touching shapes do
 * not overlap, so fully separated bodies would lose their contact every other tick and never rest.
 */
const SLOP_FRACTION = 0.04;
const MAX_SLOP = 0.5;

/** The slot of every body without contacts. No impulse is applied to it. */
export const NO_SLOT = 0;

/** A linear and an angular component for each slot: velocities, or position corrections. */
export class SlotVectors {
  x = new Float64Array(0);
  y = new Float64Array(0);
  angular = new Float64Array(0);

  reset(slotCount: number): void {
    if (this.x.length < slotCount) reserveRows(this, ['x', 'y', 'angular'], slotCount);
    // Most ticks have few slots, for which a loop is several times as fast as `fill`.
    for (let slot = 0; slot < slotCount; slot++) this.x[slot] = this.y[slot] = this.angular[slot] = 0;
  }
}

/** The constraint data of each contact point along one direction: the normal or the tangent. */
class Axis {
  x = new Float64Array(0);
  y = new Float64Array(0);
  /** For each body, the cross product of the lever arm and the direction. */
  leverA = new Float64Array(0);
  leverB = new Float64Array(0);
  /** The impulse that changes the speed between the two points by 1 px/s. */
  effectiveMass = new Float64Array(0);
  /** The impulse accumulated in this tick. */
  impulse = new Float64Array(0);
}
const AXIS_COLUMNS = ['x', 'y', 'leverA', 'leverB', 'effectiveMass', 'impulse'] as const;
const COLUMNS = [
  'a',
  'b',
  'idA',
  'key',
  'pointId',
  'depth',
  'slop',
  'restitution',
  'friction',
  'transientImpulse',
] as const;
const SLOT_COLUMNS = ['bodyBySlot', 'inverseMass', 'inverseInertia', 'thickness'] as const;

/**
 * The contact constraints of a tick, one row per contact point. Each body with a contact gets a slot, and walls and
 * tiles share one. The solver therefore iterates over compact arrays, whatever the total body count.
 */
export class Constraints {
  rowCount = 0;
  /** The slots of the two bodies. */
  a = new Int32Array(0);
  b = new Int32Array(0);
  /** `idA` and `key` identify a contact across ticks. `pointId` distinguishes its two points. */
  idA = new Int32Array(0);
  key = new Int32Array(0);
  pointId = new Float64Array(0);
  depth = new Float64Array(0);
  slop = new Float64Array(0);
  restitution = new Float64Array(0);
  friction = new Float64Array(0);
  /** An impulse that is not warm-started: first the restitution impulse, then the position correction. */
  transientImpulse = new Float64Array(0);
  readonly normal = new Axis();
  readonly tangent = new Axis();
  slotCount = 0;
  /** Indexed by body. The entry at `bodies.count` is for walls and tiles. */
  slotByBody = new Int32Array(0);
  /** The following columns are indexed by slot. Walls and tiles have the body index `bodies.count`. */
  bodyBySlot = new Int32Array(0);
  inverseMass = new Float64Array(0);
  inverseInertia = new Float64Array(0);
  /** The shorter side of its bounding box. */
  thickness = new Float64Array(0);

  private heldIndex = NO_BODY;

  reset(bodies: Bodies, heldIndex: number): void {
    for (let slot = NO_SLOT + 1; slot < this.slotCount; slot++) this.slotByBody[this.bodyBySlot[slot]] = NO_SLOT;
    this.slotByBody = ensureCapacity(this.slotByBody, bodies.count + 1);
    this.rowCount = 0;
    this.slotCount = NO_SLOT + 1;
    this.heldIndex = heldIndex;
  }

  reserve(rowCount: number): void {
    if (rowCount <= this.a.length) return;
    reserveRows(this, COLUMNS, rowCount);
    reserveRows(this.normal, AXIS_COLUMNS, this.a.length);
    reserveRows(this.tangent, AXIS_COLUMNS, this.a.length);
  }

  /** Walls, tiles and the dragged body have infinite mass and no velocity. */
  isImmovable(bodies: Bodies, body: number): boolean {
    return body === this.heldIndex || body === bodies.count;
  }

  private getOrCreateSlot(bodies: Bodies, body: number): number {
    if (this.slotByBody[body] !== NO_SLOT) return this.slotByBody[body];
    const slot = (this.slotByBody[body] = this.slotCount++);
    if (slot >= this.bodyBySlot.length) reserveRows(this, SLOT_COLUMNS, this.slotCount);
    const isImmovable = this.isImmovable(bodies, body);
    this.bodyBySlot[slot] = body;
    this.inverseMass[slot] = isImmovable ? 0 : bodies.inverseMass[body];
    this.inverseInertia[slot] = isImmovable ? 0 : bodies.inverseInertia[body];
    if (body === bodies.count) return slot;
    const { boxes } = bodies;
    const offset = 4 * body;
    this.thickness[slot] = Math.min(
      boxes[offset + MAX_X] - boxes[offset + MIN_X],
      boxes[offset + MAX_Y] - boxes[offset + MIN_Y],
    );
    return slot;
  }

  add(bodies: Bodies, contacts: Contacts, point: number): void {
    const bodyA = contacts.a[point];
    const bodyB = contacts.b[point];
    const a = this.getOrCreateSlot(bodies, bodyA);
    const b = this.getOrCreateSlot(bodies, bodyB === NO_BODY ? bodies.count : bodyB);
    if (this.inverseMass[a] + this.inverseMass[b] === 0) return;

    const row = this.rowCount++;
    const { normal, tangent } = this;
    if (row === this.a.length) this.reserve(this.rowCount);
    this.a[row] = a;
    this.b[row] = b;
    this.idA[row] = bodies.id[bodyA];
    this.key[row] = contacts.key[point];
    this.depth[row] = contacts.depth[point];
    this.slop[row] =
      bodyB < bodies.solidCount
        ? 0
        : Math.min(MAX_SLOP, SLOP_FRACTION * Math.min(this.thickness[a], this.thickness[b]));
    this.restitution[row] = combineRestitution(bodies, bodyA, bodyB);
    this.friction[row] = combineFriction(bodies, bodyA, bodyB);
    this.transientImpulse[row] = 0;
    normal.x[row] = contacts.normalX[point];
    normal.y[row] = contacts.normalY[point];
    normal.impulse[row] = tangent.impulse[row] = 0;
    this.prepareAxis(normal, row, bodies, contacts, point);
    this.pointId[row] = normal.leverA[row];
    // Without friction the tangent's impulse stays 0, and its other columns are never read.
    if (this.friction[row] === 0) return;
    tangent.x[row] = -normal.y[row];
    tangent.y[row] = normal.x[row];
    this.prepareAxis(tangent, row, bodies, contacts, point);
  }

  private prepareAxis(axis: Axis, row: number, bodies: Bodies, contacts: Contacts, point: number): void {
    const a = this.a[row];
    const b = this.b[row];
    const bodyA = contacts.a[point];
    const bodyB = contacts.b[point];
    const x = contacts.x[point];
    const y = contacts.y[point];
    const leverA = (x - bodies.x[bodyA]) * axis.y[row] - (y - bodies.y[bodyA]) * axis.x[row];
    const leverB = bodyB === NO_BODY ? 0 : (x - bodies.x[bodyB]) * axis.y[row] - (y - bodies.y[bodyB]) * axis.x[row];
    axis.leverA[row] = leverA;
    axis.leverB[row] = leverB;
    const { inverseMass, inverseInertia } = this;
    axis.effectiveMass[row] =
      1 / (inverseMass[a] + inverseMass[b] + inverseInertia[a] * leverA * leverA + inverseInertia[b] * leverB * leverB);
  }

  /** Whether this row and the next are the two points of one contact. */
  hasSecondPoint(row: number): boolean {
    return row + 1 < this.rowCount && this.a[row + 1] === this.a[row] && this.key[row + 1] === this.key[row];
  }

  /** The velocity of the contact point on b relative to that on a, along `axis`. */
  getRelativeSpeed(vectors: SlotVectors, axis: Axis, row: number): number {
    const a = this.a[row];
    const b = this.b[row];
    const linear = (vectors.x[b] - vectors.x[a]) * axis.x[row] + (vectors.y[b] - vectors.y[a]) * axis.y[row];
    return linear + vectors.angular[b] * axis.leverB[row] - vectors.angular[a] * axis.leverA[row];
  }

  /** Applies `impulse` to b along `axis`, and its opposite to a. */
  applyImpulse(vectors: SlotVectors, axis: Axis, row: number, impulse: number): void {
    if (impulse === 0) return;
    const a = this.a[row];
    const b = this.b[row];
    const deltaA = impulse * this.inverseMass[a];
    const deltaB = impulse * this.inverseMass[b];
    vectors.x[a] -= deltaA * axis.x[row];
    vectors.y[a] -= deltaA * axis.y[row];
    vectors.angular[a] -= impulse * this.inverseInertia[a] * axis.leverA[row];
    vectors.x[b] += deltaB * axis.x[row];
    vectors.y[b] += deltaB * axis.y[row];
    vectors.angular[b] += impulse * this.inverseInertia[b] * axis.leverB[row];
  }
}

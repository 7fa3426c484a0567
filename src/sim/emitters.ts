/**
 * Spawns and removes the bodies of a scene's emitters. Each emitter cycles through a fixed pool of ids. An emission is
 * a function of the seed and its sequence number, so the only state is which bodies exist, which a snapshot has.
 */
import { Convex } from '../kit/geometry/convex.ts';
import type { Point } from '../kit/geometry/shapes.ts';
import { FULL_TURN, toUnitVector } from '../kit/geometry/trig.ts';
import { mixBits } from '../support/hash.ts';
import { Random } from '../support/random.ts';
import { computeLocalFrame } from './local-frame.ts';
import type { Bodies } from './bodies.ts';
import type { Contacts } from './contacts.ts';
import { computePoolSize, getLastSequenceNumber, getLifetimeTicks, type EmitterSpec } from './emitter-spec.ts';
import type { Motion } from './motion/motion.ts';
import type { WorldSetup } from './setup.ts';
import { reassignSlots } from './slot-assignment.ts';

interface Pool {
  spec: EmitterSpec;
  size: number;
  lifetimeTicks: number;
  seed: number;
  /** The position of a body at the emitter. */
  origin: Point;
}

export class Emitters {
  /** The ids of the emitted bodies that exist, in storage order. */
  liveIds: number[] = [];

  private readonly setup: WorldSetup;
  private readonly motion: Motion;
  private readonly bodies: Bodies;
  private readonly pools: Pool[];
  /** By id. Undefined for a body that is not emitted. */
  private readonly poolById: (Pool | undefined)[];
  /** The bodies to place in this tick: the sequence number of each, by id. */
  private readonly emissions = new Map<number, number>();
  private readonly removedIds = new Set<number>();

  constructor(setup: WorldSetup, motion: Motion) {
    this.setup = setup;
    this.motion = motion;
    this.bodies = motion.bodies;
    this.pools = (setup.emitters ?? [])
      .map((spec, index) => ({ spec, index, size: computePoolSize(spec, setup.tickRate) }))
      .filter(({ size }) => size > 0)
      .map(({ spec, index, size }) => ({
        spec,
        size,
        lifetimeTicks: getLifetimeTicks(spec, setup.tickRate),
        seed: mixBits(mixBits(setup.seed) + index + 1),
        origin: computeLocalFrame(setup.bodies[spec.firstId]).origin,
      }));
    this.poolById = Array.from({ length: setup.bodies.length });
    for (const pool of this.pools) this.poolById.fill(pool, pool.spec.firstId, pool.spec.firstId + pool.size);
  }

  /**
   * Fills the world at tick 0 as if the emitters had already run for one lifetime, without the bodies that a solid
   * would have stopped. `updateBodies` must make the world's bodies match `liveIds`.
   */
  prewarm(updateBodies: () => void): void {
    for (const pool of this.pools) this.queueEmissions(pool, -pool.lifetimeTicks, 0);
    this.updateLiveIds();
    updateBodies();
    for (const [id, sequenceNumber] of this.emissions) {
      if (this.isPathBlocked(id, sequenceNumber)) this.removedIds.add(id);
    }
    for (const id of this.removedIds) this.emissions.delete(id);
    if (this.updateLiveIds()) updateBodies();
    this.placeEmittedBodies(0);
  }

  /**
   * Updates `liveIds` for `tick`, and returns whether it changed. `contacts` are those of the previous tick. Call
   * before the world's bodies change, and call `placeEmittedBodies` after.
   */
  advance(tick: number, contacts: Contacts, hasMoved: boolean): boolean {
    if (hasMoved) this.queueHitRemovals(contacts);
    for (const pool of this.pools) {
      this.queueExpirations(pool, tick);
      this.queueEmissions(pool, tick - 1, tick);
    }
    return this.updateLiveIds();
  }

  placeEmittedBodies(tick: number): void {
    const { bodies } = this;
    for (const [id, sequenceNumber] of this.emissions) {
      const i = bodies.indexOf(id);
      const pool = this.poolById[id]!;
      const { dx, dy, vx, vy } = this.computeFlight(pool, sequenceNumber, tick);
      bodies.vx[i] = vx;
      bodies.vy[i] = vy;
      bodies.remainderX[i] = bodies.remainderY[i] = 0;
      bodies.moveTo(i, pool.origin[0] + dx, pool.origin[1] + dy);
    }
    this.emissions.clear();
  }

  /** Sets `liveIds` from the ids of a snapshot. */
  load(savedIds: Uint32Array): void {
    this.liveIds = [...savedIds].filter((id) => this.poolById[id]);
  }

  private queueHitRemovals({ a, b, rowCount }: Contacts): void {
    const { id, solidCount, count } = this.bodies;
    const { hitCounts } = this.motion.plan;
    for (let i = solidCount; i < count; i++) if (this.poolById[id[i]] && hitCounts[i] > 0) this.removedIds.add(id[i]);
    for (let row = 0; row < rowCount; row++) {
      if (this.isRemovedByContact(a[row], b[row])) this.removedIds.add(id[a[row]]);
      if (this.isRemovedByContact(b[row], a[row])) this.removedIds.add(id[b[row]]);
    }
  }

  /** The bodies of one emitter overlap as they leave it, so they never remove each other. */
  private isRemovedByContact(i: number, other: number): boolean {
    const { id } = this.bodies;
    const pool = this.poolById[id[i]];
    return pool?.spec.onHit === 'vanish' && pool !== this.poolById[id[other]];
  }

  private queueExpirations(pool: Pool, tick: number): void {
    const first = this.getLastEmitted(pool, tick - 1 - pool.lifetimeTicks) + 1;
    const last = this.getLastEmitted(pool, tick - pool.lifetimeTicks);
    // After rounding, an id may have been reused one tick before its body expires.
    const lastReused = this.getLastEmitted(pool, tick - 1) - pool.size;
    for (let n = Math.max(first, lastReused + 1); n <= last; n++) this.removedIds.add(getBodyId(pool, n));
  }

  /** Queues the bodies emitted after `fromTick`, up to and including `toTick`. */
  private queueEmissions(pool: Pool, fromTick: number, toTick: number): void {
    const last = this.getLastEmitted(pool, toTick);
    for (let n = this.getLastEmitted(pool, fromTick) + 1; n <= last; n++) {
      this.emissions.set(getBodyId(pool, n), n);
      this.removedIds.delete(getBodyId(pool, n));
    }
  }

  private getLastEmitted({ spec }: Pool, tick: number): number {
    return getLastSequenceNumber(spec, this.setup.tickRate, tick);
  }

  /** Applies the queued removals and emissions to `liveIds`. Returns whether it changed. */
  private updateLiveIds(): boolean {
    const { bodies, removedIds } = this;
    const addedIds = [...this.emissions.keys()].filter((id) => bodies.indexOf(id) < 0);
    const hasChanged = addedIds.length > 0 || removedIds.values().some((id) => bodies.indexOf(id) >= 0);
    if (hasChanged) {
      const retainedIds = this.liveIds.filter((id) => !removedIds.has(id));
      this.liveIds = reassignSlots(this.liveIds, retainedIds.concat(addedIds));
    }
    removedIds.clear();
    return hasChanged;
  }

  /** The displacement from the emitter and the velocity at `tick`, since a body is emitted between two ticks. */
  private computeFlight(pool: Pool, sequenceNumber: number, tick: number) {
    const { rate, speed, direction, spin } = pool.spec;
    const { tickRate, gravity } = this.setup;
    const time = sequenceNumber / rate;
    const age = tick / tickRate - time;
    const [cos, sin] = toUnitVector(direction + spin * time + computeSpreadAngle(pool, sequenceNumber));
    return {
      dx: (speed * cos + (gravity[0] * age) / 2) * age,
      dy: (speed * sin + (gravity[1] * age) / 2) * age,
      vx: speed * cos + gravity[0] * age,
      vy: speed * sin + gravity[1] * age,
    };
  }

  /** Whether a solid lies on the line from the emitter to the body's position at tick 0. The body is at the emitter. */
  private isPathBlocked(id: number, sequenceNumber: number): boolean {
    const { shape, delta, solids } = this.motion;
    const { dx, dy } = this.computeFlight(this.poolById[id]!, sequenceNumber, 0);
    this.motion.loadShape(this.bodies.indexOf(id), shape);
    delta.dx = dx;
    delta.dy = dy;
    const centre = new Convex();
    centre.xy = Float64Array.of((shape.box[0] + shape.box[2]) / 2, (shape.box[1] + shape.box[3]) / 2);
    centre.end = 2;
    if (solids.castRay(shape, centre, delta)) return true;
    shape.moveTo(shape.x + dx, shape.y + dy);
    return solids.queryOverlaps(shape) > 0;
  }
}

/** The remainder that is never negative. Sequence numbers are negative before tick 0. */
const computeModulo = (value: number, divisor: number): number => ((value % divisor) + divisor) % divisor;

const getBodyId = ({ spec, size }: Pool, sequenceNumber: number): number =>
  spec.firstId + computeModulo(sequenceNumber, size);

/** The angle of an emission from the emitter's direction. */
function computeSpreadAngle({ spec: { spread, streams }, seed }: Pool, sequenceNumber: number): number {
  if (streams === 0) return spread * (new Random(seed + sequenceNumber).next() - 0.5);
  const stream = computeModulo(sequenceNumber, streams);
  // The two edges of a full turn coincide, so it has one more gap between streams.
  const gapCount = spread >= FULL_TURN ? streams : Math.max(1, streams - 1);
  return (spread * (stream - (streams - 1) / 2)) / gapCount;
}

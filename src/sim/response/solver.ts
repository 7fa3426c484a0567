/**
 * The contact solver: sequential impulses, in three stages.
 *
 * 1. Restitution. Each contact that closes fast enough gets the impulse that reverses its relative speed, scaled by the
 *    restitution. Applied one at a time, these conserve energy exactly at restitution 1, for any number of contacts.
 * 2. Velocities. Iterations over all contacts find the normal impulses that stop them closing, and the friction.
 * 3. Positions. The same iterations on displacements remove penetration. Velocities are unchanged, so no energy is
 *    added.
 *
 * A body that neither rotates nor touches another movable body is not solved here. Only its motion method handles it,
 * so that the method's faults appear as they would in a game.
 */
import { ensureCapacity } from '../../kit/buffers.ts';
import type { Bodies } from '../bodies.ts';
import { writeIfChanged } from '../columns.ts';
import type { Contacts } from '../contacts.ts';
import type { TimeStep } from '../time-step.ts';
import { Constraints, SlotVectors, NO_SLOT } from './constraints.ts';
import { ImpulseCache } from './impulse-cache.ts';
import { GROUND_NORMAL, clampActorVelocity } from './materials.ts';
import type { SupportFinder } from './support-finder.ts';

const RESTITUTION_ITERATIONS = 16;
const VELOCITY_ITERATIONS = 16;
/** The extra iterations that remove a rebound visit at most this many contact points in total. */
const MAX_EXTRA_VISITS = 8192;
/** In px/s: a rebound that is too slow to see. */
const MIN_REBOUND_SPEED = 0.5;
const POSITION_ITERATIONS = 4;
/** The fraction of the penetration removed per tick. Removing all of it would overshoot in a stack. */
const POSITION_CORRECTION_FACTOR = 0.3;
/** Leaves room for the contacts with solids, so that a large table is not copied as it grows. */
const ROW_CAPACITY_FACTOR = 1.25;

export class Solver {
  readonly cache = new ImpulseCache();
  /** By slot: the position correction for this tick, which is added to the displacement from velocity. */
  readonly corrections = new SlotVectors();
  private readonly velocities = new SlotVectors();
  private readonly constraints = new Constraints();
  private readonly supports: SupportFinder;
  /** By body: 1 if it is solved here. */
  isSolved = new Uint8Array(0);
  private hasSolvedBodies = false;
  /** By slot: the last velocity iteration that must visit its rows. After that, they would compute no change. */
  private lastActiveIteration = new Int32Array(0);

  constructor(supports: SupportFinder) {
    this.supports = supports;
  }

  /** By body: its slot in `corrections`. */
  get slotByBody(): Int32Array {
    return this.constraints.slotByBody;
  }

  /** Call in every tick, even without `solve`. `heldIndex` is the index of the dragged body, or -1. */
  reset(bodies: Bodies, heldIndex: number): void {
    this.constraints.reset(bodies, heldIndex);
    this.corrections.reset(this.constraints.slotCount);
  }

  solve(bodies: Bodies, contacts: Contacts, timeStep: TimeStep): void {
    const { constraints } = this;
    this.buildConstraints(bodies, contacts);
    this.corrections.reset(constraints.slotCount);
    if (constraints.rowCount === 0) return this.cache.storeImpulses(constraints);
    this.readVelocities(bodies);

    for (let iteration = 0; iteration < RESTITUTION_ITERATIONS; iteration++) {
      if (!this.solveRestitution(timeStep)) break;
    }
    this.warmStart();
    const { slotCount } = constraints;
    this.lastActiveIteration = ensureCapacity(this.lastActiveIteration, slotCount).fill(0, 0, slotCount);
    for (
      let iteration = 0;
      iteration < VELOCITY_ITERATIONS || this.needsExtraIteration(iteration, timeStep);
      iteration++
    )
      if (!this.solveVelocities(iteration, timeStep)) break;
    this.cache.storeImpulses(constraints);
    constraints.transientImpulse.fill(0, 0, constraints.rowCount);
    for (let iteration = 0; iteration < POSITION_ITERATIONS; iteration++) this.solvePositions(timeStep);
    this.writeResults(bodies);
  }

  private buildConstraints(bodies: Bodies, contacts: Contacts): void {
    const { constraints, supports } = this;
    const isSolved = (this.isSolved = ensureCapacity(this.isSolved, bodies.count));
    if (this.hasSolvedBodies) isSolved.fill(0);
    this.hasSolvedBodies = false;
    constraints.reserve(Math.ceil(ROW_CAPACITY_FACTOR * contacts.rowCount));
    for (let point = 0; point < contacts.rowCount; point++) {
      if (contacts.a[point] < bodies.solidCount) continue;
      if (bodies.isSensor[contacts.a[point]] || bodies.isSensor[contacts.b[point]]) continue;
      isSolved[contacts.a[point]] = isSolved[contacts.b[point]] = 1;
      constraints.add(bodies, contacts, point);
    }
    supports.contacts.clear(bodies);
    const { inverseInertia, count, canRotate } = bodies;
    for (let i = bodies.solidCount; i < count; i++) {
      if (canRotate && inverseInertia[i] > 0) isSolved[i] = 1;
      if (!isSolved[i]) continue;
      this.hasSolvedBodies = true;
      supports.addContacts(i);
    }
    for (let point = 0; point < supports.contacts.rowCount; point++) constraints.add(bodies, supports.contacts, point);
  }

  private readVelocities(bodies: Bodies): void {
    const { constraints, velocities } = this;
    velocities.reset(constraints.slotCount);
    for (let slot = NO_SLOT + 1; slot < constraints.slotCount; slot++) {
      const i = constraints.bodyBySlot[slot];
      if (constraints.isImmovable(bodies, i)) continue;
      velocities.x[slot] = bodies.vx[i];
      velocities.y[slot] = bodies.vy[i];
      velocities.angular[slot] = bodies.spin[i];
    }
  }

  /** Returns whether any impulse was applied, in which case other contacts may have started closing. */
  private solveRestitution({ restSpeed }: TimeStep): boolean {
    const { constraints, velocities } = this;
    const { normal, restitution, transientImpulse } = constraints;
    let hasBounced = false;
    for (let row = 0; row < constraints.rowCount; row++) {
      if (restitution[row] === 0) continue;
      const speed = constraints.getRelativeSpeed(velocities, normal, row);
      if (speed >= -restSpeed) continue;
      hasBounced = true;
      if (constraints.hasSecondPoint(row) && constraints.getRelativeSpeed(velocities, normal, row + 1) < -restSpeed) {
        this.solveFaceRestitution(row++);
        continue;
      }
      const impulse = -(1 + restitution[row]) * speed * normal.effectiveMass[row];
      constraints.applyImpulse(velocities, normal, row, impulse);
      transientImpulse[row] += impulse;
    }
    return hasBounced;
  }

  /** Solves the two points of a face contact at their midpoint. Solving them in sequence would add spin. */
  private solveFaceRestitution(row: number): void {
    const { constraints, velocities } = this;
    const { normal, inverseMass, inverseInertia, transientImpulse } = constraints;
    const a = constraints.a[row];
    const b = constraints.b[row];
    const leverA = (normal.leverA[row] + normal.leverA[row + 1]) / 2;
    const leverB = (normal.leverB[row] + normal.leverB[row + 1]) / 2;
    const inverseEffectiveMass =
      inverseMass[a] + inverseMass[b] + inverseInertia[a] * leverA * leverA + inverseInertia[b] * leverB * leverB;
    const speed =
      (constraints.getRelativeSpeed(velocities, normal, row) +
        constraints.getRelativeSpeed(velocities, normal, row + 1)) /
      2;
    const halfImpulse = (-(1 + constraints.restitution[row]) * speed) / inverseEffectiveMass / 2;
    for (let point = row; point <= row + 1; point++) {
      constraints.applyImpulse(velocities, normal, point, halfImpulse);
      transientImpulse[point] += halfImpulse;
    }
  }

  private warmStart(): void {
    const { constraints, velocities } = this;
    const { normal, tangent } = constraints;
    this.cache.restoreImpulses(constraints);
    for (let row = 0; row < constraints.rowCount; row++) {
      constraints.applyImpulse(velocities, normal, row, normal.impulse[row]);
      constraints.applyImpulse(velocities, tangent, row, tangent.impulse[row]);
    }
  }

  /**
   * One velocity iteration. The accumulated impulse is clamped, not the increment, so a later iteration can undo an
   * overshoot. Returns whether any impulse changed; if none did, the solver has converged.
   */
  private solveVelocities(iteration: number, timeStep: TimeStep): boolean {
    const hasFrictionChanged = this.solveFriction(iteration);
    return this.solveNormals(iteration, timeStep) || hasFrictionChanged;
  }

  private isRowActive(row: number, iteration: number): boolean {
    const { constraints, lastActiveIteration } = this;
    return lastActiveIteration[constraints.a[row]] >= iteration || lastActiveIteration[constraints.b[row]] >= iteration;
  }

  /** Call when an impulse of `row` changes. Every row that shares a body with it is visited once more. */
  private activateBodies(row: number, iteration: number): void {
    const { constraints, lastActiveIteration } = this;
    lastActiveIteration[constraints.a[row]] = lastActiveIteration[constraints.b[row]] = iteration + 1;
  }

  /**
   * Warm starting repeats the impulse that stopped a body in the previous tick. With a light body between a heavy one
   * and a solid, `VELOCITY_ITERATIONS` removes too little of it, and the heavy body would rebound at restitution 0.
   */
  private needsExtraIteration(iteration: number, { restSpeed }: TimeStep): boolean {
    const { constraints, velocities } = this;
    const { normal, restitution } = constraints;
    if ((iteration - VELOCITY_ITERATIONS + 1) * constraints.rowCount > MAX_EXTRA_VISITS) return false;
    // A rebound is a separating contact with a positive impulse. Once one is found, the tolerance is tightened.
    const allowedSpeed =
      iteration === VELOCITY_ITERATIONS ? Math.max(MIN_REBOUND_SPEED, restSpeed) : MIN_REBOUND_SPEED / 100;
    for (let row = 0; row < constraints.rowCount; row++) {
      if (restitution[row] > 0 || normal.impulse[row] === 0) continue;
      if (constraints.getRelativeSpeed(velocities, normal, row) > allowedSpeed) return true;
    }
    return false;
  }

  private solveFriction(iteration: number): boolean {
    const { constraints, velocities } = this;
    const { normal, tangent, friction, transientImpulse } = constraints;
    let hasChanged = false;
    for (let row = 0; row < constraints.rowCount; row++) {
      if (friction[row] === 0 || !this.isRowActive(row, iteration)) continue;
      const maxFriction = friction[row] * (normal.impulse[row] + transientImpulse[row]);
      const unclamped =
        tangent.impulse[row] - constraints.getRelativeSpeed(velocities, tangent, row) * tangent.effectiveMass[row];
      let accumulated = unclamped;
      if (unclamped > maxFriction) accumulated = maxFriction;
      else if (unclamped < -maxFriction) accumulated = -maxFriction;
      if (accumulated === tangent.impulse[row]) continue;
      hasChanged = true;
      this.activateBodies(row, iteration);
      constraints.applyImpulse(velocities, tangent, row, accumulated - tangent.impulse[row]);
      tangent.impulse[row] = accumulated;
    }
    return hasChanged;
  }

  private solveNormals(iteration: number, { dt }: TimeStep): boolean {
    const { constraints, velocities } = this;
    const { normal, depth } = constraints;
    let hasChanged = false;
    for (let row = 0; row < constraints.rowCount; row++) {
      if (!this.isRowActive(row, iteration)) continue;
      // A speculative contact, with negative depth, may close its gap.
      const allowedSpeed = depth[row] < 0 ? depth[row] / dt : 0;
      const unclamped =
        normal.impulse[row] +
        (allowedSpeed - constraints.getRelativeSpeed(velocities, normal, row)) * normal.effectiveMass[row];
      const accumulated = unclamped > 0 ? unclamped : 0;
      if (accumulated === normal.impulse[row]) continue;
      hasChanged = true;
      this.activateBodies(row, iteration);
      constraints.applyImpulse(velocities, normal, row, accumulated - normal.impulse[row]);
      normal.impulse[row] = accumulated;
    }
    return hasChanged;
  }

  private solvePositions({ dt }: TimeStep): void {
    const { constraints, velocities, corrections } = this;
    const { normal, depth, slop, transientImpulse } = constraints;
    for (let row = 0; row < constraints.rowCount; row++) {
      const excess = depth[row] - slop[row] - constraints.getRelativeSpeed(velocities, normal, row) * dt;
      const target = excess > 0 ? POSITION_CORRECTION_FACTOR * excess : excess;
      const unclamped =
        transientImpulse[row] +
        (target - constraints.getRelativeSpeed(corrections, normal, row)) * normal.effectiveMass[row];
      const accumulated = unclamped > 0 ? unclamped : 0;
      constraints.applyImpulse(corrections, normal, row, accumulated - transientImpulse[row]);
      transientImpulse[row] = accumulated;
    }
  }

  private writeResults(bodies: Bodies): void {
    const { constraints, velocities } = this;
    const { normal, bodyBySlot } = constraints;
    for (let slot = NO_SLOT + 1; slot < constraints.slotCount; slot++) {
      const i = bodyBySlot[slot];
      if (i < bodies.solidCount || constraints.isImmovable(bodies, i)) continue;
      const isActor = i >= bodies.firstActor;
      bodies.vx[i] = isActor ? clampActorVelocity(bodies.vx[i], velocities.x[slot]) : velocities.x[slot];
      bodies.vy[i] = isActor ? clampActorVelocity(bodies.vy[i], velocities.y[slot]) : velocities.y[slot];
      writeIfChanged(bodies.spin, i, velocities.angular[slot]);
    }
    for (let row = 0; row < constraints.rowCount; row++) {
      if (normal.impulse[row] === 0 || Math.abs(normal.y[row]) < GROUND_NORMAL) continue;
      const upperBody = bodyBySlot[normal.y[row] > 0 ? constraints.a[row] : constraints.b[row]];
      if (upperBody >= bodies.solidCount && upperBody < bodies.count) bodies.onGround[upperBody] = 1;
    }
  }
}

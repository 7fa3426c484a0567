import { readBounds, overlapsBox } from '../../kit/geometry/boxes.ts';
import type { Bounds, Point } from '../../kit/geometry/shapes.ts';
import { computeLocalFrame } from '../local-frame.ts';
import type { Bodies } from '../bodies.ts';
import type { StateStore } from '../state-store.ts';
import type { Motion } from '../motion/motion.ts';
import type { Touch } from '../motion/trajectories.ts';
import type { WorldSetup } from '../setup.ts';
import type { BodySubset } from './body-subset.ts';

const NO_TOUCHES: readonly Touch[] = [];

interface Placement {
  id: number;
  position: Point;
  velocity: Point;
}

/**
 * The interface between rules and a world. Rules store ids, because indices change when bodies are added or removed.
 */
export class Game {
  readonly setup: WorldSetup;
  /** The offset to add to the scene coordinates in a rule's spec. */
  readonly origin: number;
  readonly motion: Motion;
  readonly bodies: Bodies;
  tick = 0;
  /** The buttons that are pressed in this tick. */
  buttons = 0;

  private readonly stateStore: StateStore;
  private readonly removedFlags: Float64Array;
  private placements: Placement[] = [];
  private haveBodiesChanged = false;
  private columnCount = 0;

  constructor(setup: WorldSetup, origin: number, stateStore: StateStore, motion: Motion) {
    this.setup = setup;
    this.origin = origin;
    this.motion = motion;
    this.bodies = motion.bodies;
    this.stateStore = stateStore;
    this.removedFlags = stateStore.createColumn('removed', setup.rules.length > 0 ? setup.bodies.length : 0);
  }

  isPressed(button: number): boolean {
    return (this.buttons & button) !== 0;
  }

  /**
   * Creates state that snapshots include. Rules call this in the same order in every world of a scene, so a counter
   * gives a stable column name.
   */
  createState<Name extends string>(...fields: Name[]): Record<Name, number> {
    return this.stateStore.createRecord(`rule ${this.columnCount++}`, fields);
  }

  createStateArray(size: number): Float64Array {
    return this.stateStore.createColumn(`rule ${this.columnCount++}`, size);
  }

  /** The ids of the bodies whose name or tag is `name`, including those that do not currently exist. */
  findIds(name: string): number[] {
    return [...this.setup.bodies.entries()].flatMap(([id, spec]) =>
      spec.name === name || spec.tags?.includes(name) ? id : [],
    );
  }

  isRemoved(id: number): boolean {
    return this.removedFlags[id] === 1;
  }

  /** The index of body `id`, or -1 if it is removed or does not exist. */
  getIndex(id: number): number {
    return this.isRemoved(id) ? -1 : this.bodies.indexOf(id);
  }

  /** The indices of the bodies in `ids` that exist. */
  getIndices(ids: readonly number[]): number[] {
    const indices: number[] = [];
    for (const id of ids) {
      const i = this.getIndex(id);
      if (i >= 0) indices.push(i);
    }
    return indices;
  }

  getBounds(i: number): Bounds {
    return readBounds(this.bodies.boxes, i);
  }

  getCentre(i: number): Point {
    const [minX, minY, maxX, maxY] = this.getBounds(i);
    return [(minX + maxX) / 2, (minY + maxY) / 2];
  }

  getStartPosition(id: number): Point {
    return computeLocalFrame(this.setup.bodies[id]).origin;
  }

  /**
   * The bodies in `others` whose boxes touched that of body `i` during this tick, by time of impact. Each of `others`
   * counts as one test.
   */
  findTouches(i: number, others: readonly number[]): Touch[] {
    const { bodies, motion } = this;
    motion.solids.testCount += others.length;
    const touches: Touch[] = [];
    let reach: Float64Array | undefined;
    for (const j of others) {
      if (j < bodies.staticCount) {
        reach ??= motion.trajectories!.encloseTrajectory(i);
        if (!overlapsBox(reach, 0, bodies.boxes, j)) continue;
      }
      // A platform and the body that it pushes move in sequence, so their trajectories cross without a collision.
      const isPushed =
        this.setup.response !== 'none' && bodies.specs[j].kind === 'kinematic' && bodies.canCollide(i, j);
      const sweptTouch = isPushed ? undefined : motion.trajectories!.findFirstTouch(i, j);
      if (overlapsBox(bodies.boxes, i, bodies.boxes, j)) touches.push({ other: j, time: sweptTouch?.time ?? 0 });
      else if (sweptTouch) touches.push(sweptTouch);
    }
    return touches.length > 1 ? touches.sort((a, b) => a.time - b.time) : touches;
  }

  /** Like `findTouches`, for the members of `subset` that exist. */
  findSubsetTouches(i: number, subset: BodySubset): readonly Touch[] {
    const { bodies, motion } = this;
    const reach = motion.trajectories!.encloseTrajectory(i);
    const ids = subset.findCandidateIds(reach);
    let others: number[] | undefined;
    for (let n = 0; n < ids.length; n++) {
      const j = this.getIndex(ids.items[n]);
      if (j < 0) continue;
      if (j >= bodies.staticCount || overlapsBox(reach, 0, bodies.boxes, j)) (others ??= []).push(j);
      else motion.solids.testCount++;
    }
    return others ? this.findTouches(i, others) : NO_TOUCHES;
  }

  remove(id: number): void {
    this.removedFlags[id] = 1;
    this.haveBodiesChanged = true;
  }

  /**
   * Moves body `id` in the spawn stage, after the detectors have checked this tick, and restores it if it was removed.
   */
  queuePlacement(id: number, position = this.getStartPosition(id), velocity: Point = [0, 0]): void {
    this.placements.push({ id, position, velocity });
  }

  /** Applies the removals and placements that the rules have queued. */
  applyPendingChanges(updateBodies: () => void): void {
    if (this.placements.length === 0 && !this.haveBodiesChanged) return;
    for (const { id } of this.placements) {
      this.haveBodiesChanged ||= this.isRemoved(id);
      this.removedFlags[id] = 0;
    }
    if (this.haveBodiesChanged) updateBodies();
    for (const { id, position, velocity } of this.placements) {
      const i = this.getIndex(id);
      if (i < 0) continue;
      this.motion.actorStates?.resetState(id);
      this.bodies.moveTo(i, ...position);
      [this.bodies.vx[i], this.bodies.vy[i]] = velocity;
    }
    this.haveBodiesChanged = false;
    this.placements.length = 0;
  }
}

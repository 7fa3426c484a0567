import { USER_MOTION } from '../catalog/motion-options.ts';
import { getMotionOptions } from '../catalog/motions.ts';
import { getNarrowPhaseEntry } from '../catalog/narrow-phases.ts';
import type { LayeredIndex } from '../kit/broadphase/layered-index.ts';
import { resolveOptions } from '../support/options.ts';
import { Bodies, NO_BODY, type BodiesState } from './bodies.ts';
import { Detection } from './detection.ts';
import { Emitters } from './emitters.ts';
import { applyForces } from './forces.ts';
import { getButtonsAtTick } from './input.ts';
import type { SavedActorStates } from './motion/actor-states.ts';
import { Motion } from './motion/motion.ts';
import { createSchedule, type Schedule } from './motion/schedule.ts';
import { BodyRotator } from './motion/body-rotator.ts';
import { setPathVelocities } from './path.ts';
import type { ImpulseState } from './response/impulse-cache.ts';
import { Solver } from './response/solver.ts';
import { SupportFinder } from './response/support-finder.ts';
import { Game } from './rules/game.ts';
import { getRuleOptions, getRuleEntry } from './rules/registry.ts';
import type { BodyStatus, Rule } from './rules/rule.ts';
import type { Method, WorldSetup } from './setup.ts';
import { getOrigin, translateSetup } from './origin.ts';
import type { DebugSource } from '../catalog/debug-draw.ts';
import type {
  CollisionModel,
  Dragging,
  Instrumentation,
  Simulation,
  SimulationStatus,
  Snapshot,
  Snapshots,
  Stage,
} from './simulation.ts';
import { StateStore, type StoredState } from './state-store.ts';
import { teleportBodies } from './teleport.ts';
import { TimeStep, type TimeStepState } from './time-step.ts';

/** The complete state, as plain data. Pairs and contacts are recomputed from it. */
interface WorldSnapshot extends Snapshot {
  tick: number;
  time: number;
  timeStep: TimeStepState;
  heldId: number;
  bodies: BodiesState;
  impulses: ImpulseState;
  stored: StoredState;
  actors: SavedActorStates | undefined;
}

/** The built-in simulation. */
export class World implements Simulation {
  readonly setup: WorldSetup;
  readonly origin: number;
  tick = 0;
  time = 0;
  readonly bodies: Bodies;
  readonly detection: Detection;
  readonly motion: Motion;
  readonly debugSources: readonly DebugSource[];
  readonly collidesAsBoxes: boolean;
  isWaiting: boolean;

  readonly status: SimulationStatus = this;
  snapshots: Snapshots | undefined = this;
  readonly dragging: Dragging = this;
  readonly instrumentation: Instrumentation = this;
  readonly collisionModel: CollisionModel = this;

  private readonly timeStep: TimeStep;
  private readonly stateStore = new StateStore();
  private readonly game: Game;
  private readonly rules: readonly Rule[];
  private readonly solver: Solver;
  private readonly rotator: BodyRotator;
  private readonly schedule: Schedule;
  /** Ticks at which a body appears or vanishes. */
  private readonly spawnTicks = new Set<number>();
  private readonly emitters: Emitters | undefined;
  private readonly hasTeleporters: boolean;
  /** The id of the dragged body, and its index in this tick. */
  heldId = NO_BODY;
  private heldIndex = NO_BODY;
  /** The last state saved or restored. Arrays that a snapshot shares with it are excluded from `Snapshot.bytes`. */
  private lastBodiesState: BodiesState | undefined;

  constructor(sceneSetup: WorldSetup, method: Method, broadPhase?: LayeredIndex) {
    const { test } = getNarrowPhaseEntry(method.narrowPhase);
    const options = resolveOptions(getMotionOptions(method.motion), method.options);
    this.collidesAsBoxes = !test || method.motion === USER_MOTION;
    this.isWaiting = method.motion === USER_MOTION && !sceneSetup.ownMovement;
    this.origin = getOrigin(method);
    const setup = (this.setup = translateSetup(sceneSetup, this.origin));
    this.hasTeleporters = setup.bodies.some((spec) => spec.teleports);
    for (const { appearAt, vanishAt } of setup.bodies)
      if (appearAt > 0 || vanishAt < Infinity) this.spawnTicks.add(appearAt).add(vanishAt);
    this.bodies = new Bodies(setup.bodies, []);
    this.timeStep = new TimeStep(setup, options);
    this.detection = new Detection(method, broadPhase);
    this.motion = new Motion(setup, this.bodies, this.timeStep, test, options);
    this.solver = new Solver(new SupportFinder(this.motion.solids, this.bodies, test, method.motion));
    this.rotator = new BodyRotator(this.motion, method.motion);
    const game = (this.game = new Game(setup, this.origin, this.stateStore, this.motion));
    const ruleOptions = resolveOptions(getRuleOptions(), method.ruleOptions ?? {});
    this.rules = setup.rules.map((spec) => getRuleEntry(spec).create(game, spec, ruleOptions));
    this.schedule = createSchedule(method.motion, options, game, this.stateStore);
    this.debugSources = [...this.rules, this.schedule];
    this.emitters = setup.emitters && new Emitters(setup, this.motion);
    this.updateBodies();
    this.emitters?.prewarm(() => this.updateBodies());
    this.detection.run(this.bodies);
  }

  /**
   * Runs the stages of a tick. Detection is last, so pairs and contacts always match the current positions. The next
   * tick solves those contacts.
   */
  step(buttons?: number, onStage?: (stage: Stage) => void): void {
    onStage?.('accelerate');
    this.accelerate(buttons);
    onStage?.('move');
    this.move();
    onStage?.('spawn');
    this.spawn();
    this.detection.run(this.bodies, onStage);
  }

  /** Updates velocities: gravity, tethers and input, then the contact impulses. */
  accelerate(buttons = getButtonsAtTick(this.setup.input, this.tick)): void {
    const { bodies, timeStep, setup } = this;
    timeStep.advanceTick();
    if (timeStep.isStalled || this.stopped) return;
    this.heldIndex = bodies.indexOf(this.heldId);
    this.game.buttons = buttons;
    applyForces(bodies, setup, timeStep, buttons, this.heldIndex);
    for (const rule of this.rules) rule.beforeMove?.();
    setPathVelocities(bodies, this, timeStep);
    this.solver.reset(bodies, this.heldIndex);
    if (setup.response === 'impulse') this.solver.solve(bodies, this.detection.contacts, timeStep);
  }

  /** Updates positions: rotates the bodies, then runs the motion method. */
  move(): void {
    const { bodies, motion, timeStep } = this;
    this.game.tick = ++this.tick;
    motion.clear();
    if (timeStep.isStalled || this.stopped) return;

    motion.plan.reset(bodies, this.heldIndex);
    motion.plan.isSolved = this.solver.isSolved;
    this.planMoves();
    motion.run(this.schedule);
    for (const rule of this.rules) rule.afterMove?.();
    this.time += timeStep.dt;
  }

  private planMoves(): void {
    const { heldIndex, rotator } = this;
    const { vx, vy, spin, staticCount, count, canRotate } = this.bodies;
    const { dx, dy } = this.motion.plan;
    const { slotByBody, corrections } = this.solver;
    const { x: correctionX, y: correctionY, angular } = corrections;
    const { rate } = this.timeStep;
    for (let i = staticCount; i < count; i++) {
      if (i === heldIndex) continue;
      const slot = slotByBody[i];
      dx[i] = vx[i] / rate + correctionX[slot];
      dy[i] = vy[i] / rate + correctionY[slot];
      if (!canRotate || (spin[i] === 0 && angular[slot] === 0)) continue;
      rotator.angle = spin[i] / rate + angular[slot];
      rotator.rotateBody(i);
    }
  }

  /**
   * Teleports bodies, adds and removes those scheduled for this tick, and applies the changes of the emitters, the
   * footage and the rules.
   */
  private spawn(): void {
    const { footage } = this.setup;
    if (this.hasTeleporters) teleportBodies(this.bodies, this.setup, this.tick, this.heldIndex);
    const emitters = this.stopped ? undefined : this.emitters;
    const haveEmittedChanged = emitters?.advance(this.tick, this.detection.contacts, !this.timeStep.isStalled);
    if (haveEmittedChanged || this.spawnTicks.has(this.tick) || footage?.changesBodies(this.tick)) this.updateBodies();
    else footage?.applyFrame(this.bodies, this.tick, this.origin, this.heldId);
    emitters?.placeEmittedBodies(this.tick);
    if (this.rules.length > 0) this.game.applyPendingChanges(() => this.updateBodies());
  }

  /** Updates the set of bodies for this tick, then loads `state` if it is given. */
  private updateBodies(state?: BodiesState): void {
    const { bodies, tick } = this;
    const { bodies: specs, footage, emitters } = this.setup;
    const scheduledCount = emitters?.[0].firstId ?? footage?.firstId ?? specs.length;
    const scheduledIds: number[] = [];
    for (let id = 0; id < scheduledCount; id++)
      if (specs[id].appearAt <= tick && tick < specs[id].vanishAt && !this.game.isRemoved(id)) scheduledIds.push(id);
    if (state) this.emitters?.load(state.id);
    const ids = this.emitters ? scheduledIds.concat(this.emitters.liveIds) : scheduledIds;
    bodies.update(footage?.appendPresentIds(ids, tick) ?? ids);
    footage?.applyFrame(bodies, tick, this.origin, this.heldId);
    if (state) bodies.load(state);
    this.motion.solidIndex.indexAll();
    for (const rule of this.rules) rule.onBodiesChanged?.();
  }

  /** The dragged body has infinite mass in the solver, and keeps its velocity. */
  hold(id: number, x: number, y: number): void {
    const { bodies } = this;
    const i = bodies.indexOf(id);
    if (i === NO_BODY) return;
    this.heldId = id;
    this.motion.actorStates?.resetState(id);
    bodies.moveTo(i, x + this.origin, y + this.origin);
    if (i < bodies.solidCount) this.motion.solidIndex.indexAll();
    this.detection.run(bodies);
  }

  getBodyStatus(id: number): BodyStatus | undefined {
    let status: BodyStatus | undefined;
    for (const rule of this.rules) {
      if (status === undefined || status === 'climbing') status = rule.getBodyStatus?.(id) ?? status;
    }
    return status;
  }

  get stopped(): string | undefined {
    return this.motion.stopped;
  }

  release(): void {
    this.heldId = NO_BODY;
  }

  snapshot(): WorldSnapshot {
    const { tick, time, heldId } = this;
    const bodies = this.bodies.save();
    const impulses = this.solver.cache.save();
    const stored = this.stateStore.save();
    let bytes = bodies.nonStatics.byteLength;
    if (bodies.statics !== this.lastBodiesState?.statics) bytes += bodies.statics.byteLength + bodies.id.byteLength;
    for (const table of [impulses, stored]) for (const column of Object.values(table)) bytes += column.byteLength;
    this.lastBodiesState = bodies;
    const actors = this.motion.actorStates?.save();
    return { tick, time, heldId, timeStep: this.timeStep.save(), bodies, impulses, stored, actors, bytes };
  }

  /** The snapshot may come from any world with the same setup and origin, whatever its method. */
  restore(snapshot: WorldSnapshot): void {
    this.tick = this.game.tick = snapshot.tick;
    this.stateStore.load(snapshot.stored);
    this.motion.actorStates?.load(snapshot.actors);
    this.time = snapshot.time;
    this.heldId = snapshot.heldId;
    this.timeStep.load(snapshot.timeStep);
    this.solver.cache.load(snapshot.impulses);
    const { bodies, setup } = this;
    const state = (this.lastBodiesState = snapshot.bodies);
    if (setup.footage || !bodies.matchesStatics(state)) this.updateBodies(state);
    else {
      // The common case: the set of bodies and the index of static bodies are still valid.
      bodies.load(state, true);
      this.motion.solidIndex.indexKinematic();
      for (const rule of this.rules) rule.onBodiesChanged?.();
    }
    this.detection.run(this.bodies);
  }

  hash(): string {
    return this.bodies.hash(this.origin, this.stateStore.listHashedColumns());
  }
}

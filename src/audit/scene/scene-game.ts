/** The stand-in hero: a scene under one lane's method, as a `Game`. */
import { USER_MOTION } from '../../catalog/motion-options.ts';
import type { DetectorsState } from '../../detectors/detectors.ts';
import type { FaultEvent } from '../../detectors/faults.ts';
import { MAX_X, MAX_Y, MIN_X, MIN_Y } from '../../kit/geometry/boxes.ts';
import type { Point } from '../../kit/geometry/shapes.ts';
import { SimulationMonitor } from '../../monitor/simulation-monitor.ts';
import { createSimulation } from '../../sim/create.ts';
import { BUTTONS } from '../../sim/input.ts';
import type { Method, WorldSetup } from '../../sim/setup.ts';
import type { Simulation, Snapshot, Stage } from '../../sim/simulation.ts';
import { World } from '../../sim/world.ts';
import { GameError, type Game, type GameInstrumentation, type Observation } from '../game.ts';
import type { LevelTiming } from './level-timing.ts';
import type { SceneGoal } from './scene-goal.ts';

/** An exit into an adjacent level ends this one, as a win does. */
const GAME_STATUSES = { dead: 'dead', exited: 'won', climbing: 'playing' } as const;

export interface SceneGameConfig {
  setup: WorldSetup;
  method: Method;
  heroId: number;
  timing: LevelTiming;
  goals: readonly SceneGoal[];
}

interface SceneGameState {
  snapshot: Snapshot;
  detectors: DetectorsState;
}

export class SceneGame implements Game, GameInstrumentation {
  /** In the order of their bits, so that the search's masks equal the simulation's. */
  readonly buttons = Object.keys(BUTTONS);
  readonly tickRate: number;
  readonly lastTimedEventTick: number;
  readonly instrumentation: GameInstrumentation = this;
  /** Defined only if the simulation supports snapshots. */
  readonly saveState?: () => SceneGameState;
  readonly restoreState?: (state: unknown) => void;

  private readonly config: SceneGameConfig;
  private readonly simulation: Simulation;
  private readonly monitor: SimulationMonitor;
  private faults: readonly FaultEvent[] = [];
  /** Reused by every call of `observe`. */
  private readonly observation = {
    box: { x: 0, y: 0, width: 0, height: 0 },
    center: [0, 0] as Point,
    velocity: [0, 0] as Point,
    onGround: false,
    status: 'playing' as Observation['status'],
    stateKey: 0,
    isAbsent: false,
  };

  constructor(config: SceneGameConfig) {
    const { setup, timing } = config;
    const method = { ...config.method, skipsStaticPairs: true };
    this.config = config;
    this.tickRate = setup.tickRate;
    this.lastTimedEventTick = timing.eventTicks.at(-1) ?? 0;
    // `createSimulation` disables snapshots for user code. The search uses them, and verifies them by replay.
    this.simulation = method.motion === USER_MOTION ? new World(setup, method) : createSimulation(setup, method);
    this.monitor = new SimulationMonitor(this.simulation);
    const motion = this.simulation.instrumentation?.motion;
    if (motion) {
      // An audit reports neither the cells that a move read nor its work counts.
      motion.log!.recordsCells = false;
      motion.solidIndex.cachesNeighborhood = true;
    }

    const { snapshots } = this.simulation;
    if (!snapshots) return;
    this.saveState = () => ({ snapshot: snapshots.snapshot(), detectors: this.monitor.saveState() });
    this.restoreState = (state) => {
      const { snapshot, detectors } = state as SceneGameState;
      snapshots.restore(snapshot);
      this.monitor.restoreState(detectors);
    };
  }

  step({ left, right, up, down }: Readonly<Record<string, boolean>>): void {
    const { simulation } = this;
    const { goals, heroId } = this.config;
    const buttons =
      (left ? BUTTONS.left : 0) | (right ? BUTTONS.right : 0) | (up ? BUTTONS.up : 0) | (down ? BUTTONS.down : 0);
    for (const goal of goals) if (goal.isTracked) goal.beginTick(simulation);
    const faults = this.monitor.step(buttons, goals.length > 0 ? this.handleStage : undefined);
    if (simulation.status.stopped) throw new GameError(simulation.status.stopped);
    this.faults = faults.length > 0 ? faults.filter(({ body }) => body === heroId) : faults;
    for (const goal of goals) if (goal.isTracked) goal.updateDistance(simulation);
  }

  observe(): Observation {
    const { observation } = this;
    const { box, center, velocity } = observation;
    const { bodies, origin, tick, instrumentation } = this.simulation;
    const { boxes } = bodies;
    const index = bodies.indexOf(this.config.heroId);
    const bodyStatus = instrumentation?.getBodyStatus(this.config.heroId);
    observation.status = bodyStatus ? GAME_STATUSES[bodyStatus] : 'playing';
    observation.isAbsent = index < 0;
    if (index < 0) return observation;
    box.x = boxes[4 * index + MIN_X] - origin;
    box.y = boxes[4 * index + MIN_Y] - origin;
    box.width = boxes[4 * index + MAX_X] - boxes[4 * index + MIN_X];
    box.height = boxes[4 * index + MAX_Y] - boxes[4 * index + MIN_Y];
    center[0] = (boxes[4 * index + MIN_X] + boxes[4 * index + MAX_X]) / 2 - origin;
    center[1] = (boxes[4 * index + MIN_Y] + boxes[4 * index + MAX_Y]) / 2 - origin;
    velocity[0] = bodies.vx[index];
    velocity[1] = bodies.vy[index];
    observation.onGround = bodies.onGround[index] === 1 || bodyStatus === 'climbing';
    observation.stateKey = this.config.timing.countPastEvents(tick);
    return observation;
  }

  getFaults(): readonly FaultEvent[] {
    return this.faults;
  }

  hashState(): string {
    return this.simulation.hash();
  }

  getStateSize(state: unknown): number {
    return (state as SceneGameState).snapshot.bytes;
  }

  /** It uses the hero's position from the last `observe`. */
  getPlatformPhase(): number {
    return this.config.timing.computePlatformPhase(this.simulation, this.observation.center);
  }

  dispose(): void {
    this.simulation.dispose?.();
  }

  /** Goals are tested before the `spawn` stage, in which rules remove a pickup or respawn the hero. */
  private readonly handleStage = (stage: Stage): void => {
    if (stage !== 'spawn') return;
    for (const goal of this.config.goals) if (goal.isTracked) goal.testTouch(this.simulation);
  };
}

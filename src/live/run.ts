import { BoxStatistics } from '../kit/broadphase/box-statistics.ts';
import type { Bounds, Point } from '../kit/geometry/shapes.ts';
import type { WorldSetup } from '../sim/setup.ts';
import { createSimulation } from '../sim/create.ts';
import { Detection } from '../sim/detection.ts';
import type { Simulation, Snapshot, Stage } from '../sim/simulation.ts';
import type { Segment } from './time/segment.ts';
import { STOPPED_CLOCK, type Clock } from '../measure/clock.ts';
import { countAllowedPairs, countPossiblePairs } from '../measure/pair-counter.ts';
import type { PackedFilter } from '../support/collision-filter.ts';
import { FaultLog, type FaultLogState } from '../monitor/fault-log.ts';
import type { Outcome } from '../monitor/outcome.ts';
import { JobExecution } from './jobs/execution.ts';
import type { Job, JobInput } from './jobs/job.ts';
import { PairReference } from './pair-reference.ts';

export interface RunState {
  world: Snapshot;
  faultLog?: FaultLogState;
}

/** One simulation, shared by all lanes with the same method, and the times and counts of its last tick. */
export class Run {
  readonly segment: Segment;
  world!: Simulation;
  /** The simulation's collision detection, or a separate one that the run updates if the simulation exposes none. */
  detection!: Detection;
  faultLog!: FaultLog;
  /** The outcome of the previous loop. Null except at tick 0 of a scene that has just looped. */
  previousOutcome: Outcome | null = null;
  motionMs = 0;
  narrowMs = 0;
  /** The counts of the last move stage. `solidTests` includes the tests in the solids' index and the exact tests. */
  readonly motionCounts = { tileLooks: 0, solidTests: 0, hits: 0 };
  readonly pairReference = new PairReference();
  /** The scene's job, its input in this tick, and its brute-force result. */
  job: Job | undefined;
  jobInput!: JobInput;
  readonly jobReference = new JobExecution();

  private readonly setup: WorldSetup;
  private readonly home: Bounds;
  private readonly initialSnapshot: Snapshot | undefined;
  private readonly boxStatistics = new BoxStatistics();
  private allowedPairsCache: { filter: PackedFilter; count: number } | undefined;

  constructor(setup: WorldSetup, segment: Segment, home: Bounds, savesSnapshots = true) {
    this.segment = segment;
    this.setup = setup;
    this.home = home;
    this.recreateWorld();
    this.initialSnapshot = savesSnapshots ? this.world.snapshots?.snapshot() : undefined;
  }

  private recreateWorld(): void {
    const { method } = this.segment;
    const isWatching = this.faultLog?.isWatching ?? false;
    this.close();
    this.world = createSimulation(this.setup, method);
    const { bodies, origin, instrumentation } = this.world;
    const { detection, motion } = instrumentation ?? {};
    // A lane's motion is timed only in a motion view, where every move is logged.
    if (motion) motion.allowsFastPath = true;
    this.detection = detection ?? new Detection(method);
    if (!detection) this.detection.run(bodies);
    this.jobInput = { bodies, home: this.home.map((edge) => edge + origin) as Bounds, pointer: [0, 0], spacing: 0 };
    this.faultLog = new FaultLog(this.world);
    this.faultLog.setWatching(isWatching);
  }

  close(): void {
    this.world?.dispose?.();
  }

  /** Returns undefined if the simulation does not support snapshots. */
  save(): RunState | undefined {
    const world = this.world.snapshots?.snapshot();
    return world && { world, faultLog: this.faultLog.save() };
  }

  /** Restores `state`, or tick 0 if it is undefined. */
  load(state?: RunState): void {
    this.restore(state?.world ?? this.initialSnapshot);
    this.faultLog.load(state?.faultLog);
    this.previousOutcome = null;
    Object.assign(this.motionCounts, { tileLooks: 0, solidTests: 0, hits: 0 });
  }

  /** Returns to tick 0, and keeps the outcome of the loop that has ended. */
  restartLoop(): void {
    const outcome = this.faultLog.getOutcome();
    this.load();
    this.previousOutcome = outcome?.tone === 'pending' ? null : outcome;
  }

  /** Copies the state of another run. Returns false unless both support snapshots and have the same origin. */
  copyStateFrom({ world: source }: Run): boolean {
    const snapshot =
      this.world.snapshots && source.origin === this.world.origin ? source.snapshots?.snapshot() : undefined;
    if (snapshot) this.restore(snapshot);
    return snapshot !== undefined;
  }

  private restore(snapshot: Snapshot | undefined): void {
    if (!snapshot) return this.recreateWorld();
    this.world.snapshots!.restore(snapshot);
    if (!this.world.instrumentation?.detection) this.detection.run(this.world.bodies);
  }

  /** Runs one tick and times its stages. `onMoved` is called once the AABBs are final, before any search of them. */
  step(clock: Clock, buttons: number | undefined, onMoved?: () => void): void {
    const { world, detection } = this;
    this.previousOutcome = null;
    let startMs = clock.now();
    let hasMoved = false;
    const onStage = (stage: Stage): void => {
      if (stage === 'spawn') {
        if (hasMoved) return;
        hasMoved = true;
        this.motionMs = clock.now() - startMs;
        this.recordMotionCounts();
      } else if (stage === 'findPairs') onMoved?.();
      else startMs = clock.now();
    };
    this.faultLog.step(buttons, onStage);
    if (!world.instrumentation?.detection) {
      onStage('spawn');
      detection.run(world.bodies, onStage);
    }
    this.narrowMs = clock.now() - startMs;
  }

  private recordMotionCounts(): void {
    if (!this.world.instrumentation) return;
    const { solids, solidIndex, hitCount } = this.world.instrumentation.motion;
    this.motionCounts.tileLooks = solids.tiles?.readCount ?? 0;
    this.motionCounts.solidTests = solids.testCount + solidIndex.work.bodyTests + solidIndex.work.nodeTests;
    this.motionCounts.hits = hitCount;
  }

  /** Sets the job, and its input for the current body positions. */
  setJob(job: Job | undefined, [x, y]: Point): void {
    const { bodies, origin } = this.world;
    const pointer = [x + origin, y + origin];
    this.job = job;
    if (job)
      Object.assign(this.jobInput, { bodies, pointer, spacing: this.boxStatistics.compute(bodies.boxes).spacing });
  }

  /** Computes the reference pairs and the reference job result. */
  updateReferences(): void {
    if (this.job) this.jobReference.execute(this.job, this.jobInput, {}, STOPPED_CLOCK);
    this.pairReference.update(this.world.bodies, this.detection);
  }

  /** The number of pairs that could overlap: all except those of two static bodies. */
  get possiblePairs(): number {
    return countPossiblePairs(this.world.bodies);
  }

  /** The number of possible pairs that the bodies' masks allow. */
  get allowedPairs(): number {
    const { bodies } = this.world;
    const { filter } = bodies;
    if (!filter) return this.possiblePairs;
    // `Bodies` creates a new filter object whenever the bodies or their masks change.
    if (this.allowedPairsCache?.filter !== filter)
      this.allowedPairsCache = { filter, count: countAllowedPairs(bodies) };
    return this.allowedPairsCache.count;
  }
}

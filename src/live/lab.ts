import { USER_MOTION } from '../catalog/motion-options.ts';
import type { Bounds, Point } from '../kit/geometry/shapes.ts';
import { getBroadPhaseKey } from '../scene/lanes.ts';
import type { Lane, LiveSettings, Scene } from '../scene/schema.ts';
import { USER_BROAD_PHASE } from '../scene/vocabulary.ts';
import { computeHomeView, createWorldSetup } from '../scene/setup.ts';
import type { WorldSetup } from '../sim/setup.ts';
import { CROSS_CHECK_INTERVAL } from '../support/pairs.ts';
import { rotateOrder, type Clock } from '../measure/clock.ts';
import { BroadPhaseRunner, NO_BUDGET, type Budget, type TraceTarget } from './broad-phase-runner.ts';
import { createJob } from './jobs/execution.ts';
import { getDefaultPointer, type Job } from './jobs/job.ts';
import { UserCodeRunner, type UserCodeHost } from '../user-code/runner.ts';
import type { Run } from './run.ts';
import { createSample, type Sample } from './sample.ts';
import { IndexHistory, type IndexStates } from './time/index-history.ts';
import type { Keyframe } from './time/keyframes.ts';
import { getMethodKey } from './time/segment.ts';
import { WarmUp } from '../measure/warm-up.ts';
import { Worlds } from './worlds.ts';

/** The number of samples kept per lane. */
const MAX_SAMPLES = 300;

export interface LiveLane {
  lane: Lane;
  runner: BroadPhaseRunner;
  indexHistory: IndexHistory | undefined;
  /** Whether, after a rewind, the simulation runs a method that the lane had before its current one. */
  runsEarlierMethod: boolean;
  /** Identifies every setting that affects the lane's times. `history` is discarded when it changes. */
  settingsKey: string;
  history: Sample[];
  /** The step at which the first warm-up with these settings ended. */
  firstWarmUpEndStep: number;
  /** The last step at which moves were not logged, and so cost less than in a motion view. */
  lastUnwatchedStep: number;
  /** The number of results that the user's code had returned at the last sample. */
  userCodeResultCount?: number;
}

interface RunnerEntry {
  key: string;
  runner: BroadPhaseRunner;
  indexHistory: IndexHistory | undefined;
}

/** Runs the lanes of a scene: steps their simulations, times and verifies their broad phases, and records samples. */
export class Lab {
  scene: Scene;
  readonly clock: Clock;
  readonly setup: WorldSetup;
  readonly worlds: Worlds;
  readonly warmUp: WarmUp;
  lanes: LiveLane[] = [];
  /** The number of measured ticks since construction. */
  measuredStepCount = 0;
  lastMeasuredTick = 0;
  /** The target of the traces in each frame. */
  traceTarget: TraceTarget = null;

  private readonly budget: Budget;
  private readonly userCodeHost: UserCodeHost | undefined;
  private job: Job | undefined;
  /** The position of the job's queries, in scene coordinates. */
  private pointer: Point;
  private runnerEntries: RunnerEntry[] = [];

  /** A lane is suspended until its library has loaded. User code runs only if `userCodeHost` is given. */
  constructor(scene: Scene, clock: Clock, budget = NO_BUDGET, userCodeHost?: UserCodeHost, savesSnapshots = true) {
    const home: Bounds = computeHomeView(scene);
    this.scene = scene;
    this.clock = clock;
    this.budget = budget;
    this.userCodeHost = userCodeHost;
    this.warmUp = new WarmUp(clock);
    this.setup = createWorldSetup(scene);
    this.worlds = new Worlds(scene, this.setup, home, savesSnapshots);
    this.pointer = getDefaultPointer(home);
    this.configure(scene);
  }

  get runs(): Run[] {
    return this.worlds.runs;
  }

  get tick(): number {
    return this.worlds.tick;
  }

  /**
   * Changes the lanes or the job without a restart. Simulations and indexes that are still in use keep their state, and
   * a new method applies from `fromTick`.
   */
  configure({ lanes, compare, job, algorithm }: LiveSettings, fromTick = this.tick): void {
    this.scene = { ...this.scene, lanes, compare, job, algorithm };
    this.job = createJob(job);
    this.worlds.configure(lanes, fromTick);
    this.assignLanes();
    this.refresh();
  }

  step(): void {
    const { clock, worlds } = this;
    this.syncLanesWithRuns();
    // An earlier method's times would be attributed to the current one, and all lanes are timed on the same ticks.
    const isMeasured = !this.lanes.some((liveLane) => liveLane.runsEarlierMethod);
    if (isMeasured) this.measuredStepCount++;
    for (const history of this.indexHistories) history.prepareForPlayback(this.tick);
    this.prepareForTick();
    for (const { runner } of this.runnerEntries) runner.saveStateForReplay();
    // The runners search before the simulation does, since its search would warm the cache for one of them.
    for (const run of rotateOrder(worlds.runs, this.measuredStepCount)) {
      run.step(clock, worlds.buttons, () => {
        this.search(run);
        for (const contestant of this.getRunners(run)) contestant.sharePairs();
      });
    }
    this.verifyResults();
    if (isMeasured) this.recordSamples();
    if (worlds.endTick()) this.refresh();
  }

  /** Runs a tick without timing or verification. Stateful indexes are updated lazily, when their state is needed. */
  replayTick(): void {
    this.prepareForTick();
    this.worlds.stepUntimed();
    this.syncLanesWithRuns();
    for (const history of this.indexHistories) history.handleReplayedTick(this.tick);
  }

  save(): Keyframe {
    const indexes: IndexStates = new Map();
    this.updateStatefulIndexes();
    const states = this.worlds.save();
    // A keyframe that lacks a simulation's state is never loaded.
    if (states.size === this.runs.length) for (const history of this.indexHistories) history.saveTo(indexes);
    return { tick: this.tick, states, indexes };
  }

  /** Whether a keyframe of the current tick lacks the index state of a lane that changed after it was saved. */
  hasIndexMissingFrom({ indexes }: Keyframe): boolean {
    return this.indexHistories.some((history) => history.isMissingFrom(indexes));
  }

  /** Restores `keyframe`, or tick 0 if it is undefined. */
  load(keyframe: Keyframe | undefined): void {
    this.worlds.load(keyframe);
    this.loadIndexes(keyframe?.indexes);
  }

  /** Returns to tick 0, with each lane's current method applied from the start. */
  restartLoop(): void {
    this.worlds.restartLoop();
    this.loadIndexes();
  }

  /** Call before a body is moved outside a tick. */
  prepareForDrag(): void {
    this.syncLanesWithRuns();
    this.updateStatefulIndexes();
    this.invalidateSearches();
    for (const history of this.indexHistories) history.undoDrag(this.tick);
  }

  /** Sets the position of the job's queries. It takes effect at the next `step` or `refresh`. */
  setPointer(x: number, y: number): void {
    this.pointer = [x, y];
  }

  /** Updates the lanes after a change outside a tick. It records no samples. */
  refresh(): void {
    this.syncLanesWithRuns();
    for (const run of this.runs) this.search(run);
    this.verifyResults();
  }

  /** Verifies every lane against its run's references. `forcesCrossCheck` also verifies the reference pairs. */
  verifyResults(forcesCrossCheck = false): void {
    for (const run of this.runs) {
      const { world, detection, pairReference } = run;
      const runners = this.getRunners(run);
      run.updateReferences();
      // On a mismatch, the reference may be the one that is wrong.
      if (
        forcesCrossCheck ||
        world.tick % CROSS_CHECK_INTERVAL === 0 ||
        runners.some((runner) => runner.hasNewMismatch)
      )
        pairReference.crossCheck(world.bodies, detection);
      for (const contestant of runners) contestant.verifyResults();
    }
  }

  /** Terminates the user-code workers, and disposes of the simulations. */
  close(): void {
    for (const run of this.runs) run.close();
    for (const { runner } of this.runnerEntries) runner.userCode?.close();
  }

  private get indexHistories(): IndexHistory[] {
    return this.runnerEntries.flatMap(({ indexHistory }) => indexHistory ?? []);
  }

  private loadIndexes(states?: IndexStates): void {
    this.syncLanesWithRuns();
    this.invalidateSearches();
    for (const history of this.indexHistories) history.load(this.tick, states);
  }

  private prepareForTick(): void {
    this.updateStatefulIndexes();
    for (const history of this.indexHistories) history.prepareForTick();
    this.invalidateSearches();
  }

  private invalidateSearches(): void {
    for (const { runner } of this.runnerEntries) runner.invalidateSearch();
  }

  private updateStatefulIndexes(): void {
    for (const { runner, indexHistory } of this.runnerEntries) {
      if (!indexHistory || runner.isCurrent) continue;
      runner.run.setJob(this.job, this.pointer);
      runner.findPairsUntimed();
    }
  }

  private syncLanesWithRuns(): void {
    if (this.lanes.some(({ runner }, laneIndex) => runner.run !== this.worlds.getRun(laneIndex))) this.assignLanes();
  }

  /** Assigns each lane a runner on its simulation, and closes the runners that are no longer used. */
  private assignLanes(): void {
    const entries = this.runnerEntries;
    this.lanes = this.scene.lanes.map((lane, laneIndex) => {
      const entry = this.getOrAddRunnerEntry(lane, this.worlds.getRun(laneIndex));
      return this.createLiveLane(lane, entry);
    });
    this.runnerEntries = entries.filter(({ runner }) => this.lanes.some((liveLane) => liveLane.runner === runner));
    for (const entry of entries) if (!this.runnerEntries.includes(entry)) entry.runner.userCode?.close();
  }

  /** Keeps the samples of the lane with the same id if its settings are unchanged, and otherwise restarts the warm-up. */
  private createLiveLane(lane: Lane, { key, runner, indexHistory }: RunnerEntry): LiveLane {
    const { job, algorithm } = this.scene;
    const methodKey = getMethodKey(lane);
    const movementCode = lane.motion === USER_MOTION && algorithm;
    const settingsKey = JSON.stringify([key, methodKey, movementCode, job]);
    const previous = this.lanes.find(
      (liveLane) => liveLane.lane.id === lane.id && liveLane.settingsKey === settingsKey,
    );
    if (!previous) this.warmUp.restart(this.measuredStepCount);
    return {
      history: [],
      firstWarmUpEndStep: Infinity,
      lastUnwatchedStep: -Infinity,
      ...previous,
      lane,
      runner,
      indexHistory,
      runsEarlierMethod: runner.run.segment.key !== methodKey,
      settingsKey,
    };
  }

  /** Equal lanes share a runner: a second search of the same AABBs would benefit from trained branch predictors. */
  private getOrAddRunnerEntry(lane: Lane, run: Run): RunnerEntry {
    const code = lane.broadPhase === USER_BROAD_PHASE ? this.scene.algorithm : undefined;
    const key = JSON.stringify([getBroadPhaseKey(lane), code]);
    const existing = this.runnerEntries.find((entry) => entry.key === key && entry.runner.run === run);
    if (existing) return existing;
    const userCode = this.userCodeHost && code !== undefined ? new UserCodeRunner(code, this.userCodeHost) : undefined;
    const runner = new BroadPhaseRunner(run, lane, this.budget, userCode);
    const indexHistory = runner.index?.carriesState ? new IndexHistory(runner, key, this.tick) : undefined;
    const entry = { key, runner, indexHistory };
    this.runnerEntries.push(entry);
    return entry;
  }

  private search(run: Run): void {
    run.setJob(this.job, this.pointer);
    for (const contestant of rotateOrder(this.getRunners(run), this.measuredStepCount)) contestant.search(this.clock);
  }

  private getRunners(run: Run): BroadPhaseRunner[] {
    return this.runnerEntries.map(({ runner }) => runner).filter((contestant) => contestant.run === run);
  }

  private recordSamples(): void {
    this.lastMeasuredTick = this.tick + 1;
    for (const liveLane of this.lanes) {
      const { runner, history } = liveLane;
      // User code may skip ticks, and each of its results is sampled once.
      const isRepeat = runner.userCode !== undefined && runner.userCode.answers === liveLane.userCodeResultCount;
      liveLane.userCodeResultCount = runner.userCode?.answers;
      if (!runner.run.faultLog.isWatching) liveLane.lastUnwatchedStep = this.measuredStepCount;
      if (runner.suspended) {
        history.length = 0;
        liveLane.firstWarmUpEndStep = Infinity;
      } else if (!isRepeat) {
        // A lane that was waiting for its code has not been JIT-compiled yet.
        if (history.length === 0) this.warmUp.restart(this.measuredStepCount - 1);
        history.push(createSample(runner, this.measuredStepCount));
        if (history.length > MAX_SAMPLES) history.shift();
      }
    }
    this.warmUp.update(this.measuredStepCount);
    for (const liveLane of this.lanes)
      liveLane.firstWarmUpEndStep = Math.min(liveLane.firstWarmUpEndStep, this.warmUp.endStep);
  }
}

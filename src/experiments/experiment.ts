import { getEngineVersions } from '../catalog/engines/versions.ts';
import { Cancelled } from '../workers/client.ts';
import { WorkerPool } from '../workers/pool.ts';
import type { WorkerFactory } from '../workers/factory.ts';
import { InputError } from '../support/input-error.ts';
import { checkSourceBodyCount } from '../scene/parse.ts';
import { listSourceSettings } from '../scene/source-settings.ts';
import { LIMITS } from '../support/limits.ts';
import type { Scene } from '../scene/schema.ts';
import { USER_BROAD_PHASE } from '../scene/vocabulary.ts';
import { formatSetting } from '../support/format-settings.ts';
import { getErrorMessage, formatCount } from '../support/format.ts';
import { getAxes, getKind, getStage } from './kinds.ts';
import { expandOptions } from './option-candidates.ts';
import { isGenerated } from './recorder.ts';
import { createEmptyTrial, type Plan, type Result, type Trial } from './result.ts';
import { createEmptyScore, sortValidScores } from './score.ts';
import type { Services } from './services.ts';
import { createCandidates } from './lane-candidates.ts';
import { getCandidateEntry, listStageIds, isBuiltIn, getLabel, type BenchmarkCandidate, type Stage } from './stages.ts';
import { QUICK_EFFORT, THOROUGH_EFFORT, TrialRun, type TrialContext } from './trial-run.ts';
import { createNeighbourCandidates, createConfirmationCandidates, listTunableOptions } from './tuning.ts';
import { OFFSET_COUNT } from './tunnelling.ts';
import { findVariable, getJob, listGridPoints, getAxisValue, type Axis, type Variable } from './variables.ts';

/** After a benchmark, its leaders also run at these smaller body counts and at ten times the count, up to `largest`. */
export const PROBES = { smaller: [10, 30, 100], largest: 50_000, leaders: 3 };
/** Brute force takes part in a probe with up to this many allowed pairs: 1,000 bodies that all may collide. */
const MAX_BRUTE_FORCE_PROBE_PAIRS = 500_000;
/** The progress fractions at which a curve's first rounds end, and at which the probes begin. */
const PROGRESS = { afterFirstRounds: 0.4, beforeProbes: 0.75 };

/** `share` is the completed fraction, and `doing` describes the current step. */
export type Progress = { share: number; doing: string };
/** A returned promise is awaited, so that drawing the progress does not disturb the timing. */
type Listener = (progress: Progress) => void | Promise<void>;

export function validateCandidateIds(ids: readonly string[], stage: Stage): void {
  const validIds = [...listStageIds(stage), ...(stage === 'broad' ? [USER_BROAD_PHASE] : [])];
  const unknownId = ids.find((id) => !validIds.includes(id));
  if (unknownId) throw new InputError(`${unknownId} is not of the stage ${stage}: expected ${validIds.join(', ')}`);
  if (ids.length === 0) throw new InputError('there is no algorithm');
}

/** Throws an InputError if a group or an emitter would pass `maxBodies` at the highest values of `axes`. */
function validateSourceValues(scene: Scene, axes: readonly Axis[], maxBodies: number): void {
  const settingNames = listSourceSettings(scene).map(({ name }) => name);
  const sourceAxes = axes.filter(({ name }) => settingNames.includes(name));
  if (sourceAxes.length === 0) return;
  checkSourceBodyCount(
    sourceAxes.reduce((varied, axis) => axis.applyToScene!(varied, axis.values.at(-1)!), scene),
    maxBodies,
  );
}

/** One execution of a plan on a scene. `result` is updated as it runs, and keeps partial results after `cancel`. */
export class Experiment {
  readonly result: Result;
  private readonly pool: WorkerPool<Services>;
  private readonly onProgress: Listener;
  private readonly maxBodies: number;
  /** The progress range of the current step. */
  private currentStep = { from: 0, to: 1, doing: '' };

  constructor(
    plan: Plan,
    sourceScene: Scene,
    factory: WorkerFactory,
    onProgress: Listener = () => {},
    maxBodies: number = LIMITS.bodiesInBrowser,
  ) {
    this.maxBodies = maxBodies;
    const scene = { ...sourceScene, recording: undefined, expect: [] };
    const environment = { engine: factory.engine, engineVersions: getEngineVersions(plan.contestants), clockStepMs: 0 };
    this.result = { version: 1, plan, scene, ...environment, isComplete: false, trials: [] };
    this.pool = new WorkerPool(factory);
    this.onProgress = onProgress;
  }

  async run(): Promise<Result> {
    const { plan, scene } = this.result;
    const { isSearch, firesBullets } = getKind(plan);
    const stage = getStage(plan);
    try {
      validateCandidateIds(plan.contestants, stage);
      const axes = getAxes(this.result);
      validateSourceValues(scene, axes, this.maxBodies);
      const candidates = createCandidates(stage, plan.contestants, scene);
      if (isSearch) await this.runTuning(candidates);
      else if (firesBullets) await this.runTunnellingMap(axes, candidates);
      else await this.runGrid(axes, expandOptions(candidates, axes));
      this.result.isComplete = true;
    } catch (error) {
      if (!(error instanceof Cancelled)) throw error;
    } finally {
      this.cancel();
    }
    return this.result;
  }

  cancel(): void {
    this.pool.close();
  }

  /** Starts step `index` of `count` equal steps, which together cover the progress from `start` to `end`. */
  private beginStep(doing: string, index = 0, count = 1, [start, end] = [0, 1]): void | Promise<void> {
    const [from, to] = [index, index + 1].map((step) => start + ((end - start) * step) / count);
    this.currentStep = { from, to, doing };
    return this.onProgress({ share: from, doing });
  }

  /** Starts recording the scene from tick 0, with `variables` set to the coordinates `at`. */
  private async openScene(variables: Variable[] = [], at: number[] = [], runId = 'main') {
    const { plan, scene: sourceScene } = this.result;
    const stage = getStage(plan);
    // A scene that is not generated is resized by the recorder, which copies or crops its AABBs.
    const isResized = stage === 'broad' && !isGenerated(sourceScene);
    let scene = sourceScene;
    let bodyCount: number | undefined;
    for (const [index, variable] of variables.entries()) {
      if (isResized && variable.name === 'count') bodyCount = at[index];
      else scene = variable.applyToScene!(scene, getAxisValue(variable, at[index]));
    }
    const size = await this.pool
      .getWorker('recorder')
      .call((api) => api.openRecorder(runId, scene, bodyCount, stage, plan.sameArea));
    const context = { stage, job: getJob(scene), code: scene.algorithm, ...(stage === 'motion' && { scene }) };
    return { ...size, pool: this.pool, runId, context, budgetMs: plan.budgetMs };
  }

  /** Adds a trial on an open scene, and runs its warm-up and first round. */
  private async startTrial(
    at: number[],
    trialContext: TrialContext,
    candidates: BenchmarkCandidate[],
    effort = QUICK_EFFORT,
  ): Promise<TrialRun> {
    const run = new TrialRun(createEmptyTrial(at, trialContext.bodies, candidates), trialContext, effort);
    this.result.trials.push(run.trial);
    await run.warmUp();
    await run.runRound();
    this.result.clockStepMs ||= run.clockStepMs;
    return run;
  }

  /** Runs the remaining rounds. They are interleaved, so that a temporary slowdown does not distort a curve. */
  private async completeTrials(...runs: TrialRun[]): Promise<Trial> {
    const { from, to, doing } = this.currentStep;
    const { rounds } = runs[0].effort;
    for (let round = 1; round < rounds; round++) {
      for (const [index, run] of runs.entries()) {
        await this.onProgress({ share: from + ((to - from) * (round + index / runs.length)) / rounds, doing });
        await run.runRound();
      }
    }
    for (const run of runs) await run.finish();
    return runs[0].trial;
  }

  /**
   * Runs one trial per scene variant. All values of an option run in the same trial, since they need the same frames.
   */
  private async runGrid(axes: Axis[], candidates: BenchmarkCandidate[]): Promise<void> {
    const sceneAxes = axes.filter(({ applyToScene }) => applyToScene);
    const gridPoints = listGridPoints(sceneAxes);
    const isCurve = axes.length === 1 && sceneAxes.length === 1;
    const isProbed = axes.length === 0 && getStage(this.result.plan) === 'broad';
    let progressEnd = 1;
    if (isCurve) progressEnd = PROGRESS.afterFirstRounds;
    if (isProbed) progressEnd = PROGRESS.beforeProbes;
    const runs: TrialRun[] = [];
    for (const [index, at] of gridPoints.entries()) {
      const doing =
        sceneAxes.map((axis, axisIndex) => formatSetting(axis.spec, getAxisValue(axis, at[axisIndex]))).join(', ') ||
        'Benchmarking';
      await this.beginStep(doing, index, gridPoints.length, [0, progressEnd]);
      const trialContext = await this.openScene(sceneAxes, at, isCurve ? String(index) : undefined);
      const run = await this.startTrial(
        at,
        trialContext,
        candidates,
        sceneAxes.length > 0 ? QUICK_EFFORT : THOROUGH_EFFORT,
      );
      if (isCurve) runs.push(run);
      else await this.completeTrials(run);
      // A candidate that timed out at this body count would also time out at a higher one.
      if (isCurve && sceneAxes[0].name === 'count')
        candidates = candidates.filter((_, index) => run.trial.scores[index].ending === 'running');
    }
    if (isProbed) return this.probeOtherSizes(candidates);
    if (!isCurve) return;
    await this.beginStep('Further rounds', 0, 1, [PROGRESS.afterFirstRounds, 1]);
    await this.completeTrials(...runs);
  }

  private async probeOtherSizes(candidates: BenchmarkCandidate[]): Promise<void> {
    const [{ bodies, scores, possiblePairs = 0, allowedPairs = 0 }] = this.result.trials;
    const leaders = sortValidScores(scores).slice(0, PROBES.leaders);
    if (leaders.length < 2) return;
    const sizes = PROBES.smaller.filter((size) => size <= bodies / 2 || size >= 2 * bodies);
    if (2 * bodies <= PROBES.largest) sizes.push(Math.min(PROBES.largest, Math.max(1000, 10 * bodies)));
    const allowedFraction = allowedPairs < possiblePairs ? allowedPairs / possiblePairs : 1;
    for (const [index, count] of sizes.entries()) {
      await this.beginStep(`Would ${formatCount(count)} bodies change it?`, index, sizes.length, [
        PROGRESS.beforeProbes,
        1,
      ]);
      const hasFewPairs = (allowedFraction * count * (count - 1)) / 2 <= MAX_BRUTE_FORCE_PROBE_PAIRS;
      // Brute force may win where few pairs are allowed, and the leaders of a small scene seldom lead a large one.
      const isIncluded = ({ id }: BenchmarkCandidate): boolean =>
        leaders.some((leader) => leader.id === id) ||
        (getCandidateEntry(id).quadratic ? hasFewPairs : count > bodies && bodies < 300 && isBuiltIn(id));
      const trialContext = await this.openScene([findVariable('count', 'broad', this.result.scene)], [count]);
      await this.completeTrials(await this.startTrial([count], trialContext, candidates.filter(isIncluded)));
    }
  }

  /** The recorder continues from trial to trial, so the confirmation uses frames that the search has not seen. */
  private async runTuning(allCandidates: BenchmarkCandidate[]): Promise<void> {
    const candidates = allCandidates.filter(({ id }) => listTunableOptions(id).length > 0);
    if (candidates.length === 0) throw new InputError('none of the algorithms has options');
    const passes = Math.max(...candidates.map(({ id }) => listTunableOptions(id).length));
    await this.beginStep('Finding the automatic settings', 0, passes + 2);
    const trialContext = await this.openScene();
    const runTrial = async (pass: number, trialCandidates: BenchmarkCandidate[]) => {
      const trial = await this.completeTrials(await this.startTrial([pass], trialContext, trialCandidates));
      return sortValidScores(trial.scores);
    };
    const defaults = await runTrial(0, candidates);
    let best = defaults;
    for (let pass = 1; pass <= passes; pass++) {
      await this.beginStep(`Searching, pass ${pass} of ${passes}`, pass, passes + 2);
      const neighbours = best.flatMap((score) =>
        createNeighbourCandidates(score, listTunableOptions(score.id).at(pass - 1)),
      );
      const scores = await runTrial(pass, neighbours);
      best = best.map((score) => scores.find(({ id }) => id === score.id) ?? score);
    }
    await this.beginStep('Confirming on later frames', passes + 1, passes + 2);
    const tuned = best.flatMap((score, index) => createConfirmationCandidates(score, defaults[index]));
    // Candidates without options are included, since one of them may be the fastest.
    await this.completeTrials(await this.startTrial([], trialContext, [...allCandidates, ...tuned], THOROUGH_EFFORT));
  }

  private async runTunnellingMap(axes: Axis[], candidates: BenchmarkCandidate[]): Promise<void> {
    const { result } = this;
    result.trials = listGridPoints(axes).map((at) => createEmptyTrial(at, OFFSET_COUNT, []));
    for (const [index, candidate] of candidates.entries()) {
      await this.beginStep(getLabel(candidate), index, candidates.length);
      const worker = this.pool.getWorker(candidate.id);
      const score = createEmptyScore(candidate);
      const recordFailure = (error: unknown): undefined => {
        if (error instanceof Cancelled) throw error;
        Object.assign(score, { ending: 'failed', note: getErrorMessage(error) });
      };
      const map = await worker
        .call((api) => api.computeTunnellingMap(candidate, result.plan.bullet!))
        .catch(recordFailure);
      if (map?.first) result.firstFailing = { ...result.firstFailing, [candidate.key]: map.first };
      if (map) score.ending = 'finished';
      result.trials.forEach(({ scores }, cell) => scores.push({ ...score, ...map?.cells[cell] }));
      worker.stop();
    }
  }
}

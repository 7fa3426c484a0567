/** The lab's metrics as plain data, for the viewport footers, the table, the charts and the exports. */
import { getBroadPhaseEntry } from '../catalog/broad-phases.ts';
import { getLaneLabels, getLaneMethod, summariseBroadPhase, getLaneEntry } from '../scene/lanes.ts';
import type { Lane } from '../scene/schema.ts';
import { NO_BROAD_PHASE } from '../scene/vocabulary.ts';
import type { Simulation } from '../sim/simulation.ts';
import type { OptionValues } from '../support/options.ts';
import { createCaptions, type Caption } from './captions.ts';
import type { Outcome } from '../monitor/outcome.ts';
import type { FaultCounts } from '../detectors/faults.ts';
import type { Lab, LiveLane } from './lab.ts';
import { groupByPhase, getPhase, PHASES, sumWork, type Phase } from './phases.ts';
import { getCounts, type Counts, type Sample } from './sample.ts';
import { WARM_UP_TICKS } from '../measure/warm-up.ts';
import {
  computeBatchMeans,
  computeLiveBatchSize,
  computeMean,
  computeMedian,
  rankTimings,
  summariseTicks,
  type Rank,
  type Timing,
} from '../measure/timing.ts';

/** Samples per point of a time series, once there are enough. Their median rejects an isolated stall. */
const SAMPLES_PER_POINT = 5;

export interface LaneMetrics {
  lane: Lane;
  label: string;
  phase: Phase;
  /** The effective options, including automatic ones, and a short description of the lane. */
  settings: OptionValues;
  summary: string;
  /** The counts of the last tick, and their means over the measured ticks. */
  counts: Counts;
  meanCounts: Counts;
  timing: Timing | null;
  /** The broad phase's update time, search time and memory. `bytes` is null if a library does not report it. */
  update: Timing | null;
  search: Timing | null;
  bytes: number | null;
  /** The label of the job's results, and whether they are approximate by design. */
  job: { found: string; isApproximate: boolean } | null;
  rank: Rank | null;
  disagreedAt: number | null;
  /** Whether the simulation has adopted this lane's pairs, so that an error in them affects the simulation. */
  hasDriven: boolean;
  suspended: string | null;
  /** After a rewind: whether the counts come from an earlier method, or from an index rebuilt for this tick. */
  runsEarlierMethod: boolean;
  isRebuilt: boolean;
  /** Null unless fault detection is enabled for the lane's simulation. */
  faults: FaultCounts | null;
  outcome: Outcome | null;
  /** The outcome of the previous loop. Null except at tick 0 of a scene that has just looped. */
  previousOutcome: Outcome | null;
  /** A description of what the detectors checked and could not check. */
  coverage: string;
  /** Whether any body has a trail, in which case the lane shows that body's outcome. */
  hasTrail: boolean;
  /** The engine's deviations from the scene. */
  remarks: readonly string[];
  captions: Caption[];
  /** Status lines of the scene's rules, such as the score. */
  status: string[];
  times: Series;
  work: Series;
}

export type Series = [step: number, value: number][];

export interface LabMetrics {
  tick: number;
  bodies: number;
  worlds: number;
  /** Whether user input has replaced the scene's scripted input. */
  isDriven: boolean;
  /** The number of ticks in the medians and means. */
  measuredTicks: number;
  /** Differs from `tick` after a rewind. */
  lastMeasuredTick: number;
  clockStepMs: number;
  lanes: LaneMetrics[];
}

/** Sets the `rank` of each of `lanes`, against those with the same phase. */
export function rankLanes(lanes: readonly LaneMetrics[]): void {
  for (const [, group] of groupByPhase(lanes)) {
    const rankedLanes = group.filter(
      (lane) => lane.disagreedAt === null && !lane.suspended && !lane.job?.isApproximate,
    );
    const ranks = rankTimings(rankedLanes.map((lane) => lane.timing));
    for (const [index, lane] of rankedLanes.entries()) lane.rank = ranks?.[index] ?? null;
  }
}

export function computeMetrics(lab: Lab): LabMetrics {
  const labels = getLaneLabels(lab.scene.lanes);
  const lanes = lab.lanes.map((liveLane, index) => computeLaneMetrics(lab, liveLane, labels[index]));
  rankLanes(lanes);
  return {
    tick: lab.tick,
    bodies: lab.runs[0].world.bodies.count,
    worlds: lab.runs.length,
    isDriven: lab.worlds.buttons !== undefined,
    measuredTicks: Math.max(...lab.lanes.map((liveLane) => getMeasuredSamples(lab, liveLane).length)),
    lastMeasuredTick: lab.lastMeasuredTick,
    clockStepMs: lab.clock.stepMs,
    lanes,
  };
}

/**
 * A motion lane's samples are comparable only since move logging began. The first `skippedTicks` of those are dropped.
 */
function getSamples({ lane, history, lastUnwatchedStep }: LiveLane, skippedTicks: number): Sample[] {
  return lane.view === 'motion' ? history.filter(({ step }) => step > lastUnwatchedStep + skippedTicks) : history;
}

function getMeasuredSamples(lab: Lab, liveLane: LiveLane): Sample[] {
  return getSamples(liveLane, WARM_UP_TICKS).filter((sample) => sample.step > lab.warmUp.endStep);
}

function computeMeanCounts(samples: Sample[]): Counts {
  const means = { ...samples[0].counts };
  for (const name of Object.keys(means) as (keyof Counts)[])
    means[name] = computeMean(samples.map(({ counts }) => counts[name]));
  return means;
}

function computeLaneMetrics(lab: Lab, liveLane: LiveLane, label: string): LaneMetrics {
  const { lane, runner } = liveLane;
  const { index, library, run, disagreedAt, suspended, isApproximate } = runner;
  const phase = getPhase(lane, lab.scene);
  const { getTimeMs } = PHASES[phase];
  const samples = getMeasuredSamples(lab, liveLane);
  const counts = getCounts(runner);
  const meanCounts = samples.length > 0 ? computeMeanCounts(samples) : { ...counts };
  const summariseTime = (getMs: (sample: Sample) => number) => summariseTicks(samples.map(getMs), lab.clock.stepMs);
  const settings = index?.getSettings() ?? {};
  return {
    lane,
    label,
    phase,
    settings: { ...settings, ...getLaneMethod(lane).options, ...getLaneMethod(lane).ruleOptions },
    summary: suspended ? '' : formatSummary(lane, settings),
    counts,
    meanCounts,
    timing: summariseTime(getTimeMs),
    update: summariseTime((sample) => sample.updateMs),
    search: summariseTime((sample) => sample.searchMs),
    bytes: index && !suspended && (!library || library.hasMeasurableMemory) ? index.measureBytes() : null,
    job: phase === 'job' && run.job ? { found: run.job.resultLabel, isApproximate } : null,
    rank: null,
    disagreedAt,
    hasDriven: runner.hasDriven,
    suspended,
    runsEarlierMethod: liveLane.runsEarlierMethod,
    isRebuilt: liveLane.indexHistory?.matchesPlayback === false && !suspended && keepsStructure(lane),
    faults: run.faultLog.isWatching ? { ...run.faultLog.record.faults } : null,
    outcome: run.world.status.stopped ? createStoppedOutcome(run.world) : run.faultLog.getOutcome(),
    previousOutcome: run.previousOutcome,
    coverage: run.faultLog.getCoverageText(),
    hasTrail: run.faultLog.record.trails.size > 0,
    remarks: [...(run.world.status.remarks ?? [])],
    status: run.world.instrumentation?.debugSources.flatMap((source) => source.getStatus?.() || []) ?? [],
    captions: lane.view === 'motion' ? createCaptions(run) : [],
    // A lane's first ticks are dominated by JIT compilation, and would flatten the rest of the chart.
    times: createTimeSeries(
      getSamples(liveLane, WARM_UP_TICKS).filter((sample) => sample.step > liveLane.firstWarmUpEndStep),
      getTimeMs,
      lab.clock.stepMs,
    ),
    work:
      !runner.countsWork && phase !== 'narrow' && phase !== 'motion'
        ? []
        : getSamples(liveLane, 0).map((sample) => [sample.step, sumWork(phase, sample.counts)]),
  };
}

/**
 * Whether the index persists between ticks. Other stateful strategies keep only an automatic size, which a rebuilt
 * index nearly always reproduces.
 */
const keepsStructure = ({ broadPhase }: Lane): boolean =>
  broadPhase === 'bvh' || getBroadPhaseEntry(broadPhase).keepsState === true;

/** A stopped simulation has no faults, which must not be reported as a pass. */
function createStoppedOutcome({ status: { stopped = '', isWaiting } }: Simulation): Outcome {
  return isWaiting
    ? { tone: 'pending', headline: stopped, detail: '' }
    : { tone: 'fault', headline: 'Stopped', detail: stopped };
}

function formatSummary(lane: Lane, settings: OptionValues): string {
  if (lane.view === 'motion') return '';
  if (lane.broadPhase === NO_BROAD_PHASE) return 'no AABB tests';
  return lane.view === 'structure'
    ? summariseBroadPhase(lane, settings)
    : `narrow phase, after ${getLaneEntry(lane, 'structure').label}`;
}

function createTimeSeries(samples: Sample[], time: (sample: Sample) => number, clockStepMs: number): Series {
  const times = samples.map(time);
  const batch = computeLiveBatchSize(times, clockStepMs);
  if (!(batch <= samples.length)) return [];
  const ticksPerPoint = batch * (samples.length >= 10 * SAMPLES_PER_POINT * batch ? SAMPLES_PER_POINT : 1);
  const series: Series = [];
  // Points are aligned to fixed steps, so that the line scrolls between refreshes without flickering.
  const first = (ticksPerPoint - (samples[0].step % ticksPerPoint)) % ticksPerPoint;
  for (let offset = first; offset + ticksPerPoint <= samples.length; offset += ticksPerPoint) {
    const ms = computeMedian(computeBatchMeans(times.slice(offset, offset + ticksPerPoint), batch));
    if (ms > 0) series.push([samples[offset].step, ms]);
  }
  return series;
}

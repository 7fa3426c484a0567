/** Formats lane metrics, for the table and the exports. */
import { USER_MOTION } from '../catalog/motion-options.ts';
import { FAULT_NAMES, FAULTS } from '../detectors/faults.ts';
import type { LabMetrics, LaneMetrics } from '../live/metrics.ts';
import { isFiltered } from '../live/sample.ts';
import { formatBytes, formatCount, formatMs, formatNumber, formatRatio, MISSING } from '../support/format.ts';

/** A time below the clock's resolution is shown as an upper bound, never as 0. */
export function formatLaneTime(lane: LaneMetrics, metrics: LabMetrics, ms = lane.timing?.medianMs ?? NaN): string {
  if (!Number.isNaN(ms)) return formatMs(ms);
  return lane.suspended || metrics.measuredTicks === 0 ? MISSING : `< ${formatNumber(metrics.clockStepMs)} ms`;
}

export function formatLaneMemory({ bytes }: LaneMetrics): string {
  return bytes === null ? MISSING : formatBytes(bytes);
}

export function formatRecall(recall: number): string {
  return `${Math.floor(100 * recall + 1e-9)}%`;
}

export function formatLaneStanding({ rank, disagreedAt, suspended, job, meanCounts }: LaneMetrics): string {
  if (disagreedAt !== null) return 'wrong';
  if (suspended) return 'suspended';
  if (job?.isApproximate) return `${formatRecall(meanCounts.recall)} recall`;
  if (!rank) return MISSING;
  return rank.standing === 'slower' ? formatRatio(rank.ratio) : rank.standing;
}

export function formatLaneFaults({ faults, outcome, suspended }: LaneMetrics): string {
  if (outcome?.tone === 'pending' && !suspended) return outcome.headline.toLowerCase();
  const faultNames = FAULT_NAMES.filter((name) => faults?.[name]);
  return (
    faultNames.map((name) => `${formatCount(faults![name])} ${FAULTS[name].label.toLowerCase()}`).join(', ') ||
    (suspended ? MISSING : 'none')
  );
}

export function describeAgreement({ lanes, worlds }: LabMetrics): { agrees: boolean; text: string } {
  const incorrectLane = lanes.find((lane) => lane.disagreedAt !== null);
  if (incorrectLane) {
    const when = incorrectLane.hasDriven
      ? `by tick ${incorrectLane.disagreedAt}, and its world used its pairs`
      : `at tick ${incorrectLane.disagreedAt}`;
    return { agrees: false, text: `${incorrectLane.label} went wrong ${when}` };
  }
  if (worlds > 1 || lanes.length === 1) return { agrees: true, text: 'each algorithm found the expected pairs' };
  if (lanes.some((lane) => lane.job)) {
    return {
      agrees: true,
      text: `all ${lanes.some((lane) => lane.job?.isApproximate) ? 'exact ' : ''}algorithms agree with brute force`,
    };
  }
  const running = lanes.filter((lane) => !lane.suspended);
  const found = running.some(({ counts }) => counts.pairs !== running[0].counts.pairs) ? 'contacts' : 'pairs';
  return {
    agrees: true,
    text: `all ${running.length < lanes.length ? 'running ' : ''}algorithms found the same ${found}`,
  };
}

/** Formats a lane's algorithms and effective options for CSV and JSON, with the field names of a scene file. */
export function formatLaneSettings({ lane, settings }: LaneMetrics): string {
  const options = Object.entries(settings).filter(([, value]) => value !== undefined);
  const values = options.map(([name, value]) => `${name} ${typeof value === 'number' ? formatNumber(value) : value}`);
  return [`${lane.broadPhase} / ${lane.narrowPhase} / ${lane.motion}`, ...values].join(', ');
}

const MOTION_STAGES = [
  ['tileLooks', 'tiles looked at'],
  ['solidTests', 'tests'],
  ['hits', 'hits'],
] as const;

const PAIR_STAGES = [
  ['possible', 'possible'],
  ['allowed', 'allowed'],
  ['boxTests', 'AABB tests'],
  ['pairs', 'pairs'],
  ['contacts', 'contacts'],
] as const;

type CountName = (typeof MOTION_STAGES | typeof PAIR_STAGES)[number][0] | 'jobTests' | 'found';

/** The counts that describe a lane's last tick, in pipeline order. A label is singular if its count is 1. */
export function listCountStages(laneMetrics: LaneMetrics, hasTiles: boolean): { name: CountName; label: string }[] {
  return listPluralStages(laneMetrics, hasTiles).map(([name, label]) => ({
    name,
    label: laneMetrics.counts[name] === 1 ? label.replace(/s\b/, '') : label,
  }));
}

function listPluralStages(
  { lane, job, phase, counts }: LaneMetrics,
  hasTiles: boolean,
): (readonly [CountName, string])[] {
  if (job)
    return [
      ['jobTests', 'AABB tests'],
      ['found', job.found],
    ];
  if (phase !== 'motion') return PAIR_STAGES.filter(([name]) => name !== 'allowed' || isFiltered(counts));
  // A user movement function reports no hits, and a third-party engine reports no counts.
  return MOTION_STAGES.slice(hasTiles ? 0 : 1, lane.motion === USER_MOTION ? -1 : undefined).filter(
    ([name]) => !Number.isNaN(counts[name]) && (name !== 'hits' || counts.hits > 0),
  );
}

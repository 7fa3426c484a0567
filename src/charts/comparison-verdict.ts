/** The conclusions of the live comparison, as sentences. */
import type { LabMetrics, LaneMetrics } from '../live/metrics.ts';
import { groupByPhase, PHASES } from '../live/phases.ts';
import { formatList } from '../support/format.ts';
import { formatLaneFaults } from './format-metrics.ts';

function describeLead(lanes: readonly LaneMetrics[]): string | undefined {
  const leaders = lanes.filter(({ rank }) => rank && rank.standing !== 'slower');
  if (leaders.length === 0) return undefined;
  const names = formatList(leaders.map(({ label }) => label));
  if (leaders.some(({ rank }) => rank?.standing === 'too noisy')) return `${names} are too noisy to tell apart.`;
  return `${names} ${leaders.length > 1 ? 'tie' : 'is fastest'}.`;
}

/** One sentence for each phase that has a ranking. */
export function describeLeads({ lanes }: LabMetrics): string[] {
  const leads = groupByPhase(lanes).flatMap(([phase, phaseLanes]) => {
    const lead = describeLead(phaseLanes);
    return lead ? [`${PHASES[phase].label}: ${lead}`] : [];
  });
  return leads.length > 0 ? leads : ['No algorithms have been ranked against each other.'];
}

/** A motion lane's faults, what the detectors covered, and its outcome. */
export function describeLaneFaults(lane: LaneMetrics): string[] {
  const { label, coverage, outcome } = lane;
  return [
    `${label}: ${formatLaneFaults(lane)}. ${coverage}`.trimEnd(),
    ...(outcome?.detail ? [`${outcome.headline}. ${outcome.detail}`] : []),
  ];
}

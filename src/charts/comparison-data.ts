/** A comparison's data, as CSV and as JSON. */
import { getVersionField } from '../catalog/engines/versions.ts';
import type { LaneMetrics } from '../live/metrics.ts';
import { formatCsv, roundForExport } from './csv.ts';
import { describeMethod, getReproducibleScene, listSceneSettings, type Report } from './report.ts';
import { formatLaneSettings } from './format-metrics.ts';

/** A script may read the CSV by column index, so a column that is added goes at the end of this list. */
const LAST_COLUMNS = ['allowed', 'ghostCollision', 'falseGround', 'engineVersion'];

/** Counts are means per tick. A value that was not measured is null, not 0. */
function createResultRow(lane: LaneMetrics) {
  const counts = Object.entries(lane.meanCounts).map(([name, count]) => [
    name,
    lane.suspended ? null : roundForExport(count),
  ]);
  return {
    lane: lane.label,
    phase: lane.phase,
    medianMs: roundForExport(lane.timing?.medianMs),
    p95Ms: roundForExport(lane.timing?.p95Ms),
    updateMs: roundForExport(lane.update?.medianMs),
    searchMs: roundForExport(lane.search?.medianMs),
    bytes: lane.bytes,
    ratioToBest: roundForExport(lane.rank?.ratio),
    standing: lane.rank?.standing ?? null,
    agrees: lane.suspended ? null : lane.disagreedAt === null,
    ...(Object.fromEntries(counts) as Record<string, number | null>),
    ...lane.faults,
    outcome: lane.outcome?.headline ?? null,
    settings: formatLaneSettings(lane),
    ticksPerSample: lane.timing?.ticksPerSample ?? null,
  };
}

function getConditions({ scene, metrics, engine }: Report) {
  const { bodies, measuredTicks, clockStepMs, tick } = metrics;
  return {
    title: scene.title,
    seed: scene.seed,
    bodies,
    measuredTicks,
    engine,
    clockStepMs,
    tick,
    sceneSettings: listSceneSettings(scene).join(', '),
  };
}

/** One row per lane. Each includes the conditions, so that the rows of several runs can be concatenated. */
export function toCsv(report: Report): string {
  return formatCsv(
    report.metrics.lanes.map((lane) => ({
      ...createResultRow(lane),
      ...getConditions(report),
      ...getVersionField(lane.lane.motion),
    })),
    LAST_COLUMNS,
  );
}

export function toJson(report: Report): string {
  const results = report.metrics.lanes.map((lane) => ({
    ...createResultRow(lane),
    ...getVersionField(lane.lane.motion),
    msByTick: lane.times,
    workByTick: lane.work,
  }));
  return `${JSON.stringify({ ...getConditions(report), method: describeMethod(report), results, scene: getReproducibleScene(report) }, null, 2)}\n`;
}

/** The text and the legend of a figure of viewports. It holds no times, so that a figure is reproducible. */
import { getEngineVersion } from '../../catalog/engines/versions.ts';
import { getLaneColor } from '../../drawing/algorithm-colors.ts';
import type { Color } from '../../drawing/palette.ts';
import type { LegendEntry } from '../../drawing/viewport/legend-entry.ts';
import { listLegendEntries } from '../../drawing/viewport/legend.ts';
import type { LaneMetrics } from '../../live/metrics.ts';
import type { LaneHistory } from '../../live/time/history.ts';
import type { Outcome } from '../../monitor/outcome.ts';
import { isOverlaid } from '../../scene/lanes.ts';
import type { Scene } from '../../scene/schema.ts';
import { formatCount, formatGap } from '../../support/format.ts';
import { formatRecall, listCountStages } from '../format-metrics.ts';
import { formatStepCaption } from '../step-caption.ts';
import type { ViewportFigureOptions, ViewportFigureSource } from './source.ts';

const TONE_COLORS: Record<Outcome['tone'], Color> = { fault: 'bad', sound: 'good', pending: 'faint' };

/** One lane's line in a header. */
export interface Heading {
  color: Color;
  label: string;
  /** The main option, or the headline of the outcome. */
  status: string;
  statusColor: Color;
}

export interface PanelContent {
  laneId: number;
  /** Several if the lanes are overlaid. */
  headings: Heading[];
  /** The counts, or the sentence of the outcome or of the step. */
  note: string;
}

export interface FigureContent {
  panels: PanelContent[];
  legend: LegendEntry[];
}

/** The scene as drawn, which is overlaid only if all its lanes are selected. */
export function getDrawnScene(scene: Scene, { laneIds }: ViewportFigureOptions): Scene {
  const isSubset = laneIds !== undefined && scene.lanes.some(({ id }) => !laneIds.includes(id));
  return isSubset ? { ...scene, overlay: false } : scene;
}

export function collectFigureContent(source: ViewportFigureSource, options: ViewportFigureOptions = {}): FigureContent {
  const { laneIds } = options;
  const scene = getDrawnScene(source.scene, options);
  const panels = source.metrics.lanes
    .filter(({ lane }) => laneIds?.includes(lane.id) ?? true)
    .map((laneMetrics) => createPanelContent(source, laneMetrics));
  const legend = listLegendEntries({ ...source, scene }, laneIds);
  if (!isOverlaid(scene)) return { panels, legend };
  return { panels: [{ ...panels[0], headings: panels.flatMap(({ headings }) => headings), note: '' }], legend };
}

function createPanelContent(source: ViewportFigureSource, laneMetrics: LaneMetrics): PanelContent {
  const { scene, history } = source;
  const { lane, label, summary, suspended, status } = laneMetrics;
  const twin = history?.lanes.find(({ id }) => id === lane.id)?.twin;
  const outcome = twin ? describeDivergence(twin) : getVisibleOutcome(laneMetrics);
  const showsCounts = lane.view !== 'motion' || scene.lesson?.about === 'counts';
  const sentences = [
    getEngineVersion(lane.motion),
    ...status,
    outcome?.detail,
    suspended ?? describeCurrentStep(source, laneMetrics) ?? (showsCounts && formatCounts(laneMetrics, scene)),
  ];
  const heading: Heading = {
    color: getLaneColor(lane, scene.lanes),
    label,
    status: outcome?.headline ?? summary,
    statusColor: outcome ? TONE_COLORS[outcome.tone] : 'faint',
  };
  return { laneId: lane.id, headings: [heading], note: [...new Set(sentences.filter(Boolean))].join(' · ') };
}

/** Undefined unless a tick is being stepped through. It replaces the counts, which are those of the whole tick. */
function describeCurrentStep({ scene, frame, stepping }: ViewportFigureSource, { lane, settings }: LaneMetrics) {
  if (typeof stepping !== 'number' || frame.traceTarget !== 'all') return undefined;
  return formatStepCaption({ scene, frame, lane, strategy: settings.strategy }, stepping);
}

/** An outcome that is no fault describes the tracked body, so a lane without one shows none. */
function getVisibleOutcome({ lane, outcome, hasTrail }: LaneMetrics): Outcome | null {
  return lane.view === 'motion' && (hasTrail || outcome?.tone === 'fault') ? outcome : null;
}

function describeDivergence({ label, first, count, furthest }: NonNullable<LaneHistory['twin']>): Outcome {
  if (!first && count === 0) return { tone: 'sound', headline: `Same as ${label}`, detail: '' };
  const start = first ? `First at tick ${formatCount(first.tick)}. ` : '';
  const detail = `${start}Bodies that differ: ${formatCount(count)}, by up to ${formatGap(furthest)} px.`;
  return { tone: 'fault', headline: `Differs from ${label}`, detail };
}

function formatCounts(laneMetrics: LaneMetrics, scene: Scene): string {
  const { counts, job } = laneMetrics;
  const stages = listCountStages(laneMetrics, scene.tiles !== undefined).filter(
    ({ name }) => name !== 'possible' && name !== 'allowed' && !Number.isNaN(counts[name]),
  );
  const text = stages.map(({ name, label }) => `${formatCount(counts[name])} ${label}`).join(' → ');
  return job?.isApproximate ? `${text} · ${formatRecall(counts.recall)} recall` : text;
}

/** The labels of a curve chart. All lie outside its plot area, so that no curve can cross one. */
import { estimateTextWidth, setAttributes, SVG_NAMESPACE, truncateText } from '../svg-page.ts';

const LABEL_FONT_SIZE = 12;
const EXPONENT_FONT_SIZE = 10;
const GROWTH_PREFIX = ', grows as n';
const ROW_HEIGHT = 16;
const LEADER_WIDTH = 14;
const SAMPLE_WIDTH = 22;
const GAP = 5;
const COLUMN_GAP = 14;
/** Separates a legend from the axis of the panel above. */
const LEGEND_PADDING = 8;
const MAX_NAME_LENGTH = 36;
/** The largest fraction of a chart's width that a column of labels may take. */
const MAX_COLUMN_FRACTION = 0.4;

export interface LineLabel {
  name: string;
  color: string;
  dash: string;
  /** The k of y ∝ nᵏ, formatted. */
  exponent?: string;
  /** The line's last y value. */
  endValue: number;
  /** Whether the line ends at the right edge of the plot area. */
  reachesEdge: boolean;
}

export interface LabelLayout {
  /** The room that the labels take above and to the right of the plot area, in px. */
  top: number;
  right: number;
  /** Adds the labels to `chart`. `toY` converts a y value to px, and `yRange` is the plot area's top and bottom. */
  draw(chart: Element, toY: (value: number) => number, yRange: [number, number]): void;
}

/** A column at the lines' ends if it fits in `width` and `plotHeight`, or else a legend above the plot area. */
export function layOutLabels(labels: LineLabel[], width: number, plotHeight: number): LabelLayout {
  const sorted = labels.toSorted((a, b) => b.endValue - a.endValue);
  const columnWidth = LEADER_WIDTH + Math.max(0, ...labels.map(measureLabel)) + COLUMN_GAP;
  const fits = columnWidth <= MAX_COLUMN_FRACTION * width && (labels.length - 1) * ROW_HEIGHT <= plotHeight;
  return fits ? layOutColumn(sorted, width - columnWidth, columnWidth) : layOutLegend(sorted, width);
}

function layOutColumn(labels: LineLabel[], left: number, columnWidth: number): LabelLayout {
  const draw: LabelLayout['draw'] = (chart, toY, yRange) => {
    const endYs = labels.map(({ endValue }) => toY(endValue));
    const labelYs = spreadPositions(endYs, ROW_HEIGHT, yRange);
    for (const [index, label] of labels.entries()) {
      const leader = `M${left + 3},${endYs[index]}L${left + LEADER_WIDTH},${labelYs[index]}`;
      if (label.reachesEdge) appendElement(chart, 'path', { d: leader, stroke: label.color, 'stroke-opacity': 0.5 });
      drawLabel(chart, label, left + LEADER_WIDTH, labelYs[index]);
    }
  };
  return { top: 0, right: columnWidth, draw };
}

function layOutLegend(labels: LineLabel[], width: number): LabelLayout {
  let [x, rowIndex] = [0, 0];
  const entries = labels.map((label) => {
    if (x > 0 && x + measureLabel(label) > width) [x, rowIndex] = [0, rowIndex + 1];
    const entry = { label, x, y: LEGEND_PADDING + (rowIndex + 0.5) * ROW_HEIGHT };
    x += measureLabel(label) + COLUMN_GAP;
    return entry;
  });
  return {
    top: LEGEND_PADDING + (rowIndex + 1) * ROW_HEIGHT,
    right: 0,
    draw: (chart) => entries.forEach((entry) => drawLabel(chart, entry.label, entry.x, entry.y)),
  };
}

/** Moves ascending `positions` until neighbours are at least `pitch` apart, and none is beyond `max`. */
export function spreadPositions(positions: readonly number[], pitch: number, [min, max]: [number, number]): number[] {
  const spread = [...positions];
  for (let index = 0; index < spread.length; index++)
    spread[index] = Math.max(spread[index], index > 0 ? spread[index - 1] + pitch : min);
  for (let index = spread.length - 1; index >= 0; index--)
    spread[index] = Math.min(spread[index], index < spread.length - 1 ? spread[index + 1] - pitch : max);
  return spread;
}

function measureLabel({ name, exponent }: LineLabel): number {
  const text = truncateText(name, MAX_NAME_LENGTH) + (exponent ? GROWTH_PREFIX : '');
  const exponentWidth = estimateTextWidth(exponent ?? '', EXPONENT_FONT_SIZE);
  return SAMPLE_WIDTH + GAP + estimateTextWidth(text, LABEL_FONT_SIZE) + exponentWidth;
}

/** Draws a sample of the line from (`x`, `y`), and then its name. */
function drawLabel(chart: Element, { name, color, dash, exponent }: LineLabel, x: number, y: number): void {
  const stroke = { stroke: color, 'stroke-width': 2, 'stroke-dasharray': dash };
  appendElement(chart, 'path', { d: `M${x},${y}L${x + SAMPLE_WIDTH},${y}`, ...stroke });
  const position = { x: x + SAMPLE_WIDTH + GAP, y: y + 0.35 * LABEL_FONT_SIZE };
  const text = appendElement(chart, 'text', { ...position, 'font-size': LABEL_FONT_SIZE, 'text-anchor': 'start' });
  text.textContent = truncateText(name, MAX_NAME_LENGTH);
  if (!exponent) return;
  appendElement(text, 'tspan', { 'fill-opacity': 0.75 }).textContent = GROWTH_PREFIX;
  appendElement(text, 'tspan', { dy: -4, 'font-size': EXPONENT_FONT_SIZE }).textContent = exponent;
}

export function appendElement(parent: Element, name: string, attributes: Record<string, string | number>): Element {
  return parent.appendChild(setAttributes(parent.ownerDocument.createElementNS(SVG_NAMESPACE, name), attributes));
}

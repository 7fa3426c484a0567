/** Charts with one labelled row per algorithm, and a value beside each. */
import * as Plot from '@observablehq/plot';
import { max, sum, ticks as listLinearTicks } from 'd3-array';
import { toPrintable } from '../support/format.ts';
import type { Scale } from './chart-options.ts';
import { createLogAxis, formatShortTick } from './experiments/style.ts';
import { estimateTextWidth, truncateToWidth, wrapText, type SvgPage } from './svg-page.ts';

export interface Row {
  label: string;
}

export interface RowPanel {
  /** The quantity and its unit. */
  axisLabel: string;
  scale: Scale;
  /** The values that the axis must span. */
  values: number[];
  /** The text of each row. */
  texts: string[];
  isInteger?: boolean;
  /** The y scale is the row's index, in which a mark of `thickness` px is centred. */
  createMarks(thickness: number): Plot.Markish[];
}

export interface RowGroup {
  /** Drawn above the group's panels. */
  heading?: string;
  rows: Row[];
  panels: RowPanel[];
}

/** Panels that are drawn side by side, with one column of row labels. */
interface Band {
  heading?: string;
  rows: Row[];
  panels: RowPanel[];
  labelWidth: number;
  /** The width of each panel's column of values. */
  valueWidths: number[];
  /** Whether the labels and values are above the marks, because columns would leave too little width. */
  isStacked: boolean;
}

const FONT_SIZE = 12;
const TEXT_GAP = 10;
const PANEL_GAP = 20;
const BAND_GAP = 10;
/** The column of labels may take this many px, or this fraction of the width if that is more. */
const MAX_LABEL_WIDTH = 330;
const MAX_LABEL_FRACTION = 0.4;
const MIN_PLOT_WIDTH = 130;
/** The width that a further panel adds, of which the first panel takes a share. */
const MIN_SECOND_PANEL_WIDTH = 195;
const FIRST_PANEL_WEIGHT = 2;
const AXIS_HEIGHT = 40;
const MIN_TICK_PITCH = 46;
const MAX_THICKNESS = 40;
const ROW_HEIGHTS = { beside: { min: 15, natural: 26 }, stacked: { min: 28, natural: 36 } };
const STACKED_TEXT_HEIGHT = 16;
/** The height that a second line adds to a stacked label. */
const LINE_HEIGHT = FONT_SIZE + 1;
/** The left and right margins of a stacked band. */
const STACKED_MARGINS = { marginLeft: 4, marginRight: 12 };

const measureColumn = (texts: string[]): number =>
  TEXT_GAP + (max(texts, (text) => estimateTextWidth(text, FONT_SIZE)) ?? 0);

/** The height of one band of `rowCount` rows at their minimum height. */
export const computeMinRowChartHeight = (rowCount: number): number => AXIS_HEIGHT + rowCount * ROW_HEIGHTS.beside.min;

/** With `height`, the rows of all groups are scaled by one factor to fill it. Returns the charts' total height. */
export function drawRowCharts(page: SvgPage, groups: RowGroup[], height?: number): number {
  const bands = alignColumns(
    groups.flatMap((group) => arrangeBands(group, page.innerWidth)),
    page.innerWidth,
  );
  const getRowHeights = (band: Band) => {
    if (!band.isStacked) return ROW_HEIGHTS.beside;
    const extraHeight = computeSecondLineHeight(band, page.innerWidth);
    return { min: ROW_HEIGHTS.stacked.min + extraHeight, natural: ROW_HEIGHTS.stacked.natural + extraHeight };
  };
  const minRowsHeight = sum(bands, (band) => band.rows.length * getRowHeights(band).min);
  const stretch = height === undefined ? undefined : (height - AXIS_HEIGHT * bands.length) / minRowsHeight;
  let totalHeight = 0;
  for (const band of bands) {
    const { min, natural } = getRowHeights(band);
    const rowHeight = stretch === undefined ? natural : min * Math.max(1, stretch);
    if (band.heading) page.addHeading(band.heading);
    else if (band !== bands[0]) page.y += BAND_GAP;
    page.addRow(createBandCharts(page, band, rowHeight));
    totalHeight += rowHeight * band.rows.length + AXIS_HEIGHT;
  }
  return totalHeight;
}

/** Returns the part of `width` that the text columns of `band` leave for its plots. */
const computePlotWidth = ({ labelWidth, valueWidths }: Band, width: number): number =>
  width - labelWidth - sum(valueWidths) - PANEL_GAP * (valueWidths.length - 1);

/** Whether the columns of `band` leave enough of `width` for its plots. */
const hasRoom = (band: Band, width: number): boolean =>
  computePlotWidth(band, width) >= MIN_PLOT_WIDTH + (band.panels.length - 1) * MIN_SECOND_PANEL_WIDTH;

/** Puts the group's panels side by side if they fit `width`, and otherwise one below the other. */
function arrangeBands({ heading, rows, panels }: RowGroup, width: number): Band[] {
  if (panels.length === 0 || rows.length === 0) return [];
  const maxLabelWidth = Math.max(MAX_LABEL_WIDTH, MAX_LABEL_FRACTION * width);
  const labelWidth = Math.min(maxLabelWidth, measureColumn(rows.map(({ label }) => label)));
  const createBand = (bandPanels: RowPanel[]): Band => ({
    heading: bandPanels[0] === panels[0] ? heading : undefined,
    rows,
    panels: bandPanels,
    labelWidth,
    valueWidths: bandPanels.map(({ texts }) => measureColumn(texts)),
    isStacked: false,
  });
  if (hasRoom(createBand(panels), width)) return [createBand(panels)];
  return panels.map((panel) => createBand([panel])).map((band) => ({ ...band, isStacked: !hasRoom(band, width) }));
}

/** Gives all bands the widest band's columns, if each then still has room, so that their plots line up. */
function alignColumns(bands: Band[], width: number): Band[] {
  const alignedBands = bands.map((band) => ({
    ...band,
    labelWidth: max(bands, ({ labelWidth }) => labelWidth)!,
    valueWidths: band.valueWidths.map((_, index) => max(bands, ({ valueWidths }) => valueWidths[index])!),
  }));
  return alignedBands.every((band) => hasRoom(band, width)) ? alignedBands : bands;
}

function createBandCharts(page: SvgPage, band: Band, rowHeight: number): Element[] {
  const { rows, panels, labelWidth, isStacked } = band;
  const plotWidthUnit = computePlotWidth(band, page.innerWidth) / (panels.length - 1 + FIRST_PANEL_WEIGHT);
  const textHeight = isStacked ? STACKED_TEXT_HEIGHT + computeSecondLineHeight(band, page.innerWidth) : 0;
  const thickness = Math.min(MAX_THICKNESS, 0.66 * (rowHeight - textHeight));
  return panels.map((panel, index) => {
    const columnMargins = { marginLeft: index === 0 ? labelWidth : PANEL_GAP, marginRight: band.valueWidths[index] };
    const margins = isStacked ? STACKED_MARGINS : columnMargins;
    const marginWidth = margins.marginLeft + margins.marginRight;
    const plotWidth = isStacked
      ? page.innerWidth - marginWidth
      : plotWidthUnit * (index === 0 ? FIRST_PANEL_WEIGHT : 1);
    const { ticks, ...x } = createValueScale(panel, plotWidth);
    const axisLabel = panel.axisLabel + (panel.scale === 'log' ? ', log scale' : '');
    // In a stacked row the mark is below the text, so the row's centre is shifted.
    const shift = textHeight / 2 / rowHeight;
    return Plot.plot({
      document: page.document,
      width: plotWidth + marginWidth,
      height: rowHeight * rows.length + AXIS_HEIGHT,
      ...margins,
      marginTop: 0,
      marginBottom: AXIS_HEIGHT,
      x: { ...x, axis: null },
      y: { type: 'linear', domain: [rows.length - 0.5 - shift, -0.5 - shift], axis: null },
      marks: [
        // Grid lines would cross the text of stacked rows.
        isStacked ? null : Plot.gridX(ticks),
        Plot.axisX(ticks, { text: formatShortTick, tickSize: 4, label: null }),
        Plot.text([axisLabel], { frameAnchor: 'bottom', dy: AXIS_HEIGHT - 7, fillOpacity: 0.75 }),
        panel.createMarks(thickness),
        isStacked
          ? createStackedText(page, band, thickness)
          : createColumnText(index === 0 ? rows : [], panel.texts, labelWidth),
      ],
    });
  });
}

function createValueScale({ scale, values, isInteger }: RowPanel, plotWidth: number) {
  const maxTickCount = Math.max(2, Math.floor(plotWidth / MIN_TICK_PITCH));
  if (scale === 'linear') {
    const domain = [0, max(values) || 1];
    const ticks = listLinearTicks(0, domain[1], Math.min(6, maxTickCount / 1.6));
    return { type: 'linear', domain, ticks: isInteger ? ticks.filter(Number.isInteger) : ticks } as const;
  }
  const { domain, ticks: allTicks } = createLogAxis(values.filter((value) => value > 0));
  const powers = allTicks.filter((tick) => Number.isInteger(Math.log10(tick)));
  const computePosition = (tick: number): number => (plotWidth * Math.log(tick)) / Math.log(domain[1] / domain[0]);
  const ticks: number[] = [];
  for (const tick of allTicks.length > maxTickCount && powers.length > 1 ? powers : allTicks)
    if (ticks.length === 0 || computePosition(tick / ticks.at(-1)!) >= 0.8 * MIN_TICK_PITCH) ticks.push(tick);
  return { type: 'log', domain, ticks } as const;
}

const getRowIndex = (_: unknown, index: number): number => index;

function createColumnText(rows: Row[], texts: string[], labelWidth: number): Plot.Markish {
  const labels = rows.map(({ label }) => truncateToWidth(label, labelWidth - TEXT_GAP, FONT_SIZE));
  const shared = { y: getRowIndex, fontSize: FONT_SIZE };
  return [
    Plot.text(labels, { ...shared, frameAnchor: 'left', textAnchor: 'end', dx: -TEXT_GAP }),
    Plot.text(texts, { ...shared, frameAnchor: 'right', textAnchor: 'start', dx: TEXT_GAP }),
  ];
}

/** The width beside each value of a stacked band, on a page of `width`. */
const computeStackedLabelWidths = ({ panels: [{ texts }] }: Band, width: number): number[] =>
  texts.map((text) => width - STACKED_MARGINS.marginLeft - STACKED_MARGINS.marginRight - measureColumn([text]));

/** The one or two lines of each label of a stacked band. */
function wrapStackedLabels(band: Band, width: number): string[][] {
  return computeStackedLabelWidths(band, width).map((labelWidth, index) => {
    const label = toPrintable(band.rows[index].label);
    const [firstLine, ...otherLines] = wrapText(label, (line) => estimateTextWidth(line, FONT_SIZE) <= labelWidth);
    if (otherLines.length === 0) return [firstLine];
    return [firstLine, truncateToWidth(label.slice(firstLine.length).trim(), labelWidth, FONT_SIZE)];
  });
}

const computeSecondLineHeight = (band: Band, width: number): number =>
  wrapStackedLabels(band, width).some((lines) => lines.length > 1) ? LINE_HEIGHT : 0;

function createStackedText(page: SvgPage, band: Band, thickness: number): Plot.Markish {
  if (computeStackedLabelWidths(band, page.innerWidth).some((labelWidth) => labelWidth < MIN_PLOT_WIDTH / 2))
    page.isTooNarrow = true;
  const labels = wrapStackedLabels(band, page.innerWidth).map((lines) => lines.join('\n'));
  // The last line of a label, and the value, are directly above the mark.
  const shared = { y: getRowIndex, fontSize: FONT_SIZE, lineAnchor: 'bottom', dy: -thickness / 2 - 5 } as const;
  return [
    Plot.text(labels, { ...shared, frameAnchor: 'left', lineHeight: LINE_HEIGHT / FONT_SIZE }),
    Plot.text(band.panels[0].texts, { ...shared, frameAnchor: 'right' }),
  ];
}

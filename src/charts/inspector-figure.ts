/** Draws one step of the inspector as a standalone SVG document, from the marks that the page draws. It needs no DOM. */
import {
  DEFAULT_FIGURE_THEME,
  THEME_BACKGROUNDS,
  THEME_PALETTES,
  validateFigureOptions,
  type FigureOptions,
} from '../drawing/figure-options.ts';
import type { Mark, TextMark } from '../drawing/mark.ts';
import type { Palette } from '../drawing/palette.ts';
import { projectMarks } from '../drawing/project-marks.ts';
import { escapeText, renderElement, renderMarks } from '../drawing/svg.ts';
import { computeBounds, expandBounds } from '../drawing/vectors.ts';
import { fitView, type View } from '../drawing/view.ts';
import {
  createEntry,
  mergeLegendEntries,
  type LegendEntry,
  type LegendGlyph,
} from '../drawing/viewport/legend-entry.ts';
import type { Step } from '../inspector/explanation.ts';
import { applyPlacement, type Inspected } from '../inspector/inspected.ts';
import { SIDES, type Pair } from '../inspector/pair.ts';
import { computeLetterPosition } from '../inspector/shape-letter.ts';
import { createShapeMark, LETTERS } from '../inspector/shared-marks.ts';
import { resolveStepIndex, VIEWS } from '../inspector/views.ts';
import type { Bounds } from '../kit/geometry/shapes.ts';
import { formatCount } from '../support/format.ts';
import { InputError } from '../support/input-error.ts';
import { SVG_NAMESPACE } from './svg-page.ts';
import { FONT_FAMILY } from './viewports/figure.ts';
import { layOutLegend } from './viewports/legend-marks.ts';
import { computeFigureScale, MARGIN } from './viewports/plan.ts';
import { createParagraphMarks, createTextMark, LABEL_STYLE, TITLE_STYLE, wrapToWidth } from './viewports/text.ts';

export const DEFAULT_INSPECTOR_FIGURE_SIZE = { width: 1600, height: 1200 };

/** In layout pixels. */
const GAP = 8;
const PICTURE_PADDING = 14;
const MIN_PICTURE_SIDE = 120;
const PICTURE_NAME_HEIGHT = 28;
const LETTER_FONT_SIZE = 17;
const CAPTION_STYLE = { fontSize: 14, lineHeight: 20 };
const MAX_TITLE_LINES = 3;

export interface InspectorFigureOptions extends FigureOptions {
  /** Defaults to true. */
  hasLegend?: boolean;
}

export function getInspectorTitle({ view, names }: Inspected): string {
  return `${VIEWS[view].label}: ${names[0]} and ${names[1]}`;
}

/** Each picture is fitted to its shapes. Throws an InputError for invalid options, or a size that is too small. */
export function renderInspectorFigure(inspected: Inspected, options: InspectorFigureOptions = {}): string {
  validateFigureOptions(options);
  const { width = DEFAULT_INSPECTOR_FIGURE_SIZE.width, height = DEFAULT_INSPECTOR_FIGURE_SIZE.height } = options;
  const { title = getInspectorTitle(inspected), theme = DEFAULT_FIGURE_THEME, hasLegend = true } = options;
  const palette = THEME_PALETTES[theme];
  const pair = applyPlacement(inspected);
  const explanation = VIEWS[inspected.view].explain(pair);
  const { stepCount, note, bounds, differenceBounds } = explanation;
  const stepIndex = resolveStepIndex(inspected.view, stepCount, inspected.step);
  const step = explanation.step(stepIndex);

  const scale = computeFigureScale(width, height);
  const innerWidth = Math.floor(width / scale) - 2 * MARGIN;
  const titleLines = wrapToWidth(title, TITLE_STYLE, innerWidth, MAX_TITLE_LINES);
  const stepLabel = stepCount > 1 ? `Step ${stepIndex + 1} of ${stepCount}. ` : '';
  const caption = [stepLabel + step.caption, note].filter(Boolean).join(' ');
  const captionLines = wrapToWidth(caption, CAPTION_STYLE, innerWidth, Infinity);
  const legend = hasLegend ? layOutLegend(listLegendEntries(inspected, step), innerWidth) : { marks: [], height: 0 };
  const captionTop = MARGIN + (titleLines.length > 0 ? titleLines.length * TITLE_STYLE.lineHeight + GAP / 2 : 0);
  const pictureTop = captionTop + captionLines.length * CAPTION_STYLE.lineHeight + GAP;
  const legendTop = Math.floor(height / scale) - MARGIN - legend.height;
  const pictureHeight = legendTop - pictureTop - (hasLegend ? GAP : 0);

  const cells = divideArea(innerWidth, pictureHeight, differenceBounds ? 2 : 1);
  if (Math.min(cells[0].width, cells[0].height) < MIN_PICTURE_SIDE)
    throw new InputError(
      `${formatCount(width)} × ${formatCount(height)} px leaves no room for the shapes. Increase the size`,
    );
  const [shapesView, differenceView] = [bounds, differenceBounds ?? bounds].map((pictureBounds) =>
    fitPaddedView(pictureBounds, cells[0]),
  );
  const shapeMarks = [...createShapeMarks(pair), ...step.marks];
  const letters = createLetterMarks(pair, shapesView, inspected.view === 'sweep');
  const pictures = differenceBounds
    ? [
        projectPicture(shapeMarks, shapesView, letters, 'The shapes'),
        projectPicture(step.differenceMarks ?? [], differenceView, [], 'Their difference'),
      ]
    : [projectPicture(shapeMarks, shapesView, letters)];

  const textMarks = [
    ...createParagraphMarks(titleLines, [MARGIN, MARGIN], TITLE_STYLE, 'text'),
    ...createParagraphMarks(captionLines, [MARGIN, captionTop], CAPTION_STYLE, 'text'),
  ];
  const legendAttributes = { transform: `translate(${MARGIN} ${legendTop})`, 'data-part': 'legend' };
  const markup = [
    renderElement('title', {}, escapeText(title || getInspectorTitle(inspected))),
    renderElement('rect', { width: '100%', height: '100%', fill: THEME_BACKGROUNDS[theme] }),
    renderMarks(textMarks, palette),
    ...cells.map((cell, index) =>
      renderPicture(pictures[index], { ...cell, x: MARGIN + cell.x, y: pictureTop + cell.y }, palette),
    ),
    renderElement('g', legendAttributes, renderMarks(legend.marks, palette)),
  ];
  const viewBox = `0 0 ${width / scale} ${height / scale}`;
  const attributes = { xmlns: SVG_NAMESPACE, width, height, viewBox, role: 'img', 'font-family': FONT_FAMILY };
  return renderElement('svg', attributes, markup.join('\n'));
}

type Cell = Record<'x' | 'y' | 'width' | 'height', number>;

/** Equal cells along the longer side. */
function divideArea(width: number, height: number, cellCount: number): Cell[] {
  const length = Math.floor((Math.max(width, height) - GAP * (cellCount - 1)) / cellCount);
  return Array.from({ length: cellCount }, (_, index) => {
    const offset = index * (length + GAP);
    return width >= height ? { x: offset, y: 0, width: length, height } : { x: 0, y: offset, width, height: length };
  });
}

function fitPaddedView(bounds: Bounds, { width, height }: Cell): View {
  return { ...fitView(bounds, width - 2 * PICTURE_PADDING, height - 2 * PICTURE_PADDING), width, height };
}

/** The page draws these as drag handles, in the same style. */
function createShapeMarks(pair: Pair): Mark[] {
  const style = { fillOpacity: 0.25, strokeWidth: 2, lineCap: 'round' } as const;
  return SIDES.map((side) => ({ ...createShapeMark(side, 'filled', pair[side]), ...style }));
}

function createLetterMarks(pair: Pair, view: View, hasRay: boolean): TextMark[] {
  return SIDES.map((side) => ({
    kind: 'text',
    text: LETTERS[side],
    position: computeLetterPosition(pair[side], view, hasRay && side === 'a'),
    color: side,
    fontSize: LETTER_FONT_SIZE,
    fontWeight: 600,
  }));
}

/** `worldMarks` are in world coordinates, and `letters` in picture pixels. */
function projectPicture(worldMarks: Mark[], view: View, letters: TextMark[], name?: string): Mark[] {
  const obstacles = letters.map(({ position }) => expandBounds(computeBounds([position]), LETTER_FONT_SIZE / 2));
  const labelTop = name ? PICTURE_NAME_HEIGHT : 0;
  const marks = projectMarks(worldMarks, view, { labelArea: [0, labelTop, view.width, view.height], obstacles });
  const halo = { strokeWidth: 4, strokeColor: 'stage' } as const;
  const nameMarks = name ? [{ ...createTextMark(name, [10, 6], LABEL_STYLE, 'faint'), ...halo }] : [];
  return [...marks, ...letters, ...nameMarks];
}

/** A nested `svg` element clips its content. */
function renderPicture(marks: Mark[], cell: Cell, palette: Palette): string {
  const border = { x: cell.x + 0.5, y: cell.y + 0.5, width: cell.width - 1, height: cell.height - 1 };
  return (
    renderElement('rect', { ...cell, fill: palette.stage }) +
    renderElement('svg', { ...cell, 'data-part': 'picture' }, renderMarks(marks, palette)) +
    renderElement('rect', { ...border, fill: 'none', stroke: palette.line })
  );
}

function listLegendEntries({ names }: Inspected, { marks, differenceMarks = [] }: Step): LegendEntry[] {
  return mergeLegendEntries([
    ...SIDES.map((side, index) => createEntry(`${LETTERS[side]}: ${names[index]}`, 'square', side, 0.4)),
    ...[...marks, ...differenceMarks].flatMap((mark) => {
      if (mark.kind === 'group' || !mark.legendLabel) return [];
      const glyph = chooseGlyph(mark);
      return createEntry(mark.legendLabel, glyph, mark.color, glyph === 'square' ? 0.25 : 1);
    }),
  ]);
}

function chooseGlyph({ kind, dash }: Exclude<Mark, { kind: 'group' }>): LegendGlyph {
  if (dash) return 'dashed';
  if (kind === 'dot') return 'circle';
  return kind === 'polygon' ? 'square' : 'line';
}

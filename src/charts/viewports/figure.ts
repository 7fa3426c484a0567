/** Draws viewports as a standalone SVG document, from the marks that the page draws. It needs no DOM. */
import { computeScale } from '../../drawing/camera.ts';
import { DEFAULT_FIGURE_THEME, THEME_BACKGROUNDS, THEME_PALETTES } from '../../drawing/figure-options.ts';
import type { Mark } from '../../drawing/mark.ts';
import { mergeMarks } from '../../drawing/merge-marks.ts';
import type { Palette } from '../../drawing/palette.ts';
import { escapeText, renderElement, renderMarks } from '../../drawing/svg.ts';
import { getCorners } from '../../drawing/vectors.ts';
import { createTheme } from '../../drawing/viewport/color.ts';
import { composeViewports } from '../../drawing/viewport/compose.ts';
import { MarkRecorder } from '../../drawing/viewport/mark-recorder.ts';
import { projectCaptions } from '../../drawing/viewport/place-captions.ts';
import type { ViewportSize } from '../../drawing/viewport/sink.ts';
import { isOverlaid } from '../../scene/lanes.ts';
import { getWalls } from '../../scene/setup.ts';
import { formatCount } from '../../support/format.ts';
import { Fingerprint } from '../../support/hash.ts';
import { SVG_NAMESPACE } from '../svg-page.ts';
import { collectFigureContent, getDrawnScene } from './content.ts';
import { createHeaderMarks } from './header.ts';
import { LEGEND_ROW_HEIGHT } from './legend-marks.ts';
import { MARGIN, planViewportFigure, type FigurePlan } from './plan.ts';
import type { ViewportFigureOptions, ViewportFigureSource } from './source.ts';
import { createParagraphMarks, createTextMark, measureText, NOTE_STYLE, TITLE_STYLE } from './text.ts';

export const FONT_FAMILY = 'Helvetica, Arial, sans-serif';
/** In pixels. */
const CAPTION_FONT_SIZE = 11;
const CAPTION_PADDING = 2;
const CORNER_RADIUS = 4;

const CAPTION_BACKING_OPACITY = 0.9;

/** One viewport, with its layers from back to front. Viewports of one world share the array of its layer. */
interface Drawing extends ViewportSize {
  layers: Mark[][];
}

/**
 * The document is `plan.width` by `plan.height` pixels. For an animation, pass one `plan` to every frame. Throws an
 * InputError for invalid options, and a LimitError if there are too many shapes.
 */
export function renderViewportFigure(
  source: ViewportFigureSource,
  options: ViewportFigureOptions = {},
  plan = planViewportFigure(source, options),
): string {
  const { theme = DEFAULT_FIGURE_THEME } = options;
  const { width, height, scale, header, legend } = plan;
  const palette = THEME_PALETTES[theme];
  const { panels } = collectFigureContent(source, options);
  const { definitions, contents } = renderDrawings(composeDrawings(source, options, plan), palette);
  const panelMarkup = panels.map((panel, index) => {
    const { x, y, width: cellWidth } = plan.cells[index];
    const headerMarkup = renderMarks(createHeaderMarks(panel, header, cellWidth), palette);
    return renderTranslated(x, y, headerMarkup + renderTranslated(0, header.height, contents[index]), 'viewport');
  });
  const tickLabel = `Tick ${formatCount(source.frame.tick)}`;
  const tickMark = createTextMark(
    tickLabel,
    [Math.floor(width / scale) - MARGIN, legend.top + legend.height - LEGEND_ROW_HEIGHT],
    { ...NOTE_STYLE, lineHeight: LEGEND_ROW_HEIGHT },
    'text',
    'end',
  );
  const titleMarks = createParagraphMarks(plan.titleLines, [MARGIN, MARGIN], TITLE_STYLE, 'text');
  const markup = [
    renderElement('title', {}, escapeText(options.title || source.scene.title)),
    renderElement('defs', {}, definitions),
    renderElement('rect', { width: '100%', height: '100%', fill: THEME_BACKGROUNDS[theme] }),
    renderMarks([...titleMarks, tickMark], palette),
    ...panelMarkup,
    renderTranslated(MARGIN, legend.top, renderMarks(legend.marks, palette), 'legend'),
  ];
  const viewBox = `0 0 ${width / scale} ${height / scale}`;
  const attributes = { xmlns: SVG_NAMESPACE, width, height, viewBox, role: 'img', 'font-family': FONT_FAMILY };
  return renderElement('svg', attributes, markup.join('\n'));
}

/** Throws what `renderViewportFigure` would for the options and the number of shapes, without creating markup. */
export function validateViewportFigure(source: ViewportFigureSource, options: ViewportFigureOptions): void {
  composeDrawings(source, options, planViewportFigure(source, options));
}

function renderTranslated(x: number, y: number, markup: string, part?: string): string {
  return renderElement('g', { transform: `translate(${x} ${y})`, 'data-part': part }, markup);
}

function composeDrawings(
  fullSource: ViewportFigureSource,
  options: ViewportFigureOptions,
  plan: FigurePlan,
): Drawing[] {
  const source = { ...fullSource, scene: getDrawnScene(fullSource.scene, options) };
  const laneIds = collectFigureContent(fullSource, options).panels.map(({ laneId }) => laneId);
  const palette = THEME_PALETTES[options.theme ?? DEFAULT_FIGURE_THEME];
  const theme = createTheme((name) => palette[name]);
  const size = { width: plan.cells[0].width, height: plan.cells[0].height - plan.header.height };
  const viewports = laneIds.map((laneId) => ({ laneId, ...size }));
  return composeViewports(new MarkRecorder(), source, getWalls(source.scene), viewports, theme).map(
    (layers, index) => ({
      ...size,
      layers: [...layers, createCaptionMarks(source, laneIds[index], size)],
    }),
  );
}

function createCaptionMarks(
  { scene, frame, metrics, camera }: ViewportFigureSource,
  laneId: number,
  size: ViewportSize,
): Mark[] {
  if (isOverlaid(scene)) return [];
  const { captions = [] } = metrics.lanes.find(({ lane }) => lane.id === laneId) ?? {};
  const world = frame.worlds[frame.lanes.find(({ id }) => id === laneId)?.world ?? 0];
  const view = { ...size, x: camera.x, y: camera.y, scale: computeScale(camera, size.width, size.height) };
  return projectCaptions(captions, world, view).flatMap(({ text, left, top, width, height }): Mark[] => {
    const style = { fontSize: CAPTION_FONT_SIZE, lineHeight: height };
    const centerX = left + width / 2;
    const halfWidth = measureText(text, style) / 2;
    // The backing keeps a caption legible over a body.
    const points = getCorners([
      centerX - halfWidth,
      top + CAPTION_PADDING + 1,
      centerX + halfWidth,
      top + height - CAPTION_PADDING - 1,
    ]);
    return [
      { kind: 'polygon', points, radius: CAPTION_PADDING, color: 'stage', fillOpacity: CAPTION_BACKING_OPACITY },
      createTextMark(text, [centerX, top], style, 'faint', 'middle'),
    ];
  });
}

/** Ids derive from what they identify, so that several figures can be inlined in one page. */
function renderDrawings(drawings: Drawing[], palette: Palette): { definitions: string; contents: string[] } {
  const definitions = new Map<string, string>();
  const sharedLayerIds = new Map<Mark[], string>();

  function renderLayer(layer: Mark[]): string {
    if (drawings.filter(({ layers }) => layers.includes(layer)).length === 1)
      return renderMarks(mergeMarks(layer), palette);
    if (!sharedLayerIds.has(layer)) {
      const markup = renderMarks(mergeMarks(layer), palette);
      const id = `bodies-${hashText(markup)}`;
      sharedLayerIds.set(layer, id);
      definitions.set(id, renderElement('g', { id }, markup));
    }
    return renderElement('use', { href: `#${sharedLayerIds.get(layer)}` });
  }

  const contents = drawings.map(({ width, height, layers }) => {
    const clipId = `clip-${width}x${height}`;
    const area = { width, height, rx: CORNER_RADIUS };
    const border = { x: 0.5, y: 0.5, width: width - 1, height: height - 1, rx: CORNER_RADIUS };
    definitions.set(clipId, renderElement('clipPath', { id: clipId }, renderElement('rect', area)));
    return (
      renderElement('rect', { ...area, fill: palette.stage }) +
      renderElement('g', { 'clip-path': `url(#${clipId})` }, layers.map(renderLayer).join('')) +
      renderElement('rect', { ...border, fill: 'none', stroke: palette.line })
    );
  });
  return { definitions: [...definitions.values()].join(''), contents };
}

function hashText(text: string): string {
  const fingerprint = new Fingerprint();
  for (let index = 0; index < text.length; index++) fingerprint.add(text.charCodeAt(index));
  return fingerprint.toString();
}

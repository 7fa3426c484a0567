/** Renders marks as SVG markup. It needs no DOM, and escapes every string, so that text can never become markup. */
import type { Point } from '../kit/geometry/shapes.ts';
import { toPrintable } from '../support/format.ts';
import type { GroupMark, LineMark, Mark, TextMark } from './mark.ts';
import { resolveColor, type Palette } from './palette.ts';
import { formatLinePath, formatPolygonPath, roundCoordinate } from './path-data.ts';
import { addScaledVector, getLength, getPerpendicular, normalizeVector, subtractVectors } from './vectors.ts';

/** `length` is in pixels, and `spread` is the half-width as a fraction of the length. */
const ARROWHEADS = {
  open: { length: 7, spread: 0.55 },
  filled: { length: 11, spread: 0.45 },
};
/** In pixels. A shorter segment gives an arrow no direction. */
const MIN_ARROW_LENGTH = 0.01;

/** An undefined value omits the attribute. */
type Attributes = Record<string, string | number | undefined>;

/** A standalone SVG document, which clips `marks` to its size. */
export function renderSvg(
  marks: Mark[],
  { width, height }: { width: number; height: number },
  palette: Palette,
): string {
  const attributes = { xmlns: 'http://www.w3.org/2000/svg', width, height, viewBox: `0 0 ${width} ${height}` };
  return renderElement('svg', attributes, renderMarks(marks, palette));
}

/** Markup for the content of an `svg` or `g` element. */
export function renderMarks(marks: Mark[], palette: Palette): string {
  return marks.map((mark) => renderMark(mark, palette)).join('');
}

function renderMark(mark: Mark, palette: Palette): string {
  switch (mark.kind) {
    case 'polygon':
      return renderPath(formatPolygonPath(mark.points, mark.radius), getPaint(mark, palette));
    case 'line':
      return renderPath(formatLinePath(applyOffset(mark)), getPaint(mark, palette));
    case 'arrow':
      return renderArrow(mark, palette);
    case 'path':
      return renderPath(mark.pathData, getPaint(mark, palette));
    case 'dot': {
      const [cx, cy] = mark.position;
      return renderElement('circle', { cx, cy, r: mark.radius, ...getPaint(mark, palette) });
    }
    case 'text':
      return renderText(mark, palette);
    case 'group':
      return renderGroup(mark, palette);
  }
}

function applyOffset({ points, offset }: LineMark): Point[] {
  return offset ? points.map((point) => addScaledVector(point, offset)) : points;
}

/** The head of a short arrow shrinks, so that the tip stays at the last point. */
function renderArrow(mark: LineMark, palette: Palette): string {
  const points = applyOffset(mark);
  const tip = points[points.length - 1];
  const previous = points.findLast((point) => getLength(subtractVectors(tip, point)) > MIN_ARROW_LENGTH);
  if (!previous) return '';

  const { arrowhead = 'open' } = mark;
  const { length, spread } = ARROWHEADS[arrowhead];
  const direction = normalizeVector(subtractVectors(tip, previous));
  const headLength = Math.min(length, getLength(subtractVectors(tip, previous)));
  const headBase = addScaledVector(tip, direction, -headLength);
  const [left, right] = [-1, 1].map((sign) =>
    addScaledVector(headBase, getPerpendicular(direction), sign * spread * headLength),
  );
  const paint = getPaint(mark, palette);
  if (arrowhead === 'open') return renderPath(formatLinePath(points) + formatLinePath([left, tip, right]), paint);

  const headPaint = getPaint({ ...mark, fillOpacity: 1, strokeWidth: 1 }, palette);
  return (
    renderPath(formatLinePath(points.with(-1, headBase)), paint) +
    renderPath(formatPolygonPath([tip, left, right]), headPaint)
  );
}

function renderText(mark: TextMark, palette: Palette): string {
  const attributes = {
    x: mark.position[0],
    y: mark.position[1],
    'font-size': mark.fontSize,
    'font-weight': mark.fontWeight,
    'text-anchor': mark.textAnchor ?? 'middle',
    'dominant-baseline': 'central',
    'paint-order': mark.strokeWidth ? 'stroke' : undefined,
    ...getPaint({ fillOpacity: 1, ...mark }, palette),
  };
  return renderElement('text', attributes, escapeText(mark.text));
}

function renderGroup({ marks, title, data = {} }: GroupMark, palette: Palette): string {
  const attributes = Object.fromEntries(Object.entries(data).map(([name, value]) => [`data-${name}`, value]));
  const tooltip = title === undefined ? '' : renderElement('title', {}, escapeText(title));
  return renderElement('g', attributes, tooltip + renderMarks(marks, palette));
}

/** The presentation attributes of a mark's fill and stroke. */
function getPaint(mark: Exclude<Mark, GroupMark>, palette: Palette): Attributes {
  const { color, fillOpacity, strokeWidth, strokeOpacity, strokeColor = color, dash, lineCap } = mark;
  const fill = {
    fill: fillOpacity === undefined ? 'none' : resolveColor(color, palette),
    'fill-opacity': fillOpacity === 1 ? undefined : fillOpacity,
  };
  if (strokeWidth === undefined) return fill;
  return {
    ...fill,
    stroke: resolveColor(strokeColor, palette),
    'stroke-width': strokeWidth,
    'stroke-opacity': strokeOpacity === 1 ? undefined : strokeOpacity,
    'stroke-dasharray': dash?.join(' '),
    'stroke-linecap': lineCap,
    'stroke-linejoin': 'round',
  };
}

function renderPath(pathData: string, paint: Attributes): string {
  return pathData && renderElement('path', { d: pathData, ...paint });
}

export function renderElement(tagName: string, attributes: Attributes, innerMarkup = ''): string {
  let markup = `<${tagName}`;
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined) continue;
    markup += ` ${name}="${typeof value === 'number' ? roundCoordinate(value) : escapeText(value)}"`;
  }
  return `${markup}>${innerMarkup}</${tagName}>`;
}

/** `toPrintable` removes the control characters that XML forbids. */
export function escapeText(text: string): string {
  return toPrintable(text).replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Converts marks from world coordinates to picture pixels. SVG renderers use 32-bit floats, so they get only the latter. */
import type { Bounds } from '../kit/geometry/shapes.ts';
import { clipToBounds } from './clip.ts';
import { computeLeaderLine, layOutLabels } from './labels.ts';
import type { LineMark, Mark, PolygonMark, TextMark } from './mark.ts';
import { listStrokeSegments, type Segment } from './stroke-segments.ts';
import { containsPoint, expandBounds, getCenter } from './vectors.ts';
import { getScreenBounds, toScreen, type View } from './view.ts';

/** In pixels. Geometry is clipped this far outside the picture, so that the stroke of a clipped edge does not show. */
const CLIP_MARGIN = 20;
/** Dotted, unlike any line that is part of the geometry. */
const LEADER_STYLE = { strokeWidth: 1, dash: [1, 3], lineCap: 'round' } as const;

interface LabelOptions {
  /** The part of the picture that labels may use. Defaults to all of it. */
  labelArea?: Bounds;
  /** The parts that labels should avoid. */
  obstacles?: Bounds[];
  /** Strokes that labels should avoid, besides those of the marks. */
  strokes?: Segment[];
}

const isLabel = (mark: Mark): mark is TextMark => mark.kind === 'text' && mark.labelDirection !== undefined;

/** Clips the geometry to `view`, and lays out the labels in front of it. Earlier labels get the better positions. */
export function projectMarks(marks: Mark[], view: View, options: LabelOptions = {}): Mark[] {
  const { labelArea, obstacles = [], strokes = [] } = options;
  const screenBounds = getScreenBounds(view);
  const projected = marks.map((mark) => projectMark(mark, view));
  const anchorLimits = expandBounds(screenBounds, 2 * CLIP_MARGIN);
  const labels = projected.filter(isLabel).filter(({ position }) => containsPoint(position, anchorLimits));
  const dotBounds = projected
    .filter((mark) => mark.kind === 'dot')
    .map(({ position, radius }) => expandBounds([...position, ...position], radius));
  const segments = [...strokes, ...projected.flatMap(listStrokeSegments)];
  const labelBounds = layOutLabels(labels, labelArea ?? screenBounds, [...obstacles, ...dotBounds], segments);
  return [
    ...projected.filter((mark) => !isLabel(mark)),
    ...labels.flatMap((label, index) => createLeaderMark(label, labelBounds[index]) ?? []),
    ...labels.map((label, index) => ({ ...label, position: getCenter(labelBounds[index]) })),
  ];
}

function createLeaderMark({ position, color }: TextMark, bounds: Bounds): LineMark | undefined {
  const points = computeLeaderLine(position, bounds);
  return points && { kind: 'line', points, color, ...LEADER_STYLE };
}

function projectMark(mark: Mark, view: View): Mark {
  switch (mark.kind) {
    case 'polygon':
      return { ...mark, ...projectPolygon(mark, view) };
    case 'line':
    case 'arrow':
      return projectLine(mark, view);
    case 'dot':
    case 'text':
      return { ...mark, position: toScreen(view, mark.position) };
    case 'group':
      return { ...mark, marks: mark.marks.map((child) => projectMark(child, view)) };
    case 'path':
      return mark;
  }
}

/** A polygon with a `radius` is not clipped, because that would move its arcs. */
export function projectPolygon({ points, radius = 0 }: Pick<PolygonMark, 'points' | 'radius'>, view: View) {
  const screenPoints = points.map((point) => toScreen(view, point));
  return {
    points: radius > 0 ? screenPoints : clipToBounds(screenPoints, getClipBounds(view)),
    radius: radius * view.scale,
  };
}

/** Only a line of one segment is clipped. */
function projectLine(mark: LineMark, view: View): LineMark {
  const points = mark.points.map((point) => toScreen(view, point));
  return { ...mark, points: points.length === 2 ? clipToBounds(points, getClipBounds(view)) : points };
}

function getClipBounds(view: View): Bounds {
  return expandBounds(getScreenBounds(view), CLIP_MARGIN);
}

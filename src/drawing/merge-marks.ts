/** Combines marks of one style into paths, which makes the SVG of a large scene several times smaller. */
import type { Point } from '../kit/geometry/shapes.ts';
import type { DotMark, LineMark, Mark, PathMark, PolygonMark } from './mark.ts';
import { formatCirclePath, formatLinePath, formatPoint, formatPolygonPath, roundCoordinate } from './path-data.ts';

/** In pixels. A smaller dot is the round cap of a stroke of almost no length, and its drawing order is not kept. */
const SMALL_DOT_RADIUS = 1.5;
/** In pixels. Overlaps within one path do not darken, so a translucent fill that is larger than this stays separate. */
const MAX_MERGED_TRANSLUCENT_SIDE = 12;

/** In characters. XML parsers refuse an attribute of more than 10 MB. */
const MAX_PATH_LENGTH = 1_000_000;

type PathStyle = Omit<PathMark, 'pathData'>;

/**
 * Takes marks in picture pixels. Marks of one colour composite to the same result in any order, so a run of them needs
 * only one path for each style.
 */
export function mergeMarks(marks: readonly Mark[]): Mark[] {
  const merged: Mark[] = [];
  const runPaths = new Map<string, PathMark>();
  const smallDotPaths = new Map<string, PathMark>();
  let runColor: string | undefined;
  // Consecutive marks usually have one style, and formatting its key costs as much as formatting a path.
  let lastStyle: PathStyle | undefined;
  let key = '';

  function appendToPath(paths: Map<string, PathMark>, style: PathStyle, pathData: string): void {
    if (!lastStyle || !isSameStyle(style, lastStyle))
      key = `${style.color} ${style.fillOpacity} ${style.strokeOpacity} ${style.strokeWidth}`;
    lastStyle = style;
    if ((paths.get(key)?.pathData.length ?? Infinity) > MAX_PATH_LENGTH) {
      paths.set(key, { ...style, pathData: '' });
      merged.push(paths.get(key)!);
    }
    paths.get(key)!.pathData += pathData;
  }

  for (const mark of marks) {
    if (!isPlainShape(mark)) {
      runColor = undefined;
      merged.push(mark);
      continue;
    }
    const { color, fillOpacity, strokeOpacity, strokeWidth } = mark;
    if (mark.kind === 'dot' && mark.radius < SMALL_DOT_RADIUS) {
      const diameter = Math.round(20 * mark.radius) / 10;
      const style: PathStyle = {
        kind: 'path',
        color,
        strokeOpacity: fillOpacity,
        strokeWidth: diameter,
        lineCap: 'round',
      };
      appendToPath(smallDotPaths, style, `M${formatPoint(mark.position)}h.01`);
      continue;
    }
    if (color !== runColor) runPaths.clear();
    runColor = color;
    const style: PathStyle = { kind: 'path', color, fillOpacity, strokeOpacity, strokeWidth };
    if (isLargeTranslucentFill(mark)) merged.push(mark);
    else appendToPath(runPaths, style, formatShapePath(mark));
  }
  return merged;
}

function isSameStyle(a: PathStyle, b: PathStyle): boolean {
  return (
    a.color === b.color &&
    a.fillOpacity === b.fillOpacity &&
    a.strokeOpacity === b.strokeOpacity &&
    a.strokeWidth === b.strokeWidth
  );
}

type PlainShape = DotMark | LineMark | PolygonMark;

/** A solid line, or a dot or polygon that has no stroke. */
function isPlainShape(mark: Mark): mark is PlainShape {
  if (mark.kind === 'line') return !mark.dash && !mark.offset && !mark.lineCap && !mark.strokeColor;
  return (mark.kind === 'dot' || (mark.kind === 'polygon' && !mark.radius)) && mark.strokeWidth === undefined;
}

function isLargeTranslucentFill(mark: PlainShape): boolean {
  if (mark.kind === 'dot') return mark.fillOpacity !== 1 && 2 * mark.radius > MAX_MERGED_TRANSLUCENT_SIDE;
  if (mark.kind !== 'polygon' || mark.fillOpacity === 1) return false;
  return [0, 1].every((axis) => {
    const coordinates = mark.points.map((point) => point[axis]);
    return Math.max(...coordinates) - Math.min(...coordinates) > MAX_MERGED_TRANSLUCENT_SIDE;
  });
}

function formatShapePath(mark: PlainShape): string {
  if (mark.kind === 'dot') return formatCirclePath(mark.position, mark.radius);
  if (mark.kind !== 'polygon') return formatLinePath(mark.points);
  // Subpaths of opposite winding would cancel where they overlap.
  const points = isClockwise(mark.points) ? mark.points : mark.points.toReversed();
  return formatRectanglePath(points) ?? formatPolygonPath(points);
}

function isClockwise(points: Point[]): boolean {
  const doubleArea = points.reduce((sum, [x, y], index) => {
    const [nextX, nextY] = points[(index + 1) % points.length];
    return sum + x * nextY - nextX * y;
  }, 0);
  return doubleArea >= 0;
}

/** Undefined unless `points` are an axis-aligned rectangle whose first edge is horizontal. */
function formatRectanglePath(points: Point[]): string | undefined {
  if (points.length !== 4) return undefined;
  const [a, b, c, d] = points;
  if (a[1] !== b[1] || b[0] !== c[0] || c[1] !== d[1] || d[0] !== a[0]) return undefined;
  return `M${formatPoint(a)}H${roundCoordinate(c[0])}V${roundCoordinate(c[1])}H${roundCoordinate(a[0])}z`;
}

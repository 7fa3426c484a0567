/** The map of a level of a user's game as marks, for the page and the HTML report. */
import type { Box } from '../../detectors/box-monitor.ts';
import type { Mark, PolygonMark } from '../../drawing/mark.ts';
import { formatPolygonPath } from '../../drawing/path-data.ts';
import { projectPolygon } from '../../drawing/project-marks.ts';
import { expandBounds, getCorners } from '../../drawing/vectors.ts';
import { toScreen, toWorld, type View } from '../../drawing/view.ts';
import { computeShapeBounds, mergeBounds, type Bounds, type Point, type Shape } from '../../kit/geometry/shapes.ts';
import { createLayerMark, getLegendEntries, type LayerName } from '../report/layers.ts';
import { formatCellsPath } from '../report/map.ts';
import { createPinMark, layOutPins } from '../report/pins.ts';
import { getGameKindLabel } from './format-report.ts';
import { mirrorPoint } from './mirror.ts';
import type { GameFinding, LevelPicture } from './result.ts';

/** In multiples of the hero's size: the margin around the reached area. */
const MARGIN = 2;

/** The legend of a map that shows `findings`. */
export function listGameLegendEntries(findings: readonly GameFinding[]) {
  const names = new Set(['reached', 'start', ...findings.map(({ isFault }) => (isFault ? 'faults' : 'trapped'))]);
  return getLegendEntries({ hasGoals: false, hasComparison: false }).filter(({ name }) => names.has(name));
}

export const getHeroSize = ({ width, height }: Box): number => Math.max(width, height) || 1;

const toBounds = ({ x, y, width, height }: Box): Bounds => [x, y, x + width, y + height];

/** `findings` in the coordinates of `picture`. */
function locateFindings({ isMirrored }: LevelPicture, findings: readonly GameFinding[]): Pick<GameFinding, 'at'>[] {
  return findings.map(({ at }) => ({ at: isMirrored ? mirrorPoint(at) : at }));
}

/** The reached area, the start and the findings, with a margin. */
export function computeGameMapBounds(picture: LevelPicture, findings: readonly GameFinding[]): Bounds {
  const { bounds, heroBox } = picture;
  const parts = locateFindings(picture, findings).map(({ at }): Bounds => [...at, ...at]);
  const content = parts.reduce((all, part) => mergeBounds(all, part), mergeBounds(bounds, toBounds(heroBox)));
  return expandBounds(content, MARGIN * getHeroSize(heroBox));
}

/** Every outline is clockwise, so that overlapping shapes leave no hole in one path. */
function toOutline(shape: Shape): Pick<PolygonMark, 'points' | 'radius'> {
  switch (shape.type) {
    case 'box':
      return { points: getCorners(toBounds(shape)) };
    case 'circle':
      return { points: [[shape.x, shape.y]], radius: shape.radius };
    case 'capsule':
      return { points: [shape.start, shape.end], radius: shape.radius };
    case 'polygon':
      return { points: computeSignedArea(shape.points) < 0 ? shape.points.toReversed() : shape.points };
  }
}

function computeSignedArea(points: Point[]): number {
  return points.reduce((sum, [x, y], index) => {
    const [nextX, nextY] = points[(index + 1) % points.length];
    return sum + (x * nextY - nextX * y) / 2;
  }, 0);
}

/** One path for all of `solids` that are in `view`. */
export function createSolidsMark(solids: readonly Shape[], view: View): Mark {
  const [left, top] = toWorld(view, [0, 0]);
  const [right, bottom] = toWorld(view, [view.width, view.height]);
  const paths = solids.flatMap((shape) => {
    const [minX, minY, maxX, maxY] = computeShapeBounds(shape);
    if (maxX < left || minX > right || maxY < top || minY > bottom) return [];
    const { points, radius } = projectPolygon(toOutline(shape), view);
    return formatPolygonPath(points, radius);
  });
  return { kind: 'group', data: { layer: 'solid' }, marks: [createLayerMark('solid', paths.join(''))] };
}

const projectBox = (box: Box, view: View): Point[] => getCorners(toBounds(box)).map((point) => toScreen(view, point));

/** The stroke keeps the hero visible at any zoom. */
export function createHeroMark(box: Box, view: View): Mark {
  const hero: Mark = { kind: 'polygon', points: projectBox(box, view), color: 'b', fillOpacity: 1, strokeWidth: 2 };
  return { kind: 'group', data: { layer: 'hero' }, marks: [hero] };
}

/** Each layer is a group with `data-layer`, and each pin a group with `data-finding`, its index in `findings`. */
export function createGameMapMarks(picture: LevelPicture, findings: readonly GameFinding[], view: View): Mark[] {
  const createLayer = (layer: LayerName, pathData: string): Mark => ({
    kind: 'group',
    data: { layer },
    marks: [createLayerMark(layer, pathData)],
  });
  const pins = layOutPins(locateFindings(picture, findings), view).map((pin) => {
    const { isFault, kind } = findings[pin.index];
    return createPinMark(pin, { isFault, label: getGameKindLabel(kind) }, false);
  });
  return [
    createLayer('reached', formatCellsPath(picture, picture.reached, view)),
    createSolidsMark(picture.solids, view),
    createLayer('start', formatPolygonPath(projectBox(picture.heroBox, view))),
    ...pins,
  ];
}

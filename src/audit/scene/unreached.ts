/** Finds the cells in which the hero fits and could stand, but never stood. */
import { MIN_Y } from '../../kit/geometry/boxes.ts';
import { toOutline } from '../../kit/geometry/polygon.ts';
import { mergeBounds, type Bounds, type CapsuleShape, type Point } from '../../kit/geometry/shapes.ts';
import { getBlockingSide } from '../../kit/movement/one-way.ts';
import type { TileMap } from '../../kit/tiles/tile-map.ts';
import type { Archive } from '../search/archive.ts';
import { toCellKey } from '../search/cell-grid.ts';
import { DisjointSets } from '../search/disjoint-sets.ts';
import type { SearchArea } from '../search/search-area.ts';
import type { SceneGeometry } from './scene-geometry.ts';

/** Rise over run of the steepest ground, about 50°. */
const MAX_SLOPE = 1.2;
export const MAX_CANDIDATE_CELLS = 250_000;
const YIELD_INTERVAL = 2000;
const NEIGHBOR_OFFSETS = [-1, 0, 1].flatMap((column) => [-1, 0, 1].map((row): Point => [column, row]));

export interface Unreached {
  cells: Point[];
  areas: Bounds[];
}

/** Returns undefined if there are more than `MAX_CANDIDATE_CELLS` candidates. Gravity, if any, must point down. */
export function* findUnreachedRegions(
  geometry: SceneGeometry,
  area: SearchArea,
  archive: Archive,
): Generator<void, Unreached | undefined> {
  const { cellSize, hasGround } = area;
  const indexByKey = new Map<number, number>();
  const cells: Point[] = [];
  let count = 0;
  for (const [x, y] of hasGround ? listStandingPositions(geometry, cellSize) : listCellCenters(area)) {
    if (++count > MAX_CANDIDATE_CELLS) return undefined;
    if (count % YIELD_INTERVAL === 0) yield;
    const column = area.toCellIndex(x);
    const row = area.toCellIndex(y);
    if (indexByKey.has(toCellKey(column, row)) || !area.containsPoint(x, y)) continue;
    if (
      NEIGHBOR_OFFSETS.some(
        ([columnOffset, rowOffset]) => archive.findCell(column + columnOffset, row + rowOffset)?.successors,
      )
    )
      continue;
    // In a corridor one tile wide, the hero may fit only on the edge between two cells.
    const edges = hasGround
      ? []
      : [
          [x - cellSize / 2, y],
          [x, y - cellSize / 2],
          [x - cellSize / 2, y - cellSize / 2],
        ];
    if (geometry.canFitHero(x, y) || edges.some(([edgeX, edgeY]) => geometry.canFitHero(edgeX, edgeY)))
      indexByKey.set(toCellKey(column, row), cells.push([column, row]) - 1);
  }

  const sets = new DisjointSets(cells.length);
  cells.forEach(([column, row], n) => {
    for (const [columnOffset, rowOffset] of NEIGHBOR_OFFSETS)
      sets.union(n, indexByKey.get(toCellKey(column + columnOffset, row + rowOffset)) ?? n);
  });
  const getCellBounds = ([column, row]: Point) =>
    [column, row, column + 1, row + 1].map((edge) => edge * cellSize) as Bounds;
  const groups = sets.partition(cells).sort((a, b) => b.length - a.length);
  return { cells, areas: groups.map((group) => group.map(getCellBounds).reduce(mergeBounds)) };
}

function* listCellCenters({ bounds, cellSize }: SearchArea): Generator<Point> {
  for (let row = Math.floor(bounds[1] / cellSize); row * cellSize < bounds[3]; row++) {
    for (let column = Math.floor(bounds[0] / cellSize); column * cellSize < bounds[2]; column++)
      yield [(column + 0.5) * cellSize, (row + 0.5) * cellSize];
  }
}

/** The center of a hero that stands on each top face, sampled once per cell. */
function* listStandingPositions(geometry: SceneGeometry, cellSize: number): Generator<Point> {
  const { heroSize } = geometry;
  for (const [[left, leftY], [right, rightY]] of listTopFaces(geometry)) {
    const slope = right > left ? (rightY - leftY) / (right - left) : 0;
    if (Math.abs(slope) > MAX_SLOPE) continue;
    // On a slope a box rests on one corner.
    const centerHeight = heroSize[1] / 2 + (Math.abs(slope) * heroSize[0]) / 2 + cellSize / 1000;
    const count = Math.max(1, Math.ceil((right - left) / cellSize));
    for (let n = 0.5; n < count; n++)
      yield [left + ((right - left) * n) / count, leftY + ((rightY - leftY) * n) / count - centerHeight];
  }
}

function* listTileTopFaces(geometry: SceneGeometry, map: TileMap): Generator<[Point, Point]> {
  for (const { column, row, type } of map.listTiles((each) => geometry.blocksHero(each))) {
    const above = map.getType(column, row - 1);
    const isCovered = type.fillsCell && above.fillsCell && geometry.blocksHero(above);
    if (isCovered || getBlockingSide(type) !== MIN_Y) continue;
    const points = type.points.map(([x, y]): Point => [map.getEdge(column + x), map.getEdge(row + y)]);
    // The points are clockwise, so an edge that leads right faces up.
    for (const [index, point] of points.entries()) {
      const next = points[(index + 1) % points.length];
      if (next[0] > point[0]) yield [point, next];
    }
  }
}

/** The upward faces of all solids, each from left to right. */
function* listTopFaces(geometry: SceneGeometry): Generator<[Point, Point]> {
  const { tiles: map, groundShapes, walls } = geometry;
  const createFlatFace = (left: number, right: number, y: number): [Point, Point] => [
    [left, y],
    [right, y],
  ];
  if (map) yield* listTileTopFaces(geometry, map);
  for (const shape of groundShapes) {
    if (shape.type === 'circle') yield createFlatFace(shape.x, shape.x, shape.y - shape.radius);
    else if (shape.type === 'capsule') yield getCapsuleTopFace(shape);
    else {
      const { points } = toOutline(shape);
      const [centerX, centerY] = [0, 1].map(
        (axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length,
      );
      for (const [n, point] of points.entries()) {
        const [a, b] = [point, points.at(n - 1)!].sort((one, other) => one[0] - other[0]);
        const isAboveCenter = (b[0] - a[0]) * (centerY - a[1]) >= (b[1] - a[1]) * (centerX - a[0]);
        if (b[0] > a[0] && isAboveCenter) yield [a, b];
      }
    }
  }
  if (walls) yield createFlatFace(walls[0], walls[2], walls[3]);
}

/** The upper side of a capsule, or the top point of one that is steeper than `MAX_SLOPE`. */
function getCapsuleTopFace({ start, end, radius }: CapsuleShape): [Point, Point] {
  const [left, right] = start[0] <= end[0] ? [start, end] : [end, start];
  const [dx, dy] = [right[0] - left[0], right[1] - left[1]];
  if (Math.abs(dy) >= MAX_SLOPE * dx) {
    const [x, y] = dy < 0 ? right : left;
    return [
      [x, y - radius],
      [x, y - radius],
    ];
  }
  const scale = radius / Math.hypot(dx, dy);
  const offsetPoint = ([x, y]: Point): Point => [x + scale * dy, y - scale * dx];
  return [offsetPoint(left), offsetPoint(right)];
}

/** The region that is searched, and its grid of cells. */
import type { Box } from '../../detectors/box-monitor.ts';
import type { Bounds, Point } from '../../kit/geometry/shapes.ts';
import { collide } from '../../kit/narrowphase/queries.ts';
import type { Game } from '../game.ts';

/** The preferred cell size, as a fraction of the hero's mean size. */
const CELL_FRACTION = 0.6;
/** Cells are enlarged in a level that would have more per side, so that `toCellKey` stays a safe integer. */
const MAX_CELLS_PER_SIDE = 1 << 22;
/** A level has a roof if this fraction of its top edge is solid. */
const MIN_ROOF_FRACTION = 0.8;
const MAX_SAMPLES = 2000;
/** In multiples of the hero's size: how far the area of a game with unknown bounds extends from the start. */
const DEFAULT_RADIUS = 1 << 16;

export interface LevelGeometry {
  /** The box around all solids and the hero's start. */
  readonly bounds: Bounds;
  readonly heroSize: Point;
  /** The cell size is this times a power of two, so that cells align with tiles. */
  readonly tileSize: number;
  /** Whether the hero falls, and so can stand only on a solid. Otherwise it can stay anywhere. */
  readonly hasGround: boolean;
  overlapsSolid(box: Box): boolean;
}

/** The geometry of a game at tick 0, from its `observe` and `getSolids` alone. */
export function inferGeometry(game: Game): LevelGeometry {
  const { box, onGround } = game.observe();
  const size = Math.max(box.width, box.height) || 1;
  const radius = DEFAULT_RADIUS * size;
  return {
    bounds: [box.x - radius, box.y - radius, box.x + radius, box.y + radius],
    heroSize: [box.width, box.height],
    tileSize: size,
    hasGround: onGround !== undefined,
    overlapsSolid: (area) => game.getSolids?.(area).some((solid) => collide({ type: 'box', ...area }, solid)) ?? false,
  };
}

export class SearchArea {
  readonly bounds: Bounds;
  readonly heroSize: Point;
  readonly hasGround: boolean;
  readonly cellSize: number;
  /** If false, the space above `bounds` is part of the level. */
  private readonly hasRoof: boolean;
  private readonly geometry: LevelGeometry;

  constructor(geometry: LevelGeometry) {
    this.geometry = geometry;
    this.bounds = geometry.bounds;
    this.heroSize = geometry.heroSize;
    this.hasGround = geometry.hasGround;
    this.cellSize = chooseCellSize(geometry);
    const [left, top, right] = this.bounds;
    const roofY = top + this.cellSize / 2;
    this.hasRoof = !this.hasGround || this.measureSolidFraction([left, roofY], [right, roofY], 0) >= MIN_ROOF_FRACTION;
  }

  /** The column of an x coordinate, or the row of a y coordinate. */
  toCellIndex(coordinate: number): number {
    return Math.floor(coordinate / this.cellSize);
  }

  /** Whether `x, y` is inside the level, or at most `margin` outside it. */
  containsPoint(x: number, y: number, margin = 0): boolean {
    const { bounds } = this;
    const isBelowTop = y >= bounds[1] - (this.hasRoof ? margin : MAX_CELLS_PER_SIDE * this.cellSize);
    return x >= bounds[0] - margin && x <= bounds[2] + margin && y <= bounds[3] + margin && isBelowTop;
  }

  /** Where a hero at `x, y` crossed the level's edge, or undefined if it is inside. `previous` is the last tick's result. */
  findExitPoint(x: number, y: number, previous: Point | undefined): Point | undefined {
    if (this.containsPoint(x, y)) return undefined;
    if (previous) return previous;
    const [left, top, right, bottom] = this.bounds;
    return [Math.max(left, Math.min(x, right)), Math.max(this.hasRoof ? top : -Infinity, Math.min(y, bottom))];
  }

  /** The fraction of a line segment that is within `distance` of a solid. */
  measureSolidFraction([fromX, fromY]: Point, [toX, toY]: Point, distance: number): number {
    const length = Math.abs(toX - fromX) + Math.abs(toY - fromY);
    const sampleCount = Math.max(1, Math.min(MAX_SAMPLES, Math.ceil((2 * length) / this.cellSize)));
    const size = 2 * distance + this.cellSize / 2;
    let solidCount = 0;
    for (let sample = 0.5; sample < sampleCount; sample++) {
      const x = fromX + ((toX - fromX) * sample) / sampleCount;
      const y = fromY + ((toY - fromY) * sample) / sampleCount;
      if (this.geometry.overlapsSolid({ x: x - size / 2, y: y - size / 2, width: size, height: size })) solidCount++;
    }
    return solidCount / sampleCount;
  }
}

/** A cell that is wider than the hero could span a thin wall. */
function chooseCellSize({
  heroSize: [width, height],
  bounds: [left, top, right, bottom],
  tileSize,
}: LevelGeometry): number {
  const meanSize = (width + height) / 2;
  const preferred = Math.max(meanSize / 4, Math.min(CELL_FRACTION * meanSize, width, height)) || tileSize / 2;
  const target = Math.max(preferred, (right - left + bottom - top) / MAX_CELLS_PER_SIDE);
  let size = tileSize;
  while (size > Math.SQRT2 * target) size /= 2;
  while (size * Math.SQRT2 < target) size *= 2;
  return size;
}

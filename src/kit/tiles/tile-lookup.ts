/**
 * Tile queries.
 *
 * A box overlaps only the cells that it covers, which division gives directly, so the cost depends on the size of the
 * box and not of the map. A ray traverses only the cells that it crosses, in order.
 */
import { MAX_X, MAX_Y, MIN_X, MIN_Y } from '../geometry/boxes.ts';
import { Sweep } from '../geometry/sweep.ts';
import { EMPTY, SOLID_TILES, type TileType } from './tile-definitions.ts';
import type { TileMap } from './tile-map.ts';

export type TileVisitor = (column: number, row: number, type: TileType) => void;

/** Tests a ray against a tile that is one-way or does not fill its cell. On a hit it writes the time and normal to the ray. */
export type TileRayTest = (column: number, row: number, type: TileType) => boolean;

export class TileLookup {
  /** The running count of cells read, and an optional log of their row-major indices. */
  readCount = 0;
  visitedCells: { push(cell: number): void } | undefined;
  /** The kinds that queries find: `SOLID_TILES`, `SENSOR_TILES` or both. */
  kindBits = SOLID_TILES;

  readonly map: TileMap;
  protected readonly addTile: TileVisitor;
  /** The earliest hit of the ray that is being cast, and its cell. */
  private readonly firstHit = new Sweep();
  private hitColumn = 0;
  private hitRow = 0;

  /** `addTile` is called for each tile that a query finds. A query finds only tiles with a category in its `mask`. */
  constructor(map: TileMap, addTile: TileVisitor) {
    this.map = map;
    this.addTile = addTile;
  }

  /** Finds the tiles whose bounding boxes overlap an area. */
  queryBox(area: Float64Array, mask: number): void {
    const { map } = this;
    if (!(map.categories & mask)) return;
    const left = Math.max(map.minColumn, map.getFirstCell(area[MIN_X]));
    const right = Math.min(map.columns - 1, map.getLastCell(area[MAX_X]));
    const top = Math.max(map.minRow, map.getFirstCell(area[MIN_Y]));
    const bottom = Math.min(map.rows - 1, map.getLastCell(area[MAX_Y]));
    if (!(left <= right && top <= bottom)) return;
    for (let row = top | 0; row <= bottom; row++) this.queryRow(row, left | 0, right | 0, area, mask);
  }

  /** Such a move crosses few of the cells in its bounds, so `queryPath` searches each row only along the path. */
  isLongDiagonal({ dx, dy }: { dx: number; dy: number }): boolean {
    const minDistance = 3 * this.map.size;
    return Math.abs(dx) > minDistance && Math.abs(dy) > minDistance;
  }

  /** Finds the tiles that `box` may hit on a move whose bounds are `area`. */
  queryPath(area: Float64Array, mask: number, box: Float64Array, delta: { dx: number; dy: number }): void {
    if (!this.isLongDiagonal(delta)) return this.queryBox(area, mask);
    const { map } = this;
    const { dx, dy } = delta;
    if (!(map.categories & mask)) return;
    const bottom = Math.min(map.rows - 1, map.getLastCell(area[MAX_Y]));
    for (let row = Math.max(map.minRow, map.getFirstCell(area[MIN_Y])); row <= bottom; row++) {
      const shiftA = dx * Math.min(1, Math.max(0, (map.getEdge(row) - box[MAX_Y]) / dy));
      const shiftB = dx * Math.min(1, Math.max(0, (map.getEdge(row + 1) - box[MIN_Y]) / dy));
      const left = Math.max(map.minColumn, map.getFirstCell(box[MIN_X] + Math.min(shiftA, shiftB)) - 1);
      const right = Math.min(map.columns - 1, map.getLastCell(box[MAX_X] + Math.max(shiftA, shiftB)) + 1);
      if (left <= right) this.queryRow(row | 0, left | 0, right | 0, area, mask);
    }
  }

  private queryRow(row: number, left: number, right: number, area: Float64Array, mask: number): void {
    const { types, columns } = this.map;
    const { start, codes } = this.map.getRow(row)!;
    this.readCount += right - left + 1;
    if (this.visitedCells)
      for (let column = left; column <= right; column++) this.visitedCells.push(row * columns + column);
    // The row's cells outside `codes` are empty.
    const end = Math.min(right + 1, start + codes.length);
    for (let column = Math.max(left, start); column < end; column++) {
      const code = codes[column - start];
      if (code === EMPTY) continue;
      const type = types[code];
      if (!(type.category & mask && type.kindBit & this.kindBits)) continue;
      if (type.fillsCell || this.overlapsArea(column, row, type, area)) this.addTile(column, row, type);
    }
  }

  /** Whether the bounding box of a tile overlaps `area`. */
  protected overlapsArea(column: number, row: number, { bounds }: TileType, area: Float64Array): boolean {
    const { map } = this;
    return (
      map.getEdge(column + bounds[MIN_X]) < area[MAX_X] &&
      map.getEdge(column + bounds[MAX_X]) > area[MIN_X] &&
      map.getEdge(row + bounds[MIN_Y]) < area[MAX_Y] &&
      map.getEdge(row + bounds[MAX_Y]) > area[MIN_Y]
    );
  }

  /**
   * Traverses the grid from `origin` along `ray.dx, ray.dy`, always into the cell whose edge comes next (Amanatides and
   * Woo). A block is hit on entry into its cell, and `testTile` decides for any other tile. For the first hit it calls
   * `addTile`, writes the time and the normal to `ray`, and returns true.
   */
  castRay(origin: Float64Array, ray: Sweep, mask: number, testTile: TileRayTest): boolean {
    const { map, firstHit } = this;
    if (!(map.categories & mask)) return false;
    const { dx, dy } = ray;
    const x = origin[0];
    const y = origin[1];
    const stepX = Math.sign(dx) | 0;
    const stepY = Math.sign(dy) | 0;
    // An origin on an edge belongs to the cell behind it. Outside the map, one row or column represents all.
    let column =
      Math.max(map.minColumn - 1, Math.min(map.columns, dx > 0 ? map.getLastCell(x) : map.getFirstCell(x))) | 0;
    let row = Math.max(map.minRow - 1, Math.min(map.rows, dy > 0 ? map.getLastCell(y) : map.getFirstCell(y))) | 0;
    // A ray that runs along an edge touches the cells on both sides.
    const adjacentX = dx === 0 && map.getEdge(column) === x ? 1 : 0;
    const adjacentY = dy === 0 && map.getEdge(row) === y ? 1 : 0;
    const runsAlongEdge = adjacentX + adjacentY > 0;
    firstHit.time = Infinity;

    this.testOriginCell(column, row, ray, mask, testTile);
    if (runsAlongEdge) this.testOriginCell(column - adjacentX, row - adjacentY, ray, mask, testTile);
    while (!(stepX > 0 && column >= map.columns) && !(stepX < 0 && column < map.minColumn)) {
      if ((stepY > 0 && row >= map.rows) || (stepY < 0 && row < map.minRow)) break;
      const timeX = dx === 0 ? Infinity : (map.getEdge(dx > 0 ? column + 1 : column) - x) / dx;
      const timeY = dy === 0 ? Infinity : (map.getEdge(dy > 0 ? row + 1 : row) - y) / dy;
      const isStepX = timeX < timeY;
      const time = Math.min(timeX, timeY) + 0;
      if (time > 1 || time >= firstHit.time) break;
      if (isStepX) column += stepX;
      else row += stepY;
      const normalX = isStepX ? -stepX : 0;
      const normalY = isStepX ? 0 : -stepY;
      this.enterCell(column, row, ray.setHit(time, normalX, normalY), mask, testTile);
      // Through a corner it touches the cell on the other side too.
      if (timeX === timeY) this.enterCell(column + stepX, row - stepY, ray.setHit(time, -stepX, 0), mask, testTile);
      if (runsAlongEdge)
        this.enterCell(column - adjacentX, row - adjacentY, ray.setHit(time, normalX, normalY), mask, testTile);
    }
    if (firstHit.time > 1) return false;
    ray.setHit(firstHit.time, firstHit.normalX, firstHit.normalY);
    this.addTile(this.hitColumn, this.hitRow, map.getType(this.hitColumn, this.hitRow));
    return true;
  }

  /** A ray that starts in the empty part of a cell may hit the tile in it. */
  private testOriginCell(column: number, row: number, ray: Sweep, mask: number, testTile: TileRayTest): void {
    if (!this.map.getType(column, row).fillsCell) this.enterCell(column, row, ray.setHit(0, 0, 0), mask, testTile);
  }

  /** Updates `firstHit`. `ray` holds the time and the normal of its entry into the cell. */
  private enterCell(column: number, row: number, ray: Sweep, mask: number, testTile: TileRayTest): void {
    const { firstHit } = this;
    if (ray.time >= firstHit.time || !this.map.hasCell(column, row)) return;
    const type = this.readTile(column, row);
    if (!type.isSolid || !(type.category & mask)) return;
    const { time, normalX, normalY } = ray;
    // A ray with a slop may be leaving the surface of a block as it enters the cell.
    if ((!type.isBlock || ray.slop > 0) && !testTile(column, row, type)) return;
    if (type.isBlock) ray.setHit(time, normalX, normalY);
    if (ray.time >= firstHit.time) return;
    firstHit.setHit(ray.time, ray.normalX, ray.normalY);
    this.hitColumn = column;
    this.hitRow = row;
  }

  /** Returns the type in a cell of the map, and counts the read. */
  readTile(column: number, row: number): TileType {
    this.readCount++;
    this.visitedCells?.push(row * this.map.columns + column);
    return this.map.getType(column, row);
  }
}

/** The implementation of `SolidQuery`: the tile, wall and shape logic, over a `BodySource` that supplies candidate bodies. */
import { containsBox, overlapsBox, copyBox, MAX_X, MAX_Y, MIN_X, MIN_Y } from '../geometry/boxes.ts';
import { castShapes } from '../geometry/cast.ts';
import { Convex } from '../geometry/convex.ts';
import { raycastConvex } from '../geometry/ray-convex.ts';
import { Sweep, sweepBoxes } from '../geometry/sweep.ts';
import { sweepBoxesWithSlop } from '../geometry/sweep-with-slop.ts';
import { TouchingFaces } from '../geometry/touching-faces.ts';
import { collideAabbs } from '../narrowphase/aabb.ts';
import { Manifold, type ContactTest } from '../narrowphase/manifold.ts';
import { TileLookup } from '../tiles/tile-lookup.ts';
import type { TileMap } from '../tiles/tile-map.ts';
import { loadTile, TileRayCaster } from '../tiles/tile-solids.ts';
import type { Delta, MovingShape } from './moving-shape.ts';
import {
  facesBlockingSide,
  isBlockingFace,
  isBlockingOverlap,
  measureSideDepth,
  wasOnBlockingSide,
} from './one-way.ts';
import { PrefetchedSolids } from './prefetched-solids.ts';
import { FIRST_TILE, FIRST_WALL, Solid } from './solid-query.ts';
import type { BodySource, SolidCollector, SolidQuery, TileSolidTest } from './solid-query.ts';

/** A path query is extended by this fraction of the coordinates' magnitude, so that rounding excludes no candidate. */
const PATH_MARGIN = 1e-12;
/** A move that ends flush does not enter a solid, though rounding may put its time of impact just below 1. */
const MAX_ENTRY_TIME = 0.999;

export interface LevelOptions {
  tiles?: TileMap;
  /** The bounds of the level, as minX, minY, maxX, maxY. Everything outside is solid. */
  walls?: readonly number[];
  bodies?: BodySource;
  /** The narrow-phase test. Without one, everything collides as its bounding box. */
  test?: ContactTest;
  /** Replaces the tile lookup by division. */
  Lookup?: typeof TileLookup;
}

export class LevelSolids implements SolidQuery, SolidCollector {
  readonly found: Solid[] = [];
  count = 0;
  readonly isExact: boolean;
  tiles: TileLookup | undefined;
  readonly area = new Float64Array(4);
  category = 1;
  mask = 1;
  ignoredBodyId = -1;
  testCount = 0;

  private readonly walls: Float64Array | undefined;
  private readonly bodySource: BodySource | undefined;
  private readonly test: ContactTest | undefined;
  private readonly manifold = new Manifold();
  private readonly cast = new Sweep();
  private readonly tileRayCaster = new TileRayCaster();
  private readonly faces = new TouchingFaces();
  private readonly prefetched = new PrefetchedSolids();
  private readonly singleTile = new Solid();
  private readonly boxShape = new Convex();

  constructor({ tiles, walls, bodies, test, Lookup }: LevelOptions) {
    this.setTileMap(tiles, Lookup);
    this.walls = walls && Float64Array.from(walls);
    this.bodySource = bodies;
    this.test = test;
    this.isExact = test !== undefined;
  }

  setTileMap(map: TileMap | undefined, Lookup = TileLookup): void {
    this.tiles = map && new Lookup(map, (column, row, type) => loadTile(map, column, row, type, this.addSolid()));
  }

  setFilter(category: number, mask: number): void {
    this.category = category | 0;
    this.mask = mask | 0;
  }

  prefetchArea(): void {
    const { area, walls } = this;
    this.prefetched.clear();
    this.queryArea();
    // The box of a wall depends on the area of the query.
    if (!walls || containsBox(walls, 0, area, 0)) this.prefetched.store(area, this.found, this.count);
  }

  discardPrefetch(): void {
    this.prefetched.clear();
  }

  queryArea(): void {
    if (this.prefetched.coversArea(this.area)) return this.selectPrefetched();
    this.queryBodiesAndWalls();
    this.tiles?.queryBox(this.area, this.mask);
  }

  queryBodiesAndWalls(): void {
    this.prefetched.clear();
    this.count = 0;
    this.bodySource?.collectBodies(this);
    if (this.walls && this.mask & 1) this.addOuterWalls(this.walls);
  }

  queryOverlaps(shape: MovingShape): number {
    const { found } = this;
    copyBox(shape.box, 0, this.area, 0);
    this.queryArea();
    let overlapCount = 0;
    for (let index = 0; index < this.count; index++) {
      const solid = found[index];
      if (!this.overlaps(shape, solid)) continue;
      found[index] = found[overlapCount];
      found[overlapCount++] = solid;
    }
    this.count = overlapCount;
    return overlapCount;
  }

  queryPath(shape: MovingShape, delta: Delta): void {
    const { tiles } = this;
    this.enclosePath(shape, delta);
    if (!tiles?.isLongDiagonal(delta)) return this.queryArea();
    this.queryBodiesAndWalls();
    tiles.queryPath(this.area, this.mask, shape.box, delta);
  }

  private selectPrefetched(): void {
    this.count = this.prefetched.selectSolids(this.area, this.found);
  }

  overlapsFound(shape: MovingShape): boolean {
    for (let index = 0; index < this.count; index++) if (this.overlaps(shape, this.found[index])) return true;
    return false;
  }

  sweep(shape: MovingShape, delta: Delta): Solid | undefined {
    let first: Solid | undefined;
    for (let index = 0; index < this.count; index++) {
      const solid = this.found[index];
      if (shape.isCrushed && this.overlaps(shape, solid)) {
        // A crushed shape may move along or out of the solid, but no deeper.
        solid.time = 0;
        if (delta.dx * solid.normalX + delta.dy * solid.normalY < -shape.slop) return solid;
        continue;
      }
      if (this.sweepAgainst(shape, delta, solid) && (!first || isEarlierHit(solid, first))) first = solid;
    }
    return first;
  }

  entersAnother(shape: MovingShape, delta: Delta): boolean {
    this.queryPath(shape, delta);
    let overlapsTile = false;
    let entersTile = false;
    for (let index = 0; index < this.count; index++) {
      const solid = this.found[index];
      const isTile = solid.id <= FIRST_TILE;
      if (this.overlaps(shape, solid)) overlapsTile ||= isTile;
      else if (!this.sweepAgainst(shape, delta, solid) || solid.time > MAX_ENTRY_TIME) continue;
      else if (isTile) entersTile = true;
      else return true;
    }
    return entersTile && !overlapsTile;
  }

  castRay(shape: MovingShape, origin: Convex, delta: Delta): Solid | undefined {
    const { cast, found } = this;
    cast.dx = delta.dx;
    cast.dy = delta.dy;
    cast.slop = 0;
    this.enclosePath(shape, delta);
    this.queryBodiesAndWalls();
    let first: Solid | undefined;
    for (let index = 0; index < this.count; index++) {
      if (this.castRayAgainst(origin, found[index]) && (!first || cast.time < first.time))
        first = found[index].setImpact(cast);
    }
    // The grid traversal appends the tile that it hits.
    if (this.castTileRay(origin.xy, cast, this.testTileRay) && (!first || cast.time < first.time))
      first = found[this.count - 1].setImpact(cast);
    return first;
  }

  castTileRay(origin: Float64Array, ray: Sweep, testTile: TileSolidTest): boolean {
    return this.tiles !== undefined && this.tileRayCaster.castRay(this.tiles, origin, ray, this.mask, testTile);
  }

  isTileBlocking(shape: MovingShape, column: number, row: number): boolean {
    const { tiles } = this;
    if (!tiles?.map.hasCell(column, row) || !(this.mask & tiles.map.categories)) return false;
    const type = tiles.readTile(column, row);
    if (!type.isSolid || !(type.category & this.mask)) return false;
    return !type.isOneWay || wasOnBlockingSide(shape, loadTile(tiles.map, column, row, type, this.singleTile));
  }

  overlaps(shape: MovingShape, solid: Solid): boolean {
    const { test, manifold } = this;
    this.testCount++;
    if (!overlapsBox(solid.box, 0, shape.box, 0)) return false;
    if (solid.isOneWay && shape.oneWayMode === 'ignored') return false;
    if (solid.isOneWay && shape.oneWayMode === 'by box') {
      solid.depth = measureSideDepth(shape, solid);
      return wasOnBlockingSide(shape, solid);
    }
    const isOverlapping =
      !test || (shape.isBox && solid.isBox)
        ? collideAabbs(solid.box, 0, shape.box, 0, manifold)
        : test(this.getConvex(solid), shape.convex, manifold);
    solid.normalX = manifold.normalX;
    solid.normalY = manifold.normalY;
    solid.depth = manifold.depth;
    return isOverlapping && (!solid.isOneWay || isBlockingOverlap(shape, solid));
  }

  sweepAgainst(shape: MovingShape, delta: Delta, solid: Solid): boolean {
    const { cast } = this;
    cast.dx = delta.dx;
    cast.dy = delta.dy;
    cast.slop = shape.slop;
    this.testCount++;
    if (!this.castAgainst(shape, solid)) return false;
    if (solid.isOneWay && !isBlockingFace(shape, solid, cast) && !this.selectBlockingFace(shape, solid)) return false;
    solid.setImpact(cast);
    return true;
  }

  private castAgainst(shape: MovingShape, solid: Solid): boolean {
    const { cast } = this;
    const areBoxes = !this.test || (shape.isBox && solid.isBox) || (solid.isOneWay && shape.oneWayMode === 'by box');
    if (!areBoxes) return castShapes(shape.convex, this.getConvex(solid), cast);
    return cast.slop > 0
      ? sweepBoxesWithSlop(shape.box, solid.box, cast)
      : sweepBoxes(shape.box, 0, solid.box, 0, cast);
  }

  /**
   * A character that meets a one-way `platform` vertex to vertex is stopped if either face blocks it, or it would fall
   * through the seam between two platforms. Writes that face's normal to `cast`, and returns whether there is one.
   */
  private selectBlockingFace(shape: MovingShape, platform: Solid): boolean {
    const { cast, faces } = this;
    if (cast.slop === 0 || !this.test) return false;
    faces.offsetX = cast.dx * cast.time;
    faces.offsetY = cast.dy * cast.time;
    faces.tolerance = shape.touchDistance;
    if (!faces.findCorner(shape.convex, this.getConvex(platform))) return false;
    const face = isBlockingFace(shape, platform, faces.first) ? faces.first : faces.last;
    cast.normalX = face.normalX;
    cast.normalY = face.normalY;
    return isBlockingFace(shape, platform, face) && cast.dx * face.normalX + cast.dy * face.normalY <= 0;
  }

  getConvex(solid: Solid, asBox = false): Convex {
    return asBox || (solid.id < 0 && solid.isBox) ? this.boxShape.setBox(solid.box, 0) : solid.outline;
  }

  addSolid(): Solid {
    return (this.found[this.count++] ??= new Solid());
  }

  /** Unlike `castRayAgainst` it counts a graze as a hit, so that no ray passes between two tiles. */
  private readonly testTileRay = (tile: Solid, origin: Float64Array): boolean => {
    const { cast } = this;
    if (!raycastConvex(origin, this.getConvex(tile, !this.test), cast)) return false;
    if (cast.dx * cast.normalX + cast.dy * cast.normalY >= 0) return false;
    return !tile.isOneWay || (facesBlockingSide(tile, cast) && (cast.time > 0 || !isInsideBox(origin, tile.box)));
  };

  private castRayAgainst(origin: Convex, solid: Solid): boolean {
    const { cast } = this;
    this.testCount++;
    return (
      castShapes(origin, this.getConvex(solid, !this.test), cast) && (!solid.isOneWay || facesBlockingSide(solid, cast))
    );
  }

  /** Sets `area` to the bounds of the move. It is branchless, as the signs of a move are hard to predict. */
  private enclosePath({ box }: MovingShape, { dx, dy }: Delta): void {
    const { area } = this;
    const margin = PATH_MARGIN * (1 + Math.abs(box[MIN_X]) + Math.abs(box[MIN_Y]) + Math.abs(dx) + Math.abs(dy));
    // Only in the direction of motion: a solid that the shape rests on or slides along cannot be hit.
    area[MIN_X] = box[MIN_X] + +(dx < 0) * (dx - margin);
    area[MIN_Y] = box[MIN_Y] + +(dy < 0) * (dy - margin);
    area[MAX_X] = box[MAX_X] + +(dx > 0) * (dx + margin);
    area[MAX_Y] = box[MAX_Y] + +(dy > 0) * (dy + margin);
  }

  /** Appends a static box, and returns its bounds for the caller to write. */
  private addStaticBox(id: number): Float64Array {
    const solid = this.addSolid();
    solid.id = id;
    solid.isBox = true;
    solid.isOneWay = false;
    solid.oneWayNormal = null;
    solid.isMoving = false;
    solid.riseDistance = 0;
    return solid.box;
  }

  private addOuterWalls(walls: Float64Array): void {
    const { area } = this;
    if (area[MIN_X] < walls[MIN_X]) this.addWall(walls, MIN_X);
    if (area[MIN_Y] < walls[MIN_Y]) this.addWall(walls, MIN_Y);
    if (area[MAX_X] > walls[MAX_X]) this.addWall(walls, MAX_X);
    if (area[MAX_Y] > walls[MAX_Y]) this.addWall(walls, MAX_Y);
  }

  /** A wall is a half-plane. It is reported as a box so deep that the minimum translation is always through its face. */
  private addWall(walls: Float64Array, side: number): void {
    const { area } = this;
    const depth = 1 + Math.abs(area[side] - walls[side]) + area[MAX_X] - area[MIN_X] + area[MAX_Y] - area[MIN_Y];
    const box = this.addStaticBox(FIRST_WALL - side);
    box[MIN_X] = area[MIN_X] - depth;
    box[MIN_Y] = area[MIN_Y] - depth;
    box[MAX_X] = area[MAX_X] + depth;
    box[MAX_Y] = area[MAX_Y] + depth;
    box[side ^ 2] = walls[side];
  }
}

function isInsideBox(point: Float64Array, box: Float64Array): boolean {
  return point[0] > box[MIN_X] && point[0] < box[MAX_X] && point[1] > box[MIN_Y] && point[1] < box[MAX_Y];
}

/** At equal times a face precedes a corner, or shapes would catch on the seams between solids. */
export function isEarlierHit(hit: Solid, other: Solid): boolean {
  return hit.time < other.time || (hit.time === other.time && other.isCornerHit && !hit.isCornerHit);
}

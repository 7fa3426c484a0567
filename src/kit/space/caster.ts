/** Ray casts and shape casts against a space's tiles and bodies. */
import { Ray } from '../broadphase/ray.ts';
import { CharacterContext, DEFAULT_GROUND_COSINE } from '../character/context.ts';
import { findFirstHit, PROBE_LENGTH } from '../character/first-hit.ts';
import { depenetrateShape } from '../movement/depenetrate.ts';
import { isEarlierHit } from '../movement/level-solids.ts';
import { MoveResult } from '../movement/movement.ts';
import { MovingShape, type Delta } from '../movement/moving-shape.ts';
import { Contact, Solid, type SolidQuery } from '../movement/solid-query.ts';
import { SENSOR_TILES, SOLID_TILES } from '../tiles/tile-definitions.ts';
import { Body } from './body.ts';
import { CastObstacles, setPaddedArea } from './cast-obstacles.ts';
import { CastTest } from './cast-test.ts';
import { HitFactory } from './hit.ts';
import { isAtVertex, MIN_PARALLEL_COSINE, RayNormalResolver } from './ray-normal.ts';
import type { SpaceBodies } from './space-bodies.ts';
import type { Hit } from './types.ts';

/** A point on a seam is inside neither tile, so a ray's origin is depenetrated as a box of this half size, in slops. */
const RAY_ORIGIN_PADDING = 1e4;
/** In slops, along the normal: how far a hit may be moved back so that the shape overlaps nothing there. */
const MAX_BACKOFF = 64;

export class Caster {
  private readonly solids: SolidQuery;
  private readonly bodies: SpaceBodies;
  private readonly hitFactory: HitFactory;
  private readonly test: CastTest;
  private readonly obstacles: CastObstacles;
  private readonly rayNormals: RayNormalResolver;
  private readonly cornerContext: CharacterContext;
  private readonly exposedHit = new Contact();
  private readonly firstHit = new Solid();
  private readonly embeddedShape = new Body();
  private readonly paddedBounds = new MovingShape();
  private readonly treeRay = new Ray();

  constructor(solids: SolidQuery, bodies: SpaceBodies) {
    this.solids = solids;
    this.bodies = bodies;
    this.hitFactory = new HitFactory(solids, bodies);
    this.test = new CastTest(solids);
    this.obstacles = new CastObstacles(bodies);
    this.rayNormals = new RayNormalResolver(this.obstacles);
    this.cornerContext = new CharacterContext(this.obstacles.solids, new MoveResult());
  }

  /** Returns the first hit of `shape` on a move by `delta`. With `isRay`, `shape` is a point and a graze is a hit. */
  findFirstHit(shape: Body, delta: Delta, mask: number, isRay: boolean): Hit | null {
    const { firstHit } = this;
    this.test.begin(shape, delta, isRay);
    this.obstacles.begin(this.solids.tiles?.map, mask);
    const { x, y } = shape;
    this.castAgainstObstacles(shape, delta, mask, isRay);
    if (isRay && firstHit.time === 0) this.recastFromOutside(shape, delta, mask);
    if (firstHit.time > 1) return null;

    if (!firstHit.isBox) shape.widenTolerances(firstHit.box);
    shape.moveTo(x + delta.dx * firstHit.time, y + delta.dy * firstHit.time);
    const hit = isRay ? this.createRayHit(shape, delta) : this.createShapeHit(shape, delta);
    shape.moveTo(x, y);
    hit.time = this.findFreeTime(shape, delta, hit, isRay);
    return hit;
  }

  /** Returns a hit for each tile and body that `shape` meets, sensors included, by rising time. A point is cast as a ray. */
  findAllHits(shape: Body, delta: Delta, mask: number): Hit[] {
    const { solids, bodies, test } = this;
    const isRay = shape.outline.vertexCount === 1 && shape.outline.radius === 0;
    const { x: startX, y: startY } = shape;
    const first = this.findFirstHit(shape, delta, mask, isRay);
    test.begin(shape, delta, isRay);
    if (isRay && first?.time !== 0) this.rayNormals.moveOffSurface(shape, delta);
    const hits = first ? [first] : [];
    const addHit = (solid: Solid): void => {
      if ((first && solid.id === this.firstHit.id) || !test.testSolid(solid)) return;
      const x = startX + delta.dx * solid.time;
      const y = startY + delta.dy * solid.time;
      const hit = this.hitFactory.createHit(solid, shape, x, y);
      if (isRay && solid.depth > 0) hit.point = [x, y];
      hits.push(hit);
    };
    this.queryAllTiles(shape, delta, mask);
    for (let index = 0; index < solids.count; index++) addHit(solids.found[index]);
    this.treeRay.maxTime = 1;
    this.visitBodies(shape, delta, (body) => {
      if (body.category & mask) addHit(bodies.getSolid(body));
    });
    // Ties must not depend on the order of a tree, which a saved state does not include.
    const getRank = (hit: Hit): number => (hit === first ? -1 : (hit.id ?? 0));
    return hits.sort((a, b) => a.time - b.time || getRank(a) - getRank(b));
  }

  /** Fills `solids.found` with the solid and sensor tiles near the path, including those that it only grazes. */
  private queryAllTiles({ box: [minX, minY, maxX, maxY], slop }: Body, delta: Delta, mask: number): void {
    const { solids, paddedBounds } = this;
    const { tiles } = solids;
    paddedBounds.setBox(minX - slop, minY - slop, maxX - minX + 2 * slop, maxY - minY + 2 * slop);
    solids.setFilter(0, mask);
    if (tiles) tiles.kindBits = SOLID_TILES | SENSOR_TILES;
    solids.queryPath(paddedBounds, delta);
    if (tiles) tiles.kindBits = SOLID_TILES;
  }

  private castAgainstObstacles(shape: Body, delta: Delta, mask: number, isRay: boolean): void {
    this.firstHit.time = Infinity;
    this.firstHit.isCornerHit = false;
    if (this.solids.tiles) this.castAgainstTiles(shape, delta, mask, isRay);
    this.treeRay.maxTime = Math.min(1, this.firstHit.time);
    this.visitBodies(shape, delta, this.castAgainstBody);
  }

  /** A ray that starts on a surface and does not enter it is cast again from just outside. */
  private recastFromOutside(ray: Body, delta: Delta, mask: number): void {
    const { firstHit } = this;
    const { x, y } = ray;
    if (!this.rayNormals.moveOffSurface(ray, delta)) return;
    this.castAgainstObstacles(ray, delta, mask, true);
    // The time is corrected to that at which the original ray reaches the plane of the hit.
    const { time, normalX, normalY } = firstHit;
    const closing = -(delta.dx * normalX + delta.dy * normalY);
    const offset = (ray.x - x) * normalX + (ray.y - y) * normalY;
    if (time > 0 && time <= 1 && closing > ray.touchDistance)
      firstHit.time = Math.min(1, Math.max(0, time - offset / closing));
    ray.moveTo(x, y);
  }

  /** A ray tests the tiles around its origin, and traverses the grid from there. */
  private castAgainstTiles(shape: Body, delta: Delta, mask: number, isRay: boolean): void {
    const { solids, firstHit } = this;
    const { sweep, testSolid } = this.test;
    // Category 0 selects only tiles.
    solids.setFilter(0, mask);
    if (isRay) {
      setPaddedArea(shape.box, shape.slop, solids.area);
      solids.queryArea();
    } else solids.queryPath(shape, delta);
    for (let index = 0; index < solids.count; index++) this.updateFirstHit(solids.found[index]);
    if (isRay && firstHit.time > 0 && solids.castTileRay(shape.box, sweep, testSolid) && sweep.time < firstHit.time)
      firstHit.copy(solids.found[solids.count - 1]).setImpact(sweep).depth = 0;
  }

  /** Visits the bodies whose boxes `shape` reaches on a move by `delta`, up to `treeRay.maxTime`. */
  private visitBodies(shape: Body, delta: Delta, visit: (body: Body) => void): void {
    const { bodies, treeRay } = this;
    treeRay.origin = shape.box;
    treeRay.dx = delta.dx;
    treeRay.dy = delta.dy;
    treeRay.slop = shape.slop;
    bodies.solids.cast(treeRay, visit);
    bodies.nonSolids.cast(treeRay, visit);
  }

  private readonly castAgainstBody = (body: Body): void => {
    if (body.kind === 'sensor' || !(body.category & this.obstacles.solids.mask)) return;
    this.updateFirstHit(this.bodies.getSolid(body));
    this.treeRay.maxTime = Math.min(1, this.firstHit.time);
  };

  private updateFirstHit(solid: Solid): void {
    const { firstHit } = this;
    if (!this.test.testSolid(solid) || !isPreferredHit(solid, firstHit)) return;
    firstHit.copy(solid).isCornerHit = solid.isCornerHit;
    firstHit.depth = solid.depth;
  }

  /** `shape` is at the position of `firstHit`. */
  private createShapeHit(shape: Body, delta: Delta): Hit {
    const { firstHit } = this;
    if (firstHit.depth > 0 && firstHit.id < 0) this.setExitNormal(shape, 0);
    const exposed = firstHit.depth === 0 && shape.outline.radius === 0 ? this.findExposedHit(shape, delta) : undefined;
    const hit = this.hitFactory.createHit(exposed ?? firstHit, shape);
    hit.time = firstHit.time + 0;
    return hit;
  }

  /** Applies the rule of a move for internal faces. Returns the face to report if it is not that of `firstHit`. */
  private findExposedHit(shape: Body, { dx, dy }: Delta): Contact | undefined {
    const { cornerContext, firstHit } = this;
    const { segment } = cornerContext;
    const scale = (PROBE_LENGTH * shape.touchDistance) / Math.sqrt(dx * dx + dy * dy);
    segment.dx = dx * scale;
    segment.dy = dy * scale;
    cornerContext.frame.setUp(shape.oneWayUp);
    cornerContext.groundCosine = DEFAULT_GROUND_COSINE;
    const hit = findFirstHit(cornerContext, shape, segment, this.exposedHit);
    if (!hit || hit.time * PROBE_LENGTH > 1 || dx * hit.normalX + dy * hit.normalY >= 0) return undefined;
    return hit.normalX * firstHit.normalX + hit.normalY * firstHit.normalY < MIN_PARALLEL_COSINE ? hit : undefined;
  }

  /** `ray` is at the position of `firstHit`. */
  private createRayHit(ray: Body, delta: Delta): Hit {
    const { firstHit, hitFactory } = this;
    const mayBeInternal =
      !firstHit.isOneWay && (firstHit.time === 0 || isAtVertex(hitFactory.getObstacle(firstHit), ray));
    if (!mayBeInternal) return hitFactory.createHit(firstHit, ray);
    const isOnSurface = this.rayNormals.resolveNormal(ray, delta, firstHit);
    if (!isOnSurface && firstHit.time === 0 && firstHit.id < 0) this.setExitNormal(ray, RAY_ORIGIN_PADDING * ray.slop);
    const hit = hitFactory.createHit(firstHit, ray);
    hit.point = [ray.x + 0, ray.y + 0];
    return hit;
  }

  /** Returns the time of `hit`, reduced by the least that keeps rounding from putting the advanced `shape` inside anything. */
  private findFreeTime(shape: Body, delta: Delta, hit: Hit, isRay: boolean): number {
    const { time, normal } = hit;
    if (time === 0 || this.isFreeAt(time, shape, delta, hit, isRay)) return time;
    const maxBackoff = (MAX_BACKOFF * shape.slop) / Math.abs(delta.dx * normal[0] + delta.dy * normal[1]);
    for (let backoff = time * Number.EPSILON; backoff <= maxBackoff; backoff *= 4)
      if (backoff >= time || this.isFreeAt(time - backoff, shape, delta, hit, isRay))
        return Math.max(0, time - backoff);
    return time;
  }

  private isFreeAt(time: number, shape: Body, { dx, dy }: Delta, { normal, point }: Hit, isRay: boolean): boolean {
    const { x, y } = shape;
    shape.moveTo(x + dx * time, y + dy * time);
    // A point in a seam overlaps neither side.
    const isBehindFace = isRay && (shape.x - point[0]) * normal[0] + (shape.y - point[1]) * normal[1] < 0;
    const isInside = isBehindFace || this.obstacles.solids.queryOverlaps(shape) > 0;
    shape.moveTo(x, y);
    return !isInside;
  }

  /** The nearest face of one tile may be a seam, so a cast that starts inside gets the normal that leads out of all tiles. */
  private setExitNormal(shape: Body, padding: number): void {
    const { solids, firstHit, embeddedShape } = this;
    const { x, y } = shape;
    embeddedShape.setShape(
      padding
        ? { type: 'box', x: x - padding, y: y - padding, width: 2 * padding, height: 2 * padding }
        : shape.createShape(),
    );
    embeddedShape.oneWayMode = 'ignored';
    const { x: startX, y: startY } = embeddedShape;
    solids.setFilter(0, this.obstacles.solids.mask);
    depenetrateShape(solids, embeddedShape, new MoveResult());
    let dx = embeddedShape.x - startX;
    let dy = embeddedShape.y - startY;
    // In a corner, a box gets the normal of the face that it penetrates more deeply.
    if (embeddedShape.isBox && firstHit.isBox) {
      if (Math.abs(dx) > Math.abs(dy)) dy = 0;
      else dx = 0;
    }
    const length = Math.sqrt(dx * dx + dy * dy);
    if (length > 0) {
      firstHit.normalX = dx / length;
      firstHit.normalY = dy / length;
    }
  }
}

/** Of two bodies that are hit alike, the lower id wins, so that no result depends on the order of a tree. */
function isPreferredHit(hit: Solid, other: Solid): boolean {
  return isEarlierHit(hit, other) || (!isEarlierHit(other, hit) && hit.id >= 0 && hit.id < other.id);
}

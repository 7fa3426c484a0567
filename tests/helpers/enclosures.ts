/** Random closed levels for a space, and an oracle for them that shares no code with the product. */
import { Random } from '../../src/support/random.ts';
import { getVertices } from './oracles.ts';
import { createBox, createCircle, createPolygon } from './shapes.ts';

/** Uses the gift wrapping algorithm. */
function computeConvexHull(points) {
  const hull = [points.reduce((a, b) => (b[0] < a[0] || (b[0] === a[0] && b[1] < a[1]) ? b : a))];
  while (hull.length <= points.length) {
    const [x, y] = hull.at(-1);
    const next = points.reduce((best, point) => {
      const [ax, ay, bx, by] = [best[0] - x, best[1] - y, point[0] - x, point[1] - y];
      const bestDistance = Math.sqrt(ax * ax + ay * ay);
      const pointDistance = Math.sqrt(bx * bx + by * by);
      const side = (ax * by - ay * bx) / (bestDistance * pointDistance || 1);
      return side < -1e-12 || (side < 1e-12 && pointDistance > bestDistance) ? point : best;
    });
    if (Math.hypot(next[0] - hull[0][0], next[1] - hull[0][1]) < 1e-9) break;
    hull.push(next);
  }
  return hull;
}

/**
 * Returns the signed distance between `a` and `b` as a function of a translation (x, y) of `a`. Overlap is negative.
 */
export function createDistanceFunction(a, b) {
  const hull = computeConvexHull(
    getVertices(b).flatMap(([bx, by]) => getVertices(a).map(([ax, ay]) => [bx - ax, by - ay])),
  );
  const edges = hull.map(([px, py], n) => {
    const [nextX, nextY] = hull[(n + 1) % hull.length];
    return { px, py, ex: nextX - px, ey: nextY - py };
  });
  const radiusSum = (a.radius ?? 0) + (b.radius ?? 0);
  return (x = 0, y = 0) => {
    let minDistanceSquared = Infinity;
    let isInside = hull.length > 2;
    for (const { px, py, ex, ey } of edges) {
      const t = Math.max(0, Math.min(1, ((x - px) * ex + (y - py) * ey) / (ex * ex + ey * ey) || 0));
      minDistanceSquared = Math.min(minDistanceSquared, (px + t * ex - x) ** 2 + (py + t * ey - y) ** 2);
      if (ex * (y - py) - ey * (x - px) < 0) isInside = false;
    }
    return (isInside ? -1 : 1) * Math.sqrt(minDistanceSquared) - radiusSum;
  };
}

export function computeReferenceBounds(shape) {
  const [xs, ys] = [0, 1].map((axis) => getVertices(shape).map((corner) => corner[axis]));
  const radius = shape.radius ?? 0;
  return [Math.min(...xs) - radius, Math.min(...ys) - radius, Math.max(...xs) + radius, Math.max(...ys) + radius];
}

/** Returns the `solids` whose AABBs are within 1 px of the swept AABB of `shape`. */
export function filterNearPath(shape, [dx, dy], solids) {
  const bounds = computeReferenceBounds(shape);
  const overlapsOnAxis = (other, axis, move) =>
    bounds[axis] + Math.min(0, move) < other[axis + 2] + 1 && bounds[axis + 2] + Math.max(0, move) > other[axis] - 1;
  return solids.filter(
    (solid) =>
      overlapsOnAxis((solid.bounds ??= computeReferenceBounds(solid.shape)), 0, dx) &&
      overlapsOnAxis(solid.bounds, 1, dy),
  );
}

/**
 * Returns the minimum signed distance as `a` moves by (dx, dy), and the time of first contact with `b`. The distance is
 * convex in time, so a golden-section search finds its minimum.
 */
export function measurePathDistance(a, [dx, dy], b) {
  const gap = createDistanceFunction(a, b);
  const distanceAt = (t) => gap(dx * t, dy * t);
  let [low, high] = [0, 1];
  for (let n = 0; n < 60; n++) {
    const [first, second] = [0.618 * low + 0.382 * high, 0.382 * low + 0.618 * high];
    if (distanceAt(first) <= distanceAt(second)) high = second;
    else low = first;
  }
  const minDistance = Math.min(distanceAt(low), distanceAt(0), distanceAt(1));
  let [before, after] = [0, distanceAt(1) < distanceAt(low) ? 1 : low];
  for (let n = 0; n < 45 && minDistance <= 0; n++) {
    if (distanceAt((before + after) / 2) > 0) before = (before + after) / 2;
    else after = (before + after) / 2;
  }
  return { minDistance, time: distanceAt(0) <= 0 ? 0 : after };
}

export function createRandomShape(random, x, y, maxSize) {
  const size = () => (random.next() < 0.3 ? Math.ceil(random.nextInRange(0, maxSize)) : random.nextInRange(1, maxSize));
  const kind = random.next();
  if (kind < 0.4) return createBox(x, y, size(), size());
  if (kind < 0.65) return createCircle(x, y, size() / 2);
  const [sides, rotation, width, height] = [
    3 + Math.floor(random.next() * 4),
    random.nextInRange(0, 7),
    size() + 2,
    size() + 2,
  ];
  const angles = Array.from({ length: sides }, (_, n) => rotation + (2 * Math.PI * n) / sides);
  return createPolygon(
    ...angles.map((angle) => [x + (width / 2) * Math.cos(angle), y + (height / 2) * Math.sin(angle)]),
  );
}

const TILES_PER_SIDE = 12;

/**
 * A closed ring of tiles, thin boxes, slanted planks or circles, with random shapes inside it. `tileSolids` lists the
 * tiles as shapes with a null id. There are tiles only if `origin` is 0.
 */
export function createEnclosure(seed, origin) {
  const random = new Random(seed);
  const size = [16, 10.3][seed % 2];
  const width = TILES_PER_SIDE * size;
  const middle = origin + width / 2;
  const ring = ['tiles', 'boxes', 'planks', 'circles'][origin === 0 ? (seed >> 1) % 4 : 1 + (seed % 3)];
  const isBorder = (n) => n === 0 || n === TILES_PER_SIDE - 1;
  const pickTile = (x, y) => ((ring === 'tiles' && (isBorder(x) || isBorder(y))) || random.next() < 0.1 ? '#' : '.');
  const grid = [...Array(origin === 0 ? TILES_PER_SIDE : 0).keys()];
  const rows = grid.map((y) => grid.map((x) => pickTile(x, y)).join(''));
  const getRingPoint = (n, count, radius) => {
    const angle = seed + (2 * Math.PI * (n % count)) / count;
    return [middle + radius * Math.cos(angle), middle + radius * Math.sin(angle)];
  };
  const planks = 3 + (seed % 9);
  const rings = {
    tiles: [],
    boxes: [0, width].flatMap((at) => [
      createBox(origin + at, origin, 0.5, width + 0.5),
      createBox(origin, origin + at, width, 0.5),
    ]),
    planks: Array.from({ length: planks }, (_, n) =>
      createPolygon(
        getRingPoint(n, planks, width / 2),
        getRingPoint(n + 1, planks, width / 2),
        getRingPoint(n + 1, planks, width / 2 + 1),
        getRingPoint(n, planks, width / 2 + 1),
      ),
    ),
    circles: Array.from({ length: 20 }, (_, n) => createCircle(...getRingPoint(n, 20, width / 2), width / 11)),
  };
  const pickCoordinate = () => origin + random.nextInRange(0.1, 0.9) * width;
  const shapes = [
    ...rings[ring],
    ...Array.from({ length: 8 }, () => createRandomShape(random, pickCoordinate(), pickCoordinate(), 40)),
  ];
  const tiles = rows.flatMap((row, y) =>
    [...row].flatMap((tile, x) => (tile === '#' ? { id: null, shape: createBox(x * size, y * size, size, size) } : [])),
  );
  const containsBounds = ([minX, minY, maxX, maxY]) =>
    Math.min(minX, minY) > origin - 1 && Math.max(maxX, maxY) < origin + width + 1;
  return { random, tiles: { size, rows }, tileSolids: tiles, shapes, middle, width, containsBounds };
}

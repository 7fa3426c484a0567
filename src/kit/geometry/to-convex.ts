/** Converts a `Shape` to the flat vertices that the contact tests read. They are those of `toOutline`, in its order. */
import { Convex } from './convex.ts';
import { toOutline } from './polygon.ts';
import type { BoxShape, CapsuleShape, Point, Shape } from './shapes.ts';
import { VertexRing } from './vertex-ring.ts';

/** Every use reads a polygon into it first. */
const sharedRing = /* @__PURE__ */ new VertexRing();

export function toConvex(shape: Shape): Convex {
  const convex = new Convex();
  if (shape.type === 'polygon') convex.xy = new Float64Array(2 * shape.points.length);
  return writeConvex(shape, convex);
}

/**
 * Overwrites `out`, whose `xy` must be its own and hold every vertex. Only a box with no area and a polygon that is not
 * strictly convex need a hull, which allocates. `ring`, if given, has already read the points of a polygon.
 */
export function writeConvex(shape: Shape, out: Convex, ring?: VertexRing): Convex {
  out.radius = 0;
  if (shape.type === 'circle') {
    out.xy[0] = shape.x;
    out.xy[1] = shape.y;
    out.end = 2;
    out.radius = shape.radius;
    return out;
  }
  if (shape.type === 'capsule') return writeCapsule(shape, out);
  if (shape.type === 'box' && writeBox(shape, out)) return out;
  if (shape.type === 'polygon' && writeStrictlyConvex(shape.points, out, ring)) return out;
  return writeOutline(shape, out);
}

function writeCapsule({ start, end, radius }: CapsuleShape, out: Convex): Convex {
  const { xy } = out;
  const order = start[0] - end[0] || start[1] - end[1];
  const startOffset = order > 0 ? 2 : 0;
  xy[2 - startOffset] = end[0];
  xy[3 - startOffset] = end[1];
  xy[startOffset] = start[0];
  xy[startOffset + 1] = start[1];
  out.end = order === 0 ? 2 : 4;
  out.radius = radius;
  return out;
}

/** Returns false if `box` has no area. */
function writeBox({ x, y, width, height }: BoxShape, out: Convex): boolean {
  const { xy } = out;
  xy[0] = xy[6] = x;
  xy[1] = xy[3] = y;
  xy[2] = xy[4] = x + width;
  xy[5] = xy[7] = y + height;
  out.end = 8;
  return x + width > x && y + height > y;
}

/** Returns false if `points` are not strictly convex. */
function writeStrictlyConvex(points: readonly Point[], out: Convex, ring = sharedRing): boolean {
  if (ring === sharedRing) ring.read(points);
  if (ring.winding !== 0) ring.writeHull(out);
  return ring.winding !== 0;
}

function writeOutline(shape: Shape, out: Convex): Convex {
  const { points } = toOutline(shape);
  for (let i = 0; i < points.length; i++) {
    out.xy[2 * i] = points[i][0];
    out.xy[2 * i + 1] = points[i][1];
  }
  out.end = 2 * points.length;
  return out;
}

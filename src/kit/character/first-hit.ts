/**
 * The first hit of a character on the union of the solids.
 *
 * Where solids are joined, some of their faces lie inside the union. A sweep tests one solid at a time, so it reports
 * such an internal face whenever a vertex of the shape meets a vertex of a solid: at a seam between tiles, or at the
 * crest of two ramps. One rule excludes them, for every kind of solid:
 *
 *   A face is internal if sliding along it from the contact penetrates another solid.
 *
 * The rule is needed only at a vertex, since the shape cannot reach the middle of an internal face, and a round shape
 * has only one normal at any contact. Sweeps ignore a penetration of at most `slop`, so rounding creates no hit.
 */
import { MAX_X, MAX_Y, MIN_X, MIN_Y } from '../geometry/boxes.ts';
import type { TouchingFace, TouchingFaces } from '../geometry/touching-faces.ts';
import type { Delta, MovingShape } from '../movement/moving-shape.ts';
import type { Contact, Solid, SolidQuery } from '../movement/solid-query.ts';
import type { CharacterContext } from './context.ts';

/** In touch distances. A probe is so long that a face which it meets at a very small angle is not taken for a graze. */
export const PROBE_LENGTH = 1000;

/**
 * In touch distances: solids that are reached within this distance are hit at once. It is well below 1, so that an internal
 * face which ties is always close enough to its vertex for the corner to be detected.
 */
const MAX_TIE_DISTANCE = 1 / 16;

/** The ranks of the faces at a contact, where the lowest is reported. An internal face ranks by its penetration depth. */
const FLAT_CONTACT_RANK = -2;
const EXPOSED_GROUND_RANK = -1;
const EXPOSED_RANK = 0;

/**
 * Writes the first hit of `shape` along `delta` to `hit` and returns it, without moving the shape. `hit.depth` is how far
 * behind the plane of its face the shape would stop, which is at most the touch distance.
 */
export function findFirstHit(
  context: CharacterContext,
  shape: MovingShape,
  delta: Delta,
  hit: Contact,
): Contact | undefined {
  const { solids } = context;
  if (context.hasCandidates) widenTolerances(solids, shape);
  else queryCandidates(solids, shape, delta);
  context.hasCandidates = false;
  const solid = solids.sweep(shape, delta);
  if (!solid) return undefined;
  hit.copy(solid).depth = 0;
  if (shape.isCrushed || !isAtCorner(context, shape, solid, delta)) return hit;

  const { x, y } = shape;
  const { time } = hit;
  shape.moveTo(x + delta.dx * time, y + delta.dy * time);
  selectExposedFace(context, shape, delta, hit);
  shape.moveTo(x, y);
  hit.time = time;
  return hit;
}

/** Finds the solids near the path, and widens the tolerances of `shape` to the rounding errors of their slanted faces. */
export function queryCandidates(solids: SolidQuery, shape: MovingShape, delta: Delta): void {
  solids.queryPath(shape, delta);
  widenTolerances(solids, shape);
}

function widenTolerances(solids: SolidQuery, shape: MovingShape): void {
  for (let index = 0; index < solids.count; index++) {
    const solid = solids.found[index];
    if (!solid.isBox) shape.widenTolerances(solid.box);
  }
}

/** Finds the solids within `touchDistanceCount` touch distances of the bounding box of `shape`. */
export function queryNeighbourhood(solids: SolidQuery, shape: MovingShape, touchDistanceCount: number): void {
  const margin = touchDistanceCount * shape.touchDistance;
  for (let side = MIN_X; side <= MAX_Y; side++) solids.area[side] = shape.box[side] + (side < MAX_X ? -margin : margin);
  solids.queryArea();
}

/** Whether the sweep along `delta` hits `solid` vertex to vertex. If so, `context.faces` holds the two faces. */
function isAtCorner({ solids, faces }: CharacterContext, shape: MovingShape, solid: Solid, delta: Delta): boolean {
  if (shape.outline.radius > 0 || !(solids.isExact || (shape.isBox && solid.isBox))) return false;
  faces.offsetX = delta.dx * solid.time;
  faces.offsetY = delta.dy * solid.time;
  faces.tolerance = shape.touchDistance;
  if (isFarFromCorner(shape, solid, faces)) return false;
  return faces.findCorner(shape.convex, solids.getConvex(solid));
}

/** A fast test for the most frequent hit: on a side of a box, which `shape` could slide along for a probe's length. */
function isFarFromCorner(shape: MovingShape, solid: Solid, { offsetX, offsetY }: TouchingFaces): boolean {
  const { normalX, normalY, box } = solid;
  if (!solid.isBox || (normalX !== 0 && normalY !== 0)) return false;
  const { extent } = shape;
  const normalAxis = normalX === 0 ? MIN_Y : MIN_X;
  const tangentAxis = 1 - normalAxis;
  const position = normalX === 0 ? shape.x + offsetX : shape.y + offsetY;
  // The extent along the side of the vertices that touch it.
  let min = extent[tangentAxis];
  let max = extent[tangentAxis + 2];
  if (!shape.isBox) {
    const { xy, start, end } = shape.outline;
    const support = extent[normalX + normalY > 0 ? normalAxis : normalAxis + 2];
    min = Infinity;
    max = -Infinity;
    for (let v = start; v < end; v += 2) {
      if (xy[v + normalAxis] !== support) continue;
      min = Math.min(min, xy[v + tangentAxis]);
      max = Math.max(max, xy[v + tangentAxis]);
    }
  }
  const margin = PROBE_LENGTH * shape.touchDistance;
  return position + max - box[tangentAxis] > margin && box[tangentAxis + 2] - position - min > margin;
}

/** Replaces `hit` with the face of the lowest rank, among the solids that block `shape` at its position. */
function selectExposedFace(context: CharacterContext, shape: MovingShape, delta: Delta, hit: Contact): void {
  const { solids, faces, cornerProbe } = context;
  const scale = (PROBE_LENGTH * shape.touchDistance) / Math.sqrt(delta.dx * delta.dx + delta.dy * delta.dy);
  cornerProbe.dx = delta.dx * scale;
  cornerProbe.dy = delta.dy * scale;
  queryNeighbourhood(solids, shape, PROBE_LENGTH);

  let lowestRank = Infinity;
  for (let index = 0; index < solids.count && lowestRank > FLAT_CONTACT_RANK; index++) {
    const solid = solids.found[index];
    if (!solids.sweepAgainst(shape, cornerProbe, solid) || solid.time * PROBE_LENGTH > MAX_TIE_DISTANCE) continue;
    // A one-way platform blocks only with the face that the sweep reports.
    if (solid.isOneWay || !isAtCorner(context, shape, solid, cornerProbe)) {
      hit.copy(solid).depth = 0;
      lowestRank = FLAT_CONTACT_RANK;
      continue;
    }
    for (let side = -1; side <= 1; side += 2) {
      const face = side < 0 ? faces.first : faces.last;
      const rank = rankFace(context, shape, face, side);
      const isTieWinner = rank === lowestRank && computeClosingSpeed(face, delta) < computeClosingSpeed(hit, delta);
      if (rank >= lowestRank && !isTieWinner) continue;
      lowestRank = rank;
      hit.copy(solid);
      hit.normalX = face.normalX;
      hit.normalY = face.normalY;
      hit.depth = Math.max(0, face.depth);
    }
  }
}

/** Slides `shape` along `face`, away from the corner. `side` is -1 for the corner's first face, and 1 for its last. */
function rankFace(context: CharacterContext, shape: MovingShape, face: TouchingFace, side: number): number {
  const { solids, frame } = context;
  const { x, y, touchDistance } = shape;
  const length = side * PROBE_LENGTH * touchDistance;
  shape.moveTo(x - face.normalY * length, y + face.normalX * length);
  let maxDepth = 0;
  for (let index = 0; index < solids.count; index++) {
    const solid = solids.found[index];
    if (solids.overlaps(shape, solid)) maxDepth = Math.max(maxDepth, solid.depth);
  }
  shape.moveTo(x, y);
  if (maxDepth > 2 * touchDistance) return maxDepth;
  return frame.getNormalVertical(face) >= context.groundCosine ? EXPOSED_GROUND_RANK : EXPOSED_RANK;
}

/** Of two faces of equal rank, the one with the lower closing speed deflects the move less. */
function computeClosingSpeed({ normalX, normalY }: TouchingFace, { dx, dy }: Delta): number {
  return -(dx * normalX + dy * normalY);
}

/**
 * Ray traversal of a quadtree: visit a node's own boxes, then descend into its quadrants in the order that the ray
 * enters them, until the next is entered later than the nearest hit so far. Every ray tests all the boxes that straddle
 * the root's dividing lines. `ray.ts` describes `visit`.
 */
import { copyBox, MAX_X, MAX_Y, MIN_X, MIN_Y } from '../geometry/boxes.ts';
import { ensureCapacity } from '../buffers.ts';
import { LOWER, RIGHT, type Quadtree } from './quadtree.ts';
import type { Ray, RayVisitor } from './ray.ts';
import { NO_CHILDREN, type WorkCounters } from './strategy.ts';

/**
 * Two parallel stacks that every cast reuses: the region that contains a node's boxes, and the time at which the ray
 * enters it. The root is in slot 0, followed by four slots for each level of the current path. Only dividing lines
 * bound a region, so the outer ones extend to infinity.
 */
let regions = Float64Array.of(-Infinity, -Infinity, Infinity, Infinity);
let entryTimes = new Float64Array(0);

export function castThroughQuadtree(tree: Quadtree, ray: Ray, visit: RayVisitor, work: WorkCounters): void {
  traverseNode(tree, 0, 0, ray, visit, work);
}

function traverseNode(
  tree: Quadtree,
  node: number,
  slot: number,
  ray: Ray,
  visit: RayVisitor,
  work: WorkCounters,
): void {
  const { start, ownStart, end, firstChild } = tree.nodes;
  work.visits++;
  for (let itemSlot = ownStart[node]; itemSlot < end[node]; itemSlot++) visit(tree.items[itemSlot]);
  if (firstChild[node] === NO_CHILDREN) return;

  // The first of the next level's four slots.
  const firstSlot = 4 * ((slot + 3) >> 2) + 1;
  regions = ensureCapacity(regions, 4 * (firstSlot + 4));
  entryTimes = ensureCapacity(entryTimes, firstSlot + 4);
  for (let quadrant = 0; quadrant < 4; quadrant++) {
    const child = firstChild[node] + quadrant;
    entryTimes[firstSlot + quadrant] = Infinity;
    if (start[child] === end[child]) continue;
    copyBox(regions, slot, regions, firstSlot + quadrant);
    clipRegion(tree, node, quadrant, 4 * (firstSlot + quadrant));
    entryTimes[firstSlot + quadrant] = ray.computeEntryTime(regions, firstSlot + quadrant).entryTime;
    work.nodeTests++;
  }
  for (let visitedCount = 0; visitedCount < 4; visitedCount++) {
    let nearest = firstSlot;
    for (let other = firstSlot + 1; other < firstSlot + 4; other++)
      if (entryTimes[other] < entryTimes[nearest]) nearest = other;
    if (entryTimes[nearest] > ray.maxTime) return;
    entryTimes[nearest] = Infinity;
    traverseNode(tree, firstChild[node] + nearest - firstSlot, nearest, ray, visit, work);
  }
}

/** Clips the region of `node`, which is at `offset` in `regions`, to that of one quadrant. */
function clipRegion({ nodes, slack }: Quadtree, node: number, quadrant: number, offset: number): void {
  const overhang = slack * nodes.halfSide[node];
  if (quadrant & RIGHT) regions[offset + MIN_X] = Math.max(regions[offset + MIN_X], nodes.centreX[node] - overhang);
  else regions[offset + MAX_X] = Math.min(regions[offset + MAX_X], nodes.centreX[node] + overhang);
  if (quadrant & LOWER) regions[offset + MIN_Y] = Math.max(regions[offset + MIN_Y], nodes.centreY[node] - overhang);
  else regions[offset + MAX_Y] = Math.min(regions[offset + MAX_Y], nodes.centreY[node] + overhang);
}

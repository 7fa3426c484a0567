/**
 * Ray traversal of a BVH, front to back: descend into the child that the ray enters first, and into the other only if
 * the ray enters it no later than the nearest hit so far. The children's boxes may overlap, so a hit in the first does
 * not by itself end the search. A ray costs about O(log n). `ray.ts` describes `visit`.
 */
import type { Bvh } from './bvh.ts';
import type { Ray, RayVisitor } from './ray.ts';
import { NO_CHILDREN, type WorkCounters } from './strategy.ts';

export function castThroughBvh(bvh: Bvh, ray: Ray, visit: RayVisitor, work: WorkCounters): void {
  if (bvh.nodes.count === 0) return;
  work.nodeTests++;
  if (ray.computeEntryTime(bvh.nodes.boxes, 0).entryTime <= ray.maxTime) traverseNode(bvh, 0, ray, visit, work);
}

function traverseNode(bvh: Bvh, node: number, ray: Ray, visit: RayVisitor, work: WorkCounters): void {
  const { boxes, start, end, firstChild } = bvh.nodes;
  const first = firstChild[node];
  work.visits++;
  if (first === NO_CHILDREN) {
    for (let slot = start[node]; slot < end[node]; slot++) visit(bvh.splitter.items[slot]);
    return;
  }
  work.nodeTests += 2;
  const firstTime = ray.computeEntryTime(boxes, first).entryTime;
  const secondTime = ray.computeEntryTime(boxes, first + 1).entryTime;
  const nearer = secondTime < firstTime ? first + 1 : first;
  const further = secondTime < firstTime ? first : first + 1;
  if (Math.min(firstTime, secondTime) <= ray.maxTime) traverseNode(bvh, nearer, ray, visit, work);
  if (Math.max(firstTime, secondTime) <= ray.maxTime) traverseNode(bvh, further, ray, visit, work);
}

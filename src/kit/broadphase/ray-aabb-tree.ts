/**
 * Ray traversal of an `AabbTree`, front to back: descend into the child that the ray enters first, and into the other
 * only if the ray enters it no later than the nearest hit so far. A near hit thus prunes most of the tree, and a ray
 * costs about O(log n). `ray.ts` describes `visit`.
 */
import { NULL_NODE, type AabbTree } from './aabb-tree.ts';
import type { Ray, RayVisitor } from './ray.ts';
import type { WorkCounters } from './strategy.ts';

export function castThroughTree(tree: AabbTree, ray: Ray, visit: RayVisitor, work?: WorkCounters): void {
  if (tree.root === NULL_NODE) return;
  if (work) work.nodeTests++;
  if (ray.computeEntryTime(tree.boxes, tree.root).entryTime <= ray.maxTime)
    traverseNode(tree, tree.root, ray, visit, work);
}

function traverseNode(tree: AabbTree, node: number, ray: Ray, visit: RayVisitor, work: WorkCounters | undefined): void {
  // Leaf i is node 2 i.
  if ((node & 1) === 0) return visit(node >> 1);
  if (work) {
    work.visits++;
    work.nodeTests += 2;
  }
  const left = tree.left[node];
  const right = tree.right[node];
  const leftTime = ray.computeEntryTime(tree.boxes, left).entryTime;
  const rightTime = ray.computeEntryTime(tree.boxes, right).entryTime;
  if (Math.min(leftTime, rightTime) <= ray.maxTime)
    traverseNode(tree, leftTime <= rightTime ? left : right, ray, visit, work);
  if (Math.max(leftTime, rightTime) <= ray.maxTime)
    traverseNode(tree, leftTime <= rightTime ? right : left, ray, visit, work);
}

/**
 * The bounding volume hierarchy (BVH), a broad phase.
 *
 * Split the boxes into two groups of neighbours, and split each group again,
 * down to single boxes. Each node stores the bounds of its group. If the
 * bounds of two nodes do not overlap, that one test rules out every pair
 * between the two groups.
 *
 * Cost: O(n log² n) to build for n boxes, since each level is sorted. The
 * search adapts to clusters, empty space and mixed sizes.
 *
 * Scope: boxes with a positive width and height. Touching is not overlapping.
 *
 * From Collision Lab, under the MIT licence. Units are px; y points down.
 */

export type Box = { minX: number; minY: number; maxX: number; maxY: number };
export type Pair = [i: number, j: number];
type Leaf = { bounds: Box; index: number };
type Branch = { bounds: Box; left: TreeNode; right: TreeNode };
type TreeNode = Leaf | Branch;

/** Returns the indices of each pair of boxes that overlap, with i < j. */
export function findPairs(boxes: Box[]): Pair[] {
  const leaves = boxes.map((bounds, index) => ({ bounds, index }));
  const pairs: Pair[] = [];
  if (leaves.length > 0) collectPairsWithin(buildNode(leaves), pairs);
  return pairs;
}

function buildNode(leaves: Leaf[]): TreeNode {
  if (leaves.length === 1) return leaves[0];

  // 1. Find the bounds of the whole group.
  const bounds = leaves.map((leaf) => leaf.bounds).reduce(mergeBoxes);

  // 2. Sort the group along the longer side of those bounds.
  const isWide = bounds.maxX - bounds.minX > bounds.maxY - bounds.minY;
  const edge = isWide ? 'minX' : 'minY';
  const sorted = leaves.toSorted((a, b) => a.bounds[edge] - b.bounds[edge]);

  // 3. Split it at the median, which keeps the tree balanced.
  const middle = Math.floor(sorted.length / 2);
  const left = buildNode(sorted.slice(0, middle));
  const right = buildNode(sorted.slice(middle));
  return { bounds, left, right };
}

/** A pair is within the left child, within the right, or between the two. */
function collectPairsWithin(node: TreeNode, pairs: Pair[]): void {
  if ('index' in node) return;
  collectPairsWithin(node.left, pairs);
  collectPairsWithin(node.right, pairs);
  collectPairsBetween(node.left, node.right, pairs);
}

/** Finds the pairs that have one box under `a` and the other under `b`. */
function collectPairsBetween(a: TreeNode, b: TreeNode, pairs: Pair[]): void {
  if (!boxesOverlap(a.bounds, b.bounds)) return;
  // Swapping the arguments makes the two subtrees descend in turn.
  if ('left' in a) {
    collectPairsBetween(b, a.left, pairs);
    collectPairsBetween(b, a.right, pairs);
  } else if ('left' in b) {
    collectPairsBetween(b, a, pairs);
  } else {
    pairs.push([Math.min(a.index, b.index), Math.max(a.index, b.index)]);
  }
}

function mergeBoxes(a: Box, b: Box): Box {
  return {
    minX: Math.min(a.minX, b.minX),
    minY: Math.min(a.minY, b.minY),
    maxX: Math.max(a.maxX, b.maxX),
    maxY: Math.max(a.maxY, b.maxY),
  };
}

function boxesOverlap(a: Box, b: Box): boolean {
  const overlapsOnX = a.minX < b.maxX && b.minX < a.maxX;
  const overlapsOnY = a.minY < b.maxY && b.minY < a.maxY;
  return overlapsOnX && overlapsOnY;
}

// Example: box 0 overlaps box 1, and box 4 overlaps box 5.
export const input = {
  boxes: [
    { minX: 20, minY: 24, maxX: 84, maxY: 56 },
    { minX: 48, minY: 40, maxX: 104, maxY: 90 },
    { minX: 200, minY: 14, maxX: 226, maxY: 40 },
    { minX: 224, minY: 46, maxX: 280, maxY: 80 },
    { minX: 140, minY: 140, maxX: 180, maxY: 176 },
    { minX: 164, minY: 160, maxX: 212, maxY: 216 },
  ],
};

if (import.meta.main) {
  console.log(findPairs(input.boxes));
}

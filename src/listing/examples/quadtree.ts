/**
 * The quadtree, a broad phase.
 *
 * A square node that holds too many boxes is split into four quadrants. Each
 * box that fits in a quadrant moves down to that child, and a box that
 * crosses a dividing line stays. So a box can overlap only those in its own
 * node, its ancestors or its descendants.
 *
 * Cost: about O(n log n) for n small boxes, however they are clustered. It
 * approaches O(n²) when many boxes cross the dividing lines.
 *
 * Scope: boxes with a positive width and height. Boxes outside the root
 * square are found too, but more slowly. Touching is not overlapping.
 *
 * From Collision Lab, under the MIT licence. Units are px; y points down.
 */

export type Box = { minX: number; minY: number; maxX: number; maxY: number };
export type Pair = [i: number, j: number];

/** `x` and `y` are the centre. */
export type Square = { x: number; y: number; halfSize: number };
export type TreeNode = {
  square: Square;
  indices: number[];
  children: TreeNode[];
};

/** These are small so that the example splits. Try 8 and 8 in a game. */
export const CAPACITY = 2;
export const MAX_DEPTH = 3;

/** Returns the indices of each pair of boxes that overlap, with i < j. */
export function findPairs(boxes: Box[], world: Square): Pair[] {
  const root = buildNode(boxes, [...boxes.keys()], world, 0);
  const pairs: Pair[] = [];
  collectPairs(boxes, root, [], pairs);
  return pairs;
}

function buildNode(
  boxes: Box[],
  indices: number[],
  square: Square,
  depth: number,
): TreeNode {
  // 1. A node with few boxes is a leaf.
  if (indices.length <= CAPACITY || depth === MAX_DEPTH) {
    return { square, indices, children: [] };
  }

  // 2. Assign each box to a quadrant, or keep it in this node.
  const kept: number[] = [];
  const quadrants: number[][] = [[], [], [], []];
  for (const i of indices) {
    const quadrant = findQuadrant(square, boxes[i]);
    if (quadrant === -1) kept.push(i);
    else quadrants[quadrant].push(i);
  }

  // 3. Build a child for each quadrant that has boxes.
  const node: TreeNode = { square, indices: kept, children: [] };
  const halfSize = square.halfSize / 2;
  for (const [quadrant, members] of quadrants.entries()) {
    if (members.length === 0) continue;
    const x = square.x + (quadrant % 2 === 0 ? -halfSize : halfSize);
    const y = square.y + (quadrant < 2 ? -halfSize : halfSize);
    const child = buildNode(boxes, members, { x, y, halfSize }, depth + 1);
    node.children.push(child);
  }
  return node;
}

/** Returns 0 to 3 in reading order, or -1 if `box` crosses a dividing line. */
function findQuadrant({ x, y }: Square, box: Box): number {
  if (box.minX < x && box.maxX > x) return -1;
  if (box.minY < y && box.maxY > y) return -1;
  return (box.minX >= x ? 1 : 0) + (box.minY >= y ? 2 : 0);
}

/** `inherited` lists the boxes of ancestors that reach into `node`. */
function collectPairs(
  boxes: Box[],
  node: TreeNode,
  inherited: number[],
  pairs: Pair[],
): void {
  // 1. Test each box against the inherited boxes and the earlier ones here.
  const candidates = [...inherited];
  for (const j of node.indices) {
    for (const i of candidates) {
      if (boxesOverlap(boxes[i], boxes[j])) {
        pairs.push(i < j ? [i, j] : [j, i]);
      }
    }
    candidates.push(j);
  }

  // 2. Pass each child the boxes that reach its side of both dividing lines.
  const { x, y } = node.square;
  for (const child of node.children) {
    const reaching = candidates.filter((i) => {
      const { minX, minY, maxX, maxY } = boxes[i];
      const reachesOnX = child.square.x < x ? minX < x : maxX > x;
      const reachesOnY = child.square.y < y ? minY < y : maxY > y;
      return reachesOnX && reachesOnY;
    });
    collectPairs(boxes, child, reaching, pairs);
  }
}

function boxesOverlap(a: Box, b: Box): boolean {
  const overlapsOnX = a.minX < b.maxX && b.minX < a.maxX;
  const overlapsOnY = a.minY < b.maxY && b.minY < a.maxY;
  return overlapsOnX && overlapsOnY;
}

// Example: box 0 overlaps box 1, and box 4 overlaps box 5.
export const input = {
  world: { x: 160, y: 160, halfSize: 156 },
  boxes: [
    { minX: 14, minY: 16, maxX: 50, maxY: 48 },
    { minX: 36, minY: 36, maxX: 68, maxY: 68 },
    { minX: 100, minY: 96, maxX: 132, maxY: 128 },
    { minX: 220, minY: 40, maxX: 270, maxY: 80 },
    { minX: 135, minY: 180, maxX: 205, maxY: 215 },
    { minX: 190, minY: 200, maxX: 236, maxY: 244 },
    { minX: 262, minY: 264, maxX: 304, maxY: 304 },
  ],
};

if (import.meta.main) {
  console.log(findPairs(input.boxes, input.world));
}

import type { Mark } from '../../drawing/mark.ts';
import { CAPACITY, type Box, type input, type Pair, type Square, type TreeNode } from '../examples/quadtree.ts';
import { createBoxHandles, drawOutlines, drawRegion, getCentre, getCorners, type Figure } from '../figure.ts';
import { describePairs, describeTestCount, formatBoxList, formatCount } from '../format.ts';
import { createMark, type StyleName } from '../marks.ts';

type Scope = Record<'i' | 'j' | 'quadrant', number> &
  Record<'indices' | 'kept' | 'reaching', number[]> &
  Record<'node' | 'child', TreeNode> & { square: Square };

const QUADRANT_NAMES = ['upper left', 'upper right', 'lower left', 'lower right'];

function getBounds({ x, y, halfSize }: Square): Box {
  return { minX: x - halfSize, minY: y - halfSize, maxX: x + halfSize, maxY: y + halfSize };
}

function drawDividingLines({ x, y, halfSize }: Square, styleName: StyleName): Mark[] {
  return [
    createMark(styleName, 'faint', [
      [x - halfSize, y],
      [x + halfSize, y],
    ]),
    createMark(styleName, 'faint', [
      [x, y - halfSize],
      [x, y + halfSize],
    ]),
  ];
}

function describeSplitDecision(boxCount: number, isLeaf: unknown): string {
  if (!isLeaf) return `That is more than its capacity of ${CAPACITY}, so they are sorted into quadrants.`;
  if (boxCount > CAPACITY) return 'It is as deep as the tree may go, so it stays whole.';
  return `That is within its capacity of ${CAPACITY}, so it stays whole.`;
}

export const figure: Figure<typeof input, Pair[], Scope> = {
  height: 320,
  handles: createBoxHandles(7),

  createExplainers({ boxes, world }) {
    const worldCorners = getCorners(getBounds(world));
    /** The root's border, then the dividing lines so far, then the pairs found so far. */
    const background = [createMark('line', 'faint', [...worldCorners, worldCorners[0]])];
    let testCount = 0;
    const drawScene = (square: Square, indices: number[]): Mark[] => [
      ...drawRegion(getBounds(square)),
      ...background,
      ...drawOutlines(boxes, indices),
    ];

    return {
      buildNode: {
        'if (indices.length': ({ square, indices }, isLeaf) => [
          `This square holds ${formatBoxList(indices)}. ${describeSplitDecision(indices.length, isLeaf)}`,
          ...drawScene(square, indices),
        ],
        'const quadrant =': ({ square, i, quadrant }) => [
          quadrant === -1
            ? `Box ${i} lies across a cut, so it stays in this square.`
            : `Box ${i} goes to the ${QUADRANT_NAMES[quadrant]} quadrant.`,
          ...drawScene(square, [i]),
          ...drawDividingLines(square, 'guide'),
        ],
        'const node': ({ square, indices, kept }) => {
          background.push(...drawDividingLines(square, 'line'));
          return [
            `The square is cut in four. It hands down ${formatCount(indices.length - kept.length, 'box', 'boxes')}, and keeps ${formatBoxList(kept)}.`,
            ...drawScene(square, kept),
          ];
        },
      },
      collectPairs: {
        'const candidates': ({ node: { square, indices } }) => [
          `${square === world ? 'The tree is built, and the search starts at its root.' : 'Search this square.'} It has ${formatBoxList(indices)} of its own.`,
          ...drawScene(square, indices),
        ],
        'if (boxesOverlap': ({ node, i, j }, isOverlapping) => {
          testCount++;
          if (isOverlapping) background.push(createMark('bar', 'text', [getCentre(boxes[i]), getCentre(boxes[j])]));
          return [
            `Test box ${j} against box ${i}. They ${isOverlapping ? 'overlap, so the pair is kept' : 'do not overlap'}.`,
            ...drawScene(node.square, [i, j]),
          ];
        },
        'const reaching': ({ node, child: { square }, reaching }) => {
          const quadrant = (square.x > node.square.x ? 1 : 0) + (square.y > node.square.y ? 2 : 0);
          return [
            `Go down to the ${QUADRANT_NAMES[quadrant]} quadrant. ${reaching.length > 0 ? `Take along what reaches into it from larger squares: ${formatBoxList(reaching)}` : 'No box of a larger square reaches into it'}.`,
            ...drawScene(square, reaching),
          ];
        },
      },
      findPairs: {
        'return pairs': () => [describeTestCount(testCount, boxes.length), ...background],
      },
    };
  },

  describeResult: describePairs,
};

import type { Mark } from '../../drawing/mark.ts';
import type { Box, input, Pair } from '../examples/grid.ts';
import { createBoxHandles, drawOutlines, drawRegion, getCentre, getCorners, type Figure } from '../figure.ts';
import { describePairs, describeTestCount, formatBoxList, formatCount } from '../format.ts';
import { createMark } from '../marks.ts';

type Scope = Record<'left' | 'top' | 'right' | 'bottom' | 'row' | 'column' | 'cell' | 'i' | 'j', number> & {
  indices: number[];
};

export const figure: Figure<typeof input, Pair[], Scope> = {
  height: 256,
  handles: createBoxHandles(6),

  createExplainers({ boxes, grid: { cellSize, columnCount, rowCount } }) {
    /** Returns the bounds of an inclusive range of columns and rows. */
    const getCellBounds = (left: number, top: number, right = left, bottom = top): Box => ({
      minX: left * cellSize,
      minY: top * cellSize,
      maxX: (right + 1) * cellSize,
      maxY: (bottom + 1) * cellSize,
    });
    /** The grid lines, then the entries inserted so far, then the pairs found so far. */
    const background = [
      ...Array.from({ length: columnCount + 1 }, (_, column) => getCellBounds(column, 0, column - 1, rowCount - 1)),
      ...Array.from({ length: rowCount + 1 }, (_, row) => getCellBounds(0, row, columnCount - 1, row - 1)),
    ]
      .map(getCorners)
      .map(([start, , end]) => createMark('line', 'faint', [start, end]));
    let testCount = 0;

    const drawScene = (region: Box, indices: number[]): Mark[] => [
      ...drawRegion(region),
      ...background,
      ...drawOutlines(boxes, indices),
    ];
    const drawCell = (cell: number, indices: number[]): Mark[] =>
      drawScene(getCellBounds(cell % columnCount, Math.floor(cell / columnCount)), indices);

    return {
      findPairs: {
        'const [left': ({ i, left, top }) => [
          `Dividing by the cell size puts the top left corner of box ${i} in column ${left}, row ${top}.`,
          ...drawScene(getCellBounds(left, top), [i]),
          createMark('dot', 'text', [[boxes[i].minX, boxes[i].minY]]),
        ],
        'const [right': ({ i, left, top, right, bottom }) => [
          `Its opposite corner is in column ${right}, row ${bottom}. So box ${i} goes into ${formatCount((right - left + 1) * (bottom - top + 1), 'cell')}.`,
          ...drawScene(getCellBounds(left, top, right, bottom), [i]),
          createMark('dot', 'text', [[boxes[i].maxX, boxes[i].maxY]]),
        ],
        'cells[row': ({ i, row, column }) => {
          const bounds = getCellBounds(column, row);
          background.push(createMark('dot', i, [[bounds.minX + 7 + 10 * i, bounds.minY + 7]]));
          return [
            `Box ${i} gets an entry in the cell at column ${column}, row ${row}. Each dot is one entry.`,
            ...drawScene(bounds, [i]),
          ];
        },
        'const indices': ({ cell, indices }) => {
          if (indices.length === 0) return undefined;
          return [
            `Cell ${cell} holds ${formatBoxList(indices)}${indices.length < 2 ? ', so it has no pair to test' : ''}.`,
            ...drawCell(cell, indices),
          ];
        },
        'if (cell !==': ({ cell, i, j }, isRepeated) =>
          isRepeated
            ? [
                `Boxes ${i} and ${j} have already met in an earlier cell, so the pair is skipped.`,
                ...drawCell(cell, [i, j]),
              ]
            : undefined,
        'if (boxesOverlap': ({ cell, i, j }, isOverlapping) => {
          testCount++;
          if (isOverlapping) background.push(createMark('bar', 'text', [getCentre(boxes[i]), getCentre(boxes[j])]));
          return [
            `Test box ${i} against box ${j}. They ${isOverlapping ? 'overlap, so the pair is kept' : 'share a cell, but do not overlap'}.`,
            ...drawCell(cell, [i, j]),
          ];
        },
        'return pairs': () => [describeTestCount(testCount, boxes.length), ...background],
      },
    };
  },

  describeResult: describePairs,
};

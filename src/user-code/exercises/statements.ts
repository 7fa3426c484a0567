/** The exercise statements. They list every rule that a judge applies. Text between backticks is code. */
import { formatCount } from '../../support/format.ts';
import type { ExerciseId } from './ids.ts';

export interface Statement {
  /** The name of the function to implement. */
  name: string;
  /** The names of the parameters that are single boxes. */
  boxNames: string[];
  /** The name of the parameter that is an array of boxes. */
  listName?: string;
  task: string;
  rules: string[];
  hint: string;
  starter: string;
}

/**
 * The size and step limit of the grid's workloads. A grid needs a fraction of `steps`, brute force five times as many.
 */
export const WORKLOAD = { boxes: 2000, steps: 400_000 };

const BOX =
  'A box is `{ minX, minY, maxX, maxY }`, and y points down. Its width and height are more than 0. Any coordinate can be negative or a fraction.';

const OVERLAPS = `function overlaps(a, b) {
  return a.minX < b.maxX && a.maxX > b.minX &&
         a.minY < b.maxY && a.maxY > b.minY;
}
`;

export const STATEMENTS: Record<ExerciseId, Statement> = {
  'box-test': {
    name: 'overlaps',
    boxNames: ['a', 'b'],
    task: 'Return `true` if the boxes `a` and `b` overlap, and `false` if they do not.',
    rules: [
      BOX,
      'Boxes overlap if they share some area. That includes one box inside the other.',
      'Touching along an edge or at a corner is not overlapping.',
    ],
    hint: 'Look at x alone. The boxes share a stretch of it if `a` starts before `b` ends, and `a` ends after `b` starts. They overlap if that is true on y too.',
    starter: `function overlaps(a, b) {
  // Compare a.minX, a.maxX, a.minY and a.maxY with b's.
  return false;
}
`,
  },
  'shortest-push': {
    name: 'shortestPush',
    boxNames: ['a', 'b'],
    task: 'Return the minimum translation vector (MTV): the shortest move `{ x, y }` that takes box `a` out of box `b`, which stays where it is.',
    rules: [
      BOX,
      'After the move the boxes touch, with no gap. Touching is not overlapping.',
      'If the boxes do not overlap, return `{ x: 0, y: 0 }`.',
      'One box can be inside the other. The MTV must still take `a` all the way out.',
      'If several vectors are equally short, any of them is right.',
    ],
    hint: 'There are four ways out: left, right, up and down. To leave by the left, `a` must move `a.maxX - b.minX`. Work out all four distances. If any is 0 or less, the boxes do not overlap. Otherwise take the smallest.',
    starter: `function shortestPush(a, b) {
  // How far must a go to leave b by each of its four sides?
  return { x: 0, y: 0 };
}
`,
  },
  'axis-separated': {
    name: 'move',
    boxNames: ['box'],
    listName: 'walls',
    task: 'Move `box` by `dx`, and then by `dy`, among the boxes in the array `walls`. Return the box where it ends.',
    rules: [
      BOX,
      'On each axis the box stops against the nearest wall in its way, with no gap. It keeps its size.',
      'The step on x comes first. The step on y starts where that one ended, even if it was blocked.',
      'Touching is not overlapping, so the box slides freely along a wall that it touches.',
      'The box starts outside every wall, though it may touch some. Walls come in any order, and may overlap each other.',
      'A step can be negative or 0. It is never longer than the box is on that axis, so it cannot jump a wall.',
    ],
    hint: 'Add `dx` to `minX` and `maxX`. Then, for each wall that the box now overlaps, shift the box back the way it came: by `box.maxX - wall.minX` if it was going right. Only when every wall is done, do the same with `dy`.',
    starter: `function move(box, dx, dy, walls) {
  box.minX += dx;
  box.maxX += dx;
  // Back out of any wall here.

  box.minY += dy;
  box.maxY += dy;
  // And here.

  return box;
}

${OVERLAPS}`,
  },
  'slab-sweep': {
    name: 'sweep',
    boxNames: ['box', 'wall'],
    task: '`box` moves in a straight line by `dx` and `dy`. Return `{ time, normalX, normalY }` for the moment when it hits the box `wall`, or `null` if it does not.',
    rules: [
      BOX,
      '`time` is the share of the move that is made before the hit, from 0 to 1. If they meet only at the very end, a time of 1 and `null` are both right.',
      'The normal is 1 long and points out of the face that was hit. For the left face, `normalX` is -1 and `normalY` is 0. Where corner hits corner, either face is right.',
      'It is a hit only if going on would overlap. Sliding along a face, brushing a corner and moving away are not hits.',
      'The boxes never overlap at the start. They may touch, and moving into the wall is then a hit at time 0.',
      '`dx` and `dy` can be negative, and either or both can be 0.',
    ],
    hint: 'For each axis, find when the boxes start to overlap on it and when they stop. Going right, those times are `(wall.minX - box.maxX) / dx` and `(wall.maxX - box.minX) / dx`. If `dx` is 0, do not divide: on x they overlap always or never. The hit is at the later start, if that comes before the earlier stop and within the move.',
    starter: `function sweep(box, dx, dy, wall) {
  // When do the boxes start and stop overlapping on x? And on y?
  return null;
}
`,
  },
  grid: {
    name: 'findPairs',
    boxNames: [],
    listName: 'boxes',
    task: 'Return every pair of overlapping boxes in the array `boxes`, as indices: `[[0, 1], [2, 5]]`. Use a grid of square cells, each `cellSize` wide, so that you need not test every pair.',
    rules: [
      BOX,
      'Touching is not overlapping, and no box pairs with itself.',
      'List each pair once. The pairs, and the two indices of a pair, can be in any order.',
      'A box can cover many cells, and the array can be empty.',
      `On ${formatCount(WORKLOAD.boxes)} small boxes that are spread out, your code may take ${formatCount(WORKLOAD.steps)} steps. A step is one turn of a loop, or one call of a function that you wrote. The starter finds the right pairs, but takes too many steps.`,
    ],
    hint: 'Keep a `Map` from a key such as `column + "," + row` to an array of indices. A box covers the columns from `Math.floor(minX / cellSize)` to `Math.ceil(maxX / cellSize) - 1`, and the rows likewise. Test it against the boxes that are already in those cells, then add it. Two boxes can share several cells, so note the pairs that you have seen in a `Set`.',
    starter: `function findPairs(boxes, cellSize) {
  const pairs = [];
  // This tests every pair. Test only boxes that share a cell.
  for (let i = 0; i < boxes.length; i++) {
    for (let j = i + 1; j < boxes.length; j++) {
      if (overlaps(boxes[i], boxes[j])) pairs.push([i, j]);
    }
  }
  return pairs;
}

${OVERLAPS}`,
  },
};

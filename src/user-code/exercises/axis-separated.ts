/** On each axis the box moves by its delta, clamped to the nearest blocking wall. */
import {
  getCenter,
  EDGES,
  hasOverlap,
  generateCases,
  computeOverlapSize,
  translateBox,
  transposeBox,
  type Box,
  type Case,
} from './cases.ts';
import { formatFields, isNear, readFields, type Problem } from './problem.ts';

function computeTravelInX(box: Box, dx: number, walls: Box[]): number {
  const gaps = walls
    .filter((wall) => wall.minY < box.maxY && wall.maxY > box.minY)
    .map((wall) => (dx > 0 ? wall.minX - box.maxX : box.minX - wall.maxX))
    .filter((gap) => gap >= 0);
  return Math.sign(dx) * Math.min(Math.abs(dx), ...gaps);
}

function computeEndBox({ boxes: [box, ...walls], move }: Case): Box {
  const [dx, dy] = move!;
  const x = computeTravelInX(box, dx, walls);
  const y = computeTravelInX(transposeBox(translateBox(box, x, 0)), dy, walls.map(transposeBox));
  return translateBox(box, x, y);
}

export const axisSeparated: Problem<Box> = {
  cases: () =>
    generateCases(300, ({ createBox, getNumber, pickItem }) => {
      const mover = createBox();
      const walls = Array.from({ length: pickItem([2, 4, 8]) }, createBox).filter((wall) => !hasOverlap(mover, wall));
      const [width, height] = [mover.maxX - mover.minX, mover.maxY - mover.minY];
      return { boxes: [mover, ...walls], move: [getNumber(-width, width), getNumber(-height, height)] };
    }),
  // A delta no larger than the box cannot tunnel, so discrete and swept solutions give the same result.
  meetsPreconditions: ({ boxes: [box, ...walls], move }) =>
    Math.abs(move![0]) <= box.maxX - box.minX &&
    Math.abs(move![1]) <= box.maxY - box.minY &&
    !walls.some((wall) => hasOverlap(box, wall)),
  getArguments: ({ boxes: [box, ...walls], move }) => [box, ...move!, walls],
  read: (value) => readFields(value, EDGES, 'a box with minX, minY, maxX and maxY'),
  solve: computeEndBox,
  findMistake(end, input) {
    const expected = computeEndBox(input);
    if (EDGES.every((edge) => isNear(end[edge], expected[edge]))) return undefined;
    const expectedAtEnd = translateBox(expected, end.minX - expected.minX, end.minY - expected.minY);
    if (!isNear(end.maxX, expectedAtEnd.maxX) || !isNear(end.maxY, expectedAtEnd.maxY))
      return 'The box has changed its size.';
    const depths = input.boxes.slice(1).map((wall) => computeOverlapSize(end, wall));
    if (depths.some((depth) => depth > 0 && !isNear(depth, 0))) return 'The box ends inside a wall.';
    return isNear(end.minX, expected.minX)
      ? 'The box is in the right place on x, but not on y.'
      : 'The box is in the wrong place on x, which is the axis that moves first.';
  },
  show(box, { boxes: [start] }) {
    const [from, to] = [getCenter(start), getCenter(box)];
    return {
      words: formatFields(box),
      marks: [
        { kind: 'end', box },
        { kind: 'path', points: [from, [to[0], from[1]], to] },
      ],
    };
  },
};

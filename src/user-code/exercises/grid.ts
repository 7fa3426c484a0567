/** The reference solution is brute force, which the step limit forbids to the user's code. */
import { formatList } from '../../support/format.ts';
import { Random } from '../../support/random.ts';
import { InvalidResultError } from '../result.ts';
import { hasOverlap, generateCases, describeRelation, type Case } from './cases.ts';
import { createResultError, formatValue, type Problem } from './problem.ts';
import { WORKLOAD } from './statements.ts';

type Pair = [i: number, j: number];

const MAX_SHOWN_PAIRS = 8;

/** All layouts have equal area. Partitioning on one axis only is nearly quadratic on the row or the column. */
const LAYOUTS = [
  { layout: 'a square', width: 1024, height: 1024 },
  { layout: 'a long row', width: 32_768, height: 32 },
  { layout: 'a tall column', width: 32, height: 32_768 },
];

const getPairKey = ([i, j]: Pair): string => `${Math.min(i, j)} and ${Math.max(i, j)}`;

function findAllPairs({ boxes }: Case): Pair[] {
  const pairs: Pair[] = [];
  for (let i = 0; i < boxes.length; i++) {
    for (let j = i + 1; j < boxes.length; j++) if (hasOverlap(boxes[i], boxes[j])) pairs.push([i, j]);
  }
  return pairs;
}

export const grid: Problem<Pair[]> = {
  cases: () =>
    generateCases(60, ({ createBox, pickItem, span }) => ({
      boxes: Array.from({ length: pickItem([0, 1, 2, 2, 3, 3, 5, 12]) }, createBox),
      cellSize: span > 100 ? pickItem([100, 128]) : pickItem([4, 4, 5, 10]),
    })),
  // Shrinking must not make a box cover so many cells that a correct answer exceeds the step limit.
  meetsPreconditions: ({ boxes, cellSize }) =>
    boxes.every((box) => Math.max(box.maxX - box.minX, box.maxY - box.minY) <= 8 * cellSize!),
  getArguments: ({ boxes, cellSize }) => [boxes, cellSize],
  read(value, { boxes }) {
    if (!Array.isArray(value)) throw createResultError(value, 'an array of pairs, such as [[0, 1], [0, 2]]');
    return Array.from(value, (pair: unknown): Pair => {
      if (!Array.isArray(pair) || pair.length !== 2) {
        const found = Array.isArray(pair) ? `an array of length ${pair.length}` : formatValue(pair);
        throw new InvalidResultError(
          `Its list holds ${found}, but each item should be a pair of indices, such as [0, 1].`,
        );
      }
      for (const index of pair) {
        if (!Number.isInteger(index) || index < 0 || index >= boxes.length)
          throw new InvalidResultError(
            `One of its pairs holds ${formatValue(index)}, which is not the index of a box.`,
          );
      }
      return [pair[0], pair[1]];
    });
  },
  solve: findAllPairs,
  findMistake(pairs, input) {
    const seen = new Set<string>();
    for (const [i, j] of pairs) {
      const [a, b, key] = [input.boxes[i], input.boxes[j], getPairKey([i, j])];
      if (i === j) return `Box ${i} is paired with itself.`;
      if (!hasOverlap(a, b)) return `Boxes ${key} are in your list, but they ${describeRelation(a, b)}.`;
      if (seen.has(key)) return `Boxes ${key} are in your list more than once.`;
      seen.add(key);
    }
    const missed = findAllPairs(input).find((pair) => !seen.has(getPairKey(pair)));
    return missed && `Boxes ${getPairKey(missed)} overlap, but are not in your list.`;
  },
  show(pairs) {
    const shown = pairs.slice(0, MAX_SHOWN_PAIRS);
    const list = `[${shown.map(([i, j]) => `[${i}, ${j}]`).join(', ')}]`;
    return {
      words: pairs.length > MAX_SHOWN_PAIRS ? formatList([list, `${pairs.length - MAX_SHOWN_PAIRS} more`]) : list,
      marks: shown.map(([i, j]) => ({ kind: 'pair', i, j })),
    };
  },
  *workloads() {
    const random = new Random(1);
    const getRandomInteger = (low: number, high: number): number => Math.floor(random.nextInRange(low, high));
    for (const { layout, width, height } of LAYOUTS) {
      const boxes = Array.from({ length: WORKLOAD.boxes }, () => {
        const [minX, minY] = [getRandomInteger(-width / 2, width / 2), getRandomInteger(-height / 2, height / 2)];
        return { minX, minY, maxX: minX + getRandomInteger(2, 11), maxY: minY + getRandomInteger(2, 11) };
      });
      yield { layout, input: { boxes, cellSize: 16 } };
    }
  },
};

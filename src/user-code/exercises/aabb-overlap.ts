/** Two boxes overlap if their intersection has a positive width and height. */
import { hasOverlap, generateCases, describeRelation } from './cases.ts';
import { createResultError, type Problem } from './problem.ts';

export const aabbOverlap: Problem<boolean> = {
  cases: () => generateCases(200, ({ createBox }) => ({ boxes: [createBox(), createBox()] })),
  getArguments: ({ boxes }) => boxes,
  read(value) {
    if (typeof value !== 'boolean') throw createResultError(value, 'true or false');
    return value;
  },
  solve: ({ boxes: [a, b] }) => hasOverlap(a, b),
  findMistake: (result, { boxes: [a, b] }) =>
    result === hasOverlap(a, b) ? undefined : `The boxes ${describeRelation(a, b)}.`,
  show: (result) => ({ words: String(result), marks: result ? [{ kind: 'pair', i: 0, j: 1 }] : [] }),
};

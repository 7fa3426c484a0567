/** A translation is correct if it separates the boxes and no shorter translation does. */
import {
  getCenter,
  hasOverlap,
  generateCases,
  describeRelation,
  computeOverlapSize,
  translateBox,
  type Case,
} from './cases.ts';
import { formatFields, isNear, formatResultNumber, readFields, type Problem } from './problem.ts';

interface Translation {
  x: number;
  y: number;
}

const computeLength = ({ x, y }: Translation): number => Math.hypot(x, y);

/** Tests the zero vector, and every translation that aligns an edge of `a` with the opposite edge of `b`. */
function computeMtv({ boxes: [a, b] }: Case): Translation {
  const xs = [0, b.minX - a.maxX, b.maxX - a.minX];
  const ys = [0, b.minY - a.maxY, b.maxY - a.minY];
  return xs
    .flatMap((x) => ys.map((y) => ({ x, y })))
    .filter(({ x, y }) => !hasOverlap(translateBox(a, x, y), b))
    .sort((p, q) => computeLength(p) - computeLength(q))[0];
}

export const minimumTranslation: Problem<Translation> = {
  cases: () => generateCases(200, ({ createBox }) => ({ boxes: [createBox(), createBox()] })),
  getArguments: ({ boxes }) => boxes,
  read: (value) => readFields(value, ['x', 'y'], 'an object with x and y'),
  solve: computeMtv,
  findMistake(translation, input) {
    const [a, b] = input.boxes;
    const [length, mtvLength] = [computeLength(translation), computeLength(computeMtv(input))];
    if (mtvLength === 0)
      return isNear(length, 0) ? undefined : `The boxes ${describeRelation(a, b)}, so the MTV is zero.`;
    const remainingDepth = computeOverlapSize(translateBox(a, translation.x, translation.y), b);
    if (remainingDepth > 0 && !isNear(remainingDepth, 0)) return 'After your translation the boxes still overlap.';
    if (isNear(length, mtvLength)) return undefined;
    return `Your vector is ${formatResultNumber(length)} long, but one of ${formatResultNumber(mtvLength)} is enough.`;
  },
  show(translation, { boxes: [a] }) {
    const box = translateBox(a, translation.x, translation.y);
    return {
      words: formatFields(translation),
      marks: [
        { kind: 'end', box },
        { kind: 'path', points: [getCenter(a), getCenter(box)] },
      ],
    };
  },
};

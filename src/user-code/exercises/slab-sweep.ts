/** The reference solution is independent of the slab method: it moves the box to each facing side and tests contact. */
import { getCenter, hasOverlap, generateCases, translateBox, transposeBox, type Box, type Case } from './cases.ts';
import { formatFields, isNear, formatResultNumber, readFields, type Problem } from './problem.ts';
import type { Annotation } from './verdict.ts';

interface Hit {
  time: number;
  normalX: number;
  normalY: number;
}

interface Contact extends Hit {
  /** True if further motion would overlap. False for a grazing or sliding contact. */
  isHit: boolean;
}

function findContactInX(box: Box, dx: number, dy: number, wall: Box): Contact[] {
  const gap = dx > 0 ? wall.minX - box.maxX : box.minX - wall.maxX;
  const speed = Math.abs(dx);
  if (speed === 0 || gap < 0 || gap > speed) return [];
  // The box's extent past the wall's top and bottom at contact, multiplied by `speed` to avoid a division.
  const pastTop = (box.maxY - wall.minY) * speed + dy * gap;
  const pastBottom = (wall.maxY - box.minY) * speed - dy * gap;
  if (pastTop < 0 || pastBottom < 0) return [];
  const isHit = (pastTop > 0 || dy > 0) && (pastBottom > 0 || dy < 0);
  return [{ time: gap / speed, normalX: -Math.sign(dx), normalY: 0, isHit }];
}

function listContacts({ boxes: [box, wall], move }: Case): Contact[] {
  const [dx, dy] = move!;
  const inY = findContactInX(transposeBox(box), dy, dx, transposeBox(wall));
  return [
    ...inY.map((contact) => ({ ...contact, normalX: 0, normalY: contact.normalX })),
    ...findContactInX(box, dx, dy, wall),
  ];
}

/** A corner-to-corner contact has two hits. */
const listHits = (input: Case): Hit[] => listContacts(input).flatMap(({ isHit, ...hit }) => (isHit ? [hit] : []));

const isExactDivisor = (divisor: number): boolean => divisor === 0 || Number.isInteger(Math.log2(Math.abs(divisor)));

export const slabSweep: Problem<Hit | null> = {
  cases: () =>
    generateCases(500, ({ createBox, getNumber, pickItem, span }) => {
      const pickDelta = (): number =>
        pickItem([0, pickItem([-4, -2, -1, 1, 2, 4]), getNumber(-span, span), getNumber(-2 * span, 2 * span)]);
      return { boxes: [createBox(), createBox()], move: [pickDelta(), pickDelta()] };
    }),
  // Multiplying by 1 / dx is correct but may round a grazing contact either way, so those cases must be exact.
  meetsPreconditions: (input) =>
    !hasOverlap(input.boxes[0], input.boxes[1]) &&
    (input.move!.includes(0) || input.move!.every(isExactDivisor) || listContacts(input).every(({ isHit }) => isHit)),
  getArguments: ({ boxes: [box, wall], move }) => [box, ...move!, wall],
  read: (value) =>
    value === null
      ? null
      : readFields(value, ['time', 'normalX', 'normalY'], 'null, or an object with time, normalX and normalY'),
  solve: (input) => listHits(input)[0] ?? null,
  findMistake(result, input) {
    const hits = listHits(input);
    if (hits.length === 0) {
      if (!result) return undefined;
      return listContacts(input).length > 0
        ? 'The box only grazes the wall. Going on would not overlap it, so that is no hit.'
        : 'The box does not run into the wall during this move.';
    }
    const { time } = hits[0];
    if (!result) return time === 1 ? undefined : `The box runs into the wall at time ${formatResultNumber(time)}.`;
    if (!isNear(result.time, time)) return `The box first meets the wall at time ${formatResultNumber(time)}.`;
    return hits.some(({ normalX, normalY }) => isNear(result.normalX, normalX) && isNear(result.normalY, normalY))
      ? undefined
      : 'The time is right. The normal should be 1 long, and point out of the face of the wall that was hit.';
  },
  show(hit, { boxes: [start], move }) {
    const time = hit?.time ?? 1;
    const box = translateBox(start, move![0] * time, move![1] * time);
    const marks: Annotation[] = [
      { kind: 'end', box },
      { kind: 'path', points: [getCenter(start), getCenter(box)] },
    ];
    if (!hit) return { words: 'null', marks };
    return { words: formatFields(hit), marks: [...marks, { kind: 'normal', box, x: hit.normalX, y: hit.normalY }] };
  },
};

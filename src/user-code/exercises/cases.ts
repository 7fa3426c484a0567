/** The inputs of the exercises. Every number is a multiple of 0.25, so sums and products are exact. */
import { Random } from '../../support/random.ts';

export interface Box {
  minX: number;
  minY: number;
  maxX: number;
  maxY: number;
}

export const EDGES: (keyof Box)[] = ['minX', 'minY', 'maxX', 'maxY'];

/** `move` is the displacement of `boxes[0]`. */
export interface Case {
  boxes: Box[];
  move?: [dx: number, dy: number];
  cellSize?: number;
}

/** Ordered simplest first, so that a failing case has negative or fractional numbers only if the bug needs them. */
const RANGES = [
  { low: 0, span: 4, unit: 1 },
  { low: 0, span: 8, unit: 1 },
  { low: -5, span: 8, unit: 1 },
  { low: -12, span: 24, unit: 1 },
  { low: -300, span: 600, unit: 1 },
  { low: -2, span: 4, unit: 0.5 },
  { low: -4, span: 8, unit: 0.25 },
  { low: -20_000, span: 12, unit: 1 },
  { low: 20_000, span: 12, unit: 1 },
];

export interface CaseGenerator {
  /** The maximum distance between two edges of the case on one axis. */
  span: number;
  getNumber(low: number, high: number): number;
  pickItem<T>(items: T[]): T;
  createBox(): Box;
}

export function* generateCases(casesPerRange: number, create: (generator: CaseGenerator) => Case): Iterable<Case> {
  const random = new Random(1);
  const getRandomIndex = (count: number): number => Math.floor(random.next() * count);
  for (const { low, span, unit } of RANGES) {
    const between = (from: number, to: number): number => from + unit * getRandomIndex((to - from) / unit + 1) + 0;
    const createInterval = (): [number, number] => {
      const size = between(unit, getRandomIndex(3) === 0 ? span : span / 2);
      const min = between(low, low + span - size);
      return [min, min + size];
    };
    const box = (): Box => {
      const [[minX, maxX], [minY, maxY]] = [createInterval(), createInterval()];
      return { minX, minY, maxX, maxY };
    };
    for (let n = 0; n < casesPerRange; n++)
      yield create({
        span,
        getNumber: between,
        createBox: box,
        pickItem: (items) => items[getRandomIndex(items.length)],
      });
  }
}

export const translateBox = ({ minX, minY, maxX, maxY }: Box, dx: number, dy: number): Box => ({
  minX: minX + dx,
  minY: minY + dy,
  maxX: maxX + dx,
  maxY: maxY + dy,
});

/** Swaps x and y, so that one implementation handles both axes. */
export const transposeBox = ({ minX, minY, maxX, maxY }: Box): Box => ({
  minX: minY,
  minY: minX,
  maxX: maxY,
  maxY: maxX,
});

export const getCenter = (box: Box): [number, number] => [(box.minX + box.maxX) / 2, (box.minY + box.maxY) / 2];

/** Returns the shorter side of the intersection of `a` and `b`: 0 if they touch, negative if they are separated. */
export function computeOverlapSize(a: Box, b: Box): number {
  const width = Math.min(a.maxX, b.maxX) - Math.max(a.minX, b.minX);
  const height = Math.min(a.maxY, b.maxY) - Math.max(a.minY, b.minY);
  return Math.min(width, height);
}

export const hasOverlap = (a: Box, b: Box): boolean => computeOverlapSize(a, b) > 0;

export function describeRelation(a: Box, b: Box): string {
  const side = computeOverlapSize(a, b);
  return side > 0 ? 'overlap' : side === 0 ? 'only touch, which is not overlapping' : 'have a gap between them';
}

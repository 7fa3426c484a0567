/**
 * The bounds that the pictures of a failing case show. The expected and the actual answer share them, for
 * comparison.
 */
import { translateBox, type Box } from '../user-code/exercises/cases.ts';
import type { Counterexample, Annotation } from '../user-code/exercises/verdict.ts';

export interface CaseBounds extends Box {
  /** The spacing of the labelled grid lines. */
  step: number;
}

const MAX_LINES = 10;

const getEndBoxes = (annotations: Annotation[]): Box[] =>
  annotations.flatMap((annotation) => (annotation.kind === 'end' ? [annotation.box] : []));

function computeBounds(boxes: Box[]): Box {
  const xs = boxes.flatMap((box) => [box.minX, box.maxX]);
  const ys = boxes.flatMap((box) => [box.minY, box.maxY]);
  return { minX: Math.min(...xs), minY: Math.min(...ys), maxX: Math.max(...xs), maxY: Math.max(...ys) };
}

const getLongestSide = (box: Box): number => Math.max(box.maxX - box.minX, box.maxY - box.minY);

export function computeCaseBounds({ input: { boxes, move }, expected, actual }: Counterexample): CaseBounds {
  const requiredBoxes = [...boxes, ...getEndBoxes(expected.marks), ...(move ? [translateBox(boxes[0], ...move)] : [])];
  if (requiredBoxes.length === 0) requiredBoxes.push({ minX: 0, minY: 0, maxX: 2, maxY: 2 });
  const [requiredBounds, fullBounds] = [
    computeBounds(requiredBoxes),
    computeBounds([...requiredBoxes, ...getEndBoxes(actual.marks)]),
  ];
  // A distant actual answer is clipped, because including it would shrink the case to a dot.
  const bounds = getLongestSide(fullBounds) <= 4 * getLongestSide(requiredBounds) ? fullBounds : requiredBounds;
  // Longer tick labels need wider spacing.
  const maxLineCount = Object.values(bounds).some((edge) => Math.abs(edge) >= 100) ? MAX_LINES / 3 : MAX_LINES;
  let step = 1;
  while (getLongestSide(bounds) / step > maxLineCount) step *= 2;
  const padMin = (edge: number): number => step * (Math.floor(edge / step) - 1);
  const padMax = (edge: number): number => step * (Math.ceil(edge / step) + 1);
  return {
    minX: padMin(bounds.minX),
    minY: padMin(bounds.minY),
    maxX: padMax(bounds.maxX),
    maxY: padMax(bounds.maxY),
    step,
  };
}

export function listMultiples(low: number, high: number, step: number): number[] {
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, n) => (first + n) * step);
}

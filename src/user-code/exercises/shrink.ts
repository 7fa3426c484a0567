/** Shrinks a failing case: removes boxes, then moves coordinates toward small non-negative integers. */
import { listSimplifications, shrinkValue, listRanges } from '../check/shrink.ts';
import { EDGES, hasOverlap, transposeBox, type Box, type Case } from './cases.ts';

/** Coordinates are simplified only for cases of at most this many boxes. */
const MAX_SIMPLIFIED_BOXES = 8;

export function shrinkCase(initial: Case, hasList: boolean, isFailing: (input: Case) => boolean): Promise<Case> {
  return shrinkValue(hasList ? [removeBoxes, simplifyNumbers] : [simplifyNumbers], initial, isFailing);
}

function* removeBoxes(input: Case): Iterable<Case> {
  const moverCount = input.move ? 1 : 0;
  for (const [from, count] of listRanges(input.boxes.length - moverCount))
    yield { ...input, boxes: input.boxes.toSpliced(moverCount + from, count) };
}

/** Cost weights. One unit of a coordinate's magnitude costs 1. */
const COSTS = { half: 20, quarter: 40, minus: 16, coincidentEdge: 5 };

/** Counts equal edges of overlapping boxes, which make the boxes hard to distinguish in the figure. */
function countCoincidentEdges(boxes: Box[]): number {
  const pairs = boxes.flatMap((a, n) => boxes.slice(0, n).map((b) => [a, b]));
  return pairs.flatMap(([a, b]) => (hasOverlap(a, b) ? EDGES.filter((edge) => a[edge] === b[edge]) : [])).length;
}

function computeCost({ boxes, move = [0, 0], cellSize = 0 }: Case): number {
  const edges = boxes.flatMap((box) => EDGES.map((edge) => box[edge]));
  let cost = COSTS.minus * edges.filter((edge) => edge < 0).length + COSTS.coincidentEdge * countCoincidentEdges(boxes);
  for (const value of [...edges, ...move, cellSize]) {
    cost += Math.abs(value);
    if (!Number.isInteger(value)) cost += Number.isInteger(2 * value) ? COSTS.half : COSTS.quarter;
  }
  return cost;
}

const isValidCase = ({ boxes }: Case): boolean =>
  boxes.every(
    (box) =>
      box.minX < box.maxX && box.minY < box.maxY && Object.values(box).every((edge) => Number.isInteger(4 * edge)),
  );

function* simplifyNumbers(input: Case): Iterable<Case> {
  if (input.boxes.length > MAX_SIMPLIFIED_BOXES) return;
  const cost = computeCost(input);
  const candidates = [
    doubleCase(input),
    ...listChangesInX(input),
    ...[...listChangesInX(transposeCase(input))].map(transposeCase),
  ];
  for (const cellSize of input.cellSize ? [2, 4] : []) candidates.push({ ...input, cellSize });
  for (const candidate of candidates) if (isValidCase(candidate) && computeCost(candidate) < cost) yield candidate;
}

const transposeCase = (input: Case): Case => ({
  ...input,
  boxes: input.boxes.map(transposeBox),
  move: input.move && [input.move[1], input.move[0]],
});

/** Scales the case by 2, which turns halves into integers. */
const doubleCase = ({ boxes, move, cellSize }: Case): Case => ({
  boxes: boxes.map((box) => ({ minX: 2 * box.minX, minY: 2 * box.minY, maxX: 2 * box.maxX, maxY: 2 * box.maxY })),
  move: move && [2 * move[0], 2 * move[1]],
  cellSize: cellSize && 2 * cellSize,
});

function* listChangesInX(input: Case): Iterable<Case> {
  const { boxes, move, cellSize } = input;
  const edges = [...new Set(boxes.flatMap((box) => [box.minX, box.maxX]))].sort((a, b) => a - b);
  const changes = [...listSimplifications(edges)];
  // Decrementing every edge at or above `from` preserves the sizes of the boxes above it.
  for (const from of edges) changes.push((edge) => (edge >= from ? edge - 1 : edge));
  // An offset that is a multiple of `cellSize` preserves each box's position within its cell.
  if (cellSize) changes.push((edge) => edge - cellSize * Math.floor(edges[0] / cellSize));
  const dx = move?.[0] ?? 0;
  const steps = new Set([dx, 0, Math.sign(dx), Math.trunc(dx / 2), Math.trunc(dx), Math.trunc(dx) - Math.sign(dx)]);
  for (const change of [(edge: number) => edge, ...changes]) {
    const changed = boxes.map((box) => ({ ...box, minX: change(box.minX) + 0, maxX: change(box.maxX) + 0 }));
    for (const step of steps) yield { ...input, boxes: changed, move: move && [step + 0, move[1]] };
  }
  // Scaling x by 2 first leaves space to separate coincident edges.
  for (const scaledBoxes of [boxes, boxes.map((box) => ({ ...box, minX: 2 * box.minX, maxX: 2 * box.maxX }))]) {
    for (const [n, box] of scaledBoxes.entries()) {
      for (const minX of [box.minX - 1, box.minX, box.minX + 1]) {
        for (const maxX of [box.maxX - 1, box.maxX, box.maxX + 1])
          yield { ...input, boxes: scaledBoxes.with(n, { ...box, minX, maxX }) };
      }
    }
  }
}

/** A figure explains each step of a listing with a sentence and marks on a picture. It computes no result itself. */
import type { Mark } from '../drawing/mark.ts';
import type { Point } from '../kit/geometry/shapes.ts';
import type { Box } from './examples/box-test.ts';
import { createMark, type Tone } from './marks.ts';

/** The width of every picture, in the coordinates of the listing's input. */
export const PICTURE_WIDTH = 320;
/** A distance that reaches beyond the picture from any point in it. */
export const OFFSCREEN_DISTANCE = 1000;

/** A shape of the input that the reader can drag. */
export interface Handle<Input> {
  name: string;
  tone: Tone;
  /** The shape is the destination of a move, and is drawn dashed. */
  isGhost?: boolean;
  getOutline(input: Input): Point[];
  /** Returns a copy of `input` in which the shape has moved by `dx, dy`. */
  translate(input: Input, dx: number, dy: number): Input;
}

export type Explanation = [text: string, ...marks: Mark[]];

/**
 * Explains a statement that has just run, or a call that is about to. `scope` has the function's variables, and `value`
 * is that of a condition or a return. Stepping stops only where there is an explanation.
 */
export type Explainer<Scope> = (scope: Scope, value: unknown) => Explanation | undefined;

/** Keyed by function name, then by a prefix of the statement's source text. */
export type Explainers<Scope> = Record<string, Record<string, Explainer<Scope>>>;

export interface Figure<Input = unknown, Result = unknown, Scope = unknown> {
  height: number;
  handles: Handle<Input>[];
  /** Legend entries for the colours that no handle has. */
  legend?: { name: string; tone: Tone }[];
  /** Called once for each run, so the explainers can share state. */
  createExplainers(input: Input): Explainers<Scope>;
  describeResult(result: Result): string;
}

/** Returns the corners clockwise from the top left. */
export function getCorners({ minX, minY, maxX, maxY }: Box): Point[] {
  return [
    [minX, minY],
    [maxX, minY],
    [maxX, maxY],
    [minX, maxY],
  ];
}

export function getCentre({ minX, minY, maxX, maxY }: Box): Point {
  return [(minX + maxX) / 2, (minY + maxY) / 2];
}

export function translateBox({ minX, minY, maxX, maxY }: Box, dx: number, dy: number): Box {
  return { minX: minX + dx, minY: minY + dy, maxX: maxX + dx, maxY: maxY + dy };
}

/** Highlights the current cell or node of a broad phase. */
export function drawRegion(region: Box): Mark[] {
  return [createMark('area', 'faint', getCorners(region)), createMark('outline', 'faint', getCorners(region))];
}

export function drawOutlines(boxes: Box[], indices: number[]): Mark[] {
  return indices.map((index) => createMark('outline', index, getCorners(boxes[index])));
}

/** Creates a handle for each of the `boxCount` boxes of a broad phase's input. */
export function createBoxHandles<Input extends { boxes: Box[] }>(boxCount: number): Handle<Input>[] {
  return Array.from({ length: boxCount }, (_, index) => ({
    name: `Box ${index}`,
    tone: index,
    getOutline: ({ boxes }) => getCorners(boxes[index]),
    translate: (input, dx, dy) => ({
      ...input,
      boxes: input.boxes.with(index, translateBox(input.boxes[index], dx, dy)),
    }),
  }));
}

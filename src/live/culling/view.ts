/** The part of a scene that the viewports show, and the 16-bit coordinates in which a culled frame describes it. */
import type { Bounds } from '../../kit/geometry/shapes.ts';

/** A world with more bodies than this is dense: its frames are culled, and its smallest marks are drawn as pixels. */
export const DENSE_BODY_COUNT = 3000;
/** The fraction of the view that is added on each side, so that a pan shows no gap before the next frame arrives. */
const MARGIN_RATIO = 0.25;
const GRID_STEP_COUNT = 2 ** 16;

export interface FrameView {
  /** The visible bounds of the largest viewport, in scene coordinates. */
  bounds: Bounds;
  /** Screen pixels per world pixel. */
  scale: number;
  /** Whether a line is drawn for each broad-phase pair. */
  showsPairs: boolean;
}

/**
 * A view and its margin, in one world's coordinates, divided into squares of side `step`. A screen pixel is a whole
 * number of steps, so a quantized coordinate is drawn on the same pixel as the exact one.
 */
export interface ViewGrid {
  minX: number;
  minY: number;
  maxX: number;
  maxY: number;
  step: number;
  /** The reciprocal of `step`. */
  stepsPerUnit: number;
  scale: number;
}

/** `origin` is the offset of the world's coordinates from the scene's. */
export function createViewGrid({ bounds: [minX, minY, maxX, maxY], scale }: FrameView, origin: number): ViewGrid {
  const [marginX, marginY] = [maxX - minX, maxY - minY].map((size) => Math.ceil(MARGIN_RATIO * size * scale) / scale);
  const pixelCount = scale * Math.max(maxX - minX + 2 * marginX, maxY - minY + 2 * marginY);
  const stepsPerPixel = 2 ** Math.floor(Math.log2(GRID_STEP_COUNT / (pixelCount + 1)));
  return {
    minX: minX - marginX + origin,
    minY: minY - marginY + origin,
    maxX: maxX + marginX + origin,
    maxY: maxY + marginY + origin,
    step: 1 / (scale * stepsPerPixel),
    stepsPerUnit: scale * stepsPerPixel,
    scale,
  };
}

export function overlapsGrid(grid: ViewGrid, minX: number, minY: number, maxX: number, maxY: number): boolean {
  // Bodies are in no spatial order, so a branch on each comparison would be mispredicted.
  return (+(minX <= grid.maxX) & +(maxX >= grid.minX) & +(minY <= grid.maxY) & +(maxY >= grid.minY)) !== 0;
}

/** `gridMin` is the grid's `minX` or `minY`. */
export function quantizeCoordinate(coordinate: number, gridMin: number, stepsPerUnit: number): number {
  return ((coordinate - gridMin) * stepsPerUnit) | 0;
}

/** The inverse of `quantizeCoordinate`: the centre of the step. */
export function restoreCoordinate(stepIndex: number, gridMin: number, step: number): number {
  return gridMin + (stepIndex + 0.5) * step;
}

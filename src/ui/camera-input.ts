/** Keyboard and wheel input for panning and zooming, shared by all viewports. */
import type { Point } from '../kit/geometry/shapes.ts';

export const ARROW_KEYS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
export const ZOOM_STEP = 1.4;
const ZOOM_PER_WHEEL_PIXEL = 0.002;
const PIXELS_PER_WHEEL_LINE = 32;

export const computeWheelZoom = ({ deltaY, deltaMode }: WheelEvent): number =>
  Math.exp(-deltaY * (deltaMode ? PIXELS_PER_WHEEL_LINE : 1) * ZOOM_PER_WHEEL_PIXEL);

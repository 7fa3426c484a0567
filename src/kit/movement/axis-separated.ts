/**
 * Axis-separated motion: move along x, and if that ends inside a solid, put the leading side flush with it and cancel
 * that component. Then do the same along y.
 *
 * Cost: two overlap queries per move. Each step is resolved against its own direction, so there is no minimum
 * translation to choose wrongly: it never catches on a seam or pushes a body sideways, and a stop on a horizontal top
 * is ground. Most tile platformers use it. It still tests only the end of each step, so a fast body tunnels through
 * thin walls, and at a corner the order of the axes decides whether a body lands or slides off.
 */
import { stepAndResolveOverlap } from './back-out.ts';
import { depenetrateShape } from './depenetrate.ts';
import type { Movement } from './movement.ts';

export interface AxisOptions {
  /** By default x goes first. */
  axisOrder?: 'x-first' | 'y-first';
}

export const axisSeparated: Movement<AxisOptions> = (solids, shape, delta, options, out) => {
  const { step } = out.buffers;
  out.begin(shape, delta);
  depenetrateShape(solids, shape, out);

  let isX = options.axisOrder !== 'y-first';
  for (let axes = 0; axes < 2; axes++, isX = !isX) {
    out.dx = isX ? delta.dx : 0;
    out.dy = isX ? 0 : delta.dy;
    step.time = 1;
    if (!out.isDone) stepAndResolveOverlap(solids, shape, step, options, out);
  }
  return out;
};

/**
 * Substeps: divide the move into equal steps and test for overlap after each. A step that ends inside a solid is backed
 * out along its path, and the rest of the move slides along the face.
 *
 * Cost: one overlap query per step, with or without a hit. It is easy to add to discrete motion and works for any
 * shape. A fixed count only raises the speed limit, since a step longer than wall plus body still tunnels. A maximum
 * step length removes the limit, and makes the cost grow with the speed instead.
 */
import { stepAndResolveOverlap } from './back-out.ts';
import { depenetrateShape } from './depenetrate.ts';
import { MAX_HITS, type Movement } from './movement.ts';

export const DEFAULT_SUBSTEPS = 4;
export const MAX_SUBSTEPS = 1024;

export interface SubstepOptions {
  substeps?: number;
  /** In pixels. If given, it replaces `substeps` by the count that keeps each step at most this long. */
  maxStep?: number;
}

export const substeps: Movement<SubstepOptions> = (solids, shape, delta, options, out) => {
  const { step } = out.buffers;
  out.begin(shape, delta);
  depenetrateShape(solids, shape, out);

  const { substeps: count = DEFAULT_SUBSTEPS, maxStep } = options;
  const stepCount = maxStep ? Math.ceil(Math.sqrt(delta.dx * delta.dx + delta.dy * delta.dy) / maxStep) : count;
  for (
    let remainingSteps = Math.min(stepCount, MAX_SUBSTEPS) | 0;
    remainingSteps > 0 && !out.isDone;
    remainingSteps--
  ) {
    step.time = 1 / remainingSteps;
    for (let hits = 0; hits < MAX_HITS && !out.isDone; hits++) {
      const requestedTime = step.time;
      const hit = stepAndResolveOverlap(solids, shape, step, options, out);
      if (hit) out.deflect(hit);
      if (step.time >= requestedTime) break;
      // The rest of this step, as a fraction of the remaining move.
      step.time = (requestedTime - step.time) / (1 - step.time);
    }
  }
  return out;
};

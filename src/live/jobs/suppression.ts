import { suppressOverlaps } from '../../kit/broadphase/nms.ts';
import { sortByDescendingScore } from '../../kit/broadphase/sort-by-score.ts';
import type { OptionValues } from '../../support/options.ts';
import type { Bodies } from '../../sim/bodies.ts';
import type { Job } from './job.ts';

/**
 * Non-maximum suppression of the bodies by score. The sort is the same for every lane, so it is cached.
 */
export function createSuppressionJob({ threshold }: OptionValues): Job {
  const orders = new WeakMap<Bodies, number[]>();
  return {
    resultLabel: 'kept',
    includesIndexTime: true,
    run({ bodies }, { index }, result, work) {
      const order = orders.get(bodies) ?? sortByDescendingScore(bodies.specs.map((spec) => spec.score));
      orders.set(bodies, order);
      suppressOverlaps(bodies.boxes, order, Number(threshold), index, result, work);
    },
    draw: (_input, result) => result,
  };
}

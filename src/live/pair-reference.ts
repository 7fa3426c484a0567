/**
 * The checksum of the pairs that every lane of a simulation must find. They come from brute force in a small scene, and
 * otherwise from the simulation. A lane may run that same strategy, so `crossCheck` periodically uses a different one.
 */
import { createIndex } from '../catalog/create-index.ts';
import type { LabIndex } from '../catalog/lab-index.ts';
import { PairList } from '../kit/broadphase/pair-list.ts';
import { BudgetExceededError, WorkCounters } from '../kit/broadphase/strategy.ts';
import type { Bodies } from '../sim/bodies.ts';
import type { Detection } from '../sim/detection.ts';
import { computePairChecksum } from '../support/pairs.ts';
import { SortedBoxes } from './sorted-boxes.ts';

/** Up to this body count, the cost of brute force is negligible. */
const MAX_BRUTE_FORCE_BODIES = 200;
/** In order of use. The default strategy never selects the first, and the other two have no pathological scene. */
const CROSS_CHECK_STRATEGIES = ['quadtree', 'bvh', 'dynamic-tree'];
/** The index is searched once, so it needs no margin, and large leaves keep a quadtree's nodes few. */
const CROSS_CHECK_OPTIONS = { fatMargin: 0, capacity: 48 };
/** AABB tests per body and pair. A quadtree that exceeds this has degenerated to quadratic time, and is skipped. */
const MAX_QUADTREE_TESTS = 100;

export class PairReference {
  checksum = 0;
  /** The id of the strategy that produced `checksum`. */
  strategy = '';

  private bruteForce: LabIndex | undefined;
  private readonly pairs = new PairList();
  private readonly work = new WorkCounters();

  update(bodies: Bodies, detection: Detection): void {
    const isSmall = bodies.count <= MAX_BRUTE_FORCE_BODIES;
    if (isSmall) this.search((this.bruteForce ??= createIndex('brute-force')), bodies, Infinity);
    this.strategy = isSmall ? 'brute-force' : detection.strategy;
    this.checksum = computePairChecksum(isSmall ? this.pairs : detection.pairs);
  }

  /** Call after `update`. Any strategy may be wrong, so more are run until two checksums match or none is left. */
  crossCheck(bodies: Bodies, { pairs }: Detection): void {
    const checksums = [this.checksum];
    const sorted = new SortedBoxes(bodies);
    for (const strategy of CROSS_CHECK_STRATEGIES.filter((id) => id !== this.strategy)) {
      const testLimit = strategy === 'quadtree' ? MAX_QUADTREE_TESTS * (bodies.count + pairs.count) : Infinity;
      try {
        // The index is not kept: it is large, and the next cross-check is many ticks away.
        this.search(createIndex(strategy, CROSS_CHECK_OPTIONS), sorted, testLimit);
      } catch (error) {
        if (error instanceof BudgetExceededError) continue;
        throw error;
      }
      sorted.restoreIndices(this.pairs);
      this.strategy = strategy;
      this.checksum = computePairChecksum(this.pairs);
      if (checksums.includes(this.checksum)) return;
      checksums.push(this.checksum);
    }
  }

  private search(index: LabIndex, { boxes, staticCount, filter }: Bodies | SortedBoxes, limit: number): void {
    const { pairs, work } = this;
    work.reset();
    work.maxBodyTests = limit;
    index.update(boxes, staticCount, work, filter);
    index.collect(pairs, work);
  }
}

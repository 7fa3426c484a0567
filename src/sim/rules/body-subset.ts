import { IndexList } from '../../kit/buffers.ts';
import { sortIndices } from '../../support/sort-indices.ts';
import type { Motion } from '../motion/motion.ts';

/** Up to this many static members, a linear scan is faster than the index. */
const MAX_LINEAR_SCAN = 16;

/** The bodies that a rule watches, such as its hazards. A query's cost does not grow with the number of static ones. */
export class BodySubset {
  private readonly motion: Motion;
  /** The members that every query returns. */
  private readonly scannedIds = new IndexList();
  /** The other members. */
  private readonly indexedIds: ReadonlySet<number>;
  private readonly staticIndices = new IndexList();
  private readonly candidateIds = new IndexList();

  /** `ids` is in ascending order. */
  constructor(motion: Motion, ids: readonly number[]) {
    const staticIds = ids.filter((id) => motion.setup.bodies[id].kind === 'static');
    const usesIndex = motion.solidIndex.isEnabled && staticIds.length > MAX_LINEAR_SCAN;
    this.motion = motion;
    this.indexedIds = new Set(usesIndex ? staticIds : []);
    for (const id of ids) if (!this.indexedIds.has(id)) this.scannedIds.push(id);
  }

  /**
   * Returns, in ascending order, the ids of all members that are not static, and of at least those static members whose
   * boxes overlap `area`. Some may not exist at this tick. The result is valid until the next call.
   */
  findCandidateIds(area: Float64Array): IndexList {
    const { scannedIds, indexedIds, staticIndices, candidateIds } = this;
    if (indexedIds.size === 0) return scannedIds;
    const { bodies, solidIndex } = this.motion;
    candidateIds.length = 0;
    for (let n = 0; n < scannedIds.length; n++) candidateIds.push(scannedIds.items[n]);
    solidIndex.findStaticBodies(area, staticIndices);
    for (let n = 0; n < staticIndices.length; n++) {
      const id = bodies.id[staticIndices.items[n]];
      if (indexedIds.has(id)) candidateIds.push(id);
    }
    sortIndices(candidateIds);
    return candidateIds;
  }
}

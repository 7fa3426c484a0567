import { reserveRows, ensureCapacity } from '../../kit/buffers.ts';
import { mixBits } from '../../support/hash.ts';
import type { Constraints } from './constraints.ts';

const COLUMNS = ['idA', 'key', 'pointId', 'normal', 'tangent'] as const;
const EMPTY_BUCKET = -1;

export type ImpulseState = Record<(typeof COLUMNS)[number], Float64Array>;

const NO_IMPULSES = Object.fromEntries(COLUMNS.map((name) => [name, new Float64Array(0)])) as ImpulseState;

/**
 * The previous tick's impulses, for warm starting. A stack needs nearly the same impulses every tick, so the solver
 * converges over several ticks with few iterations in each.
 */
export class ImpulseCache {
  private rowCount = 0;
  private readonly table: ImpulseState = {
    idA: new Float64Array(0),
    key: new Float64Array(0),
    pointId: new Float64Array(0),
    normal: new Float64Array(0),
    tangent: new Float64Array(0),
  };
  /** An open-addressed hash table from a contact to its first constraint row. */
  private buckets = new Int32Array(0);

  storeImpulses(constraints: Constraints): void {
    const { table } = this;
    if (table.key.length < constraints.rowCount) reserveRows(table, COLUMNS, constraints.rowCount);
    this.rowCount = 0;
    for (let row = 0; row < constraints.rowCount; row++) {
      if (constraints.normal.impulse[row] === 0) continue;
      const entry = this.rowCount++;
      table.idA[entry] = constraints.idA[row];
      table.key[entry] = constraints.key[row];
      table.pointId[entry] = constraints.pointId[row];
      table.normal[entry] = constraints.normal.impulse[row];
      table.tangent[entry] = constraints.tangent.impulse[row];
    }
  }

  /** Adds each cached impulse to the nearest point of the same contact, if that contact still exists. */
  restoreImpulses(constraints: Constraints): void {
    if (this.rowCount === 0) return;
    let bucketCount = 16;
    while (bucketCount < 2 * constraints.rowCount) bucketCount *= 2;
    const buckets = (this.buckets = ensureCapacity(this.buckets, bucketCount).fill(EMPTY_BUCKET, 0, bucketCount));
    for (let row = constraints.rowCount - 1; row >= 0; row--) {
      buckets[this.findBucket(constraints, constraints.idA[row], constraints.key[row], bucketCount)] = row;
    }

    const { table } = this;
    const { pointId } = constraints;
    for (let entry = 0; entry < this.rowCount; entry++) {
      let row = buckets[this.findBucket(constraints, table.idA[entry] | 0, table.key[entry] | 0, bucketCount)];
      if (row === EMPTY_BUCKET) continue;
      const cachedPointId = table.pointId[entry];
      if (
        constraints.hasSecondPoint(row) &&
        Math.abs(pointId[row + 1] - cachedPointId) < Math.abs(pointId[row] - cachedPointId)
      )
        row++;
      constraints.normal.impulse[row] += table.normal[entry];
      constraints.tangent.impulse[row] += table.tangent[entry];
    }
  }

  private findBucket(constraints: Constraints, idA: number, key: number, bucketCount: number): number {
    for (
      let bucket = mixBits(Math.imul(idA, 0x9e3779b1) ^ key) & (bucketCount - 1);
      ;
      bucket = (bucket + 1) & (bucketCount - 1)
    ) {
      const row = this.buckets[bucket];
      if (row === EMPTY_BUCKET || (constraints.idA[row] === idA && constraints.key[row] === key)) return bucket;
    }
  }

  save(): ImpulseState {
    if (this.rowCount === 0) return NO_IMPULSES;
    return Object.fromEntries(COLUMNS.map((name) => [name, this.table[name].slice(0, this.rowCount)])) as ImpulseState;
  }

  load(state: ImpulseState): void {
    this.rowCount = state.key.length;
    if (this.rowCount > 0) for (const name of COLUMNS) this.table[name] = state[name].slice();
  }
}

import { containsBox, copyBox, overlapsBox } from '../geometry/boxes.ts';
import type { Solid } from './solid-query.ts';

/** The result of one query, from which the queries inside its area are answered without a search. */
export class PrefetchedSolids {
  private readonly area = new Float64Array(4);
  /** The first `count` entries are valid, and are in the order of that query. */
  private readonly solids: Solid[] = [];
  private count = 0;
  private isValid = false;

  store(area: Float64Array, found: readonly Solid[], count: number): void {
    copyBox(area, 0, this.area, 0);
    for (let index = 0; index < count; index++) this.solids[index] = found[index];
    this.count = count;
    this.isValid = true;
  }

  clear(): void {
    this.isValid = false;
  }

  coversArea(area: Float64Array): boolean {
    return this.isValid && containsBox(this.area, 0, area, 0);
  }

  /**
   * Moves the solids whose boxes overlap `area` to the start of `found`, in order, and returns their count. The others
   * follow them, since `found` is also the pool of the next search.
   */
  selectSolids(area: Float64Array, found: Solid[]): number {
    const { solids, count } = this;
    let selectedCount = 0;
    let end = count;
    for (let index = 0; index < count; index++) {
      const solid = solids[index];
      found[overlapsBox(solid.box, 0, area, 0) ? selectedCount++ : --end] = solid;
    }
    return selectedCount;
  }
}

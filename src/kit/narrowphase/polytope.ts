import { MAX_VERTICES } from '../geometry/convex.ts';

/** A Minkowski difference has at most n + m edges, and each contributes at most a vertex and one interior point. */
export const MAX_POINTS = 4 * MAX_VERTICES;

/** The support points found so far, clockwise on screen. It starts as GJK's simplex, and EPA expands it. */
export class Polytope {
  count = 0;
  readonly x = new Float64Array(MAX_POINTS);
  readonly y = new Float64Array(MAX_POINTS);

  /** Returns the index after `i`, wrapping around at the end. */
  getNextIndex(i: number): number {
    return i + 1 === this.count ? 0 : i + 1;
  }

  insert(index: number, { x, y }: { x: number; y: number }): void {
    for (let i = this.count++; i > index; i--) this.copy(i - 1, i);
    this.x[index] = x;
    this.y[index] = y;
  }

  swap(i: number, j: number): void {
    const x = this.x[i];
    const y = this.y[i];
    this.copy(j, i);
    this.x[j] = x;
    this.y[j] = y;
  }

  private copy(from: number, to: number): void {
    this.x[to] = this.x[from];
    this.y[to] = this.y[from];
  }
}

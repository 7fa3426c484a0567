import { IndexList, reserveRows, ensureCapacity } from '../../kit/buffers.ts';

/** A move begins. `vectorX, vectorY` is the requested displacement. */
export const START = 0;
/** The method tested a position for overlap. The body need not stay there. */
export const PROBE = 1;
/** The body reached a committed position. Between two waypoints it is assumed to move in a straight line. */
export const WAYPOINT = 2;
/** The body hit a solid or another body. `vectorX, vectorY` is the normal of the hit. */
export const HIT = 3;
/** A moving solid crushed the body against another solid. */
export const CRUSH = 4;

const COLUMNS = ['kind', 'body', 'x', 'y', 'vectorX', 'vectorY', 'solid', 'time', 'gap', 'next'] as const;
/** Ends a body's chain of rows. */
export const NO_ROW = -1;

/** The events of one tick's moves, one row each. It is read after the tick, so that analysis is never timed. */
export class MoveLog {
  rowCount = 0;
  kind = new Uint8Array(0);
  body = new Uint32Array(0);
  x = new Float64Array(0);
  y = new Float64Array(0);
  vectorX = new Float64Array(0);
  vectorY = new Float64Array(0);
  /** For a hit: the solid's id, and the elapsed fraction of the tick, or NaN if the method cannot determine it. */
  solid = new Int32Array(0);
  time = new Float64Array(0);
  /** For a hit: the distance to the plane of a speculative contact, or else 0. */
  gap = new Float64Array(0);
  /**
   * After `linkRows`: each body's first row, and the next row of the same body. The rows of different bodies may be
   * interleaved.
   */
  first = new Int32Array(0);
  next = new Int32Array(0);
  /** The indices of the tile cells that were read. */
  readonly cells = new IndexList();
  /** If false, `cells` stays empty. */
  recordsCells = true;
  /** The range of `first` that the last `linkRows` may have set. It excludes the static bodies, which have no rows. */
  private firstLinkedBody = 0;
  private endLinkedBody = 0;

  clear(): void {
    this.rowCount = this.cells.length = 0;
  }

  add(kind: number, body: number, position: { x: number; y: number }): number {
    const row = this.rowCount++;
    if (row === this.kind.length) reserveRows(this, COLUMNS, this.rowCount);
    this.kind[row] = kind;
    this.body[row] = body;
    this.x[row] = position.x;
    this.y[row] = position.y;
    return row;
  }

  linkRows(bodyCount: number): void {
    if (this.first.length < bodyCount) this.first = ensureCapacity(this.first, bodyCount).fill(NO_ROW);
    const { first, next } = this;
    for (let body = this.firstLinkedBody; body < this.endLinkedBody; body++) first[body] = NO_ROW;
    this.firstLinkedBody = this.endLinkedBody = bodyCount;
    for (let row = this.rowCount - 1; row >= 0; row--) {
      const body = this.body[row];
      next[row] = first[body];
      first[body] = row;
      if (body < this.firstLinkedBody) this.firstLinkedBody = body;
    }
  }

  /** Returns the first row of `kind` in a body's chain, starting at `row`. */
  findRow(kind: number, row: number): number {
    while (row !== NO_ROW && this.kind[row] !== kind) row = this.next[row];
    return row;
  }

  /** Counts the rows of `kind` in a body's chain, from `row` up to but excluding `end`. */
  countRows(kind: number, row: number, end = NO_ROW): number {
    let count = 0;
    for (; row !== end; row = this.next[row]) if (this.kind[row] === kind) count++;
    return count;
  }
}

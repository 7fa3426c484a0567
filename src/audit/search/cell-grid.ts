/** A sparse two-dimensional array, stored in square chunks. A lookup in the chunk of the previous one needs no hashing. */

/** More than the number of columns of any level, so that cell keys are unique. */
const KEY_STRIDE = 1 << 24;
const CHUNK_BITS = 4;
const CHUNK_MASK = (1 << CHUNK_BITS) - 1;

export const toCellKey = (column: number, row: number): number => row * KEY_STRIDE + column;

const toChunkOffset = (column: number, row: number): number =>
  ((row & CHUNK_MASK) << CHUNK_BITS) | (column & CHUNK_MASK);

export class CellGrid<Value> {
  private readonly chunks = new Map<number, (Value | undefined)[]>();
  /** The chunk of the last lookup, and its coordinates. */
  private chunk: (Value | undefined)[] | undefined;
  private chunkColumn = NaN;
  private chunkRow = NaN;

  get(column: number, row: number): Value | undefined {
    this.selectChunk(column, row);
    return this.chunk?.[toChunkOffset(column, row)];
  }

  set(column: number, row: number, value: Value): void {
    this.selectChunk(column, row);
    if (!this.chunk) {
      this.chunk = Array<Value | undefined>(1 << (2 * CHUNK_BITS)).fill(undefined);
      this.chunks.set(toCellKey(this.chunkColumn, this.chunkRow), this.chunk);
    }
    this.chunk[toChunkOffset(column, row)] = value;
  }

  private selectChunk(column: number, row: number): void {
    // A shift would truncate coordinates beyond 32 bits.
    const chunkColumn = Math.floor(column / (1 << CHUNK_BITS));
    const chunkRow = Math.floor(row / (1 << CHUNK_BITS));
    if (chunkColumn === this.chunkColumn && chunkRow === this.chunkRow) return;
    this.chunkColumn = chunkColumn;
    this.chunkRow = chunkRow;
    this.chunk = this.chunks.get(toCellKey(chunkColumn, chunkRow));
  }
}

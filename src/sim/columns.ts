/** Inserting and removing rows of a table that has one typed array per column, in place. */

/** Returns a view of `length` elements on the buffer of `column`. A buffer that is too short is at least doubled. */
export function resizeColumn<T extends Float64Array>(column: T, length: number): T {
  const Column = column.constructor as new (buffer: ArrayBufferLike, offset: number, length: number) => T;
  const byteLength = length * column.BYTES_PER_ELEMENT;
  if (byteLength <= column.buffer.byteLength) return new Column(column.buffer, 0, length);
  const grown = new Column(new ArrayBuffer(Math.max(byteLength, 2 * column.byteLength)), 0, length);
  grown.set(column);
  return grown;
}

/** The consecutive rows from `start` up to `end`, which move together to `target`. */
export interface Run {
  start: number;
  end: number;
  target: number;
}

/** `oldIndices` has the previous index of each row, in ascending order, or -1 for a new row. */
export function findRuns(oldIndices: Int32Array): Run[] {
  const runs: Run[] = [];
  for (let row = 0; row < oldIndices.length; row++) {
    const oldIndex = oldIndices[row];
    if (oldIndex < 0) continue;
    if (oldIndex > 0 && row > 0 && oldIndices[row - 1] === oldIndex - 1) runs[runs.length - 1].end++;
    else runs.push({ start: oldIndex, end: oldIndex + 1, target: row });
  }
  return runs;
}

/** Runs that move to lower indices are copied first to last, and the others last to first, so none is overwritten. */
export function moveRuns(column: Float64Array, runs: readonly Run[]): void {
  for (const { start, end, target } of runs) if (target < start) column.copyWithin(target, start, end);
  for (const { start, end, target } of runs.toReversed()) if (target > start) column.copyWithin(target, start, end);
}

/** Copies `values`, in order, to the rows of `column` that are not the target of a run. */
export function fillGaps(column: Float64Array, runs: readonly Run[], values: Float64Array): void {
  let row = 0;
  let source = 0;
  for (const { start, end, target } of runs) {
    while (row < target) column[row++] = values[source++];
    row += end - start;
  }
  while (row < column.length) column[row++] = values[source++];
}

/** For a column that is often all zeros: the operating system commits no memory to a page that is never written. */
export function writeIfChanged(column: Float64Array, row: number, value: number): void {
  if (!Object.is(column[row], value)) column[row] = value;
}

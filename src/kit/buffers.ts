export type NumberArray = Float64Array | Float32Array | Uint32Array | Int32Array | Uint16Array | Uint8Array;

/** Returns `array` if it has at least `length` elements, else a copy at least 1.5 times as long (amortized growth). */
export function ensureCapacity<T extends NumberArray>(array: T, length: number): T {
  if (array.length >= length) return array;
  const Constructor = array.constructor as new (length: number) => T;
  const grown = new Constructor(Math.max(length, Math.floor(array.length * 1.5), 16));
  grown.set(array);
  return grown;
}

/** Up to this many elements, a loop is faster than creating the view that a bulk copy needs. */
const MAX_LOOPED_LENGTH = 48;

/** Copies `length` elements of `source` from `start` to `target` at `offset`. */
export function copyRange(source: NumberArray, start: number, length: number, target: NumberArray, offset = 0): void {
  if (length === source.length) target.set(source, offset);
  else if (length > MAX_LOOPED_LENGTH) target.set(source.subarray(start, start + length), offset);
  else for (let n = 0; n < length; n++) target[offset + n] = source[start + n];
}

/** Grows the given `columns` of a struct-of-arrays `table` (one typed array per field) to at least `rowCount` rows. */
export function reserveRows<K extends string>(
  table: Record<K, NumberArray>,
  columns: readonly K[],
  rowCount: number,
): void {
  if (table[columns[0]].length >= rowCount) return;
  for (const column of columns) table[column] = ensureCapacity(table[column], rowCount);
}

/** Unlike setting `length` to 0, this keeps a short array's storage, so that refilling it allocates nothing. */
export function clearList(list: unknown[]): void {
  while (list.length > 0) list.pop();
}

/** A growable list of indices. Setting `length` to 0 clears it and keeps its capacity. */
export class IndexList {
  items = new Uint32Array(16);
  length = 0;

  push(index: number): void {
    if (this.length === this.items.length) this.items = ensureCapacity(this.items, this.length + 1);
    this.items[this.length++] = index;
  }
}

/** A plain or a typed array. */
export function isArrayOrTypedArray(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);
}

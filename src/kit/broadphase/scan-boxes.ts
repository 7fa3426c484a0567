/**
 * Two linear passes over the boxes: validation and change detection. When most boxes sleep, these dominate a tick, so
 * they run in WebAssembly SIMD where it is available. Those loops are in `scan-boxes.as.ts`.
 */
import { copyRange, type IndexList } from '../buffers.ts';
import { readBounds, MAX_X, MAX_Y, MIN_X, MIN_Y, type Bounds } from '../geometry/boxes.ts';
import bytes from './scan-boxes.as.ts?bytes';
import { MAX_WASM_BOXES, createModuleGetter, type WasmFunction } from './wasm-module.ts';

const getScanModule = /* @__PURE__ */ createModuleGetter<Record<'hasValidSizes' | 'findChanged', WasmFunction>>(bytes);

/** Boxes are copied to address 0 in batches that fit the L1 cache. The changed indices and the snapshot follow. */
const BATCH_SIZE = 512;
const CHANGED_ADDRESS = 32 * BATCH_SIZE;
const SNAPSHOT_ADDRESS = CHANGED_ADDRESS + 4 * BATCH_SIZE;
/** For fewer boxes, the call costs more than it saves. */
const MIN_WASM_BOXES = 24;

/** Throws a RangeError for the first box that is inverted or not finite. */
export function checkBoxes(boxes: Float64Array, formatName: (i: number) => string): void {
  const i = findInvalidBox(boxes);
  if (i >= 0) throwInvalidBoxError(formatName(i), readBounds(boxes, i));
}

export function throwInvalidBoxError(name: string, box: Bounds): never {
  throw new RangeError(`${name} is [${box.join(', ')}]: expected finite minX, minY, maxX, maxY with min ≤ max`);
}

/** Returns the index of the first box that is inverted or not finite, or -1. */
export function findInvalidBox(boxes: Float64Array): number {
  const count = boxes.length / 4;
  const wasm = count >= MIN_WASM_BOXES && getScanModule();
  for (let start = 0; start < count; start += BATCH_SIZE) {
    const end = Math.min(count, start + BATCH_SIZE);
    if (wasm) {
      copyRange(boxes, 4 * start, 4 * (end - start), wasm.floats);
      if (wasm.functions.hasValidSizes(0, end - start)) continue;
    }
    for (let i = start; i < end; i++) if (!isValidBox(boxes, 4 * i)) return i;
  }
  return -1;
}

/** NaN fails every comparison, so it is invalid too. */
export function isValidBox(boxes: Float64Array, offset: number): boolean {
  const minX = boxes[offset + MIN_X];
  const minY = boxes[offset + MIN_Y];
  const maxX = boxes[offset + MAX_X];
  const maxY = boxes[offset + MAX_Y];
  return minX <= maxX && minY <= maxY && minX > -Infinity && minY > -Infinity && maxX < Infinity && maxY < Infinity;
}

export function isSameBox(a: Float64Array, i: number, b: Float64Array, j: number): boolean {
  const hasSameMin = a[4 * i + MIN_X] === b[4 * j + MIN_X] && a[4 * i + MIN_Y] === b[4 * j + MIN_Y];
  return hasSameMin && a[4 * i + MAX_X] === b[4 * j + MAX_X] && a[4 * i + MAX_Y] === b[4 * j + MAX_Y];
}

/** A copy of a set of boxes, for change detection. */
export class Snapshot {
  boxes = new Float64Array(0);
  /** The WebAssembly memory's generation when these boxes were copied into it, or -1. */
  private generation = -1;
  wasmBytes = 0;

  capture(boxes: Float64Array): void {
    if (this.boxes.length !== boxes.length) this.boxes = new Float64Array(boxes.length);
    this.boxes.set(boxes);
    this.generation = -1;
  }

  /**
   * Replaces the contents of `changed` with the indices, present in both, at which `boxes` differs from the snapshot.
   */
  findChanged(boxes: Float64Array, changed: IndexList): void {
    const count = Math.min(boxes.length, this.boxes.length) / 4;
    const wasm = this.boxes.length <= 4 * MAX_WASM_BOXES && getScanModule();
    changed.length = 0;
    if (!wasm) {
      for (let i = 0; i < count; i++) if (!isSameBox(boxes, i, this.boxes, i)) changed.push(i);
      return;
    }
    if (wasm.generation !== this.generation) {
      wasm.clear();
      wasm.allocate(SNAPSHOT_ADDRESS + this.boxes.byteLength);
      wasm.floats.set(this.boxes, SNAPSHOT_ADDRESS / 8);
      this.generation = wasm.generation;
      this.wasmBytes = wasm.allocatedBytes;
    }
    const { functions, floats, ints } = wasm;
    for (let start = 0; start < count; start += BATCH_SIZE) {
      const end = Math.min(count, start + BATCH_SIZE);
      copyRange(boxes, 4 * start, 4 * (end - start), floats);
      const changedCount = functions.findChanged(0, SNAPSHOT_ADDRESS + 32 * start, start, end, CHANGED_ADDRESS);
      for (let n = 0; n < changedCount; n++) changed.push(ints[CHANGED_ADDRESS / 4 + n]);
    }
  }
}

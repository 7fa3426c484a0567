/**
 * The striped sweep with its inner loops in WebAssembly SIMD. It finds the same pairs in the same order, with the same
 * work counts, so any difference in time is due to SIMD. The loops are in `striped-sweep.as.ts`.
 *
 * Cost: as the striped sweep, plus copying the boxes in and the strips out. Queries and drawing read those copies.
 * Where WebAssembly is unavailable, and while a trace is attached, it runs the JavaScript loops.
 */
import { copyRange, ensureCapacity } from '../buffers.ts';
import { copyBox } from '../geometry/boxes.ts';
import { appendPairs } from './append-pairs.ts';
import type { PairList } from './pair-list.ts';
import type { Settings, WorkCounters } from './strategy.ts';
import bytes from './striped-sweep.as.ts?bytes';
import { ENTRY_SIZE, StripedSweep } from './striped-sweep.ts';
import { BoxStatistics } from './box-statistics.ts';
import { MAX_WASM_BOXES, createModuleGetter, type WasmFunction, type WasmModule } from './wasm-module.ts';

type FunctionName =
  | 'measureBounds'
  | 'quantizeCorners'
  | 'countEntries'
  | 'sortOnX'
  | 'fillStrips'
  | 'sweep'
  | 'confirmPairs';
type SweepModule = WasmModule<Record<FunctionName, WasmFunction> & Record<'testCount', { value: number }>>;
const getSweepModule: () => SweepModule | null = /* @__PURE__ */ createModuleGetter(bytes);

const BOX_BYTES = 32;
const ENTRY_BYTES = 4 * ENTRY_SIZE;
/** The sweep returns after this many tests, which bounds its output buffer and lets a slow search be aborted. */
const TESTS_PER_BATCH = 8192;

/** Statistics that take the bounds of all boxes from `extent`, if that is precomputed, instead of scanning the boxes. */
class SimdBoxStatistics extends BoxStatistics {
  hasExtent = false;

  protected override measureBounds(boxes: Float64Array): void {
    super.measureBounds(this.hasExtent ? this.extent : boxes);
    this.hasExtent = false;
  }
}

export class StripedSweepSimd extends StripedSweep {
  override readonly statistics = new SimdBoxStatistics();
  /** The bytes of WebAssembly memory that its last SIMD update used. */
  wasmBytes = 0;
  private usesSimd = false;
  private generation = 0;
  /** The byte addresses of this tick's arrays in WebAssembly memory. */
  private readonly addresses = {
    boxes: 0,
    corners: 0,
    sorted: 0,
    keyStarts: 0,
    starts: 0,
    entries: 0,
    groups: 0,
    pairs: 0,
  };

  /** Null if the last update ran in JavaScript. */
  private get wasm(): SweepModule | null {
    return this.usesSimd ? getSweepModule() : null;
  }

  override update(boxes: Float64Array, work: WorkCounters): void {
    this.usesSimd = !work.trace && boxes.length > 0 && boxes.length <= 4 * MAX_WASM_BOXES;
    if (this.wasm) this.copyIn(boxes, this.wasm);
    super.update(boxes, work);
    if (this.wasm) this.wasmBytes = this.wasm.allocatedBytes;
  }

  private copyIn(boxes: Float64Array, wasm: SweepModule): void {
    const { addresses } = this;
    const count = boxes.length / 4;
    wasm.clear();
    this.generation = wasm.generation;
    const bounds = wasm.allocate(BOX_BYTES);
    addresses.boxes = wasm.allocate(boxes.byteLength);
    addresses.corners = wasm.allocate(8 * count);
    addresses.sorted = wasm.allocate(ENTRY_BYTES * count);
    wasm.floats.set(boxes, addresses.boxes / 8);
    wasm.functions.measureBounds(addresses.boxes, count, bounds);
    copyBox(wasm.floats, bounds / BOX_BYTES, this.statistics.extent, 0);
    this.statistics.hasExtent = true;
  }

  protected override quantizeAndCount(count: number): void {
    const { wasm, addresses, stripCount } = this;
    if (!wasm) return super.quantizeAndCount(count);
    addresses.keyStarts = wasm.allocate(4 * this.keyCount);
    addresses.starts = wasm.allocate(4 * (stripCount + 1));
    const { functions: loops } = wasm;
    loops.quantizeCorners(
      addresses.boxes,
      count,
      addresses.corners,
      this.originX,
      this.originY,
      this.scaleX,
      this.scaleY,
      this.lastY,
    );
    loops.countEntries(
      addresses.corners,
      count,
      addresses.keyStarts,
      this.keyShift,
      addresses.starts,
      stripCount,
      this.stripShift,
    );
    this.starts = copyOut(wasm, addresses.starts, stripCount + 1, this.starts);
  }

  protected override sortOnX(count: number): void {
    const { wasm, addresses } = this;
    if (wasm) wasm.functions.sortOnX(addresses.corners, count, addresses.keyStarts, this.keyShift, addresses.sorted);
    else super.sortOnX(count);
  }

  protected override fillStrips(count: number): void {
    const { wasm, addresses, starts, stripCount } = this;
    if (!wasm) return super.fillStrips(count);
    // The sweep loads four entries at a time, so it reads past the last one.
    addresses.entries = wasm.allocate(ENTRY_BYTES * (starts[stripCount] + 4));
    // A batch's last entry may be tested against every box.
    addresses.groups = wasm.allocate(12 * (TESTS_PER_BATCH + count / 4 + 2));
    addresses.pairs = wasm.allocate(8 * (TESTS_PER_BATCH + count + 1));
    for (let strip = 0; strip <= stripCount; strip++) wasm.ints[addresses.starts / 4 + strip] = starts[strip];
    wasm.functions.fillStrips(
      addresses.sorted,
      count,
      addresses.starts,
      stripCount,
      this.stripShift,
      addresses.entries,
    );
    this.starts = copyOut(wasm, addresses.starts, stripCount + 1, starts);
    this.entries = copyOut(wasm, addresses.entries, ENTRY_SIZE * starts[stripCount], this.entries);
  }

  override collect(pairs: PairList, work: WorkCounters): void {
    const { wasm, addresses } = this;
    // Another strategy may have used the memory since the update.
    if (wasm?.generation !== this.generation || work.trace) return super.collect(pairs, work);
    const { functions: loops } = wasm;
    const end = addresses.entries + ENTRY_BYTES * (this.starts[this.stripCount] - 1);
    for (let entry = addresses.entries; entry < end;) {
      entry = loops.sweep(entry, end, this.unsortedBits, TESTS_PER_BATCH, addresses.groups);
      work.countBodyTests(loops.testCount.value);
      const pairCount = loops.confirmPairs(
        addresses.groups,
        addresses.boxes,
        addresses.entries,
        addresses.starts,
        this.stripShift,
        addresses.pairs,
      );
      appendPairs(pairs, wasm.ints, addresses.pairs / 4, pairCount);
    }
    work.visits += this.stripCount;
  }

  override getSettings(): Settings {
    return { ...super.getSettings(), loops: getSweepModule() ? 'WebAssembly' : 'JavaScript' };
  }
}

function copyOut({ ints }: SweepModule, address: number, length: number, to: Int32Array<ArrayBuffer>): typeof to {
  const copy = ensureCapacity(to, length);
  copyRange(ints, address / 4, length, copy);
  return copy;
}

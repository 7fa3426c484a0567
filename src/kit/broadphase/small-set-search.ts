/**
 * The default search of a small set, for which planning, selecting a strategy and building an index would cost more
 * than testing every pair. It is brute force, in WebAssembly SIMD where that is available and saves more than its call.
 */
import { appendPairs } from './append-pairs.ts';
import bytes from './brute-force.as.ts?bytes';
import { BruteForce } from './brute-force.ts';
import type { PairList } from './pair-list.ts';
import type { WorkCounters } from './strategy.ts';
import { createModuleGetter, type WasmFunction } from './wasm-module.ts';

const getBruteForceModule = /* @__PURE__ */ createModuleGetter<Record<'findPairs', WasmFunction>>(bytes);

export const MAX_SMALL_SET_BOXES = 80;
const MIN_WASM_BOXES = 10;
/** In WebAssembly memory the boxes are at address 0, and the pairs follow them. */
const PAIRS_ADDRESS = 32 * MAX_SMALL_SET_BOXES;

export class SmallSetSearch {
  private readonly bruteForce = new BruteForce();

  /** Replaces the contents of `pairs` with the pairs among `boxes`, of which there are at most MAX_SMALL_SET_BOXES. */
  collect(boxes: Float64Array, pairs: PairList, work: WorkCounters): void {
    const count = boxes.length / 4;
    const wasm = count >= MIN_WASM_BOXES && getBruteForceModule();
    pairs.clear();
    if (wasm) {
      wasm.floats.set(boxes);
      appendPairs(pairs, wasm.ints, PAIRS_ADDRESS / 4, wasm.functions.findPairs(0, count, PAIRS_ADDRESS));
    } else {
      this.bruteForce.update(boxes);
      this.bruteForce.collect(pairs, work);
    }
  }
}

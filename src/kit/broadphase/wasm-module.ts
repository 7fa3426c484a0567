/** A WebAssembly module with its own memory and a bump allocator. */

/** An exported function. Its parameters are in the module's `.as.ts` file. */
export type WasmFunction = (...numbers: number[]) => number;

/** TypeScript declares it only with the DOM library, which the kit does not use. */
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Memory: new (pages: { initial: number }) => { buffer: ArrayBuffer };
  Instance: new (module: object, imports: object) => { exports: unknown };
};

const PAGE_BYTES = 65_536;
const CACHE_LINE_BYTES = 64;
/** Spare capacity is generous, because a resize copies the memory, and pages that are never written are not resident. */
const MAX_SPARE_BYTES = 1 << 28;
/** A memory is limited to 4 GB and never shrinks, so larger inputs run in JavaScript. */
export const MAX_WASM_BOXES = 4_000_000;

export class WasmModule<Exports> {
  private readonly compiled: object;
  /** These three are replaced when `allocate` needs a larger memory. */
  functions!: Exports;
  ints = new Int32Array(0);
  floats = new Float64Array(0);
  /** Incremented by `clear`, so that a caller can tell whether its arrays are still valid. */
  generation = 0;
  /** The bytes allocated since the last `clear`. */
  allocatedBytes = 0;

  constructor(bytes: readonly number[]) {
    this.compiled = new WebAssembly.Module(Uint8Array.from(bytes));
    this.resize(8 * PAGE_BYTES, 0);
  }

  clear(): void {
    this.generation++;
    this.allocatedBytes = 0;
  }

  /** Returns the address of a new, uninitialized array, aligned to a cache line. */
  allocate(byteLength: number): number {
    const address = this.allocatedBytes;
    this.allocatedBytes += CACHE_LINE_BYTES * Math.ceil(byteLength / CACHE_LINE_BYTES);
    if (this.allocatedBytes > this.ints.byteLength)
      this.resize(this.allocatedBytes + Math.min(2 * this.allocatedBytes, MAX_SPARE_BYTES), address);
    return address;
  }

  /** Creates a new memory instead of growing it. Growing detaches its buffer, which makes V8 slow every typed array. */
  private resize(byteLength: number, retainedBytes: number): void {
    const memory = new WebAssembly.Memory({ initial: Math.ceil(byteLength / PAGE_BYTES) });
    this.functions = new WebAssembly.Instance(this.compiled, { env: { memory } }).exports as Exports;
    const ints = new Int32Array(memory.buffer);
    ints.set(this.ints.subarray(0, retainedBytes / 4));
    this.ints = ints;
    this.floats = new Float64Array(memory.buffer);
  }
}

/**
 * Returns a getter that compiles the module on first use, and gives null where WebAssembly or SIMD is unavailable. All
 * callers share one instance, because each memory reserves gigabytes of address space, which is limited per page.
 */
export function createModuleGetter<Exports>(bytes: readonly number[]): () => WasmModule<Exports> | null {
  let shared: WasmModule<Exports> | null | undefined;
  return () => {
    if (shared !== undefined) return shared;
    try {
      shared = new WasmModule(bytes);
    } catch {
      shared = null;
    }
    return shared;
  };
}

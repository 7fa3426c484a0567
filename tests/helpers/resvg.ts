/** The rasteriser, initialised once for all test files that share a worker. */
import { readFileSync } from 'node:fs';
import { initWasm } from '@resvg/resvg-wasm';

await initWasm(readFileSync('node_modules/@resvg/resvg-wasm/index_bg.wasm'));

export { Resvg } from '@resvg/resvg-wasm';

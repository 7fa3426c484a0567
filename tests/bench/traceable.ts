/** The entry that `tracing.ts` bundles. */
export { PairList } from '../../src/kit/broadphase/pair-list.ts';
export { createIndex } from '../../src/catalog/create-index.ts';
export { WorkCounters } from '../../src/kit/broadphase/strategy.ts';
export { Trace } from '../../src/live/trace.ts';

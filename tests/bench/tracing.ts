/** The cost of the trace calls when tracing is off, relative to a build with those calls removed. */
import type { Plugin } from 'vite';
import { broadPhases } from '../../src/catalog/broad-phases.ts';
import { bundleModule } from '../helpers/bundle.ts';
import { measureBroadPhases } from './measure.ts';
import { computeMedian } from '../../src/measure/timing.ts';
import { computeRatios, printRow, formatSpread } from './report.ts';
import type * as Traceable from './traceable.ts';
import { Workload } from './workloads.ts';

/** The ratio within which the lab reports a tie. */
const MAX_COST = 1.05;
/** Two copies of the same code can differ by several percent, depending on where they were compiled to. */
const COPIES = 9;

const stripTracing: Plugin = {
  name: 'cut-out-tracing',
  transform: (code) =>
    code.replace(/\b(work\.)?trace\?\./g, '(void 0)?.').replace(/if \((work\.)?trace\)/g, 'if (false)'),
};

let copyCount = 0;

/** Imports a new module instance, which the JIT compiles separately from every other copy. */
async function importFreshCopy(code: string, id: string, traced?: Float64Array) {
  const url = `data:text/javascript,${encodeURIComponent(`${code}//${copyCount++}`)}`;
  const { createIndex, PairList, WorkCounters, Trace } = (await import(/* @vite-ignore */ url)) as typeof Traceable;
  const index = createIndex(id);
  const pairs = new PairList();
  const work = new WorkCounters();
  const findPairs = (boxes: Float64Array): Uint32Array => {
    index.update(boxes, 0, work);
    index.collect(pairs, work);
    return pairs.view();
  };
  work.trace = traced && new Trace(traced);
  if (traced) findPairs(traced);
  work.trace = undefined;
  return { findPairs };
}

export async function benchTracing(): Promise<void> {
  const [plain, cut] = await Promise.all(
    [[], [stripTracing]].map((plugins) => bundleModule('tests/bench/traceable.ts', plugins)),
  );
  if (plain === cut) throw new Error('stripTracing did not change the bundle');
  for (const { id, quadratic } of broadPhases) {
    const [off, after]: number[][] = [[], []];
    for (let copy = 0; copy < COPIES; copy++) {
      const workload = new Workload('uniform', quadratic ? 500 : 5000);
      const [first] = workload.record(1);
      const candidates = {
        cut: await importFreshCopy(cut, id),
        off: await importFreshCopy(plain, id),
        after: await importFreshCopy(plain, id, first),
      };
      const times = measureBroadPhases(candidates, workload, { rounds: 21, warmUp: 9 });
      off.push(computeMedian(computeRatios(times.off, times.cut)));
      after.push(computeMedian(computeRatios(times.after, times.cut)));
    }
    printRow(`${id}, never traced`, formatSpread(off, '×'), {
      text: `at most ${MAX_COST}×`,
      met: computeMedian(off) <= MAX_COST,
    });
    printRow(`${id}, once it has been traced`, formatSpread(after, '×'));
  }
}

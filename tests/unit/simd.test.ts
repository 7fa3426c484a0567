import { execFileSync } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { PairList } from '../../src/kit/broadphase/pair-list.ts';
import { BudgetExceededError, WorkCounters } from '../../src/kit/broadphase/strategy.ts';
import { StripedSweepSimd } from '../../src/kit/broadphase/striped-sweep-simd.ts';
import { MAX_SMALL_SET_BOXES } from '../../src/kit/broadphase/small-set-search.ts';
import { createBroadPhase } from '../../src/index.ts';
import { findOverlappingPairs, toSortedPairs } from '../helpers/oracles.ts';
import { StripedSweep } from '../../src/kit/broadphase/striped-sweep.ts';
import { ADVERSARIAL_WORKLOADS, Workload, WORKLOADS } from '../bench/workloads.ts';

function runSearch(strategy, boxes, afterUpdate = () => {}) {
  const [pairs, work] = [new PairList(), new WorkCounters()];
  strategy.update(boxes, work);
  afterUpdate();
  strategy.collect(pairs, work);
  return { pairs: pairs.view().join(), work };
}

const recordFrame = (name, count) => new Workload(name, count).record(1)[0];

test.each([...WORKLOADS, ...ADVERSARIAL_WORKLOADS])(
  'SIMD gives the pairs, order and counts of JavaScript: %s',
  (name) => {
    for (const options of [{}, { stripHeight: 1 }, { stripHeight: 1e6 }]) {
      const [simd, scalar] = [new StripedSweepSimd(options), new StripedSweep(options)];
      for (const count of [3000, 1, 0, 2, 5, 700]) {
        const boxes = recordFrame(name, count);
        expect(runSearch(simd, boxes)).toEqual(runSearch(scalar, boxes));
      }
      expect(simd.getSettings().loops).toBe('WebAssembly');
    }
  },
);

test('SIMD matches JavaScript when one box’s pairs exceed a batch and the memory grows', () => {
  const boxes = recordFrame('one-giant', 30_000);
  const options = { stripHeight: 1e6 };
  expect(runSearch(new StripedSweepSimd(options), boxes)).toEqual(runSearch(new StripedSweep(options), boxes));
});

test('SIMD matches JavaScript when another instance uses the memory between update and collect', () => {
  const boxes = recordFrame('clustered', 1000);
  const runOtherSearch = () => runSearch(new StripedSweepSimd(), recordFrame('uniform', 2000));
  expect(runSearch(new StripedSweepSimd(), boxes, runOtherSearch)).toEqual(runSearch(new StripedSweep(), boxes));
});

test('coincident boxes give every pair, at each count around the limit of the small-set search', () => {
  const phase = createBroadPhase();
  for (let count = 0; count <= MAX_SMALL_SET_BOXES + 2; count++) {
    const boxes = Array.from({ length: count }, () => [0, 0, 2, 2]);
    expect(toSortedPairs(phase.findPairs(Float64Array.from(boxes.flat())))).toEqual(findOverlappingPairs(boxes));
  }
});

test('a quadratic search is aborted soon after maxBodyTests', () => {
  const [simd, work] = [new StripedSweepSimd(), Object.assign(new WorkCounters(), { maxBodyTests: 50_000 })];
  simd.update(recordFrame('long-bars', 5000), work);
  expect(() => simd.collect(new PairList(), work)).toThrow(BudgetExceededError);
  expect(work.bodyTests).toBeLessThan(70_000);
});

test('the built library gives the same results where WebAssembly is missing or forbidden', () => {
  const runProgram = (prelude) => {
    const program = `
      ${prelude}
      const { createBroadPhase } = await import('${pathToFileURL('dist/node/index.js')}');
      const boxes = Float64Array.from({ length: 4000 }, (_, at) => ((at >> 2) * (at & 1 ? 37 : 101)) % 499 + (at & 2) * 6);
      const phases = [createBroadPhase(), createBroadPhase('striped-sweep-simd')];
      // One box in five is an enemy, or in twenty, and the others are bullets.
      const filters = [5, 20].map((period) => {
        const categories = Uint32Array.from({ length: 1000 }, (_, i) => (i % period ? 1 : 2));
        return { categories, masks: categories.map((category) => 3 - category) };
      });
      const smallSet = createBroadPhase();
      const filtered = createBroadPhase();
      for (let tick = 0; tick < 40; tick++) {
        // A few boxes move, and at tick 20 half of them teleport to a distant cluster.
        for (let at = 0; at < boxes.length; at += 2) boxes[at] += tick === 20 && at >= 2000 ? 1e9 : +(at % 80 < 4);
        for (const phase of phases) console.log(phase.findPairs(boxes).join());
        for (const filter of filters) console.log(filtered.findPairs(boxes, 0, filter).join());
        console.log(smallSet.findPairs(boxes.slice(0, 8 * tick).map((value, at) => value + (at & 2) * 30)).join());
      }`;
    return execFileSync(process.execPath, ['--input-type=module', '-e', program], { maxBuffer: 1e8, encoding: 'utf8' });
  };
  const expected = runProgram('');
  expect(expected.length).toBeGreaterThan(100_000);
  expect(runProgram('delete globalThis.WebAssembly;') === expected).toBe(true);
  expect(runProgram('WebAssembly.Module = function () { throw new WebAssembly.CompileError(); };') === expected).toBe(
    true,
  );
});

/** The kit is what people copy and bundle, so a bundle must contain only the parts that it imports. */
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { build } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { broadPhases } from '../../src/catalog/broad-phases.ts';
import { STRATEGIES } from '../../src/kit/broadphase/registry.ts';
import { OPTION_RULES } from '../../src/kit/broadphase/option-rules.ts';
import { WorkCounters } from '../../src/kit/broadphase/strategy.ts';
import { resolveOptions } from '../../src/support/options.ts';

test('the catalog and the kit agree on the broad phases, their options and their defaults', () => {
  expect(broadPhases.map(({ id }) => id)).toEqual(Object.keys(STRATEGIES));
  for (const { id, options } of broadPhases) {
    expect(Object.keys(options)).toEqual(STRATEGIES[id].options);
    for (const [name, spec] of Object.entries(options)) {
      expect(spec.choices ? { allowedValues: Object.keys(spec.choices) } : spec).toMatchObject(OPTION_RULES[name]);
    }
    const [kitDefaults, catalogDefaults] = [{}, resolveOptions(options, {})].map((given) => {
      const strategy = STRATEGIES[id].create(given);
      strategy.update(Float64Array.of(0, 0, 1, 1, 0, 50, 1, 51), new WorkCounters());
      return strategy.getSettings();
    });
    expect(kitDefaults).toEqual(catalogDefaults);
  }
});

test.each([
  ['sweepBox', ['findPairs', 'castShape']],
  ['collide', ['findPairs', 'castShape']],
  ['createSpace', ['findPairsBetween', 'WebAssembly']],
])('a program that imports only %s from the built package bundles none of %j', async (name, unrelatedNames) => {
  const directory = mkdtempSync(join(tmpdir(), 'kit-'));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  const input = join(directory, 'main.js');
  writeFileSync(
    input,
    `import { ${name} } from ${JSON.stringify(resolve('dist/node/index.js'))}; export default ${name};`,
  );
  const { output } = await build({
    configFile: false,
    logLevel: 'error',
    build: { write: false, rolldownOptions: { input, preserveEntrySignatures: 'strict' } },
  });
  for (const unrelatedName of unrelatedNames) {
    expect(readFileSync('dist/node/index.js', 'utf8')).toContain(unrelatedName);
    expect(output[0].code).not.toContain(unrelatedName);
  }
  const { default: bundled } = await import(
    /* @vite-ignore */ `data:text/javascript,${encodeURIComponent(output[0].code)}`
  );
  expect(() => bundled(null, null)).toThrow(/is null: expected (a box|an object)/);
});

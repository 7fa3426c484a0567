/** Every public name of release 3fd66ea still exists. The fixture was recorded from that release's build. */
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { listExports, listFlags, listOutputFields } from '../helpers/public-surface.ts';

const released = JSON.parse(readFileSync('tests/fixtures/version-1/3fd66ea/public-surface.json', 'utf8'));

/** Additions are allowed, so only the released names that `actual` lacks are reported. */
function expectAllPresent(actual, expected) {
  const missing = Object.entries(expected).flatMap(([list, names]) =>
    names.filter((name) => !actual[list].includes(name)).map((name) => `${list}: ${name}`),
  );
  expect(missing).toEqual([]);
}

test('the library keeps its exports, types and broad phase ids', async () => {
  expectAllPresent(await listExports('dist'), released.exports);
});

test.each(Object.entries(released.flags))('command "%s" keeps its flags', async (command, flags) => {
  expectAllPresent({ flags: await listFlags('dist', command) }, { flags });
});

test.each(Object.entries(released.outputs))('"%s" keeps its JSON keys and CSV headers', async (commandLine, fields) => {
  expectAllPresent(await listOutputFields('dist', commandLine, released.files), fields);
});

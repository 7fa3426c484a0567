import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { computeHashes } from '../engines/hashes.ts';
import { bundleModule } from '../helpers/bundle.ts';

const PINNED = 'tests/engines/pinned.txt';
const hasJsc = !spawnSync('jsc', ['-e', '0']).error;

// After a change that is meant to alter what happens, `npx vitest run engines -u` pins them again.
test('Node reaches the pinned hashes', () => expect(computeHashes()).toMatchFileSnapshot(join('../..', PINNED)));

test.runIf(hasJsc || process.env.CI)('JavaScriptCore, the engine of Safari, reaches them too', async () => {
  const directory = mkdtempSync(join(tmpdir(), 'engines-'));
  try {
    writeFileSync(join(directory, 'hashes.mjs'), await bundleModule('tests/engines/hashes.ts'));
    writeFileSync(
      join(directory, 'main.mjs'),
      "import { computeHashes } from './hashes.mjs'; print(computeHashes().trimEnd());",
    );
    expect(execFileSync('jsc', ['-m', 'main.mjs'], { cwd: directory, encoding: 'utf8' })).toBe(
      readFileSync(PINNED, 'utf8'),
    );
  } finally {
    rmSync(directory, { recursive: true });
  }
});

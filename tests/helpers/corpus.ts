import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'vitest';

const corpusDirectory = process.env.COLLISION_LAB_CORPUS;

/** Defines one test per case in `file` of the external corpus, or one skipped test if no corpus is configured. */
export function defineCorpusTests(file, title, check) {
  describe(`corpus: ${title}`, () => {
    if (!corpusDirectory) return void test.skip(`needs COLLISION_LAB_CORPUS for ${file}`, () => {});
    for (const item of JSON.parse(readFileSync(join(corpusDirectory, 'cases', `${file}.json`), 'utf8'))) {
      test(item.name, () => check(item));
    }
  });
}

// Exposes the chapters in `guide/` as the module `virtual:guide`. An unknown name or a broken link fails the build.
import { readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Plugin } from 'vite';
import { INSPECTOR_VIEWS } from '../src/scene/vocabulary.ts';
import type { Chapter } from '../src/ui/guide/chapter.ts';
import { EXERCISE_IDS } from '../src/ui/exercises/ids.ts';
import { LISTING_IDS } from '../src/listing/listing.ts';
import type { ValidNames } from './guide-markdown.ts';

const MODULE_ID = 'virtual:guide';
const GUIDE_DIRECTORY = resolve('guide');

const listFiles = (directory: string, extension: string): string[] =>
  readdirSync(directory).filter((file) => file.endsWith(extension));

export const listValidNames = (): ValidNames => ({
  preset: listFiles('presets', '.json').map((file) => file.slice(0, -'.json'.length)),
  listing: LISTING_IDS,
  exercise: EXERCISE_IDS,
  view: INSPECTOR_VIEWS,
});

export async function readGuide(): Promise<Chapter[]> {
  // Every build and test run loads this file, and few need the parser.
  const { readChapters } = await import('./guide-markdown.ts');
  const texts = listFiles(GUIDE_DIRECTORY, '.md').map((file) => [
    file,
    readFileSync(resolve(GUIDE_DIRECTORY, file), 'utf8'),
  ]);
  return readChapters(Object.fromEntries(texts), listValidNames());
}

export const guide: Plugin = {
  name: 'guide',
  resolveId: { filter: { id: /^virtual:guide$/ }, handler: () => `\0${MODULE_ID}` },
  load: {
    filter: { id: /.virtual:guide$/ },
    handler: async () => `export const chapters = JSON.parse(${JSON.stringify(JSON.stringify(await readGuide()))});`,
  },
  configureServer({ watcher, environments: { client } }) {
    watcher.on('all', (_, file) => {
      const module = file.startsWith(GUIDE_DIRECTORY) && client.moduleGraph.getModuleById(`\0${MODULE_ID}`);
      if (!module) return;
      client.moduleGraph.invalidateModule(module);
      client.hot.send({ type: 'full-reload' });
    });
  },
};

/** The `export-site` command. */
import { globSync, readFileSync, statSync } from 'node:fs';
import { basename, join, parse, resolve, sep } from 'node:path';
import { checkSceneSize } from '../scene/parse.ts';
import { findPreset } from '../scene/presets.ts';
import { formatIframe, formatQuery, getSiteScenePath } from '../scene/publish.ts';
import type { Scene } from '../scene/schema.ts';
import { writeScene } from '../scene/write.ts';
import { toFileStem } from '../support/file-stem.ts';
import { pluralizeNoun, toPrintable } from '../support/format.ts';
import { checkFileSize } from '../support/input-checks.ts';
import { formatNames, InputError } from '../support/input-error.ts';
import { LIMITS } from '../support/limits.ts';
import { rejectLevelFlags, type LevelFlags } from './level-flags.ts';
import { withScene } from './load-scene.ts';
import { printError, printJson } from './output.ts';
import { getAppDirectory } from './serve.ts';
import { updateSiteDirectory, type SiteChanges } from './site-directory.ts';

export interface ExportSiteFlags extends LevelFlags {
  baseUrl?: string;
  json?: boolean;
}

interface SiteScene {
  source: string;
  /** Relative to the site. */
  path: string;
  scene: Scene;
  content: Buffer;
}

function readLabFiles(): [string, Uint8Array][] {
  const appDirectory = getAppDirectory();
  return globSync('**', { cwd: appDirectory })
    .filter((path) => statSync(join(appDirectory, path)).isFile())
    .map((path) => [path.replaceAll(sep, '/'), readFileSync(join(appDirectory, path))]);
}

function loadSiteScene(directory: string, source: string, flags: LevelFlags): Promise<SiteScene> {
  const path = getSiteScenePath(toFileStem(`${parse(source).name} ${flags.level ?? ''}`));
  // A file that is already at its address is published as it is.
  const isInPlace = !findPreset(source) && !flags.role && resolve(source) === resolve(directory, path);
  async function serializeScene(scene: Scene): Promise<SiteScene> {
    const content = isInPlace ? readFileSync(source) : Buffer.from(writeScene(scene));
    // The page's limits are lower than the command line's.
    checkFileSize(content.length);
    checkSceneSize(scene, LIMITS.bodiesInBrowser);
    return { source, path, scene, content };
  }
  return withScene(source, flags, serializeScene, { skipSwarm: true });
}

async function loadSiteScenes(directory: string, sources: string[], flags: LevelFlags): Promise<SiteScene[]> {
  if (sources.length === 0) rejectLevelFlags(flags);
  const scenesByPath = new Map<string, SiteScene>();
  for (const source of sources) {
    const siteScene = await loadSiteScene(directory, source, flags);
    const other = scenesByPath.get(siteScene.path);
    if (other && !other.content.equals(siteScene.content))
      throw new InputError(`${other.source} and ${source} would both be ${other.path}: rename one of them`);
    scenesByPath.set(siteScene.path, siteScene);
  }
  return [...scenesByPath.values()];
}

function printNotes(scenes: SiteScene[], { replaced, edited, earlierScenes }: SiteChanges): void {
  for (const path of edited)
    printError(`note: ${path} was edited after its export, and is left as it is. Delete it to have it written again`);
  for (const { path, source, scene } of scenes) {
    if (replaced.includes(path)) printError(`note: ${source} replaced the ${path} of an earlier export`);
    if (scene.algorithm) printError(`note: ${path} holds code, which runs only once a reader allows it in the lab`);
  }
  if (earlierScenes.length > 0) printError(`note: scenes of earlier exports stay: ${formatNames(earlierScenes)}`);
}

export async function exportSite(directory: string, sources: string[], flags: ExportSiteFlags): Promise<void> {
  if (`${resolve(directory)}${sep}`.startsWith(getAppDirectory() + sep))
    throw new InputError(`${directory}: expected a directory outside the lab's own, ${getAppDirectory()}`);
  const siteScenes = await loadSiteScenes(directory, sources, flags);
  const files = new Map([...readLabFiles(), ...siteScenes.map(({ path, content }) => [path, content] as const)]);
  const changes = updateSiteDirectory(directory, files);
  const writtenCount = changes.created.length + changes.replaced.length;
  const removal = changes.removed.length > 0 ? `, and removed ${changes.removed.length} of an earlier version` : '';
  printError(`Wrote ${pluralizeNoun(writtenCount, 'file')} to ${directory}${removal}`);
  printNotes(siteScenes, changes);

  const address = flags.baseUrl ?? `${encodeURIComponent(basename(resolve(directory)))}/`;
  const scenes = siteScenes.map(({ source, path: file, scene }) => ({
    source,
    title: scene.title,
    file,
    address: `${address}?${formatQuery({ file })}`,
    iframe: formatIframe(`${address}?${formatQuery({ file, embed: '1' })}`, scene),
  }));
  if (flags.json) return printJson({ directory, address, scenes, ...changes });
  console.log(`The lab: ${toPrintable(address)}`);
  for (const scene of scenes) console.log(`\n${toPrintable(`${scene.title}: ${scene.address}`)}\n${scene.iframe}`);
  if (!flags.baseUrl)
    printError('note: these addresses suit a page beside the directory. "--base-url URL" gives them for any page');
}

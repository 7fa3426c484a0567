// Writes the licences of what a build bundles. Vite's `build.license` misses workers, fonts and second licence files.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'vite';

const PACKAGE_DIRECTORY_PATTERN = /^[^\0].*\/node_modules\/(@[^/]+\/)?[^/]+/;
const LICENSE_FILE_PATTERN = /^(licen[cs]e|copying|notice)/i;

/** Some packages have no licence file, and keep the text at the end of their README or only name the licence. */
function formatLicenseSection(directory: string): string {
  const readPackageFile = (file: string): string => readFileSync(join(directory, file), 'utf8').trim();
  const { name, version, license, author, repository } = JSON.parse(readPackageFile('package.json'));
  const files = readdirSync(directory).sort();
  const texts = files.filter((file) => LICENSE_FILE_PATTERN.test(file)).map(readPackageFile);
  const readme = files.filter((file) => /^readme/i.test(file)).map(readPackageFile)[0] ?? '';
  const metadata = { Licence: license, Author: author?.name ?? author, Source: repository?.url ?? repository };
  return [
    `## ${name} ${version}`,
    ...Object.entries(metadata).flatMap(([label, value]) => (value ? [`${label}: ${value}`] : [])),
    ...(texts.length > 0 ? texts : (/^#+ *licen[cs]e[^]*/im.exec(readme) ?? [])),
  ].join('\n\n');
}

/** Add `collect` to the worker builds, and `write` to the main build, which finishes after them. */
export function createLicensePlugins(): { collect: Plugin; write: Plugin } {
  const packageDirectories = new Set<string>();
  const collect = {
    name: 'collect-licenses',
    renderChunk(_, { moduleIds }) {
      for (const id of moduleIds) {
        const directory = PACKAGE_DIRECTORY_PATTERN.exec(id.replaceAll('\\', '/'))?.[0];
        if (directory) packageDirectories.add(directory);
      }
    },
  } satisfies Plugin;
  const write: Plugin = {
    ...collect,
    name: 'write-licenses',
    generateBundle() {
      const sections = [...new Set([...packageDirectories].map(formatLicenseSection))].sort();
      const source = `${['# Licences of the bundled packages and fonts', ...sections].join('\n\n')}\n`;
      this.emitFile({ type: 'asset', fileName: 'third-party-licenses.md', source });
    },
  };
  return { collect, write };
}

/** Downloads the file of `?file=`, and reads it in the import worker as an opened file is read. */
import type { Scene } from '../scene/schema.ts';
import { InputError } from '../support/input-error.ts';
import { fetchFile, resolveFileUrl } from './fetch-file.ts';
import { startImporter } from './import-client.ts';
import type { InputFile } from './import-files.ts';
import { joinScene } from './scene-parts.ts';

/** A level's references are file paths, in which `#`, `?` and `%` are ordinary characters. */
const encodePath = (path: string): string => path.split('/').map(encodeURIComponent).join('/');

/** Unlike `decodeURIComponent`, `URLSearchParams` accepts a `%` that starts no escape. */
const decodeFileName = ({ pathname }: URL): string =>
  new URLSearchParams(`name=${pathname.split('/').at(-1)!.replace(/[+&]/g, encodeURIComponent)}`).get('name')!;

/**
 * A level or a table is read with the importer's default choices, and `warnings` lists what they leave out. The files
 * that a level refers to are downloaded too.
 */
export async function fetchScene(path: string, base: URL): Promise<{ scene: Scene; warnings: string[] }> {
  const url = resolveFileUrl(path, base);
  const client = startImporter(() => {});
  try {
    const name = decodeFileName(url);
    const files: InputFile[] = [{ path: name, file: await fetchFile(url) }];
    const readFiles = () =>
      client.run(async (importer) => {
        await importer.setFiles(files);
        return importer.read({ path: name, choices: new Map() });
      });
    let report = await readFiles();
    while (report.missing.length > 0) {
      for (const missingPath of report.missing)
        files.push({ path: missingPath, file: await fetchFile(resolveFileUrl(encodePath(missingPath), url)) });
      report = await readFiles();
    }
    if (report.error) throw new InputError(`${url.href}: ${report.error}`);
    const scene = await client.run(async (importer) => {
      await importer.finish({});
      return joinScene(() => importer.nextPart());
    });
    return { scene, warnings: report.outcome?.warnings ?? [] };
  } finally {
    client.close();
  }
}

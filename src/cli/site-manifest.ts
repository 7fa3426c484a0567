/** The manifest of an exported site: which files `export-site` wrote, with the hashes of their content. */
import { hash } from 'node:crypto';
import * as z from 'zod';
import { decodeText } from '../support/decode-text.ts';
import { InputError, quoteValue } from '../support/input-error.ts';
import { parseJson } from '../support/parse-json.ts';

export const MANIFEST_NAME = 'collision-lab-site.json';
const GENERATOR = 'collision-lab export-site';

/** By path, the hashes that the file may have. During an export there are two: the old and the new. */
export type Manifest = Map<string, string[]>;

const manifestSchema = z.object({
  generator: z.literal(GENERATOR),
  version: z.literal(1),
  files: z.record(z.string(), z.array(z.string())),
});

export const hashContent = (content: Uint8Array): string => hash('sha256', content);

/** Whether `path` stays inside its directory on every platform. */
const isContainedPath = (path: string): boolean => path.split('/').every((part) => !/^[. ]*$|[\\:\p{Cc}]/u.test(part));

export function parseManifest(bytes: Uint8Array): Manifest {
  const { data } = manifestSchema.safeParse(parseJson(decodeText(bytes)));
  if (!data) throw new InputError('expected a version 1 manifest of export-site');
  const invalidPath = Object.keys(data.files).find((path) => !isContainedPath(path));
  if (invalidPath !== undefined)
    throw new InputError(`expected relative paths inside the site, found ${quoteValue(invalidPath)}`);
  return new Map(Object.entries(data.files));
}

export function formatManifest(manifest: Manifest): string {
  const files = Object.fromEntries([...manifest].toSorted(([a], [b]) => (a < b ? -1 : 1)));
  return `${JSON.stringify({ generator: GENERATOR, version: 1, files }, null, 2)}\n`;
}

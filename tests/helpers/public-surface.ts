/** Lists the public names of a built package: library exports, command-line flags, JSON key paths and CSV headers. */
import { execFile } from 'node:child_process';
import { mkdtempDisposableSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parse } from '@babel/parser';
import Papa from 'papaparse';

/** `{a: [{b: 1}]}` gives `a` and `a[].b`. */
function listKeyPaths(value: unknown, prefix = ''): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => listKeyPaths(item, `${prefix}[]`));
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, child]) => {
    const path = prefix ? `${prefix}.${key}` : key;
    return [path, ...listKeyPaths(child, path)];
  });
}

const toSortedSet = (names: string[]): string[] => [...new Set(names)].sort();

/** Resolves to standard output. Exit code 1 reports a fault or a failed check, so it is not an error here. */
function runCommand(distDirectory: string, args: string[], cwd?: string): Promise<string> {
  const { promise, resolve: resolveOutput, reject } = Promise.withResolvers<string>();
  execFile(process.execPath, [resolve(distDirectory, 'node/cli.js'), ...args], { cwd }, (error, stdout) =>
    error && error.code !== 1 ? reject(error) : resolveOutput(stdout),
  );
  return promise;
}

export async function listExports(distDirectory: string) {
  const library = await import(pathToFileURL(resolve(distDirectory, 'node/index.js')).href);
  const declarations = readFileSync(join(distDirectory, 'types/index.d.ts'), 'utf8');
  const { body } = parse(declarations, { sourceType: 'module', plugins: [['typescript', { dts: true }]] }).program;
  const specifiers = body.flatMap((node) => (node.type === 'ExportNamedDeclaration' ? node.specifiers : []));
  return {
    values: Object.keys(library).sort(),
    declarations: toSortedSet(specifiers.map(({ exported }) => (exported as { name: string }).name)),
    broadPhaseIds: toSortedSet(library.broadPhaseIds),
  };
}

/** The flags that `command --help` defines. An empty `command` is the program itself. */
export async function listFlags(distDirectory: string, command: string): Promise<string[]> {
  const help = await runCommand(distDirectory, command ? [command, '--help'] : ['--help']);
  return toSortedSet(Array.from(help.matchAll(/^ {2}(?:-\w, )?(--[\w-]+)/gm), ([, flag]) => flag));
}

/** Runs `commandLine` with `--json` in a temporary directory that holds `files`. `--out out.csv` adds the CSV headers. */
export async function listOutputFields(distDirectory: string, commandLine: string, files: Record<string, string>) {
  using directory = mkdtempDisposableSync(join(tmpdir(), 'collision-lab-'));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(directory.path, name), text);
  const args = [...commandLine.split(' '), '--json'];
  const keyPaths = toSortedSet(listKeyPaths(JSON.parse(await runCommand(distDirectory, args, directory.path))));
  if (!args.includes('out.csv')) return { keyPaths, csvHeaders: [] };
  const csv = readFileSync(join(directory.path, 'out.csv'), 'utf8');
  return { keyPaths, csvHeaders: Papa.parse<string[]>(csv, { comments: '#', preview: 1 }).data[0] };
}

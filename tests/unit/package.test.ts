import { globSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readBuildRecord } from '../../build/build-record.ts';
import packageInfo from '../../package.json' with { type: 'json' };

const read = (path: string): string => readFileSync(path, 'utf8');

function getBundledFiles(bundle: string): string[] {
  const record = readBuildRecord();
  if (!record) throw new Error('There is no build record. Run "npm run build" first.');
  return record.bundledFiles[bundle];
}

test('the package has no dependencies, and its lock file no download addresses', () => {
  expect(Object.keys(packageInfo).filter((key) => /dependencies/i.test(key))).toEqual(['devDependencies']);
  expect(read('package-lock.json')).not.toContain('"resolved"');
});

test('the library is one file, with no code from a package or the command line', () => {
  const files = getBundledFiles('library');
  expect(files.length).toBeGreaterThan(0);
  expect(files.filter((file) => !/\/src\/(kit|support|catalog)\//.test(file))).toEqual([]);
  expect(read('dist/node/index.js')).not.toMatch(/^import |\bimport\(/m);
});

test('the level reader is one file that imports nothing, and the library has none of its code', () => {
  expect(getBundledFiles('levels').filter((file) => /\/src\/levels\//.test(file))).not.toEqual([]);
  expect(getBundledFiles('library').filter((file) => /\/src\/levels\//.test(file))).toEqual([]);
  expect(read('dist/node/levels.js')).not.toMatch(/^import |\b(import|require)\(/m);
});

test('the audit is one file that imports nothing, with no code from a package', () => {
  expect(getBundledFiles('audit').filter((file) => /\/src\/audit\//.test(file))).not.toEqual([]);
  expect(getBundledFiles('audit').filter((file) => file.includes('node_modules'))).toEqual([]);
  expect(read('dist/node/audit.js')).not.toMatch(/^import |\b(import|require)\(/m);
});

test.each([
  { directory: 'node', bundle: 'levels', known: ['@rgrove/parse-xml', 'fflate'] },
  { directory: 'node', bundle: 'commandLine', known: ['commander', 'sucrase'] },
  { directory: 'app', bundle: 'example', known: ['earcut'] },
  { directory: 'app', bundle: 'page', known: ['react', 'earcut'] },
])('every package bundled in dist/$directory has its licence there', ({ directory, bundle, known }) => {
  const bundled = getBundledFiles(bundle).flatMap(
    (file) => /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(file)?.[1] ?? [],
  );
  expect(bundled).toEqual(expect.arrayContaining(known));
  const licenses = read(`dist/${directory}/third-party-licenses.md`);
  expect([...new Set(bundled)].filter((name) => !licenses.includes(`\n## ${name} `))).toEqual([]);
});

test('the font has its licence', () => {
  expect(read('dist/node/third-party-licenses.md')).toMatch(/SIL Open Font License/i);
});

test.each([
  { library: 'Rapier', marker: 'rawbroadphase_new' },
  { library: 'planck', marker: 'Planck.js v' },
  { library: 'the Babel parser', marker: 'BABEL_PARSER_SYNTAX_ERROR' },
])('the workers share one copy of $library', ({ marker }) => {
  expect(globSync('dist/app/assets/*.js').filter((path) => read(path).includes(marker))).toHaveLength(1);
});

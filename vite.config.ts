import { globSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import react from '@vitejs/plugin-react';
import type { BuildEnvironmentOptions, Plugin, Rolldown } from 'vite';
import { defineConfig, type TestProjectInlineConfiguration } from 'vitest/config';
import { ALIASES, box2dForNode } from './build/aliases.ts';
import { assemblyScript } from './build/assemblyscript.ts';
import { guide } from './build/guide.ts';
import { createLicensePlugins } from './build/licenses.ts';
import { listings } from './build/listing/plugin.ts';
import { getStartupChunkName } from './build/startup-chunk.ts';
import { ISOLATION_HEADERS } from './src/cli/isolation.ts';

/** A dependency of box-intersect has a made-up directive, which is harmless, and building the workers takes time. */
const onLog: Rolldown.InputOptions['onLog'] = (level, log, report) => {
  if (log.code !== 'MODULE_LEVEL_DIRECTIVE' && log.code !== 'PLUGIN_TIMINGS') report(level, log);
};

/** Engines fold a module's `const` into hot loops. The bundler would make each a `var`, which they must keep reading. */
const output = { topLevelVar: false };

/**
 * Each worker is bundled separately, so a library in a chunk with the lab's code would be written once for each worker.
 * A chunk that holds only the library has the same content hash in every worker, and so is one file.
 */
const workerOutput: Rolldown.OutputOptions = {
  ...output,
  codeSplitting: {
    groups: [
      { name: 'rapier-library', test: /node_modules[\\/]@dimforge[\\/].*\.m?js$/ },
      { name: 'planck-library', test: /node_modules[\\/]planck[\\/].*\.m?js$/ },
      { name: 'babel-parser', test: /node_modules[\\/]@babel[\\/]parser[\\/]/ },
      // Without this group, the modules that a worker starts with are split over several chunks.
      { name: 'startup', tags: ['$initial'] },
    ],
  },
};

/**
 * The test runner makes every use of an import a call to a getter, which slows hot loops several times over. The source
 * has no cycles, so each import can be read once instead.
 */
const readImportsOnce: Plugin = {
  name: 'read-imports-once',
  enforce: 'post',
  apply: (_, { mode }) => mode === 'test',
  transform: {
    filter: {
      id: /\/src\/(kit|catalog|sim|detectors|monitor|advice|audit|measure|user-code|live|experiments|inspector)\//,
    },
    handler: (code) => ({
      code: code.replace(/^import \{([\w\s,]+)\} from (["']\..+["']);/gm, 'const {$1} = await import($2);'),
      map: null,
    }),
  },
};

/** Box2D imports this only under Node. */
const external = ['module'];

/** These files of tests/unit/ run in `npm run test:slow`. */
const SLOW_TEST_NAMES = [
  'advice',
  'audit-corpus',
  'audit-planted',
  'bouncing',
  'chart-figures',
  'check-movement',
  'cli',
  'cli-audit',
  'cli-audit-game',
  'cli-chart-flags',
  'cli-check',
  'cli-conflicts',
  'cli-export-site',
  'cli-modules',
  'cli-render',
  'detectors-planted',
  'docs',
  'engine-features',
  'engine-snippets',
  'experiment-forecast',
  'experiment-stages',
  'experiments',
  'extremes',
  'import-cli',
  'legend-colors',
  'matter-advice',
  'phaser-advice',
  'presets',
  'public-surface',
  'real-engines-advice',
  'recorders',
  'reports',
  'timeline',
  'user-movement-styles',
  'world',
  'your-game-manual',
];
const SLOW_TESTS = `tests/unit/{${SLOW_TEST_NAMES.join(',')}}.test.ts`;

const UNIT_TESTS = 'tests/unit/**/*.test.ts';

/**
 * Unit test files share a worker's modules and optimised code. A file that replaces or resets a module or a global would
 * affect the files after it, so it gets a worker of its own.
 */
const findIsolatedTests = (): string[] =>
  globSync(UNIT_TESTS, { exclude: [SLOW_TESTS] }).filter((file) =>
    /\bvi\.(mock|doMock|resetModules|stubGlobal|useFakeTimers)\(/.test(readFileSync(file, 'utf8')),
  );

function createTestProjects(): TestProjectInlineConfiguration[] {
  const isolatedTests = findIsolatedTests().map((file) => file.replaceAll('\\', '/'));
  return [
    { name: 'unit', include: [UNIT_TESTS], exclude: [SLOW_TESTS, ...isolatedTests], isolate: false },
    { name: 'isolated', include: isolatedTests },
    { name: 'component', include: ['tests/component/**/*.test.tsx'], environment: 'happy-dom' },
    { name: 'slow', include: [SLOW_TESTS], isolate: false },
  ].map((test) => ({ extends: true, test }));
}

const licenses = createLicensePlugins();

/** `vite build` */
const page: BuildEnvironmentOptions = {
  outDir: 'dist/app',
  chunkSizeWarningLimit: 1200,
  rolldownOptions: { onLog, external },
};

/** `vite build --mode example`, after the page, whose licence file covers its packages. It shares no chunk with the page. */
const example: BuildEnvironmentOptions = {
  outDir: 'dist/app',
  emptyOutDir: false,
  assetsDir: 'examples/platformer/assets',
  rolldownOptions: { input: 'examples/platformer/index.html', onLog },
};

/** `vite build --ssr` */
const commandLine: BuildEnvironmentOptions = {
  outDir: 'dist/node',
  ssrEmitAssets: true,
  rolldownOptions: {
    input: { cli: 'src/cli/main.ts', thread: 'src/cli/thread.ts' },
    plugins: [box2dForNode],
    onLog,
    output: {
      ...output,
      codeSplitting: {
        groups: [
          { name: getStartupChunkName, debugName: 'startup' },
          // It locates thread.js relative to its own chunk, so that chunk is always in assets/, whatever imports it.
          { name: 'thread-factory', test: /cli[\\/]thread-factory\.ts$/ },
        ],
      },
    },
  },
};

/** `vite build --ssr --mode library`, after the command line. Built alone, it shares no chunk with it. */
const library: BuildEnvironmentOptions = {
  outDir: 'dist/node',
  emptyOutDir: false,
  rolldownOptions: { input: 'src/index.ts', output },
};

/** `vite build --ssr --mode levels`, after the command line, whose licence file covers the packages that it bundles. */
const levels: BuildEnvironmentOptions = {
  ...library,
  rolldownOptions: { input: { levels: 'src/levels/index.ts' }, output },
};

/** `vite build --ssr --mode audit`, after the command line. */
const audit: BuildEnvironmentOptions = {
  ...library,
  rolldownOptions: { input: { audit: 'src/audit/user-game/index.ts' }, output },
};

/** By mode. Each adds to the output directory of the page or the command line. */
const ADDITIONAL_BUILDS: Record<string, BuildEnvironmentOptions | undefined> = { example, library, levels, audit };

export default defineConfig(({ isSsrBuild, mode }) => ({
  // Relative, so that the built page works from any folder of a static host.
  base: './',
  // Under Node, pngjs needs none of the polyfills in its browser bundle.
  resolve: { alias: { ...ALIASES, ...(isSsrBuild && { 'pngjs/browser': 'pngjs' }) } },
  plugins: [assemblyScript, guide, listings, react(), readImportsOnce, !ADDITIONAL_BUILDS[mode] && licenses.write],
  // The package has no dependencies: what the command line needs is bundled. The level reader also runs in browsers.
  ssr: isSsrBuild ? { noExternal: true, target: mode === 'levels' ? 'webworker' : 'node' } : {},
  experimental: {
    // The command line reads its fonts and WebAssembly from beside the chunk that names them.
    renderBuiltUrl: (file, { ssr }) =>
      ssr ? { runtime: `new URL(${JSON.stringify(`../${file}`)}, import.meta.url).href` } : undefined,
  },
  server: { headers: ISOLATION_HEADERS },
  // box-intersect was written for Node. It also needs the `buffer` package, which stands in for Node's.
  define: isSsrBuild ? {} : { global: 'globalThis' },
  worker: {
    format: 'es',
    plugins: () => [assemblyScript, licenses.collect],
    rolldownOptions: { onLog, output: workerOutput, external },
  },
  build: ADDITIONAL_BUILDS[mode] ?? (isSsrBuild ? commandLine : page),
  test: {
    testTimeout: 120_000,
    maxWorkers: '100%',
    // Tests start the command line hundreds of times, and each start would compile it again.
    env: { NODE_COMPILE_CACHE: resolve('node_modules/.cache/compile') },
    restoreMocks: true,
    expect: { requireAssertions: true },
    projects: createTestProjects(),
  },
}));

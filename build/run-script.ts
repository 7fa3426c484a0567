// Bundles a TypeScript script and runs it with the arguments that follow. Bundled, it runs as the shipped code does.
import { spawnSync } from 'node:child_process';
import { basename } from 'node:path';
import { build } from 'vite';
import { ALIASES, box2dForNode } from './aliases.ts';
import { assemblyScript } from './assemblyscript.ts';

const [entry, ...scriptArguments] = process.argv.slice(2);
const outDir = 'node_modules/.cache/scripts';
await build({
  configFile: false,
  logLevel: 'warn',
  resolve: { alias: ALIASES },
  plugins: [assemblyScript],
  build: {
    ssr: entry,
    outDir,
    ssrEmitAssets: true,
    rolldownOptions: { plugins: [box2dForNode], output: { topLevelVar: false } },
  },
});
const bundlePath = `${outDir}/${basename(entry, '.ts')}.js`;
process.exit(
  spawnSync(process.execPath, ['--expose-gc', bundlePath, ...scriptArguments], { stdio: 'inherit' }).status ?? 1,
);

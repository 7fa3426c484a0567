// Compiles `import bytes from './name.as.ts?bytes'` from AssemblyScript into the bytes of a WebAssembly module.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import type { Plugin } from 'vite';
import compiler from 'assemblyscript/package.json' with { type: 'json' };

const COMPILER_OPTIONS = { optimizeLevel: 3, enable: ['simd'], runtime: 'stub', noAssert: true, importMemory: true };
/** The compiler takes seconds to load, and every build and worker imports the same file. */
const CACHE_DIRECTORY = 'node_modules/.cache/assemblyscript';

async function compileToWasm(source: string): Promise<Uint8Array> {
  const key = createHash('sha256').update(JSON.stringify([source, COMPILER_OPTIONS, compiler.version]));
  const cachePath = `${CACHE_DIRECTORY}/${key.digest('hex')}.wasm`;
  if (existsSync(cachePath)) return readFileSync(cachePath);
  const { compileString } = await import('assemblyscript/asc');
  const { error, stderr, binary } = await compileString(source, COMPILER_OPTIONS);
  if (error || !binary) throw new Error(String(stderr));
  mkdirSync(CACHE_DIRECTORY, { recursive: true });
  // Written atomically by a rename, because builds run concurrently.
  writeFileSync(`${cachePath}.${process.pid}`, binary);
  renameSync(`${cachePath}.${process.pid}`, cachePath);
  return binary;
}

export const assemblyScript: Plugin = {
  name: 'assemblyscript',
  enforce: 'pre',
  load: {
    filter: { id: /\.as\.ts\?bytes$/ },
    async handler(id) {
      const file = id.slice(0, id.lastIndexOf('?'));
      this.addWatchFile(file);
      return `export default [${(await compileToWasm(readFileSync(file, 'utf8'))).join()}];`;
    },
  },
};

import { build, type Plugin, type Rolldown } from 'vite';
import { assemblyScript } from '../../build/assemblyscript.ts';

const OTHER_ENGINES = /^\.\/(matter|planck|box2d3|rapier|phaser-arcade)\.ts$/;

/** Bundles `entry` into the source of one self-contained ES module, without the third-party engines. */
export async function bundleModule(entry: string, plugins: Plugin[] = []): Promise<string> {
  const [{ output }] = (await build({
    configFile: false,
    logLevel: 'error',
    plugins: [assemblyScript, ...plugins],
    build: {
      write: false,
      minify: false,
      lib: { entry, formats: ['es'] },
      rolldownOptions: { external: OTHER_ENGINES, output: { topLevelVar: false, codeSplitting: false } },
    },
  })) as Rolldown.RolldownOutput[];
  return output[0].code;
}

import { parseScene } from './parse.ts';
import { presetFiles } from './preset-files.ts';
import type { Scene } from './schema.ts';

export interface Preset {
  /** The file's name without `.json`. */
  name: string;
  readonly scene: Scene;
}

export const DEFAULT_PRESET = 'swarm-with-giants';

/** Sorted by `lesson.order`. Each scene is parsed when it is first read. */
export const presets: readonly Preset[] = presetFiles.map(({ name, data }) => {
  let scene: Scene | undefined;
  return {
    name,
    get scene() {
      return (scene ??= parseScene(data));
    },
  };
});

export function findPreset(name: string): Preset | undefined {
  return presets.find((preset) => preset.name === name);
}

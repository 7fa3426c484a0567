/** Selects the levels of an audit by `--level` and `--shard`. */
import { isLevelMap } from '../scene/import/model.ts';
import { findPreset } from '../scene/presets.ts';
import { pluralizeNoun } from '../support/format.ts';
import { findChoiceIndex, InputError } from '../support/input-error.ts';
import { LIMITS } from '../support/limits.ts';
import { openSource, withSourceContext } from './load-scene.ts';
import { printError } from './output.ts';

/** `number` counts from 1. */
export interface Shard {
  number: number;
  count: number;
}

export interface SelectionFlags {
  level?: string[];
  shard?: Shard;
}

/**
 * Keeps the order of `names`, whatever the order of the flags. Shards take levels in turn, since late levels tend to be
 * the largest.
 */
export function selectLevels(names: readonly string[], { level, shard }: SelectionFlags): string[] {
  const indexes = level?.map((name) => findChoiceIndex('level', names, name));
  const namedLevels = names.filter((_, index) => !indexes || indexes.includes(index));
  if (!shard) return namedLevels;
  const shardLevels = namedLevels.filter((_, index) => index % shard.count === shard.number - 1);
  if (shardLevels.length === 0)
    printError(`note: shard ${shard.number}/${shard.count} of ${pluralizeNoun(namedLevels.length, 'level')} is empty.`);
  return shardLevels;
}

/** Whether the flags may select any number of a level file's levels. */
export const isMultiLevel = ({ level = [], shard }: SelectionFlags): boolean => level.length > 1 || shard !== undefined;

/** Returns the value of `--level` for each audit of `source`, which is a preset's name or a path. */
export async function selectFileLevels(source: string, flags: SelectionFlags): Promise<(string | undefined)[]> {
  if (!isMultiLevel(flags)) return [flags.level?.[0]];
  return withSourceContext(source, async () => {
    const file = findPreset(source) ? undefined : await openSource(source);
    const { readImport } = await import('../scene/import/read.ts');
    const isImport = file && file.content.format !== 'scene';
    const imported = isImport ? readImport(file, { level: flags.level?.[0] }, LIMITS.bodiesOnCommandLine) : undefined;
    if (imported && isLevelMap(imported)) return selectLevels(imported.levelNames, flags);
    throw new InputError(`${flags.shard ? '--shard' : '--level'} is for games, and for Tiled and LDtk levels`);
  });
}

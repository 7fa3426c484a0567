import { findChoiceIndex, InputError, quoteValue } from '../support/input-error.ts';
import { getFileStem, type LevelDocument } from './document.ts';
import { readLdtk, type LevelChoice } from './ldtk/project.ts';
import type { LevelMap } from './level-map.ts';
import type { ReferencedFiles } from './referenced-files.ts';
import { TiledMapReader } from './tiled/map.ts';
import { parseTiledXml } from './tiled/xml.ts';
import type { LoadLevelOptions } from './types.ts';

const NOT_A_MAP_MESSAGE = 'this is a tileset or a template: open it together with the map that uses it';

/** Reads as much as it can without the files that it adds to `files.missingPaths`. */
export function readLevelMap(
  path: string,
  document: LevelDocument,
  files: ReferencedFiles,
  { level, hasFile, project }: LevelChoice & Pick<LoadLevelOptions, 'project'>,
): LevelMap {
  function readTiled(data: unknown, format: 'tmx' | 'tmj'): LevelMap {
    const name = getFileStem(path);
    if (level !== undefined) findChoiceIndex('level', [name], level);
    return new TiledMapReader(data, path, files, project).read(format, name);
  }

  switch (document.format) {
    case 'ldtk':
      return readLdtk(document.data, path, files, { level, hasFile });
    case 'tmj':
      return readTiled(document.data, 'tmj');
    case 'xml': {
      const root = parseTiledXml(document.text);
      if (root.type === 'map') return readTiled(root, 'tmx');
      if (root.type === 'tileset' || root.type === 'template') throw new InputError(NOT_A_MAP_MESSAGE);
      throw new InputError(`expected a Tiled map, found the element ${quoteValue(root.type)}`);
    }
    case 'tileset-or-template':
      throw new InputError(NOT_A_MAP_MESSAGE);
  }
}

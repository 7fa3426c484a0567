/** Identifies a level file by its content. It imports no parser, so that format detection stays small. */

/** XML is kept as text, and JSON is parsed. `tileset-or-template` is a file that a Tiled map references. */
export type LevelDocument =
  | { format: 'xml'; text: string }
  | { format: 'tmj' | 'ldtk' | 'tileset-or-template'; data: unknown };

export const hasAnyKey = (value: unknown, ...keys: string[]): boolean => keys.some((key) => key in Object(value));

/** Returns undefined if the parsed JSON `data` is from neither Tiled nor LDtk. */
export function detectLevelJson(data: unknown): LevelDocument | undefined {
  if (hasAnyKey(data, 'tilecount') || ['tileset', 'template'].includes(Object(data).type))
    return { format: 'tileset-or-template', data };
  if (hasAnyKey(data, 'layers', 'tilesets', 'orientation')) return { format: 'tmj', data };
  if (hasAnyKey(data, 'levels', 'worlds', 'layerInstances')) return { format: 'ldtk', data };
  return undefined;
}

/** The last segment of `path`, without its extension. */
export const getFileStem = (path: string): string => path.slice(path.lastIndexOf('/') + 1).replace(/(?<=.)\.\w+$/, '');

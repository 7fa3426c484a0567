/** The entry point of the importers. Load it on demand: it imports the XML, CSV and compression libraries. */
import { getFileStem } from '../../levels/document.ts';
import { type LevelMap, countLayerItems } from '../../levels/level-map.ts';
import { readLevelMap } from '../../levels/read-map.ts';
import { parseScene } from '../parse.ts';
import { readCoco } from './coco.ts';
import { ReferencedFiles, type ReadFileSync } from '../../levels/referenced-files.ts';
import { readCsv, type OnProgress, type TableView } from './csv.ts';
import { isLevelMap, type Answers, type Imported, type Question } from './model.ts';
import type { Content } from './detect-content.ts';

export interface Source {
  path: string;
  content: Content;
  readFile: ReadFileSync;
  /** The `.tiled-project` file that a Tiled map belongs to. */
  projectPath?: string;
  /** Whether `readFile` has `path`. It selects the default level of an LDtk project with separate level files. */
  hasFile?(path: string): boolean;
  onProgress?: OnProgress;
}

export type ImportResult = Imported & { missing: string[]; table?: TableView };

/** A level is read as far as possible without the referenced files that are listed in `missing`. */
export function readImport(source: Source, answers: Answers, maxBodies: number): ImportResult {
  const { path, content, onProgress } = source;
  switch (content.format) {
    case 'csv':
      return { ...readCsv(content.text, getFileStem(path), answers, maxBodies, onProgress), missing: [] };
    case 'coco':
      return { ...readCoco(content.data, getFileStem(path), answers, maxBodies), missing: [] };
    case 'scene': {
      const scene = parseScene(content.data, maxBodies);
      return { format: 'scene', counts: {}, scene, questions: [], warnings: [], missing: [] };
    }
    default: {
      const files = new ReferencedFiles(source.readFile);
      const map = readLevelMap(path, content, files, {
        level: answers.level,
        hasFile: source.hasFile,
        project: source.projectPath,
      });
      return { ...map, questions: listLevelQuestions(map), missing: files.missingPaths };
    }
  }
}

function listLevelQuestions({ name, levelNames }: LevelMap): Question[] {
  const choices = levelNames.map((value) => ({ value, label: value }));
  return choices.length > 1 ? [{ name: 'level', label: 'Level', choices, chosen: name }] : [];
}

/** The file's contents for `import --json`, independent of the roles. */
export function summariseImport(imported: Imported): object {
  if (!isLevelMap(imported)) return { format: imported.format, ...imported.counts };
  const { format, orientation, tileWidth, tileHeight } = imported;
  const layers = imported.layers.map((layer) => ({
    name: layer.name,
    kind: layer.kind,
    [layer.kind === 'tiles' ? 'cells' : 'objects']: countLayerItems(layer),
  }));
  return { format, orientation, tileWidth, tileHeight, layers };
}

/** Reads the user's files and builds their scene. It runs in a worker, and sends the page only the data that it displays. */
import { transfer } from 'comlink';
import { parseWithReferences } from '../levels/referenced-files.ts';
import { InputError } from '../support/input-error.ts';
import { applyAddition, type Addition } from '../scene/import/addition.ts';
import { TableError, type OnProgress, type TableView } from '../scene/import/csv.ts';
import { describeOffset, createLevelScene, type LevelScene } from '../scene/import/level-scene.ts';
import type { LevelMap } from '../levels/level-map.ts';
import type { RoleTable } from '../levels/select-roles.ts';
import { isLevelMap, type Answers, type Question } from '../scene/import/model.ts';
import { getDefaultSwarmSize } from '../scene/import/add-bodies.ts';
import { readImport, type ImportResult } from '../scene/import/read.ts';
import type { Content } from '../scene/import/detect-content.ts';
import type { Scene } from '../scene/schema.ts';
import { getErrorMessage, formatCount, pluralizeNoun } from '../support/format.ts';
import { LIMITS } from '../support/limits.ts';
import {
  readBytes,
  readContent,
  findProjectPath,
  findReferencedFile,
  findMainFiles,
  type InputFile,
} from './import-files.ts';
import { drawPreview, type PreviewColors } from './import-preview.ts';
import { applyChoices, type LayerView, type RoleChoices } from './import-roles.ts';
import { splitScene, type ScenePart } from './scene-parts.ts';

const MAX_BODIES = LIMITS.bodiesInBrowser;

/** The user's options for one file. */
export interface FileChoices {
  answers?: Answers;
  roles?: RoleChoices;
}

export interface ImportRequest {
  /** The file to open, if there are several. */
  path?: string;
  choices: ReadonlyMap<string, FileChoices>;
}

export interface ImportReport {
  /** The files that can be opened. `path` is the one that was read. */
  paths: string[];
  path: string;
  /** The file is a scene, or could not be parsed at all, so there are no options to show. */
  opensDirectly: boolean;
  error?: string;
  questions: Question[];
  missing: string[];
  table?: TableView;
  layers?: LayerView[];
  /** Present when there is a scene to open. */
  outcome?: { summary: string; warnings: string[]; defaultSwarmSize?: number };
  preview?: ImageBitmap;
}

export type { Addition };

/** Counts what blocks, and the markers by tag. */
function describeContents({ scene, solidCellCount }: LevelScene): string {
  const markers = scene.bodies.filter(({ mask }) => mask === 0);
  const markersByTag = Map.groupBy(markers, ({ tags }) => tags![0]);
  return [
    pluralizeNoun(solidCellCount, 'solid tile'),
    pluralizeNoun(scene.bodies.length - markers.length, 'static body', 'static bodies'),
    ...[...markersByTag].map(([tag, { length }]) => pluralizeNoun(length, `${tag} marker`)),
  ].join(', ');
}

export class Importer {
  private files: InputFile[] = [];
  private mainFiles?: InputFile[];
  /** Avoids parsing the file again when only the roles change. */
  private cache?: { main: InputFile; content: Content; answers?: string; imported?: ImportResult };
  private levelScene?: LevelScene;
  private scene?: Scene;
  private parts?: Generator<ScenePart, undefined>;
  private readonly onProgress: OnProgress;

  constructor(onProgress: OnProgress = () => {}) {
    this.onProgress = onProgress;
  }

  setFiles(files: InputFile[]): void {
    this.files = files;
    this.mainFiles = this.cache = undefined;
  }

  /** Without `colors`, no preview is drawn. */
  async read(request: ImportRequest, colors?: PreviewColors): Promise<ImportReport> {
    this.onProgress('Reading the file');
    this.levelScene = this.scene = undefined;
    const mainFiles = (this.mainFiles ??= await findMainFiles(this.files));
    const main = this.files.find(({ path }) => path === request.path) ?? mainFiles[0];
    const paths = [...new Set([...mainFiles, main].map(({ path }) => path))];
    const report: ImportReport = { paths, path: main.path, opensDirectly: true, questions: [], missing: [] };
    const { answers = {}, roles = new Map() } = request.choices.get(main.path) ?? {};
    try {
      if (this.cache?.main !== main) this.cache = { main, content: await readContent(main) };
      const { cache } = this;
      report.opensDirectly = cache.content.format === 'scene';
      if (!cache.imported || cache.answers !== JSON.stringify(answers)) {
        // Frees the earlier result first, and leaves none if this one fails.
        cache.imported = undefined;
        cache.imported = await this.readWithReferences(main.path, cache.content, answers);
        cache.answers = JSON.stringify(answers);
      }
      const { imported } = cache;
      Object.assign(report, { questions: imported.questions, missing: imported.missing, table: imported.table });
      if (isLevelMap(imported)) {
        const { views, overrides } = applyChoices(imported, roles);
        report.layers = views;
        report.outcome = this.buildLevel(imported, overrides);
      } else {
        this.scene = imported.scene;
        const counts = Object.entries(imported.counts).map(([name, count]) => `${name}: ${formatCount(count)}`);
        report.outcome = { summary: counts.join(', '), warnings: imported.warnings };
      }
    } catch (error) {
      const table = error instanceof TableError && { table: error.table, questions: error.questions };
      return { ...report, ...table, error: getErrorMessage(error) };
    }
    if (!colors || (report.opensDirectly && paths.length === 1)) return report;
    this.onProgress('Drawing the preview');
    const preview = this.drawPreview(colors);
    return transfer({ ...report, preview }, [preview]);
  }

  /** Builds the scene of the last `read` with `addition`. `nextPart` then returns it in parts. */
  finish(addition: Addition): void {
    this.onProgress('Opening the scene');
    const scene = this.levelScene ? applyAddition(this.levelScene, addition, MAX_BODIES) : this.scene;
    if (!scene) throw new InputError('the last change left no scene to open');
    this.parts = splitScene(scene);
  }

  nextPart(): ScenePart | undefined {
    return this.parts?.next().value;
  }

  private drawPreview(colors: PreviewColors): ImageBitmap {
    return drawPreview(this.scene!, colors, this.levelScene?.start);
  }

  private buildLevel(level: LevelMap, overrides: RoleTable): ImportReport['outcome'] {
    this.onProgress('Building the level');
    const levelScene = (this.levelScene = createLevelScene(level, overrides, MAX_BODIES));
    this.scene = levelScene.scene;
    const summary = [describeContents(levelScene), ...describeOffset(levelScene)].join('. ');
    return { summary, warnings: levelScene.warnings, defaultSwarmSize: getDefaultSwarmSize(levelScene) };
  }

  private readWithReferences(path: string, content: Content, answers: Answers): Promise<ImportResult> {
    const { files, onProgress } = this;
    const projectPath = findProjectPath(files, path);
    const hasFile = (referencePath: string): boolean => findReferencedFile(files, referencePath) !== undefined;
    async function readReference(referencePath: string): Promise<Uint8Array | undefined> {
      const file = findReferencedFile(files, referencePath);
      try {
        return file && (await readBytes(file));
      } catch (error) {
        throw new InputError(`${referencePath}: ${getErrorMessage(error)}`);
      }
    }
    return parseWithReferences(readReference, (readFile) => {
      onProgress('Parsing the file');
      return readImport({ path, content, readFile, hasFile, projectPath, onProgress }, answers, MAX_BODIES);
    });
  }
}

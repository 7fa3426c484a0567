/** Reads one level of an LDtk project. The origin is the level's top left corner. */
import { group } from 'd3-array';
import { findChoiceIndex, InputError, quoteValue } from '../../support/input-error.ts';
import { resolvePath, type ReferencedFiles } from '../referenced-files.ts';
import { FieldReader } from '../../support/field-reader.ts';
import { OmissionLog } from '../../support/omission-log.ts';
import { demoteGenericSpawns, guessTerrain } from '../guess-terrain.ts';
import { hasSolid, type LevelMap } from '../level-map.ts';
import { matchesDecorativeName } from '../role-names.ts';
import { ROLES } from '../types.ts';
import { clearGuesses, guessGridRoles, type ReadLayer } from './guess-grids.ts';
import { readEntities, readFields, readIntGrid, readLayerInstance, readTiles } from './layers.ts';
import { readNeighbours } from './neighbours.ts';

const LAYER_READERS = new Map([
  ['intgrid', readIntGrid],
  ['tiles', readTiles],
  ['autolayer', readTiles],
  ['entities', readEntities],
]);

const NO_PROJECT_WARNING =
  'The names of values and the tags of tiles, which are in the project file (.ldtk). Without it, water or ladders may be guessed solid';

export interface LevelChoice {
  /** The default is the first level. */
  level?: string;
  /** If given, the default is the first level that is not in a missing file. */
  hasFile?(path: string): boolean;
}

/** Reads one level from the parsed project or level file `data`. */
export function readLdtk(data: unknown, path: string, files: ReferencedFiles, choice: LevelChoice = {}): LevelMap {
  const { level: levelName, hasFile = () => true } = choice;
  const file = new FieldReader(data, 'the project');
  const levels = listLevels(file);
  if (levels.length === 0) throw new InputError('the project has no levels');
  const levelNames = levels.map(({ name }) => name);
  const isPresent = ({ level }: { level: FieldReader }): boolean =>
    level.has('layerInstances') ||
    !level.has('externalRelPath') ||
    hasFile(resolvePath(path, level.getString('externalRelPath')));
  const levelIndex =
    levelName === undefined
      ? Math.max(0, levels.findIndex(isPresent))
      : findChoiceIndex('level', levelNames, levelName);
  const { name, level: listedLevel } = levels[levelIndex];
  const stub = listedLevel.withContext(`level ${quoteValue(name)}`);
  if (!stub.has('layerInstances') && !stub.has('externalRelPath')) stub.throwFieldError('layerInstances', 'a list');
  const level = stub.has('layerInstances')
    ? stub
    : (files.open(resolvePath(path, stub.getString('externalRelPath'))) ?? stub);

  const project = file.has('layerInstances') ? findProject(file, path, files) : { fields: file, path };
  const settings = project?.fields ?? file;
  const definitions = settings.getChild('defs');

  const omissions = new OmissionLog();
  omissions.add('other level', 'of the project', levels.length - 1);
  const instances = level.getChildren('layerInstances').flatMap((entry): ReadLayer[] => {
    const layerName = entry.getString('__identifier');
    const instance = readLayerInstance(entry.withContext(`layer ${quoteValue(layerName)}`), layerName, definitions);
    const readLayer = LAYER_READERS.get(instance.type);
    if (readLayer) return [{ ...instance, layer: readLayer(instance) }];
    omissions.add('layer', `of the unknown type ${quoteValue(entry.getString('__type'))}`);
    return [];
  });
  const filterByType = (...types: string[]) => instances.filter(({ type }) => types.includes(type));
  const [grids, tileLayers] = [filterByType('intgrid'), filterByType('tiles', 'autolayer')];
  const layers = instances.map(({ layer }) => layer);

  guessGridRoles(grids);
  const hasSolidGrid = grids.some(({ layer }) => hasSolid(layer));
  // An AutoLayer renders an IntGrid, and often extends beyond its cells.
  if (hasSolidGrid) for (const { layer } of filterByType('autolayer')) clearGuesses(layer, ROLES);
  const [width, height] = [level.getInteger('pxWid', 0), level.getInteger('pxHei', 0)];
  const cellLayers = [...grids, ...tileLayers];
  const defaultCellSize = settings.getInteger(
    'defaultGridSize',
    1,
    cellLayers[0]?.fields.getInteger('__gridSize', 1) ?? 16,
  );
  const visibleLayers = tileLayers
    .filter(({ fields, evidence }) => fields.raw.visible !== false && !evidence.hasParallax)
    .map(({ layer }) => layer);
  demoteGenericSpawns(layers);
  const cellCount = (width * height) / (defaultCellSize * defaultCellSize);
  if (!hasSolidGrid) guessTerrain(layers, visibleLayers, { cellCount, cellSize: defaultCellSize });

  const decorations = tileLayers.map(({ layer }) => layer).filter((layer) => matchesDecorativeName(layer.name));
  const projectName = project?.path.replace(/^.*\/|\.\w+$/g, '');
  return {
    name,
    levelNames,
    title: [projectName, name].filter(Boolean).join(', ') || 'Untitled level',
    format: 'ldtk',
    orientation: 'orthogonal',
    tileWidth: defaultCellSize,
    tileHeight: defaultCellSize,
    cellSize: cellLayers.find(({ layer }) => hasSolid(layer))?.fields.getInteger('__gridSize', 1) ?? defaultCellSize,
    bounds: [0, 0, width, height],
    layers: layers.filter((layer) => !decorations.includes(layer)),
    decorations,
    properties: readFields(level, defaultCellSize, [0, 0]),
    neighbours: readNeighbours(level, listLevels(settings)),
    warnings: project ? omissions.lines : [NO_PROJECT_WARNING, ...omissions.lines],
  };
}

/** LDtk stores the level files of `NAME.ldtk` in the sibling directory `NAME`. */
function findProject(level: FieldReader, levelPath: string, files: ReferencedFiles) {
  const path = levelPath.replace(/\/[^/]*$/, '.ldtk');
  const fields = path === levelPath ? undefined : files.openOptional(path);
  const isListed = (each: FieldReader): boolean => each.getString('identifier') === level.getString('identifier');
  return fields && listLevels(fields).some((each) => isListed(each.level)) ? { fields, path } : undefined;
}

/** A level name that two worlds share is prefixed with `WORLD/`. A level file counts as a project with one level. */
function listLevels(project: FieldReader): { name: string; level: FieldReader }[] {
  if (project.has('layerInstances')) return [{ name: project.getString('identifier'), level: project }];
  const entries = [project, ...project.getChildren('worlds')].flatMap((world) =>
    world.getChildren('levels').map((level) => ({ world, level, name: level.getString('identifier') })),
  );
  const byName = group(entries, ({ name }) => name);
  return entries.map(({ world, level, name }) => ({
    level,
    name: byName.get(name)!.length > 1 ? `${world.getString('identifier')}/${name}` : name,
  }));
}

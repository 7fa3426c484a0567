/** Reads each type of LDtk layer, and guesses the role of its values. */
import { cross, range } from 'd3-array';
import type { Point, Shape } from '../../kit/geometry/shapes.ts';
import type { FieldReader } from '../../support/field-reader.ts';
import { withErrorContext } from '../../support/input-error.ts';
import { createGridLayer, parseCells } from '../grid-layer.ts';
import { findLayerRole, guessRole, type LayerEvidence } from '../guess-role.ts';
import { checkMapSize, type Layer, type LayerValue } from '../level-map.ts';
import { createObjectLayer, type ObjectEntry } from '../object-layer.ts';
import { findMaterialName, matchesDecorativeName } from '../role-names.ts';
import { NO_DECLARATION, readDeclaration } from '../role-properties.ts';

/** A tile whose side is a larger multiple of the grid size remains one box. */
const MAX_CELLS_PER_TILE_SIDE = 16;

export interface LayerInstance {
  name: string;
  /** In lower case. */
  type: string;
  fields: FieldReader;
  offset: Point;
  evidence: LayerEvidence;
  /** The layer's entry in `definitions`. */
  definition?: FieldReader;
  /** The project's `defs`. */
  definitions: FieldReader;
}

function findByUid(list: FieldReader[], uid: string): FieldReader | undefined {
  return list.find((entry) => entry.getString('uid') === uid);
}

export function readLayerInstance(entry: FieldReader, name: string, definitions: FieldReader): LayerInstance {
  const definition = findByUid(definitions.getChildren('layers'), entry.getString('layerDefUid'));
  const hasParallax = ['parallaxFactorX', 'parallaxFactorY'].some((factor) => definition?.getNumber(factor, 0));
  return {
    name,
    type: entry.getString('__type').toLowerCase(),
    fields: entry,
    offset: [entry.getNumber('__pxTotalOffsetX', 0), entry.getNumber('__pxTotalOffsetY', 0)],
    evidence: { declaration: NO_DECLARATION, namedRole: hasParallax ? undefined : findLayerRole([name]), hasParallax },
    definition,
    definitions,
  };
}

export function readIntGrid({ name, fields, offset, evidence, definition }: LayerInstance): Layer {
  const [width, height] = [fields.getInteger('__cWid', 0), fields.getInteger('__cHei', 0)];
  const size = fields.getInteger('__gridSize', 1);
  checkMapSize(fields.context, width, height);
  const groups = definition?.getChildren('intGridValuesGroups') ?? [];
  const namesByValue = new Map(
    definition?.getChildren('intGridValues').map((entry, index) => {
      const groupName = findByUid(groups, entry.getString('groupUid'))?.getString('identifier') ?? '';
      return [entry.getNumber('value', index + 1), [entry.getString('identifier'), groupName].filter(Boolean)];
    }),
  );
  const cells = withErrorContext(fields.context, () => parseCells(fields.getArray('intGridCsv'), width * height));
  const layer = createGridLayer(name, {
    chunks: [{ x: 0, y: 0, width, height, cells }],
    mask: ~0,
    describe(value) {
      const names = namesByValue.get(value) ?? [];
      return {
        key: String(value),
        name: names[0],
        tags: names,
        tileTag: findMaterialName(names),
        ...guessRole({ names }, evidence),
      };
    },
    getCellCorner: (column, row) => [offset[0] + column * size, offset[1] + row * size],
    createCellShapes: () => [{ type: 'box', x: 0, y: 0, width: size, height: size }],
  });
  return { ...layer, definedNames: [...namesByValue].flat(2).map(String) };
}

/** The shapes of one tile, relative to its cell. LDtk draws a tile at its tileset's size, aligned by the layer's pivot. */
function createTileShapes({ fields, definition }: LayerInstance, tileset?: FieldReader): Shape[] {
  const gridSize = fields.getInteger('__gridSize', 1);
  const tileSize = tileset?.getInteger('tileGridSize', 1, gridSize) ?? gridSize;
  const [left, top] = ['tilePivotX', 'tilePivotY'].map(
    (pivot) => (definition?.getNumber(pivot, 0) ?? 0) * (gridSize - tileSize),
  );
  const size = tileSize % gridSize === 0 && tileSize <= MAX_CELLS_PER_TILE_SIDE * gridSize ? gridSize : tileSize;
  const steps = range(0, tileSize, size);
  return cross(steps, steps, (y, x) => ({ type: 'box', x: left + x, y: top + y, width: size, height: size }));
}

/** Reads a Tiles layer or an AutoLayer. A value is a tile id, named by its enum tags in the tileset. */
export function readTiles(instance: LayerInstance): Layer {
  const { name, fields, offset, evidence, definitions } = instance;
  const tileset = findByUid(definitions.getChildren('tilesets'), fields.getString('__tilesetDefUid'));
  const enumTags = tileset?.getChildren('enumTags') ?? [];
  const tagsById = new Map<number, string[]>();
  for (const tag of enumTags) {
    for (const id of tag.getArray('tileIds').map(Number))
      tagsById.set(id, [...(tagsById.get(id) ?? []), tag.getString('enumValueId')]);
  }
  function createValue(id: number): LayerValue {
    const tags = tagsById.get(id) ?? [];
    const guess = guessRole({ names: matchesDecorativeName(name) ? [] : tags }, evidence);
    return {
      key: String(id),
      name: tags.join('+') || undefined,
      tags,
      tileTag: findMaterialName(tags),
      count: 0,
      ...guess,
    };
  }
  const values = new Map<number, LayerValue>();
  const tiles = [...fields.getChildren('gridTiles'), ...fields.getChildren('autoLayerTiles')].map((tile) => {
    const [id, [x, y]] = [tile.getInteger('t', 0, 0), tile.getNumbers('px', 2)];
    if (!values.has(id)) values.set(id, createValue(id));
    const value = values.get(id)!;
    value.count++;
    return { value, origin: [x + offset[0], y + offset[1]] satisfies Point };
  });
  const shapes = createTileShapes(instance, tileset);
  return {
    name,
    kind: 'tiles',
    values: [...values.values()],
    definedNames: enumTags.map((tag) => tag.getString('enumValueId')),
    visit(selectedValues, _, visitor) {
      for (const { value, origin } of tiles) if (selectedValues.has(value)) visitor(shapes, origin, value);
    },
  };
}

export function readEntities(instance: LayerInstance): Layer {
  const { name, fields, definitions } = instance;
  const entries = fields.getChildren('entityInstances').map((entity) => readEntity(entity, instance));
  const definedNames = definitions
    .getChildren('entities')
    .flatMap((entity) => [entity.getString('identifier'), ...entity.getArray('tags').map(String)]);
  return { ...createObjectLayer(name, entries), definedNames };
}

function readEntity(entity: FieldReader, { fields, offset, evidence }: LayerInstance): ObjectEntry {
  const className = entity.getString('__identifier');
  const [width, height] = [entity.getInteger('width', 0), entity.getInteger('height', 0)];
  const [position, pivot] = [entity.getNumbers('px', 2), entity.getNumbers('__pivot', 2)];
  const [x, y] = [width, height].map((side, axis) => position[axis] - pivot[axis] * side + offset[axis]);
  const tags = entity.getArray('__tags').map(String);
  const properties = readFields(entity, fields.getNumber('__gridSize', 0), offset);
  const name = [properties.name, properties.Name].find((value) => typeof value === 'string') ?? '';
  const declaration = readDeclaration(properties);
  // A tag such as "actor" or "trigger" is a category, so the identifier is tried without the tags first.
  const ownGuess = guessRole({ names: [className], declaration }, evidence);
  const isDecided = ownGuess.reason === 'its name';
  const guess = isDecided ? ownGuess : guessRole({ names: [className, ...tags], declaration }, evidence);
  return {
    value: { key: className, tags, ...guess },
    info: { id: entity.has('iid') ? entity.getString('iid') : undefined, name, className, properties },
    position: [x, y],
    createShapes: () => [{ type: 'box', x, y, width, height }],
  };
}

/** The fields of an entity or a level. A point gains `x` and `y`, the centre of its cell in pixels. */
export function readFields({ raw }: FieldReader, gridSize: number, offset: Point): Record<string, unknown> {
  function convertPoint(value: unknown): unknown {
    const { cx, cy } = Object(value);
    if (typeof cx !== 'number' || typeof cy !== 'number') return value;
    return { cx, cy, x: offset[0] + (cx + 0.5) * gridSize, y: offset[1] + (cy + 0.5) * gridSize };
  }
  const fields = Array.isArray(raw.fieldInstances) ? raw.fieldInstances : [];
  return Object.fromEntries(
    fields.map((field) => {
      const value = field?.['__value'];
      return [field?.['__identifier'], Array.isArray(value) ? value.map(convertPoint) : convertPoint(value)];
    }),
  );
}

/** Reads a Tiled map from JSON, or from XML that `parseTiledXml` converted to the same structure. */
import { cross } from 'd3-array';
import {
  createEmptyBounds,
  computeShapeBounds,
  mergeBounds,
  type Bounds,
  type Point,
} from '../../kit/geometry/shapes.ts';
import { formatNames, InputError, quoteValue } from '../../support/input-error.ts';
import type { ReferencedFiles } from '../referenced-files.ts';
import { FieldReader } from '../../support/field-reader.ts';
import { createGridLayer, type Chunk } from '../grid-layer.ts';
import { findLayerRole, guessRole, type ItemEvidence, type LayerEvidence } from '../guess-role.ts';
import { demoteGenericSpawns, guessTerrain } from '../guess-terrain.ts';
import { readTag, NO_DECLARATION } from '../role-properties.ts';
import { checkMapSize, type Layer, type LevelMap } from '../level-map.ts';
import { OmissionLog } from '../../support/omission-log.ts';
import { createObjectLayer, type ObjectEntry } from '../object-layer.ts';
import { createRotation, type Transform } from '../outlines.ts';
import { findMaterialName } from '../role-names.ts';
import { planChunks } from './tile-data.ts';
import { getObjectForm, applyTemplate, isMarker } from './objects.ts';
import {
  createCellShapes,
  createObjectShapes,
  hasCollisionShapes,
  createIsometricProjection,
  createTileObjectShapes,
  readOutline,
} from './shapes.ts';
import { PropertyReader } from './properties.ts';
import { getClassName, GID_MASK, readTilesets, type Tile, type TileFinder } from './tilesets.ts';

const MAX_NESTING = 100;

/** A layer's attributes, combined with those of its enclosing groups. */
interface LayerContext extends LayerEvidence {
  offset: Point;
  isHidden: boolean;
  groups: string[];
}

/** A tile that has one collision shape is also described by that shape's properties and names. */
function describeTile(tile: Tile): ItemEvidence {
  const collider = tile.colliders.length === 1 && !tile.colliders[0].isSensor ? tile.colliders[0] : undefined;
  const isDeclared = tile.declaration.role || tile.declaration.excludedRoles.includes('solid');
  return {
    names: [tile.className, ...(collider?.names ?? [])],
    declaration: !isDeclared && collider?.declaration.role ? collider.declaration : tile.declaration,
    hasCollisionShapes: hasCollisionShapes(tile),
  };
}

export class TiledMapReader {
  private readonly map: FieldReader;
  private readonly path: string;
  private readonly files: ReferencedFiles;
  private readonly orientation: string;
  private readonly cellSize: Point;
  private readonly propertyReader: PropertyReader;
  private readonly findTile: TileFinder;
  private readonly templateTiles = new Map<string, TileFinder>();
  /** Projects a vector from map to screen coordinates. A position also needs `originX` added. */
  private readonly projectVector: Transform;
  private readonly originX: number;
  private readonly isIsometric: boolean;

  private readonly layers: Layer[] = [];
  /** The candidates for `guessTerrain`: visible layers without parallax. */
  private readonly terrainCandidates: Layer[] = [];
  private readonly omissions = new OmissionLog();
  /** In cells. */
  private extent = createEmptyBounds();

  constructor(data: unknown, path: string, files: ReferencedFiles, projectPath?: string) {
    const map = (this.map = new FieldReader(data, 'the map'));
    this.path = path;
    this.files = files;
    this.orientation = map.getString('orientation', 'orthogonal').toLowerCase();
    this.isIsometric = this.orientation === 'isometric';
    if (!this.isIsometric && this.orientation !== 'orthogonal') {
      throw new InputError(
        `the orientation is ${quoteValue(this.orientation)}, and only orthogonal and isometric maps can be opened`,
      );
    }
    this.cellSize = [map.getInteger('tilewidth', 1), map.getInteger('tileheight', 1)];
    this.projectVector = this.isIsometric ? createIsometricProjection(this.cellSize) : (point) => point;
    this.originX = this.isIsometric ? (map.getInteger('height', 0) * this.cellSize[0]) / 2 : 0;
    this.propertyReader = new PropertyReader(projectPath === undefined ? undefined : files.open(projectPath));
    this.findTile = readTilesets(map.getChildren('tilesets'), path, this.cellSize, files, this.propertyReader);
  }

  private get isInfinite(): boolean {
    return /^(1|true)$/i.test(this.map.getString('infinite'));
  }

  read(format: 'tmx' | 'tmj', name: string): LevelMap {
    const { map, cellSize, layers } = this;
    const declaredExtent: Bounds = [0, 0, map.getInteger('width', 0), map.getInteger('height', 0)];
    if (!this.isInfinite) this.expandExtent('the map', declaredExtent);
    const root: LayerContext = {
      offset: [0, 0],
      declaration: NO_DECLARATION,
      isHidden: false,
      hasParallax: false,
      groups: [],
    };
    for (const readLayer of this.planGroup(map, root)) readLayer();
    const [left, top, right, bottom] = this.extent[0] > this.extent[2] ? declaredExtent : this.extent;
    demoteGenericSpawns(layers);
    guessTerrain(layers, this.terrainCandidates, {
      cellCount: (right - left) * (bottom - top),
      cellSize: Math.max(...cellSize),
    });
    const corners = cross([left, right], [top, bottom], (column, row) => this.getCellCorner(column, row));
    return {
      name,
      levelNames: [name],
      title: name,
      format,
      orientation: this.orientation,
      tileWidth: cellSize[0],
      tileHeight: cellSize[1],
      cellSize: Math.min(...cellSize),
      bounds: computeShapeBounds({ type: 'polygon', points: corners }),
      layers,
      properties: this.propertyReader.read(map.getString('class'), [map]).properties,
      neighbours: [],
      warnings: [...this.omissions.lines, ...this.describeUnknownClasses()],
    };
  }

  private describeUnknownClasses(): string[] {
    const names = [...this.propertyReader.unknownClasses];
    if (names.length === 0) return [];
    return [`The class defaults of ${formatNames(names, 8)}, which are in the project file (.tiled-project)`];
  }

  private expandExtent(context: string, cells: Bounds): void {
    const [left, top, right, bottom] = (this.extent = mergeBounds(this.extent, cells));
    checkMapSize(context, right - left, bottom - top);
  }

  /** The top left corner of an orthogonal cell, or the top corner of an isometric one. */
  private getCellCorner(column: number, row: number): Point {
    const [width, height] = this.cellSize;
    return this.isIsometric
      ? [this.originX + ((column - row) * width) / 2, ((column + row) * height) / 2]
      : [column * width, row * height];
  }

  /**
   * Returns a read function for each layer in `group`, so that all sizes are checked against the limits before any is
   * decoded.
   */
  private planGroup(group: FieldReader, parent: LayerContext): (() => void)[] {
    if (parent.groups.length > MAX_NESTING)
      throw new InputError(`groups are nested over ${MAX_NESTING} deep, which is the limit`);
    return group.getChildren('layers').flatMap((entry) => {
      const name = entry.getString('name');
      const layer = entry.withContext(`layer ${quoteValue(name)}`);
      const { declaration } = this.propertyReader.read(layer.getString('class'), [layer]);
      const layerContext: LayerContext = {
        offset: [parent.offset[0] + layer.getNumber('offsetx', 0), parent.offset[1] + layer.getNumber('offsety', 0)],
        declaration: declaration.role || declaration.excludedRoles.length > 0 ? declaration : parent.declaration,
        namedRole: findLayerRole([name, layer.getString('class')], parent.namedRole),
        isHidden: parent.isHidden || /^(0|false)$/i.test(layer.getString('visible')),
        hasParallax:
          parent.hasParallax || ['parallaxx', 'parallaxy'].some((factor) => layer.getNumber(factor, 1) !== 1),
        groups: parent.groups,
      };
      const type = layer.getString('type').toLowerCase();
      if (type === 'group') return this.planGroup(layer, { ...layerContext, groups: [...layerContext.groups, name] });
      if (type === 'objectgroup') return () => this.readObjects(name, layer, layerContext);
      if (type === 'tilelayer') {
        const chunkDecoders = planChunks(layer, this.isInfinite, this.files);
        return () => this.readTiles(name, layer, layerContext, chunkDecoders);
      }
      this.omissions.add(
        'layer',
        type === 'imagelayer' ? 'with only an image' : `of the unknown type ${quoteValue(type)}`,
      );
      return [];
    });
  }

  private addLayer(layer: Layer, { groups, isHidden, hasParallax }: LayerContext): void {
    layer.groups = groups;
    for (const value of layer.values)
      if (isHidden && value.role !== 'none') value.reason += ', though the layer is hidden';
    this.layers.push(layer);
    const hasPassableValue =
      layer.kind === 'tiles' && layer.values.some(({ role, isDeclared }) => role === 'none' && isDeclared);
    if (!isHidden && !hasParallax && !hasPassableValue) this.terrainCandidates.push(layer);
  }

  private readTiles(
    name: string,
    fields: FieldReader,
    layerContext: LayerContext,
    chunkDecoders: (() => Chunk)[],
  ): void {
    const { findTile, cellSize, isIsometric } = this;
    const chunks = chunkDecoders.map((decode) => decode());
    for (const { x, y, width, height } of chunks) this.expandExtent(fields.context, [x, y, x + width, y + height]);
    const layer = createGridLayer(name, {
      chunks,
      mask: GID_MASK,
      describe: (gid) => {
        const tile = findTile(gid);
        const guess = guessRole(describeTile(tile), layerContext);
        const tileTag = readTag(tile.properties) ?? findMaterialName([tile.className]);
        return { key: String(gid), name: tile.className || undefined, tileTag, properties: tile.properties, ...guess };
      },
      getCellCorner: (column, row) => {
        const [x, y] = this.getCellCorner(column, row);
        return [x + layerContext.offset[0] - (isIsometric ? cellSize[0] / 2 : 0), y + layerContext.offset[1]];
      },
      createCellShapes: (gid, omissions) => createCellShapes(findTile(gid), gid, cellSize, isIsometric, omissions),
    });
    this.addLayer(layer, layerContext);
  }

  private readObjects(name: string, fields: FieldReader, layerContext: LayerContext): void {
    const entries = fields.getChildren('objects').map((instance) => this.readObject(instance, layerContext));
    this.addLayer(createObjectLayer(name, entries), layerContext);
  }

  private readObject(instance: FieldReader, layerContext: LayerContext): ObjectEntry {
    const { object, tile, className, properties, declaration } = this.resolveObject(instance);
    const name = object.getString('name');
    const [x, y] = this.projectVector([object.getNumber('x', 0), object.getNumber('y', 0)]);
    const position: Point = [x + this.originX + layerContext.offset[0], y + layerContext.offset[1]];
    const toWorld = createRotation(object.getNumber('rotation', 0), position);
    const transform: Transform = (point) => toWorld(this.projectVector(point));
    const evidence: ItemEvidence = {
      names: [className, name],
      declaration,
      hasCollisionShapes: tile && hasCollisionShapes(tile),
      isMarker: !tile && isMarker(object),
    };
    return {
      value: {
        key: className || name || (tile ? 'tile' : getObjectForm(object)),
        name: className && name && name !== className ? name : undefined,
        isAnonymous: !className && !name && !tile,
        ...guessRole(evidence, layerContext),
      },
      info: { id: instance.has('id') ? instance.getNumber('id') : undefined, name, className, properties },
      position,
      points: readOutline(object, transform),
      createShapes: (omissions) =>
        tile
          ? createTileObjectShapes(object, tile, this.isIsometric, toWorld, omissions)
          : createObjectShapes(object, transform, omissions),
    };
  }

  /**
   * An instance overrides its template, which overrides its tile. A gid refers to the tilesets of the file that
   * contains it.
   */
  private resolveObject(instance: FieldReader) {
    const { object, path, template } = applyTemplate(instance, this.path, this.files);
    const base = template?.getChild('object') ?? instance;
    if (template && !this.templateTiles.has(path)) {
      this.templateTiles.set(
        path,
        readTilesets([template.getChild('tileset')], path, this.cellSize, this.files, this.propertyReader),
      );
    }
    const gid = object.getInteger('gid', 0, 0);
    const tile =
      gid & GID_MASK ? (instance.has('gid') ? this.findTile : this.templateTiles.get(path)!)(gid) : undefined;
    const sources = base === instance ? [instance] : [base, instance];
    if (tile) sources.unshift(tile.fields);
    const className = getClassName(object) || tile?.className || '';
    return { object, tile, className, ...this.propertyReader.read(className, sources) };
  }
}

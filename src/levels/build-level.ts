/** Converts a level map to geometry, given the role of each value. */
import { sum } from 'd3-array';
import {
  computeShapeBounds,
  mergeBounds,
  translateShape,
  type Bounds,
  type Point,
  type Shape,
} from '../kit/geometry/shapes.ts';
import type { Tiles } from '../kit/tiles/tile-definitions.ts';
import { checkBodyLimit } from '../support/input-checks.ts';
import { quoteValue } from '../support/input-error.ts';
import { LIMITS } from '../support/limits.ts';
import { OmissionLog } from '../support/omission-log.ts';
import { computeCentre } from './guess-terrain.ts';
import { isBlocking, listAllLayers, type Layer, type LayerValue, type LevelMap } from './level-map.ts';
import type { RoleTable } from './select-roles.ts';
import { TILE_ROLES, TileGridBuilder, type TileRole } from './tile-grid.ts';
import type { Level, LevelObject, Role } from './types.ts';

const isTileRole = (role: Role): role is TileRole => TILE_ROLES.some((each) => each === role);

class LevelBuilder {
  readonly objects: LevelObject[] = [];
  /** By object: the value that gave it its role. */
  readonly values: LayerValue[] = [];
  readonly omissions = new OmissionLog();
  readonly grid: TileGridBuilder;
  readonly offset: Point;
  private readonly roles: RoleTable;
  private readonly maxShapes: number;
  private readonly isOrthogonal: boolean;
  private shapeCount = 0;

  constructor(map: LevelMap, roles: RoleTable, maxShapes: number) {
    this.grid = new TileGridBuilder(map.cellSize);
    this.offset = [computeOffset(map, 0), computeOffset(map, 1)];
    this.isOrthogonal = map.orientation === 'orthogonal';
    this.roles = roles;
    this.maxShapes = maxShapes;
  }

  /** Adds the cells of `layer` that have `role`. A shape that the grid cannot represent becomes an object. */
  addTiles(layer: Layer, role: Role): void {
    const { grid, offset } = this;
    const values = new Set(layer.values.filter((value) => this.roles.get(value) === role));
    if (values.size === 0) return;
    const tileRole = isTileRole(role) ? role : undefined;
    layer.visit(values, this.omissions, (localShapes, origin, value) => {
      const x = origin[0] + offset[0];
      const y = origin[1] + offset[1];
      const mayBePartial = this.isOrthogonal && localShapes.length === 1;
      const tag = isBlocking(role) ? value.tileTag : undefined;
      // Allocated on demand, since most cells have no shape other than the cell.
      let shapes: Shape[] | undefined;
      for (const shape of localShapes) {
        if (tileRole && grid.tryAddFullCell(shape, x, y, tileRole, tag)) continue;
        if (tileRole && mayBePartial && grid.tryAddPartialCell(shape, x, y, tileRole, tag)) continue;
        (shapes ??= []).push(translateShape(shape, x, y));
      }
      if (!shapes) return;
      const properties = structuredClone(value.properties ?? {});
      this.addObject(value, { name: '', className: value.name ?? '', layerName: layer.name, role, shapes, properties });
    });
  }

  addObjects(layer: Layer): void {
    const [dx, dy] = this.offset;
    const unreportedOmissions = new OmissionLog();
    for (const { value, info, position, points, createShapes } of layer.objects ?? []) {
      const role = this.roles.get(value)!;
      // Only a blocking object needs an area, so only its missing shapes are reported.
      const shapes = createShapes(isBlocking(role) ? this.omissions : unreportedOmissions);
      if (shapes.length === 0 && !isBlocking(role))
        shapes.push({ type: 'box', x: position[0], y: position[1], width: 0, height: 0 });
      const { id, name, className, properties } = info;
      const movedShapes = shapes.map((shape) => translateShape(shape, dx, dy));
      const object: LevelObject = { name, className, properties, layerName: layer.name, role, shapes: movedShapes };
      if (id !== undefined) object.id = id;
      if (points) object.points = points.map(([x, y]): Point => [x + dx, y + dy]);
      this.addObject(value, object);
    }
  }

  private addObject(value: LayerValue, object: LevelObject): void {
    if (object.role !== 'none') this.shapeCount += object.shapes.length;
    checkBodyLimit(this.shapeCount, this.maxShapes);
    this.objects.push(object);
    this.values.push(value);
  }
}

/**
 * Throws an `InputError` as soon as the objects with a role have more than `maxShapes` shapes. The result's `warnings`
 * list what is omitted, and not the guesses. `onObject` is called with each of its objects, and the value that gave the role.
 */
export function buildLevel(
  map: LevelMap,
  roles: RoleTable,
  maxShapes: number,
  onObject?: (object: LevelObject, value: LayerValue) => void,
): Level {
  const builder = new LevelBuilder(map, roles, maxShapes);
  const layers = listAllLayers(map);
  const tileLayers = layers.filter(({ kind }) => kind === 'tiles');
  for (const { name, values } of tileLayers) {
    const unusedCount = sum(values, (value) => (roles.get(value) === 'none' ? value.count : 0));
    builder.omissions.add('cell', `of ${quoteValue(name)}: not solid`, unusedCount);
  }
  for (const role of [...TILE_ROLES, 'spawn', 'goal'] as const)
    for (const layer of tileLayers) builder.addTiles(layer, role);
  for (const layer of layers) builder.addObjects(layer);

  const { objects, offset } = builder;
  if (onObject) objects.forEach((object, index) => onObject(object, builder.values[index]));
  const tiles = builder.grid.toTiles();
  const spawn = objects.find(({ role }) => role === 'spawn');
  return {
    name: map.name,
    levelNames: map.levelNames,
    tiles,
    objects,
    properties: map.properties,
    bounds: computeLevelBounds(map, offset, tiles, objects),
    offset,
    start: spawn && computeCentre(spawn.shapes),
    neighbours: map.neighbours,
    warnings: [...map.warnings, ...builder.omissions.lines],
  };
}

/** A whole number of cells, in pixels. It is 0 if the map already fits a tile map on `axis`, or is not orthogonal. */
function computeOffset({ bounds, cellSize, orientation }: LevelMap, axis: 0 | 1): number {
  const fits = bounds[axis] >= 0 && bounds[axis + 2] <= LIMITS.tileMapSide * cellSize;
  if (fits || orientation !== 'orthogonal') return 0;
  // Adding 0 turns -0 into 0.
  return Math.ceil(-bounds[axis] / cellSize) * cellSize + 0;
}

/** The result is at least one cell wide and high. */
function computeLevelBounds(map: LevelMap, offset: Point, { size, rows }: Tiles, objects: LevelObject[]): Bounds {
  let bounds = map.bounds.map((edge, index) => edge + offset[index % 2]) as Bounds;
  for (const [row, text] of rows.entries()) {
    if (text)
      bounds = mergeBounds(bounds, [text.search(/[^.]/) * size, row * size, text.length * size, (row + 1) * size]);
  }
  for (const { shapes } of objects.filter(({ role }) => isBlocking(role)))
    for (const shape of shapes) bounds = mergeBounds(bounds, computeShapeBounds(shape));
  const [minX, minY, maxX, maxY] = bounds;
  return [minX, minY, Math.max(maxX, minX + size), Math.max(maxY, minY + size)];
}

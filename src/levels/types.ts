/** The public types of `collision-lab/levels`. */
import type { Bounds, Point, Shape } from '../kit/geometry/shapes.ts';
import type { Tiles } from '../kit/tiles/tile-definitions.ts';

export const ROLES = ['solid', 'oneWay', 'hazard', 'ladder', 'spawn', 'goal', 'none'] as const;

/** What a layer, a value or an object is to the game. */
export type Role = (typeof ROLES)[number];

/** Resolves to a file's content, and rejects if it cannot be read. The separator in `path` is `/`. */
export type ReadFile = (path: string) => Promise<Uint8Array | string>;

export interface LoadLevelOptions {
  /** One of `levelNames`, in any case. The default is the first. */
  level?: string;
  /** Overrides the roles that are read or guessed. A key is `LAYER` or `LAYER:VALUE`, and the latter takes precedence. */
  roles?: Record<string, Role>;
  /** The path of the `.tiled-project` file, which holds the defaults of a Tiled map's classes. A map does not name it. */
  project?: string;
}

/** A Tiled object, an LDtk entity, or a tile with a role that `Level.tiles` cannot represent. */
export interface LevelObject {
  /** A Tiled object's `id` or an LDtk entity's `iid`, which references contain. A tile has none. */
  id?: number | string;
  name: string;
  className: string;
  layerName: string;
  role: Role;
  /** Convex, in level coordinates. An object without an area, such as a point, is a box of size 0 unless it blocks. */
  shapes: Shape[];
  /** The vertices of a Tiled polyline or polygon, in order, in level coordinates. */
  points?: Point[];
  /**
   * In Tiled, the class defaults, overridden by the tile, the template and the object in turn. An object property holds
   * that object's `id`.
   *
   * In LDtk, the entity's fields. A reference has the other entity's `id` as `entityIid`. A point is `{ cx, cy, x, y }`,
   * where `x` and `y` are the centre of its cell in pixels.
   */
  properties: Record<string, unknown>;
}

/** An LDtk level that adjoins this one. */
export interface LevelNeighbour {
  /** One of `levelNames`. */
  name: string;
  side: 'left' | 'right' | 'top' | 'bottom';
  /** The shared part of that side: a range of y for `left` and `right`, and otherwise of x. */
  range: [min: number, max: number];
}

/** Plain data that survives `structuredClone`. */
export interface Level {
  name: string;
  levelNames: string[];
  /**
   * For `createSpace`. Hazards and ladders are sensor tiles with the tag `hazard` or `ladder`. A rectangle that is
   * smaller than its cell gets a definition unless it is solid. Where layers overlap, a tagged tile that fills its cell
   * replaces `#`, or `=` if it is one-way.
   *
   * Tiled's tiles and their collision shapes are scaled, offset and flipped as Tiled draws them. An LDtk tile has the
   * size of its tileset's grid.
   */
  tiles: Tiles;
  objects: LevelObject[];
  /** The custom properties of the Tiled map, or the fields of the LDtk level. */
  properties: Record<string, unknown>;
  /** Encloses the map and every shape that blocks. */
  bounds: Bounds;
  /** Added to the file's coordinates if its cells are negative or beyond the limit, since `tiles` starts at (0, 0). */
  offset: Point;
  /** The centre of the first object with the role `spawn`. */
  start?: Point;
  neighbours: LevelNeighbour[];
  /** What was guessed or omitted, one line for each cause. */
  warnings: string[];
}

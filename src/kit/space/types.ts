import type { MoveResponse } from '../character/responses.ts';
import type { Point, Shape } from '../geometry/shapes.ts';
import type { Cell, Tiles } from '../tiles/tile-definitions.ts';

/**
 * The tiles and bodies of a game's level, with queries on them. An invalid argument throws a RangeError and changes
 * nothing.
 *
 * Tolerances are relative to the actor's size and the coordinates, so any unit works. On a slanted or round surface,
 * contact is exact to rounding: for an actor of 16 px, about 1e-11 px near the origin and 1e-5 px at 1e9 px. An actor
 * passes through a corridor of exactly its size even if rounding has narrowed it. Only there does it overlap a solid,
 * and by no more than that rounding.
 */
export interface Space {
  /** Returns an id, which is never reused. The default is a solid of category 1 whose mask has every bit set. */
  add(shape: Shape, options?: BodyOptions): number;
  remove(id: number): void;
  /** Returns the ids of all bodies, in ascending order. */
  getIds(): number[];
  /** Returns the `data` that the body was added with. */
  getData(id: number): unknown;
  /** Returns the body's shape at its current position. */
  shapeOf(id: number): Shape;
  /** Moves or resizes a body without collision tests. */
  place(id: number, shape: Shape): void;
  /**
   * `tile` is `#`, `=`, `.` or a symbol of `tiles.definitions`. Columns and rows range from -4096 to 4095. The space
   * must have been given `tiles`, if only a `size` and `rows: []`. A row takes about one byte for each cell from its
   * first tile to its last.
   */
  setTile(column: number, row: number, tile: string): void;
  /** Returns the symbol in any cell, which is `.` where there is no tile. */
  getTile(column: number, row: number): string;
  /** Returns the cells of the solid and sensor tiles that overlap `shape` and have a category in `mask`, row by row. */
  queryTiles(shape: Shape, mask?: number): Cell[];
  /** Returns the ids of the bodies that overlap `shape` and have a category in `mask`, in ascending order. */
  query(shape: Shape, mask?: number): number[];
  /**
   * Returns the first hit on a tile, a solid or an actor whose category is in `mask`. A ray that grazes a shape hits
   * it, so it cannot pass through a seam, but one that starts on a surface may run along it.
   *
   * A ray that starts inside something hits it at time 0, with the normal of the nearest face. Tiles count as one shape
   * for that, unless the start is more than 60 tiles deep. A start that is only a rounding error deep counts as
   * touching, and hits only if the ray moves further in.
   */
  castRay(from: Point, delta: Point, mask?: number): Hit | null;
  /**
   * Like `castRay`, except that a shape that only slides along a face does not hit it. `time` may be a rounding error
   * early, so that `shape` advanced by `time * delta` is not inside the obstacle and a cast away from there is free.
   */
  castShape(shape: Shape, delta: Point, mask?: number): Hit | null;
  /**
   * Returns the first contact with every body and tile on the way, by ascending time. That includes sensors and the
   * tiles behind a wall's surface, but a one-way platform only if it would block. A circle of radius 0 is a ray.
   */
  castAll(shape: Shape, delta: Point, mask?: number): Hit[];
  /**
   * An actor slides along solids and tiles, at any speed, and passes through actors and sensors. A move makes at most
   * 96 slides, 96 strides or 96 bounces, and drops the rest of `delta`. A shape with no width fits the seam between two
   * tiles, so use `castRay` for a bullet of no size.
   *
   * A solid moves by the whole `delta`, and never pushes an actor through a wall. It carries the actors that stand on
   * it, as judged by the `up` and `maxSlope` of `options`, or else of the actor's last move, or else of the space. Any
   * other face pushes an actor along its normal, only as far as lets the solid pass.
   *
   * Solids that move in the same direction do not add up: an actor on two of them goes as far as the faster one, until
   * it makes a move of its own or one of them moves it again. An actor that has dropped into a one-way lift sinks with
   * it.
   */
  move(id: number, delta: Point, options?: MoveOptions): Move;
  /**
   * Returns plain data with the tiles, the bodies, `up` and the next id. It holds each body's `data` by reference, and
   * survives `structuredClone` if that does. It takes time in proportion to the bodies, as unchanged tiles are shared
   * between states.
   */
  saveState(): unknown;
  /**
   * Replaces the contents of this space. The same calls then give the same bits and ids as after `saveState`. A state
   * can be restored any number of times. Undoing a change of tiles rebuilds the tile map.
   */
  restoreState(state: unknown): void;
}

export interface SpaceOptions {
  /**
   * The definitions are copied, and cannot change afterwards. A tile has the category of its definition, and a mask
   * with every bit set. Tiles that meet at the edge of a cell share their vertices exactly, so a ramp has no cracks.
   */
  tiles?: Tiles;
  /** The default for moves and casts. [0, -1] by default, [0, 1] in a y-up game, and null in a top-down one. */
  up?: Point | null;
}

export interface BodyOptions {
  kind?: 'solid' | 'actor' | 'sensor';
  /**
   * A solid that blocks from one side: the side with this outward normal, or with true the side that faces the mover's
   * `up`. Casts and moves with `up: null` use the `up` of the space, or else [0, -1]. A face belongs to the blocking
   * side if its normal is within 60 degrees of the side's, or 45 degrees on a box.
   */
  oneWay?: boolean | Point;
  /** Two bodies collide when the mask of each shares a bit with the category of the other. */
  category?: number;
  mask?: number;
  /**
   * An actor that other actors collide with and stand on, such as a crate. It carries and pushes them as a solid does,
   * also in a stack on a lift. Solids and other such actors stop it.
   */
  blocksActors?: boolean;
  /** Any value, for `getData`. */
  data?: unknown;
}

export interface Hit {
  /** Null for a tile. */
  id: number | null;
  /** Null for a body. */
  cell: Cell | null;
  /** The time of impact, as a fraction of the move from 0 to 1. */
  time: number;
  normal: Point;
  /** The contact point, on the obstacle. For two flush faces it is the middle of their shared part. */
  point: Point;
}

export interface MoveOptions {
  /** By default that of the space. Null for a top-down game, where nothing is ground. */
  up?: Point | null;
  /** 50 degrees by default. A surface up to this angle is ground: an actor climbs it, and does not slide down it. */
  maxSlope?: number;
  /**
   * 0 by default. An actor on the ground walks up a ledge this high without losing speed, a one-way ledge too.
   *
   * A circle, a capsule or a polygon meets a ledge's corner at a steep angle. That corner is ground if the surface
   * beyond it is no steeper than `maxSlope` and there is ground within `stepHeight` below it, or within `snapDistance`
   * unless the actor moves towards the ledge. So these shapes step and snap as a box does.
   */
  stepHeight?: number;
  /** 0 by default. An actor that was on the ground and is not moving up is snapped to ground this far below. */
  snapDistance?: number;
  /** 0 by default. How far a rising actor may be shifted sideways to clear the corner of a ceiling, with no hit. */
  cornerCorrection?: number;
  /** Ignore one-way platforms, whichever side they block from. */
  dropThrough?: boolean;
  /**
   * What an actor does with the rest of its move after a hit. 'slide' by default. 'stop' and 'bounce' ignore
   * `stepHeight`, `snapDistance` and `cornerCorrection`. A bouncing actor that fits exactly between two opposite faces
   * hits both, and then slides along them.
   */
  response?: MoveResponse;
  /**
   * Return false to pass through that body, or for a solid to leave that actor alone. It is called at most once for
   * each body in a move. It may call `getData`, `shapeOf`, `getIds` and `getTile`; any other method throws. If it
   * throws, the move is undone.
   */
  filter?(id: number): boolean;
  /** Returns the result of the move, and changes nothing. */
  dryRun?: boolean;
}

export interface Move {
  moved: Point;
  hits: Hit[];
  /**
   * The sensors and actors that the body overlapped anywhere on its path, in the order that it reached them. First come
   * those that solids took it across since its last move.
   */
  crossed: number[];
  /** The sensor tiles that the body overlapped anywhere on its path, in the order that it reached them. */
  crossedCells: Cell[];
  /**
   * The actors that a solid pushed and that had no free space. They stay inside the solid, and can move along it or out
   * of it, but no deeper.
   */
  crushed: number[];
  /** Also true when two steep faces support the actor. */
  onGround: boolean;
  /** What it ends on if `onGround`, and otherwise null. */
  ground: Hit | null;
  onWall: boolean;
  onCeiling: boolean;
}

import { FLOAT_ZERO } from '../float-zero.ts';
import { MAX_X, MAX_Y, MIN_X, MIN_Y } from '../geometry/boxes.ts';
import { Convex } from '../geometry/convex.ts';
import type { Point } from '../geometry/shapes.ts';

/**
 * A displacement in pixels. A plain `{ dx, dy }` also works, but engines update the fields of a class without
 * allocating.
 */
export class Delta {
  dx = FLOAT_ZERO;
  dy = FLOAT_ZERO;
}

/** The face of a solid: the solid's box, and the face's outward normal. */
type Face = { box: Float64Array; normalX: number; normalY: number };

/** The gap left at a slanted surface, as a fraction of the coordinates. It is far above rounding error, and invisible. */
const CLEARANCE = 1e-12;

const SCREEN_UP: Readonly<Point> = [0, -1];

/** `slop`, as a fraction of the magnitude of the coordinates. */
const RELATIVE_SLOP = 16 * Number.EPSILON;
/** In sizes of the shape: the least magnitude assumed, since coordinates near 0 are often differences of larger ones. */
const MIN_MAGNITUDE = 128;
/** A point has no size from which to infer the unit, so its tolerances are those of a shape of this size. */
const POINT_SIZE = 32;
/** `touchDistance` is the sum of this fraction of the shape's size and this multiple of `slop`. */
const RELATIVE_TOUCH_DISTANCE = 4e-9;
const TOUCH_SLOP_COUNT = 64;

/** A convex shape that a movement method translates. It does not rotate. */
export class MovingShape {
  x = FLOAT_ZERO;
  y = FLOAT_ZERO;
  /** Its vertices relative to x, y, and their bounding box. */
  readonly outline = new Convex();
  readonly extent = new Float64Array(4);
  /** It is an axis-aligned box. */
  isBox = true;
  /** Its bounding box in world coordinates. */
  readonly box = new Float64Array(4);
  /** Its max y at the last `commitPosition`. A one-way platform blocks it only if that was not below the platform's top. */
  committedBottom = FLOAT_ZERO;
  /** Its other sides at that time, for one-way tiles that block from another direction. */
  committedTop = FLOAT_ZERO;
  committedLeft = FLOAT_ZERO;
  committedRight = FLOAT_ZERO;
  /** The subpixel displacement that a whole-pixel method has not applied yet. */
  remainderX = FLOAT_ZERO;
  remainderY = FLOAT_ZERO;
  /** A character's tolerances: the deepest graze that is not a hit, and the widest gap that counts as touching. */
  slop = FLOAT_ZERO;
  touchDistance = FLOAT_ZERO;
  /** How it collides with one-way platforms: as bounding boxes, as exact shapes, or not at all. */
  oneWayMode: 'by box' | 'by shape' | 'ignored' = 'by box';
  /** The unit normal of the side that blocks it, on a one-way platform that has no normal of its own. */
  oneWayUp = SCREEN_UP;
  /**
   * Set during a move from `ActorState.isCrushed`: the shape is not depenetrated, and may only move along or out of
   * solids.
   */
  isCrushed = false;

  private savedX = FLOAT_ZERO;
  private savedY = FLOAT_ZERO;
  /** Created on first use, since most boxes never need it. */
  private worldOutline: Convex | undefined = undefined;

  /** Makes it a box with its min corner at x, y. */
  setBox(x: number, y: number, width: number, height: number): this {
    this.extent[MAX_X] = width;
    this.extent[MAX_Y] = height;
    this.outline.setBox(this.extent, 0);
    this.moveTo(x, y);
    return this;
  }

  /** The shorter side of its bounding box. */
  get thickness(): number {
    return Math.min(this.box[MAX_X] - this.box[MIN_X], this.box[MAX_Y] - this.box[MIN_Y]);
  }

  /** Its vertices in world coordinates. */
  get convex(): Convex {
    const worldOutline = (this.worldOutline ??= new Convex());
    const { xy, start, end, radius } = this.outline;
    if (worldOutline.xy.length < end - start) worldOutline.xy = new Float64Array(end - start);
    for (let v = start; v < end; v += 2) {
      worldOutline.xy[v - start] = this.x + xy[v];
      worldOutline.xy[v - start + 1] = this.y + xy[v + 1];
    }
    worldOutline.end = end - start;
    worldOutline.radius = radius;
    return worldOutline;
  }

  /** Call after changing x or y. */
  updateBox(): void {
    const { x, y, box, extent } = this;
    const { radius } = this.outline;
    box[MIN_X] = x + extent[MIN_X] - radius;
    box[MIN_Y] = y + extent[MIN_Y] - radius;
    box[MAX_X] = x + extent[MAX_X] + radius;
    box[MAX_Y] = y + extent[MAX_Y] + radius;
  }

  moveTo(x: number, y: number): void {
    this.x = x;
    this.y = y;
    this.updateBox();
  }

  moveBy({ dx, dy }: Delta): void {
    this.x += dx;
    this.y += dy;
    this.updateBox();
  }

  /** Saves the position for `restorePosition`. */
  savePosition(): void {
    this.savedX = this.x;
    this.savedY = this.y;
  }

  restorePosition(): void {
    this.x = this.savedX;
    this.y = this.savedY;
    this.updateBox();
  }

  /**
   * Sets `slop` and `touchDistance` for a move. They are relative to the shape's size and to the magnitude of the
   * coordinates, with which rounding errors grow, so they hold in any unit.
   */
  updateTolerances({ dx, dy }: Delta): void {
    const { box } = this;
    const size = box[MAX_X] - box[MIN_X] + (box[MAX_Y] - box[MIN_Y]) || POINT_SIZE;
    const magnitude = Math.abs(this.x) + Math.abs(this.y) + Math.abs(box[MIN_X]) + Math.abs(box[MIN_Y]);
    this.slop = RELATIVE_SLOP * (MIN_MAGNITUDE * size + magnitude + Math.abs(dx) + Math.abs(dy));
    this.touchDistance = RELATIVE_TOUCH_DISTANCE * size + TOUCH_SLOP_COUNT * this.slop;
  }

  /** Raises the tolerances to cover the rounding errors of a test against vertices within `bounds`. */
  widenTolerances(bounds: Float64Array): void {
    const magnitude = Math.max(-bounds[MIN_X], bounds[MAX_X]) + Math.max(-bounds[MIN_Y], bounds[MAX_Y]);
    const increase = RELATIVE_SLOP * magnitude - this.slop;
    if (increase <= 0) return;
    this.slop += increase;
    this.touchDistance += TOUCH_SLOP_COUNT * increase;
  }

  commitPosition(): void {
    this.committedBottom = this.box[MAX_Y];
    this.committedTop = this.box[MIN_Y];
    this.committedLeft = this.box[MIN_X];
    this.committedRight = this.box[MAX_X];
  }

  /** Applies the minimum translation vector of `overlap`. */
  resolveOverlap(overlap: Face & { depth: number }): void {
    this.x += overlap.normalX * overlap.depth;
    this.y += overlap.normalY * overlap.depth;
    this.snapToFace(overlap);
  }

  /** Corrects the rounding of a stop at a face, so that the shape touches the face and never overlaps it. */
  snapToFace({ box, normalX, normalY }: Face): void {
    if (normalX === 0) return this.alignSide(normalY < 0 ? MAX_Y : MIN_Y, box);
    if (normalY === 0) return this.alignSide(normalX < 0 ? MAX_X : MIN_X, box);
    const clearance = CLEARANCE * (1000 + Math.abs(this.x) + Math.abs(this.y));
    this.x += normalX * clearance;
    this.y += normalY * clearance;
    this.updateBox();
  }

  /**
   * Moves along one axis until its `side` (MIN_X … MAX_Y) lies on the opposite side of `target`. (edge - width) + width
   * can round to just past the edge, so the result is checked and moved back if necessary.
   */
  alignSide(side: number, target: Float64Array): void {
    const outward = side >= MAX_X ? 1 : -1;
    const edge = target[side ^ 2];
    const radius = outward * this.outline.radius;
    let position = edge - (this.extent[side] + radius);
    while ((position + this.extent[side] + radius - edge) * outward > 0)
      position -= outward * Math.max(Math.abs(edge), Math.abs(position)) * Number.EPSILON;
    if (side === MIN_X || side === MAX_X) this.x = position;
    else this.y = position;
    this.updateBox();
  }
}

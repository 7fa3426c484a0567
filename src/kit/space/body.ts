import { ensureCapacity } from '../buffers.ts';
import { clearCarriers, createActorState } from '../character/actor.ts';
import { DEFAULT_GROUND_COSINE } from '../character/context.ts';
import { DEFAULT_UP, type UpVector } from '../character/up-frame.ts';
import { MAX_X, MAX_Y, MIN_X, MIN_Y } from '../geometry/boxes.ts';
import type { Convex } from '../geometry/convex.ts';
import type { CapsuleShape, Point, PolygonShape, Shape } from '../geometry/shapes.ts';
import { writeConvex } from '../geometry/to-convex.ts';
import { MovingShape } from '../movement/moving-shape.ts';

export type BodyKind = 'solid' | 'actor' | 'sensor';

const NO_POINTS: readonly Point[] = [];

/** A solid, actor or sensor in a space. */
export class Body extends MovingShape {
  id = -1;
  kind: BodyKind = 'solid';
  isOneWay = false;
  oneWayNormal: UpVector | null = null;
  category = 1;
  mask = -1;
  /** An actor that is a solid to other actors. */
  blocksActors = false;
  data: unknown = undefined;
  /** Set while it moves, so that the queries of that move do not find it. */
  isExcluded = false;
  /** The options of an actor's last move, which decide whether it stands on a platform. */
  up: UpVector | null = DEFAULT_UP;
  groundCosine = DEFAULT_GROUND_COSINE;
  stepHeight = 0;
  readonly actorState = createActorState();
  /** The bodies that platforms have moved an actor across since its last move. */
  pendingCrossedIds: number[] = [];
  /** The cell keys of the sensor tiles that platforms have moved it across since then. */
  pendingCellKeys: number[] = [];
  /** Its leaf in a `BodyTree`. */
  leaf = -1;
  /** The leaves that have overlapped its own. While it stays within its leaf it can overlap no others. */
  readonly neighbours: number[] = [];
  /** The revision of its tree for which `neighbours` is valid. */
  neighboursRevision = -1;
  private shapeType: Shape['type'] = 'box';
  /** The points of a polygon or a capsule as they were given. Its position is its total displacement from there. */
  private points = NO_POINTS;
  /** The last result of `convex`, and the position for which it holds. */
  private cachedConvex: Convex | undefined = undefined;
  private cachedX = 0;
  private cachedY = 0;

  /** Most bodies are at rest, so their vertices are kept until the position or the shape changes. */
  override get convex(): Convex {
    if (this.cachedConvex && this.x === this.cachedX && this.y === this.cachedY) return this.cachedConvex;
    this.cachedX = this.x;
    this.cachedY = this.y;
    return (this.cachedConvex = super.convex);
  }

  /** Copies `shape`. It allocates nothing for a box or a circle. */
  setShape(shape: Shape): this {
    const { outline, extent } = this;
    this.shapeType = shape.type;
    this.cachedConvex = undefined;
    if (shape.type === 'polygon' || shape.type === 'capsule') return this.setPoints(shape);
    const isBox = shape.type === 'box';
    extent[MIN_X] = extent[MIN_Y] = 0;
    extent[MAX_X] = isBox ? shape.width + 0 : 0;
    extent[MAX_Y] = isBox ? shape.height + 0 : 0;
    outline.setBox(extent, 0);
    outline.radius = isBox ? 0 : shape.radius;
    // A box with no area is a segment or a point.
    if (isBox && (shape.width === 0 || shape.height === 0)) writeConvex(this.createShape(0, 0), outline);
    this.isBox = isBox;
    this.points = NO_POINTS;
    this.moveTo(shape.x, shape.y);
    return this;
  }

  private setPoints(shape: PolygonShape | CapsuleShape): this {
    const { outline, extent } = this;
    this.points = getPoints(shape).map((point) => [point[0], point[1]]);
    outline.xy = ensureCapacity(outline.xy, 2 * this.points.length);
    const { xy, end } = writeConvex(shape, outline);
    // The extent excludes the radius.
    extent[MIN_X] = extent[MIN_Y] = Infinity;
    extent[MAX_X] = extent[MAX_Y] = -Infinity;
    for (const point of this.points) {
      extent[MIN_X] = Math.min(extent[MIN_X], point[0]);
      extent[MIN_Y] = Math.min(extent[MIN_Y], point[1]);
      extent[MAX_X] = Math.max(extent[MAX_X], point[0]);
      extent[MAX_Y] = Math.max(extent[MAX_Y], point[1]);
    }
    this.isBox = end === 8 && xy[0] === xy[6] && xy[1] === xy[3] && xy[2] === xy[4] && xy[5] === xy[7];
    this.moveTo(0, 0);
    return this;
  }

  /** Returns its shape at the position `x, y`. */
  createShape(x = this.x, y = this.y): Shape {
    const { shapeType: type, extent } = this;
    const { radius } = this.outline;
    // Adding 0 turns -0 into 0.
    if (type === 'box') return { type, x: x + 0, y: y + 0, width: extent[MAX_X], height: extent[MAX_Y] };
    if (type === 'circle') return { type, x: x + 0, y: y + 0, radius };
    const points = this.points.map((point): Point => [point[0] + x, point[1] + y]);
    return type === 'polygon' ? { type, points } : { type, start: points[0], end: points[1], radius };
  }

  /** Whether `shape` is its shape at the position 0, 0. The position of a box or a circle is not compared. */
  hasShape(shape: Shape): boolean {
    const { extent, points } = this;
    if (shape.type !== this.shapeType) return false;
    if (shape.type === 'box') return shape.width === extent[MAX_X] && shape.height === extent[MAX_Y];
    if (shape.type !== 'polygon' && shape.radius !== this.outline.radius) return false;
    if (shape.type === 'circle') return true;
    const others = getPoints(shape);
    return (
      others.length === points.length &&
      points.every((point, index) => point[0] === others[index][0] && point[1] === others[index][1])
    );
  }

  /** Prepares a removed body for reuse, and releases the game's `data`. */
  reset(): void {
    this.data = undefined;
    this.groundCosine = DEFAULT_GROUND_COSINE;
    this.stepHeight = 0;
    this.resetActorState();
  }

  /** Resets what an actor keeps from its last move and from the platforms that have moved it since. */
  resetActorState(): void {
    const { actorState } = this;
    actorState.isDropping = actorState.isCrushed = false;
    clearCarriers(actorState);
    if (this.pendingCrossedIds.length > 0) this.pendingCrossedIds = [];
    if (this.pendingCellKeys.length > 0) this.pendingCellKeys = [];
  }

  collidesWith(other: { category: number; mask: number }): boolean {
    return (this.mask & other.category) !== 0 && (other.mask & this.category) !== 0;
  }
}

function getPoints(shape: PolygonShape | CapsuleShape): readonly Point[] {
  return shape.type === 'polygon' ? shape.points : [shape.start, shape.end];
}

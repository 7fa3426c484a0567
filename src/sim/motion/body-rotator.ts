/**
 * Rotates bodies, which no movement method does. A rotation is not swept, so it can end inside a solid, and the method
 * then depenetrates the body. This class handles the two cases in which that would let the body tunnel.
 */
import { MAX_X, MAX_Y, MIN_X, MIN_Y } from '../../kit/geometry/boxes.ts';
import { Convex } from '../../kit/geometry/convex.ts';
import { depenetrateShape } from '../../kit/movement/depenetrate.ts';
import { MoveResult } from '../../kit/movement/movement.ts';
import { Delta, MovingShape } from '../../kit/movement/moving-shape.ts';
import { isClearOfSolids } from './fast-path.ts';
import type { Motion } from './motion.ts';

/** In pixels. A wedged body may be this far inside by rounding alone. */
const ROUNDING_TOLERANCE = 1e-6;

export class BodyRotator {
  /** The input of `rotateBody`, in radians. */
  angle = 0;

  private readonly motion: Motion;
  private readonly shape = new MovingShape();
  private readonly out = new MoveResult();
  private readonly centre = new Convex();
  private readonly displacement = new Delta();

  constructor(motion: Motion, method: string) {
    this.motion = motion;
    this.shape.oneWayMode = method === 'character' ? 'by shape' : 'by box';
    this.centre.end = 2;
  }

  rotateBody(i: number): void {
    const { bodies, solids } = this.motion;
    const { shape } = this;
    const previousAngle = bodies.angle[i];
    const footing = bodies.boxes[4 * i + MAX_Y];
    bodies.angle[i] += this.angle;
    bodies.commitRotation(i);
    if (i < bodies.solidCount || bodies.isCircle(i) || isClearOfSolids(this.motion, i)) return;

    this.motion.loadShape(i, shape);
    shape.committedBottom = footing;
    // An upper bound on the displacement of any vertex.
    shape.touchDistance =
      Math.abs(this.angle) * (shape.box[MAX_X] - shape.box[MIN_X] + shape.box[MAX_Y] - shape.box[MIN_Y]);
    if (solids.queryOverlaps(shape) === 0) return;
    let isInOneWay = false;
    for (let index = 0; index < solids.count; index++) isInOneWay ||= solids.found[index].isOneWay;

    if (this.tryDepenetrate(i)) {
      // The method would treat a body with a corner below the platform's top as passing through it.
      if (!isInOneWay) return;
      bodies.x[i] = shape.x;
      bodies.y[i] = shape.y;
      return bodies.commitPosition(i);
    }

    // The rotation is undone, unless the body already overlapped a solid.
    const newAngle = bodies.angle[i];
    bodies.angle[i] = previousAngle;
    bodies.commitRotation(i);
    this.motion.loadShape(i, shape);
    let wasInside = false;
    for (let index = solids.queryOverlaps(shape) - 1; index >= 0; index--)
      wasInside ||= solids.found[index].depth > ROUNDING_TOLERANCE;
    if (wasInside) bodies.angle[i] = newAngle;
    else bodies.spin[i] = 0;
    bodies.commitRotation(i);
  }

  /** Depenetrates the shape as the method would. Returns whether that succeeded without its centre crossing a solid. */
  private tryDepenetrate(i: number): boolean {
    const { bodies, solids } = this.motion;
    const { shape, centre, displacement } = this;
    depenetrateShape(solids, shape, this.out);
    if (solids.queryOverlaps(shape) > 0) return false;
    displacement.dx = shape.x - (centre.xy[0] = bodies.x[i]);
    displacement.dy = shape.y - (centre.xy[1] = bodies.y[i]);
    // An exit longer than the body can carry its side through a thin solid, which the ray from its centre would miss.
    const size = Math.max(shape.box[MAX_X] - shape.box[MIN_X], shape.box[MAX_Y] - shape.box[MIN_Y]);
    if (Math.max(Math.abs(displacement.dx), Math.abs(displacement.dy)) > size) return false;
    const { x, y } = shape;
    this.motion.loadShape(i, shape);
    const isBlocked = solids.castRay(shape, centre, displacement) !== undefined;
    shape.x = x;
    shape.y = y;
    return !isBlocked;
  }
}

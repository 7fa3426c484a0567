import type { Bodies } from './bodies.ts';
import type { TimeStep } from './time-step.ts';
import type { Path } from './body-spec.ts';

/** A `Path` with the lengths of its segments. */
class MeasuredPath {
  /** The result of `computeOffset`. */
  readonly offset = new Float64Array(2);

  private readonly path: Path;
  /** `x, y` pairs. The first is the start, (0, 0), and so is the last of a closed path. */
  private readonly waypoints: Float64Array;
  private readonly segmentLengths: Float64Array;
  private readonly length: number;

  constructor(path: Path) {
    const waypoints = Float64Array.from([[0, 0], ...path.points, ...(path.closed ? [[0, 0]] : [])].flat());
    this.path = path;
    this.waypoints = waypoints;
    this.segmentLengths = Float64Array.from({ length: waypoints.length / 2 - 1 }, (_, segment) => {
      const dx = waypoints[2 * segment + 2] - waypoints[2 * segment];
      const dy = waypoints[2 * segment + 3] - waypoints[2 * segment + 1];
      return Math.sqrt(dx * dx + dy * dy);
    });
    this.length = this.segmentLengths.reduce((sum, length) => sum + length, 0);
  }

  /** Writes to `offset` the displacement from the start of the path after `time` seconds. */
  computeOffset(time: number): void {
    const { path, waypoints, segmentLengths, length, offset } = this;
    offset[0] = offset[1] = 0;
    if (length === 0) return;

    let distance = (path.speed * time) % (path.closed ? length : 2 * length);
    if (distance > length) distance = 2 * length - distance;
    for (let segment = 0; segment < segmentLengths.length && distance > 0; segment++) {
      const fraction = distance < segmentLengths[segment] ? distance / segmentLengths[segment] : 1;
      const from = 2 * segment;
      offset[0] = waypoints[from] + fraction * (waypoints[from + 2] - waypoints[from]);
      offset[1] = waypoints[from + 1] + fraction * (waypoints[from + 3] - waypoints[from + 1]);
      distance -= segmentLengths[segment];
    }
  }
}

/** A `Path` is immutable, so it is measured once. */
const measuredPaths = new WeakMap<Path, MeasuredPath>();

/** Gives each kinematic body the velocity that keeps it on its path. */
export function setPathVelocities(bodies: Bodies, { time }: { time: number }, { dt, rate }: TimeStep): void {
  for (let i = bodies.staticCount; i < bodies.solidCount; i++) {
    const { path } = bodies.specs[i];
    if (!path) continue;
    let measured = measuredPaths.get(path);
    if (!measured) measuredPaths.set(path, (measured = new MeasuredPath(path)));
    const { offset } = measured;
    measured.computeOffset(time);
    const fromX = offset[0];
    const fromY = offset[1];
    measured.computeOffset(time + dt);
    bodies.vx[i] = (offset[0] - fromX) * rate;
    bodies.vy[i] = (offset[1] - fromY) * rate;
  }
}

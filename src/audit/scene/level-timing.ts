/** The time-dependent state that distinguishes two visits to one cell: platform positions, and timed solids. */
import type { Bounds, Point } from '../../kit/geometry/shapes.ts';
import type { Bodies } from '../../sim/bodies.ts';
import type { WorldSetup } from '../../sim/setup.ts';
import type { Simulation } from '../../sim/simulation.ts';
import { mixBits } from '../../support/hash.ts';
import { measureGap } from '../search/fault-clusters.ts';
import { computePathBounds } from './scene-geometry.ts';

/** In cells: a platform is relevant within this distance of its path. */
const PLATFORM_RANGE = 10;
/** In cells: the resolution of a platform's position in its phase. */
const PHASE_RESOLUTION = 4;
/** The level is searched again after each event. */
const MAX_EVENTS = 3;
/** Finding neighbors takes quadratic time, and is skipped for more platforms than this. */
const MAX_PAIRED_PLATFORMS = 1000;

interface Platform {
  id: number;
  /** The area in which it is relevant. */
  range: Bounds;
  /** The platform whose path is nearest, if the hero might jump across. */
  neighborId?: number;
}

export class LevelTiming {
  /** A sample of the ticks at which a static or kinematic body appears or vanishes. It includes the last. */
  readonly eventTicks: number[];
  private readonly platforms: Platform[];
  private readonly resolution: number;

  constructor({ bodies }: WorldSetup, cellSize: number) {
    const solids = bodies.filter(({ kind }) => kind === 'static' || kind === 'kinematic');
    const ticks = [...new Set(solids.flatMap(({ appearAt, vanishAt }) => [appearAt, vanishAt]))]
      .filter((tick) => tick > 0 && tick < Infinity)
      .sort((a, b) => a - b);
    const stride = Math.ceil(ticks.length / MAX_EVENTS);
    this.eventTicks = ticks.filter((_, index) => (ticks.length - 1 - index) % stride === 0);
    this.resolution = PHASE_RESOLUTION * cellSize;

    const expandEdge = (edge: number, side: number): number => edge + (side < 2 ? -1 : 1) * PLATFORM_RANGE * cellSize;
    this.platforms = bodies.flatMap((spec, id) =>
      spec.path ? { id, range: computePathBounds(spec).map(expandEdge) as Bounds } : [],
    );
    if (this.platforms.length > MAX_PAIRED_PLATFORMS) return;
    for (const platform of this.platforms) {
      const getGap = ({ range }: Platform): number => measureGap(platform.range, range);
      const neighbors = this.platforms.filter((other) => other !== platform && getGap(other) < 0);
      platform.neighborId = neighbors.sort((a, b) => getGap(a) - getGap(b)).at(0)?.id;
    }
  }

  /** The number of `eventTicks` up to and including `tick`. */
  countPastEvents(tick: number): number {
    let count = 0;
    while (count < this.eventTicks.length && this.eventTicks[count] <= tick) count++;
    return count;
  }

  /** A positive hash of the state of the nearest relevant platform and its neighbor, or 0 if none is relevant. */
  computePlatformPhase({ bodies, origin }: Simulation, position: Point): number {
    const x = position[0];
    const y = position[1];
    let nearest: Platform | undefined;
    let minDistance = Infinity;
    for (const platform of this.platforms) {
      const { id, range } = platform;
      if (x < range[0] || y < range[1] || x > range[2] || y > range[3]) continue;
      const i = bodies.indexOf(id);
      const distance = i < 0 ? Infinity : Math.abs(bodies.x[i] - origin - x) + Math.abs(bodies.y[i] - origin - y);
      if (distance >= minDistance) continue;
      nearest = platform;
      minDistance = distance;
    }
    if (!nearest) return 0;
    const neighborHash = hashPlatform(bodies, nearest.neighborId ?? -1, 2 * this.resolution);
    return 1 + (mixBits(hashPlatform(bodies, nearest.id, this.resolution) + mixBits(neighborHash)) >>> 10);
  }
}

/** A hash of a body's direction of travel, and of its position rounded down to a multiple of `resolution`. */
function hashPlatform(bodies: Bodies, id: number, resolution: number): number {
  const i = bodies.indexOf(id);
  if (i < 0) return 0;
  const positionHash = mixBits(Math.floor(bodies.x[i] / resolution)) + Math.floor(bodies.y[i] / resolution);
  const direction = (bodies.vx[i] > 0 ? 1 : 0) + (bodies.vy[i] > 0 ? 2 : 0);
  return mixBits(4 * positionHash + direction);
}

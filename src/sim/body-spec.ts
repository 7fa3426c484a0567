/** The description of one body, with every default filled in. */
import type { Point, Shape } from '../kit/geometry/shapes.ts';

/** In storage order. The first two kinds are solids, which the motion methods treat as obstacles. */
export const BODY_KINDS = ['static', 'kinematic', 'dynamic', 'actor'] as const;
export type BodyKind = (typeof BODY_KINDS)[number];

export interface Path {
  /** Waypoints, as offsets from the body's start position, which is the first waypoint. */
  points: Point[];
  speed: number;
  /** Whether the path loops, instead of reversing at its end. */
  closed: boolean;
}

export const CONTROL_STYLES = ['platformer', 'top-down', 'paddle', 'cannon'] as const;

/** How the input controls a body. Speeds are in px/s. */
export interface Control {
  style: (typeof CONTROL_STYLES)[number];
  speed: number;
  acceleration: number;
  jump: number;
  maxFall: number;
}

/** A generated body's fields are inherited accessors, which a spread omits. Use `copyBodySpec` to copy a spec. */
export interface BodySpec {
  name?: string;
  /** Non-unique names by which rules select bodies. */
  tags?: readonly string[];
  shape: Shape;
  kind: BodyKind;
  velocity: Point;
  /** Radians, clockwise on screen, about the centroid. */
  angle: number;
  spin: number;
  rotates: boolean;
  restitution: number;
  friction: number;
  density: number;
  /** Two bodies collide when each one's mask shares a bit with the other's category. */
  category: number;
  mask: number;
  path?: Path;
  control?: Control;
  /** A solid that blocks only downward motion onto the top of its bounding box. */
  oneWay: boolean;
  /** The unit normal of the side with which a one-way platform blocks, or null for its top. */
  oneWayNormal: Point | null;
  /** Its contacts with non-solid bodies are found, but move neither body. */
  isSensor: boolean;
  /** A spring that pulls the body towards `x, y`. `stiffness` is in 1/s². */
  tether?: { x: number; y: number; stiffness: number };
  /** The body exists while `appearAt <= tick < vanishAt`. */
  appearAt: number;
  vanishAt: number;
  /** Whether to draw the body's past positions and describe its outcome. */
  trail: boolean;
  /** Whether it moves to a random position in `WorldSetup.region` at every tick. */
  teleports: boolean;
  /** A detection's confidence, for non-maximum suppression. */
  score: number;
}

/** Lists every field, even undefined ones, so that copies share one hidden class and hot loops stay monomorphic. */
export const DEFAULT_BODY: BodySpec = {
  name: undefined,
  tags: undefined,
  shape: { type: 'box', x: 0, y: 0, width: 0, height: 0 },
  path: undefined,
  control: undefined,
  tether: undefined,
  kind: 'dynamic',
  velocity: [0, 0],
  angle: 0,
  spin: 0,
  rotates: false,
  restitution: 0,
  friction: 0,
  density: 1,
  category: 1,
  mask: 0xffffffff,
  appearAt: 0,
  vanishAt: Infinity,
  trail: false,
  teleports: false,
  score: 0,
  oneWay: false,
  oneWayNormal: null,
  isSensor: false,
};

const FIELD_NAMES = Object.keys(DEFAULT_BODY) as (keyof BodySpec)[];

/** Returns a plain object with the fields of `spec`, overridden by `changes`. */
export function copyBodySpec(spec: BodySpec, changes: Partial<BodySpec> = {}): BodySpec {
  const copy: Record<string, unknown> = { ...DEFAULT_BODY };
  for (const name of FIELD_NAMES) copy[name] = spec[name];
  return Object.assign(copy as unknown as BodySpec, changes);
}

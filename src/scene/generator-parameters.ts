import type { NumberOption } from '../support/options.ts';
import { LIMITS } from '../support/limits.ts';

/** The limit for `count` × `vertices`. Both sliders at their maximum would exceed it over six times. */
export const MAX_GENERATED_VERTICES = 2_000_000;

/** The generator's adjustable parameters. The schema and the scene's sliders both derive from this. */
export const GENERATOR_PARAMETERS = {
  count: {
    label: 'Bodies',
    help: 'How many bodies are generated. The world grows with them, so the density stays the same.',
    limits: [0, LIMITS.bodiesOnCommandLine],
    slider: [2, 50_000],
    scale: 'log',
    integer: true,
    default: 500,
  },
  density: {
    label: 'Density',
    help: 'The share of the world that the bodies would cover if none overlapped.',
    limits: [1e-6, 4],
    slider: [0.005, 0.6],
    scale: 'log',
    unit: '%',
    default: 0.1,
  },
  sizeSpread: {
    label: 'Size spread',
    help: 'How many times wider the largest body is than the smallest.',
    limits: [1, 1000],
    slider: [1, 50],
    scale: 'log',
    unit: '×',
    default: 1,
  },
  clustering: {
    label: 'Clustering',
    help: 'The share of bodies that keep to a cluster instead of roaming the whole world.',
    limits: [0, 1],
    slider: [0, 1],
    unit: '%',
    default: 0,
  },
  speed: {
    label: 'Speed',
    help: 'How fast a typical body starts out.',
    limits: [0, 1e6],
    slider: [0, 600],
    unit: 'px/s',
    default: 60,
  },
  moving: {
    label: 'Free to move',
    help: 'The rest are static, and pairs of static bodies are never looked for.',
    limits: [0, 1],
    slider: [0, 1],
    unit: '%',
    default: 1,
  },
  asleep: {
    label: 'Asleep',
    help: 'The share of bodies that start at rest. Unlike static ones, the broad phase is not told.',
    limits: [0, 1],
    slider: [0, 1],
    unit: '%',
    default: 0,
  },
  vertices: {
    label: 'Vertices',
    help: 'How many corners each generated polygon has.',
    limits: [3, LIMITS.polygonVertices],
    slider: [3, LIMITS.polygonVertices],
    scale: 'log',
    integer: true,
  },
} as const satisfies Record<string, NumberOption>;

export const GRAVITY: NumberOption = {
  label: 'Gravity',
  help: 'Downward acceleration of every moving body.',
  limits: [-1e9, 1e9],
  slider: [0, 1000],
  unit: 'px/s²',
};

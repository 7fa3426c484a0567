/** The catalog entries of the motion methods. */
import { DEFAULT_SUBSTEPS, MAX_SUBSTEPS } from '../kit/movement/substeps.ts';
import { findEntry, type CatalogEntry, type OptionSpecs, type OptionValues } from '../support/options.ts';
import { engines, isEngine } from './engines.ts';
import { COMMON_OPTIONS, USER_MOTION } from './motion-options.ts';

export interface MotionEntry extends CatalogEntry {
  /** Returns the lane's name, for a method whose options are part of it. */
  name?(options: OptionValues): string;
}

export const motions: readonly MotionEntry[] = [
  {
    id: 'discrete',
    label: 'Discrete',
    explanation:
      'Makes the whole move, then pushes the body out of what it overlaps by the minimum translation vector (MTV).',
    options: {},
  },
  {
    id: 'axis-separated',
    label: 'Axis-separated',
    explanation: 'Moves along one axis and stops flush, then along the other.',
    options: {
      axisOrder: {
        label: 'First axis',
        help: 'Aimed at a corner, a body lands on top if x goes first, and meets the side if y does.',
        choices: { 'x-first': 'x, then y', 'y-first': 'y, then x' },
        default: 'x-first',
      },
    },
    name: ({ axisOrder }) => (axisOrder === 'y-first' ? 'Axis-separated, y first' : 'Axis-separated'),
  },
  {
    id: 'substeps',
    label: 'Substeps',
    explanation: 'Cuts the move into parts, tests after each, and backs out of a hit the way it came.',
    options: {
      substeps: {
        label: 'Substeps',
        help: 'How many parts each move is cut into.',
        limits: [1, MAX_SUBSTEPS],
        slider: [1, 32],
        integer: true,
        default: DEFAULT_SUBSTEPS,
        appliesIf: ({ maxStep }) => maxStep === undefined,
      },
      maxStep: {
        label: 'Longest step',
        help: `Instead of a fixed count, as many parts as keep each this short, up to ${MAX_SUBSTEPS}.`,
        limits: [1e-3, 1e9],
        slider: [1, 64],
        scale: 'log',
        unit: 'px',
        unsetLabel: 'Off',
      },
    },
    name({ substeps: count, maxStep }) {
      if (maxStep) return `Substeps ≤ ${maxStep} px`;
      return count === 1 ? '1 substep' : `${count} substeps`;
    },
  },
  {
    id: 'raycast',
    label: 'Ray cast',
    explanation: "Casts one ray along the move from the body's leading point, and stops where that hits.",
    options: {},
  },
  {
    id: 'swept',
    label: 'Swept',
    explanation:
      'Continuous collision detection (CCD): works out the exact time of the first touch along the path, stops there, and slides on.',
    options: {
      afterHit: {
        label: 'Rest of the move',
        help: 'What becomes of the move after a hit. When sliding, a body with restitution still rebounds by that much.',
        choices: { slide: 'Slides', stop: 'Stops', bounce: 'Bounces' },
        default: 'slide',
      },
    },
    name: ({ afterHit }) => (afterHit === 'slide' ? 'Swept' : `Swept, ${afterHit}`),
  },
  {
    id: 'speculative',
    label: 'Speculative',
    explanation:
      'Speculative contacts: treats each solid within reach as an infinite plane, and removes the part of the move that would cross it.',
    options: {},
  },
  {
    id: 'pixel',
    label: 'Pixel',
    explanation: 'Steps whole pixels one at a time and keeps the remainder. Moving solids push, carry and squish.',
    options: {
      cornerCorrection: {
        label: 'Corner correction',
        help: 'A jump that clips a corner by up to this much is nudged round it and goes on rising.',
        limits: [0, 64],
        slider: [0, 8],
        integer: true,
        unit: 'px',
        default: 4,
      },
    },
  },
  {
    id: 'sensors',
    label: 'Sensors',
    explanation: 'A character is six short rays that read height maps, and runs along slopes, walls and ceilings.',
    options: {},
  },
  {
    id: 'character',
    label: 'Character',
    explanation:
      'Sweeps, and knows which way is up: it walks slopes and steps, and platforms carry, push and crush it.',
    options: {
      maxSlope: {
        label: 'Max slope',
        help: 'Up to this a surface is ground: a body climbs it, and does not slide down it.',
        limits: [0, 90],
        slider: [0, 90],
        integer: true,
        unit: 'degrees',
        default: 50,
      },
      stepHeight: {
        label: 'Step height',
        help: 'A body walks up a ledge this high without losing speed.',
        limits: [0, 1e6],
        slider: [0, 16],
        unit: 'px',
        default: 4,
      },
      snapDistance: {
        label: 'Snap to ground',
        help: 'A body that was on the ground and is not moving up keeps to ground this far below.',
        limits: [0, 1e6],
        slider: [0, 16],
        unit: 'px',
        default: 4,
      },
      cornerCorrection: {
        label: 'Corner correction',
        help: 'A rising body is shifted sideways by up to this distance to clear the corner of a ceiling.',
        limits: [0, 1e6],
        slider: [0, 16],
        unit: 'px',
        default: 0,
      },
    },
  },
];

/** The function itself is part of the world's setup. */
const userMotion: CatalogEntry = {
  id: USER_MOTION,
  label: 'Your movement',
  explanation: 'The move function that you write in the Code view.',
  options: {},
};

/** Every valid value of a lane's `motion`. */
export const laneMotions: readonly MotionEntry[] = [...motions, userMotion, ...engines];

export function getMotionEntry(id: string): MotionEntry {
  return findEntry(laneMotions, id, 'motion method');
}

/** Returns the method's own options, plus COMMON_OPTIONS unless it is an engine. */
export function getMotionOptions(id: string): OptionSpecs {
  return { ...getMotionEntry(id).options, ...(!isEngine(id) && COMMON_OPTIONS) };
}

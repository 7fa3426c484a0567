import type { OptionSpecs, OptionValues } from '../support/options.ts';

/** A lane's `motion` when it is the user's own function. */
export const USER_MOTION = 'own';

const isVariable = ({ timeStep }: OptionValues): boolean => timeStep === 'variable';
/**
 * The deliberate mistakes apply neither to `sensors`, which stores its own position, nor to user code, which reports no
 * hits.
 */
const supportsMistakes = ({ motion }: OptionValues): boolean => motion !== 'sensors' && motion !== USER_MOTION;
/** User code does its own tile lookup, by dividing coordinates whose origin is tile 0, 0. */
const isBuiltIn = ({ motion }: OptionValues): boolean => motion !== USER_MOTION;

/** Options that the motion methods share. Each choice defaults to the correct behaviour. */
export const COMMON_OPTIONS: OptionSpecs = {
  timeStep: {
    label: 'Time step',
    help: 'A variable step multiplies by the frame time, so one slow frame is one long move. The spikes are seeded.',
    choices: { fixed: 'Fixed', variable: 'Variable step' },
    default: 'fixed',
  },
  spikeChance: {
    label: 'Slow frames',
    help: 'The share of frames that take several ticks.',
    limits: [0, 1],
    slider: [0, 0.5],
    unit: '%',
    default: 0.05,
    appliesIf: isVariable,
  },
  longestSpike: {
    label: 'Slowest frame',
    help: 'A slow frame takes from half this many ticks up to this many.',
    limits: [1, 600],
    slider: [2, 30],
    integer: true,
    unit: 'ticks',
    default: 10,
    appliesIf: isVariable,
  },
  origin: {
    label: 'Far from the origin',
    help: 'Moves the whole scene this far in x and y, and starts it again. Floats are coarser there, and integers are not.',
    limits: [1, 1e9],
    slider: [1e3, 1e9],
    scale: 'log',
    integer: true,
    unit: 'px',
    unsetLabel: 'Off',
    appliesIf: isBuiltIn,
  },
  tileLookup: {
    label: 'Finding tiles',
    help: 'Division names the cells that a box covers at once. A level kept as a list of walls must test them all.',
    choices: { division: 'By division', 'every-wall': 'Every wall' },
    default: 'division',
    appliesIf: isBuiltIn,
  },
  pushOut: {
    label: 'Pushing out',
    help: 'A mistake: pushing out by a fixed amount leaves a gap, which the body closes again. It jitters.',
    choices: { flush: 'Flush', fixed: 'Fixed distance' },
    default: 'flush',
    appliesIf: supportsMistakes,
  },
  pushDistance: {
    label: 'Distance',
    help: 'The fixed amount.',
    limits: [1e-3, 1e6],
    slider: [0.1, 8],
    unit: 'px',
    default: 3,
    appliesIf: (lane) => supportsMistakes(lane) && lane.pushOut === 'fixed',
  },
  onHit: {
    label: 'On a hit',
    help: 'A mistake: undoing the whole move also undoes the part that was free. The body sticks instead of sliding.',
    choices: { resolve: 'Resolve', undo: 'Undo the move' },
    default: 'resolve',
    appliesIf: supportsMistakes,
  },
  hitVelocity: {
    label: 'Velocity into a solid',
    help: 'A mistake: a body that keeps its velocity goes on pressing. It hangs from ceilings and plummets off ledges.',
    choices: { cancel: 'Cancel', keep: 'Keep velocity' },
    default: 'cancel',
    appliesIf: supportsMistakes,
  },
};

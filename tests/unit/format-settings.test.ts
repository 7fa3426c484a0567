/** No option's label or value can change the grammar of a generated sentence. */
import { describe, expect, test } from 'vitest';
import { broadPhases } from '../../src/catalog/broad-phases.ts';
import { libraries } from '../../src/catalog/libraries/registry.ts';
import { laneMotions, getMotionOptions } from '../../src/catalog/motions.ts';
import { createVerdict } from '../../src/experiments/findings.ts';
import { getAxes } from '../../src/experiments/kinds.ts';
import { expandOptions } from '../../src/experiments/option-candidates.ts';
import { createEmptyTrial } from '../../src/experiments/result.ts';
import { createCandidates } from '../../src/experiments/lane-candidates.ts';
import { summariseRounds } from '../../src/measure/timing.ts';
import { JOB_OPTIONS } from '../../src/scene/jobs.ts';
import { GENERATOR_PARAMETERS } from '../../src/scene/generator-parameters.ts';
import { summariseBroadPhase } from '../../src/scene/lanes.ts';
import { pickups } from '../../src/sim/rules/pickups.ts';
import { getRuleOptions } from '../../src/sim/rules/registry.ts';
import { formatSetting, quoteSetting } from '../../src/support/format-settings.ts';
import { createBox } from '../helpers/shapes.ts';
import { createTestScene } from '../helpers/worlds.ts';

const indexes = [...broadPhases, ...libraries];
const listValues = (spec) => (spec.choices ? Object.keys(spec.choices) : [1, ...spec.slider]);

test('every value of every option is written as its label, an equals sign and its value', () => {
  const groups = [
    ...indexes.map(({ options }) => options),
    ...laneMotions.map(({ id }) => getMotionOptions(id)),
    ...Object.values(JOB_OPTIONS),
    GENERATOR_PARAMETERS,
    getRuleOptions(),
  ];
  const specs = groups.flatMap((group) => Object.values(group));
  expect(specs.length).toBeGreaterThan(100);
  for (const spec of specs) {
    for (const value of listValues(spec)) {
      const [label, text] = formatSetting(spec, value).split(' = ');
      expect(label).toBe(spec.label);
      if (spec.choices) expect(text).toBe(spec.choices[value]);
      else expect(parseFloat(text.replaceAll(',', ''))).toBeCloseTo(spec.unit === '%' ? 100 * value : value);
      expect(text).not.toMatch(/^1 [a-z]+s$/);
      expect(quoteSetting(spec, value)).toBe(`“${label} = ${text}”`);
    }
  }
});

test('a viewport names its first option, and the others that are not at their defaults', () => {
  const summarise = (broadPhase, settings) => summariseBroadPhase({ broadPhase }, settings);
  expect(summarise('sweep-and-prune', { sweepAxis: 'y' })).toBe('Axis = y');
  expect(summarise('bvh', { leafSize: 8, build: 'morton', rebuildEvery: 1 })).toBe('Leaf size = 8');
  expect(summarise('bvh', { leafSize: 1, build: 'sah', rebuildEvery: 5 })).toBe(
    'Leaf size = 1, Build = SAH, Rebuild every = 5 ticks',
  );
  expect(summarise('grid', {})).toBe('');
});

test('the pickups rule has one form of status for every count', () => {
  const motion = { setup: { bodies: [{}, { kind: 'static' }] }, solidIndex: { isEnabled: false } };
  const game = { motion, findIds: () => [1], isRemoved: () => true };
  expect(pickups.create(game, { label: 'Coins' }).getStatus()).toBe('Coins: 1 of 1');
});

/** A finished sweep whose times and faults are `measure(position on the axis, contestant index)`. */
function createSweep(plan, scene, measure) {
  const [axis] = getAxes({ plan, scene });
  const contestants = expandOptions(createCandidates(plan.stage, plan.contestants, scene), [axis]);
  const trials = (axis.applyToScene ? axis.values.map((value) => [value]) : [[]]).map((at, trialIndex) => {
    const trial = createEmptyTrial(at, 10, contestants);
    trial.scores.forEach((score, n) => {
      const { ms, faults } = axis.applyToScene ? measure(trialIndex, n) : measure(n, 0);
      const timing = summariseRounds([[ms], [ms], [ms]], 1);
      Object.assign(score, { ending: 'finished', timing, faults: plan.stage === 'motion' ? faults : undefined });
    });
    return trial;
  });
  return { plan, scene, trials, isComplete: true };
}

/** What is left of a verdict without its quoted names and its figures. */
const toTemplate = (result) =>
  createVerdict(result)
    .sentences.join(' ')
    .replace(/“[^”]*”((, | and )“[^”]*”)*/g, 'X')
    .replace(/[\d.,]+(×| ms| µs)/g, 'N');

describe('the verdict of a sweep is one sentence pattern', () => {
  const risingCost = (position) => ({ ms: 2 ** position, faults: {} });

  test.each(indexes.flatMap(({ id, label, options }) => Object.keys(options).map((name) => [id, name, label])))(
    'for %s and its option %s',
    (id, vary, label) => {
      const plan = { kind: 'sweep', stage: 'broad', vary, contestants: [id] };
      expect(toTemplate(createSweep(plan, createTestScene({}), risingCost))).toBe(
        `${label} is fastest with X, at N. With X it takes N as long.`,
      );
    },
  );

  test.each(laneMotions.map(({ id }) => id).filter((id) => id !== 'own'))('for every option of %s', (motion) => {
    for (const [vary, spec] of Object.entries(getMotionOptions(motion))) {
      // Some options apply only beside one of these.
      const lanes = [{}, { timeStep: 'variable' }, { pushOut: 'fixed' }].map((lane) => ({ ...lane, motion }));
      const lane = lanes.find((each) => spec.appliesIf?.(each) ?? true);
      if (!lane) continue;
      const plan = { kind: 'sweep', stage: 'motion', vary, contestants: [motion] };
      expect(toTemplate(createSweep(plan, createTestScene({ lanes: [lane] }), risingCost))).toBe(
        'No fault was seen under X. X is fastest with X, at N. With X it takes N as long.',
      );
    }
  });

  test.each(['How fast?', 'all of them', 'x, or y'])('for a slider and a lane that the user called "%s"', (label) => {
    const scene = createTestScene({
      bodies: [{ id: 'bullet', shape: createBox(0, 0, 4, 4), velocity: [600, 0] }],
      sliders: [{ label, body: 'bullet', field: 'speed', min: 1, max: 100 }],
      lanes: [{ motion: 'discrete', label }, { motion: 'swept' }],
    });
    const plan = { kind: 'sweep', stage: 'motion', vary: 'bullet.speed', contestants: ['discrete', 'swept'] };
    const measure = (position, n) => ({ ms: 1 + n, faults: n === 0 && position > 2 ? { tunnelled: 1 } : {} });
    expect(toTemplate(createSweep(plan, scene, measure))).toBe(
      'No fault was seen under X. X had faults in the runs with X. It had none in the runs with X. ' +
        'Among those with the fewest faults, fastest or not clearly slower: X with X; X with X.',
    );
  });
});

describe('the heading of a motion sweep', () => {
  const plan = { kind: 'sweep', stage: 'motion', vary: 'substeps', contestants: ['substeps'] };
  const measure = (position) => ({ ms: 1, faults: position === 0 ? { tunnelled: 1 } : {} });

  test('names the clean values of a lone algorithm', () => {
    expect(createVerdict(createSweep(plan, createTestScene({}), measure)).sentences[0]).toBe(
      '“Substeps” had faults in the runs with “Substeps = 1”. It had none in the runs with “Substeps = 7, 13, 20, 26 and 32”.',
    );
  });

  test('does not blame a method for a mistake that its lane adds', () => {
    const lanes = [{ motion: 'substeps', onHit: 'undo' }, { motion: 'substeps' }];
    const faultyFirstLane = (position) => ({ ms: 1, faults: position < 6 ? { tunnelled: 1 } : {} });
    const [heading, detail] = createVerdict(createSweep(plan, createTestScene({ lanes }), faultyFirstLane)).sentences;
    expect(heading).toBe('No fault was seen under “Substeps”.');
    expect(detail).toMatch(/^“Substeps, On a hit = Undo the move” had faults/);
  });
});

/** Every experiment times the candidates of one stage over zero, one or two variables. A kind is a preset of that. */
import { InputError } from '../support/input-error.ts';
import type { Plan, Result } from './result.ts';
import type { Stage } from './stages.ts';
import { SHOT_AXES } from './tunnelling.ts';
import { createAxis, createSameAreaAxis, findVariable, limitToVertexBudget, type Axis } from './variables.ts';

export interface KindEntry {
  label: string;
  help: string;
  /** The command that runs it. */
  command: string;
  /** The stages that it supports. The default is all. */
  stages?: Stage[];
  /** The variable that it always varies, and the plan fields that name the variables which the user selects. */
  fixedVariable?: string;
  variableFields?: ('vary' | 'x' | 'y')[];
  /** Whether it searches the candidates' options, and then benchmarks the best. */
  isSearch?: boolean;
  /** Whether it uses its own scene of bullets and a wall, and is not timed. */
  firesBullets?: boolean;
}

const ENTRIES = {
  race: { label: 'Benchmark', help: 'Every algorithm on the same frames of this scene.', command: 'compare' },
  scaling: {
    label: 'Scaling',
    help: 'As the number of bodies grows, in a larger world or in the same area.',
    command: 'sweep',
    fixedVariable: 'count',
  },
  sweep: {
    label: 'Parameter sweep',
    help: 'As one generator parameter, slider or option varies.',
    command: 'sweep',
    variableFields: ['vary'],
  },
  map: { label: 'Who wins where', help: 'As two parameters vary.', command: 'sweep', variableFields: ['x', 'y'] },
  tune: {
    label: 'Tune',
    help: 'Searches each algorithm’s options for this scene, then confirms on later frames.',
    command: 'tune',
    stages: ['broad', 'query'],
    isSearch: true,
  },
  tunnelling: {
    label: 'Tunnelling map',
    help: 'How often a bullet gets through a wall, by speed and thickness, under each motion method.',
    command: 'tunnelling-map',
    stages: ['motion'],
    firesBullets: true,
  },
} satisfies Record<string, KindEntry>;

export type Kind = keyof typeof ENTRIES;
export const KINDS: Readonly<Record<Kind, KindEntry>> = ENTRIES;
export const KIND_IDS = Object.keys(KINDS) as Kind[];

export const getKind = ({ kind }: Pick<Plan, 'kind'>): KindEntry => KINDS[kind as Kind];
export const getStage = (plan: Pick<Plan, 'kind' | 'stage'>): Stage =>
  plan.stage ?? getKind(plan).stages?.[0] ?? 'broad';

export function listVariedNames(plan: Plan): string[] {
  const { fixedVariable, variableFields = [] } = getKind(plan);
  return fixedVariable ? [fixedVariable] : variableFields.map((field) => plan[field]!);
}

/** Returns the experiment's variables with their values. Throws an InputError for one that the scene or stage lacks. */
export function getAxes({ plan, scene }: Pick<Result, 'plan' | 'scene'>): Axis[] {
  if (getKind(plan).firesBullets) return SHOT_AXES;
  const variables = listVariedNames(plan).map((name) => findVariable(name, getStage(plan), scene));
  if (variables[1] && variables[0].name === variables[1].name) throw new InputError('a map needs two different things');
  const explicitValues = [plan.values, plan.yValues];
  const axes = variables.map((variable, index) =>
    plan.sameArea && variable.name === 'count'
      ? createSameAreaAxis(variable, explicitValues[index], scene)
      : createAxis(variable, explicitValues[index], variables.length > 1),
  );
  return limitToVertexBudget(
    axes,
    explicitValues.map((values) => !values),
    scene,
  );
}

import { Users } from 'lucide-react';
import { KINDS } from '../../experiments/kinds.ts';
import { STAGES, type Stage } from '../../experiments/stages.ts';
import type { NumberOption } from '../../support/options.ts';
import { Check } from '../controls/Check.tsx';
import { Choice, type ChoiceProps } from '../controls/Choice.tsx';
import { NumberSlider } from '../controls/NumberSlider.tsx';
import { Panel } from '../controls/Panel.tsx';
import { RunButton } from '../controls/RunButton.tsx';
import { useExperimentActions, useExperiments, useExperimentSetup } from './use-experiments.ts';

function createSliderSpec(label: string, help: string, unit: string, ...range: [number, number]): NumberOption {
  return { label, help, unit, limits: range, slider: range, scale: 'log' };
}
const FRAME_BUDGET = createSliderSpec(
  'Frame budget',
  'What your game can spend on this stage in one frame.',
  'ms',
  0.1,
  30,
);
const TIME_BUDGET = createSliderSpec(
  'Time budget',
  'An algorithm that takes longer on one scene times out.',
  's',
  0.1,
  60,
);
const BULLET = createSliderSpec('Bullet size', 'The side of the square bullet.', 'px', 1, 32);
const GROWTH_GROUPS = [
  {
    items: [
      {
        value: 'sameDensity',
        label: 'In a larger world',
        explanation: 'The density stays the same, as in a bigger level.',
      },
      {
        value: 'sameArea',
        label: 'In the same area',
        explanation: 'The density rises, as on the screen of a shooter.',
      },
    ],
  },
];
const VARIABLE_LABELS = { vary: 'Vary', x: 'Across', y: 'Up' };

/** The experiment's parameters and its Run button. */
export function Setup() {
  const { set, run, cancel } = useExperimentActions();
  const state = useExperiments((all) => all);
  const { plan, stage, field, variables, blockingReason, canRun } = useExperimentSetup();
  const { running, picked, ticked } = state;
  const {
    stages = Object.keys(STAGES) as Stage[],
    variableFields = [],
    fixedVariable,
    firesBullets,
  } = KINDS[state.kind];
  const groups = ['Scene', 'Algorithms'].flatMap((label) => {
    const isSceneGroup = label === 'Scene';
    const groupVariables = variables.filter(({ applyToScene }) => Boolean(applyToScene) === isSceneGroup);
    return groupVariables.length > 0
      ? { label, items: groupVariables.map(({ name, spec }) => ({ value: name, label: spec.label })) }
      : [];
  });
  const stageGroups = [{ items: stages.map((value) => ({ value, label: STAGES[value].label })) }];
  const renderVariablePicker = (axis: keyof typeof VARIABLE_LABELS) => {
    // Selecting the other axis's variable swaps the two axes.
    const getSwappedAxes = (name: string) => [plan.x, plan.y].includes(name) && { x: plan.y, y: plan.x };
    const onChange = (name: string) => set({ picked: { ...picked, ...getSwappedAxes(name), [axis]: name } });
    return (
      <LabelledChoice
        key={axis}
        label={VARIABLE_LABELS[axis]}
        value={plan[axis]!}
        groups={groups}
        onChange={onChange}
      />
    );
  };
  const renderNumberSlider = (spec: NumberOption, name: 'budgetMs' | 'frameBudgetMs' | 'bullet', scale = 1) => (
    <NumberSlider spec={spec} value={state[name] / scale} onChange={(value) => set({ [name]: scale * value })} />
  );
  return (
    <div className="setup row wrap">
      <RunButton isRunning={running !== null} disabled={!canRun} onRun={() => void run()} onCancel={cancel} />
      {stages.length > 1 && (
        <LabelledChoice
          label="Stage"
          value={stage}
          groups={stageGroups}
          onChange={(value) => set({ stage: value as Stage })}
        />
      )}
      <Panel label="Algorithms" icon={Users} text={`${plan.contestants.length} of ${field.length} algorithms`}>
        <div>
          {field.map(({ id, label, explanation }) => (
            <Check
              key={id}
              label={label}
              help={explanation}
              checked={plan.contestants.includes(id)}
              onChange={(isChecked) => set({ ticked: { ...ticked, [id]: isChecked } })}
            />
          ))}
        </div>
        {!firesBullets && renderNumberSlider(TIME_BUDGET, 'budgetMs', 1000)}
      </Panel>
      {fixedVariable && (
        <LabelledChoice
          label="Add bodies"
          value={state.sameArea ? 'sameArea' : 'sameDensity'}
          groups={GROWTH_GROUPS}
          onChange={(value) => set({ sameArea: value === 'sameArea' })}
        />
      )}
      {fixedVariable && renderNumberSlider(FRAME_BUDGET, 'frameBudgetMs')}
      {firesBullets && renderNumberSlider(BULLET, 'bullet')}
      {canRun && variableFields.map(renderVariablePicker)}
      {blockingReason && state.results[state.kind] && <span className="faint">{blockingReason}</span>}
      {running && (
        <label className="progress row">
          <progress value={running.share} />
          <span className="faint clipped">{running.doing}</span>
        </label>
      )}
    </div>
  );
}

const LabelledChoice = (choice: ChoiceProps) => (
  <span className="group">
    <span className="faint" aria-hidden>
      {choice.label}
    </span>
    <Choice {...choice} />
  </span>
);

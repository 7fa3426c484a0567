import { ALGORITHMS } from '../../scene/algorithms.ts';
import { hasBuckets, hasBuiltInBroadPhase, VIEW_FIELD } from '../../scene/lanes.ts';
import type { Lane } from '../../scene/schema.ts';
import { LANE_VIEWS } from '../../scene/vocabulary.ts';
import type { ChoiceOption, NumberOption, OptionSpec } from '../../support/options.ts';
import { getRuleOptions, getRuleEntry } from '../../sim/rules/registry.ts';
import { Check } from '../controls/Check.tsx';
import { Choice, ChoiceField } from '../controls/Choice.tsx';
import { NumberSlider } from '../controls/NumberSlider.tsx';
import { useActions, useLab } from '../use-lab.ts';
import { VIEW_LABELS } from './AlgorithmMenu.tsx';
import { listLaneOptions, getExplicitValue, useNumberOption, type FieldProps } from './option-fields.ts';

/** All three of a lane's algorithms, each with its options. */
export function LaneOptions({ lane }: { lane: Lane }) {
  const { editLane } = useActions();
  const isNeighbourQuery = useLab((state) => state.scene.job?.type === 'neighbours');
  const hasTiles = useLab((state) => state.scene.tiles !== undefined);
  const isApplicable = ([name]: [string, OptionSpec]): boolean => name !== 'tileLookup' || hasTiles;
  const ruleOptions = Object.entries(getRuleOptions(useLab((state) => state.scene.rules).map(getRuleEntry)));
  // The displayed stage comes first.
  const views = [lane.view, ...LANE_VIEWS.filter((view) => view !== lane.view)];
  return views.map((view) => {
    const field = VIEW_FIELD[view];
    const items = ALGORITHMS[view].map(({ id, label, explanation }) => ({ value: id, label, explanation }));
    return (
      <div className="option-group stack" key={view}>
        <div className="field-head row">
          <strong>{VIEW_LABELS[view]}</strong>
          <Choice
            label={VIEW_LABELS[view]}
            value={lane[field]}
            groups={[{ items }]}
            onChange={(id) => editLane(lane.id, { [field]: id })}
          />
        </div>
        {view === 'structure' && isNeighbourQuery && hasBuckets(lane) && (
          <Check
            label="Own bucket only"
            help="Looks for neighbours only in the bucket that the query hashes to, as locality-sensitive hashing does."
            checked={lane.ownBucketOnly ?? false}
            onChange={(ownBucketOnly) => editLane(lane.id, { ownBucketOnly })}
          />
        )}
        {view === 'structure' && hasBuiltInBroadPhase(lane) && (
          <Check
            label="Resolve pairs in the order found"
            help="A mistake for replays and networks: without a fixed order, the broad phase changes what happens."
            checked={lane.pairOrder === 'found'}
            onChange={(isOn) => editLane(lane.id, { pairOrder: isOn ? 'found' : undefined })}
          />
        )}
        {[...(view === 'motion' ? ruleOptions : []), ...listLaneOptions(lane, view).filter(isApplicable)].map(
          ([name, spec]) =>
            'choices' in spec ? (
              <LaneChoice key={name} lane={lane} name={name} spec={spec} />
            ) : (
              <NumberField key={name} lane={lane} name={name} spec={spec} />
            ),
        )}
      </div>
    );
  });
}

function NumberField(props: FieldProps<NumberOption>) {
  const { value, isAutomatic, onChange } = useNumberOption(props);
  return (
    <NumberSlider spec={props.spec} value={value} onChange={onChange}>
      {props.spec.default === undefined && (
        <button className="chip" aria-pressed={isAutomatic} onClick={() => onChange(isAutomatic ? value : undefined)}>
          {props.spec.unsetLabel ?? 'Automatic'}
        </button>
      )}
    </NumberSlider>
  );
}

function LaneChoice({ lane, name, spec }: FieldProps<ChoiceOption>) {
  const { editLane } = useActions();
  return (
    <ChoiceField
      spec={spec}
      value={String(getExplicitValue(lane, name) ?? spec.default)}
      onChange={(value) => editLane(lane.id, { [name]: value })}
    />
  );
}

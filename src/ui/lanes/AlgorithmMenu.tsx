import { ALGORITHMS } from '../../scene/algorithms.ts';
import { VIEW_FIELD } from '../../scene/lanes.ts';
import type { Lane, LaneView } from '../../scene/schema.ts';
import { LANE_VIEWS } from '../../scene/vocabulary.ts';
import { Choice, type ChoiceGroup } from '../controls/Choice.tsx';
import { useActions } from '../use-lab.ts';

export const VIEW_LABELS: Record<LaneView, string> = {
  structure: 'Broad phase',
  contacts: 'Narrow phase',
  motion: 'Motion',
};

const GROUPS: ChoiceGroup[] = LANE_VIEWS.map((view) => ({
  label: VIEW_LABELS[view],
  items: ALGORITHMS[view].map(({ id, label, explanation }) => ({ value: `${view} ${id}`, label, explanation })),
}));

/** Selects an algorithm of any stage, and sets the lane's view to that stage. */
export function AlgorithmMenu({ lane, label }: { lane: Lane; label: string }) {
  const { editLane } = useActions();
  function handleChange(value: string): void {
    const [view, id] = value.split(' ') as [LaneView, string];
    // `editLane` drops a custom label, which described the previous algorithm.
    editLane(lane.id, { view, [VIEW_FIELD[view]]: id });
  }
  // The lane's current stage comes first, so that its alternatives are visible without scrolling.
  const isCurrent = (group: ChoiceGroup): boolean => group.label === VIEW_LABELS[lane.view];
  const groups = [...GROUPS.filter(isCurrent), ...GROUPS.filter((group) => !isCurrent(group))];
  return (
    <Choice
      label="Algorithm"
      value={`${lane.view} ${lane[VIEW_FIELD[lane.view]]}`}
      triggerLabel={label}
      groups={groups}
      onChange={handleChange}
    />
  );
}

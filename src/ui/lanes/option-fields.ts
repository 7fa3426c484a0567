/** Option helpers shared by a lane's header and its options panel. */
import { getMotionOptions } from '../../catalog/motions.ts';
import { getLaneEntry } from '../../scene/lanes.ts';
import type { Lane, LaneView } from '../../scene/schema.ts';
import { resolveOptions, type NumberOption, type OptionSpec } from '../../support/options.ts';
import { useActions } from '../use-lab.ts';
import { useLaneMetrics } from './use-lane-metrics.ts';

/** Returns the options of `view` that have an effect, given the lane's other options. */
export function listLaneOptions(lane: Lane, view: LaneView, withCommon = true): [string, OptionSpec][] {
  const specs = view === 'motion' && withCommon ? getMotionOptions(lane.motion) : getLaneEntry(lane, view).options;
  return Object.keys(resolveOptions(specs, lane)).map((name) => [name, specs[name]]);
}

export interface FieldProps<Spec> {
  lane: Lane;
  name: string;
  spec: Spec;
}

export const getExplicitValue = (lane: Lane, name: string): unknown => lane[name as keyof Lane];

export function useNumberOption({ lane, name, spec }: FieldProps<NumberOption>) {
  const { editLane } = useActions();
  const explicitValue = getExplicitValue(lane, name);
  const automaticValue = useLaneMetrics(lane)?.settings[name];
  return {
    value: Number(explicitValue ?? spec.default ?? automaticValue ?? spec.slider[0]),
    isAutomatic: (explicitValue ?? spec.default) === undefined,
    /** False if the value is automatic and the algorithm has chosen none, as with no moving bodies. */
    hasValue: (explicitValue ?? spec.default ?? automaticValue) !== undefined,
    onChange: (value: number | undefined): void => editLane(lane.id, { [name]: value }),
  };
}

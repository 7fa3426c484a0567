import { getBroadPhaseKey, getLaneMethod } from '../scene/lanes.ts';
import type { Lane } from '../scene/schema.ts';

const serializeSettings = (lane: Lane): string =>
  JSON.stringify([lane.view, getBroadPhaseKey(lane), getLaneMethod(lane)]);

/**
 * A custom label, such as "No correction", describes specific settings. It is removed when they change, and restored
 * when they match those in `opened` again.
 */
export function updateLaneLabels(next: readonly Lane[], previous: readonly Lane[], opened: readonly Lane[]): Lane[] {
  return next.map((lane) => {
    const [previousLane, original] = [previous, opened].map((lanes) => lanes.find(({ id }) => id === lane.id));
    if (
      !previousLane ||
      lane.label !== previousLane.label ||
      serializeSettings(lane) === serializeSettings(previousLane)
    )
      return lane;
    return {
      ...lane,
      label: original && serializeSettings(original) === serializeSettings(lane) ? original.label : undefined,
    };
  });
}

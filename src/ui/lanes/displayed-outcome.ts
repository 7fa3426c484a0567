/** A lane displays its worst fault, unless the user has focused another one. */
import { FAULTS } from '../../detectors/faults.ts';
import type { Outcome } from '../../monitor/outcome.ts';
import type { LaneHistory } from '../../live/time/history.ts';
import type { LabState } from '../../store/state.ts';

type Fault = LaneHistory['faults'][number];

function createFaultOutcome({ fault, tick, body, name }: Fault, worst: Outcome | null): Outcome {
  const { event } = worst ?? {};
  if (event?.fault === fault && event.tick === tick && event.body === body) return worst!;
  const { label, help } = FAULTS[fault];
  const worstFaultNote =
    event && event.fault !== fault
      ? ` The worst so far was in tick ${event.tick}: ${FAULTS[event.fault].label.toLowerCase()}.`
      : '';
  return {
    tone: 'fault',
    headline: label,
    detail: `Tick ${tick}, ${name}: ${help[0].toLowerCase()}${help.slice(1)}${worstFaultNote}`,
  };
}

export function getDisplayedOutcome(
  state: Pick<LabState, 'metrics' | 'history' | 'focusedFault' | 'replayed'>,
  laneId: number,
): Outcome | null {
  const { metrics, history, focusedFault, replayed } = state;
  const lane = metrics?.lanes.find((entry) => entry.lane.id === laneId);
  if (!metrics || !lane?.outcome || lane.suspended) return lane?.outcome ?? null;
  const { previousOutcome } = lane;
  if (previousOutcome) return { ...previousOutcome, detail: `Previous loop. ${previousOutcome.detail}` };
  const { tick } = metrics;
  const faults = history?.lanes.find(({ id }) => id === laneId)?.faults ?? [];
  let fault: Fault | undefined;
  if (focusedFault?.lane === laneId && focusedFault.tick === tick) {
    fault = faults.find(
      (entry) =>
        entry.tick === tick &&
        entry.fault === focusedFault.fault &&
        entry.x === focusedFault.x &&
        entry.y === focusedFault.y,
    );
  } else if (replayed?.lane === laneId && replayed.tick <= tick && history?.driver !== 'user') {
    if (replayed.caption && replayed.tick === tick) return replayed.caption;
    // The fault may be absent if the user code was fixed after the audit.
    fault = faults.find(
      (entry) => entry.tick === replayed.tick && entry.fault === replayed.kind && entry.body === replayed.hero,
    );
  }
  return fault ? createFaultOutcome(fault, lane.outcome) : lane.outcome;
}

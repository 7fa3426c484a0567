/** A recording travels with every frame, so only the events that changed since the previous frame are sent. */
import type { RecordedEvent, Recording } from '../../scene/schema.ts';

export interface RecordingDelta extends Recording {
  /** The number of leading events that are unchanged. `events` replaces all that follow them. */
  retainedEventCount: number;
}

/** Returns a function that encodes each recording against the previous one. */
export function createRecordingEncoder(): (recording: Recording) => RecordingDelta {
  const sentEvents: RecordedEvent[] = [];
  return ({ events, ...rest }) => {
    // An input log changes only at its end, so one identical event implies that all before it are identical.
    let retainedEventCount = Math.min(sentEvents.length, events.length);
    while (retainedEventCount > 0 && sentEvents[retainedEventCount - 1] !== events[retainedEventCount - 1])
      retainedEventCount--;
    const newEvents = events.slice(retainedEventCount);
    sentEvents.length = retainedEventCount;
    for (const event of newEvents) sentEvents.push(event);
    return { ...rest, events: newEvents, retainedEventCount };
  };
}

export function applyRecordingDelta(
  previousEvents: RecordedEvent[],
  { retainedEventCount, events, ...rest }: RecordingDelta,
): Recording {
  const isUnchanged = retainedEventCount === previousEvents.length && events.length === 0;
  return { ...rest, events: isUnchanged ? previousEvents : previousEvents.slice(0, retainedEventCount).concat(events) };
}

import type { RecordedEvent } from '../../scene/schema.ts';
import { encodeButtons } from '../../sim/input.ts';

/** The user's key and drag events, sorted by tick. */
export class InputLog {
  events: RecordedEvent[];

  constructor(events: readonly RecordedEvent[] = []) {
    this.events = [...events];
  }

  /** Returns the index of the first event after `tick`, by binary search. */
  private findIndexAfter(tick: number): number {
    let low = 0;
    let high = this.events.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.events[middle].tick > tick) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  getEvents(tick: number): RecordedEvent[] {
    return this.events.slice(this.findIndexAfter(tick - 1), this.findIndexAfter(tick));
  }

  /** Returns the buttons held at `tick`, or undefined if there is no key event by then. */
  getButtons(tick: number): number | undefined {
    const last = this.events.findLast((event) => event.tick <= tick && 'hold' in event);
    return last && 'hold' in last ? encodeButtons(last.hold) : undefined;
  }

  /** Appends `event`. Consecutive drags of one body within a tick are reduced to the last. */
  add(event: RecordedEvent): void {
    const last = this.events.at(-1);
    if (last?.tick === event.tick && 'drag' in last && 'drag' in event && last.drag === event.drag) this.events.pop();
    this.events.push(event);
  }

  truncateAfter(tick: number): void {
    this.events.length = this.findIndexAfter(tick);
  }

  /** Returns a log that, at tick 0, drags each included body to its last drag position. */
  extractFinalDrags(isIncluded: (id: number) => boolean): InputLog {
    const drags = this.events.filter((event) => 'drag' in event).filter(({ drag }) => isIncluded(drag));
    const last = [...new Map(drags.map((event) => [event.drag, { ...event, tick: 0 }])).values()];
    return new InputLog(last.length > 0 ? [...last, { tick: 0, drop: true }] : []);
  }
}

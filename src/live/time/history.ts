/** The lanes' history as plain data, for the timeline and the viewports. */
import { getLaneEntry, getLaneLabels, getMotionLabel } from '../../scene/lanes.ts';
import type { Lane } from '../../scene/schema.ts';
import type { FaultEvent, FaultName } from '../../detectors/faults.ts';
import type { Lab } from '../lab.ts';
import type { Divergence, Segment } from './segment.ts';
import { compareWorlds, findComparisonRun } from './divergence.ts';
import type { Timeline } from './timeline.ts';

/** Hashing more bodies would slow playback, for a value that changes too fast to read. */
const MAX_HASHED_BODIES_WHILE_PLAYING = 10_000;

export interface TimeMark {
  tick: number;
  what: FaultName | 'divergence' | 'change';
}

export interface LaneHistory {
  id: number;
  /** Undefined while a large scene plays. */
  hash: string | undefined;
  marks: TimeMark[];
  /** The first and the latest faults, with their bodies' names. After a rewind, it includes those of later ticks. */
  faults: (FaultEvent & { name: string })[];
  /** After a rewind: the method that was active at this tick, and the tick at which the current settings start. */
  earlier: { ran: string; until: number } | null;
  /**
   * The lane that this one is compared with: its label, the first difference, and the current number of differing
   * bodies and their maximum distance.
   */
  twin: { label: string; first: Omit<Divergence, 'comparedSegment'> | null; count: number; furthest: number } | null;
}

export interface History {
  /** The last tick that can be replayed. */
  end: number;
  isFull: boolean;
  driver: Timeline['driver'];
  hasInput: boolean;
  lanes: LaneHistory[];
}

export function createHistory({ lab, end, logEnd, driver, hasInput }: Timeline, isPlaying = false): History {
  const hashed = lab.runs.filter(({ world }) => !isPlaying || world.bodies.count <= MAX_HASHED_BODIES_WHILE_PLAYING);
  const hashes = new Map(hashed.map((run) => [run, run.world.hash()]));
  const lanes = lab.lanes.map(({ lane, runner: { run } }, index): LaneHistory => {
    const lastSegment = lab.worlds.chains[index];
    const { segment } = run;
    const faults = lastSegment
      .listChainFaults()
      .map((event) => ({ ...event, name: lab.setup.bodies[event.body].name ?? `body ${event.body}` }));
    const marks: TimeMark[] = [
      ...faults.map(({ tick, fault }) => ({ tick, what: fault })),
      ...(lastSegment.divergence ? [{ tick: lastSegment.divergence.tick, what: 'divergence' } as const] : []),
      ...(lastSegment.startTick > 0 ? [{ tick: lastSegment.startTick, what: 'change' } as const] : []),
    ];
    const earlier =
      lastSegment === segment
        ? null
        : { ran: describeEarlierMethod(segment, lastSegment), until: lastSegment.startTick };
    return { id: lane.id, hash: hashes.get(run), marks, faults, earlier, twin: summariseDivergence(lab, index) };
  });
  return { end: Math.min(end, logEnd), isFull: logEnd < Infinity, driver, hasInput, lanes };
}

function describeEarlierMethod({ lane, method }: Segment, lastSegment: Segment): string {
  if (method.narrowPhase !== lastSegment.method.narrowPhase) return getLaneEntry(lane as Lane, 'contacts').label;
  return getMotionLabel(lane) === getMotionLabel(lastSegment.lane) ? 'other settings' : getMotionLabel(lane);
}

export function summariseDivergence({ lanes, runs, scene, tick }: Lab, index: number): LaneHistory['twin'] {
  const { run } = lanes[index].runner;
  const comparison = findComparisonRun(run, runs);
  if (!comparison) return null;
  const label = getLaneLabels(scene.lanes)[lanes.findIndex(({ runner }) => runner.run === comparison)];
  const { count, maxDistance: furthest } = compareWorlds(run.world, comparison.world);
  const { divergence } = run.segment;
  if (divergence?.comparedSegment !== comparison.segment || divergence.tick > tick)
    return { label, first: null, count, furthest };
  const { id, name, distance } = divergence;
  return { label, first: { tick: divergence.tick, id, name, distance }, count, furthest };
}

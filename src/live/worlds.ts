import type { Bounds } from '../kit/geometry/shapes.ts';
import type { Lane, Recording, Scene } from '../scene/schema.ts';
import type { WorldSetup } from '../sim/setup.ts';
import { STOPPED_CLOCK } from '../measure/clock.ts';
import { Run } from './run.ts';
import { updateChain, createChains, listEarlierMethods } from './time/chains.ts';
import type { Segment } from './time/segment.ts';
import { compareWorlds, findComparisonRun } from './time/divergence.ts';
import type { Keyframe } from './time/keyframes.ts';

/** The simulations that the lanes need at the current tick: one `Run` per active segment. */
export class Worlds {
  tick = 0;
  runs: Run[] = [];
  /** The last segment of each lane. After a rewind, it may start at a later tick. */
  chains: Segment[];
  /** The buttons that the user holds. While it is undefined, the scene's scripted input applies. */
  buttons: number | undefined;
  /** False if a run has had to start at tick 0 while the others are at a later tick. `load` synchronizes them. */
  areSynchronized = true;
  /** Whether snapshots are kept for rewinding. */
  readonly savesSnapshots: boolean;

  private lanes: readonly Lane[];
  private readonly setup: WorldSetup;
  private readonly home: Bounds;

  constructor({ lanes, recording }: Scene, setup: WorldSetup, home: Bounds, savesSnapshots: boolean) {
    this.savesSnapshots = savesSnapshots;
    this.lanes = lanes;
    this.setup = setup;
    this.home = home;
    this.chains = createChains(lanes, recording?.earlier);
    this.updateRuns();
  }

  getRun(lane: number): Run {
    const segment = this.chains[lane].getSegmentAt(this.tick);
    return this.runs.find((run) => run.segment === segment)!;
  }

  /** A lane whose method has changed uses the new one from `tick` on. */
  configure(lanes: readonly Lane[], tick: number): void {
    const previousIds = this.lanes.map(({ id }) => id);
    // A new lane starts as a copy of the first.
    const sourceIndices = lanes.map(({ id }) => Math.max(0, previousIds.indexOf(id)));
    const sources = sourceIndices.map((laneIndex) => this.getRun(laneIndex));
    // State can be transferred to another method only through a snapshot.
    const startTick = sources.every(({ world }) => world.snapshots) ? tick : 0;
    const allChains = [...this.chains];
    this.chains = lanes.map((lane, laneIndex) => {
      const chain = updateChain(lane, allChains[sourceIndices[laneIndex]], allChains, startTick);
      allChains.push(chain);
      return chain;
    });
    this.lanes = lanes;
    this.updateRuns(sources);
  }

  /** Moves the start of every segment that begins after the current tick to the current tick. */
  applyPendingSegments(): void {
    const sources = this.lanes.map((_, laneIndex) => this.getRun(laneIndex));
    this.replaceChains(
      (lastSegment) =>
        lastSegment.startTick > this.tick ? lastSegment.continueWith(lastSegment.lane, this.tick) : lastSegment,
      sources,
    );
  }

  /** Returns to tick 0, with each lane's current method applied from the start. */
  restartLoop(): void {
    this.tick = 0;
    this.replaceChains((lastSegment) =>
      lastSegment.startTick > 0 ? lastSegment.continueWith(lastSegment.lane, 0) : lastSegment,
    );
    for (const run of this.runs) run.restartLoop();
  }

  /** Runs one tick of every simulation without timing it. */
  stepUntimed(): void {
    for (const run of this.runs) run.step(STOPPED_CLOCK, this.buttons);
    this.endTick();
  }

  /** Call after every run has stepped. Returns whether a segment starts at the new tick. */
  endTick(): boolean {
    const nextTick = this.tick + 1;
    for (const { segment, faultLog } of this.runs) segment.recordFaults(nextTick, faultLog.lastTickEvents);
    this.recordDivergences();
    const startsSegment = this.chains.some((lastSegment) => lastSegment.getSegmentAt(nextTick).startTick === nextTick);
    const sources = startsSegment ? this.lanes.map((_, laneIndex) => this.getRun(laneIndex)) : undefined;
    this.tick = nextTick;
    if (sources) this.updateRuns(sources);
    return startsSegment;
  }

  /** Records in each segment the first tick at which its simulation differs from the one that it is compared with. */
  private recordDivergences(): void {
    for (const run of this.runs) {
      const comparison = findComparisonRun(run, this.runs);
      if (!comparison) continue;
      const { segment, world } = run;
      const { divergence } = segment;
      if (divergence?.comparedSegment === comparison.segment && divergence.tick <= world.tick) continue;
      const { firstIndex, firstDistance } = compareWorlds(world, comparison.world);
      if (firstIndex < 0) continue;
      const id = world.bodies.id[firstIndex];
      const name = world.bodies.specs[firstIndex].name ?? `#${id}`;
      segment.divergence = { comparedSegment: comparison.segment, tick: world.tick, id, name, distance: firstDistance };
    }
  }

  save(): Keyframe['states'] {
    const states: Keyframe['states'] = new Map();
    for (const run of this.runs) {
      const state = run.save();
      if (state) states.set(run.segment, state);
    }
    return states;
  }

  /** Restores `keyframe`, or tick 0 if it is undefined. */
  load(keyframe: Keyframe | undefined): void {
    this.tick = keyframe?.tick ?? 0;
    this.updateRuns();
    for (const run of this.runs) run.load(keyframe?.states.get(run.segment));
    this.areSynchronized = true;
  }

  get earlierMethods(): Recording['earlier'] {
    return this.lanes.flatMap(({ id }, laneIndex) => listEarlierMethods(this.chains[laneIndex], id));
  }

  private replaceChains(replace: (lastSegment: Segment) => Segment, sources?: readonly Run[]): void {
    const replacements = new Map([...new Set(this.chains)].map((lastSegment) => [lastSegment, replace(lastSegment)]));
    this.chains = this.chains.map((lastSegment) => replacements.get(lastSegment)!);
    this.updateRuns(sources);
  }

  /** Creates the missing runs and closes the unused ones. `sources` holds each lane's previous run. */
  private updateRuns(sources: readonly Run[] = []): void {
    const runsBySegment = new Map(this.runs.map((run) => [run.segment, run]));
    const laneRuns = this.chains.map((lastSegment, laneIndex) => {
      const segment = lastSegment.getSegmentAt(this.tick);
      const run = runsBySegment.get(segment) ?? this.createRun(segment, sources[laneIndex]);
      runsBySegment.set(segment, run);
      return run;
    });
    this.runs = [...new Set(laneRuns)];
    for (const run of runsBySegment.values()) if (!this.runs.includes(run)) run.close();
    for (const run of this.runs) {
      const hasMotionView = this.lanes.some(({ view }, laneIndex) => laneRuns[laneIndex] === run && view === 'motion');
      run.faultLog.setWatching(hasMotionView);
    }
  }

  /** If `segment` starts at the current tick, or undoes one that does, the run continues from the state of `source`. */
  private createRun(segment: Segment, source: Run | undefined): Run {
    const run = new Run(this.setup, segment, this.home, this.savesSnapshots);
    if (!source) return run;
    const isUndoing = source.segment.previous === segment && source.segment.startTick === this.tick;
    if (!(segment.startTick === this.tick || isUndoing) || !run.copyStateFrom(source)) this.areSynchronized = false;
    return run;
  }
}

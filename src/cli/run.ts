import { getEngineVersion } from '../catalog/engines/versions.ts';
import { setImmediate } from 'node:timers/promises';
import { findHeroIndex } from '../audit/scene/hero.ts';
import { FAULTS, type FaultEvent } from '../detectors/faults.ts';
import { getBodyLabel } from '../monitor/outcome.ts';
import { checkExpectations } from '../live/expectations.ts';
import type { LiveLane } from '../live/lab.ts';
import { getCounts, isFiltered } from '../live/sample.ts';
import { Timeline } from '../live/time/timeline.ts';
import { getLaneLabels } from '../scene/lanes.ts';
import type { Scene } from '../scene/schema.ts';
import { formatCount, pluralizeNoun } from '../support/format.ts';
import { CROSS_CHECK_INTERVAL } from '../support/pairs.ts';
import { getBodyBounds, type Simulation } from '../sim/simulation.ts';
import type { LevelFlags } from './level-flags.ts';
import { withScene } from './load-scene.ts';
import { EXIT_CHECK_FAILED, EXIT_INTERRUPTED, printError, printJson, printTable } from './output.ts';
import { chooseMovement, getSkipReason, type MovementFlags, type Playable } from './user-movement.ts';

/** Signal handlers run only when the run yields to the event loop. */
const YIELD_INTERVAL_MS = 50;
/** Per lane, in the table. `--json` lists more. */
const MAX_LISTED_FAULTS = 10;

export interface RunFlags extends MovementFlags, LevelFlags {
  ticks: number;
  json?: boolean;
  check?: boolean;
}

export async function runSceneCommand(source: string, flags: RunFlags): Promise<void> {
  const withMovement = await chooseMovement(flags);
  return withScene(source, flags, async (scene) => runScene(await withMovement(scene), flags), { skipSwarm: true });
}

async function runScene({ scene, movement }: Playable, { ticks, json, check }: RunFlags) {
  const timeline = Timeline.createForwardOnly(enableHeroMonitoring(scene));
  if (movement) timeline.setMovement(movement);
  const isInterrupted = await runUntilInterrupted(timeline, ticks);
  const { lab } = timeline;
  if (lab.tick % CROSS_CHECK_INTERVAL !== 0) lab.verifyResults(true);
  const labels = getLaneLabels(scene.lanes);
  const reportsByWorld = new Map<Simulation, WorldReport>();
  const lanes = lab.lanes.flatMap((live, n) => {
    const reason = getSkipReason(live.lane, movement);
    const { world } = live.runner.run;
    if (!reason) return createLaneReport(live, labels[n], reportsByWorld.getOrInsertComputed(world, createWorldReport));
    printError(`note: ${labels[n]} is left out, as ${reason}`);
    return [];
  });
  if (!json) {
    printTable([
      [`${scene.title}, after ${pluralizeNoun(lab.tick, 'tick')}${isInterrupted ? ' (stopped early)' : ''}`],
      [],
    ]);
    printLanes(lanes);
  }
  if (check && isInterrupted) printError('note: the expectations were not checked, as the run was stopped early.');
  const expectations = check && !isInterrupted ? checkExpectations(scene, movement) : undefined;
  if (json) printJson({ ticks: lab.tick, lanes, expectations });
  else if (expectations) printTable([[], ...expectations.map(({ holds, says }) => [holds ? 'holds' : 'FAILS', says])]);

  const failures = [
    ...lanes.flatMap(({ label, stopped }) => (stopped ? `${label}: ${stopped}` : [])),
    ...lanes
      .filter((lane) => !lane.agrees && !lane.stopped)
      .map((lane) => `${lane.label} did not find the same pairs as the strategy that checked it`),
    ...(expectations ?? []).filter(({ holds }) => !holds).map(({ says, found }) => `${says}: ${found}`),
  ];
  for (const failure of failures) printError(`failed: ${failure}`);
  if (failures.length > 0) process.exitCode = EXIT_CHECK_FAILED;
  if (isInterrupted) process.exitCode = EXIT_INTERRUPTED;
}

/** An audit finds a hero's faults in a lane of any view, and `run` must show them there. */
function enableHeroMonitoring(scene: Scene): Scene {
  if (findHeroIndex(scene) < 0) return scene;
  return { ...scene, lanes: scene.lanes.map((lane) => ({ ...lane, view: 'motion' })) };
}

/** Returns whether Ctrl-C stopped it. */
async function runUntilInterrupted(timeline: Timeline, ticks: number): Promise<boolean> {
  const { lab } = timeline;
  const interruption = new AbortController();
  const interrupt = (): void => interruption.abort();
  process.on('SIGINT', interrupt);
  while (lab.tick < ticks) {
    const yieldAt = performance.now() + YIELD_INTERVAL_MS;
    while (lab.tick < ticks && performance.now() < yieldAt) timeline.step();
    await setImmediate();
    // The listener is not removed, because npm forwards the same SIGINT a second time.
    if (interruption.signal.aborted) return true;
  }
  process.off('SIGINT', interrupt);
  return false;
}

/** The part of a report that is equal for the lanes that share `world`. Its cost follows the body count. */
function createWorldReport(world: Simulation) {
  return { hash: world.hash(), bodies: serializeNamedBodies(world) };
}
type WorldReport = ReturnType<typeof createWorldReport>;

function createLaneReport({ lane, runner }: LiveLane, label: string, { hash, bodies }: WorldReport) {
  const { world, faultLog } = runner.run;
  const { possible, allowed, pairs, contacts, boxTests } = getCounts(runner);
  const outcome = faultLog.getOutcome();
  return {
    label,
    engineVersion: getEngineVersion(lane.motion),
    hash,
    possible,
    allowed,
    pairs,
    contacts,
    boxTests,
    agrees: runner.disagreedAt === null && !runner.suspended,
    stopped: world.status.stopped,
    remarks: world.status.remarks,
    outcome: world.status.stopped ? 'Stopped' : outcome?.headline,
    detail: world.status.stopped ?? outcome?.detail,
    faults: faultLog.isWatching ? faultLog.record.faults : undefined,
    events: faultLog.isWatching ? faultLog.record.events.map((event) => serializeEvent(world, event)) : undefined,
    bodies,
  };
}

function serializeEvent({ setup }: Simulation, { fault, tick, body, x, y }: FaultEvent) {
  return { fault, tick, body: getBodyLabel(setup, body), at: [x, y] };
}

/** In the order of the scene. */
function serializeNamedBodies(world: Simulation) {
  const { id, specs, vx, vy, onGround } = world.bodies;
  const namedIndices: number[] = [];
  for (let i = 0; i < specs.length; i++) if (specs[i].name !== undefined) namedIndices.push(i);
  return namedIndices
    .sort((a, b) => id[a] - id[b])
    .map((i) => ({
      id: specs[i].name!,
      bounds: getBodyBounds(world, i),
      velocity: [vx[i], vy[i]],
      onGround: onGround[i] === 1,
    }));
}

const formatNumbers = (values: number[]): string => values.map((value) => Number(value.toFixed(3))).join(', ');

function printFaults(lanes: ReturnType<typeof createLaneReport>[]): void {
  const details = lanes.flatMap(({ label, engineVersion, detail, remarks = [] }) =>
    [engineVersion, detail, ...remarks].flatMap((text) => (text ? [[label, text]] : [])),
  );
  if (details.length > 0) printTable([[], ...details]);
  const rows = lanes.flatMap(({ label, faults, events = [] }) => {
    const listed = events.slice(0, MAX_LISTED_FAULTS);
    const unlistedCount = Object.values(faults ?? {}).reduce((sum, count) => sum + count, 0) - listed.length;
    const lines = listed.map(({ fault, tick, body, at }) => [
      label,
      FAULTS[fault].label,
      `${tick}`,
      `${body}`,
      formatNumbers(at),
    ]);
    return unlistedCount > 0 ? [...lines, [label, `and ${formatCount(unlistedCount)} more`]] : lines;
  });
  if (rows.length > 0) printTable([[], ['Method', 'Fault', 'Tick', 'Body', 'At (px)'], ...rows]);
}

function printLanes(lanes: ReturnType<typeof createLaneReport>[]): void {
  const hasOutcomes = lanes.some((lane) => lane.outcome);
  const hasFilter = lanes.some(isFiltered);
  printTable([
    [
      'Algorithm',
      ...(hasFilter ? ['Possible', 'Allowed'] : []),
      'AABB tests',
      'Pairs',
      'Contacts',
      'Hash',
      hasOutcomes ? 'Outcome' : '',
    ],
    ...lanes.map(({ label, possible, allowed, boxTests, pairs, contacts, hash, outcome = '' }) => [
      label,
      ...[...(hasFilter ? [possible, allowed] : []), boxTests, pairs, contacts].map(formatCount),
      hash,
      outcome,
    ]),
  ]);
  printFaults(lanes);
  printBodies(lanes);
}

function formatBodies(bodies: WorldReport['bodies']): string[][] {
  return bodies.map(({ id, bounds, velocity, onGround }) => [
    id,
    formatNumbers(bounds),
    formatNumbers(velocity),
    onGround ? 'yes' : 'no',
  ]);
}

function printBodies(lanes: ReturnType<typeof createLaneReport>[]): void {
  const cellsByBodies = new Map<WorldReport['bodies'], string[][]>();
  const rows = lanes.flatMap(({ label, bodies }) =>
    cellsByBodies.getOrInsertComputed(bodies, formatBodies).map((cells) => [label, ...cells]),
  );
  if (rows.length > 0) printTable([[], ['Method', 'Body', 'Bounds (px)', 'Velocity (px/s)', 'On ground'], ...rows]);
}

/**
 * The speed of audits: a level's against the release's, and a user's game's against a loop that only plays that game.
 * All times are CPU time on all threads.
 */
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempDisposableSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { CreateGame } from '../../src/audit/game.ts';
import { computeMedian } from '../../src/measure/timing.ts';
import { formatCount } from '../../src/support/format.ts';
import { createBox, createLevel, HALL } from '../helpers/audits.ts';
import { measureLoop, measureSeconds } from './game-loop.ts';
import { getReleaseDirectory, RELEASE_COMMIT } from './release.ts';
import { formatSpread, printRow, printSpeedUp } from './report.ts';

const MIN_LEVEL_SPEED_UP = 3;
const MAX_GAME_OVERHEAD = 4;
const LEVEL_STEPS = 200_000;
const LEVEL_ROUNDS = 3;
const GAME_ROUNDS = 3;
/** Makes a process print its CPU time in microseconds, as the last line of its standard error. */
const CPU_TIME_HOOK = `data:text/javascript,import { isMainThread } from 'node:worker_threads';
if (isMainThread) process.on('exit', () => console.error(process.cpuUsage().user + process.cpuUsage().system))`;

interface CommandResult<Report> {
  seconds: number;
  report: Report;
}

function runProcess(args: readonly string[], expectedStatuses: readonly number[]): { seconds: number; stdout: string } {
  const command = ['--import', CPU_TIME_HOOK, ...args];
  const { status, stdout, stderr } = spawnSync(process.execPath, command, { encoding: 'utf8', maxBuffer: Infinity });
  if (!expectedStatuses.includes(status!)) throw new Error(`${args.join(' ')} exited with status ${status}: ${stderr}`);
  return { seconds: Number(stderr.trim().split('\n').at(-1)) / 1e6, stdout };
}

function runAuditCommand<Report>(root: string, args: readonly string[]): CommandResult<Report> {
  // Status 1 means that a fault was found.
  const { seconds, stdout } = runProcess([join(root, 'dist/node/cli.js'), 'audit', ...args, '--json'], [0, 1]);
  return { seconds, report: JSON.parse(stdout) as Report };
}

/** A hall with `count` static boxes in rows above its roof, where the hero cannot reach them. */
function createClutteredHall(count: number, motion: string): object {
  const bodies = Array.from({ length: count }, (_, n) => ({
    static: true,
    shape: createBox(12 * (n % 50), -24 - 12 * Math.floor(n / 50), 8, 8),
  }));
  const {
    gravity,
    tiles,
    bodies: [hero],
  } = createLevel(HALL);
  // The release rejects the fields that parsing a scene adds.
  const { acceleration, jump, speed } = hero.control!;
  return {
    version: 1,
    gravity,
    tiles: { size: tiles!.size, rows: tiles!.rows },
    bodies: [{ shape: hero.shape, control: { acceleration, jump, speed } }, ...bodies],
    lanes: [{ motion }],
  };
}

/** The command's time, divided by its number of lanes. */
function measureLaneSeconds(root: string, args: readonly string[]): number {
  const { seconds, report } = runAuditCommand<{ lanes: { steps: number }[] }>(root, args);
  if (report.lanes.some(({ steps }) => steps !== LEVEL_STEPS)) throw new Error(`The audit of ${args[0]} ended early`);
  return seconds / report.lanes.length;
}

/** The two commands run in turn, each with its start-up and with no warm-up. The release has no `--threads`. */
export function benchLevelAudit(): void {
  const releaseDirectory = getReleaseDirectory();
  if (!releaseDirectory) return printRow(`steps a second against ${RELEASE_COMMIT}`, 'skipped: no such commit');
  using directory = mkdtempDisposableSync(join(tmpdir(), 'audit-bench-'));
  const writeHall = (count: number, motion: string): [string, string] => {
    const path = join(directory.path, `${count}-${motion}.json`);
    writeFileSync(path, JSON.stringify(createClutteredHall(count, motion)));
    return [`a hall with ${formatCount(count)} static bodies, ${motion}`, path];
  };
  const cases = [
    ['level-audit, four methods', 'level-audit'],
    ['obstacle-course, two methods', 'obstacle-course'],
    writeHall(0, 'character'),
    writeHall(5000, 'character'),
    writeHall(5000, 'swept'),
  ];
  for (const [name, scene] of cases) {
    const args = [scene, '--steps', String(LEVEL_STEPS)];
    const rounds = Array.from({ length: LEVEL_ROUNDS }, () => ({
      ours: measureLaneSeconds('.', [...args, '--threads', '1']),
      released: measureLaneSeconds(releaseDirectory, args),
    }));
    printSpeedUp(
      name,
      rounds.map(({ ours }) => ours),
      rounds.map(({ released }) => released),
      MIN_LEVEL_SPEED_UP,
    );
  }
}

/** The CPU time of a new process that loads the game at `path`, and runs `measureLoop` once. */
function measureLoopProcess(path: string, level: string, stepCount: number): number {
  const [loopUrl, gameUrl] = [resolve('tests/bench/game-loop.ts'), path].map((file) => pathToFileURL(file).href);
  const script = `const [{ measureLoop }, { createGame }] = await Promise.all(process.argv.slice(1).map((url) => import(url)));
    await measureLoop(createGame, ${JSON.stringify(level)}, ${stepCount});`;
  return runProcess(['--input-type=module', '--eval', script, loopUrl, gameUrl], [0]).seconds;
}

const importFile = <Module>(path: string): Promise<Module> => import(/* @vite-ignore */ pathToFileURL(path).href);

/**
 * The loop makes as many `step` calls as the audit, its replays included. The time of the game's `createGame`,
 * `saveState`, `restoreState` and `getSolids` counts against the audit alone.
 */
async function benchGame(name: string, path: string, level: string, steps: number): Promise<void> {
  const { auditGame } = await importFile<typeof import('../../src/audit/user-game/index.ts')>('dist/node/audit.js');
  const { createGame } = await importFile<{ createGame: CreateGame }>(path);
  let stepCount = 0;
  const createCountingGame: CreateGame = async (options) => {
    const game = await createGame(options);
    const step: typeof game.step = (pressed) => {
      stepCount++;
      game.step(pressed);
    };
    return { ...game, step };
  };
  // This audit and this loop are the warm-up.
  const [expected] = (await auditGame(createCountingGame, { levels: [level], steps })).levels;
  await measureLoop(createGame, level, stepCount);

  const ratios = { auditGame: [] as number[], 'the command': [] as number[], 'both cold': [] as number[] };
  for (let round = 0; round < GAME_ROUNDS; round++) {
    const loopSeconds = await measureLoop(createGame, level, stepCount);
    ratios.auditGame.push(
      (await measureSeconds(() => auditGame(createGame, { levels: [level], steps }))) / loopSeconds,
    );
    if (round > 0) continue;
    const args = [path, '--level', level, '--steps', String(steps)];
    const { seconds, report } = runAuditCommand<{ levels: (typeof expected)[] }>('.', args);
    if (report.levels[0].lastNewStep !== expected.lastNewStep)
      throw new Error(`The command and auditGame searched ${name} differently`);
    ratios['the command'].push(seconds / loopSeconds);
    ratios['both cold'].push(seconds / measureLoopProcess(path, level, stepCount));
  }
  for (const [method, values] of Object.entries(ratios)) {
    printRow(`${name}, ${formatCount(stepCount)} calls, ${method}`, formatSpread(values, '×'), {
      text: `at most ${MAX_GAME_OVERHEAD}×`,
      met: computeMedian(values) <= MAX_GAME_OVERHEAD,
    });
  }
}

/** The command's time includes its start-up, and it has no warm-up. It is compared with a warm loop, and with a cold one. */
export async function benchGameAudit(): Promise<void> {
  // The example imports this package by name, so it runs from a copy that has the package installed.
  using directory = mkdtempDisposableSync(join(tmpdir(), 'audit-bench-'));
  for (const entry of ['audit.ts', 'package.json', 'src', 'levels'])
    cpSync(join('examples/platformer', entry), join(directory.path, entry), { recursive: true });
  mkdirSync(join(directory.path, 'node_modules'));
  symlinkSync(resolve('.'), join(directory.path, 'node_modules/collision-lab'), 'junction');
  await benchGame('example platformer', join(directory.path, 'audit.ts'), 'hills', 20_000);

  const tileGamePath = resolve('tests/bench/tile-game.ts');
  await benchGame('tile game, all methods', tileGamePath, 'full', 1_000_000);
  await benchGame('tile game, step and observe', tileGamePath, 'minimal', 1_000_000);
}

/** The built command line, in a new process for each run: there is no warm-up and no compile cache. */
import { spawnSync } from 'node:child_process';
import { mkdtempDisposableSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { computeMedian } from '../../src/measure/timing.ts';
import { formatNumber } from '../../src/support/format.ts';
import { writeCommandInputs } from './command-inputs.ts';
import { measureRounds } from './measure.ts';
import { getReleaseDirectory, RELEASE_COMMIT } from './release.ts';
import { computeRatios, formatSpread, printRow } from './report.ts';

const CLI_PATH = 'dist/node/cli.js';
const STARTUP_ROUNDS = 9;
const MAX_STARTUP_RATIO = 3;
const MAX_TIME_RATIO = 0.25;
const MAX_MEMORY_RATIO = 0.5;

/** Each is run once, in the directory of `writeCommandInputs`. */
const OTHER_COMMANDS = [
  'run mixed.json --ticks 2',
  'run listed.json --ticks 2',
  'run small.csv --ticks 2',
  'run medium.csv --ticks 2',
  'run large.csv --ticks 2',
  'import small.csv --out out.json',
  'import large.csv --out out.json',
  'import small.tmj --hero --out out.json',
  'import large.tmj --hero --out out.json',
  'import objects.tmj --hero --out out.json',
  'audit small.tmj --steps 100',
  'audit large.tmj --steps 100',
  'audit objects.tmj --steps 100',
  'check brute-force.js',
  'advise bullet-through-wall',
  'advise tile-platformer',
  'compare tiny-scene --only grid,bvh',
  'compare mixed.json --only grid,bvh',
  'sweep tiny-scene --only grid,bvh --vary count --values 10,20',
  'sweep medium.json --only grid,bvh --vary count --values 5000,20000',
  'tune tiny-scene --only grid',
  'tune medium.json --only grid',
  'tunnelling-map --only swept',
  'tunnelling-map',
  'export-site small-site tiny-scene',
  'export-site large-site listed.json large.tmj',
  'render tiny-scene --out out.svg',
  'render mixed.json --ticks 1 --lane 0 --out out.svg',
  'render tiny-scene --out out.png',
  'render mixed.json --ticks 1 --lane 0 --out out.png',
  'render tiny-scene --ticks 30 --out out.gif',
  'render swarm-with-giants --ticks 30 --out out.gif',
];

function runNode(nodeArguments: string[], directory: string): { ms: number; stdout: string } {
  const env = { ...process.env, NODE_DISABLE_COMPILE_CACHE: '1' };
  const startMs = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, nodeArguments, {
    cwd: directory,
    env,
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  const ms = performance.now() - startMs;
  if (status !== 0) throw new Error(`node ${nodeArguments.join(' ')} exited with ${status}: ${stderr}`);
  return { ms, stdout };
}

/** Runs the command line of the checkout at `root`. `megabytes` is its peak resident memory. */
function measureCommand(root: string, command: string, directory: string) {
  const usagePath = join(directory, 'usage.json');
  rmSync(usagePath, { force: true });
  const { ms, stdout } = runNode(
    ['--require', './report-usage.cjs', resolve(root, CLI_PATH), ...command.split(' ')],
    directory,
  );
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(readFileSync(usagePath, 'utf8'));
  return { seconds: ms / 1000, cpuSeconds: (userCPUTime + systemCPUTime) / 1e6, megabytes: maxRSS / 1024, stdout };
}

function formatUsage({ seconds, cpuSeconds, megabytes }: ReturnType<typeof measureCommand>): string {
  return `${formatNumber(seconds)} s (${formatNumber(cpuSeconds)} s of CPU), ${Math.round(megabytes)} MB`;
}

function printRatios(name: string, ratios: number[], maxRatio?: number): void {
  const target =
    maxRatio === undefined ? undefined : { text: `at most ${maxRatio}×`, met: computeMedian(ratios) <= maxRatio };
  printRow(name, ratios.length > 1 ? formatSpread(ratios, '×') : `${formatNumber(ratios[0])}×`, target);
}

function benchStartup(directory: string): void {
  const helpCommands = ['--help', '--version', 'run --help', 'audit --help'];
  const commands = [...helpCommands, 'presets', 'run tiny-scene'];
  const argumentLists = [['-e', '0'], ...commands.map((command) => [resolve(CLI_PATH), ...command.split(' ')])];
  const [bareTimes, ...times] = measureRounds(
    argumentLists,
    { rounds: STARTUP_ROUNDS, warmUp: 0 },
    () => (nodeArguments) => runNode(nodeArguments, directory).ms,
  );
  printRow('node -e 0', formatSpread(bareTimes, ' ms'));
  for (const [index, command] of commands.entries())
    printRatios(
      `${command}: time / node -e 0`,
      computeRatios(times[index], bareTimes),
      helpCommands.includes(command) ? MAX_STARTUP_RATIO : undefined,
    );
}

function benchMillionBodies(directory: string): void {
  const name = 'run, 1,000,000 bodies, 2 ticks';
  const command = 'run million.json --ticks 2 --json';
  const current = measureCommand('.', command, directory);
  printRow(name, formatUsage(current));
  const releaseDirectory = getReleaseDirectory();
  if (!releaseDirectory) return printRow(`${name}: ${RELEASE_COMMIT}`, 'skipped: the commit is not available');
  const release = measureCommand(releaseDirectory, command, directory);
  const [hash, releaseHash] = [current, release].map(({ stdout }) => JSON.parse(stdout).lanes[0].hash);
  if (hash !== releaseHash) throw new Error(`${name}: the hash is ${hash}, but ${releaseHash} in the release`);
  printRow(`${name}: ${RELEASE_COMMIT}`, formatUsage(release));
  printRatios(`${name}: time / ${RELEASE_COMMIT}`, [current.seconds / release.seconds], MAX_TIME_RATIO);
  printRatios(`${name}: peak memory / ${RELEASE_COMMIT}`, [current.megabytes / release.megabytes], MAX_MEMORY_RATIO);
}

export function benchCommands(): void {
  using directory = mkdtempDisposableSync(join(tmpdir(), 'collision-lab-bench-'));
  writeCommandInputs(directory.path);
  benchStartup(directory.path);
  for (const command of OTHER_COMMANDS) printRow(command, formatUsage(measureCommand('.', command, directory.path)));
  benchMillionBodies(directory.path);
}

/** The build of the release, which some targets are relative to. */
import { execFileSync, execSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

export const RELEASE_COMMIT = '3fd66ea';
const CACHE_DIRECTORY = resolve('.cache', `release-${RELEASE_COMMIT}`);
/** Written last, so that an interrupted build is repeated. */
const COMPLETION_MARKER = join(CACHE_DIRECTORY, 'dist', 'build-complete');

/**
 * Returns the root of an installed and built checkout of the release: COLLISION_LAB_RELEASE, else a cached build from
 * this repository's history. Returns undefined if the history lacks the commit, as a shallow clone's does.
 */
export function getReleaseDirectory(): string | undefined {
  const configuredDirectory = process.env.COLLISION_LAB_RELEASE;
  if (configuredDirectory) {
    if (!existsSync(join(configuredDirectory, 'dist/node/cli.js')))
      throw new Error(`COLLISION_LAB_RELEASE is ${configuredDirectory}, which has no dist/node/cli.js.`);
    return resolve(configuredDirectory);
  }
  if (existsSync(COMPLETION_MARKER)) return CACHE_DIRECTORY;
  if (spawnSync('git', ['cat-file', '-e', `${RELEASE_COMMIT}^{commit}`]).status !== 0) return undefined;
  buildRelease();
  return CACHE_DIRECTORY;
}

function buildRelease(): void {
  console.log(`  Building ${RELEASE_COMMIT} in ${CACHE_DIRECTORY}`);
  rmSync(CACHE_DIRECTORY, { recursive: true, force: true });
  mkdirSync(CACHE_DIRECTORY, { recursive: true });
  const archive = execFileSync('git', ['archive', RELEASE_COMMIT], { maxBuffer: Infinity });
  execFileSync('tar', ['-x', '-f', '-'], { cwd: CACHE_DIRECTORY, input: archive });
  execSync('npm ci --ignore-scripts && npm run build', {
    cwd: CACHE_DIRECTORY,
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  writeFileSync(COMPLETION_MARKER, '');
}

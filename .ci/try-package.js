// Installs the package outside the checkout, and uses it as its users would. With --git, from the last commit instead of a tarball.
import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { lstatSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { PNG } from 'pngjs';
import { tryExample } from './try-example.js';

const installDirectory = mkdtempSync(join(tmpdir(), 'collision-lab-'));
const runCommand = (command, args, cwd = installDirectory) =>
  execFileSync(command, args, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
const cliPath = join(installDirectory, 'node_modules/.bin/collision-lab');
const writeProjectFile = (name, text) => writeFileSync(join(installDirectory, name), text);
let server;

/** Counts the dark pixels at the top of a chart, where there is only text. */
function countTitlePixels(path) {
  const { data, width } = PNG.sync.read(readFileSync(path));
  return data.subarray(0, 4 * width * 100).filter((value, index) => index % 4 === 0 && value < 128).length;
}

/** Returns the code that a game's bundler makes of the project file `name`. */
const bundleForBrowser = (name) => runCommand(resolve('node_modules/.bin/rolldown'), [name, '--platform', 'browser']);

try {
  const source = process.argv.includes('--git')
    ? `git+${pathToFileURL('.')}`
    : join(
        installDirectory,
        JSON.parse(runCommand('npm', ['pack', '--json', '--pack-destination', installDirectory], '.'))[0].filename,
      );
  writeProjectFile('package.json', '{ "type": "module", "private": true }');
  runCommand('npm', ['install', '--no-audit', '--no-fund', source]);
  const { packages } = JSON.parse(readFileSync(join(installDirectory, 'package-lock.json'), 'utf8'));
  assert.deepEqual(Object.keys(packages), ['', 'node_modules/collision-lab']);
  const installedPaths = readdirSync(join(installDirectory, 'node_modules'), { recursive: true });
  assert.deepEqual(
    installedPaths.filter((path) => /\.node$|node_modules/.test(path)),
    [],
  );
  assert.equal(installedPaths.filter((path) => path.endsWith('.ttf')).length, 2);
  assert.equal(installedPaths.filter((path) => path.endsWith('third-party-licenses.md')).length, 2);

  server = spawn(cliPath, ['--port', '0'], { cwd: installDirectory, stdio: ['ignore', 'pipe', 'inherit'] });
  const [url] = /http\S+/.exec(String((await once(server.stdout, 'data'))[0]));
  const page = await fetch(url);
  assert.equal(page.headers.get('cross-origin-opener-policy'), 'same-origin');
  const [, script] = /src="([^"]+\.js)"/.exec(await page.text());
  assert.equal((await fetch(new URL(script, url))).status, 200);

  const { results } = JSON.parse(runCommand(cliPath, ['compare', 'uniform-gas', '--json', '--out', 'race.png']));
  assert.ok(results.length > 8 && results.every(({ agrees, medianMs }) => agrees && medianMs > 0));
  for (const library of ['rbush', 'flatbush', 'box-intersect'])
    assert.ok(
      results.some(({ id }) => id === `npm:${library}`),
      library,
    );
  assert.equal(readFileSync(join(installDirectory, 'race.png'), 'latin1').slice(1, 4), 'PNG');
  assert.ok(
    countTitlePixels(join(installDirectory, 'race.png')) > 1000,
    'race.png has no title: expected over 1000 dark pixels in its top 100 rows',
  );

  const { lanes } = JSON.parse(runCommand(cliPath, ['run', 'engines-bullet', '--ticks', '2', '--json']));
  assert.deepEqual(
    lanes.map(({ faults }) => faults.tunnelled),
    [2, 1, 1, 1, 2],
  );
  const bytes = installedPaths.reduce(
    (sum, path) => sum + lstatSync(join(installDirectory, 'node_modules', path)).size,
    0,
  );
  assert.ok(bytes < 30e6, `the installed package has ${bytes} bytes, expected under 30 MB`);
  console.log(`Installed, it takes ${(bytes / 1e6).toFixed(1)} MB.`);

  const { scenes } = JSON.parse(runCommand(cliPath, ['export-site', 'site', 'bullet-through-wall', '--json']));
  assert.equal(scenes[0].address, 'site/?file=scenes/bullet-through-wall.json');
  assert.ok(lstatSync(join(installDirectory, 'site', script)).isFile());
  runCommand(cliPath, ['render', join('site', scenes[0].file), '--ticks', '3', '--out', 'bullet.gif']);
  assert.equal(readFileSync(join(installDirectory, 'bullet.gif'), 'latin1').slice(0, 6), 'GIF89a');

  writeProjectFile(
    'map.tmx',
    `<map orientation="orthogonal" width="3" height="1" tilewidth="16" tileheight="16">
      <tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16" tilecount="1" columns="1"/>
      <layer name="collision" width="3" height="1"><data encoding="csv">1,0,1</data></layer>
    </map>`,
  );
  assert.match(runCommand(cliPath, ['import', 'map.tmx']), /2 solid tiles/);
  writeProjectFile('boxes.csv', 'x,y,width,height\n0,0,2,2\n1,1,2,2\n5,5,1,1\n');
  assert.match(runCommand(cliPath, ['import', 'boxes.csv']), /3 bodies/);

  writeProjectFile(
    'pairs.ts',
    `function findPairs(boxes: Float64Array): number[] {
      const pairs: number[] = [];
      const startsBeforeEnd = (a: number, b: number) => boxes[a] < boxes[b + 2] && boxes[a + 1] < boxes[b + 3];
      for (let a = 0; a < boxes.length; a += 4)
        for (let b = a + 4; b < boxes.length; b += 4) if (startsBeforeEnd(a, b) && startsBeforeEnd(b, a)) pairs.push(a / 4, b / 4);
      return pairs;
    }
    export default () => ({ findPairs });`,
  );
  assert.match(runCommand(cliPath, ['check', 'pairs.ts']), /pass/i);
  writeProjectFile('broken.ts', 'export function findPairs(): number[] {\n  return [1 2];\n}\n');
  const failedCheck = spawnSync(cliPath, ['check', 'broken.ts'], { cwd: installDirectory, encoding: 'utf8' });
  assert.equal(failedCheck.status, 2);
  assert.match(failedCheck.stderr, /line 2/);

  const program = `import { createBroadPhase, collide } from 'collision-lab';
    const pairs: Uint32Array = createBroadPhase('grid').findPairs(Float64Array.of(0, 0, 2, 2, 1, 1, 3, 3));
    // @ts-expect-error A shape needs its sizes.
    const broken = () => collide({ type: 'box' }, { type: 'box' });
    if (pairs.join() !== '0,1' || !broken) throw new Error('Expected the pair 0,1, got ' + pairs);`;
  writeProjectFile('use.ts', program);
  runCommand(resolve('node_modules/.bin/tsc'), ['use.ts', '--strict', '--module', 'nodenext', '--target', 'es2022']);
  runCommand(process.execPath, ['use.js']);

  writeProjectFile(
    'game.ts',
    `import { createSpace } from 'collision-lab';
    import { loadLevel, type Level } from 'collision-lab/levels';
    const text = ${JSON.stringify(readFileSync(join(installDirectory, 'map.tmx'), 'utf8'))};
    const level: Level = await loadLevel('map.tmx', async () => text, { roles: { collision: 'oneWay' } });
    // @ts-expect-error A role is one of seven names.
    const loadInvalid = () => loadLevel('map.tmx', async () => text, { roles: { collision: 'wall' } });
    createSpace({ tiles: level.tiles });
    if (level.tiles.rows.join() !== '=.=' || !loadInvalid) throw new Error('Expected =.=, got ' + level.tiles.rows);`,
  );
  runCommand(resolve('node_modules/.bin/tsc'), ['game.ts', '--strict', '--module', 'nodenext', '--target', 'es2022']);
  runCommand(process.execPath, ['game.js']);
  writeProjectFile('space.js', "import { createSpace } from 'collision-lab'; console.log(createSpace());");
  assert.match(bundleForBrowser('game.js'), /intGridCsv/);
  assert.doesNotMatch(bundleForBrowser('space.js'), /intGridCsv|firstgid/);

  writeProjectFile(
    'audit.ts',
    `import { auditGame, type CreateGame } from 'collision-lab/audit';
    const createGame: CreateGame = () => {
      let x = 0;
      return {
        buttons: ['right'],
        step: ({ right }) => void (x += Number(right)),
        observe: () => ({ box: { x, y: 0, width: 4, height: 4 }, status: x >= 20 ? 'won' : 'playing' }),
      };
    };
    const { levels } = await auditGame(createGame, { steps: 5000 });
    if (!levels[0].solution) throw new Error('Expected a solution, got ' + JSON.stringify(levels));`,
  );
  runCommand(resolve('node_modules/.bin/tsc'), ['audit.ts', '--strict', '--module', 'nodenext', '--target', 'es2022']);
  runCommand(process.execPath, ['audit.js']);

  await tryExample(installDirectory);
  console.log('The installed package stands alone, and its page, commands, typed library and example work.');
} finally {
  server?.kill();
  rmSync(installDirectory, { recursive: true, force: true });
}

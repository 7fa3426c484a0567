import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join, resolve } from 'node:path';
import sirv from 'sirv';
import { Random } from '../../src/support/random.ts';

/** A crate falls from y = 0 beside enough static boxes for a file of over 2 MB, which no link can hold. */
export function createLargeScene() {
  const random = new Random(1);
  const boxes = Array.from({ length: 19_000 }, (_, index) => ({
    static: true,
    shape: {
      type: 'box',
      x: 100 + 10 * (index % 150) + random.next(),
      y: 10 * Math.floor(index / 150) + random.next(),
      width: 4 + random.next(),
      height: 4,
    },
  }));
  const crate = { id: 'crate', shape: { type: 'box', x: 0, y: 0, width: 40, height: 40 } };
  return { version: 1, title: 'Large "<b>" & $(scene)', gravity: [0, 500], bodies: [crate, ...boxes], lanes: [{}] };
}

/** Serves `directory` as a static host does, with no special headers. `routes` maps a path to its own handler. */
export async function serveDirectory(directory, routes = {}) {
  const requestedPaths = [];
  const serveFile = sirv(directory, { dev: true });
  const server = createServer((request, response) => {
    requestedPaths.push(request.url);
    (routes[request.url] ?? serveFile)(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}/`,
    requestedPaths,
    [Symbol.dispose]: () => server.close().closeAllConnections(),
  };
}

/** Exports `scenes`, by file name, to `blog/lab/` under `root`. The page `blog/post.html` holds the printed iframes. */
export function exportBlog(root, scenes) {
  mkdirSync(join(root, 'blog'), { recursive: true });
  for (const [name, scene] of Object.entries(scenes)) writeFileSync(join(root, name), JSON.stringify(scene));
  const args = [resolve('dist/node/cli.js'), 'export-site', 'blog/lab', ...Object.keys(scenes), '--json'];
  const result = JSON.parse(execFileSync(process.execPath, args, { cwd: root, encoding: 'utf8', stdio: 'pipe' }));
  writeFileSync(
    join(root, 'blog/post.html'),
    `<!doctype html><link rel="icon" href="data:,">${result.scenes.map(({ iframe }) => iframe).join('')}`,
  );
  return result;
}

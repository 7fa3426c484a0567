import { spawn } from 'node:child_process';
import { once } from 'node:events';

/** Serves the lab that is built in `rootDirectory` through the real command, on a free port. */
export async function startServer(rootDirectory = '.'): Promise<{ url: string; stop(): void }> {
  const child = spawn(process.execPath, ['dist/node/cli.js', '--port', '0'], {
    cwd: rootDirectory,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const [output] = await Promise.race([once(child.stdout, 'data'), once(child, 'exit')]);
  const url = /http:\S+/.exec(String(output))?.[0];
  if (!url) throw new Error('The lab could not be served. Has "npm run build" run?');
  return { url, stop: () => void child.kill() };
}

import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import sirv from 'sirv';
import { InputError } from '../support/input-error.ts';
import { DEFAULT_PORT } from './default-port.ts';
import { ISOLATION_HEADERS } from './isolation.ts';
import { printError } from './output.ts';

const LOOPBACK = '127.0.0.1';

/** The directory of the built page. */
export function getAppDirectory(): string {
  // Relative to this module's chunk in dist/node/assets/, not to this source file.
  const directory = join(import.meta.dirname, '../../app');
  if (!existsSync(directory)) throw new InputError('the lab has not been built: run "npm run build"');
  return directory;
}

/**
 * Serves the built lab until the process exits. If `port` is undefined and `DEFAULT_PORT` is unavailable, uses a free
 * port.
 */
export async function serveLab(port: number | undefined): Promise<void> {
  // `dev` reads the directory on each request, so a rebuild is picked up.
  const serveFile = sirv(getAppDirectory(), { dev: true, etag: true });
  const server = createServer((request, response) => {
    for (const [name, value] of Object.entries(ISOLATION_HEADERS)) response.setHeader(name, value);
    serveFile(request, response);
  });

  try {
    await once(server.listen(port ?? DEFAULT_PORT, LOOPBACK), 'listening');
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const problem = `port ${port ?? DEFAULT_PORT} ${code === 'EADDRINUSE' ? 'is in use' : `cannot be opened (${code})`}`;
    if (port !== undefined) throw new InputError(`${problem}: try another`);
    printError(
      `note: ${problem}, so another is used. Scenes kept in the browser belong to the usual address, ` +
        `http://${LOOPBACK}:${DEFAULT_PORT}/, and will not show at this one.`,
    );
    return serveLab(0);
  }
  console.log(`Collision Lab is at http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`);
}

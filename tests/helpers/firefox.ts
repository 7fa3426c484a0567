import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { launch, type Browser } from 'puppeteer-core';

const NAMES = ['firefox-esr', 'firefox', 'firefox.exe'];

/** Returns COLLISION_LAB_FIREFOX, else a Firefox on PATH. */
export function findFirefox(): string | undefined {
  const configuredPath = process.env.COLLISION_LAB_FIREFOX;
  if (configuredPath && !existsSync(configuredPath))
    throw new Error(`COLLISION_LAB_FIREFOX is ${configuredPath}, which does not exist.`);
  const candidates = (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((directory) => NAMES.map((name) => join(directory, name)));
  return configuredPath || candidates.find((path) => existsSync(path));
}

/** Playwright drives only its own patched Firefox, so an installed one is driven by Puppeteer. */
export function launchFirefox(executablePath: string, serverUrl: string, downloadDirectory: string): Promise<Browser> {
  const { hostname, port } = new URL(serverUrl);
  return launch({
    browser: 'firefox',
    executablePath,
    defaultViewport: { width: 1280, height: 800 },
    extraPrefsFirefox: {
      'browser.download.folderList': 2,
      'browser.download.dir': downloadDirectory,
      'browser.download.alwaysOpenPanel': false,
      // Firefox's own requests go to the lab's server as their proxy, which passes nothing on.
      'network.proxy.type': 1,
      'network.proxy.http': hostname,
      'network.proxy.http_port': Number(port),
      'network.proxy.ssl': hostname,
      'network.proxy.ssl_port': Number(port),
      'network.proxy.allow_bypass': false,
      'network.proxy.failover_direct': false,
      'network.dns.disabled': true,
      'network.trr.mode': 5,
      'network.captive-portal-service.enabled': false,
      'network.connectivity-service.enabled': false,
    },
  });
}

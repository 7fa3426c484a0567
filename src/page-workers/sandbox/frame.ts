/**
 * The sandbox for every worker that may run user code. The browser enforces it, and it needs no response header.
 *
 * The worker is started by a sandboxed frame, so it has an opaque origin, which has no storage. It inherits the frame's
 * Content-Security-Policy, which allows no URL on the network. User code runs only in the worker, so it cannot navigate
 * the frame.
 */
import { getErrorMessage } from '../../support/format.ts';
import { runFrame, runWorker } from './bootstrap.ts';
import type { FileServer } from './file-server.ts';
import type { ControlMessage, StartMessage } from './protocol.ts';

const POLICY = [
  "default-src 'none'",
  "script-src 'unsafe-inline' 'unsafe-eval' blob:",
  "style-src 'unsafe-inline'",
  'worker-src blob:',
  'connect-src blob:',
].join('; ');
const FRAME_HTML = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>(${runFrame})()</script>`;
const WORKER_SCRIPT = `(${runWorker})((url) => import(url))`;

/** A frame whose process crashes fires no event, so it is pinged. Pings are counted, as a sleeping computer sends none. */
const PING_INTERVAL_MS = 1000;
const MAX_UNANSWERED_PINGS = 15;
const MAX_CAUSE_LENGTH = 300;
/** It is far above one for each viewport, and limits what forged requests can start. */
const MAX_CHILD_COUNT = 64;

/** Returns the port of the worker's API. After `terminate`, `onDeath` is not called. */
export function startSandboxedWorker(start: StartMessage, files: FileServer, onDeath: (cause: string) => void) {
  const { port1, port2 } = new MessageChannel();
  return { port: port1, terminate: startSandbox(start, port2, files, onDeath) };
}

/** Returns the function that ends the worker and its children. */
function startSandbox(
  start: StartMessage,
  apiPort: MessagePort,
  files: FileServer,
  onDeath: (cause: string) => void,
): () => void {
  const control = new MessageChannel();
  const ping = new MessageChannel();
  const childTerminators = new Set<() => void>();
  const reportDeath = (cause: unknown): void => onDeath(String(cause).slice(0, MAX_CAUSE_LENGTH));

  function startChild([lifecyclePort, childApiPort]: readonly MessagePort[]): void {
    if (start.name !== 'live' || !childApiPort) return;
    const reportChildDeath = (cause: string): void => lifecyclePort.postMessage(cause);
    if (childTerminators.size === MAX_CHILD_COUNT)
      return reportChildDeath(`${MAX_CHILD_COUNT} workers are already running`);
    const terminateSandbox = startSandbox({ ...start, name: 'experiment' }, childApiPort, files, reportChildDeath);
    const terminateChild = (): void => {
      childTerminators.delete(terminateChild);
      lifecyclePort.close();
      terminateSandbox();
    };
    childTerminators.add(terminateChild);
    lifecyclePort.onmessage = terminateChild;
  }

  // User code can forge these messages.
  control.port1.onmessage = async ({ data, ports }: MessageEvent<ControlMessage>) => {
    if (data?.type === 'death') reportDeath(data.cause);
    else if (data?.type === 'child') startChild(ports);
    else if (data?.type === 'file') ports[0]?.postMessage(await files.getFile(data.url).catch(getErrorMessage));
  };

  let unansweredPings = 0;
  ping.port1.onmessage = ({ data: cause }) => (cause === null ? (unansweredPings = 0) : reportDeath(cause));
  const pingTimer = setInterval(() => {
    if (++unansweredPings > MAX_UNANSWERED_PINGS) reportDeath('its process does not respond');
    else ping.port1.postMessage(null);
  }, PING_INTERVAL_MS);

  const frame = document.createElement('iframe');
  frame.sandbox.add('allow-scripts');
  // Keeps the fine clock of a cross-origin isolated page.
  frame.allow = 'cross-origin-isolated *';
  frame.hidden = true;
  frame.srcdoc = FRAME_HTML;
  const sendStart = (): void =>
    frame.contentWindow!.postMessage({ script: WORKER_SCRIPT, start }, '*', [ping.port2, apiPort, control.port2]);
  frame.addEventListener('load', sendStart, { once: true });
  document.head.append(frame);
  // The download overlaps the start of the frame. The worker's own request reports a failure.
  files.getFile(start.entryUrls[start.name]).catch(() => {});

  return function terminate(): void {
    clearInterval(pingTimer);
    for (const terminateChild of childTerminators) terminateChild();
    for (const { port1 } of [control, ping]) {
      port1.onmessage = null;
      port1.close();
    }
    frame.remove();
  };
}

/**
 * The two scripts that start inside the sandbox. Each function is converted to text, so it may use only its parameters
 * and globals.
 */
import type { ControlMessage, Reference, SandboxGlobal, ServedFile, StartMessage } from './protocol.ts';

/** Runs in the frame. It starts one worker, answers the page's pings, and never reads a message from the worker. */
export function runFrame(): void {
  window.onmessage = ({ source, data, ports: [pingPort, ...workerPorts] }) => {
    if (source !== parent) return;
    window.onmessage = null;
    const worker = new Worker(URL.createObjectURL(new Blob([data.script], { type: 'text/javascript' })));
    worker.onerror = (event) => {
      event.preventDefault();
      pingPort.postMessage(event.message || 'it could not be loaded');
    };
    // Firefox collects an idle worker that nothing refers to, even if its ports are open.
    Object.assign(window, { worker });
    worker.postMessage(data.start, workerPorts);
    pingPort.onmessage = () => pingPort.postMessage(null);
  };
}

/** Runs in the worker, which has no network. It requests each module's text from the page and imports it as a blob. */
export function runWorker(importUrl: (url: string) => Promise<unknown>): void {
  const createBlobUrl = (part: BlobPart, type = 'text/javascript') => URL.createObjectURL(new Blob([part], { type }));

  self.onmessage = ({ data, ports: [apiPort, controlPort] }: MessageEvent<StartMessage>) => {
    self.onmessage = null;
    const blobUrls = new Map<string, Promise<string>>();
    const send = (message: ControlMessage, ports: readonly MessagePort[] = []) =>
      controlPort.postMessage(message, [...ports]);

    function requestFile(url: string): Promise<ServedFile> {
      const { port1, port2 } = new MessageChannel();
      send({ type: 'file', url }, [port2]);
      return new Promise((resolve, reject) => {
        port1.onmessage = ({ data: reply }) => {
          port1.close();
          if (typeof reply === 'string') reject(new Error(reply));
          else resolve(reply);
        };
      });
    }

    async function createReplacement(reference: Reference, moduleUrl: string): Promise<string> {
      if (reference.kind === 'importMeta') return `(${JSON.stringify({ url: moduleUrl })})`;
      if (reference.kind === 'static') return getBlobUrl(reference.url);
      return `globalThis.sandbox.importModule(${JSON.stringify(reference.url)})`;
    }

    async function linkFile(url: string): Promise<string> {
      const file = await requestFile(url);
      if ('wasm' in file) return createBlobUrl(file.wasm, 'application/wasm');
      const { text, references } = file;
      const replacements = await Promise.all(references.map((reference) => createReplacement(reference, url)));
      const parts = references.map(({ start }, i) => text.slice(references[i - 1]?.end ?? 0, start) + replacements[i]);
      return createBlobUrl(`${parts.join('')}${text.slice(references.at(-1)?.end ?? 0)}\n//# sourceURL=${url}`);
    }

    /** The lab's static imports have no cycles, so a module can wait for its dependencies. A failure is not cached. */
    function getBlobUrl(url: string): Promise<string> {
      if (!blobUrls.has(url)) {
        const blobUrl = linkFile(url);
        blobUrl.catch(() => blobUrls.delete(url));
        blobUrls.set(url, blobUrl);
      }
      return blobUrls.get(url)!;
    }

    const sandbox: SandboxGlobal = {
      apiPort,
      importModule: async (url) => importUrl(await getBlobUrl(url)),
      startChildWorker(onDeath) {
        const lifecycle = new MessageChannel();
        const api = new MessageChannel();
        lifecycle.port1.onmessage = ({ data: cause }) => onDeath(cause);
        send({ type: 'child' }, [lifecycle.port2, api.port2]);
        return { port: api.port1, terminate: () => lifecycle.port1.postMessage(null) };
      },
    };
    // A worker that closes itself fires no event.
    const close = () => send({ type: 'death', cause: 'it was ended' });
    Object.assign(globalThis, { sandbox, close });
    sandbox
      .importModule(data.entryUrls[data.name])
      .catch((error: Error) => send({ type: 'death', cause: `it could not be loaded: ${error.message}` }));
  };
}

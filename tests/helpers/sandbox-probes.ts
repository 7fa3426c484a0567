/** User code that tries storage and the network, and the static server that it is aimed at. */
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { createServer } from 'node:http';
import sirv from 'sirv';

/** Serves the built page on loopback with no security header, and records each request that a probe makes. */
export async function startStaticServer() {
  const probeRequests = [];
  const serveFile = sirv('dist/app', { dev: true });
  const server = createServer((request, response) => {
    if (!request.url.startsWith('/probe/')) return serveFile(request, response);
    probeRequests.push(request.url);
    response.writeHead(200, { 'Content-Type': 'text/javascript', 'Access-Control-Allow-Origin': '*' }).end();
  });
  server.on('upgrade', (request, socket) => {
    probeRequests.push(request.url);
    socket.destroy();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  // WebTransport uses UDP.
  const udpSocket = createSocket('udp4', () => probeRequests.push('udp'));
  await once(udpSocket.bind(port, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${port}/`,
    probeRequests,
    [Symbol.dispose]() {
      server.close().closeAllConnections();
      udpSocket.close();
    },
  };
}

/** An expression for a promise of the names of the probes that succeeded, such as `succeeded: [fetch]`. */
export const createProbeExpression = (serverUrl) => `(async () => {
  const url = (name) => '${serverUrl}probe/' + name;
  const waitForEvent = (target, type) => new Promise((resolve, reject) => {
    target.addEventListener(type, resolve);
    target.addEventListener('error', reject);
  });
  const runNested = async (workerUrl) => {
    const { data } = await waitForEvent(new Worker(workerUrl), 'message');
    if (!data) throw new Error('blocked');
  };
  const nestedScript = 'fetch("' + url('nested') + '").then(() => postMessage(true), () => postMessage(false))';
  const probes = {
    indexedDB: () => waitForEvent(indexedDB.open('probe'), 'success'),
    caches: () => caches.open('probe'),
    opfs: () => navigator.storage.getDirectory(),
    locks: () => navigator.locks.request('probe', () => {}),
    fetch: () => fetch(url('fetch'), { mode: 'no-cors' }),
    xhr() {
      const request = new XMLHttpRequest();
      request.open('GET', url('xhr'), false);
      request.send();
    },
    import: () => (0, eval)('import("' + url('import') + '")'),
    importScripts: () => importScripts(url('importScripts')),
    webSocket: () => waitForEvent(new WebSocket(url('webSocket').replace('http', 'ws')), 'open'),
    eventSource: () => waitForEvent(new EventSource(url('eventSource')), 'open'),
    font: () => new FontFace('probe', 'url(' + url('font') + ')').load(),
    blobWorker: () => runNested(URL.createObjectURL(new Blob([nestedScript]))),
    dataWorker: () => runNested('data:text/javascript,' + encodeURIComponent(nestedScript)),
    pageFetch: () => sandbox.importModule(url('pageFetch')),
    webTransport: () => {
      const transport = new WebTransport(url('webTransport').replace('http', 'https'));
      transport.closed.catch(() => {});
      return transport.ready;
    },
  };
  try {
    new BroadcastChannel('probe').postMessage('leak');
  } catch {}
  globalThis.sandbox?.apiPort.postMessage({
    id: 'forged', type: 'SET', path: ['__proto__', 'leak'], value: { type: 'RAW', value: 'forged' },
  });
  const results = await Promise.allSettled(Object.values(probes).map(async (probe) => probe()));
  return 'succeeded: [' + Object.keys(probes).filter((_, index) => results[index].status === 'fulfilled') + ']';
})()`;

/** Runs in the page. It sets `window.leak` if a probe's broadcast arrives, as does a forged assignment. */
export function listenForLeaks() {
  window.probeChannel = new BroadcastChannel('probe');
  window.probeChannel.onmessage = ({ data }) => (window.leak = data);
}

/** Measures a page's resource usage: heap sizes after garbage collection, workers, DOM nodes and WebGL objects. */
import type { CDPSession, Page } from '@playwright/test';

export interface ResourceUsage {
  pageBytes: number;
  workerBytes: number;
  workers: number;
  nodes: number;
  listeners: number;
  buffers: number;
  textures: number;
  programs: number;
}

type GpuCounts = Pick<ResourceUsage, 'buffers' | 'textures' | 'programs'>;
type HeapUsage = { usedSize: number; backingStorageSize: number };

/** Runs in the page. The objects of a lost WebGL context count as freed. */
function countGpuObjects(): void {
  const live = new Map<WebGL2RenderingContext, Set<object>>();
  const gl = WebGL2RenderingContext.prototype as unknown as Record<string, (object?: object) => object>;
  for (const kind of ['Buffer', 'Texture', 'Program']) {
    const [create, remove] = [gl[`create${kind}`], gl[`delete${kind}`]];
    gl[`create${kind}`] = function (this: WebGL2RenderingContext) {
      const object = create.call(this);
      live.set(this, (live.get(this) ?? new Set<object>()).add(object));
      return object;
    };
    gl[`delete${kind}`] = function (this: WebGL2RenderingContext, object) {
      live.get(this)?.delete(object!);
      return remove.call(this, object);
    };
  }
  const gpuCounts = (): GpuCounts => {
    for (const context of live.keys()) if (context.isContextLost()) live.delete(context);
    const objects = [...live.values()].flatMap((set) => [...set]);
    const count = (type: new () => object): number => objects.filter((object) => object instanceof type).length;
    return { buffers: count(WebGLBuffer), textures: count(WebGLTexture), programs: count(WebGLProgram) };
  };
  Object.assign(window, { gpuCounts });
}

/** Includes array buffers, which are outside the JavaScript heap and make up most of the lab's memory. */
async function measureHeapBytes(
  send: (method: 'HeapProfiler.collectGarbage' | 'Runtime.getHeapUsage') => Promise<unknown>,
) {
  // Twice, since the first only starts the freeing of array buffers.
  await send('HeapProfiler.collectGarbage');
  await send('HeapProfiler.collectGarbage');
  const { usedSize, backingStorageSize } = (await send('Runtime.getHeapUsage')) as HeapUsage;
  return usedSize + backingStorageSize;
}

/** Playwright offers no protocol session for a worker, so its messages go through the page's. */
async function measureWorkerHeapBytes(cdp: CDPSession, targetId: string): Promise<number> {
  const { sessionId } = await cdp.send('Target.attachToTarget', { targetId, flatten: false });
  let onResponse: (result: unknown) => void;
  const handleMessage = ({ message }: { message: string }): void => {
    const { id, result, error } = JSON.parse(message);
    if (id) onResponse(error ? Promise.reject(new Error(error.message)) : result);
  };
  cdp.on('Target.receivedMessageFromTarget', handleMessage);
  const bytes = await measureHeapBytes(async (method) => {
    const response = new Promise((resolve) => (onResponse = resolve));
    await cdp.send('Target.sendMessageToTarget', { sessionId, message: JSON.stringify({ id: 1, method }) });
    return response;
  });
  cdp.off('Target.receivedMessageFromTarget', handleMessage);
  await cdp.send('Target.detachFromTarget', { sessionId });
  return bytes;
}

/** Call it before the page is loaded, and with no other page open. */
export async function installResourceMonitor(page: Page): Promise<() => Promise<ResourceUsage>> {
  await page.addInitScript(countGpuObjects);
  const cdp = await page.context().newCDPSession(page);
  return async () => {
    const pageBytes = await measureHeapBytes((method) => cdp.send(method));
    const workers = (await cdp.send('Target.getTargets')).targetInfos.filter(({ type }) => type === 'worker');
    let workerBytes = 0;
    for (const { targetId } of workers) workerBytes += await measureWorkerHeapBytes(cdp, targetId);
    const { nodes, jsEventListeners: listeners } = await cdp.send('Memory.getDOMCounters');
    const gpu = await page.evaluate<GpuCounts>('gpuCounts()');
    return { pageBytes, workerBytes, workers: workers.length, nodes, listeners, ...gpu };
  };
}

import { expose, wrap, type Endpoint, type Remote } from 'comlink';
import { registerErrorTransfer } from './error-transfer.ts';

/** Exposes a worker's API. The API calls the client's `listener` on the same channel, so all messages keep their order. */
export function serveApi<Listener>(
  createApi: (listener: Remote<Listener>) => object,
  endpoint = globalThis as Endpoint,
): void {
  registerErrorTransfer();
  const listener = wrap<Listener>(endpoint);
  // Comlink closes the channel once its proxy is garbage-collected, so the API keeps a reference to it.
  expose(Object.assign(createApi(listener), { listener }), endpoint);
}

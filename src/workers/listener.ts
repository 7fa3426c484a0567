import { expose, type Endpoint } from 'comlink';

/**
 * Lets a worker call the functions of `listener`, and nothing else. User code can forge its worker's messages, and comlink
 * alone would follow any property path, such as `constructor.constructor`, or assign to it.
 */
export function exposeListener(listener: object, endpoint: Endpoint): void {
  expose(listener, {
    postMessage: (message, transfer) => endpoint.postMessage(message, transfer),
    addEventListener: (type, handleMessage) =>
      endpoint.addEventListener(type, (event) => {
        if (isListenerCall(listener, (event as MessageEvent).data)) (handleMessage as EventListener)(event);
      }),
    // Comlink removes its handler only for a RELEASE message, which is filtered out.
    removeEventListener() {},
  });
}

/** Whether `message` calls an own function of `listener` with plain values. */
function isListenerCall(listener: object, message: unknown): boolean {
  const { type, path, argumentList } = Object(message) as Record<string, unknown>;
  if (type !== 'APPLY' || !Array.isArray(path) || !Array.isArray(argumentList)) return false;
  const isOwnFunction = path.length === 1 && typeof path[0] === 'string' && Object.hasOwn(listener, path[0]);
  return isOwnFunction && argumentList.every((argument) => argument?.type === 'RAW');
}

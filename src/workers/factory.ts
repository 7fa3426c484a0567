import type { Endpoint } from 'comlink';

/** Starts workers. The page and the command line each have their own. */
export interface WorkerFactory {
  /** The name of the JavaScript engine. */
  engine: string;
  /** After `close`, the worker delivers no message and does not call `onDeath`. */
  start(onDeath: (cause: string) => void): { endpoint: Endpoint; close(): void };
  /** Starts a timer, and returns a function that cancels it. */
  after(delayMs: number, callback: () => void): () => void;
}

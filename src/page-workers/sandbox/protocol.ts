/** The messages between the page and a sandboxed worker, other than the worker's API. */

/** A range of a file's text that the worker rewrites before it runs the file. */
export type Reference = { start: number; end: number } & (
  | { kind: 'static' | 'dynamic'; url: string }
  | { kind: 'importMeta' }
);

/** One of the lab's own files. `references` is sorted by `start`. */
export type ServedFile = { text: string; references: Reference[] } | { wasm: ArrayBuffer };

export type WorkerName = 'live' | 'experiment';

/** The first message that a worker receives. It comes with two ports: one for its API, and one for control messages. */
export interface StartMessage {
  name: WorkerName;
  entryUrls: Record<WorkerName, string>;
}

/**
 * From the worker. A `file` request comes with a port, on which the reply is a `ServedFile` or an error message. A `child`
 * request comes with two: one on which the page reports the child's death and any message ends it, and one for its API.
 */
export type ControlMessage = { type: 'file'; url: string } | { type: 'child' } | { type: 'death'; cause: string };

/** What the bootstrap script leaves in `globalThis.sandbox` for the worker's entry module. */
export interface SandboxGlobal {
  apiPort: MessagePort;
  importModule(url: string): Promise<unknown>;
  /**
   * Has the page start an `experiment` worker, which ends with this one at the latest. It is not a nested worker, because
   * Firefox sometimes deadlocks a worker that starts another.
   */
  startChildWorker(onDeath: (cause: string) => void): { port: MessagePort; terminate(): void };
}

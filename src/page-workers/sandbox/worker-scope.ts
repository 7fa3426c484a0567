import type { SandboxGlobal } from './protocol.ts';

/** Defined only inside a sandboxed worker, by `runWorker`. */
export const { sandbox } = globalThis as unknown as { sandbox: SandboxGlobal };

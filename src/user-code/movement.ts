/** From a user's module to the `ownMovement` of a world. */
import { BadMove, readMove, type OwnMovement, type OwnMover } from '../sim/own-movement.ts';
import { InputError } from '../support/input-error.ts';
import {
  callDefaultExport,
  describeError,
  loadModule,
  type ProgramReader,
  type Source,
  type UserModule,
} from './module.ts';
import { Deadline } from './timeout.ts';

/** Calls `callback`, and throws a `CodeTimeoutError` if it takes too long. */
export type RunWithTimeout = <T>(callback: () => T) => T;

/** Runs no code. What the code throws later is rethrown as an error whose message has its location. */
export function createMovement(
  module: UserModule,
  runWithTimeout: RunWithTimeout = (callback) => callback(),
): OwnMovement {
  function runUserCode<T>(callback: () => T): T {
    try {
      return runWithTimeout(callback);
    } catch (error) {
      throw error instanceof BadMove ? error : new Error(describeError(error, module), { cause: error });
    }
  }
  return () => {
    const mover = runUserCode(() => {
      const instance = callDefaultExport(module) as Partial<OwnMover> | undefined;
      if (typeof instance?.move !== 'function') throw new InputError('expected the default export to return { move }');
      return instance as OwnMover;
    });
    return { move: (box, dx, dy, level) => runUserCode(() => readMove(mover.move(box, dx, dy, level))) };
  };
}

/** Given the clock `now`, each call has a timeout. Throws an InputError with the location of a syntax error. */
export async function loadMovement(
  source: Source,
  now?: () => number,
  readProgram?: ProgramReader,
): Promise<OwnMovement> {
  const deadline = now && new Deadline(now);
  return createMovement(await loadModule(source, deadline, readProgram), deadline?.run);
}

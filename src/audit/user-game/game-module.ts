/** Loads a game's module in a worker, and intercepts the calls of its code. */
import { describeValueType } from '../../support/format.ts';
import { InputError } from '../../support/input-error.ts';
import { Random } from '../../support/random.ts';
import { describeError, loadModule, type ProgramReader, type Source, type UserModule } from '../../user-code/module.ts';
import type { Deadline } from '../../user-code/timeout.ts';
import type { CreateGame, Game } from '../game.ts';

export interface GameModule {
  createGame: CreateGame;
  /** The module's `levels`, or only the empty string if it exports none. */
  levelNames: string[];
  module: UserModule;
}

const METHOD_NAMES = ['step', 'observe', 'getSolids', 'saveState', 'restoreState'];
/** Seeds `Math.random` for the module's top level, so that every worker loads the same game. */
const LOAD_SEED = 1;

/** Throws an InputError if the module cannot be evaluated, or if its exports are invalid. */
export async function loadGameModule(
  source: Source,
  readProgram?: ProgramReader,
  deadline?: Deadline,
): Promise<GameModule> {
  const random = new Random(LOAD_SEED);
  const originalRandom = Math.random;
  Math.random = () => random.next();
  try {
    const module = await loadModule(source, deadline, readProgram);
    return { module, ...readExports(module) };
  } finally {
    Math.random = originalRandom;
  }
}

function readExports(module: UserModule): Omit<GameModule, 'module'> {
  try {
    const { createGame, levels } = Object(module.getExports()) as Record<string, unknown>;
    if (typeof createGame !== 'function')
      throw new InputError(`expected the export createGame to be a function, found ${describeValueType(createGame)}`);
    return { createGame: createGame as CreateGame, levelNames: levels === undefined ? [''] : validateLevels(levels) };
  } catch (error) {
    throw new InputError(describeError(error, module));
  }
}

function validateLevels(levels: unknown): string[] {
  if (!Array.isArray(levels))
    throw new InputError(`expected the export levels to be an array of names, found ${describeValueType(levels)}`);
  if (levels.length === 0) throw new InputError('expected at least one name in the export levels, found none');
  for (const [index, name] of levels.entries()) {
    if (typeof name !== 'string' || name === '') {
      const found = name === '' ? 'an empty string' : describeValueType(name);
      throw new InputError(`expected levels[${index}] to be a name, found ${found}`);
    }
    if (levels.indexOf(name) < index) throw new InputError(`the export levels holds "${name}" twice`);
  }
  return [...levels];
}

/**
 * Returns a `createGame` that makes each call of the game's code through `runCall`, and that adds the source location
 * to the message of what the code throws.
 */
export function interceptGameCalls({ createGame, module }: GameModule, runCall: <T>(call: () => T) => T): CreateGame {
  const addLocation = (error: unknown): Error => new Error(describeError(error, module), { cause: error });

  function wrapMethods(game: Game): Game {
    const wrapper: Record<string, unknown> = { buttons: game.buttons, tickRate: game.tickRate };
    for (const name of METHOD_NAMES) {
      const method: unknown = Reflect.get(game, name);
      // Any other value is passed on, for `validateGame` to check.
      wrapper[name] = typeof method === 'function' ? wrapMethod(game, name) : method;
    }
    wrapper.dispose = typeof game.dispose === 'function' ? () => game.dispose!() : game.dispose;
    return wrapper as unknown as Game;
  }

  function wrapMethod(game: Game, name: string): (argument: unknown) => unknown {
    const methods = game as unknown as Record<string, (argument: unknown) => unknown>;
    return (argument) => {
      try {
        return runCall(() => methods[name](argument));
      } catch (error) {
        throw addLocation(error);
      }
    };
  }

  return async (options) => {
    try {
      const game = await runCall(() => createGame(options));
      return Object(game) === game ? wrapMethods(game) : game;
    } catch (error) {
      throw addLocation(error);
    }
  };
}

/** The movement function of `run` and `render`. It shares the command's thread, so each call has a time limit. */
import { createContext, Script } from 'node:vm';
import { USER_MOTION } from '../catalog/motion-options.ts';
import { InputError } from '../support/input-error.ts';
import { hasUserMotion, createUserMotionLane } from '../scene/lanes.ts';
import type { Lane, Scene } from '../scene/schema.ts';
import { USER_BROAD_PHASE } from '../scene/vocabulary.ts';
import { getErrorMessage } from '../support/format.ts';
import { LIMITS } from '../support/limits.ts';
import { guessCodeKind } from '../user-code/kind.ts';
import type { OwnMovement } from '../sim/own-movement.ts';
import { CodeTimeoutError, Deadline, describeTimeout, GUARD_GRACE_MS, TIMEOUT_MS } from '../user-code/timeout.ts';
import { createMovement, loadMovement, type RunWithTimeout } from '../user-code/movement.ts';
import { loadModule } from '../user-code/module.ts';
import { probeModule } from './probe-module.ts';
import { readProgram, resolveEntryPath } from './read-program.ts';
import { withSourceContext } from './load-scene.ts';

const now = (): number => performance.now();

export interface MovementFlags {
  runCode?: boolean;
  move?: string;
}

export interface Playable {
  scene: Scene;
  movement?: OwnMovement;
}

/** Loads the file of `--move` before the scene, so that each error names its own file. */
export async function chooseMovement({ runCode, move }: MovementFlags): Promise<(scene: Scene) => Promise<Playable>> {
  if (move === undefined)
    return async (scene) => (runCode ? withMovement(scene, await loadSceneMovement(scene)) : { scene });
  if (runCode) throw new InputError('expected --run-code or --move, found both');
  const movement = await withSourceContext(move, async () => validateMovement(await loadMovementFile(move)));
  return async (scene) => withMovement(scene, movement);
}

export function getSkipReason(
  { broadPhase, motion }: Lane,
  movement?: OwnMovement,
  commandName = 'run',
): string | undefined {
  if (broadPhase === USER_BROAD_PHASE)
    return `${commandName} never runs a scene's broad phase. See compare --run-code.`;
  if (motion === USER_MOTION && !movement) return "the scene's code was not run. Read it, then add --run-code.";
  return undefined;
}

function withMovement(scene: Scene, movement: OwnMovement): Playable {
  if (hasUserMotion(scene)) return { scene, movement };
  if (scene.lanes.length >= LIMITS.lanes)
    throw new InputError(`the limit is ${LIMITS.lanes} viewports, so there is no room for your movement`);
  return { scene: { ...scene, lanes: [...scene.lanes, createUserMotionLane(scene.lanes)] }, movement };
}

async function loadSceneMovement({ algorithm }: Scene): Promise<OwnMovement> {
  if (!algorithm) throw new InputError('--run-code was given, but the scene has no code');
  if (guessCodeKind(algorithm) === 'broadPhase')
    throw new InputError("the scene's code is a broad phase. See compare --run-code");
  return withSourceContext('algorithm.code', async () =>
    validateMovement(wrapWithOutputDiversion(await loadMovement(algorithm, now))),
  );
}

/** A module that makes no movement function is bad input, and no failure of a lane. */
function validateMovement(movement: OwnMovement): OwnMovement {
  try {
    movement();
  } catch (error) {
    throw new InputError(getErrorMessage(error));
  }
  return movement;
}

/** Standard output is for results, whatever a user's code prints. */
function divertOutput(): Disposable {
  const { write } = process.stdout;
  process.stdout.write = (...values: unknown[]) => Reflect.apply(process.stderr.write, process.stderr, values);
  return { [Symbol.dispose]: () => void (process.stdout.write = write) };
}

function wrapWithOutputDiversion(movement: OwnMovement): OwnMovement {
  function divert<T>(callback: () => T): T {
    using _diversion = divertOutput();
    return callback();
  }
  return () => {
    const mover = divert(movement);
    return { move: (box, dx, dy, level) => divert(() => mover.move(box, dx, dy, level)) };
  };
}

async function loadMovementFile(givenPath: string): Promise<OwnMovement> {
  const path = resolveEntryPath(givenPath);
  const diskProgram = await readProgram(path);
  // Guards do not reach into a package, and loading one cannot be interrupted in this thread.
  if (!diskProgram.isSelfContained) await probeModule({ path });
  using _diversion = divertOutput();
  const deadline = new Deadline(now);
  const module = await loadModule({ path }, deadline, async () => diskProgram);
  return wrapWithOutputDiversion(
    createMovement(module, diskProgram.isSelfContained ? deadline.run : addWatchdog(deadline)),
  );
}

/** Node's own timeout also stops a loop in a package. It slows each call, and has no location. */
function addWatchdog(deadline: Deadline): RunWithTimeout {
  const script = new Script('run()');
  const context = createContext();
  return (callback) => {
    context.run = () => deadline.run(callback);
    try {
      return script.runInContext(context, { timeout: TIMEOUT_MS + GUARD_GRACE_MS, displayErrors: false });
    } catch (error) {
      const isTimeout = (error as NodeJS.ErrnoException | undefined)?.code === 'ERR_SCRIPT_EXECUTION_TIMEOUT';
      throw isTimeout ? new CodeTimeoutError(describeTimeout(TIMEOUT_MS)) : error;
    }
  };
}

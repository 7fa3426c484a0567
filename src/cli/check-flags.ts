/** The definition of the `check` command. Its implementation is imported only when it runs. */
import { InvalidArgumentError, type Command } from 'commander';
import { DEFAULT_MAX_SPEED, MAX_SPEED_LIMIT } from '../user-code/check/movement/trial.ts';
import { TIMEOUT_MS } from '../user-code/timeout.ts';
import { parsePositiveNumber } from './arguments.ts';
import type { CheckFlags } from './check.ts';

export function defineCheck(command: Command): void {
  command
    .description('test a broad phase or a movement function of your own; exit 1 if it fails')
    .argument('<module>', 'a .js, .mjs or .ts file whose default export is () => ({ findPairs }) or () => ({ move })')
    .option('--max-speed <px>', "a movement function's longest move on each axis", parseMaxSpeed, DEFAULT_MAX_SPEED)
    .option('--width <px>', "the width of a movement function's box (default: 8 to 40)", parsePositiveNumber)
    .option('--height <px>', "the height of a movement function's box (default: 8 to 40)", parsePositiveNumber)
    .option('--strict', 'also fail a broad phase that ignores staticCount, or a move that does not end flush')
    .option('--timeout <seconds>', 'stop it if one input takes this long', parsePositiveNumber, TIMEOUT_MS / 1000)
    .option('--out <file>', 'write a failure as a scene')
    .action(async (path: string, flags: CheckFlags) => (await import('./check.ts')).checkFile(path, flags));
}

function parseMaxSpeed(text: string): number {
  if (Number(text) > 0 && Number(text) <= MAX_SPEED_LIMIT) return Number(text);
  throw new InvalidArgumentError(`Expected a number above 0, up to ${MAX_SPEED_LIMIT}.`);
}

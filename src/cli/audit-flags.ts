import { InvalidArgumentError, Option, type Command } from 'commander';
import { ALL_FINDING_KINDS } from '../audit/finding-policy.ts';
import { DEFAULT_AUDIT, MAX_STEPS } from '../audit/result.ts';
import { DEFAULT_GAME_AUDIT } from '../audit/user-game/options.ts';
import { isSourcePath } from '../support/input-checks.ts';
import { appendValue, parseNonNegativeNumber, parsePositiveNumber, createIntegerParser } from './arguments.ts';
import type { Shard } from './audit-levels.ts';
import type { AuditFlags } from './audit-options.ts';
import { addLevelFlags } from './level-flags.ts';

const MAX_THREADS = 256;

function appendFindingKind(text: string, previous: string[] = []): string[] {
  if (!ALL_FINDING_KINDS.includes(text))
    throw new InvalidArgumentError(`Expected one of ${ALL_FINDING_KINDS.join(', ')}.`);
  return [...previous, text];
}

function parseShard(text: string): Shard {
  const [, number, count] = (/^(\d+)\/(\d+)$/.exec(text) ?? []).map(Number);
  if (number >= 1 && number <= count) return { number, count };
  throw new InvalidArgumentError('Expected I/N with I from 1 to N, such as 2/4.');
}

async function runAudit(source: string, flags: Omit<AuditFlags, 'steps'> & { steps?: number }): Promise<void> {
  const isGame = isSourcePath(source);
  const completeFlags = { steps: (isGame ? DEFAULT_GAME_AUDIT : DEFAULT_AUDIT).steps, ...flags };
  (await import('./audit-options.ts')).validateAuditFlags(completeFlags, isGame);
  if (isGame) return (await import('./audit-game.ts')).runGameAudit(source, completeFlags);
  return (await import('./audit.ts')).runSceneAudit(source, completeFlags);
}

export function defineAudit(command: Command): void {
  const levelHelp = 'which level; may be repeated (default: all of a game, the first of a level file)';
  addLevelFlags(command, new Option('--level <name>', levelHelp).argParser(appendValue))
    .argument('<scene>', "a game's .ts or .js module, a preset's name, or the path of any file that the lab can open")
    .description("play your game or a level's hero by machine, and list where it breaks; exit 1 on a fault")
    .option('--move <file>', "play under this movement function alone, instead of the scene's methods")
    .option('--run-code', "also play under the scene's own movement function, which runs unsandboxed")
    .option(
      '--goal <id>',
      'a body that the hero must reach, or a kind of object in a level file; may be repeated',
      appendValue,
    )
    .option(
      '--allow <kind>',
      `a fault that does not fail it: ${ALL_FINDING_KINDS.join(', ')}; may be repeated`,
      appendFindingKind,
    )
    .option(
      '--fail-on <kind>',
      'make this kind of finding a fault, such as trapped; may be repeated',
      appendFindingKind,
    )
    .option('--baseline <file>', 'accept the findings listed there, and try its solutions first')
    .option('--update-baseline', 'write the findings and solutions to the file of --baseline, and exit 0')
    .option('--shard <i/n>', 'audit the Ith of N shares of the levels, for a CI matrix', parseShard)
    .option(
      '--threads <number>',
      'how many searches run concurrently (default: one per core, and at most 4 for a scene)',
      createIntegerParser(MAX_THREADS, 1),
    )
    .option(
      '--steps <number>',
      `how many ticks to play under each method (default: ${DEFAULT_AUDIT.steps}), or in each level of a game (default: ${DEFAULT_GAME_AUDIT.steps})`,
      createIntegerParser(MAX_STEPS, 1),
    )
    .option(
      '--seed <number>',
      'the same seed gives the same result',
      createIntegerParser(0x7fffffff),
      DEFAULT_AUDIT.seed,
    )
    .addOption(
      new Option('--hero [style]', 'add a hero to a scene that has none; a level file gets one anyway')
        .choices(['platformer', 'top-down'])
        .preset('platformer'),
    )
    .option('--width <px>', "the hero's width", parsePositiveNumber)
    .option('--height <px>', "the hero's height", parsePositiveNumber)
    .option('--speed <px/s>', "the hero's top speed", parseNonNegativeNumber)
    .option('--jump <px/s>', "the speed at which the hero's jump starts", parseNonNegativeNumber)
    .option('--out <file>', 'also write .csv or .json data, an .html report or, except for a game, a .svg or .png map')
    .option('--replays <directory>', "also write each finding there as a scene that plays it, or as a game's input")
    .action(runAudit);
}

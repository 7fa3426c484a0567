/** The definition of the `advise` command. Its implementation is imported only when it runs. */
import type { Command } from 'commander';
import { createIntegerParser } from './arguments.ts';
import type { AdviseFlags } from './advise.ts';

export function defineAdvise(command: Command): void {
  command
    .description('find the cheapest settings that clear the faults of each motion method')
    .option('--ticks <number>', 'how many ticks to play (default: one round of the scene)', createIntegerParser(1e6, 1))
    .action(async (source: string, flags: AdviseFlags) =>
      (await import('./advise.ts')).runAdviseCommand(source, flags),
    );
}

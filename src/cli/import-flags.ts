/** The definition of the `import` command. Its implementation is imported only when it runs. */
import { Option, type Command } from 'commander';
import { LIMITS } from '../support/limits.ts';
import { appendValue, createIntegerParser } from './arguments.ts';
import { addLevelFlags } from './level-flags.ts';
import type { ImportFlags } from './import.ts';

const appendLineList = (value: string, previous?: string): string => (previous ? `${previous},${value}` : value);

export function defineImport(command: Command): void {
  addLevelFlags(command)
    .description('convert a Tiled or LDtk level, a CSV of boxes or COCO detections to a scene')
    .argument('<file>', 'the file; its tilesets, templates and levels are read from where it says')
    .option('--out <file>', 'write the scene')
    .option('--solid <layer[:value]>', 'what is solid, instead of the guess; may be repeated', appendValue)
    .option('--not-solid <layer[:value]>', 'what is not solid after all; may be repeated', appendValue)
    .addOption(
      new Option('--hero [style]', 'add a playable hero')
        .choices(['platformer', 'top-down'])
        .preset('platformer')
        .conflicts('swarm'),
    )
    .option('--swarm <count>', 'add this many fast bullets', createIntegerParser(LIMITS.bodiesOnCommandLine))
    .option('--image <id>', 'COCO: which image (default: the one with most detections)')
    .option('--category <id>', 'COCO: which category (default: all)')
    .option(
      '--columns <names>',
      'CSV: what each column is, such as id,x,y,width,height,- (- skips one); overrules a header',
    )
    .option('--keep-lines <lines>', 'CSV: rows that are boxes after all, by line, such as 7,9', appendLineList)
    .option('--skip-lines <lines>', 'CSV: rows to leave out, by line', appendLineList)
    .option('--decimal <mark>', 'CSV: point or comma, where the numbers do not show which')
    .action(async (path: string, flags: ImportFlags) => (await import('./import.ts')).importFile(path, flags));
}

/** The flags of every command that writes a figure. Their values are a `FigureOptions`. */
import { InvalidArgumentError, Option, type Command } from 'commander';
import { DEFAULT_FIGURE_THEME, FIGURE_THEMES } from '../drawing/figure-options.ts';
import { LIMITS } from '../support/limits.ts';
import { createIntegerParser } from './arguments.ts';

const parseSide = createIntegerParser(LIMITS.maxFigureSide, LIMITS.minFigureSide);

function parseTitle(text: string): string {
  if ([...text].length <= LIMITS.figureTitleCharacters) return text;
  throw new InvalidArgumentError(`Expected at most ${LIMITS.figureTitleCharacters} characters.`);
}

/** A flag that is not given is undefined, so that a command can reject one that does not apply. */
export function addFigureFlags(command: Command): Command {
  return command
    .option('--title <text>', 'the title of the figure, or "" for none', parseTitle)
    .option('--width <px>', 'the width of the figure', parseSide)
    .option('--height <px>', 'the height of the figure', parseSide)
    .addOption(
      new Option('--theme <theme>', `the colours of the figure (default: ${DEFAULT_FIGURE_THEME})`).choices(
        Object.keys(FIGURE_THEMES),
      ),
    );
}

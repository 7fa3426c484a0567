/** The definition of the `render` command. Its implementation is imported only when it runs. */
import type { Command } from 'commander';
import { LIMITS } from '../support/limits.ts';
import { createIntegerParser, createRangeParser } from './arguments.ts';
import { addFigureFlags } from './figure-flags.ts';
import type { RenderFlags } from './render.ts';

const parseTick = createIntegerParser(1e9);
const parseLaneIndex = createIntegerParser(LIMITS.lanes - 1);

/** `command` already has the scene argument and the flags of level files. */
export function defineRender(command: Command): void {
  command
    .description("draw a scene's viewports as a figure or an animation, without a browser")
    .requiredOption('--out <file>', 'a .svg or .png of the last tick, or a .gif of all ticks')
    .option(
      '--ticks <number>',
      "the last tick (default: the end of the scene's recording or loop, or else 3 s of playback)",
      parseTick,
    )
    .option('--from <tick>', 'for a .gif: the first tick (default: 0)', parseTick)
    .option('--speed <factor>', "for a .gif: 1 is real time (default: the scene's)", createRangeParser(0.005, 16))
    .option(
      '--lane <index>',
      'draw only this viewport, where 0 is the first; may be repeated (default: all)',
      (text, previous: number[] = []) => [...previous, parseLaneIndex(text)],
    );
  addFigureFlags(command)
    .option('--run-code', "run the scene's own movement function, unsandboxed")
    .option(
      '--move <file>',
      'run this movement function in the viewport for your code, which is added if there is none',
    )
    .action(async (source: string, flags: RenderFlags) =>
      (await import('./render.ts')).runRenderCommand(source, flags),
    );
}

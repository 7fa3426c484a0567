/** Converts between the search's bit masks and the report's button names. */
import { toInputSequence, type InputSequence } from '../search/input-sequence.ts';
import type { InputRun } from './result.ts';

/** An input in a form that is cheap to send to another thread. */
export interface PackedInput {
  buttonNames: readonly string[];
  /** For each run: its bit mask, and its length in ticks. */
  runs: Uint32Array;
}

export function toNamedInput(input: InputSequence, buttonNames: readonly string[]): InputRun[] {
  return unpackInput(packInput(input, buttonNames));
}

export function packInput(input: InputSequence, buttonNames: readonly string[]): PackedInput {
  const runs = new Uint32Array(2 * input.runCount);
  for (let node = input; node.prefix; node = node.prefix) {
    runs[2 * node.runCount - 2] = node.buttons;
    runs[2 * node.runCount - 1] = node.tick - node.prefix.tick;
  }
  return { buttonNames, runs };
}

export function unpackInput({ buttonNames, runs }: PackedInput): InputRun[] {
  return Array.from({ length: runs.length / 2 }, (_, index) => ({
    ticks: runs[2 * index + 1],
    pressed: buttonNames.filter((__, bit) => runs[2 * index] & (1 << bit)),
  }));
}

/** Returns undefined if `runs` presses a button that is not in `buttonNames`. */
export function parseNamedInput(runs: readonly InputRun[], buttonNames: readonly string[]): InputSequence | undefined {
  if (runs.some(({ pressed }) => pressed.some((name) => !buttonNames.includes(name)))) return undefined;
  const toMask = (pressed: string[]): number =>
    pressed.reduce((mask, name) => mask | (1 << buttonNames.indexOf(name)), 0);
  return toInputSequence(runs.map(({ ticks, pressed }) => ({ ticks, buttons: toMask(pressed) })));
}

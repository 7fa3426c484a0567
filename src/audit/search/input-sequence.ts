/** The input that leads from tick 0 to some state. */

/** A bit mask of buttons, held for a number of ticks. */
export interface InputRun {
  buttons: number;
  ticks: number;
}

/** An immutable linked list of runs, so that sequences share their prefixes. The last run holds `buttons` until `tick`. */
export interface InputSequence {
  prefix: InputSequence | undefined;
  buttons: number;
  tick: number;
  runCount: number;
}

export const EMPTY_INPUT: InputSequence = { prefix: undefined, buttons: 0, tick: 0, runCount: 0 };
/** In ticks: the cost of each run. */
const RUN_COST = 4;

/** Returns `input`, followed by `buttons` held until `tick`. */
export function extendInput(input: InputSequence, buttons: number, tick: number): InputSequence {
  const prefix = input.buttons === buttons && input.prefix ? input.prefix : input;
  return { prefix, buttons, tick, runCount: prefix.runCount + 1 };
}

/** Lower for an input that is shorter to watch and to read. */
export const computeInputCost = ({ tick, runCount }: Pick<InputSequence, 'tick' | 'runCount'>): number =>
  tick + RUN_COST * runCount;

/** An input that grows by one tick at a time. It allocates only for a new run, or when `sequence` is read. */
export class InputBuilder {
  tick = 0;
  /** The buttons of the last tick. */
  buttons = 0;
  runCount = 0;
  /** The input up to an earlier tick of the last run, or up to the start of that run. */
  private prefix = EMPTY_INPUT;

  /** It is the same object until the next change. */
  get sequence(): InputSequence {
    if (this.prefix.tick !== this.tick) this.prefix = extendInput(this.prefix, this.buttons, this.tick);
    return this.prefix;
  }

  resetTo(input: InputSequence): void {
    this.prefix = input;
    this.tick = input.tick;
    this.buttons = input.buttons;
    this.runCount = input.runCount;
  }

  appendTick(buttons: number): void {
    if (buttons !== this.buttons || this.runCount === 0) {
      this.prefix = this.sequence;
      this.buttons = buttons;
      this.runCount++;
    }
    this.tick++;
  }
}

export const compareByInputCost = (a: { input: InputSequence }, b: { input: InputSequence }): number =>
  computeInputCost(a.input) - computeInputCost(b.input);

export function toInputRuns(input: InputSequence): InputRun[] {
  const runs: InputRun[] = [];
  for (let node = input; node.prefix; node = node.prefix)
    runs.push({ buttons: node.buttons, ticks: node.tick - node.prefix.tick });
  return runs.reverse();
}

export function toInputSequence(runs: readonly InputRun[]): InputSequence {
  return runs.reduce(
    (input, { buttons, ticks }) => (ticks > 0 ? extendInput(input, buttons, input.tick + ticks) : input),
    EMPTY_INPUT,
  );
}

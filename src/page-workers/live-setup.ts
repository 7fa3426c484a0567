/** What the live worker and a replay both give to a `Timeline`. */
import { NOT_RUNNING_MESSAGE } from '../live/broad-phase-runner.ts';
import type { Clock } from '../measure/clock.ts';
import type { OwnMovement } from '../sim/own-movement.ts';
import { getErrorMessage } from '../support/format.ts';
import type { UserCode } from '../user-code/program.ts';

/** The budget of one lane in one tick. This many tests take about half a second. */
export const LIVE_BUDGET = { tests: 250e6, ms: 1000 };

/** Returns the movement function in `code`, or the reason why there is none. */
export async function loadUserMovement(code: UserCode | undefined, clock: Clock): Promise<OwnMovement | string> {
  if (code === undefined) return NOT_RUNNING_MESSAGE;
  try {
    const { loadMovement } = await import('../user-code/movement.ts');
    return await loadMovement(code, clock.now);
  } catch (error) {
    return `Could not be run: ${getErrorMessage(error)}`;
  }
}

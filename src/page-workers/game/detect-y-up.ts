import { GameError, type Game } from '../../audit/game.ts';
import { AuditTarget } from '../../audit/search/target.ts';

/** In seconds: how long each button is held, and the time after its release in which the hero may land. */
const HOLD_SECONDS = 0.2;
const RELEASE_SECONDS = 2;

/** Whether y increases upwards in `game`. It presses each button but left and right, and then disposes of `game`. */
export function detectYUp(game: Game): boolean {
  const target = new AuditTarget(() => game, { mayHaveHiddenState: true });
  function playButtons(buttons: number, seconds: number): void {
    for (let tick = 0; tick < seconds * target.tickRate && !target.isTerminal && !target.hasLanded; tick++)
      target.step(buttons);
  }
  const { up, down, others } = target.buttonMasks;
  try {
    for (const buttons of [0, up, down, ...others]) {
      playButtons(buttons, HOLD_SECONDS);
      playButtons(0, RELEASE_SECONDS);
    }
    game.dispose?.();
  } catch (error) {
    // The error is reported if the user's own input causes it.
    if (!(error instanceof GameError)) throw error;
  }
  return target.isYUp;
}

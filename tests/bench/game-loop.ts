/** The baseline of a game's audit: a loop that only plays the game. Node can run this file as it is. */
import type { CreateGame } from '../../src/audit/game.ts';
import { Random } from '../../src/support/random.ts';

/** Each combination of buttons is held for this many ticks. */
const HOLD_TICKS = 16;

/** Returns the CPU time of `run`, on all threads. */
export async function measureSeconds(run: () => Promise<unknown>): Promise<number> {
  const start = process.cpuUsage();
  await run();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1e6;
}

/** Calls `step` and `observe` `stepCount` times with random buttons. Creating a game after a death or a win is not timed. */
export async function measureLoop(createGame: CreateGame, level: string, stepCount: number): Promise<number> {
  const random = new Random(1);
  let seconds = 0;
  let tick = 0;
  while (tick < stepCount) {
    const game = await createGame({ level });
    const inputs = Array.from({ length: 1024 }, () =>
      Object.fromEntries(game.buttons.map((name) => [name, random.next() < 0.4])),
    );
    seconds += await measureSeconds(async () => {
      let status: string | undefined;
      do {
        game.step(inputs[Math.floor(tick / HOLD_TICKS) % inputs.length]);
        ({ status } = game.observe());
      } while (++tick < stepCount && status !== 'dead' && status !== 'won');
    });
  }
  return seconds;
}

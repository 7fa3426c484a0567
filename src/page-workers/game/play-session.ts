/** A game that the user plays by hand, in a sandboxed worker. Its code runs with guards. */
import type { Game, Observation } from '../../audit/game.ts';
import { interceptGameCalls, loadGameModule } from '../../audit/user-game/game-module.ts';
import { mirrorBox, mirrorShape } from '../../audit/user-game/mirror.ts';
import { createSeededGame } from '../../audit/user-game/seeded-game.ts';
import type { Box } from '../../detectors/box-monitor.ts';
import type { Shape } from '../../kit/geometry/shapes.ts';
import type { Clock } from '../../measure/clock.ts';
import { formatCount, getErrorMessage } from '../../support/format.ts';
import type { ProgramReader, Source } from '../../user-code/module.ts';
import { Deadline } from '../../user-code/timeout.ts';
import { detectYUp } from './detect-y-up.ts';

export interface PlayRequest {
  source: Source;
  levelName: string;
  seed: number;
}

export interface PlayInfo {
  buttons: readonly string[];
  tickRate: number;
  heroBox: Box;
}

/** Its y coordinates increase downwards, so those of a y-up game are negated. */
export interface PlayFrame extends Pick<Observation, 'box' | 'status' | 'progress'> {
  tick: number;
  /** It is undefined for a game without `getSolids`. */
  solids: Shape[] | undefined;
}

const DEFAULT_TICK_RATE = 60;

export async function openPlaySession(request: PlayRequest, clock: Clock, readProgram: ProgramReader) {
  const deadline = new Deadline(clock.now);
  const createGame = interceptGameCalls(await loadGameModule(request.source, readProgram, deadline), deadline.run);
  const startGame = () => createSeededGame(createGame, request.levelName, request.seed);
  const isYUp = detectYUp(await startGame());
  return new PlaySession(await startGame(), isYUp);
}

export class PlaySession {
  private readonly game: Game;
  private readonly isYUp: boolean;
  private observation: Observation;
  private tick = 0;

  constructor(game: Game, isYUp: boolean) {
    this.game = game;
    this.isYUp = isYUp;
    this.observation = game.observe();
  }

  getInfo(): PlayInfo {
    const { buttons, tickRate = DEFAULT_TICK_RATE } = this.game;
    return { buttons, tickRate, heroBox: copyBox(this.observation.box) };
  }

  /** Plays up to `tickCount` ticks, and queries the solids in an area of `size` that is centred on the hero. */
  advance(pressedNames: string[], tickCount: number, size: Pick<Box, 'width' | 'height'>): PlayFrame {
    const { game } = this;
    const pressed = Object.fromEntries(game.buttons.map((name) => [name, pressedNames.includes(name)]));
    try {
      for (let count = 0; count < tickCount && (this.observation.status ?? 'playing') === 'playing'; count++) {
        this.tick++;
        game.step(pressed);
        this.observation = game.observe();
      }
      const { status, progress } = this.observation;
      const box = copyBox(this.observation.box);
      const area = { ...size, x: box.x + (box.width - size.width) / 2, y: box.y + (box.height - size.height) / 2 };
      const solids = game.getSolids?.(area).map(copyShape);
      const frame = { tick: this.tick, box, status, progress, solids };
      return this.isYUp ? { ...frame, box: mirrorBox(box), solids: solids?.map(mirrorShape) } : frame;
    } catch (error) {
      throw new Error(`At tick ${formatCount(this.tick)}: ${getErrorMessage(error)}`, { cause: error });
    }
  }
}

/** A game's own objects may have methods and getters, which a message cannot carry. */
const copyBox = ({ x, y, width, height }: Box): Box => ({ x, y, width, height });

function copyShape(shape: Shape): Shape {
  switch (shape.type) {
    case 'box':
      return { type: 'box', ...copyBox(shape) };
    case 'circle':
      return { type: 'circle', x: shape.x, y: shape.y, radius: shape.radius };
    case 'capsule':
      return { type: 'capsule', start: shape.start, end: shape.end, radius: shape.radius };
    case 'polygon':
      return { type: 'polygon', points: shape.points };
  }
}

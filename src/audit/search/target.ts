/** Drives a `Game` for the search: buttons as bit masks, restarts, checkpoints, the hero's state and its faults. */
import { BoxMonitor, type Box, type BoxMonitorState } from '../../detectors/box-monitor.ts';
import type { FaultEvent } from '../../detectors/faults.ts';
import { GameError, type Game, type Observation } from '../game.ts';
import { FLOAT_ZERO } from '../../kit/float-zero.ts';
import { FallMonitor, type FallState } from './fall-monitor.ts';
import { createButtonMasks, type ButtonMasks } from './input-policy.ts';
import { computeInputCost, EMPTY_INPUT, InputBuilder, type InputSequence } from './input-sequence.ts';

const DEFAULT_TICK_RATE = 60;
/** The assumed size in bytes of a saved state, for a game that does not report it. */
const DEFAULT_STATE_BYTES = 1024;
/** The determinism test holds each of its button combinations for this many ticks. */
const DETERMINISM_TEST_TICKS = 5;
const NO_FAULTS: readonly FaultEvent[] = [];

export interface Checkpoint {
  gameState: unknown;
  monitorState: BoxMonitorState | undefined;
  fallState: FallState | undefined;
  input: InputSequence;
  bytes: number;
}

export interface TargetOptions {
  mayHaveHiddenState: boolean;
  /** A game at tick 0. It is required if `createGame` is asynchronous. */
  initialGame?: Game;
}

/** Replaying an input sequence led to a different state. */
export class ReplayDivergedError extends Error {
  readonly input: InputSequence;

  constructor(input: InputSequence, difference: string) {
    super(`Replay diverged at tick ${input.tick}: ${difference}`);
    this.input = input;
  }
}

export class AuditTarget {
  /** Whether the game runs user code, which may be nondeterministic or hold state that `saveState` omits. */
  readonly mayHaveHiddenState: boolean;
  readonly tickRate: number;
  readonly buttonMasks: ButtonMasks;
  game: Game;
  /** While an asynchronous `createGame` is running, the caller must await this before it resumes any task. */
  pendingRestart: Promise<void> | undefined;
  /** The total number of ticks played, including replays. */
  stepCount = 0;

  /** The hero's center. While `isPresent` is false, it keeps its last value. */
  x = FLOAT_ZERO;
  y = FLOAT_ZERO;
  velocityX = FLOAT_ZERO;
  velocityY = FLOAT_ZERO;
  isPresent = false;
  isOnGround = false;
  stateKey: Observation['stateKey'];
  progress = 0;
  status: Observation['status'];
  /** Whether any observation has had a `status`. */
  hasStatus = false;
  /** A copy of the last observed box. */
  readonly box: Box = { x: 0, y: 0, width: 0, height: 0 };
  /** If true, solids that appear or move cause no fault. That costs two large `getSolids` calls per tick. */
  tracksSolidChanges = false;
  /** Whether no later tick is worth exploring: the game is over, or a fault has put the hero where it should never be. */
  isTerminal = false;
  /** Whether the last tick had a `tunnelled` fault, and whether that makes a tick terminal. */
  hasTunnelled = false;
  isTunnellingTerminal = true;

  private readonly inputBuilder = new InputBuilder();
  private readonly createGame: () => Game | Promise<Game>;
  /** The argument of `Game.step`, by bit mask. */
  private readonly pressedByMask: Readonly<Record<string, boolean>>[] = [];
  private readonly initialCheckpoint: Checkpoint | undefined;
  /** Both are undefined for a game with `instrumentation`, which detects its own faults. */
  private readonly fallMonitor: FallMonitor | undefined;
  private monitor: BoxMonitor | undefined;
  /** The ticks in which `up` moved the hero towards +y or `down` towards -y, minus those of the opposite. */
  private yUpVoteCount = 0;

  constructor(createGame: () => Game | Promise<Game>, { mayHaveHiddenState, initialGame }: TargetOptions) {
    this.createGame = createGame;
    this.mayHaveHiddenState = mayHaveHiddenState;
    this.game = initialGame ?? (createGame() as Game);
    this.tickRate = this.game.tickRate ?? DEFAULT_TICK_RATE;
    this.buttonMasks = createButtonMasks(this.game.buttons);
    this.fallMonitor = this.game.instrumentation ? undefined : new FallMonitor(this.tickRate);
    this.attachGame();
    this.initialCheckpoint = mayHaveHiddenState ? undefined : this.saveCheckpoint();
  }

  /** The input that leads to the current state, or to the tick that is being played. */
  get input(): InputSequence {
    return this.inputBuilder.sequence;
  }

  /** `computeInputCost(input)`. Unlike reading `input`, it allocates nothing. */
  get inputCost(): number {
    return computeInputCost(this.inputBuilder);
  }

  get tick(): number {
    return this.inputBuilder.tick;
  }

  get isInLongFall(): boolean {
    return this.fallMonitor?.isInLongFall ?? false;
  }

  /** Whether a landing has shown the direction of gravity. */
  get hasLanded(): boolean {
    return Boolean(this.fallMonitor?.downSign);
  }

  /** Whether y increases upwards, by the direction of gravity, or else by the effect of the `up` and `down` buttons. */
  get isYUp(): boolean {
    return this.hasLanded ? this.fallMonitor!.downSign < 0 : this.yUpVoteCount > 0;
  }

  /** Returns to tick 0. */
  *restart(): Generator<void> {
    if (this.initialCheckpoint) return this.restoreCheckpoint(this.initialCheckpoint);
    this.inputBuilder.resetTo(EMPTY_INPUT);
    this.game.dispose?.();
    const created = this.createGame();
    if (created instanceof Promise) yield* this.waitForGame(created);
    else this.game = created;
    this.attachGame();
  }

  /** Returns undefined if the game cannot save its state. */
  saveCheckpoint(): Checkpoint | undefined {
    const { game, input } = this;
    if (!game.saveState || !game.restoreState) return undefined;
    const gameState = game.saveState();
    const bytes = game.instrumentation?.getStateSize(gameState) ?? DEFAULT_STATE_BYTES;
    return {
      gameState,
      monitorState: this.monitor?.saveState(),
      fallState: this.fallMonitor?.saveState(),
      input,
      bytes,
    };
  }

  restoreCheckpoint({ gameState, monitorState, fallState, input }: Checkpoint): void {
    this.inputBuilder.resetTo(input);
    this.game.restoreState!(gameState);
    const { box } = this.observeHero();
    this.monitor?.restoreState(monitorState!, box);
    this.fallMonitor?.restoreState(fallState!);
  }

  /** Plays one tick, and returns the hero's faults that began in it. Bit n of `buttons` is `game.buttons[n]`. */
  step(buttons: number): readonly FaultEvent[] {
    const { game } = this;
    this.inputBuilder.appendTick(buttons);
    this.stepCount++;
    if (this.tracksSolidChanges) this.monitor?.recordSolids();
    game.step(this.toPressed(buttons));
    const { teleported, status = 'playing' } = this.observeHero();
    const faults = game.instrumentation?.getFaults() ?? this.detectFaults(buttons, teleported);
    this.hasTunnelled = false;
    this.isTerminal = status !== 'playing';
    if (faults.length === 0) return NO_FAULTS;
    this.hasTunnelled = faults.some(isTunnelling);
    // Any fault after one of these has the same cause.
    this.isTerminal ||= (this.hasTunnelled && this.isTunnellingTerminal) || faults.some(isLevelExit);
    return faults;
  }

  hashState(): string {
    const { game, box, isOnGround: onGround, status, progress, stateKey } = this;
    return game.instrumentation?.hashState() ?? JSON.stringify({ box, onGround, status, progress, stateKey });
  }

  /** Whether two new games reach equal states on the same input. A search with no findings replays too little to tell. */
  *testDeterminism(): Generator<void, boolean> {
    return (yield* this.playTestInput()) === (yield* this.playTestInput());
  }

  private detectFaults(buttons: number, isTeleported: boolean | undefined): readonly FaultEvent[] {
    // In the tick of a death or a win, the game may already have moved the hero to a spawn point.
    if (this.status === 'dead' || this.status === 'won') return NO_FAULTS;
    const { up, down } = this.buttonMasks;
    this.yUpVoteCount += Math.sign(this.velocityY) * (Math.sign(buttons & up) - Math.sign(buttons & down));
    const fall = this.fallMonitor?.checkTick(this, buttons);
    if (fall && !this.monitor?.hasSolidsNearby()) return [fall];
    return this.monitor?.checkTick(this.box, isTeleported) ?? NO_FAULTS;
  }

  private *playTestInput(): Generator<void, string> {
    const { left, right, up, down } = this.buttonMasks;
    yield* this.restart();
    const hashes: string[] = [];
    try {
      for (const buttons of [right, left | up, down]) {
        for (let tick = 0; tick < DETERMINISM_TEST_TICKS; tick++) this.step(buttons);
        hashes.push(this.hashState());
      }
    } catch (error) {
      if (!(error instanceof GameError)) throw error;
      hashes.push(this.hashState());
    }
    return hashes.join();
  }

  private *waitForGame(created: Promise<Game>): Generator<void> {
    let rejection: { reason: unknown } | undefined;
    this.pendingRestart = created
      .then(
        (game) => void (this.game = game),
        (reason: unknown) => void (rejection = { reason }),
      )
      .finally(() => (this.pendingRestart = undefined));
    while (this.pendingRestart) yield;
    if (rejection) throw rejection.reason;
  }

  private attachGame(): void {
    const { game } = this;
    const { box } = this.observeHero();
    this.fallMonitor?.restoreState({ ticks: 0, x: this.x, y: this.y });
    this.monitor = game.getSolids && !game.instrumentation ? new BoxMonitor(game.getSolids.bind(game), box) : undefined;
  }

  private observeHero(): Observation {
    const observation = this.game.observe();
    const { box, center, velocity, isAbsent, onGround } = observation;
    this.status = observation.status;
    this.hasStatus ||= observation.status !== undefined;
    this.isPresent = !isAbsent;
    this.isOnGround = !isAbsent && onGround === true;
    if (isAbsent) return observation;
    const x = center ? center[0] : box.x + box.width / 2;
    const y = center ? center[1] : box.y + box.height / 2;
    this.velocityX = velocity ? velocity[0] : x - this.x;
    this.velocityY = velocity ? velocity[1] : y - this.y;
    this.box.x = box.x;
    this.box.y = box.y;
    this.box.width = box.width;
    this.box.height = box.height;
    this.x = x;
    this.y = y;
    this.stateKey = observation.stateKey;
    this.progress = observation.progress ?? 0;
    return observation;
  }

  private toPressed(buttons: number): Readonly<Record<string, boolean>> {
    return (this.pressedByMask[buttons] ??= Object.freeze(
      Object.fromEntries(this.game.buttons.map((name, bit) => [name, (buttons & (1 << bit)) !== 0])),
    ));
  }
}

const isTunnelling = ({ fault }: FaultEvent): boolean => fault === 'tunnelled';
const isLevelExit = ({ fault }: FaultEvent): boolean => fault === 'leftLevel';

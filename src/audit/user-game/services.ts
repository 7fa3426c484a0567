/** The API of the worker that audits one level of a user's game. */
import type { Clock } from '../../measure/clock.ts';
import type { ProgramReader, Source } from '../../user-code/module.ts';
import { Deadline } from '../../user-code/timeout.ts';
import type { LevelAuditor } from './level-auditor.ts';
import type { PackedInput } from './named-input.ts';
import type { LevelAuditOptions, LevelResult } from './result.ts';

/** The time between two results. It does not affect them. */
const SLICE_MS = 200;
/** A heartbeat is sent after this time, or after this many calls of the game's code. */
const HEARTBEAT_MS = 100;
export const HEARTBEAT_CALL_COUNT = 8192;

/** Sent before a call of the game's code, so it arrives even if that call hangs or ends the worker. */
export interface Heartbeat {
  callIndex: number;
  input: PackedInput;
}

export interface GameAuditListener {
  handleHeartbeat(heartbeat: Heartbeat): void;
  /** Sent when a traced call has returned. */
  handleReturn(): void;
}

export type GameAuditServices = ReturnType<typeof createGameAuditServices>;

export function createGameAuditServices(clock: Clock, listener: GameAuditListener, readProgram?: ProgramReader) {
  let auditor: LevelAuditor;
  const nativeRandom = Math.random;

  /** Comlink draws each message's id from `Math.random`, which during a call of the game is its seeded sequence. */
  function sendMessage(send: () => void): void {
    const gameRandom = Math.random;
    Math.random = nativeRandom;
    try {
      send();
    } finally {
      Math.random = gameRandom;
    }
  }

  /** Returns the function that precedes each call of the game's code. That returns whether the call is traced. */
  function createHeartbeatSender(traceStartIndex: number): () => boolean {
    let callIndex = -1;
    let nextIndex = 0;
    let nextMs = 0;
    return () => {
      callIndex++;
      const isTraced = callIndex >= traceStartIndex;
      if (!isTraced && callIndex < nextIndex && clock.now() < nextMs) return false;
      sendMessage(() => listener.handleHeartbeat({ callIndex, input: auditor.currentInput }));
      nextIndex = callIndex + HEARTBEAT_CALL_COUNT;
      nextMs = clock.now() + HEARTBEAT_MS;
      return isTraced;
    };
  }

  return {
    async listGameLevels(source: Source): Promise<string[]> {
      const { loadGameModule } = await import('./game-module.ts');
      return (await loadGameModule(source, readProgram)).levelNames;
    },

    /** With `traceStartIndex`, the code runs with guards, and every call from that index on sends a heartbeat. */
    async openGameAudit(
      source: Source,
      levelName: string,
      options: LevelAuditOptions,
      traceStartIndex?: number,
    ): Promise<void> {
      const { LevelAuditor } = await import('./level-auditor.ts');
      const { interceptGameCalls, loadGameModule } = await import('./game-module.ts');
      const deadline = traceStartIndex === undefined ? undefined : new Deadline(clock.now);
      const sendHeartbeat = createHeartbeatSender(traceStartIndex ?? Infinity);
      const createGame = interceptGameCalls(await loadGameModule(source, readProgram, deadline), (call) => {
        const isTraced = sendHeartbeat();
        const result = deadline ? deadline.run(call) : call();
        if (isTraced) sendMessage(() => listener.handleReturn());
        return result;
      });
      auditor = new LevelAuditor(createGame, levelName, options);
    },

    /** If `isCancelled` is true, the search ends and the findings so far are confirmed. */
    async advanceGameAudit(isCancelled: boolean): Promise<LevelResult & { hasMore: boolean }> {
      if (isCancelled) auditor.stop();
      const endMs = clock.now() + SLICE_MS;
      let hasMore = true;
      do hasMore = await auditor.advance();
      while (hasMore && clock.now() < endMs);
      return { ...auditor.getResult(), hasMore };
    },
  };
}

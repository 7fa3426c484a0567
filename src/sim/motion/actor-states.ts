import { createActorState, isInitialActorState, type ActorState } from '../../kit/character/actor.ts';

/** The states that differ from the initial one. */
export type SavedActorStates = [id: number, state: ActorState][];

/** The `ActorState` of each body under the `character` method, by id. */
export class ActorStates {
  private readonly states: (ActorState | undefined)[];
  private readonly usedIds: number[] = [];

  constructor(idCount: number) {
    this.states = Array.from({ length: idCount });
  }

  getState(id: number): ActorState {
    let state = this.states[id];
    if (!state) {
      state = this.states[id] = createActorState();
      this.usedIds.push(id);
    }
    return state;
  }

  /** Call when a body is teleported, as by the library's `space.place`. */
  resetState(id: number): void {
    const state = this.states[id];
    if (state && !isInitialActorState(state)) this.states[id] = createActorState();
  }

  save(): SavedActorStates {
    const saved: SavedActorStates = [];
    for (const id of this.usedIds) {
      const state = this.getState(id);
      if (!isInitialActorState(state)) saved.push([id, copyActorState(state)]);
    }
    return saved;
  }

  /** A snapshot from another motion method has no states. */
  load(saved: SavedActorStates = []): void {
    for (const id of this.usedIds) this.resetState(id);
    for (const [id, state] of saved) Object.assign(this.getState(id), copyActorState(state));
  }
}

const copyActorState = (state: ActorState): ActorState => ({ ...state, carrierIds: [...state.carrierIds] });

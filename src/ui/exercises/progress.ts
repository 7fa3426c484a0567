/** The page's single store of exercise progress. It does not import the editor, so the guide's contents can use it. */
import { useMemo } from 'react';
import { useStore } from 'zustand';
import { browserStorage } from '../../store/storage.ts';
import { EXERCISE_IDS } from './ids.ts';
import { createSavedWork, getStorageKey } from './saved-work.ts';

let work: ReturnType<typeof createSavedWork> | undefined;

export function getSavedWork() {
  if (work) return work;
  const channel = new BroadcastChannel('collision-lab/exercises');
  work = createSavedWork(browserStorage, () => channel.postMessage(null));
  const { load } = work;
  channel.addEventListener('message', () => void load());
  // A frozen page receives no broadcast messages.
  document.addEventListener('visibilitychange', () => document.hidden || void load());
  void load();
  return work;
}

/** An exercise is solved once some code has passed. That code is kept, whatever the editor holds now. */
export function useSolvedExercises(): ReadonlySet<string> {
  const solved = useStore(getSavedWork().state, ({ texts }) =>
    EXERCISE_IDS.filter((id) => texts[getStorageKey(id, 'passed')] !== undefined).join(),
  );
  return useMemo(() => new Set(solved ? solved.split(',') : []), [solved]);
}

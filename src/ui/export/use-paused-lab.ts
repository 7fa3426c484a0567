import { useEffect, useMemo, useState } from 'react';
import type { ReplayedTick } from '../../page-workers/replay-services.ts';
import type { LabState } from '../../store/state.ts';
import { useLab, useLabStore } from '../use-lab.ts';

export type PausedLab = LabState & Pick<ReplayedTick, 'frame' | 'metrics'>;

/** Pauses a playing scene until the component unmounts, and returns the lab's state. Null until a complete frame has arrived. */
export function usePausedLab(): PausedLab | null {
  const { state, actions } = useLabStore();
  const [wasPlaying] = useState(() => state.getState().playing);
  useEffect(() => {
    if (!state.getState().playing) return;
    actions.set({ playing: false });
    return () => actions.set({ playing: true });
  }, [state, actions]);
  // While paused, every frame arrives with its metrics.
  const metrics = useLab((lab) => lab.metrics);
  return useMemo(() => {
    const lab = state.getState();
    // The pause replaces a culled frame with a complete one. A run that has stopped with an error sends no other frame.
    if (!metrics || !lab.frame || (wasPlaying && lab.frame.isCulled)) return null;
    return { ...lab, frame: lab.frame, metrics };
  }, [state, metrics, wasPlaying]);
}

import { createExperimentSetup, createExperimentsStore, getBenchmarkableCode } from '../../store/experiments.ts';
import { browserStorage } from '../../store/storage.ts';
import { experimentWorkers } from '../../page-workers/web-workers.ts';
import { createViewStoreHooks, useLab } from '../use-lab.ts';

export const [useExperiments, useExperimentActions] = createViewStoreHooks((lab) =>
  createExperimentsStore(lab, experimentWorkers, browserStorage),
);

/** The plan that Run would execute, and the available algorithms and variables. */
export function useExperimentSetup() {
  const state = useExperiments((all) => all);
  const scene = useLab((lab) => lab.scene);
  return createExperimentSetup(state, scene, useLab(getBenchmarkableCode));
}

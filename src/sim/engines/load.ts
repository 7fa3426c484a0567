/** Loads each engine on demand. */
import { engines } from '../../catalog/engines.ts';
import { getErrorMessage } from '../../support/format.ts';
import type { Method, WorldSetup } from '../setup.ts';
import type { Simulation } from '../simulation.ts';
import type { EngineAdapter } from './engine.ts';

const ADAPTER_LOADERS: Record<string, () => Promise<{ default: () => EngineAdapter | Promise<EngineAdapter> }>> = {
  'npm:matter-js': () => import('./matter.ts'),
  'npm:planck': () => import('./planck.ts'),
  'npm:box2d3': () => import('./box2d3.ts'),
  'npm:rapier': () => import('./rapier.ts'),
  'npm:phaser-arcade': () => import('./phaser-arcade.ts'),
};

type SimulationFactory = (setup: WorldSetup, method: Method) => Simulation;

const loadPromises = new Map<string, Promise<void>>();
/** By engine id: the factory for its simulation, or the error message if loading failed. */
export const loadedEngines = new Map<string, SimulationFactory | string>();

async function loadEngine(id: string): Promise<void> {
  try {
    const [{ EngineSimulation }, module] = await Promise.all([import('./engine-simulation.ts'), ADAPTER_LOADERS[id]()]);
    const adapter = await module.default();
    loadedEngines.set(id, (setup, method) => new EngineSimulation(setup, method, adapter));
  } catch (error) {
    loadedEngines.set(id, `The engine could not be loaded (${getErrorMessage(error)}). Reload to try again.`);
  }
}

/**
 * Loads each engine in `ids` once, and ignores other ids. Resolves to whether any was not yet loaded. Never rejects.
 */
export async function loadEngines(ids: readonly string[]): Promise<boolean> {
  const pendingIds = engines.map(({ id }) => id).filter((id) => ids.includes(id) && !loadedEngines.has(id));
  for (const id of pendingIds) if (!loadPromises.has(id)) loadPromises.set(id, loadEngine(id));
  await Promise.all(pendingIds.map((id) => loadPromises.get(id)));
  return pendingIds.length > 0;
}

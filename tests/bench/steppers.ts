/** One scene in our `run` command and in other engines, behind one interface. */
import { engines } from '../../src/catalog/engines.ts';
import type { Point } from '../../src/kit/geometry/shapes.ts';
import { Timeline } from '../../src/live/time/timeline.ts';
import { STOPPED_CLOCK } from '../../src/measure/clock.ts';
import type { Scene } from '../../src/scene/schema.ts';
import { createWorldSetup } from '../../src/scene/setup.ts';
import { Bodies } from '../../src/sim/bodies.ts';
import type { EngineAdapter } from '../../src/sim/engines/engine.ts';
import { createEngineBody } from '../../src/sim/engines/engine-bodies.ts';
import { createLevelBodies } from '../../src/sim/engines/level-bodies.ts';
import { resolveOptions } from '../../src/support/options.ts';

export interface Stepper {
  step(): void;
  /** By body, in px/s. */
  getVelocities(): Point[];
  finish(): void;
}

/** The call that `run` repeats: the world's tick, the lane's search, the checks, the counts and the keyframes. */
export function createRunStepper(scene: Scene): Stepper {
  const timeline = new Timeline(scene, STOPPED_CLOCK);
  const [{ runner }] = timeline.lab.lanes;
  const { bodies } = runner.run.world;
  return {
    step: () => timeline.step(),
    getVelocities: () => Array.from(bodies.vx, (vx, i) => [vx, bodies.vy[i]]),
    finish() {
      if (runner.disagreedAt !== null || runner.suspended) throw new Error('Our lane was wrong or stopped');
    },
  };
}

/**
 * Its SIMD build, which the page does not ship, on one thread. A lock on rotation leaves a body its inertia, so
 * each bounce would lose what it puts into spin. Setting the inertia to 0 keeps the boxes elastic.
 */
async function loadBox2d(): Promise<EngineAdapter> {
  const { createEngineFactory } = await import('../../src/sim/engines/box2d3.ts');
  const b2 = await (await import('box2d3-wasm')).default();
  const elastic: typeof b2 = {
    ...b2,
    b2CreatePolygonShape(body, def, polygon) {
      const shape = b2.b2CreatePolygonShape(body, def, polygon);
      const mass = Object.assign(b2.b2Body_GetMassData(body), { rotationalInertia: 0 });
      b2.b2Body_SetMassData(body, mass);
      mass.delete();
      return shape;
    },
  };
  return { create: createEngineFactory(elastic) };
}

const ADAPTER_LOADERS: Record<string, () => Promise<EngineAdapter>> = {
  'Box2D 3': loadBox2d,
  Rapier: async () => (await import('../../src/sim/engines/rapier.ts')).default(),
  'matter-js': async () => (await import('../../src/sim/engines/matter.ts')).default(),
};
/** At the default thresholds of matter-js and Box2D, these boxes would stick together, which is other and slower work. */
const OPTIONS = { restingThresh: 0.001, restitutionThreshold: 0 };

/** A step is the engine's own call and nothing else: no body is read back. */
export async function createEngineStepper(name: string, scene: Scene): Promise<Stepper> {
  const setup = createWorldSetup(scene);
  const options = resolveOptions(engines.find(({ label }) => label === name)!.options, OPTIONS);
  const throwUnsupported = (remark: string): void => {
    // Some contacts are slower than any restitution threshold. The benchmark compares the bounce counts itself.
    if (remark.includes('do not bounce')) return;
    throw new Error(`${name} cannot have this scene. ${remark}`);
  };
  const engine = (await ADAPTER_LOADERS[name]()).create(setup, options, throwUnsupported);
  const bodies = new Bodies(setup.bodies, [...setup.bodies.keys()]);
  for (const definition of createLevelBodies(setup, options)) engine.add(definition);
  const handles = setup.bodies.map((_, i) => engine.add(createEngineBody(bodies, i, setup, options, throwUnsupported)));
  const state = { x: 0, y: 0, angle: 0, vx: 0, vy: 0, spin: 0 };
  return {
    step: () => engine.step(1 / setup.tickRate),
    getVelocities: () => handles.map((handle) => (engine.readState(handle, state), [state.vx, state.vy])),
    finish: () => engine.dispose?.(),
  };
}

import type { Control } from '../../sim/body-spec.ts';
import type { LevelScene } from './level-scene.ts';
import { addHero, addSwarm } from './add-bodies.ts';

/** The bodies to add to a level: a hero with this control style, or a swarm of this many bullets. */
export interface Addition {
  hero?: Control['style'];
  swarm?: number;
}

export function applyAddition(levelScene: LevelScene, { hero, swarm }: Addition, maxBodies: number) {
  if (hero) return addHero(levelScene, hero, maxBodies);
  return swarm ? addSwarm(levelScene, swarm, maxBodies) : levelScene.scene;
}

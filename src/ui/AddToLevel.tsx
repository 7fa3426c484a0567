import { InputError } from '../support/input-error.ts';
import { getDefaultSwarmSize, addHero, addSwarm } from '../scene/import/add-bodies.ts';
import type { Scene } from '../scene/schema.ts';
import { LIMITS } from '../support/limits.ts';
import { useActions, useLab } from './use-lab.ts';

const MAX_BODIES = LIMITS.bodiesInBrowser;
type Additions = Record<string, (scene: Scene) => Scene>;

const HERO_ADDITIONS: Additions = {
  'Add a platformer hero': (scene) => addHero(scene, 'platformer', MAX_BODIES),
  'Add a top-down hero': (scene) => addHero(scene, 'top-down', MAX_BODIES),
};
const SWARM_ADDITIONS: Additions = {
  'Add a swarm': (scene) => addSwarm(scene, getDefaultSwarmSize(scene), MAX_BODIES),
};

export default function AddToLevel() {
  return <AddButtons additions={{ ...HERO_ADDITIONS, ...SWARM_ADDITIONS }} />;
}

export function AddHero() {
  return <AddButtons additions={HERO_ADDITIONS} />;
}

function AddButtons({ additions }: { additions: Additions }) {
  const { editScene, offerUndo, set } = useActions();
  const scene = useLab((state) => state.scene);

  function applyAddition(transformScene: (scene: Scene) => Scene): void {
    try {
      if (editScene(transformScene(scene))) offerUndo('It was added, with viewports that suit it.');
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      set({ notice: `Nothing was added: ${error.message}.` });
    }
  }

  return Object.entries(additions).map(([label, transformScene]) => (
    <button key={label} className="button" onClick={() => applyAddition(transformScene)}>
      {label}
    </button>
  ));
}

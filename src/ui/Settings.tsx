import { useMemo } from 'react';
import { isStaticLevel } from '../scene/import/static-level.ts';
import { canOverlay } from '../scene/lanes.ts';
import type { LaneView } from '../scene/schema.ts';
import { isDeterminismScene, areLanesVisible, getView, type Layers } from '../store/state.ts';
import { LazyBoundary } from './controls/LazyBoundary.tsx';
import { Check } from './controls/Check.tsx';
import { createLazyComponent } from './lazy-component.tsx';
import { JobOptions, SceneSliders } from './SceneSliders.tsx';
import { useActions, useLab } from './use-lab.ts';
import { loadOnRender } from './controls/load-on-render.tsx';

const AddToLevel = loadOnRender(() => import('./AddToLevel.tsx'));
const AuditSide = loadOnRender(() => import('./audit/FindingsSidebar.tsx'));
const GameSide = loadOnRender(() => import('./game/GameSidebar.tsx'));
const ViewHelp = createLazyComponent('The help', async () => (await import('./ViewHelp.tsx')).ViewHelp);

const LAYERS: Record<keyof Layers, [label: string, help: string]> = {
  structure: ['Structure', 'The cells or nodes that the broad phase built in this tick.'],
  contacts: ['Contacts', 'Lights up the bodies that touch another.'],
  pairs: ['Pairs', 'A line between any two bodies whose boxes overlap.'],
  boxes: [
    'Bounding boxes',
    'The axis-aligned bounding box (AABB) around each body, which is all that a broad phase sees of it.',
  ],
  hashes: ['State hashes', 'A short code for each world. It is equal where the bodies are the same to the last bit.'],
};

export function Settings() {
  const isLive = useLab(areLanesVisible);
  const showsScene = useLab((state) => !['inspector', 'code', 'audit', 'game'].includes(getView(state)));
  const screen = useLab((state) => state.screen);
  return (
    <div className="settings">
      {isLive && <JobOptions />}
      {showsScene && <SceneSliders />}
      {isLive && <LessonReset />}
      {isLive && <LayerToggles />}
      {showsScene && <LevelSection />}
      {(screen === 'edit' || screen === 'code') && <ViewHelp view={screen} />}
      {/* The audit view loads the same modules, and reports a load failure itself. */}
      <LazyBoundary onError={() => {}}>
        {screen === 'audit' && <AuditSide />}
        {screen === 'game' && <GameSide />}
      </LazyBoundary>
    </div>
  );
}

/** A lesson's question and answer apply only to its original settings. Any edit clears `scene.expect`. */
function LessonReset() {
  const { openPreset } = useActions();
  const preset = useLab((state) => (state.scene.expect.length === 0 && !state.isWelcomeShown ? state.preset : null));
  if (!preset) return null;
  return (
    <p className="lesson-reset faint">
      You have changed the scene that the lesson starts from.{' '}
      <button className="chip" onClick={() => openPreset(preset)}>
        Reset the lesson
      </button>
    </p>
  );
}

/** Offers a hero or a swarm to a level of the user's that has neither. */
function LevelSection() {
  const { set } = useActions();
  const scene = useLab((state) => (state.preset === null ? state.scene : null));
  if (!useMemo(() => scene && isStaticLevel(scene), [scene])) return null;
  const notice = 'The buttons that add a hero or a swarm could not be loaded. Reload the page to try again.';
  return (
    <section className="stack" aria-labelledby="level-heading">
      <h2 id="level-heading">Level</h2>
      <LazyBoundary onError={() => set({ notice })}>
        <AddToLevel />
      </LazyBoundary>
    </section>
  );
}

function LayerToggles() {
  const { set, setOverlay } = useActions();
  const scene = useLab((state) => state.scene);
  const layers = useLab((state) => state.layers);
  const hasHashes = useLab(isDeterminismScene);
  const hasView = (view: LaneView): boolean => scene.lanes.some((lane) => lane.view === view);
  // Motion lanes are about moving bodies against static ones, which make no lasting pairs.
  const hasPairs = hasView('structure') || hasView('contacts');
  const isApplicable = {
    structure: hasView('structure'),
    contacts: hasPairs && !scene.job,
    pairs: hasPairs,
    boxes: true,
    hashes: !hasHashes,
  };
  const names = (Object.keys(LAYERS) as (keyof Layers)[]).filter((name) => isApplicable[name]);
  return (
    <section className="stack" aria-labelledby="show-heading">
      <h2 id="show-heading">Show</h2>
      {canOverlay(scene) && (
        <Check
          label="Overlay viewports"
          help="Every method in one viewport, as a trail in its colour."
          checked={scene.overlay}
          onChange={setOverlay}
        />
      )}
      {names.map((name) => (
        <Check
          key={name}
          label={LAYERS[name][0]}
          help={LAYERS[name][1]}
          checked={layers[name]}
          onChange={(isVisible) => set({ layers: { ...layers, [name]: isVisible } })}
        />
      ))}
    </section>
  );
}

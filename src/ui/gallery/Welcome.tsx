import { BookOpen, Flag, Gamepad2, GraduationCap } from 'lucide-react';
import { presets } from '../../scene/presets.ts';
import type { Scene } from '../../scene/schema.ts';
import { Button } from '../controls/Button.tsx';
import { Hint } from '../controls/Hint.tsx';
import { Panel } from '../controls/Panel.tsx';
import { createLazyComponent } from '../lazy-component.tsx';
import { useActions, useLab } from '../use-lab.ts';

const GameChecks = createLazyComponent('That list', async () => (await import('./GameChecks.tsx')).GameChecks);

const listAlgorithms = ({ lanes }: Scene): string =>
  lanes.map(({ view, broadPhase, narrowPhase }) => `${view} ${broadPhase} ${narrowPhase}`).join();

/** The first screen's text: what the viewports show, one thing to try, and the ways on. */
export function Welcome() {
  // The text names the algorithms that the page opens with.
  const hasInitialAlgorithms = useLab(
    ({ scene, openedScene }) => listAlgorithms(scene) === listAlgorithms(openedScene),
  );
  return (
    <section className="welcome stack" aria-label="Welcome">
      <h2>2D collision algorithms, side by side</h2>
      {hasInitialAlgorithms ? (
        <>
          <p>
            All four viewports run the same bodies. A grid, a quadtree and a BVH each find the pairs that might touch.
            SAT then tests which of them do.
          </p>
          <p className="welcome-try">
            <strong>Try:</strong> Drag the grid’s <strong>Cell size</strong> slider. It finds the same pairs with more
            or fewer AABB tests.
          </p>
        </>
      ) : (
        <p>Every viewport runs the same scene. The menu at the top of each one picks its algorithm.</p>
      )}
      <EntryPoints />
    </section>
  );
}

function EntryPoints() {
  const { set, openPreset } = useActions();
  return (
    <div className="welcome-links">
      <Hint text="A guide from boxes to trees, with live figures and code">
        <a className="button" href="?guide">
          <BookOpen aria-hidden />
          Learn
        </a>
      </Hint>
      <Button
        label="Compare"
        icon={Flag}
        hint="Benchmark every algorithm on this scene, for a verdict"
        onClick={() => set({ screen: 'experiments' })}
      />
      <Panel label="Check my game" icon={Gamepad2} text="Check my game">
        <GameChecks />
      </Panel>
      <Button
        label="Start the course"
        icon={GraduationCap}
        hint={`${presets.length} short lessons, each with a question to answer`}
        onClick={() => openPreset(presets[0].name)}
      />
    </div>
  );
}

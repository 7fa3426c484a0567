import { Maximize2, Minimize2, Settings2, X } from 'lucide-react';
import type { CSSProperties } from 'react';
import { getLaneColor } from '../../drawing/algorithm-colors.ts';
import type { Lane } from '../../scene/schema.ts';
import { IconButton } from '../controls/IconButton.tsx';
import { Panel } from '../controls/Panel.tsx';
import { createLazyComponent } from '../lazy-component.tsx';
import { useActions, useLab } from '../use-lab.ts';
import { Stage } from '../viewport/Stage.tsx';
import { AlgorithmMenu } from './AlgorithmMenu.tsx';
import { Funnel } from './Funnel.tsx';
import { ContactLegend, StateHash } from './HeaderMetrics.tsx';
import { LaneNotes } from './LaneNotes.tsx';
import { MainOption } from './MainOption.tsx';

const Captions = createLazyComponent('The labels', async () => (await import('./Captions.tsx')).Captions);
const LaneOptions = createLazyComponent('The options', async () => (await import('./LaneOptions.tsx')).LaneOptions);

/** `span` is the number of grid tracks that the panel covers. */
export function LanePanel({ lane, label, span }: { lane: Lane; label: string; span: number }) {
  const { set, removeLane } = useActions();
  const isMaximised = useLab((state) => state.maximised === lane.id);
  const isEmbedded = useLab((state) => state.isEmbedded);
  const color = useLab((state) => getLaneColor(lane, state.scene.lanes));
  const isOnlyLane = useLab((state) => state.scene.lanes.length === 1);
  return (
    <section className="lane" aria-label={label} style={{ '--lane': color, '--span': span } as CSSProperties}>
      <div className="lane-head row">
        <span className="swatch" />
        <AlgorithmMenu lane={lane} label={label} />
        {lane.view === 'contacts' ? <ContactLegend lane={lane} /> : <MainOption lane={lane} />}
        <StateHash lane={lane} />
        <Panel label={`Options for ${label}`} icon={Settings2}>
          <LaneOptions lane={lane} />
        </Panel>
        <IconButton
          label={isMaximised ? 'Show all viewports' : `Maximise ${label}`}
          icon={isMaximised ? Minimize2 : Maximize2}
          onClick={() => set({ maximised: isMaximised ? null : lane.id })}
        />
        {!isEmbedded && (
          <IconButton label={`Remove ${label}`} icon={X} disabled={isOnlyLane} onClick={() => removeLane(lane.id)} />
        )}
      </div>
      <div className="lane-notes" data-view={lane.view}>
        <div>
          <LaneNotes lane={lane} />
        </div>
      </div>
      <Stage lane={lane} label={label}>
        {lane.view === 'motion' && <Captions lane={lane} />}
      </Stage>
      <Funnel lane={lane} />
    </section>
  );
}

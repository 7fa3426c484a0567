import { useState, type ReactNode } from 'react';
import { isTemplate } from '../../user-code/template.ts';
import { getShownCode } from '../../store/code.ts';
import type { LabState } from '../../store/state.ts';
import { Segments } from '../controls/Segments.tsx';
import { useLab } from '../use-lab.ts';
import { loadOnRender } from '../controls/load-on-render.tsx';

const Listing = loadOnRender(() => import('../listing/Listing.tsx'));

const LISTINGS = { aabb: 'box-test', sat: 'sat', minkowski: 'gjk', gjk: 'gjk', sweep: 'slab-sweep' } as const;
const CHOICES = { lesson: 'This lesson’s code', own: 'Your own code' };

/** Returns the listing of a lesson whose topic has no template: neither a broad phase nor movement. */
function getListingId({ scene: { lesson, inspect, job, lanes } }: LabState) {
  if (!lesson?.topic) return undefined;
  if (inspect) return LISTINGS[inspect.view];
  if (job?.type === 'nms') return 'nms';
  const isNarrowPhaseLesson = lanes.every(({ view }) => view === 'contacts');
  return isNarrowPhaseLesson ? LISTINGS[lanes.at(-1)!.narrowPhase as keyof typeof LISTINGS] : undefined;
}

/** Shows the lesson's listing by default, or the editor (`children`) if the user has edited the code. */
export function LessonCode({ children }: { children: ReactNode }) {
  const id = useLab(getListingId);
  const hasUserCode = useLab((state) => !isTemplate(getShownCode(state)));
  const [selectedChoice, setSelectedChoice] = useState<keyof typeof CHOICES>(hasUserCode ? 'own' : 'lesson');
  if (!id) return children;
  return (
    <>
      <div className="code-head row">
        <Segments label="Whose code" value={selectedChoice} choices={CHOICES} onChange={setSelectedChoice} />
      </div>
      {selectedChoice === 'own' ? (
        children
      ) : (
        <div className="lesson-code">
          <Listing key={id} id={id} />
        </div>
      )}
    </>
  );
}

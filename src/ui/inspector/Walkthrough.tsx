import { useMemo, useState } from 'react';
import { computeFocusPoint } from '../../inspector/pair.ts';
import { ORIGIN } from '../../drawing/vectors.ts';
import { resolveStepIndex, VIEWS } from '../../inspector/views.ts';
import type { InspectorView } from '../../scene/schema.ts';
import { Handles, type EditablePair } from './Handles.tsx';
import { Picture } from './Picture.tsx';
import { Readout } from './Readout.tsx';
import { Stepper } from './Stepper.tsx';
import { WorldMarks } from './WorldMarks.tsx';

interface WalkthroughProps extends EditablePair {
  view: InspectorView;
  requestedStep: number | undefined;
  onStep(step: number): void;
}

/** One view of the pair, a step at a time. */
export function Walkthrough({ view, requestedStep, onStep, ...editablePair }: WalkthroughProps) {
  const { pair } = editablePair;
  const { explain, idea } = VIEWS[view];
  const explanation = useMemo(() => explain(pair), [explain, pair]);
  const last = explanation.stepCount - 1;
  const [isDragging, setDragging] = useState(false);
  const index = resolveStepIndex(view, explanation.stepCount, requestedStep);
  const step = explanation.step(index);

  return (
    <div className="walkthrough">
      <div className="pictures">
        <Picture name="The shapes" bounds={explanation.bounds} focus={computeFocusPoint(pair)} isDragging={isDragging}>
          {(pictureView) => (
            <Handles
              {...editablePair}
              view={pictureView}
              marks={step.marks}
              hasMove={view === 'sweep'}
              testsBoxes={view === 'sweep' || view === 'aabb'}
              onDraggingChange={setDragging}
            />
          )}
        </Picture>
        {explanation.differenceBounds && (
          <Picture name="Their difference" bounds={explanation.differenceBounds} focus={ORIGIN} isDragging={isDragging}>
            {(pictureView) => <WorldMarks marks={step.differenceMarks ?? []} view={pictureView} />}
          </Picture>
        )}
      </div>
      <Stepper
        index={index}
        last={last}
        caption={step.caption}
        onStep={(next) => onStep(next === last ? Infinity : next)}
      />
      <Readout idea={idea} explanation={explanation} step={step} />
    </div>
  );
}

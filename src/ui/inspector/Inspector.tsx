import { ArrowLeft, Download, Undo2 } from 'lucide-react';
import { useEffect, useMemo, useRef, useState } from 'react';
import { PAGE_PALETTE } from '../../drawing/palette.ts';
import { applyPlacement, type Inspected } from '../../inspector/inspected.ts';
import { IDENTITY_POSE, SIDES } from '../../inspector/pair.ts';
import { LETTERS } from '../../inspector/shared-marks.ts';
import { VIEWS } from '../../inspector/views.ts';
import { Button } from '../controls/Button.tsx';
import { IconButton } from '../controls/IconButton.tsx';
import { Segments } from '../controls/Segments.tsx';
import { createLazyComponent } from '../lazy-component.tsx';
import { useActions, useLab, useLabStore } from '../use-lab.ts';
import './inspector.css';
import './embedded.css';
import { useWindowEvent } from '../use-window-event.ts';
import { findOriginalPair, saveOriginalPair } from './original-pair.ts';
import { Walkthrough } from './Walkthrough.tsx';

const InspectorDialog = createLazyComponent(
  'The export dialog',
  async () => (await import('../export/InspectorDialog.tsx')).InspectorDialog,
);

/** One pair of shapes, and five ways to test it. */
export default function Inspector() {
  const inspected = useLab((state) => state.inspected);
  // A different pair resets the component's state. A different view of the same pair does not.
  const [opened, setOpened] = useState({ shape: inspected?.a, count: 0 });
  if (opened.shape !== inspected?.a) setOpened({ shape: inspected?.a, count: opened.count + 1 });
  return inspected && <OpenInspector key={opened.count} inspected={inspected} />;
}

function OpenInspector({ inspected }: { inspected: Inspected }) {
  const { state } = useLabStore();
  const { set } = useActions();
  const { a, b, move, names, view, placement, step } = inspected;
  const initialPlacement = { a: IDENTITY_POSE, b: IDENTITY_POSE, move };
  const updateInspected = (change: Partial<Inspected>): void =>
    set({ inspected: { ...state.getState().inspected!, ...change } });
  const [original] = useState(() => findOriginalPair(inspected, state.getState().scene));
  const [resetCount, setResetCount] = useState(0);
  const isEmbedded = useLab((lab) => lab.isEmbedded);
  const [isExporting, setExporting] = useState(false);
  const pair = useMemo(() => applyPlacement({ a, b, move, placement }), [a, b, move, placement]);
  const section = useRef<HTMLElement>(null);

  useEffect(() => {
    if (!state.getState().isEmbedded) saveOriginalPair(original, pair);
  }, [state, original, pair]);

  // The element that opened the inspector is unmounted, so the focus is lost. An iframe must not take its parent's
  // focus.
  useEffect(() => {
    if (document.hasFocus() && document.activeElement === document.body)
      section.current?.focus({ preventScroll: true });
  }, []);

  // A menu or tooltip that closes on this keydown calls preventDefault.
  useWindowEvent('keydown', (event) => event.key === 'Escape' && !event.defaultPrevented && set({ inspected: null }));

  return (
    <section ref={section} className="inspector view card" aria-label="Pair inspector" tabIndex={-1}>
      <header className="inspector-head row head">
        <Button label="Back to the scene" icon={ArrowLeft} onClick={() => set({ inspected: null })} />
        <Segments
          label="View"
          value={view}
          choices={VIEWS}
          onChange={(next) => updateInspected({ view: next, step: undefined })}
        />
        <p className="inspector-names">
          {SIDES.map((side, n) => (
            <span key={side} className="wrapping">
              <b style={{ color: PAGE_PALETTE[side] }}>{LETTERS[side]}</b> {names[n]}
            </span>
          ))}
        </p>
        <IconButton
          label="Put the shapes back"
          icon={Undo2}
          onClick={() => {
            updateInspected({
              a: original.a,
              b: original.b,
              move: original.move,
              isOriginal: true,
              placement: undefined,
              step: undefined,
            });
            setResetCount(resetCount + 1);
          }}
        />
        {!isEmbedded && <Button label="Export" icon={Download} compact onClick={() => setExporting(true)} />}
      </header>
      {isExporting && <InspectorDialog inspected={inspected} onClose={() => setExporting(false)} />}
      <Walkthrough
        key={`${view} ${resetCount}`}
        view={view}
        names={names}
        pair={pair}
        basePair={inspected}
        placement={placement ?? initialPlacement}
        onPlacementChange={(change) =>
          updateInspected({ placement: change(state.getState().inspected?.placement ?? initialPlacement) })
        }
        requestedStep={step}
        onStep={(next) => updateInspected({ step: next })}
      />
    </section>
  );
}

import { Columns2, Flag, LayoutTemplate, ListChecks, Route, ShieldAlert } from 'lucide-react';
import { USER_MOTION } from '../../catalog/motion-options.ts';
import { isSameCode } from '../../user-code/program.ts';
import { isTemplate, TEMPLATE_CODE } from '../../user-code/template.ts';
import { USER_BROAD_PHASE } from '../../scene/vocabulary.ts';
import { hasUntrustedCode } from '../../store/algorithm.ts';
import { getShownCode, getShownKind } from '../../store/code.ts';
import { Button } from '../controls/Button.tsx';
import { RunButton } from '../controls/RunButton.tsx';
import { Choice } from '../controls/Choice.tsx';
import { Menu } from '../controls/Menu.tsx';
import { useExperimentActions } from '../experiments/use-experiments.ts';
import { useActions, useLab } from '../use-lab.ts';
import { BoxSizePanel } from './BoxSizePanel.tsx';
import { LessonCode } from './LessonCode.tsx';
import { ProgramEditor } from './ProgramEditor.tsx';
import { useCode, useCodeActions } from './use-code.ts';
import { ParentSceneLink } from './ParentSceneLink.tsx';
import './code.css';

/** In px/tick. */
const MAX_SPEEDS = [4, 8, 16, 32, 64, 256].map((px) => ({ value: String(px), label: `Moves of up to ${px} px` }));

export default function CodeView() {
  const isUntrusted = useLab(hasUntrustedCode);
  return (
    <section className="code-view view" aria-label="Code">
      <ParentSceneLink />
      <LessonCode>
        {isUntrusted && <ConsentNotice />}
        <ProgramEditor tools={!isUntrusted && <CodeTools />} />
      </LessonCode>
    </section>
  );
}

function ConsentNotice() {
  const { trustCode, replace } = useCodeActions();
  const trustedCode = useLab((state) => state.trustedCode);
  const template = TEMPLATE_CODE[useLab(getShownKind)];
  const fileCount = 1 + Object.keys(useLab(getShownCode).files ?? {}).length;
  const hasUserCode = trustedCode !== null && !isTemplate(trustedCode);
  return (
    <div className="notice consent row wrap" role="alert">
      <ShieldAlert aria-hidden />
      <p>
        This code came with the scene, and has not been run. It runs in a sandbox, with no network and no access to your
        saved scenes. It can still slow or crash this tab, and falsify the results that are shown.
        {fileCount > 1 && ` It has ${fileCount} files, and you allow them all.`}
        {hasUserCode && ' It will take the place of your own code.'}
      </p>
      <Button label="Allow this code to run" onClick={() => trustCode()} />
      <Button
        label={hasUserCode ? 'Use my code instead' : 'Use the template instead'}
        onClick={() => replace(hasUserCode ? trustedCode : template)}
      />
    </div>
  );
}

function CodeTools() {
  const { trustCode, replace, check, cancel, showAsLane, setMaxSpeed } = useCodeActions();
  const { set, returnToParent } = useActions();
  const { benchmarkWith } = useExperimentActions();
  const isChecking = useCode((state) => state.isChecking);
  const maxSpeed = useCode((state) => state.maxSpeed);
  const code = useLab(getShownCode);
  const kind = useLab(getShownKind);
  const isMovement = kind === 'movement';
  function openAudit(): void {
    trustCode();
    // Closing a counterexample or a replay restores the user's level and its audit settings.
    returnToParent();
    set({ screen: 'audit' });
    set((state) => ({ audit: { ...state.audit, under: USER_MOTION }, isAuditRequested: true }));
  }
  function openBenchmark(): void {
    trustCode();
    // A counterexample has too few boxes to benchmark.
    returnToParent();
    set({ screen: 'experiments' });
    benchmarkWith(USER_BROAD_PHASE);
  }
  return (
    <>
      <RunButton
        label="Check"
        cancelLabel="Stop"
        icon={ListChecks}
        hint={`${isMovement ? 'Try it on many small levels' : 'Compare it with brute force'} (Ctrl or ⌘ + Enter)`}
        isRunning={isChecking}
        onRun={() => void check()}
        onCancel={cancel}
      />
      {isMovement && (
        <Choice
          label="Longest move to check"
          value={String(maxSpeed)}
          groups={[{ items: MAX_SPEEDS }]}
          onChange={(value) => setMaxSpeed(Number(value))}
        />
      )}
      {isMovement && <BoxSizePanel />}
      <Button
        label="Show in a viewport"
        icon={Columns2}
        hint="Run it live, beside the other viewports of this scene"
        onClick={showAsLane}
      />
      {isMovement && (
        <Button
          label="Audit it"
          icon={Route}
          hint="Search this scene’s level for where it breaks"
          onClick={openAudit}
        />
      )}
      {!isMovement && (
        <Button
          label="Benchmark it"
          icon={Flag}
          hint="Time it against every strategy and library on this scene"
          onClick={openBenchmark}
        />
      )}
      <Menu
        label="Templates"
        icon={LayoutTemplate}
        items={[
          {
            label: 'Reset to the template',
            disabled: isSameCode(code, TEMPLATE_CODE[kind]),
            onSelect: () => replace(TEMPLATE_CODE[kind]),
          },
          {
            label: isMovement ? 'Write a broad phase instead' : 'Write a movement function instead',
            onSelect: () => replace(TEMPLATE_CODE[isMovement ? 'broadPhase' : 'movement']),
          },
        ]}
      />
    </>
  );
}

import { CircleCheck, History, ListChecks, RotateCcw, Undo2 } from 'lucide-react';
import { useEffect, useId, useState } from 'react';
import { useStore } from 'zustand';
import { WorkerClient } from '../../workers/client.ts';
import { checkAnswer } from '../../user-code/exercises/check.ts';
import { STATEMENTS } from '../../user-code/exercises/statements.ts';
import type { Verdict } from '../../user-code/exercises/verdict.ts';
import { parseLocation } from '../../user-code/location.ts';
import type { UserCodeServices } from '../../user-code/services.ts';
import { experimentWorkers } from '../../page-workers/web-workers.ts';
import { Editor } from '../code/Editor.tsx';
import { Button } from '../controls/Button.tsx';
import { discardRepeatedClick } from '../controls/repeated-click.ts';
import { RunButton } from '../controls/RunButton.tsx';
import { FailureDetails, Headline } from './Findings.tsx';
import { EXERCISE_IDS, EXERCISE_TITLES, type ExerciseId } from './ids.ts';
import { getSavedWork } from './progress.ts';
import { getStorageKey } from './saved-work.ts';
import '../code/code.css';
import './exercise.css';

export default function Exercise({ id }: { id: string }) {
  const known = EXERCISE_IDS.find((other) => other === id);
  if (known) return <KnownExercise key={known} id={known} />;
  return (
    <p className="warning" role="alert">
      There is no exercise “{id}”. The exercises are {EXERCISE_IDS.join(', ')}.
    </p>
  );
}

const renderInlineCode = (text: string) =>
  text.split('`').map((part, n) => (n % 2 ? <code key={n}>{part}</code> : part));

function KnownExercise({ id }: { id: ExerciseId }) {
  const { task, rules, hint } = STATEMENTS[id];
  const isLoaded = useStore(getSavedWork().state, (state) => state.isLoaded);
  const heading = useId();
  return (
    <section className="exercise card" aria-labelledby={heading}>
      <h3 id={heading}>Exercise: {EXERCISE_TITLES[id]}</h3>
      <p>{renderInlineCode(task)}</p>
      <ul className="exercise-rules">
        {rules.map((rule) => (
          <li key={rule}>{renderInlineCode(rule)}</li>
        ))}
      </ul>
      <details>
        <summary>Hint</summary>
        <p>{renderInlineCode(hint)}</p>
      </details>
      {isLoaded ? <Workspace id={id} /> : <p className="faint">Loading your code…</p>}
    </section>
  );
}

function Workspace({ id }: { id: ExerciseId }) {
  const { name, starter } = STATEMENTS[id];
  const { state, save } = getSavedWork();
  const code = useStore(state, ({ texts }) => texts[getStorageKey(id, 'code')] ?? starter);
  const passed = useStore(state, ({ texts }) => texts[getStorageKey(id, 'passed')]);
  const previous = useStore(state, ({ texts }) => texts[getStorageKey(id, 'previous')]);
  const storageError = useStore(state, (current) => current.storageError);
  const [worker] = useState(() => new WorkerClient<UserCodeServices>(experimentWorkers));
  const [isChecking, setChecking] = useState(false);
  const [outcome, setOutcome] = useState<{ code: string; verdict: Verdict }>();
  const [editorError, setEditorError] = useState<string>();
  useEffect(() => () => worker.stop(), [worker]);

  async function runCheck(): Promise<void> {
    if (isChecking) return;
    setChecking(true);
    const verdict = await checkAnswer(worker, id, code);
    setChecking(false);
    if (verdict) setOutcome({ code, verdict });
    if (verdict?.kind === 'passed') void save(id, { passed: code });
    // Nondeterministic code can pass once and fail later.
    else if (verdict && verdict.kind !== 'error' && code === passed) void save(id, { passed: undefined });
  }

  function editCode(text: string): void {
    setEditorError(undefined);
    void save(id, { code: text });
  }

  /** The starter code is always available, so it never overwrites `previous`. */
  const replaceCode = (text: string): void =>
    void save(id, code === starter ? { code: text } : { code: text, previous: code });

  const verdict = outcome?.code === code ? outcome.verdict : undefined;
  // The last failure stays visible while the code is edited.
  const failure = outcome?.verdict.kind !== 'passed' && code !== passed ? outcome?.verdict : undefined;
  const shown = verdict ?? failure;
  const message = verdict && 'message' in verdict ? verdict.message : undefined;
  const canUndoReset = code === starter && previous !== undefined;
  return (
    <>
      <Editor
        code={code}
        label={`Your code for ${name}`}
        line={parseLocation(message ?? '')?.line}
        message={message}
        onChange={editCode}
        onFiles={([{ text }]) => replaceCode(text)}
        onReject={setEditorError}
        onSubmit={() => void runCheck()}
      />
      <div className="exercise-buttons row wrap">
        <RunButton
          label="Check"
          cancelLabel="Stop"
          icon={ListChecks}
          aria-keyshortcuts="Control+Enter Meta+Enter"
          isRunning={isChecking}
          onRun={() => void runCheck()}
          onCancel={() => worker.stop()}
        />
        <Button
          label={canUndoReset ? 'Undo reset' : 'Reset'}
          icon={canUndoReset ? Undo2 : RotateCcw}
          onClickCapture={discardRepeatedClick}
          disabled={code === starter && !canUndoReset}
          onClick={() => replaceCode(canUndoReset ? previous : starter)}
        />
        {code !== starter && previous !== undefined && previous !== code && previous !== passed && (
          <Button label="Swap with my previous code" icon={History} onClick={() => replaceCode(previous)} />
        )}
        {passed !== undefined && passed !== code && (
          <Button label="Restore the code that passed" icon={CircleCheck} onClick={() => replaceCode(passed)} />
        )}
      </div>
      {(editorError ?? storageError) && (
        <p className="warning" role="alert">
          {editorError ?? `Your work will not survive a reload: ${storageError}. Copy your code to keep it.`}
        </p>
      )}
      <output className="exercise-status">
        {isChecking ? (
          <span className="faint">Checking…</span>
        ) : (
          <Headline
            verdict={shown}
            isCurrent={shown === verdict}
            passed={passed === undefined ? undefined : passed === code ? 'this' : 'earlier'}
          />
        )}
      </output>
      {shown && <FailureDetails id={id} verdict={shown} />}
    </>
  );
}

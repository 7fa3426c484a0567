import { CircleCheck, CircleX } from 'lucide-react';
import { formatCount } from '../../support/format.ts';
import { STATEMENTS, WORKLOAD } from '../../user-code/exercises/statements.ts';
import type { Counterexample, Verdict } from '../../user-code/exercises/verdict.ts';
import { CasePicture, CaseLegend } from './CasePicture.tsx';
import type { ExerciseId } from './ids.ts';
import { computeCaseBounds } from '../../drawing/exercise-bounds.ts';
import { getBoxColor } from '../../drawing/exercise-marks.ts';
import { PAGE_PALETTE } from '../../drawing/palette.ts';

const HEADLINES = {
  error: 'Your code could not be checked.',
  throw: 'Your code threw an error.',
  endless: 'Your code did not finish.',
  result: 'That is the wrong kind of result.',
  wrong: 'Not yet.',
  slow: 'Not yet.',
};

/** A case has more boxes only if shrinking stopped early. */
const MAX_LISTED = 12;

const toSentence = (text: string): string =>
  text.charAt(0).toUpperCase() + text.slice(1) + (/[.?!]$/.test(text) ? '' : '.');

interface HeadlineProps {
  verdict?: Verdict;
  /** Whether the verdict is about the code that the editor holds. */
  isCurrent: boolean;
  /** Which code has passed, if any. */
  passed?: 'this' | 'earlier';
}

export function Headline({ verdict, isCurrent, passed }: HeadlineProps) {
  if (verdict && verdict.kind !== 'passed') {
    return (
      <>
        <CircleX className={isCurrent ? 'warning' : 'faint'} aria-hidden />
        <span>
          {isCurrent ? (
            <strong className="warning">{HEADLINES[verdict.kind]}</strong>
          ) : (
            <strong>The code has changed since this check.</strong>
          )}{' '}
          {toSentence(verdict.message)}
        </span>
      </>
    );
  }
  if (!verdict && passed !== 'this') {
    const earlier = passed ? 'You solved this earlier, with other code than this. ' : '';
    return <span className="faint">{earlier}Press Check to run it, or Ctrl or ⌘ + Enter in the editor.</span>;
  }
  return (
    <>
      <CircleCheck className="success" aria-hidden />
      <span>
        <strong className="success">Passed.</strong> This code was right in{' '}
        {verdict ? `all ${formatCount(verdict.cases)} cases.` : 'every case.'}
        {verdict?.steps !== undefined &&
          ` On ${formatCount(WORKLOAD.boxes)} boxes it took at most ${formatCount(verdict.steps)} steps.`}
      </span>
    </>
  );
}

export function FailureDetails({ id, verdict }: { id: ExerciseId; verdict: Verdict }) {
  if (verdict.kind === 'slow') return <StepCountBars {...verdict} />;
  return 'input' in verdict ? <FailingCase id={id} failure={verdict} /> : null;
}

function StepCountBars({ boxes, steps, isStopped }: Extract<Verdict, { kind: 'slow' }>) {
  const bars = [
    { role: 'expected', count: WORKLOAD.steps, label: `Allowed: ${formatCount(WORKLOAD.steps)} steps` },
    {
      role: 'actual',
      count: steps,
      label: `Your code: ${isStopped ? 'stopped after ' : ''}${formatCount(steps)} steps`,
    },
  ];
  return (
    <div className="exercise-work">
      {bars.map(({ role, count, label }) => (
        <div key={role} data-answer={role}>
          {label}
          <div className="exercise-bar" style={{ width: `${(100 * count) / steps}%` }} />
        </div>
      ))}
      <p>
        These boxes make {formatCount((boxes * (boxes - 1)) / 2)} pairs. A grid tests only the few that share a cell.
      </p>
    </div>
  );
}

function FailingCase({ id, failure }: { id: ExerciseId; failure: Counterexample }) {
  const { boxNames, listName } = STATEMENTS[id];
  const { input, expected, actual } = failure;
  const bounds = computeCaseBounds(failure);
  const answers = [
    { role: 'expected', title: 'Expected', answer: expected },
    { role: 'actual', title: 'Your code gave', answer: actual },
  ];
  return (
    <div className="exercise-failure">
      <div className="exercise-input">
        <strong>The smallest failing case found</strong>
        <ul>
          {input.boxes.slice(0, MAX_LISTED).map((box, n) => (
            <li key={n}>
              <span className="exercise-swatch" style={{ color: PAGE_PALETTE[getBoxColor(n)] }} />
              <code>
                {boxNames[n] ?? `${listName}[${n - boxNames.length}]`} = {'{ '}
                <span>
                  minX: {box.minX}, minY: {box.minY},
                </span>{' '}
                <span>
                  maxX: {box.maxX}, maxY: {box.maxY} {'}'}
                </span>
              </code>
            </li>
          ))}
          {input.boxes.length > MAX_LISTED && <li>and {formatCount(input.boxes.length - MAX_LISTED)} more</li>}
          {listName && input.boxes.length === boxNames.length && (
            <li>
              <code>{listName} = []</code>
            </li>
          )}
          {input.move && (
            <li>
              <code>
                dx = {input.move[0]}, dy = {input.move[1]}
              </code>
            </li>
          )}
          {input.cellSize && (
            <li>
              <code>cellSize = {input.cellSize}</code>
            </li>
          )}
        </ul>
      </div>
      {answers.map(({ role, title, answer }) => (
        <figure key={role} data-answer={role}>
          <figcaption>
            <strong>{title}</strong> <code>{answer.words}</code>
          </figcaption>
          <CasePicture
            color={role === 'expected' ? 'good' : 'bad'}
            input={input}
            annotations={answer.marks}
            bounds={bounds}
            label={`${title}: ${answer.words}`}
          />
        </figure>
      ))}
      <CaseLegend bounds={bounds} input={input} annotations={[...expected.marks, ...actual.marks]} />
    </div>
  );
}

import { ChevronFirst, ChevronLast, ChevronLeft, ChevronRight } from 'lucide-react';
import { useMemo, useState } from 'react';
import type { Figure } from '../../listing/figure.ts';
import { recordSteps, type SteppedListing } from '../../listing/record.ts';
import { CodePane } from './CodePane.tsx';
import { Picture } from './Picture.tsx';

export function Stepper({ listing, figure }: { listing: SteppedListing; figure: Figure }) {
  const [input, setInput] = useState(listing.input);
  // Infinity selects the last step, even while a drag changes the step count.
  const [requestedIndex, setRequestedIndex] = useState(0);
  const { steps, result } = useMemo(() => recordSteps(listing, figure, input), [listing, figure, input]);
  const lastIndex = steps.length - 1;
  const index = Math.min(requestedIndex, lastIndex);
  const step = steps[index];
  const goToStep = (target: number): void => setRequestedIndex(target >= lastIndex ? Infinity : Math.max(0, target));
  const position = `Step ${index + 1} of ${steps.length}`;

  // The buttons are never `disabled`, which would drop the keyboard's focus at either end.
  return (
    <>
      <div className="listing-controls">
        <button aria-label="First step" title="First step" aria-disabled={index === 0} onClick={() => goToStep(0)}>
          <ChevronFirst aria-hidden />
        </button>
        <button aria-disabled={index === 0} onClick={() => goToStep(index - 1)}>
          <ChevronLeft aria-hidden />
          Back
        </button>
        <button className="listing-next" aria-disabled={index === lastIndex} onClick={() => goToStep(index + 1)}>
          Next
          <ChevronRight aria-hidden />
        </button>
        <button
          aria-label="Last step"
          title="Last step"
          aria-disabled={index === lastIndex}
          onClick={() => goToStep(lastIndex)}
        >
          <ChevronLast aria-hidden />
        </button>
        <div className="listing-scrubber">
          <input
            type="range"
            aria-label="Step"
            aria-valuetext={position}
            max={lastIndex}
            value={index}
            onChange={({ target }) => goToStep(target.valueAsNumber)}
          />
          <span>{position}</span>
        </div>
      </div>
      <p className="listing-explanation" aria-live="polite">
        {step.text}
      </p>
      <div className="listing-body">
        <div className="listing-side">
          <Picture figure={figure} input={input} marks={step.marks} onChange={setInput} />
          <p className="listing-hint">
            Drag a shape, or use Tab and the arrows.{' '}
            <button aria-disabled={input === listing.input} onClick={() => setInput(listing.input)}>
              Reset
            </button>
          </p>
          <p className="listing-result">
            <strong>Result:</strong> {figure.describeResult(result)}
          </p>
        </div>
        <CodePane lines={listing.lines} step={step} />
      </div>
    </>
  );
}

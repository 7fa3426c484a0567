import { ChevronLeft, ChevronRight } from 'lucide-react';
import { Slider } from '../controls/Slider.tsx';

interface StepperProps {
  index: number;
  last: number;
  caption: string;
  onStep(index: number): void;
}

/** The buttons wrap around, so that a focused button never becomes disabled. */
export function Stepper({ index, last, caption, onStep }: StepperProps) {
  const stepLabel = `Step ${index + 1} of ${last + 1}`;
  return (
    <div className="stepper">
      {last > 0 && (
        <div className="group">
          <button className="button" aria-label="Previous step" onClick={() => onStep(index > 0 ? index - 1 : last)}>
            <ChevronLeft aria-hidden />
          </button>
          <button className="button primary" onClick={() => onStep(index < last ? index + 1 : 0)}>
            {index < last ? 'Next' : 'Again'}
            <ChevronRight aria-hidden />
          </button>
          <Slider label="Step" max={last} value={index} valueText={stepLabel} onChange={onStep} />
          <span className="faint">{stepLabel}</span>
        </div>
      )}
      <output aria-label="Caption">{caption}</output>
    </div>
  );
}

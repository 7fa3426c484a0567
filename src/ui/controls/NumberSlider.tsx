import type { ReactNode } from 'react';
import { formatQuantity } from '../../support/format.ts';
import type { NumberOption } from '../../support/options.ts';
import { Term } from './Hint.tsx';
import { computeSliderStops } from './slider-stops.ts';
import { Slider } from './Slider.tsx';

interface TrackProps {
  spec: NumberOption;
  value: number;
  /** The accessible name. It defaults to `spec.label`. */
  label?: string;
  onChange(value: number): void;
}

/** A slider without a visible label or value. */
export function Track({ spec, value, label = spec.label, onChange }: TrackProps) {
  const stops = computeSliderStops(spec, value);
  return (
    <Slider
      label={label}
      max={stops.length - 1}
      value={stops.indexOf(value)}
      valueText={formatQuantity(spec, value)}
      onChange={(index) => onChange(stops[index])}
    />
  );
}

/** A slider under its name and value. `children` go beside the value. */
export function NumberSlider({ children, ...track }: TrackProps & { children?: ReactNode }) {
  const { spec, value } = track;
  return (
    <div className="field">
      <div className="field-head row">
        <Term help={spec.help}>{spec.label}</Term>
        {children}
        <span>{formatQuantity(spec, value)}</span>
      </div>
      <Track {...track} />
    </div>
  );
}

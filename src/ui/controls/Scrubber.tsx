import { useRef, type ReactNode } from 'react';
import { Slider } from './Slider.tsx';

interface ScrubberProps {
  label: string;
  value: number;
  max: number;
  /** `isDragged` is false for a key press. */
  onChange(value: number, isDragged: boolean): void;
  onRelease?(): void;
  /** Markers, rendered above the track. */
  children?: ReactNode;
}

/** A full-width slider over the integers from 0 to `max`. */
export function Scrubber({ label, value, max, onChange, onRelease, children }: ScrubberProps) {
  const isPointerDown = useRef(false);
  return (
    <div className="scrubber">
      <Slider
        label={label}
        max={Math.max(1, max)}
        value={Math.min(value, max)}
        onChange={(nextValue) => onChange(Math.min(nextValue, max), isPointerDown.current)}
        onPointerDown={() => (isPointerDown.current = true)}
        onLostPointerCapture={() => {
          isPointerDown.current = false;
          onRelease?.();
        }}
      />
      <div className="scrubber-marks">{children}</div>
    </div>
  );
}

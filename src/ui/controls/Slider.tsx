import { Slider as Radix } from 'radix-ui';

interface SliderProps extends Pick<Radix.SliderProps, 'max' | 'onPointerDown' | 'onLostPointerCapture'> {
  label: string;
  value: number;
  valueText?: string;
  onChange(value: number): void;
}

/** A slider over the integers from 0 to `max`. */
export function Slider({ label, value, valueText, onChange, ...rest }: SliderProps) {
  return (
    <Radix.Root className="slider row" value={[value]} onValueChange={([nextValue]) => onChange(nextValue)} {...rest}>
      <Radix.Track className="slider-track">
        <Radix.Range className="slider-range" />
      </Radix.Track>
      <Radix.Thumb className="slider-thumb" aria-label={label} aria-valuetext={valueText} />
    </Radix.Root>
  );
}

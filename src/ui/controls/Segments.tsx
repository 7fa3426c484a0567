import { ToggleGroup } from 'radix-ui';

interface SegmentsProps<T extends string> {
  label: string;
  value: T;
  choices: Record<T, string | { label: string }>;
  onChange(value: NoInfer<T>): void;
}

/** A segmented control. */
export function Segments<T extends string>({ label, value, choices, onChange }: SegmentsProps<T>) {
  return (
    <ToggleGroup.Root
      type="single"
      className="segments"
      aria-label={label}
      value={value}
      onValueChange={(next) => next && onChange(next as T)}
    >
      {Object.entries<string | { label: string }>(choices).map(([choice, text]) => (
        <ToggleGroup.Item key={choice} value={choice}>
          {typeof text === 'string' ? text : text.label}
        </ToggleGroup.Item>
      ))}
    </ToggleGroup.Root>
  );
}

import type { ReactNode } from 'react';

/** A row of the export dialog. `children` have their own accessible names, so `label` is only visual. */
export function Field({ label, children }: { label: string; children: ReactNode }) {
  return (
    <div className="export-field row">
      <span className="faint" aria-hidden>
        {label}
      </span>
      {children}
    </div>
  );
}

/** A titled group of checkboxes or rows. */
export function FieldGroup({ label, children }: { label: string; children: ReactNode }) {
  return (
    <fieldset className="export-group">
      <legend className="faint">{label}</legend>
      {children}
    </fieldset>
  );
}

interface NumberInputProps {
  label: string;
  /** NaN while the input is empty. */
  value: number;
  min: number;
  max: number;
  onChange(value: number): void;
}

/** Reports every keystroke, including values outside `min` and `max`, which the caller validates. */
export function NumberInput({ label, value, onChange, ...range }: NumberInputProps) {
  return (
    <input
      type="number"
      aria-label={label}
      value={Number.isNaN(value) ? '' : value}
      onChange={({ target }) => onChange(target.valueAsNumber)}
      {...range}
    />
  );
}

import { Check as Tick } from 'lucide-react';
import { Checkbox } from 'radix-ui';
import { useId } from 'react';
import { Hint } from './Hint.tsx';

interface CheckProps {
  label: string;
  help?: string;
  checked: boolean;
  disabled?: boolean;
  onChange(checked: boolean): void;
}

export function Check({ label, help, checked, disabled, onChange }: CheckProps) {
  const id = useId();
  const check = (
    <div className="check row">
      <Checkbox.Root
        id={id}
        checked={checked}
        disabled={disabled}
        onCheckedChange={(state) => onChange(state === true)}
      >
        <Checkbox.Indicator asChild>
          <Tick aria-hidden />
        </Checkbox.Indicator>
      </Checkbox.Root>
      <label htmlFor={id}>{label}</label>
    </div>
  );
  return help ? <Hint text={help}>{check}</Hint> : check;
}

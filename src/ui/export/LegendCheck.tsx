import { Check } from '../controls/Check.tsx';
import { FieldGroup } from './Field.tsx';

export function LegendCheck(props: { checked: boolean; onChange(checked: boolean): void }) {
  return (
    <FieldGroup label="Include">
      <Check label="Legend" {...props} />
    </FieldGroup>
  );
}

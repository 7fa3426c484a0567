import { ChartLine } from 'lucide-react';
import { DEFAULT_CURVES_RULE, listCurveIds } from '../../charts/experiments/curve-selection.ts';
import type { Result } from '../../experiments/result.ts';
import { getCandidateEntry } from '../../experiments/stages.ts';
import { Button } from '../controls/Button.tsx';
import { Check } from '../controls/Check.tsx';
import { Panel } from '../controls/Panel.tsx';

interface CurvePickerProps {
  result: Result;
  shownIds: string[];
  /** `undefined` restores the default selection. */
  onChange(ids: string[] | undefined): void;
}

/** Chooses the algorithms that a curve chart draws. */
export function CurvePicker({ result, shownIds, onChange }: CurvePickerProps) {
  const ids = listCurveIds(result);
  if (ids.length < 2) return null;
  return (
    <Panel label="Curves" icon={ChartLine} text={`${shownIds.length} of ${ids.length} curves`}>
      <div className="group">
        <Button label="Show all" onClick={() => onChange(ids)} />
        <Button label="Show the default" onClick={() => onChange(undefined)} />
      </div>
      <div>
        {ids.map(getCandidateEntry).map(({ id, label, explanation }) => (
          <Check
            key={id}
            label={label}
            help={explanation}
            checked={shownIds.includes(id)}
            disabled={shownIds.length === 1 && shownIds[0] === id}
            onChange={(isChecked) => onChange(isChecked ? [...shownIds, id] : shownIds.filter((other) => other !== id))}
          />
        ))}
      </div>
      <p className="faint">{DEFAULT_CURVES_RULE}</p>
    </Panel>
  );
}

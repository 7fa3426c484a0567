import { getLaneLabels } from '../../scene/lanes.ts';
import type { Lane } from '../../scene/schema.ts';
import { Check } from '../controls/Check.tsx';
import { FieldGroup } from './Field.tsx';
import { LegendCheck } from './LegendCheck.tsx';
import type { ViewportOptions } from './viewport-options.ts';

interface ViewportFieldsProps {
  lanes: Lane[];
  options: ViewportOptions;
  onChange(change: Partial<ViewportOptions>): void;
}

/** The choice of viewports, and of the legend. */
export function ViewportFields({ lanes, options: { laneIds, hasLegend }, onChange }: ViewportFieldsProps) {
  const labels = getLaneLabels(lanes);
  return (
    <>
      {lanes.length > 1 && (
        <FieldGroup label="Viewports">
          {lanes.map(({ id }, index) => (
            <Check
              key={id}
              label={labels[index]}
              checked={laneIds.includes(id)}
              onChange={(checked) =>
                onChange({ laneIds: checked ? [...laneIds, id] : laneIds.filter((other) => other !== id) })
              }
            />
          ))}
        </FieldGroup>
      )}
      <LegendCheck checked={hasLegend} onChange={(checked) => onChange({ hasLegend: checked })} />
    </>
  );
}

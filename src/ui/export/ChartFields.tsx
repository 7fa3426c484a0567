import {
  CHART_TYPES,
  DEFAULT_SCALES,
  PANELS,
  SCALES,
  type ChartControls,
  type ChartOptions,
  type Series,
} from '../../charts/chart-options.ts';
import { Check } from '../controls/Check.tsx';
import { Segments } from '../controls/Segments.tsx';
import { Field, FieldGroup } from './Field.tsx';

export type ChartFieldValues = Required<Omit<ChartOptions, 'chart' | 'scale'>> & Pick<ChartOptions, 'chart' | 'scale'>;

interface ChartFieldsProps {
  controls: ChartControls;
  series: Series[];
  values: ChartFieldValues;
  onChange(change: ChartOptions): void;
}

const setMembership = <T,>(items: T[], item: T, isMember: boolean): T[] =>
  isMember ? [...items, item] : items.filter((other) => other !== item);

/** The fields of a chart. Those that would not change the selected panels are omitted. */
export function ChartFields({ controls, series, values, onChange }: ChartFieldsProps) {
  const { chart, scale, panels, hasVerdict, hasMethod } = values;
  // In the live comparison, which has a chart type, faults are linear bars. Elsewhere they are a heat map.
  const hasScale = panels.some((panel) => panel !== 'winners' && !(panel === 'faults' && chart));
  const scaleLabel = controls.panels.includes('time') ? 'Scale' : 'Colours';
  return (
    <>
      {chart && panels.includes('time') && (
        <Field label="Chart">
          <Segments
            label="Chart"
            value={chart}
            choices={CHART_TYPES}
            onChange={(next) => onChange({ chart: next, scale: DEFAULT_SCALES[next] })}
          />
        </Field>
      )}
      {scale && hasScale && (
        <Field label={scaleLabel}>
          <Segments label={scaleLabel} value={scale} choices={SCALES} onChange={(next) => onChange({ scale: next })} />
        </Field>
      )}
      <FieldGroup label="Include">
        <div className="export-checks">
          {controls.panels.length > 1 &&
            controls.panels.map((panel) => (
              <Check
                key={panel}
                {...PANELS[panel]}
                checked={panels.includes(panel)}
                onChange={(checked) => onChange({ panels: setMembership(panels, panel, checked) })}
              />
            ))}
          <Check
            label="Verdict"
            help="Draws the conclusion above the chart. It is always in the file’s metadata."
            checked={hasVerdict}
            onChange={(checked) => onChange({ hasVerdict: checked })}
          />
          <Check
            label="Method"
            help="Draws how it was measured below the chart. It is always in the file’s metadata."
            checked={hasMethod}
            onChange={(checked) => onChange({ hasMethod: checked })}
          />
        </div>
      </FieldGroup>
      {series.length > 1 && <AlgorithmChecks series={series} shownIds={values.shownIds} onChange={onChange} />}
    </>
  );
}

function AlgorithmChecks({
  series,
  shownIds,
  onChange,
}: Pick<ChartFieldsProps, 'series' | 'onChange'> & { shownIds: string[] }) {
  const areAllShown = shownIds.length === series.length;
  return (
    <FieldGroup label="Algorithms">
      <div className="export-checks">
        {series.map(({ id, label }) => (
          <Check
            key={id}
            label={label}
            checked={shownIds.includes(id)}
            onChange={(checked) => onChange({ shownIds: setMembership(shownIds, id, checked) })}
          />
        ))}
      </div>
      <button className="chip" onClick={() => onChange({ shownIds: areAllShown ? [] : series.map(({ id }) => id) })}>
        {areAllShown ? 'Select none' : 'Select all'}
      </button>
    </FieldGroup>
  );
}

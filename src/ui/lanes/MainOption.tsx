import type { Lane } from '../../scene/schema.ts';
import { formatSetting } from '../../support/format-settings.ts';
import type { NumberOption } from '../../support/options.ts';
import { Track } from '../controls/NumberSlider.tsx';
import { listLaneOptions, useNumberOption, type FieldProps } from './option-fields.ts';
import { useLaneMetrics } from './use-lane-metrics.ts';

/** A header slider for the displayed algorithm's first option, or its summary if that option is not numeric. */
export function MainOption({ lane }: { lane: Lane }) {
  const summary = useLaneMetrics(lane)?.summary;
  const [name, spec] = listLaneOptions(lane, lane.view, false)[0] ?? [];
  return (
    <div className="main-option row faint">
      {name && spec && 'slider' in spec ? (
        <MainSlider lane={lane} name={name} spec={spec} summary={summary} />
      ) : (
        <span className="wrapping">{summary}</span>
      )}
    </div>
  );
}

function MainSlider({ summary, ...props }: FieldProps<NumberOption> & { summary: string | undefined }) {
  const { value, isAutomatic, hasValue, onChange } = useNumberOption(props);
  return (
    <>
      <Track spec={props.spec} value={value} onChange={onChange} />
      <span className="wrapping">
        {summary || (hasValue ? formatSetting(props.spec, value) : props.spec.label)}
        {isAutomatic && ' (auto)'}
      </span>
    </>
  );
}

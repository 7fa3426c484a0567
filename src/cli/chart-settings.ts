/** Validates the chart flags against an experiment, and converts them to `ChartOptions`. */
import type { ChartOptions, Panel } from '../charts/chart-options.ts';
import { getExperimentControls } from '../charts/experiments/controls.ts';
import type { FileFormat } from '../charts/experiments/formats.ts';
import type { Plan } from '../experiments/result.ts';
import { InputError, quoteValue } from '../support/input-error.ts';
import type { ChartFlags } from './chart-flags.ts';

const VALUE_FLAGS = ['figure', 'title', 'width', 'height', 'theme', 'chart', 'scale', 'panels', 'show'] as const;
const NEGATED_FLAGS = ['verdict', 'method'] as const;

/** Throws an InputError if a chart flag is given and `format`, that of `--out`, is not an image. */
export function checkChartFormat(flags: ChartFlags, format: FileFormat | undefined): void {
  const [givenFlag] = [
    ...VALUE_FLAGS.filter((name) => flags[name] !== undefined),
    ...NEGATED_FLAGS.filter((name) => flags[name] === false).map((name) => `no-${name}`),
  ];
  if (givenFlag && format !== 'svg' && format !== 'png')
    throw new InputError(
      `--${givenFlag} needs --out with a .svg or .png file${format ? `, found a .${format} file` : ''}`,
    );
}

/** Throws an InputError for a flag that does not apply to `plan`. */
export function createChartOptions(flags: ChartFlags, plan: Plan): ChartOptions {
  const { title, width, height, theme, chart, scale, figure, verdict = true, method = true, show } = flags;
  const controls = getExperimentControls(plan);
  if (scale && !controls.scale)
    throw new InputError('--scale does not apply to a map of winners, which has no value axis');
  checkChoices('--panels', flags.panels, controls.panels);
  checkChoices('--show', show, plan.contestants);
  const panels = flags.panels as Panel[] | undefined;
  if (panels && chart && !panels.includes('time')) throw new InputError('--chart needs the panel time');
  if (scale && String(panels) === 'winners') throw new InputError('--scale does not apply to the panel winners');
  const paragraphs = { hasVerdict: verdict && !figure, hasMethod: method && !figure };
  return { title, width, height, theme, chart, scale, panels, shownIds: show, ...paragraphs };
}

function checkChoices(flag: string, values: string[] = [], choices: string[]): void {
  const unknownValue = values.find((value) => !choices.includes(value));
  if (unknownValue !== undefined)
    throw new InputError(`${flag}: expected some of ${choices.join(', ')}, found ${quoteValue(unknownValue)}`);
}

/** The flags that shape the chart which an experiment writes with `--out`. */
import { Option, type Command } from 'commander';
import { CHART_TYPES, PANELS, SCALES, type ChartOptions } from '../charts/chart-options.ts';
import { splitList } from './arguments.ts';
import { addFigureFlags } from './figure-flags.ts';

export interface ChartFlags extends Pick<ChartOptions, 'title' | 'width' | 'height' | 'theme' | 'chart' | 'scale'> {
  figure?: boolean;
  verdict?: boolean;
  method?: boolean;
  panels?: string[];
  show?: string[];
}

export function addChartFlags(command: Command): Command {
  const panelNames = Object.keys(PANELS).filter((name) => name !== 'history');
  command
    .option('--figure', 'draw the chart alone, and keep the verdict and the method in its metadata')
    .option('--no-verdict', 'do not draw the verdict')
    .option('--no-method', 'do not draw the method');
  return addFigureFlags(command)
    .addOption(
      new Option('--scale <scale>', "the scale of the values, or of a map's colours").choices(Object.keys(SCALES)),
    )
    .option('--panels <names>', `the panels to draw, with commas between: ${panelNames.join(', ')}`, splitList)
    .option('--show <ids>', 'the algorithms to draw, with commas between (default: all that are measured)', splitList);
}

export const addChartTypeFlag = (command: Command): Command =>
  command.addOption(
    new Option('--chart <type>', 'how times are drawn (default: box)').choices(Object.keys(CHART_TYPES)),
  );

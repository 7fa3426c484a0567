import { createColumns, DETAILS, type Column, type ColumnName } from '../../charts/comparison-table.ts';
import { FAULT_NAMES, FAULTS } from '../../detectors/faults.ts';
import { groupByPhase, PHASES, type Phase } from '../../live/phases.ts';
import { isMentionedInLesson } from '../../scene/lesson.ts';
import type { Scene } from '../../scene/schema.ts';
import { Term } from '../controls/Hint.tsx';
import { TERMS, WORK_TERMS } from '../terms.ts';
import { LaneSwatch } from '../lanes/LaneSwatch.tsx';
import { useLab } from '../use-lab.ts';

const MEAN_COLUMNS: readonly ColumnName[] = ['possible', 'allowed', 'pairs', 'contacts'];

function getColumnHelp(column: ColumnName, phase: Phase): string {
  if (column === 'work') return WORK_TERMS[phase];
  if (column === 'faults') return FAULT_NAMES.map((name) => `${FAULTS[name].label}: ${FAULTS[name].help}`).join('\n');
  return MEAN_COLUMNS.includes(column) ? `${TERMS[column]} The mean per tick.` : TERMS[column];
}

const TIME_COLUMNS: readonly ColumnName[] = ['median', 'p95', 'standing'];

/**
 * Detail columns are hidden in a narrow table unless the lesson mentions them. Each viewport's time tooltip repeats
 * them.
 */
const isDetail = ({ name, label }: Column, scene: Scene): true | undefined =>
  (DETAILS.includes(name) && !isMentionedInLesson(scene, label)) || undefined;

/** A table for each phase, because times of different phases are never ranked against each other. */
export function Table() {
  const metrics = useLab((state) => state.metrics);
  const scene = useLab((state) => state.scene);
  return (
    <div className="tables">
      {metrics &&
        groupByPhase(metrics.lanes).map(([phase, lanes]) => {
          // A scene that loops after a tick or two is never timed.
          const isUntimed = phase === 'motion' && lanes.every(({ timing }) => !timing);
          const columns = createColumns(phase, metrics).filter(
            ({ name }) => !isUntimed || !TIME_COLUMNS.includes(name),
          );
          return (
            <table key={phase} aria-label={PHASES[phase].label} data-phase={phase}>
              <thead>
                <tr>
                  <th scope="col">{PHASES[phase].label}</th>
                  {columns.map((column) => (
                    <th scope="col" key={column.name} data-column={column.name} data-detail={isDetail(column, scene)}>
                      <Term help={getColumnHelp(column.name, phase)}>{column.label}</Term>
                    </th>
                  ))}
                </tr>
              </thead>
              <tbody>
                {lanes.map((lane) => (
                  <tr key={lane.lane.id} data-standing={lane.disagreedAt === null ? lane.rank?.standing : 'wrong'}>
                    <th scope="row">
                      <LaneSwatch lane={lane.lane} />
                      {lane.label}
                    </th>
                    {columns.map((column) => (
                      <td key={column.name} data-column={column.name} data-detail={isDetail(column, scene)}>
                        {column.text(lane)}
                      </td>
                    ))}
                  </tr>
                ))}
              </tbody>
            </table>
          );
        })}
    </div>
  );
}

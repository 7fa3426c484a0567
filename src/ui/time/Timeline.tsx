import { Footprints, StepBack } from 'lucide-react';
import { useState, type CSSProperties } from 'react';
import { getLaneColor } from '../../drawing/algorithm-colors.ts';
import { FAULTS } from '../../detectors/faults.ts';
import type { History, TimeMark } from '../../live/time/history.ts';
import { canStepThrough, getLaneLabels } from '../../scene/lanes.ts';
import { formatCount, pluralizeNoun } from '../../support/format.ts';
import { Button } from '../controls/Button.tsx';
import { Hint, Term } from '../controls/Hint.tsx';
import { IconButton } from '../controls/IconButton.tsx';
import { Scrubber } from '../controls/Scrubber.tsx';
import { useActions, useLab } from '../use-lab.ts';

/** The timeline is divided into this many slots, and each shows only its first mark, so that marks do not overlap. */
const MARK_SLOTS = 80;

export function Timeline() {
  const { seek, stepBack, setStepping } = useActions();
  const tick = useLab((state) => state.metrics?.tick ?? 0);
  const history = useLab((state) => state.history);
  const canStep = useLab((state) => canStepThrough(state.scene));
  // During a drag the thumb shows `dragTick`, while the lanes seek to it asynchronously.
  const [dragTick, setDragTick] = useState<number | null>(null);
  const end = history?.end ?? 0;
  return (
    <section className="timeline row" aria-label="Timeline">
      <IconButton label="One tick back" icon={StepBack} disabled={tick === 0} onClick={stepBack} />
      <Scrubber
        label="Tick"
        value={dragTick ?? tick}
        max={end}
        onChange={(targetTick, isDragged) => {
          setDragTick(isDragged ? targetTick : null);
          seek(targetTick);
        }}
        onRelease={() => setDragTick(null)}
      >
        {history && <Marks history={history} />}
      </Scrubber>
      <span className="reading faint">
        {history?.isFull ? (
          <Term help="The recording holds as many keys and drags as it may. The run goes on, but later ticks cannot be had again.">
            full at {formatCount(end)}
          </Term>
        ) : (
          formatReading(dragTick, end)
        )}
      </span>
      {canStep && (
        <Button
          label="Step through a tick"
          icon={Footprints}
          hint="Pause, and go through the next tick of each broad phase step by step (T)"
          compact
          onClick={() => setStepping(0)}
        />
      )}
    </section>
  );
}

/** The transport shows the current tick, so this gives the recording's length, and the target of a drag. */
function formatReading(dragTick: number | null, end: number): string {
  return dragTick === null ? pluralizeNoun(end, 'tick') : `${formatCount(dragTick)} of ${formatCount(end)}`;
}

function getMarkLabel({ what }: TimeMark): string {
  if (what === 'divergence') return 'First difference';
  if (what === 'change') return 'Settings changed';
  return FAULTS[what].label;
}

function Marks({ history: { lanes, end } }: { history: History }) {
  const { seek } = useActions();
  const sceneLanes = useLab((state) => state.scene.lanes);
  const labels = getLaneLabels(sceneLanes);
  const slots = new Map<number, { tick: number; color: string; isFault: boolean; lines: Set<string> }>();
  const marks = sceneLanes.flatMap((sceneLane, laneIndex) =>
    (lanes.find((lane) => lane.id === sceneLane.id)?.marks ?? []).map((mark) => ({
      ...mark,
      color: getLaneColor(sceneLane, sceneLanes),
      label: labels[laneIndex],
    })),
  );
  for (const mark of marks.filter(({ tick }) => tick <= end).sort((a, b) => a.tick - b.tick)) {
    const { tick, color, label } = mark;
    const slotIndex = Math.floor((MARK_SLOTS * tick) / end);
    const slot = slots.get(slotIndex) ?? { tick, color, isFault: mark.what !== 'change', lines: new Set() };
    slots.set(slotIndex, slot);
    if (tick === slot.tick) slot.lines.add(`${getMarkLabel(mark)}: ${label}`);
  }
  return [...slots.values()].map(({ tick, color, isFault, lines }) => {
    const text = [`Tick ${formatCount(tick)}`, ...lines].join('\n');
    const style = { left: `${(100 * tick) / end}%`, '--lane': color } as CSSProperties;
    return (
      <Hint key={tick} text={text}>
        <button className="time-mark" data-fault={isFault} style={style} aria-label={text} onClick={() => seek(tick)} />
      </Hint>
    );
  });
}

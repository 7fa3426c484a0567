import { X } from 'lucide-react';
import { getBodyName } from '../../inspector/inspected.ts';
import { findNearestBodies, listPairedBodies } from '../../live/neighbourhood.ts';
import { formatNumber } from '../../support/format.ts';
import { Term } from '../controls/Hint.tsx';
import { IconButton } from '../controls/IconButton.tsx';
import { useActions, useLab, useThrottledFrame } from '../use-lab.ts';

const MAX_LISTED_BODIES = 8;

/** The selected body and its nearest bodies. A click opens that pair in the inspector. */
export function Selection({ id }: { id: number }) {
  const { select, inspect } = useActions();
  const scene = useLab((state) => state.scene);
  const laneId = useLab((state) => state.selected?.lane);
  const frame = useThrottledFrame();
  const world = frame?.worlds[frame.lanes.find((lane) => lane.id === laneId)?.world ?? 0];
  const i = world?.id.indexOf(id) ?? -1;
  const pairedBodies = world ? listPairedBodies(world, i) : [];
  const nearestBodies =
    world && i >= 0 ? findNearestBodies(world, world.boxes.subarray(4 * i, 4 * i + 4), MAX_LISTED_BODIES + 1) : [];
  return (
    <section className="selection" aria-label="Chosen body">
      <div className="results-head row">
        <strong className="wrapping">Body {getBodyName(scene, id)}</strong>
        <span className="faint aside">
          <Term help="Tracing a search slows it, so no times are taken until you let go of the body.">
            timing paused
          </Term>
        </span>
        <IconButton label="Let go of the body" icon={X} onClick={() => select(null)} />
      </div>
      <p className="faint">Inspect a pair (or Ctrl-click any body):</p>
      <ul>
        {nearestBodies
          .filter(({ index }) => index !== i)
          .slice(0, MAX_LISTED_BODIES)
          .map(({ index, gap }) => {
            const pairedBody = pairedBodies.find((entry) => entry.index === index);
            const otherId = world!.id[index];
            return (
              <li key={otherId}>
                <button className="button" onClick={() => inspect(otherId)}>
                  <span className="wrapping">{getBodyName(scene, otherId)}</span>
                  <span className={pairedBody?.touches ? 'success' : 'faint'}>
                    {pairedBody
                      ? pairedBody.touches
                        ? 'in contact'
                        : 'boxes overlap'
                      : `${formatNumber(gap)} px away`}
                  </span>
                </button>
              </li>
            );
          })}
      </ul>
    </section>
  );
}

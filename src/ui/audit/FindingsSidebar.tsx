/** The findings, beside the maps. */
import { useEffect, useRef, useState, type CSSProperties } from 'react';
import { SEARCH_DISCLAIMER } from '../../audit/report/format-method.ts';
import { getLaneColor } from '../../drawing/algorithm-colors.ts';
import { toMotionLanes } from '../../scene/lanes.ts';
import type { Finding, LaneAudit } from '../../audit/result.ts';
import {
  describeFinding,
  getKindLabel,
  formatLaneName,
  formatPosition,
  describeSearch,
} from '../../audit/report/format-findings.ts';
import { describeGoals } from '../../audit/report/format-goals.ts';
import { isBusy } from '../../store/audit.ts';
import type { FindingIndex } from '../../store/state.ts';
import { pluralizeNoun } from '../../support/format.ts';
import { Button } from '../controls/Button.tsx';
import { useSingleColumn } from '../use-single-column.ts';
import { useAudit, useAuditActions } from './use-audit.ts';
import { Verdict } from './Verdict.tsx';
import './audit.css';

const INITIAL_FINDING_COUNT = 8;

export default function FindingsSidebar() {
  const result = useAudit((state) => state.result);
  const canRun = useAudit((state) => state.request !== null);
  const running = useAudit((state) => state.running);
  const isStale = useAudit((state) => state.changes.length > 0);
  const isSingleColumn = useSingleColumn();
  if (!result && !canRun) return null;
  return (
    <section className="audit-side stack" aria-labelledby="findings-heading" aria-busy={running !== null}>
      <h2 id="findings-heading">Findings{isStale && <span className="warning">, out of date</span>}</h2>
      {!result && (
        <p>
          Press Run. The audit plays the hero through this level, and lists here where it falls through, snags, gets out
          or is trapped, each with a replay.
        </p>
      )}
      {running && (
        <p className="wrapping">
          {Math.floor(100 * running.share)}% <span className="faint">{running.doing}</span>
        </p>
      )}
      {!isSingleColumn && <Verdict />}
      {result && <p className="faint small">{describeGoals(result)}</p>}
      {result?.lanes.map((lane, laneIndex) => (
        <LaneFindings key={lane.lane.id} lane={lane} place={laneIndex} />
      ))}
      {result && <h2>How far it searched</h2>}
      <p className="faint small">{SEARCH_DISCLAIMER}</p>
      {result?.lanes
        .filter(({ status }) => status !== 'failed')
        .map((lane) => (
          <p key={lane.lane.id} className="faint small">
            <strong>{lane.label}:</strong> {describeSearch(lane)}
          </p>
        ))}
    </section>
  );
}

function LaneFindings({ lane, place: laneIndex }: { lane: LaneAudit; place: number }) {
  const { label, findings, status } = lane;
  const lastReplayedIndex = useAudit(({ lastReplayed }) =>
    lastReplayed?.lane === laneIndex ? lastReplayed.index : -1,
  );
  const color = useAudit(({ result }) => {
    const motionLanes = toMotionLanes(result?.scene.lanes ?? []);
    return getLaneColor({ ...lane.lane, view: 'motion' }, motionLanes);
  });
  const [isExpanded, setExpanded] = useState(lastReplayedIndex >= INITIAL_FINDING_COUNT);
  // A "Show 1 more" button would be as tall as the one finding that it hides.
  const visibleFindings =
    isExpanded || findings.length === INITIAL_FINDING_COUNT + 1 ? findings : findings.slice(0, INITIAL_FINDING_COUNT);
  if (findings.length === 0 && status !== 'failed') return null;
  return (
    <div className="lane-findings stack">
      <h3 className="group" style={{ '--lane': color } as CSSProperties}>
        <span className="swatch" />
        {formatLaneName(lane)}
      </h3>
      {visibleFindings.length > 0 && (
        <ul aria-label={`Findings under ${label}`}>
          {visibleFindings.map((finding, index) => (
            <FindingItem
              key={index}
              finding={finding}
              lane={laneIndex}
              index={index}
              disabled={isBusy(lane)}
              wasLastReplayed={index === lastReplayedIndex}
            />
          ))}
        </ul>
      )}
      {visibleFindings.length < findings.length && (
        <Button
          label={`Show ${pluralizeNoun(findings.length - visibleFindings.length, 'more', 'more')}`}
          onClick={() => setExpanded(true)}
        />
      )}
      {status === 'failed' && <p className="warning small">{describeSearch(lane)}</p>}
    </div>
  );
}

interface FindingItemProps extends FindingIndex {
  finding: Finding;
  disabled: boolean;
  /** True if the user has just returned from this finding's replay. */
  wasLastReplayed: boolean;
}

function FindingItem({ finding, lane, index, disabled, wasLastReplayed }: FindingItemProps) {
  const { set, openFinding } = useAuditActions();
  const isHighlighted = useAudit(({ highlighted }) => highlighted?.lane === lane && highlighted.index === index);
  const ref = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    // The Back button has been unmounted, so focus returns to this finding.
    if (wasLastReplayed && document.activeElement === document.body) ref.current?.focus();
  }, [wasLastReplayed]);
  const { kind, isFault, at, places, goal } = finding;
  const highlight = () => set({ highlighted: { lane, index } });
  const clearHighlight = () => set({ highlighted: null });
  return (
    <li>
      <button
        ref={ref}
        className="finding row"
        title={`${describeFinding(finding)} Click for its replay.`}
        disabled={disabled}
        data-pointed={isHighlighted}
        onClick={() => openFinding({ lane, index })}
        onPointerEnter={highlight}
        onFocus={highlight}
        onPointerLeave={clearHighlight}
        onBlur={clearHighlight}
      >
        <span className="finding-number" data-fault={isFault} data-trap={kind === 'trapped'}>
          {index + 1}
        </span>{' '}
        <span>
          {getKindLabel(kind)}{' '}
          <span className="faint small">
            {goal
              ? goal.id
              : kind !== 'trapped' && places.length > 1
                ? pluralizeNoun(places.length, 'place')
                : formatPosition(at)}
          </span>
        </span>
      </button>
    </li>
  );
}

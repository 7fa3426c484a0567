import { computeShapeBounds, type Bounds } from '../../kit/geometry/shapes.ts';
import { completeLanes } from '../../scene/lanes.ts';
import type { Scene } from '../../scene/schema.ts';
import { findHeroIndex } from './hero.ts';
import type { AuditResult, Finding, LaneAudit } from '../result.ts';
import { describeFinding, getKindLabel } from '../report/format-findings.ts';

/** In heights of the hero: half of what the camera shows across and down. */
const HALF_VIEW = [12, 8];

/** A scene that plays a finding: its lane first, and beside that a lane of `character` unless it is one. */
export function createReplayScene(
  { scene }: Pick<AuditResult, 'scene'>,
  { lane, label }: LaneAudit,
  finding: Finding,
): Scene {
  const reference = scene.lanes.find(({ motion }) => motion === 'character') ?? {
    broadPhase: 'grid',
    narrowPhase: 'sat',
    motion: 'character',
    view: 'motion' as const,
  };
  const [minX, minY, maxX, maxY] = computeShapeBounds(scene.bodies[findHeroIndex(scene)].shape);
  const [halfWidth, halfHeight] = HALF_VIEW.map((half) => half * Math.max(maxX - minX, maxY - minY, 1));
  const [x, y] = finding.at;
  return {
    ...scene,
    title: `${scene.title}: ${getKindLabel(finding.kind).toLowerCase()}`,
    lesson: { shows: `${label}: ${describeFinding(finding)}` },
    input: finding.input,
    overlay: false,
    camera: [x - halfWidth, y - halfHeight, x + halfWidth, y + halfHeight] satisfies Bounds,
    lanes: completeLanes(lane.motion === 'character' ? [lane] : [lane, reference]),
  };
}

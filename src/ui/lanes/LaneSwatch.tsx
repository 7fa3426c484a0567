import { getLaneColor } from '../../drawing/algorithm-colors.ts';
import type { Lane } from '../../scene/schema.ts';
import { useLab } from '../use-lab.ts';

export function LaneSwatch({ lane }: { lane: Lane }) {
  const color = useLab(({ scene }) => getLaneColor(lane, scene.lanes));
  return <span className="swatch" style={{ background: color }} />;
}

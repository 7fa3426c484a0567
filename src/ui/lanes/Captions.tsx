import { computeScale } from '../../drawing/camera.ts';
import { toScreen } from '../../drawing/view.ts';
import { projectCaptions } from '../../drawing/viewport/place-captions.ts';
import type { Lane } from '../../scene/schema.ts';
import { findLaneWorld } from '../../store/focus-actions.ts';
import { useLab, useLabStore } from '../use-lab.ts';
import { useSize } from '../use-size.ts';
import { useFitSize } from '../viewport/fit-size.ts';
import { useLaneMetrics } from './use-lane-metrics.ts';

/** Labels over a motion lane's viewport, and a ring around the focused fault. */
export function Captions({ lane }: { lane: Lane }) {
  const [ref, size] = useSize();
  const fitSize = useFitSize(ref, size);
  const captions = useLaneMetrics(lane)?.captions ?? [];
  const camera = useLab((state) => state.camera);
  const fault = useLab(({ focusedFault }) => (focusedFault?.lane === lane.id ? focusedFault : null));
  // The world is read without a subscription, so that it is sampled at the rate of the captions.
  const world = findLaneWorld(useLabStore().state.getState(), lane.id);
  const view = { ...size, x: camera.x, y: camera.y, scale: computeScale(camera, fitSize.width, fitSize.height) };
  const ring = fault && toScreen(view, [fault.x, fault.y]);
  return (
    <div className="captions faint" ref={ref} aria-hidden>
      {projectCaptions(captions, world, view).map(({ text, side, left, top, width, height }, index) => (
        <span key={index} data-side={side} style={{ left: left + width / 2, top, height, maxWidth: width }}>
          {text}
        </span>
      ))}
      {ring && <i className="fault-ring" style={{ left: ring[0], top: ring[1] }} />}
    </div>
  );
}

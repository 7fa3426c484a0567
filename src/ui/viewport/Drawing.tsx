import { createRoot, useFrame, useThree, type ReconcilerRoot, type RootState } from '@react-three/fiber';
import { useEffect, useMemo, useRef } from 'react';
import { getWalls } from '../../scene/setup.ts';
import { LabContext, useLab, useLabStore } from '../use-lab.ts';
import { useSize } from '../use-size.ts';
import { WebGlBatchRenderer, type CanvasViewport } from './webgl-batch-renderer.ts';
import { composeViewports, computeFrameView } from '../../drawing/viewport/compose.ts';
import { measureFitSize } from './fit-size.ts';
import './three-console.ts';
import { readTheme } from './theme.ts';
import type { RendererErrorKind } from './renderer-errors.ts';

interface DrawingProps {
  onError(kind: RendererErrorKind | null): void;
}

const CONTEXT = { antialias: false, alpha: true, depth: false, autoClear: false, sortObjects: false };

/**
 * One canvas behind all the viewports: a browser allows a page only a few WebGL contexts. It has a root of its own,
 * because fiber's `Canvas` would bundle all of three.
 */
export default function Drawing({ onError }: DrawingProps) {
  const store = useLabStore();
  const root = useRef<ReconcilerRoot<HTMLCanvasElement>>(undefined);
  const [container, { width, height }] = useSize();

  useEffect(() => {
    const canvas = container.current!.appendChild(document.createElement('canvas'));
    const fiberRoot = (root.current = createRoot(canvas));
    return () => {
      root.current = undefined;
      fiberRoot.unmount();
      canvas.remove();
    };
  }, [container]);

  useEffect(() => {
    const fiberRoot = root.current;
    if (!fiberRoot || width === 0 || height === 0) return;
    fiberRoot
      .configure({
        frameloop: 'demand',
        flat: true,
        linear: true,
        dpr: [1, 2],
        gl: CONTEXT,
        size: { width, height, left: 0, top: 0 },
      })
      .then(
        () =>
          fiberRoot === root.current &&
          fiberRoot.render(
            <LabContext value={store}>
              <Viewports onError={onError} />
            </LabContext>,
          ),
      )
      .catch(() => onError('missing'));
  }, [width, height, store, onError]);

  return <div className="drawing" ref={container} aria-hidden />;
}

function Viewports({ onError }: DrawingProps) {
  const { state, actions } = useLabStore();
  const canvas = useThree(({ gl }) => gl.domElement);
  const invalidate = useThree((three) => three.invalidate);
  const scene = useLab((lab) => lab.scene);
  const walls = useMemo(() => getWalls(scene), [scene]);
  const renderer = useMemo(() => new WebGlBatchRenderer(), []);
  const theme = useRef(readTheme());

  useEffect(() => () => renderer.dispose(), [renderer]);
  // Any change of state requests a redraw, with no React render.
  useEffect(() => state.subscribe(() => invalidate()), [state, invalidate]);
  useEffect(() => {
    const listeners = new AbortController();
    const listen = (target: EventTarget, type: string, handler: () => void): void =>
      target.addEventListener(
        type,
        () => {
          handler();
          invalidate();
        },
        { signal: listeners.signal },
      );
    listen(canvas, 'webglcontextlost', () => onError('lost'));
    listen(canvas, 'webglcontextrestored', () => onError(null));
    listen(matchMedia('(prefers-color-scheme: dark)'), 'change', () => (theme.current = readTheme()));
    return () => listeners.abort();
  }, [canvas, invalidate, onError]);

  function draw(root: RootState): void {
    const viewports = measureViewports(canvas);
    const visibleViewports = viewports.filter(({ fitSize }) => fitSize!.width > 0 && fitSize!.height > 0);
    if (visibleViewports.length > 0) actions.setView(computeFrameView(state.getState(), visibleViewports));
    renderer.batch.clear();
    const layers = composeViewports(renderer.batch, state.getState(), walls, viewports, theme.current);
    renderer.draw(root, viewports, layers, theme.current);
  }
  useFrame(draw, 1);

  return <primitive object={renderer.mesh} />;
}

function measureViewports(canvas: HTMLCanvasElement): CanvasViewport[] {
  const origin = canvas.getBoundingClientRect();
  const fitSize = measureFitSize(canvas);
  return [...(canvas.closest('.lanes')?.querySelectorAll<HTMLElement>('.stage') ?? [])].map((stage) => {
    const { left, top, width, height } = stage.getBoundingClientRect();
    return {
      laneId: Number(stage.dataset.lane),
      left: Math.round(left - origin.left),
      top: Math.round(top - origin.top),
      width: Math.round(width),
      height: Math.round(height),
      fitSize,
    };
  });
}

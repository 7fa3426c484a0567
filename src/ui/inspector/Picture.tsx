import { Scan, ZoomIn, ZoomOut } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Bounds, Point } from '../../kit/geometry/shapes.ts';
import { fitView, isFullyVisible, type View } from '../../drawing/view.ts';
import { IconButton } from '../controls/IconButton.tsx';
import { useSize } from '../use-size.ts';

const ZOOM_STEP = 2;
const [MIN_ZOOM, MAX_ZOOM] = [1 / 1024, 1024];
/** The bounds include margins, so they may overflow by this fraction of the picture before it is refitted. */
const OVERFLOW_TOLERANCE = 0.08;

interface PictureProps {
  name: string;
  bounds: Bounds;
  /** The world point to zoom towards. */
  focus: Point;
  /** The picture is not refitted during a drag. */
  isDragging: boolean;
  children(view: View): ReactNode;
}

/** A picture fitted to `bounds`, and refitted only when they overflow it. */
export function Picture({ name, bounds, focus, isDragging, children }: PictureProps) {
  const [frame, { width, height }] = useSize();
  const [camera, setCamera] = useState({ bounds, focus, zoom: 1 });
  const view = fitView(camera.bounds, width, height, camera.zoom, camera.focus);
  const hasSize = width > 0 && height > 0;
  const isOutOfView =
    String(bounds) !== String(camera.bounds) &&
    !isFullyVisible(view, bounds, OVERFLOW_TOLERANCE * Math.min(width, height));
  if (hasSize && isOutOfView && !isDragging && camera.zoom === 1) setCamera({ bounds, focus, zoom: 1 });
  const zoomTo = (zoom: number): void =>
    setCamera({ bounds, focus, zoom: Math.max(MIN_ZOOM, Math.min(MAX_ZOOM, zoom)) });

  return (
    <figure ref={frame} className="picture" aria-label={name}>
      {hasSize && (
        <svg width={width} height={height}>
          {children(view)}
        </svg>
      )}
      <figcaption className="row">
        <h2>{name}</h2>
        <IconButton label="Zoom out" icon={ZoomOut} onClick={() => zoomTo(camera.zoom / ZOOM_STEP)} />
        <IconButton label="Zoom in" icon={ZoomIn} onClick={() => zoomTo(camera.zoom * ZOOM_STEP)} />
        <IconButton label="Fit the picture" icon={Scan} onClick={() => zoomTo(1)} />
      </figcaption>
    </figure>
  );
}

import type { Bounds } from '../kit/geometry/shapes.ts';

export interface Camera {
  /** The world bounds that fit a viewport at zoom 1. */
  home: Bounds;
  /** The world position at the centre of the viewport. */
  x: number;
  y: number;
  zoom: number;
}

const ZOOM_RANGE = [1e-3, 1e6] as const;
/** The fraction of a viewport that ` home` fills at zoom 1. */
const HOME_FILL_RATIO = 0.96;

export function createCamera(home: Bounds): Camera {
  return { home, x: (home[0] + home[2]) / 2, y: (home[1] + home[3]) / 2, zoom: 1 };
}

/** Screen pixels per world pixel, in a viewport of this size. */
export function computeScale({ home, zoom }: Camera, width: number, height: number): number {
  return zoom * HOME_FILL_RATIO * Math.min(width / (home[2] - home[0]), height / (home[3] - home[1]));
}

/** Zooms by `factor`, keeping the world point (`x`, `y`) fixed on screen. */
export function zoomAboutPoint(camera: Camera, factor: number, x = camera.x, y = camera.y): Camera {
  const zoom = Math.max(ZOOM_RANGE[0], Math.min(ZOOM_RANGE[1], camera.zoom * factor));
  const zoomRatio = camera.zoom / zoom;
  return { ...camera, zoom, x: x + (camera.x - x) * zoomRatio, y: y + (camera.y - y) * zoomRatio };
}

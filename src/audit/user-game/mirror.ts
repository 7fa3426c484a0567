/** Negates the y coordinates of a y-up game's geometry, since every picture is drawn with y down. */
import type { Box } from '../../detectors/box-monitor.ts';
import type { Point, Shape } from '../../kit/geometry/shapes.ts';
import { listTrackBoxes } from './replays.ts';
import type { LevelPicture } from './result.ts';

export const mirrorPoint = ([x, y]: Point): Point => [x, -y];

export const mirrorBox = ({ x, y, width, height }: Box): Box => ({ x, y: -y - height, width, height });

export function mirrorShape(shape: Shape): Shape {
  switch (shape.type) {
    case 'box':
      return { type: 'box', ...mirrorBox(shape) };
    case 'circle':
      return { ...shape, y: -shape.y };
    case 'capsule':
      return { ...shape, start: mirrorPoint(shape.start), end: mirrorPoint(shape.end) };
    case 'polygon':
      return { type: 'polygon', points: shape.points.map(mirrorPoint) };
  }
}

function mirrorTrack(track: Float64Array): Float64Array {
  const boxes = listTrackBoxes(track).map(mirrorBox);
  return Float64Array.from(boxes.flatMap(({ x, y, width, height }) => [x, y, width, height]));
}

export function mirrorPicture(picture: LevelPicture): LevelPicture {
  const [minX, minY, maxX, maxY] = picture.bounds;
  return {
    ...picture,
    isMirrored: true,
    heroBox: mirrorBox(picture.heroBox),
    bounds: [minX, -maxY, maxX, -minY],
    reached: picture.reached.map((cellIndex, offset) => (offset % 2 === 0 ? cellIndex : -cellIndex - 1)),
    solids: picture.solids.map(mirrorShape),
    solutionTrack: picture.solutionTrack && mirrorTrack(picture.solutionTrack),
    findingTracks: picture.findingTracks.map(mirrorTrack),
  };
}

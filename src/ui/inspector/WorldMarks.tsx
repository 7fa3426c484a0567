import type { Mark } from '../../drawing/mark.ts';
import { projectMarks } from '../../drawing/project-marks.ts';
import type { Segment } from '../../drawing/stroke-segments.ts';
import type { View } from '../../drawing/view.ts';
import type { Bounds } from '../../kit/geometry/shapes.ts';
import { Marks } from '../controls/Marks.tsx';

/** In pixels: the strip that holds a picture's name and buttons. */
const HEADING_HEIGHT = 30;

interface WorldMarksProps {
  /** In world coordinates. */
  marks: Mark[];
  view: View;
  /** What labels should avoid, in screen pixels. */
  obstacles?: Bounds[];
  strokes?: Segment[];
}

export function WorldMarks({ marks, view, obstacles, strokes }: WorldMarksProps) {
  const labelArea: Bounds = [0, HEADING_HEIGHT, view.width, view.height];
  return <Marks marks={projectMarks(marks, view, { labelArea, obstacles, strokes })} />;
}

import type { CaseBounds } from '../../drawing/exercise-bounds.ts';
import {
  areCellsVisible,
  createAnswerMarks,
  createAxisMarks,
  createInputMarks,
  getPlotSize,
} from '../../drawing/exercise-marks.ts';
import type { ColorName } from '../../drawing/palette.ts';
import type { Case } from '../../user-code/exercises/cases.ts';
import type { Annotation } from '../../user-code/exercises/verdict.ts';
import { Marks } from '../controls/Marks.tsx';

/** In pixels. The margins hold the tick labels, and the left one grows with their length. */
const MARGIN = { top: 20, right: 16, bottom: 8, left: 8 };
const DIGIT_WIDTH = 7;

interface CaseProps {
  input: Case;
  annotations: Annotation[];
  bounds: CaseBounds;
}

export function CasePicture({
  input,
  annotations,
  bounds,
  color,
  label,
}: CaseProps & { color: ColorName; label: string }) {
  const [width, height] = getPlotSize(bounds);
  const left = MARGIN.left + DIGIT_WIDTH * Math.max(String(bounds.minY).length, String(bounds.maxY).length);
  const outerWidth = left + width + MARGIN.right;
  const viewBox = `${-left} ${-MARGIN.top} ${outerWidth} ${MARGIN.top + height + MARGIN.bottom}`;
  return (
    // oxlint-disable-next-line jsx-a11y/prefer-tag-over-role -- An img could not take the page's colours.
    <svg role="img" aria-label={label} width={outerWidth} viewBox={viewBox}>
      <Marks marks={createAxisMarks(bounds)} />
      {/* A nested svg element clips its content. */}
      <svg width={width} height={height}>
        <Marks marks={[...createInputMarks(input, bounds), ...createAnswerMarks(annotations, input, bounds, color)]} />
      </svg>
    </svg>
  );
}

/** Explains the kinds of line that the pictures contain. */
export function CaseLegend({ input, annotations, bounds }: CaseProps) {
  const hasKind = (kind: Annotation['kind']): boolean => annotations.some((annotation) => annotation.kind === kind);
  const sentences = [
    hasKind('pair') && 'A curve joins two boxes each time that the answer says they overlap.',
    areCellsVisible(bounds, input.cellSize) && 'The heavier lines are the edges of the cells.',
    input.move?.some(Boolean) && 'The dotted arrow is the move that was asked for.',
    hasKind('end') && 'The dashed outline is where the answer puts the box.',
    hasKind('normal') && 'The short, thick arrow is the normal.',
  ];
  return <p className="exercise-key faint">{sentences.filter(Boolean).join(' ')}</p>;
}

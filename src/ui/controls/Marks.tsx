import { useMemo } from 'react';
import type { Mark } from '../../drawing/mark.ts';
import { PAGE_PALETTE } from '../../drawing/palette.ts';
import { renderMarks } from '../../drawing/svg.ts';

/** Draws `marks`, in picture pixels, inside an `svg` element. `renderMarks` escapes all text. */
export function Marks({ marks }: { marks: Mark[] }) {
  const markup = useMemo(() => renderMarks(marks, PAGE_PALETTE), [marks]);
  // React replaces the elements whenever this object changes, which would interrupt a click on one.
  const innerHtml = useMemo(() => ({ __html: markup }), [markup]);
  return <g className="marks" aria-hidden dangerouslySetInnerHTML={innerHtml} />;
}

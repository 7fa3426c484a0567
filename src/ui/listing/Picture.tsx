import { useRef, type KeyboardEvent, type PointerEvent } from 'react';
import type { Mark } from '../../drawing/mark.ts';
import { PAGE_PALETTE } from '../../drawing/palette.ts';
import { computeShapeBounds, type Point } from '../../kit/geometry/shapes.ts';
import { PICTURE_WIDTH, type Figure, type Handle } from '../../listing/figure.ts';
import { createMark, getToneColor } from '../../listing/marks.ts';
import { Marks } from '../controls/Marks.tsx';

const ARROW_KEYS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
/** In pixels per key press. With Shift, the step is 1. */
const KEY_STEP = 5;

const isFilledPolygon = (mark: Mark): boolean => mark.kind === 'polygon' && mark.fillOpacity !== undefined;

interface PictureProps {
  figure: Figure;
  input: unknown;
  marks: Mark[];
  onChange(input: unknown): void;
}

/** The input shapes and one step's marks. A transparent button over each shape handles its pointer and key events. */
export function Picture({ figure: { height, handles, legend = [] }, input, marks, onChange }: PictureProps) {
  const svg = useRef<SVGSVGElement>(null);
  const drag = useRef<{ pointerId: number; x: number; y: number; input: unknown }>(null);
  const getBounds = (handle: Handle<unknown>, value: unknown) =>
    computeShapeBounds({ type: 'polygon', points: handle.getOutline(value) });

  /** Rounds `dx` and `dy` to integers, which keeps the values easy to check, and clamps the shape to the picture. */
  function moveHandle(handle: Handle<unknown>, from: unknown, dx: number, dy: number): void {
    const [minX, minY, maxX, maxY] = getBounds(handle, from);
    const roundAndClamp = (value: number, low: number, high: number): number =>
      Math.max(low, Math.min(high, Math.round(value)));
    onChange(
      handle.translate(from, roundAndClamp(dx, -minX, PICTURE_WIDTH - maxX), roundAndClamp(dy, -minY, height - maxY)),
    );
  }

  function onPointerDown({ button, currentTarget, pointerId, clientX, clientY }: PointerEvent): void {
    if (button !== 0) return;
    currentTarget.setPointerCapture(pointerId);
    drag.current = { pointerId, x: clientX, y: clientY, input };
  }

  function onPointerMove(handle: Handle<unknown>, { pointerId, clientX, clientY }: PointerEvent): void {
    if (drag.current?.pointerId !== pointerId) return;
    const scale = PICTURE_WIDTH / svg.current!.getBoundingClientRect().width;
    moveHandle(handle, drag.current.input, (clientX - drag.current.x) * scale, (clientY - drag.current.y) * scale);
  }

  function onKeyDown(handle: Handle<unknown>, event: KeyboardEvent): void {
    const direction = ARROW_KEYS[event.key];
    if (!direction || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const distance = event.shiftKey ? 1 : KEY_STEP;
    moveHandle(handle, input, direction[0] * distance, direction[1] * distance);
  }

  const shapes = handles.map(({ tone, isGhost, getOutline }) =>
    createMark(isGhost ? 'ghost' : 'shape', tone, getOutline(input)),
  );
  // Filled polygons are drawn behind the shapes, and all other marks in front.
  const orderedMarks = [...marks.filter(isFilledPolygon), ...shapes, ...marks.filter((mark) => !isFilledPolygon(mark))];
  return (
    <>
      <div className="listing-picture">
        <svg ref={svg} viewBox={`0 0 ${PICTURE_WIDTH} ${height}`} aria-hidden>
          <Marks marks={orderedMarks} />
        </svg>
        {handles.map((handle) => {
          const [minX, minY, maxX, maxY] = getBounds(handle, input);
          const [toPercentX, toPercentY] = [
            (x: number) => `${(100 * x) / PICTURE_WIDTH}%`,
            (y: number) => `${(100 * y) / height}%`,
          ];
          return (
            <button
              key={handle.name}
              aria-label={`${handle.name}, at ${minX}, ${minY}. The arrow keys move it.`}
              style={{
                left: toPercentX(minX),
                top: toPercentY(minY),
                width: toPercentX(maxX - minX),
                height: toPercentY(maxY - minY),
                zIndex: PICTURE_WIDTH - (maxX - minX),
              }}
              onPointerDown={onPointerDown}
              onPointerMove={(event) => onPointerMove(handle, event)}
              onLostPointerCapture={() => (drag.current = null)}
              onKeyDown={(event) => onKeyDown(handle, event)}
            />
          );
        })}
      </div>
      <ul className="listing-legend">
        {[...handles, ...legend].map((item) => (
          <li key={item.name}>
            <i style={{ color: PAGE_PALETTE[getToneColor(item.tone)] }} data-ghost={'isGhost' in item || undefined} />
            {item.name}
          </li>
        ))}
      </ul>
    </>
  );
}

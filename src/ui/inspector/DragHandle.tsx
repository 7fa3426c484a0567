import { useRef, type KeyboardEvent, type PointerEvent, type ReactNode } from 'react';
import { PAGE_PALETTE, type ColorName } from '../../drawing/palette.ts';
import type { Point } from '../../kit/geometry/shapes.ts';

/** Receives the pointer's initial and current positions, in picture pixels. */
export type DragListener = (from: Point, to: Point) => void;

interface DragHandleProps {
  label: string;
  value: number;
  valueText: string;
  color: ColorName;
  /** The listener that is current at pointerdown handles the whole drag, so its closure holds the initial state. */
  onDrag: DragListener;
  onDraggingChange(isHeld: boolean): void;
  /** Returns whether the key was handled. */
  onKey(event: KeyboardEvent): boolean;
  children: ReactNode;
}

/**
 * An SVG group that a pointer or the keyboard can move. Its slider role keeps the global shortcuts off the arrow
 * keys.
 */
export function DragHandle({
  label,
  value,
  valueText,
  color,
  onDrag,
  onDraggingChange,
  onKey,
  children,
}: DragHandleProps) {
  const activeDrag = useRef<{ pointerId: number; from: Point; onDrag: DragListener } | null>(null);
  return (
    <g
      className="grip"
      style={{ color: PAGE_PALETTE[color] }}
      // oxlint-disable-next-line jsx-a11y/prefer-tag-over-role -- SVG has no input element.
      role="slider"
      tabIndex={0}
      aria-label={label}
      aria-valuenow={value}
      aria-valuetext={valueText}
      onPointerDown={(event) => {
        if (event.button !== 0 || activeDrag.current) return;
        event.currentTarget.setPointerCapture(event.pointerId);
        activeDrag.current = { pointerId: event.pointerId, from: getPointerPosition(event), onDrag };
        onDraggingChange(true);
      }}
      onPointerMove={(event) => {
        if (activeDrag.current?.pointerId === event.pointerId)
          activeDrag.current.onDrag(activeDrag.current.from, getPointerPosition(event));
      }}
      onLostPointerCapture={({ pointerId }) => {
        if (activeDrag.current?.pointerId !== pointerId) return;
        activeDrag.current = null;
        onDraggingChange(false);
      }}
      onKeyDown={(event) => {
        if (!event.ctrlKey && !event.metaKey && !event.altKey && onKey(event)) event.preventDefault();
      }}
    >
      {children}
    </g>
  );
}

function getPointerPosition({ currentTarget, clientX, clientY }: PointerEvent<SVGGElement>): Point {
  const { left, top } = currentTarget.ownerSVGElement!.getBoundingClientRect();
  return [clientX - left, clientY - top];
}

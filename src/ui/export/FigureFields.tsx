import { FIGURE_THEMES, type FigureOptions } from '../../drawing/figure-options.ts';
import { LIMITS } from '../../support/limits.ts';
import { Segments } from '../controls/Segments.tsx';
import { Field, NumberInput } from './Field.tsx';

export type SizePresets = Record<string, { label: string; width: number; height: number }>;

export const SIZE_PRESETS = {
  column: { label: 'Column', width: 720, height: 540 },
  blog: { label: 'Blog', width: 1200, height: 675 },
  slide: { label: 'Slide', width: 1920, height: 1080 },
  square: { label: 'Square', width: 1080, height: 1080 },
} satisfies SizePresets;

export interface FigureFieldsProps {
  options: Required<FigureOptions>;
  sizePresets?: SizePresets;
  onChange(change: FigureOptions): void;
}

/** The fields of every figure: title, size and theme. */
export function FigureFields({ options, sizePresets = SIZE_PRESETS, onChange }: FigureFieldsProps) {
  const { title, width, height, theme } = options;
  const [presetName = ''] =
    Object.entries(sizePresets).find(([, size]) => size.width === width && size.height === height) ?? [];
  const range = { min: LIMITS.minFigureSide, max: LIMITS.maxFigureSide };
  return (
    <>
      <Field label="Title">
        <input
          aria-label="Title"
          placeholder="None"
          value={title}
          onChange={({ target }) => onChange({ title: target.value })}
        />
      </Field>
      <Field label="Size">
        <Segments
          label="Size"
          value={presetName}
          choices={sizePresets}
          onChange={(name) => onChange({ width: sizePresets[name].width, height: sizePresets[name].height })}
        />
      </Field>
      <Field label="">
        <NumberInput label="Width" value={width} {...range} onChange={(value) => onChange({ width: value })} />
        <span aria-hidden>×</span>
        <NumberInput label="Height" value={height} {...range} onChange={(value) => onChange({ height: value })} />
        <span aria-hidden>px</span>
      </Field>
      <Field label="Theme">
        <Segments
          label="Theme"
          value={theme}
          choices={FIGURE_THEMES}
          onChange={(value) => onChange({ theme: value })}
        />
      </Field>
    </>
  );
}

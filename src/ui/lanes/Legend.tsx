import { useState, type CSSProperties } from 'react';
import { PAGE_PALETTE, resolveColor } from '../../drawing/palette.ts';
import { mergeLegendEntries, type LegendEntry } from '../../drawing/viewport/legend-entry.ts';
import { listLegendEntries } from '../../drawing/viewport/legend.ts';
import { useLab, useThrottledFrame } from '../use-lab.ts';
import './legend.css';

/** The colours and marks that the visible viewports draw. */
export default function Legend() {
  const entries = useLegendEntries();
  const isEmbedded = useLab((state) => state.isEmbedded);
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- In a narrow embed the list scrolls.
    <ul aria-label="Legend" tabIndex={isEmbedded ? 0 : undefined}>
      {entries.map(({ label, glyph, colors, opacity }) => (
        <li key={label}>
          {colors.map((color) => (
            <i
              key={color}
              data-glyph={glyph}
              style={{ '--glyph': resolveColor(color, PAGE_PALETTE), opacity } as CSSProperties}
            />
          ))}
          <span>{label}</span>
        </li>
      ))}
    </ul>
  );
}

/**
 * Returns the entries of every frame since the scene or the view last changed. A transient mark, such as a contact,
 * therefore keeps its entry, and the legend does not flicker during playback.
 */
function useLegendEntries(): LegendEntry[] {
  const frame = useThrottledFrame();
  const scene = useLab((state) => state.scene);
  const layers = useLab((state) => state.layers);
  const maximised = useLab((state) => state.maximised);
  const history = useLab((state) => state.history);
  const inputs = [scene, layers, maximised, frame?.traceTarget];
  const [retained, setRetained] = useState({ inputs, frame, entries: [] as LegendEntry[] });
  const current = listLegendEntries({ scene, frame, layers, history }, maximised === null ? undefined : [maximised]);
  if (inputs.some((input, index) => input !== retained.inputs[index])) {
    setRetained({ inputs, frame, entries: [] });
    return current;
  }
  const entries = mergeLegendEntries([...retained.entries, ...current]);
  // `retained.frame` may have been computed for the previous scene, so its entries are not retained.
  if (frame !== retained.frame && entries.length > retained.entries.length) setRetained({ ...retained, entries });
  return entries;
}

import { PAGE_PALETTE } from '../../drawing/palette.ts';
import type { Bars, Explanation, Step } from '../../inspector/explanation.ts';
import { Term } from '../controls/Hint.tsx';

/** The result and the current step's values, beside the picture. */
export function Readout({ idea, explanation, step }: { idea: string; explanation: Explanation; step: Step }) {
  const { verdict, collides, note } = explanation;
  return (
    <section className="readout" aria-label="Figures">
      <p className="readout-verdict" style={{ color: PAGE_PALETTE[collides ? 'bad' : 'good'] }}>
        {verdict}
      </p>
      <p>{idea}</p>
      <dl>
        {step.figures.map(({ name, help, value, color }) => (
          <div key={name}>
            <dt>
              <Term help={help}>{name}</Term>
            </dt>
            <dd style={{ color: color && PAGE_PALETTE[color] }}>{value}</dd>
          </div>
        ))}
      </dl>
      {step.bars && <BarRows {...step.bars} />}
      {note && <p className="readout-note">{note}</p>}
      <p className="faint readout-help">
        Drag a shape to move it, or its handle to rotate it. With a shape focused, the arrow keys move it, and{' '}
        <kbd>Q</kbd> and <kbd>E</kbd> turn it.
      </p>
    </section>
  );
}

function BarRows({ title, rows }: Bars) {
  return (
    <div>
      <h2>{title}</h2>
      <dl className="readout-bars">
        {rows.map(({ name, value, from, to, color }) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>
              <span className="readout-track">
                <span style={{ color: PAGE_PALETTE[color], left: `${100 * from}%`, width: `${100 * (to - from)}%` }} />
              </span>
              <span>{value}</span>
            </dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

import { Fragment, useLayoutEffect, useRef, type CSSProperties } from 'react';
import type { Token } from '../../listing/listing.ts';
import type { Step, StepValue } from '../../listing/record.ts';
import { formatNumber } from '../../listing/format.ts';

/** In pixels: the scroll margin above and below the running line. */
const SCROLL_MARGIN = 36;

function Line({ tokens, isRunning }: { tokens: Token[]; isRunning: boolean }) {
  // A line that is too long wraps under its own indent.
  const style = { '--indent': `${tokens[0]?.[0].search(/\S|$/) ?? 0}ch` } as CSSProperties;
  return (
    <code className="listing-line" style={style} aria-current={isRunning ? 'step' : undefined}>
      {tokens.map(([text, kind], index) =>
        kind ? (
          <span key={index} data-token={kind}>
            {text}
          </span>
        ) : (
          text
        ),
      )}
    </code>
  );
}

function formatValue(value: StepValue['value']): string {
  if (Array.isArray(value)) return `[${value.map(formatNumber).join(', ')}]`;
  return typeof value === 'number' ? formatNumber(value) : String(value);
}

function Values({ values }: Pick<Step, 'values'>) {
  return (
    <div className="listing-values">
      {values.map(({ name, value, isResult }, index) => (
        <span key={index} data-result={isResult}>
          {name} {isResult ? '→' : '='} <b>{formatValue(value)}</b>
        </span>
      ))}
    </div>
  );
}

export function CodePane({ lines, step }: { lines: Token[][]; step?: Step }) {
  const pane = useRef<HTMLDivElement>(null);
  const site = step?.site;

  // Only the pane scrolls. `scrollIntoView` would move the page too, and the button from under the pointer.
  useLayoutEffect(() => {
    const element = pane.current!;
    const first = element.querySelector<HTMLElement>('[aria-current]');
    const values = element.querySelector<HTMLElement>('.listing-values');
    if (!site || !first || !values) return;
    const [top, bottom] = [first.offsetTop - SCROLL_MARGIN, values.offsetTop + values.offsetHeight + SCROLL_MARGIN];
    if (top >= element.scrollTop && bottom <= element.scrollTop + element.clientHeight) return;
    element.scrollTop = top - Math.max(0, element.clientHeight - (bottom - top)) / 3;
  }, [site]);

  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex, jsx-a11y/prefer-tag-over-role -- The keyboard must be able to scroll it.
    <div ref={pane} className="listing-code" tabIndex={0} role="group" aria-label="Code">
      {lines.map((tokens, index) => (
        <Fragment key={index}>
          <Line tokens={tokens} isRunning={site !== undefined && index >= site.firstLine && index <= site.lastLine} />
          {step && index === step.site.lastLine && <Values values={step.values} />}
        </Fragment>
      ))}
    </div>
  );
}

import { useEffect, type ReactNode } from 'react';
import { useSize } from '../use-size.ts';

/** In px. It takes priority over the fold, since a lower chart is unreadable. */
const MIN_CHART_HEIGHT = 260;
/** The padding around the card's head and chart, in px. */
const CARD_PADDING = 24;

interface ResultCardProps {
  className: string;
  title: string;
  isBusy?: boolean;
  /** The status and the buttons, beside the title. */
  tools?: ReactNode;
  /** One sentence, above the chart. */
  lead: ReactNode;
  renderChart(width: number, maxHeight: number): Element[];
  /** Whether the chart has panels side by side, and so needs more of the card's width. */
  isChartWide?: boolean;
  /** Beside the chart where there is room, and otherwise below it. */
  aside?: ReactNode;
  /** The height in px within which the title, the lead and the chart must fit. */
  foldHeight: number;
  children?: ReactNode;
}

/** The layout of a result, and of the preview that stands in its position before the first run. */
export function ResultCard(props: ResultCardProps) {
  const { className, title, isBusy, tools, lead, renderChart, isChartWide, aside, foldHeight, children } = props;
  const [headRef, { height: headHeight }] = useSize();
  const [chartRef, chartSize] = useSize();
  const width = Math.floor(chartSize.width);
  const freeHeight = Math.floor(foldHeight - headHeight - CARD_PADDING);
  const maxHeight = Math.max(MIN_CHART_HEIGHT, freeHeight);
  useEffect(() => {
    if (width > 0) chartRef.current?.replaceChildren(...renderChart(width, maxHeight));
  }, [renderChart, width, maxHeight, chartRef]);
  return (
    <article className={`${className} result-card stack card`} aria-label={title} aria-busy={isBusy}>
      <div className="result-head stack" ref={headRef}>
        <header className="group wrap">
          <h2 className="wrapping">{title}</h2>
          {tools}
        </header>
        <p className="result-lead">{lead}</p>
      </div>
      <div className="result-columns wrap" data-wide={isChartWide}>
        <figure className="charts" ref={chartRef} />
        <div className="result-aside stack">{aside}</div>
      </div>
      {children}
    </article>
  );
}

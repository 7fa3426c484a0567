import { toJsxRuntime, type Components } from 'hast-util-to-jsx-runtime';
import type { ComponentProps, ReactNode } from 'react';
import { Fragment, jsx, jsxs } from 'react/jsx-runtime';
import Exercise from '../exercises/Exercise.tsx';
import Listing from '../listing/Listing.tsx';
import { Prediction } from '../Prediction.tsx';
import { getChapterUrl, type Chapter } from './chapter.ts';
import { Figure } from './Figure.tsx';

const createHeading = (Tag: 'h2' | 'h3' | 'h4' | 'h5' | 'h6') =>
  function Heading({ id, children }: ComponentProps<'h2'>) {
    return (
      <Tag id={id} className="guide-heading">
        <a href={`#${id}`}>{children}</a>
      </Tag>
    );
  };

const COMPONENTS = {
  ...Object.fromEntries((['h2', 'h3', 'h4', 'h5', 'h6'] as const).map((tag) => [tag, createHeading(tag)])),
  'guide-figure': Figure,
  'guide-listing': (props: ComponentProps<typeof Listing>) => (
    <div className="guide-wide">
      <Listing {...props} />
    </div>
  ),
  'guide-exercise': (props: ComponentProps<typeof Exercise>) => (
    <div className="guide-wide">
      <Exercise {...props} />
    </div>
  ),
  'guide-try': ({ children: [question, answer] }: { children: ReactNode[] }) => (
    <div className="guide-try card">
      <Prediction question={question} answer={answer} />
    </div>
  ),
} as Partial<Components>;

export function ChapterPage({ chapters, index }: { chapters: Chapter[]; index: number }) {
  const { title, summary, sections, body } = chapters[index];
  const [previous, next] = [chapters[index - 1], chapters[index + 1]];
  return (
    <>
      <p className="guide-number faint">
        Chapter {index + 1} of {chapters.length}
      </p>
      <h1>{title}</h1>
      <p className="guide-summary">{summary}</p>
      <nav className="guide-sections wrap" aria-label="In this chapter">
        {sections.map((section) => (
          <a key={section.id} href={`#${section.id}`}>
            {section.title}
          </a>
        ))}
      </nav>
      {toJsxRuntime(body, { Fragment, jsx, jsxs, components: COMPONENTS })}
      <nav className="guide-pagination" aria-label="Chapters">
        {previous && (
          <a className="card" rel="prev" href={getChapterUrl(previous.name)}>
            <span className="faint">Previous</span> {previous.title}
          </a>
        )}
        <a className="card" rel={next && 'next'} href={next ? getChapterUrl(next.name) : '?guide'}>
          <span className="faint">{next ? 'Next' : 'The end'}</span> {next?.title ?? 'Back to the contents'}
        </a>
      </nav>
    </>
  );
}

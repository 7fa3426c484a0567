import { Circle, CircleCheck } from 'lucide-react';
import { EXERCISE_TITLES } from '../exercises/ids.ts';
import { useSolvedExercises } from '../exercises/progress.ts';
import { getChapterUrl, type Chapter } from './chapter.ts';

/** `unknownName` is a chapter name from the URL that matches no chapter, or an empty string. */
export function Contents({ chapters, unknownName }: { chapters: Chapter[]; unknownName: string }) {
  const solved = useSolvedExercises();
  const exerciseIds = [...new Set(chapters.flatMap(({ exercises }) => exercises.map(({ id }) => id)))];
  return (
    <>
      {unknownName && (
        <p className="warning" role="alert">
          There is no chapter called “{unknownName}”. These are the chapters.
        </p>
      )}
      <h1>A guide to collision detection</h1>
      <p className="guide-summary">
        How does a game know that two things have hit, and what does it do then? If you know loops and arrays, you can
        follow every answer here. The figures are the real algorithms, running, and each code listing is a short file
        that you can copy and run.
      </p>
      <p className="faint">
        You have solved {exerciseIds.filter((id) => solved.has(id)).length} of the {exerciseIds.length} exercises. Your
        code and your progress are kept in this browser.
      </p>
      <ol className="guide-chapters">
        {chapters.map(({ name, title, summary, exercises }) => (
          <li key={name} className="card">
            <h2>
              <a href={getChapterUrl(name)}>{title}</a>
            </h2>
            <p className="faint">{summary}</p>
            {exercises.map(({ id, section }) => (
              <a key={id} className="guide-progress" href={getChapterUrl(name, section)}>
                {solved.has(id) ? <CircleCheck className="success" aria-hidden /> : <Circle aria-hidden />}
                {solved.has(id) ? 'Solved' : 'To solve'}: {EXERCISE_TITLES[id]}
              </a>
            ))}
          </li>
        ))}
      </ol>
    </>
  );
}

import { Tooltip } from 'radix-ui';
import { useEffect } from 'react';
import { chapters } from 'virtual:guide';
import { ChapterPage } from './ChapterPage.tsx';
import { Contents } from './Contents.tsx';
import { GuideBar } from './GuideBar.tsx';

/** `name` is a chapter's name, or an empty string for the table of contents. */
export function Guide({ name }: { name: string }) {
  const index = chapters.findIndex((chapter) => chapter.name === name);
  const title = chapters[index]?.title ?? 'Guide';
  useEffect(() => void (document.title = `${title} · Collision Lab`), [title]);
  return (
    <Tooltip.Provider delayDuration={250}>
      <div className="guide">
        <GuideBar />
        <main className="guide-page">
          {index < 0 ? (
            <Contents chapters={chapters} unknownName={name} />
          ) : (
            <ChapterPage chapters={chapters} index={index} />
          )}
        </main>
      </div>
    </Tooltip.Provider>
  );
}

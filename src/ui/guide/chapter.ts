import type { Root } from 'hast';
import type { ExerciseId } from '../exercises/ids.ts';

/** A file of `guide/`, as parsed by the build. */
export interface Chapter {
  /** The file's name without its number and `.md`, which is the value of the `guide` URL parameter. */
  name: string;
  title: string;
  /** The first paragraph. */
  summary: string;
  sections: { id: string; title: string }[];
  /** `section` is the id of the section that contains the exercise. */
  exercises: { id: ExerciseId; section: string }[];
  /** The content after the summary. Directives are the elements `guide-figure`, `guide-try` and so on. */
  body: Root;
}

export const getChapterUrl = (name: string, section = ''): string => `?guide=${name}${section && `#${section}`}`;

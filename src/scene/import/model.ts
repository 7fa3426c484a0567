/** The result of reading a file, and the options that control how it is read. */
import type { LevelMap } from '../../levels/level-map.ts';
import { findChoiceIndex, InputError } from '../../support/input-error.ts';
import type { Scene } from '../schema.ts';

/** The user's import options. Each is a flag on the command line and a menu in the browser. */
export type Answers = Partial<
  Record<'level' | 'image' | 'category' | 'columns' | 'decimal' | 'keepLines' | 'skipLines', string>
>;

export interface Question {
  name: keyof Answers;
  label: string;
  choices: { value: string; label: string }[];
  chosen?: string;
}

/** The file has more than one valid interpretation, and a wrong guess would go unnoticed. `question` resolves it. */
export class AmbiguousInputError extends InputError {
  readonly question: Question;

  constructor(message: string, question: Question) {
    super(message);
    this.question = question;
  }
}

export interface ImportedLevel extends LevelMap {
  questions: Question[];
}

export interface ImportedBoxes {
  format: 'csv' | 'coco' | 'scene';
  counts: Record<string, number>;
  scene: Scene;
  questions: Question[];
  /** What the reader omitted, one line for each cause. */
  warnings: string[];
}

export type Imported = ImportedLevel | ImportedBoxes;

export function isLevelMap(imported: Imported): imported is ImportedLevel {
  return 'layers' in imported;
}

/** Sets `question.chosen` from `answers`, or from `defaultIndex` if it has no answer, and returns the choice's index. */
export function resolveQuestion(question: Question, answers: Answers, defaultIndex = 0): number {
  const answer = answers[question.name];
  const values = question.choices.map(({ value }) => value);
  const index = answer === undefined ? defaultIndex : findChoiceIndex(question.name, values, answer);
  question.chosen = values[index];
  return index;
}

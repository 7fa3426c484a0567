/** The result types that an exercise check returns to the page. */
import type { Box, Case } from './cases.ts';

export type Point = [x: number, y: number];

/** A part of an answer that is drawn over the case. */
export type Annotation =
  | { kind: 'pair'; i: number; j: number }
  | { kind: 'end'; box: Box }
  | { kind: 'path'; points: Point[] }
  | { kind: 'normal'; box: Box; x: number; y: number };

export interface Answer {
  words: string;
  marks: Annotation[];
}

export interface Fault {
  kind: 'wrong' | 'result' | 'throw' | 'endless';
  message: string;
  actual: Answer;
}

export interface Counterexample extends Fault {
  input: Case;
  expected: Answer;
}

export type Verdict =
  | { kind: 'passed'; cases: number; steps?: number }
  /** The code could not be called at all. */
  | { kind: 'error'; message: string }
  /** `steps` is a lower bound if the code was stopped. */
  | { kind: 'slow'; message: string; boxes: number; steps: number; isStopped: boolean }
  | Counterexample;

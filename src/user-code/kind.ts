import type { UserCode } from './program.ts';

export type CodeKind = 'broadPhase' | 'movement';

/** Guesses from the text, for code that may not be run yet. The entry file decides if it can. */
export function guessCodeKind({ code, files = {} }: UserCode): CodeKind | undefined {
  return guessKind(code) ?? guessKind(Object.values(files).join('\n'));
}

function guessKind(text: string): CodeKind | undefined {
  const withoutComments = text.replace(/\/\*[^]*?(\*\/|$)|\/\/.*/g, '');
  if (/\bfindPairs\b/.test(withoutComments)) return 'broadPhase';
  return /\bmove\b/.test(withoutComments) ? 'movement' : undefined;
}

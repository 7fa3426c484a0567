import { printParseErrorCode, visit } from 'jsonc-parser';
import { toWords } from './format.ts';
import { InputError } from './input-error.ts';

/** `JSON.parse`, with an error that gives the line and column in every engine. */
export function parseJson(text: string): unknown {
  if (text.trim() === '') throw new InputError('the file is empty');
  try {
    return JSON.parse(text);
  } catch {
    try {
      visit(text, { onError: throwSyntaxError }, { disallowComments: true });
    } catch (error) {
      // Any other error is a stack overflow in `visit`, from deep nesting.
      if (error instanceof InputError) throw error;
    }
    throw new InputError('not valid JSON');
  }
}

function throwSyntaxError(code: number, _offset: number, _length: number, line: number, column: number): never {
  const cause = toWords(printParseErrorCode(code)).trim();
  throw new InputError(`line ${line + 1}, column ${column + 1}: not valid JSON (${cause})`);
}

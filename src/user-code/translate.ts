/** Translates one file to a CommonJS script: strips types and rewrites imports and exports, keeping line numbers. */
import { transform, type Transform } from 'sucrase';
import { getErrorMessage } from '../support/format.ts';
import { isTypeScript } from './program.ts';
import { applyReplacements, IMPORT_META, readSyntax, stripPosition, type Syntax } from './syntax.ts';

export type Translation = { script: string; syntax: Syntax } | { error: { line?: number; message: string } };

/** Read from a value, since there is no such global. */
const AsyncFunction = (async () => {}).constructor;

export function readFileSyntax(path: string, text: string): Syntax {
  const isAlwaysModule = isTypeScript(path) || path.endsWith('.mjs');
  return readSyntax(text, isAlwaysModule ? 'module' : 'unambiguous', isTypeScript(path));
}

/** `import.meta` and a top-level `await` are syntax errors unless `isOnDisk`. */
export function translateFile(path: string, text: string, isOnDisk: boolean): Translation {
  if (path.endsWith('.json')) return translateJson(text);
  const code = text.replace(/^\uFEFF?#!/, '//');
  const syntax = readFileSyntax(path, code);
  // Sucrase would accept types in JavaScript.
  if (syntax.error && !isTypeScript(path)) return { error: syntax.error };
  const replacements = syntax.replacements.filter((replacement) => isOnDisk || replacement.text !== IMPORT_META);
  const transforms: Transform[] = isTypeScript(path) ? ['typescript', 'imports'] : ['imports'];
  let script = '';
  try {
    script = transform(applyReplacements(code, replacements), { transforms, disableESTransforms: true }).code;
    if (!syntax.isModule && !isTypeScript(path)) script = script.replace(/^"use strict";/, '');
    // Compiling runs nothing, and finds the syntax errors that Sucrase does not look for.
    (isOnDisk && syntax.hasTopLevelAwait ? AsyncFunction : Function)(script);
    return { script, syntax };
  } catch (error) {
    const fallback = {
      line: (error as { loc?: { line: number } }).loc?.line,
      message: stripPosition(getErrorMessage(error)),
    };
    return { error: syntax.error ?? readSyntax(script, 'script', false).error ?? fallback };
  }
}

function translateJson(text: string): Translation {
  const json = text.replace(/^\uFEFF/, '');
  try {
    JSON.parse(json);
  } catch (error) {
    return { error: { message: getErrorMessage(error) } };
  }
  return { script: `module.exports = JSON.parse(${JSON.stringify(json)});`, syntax: readSyntax('', 'script', false) };
}

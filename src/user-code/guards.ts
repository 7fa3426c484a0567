/** Inserts a call to a guard into every loop and function of a script. A `GuardedLimit` supplies the guard. */
import { parse } from '@babel/parser';
import type { Replacement } from './normalize-exports.ts';
import { applyReplacements, listChildren, type SyntaxNode } from './syntax.ts';

/** The parameter through which a script calls its guard. */
export const GUARD = '__collisionLabGuard';

const LOOP = /^(For|ForIn|ForOf|While|DoWhile)Statement$/;
const FUNCTION = /^(FunctionDeclaration|FunctionExpression|ArrowFunctionExpression|(Object|Class|ClassPrivate)Method)$/;

/** Keeps line numbers. `addSite` returns the index that the guard of that loop or function is called with. */
export function addGuards(script: string, addSite: (line: number, isLoop: boolean) => number): string {
  const insertions: Replacement[] = [];
  const insert = (position: number, text: string) => insertions.push({ start: position, end: position, text });

  // Of two insertions at one position, the outer opens first and closes last.
  function visitNode(node: SyntaxNode): void {
    const { type, body, loc } = node;
    let closing = '';
    if (LOOP.test(type)) {
      insert(body.start, `{${GUARD}(${addSite(loc.start.line, true)});`);
      closing = '}';
    } else if (FUNCTION.test(type)) {
      const call = `${GUARD}(${addSite(loc.start.line, false)})`;
      if (body.type === 'BlockStatement') insert(body.directives.at(-1)?.end ?? body.start + 1, `;${call};`);
      else {
        insert(body.start, `(${call},`);
        closing = ')';
      }
    }
    for (const child of listChildren(node)) visitNode(child);
    if (closing) insert(body.end, closing);
  }

  const options = { allowReturnOutsideFunction: true, allowAwaitOutsideFunction: true, attachComment: false };
  visitNode(parse(script, options).program as unknown as SyntaxNode);
  return applyReplacements(script, insertions);
}

/**
 * Sucrase mistranslates `export const a = 1, b = 2`, and assigns an exported function only when its line is reached.
 * These edits split each such statement into a declaration and an `export { … }`, which it translates correctly.
 */
import type { parse } from '@babel/parser';

type Statement = ReturnType<typeof parse>['program']['body'][number];
type Declaration = NonNullable<Extract<Statement, { type: 'ExportNamedDeclaration' }>['declaration']>;
type Pattern = Extract<Declaration, { type: 'VariableDeclaration' }>['declarations'][number]['id'];

export type Replacement = { start: number; end: number; text: string };

/** The variables that a declarator's target binds. */
export function listBoundNames(pattern: Pattern | null): string[] {
  switch (pattern?.type) {
    case 'Identifier':
      return [pattern.name];
    case 'ArrayPattern':
      return pattern.elements.flatMap((element) => listBoundNames(element as Pattern | null));
    case 'ObjectPattern':
      return pattern.properties.flatMap((each) => listBoundNames(('value' in each ? each.value : each) as Pattern));
    default: {
      // A default value has its target in `left`, and a rest element in `argument`.
      const wrapper = pattern as { left?: Pattern; argument?: Pattern } | null;
      return wrapper ? listBoundNames(wrapper.left ?? wrapper.argument ?? null) : [];
    }
  }
}

/** Keeps line numbers. The replacements at position 0 come first, so that a stable sort keeps them first. */
export function normalizeExports(statements: Statement[]): Replacement[] {
  const hoisted: Replacement[] = [];
  const inPlace: Replacement[] = [];
  for (const statement of statements) {
    if (statement.type !== 'ExportNamedDeclaration' || statement.exportKind === 'type') continue;
    const { declaration } = statement;
    if (declaration?.type === 'FunctionDeclaration') {
      hoisted.push({ start: 0, end: 0, text: `export { ${declaration.id!.name} };` });
    } else if (declaration?.type === 'VariableDeclaration' && declaration.declarations.length > 1) {
      const names = declaration.declarations.flatMap(({ id }) => listBoundNames(id));
      inPlace.push({ start: statement.end!, end: statement.end!, text: `;export { ${names.join(', ')} };` });
    } else continue;
    inPlace.push({ start: statement.start!, end: statement.start! + 'export'.length, text: ';' });
  }
  return [...hoisted, ...inPlace];
}

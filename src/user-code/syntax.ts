/** What the loader needs to know about a file before it translates it. */
import { parse, type ParserOptions } from '@babel/parser';
import { getErrorMessage } from '../support/format.ts';
import { listBoundNames, normalizeExports, type Replacement } from './normalize-exports.ts';

type ParsedProgram = ReturnType<typeof parse>['program'];
type Statement = ParsedProgram['body'][number];

/** The fields that are read from Babel's nodes. Which of them a node has depends on its `type`. */
export interface SyntaxNode {
  type: string;
  start: number;
  end: number;
  loc: { start: { line: number } };
  body: SyntaxNode & { directives: SyntaxNode[] };
  name?: string;
  value?: unknown;
  computed?: boolean;
  importKind?: string;
  exportKind?: string;
  source?: SyntaxNode | null;
  callee?: SyntaxNode;
  arguments?: SyntaxNode[];
  meta?: SyntaxNode;
  property?: SyntaxNode;
  key?: SyntaxNode;
  shorthand?: boolean;
  specifiers?: SyntaxNode[];
  imported?: SyntaxNode;
}

export interface ImportReference {
  specifier: string;
  kind: 'declaration' | 'type' | 'call';
  /** The exports that a declaration names, `default` included. */
  names?: string[];
}

export interface Syntax {
  /** Engines give no line for a syntax error, and Sucrase backtracks to the start of the enclosing arrow function. */
  error?: { line: number; message: string };
  imports: ImportReference[];
  /** It has `import` or `export` declarations. */
  isModule: boolean;
  hasTopLevelAwait: boolean;
  /** It uses `import.meta`, `__dirname`, `__filename` or a computed specifier. */
  dependsOnLocation: boolean;
  /** Edits that let the file run as CommonJS. */
  replacements: Replacement[];
}

/** The parameter through which a translated file reads `import.meta`. */
export const IMPORT_META = '__collisionLabImportMeta';

export function listChildren(node: SyntaxNode): SyntaxNode[] {
  return Object.values(node)
    .flat()
    .filter((child) => typeof child?.type === 'string');
}

export function readSyntax(code: string, sourceType: ParserOptions['sourceType'], isTypeScript: boolean): Syntax {
  const syntax: Syntax = {
    imports: [],
    isModule: false,
    hasTopLevelAwait: false,
    dependsOnLocation: false,
    replacements: [],
  };
  let line = 1;
  try {
    const { program, tokens } = parse(code, {
      sourceType,
      plugins: isTypeScript ? ['typescript'] : [],
      allowReturnOutsideFunction: sourceType !== 'module',
      attachComment: false,
      createImportExpressions: true,
      tokens: true,
    });
    // Babel does not validate a regular expression.
    for (const { type, value, loc } of tokens!) {
      line = loc.start.line;
      if (type.label === 'regexp') RegExp(value.pattern, value.flags);
    }
    syntax.isModule = program.sourceType === 'module';
    syntax.hasTopLevelAwait = program.extra?.topLevelAwait === true;
    const shadowedNames = syntax.isModule ? program.body.flatMap(listDeclaredNames).filter(isCommonJsName) : [];
    syntax.replacements.push(...normalizeExports(program.body));
    inspectNode(program as unknown as SyntaxNode, syntax, shadowedNames);
  } catch (error) {
    line = (error as { loc?: { line: number } }).loc?.line ?? line;
    if (error instanceof SyntaxError) syntax.error = { line, message: stripPosition(getErrorMessage(error)) };
  }
  return syntax;
}

export const stripPosition = (message: string): string => message.replace(/ \(\d+:\d+\)$/, '');

/** Translated code uses these, so a module's own variable of that name is renamed. */
const isCommonJsName = (name: string): boolean => name === 'require' || name === 'exports';

function listDeclaredNames(statement: Statement): string[] {
  if (statement.type !== 'VariableDeclaration') return [];
  return statement.declarations.flatMap(({ id }) => listBoundNames(id));
}

function getImportedName({ type, imported }: SyntaxNode): string[] {
  if (type === 'ImportDefaultSpecifier') return ['default'];
  return imported ? [imported.name ?? String(imported.value)] : [];
}

function inspectNode(node: SyntaxNode, syntax: Syntax, shadowedNames: string[]): void {
  const { type, name = '', start, end, source } = node;
  const isRequireCall = type === 'CallExpression' && node.callee!.name === 'require';
  if (isRequireCall || type === 'ImportExpression') {
    const specifier = (source ?? node.arguments![0])?.value;
    if (typeof specifier === 'string') syntax.imports.push({ specifier, kind: 'call' });
    else syntax.dependsOnLocation = true;
  } else if (source) {
    const isTypeOnly = (node.importKind ?? node.exportKind) === 'type';
    const names = node.specifiers?.flatMap(getImportedName);
    syntax.imports.push({ specifier: String(source.value), kind: isTypeOnly ? 'type' : 'declaration', names });
  } else if (node.shorthand && shadowedNames.includes(node.key!.name!)) {
    // The variable is about to be renamed, and the property must keep its name.
    syntax.replacements.push({ start, end: start, text: `${node.key!.name}: ` });
  } else if (type === 'MetaProperty' && node.meta!.name === 'import') {
    syntax.dependsOnLocation = true;
    syntax.replacements.push({ start, end, text: IMPORT_META });
  } else if (type === 'Identifier') {
    syntax.dependsOnLocation ||= name === '__dirname' || name === '__filename';
    if (shadowedNames.includes(name))
      syntax.replacements.push({ start, end: start + name.length, text: `${name}$own` });
  }
  for (const child of listChildren(node)) {
    const isPropertyName = !node.computed && (child === node.property || child === node.key);
    if (!isPropertyName) inspectNode(child, syntax, shadowedNames);
  }
}

/** The sort is stable, so replacements at one position keep their order. */
export function applyReplacements(code: string, replacements: Replacement[]): string {
  const sorted = replacements.toSorted((a, b) => a.start - b.start);
  const parts = sorted.map(({ start, text }, index) => code.slice(sorted[index - 1]?.end ?? 0, start) + text);
  return parts.join('') + code.slice(sorted.at(-1)?.end ?? 0);
}

// Parses a listing, and queries its syntax tree.
import { parseSync, type ESTree } from 'vite';

export type Node = ESTree.Node;

/** Returns the top-level statements of `source`. Throws on a syntax error. */
export function parseStatements(path: string, source: string): Node[] {
  const { program, errors } = parseSync(path, source, { preserveParens: false, sourceType: 'module' });
  if (errors.length > 0) throw new Error(`${path}: ${errors[0].message}\n${errors[0].codeframe}`);
  return program.body;
}

export function getChildren(node: Node): Node[] {
  return Object.values(node)
    .flat()
    .filter((value) => value?.type);
}

/** Returns an empty string if `node` is not an identifier. */
export function getIdentifierName(node?: Node | null): string {
  return node?.type === 'Identifier' ? node.name : '';
}

/** Returns the variables that a declaration or a parameter binds. */
export function getBoundNames(node: Node): string[] {
  switch (node.type) {
    case 'Identifier':
      return [node.name];
    case 'VariableDeclarator':
      return getBoundNames(node.id);
    case 'AssignmentPattern':
      return getBoundNames(node.left);
    case 'Property':
      return getBoundNames(node.value);
    case 'VariableDeclaration':
    case 'ArrayPattern':
    case 'ObjectPattern':
    case 'RestElement':
      return getChildren(node).flatMap(getBoundNames);
    default:
      return [];
  }
}

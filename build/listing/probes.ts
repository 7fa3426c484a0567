// Instruments a function so that it reports each statement to a `Probe` (src/listing/record.ts), which is bound to `$`.
import type MagicString from 'magic-string';
import type { ESTree } from 'vite';
import { getBoundNames, getChildren, getIdentifierName, type Node } from './syntax.ts';

interface ProbeOptions {
  /** Registers the source range of a probe, and returns its site index. */
  addSite(start: number, end: number): number;
  /** All instrumented functions. A statement that only calls one is reported before the call, so its steps follow. */
  functionNames: Set<string>;
}

const formatScope = (names: string[]): string => `{ ${[...new Set(names)].join()} }`;

export function addProbes(editor: MagicString, declaration: ESTree.Function, options: ProbeOptions): void {
  const { addSite, functionNames } = options;
  const getText = ({ start, end }: Node): string => editor.original.slice(start, end).replace(/\s+/g, ' ');
  const quoteText = (node: Node): string => JSON.stringify(getText(node));

  /** Call it on outer nodes first: each wrapper is nested inside the earlier ones. */
  function wrapNode({ start, end }: Node, prefix: string, suffix: string): void {
    editor.appendRight(start, prefix).prependLeft(end, suffix);
  }

  /** Instruments `i` and `j` in `a[i].b[j]`, which are read even if the member is assigned. */
  function instrumentIndices(node: Node): void {
    if (node.type !== 'MemberExpression') return;
    instrumentIndices(node.object);
    if (node.computed) instrumentExpression(node.property);
  }

  /** Reports values where they are evaluated, so nothing is evaluated twice and a skipped operand is not reported. */
  function instrumentExpression(node: Node, isOperand = false): void {
    if (node.type === 'Identifier' || node.type === 'MemberExpression') {
      if (!/^(Infinity|undefined)$/.test(getIdentifierName(node))) wrapNode(node, `$.read(${quoteText(node)}, `, ')');
      instrumentIndices(node);
    } else if (node.type === 'AssignmentExpression') {
      wrapNode(node, `$.write(${quoteText(node.left)}, `, ')');
      instrumentIndices(node.left);
      instrumentExpression(node.right);
    } else if (node.type === 'CallExpression') {
      const callee = getText(node.callee);
      if (isOperand && !callee.startsWith('Math.')) wrapNode(node, `$.read(${JSON.stringify(`${callee}(…)`)}, `, ')');
      for (const argument of node.arguments) instrumentExpression(argument, true);
    } else if (/^(Array|Binary|Logical|Conditional|Unary)Expression$/.test(node.type)) {
      for (const operand of getChildren(node)) instrumentExpression(operand, true);
    }
  }

  /** The site spans the head of the `if` or loop `statement`, up to its `body`. */
  function instrumentCondition(statement: Node, test: Node, body: Node, names: string[]): void {
    const site = addSite(statement.start, editor.original.lastIndexOf(')', body.start) + 1);
    wrapNode(test, `$.step(${site}, ($.clear(), `, `), ${formatScope(names)}, 'condition')`);
    instrumentExpression(test);
  }

  /** Adds braces, because the probes turn a single statement into several. */
  function instrumentBranch(node: Node, names: string[]): void {
    wrapNode(node, '{', '}');
    instrumentStatement(node, names);
  }

  /** `names` are the variables that are initialized before `node` runs. */
  function instrumentStatement(node: Node, names: string[]): void {
    const createStepCall = (scope: string[]): string =>
      `$.step(${addSite(node.start, node.end)}, undefined, ${formatScope(scope)});`;
    switch (node.type) {
      case 'BlockStatement':
        for (const child of node.body) {
          instrumentStatement(child, names);
          names = [...names, ...getBoundNames(child)];
        }
        return;
      case 'VariableDeclaration': {
        const declared = getBoundNames(node);
        const writeCalls = declared.map((name) => `$.write('${name}', ${name});`).join('');
        wrapNode(node, '$.clear();', writeCalls + createStepCall([...names, ...declared]));
        for (const { init } of node.declarations) if (init) instrumentExpression(init);
        return;
      }
      case 'ExpressionStatement': {
        const { expression } = node;
        if (expression.type === 'CallExpression' && functionNames.has(getIdentifierName(expression.callee))) break;
        wrapNode(node, '$.clear();', createStepCall(names));
        return instrumentExpression(expression);
      }
      case 'IfStatement':
        instrumentCondition(node, node.test, node.consequent, names);
        instrumentBranch(node.consequent, names);
        if (node.alternate) instrumentBranch(node.alternate, names);
        return;
      case 'ForStatement':
      case 'WhileStatement':
        if (node.type === 'ForStatement' && node.init) names = [...names, ...getBoundNames(node.init)];
        if (node.test) instrumentCondition(node, node.test, node.body, names);
        return instrumentBranch(node.body, names);
      case 'ForOfStatement':
        return instrumentBranch(node.body, [...names, ...getBoundNames(node.left)]);
      case 'ReturnStatement': {
        if (!node.argument) break;
        const site = addSite(node.start, node.end);
        wrapNode(node.argument, `$.step(${site}, ($.clear(), `, `), ${formatScope(names)}, 'returns')`);
        return instrumentExpression(node.argument);
      }
      case 'BreakStatement':
      case 'ContinueStatement':
      case 'ThrowStatement':
        break;
      default:
        throw new Error(`Cannot instrument a ${node.type} in the listing function ${declaration.id?.name}.`);
    }
    // The remaining statements transfer control, so they are reported before they run.
    wrapNode(node, `$.clear(); ${createStepCall(names)}`, '');
  }

  const body = declaration.body!;
  wrapNode(body, '{ const $ = $createProbe(); ', '}');
  instrumentStatement(body, declaration.params.flatMap(getBoundNames));
}

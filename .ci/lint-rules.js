/** Custom lint rules, for constraints that no built-in rule can express. */
import { dirname, relative, resolve, sep } from 'node:path';

/** The directories of `src/`. Each may import only from itself and from earlier entries. */
const LAYERS = [
  'kit',
  'support',
  'detectors',
  'levels',
  'catalog',
  'sim',
  'scene',
  'monitor',
  'advice',
  'measure',
  'workers',
  'user-code',
  'live',
  'experiments',
  'drawing',
  'inspector',
  'listing',
  'charts',
  'audit',
  'page-workers',
  'store',
  'ui',
  'cli',
];
const PAGE_LAYERS = ['page-workers', 'store', 'ui'];
const UI_PACKAGES = /^(react|three|@react-three|radix-ui|lucide-react)\b/;

const getLayer = (path) => relative(resolve(import.meta.dirname, '../src'), path).split(sep)[0];

function isImportAllowed(file, source) {
  const importerLayer = getLayer(file);
  if (!LAYERS.includes(importerLayer)) return true;
  if (!source.startsWith('.')) {
    if (importerLayer === 'kit') return false;
    return UI_PACKAGES.test(source)
      ? importerLayer === 'ui'
      : !source.startsWith('zustand') || importerLayer === 'store' || importerLayer === 'ui';
  }
  const importedLayer = getLayer(resolve(dirname(file), source));
  return (
    LAYERS.indexOf(importedLayer) <= LAYERS.indexOf(importerLayer) &&
    !(importerLayer === 'cli' && PAGE_LAYERS.includes(importedLayer))
  );
}

export default {
  meta: { name: 'lab' },
  rules: {
    layers: {
      create(context) {
        const checkNode = ({ source }) => {
          if (typeof source?.value === 'string' && !isImportAllowed(context.filename, source.value))
            context.report({
              node: source,
              message: `Layer ${getLayer(context.filename)} may not import ${source.value}: see docs/architecture.md.`,
            });
        };
        return {
          ImportDeclaration: checkNode,
          ImportExpression: checkNode,
          ExportNamedDeclaration: checkNode,
          ExportAllDeclaration: checkNode,
        };
      },
    },
    'await-property-assertion': {
      create: (context) => ({
        'ExpressionStatement > CallExpression[callee.object.name="fc"][callee.property.name="assert"]': (node) =>
          context.report({ node, message: 'fc.assert returns a promise: await it, or the test ends before it runs.' }),
      }),
    },
    'no-exponent': {
      create(context) {
        const checkNode = (node) => {
          if (node.operator.startsWith('**'))
            context.report({
              node,
              message: 'The result of ** differs between JavaScript engines. Use multiplication.',
            });
        };
        return { BinaryExpression: checkNode, AssignmentExpression: checkNode };
      },
    },
  },
};

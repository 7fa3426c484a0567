// Compiles a listing's source file to a module whose default export is a `Listing` (src/listing/listing.ts).
// The page shows, copies and steps the same source text, so the three cannot disagree.
import { basename } from 'node:path';
import { highlightCode, tagHighlighter, tags } from '@lezer/highlight';
import { parser } from '@lezer/javascript';
import MagicString from 'magic-string';
import type { ESTree } from 'vite';
import { LISTINGS, type Listing, type ListingId, type Site, type Token } from '../../src/listing/listing.ts';
import { addProbes } from './probes.ts';
import { getIdentifierName, parseStatements } from './syntax.ts';

const HIGHLIGHTER = tagHighlighter([
  { tag: tags.keyword, class: 'keyword' },
  { tag: tags.comment, class: 'comment' },
  { tag: [tags.number, tags.bool, tags.null], class: 'number' },
  { tag: tags.string, class: 'string' },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName)], class: 'function' },
]);

/** The last statement of a listing. The group captures the call that runs the example on `input`. */
const MAIN_BLOCK = /if \(import\.meta\.main\) \{\s*console\.log\(([^]*)\);\s*\}\s*$/;

function highlightLines(source: string): Token[][] {
  const lines: Token[][] = [[]];
  highlightCode(
    source,
    parser.configure({ dialect: 'ts' }).parse(source),
    HIGHLIGHTER,
    (text, kind) => lines.at(-1)!.push([text, kind]),
    () => lines.push([]),
  );
  return lines;
}

/** Adds probes to every top-level function declaration of `source`. */
function instrumentSource(path: string, source: string): { code: string; sites: Site[] } {
  const functions = parseStatements(path, source)
    .map((node) => (node.type === 'ExportNamedDeclaration' ? node.declaration : node))
    .filter((node): node is ESTree.Function => node?.type === 'FunctionDeclaration');
  const functionNames = new Set(functions.map(({ id }) => getIdentifierName(id)));
  const getLineIndex = (offset: number): number => source.slice(0, offset).split('\n').length - 1;

  const editor = new MagicString(source);
  const sites: Site[] = [];
  for (const declaration of functions) {
    const functionName = getIdentifierName(declaration.id);
    const addSite = (start: number, end: number): number => {
      const text = source.slice(start, end).replace(/\s+/g, ' ');
      return sites.push({ functionName, firstLine: getLineIndex(start), lastLine: getLineIndex(end), text }) - 1;
    };
    addProbes(editor, declaration, { addSite, functionNames });
  }
  return { code: editor.toString(), sites };
}

/** Returns TypeScript. The module of a stepped listing also has the members of `SteppedListing`. */
export function compileListing(path: string, source: string): string {
  const exampleCall = MAIN_BLOCK.exec(source)?.[1];
  if (!exampleCall) throw new Error(`${path} must end with: if (import.meta.main) { console.log(…); }`);
  const listing: Listing = { lines: highlightLines(source.trimEnd()) };
  if (!LISTINGS[basename(path, '.ts') as ListingId].isStepped) return `export default ${JSON.stringify(listing)};`;

  const { code, sites } = instrumentSource(path, source.replace(MAIN_BLOCK, ''));
  return `let $createProbe;
${code}
export default {
  ...${JSON.stringify({ ...listing, sites })},
  input,
  run(input, createProbe) {
    $createProbe = createProbe;
    return (${exampleCall});
  },
};`;
}

// Reads the Markdown of the guide's chapters. docs/guide.md describes the syntax.
import Slugger from 'github-slugger';
import type { Heading, Link, Node, Paragraph, Root, RootContent } from 'mdast';
import type { ContainerDirective, LeafDirective } from 'mdast-util-directive';
import { toString } from 'mdast-util-to-string';
import remarkDirective from 'remark-directive';
import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import remarkRehype from 'remark-rehype';
import { unified } from 'unified';
import { visit } from 'unist-util-visit';
import type { ExerciseId } from '../src/ui/exercises/ids.ts';
import { getChapterUrl, type Chapter } from '../src/ui/guide/chapter.ts';

/** The valid values of each kind of directive attribute. `view` lists the inspector's views. */
export type ValidNames = Record<'preset' | 'listing' | 'exercise' | 'view', readonly string[]>;

interface ParsedChapter extends Omit<Chapter, 'body'> {
  file: string;
  tree: Root;
}

const FILE_NAME_PATTERN = /^\d+-([a-z\d-]+)\.md$/;
const URL_SCHEME_PATTERN = /^[a-z]+:/i;
const DIRECTIVE_ATTRIBUTES: Record<string, string[]> = {
  figure: ['preset', 'inspect'],
  listing: ['id'],
  exercise: ['id'],
};

const markdownParser = unified().use(remarkParse).use(remarkGfm).use(remarkDirective);
const toHtmlTree = unified().use(remarkRehype);

/** `texts` maps file names to Markdown. Returns the chapters sorted by the numeric prefix of their file names. */
export function readChapters(texts: Record<string, string>, names: ValidNames): Chapter[] {
  const files = Object.keys(texts).sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
  const parsedChapters = files.map((file) => parseChapter(file, texts[file], names));
  return parsedChapters.map((parsed) => {
    const { file, tree, ...chapter } = parsed;
    const first = parsedChapters.find(({ name }) => name === parsed.name)!;
    if (first !== parsed) throwChapterError(file, tree, `${first.file} already has the address ?guide=${parsed.name}`);
    visit(tree, (node) => {
      if (node.type === 'link' || node.type === 'definition')
        node.url = resolveLinkUrl(node, parsed, parsedChapters, names);
    });
    const body = toHtmlTree.runSync(tree);
    visit(body, (node) => void delete node.position);
    // A no-break space keeps a number on the same line as its unit.
    visit(body, 'text', (node) => void (node.value = node.value.replace(/(?<=\d) (?=px\b)/g, '\u00a0')));
    return { ...chapter, body };
  });
}

function throwChapterError(file: string, node: Node | undefined, message: string): never {
  throw new Error(`guide/${file}:${node?.position?.start.line ?? 1}: ${message}.`);
}

function checkName(file: string, node: Node, kind: string, name: unknown, validNames: readonly string[]): void {
  if (validNames.some((validName) => validName === name)) return;
  const problem = name ? `there is no ${kind} called "${name}"` : `the ${kind} is not named`;
  throwChapterError(file, node, `${problem}. Expected one of: ${validNames.join(', ')}`);
}

function parseChapter(file: string, text: string, names: ValidNames): ParsedChapter {
  const name = FILE_NAME_PATTERN.exec(file)?.[1];
  if (!name)
    throwChapterError(file, undefined, 'name a chapter with a number and lower-case words, such as 9-my-chapter.md');
  const tree = markdownParser.parse(text);
  const [title, summary] = tree.children.splice(0, 2);
  if (title?.type !== 'heading' || title.depth !== 1 || summary?.type !== 'paragraph')
    throwChapterError(file, title, 'a chapter starts with "# Its title" and a paragraph that says what it is about');
  const parsed: ParsedChapter = {
    file,
    tree,
    name,
    title: toString(title),
    summary: toString(summary),
    sections: [],
    exercises: [],
  };

  const slugger = new Slugger();
  visit(tree, (node, index, parent) => {
    if (node.type === 'heading') {
      if (node.depth === 1) throwChapterError(file, node, 'a chapter has one title. Start a section with "##"');
      const explicitId = extractHeadingId(node);
      const section = { id: slugger.slug(explicitId ?? toString(node)), title: toString(node) };
      node.data = { hProperties: { id: section.id } };
      parsed.sections.push(section);
    } else if (node.type === 'textDirective' || node.type === 'html') {
      // "16:9" and "a<b" parse as a directive and as HTML, so restore them to plain text.
      const value = text.slice(node.position!.start.offset, node.position!.end.offset);
      parent!.children[index!] = { type: 'text', value };
    } else if (node.type === 'image' || node.type === 'imageReference') {
      throwChapterError(file, node, 'a chapter has no images. Show a preset with ::figure');
    } else if (node.type === 'leafDirective') transformLeafDirective(node, parsed, names);
    else if (node.type === 'containerDirective' && !node.data?.hName) transformTryDirective(node, file);
  });
  return parsed;
}

/** Removes a trailing `{#id}` from `heading` and returns the id, which keeps a section's address when its title changes. */
function extractHeadingId(heading: Heading): string | undefined {
  const lastChild = heading.children.at(-1);
  if (lastChild?.type !== 'text') return undefined;
  const match = /\s*\{#([a-z0-9-]+)\}$/.exec(lastChild.value);
  if (!match) return undefined;
  lastChild.value = lastChild.value.slice(0, match.index);
  return match[1];
}

function transformLeafDirective(
  node: LeafDirective,
  { file, sections, exercises }: ParsedChapter,
  names: ValidNames,
): void {
  const { name: kind } = node;
  const attributes = { ...node.attributes };
  checkName(file, node, 'directive', kind, Object.keys(DIRECTIVE_ATTRIBUTES));
  for (const key of Object.keys(attributes))
    checkName(file, node, `${kind} attribute`, key, DIRECTIVE_ATTRIBUTES[kind]);
  if (kind === 'listing' || kind === 'exercise') checkName(file, node, kind, attributes.id, names[kind]);
  if (kind === 'exercise') exercises.push({ id: attributes.id as ExerciseId, section: sections.at(-1)?.id ?? '' });
  if (kind === 'figure') {
    checkName(file, node, 'preset', attributes.preset, names.preset);
    if ('inspect' in attributes) checkName(file, node, 'view', attributes.inspect, [...names.view, 'none']);
    if (node.children.length === 0)
      throwChapterError(file, node, 'a figure needs a caption: ::figure[What it shows]{preset=NAME}');
  }
  node.data = { hName: `guide-${kind}`, hProperties: attributes };
}

function transformTryDirective(node: ContainerDirective, file: string): void {
  checkName(file, node, 'block', node.name, ['try']);
  const separatorIndex = node.children.findIndex(({ type }) => type === 'thematicBreak');
  if (separatorIndex < 1 || separatorIndex === node.children.length - 1)
    throwChapterError(file, node, 'a Try holds a question, then "---" between blank lines, then the answer');
  const createSection = (children: RootContent[]): ContainerDirective => ({
    type: 'containerDirective',
    name: 'part',
    children: children as Paragraph[],
    data: { hName: 'div' },
  });
  node.children = [
    createSection(node.children.slice(0, separatorIndex)),
    createSection(node.children.slice(separatorIndex + 1)),
  ];
  node.data = { hName: 'guide-try' };
}

/** Chapters link to each other's files, so that the links also work where the Markdown itself is read. */
function resolveLinkUrl(
  link: Node & Pick<Link, 'url'>,
  source: ParsedChapter,
  parsedChapters: ParsedChapter[],
  names: ValidNames,
): string {
  const { url } = link;
  if (URL_SCHEME_PATTERN.test(url)) return url;
  const [path, section] = url.split('#');
  if (path.startsWith('?')) {
    const preset = new URLSearchParams(path).get('preset');
    if (preset !== null) checkName(source.file, link, 'preset', preset, names.preset);
    return url;
  }
  const files = parsedChapters.map(({ file }) => file);
  checkName(source.file, link, 'chapter', path || source.file, files);
  const { name, sections } = parsedChapters[files.indexOf(path || source.file)];
  const ids = sections.map(({ id }) => id);
  if (section) checkName(source.file, link, 'section', section, ids);
  return getChapterUrl(name, section);
}

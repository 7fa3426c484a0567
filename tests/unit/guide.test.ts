import { readFileSync } from 'node:fs';
import { visit } from 'unist-util-visit';
import { describe, expect, test } from 'vitest';
import { readChapters } from '../../build/guide-markdown.ts';
import { readGuide, listValidNames } from '../../build/guide.ts';
import { findPreset } from '../../src/scene/presets.ts';

const names = listValidNames();
const chapters = await readGuide();

function findElements({ body }, tagName) {
  const found = [];
  visit(body, { type: 'element', tagName }, (node) => void found.push(node));
  return found;
}
const findElementsInAllChapters = (tagName) => chapters.flatMap((chapter) => findElements(chapter, tagName));
const createChapterText = (text) => `# Title\n\nSummary.\n\n${text}\n`;
const parseChapter = (text) =>
  readChapters({ '1-one.md': createChapterText(text), '2-two.md': createChapterText('## Part') }, names)[0];

describe('the chapters', () => {
  test('use every listing, and every exercise once', () => {
    const getIds = (tagName) => findElementsInAllChapters(tagName).map(({ properties }) => properties.id);
    expect(new Set(getIds('guide-listing'))).toEqual(new Set(names.listing));
    expect(getIds('guide-exercise').sort()).toEqual([...names.exercise].sort());
  });

  test.each(chapters)('$name has figures that exist, code from a listing and a Try', (chapter) => {
    const figures = findElements(chapter, 'guide-figure').map(({ properties }) => properties);
    expect(figures.length).toBeGreaterThan(0);
    for (const { preset, inspect } of figures)
      expect(findPreset(preset).scene[inspect ? 'inspect' : 'title']).toBeTruthy();
    expect(findElements(chapter, 'guide-listing')).not.toEqual([]);
    expect(findElements(chapter, 'guide-try')).not.toEqual([]);
    expect(findElements(chapter, 'pre')).toEqual([]);
  });

  test.each(chapters)('$name quotes only identifiers that its listings contain', (chapter) => {
    const sources = findElements(chapter, 'guide-listing').map(({ properties }) =>
      readFileSync(`src/listing/examples/${properties.id}.ts`, 'utf8'),
    );
    const identifiers = new Set(sources.join().match(/\w+/g));
    const quoted = findElements(chapter, 'code').map(({ children }) => children[0].value);
    expect(quoted.filter((text) => /^\w+$/.test(text) && !identifiers.has(text))).toEqual([]);
  });

  test('link only to headings and presets that exist', () => {
    const addresses = chapters.flatMap((chapter) => [
      `?guide=${chapter.name}`,
      ...['h2', 'h3']
        .flatMap((tagName) => findElements(chapter, tagName))
        .map(({ properties }) => `?guide=${chapter.name}#${properties.id}`),
    ]);
    const links = findElementsInAllChapters('a').map(({ properties }) => properties.href);
    expect(links.length).toBeGreaterThan(10);
    expect(links.filter((link) => !addresses.includes(link) && !findPreset(link.replace('?preset=', '')))).toEqual([]);
  });

  test('are all in the manual, whose sample chapter parses', () => {
    const manual = readFileSync('docs/guide.md', 'utf8');
    const documentedNames = [...chapters.map(({ name }) => `?guide=${name}`), ...names.listing, ...names.exercise];
    expect(documentedNames.filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
    const [, sample] = /```md\n(.*?)```/s.exec(manual);
    const boxes = readFileSync('guide/1-boxes.md', 'utf8').replace(/\(\d-[^)]*\)/g, '');
    const readWithSample = (text) => readChapters({ '9-circles.md': text, '1-boxes.md': boxes }, names);
    expect(readWithSample(sample)[1]).toMatchObject({
      name: 'circles',
      exercises: [{ id: 'grid', section: 'many-circles' }],
    });
    const [, error] = /```text\n(.*)\n/.exec(manual);
    expect(() => readWithSample(sample.replace('exercise{id=grid', 'exercise{id=gird'))).toThrow(error);
  });
});

describe('a new chapter', () => {
  test('is ordered by its number, and takes its URL from its name', () => {
    const files = { '10-last.md': createChapterText(''), '9-first.md': createChapterText('') };
    expect(readChapters(files, names).map(({ name }) => name)).toEqual(['first', 'last']);
  });

  test('gives distinct ids to two sections with the same title', () => {
    expect(parseChapter('## Why?\n\n## Why?').sections.map(({ id }) => id)).toEqual(['why', 'why-1']);
    expect(parseChapter('## New title {#old-title}').sections).toEqual([{ id: 'old-title', title: 'New title' }]);
  });

  test('keeps colons and HTML as text', () => {
    const [{ children }] = findElements(parseChapter('At 16:9, a:b is <b>wide</b>.'), 'p');
    expect(children.map(({ value }) => value).join('')).toBe('At 16:9, a:b is <b>wide</b>.');
  });

  test.each([
    ['::figure[A]{preset=box-overlp}', /^guide\/1-one.md:5: there is no preset called "box-overlp". .*box-overlap/],
    ['::figure[A]', /the preset is not named/],
    ['::figure{preset=box-overlap}', /needs a caption/],
    ['::figure[A]{preset=box-overlap inspect=epa}', /no view called "epa"/],
    ['::figure[A]{scene=box-overlap}', /no figure attribute called "scene"/],
    ['::listing{id=octree}', /no listing called "octree". .*quadtree/],
    ['::exercise{id=sat}', /no exercise called "sat"/],
    ['::figur[A]{preset=box-overlap}', /no directive called "figur"/],
    [':::try\nWhy?\n:::', /a Try holds a question/],
    [':::note\nSo.\n:::', /no block called "note"/],
    ['[A](3-three.md)', /no chapter called "3-three.md"/],
    ['[A](2-two.md#prat)', /no section called "prat". Expected one of: part/],
    ['[A](#part)', /no section called "part"/],
    ['[A](?preset=nothing)', /no preset called "nothing"/],
    ['![A](a.png)', /no images/],
    ['# Again', /one title/],
  ])('is rejected for %j', (text, message) => expect(() => parseChapter(text)).toThrow(message));

  test.each([
    [{ 'circles.md': createChapterText('') }, /such as 9-my-chapter.md/],
    [{ '1-a.md': 'No title.' }, /starts with "# Its title"/],
    [{ '1-a.md': createChapterText(''), '2-a.md': createChapterText('') }, /1-a.md already has the address/],
  ])('is rejected with the files %j', (files, message) => expect(() => readChapters(files, names)).toThrow(message));
});

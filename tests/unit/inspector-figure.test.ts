import { parseXml } from '@rgrove/parse-xml';
import { expect, test } from 'vitest';
import { renderInspectorFigure } from '../../src/charts/inspector-figure.ts';
import { VIEWS } from '../../src/inspector/views.ts';

const PAIR = {
  a: { type: 'box', x: 0, y: 0, width: 40, height: 30 },
  b: { type: 'circle', x: 50, y: 30, radius: 20 },
  move: [60, 45],
  names: ['</text><script>', 'a & "b"\u0001'],
};

function listElements(node) {
  return (node.children ?? []).flatMap((child) => (child.type === 'element' ? [child, ...listElements(child)] : []));
}

const listTexts = (svg) => listElements(parseXml(svg)).flatMap(({ name, text }) => (name === 'text' ? text : []));

test.each(Object.keys(VIEWS))('each step of %s has its caption and labels, and names stay text', (view) => {
  const explanation = VIEWS[view].explain(PAIR);
  for (let step = 0; step < explanation.stepCount; step++) {
    const svg = renderInspectorFigure({ ...PAIR, view, step });
    const { caption, marks, differenceMarks = [] } = explanation.step(step);
    const labels = [...marks, ...differenceMarks].flatMap((mark) => mark.text ?? mark.legendLabel ?? []);
    const texts = listTexts(svg);
    expect(texts.join(' ')).toContain(caption);
    expect(texts).toEqual(expect.arrayContaining([...labels, 'A', 'B', 'A: </text><script>']));
    expect(svg).not.toMatch(/<script|NaN|var\(/);
  }
});

test('the legend lists only what the step draws, and can be left out', () => {
  const listStepTexts = (step, options) => listTexts(renderInspectorFigure({ ...PAIR, view: 'sat', step }, options));
  expect(listStepTexts(0)).not.toContain('B after the MTV');
  expect(listStepTexts(Infinity)).toContain('B after the MTV');
  expect(listStepTexts(Infinity, { hasLegend: false })).not.toContain('B after the MTV');
});

test('a size with no room for the shapes is refused', () => {
  expect(() => renderInspectorFigure({ ...PAIR, view: 'gjk' }, { width: 200, height: 200 })).toThrow(
    '200 × 200 px leaves no room',
  );
});

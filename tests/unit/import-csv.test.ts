import { describe, expect, test } from 'vitest';
import { readCsv } from '../../src/scene/import/csv.ts';
import { readImportFile } from '../helpers/levels.ts';
import { createBox } from '../helpers/shapes.ts';

const parseCsv = (text, answers = {}) => readImportFile('a.csv', text, { answers });
const readShapes = (text, answers = {}) => parseCsv(text, answers).scene.bodies.map(({ shape }) => shape);
const ids = (text, answers = {}) => parseCsv(text, answers).scene.bodies.map(({ id }) => id);

describe('headers', () => {
  test.each([
    'x (centre),y (centre),width,height\n10,20,4,6',
    '"X [px, center]","Y [px, center]",W,H\n10,20,4,6',
    'Centre (x),Centre (y),Size (x),Size (y)\n10,20,4,6',
    'x (min),y (min),x (max),y (max)\n8,17,12,23',
    'x (top left),y (top left),x (bottom right),y (bottom right)\n8,17,12,23',
    'x (mid),y (mid),width (half),height (half)\n10,20,2,3',
    'x (px),y (px),width (px),height (px)\n8,17,4,6',
  ])('qualifiers in brackets are read: %j', (text) => expect(readShapes(text)).toEqual([createBox(8, 17, 4, 6)]));

  test.each(['x (centre),y,w,h', 'x (centre),y (bottom),w,h', 'left,bottom,width,height', 'x,y,w (half),h (half)'])(
    '%s could be read in two ways, so it is not guessed',
    (header) => expect(() => parseCsv(`${header}\n1,2,3,4`)).toThrow('lacks a column'),
  );

  test.each([
    'Hitboxes: id, x, y, width, height;;;;\nid;x;y;width;height\na;1,5;20;4;4\nb;3;21;4;4',
    'Columns: id, y, x, width, height\nid,x,y,width,height\na,1.5,20,4,4\nb,3,21,4,4',
    'Boxes as x y w h\n\nid\tx\ty\tw\th\na\t1.5\t20\t4\t4\nb\t3\t21\t4\t4',
    'Of x, x, y, w, h\nid,x,y,w,h\na,1.5,20,4,4\nb,3,21,4,4',
  ])('a title with column names is a title: %j', (text) => {
    expect(readShapes(text)).toEqual([createBox(1.5, 20, 4, 4), createBox(3, 21, 4, 4)]);
    expect(parseCsv(text).warnings).toEqual([expect.stringMatching(/^line 1, ".+": it is above the table$/)]);
  });
});

describe('columns that the user names', () => {
  const GERMAN_CSV = 'Name;X;Y;Breite;Höhe;Ebene\nKiste;1,5;2;3;4;7';
  test.each([
    [GERMAN_CSV, 'id,x,y,width,height,-', createBox(1.5, 2, 3, 4)],
    [GERMAN_CSV, 'ignore, x, y, w, h', createBox(1.5, 2, 3, 4)],
    ['1,2,3,4,9', 'x,y,width,height,', createBox(1, 2, 3, 4)],
    ['1,2,9,3,4', 'x,y,,width,height', createBox(1, 2, 3, 4)],
    ['9,1,2,3,4', 'layer,x,y,width,height', createBox(1, 2, 3, 4)],
    ['x,y,width,height\n10,20,4,6', 'cx,cy,width,height', createBox(8, 17, 4, 6)],
    ['x,y,width,height\n10,20,4,6', 'centreX,maxY,width,height', createBox(8, 14, 4, 6)],
    ['x,y,w,h,x\n1,2,3,4,5', '-,y,w,h,x', createBox(5, 2, 3, 4)],
  ])('%j as %s', (text, columns, shape) => expect(readShapes(text, { columns })).toEqual([shape]));

  test('a skipped column is named by its header, or by its index', () => {
    expect(parseCsv(GERMAN_CSV, { columns: 'id,x,y,w,h' }).warnings).toEqual(['1 column without a use here: "Ebene"']);
    expect(parseCsv('1,2,9,3,4', { columns: 'x,y,-,w,h' }).warnings).toEqual(['1 column without a use here: "3"']);
  });

  test('an error still includes the table, with the roles that are known', () => {
    const roles = ['id', 'x', 'y', 'ignore', 'ignore', 'ignore'];
    expect(() => parseCsv(GERMAN_CSV)).toThrow(expect.objectContaining({ table: expect.objectContaining({ roles }) }));
    expect(() => parseCsv(GERMAN_CSV, { columns: 'x,y,w,h' })).toThrow('line 2, column "Name": expected a number');
    expect(() => parseCsv(GERMAN_CSV, { columns: 'id,x,y,w' })).toThrow('make no box');
    expect(() => parseCsv(GERMAN_CSV, { columns: 'x,x,y,w,h' })).toThrow('two columns called "x"');
  });
});

describe('rows', () => {
  const TWO_ROWS = 'id,x,y,w,h\na,0,2,4,4\nb,10,4,8,2\n';

  test.each(['Average', 'TOTAL:', 'Average of 2', 'Mittelwert', 'Mean', '合計'])(
    'a last row %s is named, and can be kept',
    (label) => {
      const text = `${TWO_ROWS}${label},5,3,6,3`;
      expect(ids(text)).toEqual(['a', 'b']);
      expect(parseCsv(text).warnings).toEqual([`line 4, "${label},5,3,6,3": it looks like a summary of other rows`]);
      expect(ids(text, { keepLines: '4' })).toEqual(['a', 'b', label]);
      expect(parseCsv(text, { keepLines: '4' })).toMatchObject({ warnings: [], table: { warnings: [] } });
    },
  );

  test.each([
    ['id,x,y,width,height\nsum,1,2,3,4\nb,1,2,3,4', 2, 'summary'],
    [`${TWO_ROWS}Keskiarvo,5,3,6,3`, 4, 'averages'],
    [`${TWO_ROWS},10,6,12,6`, 4, 'sums'],
    ['id,x,y,w,h\n1,0,2,4,4\n2,10,4,8,2\nSuurin,10,4,8,4', 4, 'unlike'],
  ])('an uncertain row is kept with a warning, and can be skipped: %j', (text, line, word) => {
    const rows = text.split('\n').length - 1;
    expect(readShapes(text)).toHaveLength(rows);
    expect(parseCsv(text).table.warnings).toEqual([expect.stringMatching(`^line ${line}, .*${word}`)]);
    expect(readShapes(text, { skipLines: String(line) })).toHaveLength(rows - 1);
  });

  test('ordinary rows give no warning', () => {
    for (const text of [`${TWO_ROWS}summit,1,1,1,1\nmax_speed,7,7,7,7`, 'x,y,w,h\n1,1,1,1\n1,1,1,1\n1,1,1,1'])
      expect(parseCsv(text)).toMatchObject({ warnings: [], table: { warnings: [] } });
    expect(parseCsv('frame,id,x,y,w,h\n0,max,1,1,1,1\n1,max,2,1,1,1').counts).toEqual({ boxes: 2, frames: 2 });
  });

  test('every excluded row is reported', () => {
    const text =
      'id,x,y,w,h\n,px,px,px,px\na,1,1,1,1\n# later\nid,x,y,w,h\nb,,,,\nSubtotal,,,1,1\nc,2,2,2,2\nSum,3,3,3,3\nMean,1,1,1,1\nBy Ann';
    expect(ids(text)).toEqual(['a', 'c']);
    expect(parseCsv(text).warnings.map((line) => Number(/\d+/.exec(line)))).toEqual([2, 4, 5, 6, 7, 9, 10, 11]);
  });

  test('an invalid row can be skipped, and an unknown line number is rejected', () => {
    expect(ids(`${TWO_ROWS}c,1,n/a,1,1`, { skipLines: '4' })).toEqual(['a', 'b']);
    expect(() => parseCsv(TWO_ROWS, { skipLines: '9' })).toThrow('no row of the table is at line "9"');
    expect(() => parseCsv(TWO_ROWS, { skipLines: '2', keepLines: '2' })).toThrow('both');
  });
});

test('mixed decimal marks are named as the cause', () => {
  expect(() => parseCsv('x;y;w;h\n1,5;2;4.0;4')).toThrow('column "w": expected a number with the other decimal mark');
});

test('progress is the fraction of the work that is done', () => {
  const reports = [];
  readCsv(`x,y,w,h\n${'1,2,3,4\n'.repeat(25_000)}`, 'a', {}, 25_000, (...report) => reports.push(report));
  expect(reports).toContainEqual(['Finding the rows', expect.closeTo(0.8, 3)]);
  expect(reports).toContainEqual(['Making boxes', 0.8]);
});

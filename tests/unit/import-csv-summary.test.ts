import { expect, test } from 'vitest';
import { readImportFile } from '../helpers/levels.ts';

const TABLE = 'id,x,y,width,height\nAnna,0,0,10,10\nBen,40,30,12,15\n';
const readIds = (text) => readImportFile('a.csv', text).scene.bodies.map(({ id }) => id);

test.each(['Max', 'Min', 'Count', 'Sum', 'Mean', 'Max Müller', 'Total Eclipse', 'Average Joe'])(
  'a last row "%s" whose values do not summarise the others is a box',
  (id) => expect(readIds(`${TABLE}${id},20,5,8,9`)).toEqual(['Anna', 'Ben', id]),
);

test('a row "Max" with the mean of the other rows is a box', () => {
  expect(readIds(`${TABLE}Max,20,15,11,12.5`)).toEqual(['Anna', 'Ben', 'Max']);
});

test.each([
  'Max,40,30,12,15',
  'Minimum,0,0,10,10',
  'Count,2,2,2,2',
  'Sum of 2,40,30,22,25',
  'Mean,20,15,11,13',
  'Median,20,15,11,"12,5"',
  'Total (2 rows),40,30,22,25',
  'TOTAL:,1,2,3,4',
  'Std dev,28.3,21.2,1.4,3.5',
  'Sum,40,30,22,25\nMin,0,0,10,10\nMax,40,30,12,15',
])('a summary is excluded: %j', (rows) => expect(readIds(TABLE + rows)).toEqual(['Anna', 'Ben']));

test('a body "Max" above a summary is a box, and counts towards the summary', () => {
  expect(readIds(`${TABLE}Max,20,5,8,9\nSum,60,35,30,34`)).toEqual(['Anna', 'Ben', 'Max']);
});

test('a body "Max" that enters in the last frame of a recording is a box', () => {
  const { scene } = readImportFile('a.csv', 'frame,id,x,y,w,h\n0,Ann,9,9,4,4\n1,Ann,8,9,4,4\n1,Max,1,1,2,2');
  expect(scene.footage.ids).toEqual(['Ann', 'Max']);
});

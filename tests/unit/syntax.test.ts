import { expect, test } from 'vitest';
import { loadModule } from '../../src/user-code/module.ts';
import { TEMPLATE } from '../../src/user-code/template.ts';

const compile = (code) => loadModule({ code });
const LINES = TEMPLATE.split('\n');
const withLine = (line, text) => LINES.toSpliced(line - 1, 0, text).join('\n');

test.each([
  'const = 1;',
  'f(1 2);',
  'let a: = 1;',
  "const text = 'open;",
  'const minX = 0;',
  'const unset: number;',
  'const pattern = /(/;',
  'await 1;',
  'import.meta.url;',
  'break;',
  '1 = 2;',
])('%s is reported on its own line', async (text) => {
  for (const line of [11, 19])
    await expect(compile(withLine(line, text))).rejects.toThrow(new RegExp(`^line ${line}: `));
});

test.each(['<T,>(): object =>', 'async () =>', '(a: number = 1) =>'])('an error is found inside %s', async (arrow) => {
  await expect(compile(withLine(19, 'f(1 2);').replace('default () =>', `default ${arrow}`))).rejects.toThrow(
    /^line 19: /,
  );
});

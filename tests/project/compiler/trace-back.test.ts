import { expect, it } from 'vitest';
import { LineIndex } from '../../../src/project/compiler/trace-back.js';

/** Where the code between « and » stood, marked in the old text. */
function traced(old, marked) {
  const range = [marked.indexOf('«'), marked.indexOf('»') - 1];
  const found = new LineIndex(old).traceBack(new LineIndex(marked.replace(/[«»]/g, '')), range);
  return found && `${old.slice(0, found[0])}«${old.slice(...found)}»${old.slice(found[1])}`;
}

it('finds code that was moved and indented, over several lines too', () => {
  const old = 'first();\nuse(item, {\n  id,\n});\n';
  expect(traced(old, 'if (a) {\n  use(«item», {\n    id,\n  });\n}\nfirst();\n')).toContain('use(«item», {');
  expect(traced(old, '  use(item, «{\r\n      id,\r\n  }»);\r\n')).toContain('«{\n  id,\n}»');
});

it('tells equal lines apart by their neighbours', () => {
  const old = 'a();\nb();\nuse(item);\nc();\nd();\nuse(item);\n';
  expect(traced(old, 'c();\nd();\nuse(«item»);\n')).toMatch(/d\(\);\nuse\(«item»\)/);
});

it.each([
  ['a changed line', 'use(item);\n', 'use(«item», 1);\n'],
  ['code that changed further down', 'use({\n  id,\n});\n', 'use(«{\n  key,\n}»);\n'],
  ['one of two lines that nothing tells apart', 'use(item);\na();\nuse(item);\n', 'use(«item»);\n'],
  [
    'a new line that reads like an old one',
    'a();\nreturn sum;\n',
    'b();\nreturn «sum»;\nc();\na();\nreturn sum;\n',
  ],
])('gives no place for %s', (_, old, marked) => {
  expect(traced(old, marked)).toBeUndefined();
});

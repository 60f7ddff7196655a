import { describe, expect, it } from 'vitest';
import { importEdits } from '../../../../codemods/engine/extraction/type-imports.js';
import { applyEdits } from '../../../../codemods/syntax/edit/edits.js';
import { parsed } from '../../../support/codemod.js';
import { extract } from './support.js';

describe("a helper under the team's rules", () => {
  it('has a return type, though the function that it comes from has none', () => {
    const code = `export const label = (count: number) => {
  console.log(count);
  «if (count > 1) return count;
  return count.toFixed();»
};
`;
    expect(extract(code, { path: 'a.ts', conventions: { explicitReturnTypes: true } })).toContain(
      'const work = (count: number): number | string => {',
    );
  });

  it('takes one object where it would have too many parameters', () => {
    const code =
      'export function f(a, b, c, log) {\n  log.sort();\n  «log.push(a + b + c);»\n  return log;\n}\n';
    const text = extract(code, { conventions: { maxParameters: 3 } });
    expect(text).toContain('function work({ a, b, c, log }) {');
    expect(text).toContain('  work({ a, b, c, log });');
  });

  it.each([
    [5, 'function work(items, initialTotal) {\n  let total = initialTotal;\n'],
    [1, 'function work({ items, total: initialTotal }) {\n  let total = initialTotal;\n'],
  ])('assigns to no parameter, with at most %i of them', (maxParameters, head) => {
    const code = `function f(items) {
  let total = items.length;
  items.sort();
  total *= 2;
  «for (const item of items) total += item;»
  return total + 1;
}
`;
    const text = extract(code, { conventions: { noParameterReassignment: true, maxParameters } });
    expect(text).toContain(head);
    expect(new Function(`${text}; return f([1, 2]);`)()).toBe(8);
  });

  it.each([
    ['«const value = await load();\n  return value.id;»', '  return work();'],
    [
      'try {\n    «const value = await load();\n    return [value];»\n  } finally {\n    stop();\n  }',
      'return await work();',
    ],
    ['using lock = take();\n  «const value = await load();\n  return [value];»', 'return await work();'],
    [
      'for await (const row of rows()) {\n    «const value = await load(row);\n    return [value];»\n  }',
      'const result = await work(row);\n    return result;',
    ],
  ])('is awaited in a return only where that matters: %s', (body, call) => {
    const code = `async function f() {\n  start();\n  ${body}\n}\n`;
    expect(extract(code, { conventions: { noNeedlessAwait: true } })).toContain(call);
  });

  it('keeps its results in a variable that shadows none', () => {
    const code = `const outcome = 1;
function f(items) {
  for (const item of items) {
    «if (item.done) break;
    if (item.skipped) continue;
    item.run();»
    item.log();
  }
}
`;
    expect(extract(code)).toContain('const outcome = work(item)');
    expect(extract(code, { conventions: { noShadowing: true } })).not.toContain('const outcome = work');
  });

  it.each([
    ['declaration', 'const f = (a) => {\n  «a.go();»\n  return a;\n};\n', 'function work(a) {'],
    [
      'expression',
      'export default {\n  f(a) {\n    «a.go();»\n    return a;\n  },\n};\n',
      'const work = (a) => {',
    ],
  ])('is a function %s', (functionStyle, code, head) => {
    expect(extract(code, { conventions: { functionStyle } })).toContain(head);
  });
});

describe('a type that a helper needs', () => {
  const USE = '\nlet cart: Cart = make();\n';
  const imported = (head, conventions, from = './types') => {
    const source = parsed('a.ts', `${head}\n${USE}`);
    const edits = importEdits(source, [{ name: 'Item', from }], conventions);
    return applyEdits(source.text, edits).slice(0, -USE.length - 1);
  };

  it.each([
    ["import { Cart } from './types';", "import { Cart, Item } from './types';"],
    ["import type { Cart, Tax } from './types';", "import type { Cart, Item, Tax } from './types';"],
    ["import { make } from './types';", "import { type Item, make } from './types';"],
    ["import make from './types';", "import make, { type Item } from './types';"],
    ["import { Item } from './types';", "import { Item } from './types';"],
  ])('joins %s', (before, after) => {
    expect(imported(before)).toBe(after);
  });

  it('is marked as a type where the linter asks for that', () => {
    expect(imported("import { Cart } from './types';", { typeImports: 'marked' })).toContain('type Item');
    expect(imported("import { make } from './types';", { typeImports: 'separate' })).toBe(
      "import { make } from './types';\nimport type { Item } from './types';",
    );
  });

  it.each([
    ['zod', 1],
    ['../model', 2],
    ['./b', 3],
    ['./z', 4],
  ])('from %s stands in its place among sorted imports', (from, line) => {
    const head = ['fs', '../base', './a', './c'].map((name, at) => `import x${at} from '${name}';`);
    expect(imported(head.join('\n'), {}, from).split('\n')[line]).toContain('Item');
  });
});

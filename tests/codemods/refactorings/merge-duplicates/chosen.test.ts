import { describe, expect, it } from 'vitest';
import { mergeChosen } from '../../../../codemods/refactorings/merge-chosen.js';
import { applyFix, code } from '../../../support/codemod.js';
import { changedBy, snapshotOf } from './support.js';

/** Each range is `[first, last]`, with what else is asked of it. */
function merge(files, name, ...ranges) {
  const [path] = Object.keys(files);
  const chosen = ranges.map(([first, last, more]) => ({ lines: [first, last], name, ...more }));
  return mergeChosen(path, chosen, snapshotOf(files, path.endsWith('.ts')));
}

function mergedBy(files, calls, name, ...ranges) {
  const fix = merge(files, name, ...ranges);
  expect(fix.problems).toBeUndefined();
  return changedBy(fix, files, calls);
}

describe('a private wrapper that only groups its parameters', () => {
  const walk = (name, test) => code`
    function ${name}(entries, found, seen) {
      for (const entry of entries) {
        if (seen.has(entry) || !${test}(entry)) continue;
        seen.add(entry);
        found.push(entry);
      }
    }
  `;
  const program = (use) => ({
    'a.js': `${walk('addShort', 'isShort')}${walk('addOthers', 'isLong')}function isShort(text) { return text.length < 2; }
function isLong(text) { return text.length > 1; }
export function run(log) {
  const found = [];
  const note = (value) => (log.push(typeof value), value);
  addOthers(['a', 'bb'], found, new Set());
  ${use}
  return [found, log];
}
`,
  });
  const wishes = { parameters: ['entries', '{ found, seen, matches }'] };
  const mergedWith = (use) => mergedBy(program(use), ['m.run([])'], 'collect', [2, 6, wishes], [9, 13]);

  it('gives way at its one call, unless its name says more', () => {
    const text = mergedWith("addShort(note('ab'), found, note(new Set()));");
    expect(text).toContain("collect(note('ab'), { found, seen: note(new Set()), matches: isShort });");
    expect(text).not.toContain('addShort');
    expect(text).toContain('function addOthers(');
  });

  it.each([
    ['two calls', "addShort('a', found, new Set());\n  addShort('b', found, new Set());"],
    ['a spread', "addShort(...['a', found, new Set()]);"],
    ['a comment', "addShort('a', found, /* none yet */ new Set());"],
    ['a name that hides its test', "for (const isShort of ['a']) addShort(isShort, found, new Set());"],
  ])('stays for %s', (_, use) => {
    expect(mergedWith(use)).toContain('function addShort(');
  });
});

describe('chosen copies, of which one has more', () => {
  const WALKS = code`
    interface Entry { name: string; parts: { name: string; size: number }[] }
    function isWanted(name: string): boolean {
      return name.endsWith('a');
    }
    export function wanted(entries: Entry[], found: string[]): string[] {
      for (const entry of entries) {
        if (entry.name.startsWith('@')) {
          for (const part of entry.parts) {
            if (part.size === 0) continue;
            if (!isWanted(\`\${entry.name}/\${part.name}\`)) continue;
            found.push(part.name);
          }
        } else if (isWanted(entry.name)) {
          found.push(entry.name);
        }
      }
      return found;
    }
    export function all(list: Entry[], found: string[]): string[] {
      for (const item of list) {
        if (item.name.startsWith('@')) {
          for (const child of item.parts) {
            if (child.size === 0) continue;
            found.push(child.name);
          }
        } else {
          found.push(item.name);
        }
      }
      return found;
    }
  `;
  const entries =
    "[{ name: 'a' }, { name: 'b' }, { name: '@s', parts: [{ name: 'a', size: 1 }, { name: 'c', size: 1 }, { size: 0 }] }]";
  const calls = [`m.wanted(${entries}, [])`, `m.all(${entries}, [])`];

  it('pass the test of the one, and a constant for the other', () => {
    const wishes = { names: { isWanted: 'accepts' }, types: { isWanted: '(name: string) => boolean' } };
    const text = mergedBy({ 'a.ts': WALKS }, calls, 'collect', [6, 16, wishes], [20, 29]);
    expect(text).toContain('accepts: (name: string) => boolean');
    expect(text).toContain('if (!accepts(`${entry.name}/${part.name}`)) continue;');
    expect(text).toMatch(/collect\(entries, found, isWanted\);[^]*collect\(list, found, \(\) => true\);/);
  });

  it('point to a given type that does not fit', () => {
    const { problems } = merge(
      { 'a.ts': WALKS },
      'collect',
      [6, 16, { types: { found: 'number[]' } }],
      [20, 29],
    );
    expect(problems[0]).toContain('Check the types that you gave');
  });

  const placing = (lead) => ({
    'a.js': code`
      export function add(list, anchor, text) {
        const row = { text: text.trim(), rank: list.length };
        if (anchor) {
          anchor.next.rows.push(row);
        } else {
          list.unshift(row);
        }
        return [list, anchor];
      }
      export function addBelow(list, item, text) {
        ${lead}
        const row = { text: text.trim(), rank: list.length };
        item.next.rows.push(row);
        return [list, item];
      }
    `,
  });

  it('may have a fallback for a value that the other surely has', () => {
    const item = '{ next: { rows: [] } }';
    const both = [
      `m.add([], ${item}, ' a')`,
      "m.add([], null, 'a')",
      `m.addBelow([], ${item}, 'b')`,
      "m.addBelow([], 0, 'b')",
    ];
    const files = placing('if (item.next.isFull) return list;');
    expect(mergedBy(files, both, 'place', [2, 7], [12, 13])).toMatch(/place\(.*\bitem\b.*\);/);
  });

  it.each([
    'if (item.isFull) return list;',
    'if (item.length.isFull) return list;',
    'if (item?.next.isFull) return list;',
  ])('may have no fallback after %s, since the value may be falsy', (lead) => {
    expect(merge(placing(lead), 'place', [2, 7], [12, 13]).problems[0]).toContain('cannot be merged');
  });

  it('hand back a value that they have looked into without a box, and leave a comment on other code behind', () => {
    const files = {
      'a.js': code`
        export function first(node) {
          const tag = node.opening.tag;
          if (tag.kind === 'text') return 'none';
          if (tag.owner === 'html') return 'none';
          return tag;
        }
        export function second(node) {
          const tag = node.opening.tag;
          // Only \`<List.Item>\` counts
          if (tag.kind === 'text') return 'none';
          if (tag.owner === 'html') return 'none';
          return [tag];
        }
      `,
    };
    const nodes = ['0', "''", "{ kind: 'text' }", 'null'].map((tag) => `{ opening: { tag: ${tag} } }`);
    const both = nodes.flatMap((node) => [`m.first(${node})`, `m.second(${node})`]);
    expect(mergedBy(files, both, 'tagOf', [2, 4], [8, 11])).toMatch(
      /counts\n {2}const tag = tagOf\(node\);\n {2}if \(tag === null\) return 'none';/,
    );
  });

  const guarded = (guard, lead = 'if (row.gone) continue;') => ({
    'a.js': code`
      const isOdd = (value) => value % 2 === 1;
      export function some(rows, out) {
        for (const row of rows) {
          ${lead}
          ${guard}
          out.push(row?.size, String(out.length).padStart(4, '0'), new Date(0).toISOString().slice(0, 4));
        }
        return out;
      }
      export function every(rows, out) {
        for (const row of rows) {
          ${lead}
          out.push(row?.size, String(out.length).padStart(4, '0'), new Date(0).toISOString().slice(0, 4));
        }
        return out;
      }
    `,
  });
  const rows = '[{ size: 1 }, { size: 2 }, { gone: true }]';

  it.each([
    ['if (isOdd(row.size)) break;', 'gather(rows, out, () => false)'],
    ['if (row.size > 1) continue;', '(row) => row.size > 1'],
    ['out.push(row.size * 2);', '() => undefined'],
  ])('may have %s more, whichever comes first', (guard, passed) => {
    const both = [`m.some(${rows}, [])`, `m.every(${rows}, [])`];
    expect(mergedBy(guarded(guard), both, 'gather', [3, 7], [11, 14])).toContain(passed);
    expect(mergedBy(guarded(guard), both, 'gather', [11, 14], [3, 7])).toContain('function gather(');
  });

  it.each([
    ['a value that may be missing', 'if (isOdd(row.size)) continue;', 'if (out.length > 9) break;', '[null]'],
    [
      'a property that it never read',
      'if (isOdd(row.rank)) continue;',
      undefined,
      '[{ get rank() { throw 1; } }]',
    ],
    [
      'a template of unknown values',
      'if (isOdd(`${row.size}`)) continue;',
      undefined,
      '[{ size: Symbol() }]',
    ],
  ])('do not have the other work out %s', (_, guard, lead, input) => {
    const text = mergedBy(guarded(guard, lead), [`m.every(${input}, [])`], 'gather', [3, 7], [11, 14]);
    expect(text).toContain('(row) => isOdd(');
  });

  it('keep a variable that only the further statement gives a use', () => {
    const copy = (name, extra) => code`
      export function ${name}(out) {
        let count = 0;
        out.push('start', String(out.length).padStart(4, '0'));${extra}
        count = out.length;
        out.push(count, String(out.length).padStart(4, '0'));
      }
    `;
    const files = { 'a.js': copy('first', '\n        out.push(count);') + copy('second', '') };
    expect(mergedBy(files, ['m.first([])', 'm.second([])'], 'fill', [3, 6], [10, 12])).toContain('fill(');
  });

  it('are refused where the further statement is of another kind', () => {
    const { problems } = merge(guarded('while (row.size > 9) row.size--;'), 'gather', [3, 7], [11, 14]);
    expect(problems).toEqual([expect.stringContaining('they differ in statements')]);
  });
});

describe('chosen copies that fill lists', () => {
  const splitting = (before = '', around = ['', '']) => ({
    'a.js': code`
      export function sweep(groups) {
        const taken = [];${before}
        for (const group of groups) {${around[0]}
          let any = false;
          const rest = [];
          for (const item of group) {
            if (item.startsWith('x')) {
              taken.push(item);
              any = true;
            } else {
              rest.push(item);
            }
          }
          if (any) console.log(rest);${around[1]}
        }
        return taken;
      }
      export function single(group) {
        let hasMarked = false;
        const rest = [];
        const marked = [];
        for (const item of group) {
          if (item.startsWith('y')) {
            marked.push(item);
            hasMarked = true;
          } else {
            rest.push(item);
          }
        }
        return [hasMarked, marked, rest];
      }
    `,
  });
  const calls = ["m.sweep([['x1', 'a'], ['b'], ['x2']])", "m.single(['y', 'a'])", "m.single(['a'])"];
  const returning = [4, 13, { returns: { taken: 'matched' } }];

  it('are handed the list that only one of them makes', () => {
    expect(mergedBy(splitting(), calls, 'split', [4, 13], [19, 29])).toMatch(
      /const marked = \[\];\n {2}const \{ any: hasMarked, rest \} = split\(.*marked/,
    );
  });

  it('return a list of their own if asked to, and no flag that follows from it', () => {
    const text = mergedBy(splitting(), calls, 'split', returning, [19, 29]);
    expect(text).toContain('return { rest, matched };');
    expect(text).toContain('taken.push(each);\n    }\n    if (matched.length > 0) console.log(rest);');
    expect(text).toContain('const hasMarked = marked.length > 0;');
  });

  it.each([
    ['another name for it', splitting(' const alias = taken;')],
    ['a function that reads it', splitting(' groups.on(() => taken.length);')],
    ['a `try` that would go on', splitting('', [' try {', ' } catch {}'])],
    ['a later round that looks at it', splitting('', ['', ' watch(taken);'])],
  ])('do not return it where there is %s', (_, files) => {
    expect(merge(files, 'split', returning).problems).toEqual([
      expect.stringContaining('cannot be returned'),
    ]);
  });

  it('keep a flag that is set elsewhere too', () => {
    const files = {
      'a.js': splitting()['a.js'].replaceAll('rest.push(item);', 'rest.push(item); FLAG = true;'),
    };
    files['a.js'] = files['a.js'].replace('FLAG', 'any').replace('FLAG', 'hasMarked');
    expect(mergedBy(files, calls, 'split', returning, [19, 29])).not.toContain('.length > 0');
  });
});

describe('chosen copies in several files', () => {
  const report = (name, unit) => code`
    export function ${name}(rows: number[], log: string[], width: number): string[] {
      const total = rows.reduce((sum, row) => sum + row, 0);
      log.push(String(total).padStart(width), String(rows.length).padStart(width));
      log.push('${unit}');
      return log;
    }
  `;
  const files = { 'src/a.ts': report('weigh', 'kg'), 'src/b.ts': report('measure', 'cm') };
  const calls = ['m.weigh([1, 2], [], 3)', 'm.measure([4], [], 2)'];
  const other = [2, 4, { file: 'src/b.ts' }];

  it('get the module, the signature and the comment that are asked for', () => {
    const wishes = {
      module: 'src/totals.ts',
      doc: 'Logs the sum.',
      parameters: ['log', '{ rows, width }: Column = { rows: number[]; width: number }'],
      names: { rows: 'cells', "'kg'": 'unit' },
    };
    const text = mergedBy(files, calls, 'logTotal', [2, 4, wishes], other);
    expect(text).toContain("import { logTotal } from './totals");
    expect(text).toContain("logTotal(log, { cells: rows, width }, 'cm');");
    expect(text).toMatch(
      /interface Column \{\n {2}cells: number\[\];[^]*\/\*\* Logs the sum. \*\/\nexport function logTotal\(\s*log: string\[\],\s+\{ cells, width \}: Column,\s+unit: string/,
    );
  });

  it('may go to a module that is there, even from one place', () => {
    const all = { ...files, 'src/text.ts': 'export const GAP = 1;\n' };
    const after = applyFix(all, merge(all, 'logTotal', [2, 4, { module: 'src/text.ts' }]));
    expect(after['src/a.ts']).toMatch(
      /^import \{ logTotal \} from '.\/text[^]*logTotal\(rows, log, width\);/,
    );
    expect(after['src/text.ts']).toContain('export const GAP = 1;\n\nexport function logTotal(');
  });

  it.each([
    ['src/pages/totals.ts', 'framework'],
    ['scripts/totals.ts', 'among the sources'],
    ['src/totals.js', 'must end in .ts'],
    ['src/totals.test.ts', 'means something to tools'],
    ['src/index.ts', 'means something to tools'],
    ['src/b.ts', 'import already'],
  ])('do not go to %s', (module, said) => {
    const { problems } = merge(files, 'logTotal', [2, 4, { module }], other);
    expect(problems).toEqual([expect.stringContaining(said)]);
  });

  it('may be expressions', () => {
    const text = code`
      export const sales = (rows) => rows.filter((row) => row.live && row.kind === 'sale').length;
      export const refunds = (rows) => rows.filter((row) => row.live && row.kind === 'refund').length;
    `;
    const part = { expression: 'rows.filter(…)' };
    const both = ['sales', 'refunds'].map((name) => `m.${name}([{ live: true, kind: 'sale' }])`);
    expect(mergedBy({ 'a.js': text }, both, 'liveRows', [1, 1, part], [2, 2, part])).toContain(
      "liveRows(rows, 'refund').length",
    );
  });
});

describe('a chosen copy that lacks the guard of another', () => {
  const fn = (name, guard, type = '') => `export function ${name}(text${type}) {
  const parts = text.split('/');
${guard}  const last = [parts.at(-1)];
  last.push(parts[0]);
  console.log(last);
  return last.length;
}
`;
  const calls = ["m.a('x/y')", "m.a('x')", "m.b('x')"];
  const GUARD = '  if (parts.length < 2) return null;\n';

  it('does not test for an exit that it never takes', () => {
    const text = mergedBy({ 'a.js': fn('a', GUARD) + fn('b', '') }, calls, 'endsOf', [2, 5], [10, 12]);
    const [, first, second] = text.split('export function');
    expect(first).toContain('return null');
    expect(second).not.toContain('return null');
  });

  it('does, where the compiler would not let it use the result', () => {
    const second = fn('b', '', ': string').replace(') {', '): number | null {');
    const text = mergedBy({ 'a.ts': fn('a', GUARD, ': string') + second }, calls, 'endsOf', [2, 5], [10, 12]);
    expect(text.split('export function').at(-1)).toContain('if (!last) return null');
  });

  it('is refused where that test would widen what an export returns', () => {
    const files = { 'a.ts': fn('a', GUARD, ': string') + fn('b', '', ': string') };
    expect(merge(files, 'endsOf', [2, 5], [10, 12]).problems).toEqual([
      expect.stringContaining('no signature'),
    ]);
  });
});

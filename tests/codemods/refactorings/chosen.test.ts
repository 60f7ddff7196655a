import { describe, expect, it } from 'vitest';
import { decline } from '../../../codemods/refactorings/decline.js';
import { extractChosen } from '../../../codemods/refactorings/extract-function/chosen.js';
import { listRegions } from '../../../codemods/refactorings/extract-function/regions.js';
import { giveNames } from '../../../codemods/refactorings/give-names.js';
import { renameParameter } from '../../../codemods/refactorings/rename-parameter.js';
import { analyseFile } from '../../../src/project/scan/analyse.js';
import { applyFix, code, contextFor, limits, parsed } from '../../support/codemod.js';

const INVOICE = code`
  function invoice(order, refunds) {
    let net = 0;
    for (const item of order.items) {
      if (item.gift) {
        net += 1;
        order.notes.push(item.sku);
      }
      net += item.price;
    }

    // What went back.
    let returned = 0;
    for (const refund of refunds) {
      returned += refund.amount;
    }

    const count = arguments.length;
    return [net - returned, count, order.notes];
  }
`;
const files = { 'a.js': INVOICE };
const extract = (...chosen) =>
  extractChosen(
    'a.js',
    chosen.map(([first, last, name]) => ({ lines: [first, last], name })),
    contextFor(files),
  );
const resultOf = (text) =>
  new Function(`${text}; return invoice;`)()(
    { items: [{ price: 5, gift: true, sku: 'a' }, { price: 7 }], notes: [] },
    [{ amount: 2 }],
  );

describe('chosen lines', () => {
  it('leave early where one `if` would wrap the whole of their function', () => {
    const before = code`
      function load(paths, read) {
        let names = [];
        if (paths[0]) {
          const text = read(paths[0]);
          try {
            names = JSON.parse(text);
          } catch {
            throw new Error(text);
          }
        }
        return names.join();
      }
    `;
    const fix = extractChosen(
      'a.js',
      [{ lines: [2, 10], name: 'readNames' }],
      contextFor({ 'a.js': before }),
    );
    const after = applyFix({ 'a.js': before }, fix)['a.js'];
    expect(after).toMatch(/if \(!paths\[0\]\) \{?\s*return \[\];[\s}]*\n {2}const text/);
    const run = (text) =>
      [[], ['["a"]']].map((paths) => new Function(`${text}; return load;`)()(paths, String));
    expect(run(after)).toEqual(run(before));
  });

  it('move with their comment, whatever blank lines the range takes in', () => {
    const text = applyFix(files, extract([10, 16, 'sumRefunds']))['a.js'];
    expect(text).toContain('const returned = sumRefunds(refunds);');
    expect(resultOf(text)).toEqual(resultOf(INVOICE));
  });

  it('may be several, one inside another', () => {
    const fix = extract([2, 9, 'sumItems'], [12, 15, 'sumRefunds'], [4, 7, 'noteGift']);
    expect(fix.names.map(({ name }) => name)).toEqual(['noteGift', 'sumItems', 'sumRefunds']);
    expect(applyFix(files, fix)['a.js']).toMatch(/function sumItems[^]*noteGift\([^]*function invoice/);
    expect(resultOf(fix.changes[0].text)).toEqual(resultOf(INVOICE));
  });

  it('have all their faults told at once, with the nearest lines that can move', () => {
    expect(
      extract([12, 14, 'order'], [17, 18, 'two words'], [14, 15, 'useTotal'], [90, 99, 'far']).problems,
    ).toEqual([
      expect.stringMatching(
        /^Lines 12-14 .* cut through a statement, at lines 13-15\. The nearest lines that can move: 12-15,/,
      ),
      'The name "order" is already in use.',
      expect.stringMatching(/^Lines 17-18 .* `arguments`.* can move: 18-18/),
      expect.stringContaining('not a valid identifier'),
      expect.stringContaining('cut through'),
      'Lines 14-15 overlap lines 12-14.',
      'Lines 90-99 of a.js cannot move. The file ends at line 19.',
    ]);
  });

  it('may be operands of a condition, or alike lines that share a name, under numbered comments', () => {
    const before = code`
      function route(a, b, log) {
        // 1. Check the first.
        if (!a.id) {
          log.push('none');
        }
        // 2. Check it again.
        if (!a.id) {
          log.push('none');
        }
        return (
          a.open &&
          b &&
          b.size > 2 &&
          a.last
        );
      }
    `;
    const context = contextFor({ 'a.js': before });
    const cut = (...chosen) =>
      extractChosen(
        'a.js',
        chosen.map(([first, last, name]) => ({ lines: [first, last], name })),
        context,
      );
    const { text } = cut([3, 5, 'noteMissing'], [7, 9, 'noteMissing'], [12, 13, 'isLarge']).changes[0];
    expect(text.match(/function \w+/g)).toEqual([
      'function noteMissing',
      'function isLarge',
      'function route',
    ]);
    expect(text).toMatch(/1\. Check the first.\n +noteMissing.*\n.*2\. Check it again.\n +noteMissing/);
    expect(text).toMatch(/a\.open &&\s+isLarge\(b\) &&\s+a\.last/);
    const run = (source, b, log = []) => [
      new Function(`${source}; return route;`)()({ open: 1, last: 'z' }, b, log),
      log,
    ];
    for (const b of [null, { size: 1 }, { size: 3 }]) expect(run(text, b)).toEqual(run(before, b));
    expect(cut([3, 5, 'note'], [12, 13, 'note']).problems).toEqual([expect.stringContaining('given twice')]);
  });

  it.each([
    ['is written alike but for its own names', 'const all = list(path);\n  return all.sort();', '', true],
    ['calls another function', 'const all = scan(path);\n  return all.sort();', '', false],
    ['is replaced later', 'const all = list(path);\n  return all.sort();', 'read = null;', false],
    [
      'is hidden by a parameter',
      'const all = list(path);\n  return all.sort();',
      '((read) => read)();',
      false,
    ],
  ])(
    'call a function of the file only if that can stand for them: one that %s',
    (_, body, rest, isReused) => {
      const text = `export function top(dir) {\n  const names = list(dir);\n  return names.sort();\n}\n\n/** Lists. */\nexport function read(path) {\n  ${body}\n}\n${rest}\n`;
      const outcome = extractChosen('a.js', [{ lines: [2, 3], name: 'read' }], contextFor({ 'a.js': text }));
      if (isReused)
        expect(outcome.changes[0].text).toBe(text.replace(/const names[^}]*/, 'return read(dir);\n'));
      else expect(outcome.problems).toEqual([expect.stringContaining('already in use')]);
    },
  );

  it.each([
    [
      'names its class otherwise',
      'a.js',
      'export function top() {\n  class Late extends Error {}\n  throw new Late();\n}\nfunction fail() {\n  class Gone extends Error {}\n  throw new Gone();\n}\n',
    ],
    [
      "is in the component's other script",
      'a.vue',
      '<script>export function top() {\n  log();\n  stop();\n}\n</script>\n<script setup>\nfunction fail() {\n  log();\n  stop();\n}\n</script>\n',
    ],
  ])('do not call a function that %s', (_, path, text) => {
    expect(
      extractChosen(path, [{ lines: [2, 3], name: 'fail' }], contextFor({ [path]: text })).problems,
    ).toEqual([expect.stringContaining('already in use')]);
  });

  it('leave the semicolon before an array where it is', () => {
    const text =
      'export function top(a) {\n  go()\n  ;[\n    a,\n  ].forEach((each) => {\n    use(each)\n  })\n}\n';
    const fix = extractChosen('a.js', [{ lines: [3, 5], name: 'rowsOf' }], contextFor({ 'a.js': text }));
    expect(fix.changes[0].text).toMatch(/return \[[^]*;rowsOf\(a\)\.forEach/);
  });

  it('share no function whose results have other keys', () => {
    const pair = (a, b) => `  const ${a} = first(x);\n  const ${b} = second(x);\n  use(${a}, ${b});\n`;
    const text = `export function top(x) {\n${pair('a', 'b')}${pair('c', 'd')}}\n`;
    const chosen = [2, 5].map((line) => ({ lines: [line, line + 1], name: 'both' }));
    expect(extractChosen('a.js', chosen, contextFor({ 'a.js': text })).problems).toEqual([
      expect.stringContaining('given twice'),
    ]);
  });

  it.each([
    ['', 'if (isRoot(dir)) return dir;'],
    ['dir = dir.parent;', '.done'],
  ])('that return one of their inputs are a predicate, unless they change it: %j', (write, call) => {
    const text = `function top(dir) {\n  for (;;) {\n    ${write}\n    if (dir.git) return dir;\n    if (dir.lock) return dir;\n    dir = dir.parent;\n  }\n}\n`;
    const fix = extractChosen('a.js', [{ lines: [3, 5], name: 'isRoot' }], contextFor({ 'a.js': text }));
    expect(fix.changes[0].text).toContain(call);
  });

  it("can be an array, but not a hook's dependencies", () => {
    const moved = (callee) => {
      const text = `export function useRows(a) {\n  start();\n  ${callee}(\n    go,\n    [\n      a,\n    ],\n  );\n}\n`;
      return extractChosen('a.js', [{ lines: [5, 7], name: 'rowsOf' }], contextFor({ 'a.js': text }));
    };
    expect(moved('show').changes[0].text).toContain('    rowsOf(a),\n');
    expect(moved('useEffect').problems).toEqual([expect.stringContaining('cut through')]);
  });

  it('give their parameters other names, and leave the arguments alone', () => {
    const named = (names) =>
      extractChosen(
        'a.js',
        [{ lines: [4, 7], name: 'noteGift', parameters: ['item'], names }],
        contextFor(files),
      );
    const { text } = named({ item: 'gift' }).changes[0];
    expect([text.match(/noteGift\(\w+/g), resultOf(text)]).toEqual([
      ['noteGift(gift', 'noteGift(item'],
      resultOf(INVOICE),
    ]);
    expect(named({ item: 'order' }).problems).toEqual([expect.stringContaining('already in use')]);
    expect(named({ refunds: 'gift' }).problems).toEqual([expect.stringContaining('is no parameter')]);
  });

  it('take their parameters in the order that is given', () => {
    const ordered = (...parameters) =>
      extractChosen('a.js', [{ lines: [4, 7], name: 'noteGift', parameters }], contextFor(files));
    const { text } = ordered('item', 'order').changes[0];
    expect([text.match(/noteGift\(item, order, /g).length, resultOf(text)]).toEqual([2, resultOf(INVOICE)]);
    expect(ordered('refunds').problems).toEqual([expect.stringContaining('is no parameter')]);
  });

  it('take the types that the compiler cannot write, and nothing but types', () => {
    const text = 'run((opts) => {\n  if (opts.npm) {\n    use("npm");\n  }\n  end();\n});\nexport {};\n';
    const types = { checks: () => false, typeAt: () => ({ text: 'any', imports: [] }) };
    const typed = (given) =>
      extractChosen('a.ts', [{ lines: [2, 4], name: 'pick', types: given }], {
        ...contextFor({ 'a.ts': text }),
        types,
      });
    expect(typed({}).problems).toEqual([expect.stringContaining('Give a type for opts')]);
    expect(typed({ opts: '{ npm?: boolean }' }).changes[0].text).toContain('pick(opts: { npm?: boolean })');
    expect(typed({ opts: "Partial<import('./flags').Flags>" }).changes[0].text).toMatch(
      /^import type \{ Flags \} from "\.\/flags";[^]*pick\(opts: Partial<Flags>\)/,
    );
    const clashing = extractChosen(
      'a.ts',
      [{ lines: [3, 5], name: 'pick', types: { opts: "import('./flags').Flags" } }],
      { ...contextFor({ 'a.ts': `import { Flags } from './other';\n${text}` }), types },
    );
    expect(clashing.problems).toEqual([expect.stringContaining('"Flags" is in use in this file')]);
    expect(typed({ opts: 'A; run()', other: 'B' }).problems).toEqual([
      expect.stringContaining('is not a type'),
      expect.stringContaining('values are: opts'),
    ]);
  });

  describe('with types of their own', () => {
    const text =
      'run((opts, log, end) => {\n  if (opts.npm) {\n    log("npm");\n  }\n  end(opts, log);\n});\nexport {};\n';
    const types = { checks: () => false, typeAt: () => ({ text: 'Log', imports: [] }) };
    const typed = (...chosen) => extractChosen('a.ts', chosen, { ...contextFor({ 'a.ts': text }), types });
    const pick = (more) => ({ lines: [2, 4], name: 'pick', ...more });

    it('declare one that is given a name, for all the ranges', () => {
      const declared = "Flags = { npm?: boolean; level: import('./log').Level }";
      const fix = typed(pick({ types: { opts: 'Flags' } }), {
        lines: [5, 5],
        name: 'finish',
        types: { opts: declared },
      });
      expect(fix.changes[0].text).toMatch(
        /^import type \{ Level \}[^]*interface Flags \{\n {2}npm\?: boolean;\n {2}level: Level;\n\}\n\nfunction pick\(opts: Flags,[^]*finish\(opts: Flags,/,
      );
      expect(typed(pick({ types: { opts: 'Error = { npm: boolean }' } })).problems).toEqual([
        expect.stringContaining('already in use'),
      ]);
    });

    it('stand below a type that is named after their old function', () => {
      const named = text.replace('run(', 'const init = run(');
      const chosen = [pick({ types: { opts: 'InitOptions = { npm: boolean }' } })];
      const fix = extractChosen('a.ts', chosen, { ...contextFor({ 'a.ts': named }), types });
      expect(fix.changes[0].text).toMatch(/interface InitOptions[^]*function pick/);
    });

    it('take several inputs as one object', () => {
      const parameters = ["{ log, opts }: import('./context').Context"];
      expect(typed({ lines: [2, 5], name: 'pick', parameters }).changes[0].text).toMatch(
        /^import type \{ Context \}[^]*function pick\(\{ log, opts \}: Context, end: Log\)[^]*pick\(\{ log, opts \}, end\);/,
      );
    });

    it.each([
      [{ parameters: ['{ opts, log }'] }, 'has a type in TypeScript'],
      [{ parameters: ['{ opts, end }: A'] }, '"end" is no parameter'],
      [{ parameters: ['{ opts }: A', '{ opts, log }: B'] }, 'grouped twice'],
      [{ parameters: ['{ opts }: A'], names: { opts: 'flags' } }, 'cannot be renamed'],
      [{ parameters: ['{ opts }: A; run()'] }, 'is not a type'],
    ])('refuse the group %j', (more, said) => {
      expect(typed(pick(more)).problems).toEqual([expect.stringContaining(said)]);
    });
  });

  it('behave the same with their inputs grouped', () => {
    const chosen = [{ lines: [4, 7], name: 'noteGift', parameters: ['{ order, net }'] }];
    const { text } = extractChosen('a.js', chosen, contextFor(files)).changes[0];
    expect([text.match(/noteGift\(\{ order, net \}, item\)/g).length, resultOf(text)]).toEqual([
      2,
      resultOf(INVOICE),
    ]);
  });

  it.each([
    ['rows.map((row) => {', 'rows.map(label);'],
    ['rows.map((row, index) => {', 'rows.map((row, index) => label(row));'],
    ['rows.map(async (row) => {', 'rows.map(async (row) => label(row));'],
    ['rows.on((row) => {', 'rows.on((row) => label(row));'],
  ])('leave no more of the callback in %s than is needed', (head, call) => {
    const text = `export function show(rows) {\n  ${head}\n    const name = row.name;\n    return name.trim();\n  });\n}\n`;
    const fix = extractChosen('a.js', [{ lines: [3, 4], name: 'label' }], contextFor({ 'a.js': text }));
    expect(fix.changes[0].text).toContain(`\n  ${call}\n}`);
  });

  it.each([
    ['let seen = 0;\n  rows.on(() => seen++);\n  log(seen, rows);', 4, 'See `seen`.'],
    [
      'try {\n    await save(read());\n  } catch {}\n  log();',
      3,
      'A call that throws before the first `await`',
    ],
  ])('are told what holds them back: %s', (body, line, said) => {
    const text = `export async function run(rows) {\n  ${body}\n}\n`;
    const outcome = extractChosen(
      'a.js',
      [{ lines: [line, line], name: 'step' }],
      contextFor({ 'a.js': text }),
    );
    expect(outcome.problems).toEqual([expect.stringContaining(said)]);
  });

  describe('that begin an async step with a call', () => {
    const text =
      "import { commandFor } from './command.js';\nexport async function run(tool) {\n  await ready();\n  try {\n    const command = commandFor(tool);\n    await spawn(command);\n  } catch {\n    cleanUp();\n  }\n}\n";
    const extractWith = (module) =>
      extractChosen(
        'a.js',
        [{ lines: [5, 6], name: 'install' }],
        contextFor({ 'a.js': text, 'command.js': module }),
      );

    it.each([
      "const base = (tool) => (tool ? ['dlx'] : []);\nexport function commandFor(tool) { const args = [...base(tool)]; args.push('add'); return args; }",
      'export const commandFor = async (tool) => JSON.parse(tool);',
    ])('move where nothing in that function throws: %s', (module) => {
      expect(extractWith(module).changes[0].text).toContain('try {\n    await install(tool);');
    });

    it.each([
      'export function commandFor(tool) { if (!tool) throw tool; return tool; }',
      'export function commandFor(tool) { return JSON.parse(tool); }',
      'export function commandFor(tool) { tool.push(1); }',
      'export function commandFor(tool) { return commandFor(tool); }',
      'export let commandFor = () => 1;\ncommandFor = other;',
      'function commandFor() {}\nfunction other() { throw 1; }\nexport { other as commandFor, commandFor as first };',
      "export { commandFor } from 'tools';",
    ])('stay where it may: %s', (module) => {
      expect(extractWith(module).problems).toEqual([expect.stringContaining('A call that throws')]);
    });
  });

  describe('that are one expression', () => {
    const text = code`
      function pick(rows, limit) {
        const kept = rows.filter((row) => row.live && row.size < limit && row.name?.trim().length);
        if (kept.length > 1 || kept.length > 1) return new (kindOf(kept))();
        return kept.map((row) => row.name);
      }
    `;
    const choose = (...chosen) => extractChosen('a.js', chosen, contextFor({ 'a.js': text }));

    it('may lie within a line, and within other chosen lines', () => {
      const { text: after } = choose(
        { lines: [2, 2], name: 'keptRows' },
        { lines: [2, 2], name: 'fits', expression: 'row.live && … limit' },
      ).changes[0];
      expect(after).toContain('(row) => fits(row, limit) && row.name');
      const rows = [1, 9].map((size) => ({ live: true, size, name: `n${size}` }));
      expect(new Function(`${after}; return pick;`)()(rows, 5)).toEqual(['n1']);
    });

    it.each([
      [2, 'row.size < limit && row.name?.trim().length', 'no whole expression'],
      [2, 'row.name?.trim()', 'no whole expression'],
      [3, 'kindOf(kept)', 'no whole expression'],
      [3, 'kept.length > 1', 'more than once'],
    ])('are refused on line %i as %s', (line, expression, said) => {
      const { problems } = choose({ lines: [line, line], name: 'part', expression });
      expect(problems).toEqual([expect.stringContaining(said)]);
    });
  });

  describe('with a doc', () => {
    const documented = (doc, text = INVOICE, lines = [12, 15]) =>
      extractChosen('a.js', [{ lines, name: 'sumRefunds', doc }], contextFor({ 'a.js': text }));

    it('get it as a comment, in the manner of their neighbours', () => {
      expect(documented('Adds up\nthe refunds.').changes[0].text).toContain(
        '/** Adds up the refunds. */\nfunction sumRefunds(',
      );
      expect(documented('word '.repeat(20)).changes[0].text).toMatch(
        /\/\*\*\n \*( word){15}\n \*( word){5}\n \*\/\n/,
      );
      expect(documented('Adds up.', `// The bill.\n${INVOICE}`, [13, 16]).changes[0].text).toContain(
        '// Adds up.\nfunction sumRefunds(',
      );
    });

    it.each([
      'a */ run(); /* b',
      'eslint-disable',
      'Pure. @__NO_SIDE_EFFECTS__',
      'istanbul ignore next',
      ' ',
    ])('refuse %j', (doc) =>
      expect(documented(doc).problems).toEqual([expect.stringContaining('plain words')]),
    );
  });

  it('are not listed where they only set up variables', () => {
    const text =
      'export function run() {\n  let a = 0;\n  let b = null;\n  let c;\n\n  c = use(a, b);\n  log(c);\n  end(a);\n}\n';
    const source = parsed('a.js', text);
    const regions = listRegions(source, source.program.body[0].range, true, contextFor({ 'a.js': text }));
    const listed = regions.map(({ lines }) => lines.join('-'));
    expect([listed.includes('2-4'), listed.includes('6-8')]).toEqual([false, true]);
  });

  it('can be any region that is listed', () => {
    const source = parsed('a.js', INVOICE);
    const regions = listRegions(source, source.program.body[0].range, true, contextFor(files));
    expect(regions).toContainEqual(
      expect.objectContaining({ lines: [12, 15], inputs: ['refunds'], outputs: ['returned'] }),
    );
    for (const { lines } of regions)
      expect(resultOf(applyFix(files, extract([...lines, 'tally']))['a.js'])).toEqual(resultOf(INVOICE));
  });
});

describe('lines that are no statements of a function', () => {
  const text = code`
    import { log } from './log';

    // Rows, and a box.
    interface Row {
      id: number;
    }
    export function total(rows: Row[]) {
      return rows.length;
    }
    export const SIZES = {
      small: 1,
      large: 2,
    };
    class Box {
      size = 1;
      grow(by: number) {
        switch (by) {
          case 1:
            log(by);
        }
      }
    }
  `;

  it.each([
    [1, 1, 'They hold an import'],
    [2, 3, 'only comments or blank lines'],
    [4, 6, 'They declare types'],
    [5, 5, 'They declare types'],
    [7, 9, /a whole function already.* can move: 8-8/],
    [10, 13, 'They hold an export'],
    [11, 12, 'properties of an object'],
    [14, 22, 'a whole class'],
    [15, 21, 'members of a class'],
    [16, 21, 'a whole function already'],
    [18, 19, 'cases of a `switch`'],
    [19, 40, 'The file ends at line 22.'],
  ])('are called what they are: %i-%i', (first, last, why) => {
    const chosen = [{ lines: [first, last], name: 'work' }];
    expect(extractChosen('a.ts', chosen, contextFor({ 'a.ts': text })).problems.join()).toMatch(why);
  });
});

it('the name of a parameter is in use, and stands for no function that the lines could call', () => {
  const text = code`
    export function report(send) {
      send.log(1);
      send.log(2);
    }
    export function run(out) {
      start();
      out.log(1);
      out.log(2);
      end();
    }
  `;
  const outcome = extractChosen('a.js', [{ lines: [7, 8], name: 'send' }], contextFor({ 'a.js': text }));
  expect(outcome.problems).toEqual(['The name "send" is already in use.']);
});

describe('a given name', () => {
  const before = { 'a.tsx': 'const taken = user.paid;\n' };
  const text = `${before['a.tsx']}type RowProps = {}; function Row(p: RowProps) { useOld(); return old("old"); }
    function useOld() {} function old(unnamedAt5To9) {} class A { _step() { this._step(<Row />); } }`;
  const give = (old, name, more = {}) => {
    const names = [{ name: old, kind: 'function', weak: true, lines: [1, 2] }];
    const fix = { kind: 'fix', changes: [{ path: 'a.tsx', text }], names, ...more };
    return giveNames(fix, [name], { ...contextFor(before), mentions: (word) => word === '_inherited' });
  };

  it.each([
    ['old', 'a=1', 'not a valid identifier'],
    ['old', 'delete', 'is a reserved word'],
    ['old', 'static', 'is a reserved word'],
    ['old', 'a'.repeat(65), 'longer than 64 characters'],
    ['old', 'taken', 'already in use'],
    ['old', 'toString', 'meaning of its own'],
    ['old', 'then', 'meaning of its own'],
    ['old', 'useUser', 'look like a hook'],
    ['useOld', 'loadUser', 'must start with "use"'],
    ['Row', 'row', 'must start with a capital'],
    ['_step', 'inherited', 'elsewhere in the project'],
    ['taken', 'other', 'which the code had before'],
    ['unnamedAt5To9', undefined, 'lines 1-2 needs a name'],
  ])('for %s cannot be %j', (old, name, why) => {
    expect(give(old, name).problems).toEqual([expect.stringContaining(why)]);
  });

  it.each([
    ['old', 'paid', 'return paid("old")'],
    ['_step', 'advance', '_advance() { this._advance('],
    ['Row', 'Line', 'type LineProps = {}; function Line(p: LineProps)'],
  ])('for %s can be %s', (old, name, expected) => {
    expect(give(old, name).changes[0].text).toContain(expected);
  });

  it.each([
    ['function old() {}', 'open', 'would hide window.open'],
    ["export * from './b.js'; export function old() {}", 'inherited', 'elsewhere in the project'],
    ['export class A extends Transform { _old() {} }', 'flush', 'would become _flush'],
  ])('in `%s` cannot be %s', (added, name, why) => {
    const fix = { changes: [{ path: 'b.js', text: added }], names: [{ name: /_?old/.exec(added)[0] }] };
    const named = giveNames(fix, [name], { ...contextFor({}), mentions: (word) => word === 'inherited' });
    expect(named.problems).toEqual([expect.stringContaining(why)]);
  });

  it('clears its own concern, and no other', () => {
    const concerns = [{ message: 'no name', name: 'old' }, { message: 'old takes 5 values' }];
    expect(give('old', 'total', { concerns }).concerns).toEqual([{ message: 'total takes 5 values' }]);
  });
});

describe("a parameter of a merge's helper", () => {
  const rename = (changes, old, name) =>
    renameParameter(
      {
        kind: 'fix',
        sharedMethod: 'send',
        changes: Object.entries(changes).map(([path, text]) => ({ path, text })),
      },
      old,
      name,
      contextFor({}),
    );

  it('is renamed in its options, their type and each call, and no namesake is', () => {
    const changes = {
      'send.ts': `interface O { to: { to: 1 }; n: 1 }\nexport function send({ to, n }: O) { post({ to }, to.to, (to) => to); }`,
      'a.ts': `import { send } from './send';\nsend({ to, n: { to } });\nsend({ to: 1, n });`,
    };
    expect(rename(changes, 'to', 'peer').changes.map(({ text }) => text)).toEqual([
      `interface O { peer: { to: 1 }; n: 1 }\nexport function send({ peer, n }: O) { post({ to: peer }, peer.to, (to) => to); }`,
      `import { send } from './send';\nsend({ peer: to, n: { to } });\nsend({ peer: 1, n });`,
    ]);
    expect(rename(changes, 'to', 'post').problems).toEqual([expect.stringContaining('already in use')]);
  });

  it('may take a name that only another function declares', () => {
    const text =
      'const top = 1;\nfunction send(to) { each((own) => post(to)); }\nfunction run(peer) { send(peer); }';
    expect(rename({ 'a.js': text }, 'to', 'peer').changes[0].text).toContain(
      'send(peer) { each((own) => post(peer))',
    );
    for (const taken of ['top', 'own', 'each', 'run'])
      expect(rename({ 'a.js': text }, 'to', taken).problems).toEqual([
        expect.stringContaining('already in use'),
      ]);
  });

  it.each([
    ['(to) { var to = to || 1; }', '(peer) { var peer = peer || 1; }'],
    ['(to, n) { ({ to = 1 } = n); }', '(peer, n) { ({ to: peer = 1 } = n); }'],
    ['(to: A, n: typeof to) {}', '(peer: A, n: typeof peer) {}'],
  ])('is renamed all through %s', (before, after) => {
    expect(rename({ 'a.ts': `function send${before}` }, 'to', 'peer').changes[0].text).toBe(
      `function send${after}`,
    );
  });

  it.each([
    ['Icon', '<Icon />', 'must start with a capital'],
    ['count', 't`${count} new`', 'is translated'],
    ['h', 'h(<b />)', 'the markup'],
  ])('%s keeps its meaning in %s', (old, value, why) => {
    const { problems } = rename({ 'a.jsx': `const send = (${old}) => ${value};` }, old, 'other');
    expect(problems).toEqual([expect.stringContaining(why)]);
  });

  it('is renamed in its doc comment, and not where a call is out of sight', () => {
    const helper = '/** @param {to} to */\nconst send = (to) => post(to);\n';
    expect(rename({ 'a.js': `${helper}send({ to });` }, 'to', 'peer').changes[0].text).toBe(
      '/** @param {to} peer */\nconst send = (peer) => post(peer);\nsend({ to });',
    );
    expect(rename({ 'a.js': `${helper}send.call(this, 1);` }, 'to', 'peer').kind).toBe('bad-choice');
  });
});

describe('refactor-ignore', () => {
  const criteria = {
    thresholds: limits({ long_method: { lines: 2 }, complex_conditional: { boolean_operators: 1 } }),
    minSeverity: 'important',
    smells: ['long_method', 'complex_conditional'],
  };
  const found = (text) => analyseFile('a.tsx', text, criteria).findings;
  const BODY = '{\n  if (a && b && c) go();\n  each(function inner() {\n    go();\n  });\n}';

  it.each([
    [`// refactor-ignore long-method: why\nfunction outer() ${BODY}`, ['complex_conditional outer']],
    [
      `// refactor-ignore complex-conditional: why\n/** Doc. */\nfunction outer() ${BODY}`,
      ['long_method outer'],
    ],
    [
      `class A {\n  /**\n   * refactor-ignore long_method, complex-conditional\n   */\n  @log(() => 1)\n  outer() ${BODY} }`,
      [],
    ],
    [
      `// refactor-ignore magic-string: long-method\nfunction outer() ${BODY}`,
      ['long_method outer', 'complex_conditional outer'],
    ],
  ])('covers what it names: %j', (text, left) => {
    expect(found(text).map(({ type, subject }) => `${type} ${subject}`)).toEqual([
      ...left,
      'long_method inner',
    ]);
  });

  it.each([
    ['// refactor-ignore long-methd: why', 'names "long-methd", which is no rule'],
    ['// refactor-ignore long-method, nesting', 'names "nesting", which is no rule'],
    ['// refactor-ignore long-method nesting: why', 'names "nesting", which is no rule'],
    ['// refactor-ignore', 'names no rule'],
    ['/* refactor-ignore: why */', 'names no rule'],
    ['// refactor-ignore-next-line long-method', expect.stringContaining('is not read')],
    ['// refactor-ignore refactor-trigger/long_method, magic-string: why, and how', undefined],
    ['// refactor-ignore long-method as the spec has it', undefined],
    ['// refactor-ignore long-method -- see: the spec', undefined],
    ['// See the refactor-ignore below.', undefined],
  ])('is told when it is inert: %s', (comment, fault) => {
    const { inertIgnores } = analyseFile('a.ts', `go();\n${comment}\ngo();`, criteria);
    expect(inertIgnores).toEqual(fault ? [{ line: 2, fault }] : []);
  });

  const declined = (text) => decline(found(text)[0], contextFor({ 'a.tsx': text }), 'a */\nb');

  it.each([
    [
      '// @ts-expect-error\r\nfunction f() {\r\n  go();\r\n}',
      '// refactor-ignore long-method: a * / b\r\n// @ts',
    ],
    [
      '<ul>\n  {rows.map(() => {\n    go();\n  })}\n</ul>',
      '<ul>\n  {/* refactor-ignore long-method: a * / b */}\n  {rows',
    ],
    [
      '<ul>\n  {/* @ts-expect-error */}\n  {rows.map(() => {\n    go();\n  })}\n</ul>',
      '<ul>\n  {/* refactor-ignore long-method: a * / b */}\n  {/* @ts',
    ],
  ])('is written where it changes nothing else: %j', (text, start) => {
    const [change] = declined(text).changes;
    expect([change.text.slice(0, start.length), found(change.text)]).toEqual([start, []]);
  });

  it('is not written above the tag of a script', () => {
    const files = { 'A.vue': '<script setup>function f() {\n  go();\n}</script>\n' };
    const [finding] = analyseFile('A.vue', files['A.vue'], criteria).findings;
    expect(decline(finding, contextFor(files), 'why').reason).toBe('no-place-for-comment');
  });

  it('is not written into a template', () => {
    expect(declined('`a\n${rows.map(() => {\n  go();\n})}`').reason).toBe('no-place-for-comment');
  });
});

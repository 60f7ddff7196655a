import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { Files as ProjectFiles } from '../../../codemods/syntax/modules/files.js';
import { ModuleGraph } from '../../../codemods/syntax/modules/graph.js';
import { createResolver } from '../../../src/project/resolver.js';
import { extractChosen } from '../../../codemods/refactorings/extract-function/chosen.js';
import { contextFor } from '../../support/codemod.js';
import { extract } from '../engine/extraction/support.js';
import { attempt, statementsWith, textOf, type Files } from './support.js';

const outcomeOf = (text: string, path = 'a.js') => {
  const result = extract(text, { path, typed: false });
  return typeof result === 'string' ? result : result.reason;
};

describe('an async helper', () => {
  const inAsync = (body: string) => `let busy = 0;\nexport async function f(pool) {\n${body}\n}\n`;

  test.each([
    ['a check and its act', '«await pool.ready();\nif (pool.full) throw new Error();»\npool.take();'],
    [
      'a check of what was awaited',
      '«const own = await pool.open();\nif (own.full) throw new Error();»\npool.take();',
    ],
    ['a variable of the module', '«await pool.ready();\nconst seen = busy;»\nbusy = seen + 1;'],
    ['two writes', '«await pool.ready();\npool.from -= 1;»\npool.to += 1;'],
    ['a write and a read for the log', '«await pool.ready();\npool.take();»\nlogger.info(pool.size);'],
    ['a write in a log line and another', '«await pool.ready();\nlogger.info(pool.size++);»\npool.take();'],
    ['a call in a log line and another', '«await pool.ready();\nlogger.info(pool.next());»\npool.take();'],
    [
      'a read that a log line keeps and a write',
      'let seen;\n«await pool.ready();\nlogger.info((seen = pool.size));»\npool.resize(seen);',
    ],
    ['a `join` of a room and a write', '«await pool.ready();\nlogger.info(pool.join(room));»\npool.take();'],
    ['a log that is a list and a write', '«await pool.ready();\nlog.push("ready");»\npool.take();'],
    ['a write and the end of the process', '«await pool.ready();\npool.close();»\nprocess.exit(0);'],
    ['its own `isCancel` and a write', '«await pool.ready();\nif (pool.isCancel(1)) return;»\npool.take();'],
    ['a destructuring', '«await pool.ready();\nconst { size } = pool;»\npool.resize(size);'],
    ['one round of a loop and the next', 'for (;;) {\n«await pool.next();\npool.mark();»\n}'],
    ['a throw and its handler', 'try {\n«await pool.ready();\npool.take();»\n} catch {\npool.release();\n}'],
  ])('never comes between %s', (_, body) => {
    expect(outcomeOf(inAsync(body))).toBe('splits-turn');
  });

  test.each([
    ['', true],
    ["import process from 'node:process';", true],
    ["const process = require('process');", true],
    ["import { process } from './jobs.js';", false],
    ['const process = start();', false],
  ])('takes `process.exit` for the end of everything after %j: %s', (head, isEnd) => {
    const body = '«await pool.ready();\nif (pool.full) process.exit(1);\nawait pool.drain();»\npool.take();';
    const exits = '«await pool.ready();\npool.close();\nprocess.exit(1);»\npool.take();';
    expect(outcomeOf(head + inAsync(body))).not.toBe('splits-turn');
    expect(outcomeOf(head + inAsync(exits)) !== 'splits-turn').toBe(isEnd);
  });

  test.each([
    ['ends at an await', '«pool.check();\nawait pool.ready();»\npool.take();'],
    [
      'goes on with its own values',
      '«const reply = await pool.ask();\nif (!reply.ok) throw new Error(`${reply.status}`);»\npool.take();',
    ],
    ['only logs after it', '«await pool.ready();\nlogger.info("ready");»\npool.take();'],
    [
      'ends the process or goes on with the answer to a prompt',
      '«const answer = await pool.ask();\nif (p.isCancel(answer)) {\npool.close();\nprocess.exit(0);\n}»\npool.take(answer);',
    ],
    [
      'only logs before it, in a try',
      'try {\n«logger.info("waiting");\nawait pool.ready();»\n} catch {\npool.release();\n}\npool.take();',
    ],
    [
      'catches what it waits for, after an earlier await',
      'await pool.open();\nif (!pool) throw new Error();\n«try {\nawait pool.ready();\n} catch {\nconsole.warn(pool.names.join());\n}»\npool.take();',
    ],
    ['ends the function', 'pool.open();\n«await pool.ready();\npool.take();»'],
    [
      'ends the function without always waiting',
      'pool.open();\n«if (pool.full) await pool.ready();\npool.take();»',
    ],
    [
      'is followed by a bare return',
      'if (busy) {\n«if (pool.full) await pool.ready();»\nreturn;\n}\npool.take();',
    ],
  ])('is made where it %s', (_, body) => {
    expect(outcomeOf(inAsync(body))).toContain('async function work');
  });

  test.each([
    ['await pool.open();', 'if (pool.full) await pool.drain();', false],
    ['const ids = await pool.open();', 'for (const id of ids) await drop(id);', false],
    ['const wanted = await pool.ask();', 'if (wanted) await pool.drain();', true],
    ['const ids = JSON.parse(await pool.ask());', 'for (const id of ids) await drop(id);', true],
    ['const wanted = await pool.ask();\npool.mark();', 'if (wanted) await pool.drain();', false],
    ['const wanted = busy > 0;', 'if (wanted) await pool.drain();', false],
  ])('that may not wait is made only where it splits no turn: %j, %j', (before, moved, isMade) => {
    const outcome = outcomeOf(inAsync(`${before}\n«${moved}»\npool.take();`));
    expect(outcome).toMatch(isMade ? 'async function work' : /^may-not-suspend$/);
  });

  test.each([
    ["const STEPS = ['a', 'b'];", true],
    ["const STEPS = ['a'];\nexport const count = () => STEPS.length + STEPS.indexOf('a');", true],
    ['const STEPS = [];', false],
    ['const STEPS = [...others];', false],
    ["export const STEPS = ['a'];", false],
    ["const STEPS = ['a'];\nexport const next = () => STEPS.pop();", false],
    ["const STEPS = ['a'];\nexport const reset = () => (STEPS.length = 0);", false],
    ["const STEPS = ['a'];\nregister(STEPS);", false],
  ])('always waits in a loop over %j: %s', (head, isMade) => {
    const body = '«for (const step of STEPS) await pool.run(step);»\npool.take();';
    expect(outcomeOf(`${head}\n${inAsync(body)}`)).toMatch(
      isMade ? 'async function work' : /^may-not-suspend$/,
    );
  });

  test.each([
    ["import ora from 'ora';\nconst bar = ora('…').start();", 'bar.stop()', true],
    ["const bar = require('debug')('app');", "bar('done')", true],
    ["import * as p from '@clack/prompts';\nconst bar = p.spinner();", 'bar.stop()', true],
    [
      "import { SingleBar } from 'cli-progress';\nconst make = () => new SingleBar();\nconst bar = make();",
      'bar.stop()',
      true,
    ],
    [
      "import { SingleBar } from 'cli-progress';\nconst bar = new SingleBar();\nbar.on('stop', () => busy++);",
      'bar.stop()',
      false,
    ],
    ["import ora from './ora.js';\nconst bar = ora();", 'bar.stop()', false],
    ["import ora from 'ora';\nlet bar = ora();", 'bar.stop()', false],
  ])('may end in printing after %j', (head, call, isMade) => {
    const body = `«await pool.ready();\n${call};»\npool.take();`;
    expect(outcomeOf(`${head}\n${inAsync(body)}`)).toMatch(isMade ? 'async function work' : /^splits-turn$/);
  });

  test.each([
    ['await pool.run(() => done++);', true],
    ['pool.watch(() => done++);\nawait pool.run();', false],
  ])('may end in a write of its own variable after %j: %s', (wait, isMade) => {
    const body = `«let done = 0;\n${wait}\ndone = 0;»\npool.take();`;
    expect(outcomeOf(inAsync(body))).toMatch(isMade ? 'async function work' : /^splits-turn$/);
  });

  test.each([
    ['const found = [];\nfound.push(await pool.next());\nreturn found;', true],
    ['return pool.items;', false],
    ['const found = [];\npool.keep(found);\nreturn found;', false],
    ['if (pool.full) return SHARED;\nreturn [];', false],
  ])('may end in copying the list that %j gives: %s', (callee, isMade) => {
    const text = `const SHARED = [];
async function scan(pool) {\n${callee}\n}
export async function f(pool) {
  const all = [];
  const items = await scan(pool);
  all.push(...items);
  pool.take(all.length);
}\n`;
    const first = text.split('\n').indexOf('  const all = [];') + 1;
    const fix = extractChosen(
      'a.js',
      [{ lines: [first, first + 2], name: 'gather' }],
      contextFor({ 'a.js': text }),
    );
    expect(fix.problems?.join() ?? fix.summary).toMatch(isMade ? 'Extract gather' : 'let other tasks run');
  });

  test('hands back no object with a `then`', () => {
    expect(
      outcomeOf(
        inAsync('«const then = await pool.later();\nconst now = await pool.now();»\nreturn [then, now];'),
      ),
    ).toBe('thenable-result');
  });
});

describe('a new method', () => {
  const inClass = (body: string, rest = '') =>
    `export class Cart {\n  #secret = 1;\n  sum(debug) {\n${body}\n  }\n}\n${rest}`;

  test.each([
    [
      'has no #name where the method may never touch one',
      'if (debug) log(this.#secret);\n«log(this.items);»',
      '',
      'this._work()',
    ],
    [
      'has one where the method has touched one',
      'log(this.#secret);\n«log(this.items);»',
      '',
      'this.#work()',
    ],
    [
      'is a function where the method may run without `this`',
      '«if (debug) log(this.items);»\nreturn 1;',
      '',
      'work(this, debug)',
    ],
    [
      'is a function where the method is borrowed',
      '«log(this.items);»',
      'Cart.prototype.sum.call({ items: [] });',
      'work(this)',
    ],
    [
      'is a function where the class is mixed in',
      '«log(this.items);»',
      'mixInto(Shop, Cart.prototype);',
      'work(this)',
    ],
  ])('%s', (_, body, rest, call) => {
    expect(outcomeOf(inClass(body, rest))).toContain(call);
  });
});

test.each([
  ['export class Cart {\n  options = «{ owner: this }»;\n}\n', 'options = this._work();'],
  [
    'export function f() {\n«log(this, class { accessor id = this.key; });»\n}\n',
    'log(self, class { accessor id = this.key; })',
  ],
])('the value of a field keeps its `this`: %j', (text, expected) => {
  expect(outcomeOf(text)).toContain(expected);
});

const NEST = (read: string) => `for (const row of rows) {
  for (const cell of row.cells) {
    for (const line of cell.lines) {
      for (const word of line.words) {
        log(${read});
      }
      log(line);
    }
    log(cell);
  }
}`;

test.each([
  [
    'borrowed',
    `export class Table {\nread() {\nconst { rows } = this;\n${NEST('this.prefix + word')}\n}\n}\n`,
    'Table',
    'Table.prototype.read.call(other);',
  ],
  [
    'serialised',
    `export function readTable(rows) {\n${NEST('word')}\n}\n`,
    'readTable',
    'page.evaluate(readTable);',
  ],
])('a function that is %s in another file gets no helper', (reason, text, name, use) => {
  const user = (code: string) => ({ 'a.js': text, 'b.js': `import { ${name} } from './a.js';\n${code}\n` });
  expect(attempt(user(use), 'complex_conditional').reason).toBe(reason);
  expect(attempt(user(`log(${name});`), 'complex_conditional').results).not.toEqual([]);
});

test.each([
  ['export default function', '', "import scrape from './read-table.js';"],
  ['function readTable', 'export default readTable;', "import scrape from './read-table';"],
  ['export function readTable', '', "import { readTable as scrape } from './read-table.js';"],
  ['module.exports = function', '', "const scrape = require('./read-table');"],
  ['exports.readTable = function', '', "const { readTable: scrape } = require('./read-table');"],
])('`%s` gets no helper where another file sends it under another name', (head, foot, load) => {
  const user = (use: string) => ({
    'read-table.js': `${head}(rows) {\n${NEST('word')}\n}\n${foot}\n`,
    'b.js': `${load}\n${use}(scrape);\n`,
  });
  expect(attempt(user('page.evaluate'), 'complex_conditional').reason).toBe('serialised');
  expect(attempt(user('log'), 'complex_conditional').results).not.toEqual([]);
});

test.each(['const { readTable } = plugin;\nsend(readTable.toString());', 'page.evaluate(plugin.readTable);'])(
  'a plugin’s function gets no helper where its host says `%s`',
  (use) => {
    const host = (code: string) => ({
      'a.js': `exports.readTable = function (rows) {\n${NEST('word')}\n};\n`,
      'b.js': `const plugin = require(process.argv[2]);\n${code}\n`,
    });
    expect(attempt(host(use), 'complex_conditional').reason).toBe('serialised');
    expect(attempt(host('log(plugin.readTable);'), 'complex_conditional').results).not.toEqual([]);
  },
);

test('a helper or constant of a classic script takes no name that another file has', () => {
  const script = {
    'a.js': `function readTable(rows) {\n${NEST('word')}\n}\n${"log('cell-ready');\n".repeat(4)}`,
  };
  for (const smell of ['complex_conditional', 'magic_string'] as const) {
    const declared = (files: Files) =>
      attempt(files, smell).results[0]?.['a.js'].match(/(?<=^(function|const) )(?!readTable)\w+/m)?.[0];
    const name = declared(script);
    expect(name).toBeDefined();
    expect(declared({ ...script, 'b.js': `var ${name} = 1;\n` })).not.toBe(name);
  }
});

test.each(['\r', '\r\n'])('a file with %j line ends keeps them', (eol) => {
  const text = `export function readTable(rows) {\n${NEST('word')}\n}\n`;
  const fixed = (content: string) => attempt({ 'a.js': content }, 'complex_conditional').results[0]['a.js'];
  expect(fixed(text.replaceAll('\n', eol))).toBe(fixed(text).replaceAll('\n', eol));
});

test.each([
  '/** @type {Door} */ (door).open',
  '/** @type {boolean} */ (door.open)',
  '/** @type {boolean} */ (door.open || door.ajar)',
  '!(/** @type {Door} */ (door).shut) && /** @type {Door} */ (/** @type {unknown} */ (door)).open',
])('a JSDoc cast stays whole in %s', (condition) => {
  const nest = `if (${condition}) {\nlog(1);\nif (door.a) {\nlog(2);\nif (door.b) {\nlog(3);\n}\nlog(4);\n}\nlog(5);\n}`;
  const text = `export function f(doors) {\nfor (const door of doors) {\n${nest}\n}\n}\n`;
  const after = textOf(attempt({ 'a.js': text }, 'complex_conditional', { inPlaceOnly: true }).results[0]);
  const casts = (code: string) => code.match(/\/\*\* @type [^*]*\*\/.{0,3}/g);
  expect(after).toContain('continue');
  expect(casts(after)).toEqual(casts(text));
});

describe('React', () => {
  const hook = (name: string, value: string, head = '') => `export function ${name}(api) {
${head}const [rows, setRows] = useState([]);
const [busy, setBusy] = useState(true);
useEffect(() => {
  api.load().then((result) => {
    setRows(${value});
    setBusy(false);
  });
}, [api]);
return { rows, busy };
}
`;
  const hooks = (one: string, two: string, head = '') => ({
    'a.js': `import { useEffect, useState } from 'react';\n${hook('useOrderRows', one, head)}${hook('useReturnRows', two, head)}`,
  });

  test('a value that becomes a parameter joins the dependency list', () => {
    const after = textOf(
      attempt(hooks('result.slice(0, 10)', 'result.slice(0, 20)'), 'duplicate_code').results[0],
    );
    const [, name] = /slice\(0, (\w+)\)/.exec(after) ?? [];
    expect(after).toContain(`[${name}, api]`);
  });

  test('a function does not become one, since it would be new in every render', () => {
    const { results } = attempt(hooks('result.rows.slice(0, 10)', 'pick(result)'), 'duplicate_code');
    for (const after of results) expect(statementsWith(after, 'useEffect(')).toHaveLength(2);
  });

  test("'use no memo' goes along into a new hook", () => {
    const [after] = attempt(hooks('result', 'result', "'use no memo';\n"), 'duplicate_code').results;
    expect(statementsWith(after, 'useEffect(')).toEqual([expect.stringContaining("'use no memo'")]);
  });

  test('a hook is never an argument', () => {
    expect(
      outcomeOf(
        'export function Cart({ useStore }) {\n«const cart = useStore();\nlog(cart);»\nreturn cart;\n}\n',
      ),
    ).toBe('hook-name');
  });
});

describe('modules', () => {
  const ranking = (value = 'row.amount') => `function rankRows(rows) {
  const totals = [];
  for (const row of rows) {
    bump();
    totals.push(${value});
  }
  totals.sort();
  return totals.slice(0, 3).join(', ');
}
`;

  test.each([
    ["'use client';", 'chart.js', false],
    ["'use server';", 'chart.js', false],
    ['', 'chart.server.js', false],
    ['', 'chart.js', true],
  ])('with %j, %s is imported by a plain module: %s', (directive, path, isImported) => {
    const files = {
      [path]: `${directive}\nexport ${ranking()}`,
      'page.js': `${ranking()}export const page = (rows) => rankRows(rows);\n`,
    };
    const { results } = attempt(files, 'duplicate_code');
    expect(results.some((after) => after['page.js'].includes(path))).toBe(isImported);
  });

  test.each([
    ['export let count = 0;\nexport const next = () => count++;', true],
    ["export * from '../live.js';", true],
    ['export const count = 0;', false],
  ])('an import from `%s` is read where it stands: %s', (counter, isLive) => {
    const files: Files = {
      'src/live.js': 'let total = 0;\nexport { total as count };\nexport const next = () => total++;\n',
    };
    for (const folder of ['a', 'b']) {
      files[`src/${folder}/counter.js`] = `${counter}\n`;
      files[`src/${folder}/rank.js`] = `import { count } from './counter.js';\n\nexport ${ranking('count')}`;
    }
    const { results } = attempt(files, 'duplicate_code');
    expect(results.some((after) => after['src/a/rank.js'].includes('(rows, count)'))).toBe(!isLive);
  });

  test('aliases, export maps and planned files resolve', () => {
    const root = mkdtempSync(join(tmpdir(), 'resolve-'));
    onTestFinished(() => rmSync(root, { recursive: true }));
    const files: Files = {
      'package.json':
        '{ "name": "shop", "imports": { "#parts/*": "./src/*" }, "exports": { "./cart": "./dist/cart.js" } }',
      'tsconfig.json': '{ "files": [], "references": [{ "path": "./tsconfig.app.json" }] }',
      'tsconfig.app.json': '{ "extends": "./config/base.json", "include": ["src"] }',
      'config/base.json': '{ "compilerOptions": { "paths": { "goods/*": ["../src/*"] } } }',
      'src/main.ts': '',
      'src/cart.ts': '',
      'dist/cart.js': '',
      'node_modules/cart/index.js': '',
    };
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), text);
    }
    const graph = new ModuleGraph(
      new ProjectFiles((path) => ({ ...files, 'src/planned.ts': '' })[path], createResolver(root)),
    );
    const resolve = (specifier: string) => graph.resolve('src/main.ts', specifier);
    for (const specifier of ['#parts/cart.js', 'goods/cart', 'shop/cart', '@/cart'])
      expect(resolve(specifier), specifier).toBe('src/cart.ts');
    expect(['./planned.js', 'cart', 'node:fs'].map(resolve)).toEqual([
      'src/planned.ts',
      undefined,
      undefined,
    ]);
  });
});

describe('a write that looks like a read', () => {
  test.each(['(a as unknown as string) = "x";', '(a satisfies unknown) = 2;', 'for (a! of [2]) use();'])(
    'is handed back: %s',
    (write) => {
      const text = `export function f(a: number) {\n«${write}»\nreturn [a];\n}\n`;
      expect(outcomeOf(text, 'a.ts')).toMatch(/a = work\(/);
    },
  );

  test("by Solid's `ref` is seen by the closures that wait for it", () => {
    const text =
      'export function F() {\nlet field;\n«onMount(() => field.blur());»\nreturn <input ref={field} />;\n}\n';
    expect(outcomeOf(text, 'a.jsx')).not.toMatch(/work\(field\)|const \{? ?field/);
  });
});

test.each([
  ['order.items.length', 'work(order)'],
  ['(order.items = [])', 'work(order)'],
  ['(order.items = other), order.items.length', 'shared-variable'],
  ['order.notes.length', 'shared-variable'],
  ['other.items.length', 'shared-variable'],
])(
  'a callback on a member runs at once only if that member is used as an array: %s',
  (evidence, expected) => {
    const text = `export function f(order, other) {\n«let isPaid = false;\norder.items.forEach(() => { isPaid = true; });»\nuse(isPaid, ${evidence});\n}\n`;
    expect(outcomeOf(text)).toContain(expected);
  },
);

test.each([
  ['this.items', 'work()'],
  ['this.stream', 'shared-variable'],
  ['(from as Item[])', 'work(from)'],
  ["from.querySelectorAll('a')", 'work(from)'],
  ['from.find(j.Identifier).filter(isOwn)', 'work(from)'],
  ['from.find({ paid: true })', 'shared-variable'],
  ['links(from)', 'work(from)'],
  ['rows(from)', 'work(from)'],
  ['events(from)', 'shared-variable'],
])('a callback on %s', (receiver, expected) => {
  const body = `«let isPaid = false;\nvoid ${receiver}.forEach(() => { isPaid = true; });»\nuse(isPaid);`;
  const text = `export class A {\nitems: Item[] = [];\nstream: Stream;\nf(from: any) {\n${body}\n}\n}\n`;
  const locals = `const links = (from: any) => from.querySelectorAll('a');
function rows(from: any): Item[] { log(from); return from.rows; }
function events(from: any) { return from.events; }\n`;
  expect(outcomeOf(locals + text, 'a.ts')).toContain(expected);
});

test('a method that another file hands on unbound gets no new method, unless it needs its `this` anyway', () => {
  const reasonWith = (first: string, use: string) =>
    attempt(
      {
        'table.ts': `export class Table {\nprivate prefix = '';\nread(rows: any[]) {\n${first}\n${NEST('this.prefix + word')}\nlog(rows);\nlog(2);\n}\n}\n`,
        'routes.ts': `router.get('/', ${use});\n`,
      },
      'long_method',
    ).reason;
  expect(reasonWith('', 'table.read')).toBe('borrowed');
  expect(reasonWith('', '(rows) => table.read(rows)')).not.toBe('borrowed');
  expect(reasonWith('log(this.prefix);', 'table.read')).not.toBe('borrowed');
});

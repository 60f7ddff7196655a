import { expect, test } from 'vitest';
import { qualityOf } from '../../../../codemods/engine/quality.js';
import { hoistFunction } from '../../../../codemods/refactorings/hoist-function/index.js';
import { applyEdits } from '../../../../codemods/syntax/edit/edits.js';
import { candidatesIn, examplesOf, refactor } from '../../../support/candidates.js';
import { code } from '../../../support/codemod.js';

test.each(examplesOf('closures.md'))('documented example %#', ({ before, after, path }) => {
  expect(refactor(hoistFunction, before, { path })).toBe(after);
});

const WORK = 'a(); \n b(); \n c(); \n d(); \n e(); \n g();';

test('a closure takes its comment, and the type parameters that it needs', () => {
  const before = code`
    export function createStore<T>(items: T[]) {
      // Counts from the end when negative.
      const locate = (index: number): T | undefined => {
        return items[index < 0 ? items.length + index : index];
      };

      return { first: () => locate(0), last: () => locate(-1) };
    }`;
  expect(refactor(hoistFunction, before, { path: 'a.ts', typed: false })).toMatchInlineSnapshot(`
    "// Counts from the end when negative.
    function locate<T>(items: T[], index: number): T | undefined {
      return items[index < 0 ? items.length + index : index];
    }

    export function createStore<T>(items: T[]) {
      return { first: () => locate(items, 0), last: () => locate(items, -1) };
    }
    "
  `);
});

test('the level lines of an arrow’s expression stay level', () => {
  const before = code`
    export function ownRows(rows) {
      const isOwnRow = (row) =>
        row.key === row.parent.key &&
        !row.isSingle() &&
        row.columns.length > 0;
      return [rows.filter(isOwnRow), rows.find(isOwnRow)];
    }`;
  expect(refactor(hoistFunction, before)).toContain(
    '  return (\n    row.key === row.parent.key &&\n    !row.isSingle() &&\n    row.columns.length > 0\n  );\n}',
  );
});

test('an arrow that uses this becomes a method', () => {
  const before = code`
    export class Reader {
      pair() {
        const readDigit = () => {
          return Number(this.text[this.at++]);
        };
        return [readDigit(), readDigit()];
      }
    }`;
  expect(refactor(hoistFunction, before)).toMatchInlineSnapshot(`
    "export class Reader {
      pair() {
        return [this._readDigit(), this._readDigit()];
      }

      _readDigit() {
        return Number(this.text[this.at++]);
      }
    }
    "
  `);
});

test('route handlers leave together, named by their routes, and stay registered as functions of their own', () => {
  const handler = (route) =>
    `  app.${route}, async (req, res) => {\n${'    await db.log(req);\n'.repeat(5)}    res.end();\n  });\n`;
  const before = `export function addRoutes(app, db) {\n${handler("get('/users/:id'")}${handler("post('/users'")}}\n`;
  const { candidates } = candidatesIn(hoistFunction, before);
  expect(candidates.map(({ twins, risk }) => [twins.length, risk])).toEqual([
    [0, 'medium'],
    [1, 'medium'],
    [1, 'medium'],
  ]);
  const after = refactor(hoistFunction, before);
  expect(after).toContain("app.get('/users/:id', async (req, res) => handleGetUsersById(db, req, res));");
  expect(after).toContain('async function handlePostUsers(db, req, res) {');
});

test('a callback that captures nothing is passed by name only where nobody keeps it', () => {
  const text = (method) =>
    `export function f(list) {\n  list.${method}((item) => {\n${WORK}\n return item; });\n}\n`;
  expect(refactor(hoistFunction, text('map'))).toMatch(/list\.map\(\w+\);/);
  expect(refactor(hoistFunction, text('subscribe'))).toMatch(/list\.subscribe\(\(item\) => \w+\(item\)\);/);
});

test('past the team’s limit on parameters, the constants travel with the state, and that is not ready', () => {
  const before = code`
    export function connect(host: string, port: number, log: (text: string) => void) {
      let tries = 0;
      const retry = (delay: number, reason: string): void => {
        tries += 1;
        if (tries > 3) {
          log(reason);
        }
        log(host + port + delay);
      };
      retry(1, 'first');
      return () => retry(2, 'again');
    }`;
  const options = { path: 'a.ts', conventions: { maxParameters: 4 } };
  const [{ features }] = candidatesIn(hoistFunction, before, options).candidates;
  expect(features.traits['context-object']).toBe(true);
  expect(refactor(hoistFunction, before, options)).toMatchInlineSnapshot(`
    "interface ConnectContext {
      host: string;
      port: number;
      log: (text: string) => void;
      tries: number;
    }

    function retry(context: ConnectContext, delay: number, reason: string): void {
      const { host, port, log } = context;
      context.tries += 1;
      if (context.tries > 3) {
        log(reason);
      }
      log(host + port + delay);
    }

    export function connect(host: string, port: number, log: (text: string) => void) {
      const context: ConnectContext = {
        host,
        port,
        log,
        tries: 0,
      };
      retry(context, 1, 'first');
      return () => retry(context, 2, 'again');
    }
    "
  `);
});

test.each([
  ['identity-matters', 'const h = () => x;\n bus.on("a", h);\n return () => bus.off("a", h);'],
  ['identity-matters', 'const h = () => 1;\n bus.on("a", h);'],
  ['identity-matters', 'const h = () => x;\n for (const a of x) bus.on(a, h);'],
  ['identity-matters', 'const h = () => x;\n h.count = 1;\n h();'],
  ['identity-matters', 'function h($scope) { $scope.a = x; }\n return { controller: h };'],
  ['identity-matters', 'function h($q) { return $q(x); }\n app.service("a", ["$q", h]);'],
  ['identity-matters', 'function h(url) { return { x, url }; }\n return { Client: h };'],
  ['commented-signature', '/* @ngInject */\n function h($q) { return $q(x); }\n return { h };'],
  ['own-receiver', 'function h() { return this.a; }\n h();'],
  ['uses-arguments', 'const h = () => arguments[0];\n h();'],
  ['name-in-use', 'const h = () => x;\n { const x = 1; h(x); }'],
  ['changing-arguments', 'const h = (y) => x + y;\n h(x = 2);'],
  ['commented-signature', 'const h = (/* why */ y) => x + y;\n h(1);'],
  ['declared-later', 'function h() { return x ? y : 0; }\n h();\n const y = 1;'],
  ['shared-variable', 'const h = () => { x++; };\n h();\n return x;'],
  ['hook-name', 'const { useA } = x;\n const useB = () => useA();\n return () => useB();'],
  ['too-many-inputs', 'const h = (a, b, c, d, e) => x;\n h();'],
])('%s: %s', (reason, body) => {
  const { candidates, reasons } = candidatesIn(hoistFunction, `export function f(x) {\n ${body}\n}\n`);
  expect({ candidates, reasons }).toEqual({ candidates: [], reasons: [reason] });
});

test.each([
  [
    'is called, and could tell its receiver',
    `let done = x;\n const h = () => {\n${WORK}\ndone(); done = x; };\n return h;`,
  ],
  [
    'starts after a closure has run',
    `let a1 = 0;\n x();\n let a2 = x();\n const h = () => {\n${WORK}\na1++; a2++; };\n return h;`,
  ],
])('no state object for a variable that %s', (_, body) => {
  expect(candidatesIn(hoistFunction, `export function f(x) {\n ${body}\n}\n`).candidates).toEqual([]);
});

test('code that a tool reads stays', () => {
  const text = `export function f(page, x) {\n page.evaluate(() => {\n${WORK}\n });\n}\n`;
  expect(candidatesIn(hoistFunction, text)).toEqual({ candidates: [], reasons: ['serialised'] });
});

test.each([
  ['captures nothing', '', '', 'sendAll();', true],
  ['captures one value', '', 'one', 'sendAll();', true],
  ['captures three values', '', 'one, two, three', 'sendAll();', false],
  ['would need a wrapper', '', 'one', 'later(sendAll);', false],
  ['captures a constant', "const kinds = ['a', 'b'];", 'kinds', 'sendAll();', false],
  ['is a numbered step', '// 2. Send', '', 'sendAll();', false],
])('whether a closure that %s is ready', (_, above, captured, use, isReady) => {
  const text = `function setUp(one, two, three) {\n${above}\nconst sendAll = () => {\nsend(${captured});\n${WORK}\n};\n${use}\n}`;
  const [candidate] = candidatesIn(hoistFunction, text).candidates;
  expect(qualityOf(candidate).concerns.length === 0).toBe(isReady);
});

test.each(['process', 'close'])('a closure called %s does not hide the global', (name) => {
  const text = `function startJob() {\nfunction ${name}() {\n${WORK}\n}\n${name}();\n}`;
  expect(refactor(hoistFunction, text)).not.toContain(`function ${name}(`);
});

const outputsFor = (text, path) =>
  candidatesIn(hoistFunction, text, { path, typed: false })
    .candidates.map(({ render, slots }) =>
      render(
        slots.map(({ suggested }) => suggested),
        { checkTypes: false, after: [] },
      ),
    )
    .flatMap(({ edits }) => (edits ? [applyEdits(text, edits)] : []));

test.each([
  ['done', true],
  ['(done as Function)()', false],
])('whether the variable of %s may become a property', (use, may) => {
  const text = `export function create(first: unknown) {\nlet done: unknown = undefined;\nfunction finishTask(next: unknown) {\n${WORK}\ndone = next;\nreturn ${use};\n}\nreturn { go: () => finishTask(first), peek: () => done };\n}`;
  expect(/\w\.done = next/.test(outputsFor(text, 'a.ts').join())).toBe(may);
});

test.each(['seed = seed * 3 + step', 'step * 3'])(
  'a starting value may call a closure that gives %s',
  (value) => {
    const text = `export function create(step) {\nlet seed = 1;\nlet current = nextSeed();\nfunction nextSeed() {\n${WORK}\nreturn ${value};\n}\nfunction advanceCursor() {\n${WORK}\ncurrent += nextSeed();\nreturn current;\n}\nreturn { go: () => advanceCursor(), peek: () => current + seed };\n}`;
    const resultOf = (program) =>
      new Function(
        ...'abcdeg',
        `${program.replace('export ', '')}\nconst { go, peek } = create(2);\nreturn [go(), peek()];`,
      )(...Array(6).fill(() => {}));
    for (const output of outputsFor(text, 'a.js')) expect(resultOf(output)).toEqual(resultOf(text));
  },
);

test.each([
  ['function render(h, rows) {\nconst renderRow = (row) => {', '};\nreturn rows.map(renderRow);', false],
  [
    'function render(h, rows) {\nconst renderRow = (row) => {\nlog(h);',
    '};\nreturn rows.map(renderRow);',
    true,
  ],
  ['function create(rows) {\nreturn { render(h) {\nlog(rows);', '} };', false],
])('whether markup can leave the `h` of %j', (above, below, leaves) => {
  const text = `${above}\n${WORK}\nreturn <tr />;\n${below}\n}`;
  expect(outputsFor(text, 'a.jsx')).toHaveLength(Number(leaves));
});

test('the call that is left in an arrow does not take in the next line', () => {
  const text = `function setUp(el, id) {\nel.onclick = () => {\nlog(id)\n${WORK.replaceAll(';', '')}\n}\n[1].forEach(log)\n}`;
  expect(refactor(hoistFunction, text)).toContain('(id);\n[1]');
});

test.each([
  ['class Own extends Error {}', true],
  ['class extends Error {}', false],
])('a variable that is given `%s` becomes a property: %s', (value, becomes) => {
  const text = `export function f() {\n  let Failure;\n  function load() {\n Failure = ${value};\n ${WORK}\n }\n  load();\n  return Failure;\n}\n`;
  expect(candidatesIn(hoistFunction, text).candidates.length > 0).toBe(becomes);
});

test('a function that is called on the spot becomes a call, which settles no later', () => {
  const before = code`
    export function start(job) {
      const outcome = (async function () {
        if (job.isCached) return job.cached;
        const reply = await job.send();
        job.log(reply);
        job.cached = reply;
        return reply;
      })();
      return { outcome };
    }`;
  const [candidate] = candidatesIn(hoistFunction, before).candidates;
  expect(candidate.risk).toBe('low');
  expect(qualityOf(candidate).concerns).not.toEqual([]);
  expect(refactor(hoistFunction, before)).toMatchInlineSnapshot(`
    "async function updateJobCached(job) {
      if (job.isCached) return job.cached;
      const reply = await job.send();
      job.log(reply);
      job.cached = reply;
      return reply;
    }

    export function start(job) {
      const outcome = updateJobCached(job);
      return { outcome };
    }
    "
  `);
});

test.each([
  ['(// Runs once.\n', ''],
  ['/** @type {() => number} */ (', ''],
  ['(', '/* No arguments. */'],
])('a function that is called on the spot keeps the comments in its brackets: %j %j', (first, last) => {
  const text = `export function f(x) {\n  return ${first}() => {\n${WORK}\nreturn x;\n})(${last});\n}\n`;
  expect(candidatesIn(hoistFunction, text).reasons).toEqual(['commented-signature']);
});

test('a callback that only makes one call is not wrapped in another', () => {
  const passing = (last) =>
    `export function f(a, b, c, d, e) {\n  time(() =>\n check(\n a,\n b,\n c,\n d,\n ${last},\n ));\n}\n`;
  expect(candidatesIn(hoistFunction, passing('e')).candidates).toEqual([]);
  expect(candidatesIn(hoistFunction, passing('e + 1')).candidates).toHaveLength(1);
});

test.each([
  ['// eslint-disable-next-line unicorn/consistent-function-scoping\n', '', ['accepted-in-place']],
  ['', ' // eslint-disable-line no-shadow', ['accepted-in-place']],
  ['// eslint-disable-next-line camelcase\n', '', []],
])('a closure stays where a comment accepts its place: %j', (above, beside, reasons) => {
  const text = `export function f() {\n${above}function runAll() {${beside}\n${WORK}\n}\nrunAll();\n}\n`;
  expect(candidatesIn(hoistFunction, text).reasons).toEqual(reasons);
});

test('a closure spells out an alias that depends on a type parameter, which goes with its last use', () => {
  const before = code`
    export function createTable<T>(rows: T[]): Map<string, T> {
      type Index = Map<string, T>;

      function fillIndex(index: Index): Index {
        rows.forEach((row) => index.set(String(row), row));
        return index;
      }

      return fillIndex(new Map<string, T>());
    }`;
  expect(refactor(hoistFunction, before, { path: 'a.ts' })).toMatchInlineSnapshot(`
    "function fillIndex<T>(index: Map<string, T>, rows: T[]): Map<string, T> {
      rows.forEach((row) => index.set(String(row), row));
      return index;
    }

    export function createTable<T>(rows: T[]): Map<string, T> {
      return fillIndex(new Map<string, T>(), rows);
    }
    "
  `);
});

test('what the closures of a component capture does not travel as one object', () => {
  const holding = (name) =>
    `export function ${name}({ p, q, r, s, t, u }) {\nfunction runAll() {\n${WORK}\nreturn [p, q, r, s, t, u];\n}\nreturn <b>{runAll()}</b>;\n}\n`;
  const countIn = (name) => candidatesIn(hoistFunction, holding(name), { path: 'a.jsx' }).candidates.length;
  expect([countIn('buildRow'), countIn('Row')]).toEqual([1, 0]);
});

test.each([
  ['seconds', 'time', 'formatTime(time, step)'],
  ['seconds', '(time)', 'formatTime(step, (time))'],
  ['seconds', '...time', 'formatTime(step, ...time)'],
  ['seconds, unit', 'time', 'formatTime(step, time)'],
  ['seconds = 0', 'time', 'formatTime(step, time)'],
  ['{ seconds = step }', 'time', 'formatTime(step, time)'],
])(
  'what a closure of (%s) captured follows the arguments (%s) only where it has a place',
  (head, passed, call) => {
    const before = code`
    export function label(time, step) {
      const formatTime = (${head}) => {
        const rounded = Math.round(seconds / step);
        return rounded * step;
      };
      return show(formatTime(${passed}));
    }`;
    expect(refactor(hoistFunction, before, { typed: false })).toContain(`show(${call})`);
  },
);

test.each([
  ['module.exports = (items) => {', 'const isLong = (item) => {'],
  ['export default (items) => {', 'const isLong = (item) => {'],
  ['module.exports = function (items) {', 'function isLong(item) {'],
])('a closure from `%s` becomes `%s`', (head, written) => {
  const text = `${head}\n  const isLong = (item) => {\n${WORK}\n return item.length > 9; };\n  return items.filter(isLong);\n};\n`;
  expect(refactor(hoistFunction, text)).toContain(written);
});

test.each([
  ['report(reply);', true],
  ['return report(reply);', false],
])('an async closure that ends in `%s` is a handler of its component: %s', (last, isHandler) => {
  const text = code`
    export function Row({ report }) {
      async function toggleTracking(id) {
        const reply = await send(id);
        ${last}
      }
      return <button onClick={() => toggleTracking(1)} />;
    }`;
  const [candidate] = candidatesIn(hoistFunction, text, { path: 'row.jsx' }).candidates;
  expect(candidate.features.traits['unbound-handler']).toBe(isHandler);
});

test('a pattern over several lines gets a line of its own, once it has a neighbour', () => {
  const text = `export function f(send) {\n  const addBoard = ({\n    name,\n    home\n  }) => {\n${WORK}\n send(name, home); };\n  addBoard({ name: 1, home: 2 });\n}\n`;
  expect(refactor(hoistFunction, text)).toContain(
    'function addBoard(\n  {\n    name,\n    home\n  },\n  send',
  );
});

test.each([
  ['', true],
  ['found.push(list);', false],
])('a closure is passed an empty list only to fill it, before `%s`: %s', (more, isEmpty) => {
  const text = `export function f(list) {\n  const found = [];\n  const walkEntries = (entries) => {\n${WORK}\n found.push(...entries); };\n  walkEntries(list);\n  ${more}\n  return found;\n}\n`;
  const [candidate] = candidatesIn(hoistFunction, text).candidates;
  expect(candidate.features.traits['empty-collection-passed']).toBe(isEmpty);
});

import { expect, test } from 'vitest';
import { outputOf } from '../../../support/cases.js';
import { code } from '../../../support/codemod.js';
import { extract } from './support.js';

test('one output comes back as the value, and its declaration moves along', () => {
  expect(
    extract(code`
    export function f(items) {
      let total = 0;
      log(items);
      // Free items count for nothing.
      «for (const item of items) total += item.price;»
      return total;
    }`),
  ).toMatchInlineSnapshot(`
    "// Free items count for nothing.
    function work(items) {
      let total = 0;
      for (const item of items) total += item.price;
      return total;
    }

    export function f(items) {
      log(items);
      return work(items);
    }
    "
  `);
});

test('a reassigned input goes in and comes back', () => {
  expect(
    extract(code`
    export function f(a, b) {
      «if (a < b) [a, b] = [b, a];»
      return a - b;
    }`),
  ).toMatchInlineSnapshot(`
    "function work(a, b) {
      if (a < b) [a, b] = [b, a];
      return { a, b };
    }

    export function f(a, b) {
      ({ a, b } = work(a, b));
      return a - b;
    }
    "
  `);
});

test('a value that only the next round of a loop reads is an output', () => {
  expect(
    extract(code`
    export function f(items) {
      let previous;
      for (const item of items) {
        «show(previous, item);
        previous = item;»
        tick();
      }
    }`),
  ).toMatchInlineSnapshot(`
    "function work(previous, item) {
      show(previous, item);
      return item;
    }

    export function f(items) {
      let previous;
      for (const item of items) {
        previous = work(previous, item);
        tick();
      }
    }
    "
  `);
});

test('continue at the end of a loop body becomes return', () => {
  expect(
    extract(code`
    export function f(items) {
      for (const item of items) {
        «if (!item) continue;
        use(item);»
      }
    }`),
  ).toMatchInlineSnapshot(`
    "function work(item) {
      if (!item) return;
      use(item);
    }

    export function f(items) {
      for (const item of items) {
        work(item);
      }
    }
    "
  `);
});

test('checks that skip become a predicate', () => {
  expect(
    extract(code`
    export function f(items) {
      for (const item of items) {
        «if (!item) continue;
        if (item.hidden) continue;»
        use(item);
      }
    }`),
  ).toMatchInlineSnapshot(`
    "function work(item) {
      if (!item) return true;
      if (item.hidden) return true;
      return false;
    }

    export function f(items) {
      for (const item of items) {
        if (work(item)) continue;
        use(item);
      }
    }
    "
  `);
});

test('break and continue together are told apart', () => {
  expect(
    extract(code`
    export function f(items) {
      for (const item of items) {
        «if (!item) continue;
        if (item.last) break;»
        use(item);
      }
    }`),
  ).toMatchInlineSnapshot(`
    "function work(item) {
      if (!item) return 'skip';
      if (item.last) return 'stop';
      return 'proceed';
    }

    export function f(items) {
      for (const item of items) {
        const outcome = work(item);
        if (outcome === 'skip') continue;
        if (outcome === 'stop') break;
        use(item);
      }
    }
    "
  `);
});

test('an early value that is known to be truthy is returned as it is', () => {
  expect(
    extract(code`
    export function f(user) {
      «if (!user) return { status: 401 };
      if (user.banned) return { status: 403 };»
      return serve(user);
    }`),
  ).toMatchInlineSnapshot(`
    "function work(user) {
      if (!user) return { status: 401 };
      if (user.banned) return { status: 403 };
      return null;
    }

    export function f(user) {
      const earlyResult = work(user);
      if (earlyResult) return earlyResult;
      return serve(user);
    }
    "
  `);
});

test('an early value that may be anything is boxed', () => {
  expect(
    extract(code`
    export function f(cache, key) {
      «if (cache.has(key)) return cache.get(key);»
      return load(key);
    }`),
  ).toMatchInlineSnapshot(`
    "function work(cache, key) {
      if (cache.has(key)) return { value: cache.get(key) };
      return null;
    }

    export function f(cache, key) {
      const earlyResult = work(cache, key);
      if (earlyResult) return earlyResult.value;
      return load(key);
    }
    "
  `);
});

test('an output beside a fixed exit is optional', () => {
  expect(
    extract(code`
    export function f(text) {
      «if (!text) return null;
      const words = [...text.split(' ')];»
      return words[0];
    }`),
  ).toMatchInlineSnapshot(`
    "function work(text) {
      if (!text) return null;
      return [...text.split(' ')];
    }

    export function f(text) {
      const words = work(text);
      if (!words) return null;
      return words[0];
    }
    "
  `);
});

test('an output beside a computed exit is tagged', () => {
  expect(
    extract(code`
    export function f(request) {
      «if (!request.token) return deny(request);
      const user = find(request.token);»
      return serve(user);
    }`),
  ).toMatchInlineSnapshot(`
    "function work(request) {
      if (!request.token) return { done: true, value: deny(request) };
      const user = find(request.token);
      return { done: false, user };
    }

    export function f(request) {
      const outcome = work(request);
      if (outcome.done) return outcome.value;
      const { user } = outcome;
      return serve(user);
    }
    "
  `);
});

test('a value that may be a thenable leaves an async helper inside an object', () => {
  expect(
    extract(code`
    export async function f(db) {
      «const query = db.table(await db.name());»
      return [query];
    }`),
  ).toMatchInlineSnapshot(`
    "async function work(db) {
      const query = db.table(await db.name());
      return { query };
    }

    export async function f(db) {
      const { query } = await work(db);
      return [query];
    }
    "
  `);
});

test('an immediately called arrow becomes the helper', () => {
  expect(
    extract(code`
    export function f(a) {
      «const sign = (() => {
        if (a < 0) return '-';
        return '+';
      })();»
      return sign + a;
    }`),
  ).toMatchInlineSnapshot(`
    "function work(a) {
      if (a < 0) return '-';
      return '+';
    }

    export function f(a) {
      const sign = work(a);
      return sign + a;
    }
    "
  `);
});

test('markup becomes a call in braces', () => {
  expect(
    extract(code`
    export function List({ title }) {
      return (
        <main>
          «<header>
            <h1>{title}</h1>
          </header>»
        </main>
      );
    }`),
  ).toMatchInlineSnapshot(`
    "function work(title) {
      return (
        <header>
          <h1>{title}</h1>
        </header>
      );
    }

    export function List({ title }) {
      return (
        <main>
          {work(title)}
        </main>
      );
    }
    "
  `);
});

test('a last assignment stays where a closure reads the variable', () => {
  const after = extract('export function f(a) {\n  «later(() => a);\n  a = a + 1;»\n  return a;\n}\n');
  expect(after).toContain('  a = a + 1;\n  return a;\n}\n\nexport function f');
});

test('`return this` stays with the caller', () => {
  const text = `Reply.prototype.send = function (body) {
  «if (body.stream) {
    pipe(body);
    return this;
  }»
  write(body);
  return this;
};
`;
  const after = extract(text);
  expect(after).toContain('function work(body) {');
  expect(after).toMatch(/if \(work\(body\)\) \{\s+return this;/);
});

test.each([
  ['try { names = text.split(","); } catch { return; }', 'const names = work(text);'],
  ['try { names = JSON.parse(text); } catch { return; }', 'const { names } ='],
  ['if (text) names = text.split(","); else if (text === null) return;', 'const { names } ='],
])('a result is boxed only where it could be taken for the jump: %s', (assignment, call) => {
  expect(extract(`export function f(text) {\n  «let names;\n  ${assignment}»\n  use(names);\n}\n`)).toContain(
    call,
  );
});

test.each([
  [
    'a result that only a closure reads, and that may not be set',
    '«if (!a) return;\nlet c;\nif (a.b) c = { a };»\nlater(() => c);',
    'return { c };',
  ],
  ["what a class's own `filter` gives", '«if (a) return this.filter((c) => c);»\nreset();', '{ value: '],
])('%s is not taken to be truthy', (_, body, boxed) => {
  expect(extract(`export function f(a) {\n${body}\n}\n`)).toContain(boxed);
});

test('an async helper boxes an object that is given a `then`', () => {
  const text = 'export async function f(a) {\n«const c = {};\nc.then = a;\nawait go();»\nuse(c);\n}\n';
  expect(extract(text)).toContain('return { c };');
});

test.each([
  [
    'a copy of what it awaited',
    'a.js',
    'const answer = await ask();\nname = answer;',
    'name = await work(ask)',
  ],
  ['a string', 'a.ts', 'name = String(await ask());', 'name = await work(ask)'],
  [
    'a member of what it awaited',
    'a.js',
    'const answer = await ask();\nname = answer.data;',
    '{ name } = await',
  ],
  [
    'what it was handed',
    'a.js',
    'const answer = await ask();\nif (answer) name = answer;',
    '{ name } = await',
  ],
])('an async helper that gives %s boxes it only if it may have a `then`', (_, path, body, call) => {
  const head = path === 'a.ts' ? 'name: string, ask: () => Promise<number>' : 'name, ask';
  const text = `export async function f(${head}) {\nif (!name) {\n«${body}»\n}\nreturn [name];\n}\n`;
  expect(extract(text, { path })).toContain(call);
});

test.each([
  ['const', '!user', 'user.isBanned', 'if (!user) return;\ngreet'],
  ['const', '!id || !user', 'user.isBanned', 'if (!user) return;\ngreet'],
  ['const', '!user && id', 'user.isBanned', 'if (user === null) return;\ngreet'],
  ['const', '!user && id', 'user?.isBanned', 'const { user } ='],
  ['const', '!id', 'id > 1 && user.isBanned', 'const { user } ='],
  ['let', '!user', 'user.isBanned', 'const { user } ='],
])('a %s behind `if (%s)` and `if (%s)` needs a box only if it may be null', (kind, test, second, call) => {
  const body = `«${kind} user = users.get(id);\nif (${test}) return;\nif (${second}) return;»\ngreet(user);`;
  expect(extract(`export function f(users, id) {\n${body}\n}\n`)).toContain(call);
});

const ROUNDS = 'let last = 0;\n  for (const group of groups)';
const COUNTING = 'Array.from(group).forEach((item) => seen.push([item, ++last]));';

test.each([
  [ROUNDS, COUNTING],
  [ROUNDS, 'Array.from(group).forEach((item) => seen.push([item, last]));\n    last = group.length;'],
  ['for (let last = 0, group; (group = groups.shift()); )', COUNTING],
])('a variable that only a callback reads is handed back for the next round: %s %s', (head, statements) => {
  const marked = `export function f(groups, seen) {\n  ${head} {\n    «${statements}»\n  }\n  return seen;\n}\n`;
  const driver = "import { f } from './a.js';\nconsole.log(f([['a', 'b'], ['c']], []).join());";
  const [before, after] = [marked.replace(/[«»]/g, ''), extract(marked)];
  expect(outputOf({ 'a.js': after }, driver)).toBe(outputOf({ 'a.js': before }, driver));
});

test.each([
  ['let { size = 1 } = box;', 'const { size = 1 } = box;'],
  ['let size = box.size, unit = box.unit;', 'const size = box.size, unit = box.unit;'],
  ['let { size, unit } = box;\n  unit ||= 1;', 'let { size, unit } = box;'],
  ['let size = box.size, unit;', 'let size = box.size, unit;'],
])('a `let` becomes a `const` once nothing in it is assigned any more: %s', (declaration, expected) => {
  const marked = `export function f(box) {\n  ${declaration}\n  show(size);\n  «size *= 2;\n  show(size);»\n}\n`;
  expect(extract(marked)).toContain(`  ${expected}\n`);
});

test.each([
  ['a.js', 'function find(id) {}', true],
  ['a.ts', 'function find(id: string): string[] | null { return id ? [id] : null; }', true],
  ['a.ts', 'function find(id: string): string[] | undefined { return id ? [id] : undefined; }', false],
])(
  'a result that the caller tests again is passed straight on, in %s with %s: %s',
  (path, find, isPassedOn) => {
    const body = '«if (!id) return;\nconst rows = find(id);\nif (!rows) return;»\nconsole.log(rows);';
    const text = extract(
      `${find}\nexport function f(id${path === 'a.ts' ? ': string' : ''}) {\n${body}\n}\n`,
      {
        path,
        conventions: { explicitReturnTypes: true },
      },
    );
    expect(text.includes('return find(id);')).toBe(isPassedOn);
    expect(text).toContain('const rows = work(id);\nif (!rows) return;');
  },
);

test.each(['let', 'var'])(
  'a closure that steps the `%s` counter of a loop keeps that very counter',
  (keyword) => {
    const body = '«const next = () => args[++i];\n    log(args);»\n    log(next());';
    const marked = `export function f(args) {\n  for (${keyword} i = 0; i < args.length; i++) {\n    ${body}\n  }\n}\n`;
    expect(extract(marked)).toMatchObject({ reason: 'shared-variable' });
  },
);

test.each([
  ['show();\n  fee = 2;', 'let fee;'],
  ['fee = show();', 'let fee;'],
  ['fee = 2;\n  show();', 'const fee = 2;'],
])('a function declaration can read a variable before it is assigned: %j', (statements, declaration) => {
  const marked = `export function f() {\n  let fee;\n  «${statements}\n  function show() {\n    console.log(fee);\n  }»\n}\n`;
  const after = extract(marked);
  const driver = "import { f } from './a.js';\nf();";
  expect(after).toContain(declaration);
  expect(outputOf({ 'a.js': after }, driver)).toBe(outputOf({ 'a.js': marked.replace(/[«»]/g, '') }, driver));
});

test.each([
  ['seen.push(match.length);', 'if (match === null) continue;'],
  ['seen.push(match ? 1 : 0);', 'const { match } = '],
  ['seen.push(match?.length ?? 0);', 'const { match } = '],
])('a `!` is believed only where the code does not test the value: %s', (use, call) => {
  const body = `«if (line === '') continue;\n    const match = line.match(/a/)!;»\n    ${use}`;
  const marked = `export function f(lines: string[], seen: number[]): void {\n  for (const line of lines) {\n    ${body}\n  }\n}\n`;
  expect(extract(marked, { path: 'a.ts' })).toContain(call);
});

test.each([
  ['let low, high;', 'log(low, high);', '{\n  const { low, high } = '],
  ['let low, high;', 'log(low++, high++);', '{\n  let { low, high } = '],
  ['let low, high, step;', 'log(low, high, step);', 'let low, high, step;\n  ({ low, high } = '],
  ['let low, high;\n  log(low);', 'log(low, high);', '({ low, high } = '],
  ['let low, high; // in cents', 'log(low, high);', '({ low, high } = '],
])('the call takes the place of %j, before `%s`, where it can', (above, below, call) => {
  const body = '«if (wide) [low, high] = [0, 9];\n  else [low, high] = [4, 5];»';
  expect(extract(`export function f(wide) {\n  ${above}\n  ${body}\n  ${below}\n}\n`)).toContain(call);
});

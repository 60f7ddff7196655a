import { expect, test } from 'vitest';
import { expectRefusal } from '../../../support/codemod.js';
import { extract } from './support.js';

const inFunction = (body, head = 'function f(a, b)') => `${head} {\n${body.join('\n')}\n}\n`;
const inClass = (members) => `class A extends B {\n${members.join('\n')}\n}\n`;

test.each([
  ['uses-arguments', inFunction(['«use(arguments[0]);»'])],
  ['uses-arguments', inFunction(['«a = 1;»', 'return arguments[0];'])],
  ['uses-new-target', inFunction(['«use(new.target);»'])],
  ['dynamic-scope', inFunction(['«const c = a + 1;»', 'return eval("c");'])],
  ['dynamic-scope', inFunction(['«if (a) {', 'function g() {}', '}»', 'g();'])],
  ['serialised', `${inFunction(['«use(a);»'])}send(f.toString());`],
  ['serialised', `page.evaluate(() => {\n«use(document);»\n});`],
  ['reads-call-stack', inFunction(['«Error.captureStackTrace(a, f);»'])],
  ['reads-call-stack', inFunction(['«const error = new Error();»', 'use(error.stack);'])],
  ['reads-call-stack', inFunction(['«const { stack } = new Error();»', 'use(stack);'])],
  ['reads-call-stack', inFunction(['«use(Error().stack);»'])],
  ['reads-call-stack', inFunction(['«use(callsites()[1]);»'])],
  ['disposes-resource', inFunction(['«using c = open();»', 'use(b);'], 'export function f(b)')],
  ['module-level', 'if (host) {\n«var theme = host.theme;»\n}\nexport { theme };'],
  ['needs-class', inClass(['constructor() {', '«const g = () => this.x;»', 'super(g);', '}'])],
  ['needs-class', inClass(['#x;', 'static same(a) {', '«use(a.#x);»', '}'])],
  ['may-not-suspend', inFunction(['«if (a) await b;»', 'use(a);'], 'async function f(a, b)')],
  [
    'may-not-suspend',
    inFunction(['try {', '«parse(a);', 'await b;»', '} catch {}'], 'async function f(a, b)'),
  ],
  ['may-not-suspend', inFunction(['«try {', 'await a();', '} catch {}»', 'b();'], 'async function f(a, b)')],
  ...['if (b) await b;', 'try { await b(); } catch {}'].map((first) => [
    'may-not-suspend',
    inFunction([first, '«try {', 'await a();', '} catch {}»', 'b();'], 'async function f(a, b)'),
  ]),
  ...[
    ['while (next()) {', '«if (a) continue;', 'await b;»', 'return;', '}'],
    ['for (const c of a) {', '«if (c) await b;»', 'return;', '}'],
    ['using c = open();', '«if (a) await b;»'],
    ['try {', '«if (a) await b;»', '} finally {', 'stop();', '}'],
  ].map((lines) => ['may-not-suspend', inFunction(lines, 'async function f(a, b)')]),
  [
    'yields-in-finally',
    inFunction(['«try {', 'yield 1;', '} finally {', 'yield 2;', '}»', 'b();'], 'function* f(b)'),
  ],
  ['async-generator', inFunction(['«try {', 'return a();', '} catch {}»'], 'async function* f(a)')],
  ['async-generator', inFunction(['«yield a;»', 'use(a);'], 'async function* f(a)')],
  [
    'returns-promise-in-try',
    inFunction(['try {', '«await a;', 'return b;»', '} catch {}'], 'async function f(a, b)'),
  ],
  [
    'returns-promise-in-try',
    inFunction(['using c = open();', '«await a;', 'return c.send();»'], 'async function f(a)'),
  ],
  [
    'returns-promise-in-try',
    inFunction(['for await (const c of a) {', '«await c;', 'return b(c);»', '}'], 'async function f(a, b)'),
  ],
  [
    'enters-async-context',
    inFunction(['«a.enterWith(await b);', 'await b;»', 'next();'], 'async function f(a, b)'),
  ],
  ['declared-later', inFunction(['return a;'], 'function f({ a = «[() => b()]», b })')],
  ['declared-later', 'export class A extends mix(«[() => A]») {\nstatic a = go();\n}'],
  [
    'shared-variable',
    inFunction([
      'a.all = from(a.all.slice());',
      '«let n = 0;',
      'a.all.forEach(() => n++);»',
      'later(() => n);',
    ]),
  ],
  ['conditional-hook', inFunction(['«if (!a) return null;', 'useEffect(b);»', 'return 1;'])],
  ['shared-variable', inFunction(['later(() => a);', '«a = 1;', 'run();»'])],
  ['shared-variable', inFunction(['«later(() => a);»', 'a = 1;'])],
  ['shared-variable', inFunction(['«let n = 0;', 'b.forEach(() => n++);»', 'return n;'])],
  ['shared-variable', inFunction(['for (var i = 0; i < 3; i++) {', '«later(() => i);»', '}'])],
  ['read-after-throw', inFunction(['try {', '«a = 1;', 'risky();»', '} catch {', 'use(a);', '}'])],
  ['declared-later', inFunction(['«if (a) use(c);»', 'const c = 1;'])],
  [
    'declared-later',
    inFunction(
      ['switch (a) {', 'case 1:', '«function g() {}»', 'case 2:', 'g();', '}'],
      'export function f(a)',
    ),
  ],
  ['too-many-inputs', inFunction(['«use(a, b, c, d, e, g);»'], 'function f(a, b, c, d, e, g)')],
  ['too-many-outputs', inFunction(['«const [c, d, e, g] = a;»', 'use(c, d, e, g);'])],
  [
    'mixed-exits',
    inFunction(['for (const c of a) {', '«if (c) break;', 'if (b) return b;»', 'use(c);', '}']),
  ],
  ['shared-line', inFunction(['«use(a);» use(b);'])],
  ['coverage-hint', inFunction(['/* c8 ignore start */', '«use(a);»', 'use(b);', '/* c8 ignore stop */'])],
])('%s: %j', (reason, text) => {
  expectRefusal(extract(text), reason);
});

test.each([
  [
    'initialises-fields',
    'export class A {\nreadonly x: number;\nconstructor(a: number) {\n«this.x = a;»\n}\n}',
  ],
  ['initialises-fields', 'export class A {\nconstructor(readonly x = 1) {\n«this.x = x + 1;»\n}\n}'],
  [
    'local-type',
    inFunction(
      ['type Pair = [T, T];', '«const c: Pair = [a, a];', 'c.reverse();»'],
      'export function f<T>(a: T)',
    ),
  ],
  ['unwritable-type', inFunction(['const c = JSON.parse(a);', '«c.run();»'], 'export function f(a: string)')],
  ['type-error', inFunction(['if (a.b) {', '«a.b.trim();»', '}'], 'export function f(a: { b?: string })')],
])('%s in TypeScript', (reason, text) => {
  expectRefusal(extract(text, { path: 'a.ts' }), reason);
});

test('without a compiler, a variable that may have been narrowed is not guessed at', () => {
  const text = inFunction(['if (isText(a)) {', '«a.trim();»', '}'], 'export function f(a: Thing)');
  expectRefusal(extract(text, { path: 'a.ts', typed: false }), 'unwritable-type');
});

test.each([
  ['a `this` type', 'export class A {\nadd(a: this) {\n«use(a);»\n}\n}'],
  ['a tuple', inFunction(['const c: [string, number] = «[a, 1]»;'], 'function f(a: string)')],
  ['a literal type', inFunction(['send(«{ kind: "text", a }»);'], 'function f(a: string)')],
  [
    'a literal type in a callback',
    'run((): Step => {\n«const c = g();\nif (c) return { kind: "a" };»\nuse(c);\n});',
  ],
  [
    'what a `yield` receives',
    inFunction(
      ['«const c = yield a;»', 'use(c);'],
      'function* f(a: number): Generator<number, void, string>',
    ),
  ],
  ['an unset result', inFunction(['«let t: number;', 'if (a) t = 1;»', 't = 2;'], 'function f(a: boolean)')],
  [
    'an unset input',
    inFunction(
      ['let t: number;', 'if (a) t = 0;', '«if (!a) t = 1;»', 'later(t!);'],
      'function f(a: boolean)',
    ),
  ],
])('without a compiler, %s is not guessed at', (_, text) => {
  expectRefusal(extract(text, { path: 'a.ts', typed: false }), 'unwritable-type');
});

test('an assertion function stays with its calls, with or without a compiler', () => {
  const text = inFunction(
    ['«function check(c: unknown): asserts c {}»', 'check(a);'],
    'export function f(a: 1)',
  );
  expectRefusal(extract(text, { path: 'a.ts', typed: false }), 'type-error');
});

test('code that suggests no name is left alone', () => {
  expectRefusal(extract(inFunction(['«a(b);»', 'b(a);', 'b(b);']), { name: null }), 'no-honest-name');
});

test('a callback of a known array is no escape', () => {
  const text = inFunction(['«let n = 0;', 'Object.keys(b).forEach(() => n++);»', 'return n;']);
  expect(extract(text)).toContain('return work(b);');
});

test('an output called `done` would be taken for the sign of an early return', () => {
  const outcomeWith = (name) =>
    extract(
      `export function f(reader) {\n  «if (!reader) return find();\n  const { ${name} } = reader.read();»\n  return ${name};\n}\n`,
    );
  expect(outcomeWith('done').reason).toBe('mixed-exits');
  expect(outcomeWith('ended')).toContain('done: false, ended');
});

test('an arrow’s code that reads the `arguments` of the function around it stays', () => {
  const text =
    'export function wrap(log) {\n  return function () {\n    return open().then((entry) => {\n      «log(entry, arguments.length);»\n    });\n  };\n}\n';
  expect(extract(text).reason).toBe('uses-arguments');
});

test('a check stays with code that relies on it, where the type comes from a Vue file', () => {
  const text =
    "import type { Item } from './Child.vue';\nexport function f(item: Item) {\n  if (item.price === undefined) return;\n  «console.log(item.price * 2);»\n}\n";
  expect(extract(text, { path: 'a.ts' }).reason).toBe('type-error');
});

test('code that always returns need not always await', () => {
  const arm = (last) =>
    inFunction(
      ['switch (a) {', 'case 1:', '«const c = b ? await b : 0;', `${last}»`, '}', 'use(a);'],
      'async function f(a, b)',
    );
  expect(extract(arm('return use(c);'))).toContain('async function work(');
  expectRefusal(extract(arm('if (c) return use(c);')), 'may-not-suspend');
});

const sharing = (marked) =>
  inFunction([
    'let isClosed = false;',
    'const list = [];',
    'on(() => (isClosed = true));',
    'return () => {',
    `«${marked}»`,
    '};',
  ]);

test.each([
  'if (isClosed) use(a);',
  'if (list.length > 0) throw new Error(a.name);\nuse(a, isClosed);',
  "if (typeof a === 'string' && !isClosed) use(a);",
])('a variable that a closure changes is passed where it is read before any call: %s', (marked) => {
  expect(extract(sharing(marked))).toMatch(/^function work\(.*isClosed/m);
});

test.each([
  'a();\nuse(isClosed);',
  'if (isClosed) a();\nuse(isClosed);',
  'use(a.name, isClosed);',
  'a.use(isClosed);',
  'use(a > 0, isClosed);',
  'use(a.length > 0, isClosed);',
  'use(`${a}${isClosed}`);',
  'use(...a, isClosed);',
  'const { c = isClosed } = a;',
  'while (!isClosed) a();',
  'use(() => isClosed);',
  'try {\nthrow a();\n} catch {\nuse(isClosed);\n}',
  'skip: {\nif (b) {\na();\nbreak skip;\n}\n}\nuse(isClosed);',
])('and is not where other code may run first: %s', (marked) => {
  expect(extract(sharing(marked))).not.toMatch(/work\(.*isClosed/);
});

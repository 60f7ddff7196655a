import { expect, test } from 'vitest';
import { splitDispatcher } from '../../../../codemods/refactorings/split-dispatcher/index.js';
import { candidatesIn, examplesOf, refactor, take } from '../../../support/candidates.js';
import { code } from '../../../support/codemod.js';

test.each(examplesOf('dispatchers.md'))('documented example %#', ({ before, after, path }) => {
  expect(refactor(splitDispatcher, before, { path })).toBe(after);
});

const arm = (name) => `log(${name});\n      log(2);\n      log(3);`;
const namesIn = (text) =>
  candidatesIn(splitDispatcher, text).candidates[0].slots.map(({ suggested }) => suggested);

test.each([
  ['parseNode', 'node.type', ["'list'", "'block-quote'"], ['parseListNode', 'parseBlockQuoteNode']],
  ['onMessage', 'kind', ['Kind.UserJoined', 'USER_LEFT'], ['handleUserJoined', 'handleUserLeft']],
  ['cartReducer', 'action.type', ["'add'", "'undo'"], ['applyAddAction', 'applyUndoAction']],
  ['getLabel', 'shape', ["'circle'", "'square'"], ['getCircleLabel', 'getSquareLabel']],
])('the arms of %s are named by one pattern', (name, subject, labels, names) => {
  const cases = labels.map((label) => `    case ${label}:\n      ${arm(1)}\n      break;\n`).join('');
  expect(
    namesIn(
      `export function ${name}(node, kind, action, shape) {\n  switch (${subject}) {\n${cases}  }\n}\n`,
    ),
  ).toEqual(names);
});

test('a ladder of classes, and a run of routes that leave, are dispatchers too', () => {
  const ladder = `export function f(error) {\n  if (error instanceof TimeoutError) {\n      ${arm('error')}\n  } else if (error instanceof AbortError) {\n      ${arm('error')}\n  }\n}\n`;
  expect(namesIn(ladder)).toEqual(['handleTimeoutError', 'handleAbortError']);
  const route = (method) =>
    `  if (req.method === '${method}' && req.url === '/') {\n      ${arm('req')}\n      return;\n  }\n`;
  const after = refactor(
    splitDispatcher,
    `export function f(req) {\n${route('GET')}${route('POST')}  fail();\n}\n`,
  );
  expect(after).toMatch(/handleGetRequest\(req\);\s+return;[^]*handlePostRequest\(req\);\s+return;/);
});

test('an opening cast becomes the argument, and all arms become methods when one must', () => {
  const before = code`
    interface Events {
      opened: { id: string };
      closed: { code: number };
    }

    export class Log {
      lines: string[] = [];

      add<K extends keyof Events>(type: K, data: Events[K], print: (text: string) => void) {
        switch (type) {
          case 'opened': {
            const event = data as Events['opened'];
            print('opened');
            this.lines.push(event.id);
            break;
          }
          case 'closed': {
            const event = data as Events['closed'];
            print('closed');
            print(event.code.toFixed());
            break;
          }
        }
      }
    }`;
  expect(refactor(splitDispatcher, before, { path: 'a.ts' })).toMatchInlineSnapshot(`
    "interface Events {
      opened: { id: string };
      closed: { code: number };
    }

    export class Log {
      lines: string[] = [];

      add<K extends keyof Events>(type: K, data: Events[K], print: (text: string) => void) {
        switch (type) {
          case 'opened':
            this.handleOpened(data as Events['opened'], print);
            break;
          case 'closed':
            this.handleClosed(data as Events['closed'], print);
            break;
        }
      }

      private handleOpened(event: Events['opened'], print: (text: string) => void) {
        print('opened');
        this.lines.push(event.id);
      }

      private handleClosed(event: Events['closed'], print: (text: string) => void) {
        print('closed');
        print(event.code.toFixed());
      }
    }
    "
  `);
});

test('an arm that cannot move is reported, and counts against moving its peers', () => {
  const cases = [1, 2, 'arguments[0]'].map(
    (value, index) => `    case 'k${index}':\n      ${arm(value)}\n      break;\n`,
  );
  const { candidates, reasons } = candidatesIn(
    splitDispatcher,
    `export function f(k) {\n  switch (k) {\n${cases.join('').replaceAll('log(3);', 'log(3);\n      log(4);')}  }\n}\n`,
  );
  expect(reasons).toEqual(['uses-arguments']);
  expect(candidates.map(({ features }) => features.traits['twin-left'])).toEqual([true]);
});

test('short arms do not move while arms of three lines stay', () => {
  const leavesTwin = (left) => {
    const long = (key) =>
      `    case '${key}':\n      ${arm(1)}\n      ${arm(2)}\n      log(7);\n      break;\n`;
    const text = `export function f(k) {\n  switch (k) {\n${long('a')}${long('b')}    case 'c':\n      ${left}\n      break;\n  }\n}\n`;
    return candidatesIn(splitDispatcher, text).candidates.at(-1).features.traits['twin-left'];
  };
  expect([arm(3), 'log(3);'].map(leavesTwin)).toEqual([true, false]);
});

test('sibling functions take their parameters in one order, whatever each is called', () => {
  const cases = ['order', 'refund'].map(
    (label) => `    case '${label}':\n      ${arm('state, order')}\n      break;\n`,
  );
  const after = refactor(
    splitDispatcher,
    `export function onMessage(state, order, kind) {\n  switch (kind) {\n${cases.join('')}  }\n}\n`,
  );
  expect(after.match(/^function \w+\(state, order\)/gm)).toHaveLength(2);
});

test('a `var` that only the arms declare is not lost', () => {
  const cases = ['book', 'food'].map(
    (label) => `    case '${label}':\n      ${arm('n')}\n      var result = n;\n      break;\n`,
  );
  const countWith = (above) =>
    candidatesIn(
      splitDispatcher,
      `export function f(kind, n) {\n${above}  switch (kind) {\n${cases.join('')}  }\n  return result;\n}\n`,
    ).candidates.length;
  expect([countWith('  var result;\n'), countWith('')]).toEqual([1, 0]);
});

test('nor is one that two arms declare and a third is passed', () => {
  const book = `var price = 1;\n      ${arm('price')}`;
  const before = switchOf('', { book, toy: book, food: arm('price') });
  const texts = candidatesIn(splitDispatcher, before).candidates.map((each) => take(before, each));
  for (const text of texts) expect(traceOf(text)).toEqual(traceOf(before));
  expect(candidatesIn(splitDispatcher, before.replace('switch', 'var price;\n  $&')).candidates).toHaveLength(
    1,
  );
});

test('an opening cast is not removed from under a jump that the caller repeats', () => {
  const cases = ['opened', 'closed'].map(
    (label) =>
      `    case '${label}': {\n      const event: Event = data as Event;\n      if (log(event)) return event;\n      ${arm('event')}\n      break;\n    }\n`,
  );
  const text = `export function f(kind: string, data: unknown): unknown {\n  switch (kind) {\n${cases.join('')}  }\n  log(0);\n}\n`;
  const after = refactor(splitDispatcher, text, { path: 'a.ts', typed: false });
  expect(JSON.stringify(after)).not.toContain('(data as Event)) return event');
});

const switchOf = (above, bodies) =>
  `function f(kind, log) {\n  ${above}\n  switch (kind) {\n${Object.entries(bodies)
    .map(([label, body]) => `    case '${label}':\n      ${body}\n      break; // done\n`)
    .join('')}  }\n  return log(0);\n}\n`;

function traceOf(text) {
  const trace = [];
  const f = new Function(`${text}\nreturn f;`)();
  return [['book', 'food'].map((kind) => f(kind, (value) => trace.push(value))), trace];
}

test.each([
  [
    'each have a variable of one `var`',
    'var a, b;',
    `a = 1;\n      ${arm('a')}`,
    `b = 2;\n      ${arm('b')}`,
  ],
  ['both return early', 'log(1);', ...[1, 5].map((n) => `if (log(4) > 2) return [${n}];\n      ${arm(n)}`)],
])('bare cases that %s move together', (_, above, book, food) => {
  const before = switchOf(above, { book, food });
  const after = refactor(splitDispatcher, before);
  expect(after.match(/^function /gm)).toHaveLength(3);
  expect(traceOf(after)).toEqual(traceOf(before));
});

test.each([
  ['var a, b;', 'b = 2;', ''],
  ['var a, b, c = log(1);', 'b = 2;', 'var c = log(1);'],
  ['let a, b;', 'log(a);\n      b = 2;', 'let a;'],
])('of `%s`, what only the helpers use is taken out, with `%s` in one', (above, step, left) => {
  const bodies = {
    book: `a = b = 1;\n      ${arm('a + b')}`,
    food: `${step}\n      a = b;\n      ${arm('a')}`,
  };
  const before = switchOf(above, bodies);
  const after = refactor(splitDispatcher, before);
  expect(/function f\(kind, log\) \{([^]*?)switch/.exec(after)[1].trim()).toBe(left);
  expect(traceOf(after)).toEqual(traceOf(before));
});

test('a branch without braces is not taken for an expression', () => {
  const branches = ['book', 'food'].map(
    (label) => `if (kind === '${label}')\n    log({\n      kind,\n    });`,
  );
  const text = `function f(kind) {\n  ${branches.join('\n  else ')}\n  [1].forEach(log);\n}\n`;
  expect(candidatesIn(splitDispatcher, text)).toEqual({
    candidates: [],
    reasons: ['shared-line', 'shared-line'],
  });
});

test('arms that fill an object in are not named as if they gave it', () => {
  const cases = ['class', 'field'].map(
    (label) =>
      `    case '${label}':\n      info.node = node;\n      info.name = node.id;\n      info.kind = '${label}';\n      break;\n`,
  );
  const text = `export function getInfo(node, info) {\n  switch (node.type) {\n${cases.join('')}  }\n  return info;\n}\n`;
  expect(namesIn(text)).toEqual(['setClassInfo', 'setFieldInfo']);
});

test('a case gains its brace after its own colon, and not one in a comment', () => {
  const cases = [1, 2].map(
    (n) => `    case ${n} /* was: 0 */:\n      if (a.x) return a.y;\n      ${arm(n)}\n      break;\n`,
  );
  const text = `export function run(kind, a) {\n  switch (kind) {\n${cases.join('')}  }\n  a.end();\n}\n`;
  expect(refactor(splitDispatcher, text)).toContain('case 2 /* was: 0 */: {');
});

test('what every arm takes comes first, and in one order', () => {
  const cases = ['early', 'late'].map(
    (name) => `    case '${name}':\n      ${arm(`shared, ${name}`)}\n      break;\n`,
  );
  const text = `export function onMessage(kind, early, shared, late) {\n  switch (kind) {\n${cases.join('')}  }\n}\n`;
  expect(refactor(splitDispatcher, text)).toMatch(
    /handleEarly\w*\(shared, early\);[^]*handleLate\w*\(shared, late\);/,
  );
});

test('a default that does as much as the cases does not stay behind them', () => {
  const leavesTwin = (last) => {
    const long = `${arm(1)}\n      ${arm(2)}\n      log(7);`;
    const cases = ['a', 'b'].map((key) => `    case '${key}':\n      ${long}\n      break;\n`).join('');
    const text = `export function f(k) {\n  switch (k) {\n${cases}    default:\n      ${last ?? long}\n  }\n}\n`;
    const { candidates } = candidatesIn(splitDispatcher, text);
    return candidates.find(({ slots }) => slots.length === 2).features.traits['twin-left'];
  };
  expect([undefined, arm(3)].map(leavesTwin)).toEqual([true, false]);
});

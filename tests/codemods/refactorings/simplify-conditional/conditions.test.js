import { describe, expect, test } from 'vitest';
import { typesFor } from '../../../support/cases.js';
import { code } from '../../../support/codemod.js';
import { firstOutcome, inPlace, simplified } from './support.js';

/** A statement with code after it, so that no guard can be used. */
const inFunction = (statement, parameters = 'c, user, order') =>
  `function run(${parameters}) {\n  ${statement}\n  finish();\n}\n`;
const nameFor = (test, body = 'mark();') =>
  firstOutcome(inFunction(`if (${test}) {\n    ${body}\n  }`)).names[0].name;

describe('names', () => {
  test.each([
    ["c >= '0' && c <= '9' || c >= 'a' && c <= 'f' || c >= 'A' && c <= 'F'", 'isHexDigit'],
    ['c === 32 || c === 9 || c === 10 || c === 13 || c === 12', 'isWhitespace'],
    ['c !== SPACE && c !== TAB && c !== NEWLINE && c !== CR && c !== FEED', 'isWhitespace'],
    ['user && user.address && user.address.city && a() && b()', 'hasCity'],
    ["(c === 'GET' || c === 'HEAD') && a() && b() && d()", 'isGetOrHead'],
    ['order.weight >= 1 && order.weight < user && a() && b() && d()', 'isWeightInRange'],
    [
      "a() && b() && (typeof c === 'string' || typeof c === 'number' || typeof c === 'boolean')",
      'isPrimitive',
    ],
    ["c.type === 'Identifier' && c.name === 'self' && a() && b() && d()", 'isSelfIdentifier'],
    ["(c === 'ArrayPattern' || c === 'ObjectPattern') && a() && b() && d()", 'isArrayOrObjectPattern'],
    ['user.id === order.id && user.name === order.name && a() && b() && d()', 'hasSameIdAndName'],
  ])('%s is called %s for what it asks', (test, name) => {
    expect(nameFor(test)).toBe(name);
  });

  test.each([
    ['sendReceipt(order);', 'shouldSendReceipt'],
    ['late.push(order);', 'shouldAddToLate'],
    ['dirty = true;', 'shouldSetDirty'],
    ["emit({ type: 'order-late' });", 'shouldEmitOrderLate'],
    ["log(order);\n    throw new Error('no');", 'isInvalidOrder'],
  ])('a condition that leads to %s is called %s for what it decides', (body, name) => {
    expect(nameFor('a(order) || b(order) || d() || e() || f()', body)).toBe(name);
  });

  test.each([
    ['order.total > 50 && !order.express && a() && b() && d() ? 0 : 10', 'isEligibleOrder'],
    [
      'c === 4 || c === 6 || c === 9 || c === 11 || c === 13 ? 30 : 31'.replaceAll('c', 'month'),
      'isListedMonth',
    ],
    ['a() && b() && d() && e() && f() ? <Badge /> : null', 'shouldShowBadge'],
  ])('the choice %s is called %s', (choice, name) => {
    expect(firstOutcome(inFunction(`const result = ${choice};`)).names[0].name).toBe(name);
  });

  test('follow a file that is written in snake case', () => {
    const text =
      'function check_order() {\n  if (a() || b() || d() || e() || f()) send_receipt();\n  finish();\n}\n';
    expect(simplified(text)).toContain('if (should_send_receipt)');
  });

  test('may be used again in another function, but not where they would hide one', () => {
    const check = inFunction('if (a() || b() || d() || e() || f()) {\n    sendReceipt();\n  }');
    expect(inPlace(`function other() { let shouldSendReceipt; }\n${check}`)).toContain(
      'if (shouldSendReceipt)',
    );
    expect(inPlace(`let shouldSendReceipt;\n${check}`)).toBe('no-honest-name');
  });

  test('are marked weak when the code says little, and are placeholders only on request', () => {
    const vague = inFunction('if (a(order) || b(order) || d() || e() || f()) {\n    x(); y();\n  }');
    expect(firstOutcome(vague).names).toMatchObject([{ weak: true }]);
    const mute = vague.replaceAll('(order)', '()');
    expect(firstOutcome(mute).reason).toBe('no-honest-name');
    expect(firstOutcome(mute, { nameLater: true }).names).toMatchObject([{ weak: true }]);
  });
});

describe('a constant', () => {
  test('keeps ES5, and the comments on each operand', () => {
    const before = code`
      function encode(c, format) {
          if (
              c === 0x5F // _
              || (c >= 0x30 && c <= 0x39) // 0-9
              || (c >= 0x41 && c <= 0x5A) // A-Z
              || (c >= 0x61 && c <= 0x7A) // a-z
              || format.allows(c) // by choice
          ) {
              emit(c);
          }
          finish();
      }
    `;
    expect(inPlace(before)).toContain(code`
      function encode(c, format) {
          var isWordCharacter = (
              c === 0x5F // _
              || (c >= 0x30 && c <= 0x39) // 0-9
              || (c >= 0x41 && c <= 0x5A) // A-Z
              || (c >= 0x61 && c <= 0x7A) // a-z
          );
          if (
              isWordCharacter
              || format.allows(c) // by choice
          ) {
    `);
  });

  test.each([
    ['a property, which may be a getter or throw', "(user.role === 'admin' || user.role === 'owner')", ''],
    ['a variable that an earlier operand assigns', "(c = b()) && (c === 'admin' || c === 'owner')", ''],
    ['a variable that a closure assigns', "(c === 'admin' || c === 'owner')", 'defer(() => c++);'],
    ['a variable in its dead zone', "(role === 'admin' || role === 'owner')", 'const role = 1;'],
    ['a comparison that may call valueOf', '(c > 1 && c < 5 || c)', ''],
  ])('does not read early %s', (_, part, later) => {
    const after = inPlace(
      inFunction(`if (a() && d() && e() && ${part}) {\n    save();\n  } else other();\n  ${later}`),
    );
    expect(after).toMatch(/(const|var) shouldSave\w* =\s+a\(\) &&/);
  });

  test('serves a conditional expression only where nothing is evaluated before it', () => {
    const choice = 'user && user.address && user.address.city && a() && b() ? 1 : 2';
    expect(inPlace(inFunction(`const size = ${choice};`))).toContain(
      '  const size = hasCity && a() && b() ? 1 : 2;',
    );
    expect(inPlace(inFunction(`log(first(), ${choice});`))).toBe('evaluation-order');
    expect(inPlace(inFunction(`total += ${choice};`))).toBe('evaluation-order');
  });
});

describe('a predicate', () => {
  const blank =
    "text[at] === ' ' || text[at] === '\\t' || text[at] === '\\n' || text[at] === '\\r' || text[at] === '\\f'";

  test.each([
    ['while (TEST) at++;', 'while (isWhitespace(text, at)) at++;'],
    ['do at++; while (TEST);', 'do at++; while (isWhitespace(text, at));'],
    ['for (; TEST; at++) count();', 'for (; isWhitespace(text, at); at++) count();'],
    ['if (at < 0) stop();\n  else if (TEST) at++;', 'else if (isWhitespace(text, at)) at++;'],
    ['log(next(), TEST ? 1 : 2);', 'log(next(), isWhitespace(text, at) ? 1 : 2);'],
  ])('is called in place in %s', (statement, expected) => {
    const after = simplified(inFunction(statement.replace('TEST', blank), 'text, at'));
    expect(after).toContain(expected);
    expect(after).toMatch(
      /^function isWhitespace\(text, at\) \{\n {2}return \(\n {4}text\[at\] === ' ' \|\|\n/,
    );
  });

  test('becomes a method where it reads this', () => {
    const test = blank.replaceAll('text', 'this.#text');
    const after = simplified(
      `class Reader {\n  #text = '';\n\n  skip(at) {\n    while (${test}) at++;\n  }\n}\n`,
    );
    expect(after).toContain('while (this.#isWhitespace(at)) at++;');
  });

  test('takes this as a parameter outside a class', () => {
    const test = blank.replaceAll('text', 'this.text');
    const after = simplified(`Reader.prototype.skip = function (at) {\n  while (${test}) at++;\n};\n`);
    expect(after).toContain('while (isWhitespace(this, at)) at++;');
    expect(after).toContain("reader.text[at] === ' '");
  });
});

test('a row of words becomes a list, where the file has `includes` and the subject is a variable', () => {
  const check = (subject) =>
    inFunction(
      `if (${['aa', 'bb', 'cc', 'dd', 'ee'].map((word) => `${subject} !== '${word}'`).join(' && ')}) x();`,
    );
  const modern = 'const seen = list.includes(1);\n';
  expect(inPlace(modern + check('c'))).toContain("if (!['aa', 'bb', 'cc', 'dd', 'ee'].includes(c)) x();");
  expect(inPlace(modern + check('c.kind'))).not.toContain('].includes');
  expect(inPlace(check('c'))).not.toContain('].includes');
});

describe('splitting', () => {
  test('repeats a short jump for each half of a disjunction', () => {
    const before =
      'function run(a, b) {\n  if (!a || !a.x || b() || b.y || b.z) return null;\n  return go();\n}\n';
    expect(simplified(before)).toContain(
      '  if (!a || !a.x) return null;\n  if (b() || b.y || b.z) return null;\n',
    );
  });

  test('moves the end of a loop test into the body, unless the body would shadow it', () => {
    const loop = (body) =>
      inFunction(`while (a() && (c = b()) && d() && e() && !f(user)) {\n    ${body}\n  }`);
    expect(inPlace(loop('step(c);'))).toMatch(
      /while \(a\(\) && \(c = b\(\)\).*\) \{\n {4}if \(.*f\(user\)\) \{\n {6}break;/,
    );
    expect(inPlace(loop('const user = 1;'))).toBe('evaluation-order');
  });
});

describe('TypeScript', () => {
  const source = (use) => code`
    interface User { address?: { city?: string } }
    declare function ask(): boolean;
    declare function show(text: string): void;
    export function run(user: User | null): void {
      if (user && user.address && user.address.city && ask() && ask()) {
        show(${use});
      } else {
        show('none');
        show('at all');
      }
      show('done');
    }
  `;
  const withCompiler = (text) => ({ path: 'a.ts', types: typesFor({ 'a.ts': text }) });

  test('names a condition whose narrowing nothing needs, with no compiler at hand', () => {
    expect(simplified(source("'found'"), { path: 'a.ts' })).toContain('if (hasCity && ask() && ask())');
  });

  test('keeps the checks that narrow in place, and names the rest', () => {
    const text = code`
      declare function show(text: string): void;
      export function run(user: { name: string; age: number } | null, muted: boolean, limit: number): void {
        if (limit < 0) user = null;
        if (user && !muted && user.age < limit && (user.age > 3 || limit > 90)) sendGreeting(user.name);
        else show('none');
        show('done');
      }
      declare function sendGreeting(name: string): void;
    `;
    expect(simplified(text, withCompiler(text))).toMatch(
      /if \(user && shouldSendGreeting\(.*\)\) sendGreeting/,
    );
  });

  test('leaves one whose narrowing may be needed, unless the compiler accepts the result', () => {
    const [needed, harmless] = [source('user.address.city'), source('String(user?.address)')];
    expect(inPlace(needed, withCompiler(needed))).toBe('narrowing-lost');
    expect(inPlace(harmless, { path: 'a.ts' })).toBe('narrowing-lost');
    expect(inPlace(harmless, withCompiler(harmless))).toContain('hasCity');
  });
});

test.each([
  [2, '({ '],
  [3, '.call(this, '],
])('a predicate is called as it is declared under a limit of %i parameters', (maxParameters, call) => {
  const text = `export function admit(user, ticket, now) {
  if (user.staff) {
    return 'staff';
  } else if (this.open && user.age >= this.limit && ticket.owner === user.id && ticket.expires > now && !user.banned) {
    user.state = 'in';
  } else {
    user.refuse();
  }
  return user.state;
}
`;
  const after = simplified(text, { conventions: () => ({ maxParameters }) });
  expect(after).toContain(call);
  const admit = new Function(`${after.replace('export ', '')}return admit;`)();
  expect(admit.call({ open: true, limit: 18 }, { id: 1, age: 20 }, { owner: 1, expires: 9 }, 5)).toBe('in');
});

test('a named condition stands above the doc comment of its declaration', () => {
  const text = `export function label(char, strict) {
  /** The kind of token. */
  const kind = (char === ' ' || char === '\\t' || char === '\\n' || char === '\\r') && strict ? 'gap' : 'word';
  return kind;
}
`;
  expect(inPlace(text)).toMatch(/const is\w+ =[^]*token\. \*\/\n {2}const kind =/);
});

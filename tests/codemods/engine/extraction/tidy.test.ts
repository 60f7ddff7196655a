import { expect, test } from 'vitest';
import { code } from '../../../support/codemod.js';
import { extract } from './support.js';

const helperOf = (marked) => extract(marked).split('\nfunction run')[0];

test('a ladder returns from each arm', () => {
  const marked = code`
    function run(size) {
      «let label;
      if (size > 9) {
        label = 'large';
      } else if (size < 0) {
        throw new RangeError();
      } else {
        label = 'small';
      }»
      show(label);
    }`;
  expect(helperOf(marked)).toBe(code`
    function work(size) {
      if (size > 9) {
        return 'large';
      }
      if (size < 0) {
        throw new RangeError();
      }
      return 'small';
    }`);
});

test('a switch loses its breaks, and a declaration further up', () => {
  const marked = code`
    function run(kind) {
      let fee;
      log(kind);
      «switch (kind) {
        case 'post':
        case 'courier':
          fee = 5;
          break;
        default:
          fee = 0;
      }»
      show(fee);
    }`;
  expect(helperOf(marked)).toBe(code`
    function work(kind) {
      switch (kind) {
        case 'post':
        case 'courier':
          return 5;
        default:
          return 0;
      }
    }`);
});

test('a search returns what it finds, and its answer goes straight into the if', () => {
  const marked = code`
    function run(keys) {
      «let isReserved = false;
      for (const key of keys) {
        if (key.startsWith('$')) {
          isReserved = true;
          break;
        }
      }»
      if (!isReserved) {
        show(keys);
      }
    }`;
  expect(extract(marked, { name: 'hasReservedKey' })).toBe(code`
    function hasReservedKey(keys) {
      for (const key of keys) {
        if (key.startsWith('$')) {
          return true;
        }
      }
      return false;
    }

    function run(keys) {
      if (!hasReservedKey(keys)) {
        show(keys);
      }
    }`);
  expect(extract(marked, { name: 'scanKeys' })).toContain('const isReserved = scanKeys(keys);');
});

test('a parameter that is replaced on some paths is handed back on the others', () => {
  const marked = 'function run(a) {\n  «if (!a.url) {\n    a = { url: a };\n  }»\n  show(a);\n}\n';
  expect(helperOf(marked)).toBe(
    'function work(a) {\n  if (!a.url) {\n    return { url: a };\n  }\n  return a;\n}\n',
  );
});

test('an else stays where its variable would meet another', () => {
  const marked = code`
    function run(a) {
      «let x;
      if (a) {
        x = b;
      } else {
        const b = load();
        x = b;
      }»
      show(x);
    }`;
  expect(helperOf(marked)).toContain('    return b;\n  } else {\n    const b = load();\n    return b;');
});

test('a comment on what the result is for stays at the call', () => {
  const run = (comment) =>
    extract(`function run(a) {\n  // ${comment}\n  «const x = a.map(trim);»\n  if (x) revision++;\n}\n`);
  expect(run('Bump the revision on any change')).toContain(
    '  // Bump the revision on any change\n  const x = work(a);',
  );
  expect(run('Spaces do not count')).toContain('// Spaces do not count\nfunction work(a) {');
});

test.each([
  ['a loop that goes on', 'for (const b of a) {\n    if (b) x = b;\n  }'],
  ['a read of the variable', 'if (a) {\n    x = 1;\n  } else {\n    x = [x];\n  }'],
  ['a case that falls through', 'switch (a) {\n    case 1:\n      x = 1;\n    default:\n      x = 2;\n  }'],
  [
    'a break that leaves only an inner loop',
    'while (a()) {\n    while (a()) {\n      x = 1;\n      break;\n    }\n  }',
  ],
  [
    'a finally that jumps',
    'do {\n    try {\n      x = 1;\n      break;\n    } finally {\n      break;\n    }\n  } while (a);',
  ],
  [
    'an iterator whose closing may throw',
    'try {\n    for (const b of a) {\n      x = b;\n      break;\n    }\n  } catch {}',
  ],
  ['a comment on a break', 'while (a()) {\n    x = 1;\n    break; // enough\n  }'],
  ['a finally that reads it', 'try {\n    x = a();\n  } finally {\n    show(x);\n  }'],
  ['a function that it names', 'if (a) {\n    x = () => 1;\n  } else {\n    x = a;\n  }'],
  ['a line that a break keeps apart', 'while (a) {\n    x = a\n    break\n    ;[0].forEach(show)\n  }'],
  ['a string that would become a directive', "'use strict';\n  if (a) {\n    x = 1;\n  }"],
  ['another `undefined`', 'var undefined = 2;\n  if (a) {\n    x = 1;\n  }'],
])('the variable stays for %s', (_, statement) => {
  expect(helperOf(`function run(a) {\n  «let x;\n  ${statement}»\n  show(x);\n}\n`)).toMatch(
    /return x;\n\}\n$/,
  );
});

test('an arm returns a regular expression like any other value', () => {
  const marked = code`
    function run(isStrict) {
      «let form;
      if (isStrict) {
        form = /^a$/;
      } else {
        form = /a/;
      }»
      show(form);
    }`;
  expect(helperOf(marked)).toContain('    return /^a$/;\n  }\n  return /a/;');
});

const around = (statements, head = 'function run(a)') => `${head} {\n  «${statements}»\n  show(x);\n}\n`;

test('an assignment to a constant goes on throwing', () => {
  expect(helperOf(around('const x = 0;\n  if (a) {\n    x = 1;\n  }'))).toContain('x = 1;');
});

test('a function keeps its name through a type assertion', () => {
  const marked = around(
    'let x;\n  if (a) {\n    x = (() => 1) as () => number;\n  } else {\n    x = Math.random;\n  }',
    'function run(a: boolean)',
  );
  expect(extract(marked, { path: 'a.ts', typed: false })).toContain('x = (() => 1) as');
});

test('a value on the next line is returned, whatever space ends the line before', () => {
  expect(
    helperOf(around('let x;\n  if (a) {\n    x =\u00a0\n      a + 1;\n  } else {\n    x = 2;\n  }')),
  ).toMatch(/return \(\s+a \+ 1\s+\)/);
});

test('a function that is an `else` stays one', () => {
  const marked = around('let x;\n  if (a) {\n    x = typeof f;\n  } else function f() {}');
  expect(extract(marked, { path: 'a.cjs' })).toContain('else function f');
});

test('a negated `yield*` has its brackets after a space too', () => {
  const marked =
    'function* run(a) {\n  «const v = yield a;\n  const ok = v > 1;»\n  if ( ! ok ) {\n    show();\n  }\n}\n';
  expect(extract(marked, { name: 'isReady' })).toContain('! (yield* isReady(a))');
});

const CASES = "switch (a) {\n    case 'a':\n      x = {};\n      break;\n  }";

test.each([
  [`let x: Record<string, unknown>;\n  ${CASES}`, 'x'],
  [`let x: object | undefined;\n  ${CASES}`, 'undefined'],
  [`let x;\n  ${CASES}`, 'x'],
  ['let x;\n  try {\n    x = a;\n  } catch {\n    exit();\n  }', 'x'],
  ['let x;\n  if (a) {\n    x = a;\n  }', 'undefined'],
])('`undefined` is returned only where the type has it %#', (statements, last) => {
  const marked = around(statements, "function run(a: 'a'): void");
  expect(extract(marked, { path: 'a.ts', typed: false })).toContain(`  return ${last};\n}`);
});

test('a label goes with the last jump to it', () => {
  const withStep = (step) =>
    helperOf(
      around(
        `let x = 0;\n  scan: for (const row of a) {\n    for (const b of row) {\n      if (!b) ${step};\n      x = b;\n      break scan;\n    }\n  }`,
      ),
    );
  expect(withStep('continue')).toContain('{\n  for (const row of a) {');
  expect(withStep('continue scan')).toMatch(/scan: for[^]*return b;/);
});

test.each(['', ' // nothing', ' /* nothing */'])('a loop keeps the semicolon that is its body%s', (note) => {
  const marked = `function run(a, x) {\n  «while (a[x++] === ' ')\n    ;»${note}\n  show(x);\n}\n`;
  expect(helperOf(marked)).toContain(`' ')\n    ;${note}\n  return x;`);
});

test('a result that starts as an input falls back on it, below the heading of the code', () => {
  const marked = (rest) => code`
    function run(url, other) {
      «// Prefer the other.
      let chosen = url;

      ${rest}if (other.ok) {
        chosen = other;
      }»
      show(chosen);
    }`;
  expect(helperOf(marked(''))).toMatch(
    /Prefer the other\.\n {2}if \(other.ok\) \{\n {4}return other;\n {2}\}\n+ {2}return url;/,
  );
  expect(helperOf(marked('url = next(url);\n  '))).toContain('return chosen;');
});

test('a branch that ends the process needs no variable either', () => {
  const marked = code`
    function run(text: string): void {
      «let size: number;
      try {
        size = parse(text);
      } catch {
        process.exit(1);
      }»
      show(size);
    }`;
  expect(extract(marked, { path: 'a.ts', typed: false }).split('\nfunction run')[0]).toBe(code`
    function work(text: string): number {
      try {
        return parse(text);
      } catch {
        process.exit(1);
      }
    }`);
});

test('an `else` stays below the comment that announces it', () => {
  const text = (comment) =>
    `export function f(one) {\n  «let text;\n  if (one) {\n    text = single();\n${comment}  } else {\n    log();\n    text = several();\n  }»\n  show(text);\n}\n`;
  expect(extract(text('    // If there are several.\n'))).toContain('several.\n  } else {');
  expect(extract(text(''))).not.toContain('else');
});

test.each([
  ['goes', 'return;', ''],
  [
    'stays where it has a comment',
    'return; // the rest is for browsers',
    '\n  return; // the rest is for browsers',
  ],
])('a bare return at the end %s', (_, exit, left) => {
  const marked = `function run(job) {\n  if (job.isLocal) {\n    «job.start();\n    ${exit}»\n  }\n  send(job);\n}\n`;
  expect(helperOf(marked)).toBe(`function work(job) {\n  job.start();${left}\n}\n`);
});

test.each([
  ['!row.isOpen && row.size > 9', 'return !row.isOpen && row.size > 9;'],
  ['row.owner && row.size > 9', 'if (row.owner && row.size > 9) return true;\n  return false;'],
])('a last test is returned if it is sure to be a boolean: %s', (test, ending) => {
  const marked = `function run(rows) {\n  for (const row of rows) {\n    «if (row.isHidden) continue;\n    if (${test}) continue;»\n    show(row);\n  }\n}\n`;
  expect(helperOf(marked)).toBe(`function work(row) {\n  if (row.isHidden) return true;\n  ${ending}\n}\n`);
});

test.each([
  ['string | undefined', true],
  ['void', false],
])('a closing `return` stays where the type `%s` asks for one', (type, stays) => {
  const marked = `function run(a: number): ${type} {\n  if (a) {\n    «show(a);\n    return;»\n  }\n  return show(0);\n}\n`;
  const [helper] = extract(marked, { path: 'a.ts', typed: false }).split('\nfunction run');
  expect(helper.includes('return;')).toBe(stays);
});

test('the last of several steps on a variable is returned at once, unless a closure sees the variable', () => {
  const helperWith = (step) =>
    helperOf(code`
      function run(raw) {
        «let text = read(raw);
        if (raw.isQuoted) text = unquote(text);
        ${step}
        text = text.trim();»
        show(text);
      }`);
  expect(helperWith('log(text);')).toContain('  log(text);\n  return text.trim();\n}');
  expect(helperWith('later(() => text);')).toContain('  text = text.trim();\n  return text;\n}');
});

test('a chain of conditional expressions returns from each case', () => {
  const marked = code`
    function run(user, isPending) {
      «const link =
        isPending && user.id
          ? {
              name: 'Pending',
              note: \`first
        second\`,
            }
          : user.id
          ? { name: 'Profile' }
          : null;»
      show(link);
    }`;
  expect(helperOf(marked)).toBe(code`
    function work(user, isPending) {
      if (isPending && user.id) {
        return {
          name: 'Pending',
          note: \`first
        second\`,
        };
      }
      if (user.id) {
        return { name: 'Profile' };
      }
      return null;
    }`);
  expect(helperOf(marked.replace(': null;', ': null; // A guest'))).toContain('? { name');
});

test('a `default` that only breaks returns the first value, unless another case breaks too', () => {
  const helperWith = (more) =>
    helperOf(code`
      function run(kind) {
        «let label = 'user';
        switch (kind) {
          case 'EMAIL':
            label = 'email';
            break;${more}
          default:
            break;
        }»
        show(label);
      }`);
  expect(helperWith('')).toContain("    default:\n      return 'user';\n  }\n}");
  expect(helperWith("\n          case 'NONE':\n            break;")).toContain("  }\n  return 'user';\n}");
});

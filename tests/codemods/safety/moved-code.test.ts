import { describe, expect, test } from 'vitest';
import { extractChecks } from '../../../codemods/refactorings/extract-checks/index.js';
import { extractHooks } from '../../../codemods/refactorings/extract-hook/index.js';
import { hoistConstants } from '../../../codemods/refactorings/hoist-constant/index.js';
import { hoistFunction } from '../../../codemods/refactorings/hoist-function/index.js';
import { lookupTable } from '../../../codemods/refactorings/lookup-table/index.js';
import { returnFragment } from '../../../codemods/refactorings/return-fragment/index.js';
import { attempt, everyCandidate, statementsWith, textOf, type Files } from './support.js';

// Each hazard stands beside the same code without it, which is refactored.

const count = (refactoring, text: string, others: Files = {}, path = 'a.js') =>
  everyCandidate(refactoring, { [path]: text, ...others }).length;

const arms = Array.from({ length: 8 }, (_, key) => `case ${key}:\n  return 'size ${key}';`).join('\n');
const picks = `function getLabel(size) {\nswitch (size) {\n${arms}\ndefault:\n  return '';\n}\n}\n`;
const holds = (value = '1') =>
  `function getLabel(size) {\nconst labels = {\n  small: ${value},\n  medium: 2,\n  large: 3,\n};\nreturn labels[size];\n}\n`;

describe.each([
  ['a look-up table', lookupTable, picks],
  ['a constant', hoistConstants, holds()],
])('%s is not made at the top', (_, refactoring, text) => {
  test('where an import cycle can call its function first', () => {
    const importing = `import './b.js';\nexport ${text}`;
    expect(count(refactoring, importing, { 'b.js': 'export {};' })).toBe(1);
    expect(
      count(refactoring, importing, { 'b.js': "import { getLabel } from './a.js';\ngetLabel(1);" }),
    ).toBe(0);
  });

  test('where a hoisted mock can', () => {
    expect(count(refactoring, `export ${text}vi.mock('./b.js', () => ({ label: getLabel(1) }));`)).toBe(0);
  });
});

describe('a constant stays', () => {
  const importing = (rest = '') => `import { Limits } from './b.js';\nexport ${holds('Limits.Small')}${rest}`;
  const fixed = { 'b.js': 'export const Limits = { Small: 1 };' };

  test('where it reads an imported `let`', () => {
    expect(count(hoistConstants, importing(), fixed)).toBe(1);
    expect(
      count(hoistConstants, importing(), {
        'b.js': 'export let Limits;\nexport const set = (to) => (Limits = to);',
      }),
    ).toBe(0);
  });

  test.each([
    ['is assigned', 'export const grow = () => Limits.Small++;'],
    ['belongs to something that may be missing', 'export const label = () => Limits && getLabel(1);'],
  ])('where it reads a member that %s', (_, rest) => {
    expect(count(hoistConstants, importing(rest), fixed)).toBe(0);
  });

  test('where it reads a global that is only declared', () => {
    expect(count(hoistConstants, `const LIMIT = 1;\nexport ${holds('LIMIT')}`, {}, 'a.ts')).toBe(1);
    expect(count(hoistConstants, `declare const LIMIT: 1;\nexport ${holds('LIMIT')}`, {}, 'a.ts')).toBe(0);
  });
});

describe('a classic script gains no global', () => {
  const steps = Array.from({ length: 9 }, (_, index) => `  log(size, ${index});`).join('\n');
  const inner = (name: string) =>
    `function start(list) {\nfunction ${name}(size) {\n${steps}\n}\n${name}(list.a);\n${name}(list.b);\nlog(list);\nlog(1);\n}\n`;
  const globalsOf = (files: Files) =>
    attempt(files, 'long_method').results.flatMap((after) =>
      after['a.js'].match(/(?<=^(function|const) )\w+/gm),
    );

  test('that another script has', () => {
    const script = `const sizes = [];\n${picks}`;
    expect(globalsOf({ 'a.js': script })).toContain('LABEL_BY_SIZE');
    expect(globalsOf({ 'a.js': script, 'b.js': 'const LABEL_BY_SIZE = 1;' })).not.toContain('LABEL_BY_SIZE');
  });

  test('that the browser has', () => {
    const hoisted = (name: string) =>
      attempt({ 'a.js': inner(name) }, 'long_method').results.filter((after) =>
        statementsWith(after, '').some((statement) => statement.startsWith(`function ${name}(`)),
      );
    expect(hoisted('logSizes')).not.toEqual([]);
    expect(hoisted('close')).toEqual([]);
  });
});

describe('an answer stays with its check', () => {
  const checks = (answer: (key: string) => string, test = '') =>
    `export function saveOrder(order, notes) {\n${['name', 'size', 'price'].map((key) => `if (${test}!order.${key}) {\n${answer(key)}\n}`).join('\n')}\nlog(order);\n}\n`;

  test('under a build flag', () => {
    const answer = (key: string) => `return warn('no ${key}');`;
    expect(count(extractChecks, checks(answer, 'notes && '))).toBe(1);
    expect(count(extractChecks, checks(answer, '__DEV__ && '))).toBe(0);
  });

  test('where it changes what its message shows', () => {
    const answer = (call: string) => (key: string) => `${call};\nreturn fail(\`no ${key}: \${notes}\`);`;
    expect(count(extractChecks, checks(answer('log(1)')))).toBe(1);
    expect(count(extractChecks, checks(answer('notes.push(1)')))).toBe(0);
  });
});

describe('an inner function', () => {
  const holder = (head: string, body: string) =>
    `import { useEffect, useState } from 'react';\nexport function Clock({ zone }) {\n${head}\nfunction useTime() {\nconst [time] = useState(0);\n${body}\nreturn time;\n}\nconst time = useTime();\nreturn <p>{time}</p>;\n}\n`;
  const hoists = (head: string, body: string) => count(hoistFunction, holder(head, body), {}, 'a.jsx');

  test("keeps its 'use no memo' and its complete dependency lists", () => {
    expect(hoists('', '')).toBe(1);
    expect(hoists("'use no memo';", '')).toBe(0);
    expect(hoists('const [, tick] = useState(0);', 'useEffect(() => tick(1), []);')).toBe(0);
  });

  test.each([
    [
      'that an argument changes',
      'let total = 0;\nconst add = () => ++total;\nconst show = (step) => log(step, total);\nshow(add());',
    ],
    [
      'that does not exist yet',
      'const show = (step) => step && log(total);\nshow(0);\nconst total = log();\nshow(1);',
    ],
  ])('is not handed a variable %s', (_, body) => {
    const results = everyCandidate(hoistFunction, { 'a.js': `export function start() {\n${body}\n}\n` });
    expect(results.map(textOf).join()).not.toContain('show(total');
  });
});

test('a fragment is not built apart from what an inner function appends', () => {
  const pushes = (middle: string) =>
    `export function describeOrder(order) {\nconst lines = [];\nconst note = (text) => { ${middle}.push(text); };\nlines.push(order.id);\n\n// Add the totals\nlines.push(order.net);\nnote('and');\nlines.push(order.tax);\nif (order.paid) lines.push('paid');\nif (order.late) lines.push('late');\nlines.push(order.gross);\n\nreturn lines;\n}\n`;
  expect(count(returnFragment, pushes('order.notes'))).toBeGreaterThan(0);
  expect(count(returnFragment, pushes('lines'))).toBe(0);
});

test('the `t` of a macro stays in the function that declares it', () => {
  const banner = (from: string) => `import { useEffect, useState } from 'react';
import { useLingui } from '${from}';
export function Banner({ feed }) {
  const { t } = useLingui();
  const [title, setTitle] = useState('');
  useEffect(() => {
    const show = (count) => setTitle(t\`\${count} new\`);
    feed.on('count', show);
    show(0);
    return () => feed.off('count', show);
  }, [feed, t]);
  return <p title={t\`News\`}>{title}</p>;
}
`;
  expect(count(extractHooks, banner('./lingui.js'), {}, 'a.jsx')).toBeGreaterThan(0);
  expect(count(extractHooks, banner('@lingui/react/macro'), {}, 'a.jsx')).toBe(0);
});

describe('a variable keeps its name where a message takes it for a placeholder', () => {
  const steps = Array.from({ length: 6 }, (_, index) => `log(feed.part${index}, ${index});`).join('\n');

  test('in a constant', () => {
    const intro = (tag: string) =>
      `export function greet() {\nconst introText = \`a\nb\nc\nd\`;\nreturn ${tag}\`Hello \${introText}\`;\n}\n`;
    expect(count(hoistConstants, intro(''))).toBe(1);
    expect(count(hoistConstants, intro('t'))).toBe(0);
  });

  test('in state that closures share', () => {
    const counter = (tag: string) =>
      `export function createCounter(feed) {\nlet total = 0;\nfunction addItem() {\n${steps}\ntotal += 1;\n}\nfeed.on('add', () => addItem());\nreturn () => ${tag}\`\${total} items\`;\n}\n`;
    const hoisted = (tag: string) =>
      everyCandidate(hoistFunction, { 'a.js': counter(tag) })
        .map(textOf)
        .join();
    expect(hoisted('')).toContain('state.total');
    expect(hoisted('t')).not.toContain('state.total');
  });

  test('in copies', () => {
    const copy = (name: string) =>
      `export function show${name}(feed, count${name}) {\n${steps}\nreturn t\`\${count${name}} new\`;\n}\n`;
    const files = {
      'a.js':
        copy('Mail').replaceAll('log(', 'if (feed) log(') +
        copy('Calls').replaceAll('log(', 'if (feed) log('),
    };
    const [after] = attempt(files, 'duplicate_code').results;
    expect(textOf(after).match(/\$\{count(Mail|Calls)\} new/g)).toHaveLength(2);
  });
});

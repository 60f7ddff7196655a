import { expect, test } from 'vitest';
import { isReady } from '../../../codemods/engine/contract.js';
import { qualityOf } from '../../../codemods/engine/quality.js';
import { advance, firstRevision } from '../../../codemods/engine/search/revision.js';
import { extractFunctions } from '../../../codemods/refactorings/extract-function/index.js';
import { hoistFunction } from '../../../codemods/refactorings/hoist-function/index.js';
import { proposeFixes } from '../../../codemods/refactorings/index.js';
import { simplifyConditionals } from '../../../codemods/refactorings/simplify-conditional/index.js';
import { detectSmells } from '../../../codemods/smells/detect.js';
import { candidatesIn, take } from '../../support/candidates.js';
import { typesFor } from '../../support/cases.js';
import { contextFor, limits, parsed } from '../../support/codemod.js';
import { concernsAt, LOOP, messagesOf, program, steps } from '../../support/concerns.js';
import { propose } from '../refactorings/merge-duplicates/support.js';
import { firstOutcome } from '../refactorings/simplify-conditional/support.js';

// Each row is a change that reviewers sent back, and its nearest neighbour that they would not.

const TIGHT = limits({ long_method: { lines: 4 } });

test.each([
  [
    'numbered steps',
    `// 1. Start | start(); | if (order) { | // 2. Ship | ${LOOP} | } | ${steps(20)}`,
    '1. Start',
    'Start',
    3,
  ],
  [
    'to do nothing',
    `if (mode) { | ${LOOP} | } | return [ | ${steps(9).replaceAll(';', ',')} | ];`,
    '(mode)',
    '(order.mode)',
    1,
  ],
  [
    'many parameters',
    `if (order) { | ${LOOP} | send(mode, a, b); | ${steps(12)} | } | ${steps(45)}`,
    ', b)',
    ')',
    2,
  ],
  [
    'numbered steps',
    `// 1. | start(); | if (order) { | // 2. | ${LOOP} | } | ${steps(20)}`,
    '1.',
    '1.5 times',
    3,
  ],
  [
    'only to be passed in',
    `const rest = a; | start(); | ${LOOP.replace('line);', 'rest);')} | ${steps(9)}`,
    '= a',
    '= a()',
    3,
  ],
  [
    'goes on with the same work',
    `if (a) { | order.ssl = a; | } else { | order.ssl = b; | } | if (order.ssl) { | hide(order.ssl); | } | ${steps(9)}`,
    'if (order.ssl)',
    'if (mode)',
    [1, 5],
  ],
  [
    'hides one assignment',
    `order.page = merge({ | size: a, | }); | order.a = a; | order.b = b; | ${steps(9)}`,
    'order.b = b',
    'show(b)',
    [1, 3],
  ],
  [
    'closes what',
    `a.startList(); | ${steps(9)} | ${LOOP} | a.endList();`,
    'a.endList',
    'a.sendList',
    [11, 15],
  ],
  ['stays behind', `start(); | // As in the list above | ${LOOP} | ${steps(9)}`, 'above', 'of gifts', 3],
  [
    'must finish',
    `let label = ''; | for (const c of a) { | if (c) label += c; | } | label = trim(label); | ${steps(9)} | show(label);`,
    'label = trim',
    'trim',
    [1, 4],
  ],
  [
    'only returns constants',
    `const sizes = { | ${steps(14).replaceAll('(order);', ': SMALL,')} | }; | ship(sizes); | ${steps(45)}`,
    'SMALL',
    'order',
    [1, 16],
  ],
  [
    'only to be passed in',
    `let scheme = pick(); | if (mode) scheme = mode.scheme; | ${LOOP} | send(scheme); | ${steps(45)}`,
    'if (mode) scheme = mode.scheme',
    'if (mode) log(scheme)',
    [2, 7],
  ],
  [
    'explains it stays behind',
    `// One | // Two | // Three | const [kind] = a; | ${LOOP} | send(kind); | ${steps(45)}`,
    '// Two | // Three | ',
    ' |  | ',
    [5, 9],
  ],
  [
    'its own fields',
    `const id = order.id; | log(id); |  | ${LOOP} | send(id); | ${steps(45)}`,
    'order.id',
    'a.id',
    [4, 8],
  ],
  [
    'would say nothing',
    `for (let i = 0; i < 9; i++) { | ${LOOP} | send(i); | } | ${steps(45)}`,
    /\bi\b/g,
    'hour',
    [2, 6],
  ],
])('a helper waits for %s', (concern, body, cause, cure, line) => {
  expect(concernsAt(extractFunctions, body, line)).toContain(concern);
  expect(concernsAt(extractFunctions, body.replace(cause, cure), line)).not.toContain(concern);
});

test.each([
  [
    'negated as a whole',
    `if (a) { | return 1; | } else if (b && mode) { | ${LOOP} | ${LOOP} | return 2; | } else { | return 3; | }`,
    ' && mode',
    '',
  ],
  [
    'taken out of its row',
    `if (a) { | return 1; | } else if (b) { | return 2; | } else if (mode) { | return 3; | } else { | ${LOOP} | return 4; | }`,
    '} else if (b) { | return 2; | ',
    '',
  ],
  [
    'joined to another table',
    "if (a) { | start(); | } else { | if (mode === 'a') { | ship(); | } else if (mode === 'b') { | wrap(); | } | } | end();",
    'if (a)',
    "if (mode === 'c')",
  ],
  [
    'turned into two exits',
    `if (a) { | start(); | } else if (b) { | ${LOOP} | ${LOOP} | }`,
    'start();',
    'return;',
  ],
])('a case of a ladder is not %s', (_, body, cause, cure) => {
  const concernsIn = (text) =>
    candidatesIn(simplifyConditionals, program(text), { typed: false })
      .candidates.map((candidate) => messagesOf(qualityOf(candidate)))
      .join();
  expect(concernsIn(body)).toContain('another way than its peers');
  expect(concernsIn(body.replace(cause, cure))).not.toContain('another way than its peers');
});

test('a closure stays where its calls would have to pass much', () => {
  const closure = `function shipLines(lines) { | ${steps(14)} | send(lines, mode); | } | shipLines(a); | shipLines(b); | ${steps(30, 'then')}`;
  expect(concernsAt(hoistFunction, closure, 1)).toContain('long list');
  expect(concernsAt(hoistFunction, closure.replace(', mode', ''), 1)).toBe('');
});

test('a closure stays where context would outnumber what it works on', () => {
  const closure = `function shipLines(lines) { | ${steps(14)} | send(lines, mode); | } | shipLines(a); | ${steps(30, 'then')}`;
  expect(concernsAt(hoistFunction, closure, 1)).toContain('long list');
  expect(
    concernsAt(hoistFunction, closure.replace('shipLines(lines)', 'shipLines()').replace('lines, ', ''), 1),
  ).toBe('');
});

test('the last else of a ladder whose arms all leave takes the others with it', () => {
  const text = program(`if (a) { | return 1; | } else if (b) { | return 2; | } else { | ${LOOP} | }`);
  const [lift] = candidatesIn(simplifyConditionals, text, { typed: false }).candidates;
  expect(take(text, lift)).toContain('return 1;\n}\nif (b) {\nreturn 2;\n}\nfor (');
});

function firstFix(text, long_method, path = 'a.js', others = {}) {
  const [files, thresholds] = [{ ...others, [path]: text }, limits({ long_method })];
  const [finding] = detectSmells(parsed(path, text), thresholds);
  const filesWith = (word) => Object.keys(files).filter((each) => files[each].includes(word));
  const [fix] = proposeFixes(finding, { ...contextFor(files, thresholds, typesFor(files)), filesWith });
  return fix;
}

test('a guard clause is ready although the function stays too complex', () => {
  const fix = firstFix(program(`if (order) { | ${LOOP} | ${LOOP} | ${LOOP} | }`), { complexity: 4 });
  expect([fix.pattern, isReady(fix)]).toEqual(['guard_clauses', true]);
});

const TOTAL =
  'let orderTotal = 0; | for (const line of order.lines) { | if (line.gift) continue; | orderTotal += line.price; | if (line.fee) orderTotal += line.fee; | }';

test('a helper waits if it would take an `any`', () => {
  const typed = (type) =>
    `declare function load(): ${type};\nexport function run() {\nconst order = load();\nconsole.log(order);\n\n${TOTAL.replaceAll(' | ', '\n')}\n\nconsole.log(orderTotal);\n}\ninterface Order { lines: { gift: boolean; price: number; fee: number }[] }\n`;
  expect(isReady(firstFix(typed('Order'), { lines: 9 }, 'a.ts'))).toBe(true);
  expect(firstFix(typed('any'), { lines: 9 }, 'a.ts').concerns[0].message).toContain('`any`');
});

const totalling = (rest = 'log(order); | log(mode); | log(a);') =>
  program(`${rest} |  | ${TOTAL} |  | log(orderTotal);`);

test('a helper waits where its code has a copy in another function, but not in a build folder', () => {
  const copy = `function sum(cart) {\n${TOTAL.replaceAll(' | ', '\n').replaceAll('order.', 'cart.')}\n}\n`;
  const concerns = (text, others) => messagesOf(firstFix(text, { lines: 12 }, 'src/a.js', others));
  expect(concerns(totalling() + copy, {})).toContain('has the same code');
  expect(concerns(totalling(), { 'src/b.js': totalling() })).toContain('has the same code');
  expect(concerns(totalling(), { 'dist/a.js': totalling() })).toBe('');
});

test('a `var` that would only be returned is not left behind', () => {
  const text = `function run(a) {\nlog(a);\nvar sum = 0;\nfor (var i = 0; i < a.length; i++) {\nif (a[i]) sum += a[i];\n}\nreturn sum;\n}\n`;
  const { candidates } = candidatesIn(extractFunctions, text, { typed: false });
  const loop = candidates.find(({ ranges }) => /^var sum[^]*}$/.test(text.slice(...ranges[0])));
  expect(take(text, loop)).toContain('log(a);\nreturn computeSum(a);\n}');
});

test('a helper that only just takes a long function under its limit waits', () => {
  const text = (count) => totalling(steps(count));
  expect(messagesOf(firstFix(text(14), { lines: 20 }))).toBe('');
  expect(messagesOf(firstFix(text(44), { lines: 50 }))).toContain('the hard part');
});

test('an else is not dropped only to save a line', () => {
  const fix = firstFix(program(`${steps(8)} | if (a) { | return b; | } else { | throw mode; | }`), {
    lines: 14,
  });
  expect([fix.pattern, messagesOf(fix)]).toEqual(['flatten_else', expect.stringContaining('the hard part')]);
});

test('a story is not split', () => {
  expect(messagesOf(firstFix(totalling(), { lines: 9 }))).toBe('');
  for (const path of ['a.stories.js', 'src/examples/a.js'])
    expect(messagesOf(firstFix(totalling(), { lines: 9 }, path))).toContain('one piece');
});

test('copies in a story are not merged', () => {
  const copy = (name) => `export function ${name}(order) {\n${steps(12).replaceAll(' | ', '\n')}\n}\n`;
  const concerns = ['a.js', 'a.stories.js'].map((path) =>
    messagesOf(propose({ [path]: copy('shipGift') + copy('shipParcel') })).includes('one piece'),
  );
  expect(concerns).toEqual([false, true]);
});

test('a helper without types waits in a file that has its types in JSDoc', () => {
  const types = "/** @typedef {import('./order.js').Order} Order */\n";
  expect(messagesOf(firstFix(types + totalling(), { lines: 9 }))).toContain('JSDoc');
});

test('a helper waits if it is nearly all of its function', () => {
  const cases = Array.from({ length: 7 }, (_, n) => `case ${n}: | shippingFee = fee${n}(order); | break;`);
  const charging = (rest) =>
    program(`${rest} | let shippingFee; | switch (mode) { | ${cases.join(' | ')} | } | log(shippingFee);`);
  expect(isReady(firstFix(charging(steps(3)), { lines: 27 }))).toBe(false);
  expect(isReady(firstFix(charging(steps(4)), { lines: 27 }))).toBe(true);
});

test.each([
  ['if (a) return;\nreturn 1;', 'return;'],
  ['if (a) return;\nuse(a);', 'return undefined;'],
])('a guard gives no value in the way of the file, where another function says %j', (other, exit) => {
  const text = `${program(`if (a) { | ${LOOP} | ${LOOP} | return b; | }`)}function other(a) {\n${other}\n}\n`;
  const [guard] = candidatesIn(simplifyConditionals, text, { typed: false }).candidates;
  expect(take(text, guard).split('for (')[0]).toContain(exit);
});

test('a closure waits where its doc comment would lack a parameter', () => {
  const closure = `/** @param lines What to ship. */ | function shipLines(lines) { | ${steps(14)} | send(lines); | } | shipLines( a ); | ${steps(30, 'then')}`;
  expect(concernsAt(hoistFunction, closure, [])).toContain('lack the new parameters');
  expect(concernsAt(hoistFunction, closure.replace('@param', 'The'), [])).not.toContain('lack the new');
  const [candidate] = candidatesIn(hoistFunction, program(closure), { typed: false }).candidates;
  expect(take(program(closure), candidate)).toContain('shipLines( a, order );');
});

test.each([
  [
    'run into one',
    `if (a || b) { | if (mode === '${'x'.repeat(68)}') { | ship(); | } | } | end();`,
    '||',
    '&&',
  ],
  [
    'another way than its peers',
    'if (a) { | one(); | } else if (b) { | two(); | } else { | if (mode > 1) { | three(); | } else if (order) { | four(); | } | } | end();',
    ' else if (order) { | four(); | }',
    '',
  ],
])('a rewrite waits where "%s"', (concern, body, cause, cure) => {
  const isHeld = (text) => {
    const { candidates } = candidatesIn(simplifyConditionals, program(text), { typed: false });
    return messagesOf(qualityOf(candidates[0])).includes(concern);
  };
  expect([body, body.replace(cause, cure)].map(isHeld)).toEqual([true, false]);
});

test('a chain of null checks down one path is not worth a name', () => {
  const fix = firstFix(
    program(
      'if (order && order.meta && order.meta.code && order.meta.code.node && order.meta.code.node.parent) { | ship(); | } | end();',
    ),
    {},
  );
  expect(messagesOf(fix)).toContain('its null check');
});

const CASE = `if (mode) { | ${LOOP} | ${LOOP} | return b; | }`;

test.each([
  [
    'change places',
    `if (a) return one(a); | ${CASE} | return usual(order);`,
    'one(a)',
    'null',
    'guard_clauses',
  ],
  [
    'change places',
    `if (!a && b) { | ${steps(30)} | return a; | } else { | return send({ | ${'k: 1, | '.repeat(6)}}); | }`,
    ' && b',
    '',
    'guard_clauses',
  ],
  [
    'next to nothing',
    'if (a) { | if (b) { | return one(); | } else { | return two(); | } | } else { | return three(); | }',
    ' else { | return three(); | }',
    '',
    'flatten_else',
  ],
  [
    'another after an exit stays',
    `for (;;) { | if (a) { | return a; | } else if (b) { | break; | } else { | ${LOOP} | } | }`,
    'else if (b) { | break; | } ',
    '',
    'flatten_else',
  ],
  [
    'read as a pair',
    `for (const c of a) { | if (c === a.length - 1) { | ship(); | } else { | ${LOOP} | ${LOOP} | ${LOOP} | } | }`,
    'a.length - 1',
    'b',
    'guard_clauses',
  ],
  [
    'another way than its peers',
    `if (mode === 1) { | return true; | } else if (mode === 2) { | ${LOOP} | ${LOOP} | } | return false;`,
    'mode === 2',
    'b',
    'guard_clauses',
  ],
])('lifting a branch waits where "%s"', (concern, body, cause, cure, pattern) => {
  const isHeld = (text) => {
    const { candidates } = candidatesIn(simplifyConditionals, program(text), { typed: false });
    return candidates.some(
      (each) => each.pattern === pattern && messagesOf(qualityOf(each)).includes(concern),
    );
  };
  expect([body, body.replace(cause, cure)].map(isHeld)).toEqual([true, false]);
});

test('a loop and an `if` that share their line are not parted for a guard', () => {
  const nest = (gap) =>
    `for (const c of b)${gap}if (c.ok) { | ${steps(8)} | if (c.late) warn(c); | } | end();`;
  const isFixed = (text) => isReady(firstOutcome(program(text), { inPlaceOnly: true }));
  expect([nest(' '), nest(' | ')].map(isFixed)).toEqual([false, true]);
});

test.each([
  ['fills an argument', 'const found = [];', 'lineFrom', 'found.push(line);', ['lineFrom', 'addLine']],
  ['says too little', 'const found = load();', 'getItems', 'mark(found, line);', ['getItems', 'getGifts']],
  ['a flag', 'const found = load();', 'markLine', 'if (found) mark(line);', ['if (found)', 'if (found > 1)']],
  ['React ref', 'const found = useRef();', 'markLine', 'mark(found.current, line);', ['useRef()', 'load()']],
])('a closure waits where it is told "%s"', (concern, declaration, name, use, [cause, cure]) => {
  const body = `${declaration} | function ${name}(line) { | ${steps(14).replaceAll('order', 'line')} | ${use} | } | ${name}(a); | ${steps(30, 'then')}`;
  const held = [body, body.replaceAll(cause, cure)].map((text) =>
    concernsAt(hoistFunction, text, []).includes(concern),
  );
  expect(held).toEqual([true, false]);
});

test('a helper waits if it leaves a bare `var` for a later loop', () => {
  const body = (start) =>
    `for (var i = 0; i < a; i++) { | ship(i); | wrap(i); | mark(i); | } | end(); | for (${start} = 0; b(); ) ${start.at(-1)}++;`;
  const held = ['i', 'var k'].map((start) =>
    concernsAt(extractFunctions, body(start), [1, 5]).includes('for later code'),
  );
  expect(held).toEqual([true, false]);
});

test('a render function that needs its component’s values waits, and an arrow without braces stays one', () => {
  const taken = (label) => {
    const rows = `      <Row label={${label}} />\n`.repeat(8);
    const text = `export const Panel = ({ title }) => {\n  const renderRows = () => (\n    <ul>\n${rows}    </ul>\n  );\n\n  return <main title={title}>{renderRows()}</main>;\n};\n`;
    const [candidate] = candidatesIn(hoistFunction, text, { path: 'a.jsx', typed: false }).candidates;
    return [messagesOf(qualityOf(candidate)).includes('not a component'), take(text, candidate, 'a.jsx')];
  };
  const start = (parameter) =>
    expect.stringContaining(`const renderRows = (${parameter}) => (\n  <ul>\n    <Row`);
  expect([taken('title'), taken('"x"')]).toEqual([
    [true, start('title')],
    [false, start('')],
  ]);
});

test('a helper waits that only changes an argument', () => {
  const body = (deed) =>
    `start(); | for (const line of order.lines) { | if (line.gift) ${deed}; | else ship(line); | } | end();`;
  expect(concernsAt(extractFunctions, body('a.push(line)'), [2, 5])).toContain('changes an argument');
  const appending = body('a.push(line)').replace('ship(line)', 'a.push(line.id)');
  expect(concernsAt(extractFunctions, appending, [2, 5])).not.toContain('changes an argument');
  expect(concernsAt(extractFunctions, body('wrap(line)'), [2, 5])).not.toContain('changes an argument');
});

test('a name that is not the author’s is ready only in a short file, and waits as it is in a long one', () => {
  const sums =
    'let giftCount = 0; | for (const line of order.lines) { | if (line.gift) { | if (line.paid) giftCount++; | else if (line.due) giftCount++; | } | }';
  const body = program(`${sums} | ${steps(8)} | return giftCount;`);
  const fixIn = (text) => {
    const thresholds = limits({ long_method: { lines: 15 } });
    const [finding] = detectSmells(parsed('a.js', text), thresholds).filter(
      ({ type }) => type === 'long_method',
    );
    const fixes = [...proposeFixes(finding, contextFor({ 'a.js': text }, thresholds))];
    return fixes.find(({ summary }) => summary.includes('countGifts'));
  };
  const others = Array.from({ length: 100 }, (_, n) => `export const LIMIT_${n} = ${n};\n`).join('');
  expect(isReady(fixIn(body))).toBe(true);
  expect(fixIn(body + others).concerns).toEqual([
    { message: 'an unconfirmed name for lines 2-8', name: 'countGifts' },
  ]);
});

test.each([
  [
    'turns a lint rule off',
    '/* eslint-disable no-undef */ | start();',
    '',
    ['start();', '/* eslint-enable */ | start();'],
  ],
  ['cites a variable', 'start();', '// Unless `mode` forbids it. | ', ['`mode`', '`order`']],
])('a helper waits where a comment %s', (concern, above, heading, [cause, cure]) => {
  const body = `${above} |  | ${heading}${LOOP} | end(mode);`;
  const isHeld = (lines) => {
    const text = program(lines);
    const start = firstRevision(
      detectSmells(parsed('a.js', text), TIGHT)[0],
      contextFor({ 'a.js': text }, TIGHT),
    );
    const candidate = candidatesIn(extractFunctions, text, { typed: false }).candidates.find(
      ({ ranges: [range] }) => /^(\/\/.*\n)?for [^]*\}$/.test(text.slice(...range)),
    );
    const rendering = candidate.render(['shipLines'], { checkTypes: false, after: [] });
    return messagesOf(advance(start, candidate, rendering).steps[0].quality).includes(concern);
  };
  expect([body, body.replace(cause, cure)].map(isHeld)).toEqual([true, false]);
});

test('values that are named as two of a sort are twins', () => {
  const value = (name, rest) => `const ${name} = { | ${steps(8).replaceAll('(order);', rest)} | };`;
  const twinsBeside = (name) => {
    const body = `${value('typeSelect', ': order.a,')} | ${value(name, ': [mode(), -1],')} | ${steps(40)} | return [typeSelect, ${name}];`;
    const { candidates } = candidatesIn(extractFunctions, program(body), { typed: false });
    return candidates.find(({ slots }) => slots[0].suggested.endsWith('TypeSelect')).twins.length;
  };
  expect(['catalogSelect', 'catalogTitle'].map(twinsBeside)).toEqual([1, 0]);
});

test.each([
  ['const send = useCallback(a, []);', true],
  ['const [, setSent] = useState(); | const send = 1;', true],
  ['const send = load();', false],
])('after `%s` a function would be passed: %s', (head, isPassed) => {
  const loop = LOOP.replace('ship(', head.includes('setSent') ? 'setSent(' : 'send(');
  const concerns = concernsAt(extractFunctions, `${head.replace(' | ', ' ')} | ${loop} | ${steps(50)}`, 2);
  expect(concerns.includes('passed as an argument')).toBe(isPassed);
});

test('a render function waits in a component behind a wrapper of the project’s own', () => {
  const rows = '      <Row label={props.title} />\n'.repeat(8);
  const text = `export const Panel = patched('Panel', (props) => {\n  const renderRows = () => (\n    <ul>\n${rows}    </ul>\n  );\n\n  return <main>{renderRows()}</main>;\n});\n`;
  const [candidate] = candidatesIn(hoistFunction, text, { path: 'a.jsx', typed: false }).candidates;
  expect(messagesOf(qualityOf(candidate))).toContain('not a component');
});

test('a long last step is no guard after another long one', () => {
  const body = (lines) =>
    `for (const line of order) { | save({ | ${steps(lines).replaceAll('(order);', ',')} | }); | if (mode) { | ${LOOP} | ${steps(20)} | } | }`;
  expect(concernsAt(simplifyConditionals, body(20), 24)).toContain('optional steps');
  expect(concernsAt(simplifyConditionals, body(2), 6)).not.toContain('optional steps');
});

test('a test of two terms is turned where that finishes a row of guards', () => {
  const body = (first) => `${first} | if (a && isOpen(a)) { | if (b) return; | ${steps(7)} | }`;
  expect(concernsAt(simplifyConditionals, body('if (!order) return;'), 2)).not.toContain('hard to read');
  expect(concernsAt(simplifyConditionals, body('start();'), 2)).toContain('hard to read');
});

test('a guard waits in a `try` that stands in another branch', () => {
  const body = (head) => `${head} { | try { | if (b) { | ${LOOP} | ${LOOP} | } | } catch { | log(); | } | }`;
  expect(concernsAt(simplifyConditionals, body('if (a)'), 3)).toContain('inside another branch');
  expect(concernsAt(simplifyConditionals, body('for (;;)'), 3)).not.toContain('inside another branch');
});

test('a helper waits that would split a short inner function', () => {
  const body = (count) => `register(() => { | ${LOOP} | ${steps(count)} | }); | ${steps(45)}`;
  expect(concernsAt(extractFunctions, body(4), [2, 5])).toContain('short already');
  expect(concernsAt(extractFunctions, body(20), [2, 5])).not.toContain('short already');
});

test('a closure that needs a parameter to leave is a twin of those with its verb', () => {
  const closure = (name, used) => `function ${name}(node) { | ${steps(8).replaceAll('order', used)} | }`;
  const twinsOf = (other, used) => {
    const text = program(
      `${closure('convertName', used)} | ${closure(other, 'node')} | ${other}(convertName(a)); | ${steps(40)}`,
    );
    const { candidates } = candidatesIn(hoistFunction, text, { typed: false });
    return (
      candidates.find(({ ranges }) => ranges[0][0] === text.indexOf('function convertName')).twins?.length ??
      0
    );
  };
  expect([
    twinsOf('convertNode', 'mode'),
    twinsOf('printNode', 'mode'),
    twinsOf('convertNode', 'node'),
  ]).toEqual([1, 0, 0]);
});

test('markup without state is ready as a component only under a name of the author’s, even in a short file', () => {
  const rows = (tag, count) => `        <${tag}>{title}</${tag}>\n`.repeat(count);
  const fixWith = (heading) => {
    const text = `import React from 'react';\n\nexport function Invoice({ title }) {\n  track(title);\n  return (\n    <main>\n${rows('p', 14)}${heading}      <footer>\n${rows('small', 12)}      </footer>\n    </main>\n  );\n}\n`;
    const thresholds = limits({ long_method: { lines: 25 } });
    const [finding] = detectSmells(parsed('a.jsx', text), thresholds);
    return [...proposeFixes(finding, contextFor({ 'a.jsx': text }, thresholds))][0];
  };
  expect(messagesOf(fixWith(''))).toContain('an unconfirmed name');
  expect(isReady(fixWith('      {/* Legal footer */}\n'))).toBe(true);
});

test.each([
  ['inner function is passed', 'const { onSave } = a;', 'onSave(order);', 'onSave', 'save'],
  ['would say nothing', 'const out = load();', 'send(out);', 'out', 'logs'],
])('a helper waits where %s', (concern, declaration, use, cause, cure) => {
  const body = `${declaration} | log(${cause}); |  | ${LOOP} | ${use} | ${steps(45)}`;
  expect(concernsAt(extractFunctions, body, [4, 8])).toContain(concern);
  expect(concernsAt(extractFunctions, body.replaceAll(cause, cure), [4, 8])).not.toContain(concern);
});

test('a helper waits that only picks one of two values', () => {
  const body = (more) =>
    `let shown; | if (a) { | shown = b; | } | else { | ${more}shown = mode; | } | send(shown); | ${steps(45)}`;
  expect(concernsAt(extractFunctions, body(''), [1, 7])).toContain('hardly simpler');
  expect(concernsAt(extractFunctions, body('load(a); | '), [1, 8])).not.toContain('hardly simpler');
});

test.each([
  ['flag stands among', 'shipLines(true)', 'shipLines(a)'],
  ['says too little', /shipLines/g, 'renderItem', 'buildData'],
  ['says too little', /shipLines/g, 'shipLines', 'handleError'],
])('a closure stays where: %s', (concern, cause, cure, fault = 'shipLines(true)') => {
  const body = `function shipLines(lines) { | ${steps(14)} | send(lines); | } | shipLines(true); | ${steps(30, 'then')}`;
  expect(concernsAt(hoistFunction, body.replace(cause, fault), 1)).toContain(concern);
  expect(concernsAt(hoistFunction, body.replace(cause, cure), 1)).not.toContain(concern);
});

test('a predicate waits that reads its subject from the scope around it', () => {
  const hex = "(ch >= '0' && ch <= '9') || (ch >= 'A' && ch <= 'F') || (ch >= 'a' && ch <= 'f')";
  const concernsWith = (above, within) =>
    messagesOf(
      firstOutcome(`${above}\nexport function scan() {\n  ${within}\n  while (${hex}) ch = next();\n}\n`),
    );
  expect(concernsWith('let ch = next();', '')).toContain('does not show what is asked');
  expect(concernsWith('', 'let ch = next();')).not.toContain('does not show what is asked');
});

test('a helper waits whose closing test its caller would make again', () => {
  const body = (value) => `const id = ${value}; | if (!id) { | return 0; | } | send(id); | ${steps(45)}`;
  expect(concernsAt(extractFunctions, body('a ? b : mode'), [1, 4])).toContain('the same test');
  expect(concernsAt(extractFunctions, body('find(a)'), [1, 4])).not.toContain('the same test');
});

test('a closure stays where it would leave a function that is called on the spot one statement', () => {
  const body = (more) =>
    `show((() => { | function shipLines(lines) { | ${steps(14)} | } | ${more}return shipLines(a); | })()); | ${steps(30, 'then')}`;
  expect(concernsAt(hoistFunction, body(''), 2)).toContain('left only to call');
  expect(concernsAt(hoistFunction, body('load(); | '), 2)).not.toContain('left only to call');
});

test('in a long file a commented block waits for its name, and an inner function keeps its own', () => {
  const concernsOf = (part, filler) => {
    const text = program(`${part} |  | ${steps(12)}`) + 'load();\n'.repeat(filler);
    const thresholds = limits({ long_method: { lines: 20 } });
    const [finding] = detectSmells(parsed('a.js', text), thresholds);
    return messagesOf([...proposeFixes(finding, contextFor({ 'a.js': text }, thresholds))][0]);
  };
  const loop = `for (const line of order.lines) { | if (line.gift) wrap(line); | ${steps(8, 'ship').replaceAll('order', 'line')} | }`;
  expect(concernsOf(`// Ship the gift lines | ${loop}`, 0)).toBe('');
  expect(concernsOf(`// Ship the gift lines | ${loop}`, 100)).toContain('an unconfirmed name');
  expect(concernsOf(`function shipGiftLines(order) { | ${loop} | } | shipGiftLines(a);`, 100)).toBe('');
});

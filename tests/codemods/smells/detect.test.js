import { describe, expect, it } from 'vitest';
import { detectSmells } from '../../../codemods/smells/detect.js';
import { limits, parsed } from '../../support/codemod.js';
import { longFunction, nest, statements } from '../../support/smelly-code.js';

function detect(type, text, { path = 'a.tsx', thresholds } = {}) {
  return detectSmells(parsed(path, text), limits(thresholds)).filter((finding) => finding.type === type);
}

const BODY = statements(60);
const entries = (line) => Array.from({ length: 60 }, (_, index) => line(index)).join('\n');

describe('long_method', () => {
  it.each([
    [39, undefined],
    [40, 'suggestion'],
    [50, 'suggestion'],
    [51, 'important'],
    [99, 'important'],
    [100, 'critical'],
  ])('grades %i lines as %s', (lines, severity) => {
    expect(detect('long_method', longFunction('load', lines))[0]?.severity).toBe(severity);
  });

  it('gives one finding, judged by the metric furthest past its limit', () => {
    const text = `\nfunction route(a, b) {\n${nest(8)}${statements(40)}\n}`;
    expect(detect('long_method', text)).toMatchObject([
      {
        severity: 'critical',
        span: { startLine: 2, endLine: 60 },
        description: 'route has 59 lines (limit 50) and cognitive complexity 36 (limit 15)',
        metrics: { lines: 59, complexity: 36, cyclomatic: 9, parameters: 2 },
        worst: { metric: 'complexity', value: 36, limit: 15 },
      },
    ]);
  });

  it.each([
    ['a describe() callback', `describe('a', () => {\n${BODY}\n});`],
    ['a describe.each() callback', `describe.each([1])('a', function () {\n${BODY}\n});`],
    ['an IIFE', `(function () {\n${BODY}\n})();`],
    ['an IIFE through call', `(function () {\n${BODY}\n}).call(this);`],
    ['a UMD factory', `(function (root, factory) { root.a = factory(); })(this, function () {\n${BODY}\n});`],
    ['an AMD module', `define(['b'], function (b) {\n${BODY}\n});`],
    ['markup', `function Page() {\nreturn <ul>\n${entries(() => '<li />')}\n</ul>;\n}`],
    ['a table', `const table = () => ({\n${entries((n) => `k${n}: ${n},`)}\n}) as const;`],
    ['a template', `function help() {\nreturn \`\n${entries(String)}\`;\n}`],
  ])('passes over %s', (_, text) => {
    expect(detect('long_method', text)).toEqual([]);
  });

  it.each([
    ['inside a wrapper', `(function () {\n${longFunction('inner')}})();`, ['inner']],
    ['inside a suite', `describe('a', () => { it('b', () => {\n${BODY}\n}); });`, ['it callback']],
    [
      'called at once inside another',
      `const f = () => (() => {\n${BODY}\n})();`,
      ['f', 'anonymous function'],
    ],
    ['of a factory', `function create() { return { run() {\n${BODY}\n} }; }`, ['create', 'run']],
    ['inside markup', `const A = () => <a onClick={() => {\n${BODY}\n}} />;`, ['onClick']],
    ['with markup full of logic', `const A = () => <a>\n${entries((n) => `{a${n} ? 1 : 2}`)}</a>;`, ['A']],
    ['on a prototype', `Queue.prototype.flush = function () {\n${BODY}\n};`, ['flush']],
    ['that is private', `class A { #load = () => {\n${BODY}\n} }`, ['#load']],
  ])('reports a function %s', (_, text, names) => {
    expect(detect('long_method', text).map(({ subject }) => subject)).toEqual(names);
  });
});

describe('complex_conditional', () => {
  const summary = (text) =>
    detect('complex_conditional', text).map(({ severity, metrics }) => [
      severity,
      metrics.nesting_depth,
      metrics.boolean_operators,
    ]);

  it.each([
    [nest(2), []],
    [nest(3), [['suggestion', 3, 0]]],
    [
      nest(4) + nest(6, 'b'),
      [
        ['important', 4, 0],
        ['critical', 6, 0],
      ],
    ],
    [`for (;;) { ${nest(3)} ${nest(4)} if (a && b && c && d && e) {} }`, [['important', 5, 4]]],
    ['if (a) {} else if (b) {} else if (c) {} else if (d) {} else if (e) {}', []],
    ['if (a) {} else if (a || b || c || d || e) {}', [['important', 1, 4]]],
    ['x = a && b && c && d && e ? 1 : 2;', [['important', 0, 4]]],
    ['x = a && b && c && d && e;', []],
    ['if (a) if (b) each(() => { if (c) if (d) go(); });', []],
  ])('case %#', (text, expected) => {
    expect(summary(text)).toEqual(expected);
  });

  it('spans the outermost statement and measures its longest condition', () => {
    const [finding] = detect(
      'complex_conditional',
      'function f() {\nwhile (x) {\nif (a && b &&\n   c && d && e) {}\n}\n}',
    );
    expect(finding).toMatchObject({
      subject: 'f',
      span: { startLine: 2, endLine: 5 },
      metrics: { boolean_expression_length: 21 },
    });
  });
});

describe('magic_string', () => {
  const times = (count, text) => detect('magic_string', `${text}\n`.repeat(count));

  it('suggests a constant from the fourth occurrence, and never more than suggests', () => {
    expect(times(3, "emit('user:created');")).toEqual([]);
    expect(times(4, "emit('user:created');")).toMatchObject([
      { subject: 'user:created', others: { length: 3 } },
    ]);
    expect(times(40, "emit('user:created');")).toMatchObject([
      { severity: 'suggestion', metrics: { occurrences: 40 } },
    ]);
  });

  it.each([
    "log('Something went wrong');",
    "join(', ');",
    "typeof a === 'string';",
    "require('lodash');",
    "import 'lodash';",
    "x = { 'content-type': 1 };",
    "x = <a className='button' />;",
    "x = y as 'pending';",
  ])('leaves %s alone', (text) => {
    expect(times(5, text)).toEqual([]);
  });
});

describe('ids', () => {
  const ids = (type, text, path) => detect(type, text, { path }).map(({ id }) => id);

  it('survive line shifts, growth and new neighbours', () => {
    const [id] = ids('long_method', longFunction('load'));
    expect(ids('long_method', `\n\n${longFunction('save')}${longFunction('load', 90)}`)[1]).toBe(id);
  });

  it('tell apart functions of one name, whichever is fixed', () => {
    const method = (owner, body) => `class ${owner} { run() {\n${body}\n} }\n`;
    const both = ids('long_method', method('A', BODY) + method('B', BODY));
    expect(new Set(both).size).toBe(2);
    expect(ids('long_method', method('B', BODY))).toEqual([both[1]]);
  });

  it('stay with a nest when it deepens and the one before it is fixed', () => {
    const [, second] = ids('complex_conditional', `function f() { ${nest(4, 'a')} ${nest(4, 'b')} }`);
    expect(ids('complex_conditional', `function f() { ${nest(1, 'a')} ${nest(5, 'b')} }`)).toEqual([second]);
  });

  it('differ between identical nests and between files', () => {
    const [first, second] = ids('complex_conditional', nest(4) + nest(4), 'a.js');
    const [moved] = ids('complex_conditional', nest(4), 'b.js');
    expect(new Set([first, second, moved]).size).toBe(3);
  });
});

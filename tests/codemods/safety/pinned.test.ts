import { describe, expect, test } from 'vitest';
import type { Refactoring } from '../../../codemods/engine/candidate.js';
import { extractChecks } from '../../../codemods/refactorings/extract-checks/index.js';
import { extractComponents } from '../../../codemods/refactorings/extract-component/index.js';
import { extractHooks } from '../../../codemods/refactorings/extract-hook/index.js';
import { extractLoop } from '../../../codemods/refactorings/extract-loop/index.js';
import { hoistConstants } from '../../../codemods/refactorings/hoist-constant/index.js';
import { hoistFunction } from '../../../codemods/refactorings/hoist-function/index.js';
import { lookupTable } from '../../../codemods/refactorings/lookup-table/index.js';
import { loopOverData } from '../../../codemods/refactorings/loop-over-data/index.js';
import { returnFragment } from '../../../codemods/refactorings/return-fragment/index.js';
import { splitDispatcher } from '../../../codemods/refactorings/split-dispatcher/index.js';
import type { SmellType } from '../../../codemods/smells/finding.js';
import {
  pinAgainstMoving,
  pinAgainstReplacing,
  PINNED,
  type PinReason,
} from '../../../codemods/syntax/pinned/index.js';
import { parsed } from '../../support/codemod.js';
import { attempt, everyCandidate, statementsWith, textOf, type Files } from './support.js';

/** Code with a smell. Each `step(` is a mark to follow, and `value` an expression that a row may pin. */
interface Host {
  smell: SmellType;
  body: (value: string) => string;
  /** The files that each hold a function with this body. */
  paths?: string[];
  name?: string;
  /** Its candidates are all taken. Without one, the search chooses among those of every refactoring. */
  refactoring?: Refactoring;
}

const summary = (value: string) => `const labels = [];
for (const item of items) {
  if (item.hidden) continue;
  labels.push(step(item.label, ${value}));
}
labels.sort();
const total = labels.length * rate;
return { labels, total };`;

const arm = (name: string, value: string) => `case '${name}': {
  const ${name}Count = items.length + 1;
  log('${name}', ${name}Count);
  log(step(${name}Count, ${value}));
  return ${name}Count;
}`;

const HOSTS: Record<string, Host> = {
  'a long function': {
    smell: 'long_method',
    body: (value) => `// Collect the weights
const weights = [];
for (const item of items) {
  if (item.weight > 0) weights.push(step(item.weight, ${value}));
  log(item.id);
}

${summary(value)}`,
  },
  'a dispatcher': {
    smell: 'long_method',
    refactoring: splitDispatcher,
    body: (value) =>
      `switch (items.type) {\n${['added', 'moved', 'removed'].map((name) => arm(name, value)).join('\n')}\n}`,
  },
  'a factory': {
    smell: 'long_method',
    refactoring: hoistFunction,
    body: (value) =>
      `function listLabels(items) {\n${summary(value)}\n}\nconst first = listLabels(items);\nlog(first);\nlog(items);\nreturn { first, again: () => listLabels(items) };`,
  },
  'a component': {
    smell: 'long_method',
    refactoring: extractComponents,
    name: 'Order',
    body: (value) => `const [open, setOpen] = useState(false);
const title = items.title.trim();
const count = items.length;
return (
  <main title={title}>
    <h1>{count}</h1>
    <ul className="order-list">
      {items.map((item) => (
        <li key={item.id} onClick={() => setOpen(!open)}>
          <b>{step(item.label, ${value})}</b>
          <i>{item.price}</i>
          <u>{item.weight}</u>
        </li>
      ))}
    </ul>
  </main>
);`,
  },
  'state with its effect': {
    smell: 'long_method',
    refactoring: extractHooks,
    name: 'Order',
    body: (value) => `const [width, setWidth] = useState(0);
const label = step(width, ${value});
useEffect(() => {
  const resize = () => setWidth(step(items.width, ${value}));
  items.on('resize', resize);
  resize();
  return () => items.off('resize', resize);
}, [items]);
return <p title={items.title}>{label}</p>;`,
  },
  'a table of constants': {
    smell: 'long_method',
    refactoring: hoistConstants,
    body: (value) =>
      `const labels = {\n  first: 'step(',\n  second: ${value},\n  third: 3,\n};\nlog(labels[items.kind]);`,
  },
  'arms that pick values': {
    smell: 'long_method',
    refactoring: lookupTable,
    body: (value) =>
      `switch (items.kind) {\n${["'step('", value, 3, 4].map((each, index) => `case ${index}: return ${each};`).join('\n')}\ndefault: return 0;\n}`,
  },
  'a run of alike statements': {
    smell: 'long_method',
    refactoring: loopOverData,
    body: (value) =>
      ['red', 'green', 'blue', 'grey']
        .map(
          (word) =>
            `if (items.has('${word}')) {\n  step(${value.replaceAll('red', word)});\n  log(items);\n}`,
        )
        .join('\n'),
  },
  'an accumulator': {
    smell: 'long_method',
    refactoring: returnFragment,
    body: (value) => `let report = '';
report += items.title;

// Add the totals
for (const item of items) {
  if (item.hidden) continue;
  report += step(item.label, ${value});
  report += item.price;
  report += item.weight;
}

log(report);
return report;`,
  },
  'an endless loop': {
    smell: 'long_method',
    refactoring: extractLoop,
    body: (value) => `let position = 0, line = 0, column = 0, start = 0;
for (;;) {
  line += step(items[position++], ${value});
  column += line;
  if (position > 3) {
    start = step(position, ${value});
    break;
  }
}
log(position, line, column, start);`,
  },
  'a run of checks': {
    smell: 'long_method',
    refactoring: extractChecks,
    body: (value) =>
      `${['name', 'size', 'price'].map((key) => `if (!step(items.${key}, ${value})) {\n  return fail('no ${key}', ${value});\n}`).join('\n')}\nlog(items);`,
  },
  'a nest': {
    smell: 'complex_conditional',
    body: (value) => `for (const item of items) {
  for (const part of item.parts) {
    for (const bolt of part.bolts) {
      for (const nut of bolt.nuts) {
        log(step(nut, ${value}));
      }
      log(bolt);
    }
    log(part);
  }
}`,
  },
  'a long condition': {
    smell: 'complex_conditional',
    body: (value) =>
      `log(items);\nif (items.paid && items.packed && step(${value}) && !items.held && items.weight > 0) {\n  log('ship');\n}\nlog('done');`,
  },
  'clones in a file': { smell: 'duplicate_code', body: summary, paths: ['src/a.jsx', 'src/a.jsx'] },
  'clones in two folders': { smell: 'duplicate_code', body: summary, paths: ['src/a/a.jsx', 'src/b/b.jsx'] },
  'a repeated string': {
    smell: 'magic_string',
    body: (value) => [1, 2, 3, 4].map((count) => `step(${count}, 'order-ready', ${value});`).join('\n'),
  },
};

interface Row {
  reason: PinReason;
  /** An expression, made of a word in which copies differ. It must survive as it is written. */
  value?: (word: string) => string;
  /** What stands around the body, at `§`. The marks must stay in a statement that has `seal` in it. */
  around?: string;
  seal?: string;
  head?: string;
}

const value = (reason: PinReason, template: string, head?: string): Row => ({
  reason,
  head,
  value: (word) => template.replaceAll('§', word),
});
const around = (reason: PinReason, seal: string, template: string, head?: string): Row => ({
  reason,
  seal,
  around: template,
  head,
});
const FN = '(items) => {\n§\n}';
const inFunction = (text: string) => `export function NAME(items) {\n${text}\n}`;

const ROWS: Row[] = [
  around('serialised', 'page.evaluate', `page.evaluate(${FN});`),
  around('serialised', 'probe:', `const NAME = { probe: ${FN} };\npage.$eval('a', NAME.probe);`),
  around(
    'serialised',
    'const NAME',
    `const NAME = ${FN};\nconst runNAME = (fn) => page.evaluate(fn);\nrunNAME(NAME);`,
  ),
  around(
    'serialised',
    'const NAME',
    `const NAME = ${FN};\nchrome.scripting.executeScript({ function: NAME });`,
  ),
  around('worklet', 'useAnimatedStyle', `export const useNAME = () => useAnimatedStyle(${FN});`),
  around('worklet', 'Gesture.Pan', `export const NAME = Gesture.Pan().onUpdate(${FN});`),
  around('worklet', "'worklet'", inFunction("'worklet';\n§")),
  around('hoisted-mock', 'vi.mock', `vi.mock('./NAME', ${FN});`),
  around('rune', '$: ', `$: NAME = list.map(${FN});`),
  around('macro', 'defineProps', `defineProps({ size: { validator: ${FN} } });`),
  around('build-flag', '__DEV__', inFunction('if (__DEV__) {\n§\n}\nlog(items);')),
  around('build-flag', 'import.meta.env.SSR', inFunction('if (!import.meta.env.SSR) {\n§\n}\nlog(items);')),
  around('coverage-hint', 'function NAME', `/* istanbul ignore next */\n${inFunction('§')}`),
  around('coverage-hint', 'function NAME', `/* c8 ignore start */\n${inFunction('§')}\n/* c8 ignore stop */`),
  {
    ...around(
      'guarded-module',
      'typeof window',
      inFunction("if (typeof window === 'undefined') {\n§\n}\nlog(items);"),
    ),
    value: () => "require('fs')",
  },
  {
    ...around('optional-module', 'try {', inFunction('try {\n§\n} catch {\nlog(items);\n}')),
    value: () => "require('sharp')",
  },
  value('rune', '$state.snapshot(rate)'),
  value('macro', "graphql('query §-list')"),
  value('macro', 'css`color: ${§}`'),
  value('module-path', "require('§-plugin')"),
  value('module-path', 'import(`§-pack/${rate}.js`)'),
  value('module-path', "new Worker(new URL('./§.js', import.meta.url), { type: 'module' })"),
  value('own-location', "require.resolve('./worker.js')"),
  value('environment-key', "process.env['§-url']"),
  value('environment-key', 'import.meta.env.VITE_§'),
  value('export-name', "exports['§-key']"),
  value('translation-key', "items.t('§.title')"),
  value('translation-key', "intl.formatMessage({ id: '§.title', defaultMessage: 'A §' })"),
  value('translation-key', '<Trans>One § for {rate}</Trans>'),
  value('class-name', '<p className={`p-2 bg-§-100 ${rate}`} />'),
  value('hook-name', 'useStore§()'),
  value('type-cast', '/** @type {Big} */ (rate).§'),
];

function filesOf({ body, paths = ['src/a.jsx'], name = 'list' }: Host, row: Partial<Row>) {
  const files: Files = {};
  const [values, seals]: string[][] = [[], []];
  paths.forEach((path, index) => {
    const [word, own] = [['red', 'green'][index], `${name}${['Red', 'Green'][index]}Labels`];
    values.push(row.value?.(word) ?? `'${word}'`);
    seals.push(row.seal?.replace('NAME', own) ?? '');
    const text = (row.around ?? inFunction('§'))
      .replaceAll('NAME', own)
      .replace('§', () => body(values[index]));
    files[path] = `${files[path] ?? "import { useEffect, useState } from 'react';\nexport {};\n"}\n${text}\n`;
  });
  return { files, values, seals };
}

/** What a tool must still find. A part that is not literal may be passed in. */
function literalParts(text: string): string[] {
  return text.includes('bg-')
    ? (text.match(/bg-\w+-100/) ?? [])
    : text.startsWith('/**')
      ? ['*/ (rate)']
      : [text];
}

const NG = "import { input, viewChild } from '@angular/core';";
const FUNCTION = 'const f = () => { «log(1);» };';

/** The row that keeps what stands in «» from moving, or from being replaced. */
const SPOTS: [PinReason | undefined, string][] = [
  ['serialised', "cy.origin('a', () => { «log(1);» });"],
  ['serialised', "selectors.register('tag', () => { «log(1);» });"],
  ['serialised', 'find({ $function: { body() { «log(1);» } } });'],
  ['serialised', `${FUNCTION} new Blob(['(', f, ')()']);`],
  ['serialised', `${FUNCTION} [f].map((each) => each.toString());`],
  ['serialised', `${FUNCTION} [f].map(String);`],
  ['serialised', `${FUNCTION} for (const each of Object.values({ f })) page.evaluate(each);`],
  ['serialised', `${FUNCTION} String.raw\`(\${f})()\`;`],
  [undefined, `${FUNCTION} [f].map((each) => each()); html\`<a @click=\${f}>\`;`],
  [undefined, `${FUNCTION} const api = { f }; log(api.toString());`],
  ['rune', 'const MAX = $derived(a); const f = () => [«MAX»];'],
  ['member-setting', `${NG} class A { a = input(0, { alias: «'user'» }); }`],
  ['member-setting', `${NG} class A { a = viewChild.required(«'user'»); }`],
  ['member-setting', "import { wire } from 'lwc'; class A { @wire(get, { id: «'$id'» }) a; }"],
  ['member-setting', "import { Watch } from '@stencil/core'; class A { @Watch(«'value'») a() {} }"],
  [undefined, `${NG} class A { a = input(«'user'»); }`],
  ['context-await', 'defineNuxtRouteMiddleware(async () => { «await a(); navigateTo(b);» });'],
  ['context-await', 'defineNuxtPlugin({ async setup() { «await a();» } });'],
  [undefined, 'defineNuxtPlugin(() => { on(async () => { «await a();» }); });'],
  ['conditional-code', 'function f(a) {\n«a = 1;»\n// #ifdef H5\na = 2;\n// #endif\nlog(a);\n}'],
  ['conditional-code', '/// #if DEBUG\nfunction f() { «log(1);» }\n/// #endif'],
  [undefined, '/// #if DEBUG\nlog(1);\n/// #endif\nfunction f() { «log(1);» }'],
  ['inline-snapshot', 'expect(a).toMatchInlineSnapshot(«`1`»);'],
  [undefined, 'expect(«1»).toMatchInlineSnapshot(`1`);'],
  ['parent-call', 'A.extend({ init(a) { «this._super(a);» } });'],
  ['parent-call', "Ext.define('A', { init: function () { var me = this; «me.callParent();» } });"],
  [undefined, 'A.extend({ init(a) { this._super(a); «log(a);» } });'],
  ['scoped-style', '<div>«<p />»<style jsx>{`p {}`}</style></div>;'],
  [undefined, '<div>«<p />»<style jsx global>{`p {}`}</style></div>;'],
  ['element-directive', 'function A() { const focus = make(); return <p>«<input use:focus />»</p>; }'],
  [undefined, 'const focus = make(); function A() { return <p>«<input use:focus />»</p>; }'],
  ['keyed-call', 'function useA() { «useAsyncData(() => a());» }'],
  [undefined, "function useA() { «useAsyncData('a', () => a());» }"],
  ['captured-member', "function A(post) { return async () => { 'use server'; «log(post.id);» }; }"],
  [undefined, "function A(id) { return async (form) => { 'use server'; «log(id, form.a);» }; }"],
  ['factory-require', "(function () { define(function (require) { «require('a');» }); })();"],
  ['factory-require', "function factory(require) { «require('a');» } define(factory);"],
  [undefined, "define(function (require) { «require('a');» });"],
];

test.each(SPOTS)('%s holds %s', (reason, text) => {
  const source = parsed('a.js', text.replace(/[«»]/g, ''));
  const range = [text.indexOf('«'), text.indexOf('»') - 1] as const;
  expect(pinAgainstMoving(source, range) ?? pinAgainstReplacing(source, range)).toBe(reason);
});

test('every row of the table has a sample', () => {
  const tested = new Set([
    ...ROWS.map(({ reason }) => reason),
    ...SPOTS.map(([reason]) => reason),
    'prop-default',
    'reactive-variable',
    'instance-code',
    'directive',
    'exported-setting',
  ]);
  expect(Object.keys(PINNED).filter((reason) => !tested.has(reason))).toEqual([]);
});

describe.each(Object.entries(HOSTS))('in %s', (_, host) => {
  const resultsFor = (files: Files) =>
    host.refactoring ? everyCandidate(host.refactoring, files, 4) : attempt(files, host.smell, {}, 1).results;

  test('code that nothing pins is fixed', () => {
    expect(resultsFor(filesOf(host, {}).files)).not.toEqual([]);
  });

  test.each(ROWS.map((row) => [row.reason, row.seal ?? row.value?.('red'), row] as const))(
    '%s stays: %s',
    (reason, _, row) => {
      const { files, values, seals } = filesOf(host, row);
      for (const after of resultsFor(files)) {
        if (row.value) for (const part of values.flatMap(literalParts)) expect(textOf(after)).toContain(part);
        const marked = statementsWith(after, row.value && row.seal ? values[0] : 'step(');
        for (const statement of marked)
          expect(
            seals.some((seal) => statement.includes(seal)),
            statement,
          ).toBe(true);
        const isTakenWhole =
          ['serialised', 'worklet', 'hoisted-mock', 'macro', 'rune'].includes(reason) && row.seal;
        if (isTakenWhole) expect(statementsWith(after, '').length).toBe(statementsWith(files, '').length);
        if (reason === 'own-location')
          expect(Object.keys(after).filter((path) => after[path].includes('./worker.js'))).toEqual(
            Object.keys(files),
          );
      }
    },
  );
});

test('an exported setting stays a literal, and the other uses are named', () => {
  const uses = [1, 2, 3, 4].map((count) => `log(${count}, 'force-static');`).join('\n');
  const [after] = attempt(
    { 'a.js': `export const config = { mode: 'force-static' };\n${uses}\n` },
    'magic_string',
  ).results;
  expect(after['a.js']).toContain("{ mode: 'force-static' }");
  expect(after['a.js']).toContain('log(4, FORCE_STATIC)');
});

test('a guard clause does not take a module out from under its flag', () => {
  const nest = (flag: string) => ({
    'a.js': inFunction(
      `if (${flag}) {\nif (items.a) {\nif (items.b) {\nif (items.c) {\nrequire('./tools.js');\n}\nlog(1);\n}\n}\n}`,
    ),
  });
  for (const after of attempt(nest('process.env.TOOLS'), 'complex_conditional').results)
    expect(after['a.js']).toMatch(/if \(process\.env\.TOOLS\) \{[^]*require/);
  expect(textOf(attempt(nest('items.tools'), 'complex_conditional').results[0])).not.toContain(
    'if (items.tools) {',
  );
});

test('a directive stays with its function when its body is shared', () => {
  const cached = (name: string) => `function ${name}(items) {\n'use cache';\n${summary(`'${name}'`)}\n}\n`;
  const files = {
    'a.js': `${cached('listOrders')}${cached('listReturns')}export const all = [listOrders([]), listReturns([])];\n`,
  };
  expect(statementsWith(attempt(files, 'duplicate_code').results[0], "'use cache'")).toHaveLength(2);
});

test('the rest of a function with a rune is still split', () => {
  const body = `const doubled = $derived(items.length * 2);\n${HOSTS['a long function'].body("'red'").replace('{ labels, total }', '{ labels, total, get doubled() { return doubled; } }')}`;
  const [after] = attempt({ 'a.svelte.js': inFunction(body) }, 'long_method').results;
  expect(statementsWith(after, '$derived')[0]).toContain('get doubled()');
});

describe('beside an import that some builds lack', () => {
  const head = "// #ifdef H5\nimport 'web';\n// #endif\n";

  test('a constant stands outside its block', () => {
    const uses = [1, 2, 3, 4].map((count) => `log(${count}, 'force-static');\n`).join('');
    expect(attempt({ 'a.js': head + uses }, 'magic_string').results[0]['a.js']).toContain(head);
  });

  test('a new import stands outside its block', () => {
    const text = head + inFunction(summary("'red'"));
    const [after] = attempt({ 'a.js': text, 'b.js': text }, 'duplicate_code', {}, 1).results;
    expect([after['a.js'], after['b.js']]).toEqual([
      expect.stringContaining(head),
      expect.stringContaining(head),
    ]);
  });
});

test('a nest with lines that some builds lack is left as it is', () => {
  const nest =
    'if (items.a) {\nif (items.b) {\nif (items.c) {\nif (items.d) {\nlog(1);\n}\n}\n// #ifdef H5\nreturn;\n// #endif\n}\n}';
  expect(attempt({ 'a.js': inFunction(nest) }, 'complex_conditional')).toEqual({
    results: [],
    reason: 'conditional-code',
  });
});

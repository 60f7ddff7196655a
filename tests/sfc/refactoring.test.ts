import { expect, test } from 'vitest';
import { pinAgainstMoving } from '../../codemods/syntax/pinned/index.js';
import { damageTo } from '../../codemods/syntax/sfc/damage.js';
import { markupOf } from '../../codemods/syntax/sfc/scripts.js';
import { attempt } from '../codemods/safety/support.js';
import { code, parsed } from '../support/codemod.js';

const indented = (text) => text.replace(/^(?=.)/gm, '  ');
const svelte = (script, markup = '<p>{total}</p>') => `<script>\n${indented(script)}</script>\n\n${markup}\n`;
const vue = (script, markup = '<p />') =>
  `<script setup>\n${script}</script>\n\n<template>${markup}</template>\n`;

/** A function to copy, with a place for a statement among the shared ones. */
const summing = (name, inner = '') => code`
  function ${name}(items) {
    let sum = 0;
    for (const item of items) {
      if (item.price < 0) throw new RangeError('negative price');
      sum += item.price * item.quantity;
      ${inner || 'console.log(item.name);'}
      console.log(sum, item.quantity);
    }
    return Math.round(sum * 100) / 100;
  }
`;

function fixesOf(files, smell = 'duplicate_code') {
  const { results, reason } = attempt(files, smell, {}, 4);
  for (const after of results)
    for (const [path, text] of Object.entries(files))
      expect(markupOf({ path, text: after[path] })).toEqual(markupOf({ path, text }));
  return { results, reason };
}

test('components share code through a plain module, and keep the imports that their markup uses', () => {
  const script = (name) => `import { format } from './format.js';\n\n${summing(name, 'format(item);')}`;
  const [after] = fixesOf({
    'format.js': 'export const format = String;\n',
    'A.svelte': svelte(script('total'), '<p>{format(total([]))}</p>'),
    'B.vue': vue(script('total'), '<p>{{ total([]) }}</p>'),
  }).results;
  const [shared] = Object.keys(after).slice(3);
  expect(shared).toMatch(/\.js$/);
  expect(after[shared]).toMatch(/^import \{ format \}[^]*^export function \w+\(items\) \{\n {2}let sum/m);
  expect(after['A.svelte']).toMatch(/^ {2}import \{ format \}/m);
  expect(after['A.svelte']).toContain(
    `\n  import { ${/function (\w+)/.exec(after[shared])[1]} } from './${shared}';\n`,
  );
  expect(after['B.vue']).not.toContain('format');
});

test.each([
  ['an assignment to a member', svelte, 'const NAME = { count: 0 };', 'NAME.count += sum;'],
  ['a variable that the markup binds', svelte, 'let NAME = 1;', 'setTimeout(() => console.log(NAME));'],
  ['a prop', svelte, 'export let NAME;', 'item.notify(); console.log(NAME);'],
  ['a derived value', svelte, 'const NAME = $derived(Date.now());', 'item.notify(); console.log(NAME);'],
  ['a store', svelte, "import { NAME } from './stores.js';", 'item.notify(); console.log($NAME);'],
  ['what `$:` declares', svelte, '$: NAME = Date.now();', 'item.notify(); console.log(NAME);'],
  [
    'a destructured prop',
    vue,
    "const { NAME } = defineProps(['NAME']);",
    'setTimeout(() => console.log(NAME));',
  ],
  ['a variable that the template assigns', vue, 'let NAME = 1;', 'setTimeout(() => console.log(NAME));'],
])('%s never becomes a parameter, or leaves its file', (_, component, declaration, use) => {
  const part = (name) => `${declaration}\n${summing(`${name}Total`, use)}`.replaceAll('NAME', name);
  const markup = '<input bind:value={left} @click="left++; right++" />';
  const extension = component === vue ? 'vue' : 'svelte';
  const both = declaration.includes('defineProps')
    ? `const { left, right } = defineProps(['left', 'right']);\n${[part('left'), part('right')].join('').replace(/^const \{.*\n/gm, '')}`
    : part('left') + part('right');
  const apart = {
    [`A.${extension}`]: component(part('left'), markup),
    [`B.${extension}`]: component(part('left'), markup),
  };
  for (const files of [{ [`A.${extension}`]: component(both, markup) }, apart]) {
    for (const after of fixesOf(files).results)
      for (const path of Object.keys(files))
        expect(after[path]).toContain(use.split('; ').at(-1).replace('NAME', 'left'));
  }
});

test('code that names a snippet stays in its component', () => {
  const component = svelte(summing('total', 'show(row);'), '{#snippet row()}<p />{/snippet}');
  for (const after of fixesOf({ 'A.svelte': component, 'B.svelte': component }).results)
    expect(after['A.svelte']).toContain('show(row);');
});

test('a function that the markup only calls is imported under its own name, or else stays', () => {
  const files = (name) => ({
    'A.svelte': svelte(summing('total'), '<p>{total([])}</p>'),
    'B.vue': vue(summing(name), `{{ ${name}([]) }}`),
  });
  expect(fixesOf(files('total')).results[0]['B.vue']).toMatch(
    /^<script setup>\nimport \{ total \}.*\s+<\/script>/,
  );
  expect(fixesOf(files('subtotal')).results[0]['B.vue']).toMatch(/\bsubtotal\b[^]*<\/script>/);
});

test('a ref is passed as it is, since it holds its own value', () => {
  const script = `import { ref } from 'vue';\n\nconst seen = ref(0);\n\n${summing('total', 'seen.value += sum;')}`;
  const [after] = fixesOf({ 'A.vue': vue(script, '{{ seen }}'), 'B.vue': vue(script, '{{ seen }}') }).results;
  expect(after['A.vue']).toMatch(/const seen = ref\(0\);[^]*\(items, seen\)|\(seen, items\)/);
});

test("the module's script never comes to need the instance's", () => {
  const scripts = [svelte(summing('total')), `<script module>\n${indented(summing('subtotal'))}</script>\n`];
  for (const text of [scripts.join(''), scripts.toReversed().join('')]) {
    const { results } = fixesOf({ 'A.svelte': text });
    expect(results[0]['A.svelte']).toContain('return subtotal(items);');
    for (const after of results) expect(after['A.svelte']).toMatch(/<script module>[^<]*for \(const item/);
  }
});

test.each([
  ['A.svelte', svelte('$: {\n  MOVED\n}\n'), 'console.log(total);', 'rune'],
  ['A.vue', vue('if (id) {\n  MOVED\n}\n'), 'await load(id);', 'instance-code'],
  ['A.vue', vue('const { size = MOVED } = defineProps();\n'), 'a && b', 'prop-default'],
  ['A.vue', vue('MOVED\n'), 'const total = ref(0);', 'instance-code'],
  ['A.vue', vue('async function start() {\n  MOVED\n}\n'), 'const total = await load();', undefined],
])('in %s %j, %s is held by the row %s', (path, template, moved, reason) => {
  const start = template.indexOf('MOVED');
  const source = parsed(path, template.replace('MOVED', moved));
  expect(pinAgainstMoving(source, [start, start + moved.length])).toBe(reason);
});

test.each([
  ['const size = $derived(TEST ? 1 : 2);', false],
  ['$inspect(TEST ? 1 : 2);', false],
  ['export let size = TEST ? 1 : 2;', false],
  ['let size = TEST ? 1 : 2;\nexport { size as class };', false],
  ['let size = TEST ? 1 : 2;', true],
  ['const size = $derived.by(() => {\n  return TEST ? 1 : 2;\n});', true],
])('whether the condition in %j is worked out beforehand: %s', (statement, isNamed) => {
  const names = ['isActive', 'isPaid', 'isAdult', 'isKnown', 'isAdmin', 'isOwner'];
  const script = `const { ${names.join(', ')} } = $props();\n${statement.replace('TEST', names.join(' && '))}\n`;
  const { results } = fixesOf({ 'A.svelte': svelte(script) }, 'complex_conditional');
  expect(results.some((after) => /const \w+ =\s+is/.test(after['A.svelte']))).toBe(isNamed);
});

test('a method of the Options API hands its component to the helper', () => {
  const method = (name) =>
    indented(indented(summing(name, 'this.seen += sum;').replace('function ', '').replace(/\}\n$/, '},\n')));
  const text = `<script>\nexport default {\n  methods: {\n${method('total')}${method('subtotal')}  },\n};\n</script>\n`;
  const [after] = fixesOf({ 'A.vue': text }).results;
  expect(after['A.vue']).toMatch(
    /^<script>\nfunction \w+\(vm, items\) \{[^]*vm\.seen \+= sum;[^]*\(this, items\)/,
  );
});

test.each([
  ['<p>{total}</p>', 'let total;', 'let sum;', /`total`/],
  ['<date-picker />', 'let a;', 'let a, DatePicker;', /`DatePicker`/],
  ['', 'let a = $state(1);', 'let state, a = $state(1);', /`state`/],
  ['', 'let a, b; $: b = a;', 'let a, b; const f = () => a; $: b = f();', /\$:/],
])('%s: %s may not become %s', (markup, before, after, damage) => {
  expect(damageTo('A.svelte', svelte(before, markup), svelte(after, markup))).toMatch(damage);
  expect(damageTo('A.svelte', svelte(before, markup), svelte(before, `${markup} `))).toMatch(/markup/);
});

test('a derived value is not read before the call that may change it', () => {
  const namesEarly = (declare) => {
    const roles = ['isAdmin', 'isOwner', 'isEditor'];
    const script = `${roles.map(declare).join('')}const enter = () => {\n  if (login() && user.isActive && (${roles.join(' || ')})) go();\n}\n`;
    const { results } = fixesOf({ 'A.svelte': svelte(script) }, 'complex_conditional');
    return results.some((after) => /const \w+ =\s+isAdmin \|\|/.test(after['A.svelte']));
  };
  expect(namesEarly((name) => `const ${name} = $derived(user.${name});\n`)).toBe(false);
  expect(namesEarly((name) => `const ${name} = user.${name};\n`)).toBe(true);
});

test('a guard lifts no constant over the store that its function reads', () => {
  const script = (name) => code`
    import { user } from './stores.js';
    function greet(rows) {
      if ($user.admin) {
        const ${name} = rows[0];
        for (const row of rows) {
          for (const cell of row) {
            while (cell.next()) log(${name}, cell);
            log(cell);
          }
          log(row);
        }
      }
    }
  `;
  const lifts = (name) =>
    fixesOf({ 'A.svelte': svelte(script(name), '<p />') }, 'complex_conditional').results.some((after) =>
      new RegExp(`!\\$user.admin[^]*\n {4}const ${name} =`).test(after['A.svelte']),
    );
  expect(['user', 'first'].map(lifts)).toEqual([false, true]);
});

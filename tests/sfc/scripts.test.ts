import { parse as parseSvelte } from 'svelte/compiler';
import { expect, test } from 'vitest';
import { parse as parseVue } from 'vue/compiler-sfc';
import { parseSource } from '../../codemods/syntax/parse.js';
import { codeOf, languageOf, scriptsOf } from '../../codemods/syntax/sfc/scripts.js';

const rangesIn = (path, text) => scriptsOf({ path, text }).map(({ range }) => range);
const inOrder = (ranges) => ranges.sort((a, b) => a[0] - b[0]);

test.each([
  '<!-- <script>no()</script> -->\n<script>yes()</script>',
  '<script setup lang="ts" generic="T extends Map<string, Set<number>>">yes()</script><script lang="ts">also()</script>',
  '<template><template v-if="a > b"><br></template><p title="</template><script>">{{ a <b }}</p></template>\n<script>yes()</script >',
  '<template><script type="application/ld+json">{}</script><div v-pre>{{</div></template><script>yes()</script>',
  '<docs>\n<script>no()</script>\n</docs>\n<i18n>{ "a": "<b>" }</i18n><script setup>yes()</script>',
  "<template lang='pug'>\np it's <template>\n</template>\r\n<script>\r\nyes('😀')\r\n</script><style>a{content:'<script>'}</style>",
  '<template><p /></template>',
])('finds the scripts that Vue finds in %j', (text) => {
  const { script, scriptSetup } = parseVue(text, { sourceMap: false }).descriptor;
  const theirs = [script, scriptSetup].filter(Boolean).map(({ loc }) => [loc.start.offset, loc.end.offset]);
  expect(rangesIn('a.vue', text)).toEqual(inOrder(theirs));
});

test.each([
  '<svelte:head><script src="a.js"></script><script>no()</script></svelte:head><script>yes()</script>',
  '<script module lang="ts">one()</script>\n<script lang="ts" generics="T extends { a: Array<1> }">two()</script>',
  '{@html `<script>${no}</script>`}{"}<p>"}{/* <i> */ a <b}<script>yes()</script>',
  '{#if a <b}<script>no()</script>{:else}<input value={a > b}>{/if}<script context="module">yes()</script>',
  '<ul><li>a<li>it\'s b</ul><A {...{ a: ">" }} b="{a ? "x" : ">"}" on:c={() => a /2} /><script>yes()</script>',
  "<p>{a.replace(/['{]/g, '')}</p><!-- <script> --><style>p { top: 0 }</style><script>yes()</script>",
])('finds the scripts that Svelte finds in %j', (text) => {
  const { module, instance } = parseSvelte(text, { modern: true });
  const theirs = [module, instance].filter(Boolean).map(({ content }) => [content.start, content.end]);
  expect(rangesIn('a.svelte', text)).toEqual(inOrder(theirs));
});

test('blanking keeps every offset and line', () => {
  const file = { path: 'a.vue', text: '<template>😀\r\n</template><script lang="ts">a\r\n</script>' };
  expect(codeOf(file)).toBe(`${' '.repeat(12)}\r\n${' '.repeat(29)}a\r\n${' '.repeat(9)}`);
  expect(languageOf(file)).toBe('ts');
});

test('a statement ends with its script, and a fault is given with its line in the file', () => {
  expect(parseSource('a.svelte', '<script module>a</script><script>(b)</script>').program.body).toHaveLength(
    2,
  );
  expect(parseSource('a.vue', '<template>\n</template>\n<script>\nlet = = 1\n</script>').error).toMatch(
    /line 4/,
  );
  expect(parseSource('a.vue', '<script lang="coffee">a = -> 1</script>').error).toMatch(/written in coffee/);
});

test('ends on text that is cut off anywhere', () => {
  const text = '<a b="{c}" {d} e=f / = >{#if `x`}{{ y }}<!-- z --></a><script lang="ts">g</script>';
  for (let end = 0; end <= text.length; end++)
    for (const path of ['a.vue', 'a.svelte'])
      expect(codeOf({ path, text: text.slice(0, end) })).toHaveLength(end);
});

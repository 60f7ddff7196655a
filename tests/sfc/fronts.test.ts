import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import typescript from '@typescript-eslint/parser';
import { ESLint } from 'eslint';
import * as svelteParser from 'svelte-eslint-parser';
import { expect, test } from 'vitest';
import * as vueParser from 'vue-eslint-parser';
import plugin from '../../rules/plugin.js';
import { newComplaints } from '../../src/project/tools/sfc-compilers.js';
import { placesOf } from '../rules/support.js';
import { code } from '../support/codemod.js';
import { cli, cliJson } from '../support/in-process.js';
import { createProject, REPOSITORY } from '../support/project.js';
import { nestedFunction, UNGATED } from '../support/samples.js';

const nest = (name) => nestedFunction(name).replace('export ', '');
const VUE = `<template>\n  <p>{{ statusOf(order) }}</p>\n</template>\n\n<script setup>\ndefineProps(['order']);\n\n${nest('statusOf')}</script>\n`;
const SVELTE = `<script lang="ts">\n${`export let order;\n\n${nest('stateOf').replace('(order)', '(order: Record<string, 1>)').replace('order.paid', '!order.lost')}`.replaceAll('  ', '\t').replace(/^(?=.)/gm, '\t')}</script>\n\n<p>{stateOf(order)}</p>\n`;
const SETTINGS = { ...UNGATED, refactorable_smells: { exclude_smells: ['duplicate_code'] } };

function projectWith(files) {
  const project = createProject({
    '.gitignore': 'node_modules\n',
    '.refactorrc.json': SETTINGS,
    'tsconfig.json': {
      compilerOptions: { strict: true, module: 'preserve', lib: ['es2022'], types: [], skipLibCheck: true },
    },
    ...files,
  });
  mkdirSync(join(project.root, 'node_modules'));
  for (const name of ['vue', 'svelte'])
    symlinkSync(join(REPOSITORY, 'node_modules', name), join(project.root, 'node_modules', name), 'junction');
  return project;
}

test('the CLI and ESLint find the same smells at their true lines, and make the same fixes', async () => {
  const project = projectWith({ 'A.vue': VUE.replaceAll('\n', '\r\n'), 'B.svelte': SVELTE });
  const overrideConfig = [
    { files: ['*.vue'], languageOptions: { parser: vueParser } },
    { files: ['*.svelte'], languageOptions: { parser: svelteParser, parserOptions: { parser: typescript } } },
    plugin.configs.recommended,
  ];
  const lint = (fix) =>
    new ESLint({ cwd: project.root, overrideConfigFile: true, overrideConfig, fix }).lintFiles('.');
  expect(placesOf(project, await lint(false))).toEqual([
    'A.vue:9 complex-conditional',
    'B.svelte:5 complex-conditional',
  ]);
  const { detected_smells: smells } = await cliJson(project.root, 'check');
  expect(smells.map(({ location }) => location).sort()).toEqual(['A.vue:9-17', 'B.svelte:5-13']);

  const outputs = (await lint(true)).map(({ output }) => output);
  expect(await cliJson(project.root, '--yes')).toMatchObject({ smells_fixed: 2 });
  expect([project.read('A.vue'), project.read('B.svelte')]).toEqual(outputs);
  expect(outputs[0]).not.toMatch(/[^\r]\n/);
  expect(outputs[1]).toMatch(/^\t\tif \(.*&&/m);

  const verified = await cliJson(project.root, 'verify', '--no-tests');
  expect(verified.functions.map(({ verdict }) => verdict)).toEqual(['unknown', 'unknown']);
  await cli(project.root, 'undo');
  expect(project.git('status', '--porcelain')).toBe('');
});

test('--staged, the baseline and skipped files', async () => {
  const project = projectWith({
    'a.js': '',
    'Page.astro': '---\n---',
    'Post.astro': '',
    'index.html': '<script></script>',
  });
  project.write('A.vue', VUE);
  project.git('add', 'A.vue');
  project.write('A.vue', '<template><p /></template>');
  const staged = await cli(project.root, 'check', '--staged');
  expect([staged.code, staged.stdout]).toEqual([1, expect.stringContaining('A.vue')]);

  project.write('A.vue', VUE);
  await cli(project.root, 'baseline');
  project.write('A.vue', `<!-- moved down -->\n${VUE}`);
  const { code: exit, stdout } = await cli(project.root, 'check');
  expect([exit, stdout]).toEqual([
    0,
    expect.stringContaining('Skipped Page.astro and 1 more: scripts in files'),
  ]);
  expect(stdout).not.toContain('index.html');
  expect((await cli(project.root, 'check', '--verbose')).stderr).toContain('Skipped index.html');
});

test.each([
  [
    'A.vue',
    '<script setup lang="ts" generic="T extends { id: string }">',
    ['const props = defineProps<{ rows: T[]; limit: number }>();', 'props.rows', 'props.limit'],
  ],
  [
    'A.svelte',
    '<script lang="ts" generics="T extends { id: string }">',
    [
      "import { writable } from 'svelte/store';\nexport let all: T[];\nconst size = writable(1);\n$: rows = all.slice(1);",
      'rows',
      '$size',
    ],
  ],
])('a helper in %s gets the types that its compiler gives', async (path, tag, [head, rows, limit]) => {
  const body = code`
    function show() {
      const first = ${rows}[0];
      const most = ${limit};
      const label = first.id.slice(0, most);
      const title = label.toUpperCase();
      return title;
    }
  `;
  const project = projectWith({ [path]: `${tag}\n${head}\n${body}</script>\n` });
  const start = head.split('\n').length + 5;
  const { stdout, stderr } = await cli(
    project.root,
    'extract',
    `${path}:${start}-${start + 1}`,
    '--name',
    'titleOf',
    '--dry-run',
  );
  expect(stdout + stderr).toContain('+function titleOf(first: T, most: number)');
});

test("the project's own compiler judges a change", () => {
  const { root } = projectWith({});
  const vue = (script) => `<script setup>${script}</script>`;
  const [sound, hoisted] = [
    'defineProps({ a: { default: 1 } })',
    'const b = f(); defineProps({ a: { default: b } })',
  ].map(vue);
  expect(newComplaints(root, 'A.vue', sound, hoisted)).toEqual([expect.stringContaining('locally declared')]);
  expect(newComplaints(root, 'A.vue', hoisted, `${hoisted}\n`)).toEqual([]);
  const svelte = (script) =>
    `<script>let a = $state(1); a++; ${script}</script><style lang="scss">$b: 1;</style>`.replace(
      '<style',
      '\n<style',
    );
  expect(newComplaints(root, 'A.svelte', svelte(''), svelte('const b = a;'))).toEqual([
    'warning state_referenced_locally',
  ]);
});

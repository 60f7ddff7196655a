import { execFileSync } from 'node:child_process';
import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ESLint, Linter } from 'eslint';
import { ESLint as ESLint9 } from 'eslint9';
import { describe, expect, it } from 'vitest';
import plugin from '../../rules/plugin.js';
import { createProject, REPOSITORY } from '../support/project.js';
import { copy, longFunction, nest } from '../support/smelly-code.js';
import { eslintIn, placesOf } from './support.js';

const REPORT_ONLY = ['warn', { fix: 'none' }];
const EVERY_RULE = Object.fromEntries(Object.keys(plugin.rules).map((name) => [name, REPORT_ONLY]));
const lintAll = async (project, ...rest) =>
  placesOf(project, await eslintIn(project, ...rest).lintFiles('.'));

describe.each([
  [9, ESLint9],
  [10, ESLint],
])('ESLint %i', (version, Engine) => {
  it('finds what the CLI finds', async () => {
    expect(Number.parseInt(Engine.version)).toBe(version);
    const project = createProject({
      '.refactorrc.json': {
        ignore: ['old'],
        refactorable_smells: { min_severity: 'suggestion' },
        thresholds: { long_method: { lines: 35 } },
      },
      'a.js': `\uFEFF#!/usr/bin/env node\n// 😀\n${copy('a')}${nest(4)}`.replaceAll('\n', '\r\n'),
      'b.ts': copy('b').replace('(order, rates)', '(order: Order, rates: Rates)') + longFunction('load'),
      'c.jsx': `${copy('c')}${"emit(<i>{'cart:updated'}</i>);\n".repeat(4)}`,
      'd.js': `// eslint-disable-next-line refactor-trigger/duplicate-code\n${copy('d')}// eslint-disable-next-line refactor-trigger/complex-conditional\n${nest(4)}`,
      'e.js': `// refactor-ignore duplicate-code: why\n${copy('e')}// refactor-ignore complex-conditional: why\n${nest(4)}`,
      'a.test.js': copy('e') + nest(4),
      'old/f.js': copy('f') + nest(4),
      'g.js': `// @generated\n${nest(4)}`,
    });
    cpSync(join(REPOSITORY, 'codemods/smells/metrics'), join(project.root, 'real'), { recursive: true });
    const results = await eslintIn(project, EVERY_RULE, { Engine }).lintFiles('.');
    const smells = JSON.parse((await project.run(['check', '--format', 'json'])).stdout).detected_smells;

    const places = smells.flatMap(({ type, location, other_locations: others }) =>
      [location, ...(type === 'duplicate_code' ? others : [])].map(
        (place) => `${place.replace(/-\d+$/, '')} ${type.replace('_', '-')}`,
      ),
    );
    expect(new Set(smells.map(({ type }) => type)).size).toBe(4);
    expect(placesOf(project, results)).toEqual(places.sort());
    const messages = results.flatMap((result) => result.messages.map(({ message }) => message));
    expect(messages).toEqual(expect.arrayContaining(smells.map(({ description }) => `${description}.`)));
  });
});

describe('settings and options', () => {
  const create = (settings) =>
    createProject({ '.refactorrc.json': settings, 'src/a.js': nest(4) }, { git: false });

  it('lets an option override the settings file', async () => {
    const project = create({ thresholds: { complex_conditional: { nesting_depth: 4 } } });
    expect(await lintAll(project)).toEqual([]);
    for (const options of [{ nesting_depth: 3 }, { min_severity: 'suggestion' }]) {
      expect(await lintAll(project, { 'complex-conditional': ['warn', options] })).toEqual([
        'src/a.js:1 complex-conditional',
      ]);
    }
  });

  it('heeds exclude_smells', async () => {
    expect(
      await lintAll(create({ refactorable_smells: { exclude_smells: ['complex_conditional'] } })),
    ).toEqual([]);
  });

  it('reports a fault in the settings once, as a message', async () => {
    const [{ messages }] = await eslintIn(create({ threshold: {} })).lintFiles('src');
    expect(messages).toMatchObject([{ message: expect.stringContaining('thresholds') }]);
  });

  it('refuses an unknown option', async () => {
    await expect(lintAll(create({}), { 'long-method': ['warn', { max: 5 }] })).rejects.toThrow('"max"');
  });
});

it('works on text with no file, and underlines only the first line of a smell', () => {
  const messages = new Linter().verify(copy('a') + copy('b'), plugin.configs.recommended);
  expect(messages.map(({ line, endLine }) => [line, endLine])).toEqual([
    [1, 1],
    [13, 13],
  ]);
});

it('stays silent on nesting past the limit, in the linted file or a neighbour', async () => {
  const deep = `x = ${'['.repeat(50_000)}${']'.repeat(50_000)}`;
  const project = createProject({
    'deep.js': deep,
    'sum.js': `${nest(4)}x = ${'1 +\n'.repeat(1200)}1`,
    'a.js': nest(4),
  });
  expect(placesOf(project, await eslintIn(project).lintFiles(['sum.js', 'a.js']))).toEqual([
    'a.js:1 complex-conditional',
  ]);
});

describe('duplicate-code', () => {
  it('follows unsaved text and changes on disk, as in an editor', async () => {
    const project = createProject({ 'a.js': '', 'lib/b.js': copy('b') });
    const eslint = eslintIn(project);
    const lint = async (text) =>
      (await eslint.lintText(text, { filePath: 'a.js' }))[0].messages.map(
        ({ message }) => message.split(' at ')[1],
      );

    expect(await lint('')).toEqual([]);
    expect(await lint(copy('a'))).toEqual(['lib/b.js:1-12.']);
    project.write('a.js', copy('a'));
    project.write('lib/b.js', `\n${copy('b')}`);
    expect(await lint(copy('a'))).toEqual(['lib/b.js:2-13.']);
    project.write('lib/new/c.js', copy('c'));
    expect(await lint(copy('a'))).toEqual(['lib/b.js:2-13, lib/new/c.js:1-12.']);
    rmSync(join(project.root, 'lib'), { recursive: true });
    expect(await lint(copy('a'))).toEqual([]);
  });

  it('reports every copy under --concurrency', () => {
    const built = pathToFileURL(join(REPOSITORY, 'dist/rules/plugin.js')).href;
    const names = ['a', 'b', 'c', 'd', 'e', 'f'];
    const project = createProject({
      'eslint.config.mjs': `import plugin from ${JSON.stringify(built)};\nexport default [plugin.configs.recommended];`,
      ...Object.fromEntries(names.map((name) => [`${name}.js`, copy(name)])),
    });
    const args = [join(REPOSITORY, 'node_modules/eslint/bin/eslint.js'), '--concurrency=2', '--format=json'];
    const results = JSON.parse(execFileSync(process.execPath, args, { cwd: project.root, stdio: 'pipe' }));
    expect(placesOf(project, results)).toEqual(names.map((name) => `${name}.js:1 duplicate-code`));
  });
});

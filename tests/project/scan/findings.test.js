import { describe, expect, it } from 'vitest';
import { createProject } from '../../support/project.js';
import { copy, longFunction, nest } from '../../support/smelly-code.js';
import { scan } from './support.js';

const create = (files) => createProject(files, { git: false });
const outline = ({ findings }) =>
  findings.map(({ type, span, others }) => [type, ...[span, ...others].map(({ path }) => path)].join(' '));

it('heeds min_severity, exclude_smells and the limits', async () => {
  const project = create({ 'a.js': longFunction('load', 45), 'b.js': nest(4) });
  const found = async (settings) =>
    outline(await scan(project, { settings })).filter((line) => !line.startsWith('dup'));
  expect(await found({})).toEqual(['complex_conditional b.js']);
  expect(
    await found({
      refactorable_smells: { min_severity: 'suggestion', exclude_smells: ['complex_conditional'] },
    }),
  ).toEqual(['long_method a.js']);
  expect(
    await found({ thresholds: { long_method: { lines: 44 }, complex_conditional: { nesting_depth: 4 } } }),
  ).toEqual(['long_method a.js']);
});

describe('eslint-disable comments', () => {
  it.each([
    ['// eslint-disable-next-line refactor-trigger/complex-conditional -- a parser\n%', 0],
    ['/* eslint-disable no-console, smells/complex-conditional */\n%', 0],
    ['/* eslint-disable-line refactor-trigger/complex-conditional */ %', 0],
    ['%\n/* eslint refactor-trigger/complex-conditional: "off" */', 0],
    ['/* eslint-disable refactor-trigger/complex-conditional */\n%/* eslint-enable */\n%', 1],
    ['// eslint-disable-next-line refactor-trigger/complex-conditional\n\n%', 1],
    ['// eslint-disable-next-line refactor-trigger/long-method -- not complex-conditional\n%', 1],
    ['// eslint-disable refactor-trigger/complex-conditional\n%', 1],
    ['/* eslint-disable */\n%', 1],
    ['/* eslint-disable max-depth */\n%', 0],
    ['/* eslint max-depth: 0 */\n%', 0],
    ['// oxlint-disable max-depth\n%// oxlint-enable max-depth\n%', 1],
    ['/* eslint-disable sonarjs/expression-complexity */\n%', 1],
  ])('%j leaves %i', async (text, count) => {
    expect((await scan(create({ 'a.js': text.replaceAll('%', nest(4)) }))).findings).toHaveLength(count);
  });

  it.each([
    ['// eslint-disable-next-line max-depth\n', '', 0],
    ['', ' // eslint-disable-line sonarjs/nested-control-flow', 0],
    ['', ' // NOSONAR', 0],
    ['', ' // eslint-disable-line no-console', 1],
  ])('%j and %j around the deepest block leave %i', async (above, beside, count) => {
    const text = `if (a) {\n  if (b) {\n    if (c) {\n${above}      if (d) {${beside}\n        go(); // NOSONAR\n} } } }\n`;
    expect((await scan(create({ 'a.js': text }))).findings).toHaveLength(count);
  });

  it.each([
    ['// eslint-disable-next-line max-lines-per-function\nconst f = (a) => {', 0],
    ['// biome-ignore lint/complexity/noExcessiveLinesPerFunction: a table\nconst f = (a) => {', 0],
    ['const f = (\n  a,\n  // eslint-disable-next-line sonarjs/cognitive-complexity\n) => {', 0],
    ['function f(a) { // NOSONAR', 0],
    ['function f(a) {\n  log(a); // NOSONAR', 1],
    ['/* eslint-disable complexity */\nfunction f(a) {', 1],
  ])('at the head of a long function, %j leaves %i', async (head, count) => {
    const text = longFunction('f', 60).replace(/.*/, head);
    expect((await scan(create({ 'a.js': text }))).findings).toHaveLength(count);
  });

  it('take one copy out of a clone', async () => {
    const silenced = `// eslint-disable-next-line refactor-trigger/duplicate-code\n${copy('a')}`;
    expect((await scan(create({ 'a.js': silenced, 'b.js': copy('b') }))).findings).toEqual([]);
    const { findings } = await scan(create({ 'a.js': silenced, 'b.js': copy('b'), 'c.js': copy('c') }));
    expect(findings).toMatchObject([
      {
        span: { path: 'b.js' },
        description: expect.stringMatching(/ at c.js:1-12$/),
        metrics: { copies: 2 },
      },
    ]);
  });
});

it('finds clones within a workspace package only', async () => {
  const project = create({
    'packages/a/package.json': { name: 'a' },
    'packages/a/one.js': copy('one'),
    'packages/a/esm/package.json': { type: 'module' },
    'packages/a/esm/two.js': copy('two'),
    'packages/b/package.json': { name: 'b' },
    'packages/b/three.js': copy('three'),
  });
  expect(outline(await scan(project))).toEqual(['duplicate_code packages/a/esm/two.js packages/a/one.js']);
});

it('compares the named files with the project when asked, and reports on them alone', async () => {
  const project = create({ 'a.js': copy('a') + nest(4), 'b.js': copy('b') });
  expect(outline(await scan(project, { paths: ['b.js'] }))).toEqual([]);
  expect(outline(await scan(project, { paths: ['b.js'], compareWithProject: true }))).toEqual([
    'duplicate_code a.js b.js',
  ]);
});

it('reads an overlay in place of the disk', async () => {
  const project = create({ 'changed.js': '', 'hidden.js': nest(4) });
  const overlay = new Map([
    ['changed.js', Buffer.from(nest(4))],
    ['hidden.js', null],
    ['new.js', nest(4)],
  ]);
  expect(outline(await scan(project, { overlay }))).toEqual([
    'complex_conditional changed.js',
    'complex_conditional new.js',
  ]);
});

it('gives for changed texts what a fresh scan gives, and stays as it was itself', async () => {
  const project = create({ 'a.js': copy('a'), 'b.js': copy('b'), 'c.js': nest(4) });
  const first = await scan(project);
  const before = outline(first);
  const changes = [
    { path: 'b.js', text: nest(5) },
    { path: 'c.js', text: '(' },
    { path: 'd.js', text: copy('d') },
    { path: 'd.test.js', text: nest(4) },
  ];
  const updated = first.withTexts(changes);
  for (const { path, text } of changes) project.write(path, text);

  expect(updated.findings).toEqual((await scan(project)).findings);
  expect(outline(updated)).toEqual(['duplicate_code a.js d.js', 'complex_conditional b.js']);
  expect(outline(updated.withTexts([{ path: 'a.js', text: null }]))).toEqual(['complex_conditional b.js']);
  expect(outline(first.withTexts([]))).toEqual(before);
});

import { expect, test } from 'vitest';
import { cli, cliJson } from '../support/in-process.js';
import { createProject } from '../support/project.js';
import { nestedFunction, UNGATED } from '../support/samples.js';

const NEST = nestedFunction('ship');

/** Joins the outermost if with the one inside it. */
const merge = (operator = '&&') => `function transform(file, { jscodeshift: j }, { smell }) {
  console.log('working on', smell.location);
  const root = j(file.source);
  const outer = root.find(j.IfStatement).get().node;
  const inner = outer.consequent.body[0];
  outer.test = j.logicalExpression('${operator}', outer.test, inner.test);
  outer.consequent = inner.consequent;
  return root.toSource();
}`;

function projectWith(name, transform, { codemod = {}, settings = {}, files = { 'src/a.js': NEST } } = {}) {
  const codemods = [{ smell: 'complex_conditional', transform: name, ...codemod }];
  return createProject({
    '.refactorrc.json': { ...UNGATED, codemods, ...settings },
    [name]: transform,
    ...files,
  });
}

test.each([
  ['merge.cjs', `module.exports = ${merge()}`, 'src/a.js', NEST],
  [
    'merge.mjs',
    `export default async ${merge()}`,
    'src/a.ts',
    NEST.replace('(order)', '(order: Record<string, boolean>)'),
  ],
  [
    'merge.ts',
    `export const parser: string = 'tsx';\nexport default ${merge()}`,
    'src/a.js',
    NEST.replaceAll('\n', '\r\n'),
  ],
  ['merge.js', `export default ${merge()}`, 'src/a.js', NEST],
])('%s fixes %#, keeping its line ends and stdout', async (name, transform, path, text) => {
  const project = projectWith(name, transform, {
    files: { [path]: text, 'package.json': { type: 'commonjs' } },
  });
  const { code, stdout, stderr } = await cli(project.root, 'src', '--yes', '--format=json');
  expect(JSON.parse(stdout).refactorings_applied).toMatchObject([
    { source: 'transform', pattern: 'merge', risk: 'medium', comparison: 'same' },
  ]);
  expect([code, stderr]).toEqual([0, expect.stringContaining(`working on ${path}:2-10`)]);
  expect(project.read(path)).toContain('if (order.paid && order.packed) {');
  expect(new Set(project.read(path).match(/\r?\n/g))).toEqual(new Set(text.match(/\r?\n/g)));
});

test('one that changes behaviour is turned down with no test to catch it', async () => {
  const project = projectWith('merge.cjs', `module.exports = ${merge('||')}`);
  const result = await cliJson(project.root, 'src', '--yes');
  expect(result.refactorings_applied).toMatchObject([{ source: 'codemod', comparison: null }]);
  expect(project.read('src/a.js')).not.toContain('order.paid || order.packed');
});

test.each([
  ['throws', '() => { throw new Error("no good"); }', ['t.cjs threw: no good']],
  ['returns nothing', '() => null', []],
  ['breaks the syntax', '({ source }) => source + "}"', []],
  ['leaves the smell', '({ source }) => source + "// looked at"', []],
])('after one that %s, the codemods take over', async (_, transform, warnings) => {
  const result = await cliJson(projectWith('t.cjs', `module.exports = ${transform}`).root, 'src', '--yes');
  expect(result).toMatchObject({ status: 'success', refactorings_applied: [{ source: 'codemod' }] });
  expect(result.warnings).toEqual(expect.arrayContaining(warnings));
});

test('its risk counts against --max-risk', async () => {
  const sourceAt = async (risk) => {
    const { root } = projectWith('merge.cjs', `module.exports = ${merge()}`, { codemod: { risk } });
    return (await cliJson(root, 'src', '--yes', '--max-risk', 'low')).refactorings_applied[0].source;
  };
  expect([await sourceAt('low'), await sourceAt('medium')]).toEqual(['transform', 'codemod']);
});

test.each([
  ['other.cjs', 'module.exports = () => null', 'there is no such file'],
  ['t.cjs', 'module.exports = {}', 'it does not export a function'],
  ['t.cjs', 'module.exports = (', 'Unexpected'],
])('one that cannot be loaded is an error, and nothing is edited: %#', async (name, transform, cause) => {
  const project = projectWith(name, transform, { codemod: { transform: 't.cjs' } });
  const { code, stderr } = await cli(project.root, 'src', '--yes');
  expect([code, stderr]).toEqual([2, expect.stringContaining(`Cannot load the transform t.cjs: ${cause}`)]);
  expect(project.read('src/a.js')).toBe(NEST);
});

test('a dry run shows its change; check and plan never run it', async () => {
  const { root } = projectWith('merge.cjs', `module.exports = ${merge()}`);
  expect((await cli(root, 'src', '--dry-run')).stdout).toContain('+  if (order.paid && order.packed) {');
  for (const command of ['check', 'plan'])
    expect((await cli(root, command, 'src', '--format=markdown')).stderr).toBe('');
});

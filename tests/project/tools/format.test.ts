import { expect, it } from 'vitest';
import { ProjectFormatter } from '../../../src/project/tools/format.js';
import { withLoadOrder } from '../../../src/project/tools/keep-meaning.js';
import { toolProject } from './support.js';

const format = (files, name, before, after) =>
  new ProjectFormatter(toolProject(files, [name]).root).format('a.js', before, after);

it.each([
  ['prettier', { '.prettierrc': { singleQuote: true, useTabs: true } }],
  ['@biomejs/biome', { 'biome.json': { javascript: { formatter: { quoteStyle: 'single' } } } }],
  ['oxfmt', { '.oxfmtrc.json': { singleQuote: true, useTabs: true } }],
])('%s formats the changed lines of an untidy file, and no others', async (name, files) => {
  const text = (body) => `const   untouched = {a:1}\n\nfunction f() {\n${body}\n}\n`;
  expect(await format(files, name, text('\tgo();'), text('  go( "now" )'))).toBe(text("\tgo('now');"));
});

it.each([
  ['prettier', '.prettierrc', '\r\n', '\n'],
  ['@biomejs/biome', 'biome.json', '\r\n', '\r\n'],
])('%s leaves each line the end that it has', async (name, config, first, rest) => {
  const text = (code) => `// pasted${first}start();${rest}${code}${rest}`;
  expect(await format({ [config]: {} }, name, text('go();'), text('go( 1 )'))).toBe(text('go(1);'));
});

it.each([
  ['an untidy file', 'go( 1 )\n', true],
  ['a new file', undefined, true],
  ['a tidy file', 'go(1);\n', false],
])('in %s, %j, a template stays as it is: %s', async (_, before, stays) => {
  const template = 'markdown`* a *b*`';
  const result = await format({ '.prettierrc': {} }, 'prettier', before, `go( ${template} )\n`);
  expect([result.includes(template), result.endsWith(');\n')]).toEqual([stays, true]);
});

it('takes back the order that a formatter gives to imports, where it makes a difference', () => {
  const { root, before, planned } = toolProject({ 'z.js': 'start();\n', 'm.js': 'finish();\n' });
  const imports = (names) => names.map((name) => `import { ${name} } from './${name}.js';\n`).join('');
  const after = planned({ 'a.js': `${imports(['z', 'm'])}go( 1 )\n` });
  expect(withLoadOrder(root, 'a.js', `${imports(['m', 'z'])}go(1);\n`, [before, after])).toBe(
    `${imports(['z', 'm'])}go(1);\n`,
  );
});

it('leaves formatting to nobody where Biome is only the linter', async () => {
  const files = { 'biome.json': { formatter: { enabled: false } } };
  expect(await format(files, '@biomejs/biome', undefined, 'go( 1 )')).toBe('go( 1 )');
});

it.each(['\n', '\r\n'])('gives by paragraphs what Prettier gives for the file, with %j', async (eol) => {
  const lines = (...all) => all.join(eol) + eol;
  const before = lines('start() // first', '', 'stop()', '', ';[1].map(log)');
  const after = lines(
    'start() // first',
    '',
    'function  added( ) { }',
    '',
    '',
    'stop( added )',
    '',
    ';[1].map(log)',
  );
  expect(await format({ '.prettierrc': { semi: false } }, 'prettier', before, after)).toBe(
    lines('start() // first', '', 'function added() {}', '', 'stop(added)', '', ';[1].map(log)'),
  );
});

it.each([
  ['devDependencies', "go('a');\n", 'stop("b");'],
  ['dependencies', 'go("a");\n', 'stop("b");'],
  ['dependencies', "go('a');\n", "stop('b');"],
])('with Prettier among the %s and no config, %j gains %j', async (field, before, added) => {
  const files = { 'package.json': { [field]: { prettier: '3' } } };
  expect(await format(files, 'prettier', before, `${before}\nstop('b');\n`)).toContain(added);
});

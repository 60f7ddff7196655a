import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { loadSettingsSync } from '../../../src/project/config/load-sync.js';
import { loadSettings } from '../../../src/project/config/load.js';
import { DEFAULT_SETTINGS } from '../../../src/project/config/settings.js';
import { UserError } from '../../../src/project/user-error.js';
import { cliJson } from '../../support/in-process.js';
import { createProject } from '../../support/project.js';
import { longFunction } from '../../support/samples.js';

const GIVEN = { ignore: ['src/old/**'], thresholds: { long_method: { lines: 30 } } };
const JSON_TEXT = JSON.stringify(GIVEN, null, 2);
const YAML = 'ignore:\n  - src/old/**\nthresholds:\n  long_method:\n    lines: 30 # ours\n';
const COMMENTED = `// ours\n{ "ignore": ["src/old/**",], /* a */ "thresholds": { "long_method": { "lines": 30, }, }, }`;
const EXPECTED = {
  ...DEFAULT_SETTINGS,
  ignore: ['src/old/**'],
  thresholds: { ...DEFAULT_SETTINGS.thresholds, long_method: { lines: 30, complexity: 15 } },
};

const utf16 = (text) => Buffer.from(text, 'utf16le');
const folder = (files) => createProject(files, { git: false });

describe('as people save it', () => {
  test.each([
    ['plain JSON', '.refactorrc.json', JSON_TEXT],
    ['a BOM and CRLF', '.refactorrc.json', `\uFEFF${JSON_TEXT.replaceAll('\n', '\r\n')}`],
    ['comments and trailing commas', '.refactorrc.json', COMMENTED],
    ['.jsonc', '.refactorrc.jsonc', COMMENTED],
    ['UTF-16 from PowerShell', '.refactorrc.json', utf16(`\uFEFF${JSON_TEXT}`)],
    ['UTF-16, big-endian', '.refactorrc.json', utf16(`\uFEFF${JSON_TEXT}`).swap16()],
    ['UTF-16 with no BOM', '.refactorrc.json', utf16(JSON_TEXT)],
    ['$schema', '.refactorrc.json', { $schema: './schema.json', ...GIVEN }],
    ['a Windows path', '.refactorrc.json', { ...GIVEN, ignore: ['.\\src\\old\\**'] }],
    ['a quoted number', '.refactorrc.json', { ...GIVEN, thresholds: { long_method: { lines: '30' } } }],
    [
      'an upper-case severity',
      '.refactorrc.json',
      { ...GIVEN, refactorable_smells: { min_severity: 'IMPORTANT' } },
    ],
    ['YAML', '.refactorrc.yaml', YAML],
    ['YAML in UTF-16', '.refactorrc.yml', utf16(`\uFEFF${YAML.replaceAll('\n', '\r\n')}`)],
    ['YAML with an empty section', '.refactorrc.yaml', `${YAML}llm:\n  # enabled: true\ncodemods:\n`],
    ['YAML with no ending', '.refactorrc', YAML],
    ['commented JSON with no ending', '.refactorrc', COMMENTED],
    ['under .config', '.config/refactorrc.json', JSON_TEXT],
    ['package.json with a BOM', 'package.json', `\uFEFF${JSON.stringify({ refactor: GIVEN })}`],
    ['CommonJS', 'refactor.config.cjs', `module.exports = ${JSON_TEXT};`],
    ['ESM', 'refactor.config.mjs', `export default ${JSON_TEXT};`],
    ['TypeScript', 'refactor.config.ts', `const settings: object = ${JSON_TEXT};\nexport default settings;`],
  ])('%s', async (_, name, content) => {
    const { root } = folder({ [name]: content });
    const project = { root, settings: EXPECTED, settingsFile: join(root, name), warnings: [] };
    expect(await loadSettings(root)).toEqual(project);
    expect(loadSettingsSync(root)).toEqual(project);
  });

  test.each(['', '\n', '{}', '// nothing yet\n'])('%j gives the defaults', async (content) => {
    expect((await loadSettings(folder({ '.refactorrc.json': content }).root)).settings).toEqual(
      DEFAULT_SETTINGS,
    );
  });

  test('a package.json with a BOM in the working folder does not stop the settings from loading', async () => {
    const { root } = folder({
      'package.json': '\uFEFF{}',
      '.refactorrc.json': GIVEN,
      'a.js': longFunction('mix', 35),
    });
    expect((await cliJson(root, 'check')).detected_smells).toHaveLength(1);
  });

  test('$import brings in shared settings', async () => {
    const { root } = folder({ '.refactorrc.json': { $import: 'shared.yaml' }, 'shared.yaml': YAML });
    expect((await loadSettings(root)).settings).toEqual(EXPECTED);
  });
});

describe('what is wrong is named', () => {
  test.each([
    [{ threshold: {} }, 'unknown key "threshold". Did you mean "thresholds"?'],
    [{ prerequisites: { minTestCoverage: 1 } }, 'Did you mean "prerequisites.min_test_coverage"?'],
    [{ test_command: 'x' }, 'unknown key "test_command". Did you mean "verification.test_command"?'],
    [
      { verification: { checks: [{ name: 'a', comand: 'b' }] } },
      'Did you mean "verification.checks[0].command"?',
    ],
    [
      { thresholds: { long_method: { lines: 'many' } } },
      '"thresholds.long_method.lines" must be a number, but is "many".',
    ],
    [{ thresholds: { long_method: { lines: 0 } } }, 'must be at least 1, but is 0.'],
    [{ thresholds: { long_method: { lines: 1.5 } } }, 'must be a whole number'],
    [{ prerequisites: { min_test_coverage: 101 } }, 'must be at most 100'],
    [
      { refactorable_smells: { min_severity: 'high' } },
      'must be one of "suggestion", "important", "critical"',
    ],
    [{ ignore: 'dist' }, '"ignore" must be a list'],
    [
      { verification: { checks: [{ name: 'a', command: 'b', output: '(' }] } },
      'must be a regular expression',
    ],
    [
      '{ "llm": { "model": "}" }, // "ignore": {\n "ignore": [],\n "llm": {} }',
      'gives "llm" a second time at line 3',
    ],
    ['[]', 'the top level must be an object, but is a list.'],
    ['{\n  "ignore": []\n  "llm": {}\n}', 'comma expected at line 3, column 3'],
    ['{ "ignore": ["src\\old"] }', 'invalid escape character at line 1'],
    [Buffer.from('{ "ignore": ["caf\xe9"] }', 'latin1'), 'is not UTF-8 or UTF-16 text'],
  ])('%j', async (content, message) => {
    const error = await loadSettings(folder({ '.refactorrc.json': content }).root).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(UserError);
    expect(error.message).toMatch(/^\.refactorrc\.json/);
    expect(error.message).toContain(message);
  });

  test.each([
    ['.refactorrc.yaml', 'ignore: [a\nllm: 1', /Cannot load \.refactorrc\.yaml/],
    ['refactor.config.cjs', 'throw new Error("boom")', /Cannot load refactor\.config\.cjs: boom/],
    ['refactor.config.mjs', 'export const ignore = [];', /no default export/],
    ['refactor.config.cjs', 'module.exports = Promise.resolve({})', /exports a promise/],
    [
      'refactor.config.cjs',
      'module.exports = async () => ({})',
      /top level must be an object, but is a function/,
    ],
  ])('%s: %s', async (name, content, message) => {
    await expect(loadSettings(folder({ [name]: content }).root)).rejects.toThrow(message);
  });

  test('a missing --config file', async () => {
    await expect(loadSettings(folder({}).root, 'nope.json')).rejects.toThrow(
      'Cannot read nope.json: there is no such file',
    );
  });
});

describe('where it is looked for', () => {
  test('up past a workspace package to the repository root, which is then the project root', async () => {
    const { root } = createProject({ '.refactorrc.json': GIVEN, 'packages/a/package.json': {} });
    expect(await loadSettings(join(root, 'packages/a'))).toMatchObject({ root, settings: EXPECTED });
  });

  test('never above the repository', async () => {
    const { root } = folder({ '.refactorrc.json': GIVEN, 'inner/src/a.js': '' });
    mkdirSync(join(root, 'inner/.git'));
    const project = await loadSettings(join(root, 'inner/src'));
    expect(project).toMatchObject({ root: join(root, 'inner'), settings: DEFAULT_SETTINGS });
  });

  test('with no file, the nearest package is the root', async () => {
    const { root } = createProject({
      'package.json': { scripts: { refactor: 'x' } },
      'a/package.json': {},
      'a/src/a.js': '',
    });
    expect(await loadSettings(join(root, 'a/src'))).toMatchObject({
      root: join(root, 'a'),
      settingsFile: undefined,
    });
  });

  test('a second file is not passed over in silence', async () => {
    const { root } = folder({ '.refactorrc.json': {}, '.refactorrc.yaml': YAML });
    expect((await loadSettings(root)).warnings).toEqual([
      '.refactorrc.yaml is not read, because .refactorrc.json comes first.',
    ]);
  });

  test('--config wins over the file that is found', async () => {
    const { root } = folder({ '.refactorrc.json': { ignore: ['x'] }, 'ci/strict.yaml': YAML });
    expect(await loadSettings(root, 'ci/strict.yaml')).toMatchObject({ root, settings: EXPECTED });
  });

  test.each(['export default {};', 'export default { ignore: [missing] };'])(
    'an edit to the ES module `%s` counts',
    async (first) => {
      const project = folder({ 'refactor.config.mjs': first });
      await loadSettings(project.root).catch(() => undefined);
      project.write('refactor.config.mjs', `export default ${JSON_TEXT};`);
      expect((await loadSettings(project.root)).settings).toEqual(EXPECTED);
      project.write('refactor.config.mjs', 'export default { ignore: [import.meta.url] };');
      await expect(loadSettings(project.root)).rejects.toThrow('cannot be loaded a second time');
    },
  );

  test('the synchronous form sees an edit', () => {
    const project = folder({ '.refactorrc.json': {} });
    expect(loadSettingsSync(project.root).settings).toEqual(DEFAULT_SETTINGS);
    project.write('.refactorrc.json', GIVEN);
    expect(loadSettingsSync(project.root).settings).toEqual(EXPECTED);
  });
});

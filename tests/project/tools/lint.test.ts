import { readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { suppressionChanges } from '../../../src/project/tools/bulk-suppressions.js';
import { withSafeFixes } from '../../../src/project/tools/safe-fixes.js';
import { eslintConfig, toolProject } from './support.js';

const LOOSE = 'export function same(a, b) {\n  return a == b;\n}\n';

describe('ESLint', () => {
  it('gives the conventions of each file', async () => {
    const { linter } = toolProject({
      'eslint.config.js': `export default [
        { rules: { 'max-params': 'warn', 'no-param-reassign': ['error', { props: true }], 'func-style': 'error' } },
        { files: ['old/*'], rules: { 'max-params': ['error', { max: 6 }], 'no-param-reassign': 'off', 'func-style': 0 } },
      ];`,
    });
    expect(await linter.conventionsFor('a.js')).toEqual({
      maxParameters: 3,
      noParameterReassignment: true,
      noParameterMutation: true,
      functionStyle: 'expression',
    });
    expect(await linter.conventionsFor('old/a.js')).toEqual({ maxParameters: 6 });
  });

  it('takes a breach that moves with its code for an old one, and a copy of it for a new one', async () => {
    const { added } = toolProject({ 'eslint.config.js': eslintConfig({ eqeqeq: 2 }), 'a.js': LOOSE });
    expect(await added({ 'a.js': "export * from './b.js';\n", 'b.js': LOOSE })).toEqual([]);
    expect(await added({ 'a.js': `\n${LOOSE}`, 'b.js': LOOSE })).toEqual(['b.js:2 eqeqeq']);
  });

  it('takes a breach for an old one when its function has only got a name', async () => {
    const files = {
      'eslint.config.js': eslintConfig({ 'require-await': 2 }),
      'a.js': 'on(async () => 1);\n',
    };
    const named = 'async function one() {\n  return 1;\n}\non(one);\n';
    expect(await toolProject(files).added({ 'a.js': named })).toEqual([]);
  });

  it('does not let a breach that goes pay for another that comes', async () => {
    const files = { 'eslint.config.js': eslintConfig({ 'no-unused-vars': 2 }), 'a.js': 'const a = 1;\n' };
    expect(await toolProject(files).added({ 'a.js': 'const b = 1;\n' })).toEqual(['a.js:1 no-unused-vars']);
  });

  it('counts warnings only where the lint script does', async () => {
    const files = { 'eslint.config.js': eslintConfig({ eqeqeq: 1 }) };
    const strict = { 'package.json': { type: 'module', scripts: { lint: 'eslint . --max-warnings 0' } } };
    expect(await toolProject(files).added({ 'a.js': LOOSE })).toEqual([]);
    expect(await toolProject({ ...files, ...strict }).added({ 'a.js': LOOSE })).toEqual(['a.js:2 eqeqeq']);
  });

  it('lets a planned module resolve, and no other that is missing', async () => {
    const { added } = toolProject({
      'eslint.config.js': `import { existsSync } from 'node:fs';
        const create = (context) => ({ ImportDeclaration(node) {
          if (!existsSync(new URL(node.source.value, import.meta.url))) context.report({ node, message: 'Not found' });
        } });
        const plugin = { rules: { 'no-unresolved': { create } } };
        export default [{ plugins: { import: plugin }, rules: { 'import/no-unresolved': 2 } }];`,
    });
    const text = "import { b } from './b.js';\nimport { c } from './c.js';\n";
    expect(await added({ 'a.js': text, 'b.js': 'export const b = 1;\n' })).toEqual([
      'a.js:2 import/no-unresolved',
    ]);
  });

  it('shows type-aware rules the planned text of other files', async () => {
    const { added, warnings } = toolProject(
      {
        'tsconfig.json': {
          compilerOptions: { strict: true, lib: ['es2015'], types: [], module: 'preserve' },
        },
        'eslint.config.js': `import { createRequire } from 'node:module';
          const { parser, plugin } = createRequire(import.meta.url)('typescript-eslint');
          export default [{
            files: ['*.ts'],
            languageOptions: { parser, parserOptions: { projectService: true, tsconfigRootDir: process.cwd() } },
            plugins: { ts: plugin },
            rules: { 'ts/no-floating-promises': 2 },
          }];`,
        'a.ts': 'export {};\n',
      },
      ['typescript', 'typescript-eslint'],
    );
    const texts = {
      'a.ts': "import { save } from './b';\nsave();\n",
      'b.ts': 'export async function save() {}\n',
    };
    expect(await added(texts)).toEqual(['a.ts:2 ts/no-floating-promises']);
    expect(warnings).toEqual([]);
  });
});

describe("a linter's own fixes", () => {
  async function fixed(project, texts) {
    const after = project.planned(texts);
    const rules = new Set((await project.linter.addedErrors(project.before, after)).map(({ rule }) => rule));
    return (await withSafeFixes(project.linter, rules, project.before, after)).read('a.js');
  }

  it('mend new breaches alone, and only where behaviour stays', async () => {
    const old = 'let kept = 1;\nuse(kept);\n';
    const config = eslintConfig({ 'prefer-const': 2, 'no-var': 2 });
    const project = toolProject({ 'eslint.config.js': config, 'a.js': old });
    expect(await fixed(project, { 'a.js': `${old}let added = 2;\nvar other = added;\n` })).toBe(
      `${old}const added = 2;\nvar other = added;\n`,
    );
  });

  it('take away a directive that the change left with nothing to suppress', async () => {
    const text = (operator) => `if (a) {\n  // eslint-disable-next-line eqeqeq\n  use(a ${operator} b);\n}\n`;
    const project = toolProject({ 'eslint.config.js': eslintConfig({ eqeqeq: 2 }), 'a.js': text('==') });
    expect(await fixed(project, { 'a.js': text('===') })).toBe('if (a) {\n  use(a === b);\n}\n');
  });

  it.each([
    ['export const b = 1;\n', ['b', 'z']],
    ['start();\nexport const b = 1;\n', ['z', 'b']],
  ])('sort the import of %j only if it makes no difference when it loads', async (module, order) => {
    const imports = (names) => names.map((name) => `import { ${name} } from './${name}.js';\n`).join('');
    const project = toolProject(
      {
        'biome.json': { linter: { enabled: false }, javascript: { formatter: { quoteStyle: 'single' } } },
        'a.js': imports(['z']),
        'z.js': 'export const z = 1;\n',
      },
      ['@biomejs/biome'],
    );
    expect(await fixed(project, { 'a.js': imports(['z', 'b']), 'b.js': module })).toBe(imports(order));
  });

  it.each([
    ['the code that a change writes', 'export {};\n', '{ a, z }'],
    ["the user's code, which moves from under a suppression", 'print({ z, a });\n', '{ z, a }'],
  ])('of a whole file reach or spare %s', async (_, old, keys) => {
    const project = toolProject(
      {
        'biome.json': {
          linter: { enabled: false },
          assist: { actions: { source: { useSortedKeys: 'on' } } },
        },
        'b.js': `// biome-ignore-all assist/source/useSortedKeys: column order\n${old}`,
      },
      ['@biomejs/biome'],
    );
    expect(await fixed(project, { 'a.js': 'print({ z, a });\n', 'b.js': '' })).toBe(`print(${keys});\n`);
  });
});

describe('eslint-suppressions.json', () => {
  const counts = (entries) =>
    `${JSON.stringify(Object.fromEntries(entries.map(([file, count]) => [file, { eqeqeq: { count } }])), null, 2)}\n`;
  const update = async (texts) => {
    const { linter, planned } = toolProject({
      'eslint.config.js': eslintConfig({ eqeqeq: 2 }),
      'eslint-suppressions.json': counts([
        ['a.js', 1],
        ['z.js', 4],
      ]),
      'a.js': LOOSE,
    });
    return (await suppressionChanges(linter, Object.keys(texts), planned(texts)))[0]?.text;
  };

  it('loses a breach that is gone', async () => {
    expect(await update({ 'a.js': '' })).toBe(counts([['z.js', 4]]));
  });

  it('follows a breach to another file', async () => {
    expect(await update({ 'a.js': '', 'b.js': LOOSE })).toBe(
      counts([
        ['b.js', 1],
        ['z.js', 4],
      ]),
    );
  });

  it.each(['', '<<<<<<< HEAD', '{ "a.js": null }'])('is left as it is when it holds %j', async (text) => {
    const files = {
      'eslint.config.js': eslintConfig({ eqeqeq: 2 }),
      'eslint-suppressions.json': text,
      'a.js': LOOSE,
    };
    const { linter, planned } = toolProject(files);
    expect(await suppressionChanges(linter, ['a.js'], planned({ 'a.js': '' }))).toEqual([]);
  });

  it('takes in no new breach', async () => {
    expect(await update({ 'a.js': `\n${LOOSE}`, 'b.js': LOOSE })).toBeUndefined();
  });
});

describe.each([
  {
    name: '@biomejs/biome',
    rule: 'lint/suspicious/noDoubleEquals',
    directive: '// biome-ignore lint/suspicious/noDebugger: needed',
    file: 'biome.json',
    config: {
      formatter: { enabled: false },
      linter: { rules: { complexity: { useMaxParams: { level: 'error', options: { max: 2 } } } } },
      overrides: [{ includes: ['src/**'], linter: { rules: { suspicious: { noShadow: 'error' } } } }],
    },
    bad: { linter: { rules: { suspicious: { noSuchRule: 'error' } } } },
  },
  {
    name: 'oxlint',
    rule: 'eqeqeq',
    directive: '// oxlint-disable-next-line no-debugger',
    file: '.oxlintrc.json',
    config: {
      rules: { eqeqeq: 'error', 'max-params': ['error', 2] },
      overrides: [{ files: ['src/**'], rules: { 'no-shadow': 'error' } }],
    },
    bad: { rules: 7 },
  },
])('$name', ({ name, rule, directive, file, config, bad }) => {
  it('gives conventions, and judges planned files without touching the project', async () => {
    const project = toolProject({ [file]: config, 'src/a.js': LOOSE }, [name]);
    expect(await project.linter.conventionsFor('src/a.js')).toEqual({ maxParameters: 2, noShadowing: true });
    const texts = { 'src/a.js': `${directive}\n${LOOSE}`, 'src/new/b.js': LOOSE };
    expect((await project.added(texts)).sort()).toEqual([
      'src/a.js:1 unused-suppression',
      `src/new/b.js:2 ${rule}`,
    ]);
    expect([project.read('src/a.js'), readdirSync(`${project.root}/src`)]).toEqual([LOOSE, ['a.js']]);
  });

  it('is skipped, with a warning, when its config does not load', async () => {
    const { added, warnings } = toolProject({ [file]: bad }, [name]);
    expect(await added({ 'a.js': LOOSE })).toEqual([]);
    expect(warnings).toEqual([expect.stringMatching(/config of the project does not load/)]);
  });
});

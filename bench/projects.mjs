// Real packages, set up from their npm tarballs so that their own tests run where the tarball has them.
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cached, commitAll, install, restore, unpack, writeJson } from './install.mjs';

const REACT = ['react@18.2.0', 'react-dom@18.2.0'];
const REACT_TYPES = [
  'typescript@5.4.5',
  '@types/node@20.12.7',
  '@types/react@18.2.79',
  '@types/react-dom@18.2.25',
];

function tsconfig(options) {
  const common = {
    strict: true,
    noEmit: true,
    skipLibCheck: true,
    target: 'es2020',
    module: 'esnext',
    types: ['node'],
  };
  const config = {
    compilerOptions: { ...common, ...options },
    include: ['src'],
    exclude: ['**/tests', '**/*.spec.*'],
  };
  return { 'tsconfig.json': JSON.stringify(config) };
}

/** Jest's own process notes how long it lived, so that its time can be told from ours. */
const JEST_CONFIG = `
const log = process.env.BENCH_TEST_LOG;
if (log) process.once('exit', () => require('node:fs').appendFileSync(log, process.uptime() + '\\n'));
const presets = [['@babel/preset-env', { loose: true, targets: { node: 'current' } }], '@babel/preset-typescript', '@babel/preset-react'];
module.exports = {
  transform: { '\\\\.tsx?$': ['babel-jest', { presets }] },
  testRegex: '\\\\.test\\\\.tsx$',
  testEnvironment: 'jsdom',
  moduleNameMapper: { '@tanstack/query-core': '<rootDir>/src' },
  snapshotFormat: { printBasicPrototype: true, escapeString: true },
  clearMocks: true,
};
`;

export const PROJECTS = {
  qs: {
    spec: 'qs@6.14.0',
    sources: ['lib'],
    needs: [
      ...[
        'tape@5.9.0',
        'es-value-fixtures@1.7.1',
        'for-each@0.3.5',
        'iconv-lite@0.5.2',
        'mock-property@1.1.0',
      ],
      ...[
        'has-bigints@1.1.0',
        'has-override-mistake@1.0.1',
        'has-property-descriptors@1.0.2',
        'has-proto@1.2.0',
      ],
      ...['has-symbols@1.1.0', 'object-inspect@1.13.4', 'safer-buffer@2.1.2'],
    ],
    scripts: { test: 'tape "test/**/*.js"' },
  },
  'find-my-way': {
    spec: 'find-my-way@9.3.0',
    sources: ['index.js', 'lib'],
    needs: ['proxyquire@2.1.3', 'rfdc@1.4.1'],
    scripts: { test: 'node --test test/*.test.js' },
  },
  cborg: {
    spec: 'cborg@4.2.12',
    sources: ['cborg.js', 'taglib.js', 'lib'],
    needs: ['mocha@11.7.1', 'chai@5.2.0', 'ipld-garbage@5.0.0'],
    scripts: { test: 'mocha test/test-*.js' },
  },
  'query-core': {
    spec: '@tanstack/query-core@4.36.1',
    sources: ['src'],
    needs: [
      ...[
        'jest@29.7.0',
        'jest-environment-jsdom@29.7.0',
        'typescript@4.7.4',
        '@types/node@17.0.45',
        ...REACT,
      ],
      ...['env', 'typescript', 'react'].map((preset) => `@babel/preset-${preset}@7.24.7`),
      ...['@testing-library/react@14.3.1', '@testing-library/jest-dom@5.17.0'],
    ],
    files: { 'jest.config.cjs': JEST_CONFIG, ...tsconfig({ moduleResolution: 'node' }) },
    scripts: { test: 'jest', typecheck: 'tsc' },
  },
  'react-calendar': {
    spec: 'react-calendar@4.8.0',
    sources: ['src'],
    needs: [
      ...[...REACT, ...REACT_TYPES, '@types/warning@3.0.3', '@types/prop-types@15.7.12'],
      ...['vitest@3.2.4', 'vite@6.3.5', 'happy-dom@12.10.3'],
      ...['@testing-library/react@16.0.1', '@testing-library/dom@10.4.0', '@testing-library/jest-dom@6.4.2'],
    ],
    files: {
      'vitest.config.mjs': "export default { test: { setupFiles: '@testing-library/jest-dom/vitest' } };",
      ...tsconfig({ moduleResolution: 'bundler', jsx: 'react', esModuleInterop: true }),
    },
    scripts: { test: 'vitest run --globals --environment=happy-dom --pool=vmThreads', typecheck: 'tsc' },
  },
  'redux-toolkit': {
    spec: '@reduxjs/toolkit@2.2.7',
    sources: ['src'],
    needs: [...REACT, ...REACT_TYPES, 'react-redux@9.1.2', 'immer@10.1.1'],
    files: tsconfig({
      moduleResolution: 'bundler',
      jsx: 'react-jsx',
      lib: ['esnext', 'dom', 'dom.iterable'],
      paths: { '@reduxjs/toolkit': ['./src'], '@reduxjs/toolkit/*': ['./src/*'], '@internal/*': ['./src/*'] },
    }),
    scripts: { typecheck: 'tsc' },
  },
  // These ship no tests, so only the count is taken.
  express: { spec: 'express@4.21.2', sources: ['lib'] },
  semver: { spec: 'semver@7.6.3', sources: ['classes', 'functions', 'internal', 'ranges'] },
  ws: { spec: 'ws@8.18.0', sources: ['lib'] },
};

const ESLINT_CONFIG = `
import tseslint from 'typescript-eslint';
const rules = {
  '@typescript-eslint/consistent-type-imports': 2,
  '@typescript-eslint/explicit-function-return-type': [2, { allowExpressions: true }],
  '@typescript-eslint/no-shadow': 2,
  'max-params': [2, 4],
  'no-param-reassign': 2,
};
const own = { languageOptions: { parserOptions: { projectService: true } }, rules };
export default [{ ignores: ['**/*.test.ts', 'src/fixtures'] }, ...tseslint.configs.recommendedTypeChecked, own];
`;

const HOUSE_TOOLS = [
  'typescript@5.9.3',
  'eslint@9.39.5',
  'typescript-eslint@8.74.0',
  'prettier@3.10.2',
  '@types/node@22.18.0',
];

/** An application with very long functions, under a type-aware linter and a formatter. */
export const APPLICATION = {
  spec: 'mcp-proxy@6.7.19',
  needs: [
    ...['client@2.6.0', 'server@2.6.0', 'core@2.6.0', 'node@2.1.2', 'server-legacy@2.5.0'].map(
      (name) => `@modelcontextprotocol/${name}`,
    ),
    ...['pipenet@1.4.3', 'eventsource@4.1.1', 'yargs@17.7.3'],
    ...['@types/yargs@17.0.35', '@types/express@5.0.6'],
    ...HOUSE_TOOLS,
  ],
  files: {
    'eslint.config.mjs': ESLINT_CONFIG,
    'tsconfig.json': JSON.stringify({
      compilerOptions: {
        strict: true,
        noEmit: true,
        skipLibCheck: true,
        target: 'esnext',
        module: 'nodenext',
        lib: ['esnext'],
        types: ['node'],
      },
      include: ['src'],
      exclude: ['**/*.test.ts', 'src/fixtures'],
    }),
  },
};

function underHouseRules(spec, needs, options) {
  const files = {
    'eslint.config.mjs': ESLINT_CONFIG,
    ...tsconfig({ moduleResolution: 'bundler', ...options }),
  };
  return { spec, sources: ['src'], needs: [...HOUSE_TOOLS, ...needs], files };
}

/** A server, a command line and a React panel, each under the same lint rules. */
export const APPLICATIONS = {
  'mcp-proxy': { ...APPLICATION, sources: ['src'] },
  'assistant-ui': underHouseRules(
    'assistant-ui@0.0.113',
    ['cli-progress@3.11.6', 'cross-spawn@6.0.6', 'debug@4.1.13', 'jscodeshift@17.3.0', 'semver@7.8.0'].map(
      (name) => `@types/${name}`,
    ),
    { target: 'esnext' },
  ),
  'network-panel': underHouseRules(
    '@rozenite/network-activity-plugin@2.1.0',
    [
      ...['react@19.2.3', 'react-dom@19.2.3', '@types/react@19.2.18', '@types/react-dom@19.2.7'],
      ...['dropdown-menu@2.3.1', 'scroll-area@1.4.5', 'separator@1.2.4', 'slot@1.5.4', 'tabs@1.2.6'].map(
        (name) => `@radix-ui/react-${name}`,
      ),
      ...[
        '@floating-ui/react@0.26.28',
        '@tanstack/react-table@8.21.3',
        'lucide-react@0.460.0',
        'zustand@5.1.1',
      ],
      ...[
        'react-json-tree@0.20.1',
        'react-virtuoso@4.18.24',
        'class-variance-authority@0.7.1',
        'proxy-memoize@3.0.1',
      ],
    ],
    { jsx: 'react-jsx' },
  ),
};

/** The project as a repository with one commit. */
export function prepareProject(name, recipe = PROJECTS[name]) {
  const { spec, needs = [], files = {}, scripts = {} } = recipe;
  const root = cached(name, recipe, (folder) => {
    unpack(spec, folder);
    const manifest = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    writeJson(join(folder, 'package.json'), { ...manifest, scripts, devDependencies: {} });
    for (const built of ['dist', 'build']) rmSync(join(folder, built), { recursive: true, force: true });
    for (const [file, text] of Object.entries(files)) writeFileSync(join(folder, file), text);
    if (needs.length > 0) install(folder, ['--save-dev', ...needs]);
    commitAll(folder);
  });
  restore(root);
  return root;
}

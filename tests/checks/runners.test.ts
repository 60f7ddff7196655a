import { execSync } from 'node:child_process';
import { mkdirSync, realpathSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { gateCodes, shop, smelly, suite } from '../session/support.js';
import { REPOSITORY } from '../support/project.js';

const INSTALLED = realpathSync(join(REPOSITORY, 'node_modules'));

function install(project, ...names) {
  for (const name of names) {
    mkdirSync(dirname(project.path(`node_modules/${name}`)), { recursive: true });
    symlinkSync(join(INSTALLED, name), project.path(`node_modules/${name}`));
  }
}

// The comment moves every offset, so that a reader of transformed code would hit the wrong lines.
const SOURCE = `// größe 🙂 ${'.'.repeat(90)}\n${smelly('used')}\n${smelly('unused')}`;
const CALLS = `for (const count of [0, 1, 2, 3, 4]) {
    used(Object.fromEntries(['paid', 'packed', 'labelled', 'insured'].slice(0, count).map((key) => [key, true])));
  }`;

function projectWith(script, header, { commonjs = false, end = '', files = {} } = {}) {
  const load = commonjs ? "const { used } = require('./src/a.js');" : "import { used } from './src/a.js';";
  return shop({
    names: [],
    settings: { verification: { test_command: script }, prerequisites: { min_test_coverage: 40 } },
    files: {
      'package.json': { name: 'shop', type: commonjs ? 'commonjs' : 'module' },
      'src/a.js': commonjs
        ? `${SOURCE.replaceAll('export ', '')}module.exports = { used, unused };\n`
        : SOURCE,
      'a.test.js': `${header}\n${load}\ntest('status', (${end && 't'}) => {\n  ${CALLS}\n  ${end}\n});\n`,
      ...files,
    },
  });
}

function expectHonest(result) {
  const evidence = Object.fromEntries(
    result.refactorings_applied.map((entry) => [entry.subject, entry.evidence]),
  );
  expect(evidence, JSON.stringify([result.message, result.details])).toEqual({
    used: 'tested',
    unused: 'untested',
  });
  expect(result.verification).toMatchObject({ test_runs: 2, tests_passed: true, behavior_preserved: null });
  expect(result.verification.coverage['src/a.js']).toBeGreaterThanOrEqual(50);
  expect(result.verification.coverage['src/a.js']).toBeLessThan(60);
}

describe('evidence tells a function that ran from one that did not', () => {
  it('under node:test', async () => {
    expectHonest(await projectWith('node --test a.test.js', "import test from 'node:test';").refactor());
  });

  it('under tape', async () => {
    const project = projectWith('tape a.test.js', "const test = require('tape');", {
      commonjs: true,
      end: 't.pass(); t.end();',
    });
    install(project, 'tape', '.bin/tape');
    expectHonest(await project.refactor());
  });

  it('under mocha', async () => {
    const project = projectWith('mocha a.test.js', 'const test = it;');
    install(project, '.bin/mocha');
    expectHonest(await project.refactor());
  });

  it('under jest, in the middle of a script, with coverage settings of its own', async () => {
    const files = {
      'jest.config.json': { coverageThreshold: { global: { lines: 100 } }, testMatch: ['**/a.test.js'] },
    };
    const project = projectWith('jest --coverageDirectory theirs && echo done', '', {
      commonjs: true,
      files,
    });
    install(project, '.bin/jest');
    expectHonest(await project.refactor());
    expect(project.exists('theirs')).toBe(false);
  });

  it('under jest, when a script that it calls sets NODE_OPTIONS itself', async () => {
    const files = { 'unit.sh': 'NODE_OPTIONS=--experimental-vm-modules jest --runTestsByPath a.test.js' };
    const project = projectWith('sh unit.sh', '', { files });
    install(project, '.bin/jest');
    expectHonest(await project.refactor());
  });

  it('under vitest with threads, where V8 alone would say 100%, in a project, under thresholds', async () => {
    const coverage = { thresholds: { 100: true, perFile: true, 'src/**': { functions: 90 } } };
    const projects = [{ test: { name: 'unit', pool: 'threads', globals: true } }];
    const files = {
      'vitest.config.js': `export default ${JSON.stringify({ test: { coverage, projects } })};`,
    };
    const project = projectWith('vitest run --coverage.thresholds.lines 99', '', { files });
    install(project, '.bin/vitest', 'vitest', '@vitest/coverage-v8');
    expectHonest(await project.refactor());
  });
});

describe('unknown coverage', () => {
  it('names the command that installs the provider for this vitest', async () => {
    const vitest = {
      'node_modules/vitest/package.json': { version: '3.2.4' },
      'node_modules/vitest/vitest.mjs': "console.log('      Tests  1 passed (1)');",
    };
    const result = await projectWith('node node_modules/vitest/vitest.mjs', '', {
      files: { ...vitest, 'pnpm-lock.yaml': '' },
    }).refactor();
    expect(gateCodes(result)).toEqual(['unknown-coverage']);
    expect(result.recommendation).toMatch(/`pnpm add -D @vitest\/coverage-v8@3.2.4`.*--min-coverage 0/);
  });

  it('is what a loader that transforms without a source map gives', async () => {
    const hook =
      "const { readFileSync } = require('fs');\nrequire.extensions['.js'] = (module, file) => module._compile(`/* transformed */ ${readFileSync(file)}`, file);\nglobal.test = (_, body) => body();\n";
    const result = await projectWith('node -r ./hook.cjs a.test.js', '', {
      commonjs: true,
      files: { 'hook.cjs': hook },
    }).refactor();
    expect([gateCodes(result), result.message]).toEqual([
      ['unknown-coverage'],
      expect.stringContaining('no source map'),
    ]);
  });
});

describe('tests that import a build', () => {
  // A build that moves every line down by one, with or without a source map.
  const BUILD = `import fs from 'node:fs';
const text = fs.readFileSync('src/a.js', 'utf8');
const lines = text.split('\\n');
const digit = (value) => 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdef'[value < 0 ? 1 - 2 * value : 2 * value];
let column = 0;
const mappings = lines.map((line, index) => {
  const indent = line.length - line.trimStart().length;
  const segment = digit(indent) + 'A' + digit(index === 0 ? 0 : 1) + digit(indent - column);
  column = indent;
  return segment;
});
const map = { version: 3, sources: ['../src/a.js'], names: [], mappings: ';' + mappings.join(';') };
if (process.argv.includes('content')) map.sourcesContent = [text];
const comment = '//# source' + 'MappingURL=data:application/json;base64,' + Buffer.from(JSON.stringify(map)).toString('base64');
fs.mkdirSync('dist', { recursive: true });
fs.writeFileSync('dist/a.js', '// built\\n' + text + (process.argv.includes('map') ? comment : ''));
`;

  async function built(buildArgs, { rebuilds, minimum = 70 }) {
    const build = `node build.js ${buildArgs}`;
    const test_command = rebuilds ? `${build} && node test.js` : 'node test.js';
    const files = {
      'build.js': BUILD,
      'test.js': suite(['dist/a.js']),
      '.gitignore': 'node_modules\ndist\n',
    };
    const project = shop({
      files,
      settings: { verification: { test_command }, prerequisites: { min_test_coverage: minimum } },
    });
    execSync(build, { cwd: project.root });
    return { project, result: await project.refactor() };
  }

  it('are evidence through its source map, when the test command remakes it', async () => {
    expect((await built('map', { rebuilds: true })).result.refactorings_applied).toMatchObject([
      { evidence: 'tested' },
    ]);
  });

  it.each(['', 'map', 'map content'])(
    'are named when it is stale (%s), and no change is blamed or kept',
    async (buildArgs) => {
      const { project, result } = await built(buildArgs, { rebuilds: false });
      expect([gateCodes(result), result.refactorings_reverted]).toEqual([['stale-build'], []]);
      expect([result.message, project.read('src/a.js')]).toEqual([
        expect.stringContaining('dist/a.js, a stale build'),
        smelly('status0'),
      ]);
    },
  );

  it('are named under jest too, which follows the stale map', async () => {
    const files = {
      'package.json': { name: 'shop' },
      'src/a.js': `${smelly('used').replace('export ', '')}module.exports = { used };\n`,
      'build.mjs': BUILD,
      'a.test.js': `const { used } = require('./dist/a.js');\ntest('status', () => {\n  ${CALLS}\n});\n`,
      '.gitignore': 'node_modules\ndist\n',
    };
    const project = projectWith('jest --runTestsByPath a.test.js', '', { files });
    install(project, '.bin/jest');
    execSync('node build.mjs map content', { cwd: project.root });
    const result = await project.refactor();
    expect([gateCodes(result), result.smells_fixed]).toEqual([['stale-build'], 0]);
  });

  it('are no proof under --min-coverage 0 either', async () => {
    const { result } = await built('map content', { rebuilds: false, minimum: 0 });
    expect(result).toMatchObject({
      refactorings_applied: [{ evidence: 'untested' }],
      warnings: [expect.stringContaining('stale build')],
    });
  });
});

import { describe, expect, it } from 'vitest';
import { cli, cliJson } from '../support/in-process.js';
import { codesOf, differences, gateCodes, keptFiles, shop, smelly, stateOf } from './support.js';

async function expectShut(project, codes, ...args) {
  const before = stateOf(project);
  const { code, stdout } = await cli(project.root, '--yes', '--format', 'json', ...args);
  const result = JSON.parse(stdout);
  expect(result).toMatchObject({ status: 'error', error_type: 'prerequisite_failure', smells_fixed: 0 });
  expect(gateCodes(result)).toEqual(codes);
  expect(result.verification.behavior_preserved).toBeNull();
  expect(result.recommendations[0].steps.join(' ')).toMatch(/src\/\w+\.js:\d+/);
  expect([code, differences(project, before)]).toEqual([1, []]);
  return result;
}

describe('a run that only reports', () => {
  it.each([
    ['has no approval', {}, [], 'needs-approval'],
    ['is disabled', { refactoring_trigger: { enabled: false } }, ['--yes'], 'disabled'],
    ['finds nothing that pays', {}, ['--yes', '--min-roi', '500'], 'low-roi'],
  ])('%s, and runs no tests', async (_, settings, args, reason) => {
    const project = shop({ settings });
    const before = stateOf(project);
    const { code, stdout } = await cli(project.root, ...args, '--format', 'json');
    const result = JSON.parse(stdout);
    expect(result).toMatchObject({ status: 'not_invoked', verification: { tests_passed: null } });
    expect(result.recommendations).toMatchObject([{ code: reason, fix: { risk: 'low' } }]);
    expect([code, project.testRuns(), differences(project, before)]).toEqual([1, 0, []]);
  });

  it('exits 0 when nothing reaches the severity', async () => {
    const project = shop();
    expect((await cli(project.root, '--yes', '--min-severity', 'critical')).code).toBe(0);
    expect(project.testRuns()).toBe(0);
  });
});

describe('deferral', () => {
  const evil = `${smelly('risky')}const calculate = (text) => eval(text);\n`;
  const eslint = "export default [{ rules: { 'no-eval': 'error', 'no-unused-vars': 'error' } }];\n";

  it('leaves a file with a blocking ESLint error, and fixes the others', async () => {
    const files = {
      'eslint.config.js': eslint,
      'src/b.js': evil,
      'src/a.js': `${smelly('a')}const unused = 1;\n`,
    };
    const result = await cliJson(shop({ names: ['a', 'b'], files }).root, '--yes');
    expect(keptFiles(result)).toEqual(['src/a.js']);
    expect(result.recommendations).toMatchObject([
      { code: 'deferred', reason: expect.stringMatching(/fix this first: no-eval at src\/b.js:13/) },
    ]);
  });

  it('takes the blocking rules from the settings', async () => {
    const files = { 'eslint.config.js': eslint, 'src/a.js': `${smelly('a')}const unused = 1;\n` };
    const project = shop({ files, settings: { prerequisites: { blocking_rules: ['no-unused-*'] } } });
    expect(codesOf(await cliJson(project.root, '--yes'))).toEqual(['deferred']);
    expect(project.testRuns()).toBe(0);
  });

  it('warns of an ESLint config that does not load, and goes on', async () => {
    const result = await cliJson(
      shop({ files: { 'eslint.config.js': "import 'not-installed';\n" } }).root,
      '--yes',
    );
    expect(result.smells_fixed).toBe(1);
    expect(result.warnings.join()).toMatch(/ESLint config .* does not load/);
  });

  it('leaves files with an error in --findings, but not with a warning or a suppressed one', async () => {
    const at = (uri) => [{ physicalLocation: { artifactLocation: { uri }, region: { startLine: 2 } } }];
    const results = [
      { ruleId: 'sql', message: { text: 'Injection' }, locations: at('file:///ci/work/src/a.js') },
      { ruleId: 'sql', level: 'warning', locations: at('src/b.js') },
      { ruleId: 'sql', suppressions: [{ kind: 'inSource' }], locations: at('src/c.js') },
      { ruleId: 'xss', level: 'error', locations: at('src%5Cd.js') },
    ];
    const tool = {
      driver: { name: 'scanner', rules: [{ id: 'sql', defaultConfiguration: { level: 'error' } }] },
    };
    const project = shop({
      names: ['a', 'b', 'c', 'd'],
      files: { 'f.sarif': { runs: [{ tool, results }] } },
    });
    const preview = await cliJson(project.root, '--dry-run', '--findings', 'f.sarif');
    expect(codesOf(preview)).toEqual(['deferred', 'deferred']);
    const result = await cliJson(project.root, '--yes', '--findings', 'f.sarif');
    expect(keptFiles(result)).toEqual(['src/b.js', 'src/c.js']);
    expect(codesOf(result)).toEqual(['deferred', 'deferred']);
    expect(await cli(shop().root, '--yes', '--findings', 'package.json')).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/not a SARIF report/),
    });
  });
});

describe('prerequisites', () => {
  it('needs git', async () => {
    await expectShut(shop({ git: false }), ['no-version-control']);
  });

  it('honours protected branches and paths', async () => {
    await expectShut(shop({ settings: { prerequisites: { protected_branches: ['ma*'] } } }), [
      'protected-branch',
    ]);
    await expectShut(shop({ settings: { prerequisites: { protected_paths: ['src/'] } } }), [
      'protected-path',
    ]);
    const partly = shop({ names: ['a', 'b'], settings: { prerequisites: { protected_paths: ['**/a.js'] } } });
    expect(keptFiles(await cliJson(partly.root, '--yes'))).toEqual(['src/b.js']);
  });

  it.each([
    [['m*', '!main'], false],
    [['release/*', '!release/next'], false],
    [['!refactor/*'], true],
    [['!refactor/*', '!main'], false],
    [['!(refactor|fix)'], true],
  ])('reads the protected branches %j', async (patterns, isProtected) => {
    const project = shop({ settings: { prerequisites: { protected_branches: patterns } } });
    expect((await cliJson(project.root, '--yes')).smells_fixed).toBe(isProtected ? 0 : 1);
  });

  it('needs passing tests, and shows how they fail', async () => {
    const result = await expectShut(shop({ extra: 'fail();' }), ['tests-failing']);
    expect(result.details).toMatchObject({
      failing_tests: 1,
      test_output: expect.stringContaining('not ok 1'),
    });
    expect(result.verification.tests_passed).toBe(false);
  });

  it("needs a test command, which npm's placeholder is not", async () => {
    const scripts = { test: 'echo "Error: no test specified" && exit 1' };
    const files = { 'package.json': { type: 'module', scripts } };
    await expectShut(shop({ files, settings: { verification: { test_command: null } } }), ['no-tests']);
  });

  it('needs coverage of the affected file, unless the minimum is 0', async () => {
    const project = shop({ files: { 'src/alone.js': smelly('alone') } });
    const result = await expectShut(project, ['low-coverage'], 'src/alone.js');
    expect(result.message).toMatch(/src\/alone.js is 0%, under the 70%/);
    const forced = await cliJson(project.root, '--yes', '--min-coverage', '0');
    expect(forced.refactorings_applied.map(({ evidence }) => evidence).sort()).toEqual([
      'tested',
      'untested',
    ]);
    expect(forced.verification).toMatchObject({ tests_passed: true, behavior_preserved: null });
  });

  it('shuts on unknown coverage, and names the way round', async () => {
    const project = shop({ settings: { verification: { test_command: 'test -f package.json' } } });
    expect((await expectShut(project, ['unknown-coverage'])).recommendation).toContain('--min-coverage 0');
    const forced = await cliJson(project.root, '--yes', '--min-coverage', '0');
    expect(forced.refactorings_applied).toMatchObject([{ evidence: 'unknown', changed_lines: null }]);
  });

  it('reads a saved coverage file for the gate, but takes no evidence from it', async () => {
    const lcov = (hits) => `SF:C:\\ci\\shop\\src\\a.js\r\nDA:2,1\r\nDA:3,${hits}\r\nend_of_record\r\n`;
    const verification = { test_command: 'test -f package.json', coverage_file: 'lcov.info' };
    const project = shop({ settings: { verification }, files: { 'lcov.info': lcov(0) } });
    expect((await expectShut(project, ['low-coverage'])).verification.coverage).toEqual({ 'src/a.js': 50 });
    project.write('lcov.info', Buffer.from(`\uFEFF${lcov(3)}`, 'utf16le'));
    expect((await cliJson(project.root, '--yes')).refactorings_applied).toMatchObject([
      { evidence: 'unknown' },
    ]);
  });

  it('reports every failure at once, each with its remedy', async () => {
    const prerequisites = { protected_paths: ['src/b.js'] };
    const project = shop({ git: false, names: ['a', 'b'], extra: 'fail();', settings: { prerequisites } });
    const result = await expectShut(project, ['no-version-control', 'protected-path', 'tests-failing']);
    for (const { remedy } of result.details.prerequisites) expect(remedy).toMatch(/\w+ \w+/);
  });

  it('rests on static checks when tests are not required and fail', async () => {
    const project = shop({ extra: 'fail();', settings: { prerequisites: { require_tests_passing: false } } });
    const result = await cliJson(project.root, '--yes');
    expect(result.refactorings_applied).toMatchObject([{ evidence: 'static' }]);
    expect(result.verification).toMatchObject({ tests_passed: null, behavior_preserved: null });
    expect(project.testRuns()).toBe(2);
  });
});

it('a test script that only echoes shuts the gate, also when the settings name it', async () => {
  const project = shop({
    settings: { verification: { test_command: 'npm test' }, prerequisites: { min_test_coverage: 0 } },
    files: { 'package.json': { type: 'module', scripts: { test: 'echo no tests yet' } } },
  });
  expect(gateCodes(await project.refactor())).toEqual(['tests-empty']);
});

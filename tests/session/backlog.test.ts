import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readIssues } from '../../src/project/reports/issues.js';
import { code } from '../support/codemod.js';
import { cli, cliJson } from '../support/in-process.js';
import { createProject } from '../support/project.js';
import { nestedFunction, UNGATED } from '../support/samples.js';

const complexity = (value, limit) =>
  `Refactor this function to reduce its Cognitive Complexity from ${value} to the ${limit} allowed.`;
const sonar = (key, path, line, message, more = {}) => ({
  key,
  rule: 'javascript:S3776',
  component: `org:app:${path}`,
  textRange: { startLine: line },
  status: 'OPEN',
  message,
  ...more,
});

const SETTINGS = {
  ...UNGATED,
  refactorable_smells: { exclude_smells: ['duplicate_code'], min_severity: 'critical' },
};
/** Each scores 10, and nests four deep. */
const FILES = Object.fromEntries(
  ['a', 'b', 'c', 'd'].map((name) => [`src/${name}.js`, nestedFunction(`${name}Status`)]),
);

test("Sonar's export is the work to do, at its own limit, and each issue gets an answer", async () => {
  const issues = [
    sonar('fixed', 'src/a.js', 1, complexity(10, 8)),
    sonar('counted otherwise', 'src/b.js', 1, complexity(12, 8)),
    sonar('accepted', 'src/c.js', 1, complexity(10, 8), { status: 'RESOLVED', resolution: 'WONTFIX' }),
    sonar('stale', 'src/c.js', 40, complexity(10, 8)),
    sonar('gone', 'src/gone.js', 1, complexity(10, 8)),
    sonar('test', 'tests/e.js', 1, complexity(10, 8)),
    sonar('protected', 'src/d.js', 1, complexity(10, 8)),
    sonar('comment', 'src/a.js', 2, 'Remove this commented out code.', { rule: 'javascript:S125' }),
  ];
  const project = createProject({
    ...FILES,
    'tests/e.js': FILES['src/a.js'],
    '.refactorrc.json': {
      ...SETTINGS,
      prerequisites: { ...UNGATED.prerequisites, protected_paths: ['src/d.js'] },
    },
    'sonar.json': { paging: { total: 10 }, issues },
  });
  const listed = await cliJson(project.root, 'check', '--issues', 'sonar.json');
  expect(listed.detected_smells.map(({ subject }) => subject)).toEqual(['aStatus', 'bStatus', 'dStatus']);
  expect(listed.warnings).toEqual([
    expect.stringContaining('lacks 2 issues'),
    expect.stringContaining('3 issues of sonar.json'),
  ]);

  const { stdout } = await cli(project.root, '--issues', 'sonar.json', '--dry-run', '--format', 'markdown');
  expect(stdout).toContain(
    '7 issues in the list: 1 would be closed, 1 to be confirmed, 4 open, 1 of other rules.',
  );
  expect(stdout).toMatch(/`src\/a.js:1` *\| `javascript:S3776` *\| would be closed/);

  const result = await cliJson(project.root, '--issues', 'sonar.json', '--yes');
  expect(result.issues.map(({ key, status, reason }) => [key, status, reason])).toEqual([
    ['fixed', 'closed', undefined],
    ['counted otherwise', 'unknown', expect.stringContaining('sonar-legacy')],
    ['stale', 'open', expect.stringContaining('older than the code')],
    ['gone', 'open', 'The project has no such file.'],
    ['test', 'open', expect.stringContaining('test code')],
    ['protected', 'open', expect.stringContaining('protected')],
    ['comment', 'other_rule', undefined],
  ]);
  expect(project.git('diff', '--name-only')).toBe('src/a.js\nsrc/b.js\n');
});

test('an issue that is made smaller, but not small enough, stays open', async () => {
  const project = createProject({
    ...FILES,
    '.refactorrc.json': SETTINGS,
    'sonar.json': [sonar('a', 'src/a.js', 1, complexity(10, 1))],
  });
  const { issues, refactorings_applied: applied } = await cliJson(
    project.root,
    '--issues',
    'sonar.json',
    '--dry-run',
    '--eager',
  );
  expect([applied.length, issues[0].status]).toEqual([1, 'open']);
});

test("ESLint's JSON and SARIF serve too, and --findings still defers a file for an error of another kind", async () => {
  const project = createProject({ ...FILES, '.refactorrc.json': SETTINGS });
  const deep = {
    ruleId: 'max-depth',
    line: 5,
    message: 'Blocks are nested too deeply (4). Maximum allowed is 3.',
  };
  project.write('eslint.json', [{ filePath: join(project.root, 'src/a.js'), messages: [deep] }]);
  const { stderr } = await cli(project.root, '--issues', 'eslint.json', '--dry-run');
  expect(stderr).toContain('- src/a.js:5 max-depth: would be closed.');

  const resultAt = (uri, ruleId, text) => ({
    ruleId,
    level: 'error',
    message: { text },
    locations: [{ physicalLocation: { artifactLocation: { uri }, region: { startLine: 1 } } }],
  });
  const results = [
    ...['src/a.js', 'src/b.js'].map((uri) =>
      resultAt(uri, 'sonarjs/cognitive-complexity', complexity(10, 8)),
    ),
    resultAt('src/b.js', 'js/sql-injection', 'Unsafe query.'),
  ];
  project.write('all.sarif', { version: '2.1.0', runs: [{ results }] });
  const { issues } = await cliJson(project.root, '--issues', 'all.sarif', '--findings', 'all.sarif', '--yes');
  expect(issues.map(({ status }) => status)).toEqual(['closed', 'open', 'other_rule']);
  expect(issues[1].reason).toContain('js/sql-injection');
});

test('reads several pages, and names what is no list of issues', () => {
  const page = (key) => ({
    total: 2,
    issues: [sonar(key, 'x', 1, '')],
    components: [{ key: 'org:app:x', path: 'a:b.js' }],
  });
  expect(readIssues([page('a'), page('b')], 'f')).toMatchObject({
    issues: [{ path: 'a:b.js' }, { key: 'b' }],
    missing: 0,
  });
  expect(readIssues([], 'f').issues).toEqual([]);
  expect(() => readIssues({ errors: [{ msg: 'Insufficient privileges' }] }, 'f')).toThrow(
    /Insufficient privileges/,
  );
  for (const other of [{}, null, 3, [1]])
    expect(() => readIssues(other, 'f')).toThrow('f is no list of issues.');
});

test('with the legacy counting, a function is relieved of the callbacks that it pays for', async () => {
  const text = code`
    export function summarise(orders, options) {
      if (!orders) return [];
      // Label the orders
      const labels = orders.map((order) => {
        if (order.paid || order.free) {
          return order.express ? 'express' : 'standard';
        }
        if (order.cancelled) {
          return order.refunded ? 'refunded' : 'cancelled';
        }
        return order.late ? 'overdue' : 'waiting';
      });
      if (options.sorted) labels.sort();
      if (options.reversed) labels.reverse();
      for (const label of labels) {
        if (options.log) options.log(label);
      }
      console.log(labels.length, options.title);
      return labels;
    }
  `;
  const project = createProject({
    'a.js': text,
    '.refactorrc.json': { ...UNGATED, thresholds: { counting: 'sonar-legacy' } },
    'sonar.json': [sonar('a', 'a.js', 1, complexity(19, 15))],
  });
  const { issues } = await cliJson(project.root, '--issues', 'sonar.json', '--dry-run', '--eager');
  expect(issues.map(({ status, reason }) => reason ?? status)).toEqual(['would_close']);
});

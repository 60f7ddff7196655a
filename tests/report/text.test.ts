import { stripVTControlCharacters } from 'node:util';
import { expect, test } from 'vitest';
import { DEFAULT_SETTINGS } from '../../src/project/config/settings.js';
import { reportOfRun } from '../../src/report/from-run.js';
import { renderGithub } from '../../src/report/github.js';
import { renderMarkdown } from '../../src/report/markdown.js';
import { renderText } from '../../src/report/text.js';

const PIPE = { width: Infinity, color: false, verbose: false };

function smell(name, multiplier = 4.5) {
  return {
    id: name,
    smell: 'long_method',
    location: `src/${name}.js:1-75`,
    other_locations: [],
    subject: name,
    severity: 'important',
    description: `${name} has 75 lines (limit 50)`,
    metrics_before: { lines: 75, complexity: 9, parameters: 1 },
    worst: { metric: 'lines', value: 75, limit: 50 },
    roi: { multiplier, hours_saved_per_year: 0.75, minutes_invested: 10, commits_last_year: 1 },
  };
}

const left = (name) => ({
  ...smell(name),
  reason: 'It uses `arguments` in every part that could be moved out.',
  steps: ['Move lines 4-30 to `readAll`.'],
});
const reverted = (name) => ({
  ...smell(name),
  pattern: 'extract_method',
  reason: '1 test failed.',
  reproduce: 'git apply x.patch && npm test',
  output: '\x1b[31mnot ok 3\x1b[39m\n',
  diff: '',
});
const kept = (name) => ({
  ...smell(name),
  pattern: 'extract_method',
  risk: 'low',
  source: 'codemod',
  evidence: 'untested',
  changed_lines: { run: 7, total: 9 },
  methods_extracted: ['readBody'],
  metrics_after: { lines: 31, complexity: 4, parameters: 1 },
  resolved: true,
  also_fixed: [],
  diff: '+added\n',
});

function report(fields) {
  const result = {
    status: 'error',
    message: 'Kept 1, reverted 1.',
    recommendation: 'Review with `git diff`.',
    refactorings_applied: [kept('parse')],
    refactorings_reverted: [reverted('parse'), reverted('send'), reverted('send')],
    recommendations: [left('send'), left('walk')],
    overall_metrics: {
      complexity_before: 9,
      complexity_after: 4,
      worst_complexity_before: 9,
      worst_complexity_after: 3,
      files_modified: 1,
    },
    verification: { test_command: 'npm test', test_runs: 4, tests_passed: true },
    roi: { time_invested: '10 minutes', estimated_savings: '0.8 hours/year', roi_multiplier: 4.5 },
    warnings: [],
    ...fields,
  };
  return reportOfRun(result, DEFAULT_SETTINGS);
}

test('a run gives each smell one entry, however often it was tried, and ends in the next step', () => {
  expect(renderText(report(), PIPE)).toMatchInlineSnapshot(`
    "Kept (1)

    1. src/parse.js:1-75  Long method  important
       parse has 75 lines (limit 50)
       Fix: extract method (readBody), low risk
       lines 75 -> 31, complexity 9 -> 4
       untested: the tests pass, but ran 7 of 9 changed lines
       ROI ~4.5x: 1 commit × 30 min × 75/50 = 0.75 h a year, for 10 min

    Reverted (1)

    1. src/send.js:1-75  Long method  important
       send has 75 lines (limit 50)
       Tried: extract method
       Why: 1 test failed.
       | not ok 3
       Reproduce: git apply x.patch && npm test
       - Move lines 4-30 to \`readAll\`.
       ROI ~4.5x: 1 commit × 30 min × 75/50 = 0.75 h a year, for 10 min

    Left (1)

    1. src/walk.js:1-75  Long method  important
       walk has 75 lines (limit 50)
       Why: It uses \`arguments\` in every part that could be moved out.
       - Move lines 4-30 to \`readAll\`.
       ROI ~4.5x: 1 commit × 30 min × 75/50 = 0.75 h a year, for 10 min

    Kept 1, reverted 1.
    1 file changed, complexity 9 -> 4 in all; the worst function fell from 9 to 3.
    Tests pass (\`npm test\`, 4 runs). They ran every changed line in 0 of 1 change.
    Estimated ROI ~4.5x: 0.8 hours/year for 10 minutes.
    ROI is an estimate: commits a year × minutes lost per change × metric/limit ÷ minutes to fix.

    Next: Review with \`git diff\`.
    "
  `);
});

test('a narrow terminal gets the same words within its width, and colour changes none of them', () => {
  const narrow = renderText(report(), { ...PIPE, width: 44 });
  expect(narrow.split('\n').filter((line) => line.length > 44)).toEqual([]);
  expect(narrow.split(/\s+/)).toEqual(renderText(report(), PIPE).split(/\s+/));
  const colored = renderText(report(), { ...PIPE, width: 44, color: true });
  expect(colored).not.toBe(narrow);
  expect(stripVTControlCharacters(colored)).toBe(narrow);
});

test('a long list is cut on a terminal and in a pull request, and whole in a pipe or with --verbose', () => {
  const long = report({
    refactorings_reverted: [],
    recommendations: Array.from({ length: 500 }, (_, index) => left(`f${index}`)),
  });
  expect(renderText(long, { ...PIPE, width: 80 })).toContain('… and 495 more');
  expect(renderText(long, { ...PIPE, width: 80, verbose: true })).toContain('src/f499.js');
  expect(renderText(long, PIPE)).toContain('src/f499.js');
  expect(renderMarkdown(long)).toMatch(/… and \d+ more/);
  expect(renderMarkdown(long).length).toBeLessThan(65_536);
});

test('a name cannot drive the terminal', () => {
  const text = renderText(report({ recommendations: [left('\x1b[2J\r\u202E')] }), PIPE);
  expect(text).toContain('src/\\u001b[2J\\u000d\\u202e.js');
  expect(text).not.toContain('\x1b');
});

test('a reason that most of what is left shares is said once', () => {
  const waiting = (name) => ({
    ...left(name),
    reason: 'The gate is shut.',
    steps: ['Open it.', `Split ${name}.`],
  });
  const text = renderText(report({ recommendations: [left('walk'), waiting('a'), waiting('b')] }), PIPE);
  expect(text).toContain('Left (3)\nWhy, where no other reason is given: The gate is shut.\n- Open it.\n');
  expect(text.match(/shut|Open it|Split \w|Why: It uses/g)).toEqual([
    'shut',
    'Open it',
    'Why: It uses',
    'Split a',
    'Split b',
  ]);
});

test('what a kept change has left of a smell is annotated where it now stands, and has no second entry', () => {
  const partly = report({
    refactorings_applied: [{ ...kept('parse'), resolved: false }],
    refactorings_reverted: [],
    recommendations: [{ ...left('parse'), location: 'src/parse.js:20-80' }],
  });
  expect(renderText(partly, PIPE).match(/^1\. |Still over its limit/gm)).toEqual([
    '1. ',
    'Still over its limit',
  ]);
  expect(renderGithub(partly, '')).toMatch(
    /^::warning file=src\/parse\.js,line=20,endLine=80,.*\nrefactor-trigger: /,
  );
});

test('a shut gate lists each problem once, with its remedy and the test output', () => {
  const prerequisites = [
    { problem: 'The branch is protected.', remedy: 'Switch.' },
    { problem: 'Tests fail.', remedy: 'Mend them.' },
  ];
  const shut = report({
    message: 'Nothing was changed. The branch is protected. Tests fail.',
    recommendation: 'Switch. Mend them.',
    details: { prerequisites, test_output: 'not ok 1' },
  });
  expect(renderText(shut, PIPE)).toContain(
    'In the way\n- The branch is protected.\n  Switch.\n- Tests fail.\n  Mend them.\n  | not ok 1\n\nNothing was changed.\n',
  );
  for (const text of [renderText(shut, PIPE), renderMarkdown(shut)])
    expect(text.match(/Tests fail|Mend them/g)).toHaveLength(2);
});

test('long test output is shown once, and names the test that failed', () => {
  const output = ` FAIL  a.test.js > adds tax\n${'  at somewhere\n\n'.repeat(12)}Tests  1 failed\n`;
  const failed = report({
    refactorings_reverted: [{ ...reverted('send'), output }],
    details: { test_output: output },
  });
  expect(renderText(failed, PIPE).match(/adds tax|Tests {2}1 failed/g)).toEqual([
    'adds tax',
    'Tests  1 failed',
  ]);
});

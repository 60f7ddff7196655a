// The share of smells that the codemods remove. Other tools do the counting, and no test may veto a change.
import { spawnSync } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { run, writeJson } from './install.mjs';
import { markdownTable, timeOnce } from './measure.mjs';
import { jscpd, ours, requirePeer, SIZE_RULES } from './peers.mjs';
import { APPLICATIONS, prepareProject, PROJECTS } from './projects.mjs';
import { sourcesIn } from './trees.mjs';

export const PACKAGES = { ...PROJECTS, ...APPLICATIONS };

const SETTINGS = {
  prerequisites: { require_tests_passing: false, min_test_coverage: 0 },
  verification: { test_command: 'exit 0' },
  refactorable_smells: { max_smells_per_invocation: 1000 },
};

function filesOf(root, sources) {
  const expand = (path) =>
    statSync(join(root, path)).isFile() ? path : sourcesIn(join(root, path)).map((name) => `${path}/${name}`);
  return sources.flatMap(expand);
}

function countFindings(root, files) {
  const linter = new (requirePeer('eslint').Linter)();
  const config = {
    files: ['**/*.{js,cjs,mjs,jsx,ts,tsx}'],
    languageOptions: { parser: requirePeer('@typescript-eslint/parser') },
    linterOptions: { noInlineConfig: true },
    plugins: { sonarjs: requirePeer('eslint-plugin-sonarjs') },
    rules: {
      ...SIZE_RULES,
      'sonarjs/cognitive-complexity': ['warn', 15],
      'sonarjs/expression-complexity': 'warn',
    },
  };
  const messages = files.flatMap((file) =>
    linter.verify(readFileSync(join(root, file), 'utf8'), config, file),
  );
  const fatal = messages.find((message) => message.fatal);
  if (fatal) throw new Error(`a file in ${root} does not parse: ${fatal.message}`);
  return messages.filter((message) => message.ruleId).length;
}

function survey(root, sources) {
  const files = filesOf(root, sources);
  run(root, ...jscpd('--reporters', 'json', '--output', '.git/clones', ...files));
  const { duplicates } = JSON.parse(readFileSync(join(root, '.git/clones/jscpd-report.json'), 'utf8'));
  return { findings: countFindings(root, files), clones: duplicates.length };
}

function measureProject(name, flags) {
  console.error(`Refactoring ${name}…`);
  const { spec, sources, scripts = {} } = PACKAGES[name];
  const root = prepareProject(name, PACKAGES[name]);
  const before = survey(root, sources);
  writeJson(join(root, '.refactorrc.json'), SETTINGS);
  const { seconds } = timeOnce(root, ours(...sources, '--yes', ...flags, '--format', 'json'));
  const verdicts = Object.keys(scripts).map((script) => {
    const { status } = spawnSync('npm', ['run', script], { cwd: root, stdio: 'ignore' });
    return `${script} ${status === 0 ? 'passes' : '**fails**'}`;
  });
  return {
    label: spec,
    isApplication: name in APPLICATIONS,
    before,
    after: survey(root, sources),
    seconds,
    verdict: verdicts.join(', ') || 'not run',
  };
}

function totalOf(label, results) {
  const sum = (pick) => results.reduce((total, result) => total + pick(result), 0);
  const counts = (when) => ({
    findings: sum((result) => result[when].findings),
    clones: sum((result) => result[when].clones),
  });
  return {
    label,
    before: counts('before'),
    after: counts('after'),
    seconds: sum((result) => result.seconds),
    verdict: '',
  };
}

export function fixesTable(names, flags) {
  const results = names.map((name) => measureProject(name, flags));
  const withTotal = (label, some) => (some.length > 0 ? [...some, totalOf(label, some)] : []);
  const rows = [
    ...withTotal(
      'Libraries',
      results.filter(({ isApplication }) => !isApplication),
    ),
    ...withTotal(
      'Applications',
      results.filter(({ isApplication }) => isApplication),
    ),
  ].map(({ label, before, after, seconds, verdict }) => [
    label,
    `${before.findings} → ${after.findings}`,
    `${Math.round(100 - (100 * after.findings) / before.findings)}%`,
    `${before.clones} → ${after.clones}`,
    `${Math.round(seconds)} s`,
    verdict,
  ]);
  return markdownTable(['Package', 'Findings', 'Gone', 'Clones', 'Time', 'Its own checks afterwards'], rows);
}

import type { Node } from '../../../codemods/syntax/ast.js';
import { isOneOf } from '../../../codemods/syntax/kinds.js';
import { isParseFailure, parseSource } from '../../../codemods/syntax/parse.js';
import { isSourcePath } from '../../project/scan/paths.js';
import { changedLines } from '../../project/workspace/changed-lines.js';
import { commandsOf } from '../../checks/checks.js';
import { proofOf } from '../../checks/evidence.js';
import { commandLineOf, type Suite } from '../../checks/suite.js';
import type { FileEdit } from '../../project/workspace/patch.js';
import type { Issue } from '../artifacts.js';
import { isTestFile } from '../scope.js';
import { reproduction } from '../state.js';
import { withTestRunner, type TestRunnerOptions } from './test-runner.js';
import type { TestRun } from '../../checks/tests.js';

export interface SuiteRun {
  readonly suite: Suite;
  readonly paths: readonly string[];
  readonly run: TestRun;
}

type Gap = Pick<Issue, 'description' | 'evidence'>;

const PROSE = /\.(md|mdx|txt|rst|adoc)$/i;
/** No language parses this. */
const SPOILT = ')]} spoilt on purpose, to see whether a command reads this file {[(\n';
const MOST_LINES = 20;

function isErased(node: Node): boolean {
  if (node.type === 'ExportNamedDeclaration' && node.declaration) return isErased(node.declaration);
  const isType = isOneOf(node.type, [
    'ImportDeclaration',
    'TSInterfaceDeclaration',
    'TSTypeAliasDeclaration',
  ]);
  return (
    isType || ('exportKind' in node && node.exportKind === 'type') || ('declare' in node && node.declare)
  );
}

function needsRunning(path: string, text: string): boolean {
  if (isTestFile(path) || PROSE.test(path)) return false;
  const source = /\.[cm]?tsx?$/.test(path) ? parseSource(path, text) : undefined;
  return !source || isParseFailure(source) || !source.program.body.every(isErased);
}

function missedLines(edit: FileEdit, { run }: SuiteRun): Gap | undefined {
  const { path, after: text = '' } = edit;
  const { added, afterGaps } = changedLines(edit.before, text);
  // A removal leaves no line of its own, so the one that follows it stands in.
  const lines = [...added, ...afterGaps];
  const { missed, total } = proofOf([{ path, text, lines, coverage: run.coverage.get(path) }]);
  if (missed.length === 0) return undefined;
  return {
    description: `The tests do not run ${missed.length} of the ${total} changed lines of ${path}.`,
    evidence: missed.slice(0, MOST_LINES).join(', '),
  };
}

/** Where there is no coverage, the file is spoilt in a second copy: a command that uses it there must then fail. */
function isNoticed(
  options: TestRunnerOptions,
  edits: readonly FileEdit[],
  path: string,
  run?: SuiteRun,
): Promise<boolean> {
  const spoilt = edits.map((edit) => (edit.path === path ? { ...edit, after: SPOILT } : edit));
  const checks = options.settings.verification.checks.filter(
    (check) => check.expect === 'pass' && commandsOf(check, [path]).length > 0,
  );
  // That a linter reads the file says nothing of the tests, so a check that is handed it counts only when no other runs.
  const unprompted = checks.filter(({ command }) => !command.includes('{files}'));
  const telling = run || unprompted.length > 0 ? unprompted : checks;
  return withTestRunner(options, spoilt, async (runner) => {
    for (const check of run && isSourcePath(path) ? [] : telling) {
      if ((await runner.check(check)).some(({ passed }) => !passed)) return true;
    }
    return run !== undefined && (await runner.test(run.suite)).outcome === 'failed';
  });
}

async function gapIn(
  options: TestRunnerOptions,
  edits: readonly FileEdit[],
  edit: FileEdit,
  run?: SuiteRun,
): Promise<Gap | undefined> {
  const { path } = edit;
  const coverage = run?.run.coverage.get(path);
  const description = `No test or check runs the changed copy of ${path}.`;
  if (coverage?.kind === 'stale') return { description, evidence: `${coverage.reason}. ${coverage.remedy}` };
  if (run && coverage?.kind === 'measured' && !coverage.gateOnly) {
    return coverage.loaded
      ? missedLines(edit, run)
      : { description, evidence: 'The coverage data never mentions it.' };
  }
  const evidence = 'With nonsense in its place, nothing failed.';
  return (await isNoticed(options, edits, path, run)) ? undefined : { description, evidence };
}

/** What passing commands have not shown. A copy whose commands reach the originals shows up here too. */
export async function findGaps(
  options: TestRunnerOptions,
  edits: readonly FileEdit[],
  runs: readonly SuiteRun[],
  exercised: readonly string[] = [],
): Promise<Issue[]> {
  const issues: Issue[] = [];
  for (const edit of edits) {
    if (edit.after === undefined || !needsRunning(edit.path, edit.after) || exercised.includes(edit.path))
      continue;
    const run = runs.find(({ paths }) => paths.includes(edit.path));
    const gap = await gapIn(options, edits, edit, run);
    if (gap)
      issues.push({ type: 'coverage_gap', ...gap, reproduce: reproduction(run && commandLineOf(run.suite)) });
  }
  return issues;
}

import { brokenImports } from '../checks/broken-imports.js';
import { excerptOf } from '../checks/captured-output.js';
import { runChecks } from '../checks/checks.js';
import { compareEdits, type Comparison } from '../checks/comparison/index.js';
import type { RecordedCall, Watched } from '../checks/instrument/recorder.js';
import type { Problem } from '../checks/static/check.js';
import { PARSES, toolChecks } from '../checks/static/index.js';
import { commandLineOf, suitesFor } from '../checks/suite.js';
import { runTests, type TestRun } from '../checks/tests.js';
import { locationOf, type Finding, type SmellType } from '../../codemods/smells/finding.js';
import type { Settings } from '../project/config/settings.js';
import { Exclusions } from '../project/scan/exclusions.js';
import { scanProject } from '../project/scan/index.js';
import { isUnder } from '../project/scan/paths.js';
import { readSourceFile } from '../project/scan/read.js';
import { resolveTargets, type Targets } from '../project/scan/targets.js';
import { spansOf } from '../project/snapshot/lineage.js';
import { projectStateOf } from '../project/snapshot/project-state.js';
import { ProjectLinter } from '../project/tools/lint.js';
import { UserError } from '../project/user-error.js';
import type { Location } from '../project/workspace/location.js';
import type { FileEdit } from '../project/workspace/patch.js';
import { editsSince, type Edit } from './edits-since.js';
import type { Progress } from './options.js';
import { complexityOf, type Complexity } from './plan/measure.js';
import type { Metrics } from './result.js';
import { parseTarget } from './triage/targets.js';
import { plural } from './words.js';

export interface VerifyOptions {
  /** Absolute. */
  readonly root: string;
  readonly settings: Settings;
  /** From the root; the whole project by default. */
  readonly paths?: readonly string[];
  /** HEAD by default. */
  readonly since?: string;
  /** False leaves out the project's tests and `checks`. */
  readonly tests?: boolean;
  /** Makes "unknown" a failure. */
  readonly strict?: boolean;
  readonly progress?: Progress;
  readonly signal?: AbortSignal;
}

/** A smell of the changed files. Its metrics are null on the side that does not have it. */
export interface SmellShift {
  readonly type: SmellType;
  readonly subject: string;
  readonly location: string;
  readonly metrics_before: Metrics | null;
  readonly metrics_after: Metrics | null;
}

export interface CommandRun {
  readonly command: string;
  readonly outcome: TestRun['outcome'];
  /** The end of its output, when it did not pass. */
  readonly output?: string;
}

/** Exactly what `verify --format json` prints. */
export interface VerifyResult extends Comparison {
  readonly format_version: 1;
  /** Nothing differs and nothing fails: the exit code is 0. */
  readonly passed: boolean;
  readonly message: string;
  readonly since: string;
  readonly files: readonly string[];
  /** Syntax errors and broken imports too. Only those that the edits brought. */
  readonly type_errors: readonly Problem[];
  readonly lint_errors: readonly Problem[];
  readonly smells: readonly SmellShift[];
  /** Cognitive complexity of the changed functions. */
  readonly complexity: { readonly before: Complexity; readonly after: Complexity };
  /** The test suites and `checks`; null when they were left out. */
  readonly tests: readonly CommandRun[] | null;
  readonly warnings: readonly string[];
}

interface LineTargets extends Targets {
  coversLines(path: string, first: number, last: number): boolean;
}

type Errors = Pick<VerifyResult, 'type_errors' | 'lint_errors'>;

type Side = 'before' | 'after';

/** The smells of the edited files on one side of the edits, by id. */
async function findingsOn(
  side: Side,
  { root, settings }: VerifyOptions,
  edits: readonly FileEdit[],
  compareWithProject = false,
): Promise<Map<string, Finding>> {
  const overlay = new Map(edits.map((edit) => [edit.path, edit[side] ?? null]));
  const paths = [...overlay.keys()];
  const scan = await scanProject({
    root,
    settings,
    overlay,
    paths,
    compareWithProject,
    cache: false,
    allowEmpty: true,
  });
  return new Map(scan.findings.map((finding) => [finding.id, finding]));
}

function wholeOf(path: string): Location {
  return { path, startLine: 0, endLine: Infinity };
}

type FindingsOn = (side: Side) => Promise<Map<string, Finding>>;

/** A smell that the edits have fixed has no lines any more, and its code may be anywhere in its files. */
async function placesOfSmell(id: string, findings: FindingsOn): Promise<Location[]> {
  const standing = (await findings('after')).get(id);
  if (standing) return spansOf(standing);
  const fixed = (await findings('before')).get(id);
  if (fixed) return spansOf(fixed).map(({ path }) => wholeOf(path));
  throw new UserError(
    `No smell has the id ${id} in the files that have changed, now or before the edits.`,
    'Name its file, or no path at all.',
  );
}

/** A path may be a target, which picks the functions at its lines. */
async function targetsOf(options: VerifyOptions, edits: readonly FileEdit[]): Promise<LineTargets> {
  const { root, paths = ['.'] } = options;
  const scans: Partial<Record<Side, ReturnType<FindingsOn>>> = {};
  const findings: FindingsOn = (side) => (scans[side] ??= findingsOn(side, options, edits, true));
  const places: Location[] = [];
  for (const written of paths) {
    const target = parseTarget(root, written);
    if (target && 'id' in target) places.push(...(await placesOfSmell(target.id, findings)));
    else places.push(target?.location ?? wholeOf(written));
  }
  const resolve = (some: typeof places): Targets =>
    resolveTargets(
      root,
      some.map(({ path }) => path),
      (path) => edits.some((edit) => isUnder(edit.path, path)),
    );
  const each = places.map((place) => ({ ...place, covers: resolve([place]).covers }));
  return {
    ...resolve(places),
    coversLines: (path, first, last) =>
      each.some(({ covers, startLine, endLine }) => covers(path) && startLine <= last && first <= endLine),
  };
}

async function newErrors(
  root: string,
  edits: readonly FileEdit[],
  only: Set<string>,
  warnings: string[],
): Promise<Errors> {
  const read = (path: string): string | undefined => readSourceFile(root, path)?.text;
  const before = projectStateOf(read, new Map(edits.map((edit) => [edit.path, edit.before])));
  const after = projectStateOf(read, new Map(edits.map((edit) => [edit.path, edit.after])));
  const linter = new ProjectLinter(root, (warning) => warnings.push(warning));
  const unparsed = PARSES.run(before, after).filter(({ path = '' }) => only.has(path));
  const errors = { type_errors: unparsed, lint_errors: [] as Problem[] };
  for (const check of unparsed.length > 0 ? [] : toolChecks({ root, linter })) {
    const problems = await check.run(before, after, only);
    const list = check.stage === 'lint' ? errors.lint_errors : errors.type_errors;
    list.push(...problems.map(({ path, line, message, rule }) => ({ path, line, message, rule })));
  }
  const reported = new Set(errors.type_errors.map(({ path }) => path));
  const broken = brokenImports(root, before.read, after.read, [...only]);
  errors.type_errors.push(...broken.filter(({ path }) => !reported.has(path)));
  return errors;
}

async function smellShifts(options: VerifyOptions, edits: readonly FileEdit[]): Promise<SmellShift[]> {
  const [before, after] = [
    await findingsOn('before', options, edits),
    await findingsOn('after', options, edits),
  ];
  const shifts = [...new Map([...before, ...after])].map(([id, { type, subject, span }]) => ({
    type,
    subject,
    location: locationOf(span),
    metrics_before: before.get(id)?.metrics ?? null,
    metrics_after: after.get(id)?.metrics ?? null,
  }));
  return shifts.filter(
    (shift) => JSON.stringify(shift.metrics_before) !== JSON.stringify(shift.metrics_after),
  );
}

async function runCommands(
  options: VerifyOptions,
  edits: readonly FileEdit[],
  watched: readonly Watched[],
  warnings: string[],
): Promise<{ runs: CommandRun[]; calls: RecordedCall[] }> {
  const { root, settings, signal, progress } = options;
  const { test_command: configured, test_timeout_seconds: timeoutSeconds, checks } = settings.verification;
  const runOf = (command: string, outcome: TestRun['outcome'], output: string): CommandRun =>
    outcome === 'passed' ? { command, outcome } : { command, outcome, output: excerptOf(output) };
  const runs: CommandRun[] = [];
  const calls: RecordedCall[] = [];
  const suites = await suitesFor(
    root,
    configured,
    edits.map(({ path }) => path),
  );
  if (suites.length === 0) warnings.push('The project has no test command, so no tests were run.');
  for (const { suite } of suites) {
    progress?.status(`Running ${commandLineOf(suite)}`);
    const recorded = await runTests(suite, { root, timeoutSeconds, signal, watched });
    calls.push(...(recorded.calls ?? []));
    // Recording slows code down, which must not be what fails a test.
    const isSuspect = recorded.outcome === 'failed' && watched.length > 0;
    const { outcome, output, doubt } = isSuspect
      ? await runTests(suite, { root, timeoutSeconds, signal })
      : recorded;
    if (doubt) warnings.push(`\`${commandLineOf(suite)}\` ${doubt}`);
    runs.push(runOf(commandLineOf(suite), outcome, output));
  }
  const present = edits.filter(({ after }) => after !== undefined).map(({ path }) => path);
  const results = await runChecks(checks, present, { cwd: root, timeoutSeconds, signal });
  runs.push(
    ...results.map(({ command, passed, output }) => runOf(command, passed ? 'passed' : 'failed', output)),
  );
  return { runs, calls };
}

/** The tests run first, so that the values which they pass can be tried too. */
async function testAndCompare(
  options: VerifyOptions,
  edits: readonly Edit[],
  targets: LineTargets,
  warnings: string[],
): Promise<{ comparison: Comparison; tests: CommandRun[] | null }> {
  const { root, settings, progress, signal } = options;
  const exclusions = new Exclusions({ root, ignore: settings.ignore, named: targets.folders });
  const chosen = edits.filter(({ path }) => targets.covers(path));
  let tests: CommandRun[] | null = null;
  const record = async (watched: readonly Watched[]): Promise<RecordedCall[]> => {
    const { runs, calls } = await runCommands(options, chosen, watched, warnings);
    tests = runs;
    return calls;
  };
  const comparison = await compareEdits({
    root,
    edits,
    unread: new Map(edits.flatMap(({ path, unread }) => (unread ? [[path, unread]] : []))),
    signal,
    record: options.tests === false || chosen.length === 0 ? undefined : record,
    isWanted: (path, first, last) => targets.coversLines(path, first, last) && !exclusions.ofFile(path),
    onFunction: (name, done, total) =>
      progress?.status(`Running both versions of ${name} (${done + 1} of ${total})`),
  });
  return { comparison, tests };
}

function summaryOf({ functions }: Comparison): string {
  const count = (verdict: string): number => functions.filter((each) => each.verdict === verdict).length;
  if (functions.length === 0) return 'No function changed';
  const parts = [
    count('different') > 0 && `${count('different')} different`,
    count('unknown') > 0 && `${count('unknown')} unknown`,
    count('same') > 0 && `${count('same')} with no difference found`,
  ];
  return `${plural(functions.length, 'changed function')}: ${parts.filter(Boolean).join(', ')}`;
}

function failuresOf(errors: Errors, tests: readonly CommandRun[] | null): string[] {
  const failed = (tests ?? []).filter(({ outcome }) => outcome !== 'passed' && outcome !== 'empty');
  return [
    ...(errors.type_errors.length > 0 ? [plural(errors.type_errors.length, 'new type error')] : []),
    ...(errors.lint_errors.length > 0 ? [plural(errors.lint_errors.length, 'new lint error')] : []),
    ...failed.map(({ command }) => `\`${command}\` does not pass`),
  ];
}

/** Judges the edits made since a commit, by anyone. It edits nothing. */
export async function verifyChanges(options: VerifyOptions): Promise<VerifyResult> {
  const { root, since = 'HEAD', progress, signal } = options;
  const warnings: string[] = [];
  const edits = editsSince(root, since, warnings);
  const targets = await targetsOf(options, edits);
  const chosen = edits.filter(({ path }) => targets.covers(path));
  const files = chosen.map(({ path }) => path).sort();
  try {
    const { comparison, tests } = await testAndCompare(options, edits, targets, warnings);
    progress?.status('Checking types and lint');
    const errors = await newErrors(root, edits, new Set(files), warnings);
    const smells = await smellShifts(options, chosen);
    signal?.throwIfAborted();
    const failures = failuresOf(errors, tests);
    const isAccepted = comparison.verdict === 'same' || (comparison.verdict === 'unknown' && !options.strict);
    const summary = files.length > 0 ? summaryOf(comparison) : `No source file has changed since ${since}`;
    const head = {
      passed: isAccepted && failures.length === 0,
      message: `${[summary, ...failures].join('; ')}.`,
      since,
      files,
    };
    return {
      format_version: 1,
      ...head,
      ...comparison,
      ...errors,
      smells,
      complexity: complexityOf(chosen),
      tests,
      warnings,
    };
  } finally {
    progress?.status(undefined);
  }
}

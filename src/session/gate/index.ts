import type { GateFailure } from '../result.js';
import type { Ranked } from '../triage/index.js';
import { joined, percentCovered, type FileCoverage } from '../../checks/coverage/model.js';
import type { Job } from '../job.js';
import { pathsOf } from '../../project/snapshot/lineage.js';
import type { TestRunner } from '../test-runner.js';
import { runBaseline, type Baseline } from './baseline.js';
import { coverageFailure, LOW_COVERAGE, UNKNOWN_COVERAGE } from './coverage.js';
import { deferCriticalFiles } from './deferral.js';
import { PROTECTED_PATH } from './files.js';
import { checkRepository } from './repository.js';

export interface Passage {
  /** Empty when the gate is shut. */
  readonly smells: readonly Ranked[];
  /** Every prerequisite that is not met, those for single files too. */
  readonly failures: readonly GateFailure[];
}

type FileFailure = readonly [path: string, failure: GateFailure];

function filesOf(smells: readonly Ranked[]): string[] {
  return [...new Set(smells.flatMap(({ finding }) => pathsOf(finding)))];
}

function distinct(failures: readonly GateFailure[]): GateFailure[] {
  return [...new Map(failures.map((failure) => [failure.problem, failure])).values()];
}

/** `baselines` are those of the suites that answer for the file. */
function judgeFile(job: Job, path: string, baselines: readonly Baseline[]): GateFailure[] {
  const { settings, options, warn } = job.run;
  const { require_tests_passing: needsTests, min_test_coverage: minimum } = settings.prerequisites;
  const hasTests = baselines.some(({ failure }) => !failure);
  // A dependent that has no tests takes nothing away from those that do.
  const failures = baselines.flatMap(({ failure }) =>
    failure && !(hasTests && failure.code === 'tests-empty') ? [failure] : [],
  );
  const isShut = failures.length > 0 && needsTests && !baselines.some(({ isWaived }) => isWaived);
  const consequence = hasTests ? 'Changes are judged without them.' : 'Changes rest on static checks alone.';
  if (!isShut) for (const { problem } of failures) warn(`${problem} ${consequence}`);

  const answers = baselines.flatMap(({ coverage }) => coverage.get(path) ?? []);
  const file = answers.reduce((all: FileCoverage, answer) => joined(all, answer));
  job.tests.coverage.set(path, percentCovered(file));
  // Where tests are not required and do not run, there is no coverage to ask for either.
  const isMoot = failures.length > 0 && file.kind !== 'measured' && (isShut || !needsTests);
  const shortfall =
    !isMoot && coverageFailure(path, file, { minimum, inCopy: options.outputDir !== undefined });
  const isAllowed =
    shortfall && options.allowUntested && [LOW_COVERAGE, UNKNOWN_COVERAGE].includes(shortfall.code);
  if (isAllowed || (isMoot && options.allowUntested)) job.untested.add(path);
  return [...(isShut ? failures : []), ...(shortfall && !isAllowed ? [shortfall] : [])];
}

async function checkTests(job: Job, runner: TestRunner, paths: readonly string[]): Promise<FileFailure[]> {
  const baselines: Baseline[] = [];
  for (const [suite, files] of await runner.bySuite(paths))
    baselines.push(await runBaseline(job, runner, suite, files));
  const failures = paths.flatMap((path) => {
    const own = baselines.filter(({ coverage }) => coverage.has(path));
    return judgeFile(job, path, own).map((failure): FileFailure => [path, failure]);
  });
  job.tests.passing = job.tests.failure ? false : runner.hasTests || null;
  return failures;
}

async function waiveUnknownCoverage(
  { run }: Job,
  failures: readonly FileFailure[],
): Promise<readonly FileFailure[]> {
  const unknown = distinct(
    failures.map(([, failure]) => failure).filter(({ code }) => code === UNKNOWN_COVERAGE),
  );
  if (unknown.length === 0 || run.isApproved) return failures;
  const goOn = await run.ask((dialog, signal) => dialog.goOnWithoutCoverage(unknown, signal));
  return goOn ? failures.filter(([, { code }]) => code !== UNKNOWN_COVERAGE) : failures;
}

function protectedPaths(job: Job, paths: readonly string[]): GateFailure[] {
  const obstacles = paths.flatMap((path) => job.files.obstacleFor(path) ?? []);
  return obstacles
    .filter(({ code }) => code === PROTECTED_PATH)
    .map(({ code, reason, remedy = '' }) => ({ code, problem: reason, remedy }));
}

/** The smells whose files may be edited and are not deferred. It runs no command, so a dry run asks it too. */
export async function withoutDeferred(job: Job, smells: readonly Ranked[]): Promise<Ranked[]> {
  await deferCriticalFiles(job, filesOf(job.passFileGate(smells)));
  return job.passFileGate(smells);
}

/** Deferral and prerequisites. One that fails for some files only holds back the smells in those. */
export async function passGate(
  job: Job,
  runner: TestRunner,
  candidates: readonly Ranked[],
): Promise<Passage> {
  const protection = protectedPaths(job, filesOf(candidates));
  const open = await withoutDeferred(job, candidates);
  const general = checkRepository(job.run);
  const found = await checkTests(job, runner, filesOf(open));
  job.files.barIfSaved(filesOf(open));
  const ofFiles = general.length > 0 ? found : await waiveUnknownCoverage(job, found);
  for (const [path, { code, problem, remedy }] of ofFiles)
    job.files.bar(path, { code, reason: problem, remedy });
  const smells = job.passFileGate(open);
  const failures = distinct([...general, ...protection, ...ofFiles.map(([, failure]) => failure)]);
  return { smells: general.length > 0 ? [] : smells, failures };
}

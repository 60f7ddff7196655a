import { quotePath } from '../../../checks/shell.js';
import type { FileEdit } from '../../../project/workspace/patch.js';
import type { Issue, PlannedProperty, RequestPlan, Verification } from '../../artifacts.js';
import { withTestRunner, type TestRunnerOptions } from '../test-runner.js';
import type { PendingFiles } from '../../pending-files.js';
import type { Scope } from '../../scope.js';
import { reproduction, type State } from '../../state.js';
import {
  examineProperties,
  examineTests,
  testsByMain,
  tryAll,
  type Property,
  type Result,
} from './examination.js';
import { INSTALL_QUINT, isSpecPath, loadedWith, quintLauncher, specFilesOf, type Read } from './files.js';
import type { Definition } from './modules.js';
import { findWeakened } from './properties.js';
import { affectedTrials, notRun, selectProperties, type Kinds } from './selection.js';
import { loadSpec, type Spec, type SpecError } from './spec.js';

export interface QuintReport extends Pick<Verification, 'invariants' | 'witnesses'> {
  readonly tests: { readonly total: number; readonly passed: number };
  readonly issues: readonly Issue[];
  /** The files that some test or simulation has loaded. */
  readonly exercised: readonly string[];
}

function rejection({ file, text }: SpecError): Result {
  const args = `typecheck ${quotePath(file)}`;
  return {
    kind: 'file',
    problems: [{ type: 'bug', description: `Quint rejects ${file}.`, evidence: text, args }],
  };
}

function reportOf(
  results: readonly Result[],
  launcher = 'quint',
  exercised: readonly string[] = [],
): QuintReport {
  const total = (kind: Result['kind']): Result[] => results.filter((result) => result.kind === kind);
  const passed = (kind: Result['kind']): number =>
    total(kind).filter(({ problems }) => problems.length === 0).length;
  return {
    tests: { total: total('test').length, passed: passed('test') },
    invariants: { total: total('invariant').length, satisfied: passed('invariant') },
    witnesses: { total: total('witness').length, violated: passed('witness') },
    issues: results
      .flatMap(({ problems }) => problems)
      .map(({ args, ...issue }) => ({ ...issue, reproduce: reproduction(args && `${launcher} ${args}`) })),
    exercised,
  };
}

/** Judges the draft's specifications with the project's own Quint. It needs no `checks`. */
export class QuintChecker {
  /** Undefined when Quint is not installed. */
  readonly launcher: string | undefined;
  /** Quint is slow to start, so nothing is run twice on the same text. */
  private readonly specs = new Map<string, Spec>();
  private readonly reports = new Map<string, QuintReport>();
  private readonly kindsBefore = new Map<Definition, Property['kind'] | undefined>();

  constructor(
    private readonly options: TestRunnerOptions,
    private readonly state: State,
    private readonly draft: PendingFiles,
    private readonly scope: Scope,
  ) {
    this.launcher = quintLauncher(options.root);
  }

  /** Undefined when there is nothing for Quint to judge, or no Quint. */
  async validate(plan: RequestPlan): Promise<Record<'parse' | 'typecheck' | 'goals', string[]> | undefined> {
    if (!this.launcher || this.edits().length === 0) return undefined;
    const spec = await this.after();
    const errorsAt = (stage: string): string[] =>
      spec.errors.filter((error) => error.stage === stage).map(({ text }) => text);
    const goals = spec.errors.length > 0 ? [] : findWeakened(await this.before(), spec, plan);
    return { parse: errorsAt('parse'), typecheck: errorsAt('typecheck'), goals };
  }

  async examine(): Promise<QuintReport | undefined> {
    const planned = this.state.plan?.properties ?? [];
    if (planned.length === 0 && (!this.launcher || this.edits().length === 0)) return undefined;
    const key = JSON.stringify([this.edits(), planned]);
    const report = this.reports.get(key) ?? (await this.examineAfresh(planned));
    this.reports.set(key, report);
    return report;
  }

  private edits(): FileEdit[] {
    return this.draft.edits().filter(({ path }) => isSpecPath(path));
  }

  private async load(edits: readonly FileEdit[], read: Read): Promise<Spec> {
    const found = specFilesOf(this.draft.paths, [...this.scope.readable, ...this.draft.paths], read);
    const files = edits.length > 0 ? found : { ...found, imported: [] };
    const key = JSON.stringify([files, edits]);
    const spec =
      this.specs.get(key) ??
      (await withTestRunner(this.options, edits, (runner) => loadSpec(runner, files, read)));
    this.specs.set(key, spec);
    return spec;
  }

  private before(): Promise<Spec> {
    return this.load([], this.draft.original);
  }

  private after(): Promise<Spec> {
    return this.load(this.edits(), this.draft.read);
  }

  /** An old predicate that held on the originals is an invariant, and one that was violated there is a witness. */
  private async classify(before: Spec, predicates: readonly Definition[]): Promise<Kinds> {
    const { options, kindsBefore } = this;
    const fresh = predicates.filter((predicate) => !kindsBefore.has(predicate));
    if (fresh.length === 0) return kindsBefore;
    const trials = new Map(fresh.map((predicate) => [predicate, affectedTrials(before, predicate)]));
    const outcomes = await withTestRunner(options, [], (runner) =>
      tryAll(runner, [...trials.values()].flat(), options.settings.verification.quint),
    );
    for (const [predicate, own] of trials) {
      const isOnce = (status: string): boolean => own.some((trial) => outcomes.get(trial)?.status === status);
      if (isOnce('violated')) kindsBefore.set(predicate, 'witness');
      else kindsBefore.set(predicate, isOnce('held') ? 'invariant' : undefined);
    }
    return kindsBefore;
  }

  private async examineAfresh(planned: readonly PlannedProperty[]): Promise<QuintReport> {
    const { launcher, options, draft } = this;
    const skipped = (why: string): Result[] =>
      planned.map((property) => notRun(property, 'coverage_gap', why));
    if (!launcher) return reportOf(skipped(`Quint is not installed. Install it with \`${INSTALL_QUINT}\`.`));
    const spec = await this.after();
    if (spec.errors.length > 0)
      return reportOf([...spec.errors.map(rejection), ...skipped('The specification has errors.')], launcher);
    const before = await this.before();
    const addedTests = this.state.added_tests.map(({ path }) => path);
    const classify = this.classify.bind(this, before);
    const { properties, untried } = await selectProperties({ spec, before, planned, addedTests, classify });
    const tests = testsByMain(spec, before);
    const sampling = options.settings.verification.quint;
    const results = await withTestRunner(options, this.edits(), async (runner) => [
      ...(await examineTests(runner, tests, sampling)),
      ...(await examineProperties(runner, properties, sampling)),
    ]);
    const mains = [
      ...tests.keys(),
      ...properties.flatMap(({ trials }) => trials.map(({ machine }) => machine.main)),
    ];
    return reportOf(
      [...results, ...untried],
      launcher,
      mains.flatMap(({ file }) => loadedWith(file, draft.read)),
    );
  }
}

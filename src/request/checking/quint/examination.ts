import type { TestRunner } from '../test-runner.js';
import type { Issue, PlannedProperty } from '../../artifacts.js';
import { runTests, simulate, type Outcome, type Sampling } from './commands.js';
import type { Module } from './modules.js';
import { isTest, mainsOfTest, type Trial } from './properties.js';
import { definitionsOf, type Spec } from './spec.js';

export interface Property {
  readonly name: string;
  readonly kind: PlannedProperty['kind'];
  readonly trials: readonly Trial[];
}

/** An issue whose command is still Quint's arguments alone. */
export interface Problem extends Omit<Issue, 'reproduce'> {
  readonly args?: string;
}

/** What became of one thing that Quint was to judge. It passed if it has no problem. */
export interface Result {
  readonly kind: Property['kind'] | 'test' | 'property' | 'file';
  readonly problems: readonly Problem[];
}

/** For a witness that the first runs did not reach. */
const SECOND_TRY = { samples: 3, steps: 5 };

function problemOf(description: string, { status, seed, output, args }: Outcome): Problem {
  return { type: status === 'not_run' ? 'coverage_gap' : 'bug', description, evidence: output, seed, args };
}

/** The trials that share a machine share the runs. */
export async function tryAll(
  runner: TestRunner,
  trials: readonly Trial[],
  sampling: Sampling,
): Promise<Map<Trial, Outcome>> {
  const keyOf = ({ machine: { main, init, step } }: Trial): string =>
    [main.file, main.name, init, step].join();
  const machines = new Map(trials.map((trial) => [keyOf(trial), trial.machine]));
  const outcomes = new Map<Trial, Outcome>();
  for (const [key, machine] of machines) {
    const group = trials.filter((trial) => keyOf(trial) === key);
    const found = await simulate(
      runner,
      machine,
      group.map(({ expression }) => expression),
      sampling,
    );
    for (const trial of group) {
      const outcome = found.get(trial.expression);
      if (outcome) outcomes.set(trial, outcome);
    }
  }
  return outcomes;
}

function isReached({ trials }: Property, outcomes: ReadonlyMap<Trial, Outcome>): boolean {
  return trials.some((trial) => outcomes.get(trial)?.status === 'violated');
}

/** An invariant must hold in every instance. A witness must be violated in one. */
function judge(property: Property, outcomes: ReadonlyMap<Trial, Outcome>, effort: Sampling): Result {
  const { name, kind, trials } = property;
  const subject = `The ${kind} ${name}`;
  const endings: Record<Outcome['status'], string | false> = {
    held:
      kind === 'witness' &&
      !isReached(property, outcomes) &&
      `is never reached in ${effort.max_samples} runs of ${effort.max_steps} steps`,
    violated: kind === 'invariant' && 'is violated',
    error: 'meets a runtime error',
    not_run: 'did not run',
  };
  const problems = trials.flatMap((trial) => {
    const outcome = outcomes.get(trial);
    const ending = outcome && endings[outcome.status];
    return ending
      ? [
          problemOf(
            `${subject} ${ending} (module ${trial.machine.main.name}, seed ${outcome.seed}).`,
            outcome,
          ),
        ]
      : [];
  });
  return { kind, problems };
}

export async function examineProperties(
  runner: TestRunner,
  properties: readonly Property[],
  sampling: Sampling,
): Promise<Result[]> {
  const trialsIn = (some: readonly Property[]): Trial[] => some.flatMap(({ trials }) => trials);
  const first = await tryAll(runner, trialsIn(properties), sampling);
  const unreached = properties.filter(
    (property) => property.kind === 'witness' && !isReached(property, first),
  );
  const effort = {
    max_samples: sampling.max_samples * SECOND_TRY.samples,
    max_steps: sampling.max_steps * SECOND_TRY.steps,
  };
  const again = trialsIn(unreached).filter((trial) => first.get(trial)?.status === 'held');
  const outcomes = new Map([...first, ...(await tryAll(runner, again, effort))]);
  return properties.map((property) => judge(property, outcomes, effort));
}

/** The names of the tests that are to run in each module. */
export function testsByMain(spec: Spec, before: Spec): Map<Module, Set<string>> {
  const tests = new Map<Module, Set<string>>();
  for (const test of definitionsOf(spec).filter((definition) => isTest(definition, spec, before))) {
    const mains = mainsOfTest(spec, test).filter(({ file }) => spec.affected.includes(file));
    for (const main of mains) tests.set(main, (tests.get(main) ?? new Set<string>()).add(test.name));
  }
  return tests;
}

export async function examineTests(
  runner: TestRunner,
  tests: ReadonlyMap<Module, ReadonlySet<string>>,
  sampling: Sampling,
): Promise<Result[]> {
  const results: Result[] = [];
  for (const [main, names] of tests) {
    for (const [name, outcome] of await runTests(runner, main, [...names], sampling)) {
      const ending = outcome.status === 'not_run' ? 'did not run' : 'fails';
      const problem = problemOf(
        `The test ${name} ${ending} (module ${main.name}, seed ${outcome.seed}).`,
        outcome,
      );
      results.push({ kind: 'test', problems: outcome.status === 'held' ? [] : [problem] });
    }
  }
  return results;
}

import { quote, quotePath, type ShellResult } from '../../../checks/shell.js';
import { tail } from '../../../llm/prompt.js';
import type { Settings } from '../../../project/config/settings.js';
import type { TestRunner } from '../test-runner.js';
import { unqualified, type Module } from './modules.js';

export type Sampling = Settings['verification']['quint'];

/** A state machine that can be simulated. */
export interface Machine {
  readonly main: Module;
  readonly init: string;
  readonly step: string;
}

export interface Outcome {
  /** "error": the specification itself failed, say by reading a key that a map lacks. */
  readonly status: 'held' | 'violated' | 'error' | 'not_run';
  readonly seed: string;
  /** With the trace. */
  readonly output: string;
  /** For Quint, to get this outcome again. */
  readonly args: string;
}

/** Fixed, so that the same draft gets the same verdict. */
const SEED = '0x1';
/** A constant has no value. */
const NOT_INSTANTIATED = 'QNT500';

/** The default backend would download a program. */
function argsOf(verb: string, { file, name }: Module, seed: string, samples: number): string {
  return `${verb} ${quotePath(file)} --main=${name} --backend=typescript --seed=${seed} --max-samples=${samples}`;
}

function runArgs(machine: Machine, names: readonly string[], sampling: Sampling, seed = SEED): string {
  const { main, init, step } = machine;
  return [
    argsOf('run', main, seed, sampling.max_samples),
    `--max-steps=${sampling.max_steps}`,
    ...(init === 'init' && step === 'step' ? [] : [`--init=${init} --step=${step}`]),
    '--invariants',
    ...names.map((name) => quote(name)),
  ].join(' ');
}

/** Without timings, and without hints that our own command replaces. */
function evidenceOf({ output, timedOut }: Pick<ShellResult, 'output' | 'timedOut'>): string {
  const plain = output.replace(/^ *(Use --|You may increase).*\n?| \(\d+ms[^)]*\)\.?/gm, '').trim();
  return tail(timedOut ? `${plain}\nQuint timed out.`.trim() : plain);
}

function seedIn(output: string): string {
  return /Use --seed=(0x[\da-f]+)/.exec(output)?.[1] ?? SEED;
}

/** Quint exits with 1 for a violation and for a crash alike, and with 0 when `init` is never enabled. */
function statusOf({ exitCode, output }: ShellResult): Outcome['status'] {
  if (exitCode === 0) return /^Trace length statistics: max=0\b/m.test(output) ? 'not_run' : 'held';
  if (/^\[violation\]/m.test(output)) return 'violated';
  return /^\[error\]|^error: Runtime error/m.test(output) && !output.includes(NOT_INSTANTIATED)
    ? 'error'
    : 'not_run';
}

/** A run stops at the first violation, so the others are tried again without what it has shown. */
export async function simulate(
  runner: TestRunner,
  machine: Machine,
  names: readonly string[],
  sampling: Sampling,
): Promise<Map<string, Outcome>> {
  const outcomes = new Map<string, Outcome>();
  const groups = [[...new Set(names)]];
  for (const group of groups) {
    if (group.length === 0) continue;
    const result = await runner.run(`quint ${runArgs(machine, group, sampling)}`);
    const status = statusOf(result);
    const isOfAll = group.length === 1 || result.exitCode === 0 || result.timedOut;
    const shown = isOfAll ? group : group.filter((name) => result.output.includes(`❌ ${name}\n`));
    const isOneTrace = status === 'violated' || status === 'error';
    const seed = isOneTrace ? seedIn(result.output) : SEED;
    const again = isOneTrace ? { ...sampling, max_samples: 1 } : sampling;
    for (const name of shown)
      outcomes.set(name, {
        status,
        seed,
        output: evidenceOf(result),
        args: runArgs(machine, [name], again, seed),
      });
    const rest = group.filter((name) => !shown.includes(name));
    groups.push(...(shown.length > 0 ? [rest] : rest.map((name) => [name])));
  }
  return outcomes;
}

/** Verbosity 3 shows the actions that a failing test took. */
function testArgs(main: Module, names: readonly string[], seed: string, samples: number): string {
  return `${argsOf('test', main, seed, samples)} --verbosity=3 --match=${quote(`^(${names.join('|')})$`)}`;
}

/** One outcome for each time that a test ran: two instances of a module run its tests twice. */
export async function runTests(
  runner: TestRunner,
  main: Module,
  names: readonly string[],
  { max_samples: samples }: Sampling,
): Promise<[name: string, Outcome][]> {
  const result = await runner.run(`quint ${testArgs(main, names, SEED, samples)}`);
  const sections = result.output.split(/^(?= {2}\d+\) \S+:$)/m).slice(1);
  const outcomeOf = (name: string, status: Outcome['status'], output: string): Outcome => ({
    status: output.includes(NOT_INSTANTIATED) ? 'not_run' : status,
    seed: seedIn(output),
    output: evidenceOf({ ...result, output }),
    args: testArgs(main, [unqualified(name)], seedIn(output), 1),
  });
  const ran = [...result.output.matchAll(/^ {4}(?:ok|\d+\)) (\S+) (passed|failed) /gm)].map(
    ([, name = '', verdict]): [string, Outcome] => {
      if (verdict === 'passed') return [name, outcomeOf(name, 'held', '')];
      const section = sections.find((text) => text.includes(`) ${name}:\n`));
      return [name, outcomeOf(name, 'violated', section ?? result.output)];
    },
  );
  const silent = names.filter((wanted) => !ran.some(([name]) => unqualified(name) === wanted));
  return [
    ...ran,
    ...silent.map((name): [string, Outcome] => [name, outcomeOf(name, 'not_run', result.output)]),
  ];
}

import { setImmediate as nextTurn } from 'node:timers/promises';
import { isReady, isRefusal } from '../../codemods/engine/contract.js';
import type { Risk } from '../../codemods/engine/risk.js';
import { ruleNameOf } from '../../codemods/smells/descriptors.js';
import { locationOf, type Finding } from '../../codemods/smells/finding.js';
import { IGNORE } from '../../codemods/smells/ignore-comments.js';
import { linesOf } from '../project/workspace/changed-lines.js';
import type { Caller } from './choosing/commands.js';
import { Offers, type Offer } from './choosing/offers.js';
import { nameEntriesOf, proposeOptions, regionsOf, type NameEntry } from './choosing/options.js';
import type { Job } from './job.js';
import { generalSteps } from './plan/manual-steps.js';
import { effectOf } from './plan/measure.js';
import type { Metrics } from './result.js';
import type { Ranked } from './triage/index.js';
import { noSmellAt, smellsAt, targetOf, type Target } from './triage/targets.js';

export interface OptionEntry {
  readonly id: string;
  readonly refactoring: string;
  readonly summary: string;
  readonly risk: Risk;
  readonly ready: boolean;
  readonly concerns: readonly string[];
  readonly names: readonly NameEntry[];
  readonly metrics_after: Metrics;
  /** False when the smell is smaller but still past its limit. */
  readonly resolves: boolean;
  readonly patch: string;
}

export interface RegionEntry {
  readonly lines: string;
  readonly inputs: readonly string[];
  readonly outputs: readonly string[];
  readonly complexity: number;
  readonly calls_hooks?: true;
}

/** All that there is to choose from for one smell. */
export interface Choices {
  readonly smell: Ranked;
  /** The shortest way to name it. */
  readonly target: string;
  readonly caller: Caller;
  /** The other smells that the target could have meant. */
  readonly others: readonly Finding[];
  readonly options: readonly OptionEntry[];
  readonly regions: readonly RegionEntry[];
  /** Why there are no options, or no more. */
  readonly obstacles: readonly string[];
  /** What to do instead; empty where there is an option. */
  readonly steps: readonly string[];
  /** The smell's lines, and those of its copies, by location. */
  readonly code: ReadonlyMap<string, { readonly firstLine: number; readonly lines: readonly string[] }>;
  readonly warnings: readonly string[];
}

function optionEntry(job: Job, { id, fix, change }: Offer): OptionEntry {
  const { finding } = change.smell;
  return {
    id,
    refactoring: fix.pattern,
    summary: fix.summary ?? fix.pattern.replaceAll('_', ' '),
    risk: fix.risk,
    ready: isReady(fix),
    concerns: (fix.concerns ?? []).map(({ message }) => message),
    names: nameEntriesOf(fix),
    metrics_after: effectOf(finding, change.edits, change.after).metrics,
    resolves: change.after.remainsOf(finding).length === 0,
    patch: job.originals.patch(change.edits, job.run.repository?.prefix),
  };
}

function codeOf({ originals }: Job, { type, span, others }: Finding): Choices['code'] {
  return new Map(
    [span, ...(type === 'duplicate_code' ? others : [])].map((copy) => {
      const lines = linesOf(originals.get(copy.path)?.text).slice(copy.startLine - 1, copy.endLine);
      return [locationOf(copy), { firstLine: copy.startLine, lines }];
    }),
  );
}

function stepsInstead({ steps, finding }: Offers): string[] {
  const declining = `To leave it as it is, write \`// ${IGNORE} ${ruleNameOf(finding.type)}: REASON\` above it.`;
  return [...(steps.size > 0 ? steps : generalSteps(finding)), declining];
}

export async function choicesFor(job: Job, target: Target): Promise<Choices> {
  const { survey, planner, run } = job;
  const { root, cwd, configFile, settings } = run.options;
  const [finding, ...others] = smellsAt(
    survey.smells.map((each) => each.finding),
    target,
  );
  const smell = survey.smells.find((each) => each.finding === finding);
  if (!smell) throw noSmellAt([target], survey.scan.findings);
  const offers = new Offers(job, smell, planner.start);
  const options: OptionEntry[] = [];
  run.progress.status(`Working out the options for ${smell.finding.subject}`);
  for await (const offer of offers.all()) options.push(optionEntry(job, offer));
  const regions = regionsOf(smell.finding, offers.context).map(({ lines, callsHooks, ...facts }) => ({
    lines: lines.join('-'),
    ...facts,
    ...(callsHooks && { calls_hooks: true as const }),
  }));
  return {
    smell,
    target: targetOf(smell.finding, survey.scan.findings),
    caller: { root, cwd, configFile, settings },
    others,
    options,
    regions,
    obstacles: [...offers.obstacles],
    steps: options.length > 0 ? [] : stepsInstead(offers),
    code: codeOf(job, smell.finding),
    warnings: [...run.warnings],
  };
}

/** Those of the smells for which the engine has a ready fix. The project's linter has not seen it yet. */
export async function withReadyFix(job: Job, smells: readonly Ranked[]): Promise<Set<Ranked>> {
  const { planner, run } = job;
  const ready = new Set<Ranked>();
  for (const smell of job.passFileGate(smells)) {
    run.progress.status(`Looking for a fix for ${smell.finding.subject}`);
    await planner.prepare(smell.finding);
    await nextTurn();
    run.signal.throwIfAborted();
    const [first] = proposeOptions(smell.finding, { ...planner.context, readyOnly: true }, false);
    if (first && !isRefusal(first) && isReady(first.fix)) ready.add(smell);
  }
  return ready;
}

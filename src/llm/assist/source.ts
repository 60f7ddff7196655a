import { proposeFixes } from '../../../codemods/refactorings/index.js';
import { isReady, isRefusal, type Fix, type Refusal } from '../../../codemods/engine/contract.js';
import { withinRisk, type Risk } from '../../../codemods/engine/risk.js';
import { overlaps } from '../../../codemods/syntax/ast.js';
import type { Finding } from '../../../codemods/smells/finding.js';
import type { FixRequest, FixSource, PlanningStart } from '../../session/fix-source.js';
import { readCredentials } from '../key.js';
import { NO_KEY } from '../stop.js';
import { NO_USAGE, type Usage } from '../usage.js';
import { Assistant, describeOutage, type AssistantOptions } from './assistant.js';
import { CHOOSER, proposeChoices } from './choose.js';
import { REWRITER, Rewriter } from './rewrite.js';

const SIDE_BY_SIDE = 4;

interface Job {
  readonly files: readonly string[];
  run(): Promise<unknown>;
}

function areEntangled(a: Finding, b: Finding): boolean {
  return [a.span, ...a.others].some((one) =>
    [b.span, ...b.others].some((other) => one.path === other.path && overlaps(one.range, other.range)),
  );
}

/** The first smells in line whose code no fix before them will change. */
function independentSmells({ findings, limit }: PlanningStart): Finding[] {
  const first = findings.slice(0, limit);
  return first.filter(
    (finding, index) => !first.slice(0, index).some((other) => areEntangled(finding, other)),
  );
}

async function firstFix(outcomes: AsyncIterable<Fix | Refusal>): Promise<Fix | undefined> {
  for await (const outcome of outcomes) if (!isRefusal(outcome)) return outcome;
  return undefined;
}

class Model {
  readonly assistant: Assistant;
  private readonly rewriter: Rewriter | undefined;

  constructor(options: AssistantOptions & { maxRisk: Risk }, start: PlanningStart) {
    this.assistant = new Assistant(options, start);
    this.rewriter = withinRisk('high', options.maxRisk) ? new Rewriter(this.assistant) : undefined;
  }

  async *rewrite(request: FixRequest): AsyncGenerator<Fix | Refusal> {
    yield* this.rewriter?.propose(request) ?? [];
  }

  /** The runner plans one smell at a time. Asking ahead, side by side, leaves it answers in the cache. */
  async askAhead(start: PlanningStart): Promise<void> {
    const jobs = independentSmells(start).flatMap((finding) => this.jobFor(finding, start) ?? []);
    this.assistant.announce(jobs.flatMap(({ files }) => files));
    const queue = jobs.values();
    const work = async (): Promise<void> => {
      for (const job of queue) await job.run();
    };
    // A codemod that throws will throw again when its smell is planned, and is reported there.
    await Promise.allSettled(Array.from({ length: SIDE_BY_SIDE }, work));
  }

  private jobFor(finding: Finding, { context, signal }: PlanningStart): Job | undefined {
    const outcome = firstOutcome(finding, context);
    const refusals = outcome && isRefusal(outcome) ? [outcome] : [];
    const request: FixRequest = { finding, context, signal, failures: [], refusals };
    const files = [finding.span, ...finding.others].map(({ path }) => path);
    if (outcome && !isRefusal(outcome) && isReady(outcome)) return undefined;
    return {
      files,
      run: async () =>
        (await firstFix(proposeChoices(this.assistant, request))) ?? firstFix(this.rewrite(request)),
    };
  }
}

function firstOutcome(...input: Parameters<typeof proposeFixes>): Fix | Refusal | undefined {
  try {
    const [outcome] = proposeFixes(...input);
    return outcome;
  } catch {
    return undefined;
  }
}

/** The model as the runner's sources of fixes, cheapest and safest first. */
export function createModelSources(options: AssistantOptions & { maxRisk: Risk }): {
  sources: FixSource[];
  usage(): Usage;
} {
  let model: Model | undefined;
  const chooser: FixSource = {
    name: CHOOSER,
    usesCodemods: true,
    order: 'after',
    async begin(start) {
      if (!readCredentials()) return start.warn(describeOutage(NO_KEY));
      model = new Model(options, start);
      await model.askAhead(start);
    },
    async *propose(request) {
      if (model) yield* proposeChoices(model.assistant, request);
    },
    // An eager run would take the fix as it is; the model may still do better.
    polish: async (fix, request) =>
      (model && !isReady(fix) && (await firstFix(proposeChoices(model.assistant, request)))) || fix,
  };
  const rewriter: FixSource = {
    name: REWRITER,
    order: 'after',
    isModel: true,
    async *propose(request) {
      if (model) yield* model.rewrite(request);
    },
  };
  return { sources: [chooser, rewriter], usage: () => model?.assistant.usage() ?? NO_USAGE };
}

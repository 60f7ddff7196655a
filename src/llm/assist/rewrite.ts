import { z } from 'zod';
import type { Fix, Refusal } from '../../../codemods/engine/contract.js';
import { lineAt } from '../../../codemods/syntax/lines.js';
import { textOf } from '../../../codemods/syntax/source.js';
import type { FailedFix, FixRequest } from '../../session/fix-source.js';
import { isStuck, STATE_KEYS } from '../counters.js';
import { DATA_RULE, section, tail } from '../prompt.js';
import { isOutage } from '../stop.js';
import { defineTool, done, type Tool } from '../tool.js';
import type { Assistant, Question } from './assistant.js';
import { applyRewrite, rewriteSchema, type Rewrite } from './rewrite-edit.js';
import { findTarget, type Target } from './target.js';

export const REWRITER = 'model';

/** Each can cost a run of the tests. */
const MAX_ATTEMPTS = 4;
/** A longer file is not sent whole. */
const LONGEST_FILE = 60_000;

const SYSTEM = `You remove one code smell by rewriting function bodies, with no change in behaviour: the same results, side effects, order of evaluation and errors.
You may add helper functions of at most 5 parameters, with names that say what they do. Each function must end up within the limits.
You cannot change a signature, other code or other files. Use nothing from outside that the old code did not use.
Keep every comment with its code, and the file's style and language level. Add no cast, "!", "any" or suppression.
The result is parsed, type-checked, measured, tested, and run beside the old code on generated inputs, where any difference fails it. If no safe and tidy rewrite exists, decline.
${DATA_RULE}`;

type Answer = { readonly fix: Fix; readonly rewrite: Rewrite } | { readonly declined: string };

interface Attempt {
  readonly rewrite: Rewrite | undefined;
  readonly failure: FailedFix;
}

function toolsFor(target: Target, { finding }: FixRequest): Tool<Answer>[] {
  return [
    defineTool({
      name: 'rewrite_function',
      description: 'Replaces the bodies of the listed functions, and adds helpers beside them.',
      input: rewriteSchema,
      run: (rewrite) => done({ rewrite, fix: applyRewrite(target, finding.type, rewrite) }),
    }),
    defineTool({
      name: 'decline',
      description: 'Leaves the code as it is.',
      input: z.object({ reason: z.string().describe('One sentence.') }),
      run: ({ reason }) => done({ declined: reason.replace(/\s+/g, ' ').slice(0, 300) }),
    }),
  ];
}

function describeAttempt({ rewrite, failure }: Attempt): string {
  const outcome = `It failed at the ${failure.stage} step: ${failure.message}\n${tail(failure.output ?? '')}`;
  return section('earlier_attempt', `${JSON.stringify(rewrite)}\n${outcome}`);
}

function questionFor(target: Target, request: FixRequest, attempts: readonly Attempt[]): Question<Answer> {
  const { source, functions } = target;
  const { finding, context, refusals } = request;
  const parts = [
    `Smell in ${source.path}: ${finding.description}`,
    `Limits: ${JSON.stringify(context.thresholds)}`,
    ...refusals.map(({ message }) => `A codemod refused: ${message}`),
    ...(source.text.length <= LONGEST_FILE ? [section('file', source.text)] : []),
    ...functions.map(
      (fn) => `From line ${lineAt(source, fn.range[0])}:\n${section('function', textOf(source, fn))}`,
    ),
    ...attempts.map(describeAttempt),
  ];
  return {
    key: `${STATE_KEYS.rewrite} ${finding.subject} (${finding.id})`,
    system: SYSTEM,
    prompt: parts.join('\n\n'),
    tools: toolsFor(target, request),
    files: [source.path],
    // A failure counts by its step alone, since output differs from run to run.
    content: [
      finding.id,
      functions.map((fn) => textOf(source, fn)),
      attempts.map(({ rewrite, failure }) => [rewrite, failure.stage]),
    ],
  };
}

function giveUp({ refusals }: FixRequest, why: string): Refusal {
  const message = `The model gave no usable rewrite: ${why.replace(/\.?$/, '.')}`;
  return { kind: 'refusal', reason: 'model-gave-up', message, steps: refusals[0]?.steps ?? [] };
}

function whyNotAgain(failures: readonly FailedFix[]): string | undefined {
  const last = failures.at(-1);
  if (last?.stage === 'coverage') return last.message;
  const isSame = isStuck(failures.map(({ message, output }) => `${message}\n${output}`));
  if (isSame) return `the same failure came three times running: ${last?.message}`;
  return failures.length >= MAX_ATTEMPTS
    ? `${MAX_ATTEMPTS} attempts failed; the last: ${last?.message}`
    : undefined;
}

/** Has the model write code, and shows it why each earlier attempt was turned down. */
export class Rewriter {
  /** By finding; entry n is the attempt that was made after n failures. */
  private readonly rewrites = new Map<string, Rewrite[]>();

  constructor(private readonly assistant: Assistant) {}

  async *propose(request: FixRequest): AsyncGenerator<Fix | Refusal> {
    const target = findTarget(request.finding, request.context);
    if (!target) return;
    const ownFailures = (): FailedFix[] => request.failures.filter(({ source }) => source === REWRITER);
    for (;;) {
      const failures = ownFailures();
      const outcome = await this.attempt(target, request, failures);
      if (outcome) yield outcome;
      if (ownFailures().length === failures.length) return;
    }
  }

  private async attempt(
    target: Target,
    request: FixRequest,
    failures: FailedFix[],
  ): Promise<Fix | Refusal | undefined> {
    const exhausted = whyNotAgain(failures);
    if (exhausted) return giveUp(request, exhausted);
    const rewrites = this.rewrites.get(request.finding.id) ?? [];
    const attempts = failures.map((failure, index) => ({ failure, rewrite: rewrites[index] }));
    const result = await this.assistant.ask(questionFor(target, request, attempts));
    if (result.kind === 'stop') return isOutage(result) ? undefined : giveUp(request, result.message);
    if ('declined' in result.value) return giveUp(request, result.value.declined);
    rewrites[failures.length] = result.value.rewrite;
    this.rewrites.set(request.finding.id, rewrites);
    return result.value.fix;
  }
}

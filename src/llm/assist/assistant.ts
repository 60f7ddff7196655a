import { createHash } from 'node:crypto';
import { z } from 'zod';
import type { Settings } from '../../project/config/settings.js';
import { VERSION } from '../../project/version.js';
import { readArtifact, writeArtifact } from '../../project/workspace/artifacts.js';
import type { PlanningStart } from '../../session/fix-source.js';
import { createClient } from '../client.js';
import { runLoop, type LoopHost, type LoopResult, type LoopTask } from '../loop.js';
import { isOutage, stop, type Stop, type StopReason } from '../stop.js';
import type { Usage } from '../usage.js';

export interface Question<Result> extends Omit<LoopTask<Result>, 'onHardLimit'> {
  /** Those whose text the prompt holds. */
  readonly files: readonly string[];
  /** What the answer depends on. It holds no position in the file, so that edits elsewhere keep the answer. */
  readonly content: unknown;
}

export interface AssistantOptions {
  readonly root: string;
  readonly settings: Settings;
  /** False keeps answers for this run only. */
  readonly cache: boolean;
}

const API_VERDICTS: readonly StopReason[] = ['bad_request', 'refused', 'context_full'];

/** The call that ended a loop, or why a model that was reached gave none. */
const entrySchema = z.union([
  z.object({ format_version: z.literal(1), name: z.string(), input: z.unknown() }),
  z.object({ format_version: z.literal(1), no_answer: z.string() }),
]);
type Entry = z.infer<typeof entrySchema>;

/** A saved call goes through its tool again, so it meets every check against the text as it is now. */
async function replay<Result>(
  entry: Entry,
  { tools }: Question<Result>,
): Promise<LoopResult<Result> | undefined> {
  if ('no_answer' in entry) return stop('no_result', entry.no_answer);
  const outcome = await tools.find(({ name }) => name === entry.name)?.call(entry.input);
  return outcome?.kind === 'done' ? { ...outcome, call: entry } : undefined;
}

/** The model as one run sees it: answers are cached, files are announced, and an outage is told once. */
export class Assistant {
  private readonly host: LoopHost;
  private readonly entries = new Map<string, Entry>();
  private readonly announced = new Set<string>();
  private readonly warnedOf = new Set<StopReason>();
  private outage: Stop | undefined;

  constructor(
    private readonly options: AssistantOptions,
    private readonly run: Pick<PlanningStart, 'signal' | 'note' | 'warn'>,
  ) {
    const { llm } = options.settings;
    const client = createClient({
      model: llm.model,
      tokenBudget: llm.max_tokens_per_run,
      signal: run.signal,
    });
    this.host = { client, limits: llm, counters: new Map(), notify: run.note };
  }

  usage(): Usage {
    return this.host.client.usage();
  }

  announce(files: readonly string[]): void {
    const fresh = [...new Set(files)].filter((path) => !this.announced.has(path));
    if (fresh.length === 0) return;
    for (const path of fresh) this.announced.add(path);
    this.run.note(
      `Code from these files may be sent to ${this.options.settings.llm.model}: ${fresh.join(', ')}`,
    );
  }

  async ask<Result>(question: Question<Result>): Promise<LoopResult<Result>> {
    const name = this.entryName(question);
    const entry = this.entries.get(name) ?? this.load(name);
    const known = entry && (await replay(entry, question));
    if (known) return known;
    if (this.outage) return this.outage;
    this.announce(question.files);
    // No person can help with one smell among many: it gets manual steps instead.
    const result = await runLoop(this.host, { ...question, onHardLimit: () => 'stop' });
    if (result.kind === 'done') this.save(name, { format_version: 1, ...result.call });
    else if (isOutage(result)) this.giveUp(result);
    else this.goWithout(name, result, question.files);
    return result;
  }

  /** What the API turns down is passed on. A rejected request is not remembered, since its cause may be mended. */
  private goWithout(name: string, { reason, message }: Stop, files: readonly string[]): void {
    this.save(name, { format_version: 1, no_answer: message }, reason !== 'bad_request');
    if (!API_VERDICTS.includes(reason) || this.warnedOf.has(reason)) return;
    this.warnedOf.add(reason);
    this.run.warn(`The model gave no answer about ${files[0]}: ${message}.`);
  }

  private giveUp(outage: Stop): void {
    if (!this.outage && outage.reason !== 'cancelled') this.run.warn(describeOutage(outage));
    this.outage ??= outage;
  }

  private entryName({ system, content }: Question<unknown>): string {
    const { llm, thresholds } = this.options.settings;
    const key = JSON.stringify([VERSION, llm.model, llm.hard_limit, thresholds, system, content]);
    return `model-answers/${createHash('sha256').update(key).digest('hex').slice(0, 32)}.json`;
  }

  private load(name: string): Entry | undefined {
    const text = this.options.cache ? readArtifact(this.options.root, name) : undefined;
    try {
      return text === undefined ? undefined : entrySchema.parse(JSON.parse(text));
    } catch {
      return undefined;
    }
  }

  private save(name: string, entry: Entry, lasting = true): void {
    this.entries.set(name, entry);
    try {
      if (lasting && this.options.cache) writeArtifact(this.options.root, name, JSON.stringify(entry));
    } catch {
      // An answer that cannot be saved is still good for this run.
    }
  }
}

export function describeOutage({ message }: Stop): string {
  return `Going on without the model: ${message}. The codemods still apply, and the rest gets manual steps.`;
}

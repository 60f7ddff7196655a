import { RISKS, type Risk } from '../../codemods/engine/risk.js';
import type { Settings } from '../project/config/settings.js';
import { findRepository, type Repository } from '../project/workspace/git.js';
import { Deadline } from './deadline.js';
import type { Dialog, Progress, RunOptions } from './options.js';

const SILENT: Progress = { status: () => undefined, note: () => undefined };

export function lowestRisk(...risks: (Risk | undefined)[]): Risk {
  return RISKS.find((risk) => risks.includes(risk)) ?? 'high';
}

/** What every part of one run shares. */
export class RunContext {
  readonly root: string;
  readonly settings: Settings;
  readonly repository: Repository | undefined;
  readonly progress: Progress;
  readonly deadline: Deadline;
  readonly signal: AbortSignal;
  readonly warnings = new Set<string>();
  readonly startedAt = performance.now();

  constructor(readonly options: RunOptions) {
    this.root = options.root;
    this.settings = options.settings;
    this.repository = findRepository(options.root);
    this.progress = options.progress ?? SILENT;
    this.deadline = new Deadline(options.settings.refactoring_trigger.timeout_seconds, options.signal);
    this.signal = this.deadline.signal;
  }

  get isApproved(): boolean {
    return this.options.approved === true || this.options.payload?.approved === true;
  }

  /** Nobody has approved and nobody can be asked, but the settings let some changes go ahead. */
  get isUnattended(): boolean {
    const { dialog, dryRun } = this.options;
    return !this.isApproved && !dialog && !dryRun && !this.settings.refactoring_trigger.ask_before_invoking;
  }

  get mayEdit(): boolean {
    const hasApprover = this.isApproved || this.isUnattended || this.options.dialog !== undefined;
    return this.settings.refactoring_trigger.enabled && !this.options.dryRun && hasApprover;
  }

  get maxRisk(): Risk {
    const { maxRisk, payload } = this.options;
    const { llm, refactoring_trigger: trigger } = this.settings;
    const unattended = this.isUnattended
      ? lowestRisk(trigger.auto_invoke_conditions.max_risk, 'medium')
      : undefined;
    return lowestRisk(llm.enabled ? 'high' : 'medium', maxRisk, payload?.maxRisk, unattended);
  }

  readonly warn = (message: string): void => void this.warnings.add(message);

  /** Undefined when there is nobody to ask. */
  async ask<Answer>(
    question: (dialog: Dialog, signal: AbortSignal) => Promise<Answer>,
  ): Promise<Answer | undefined> {
    const { dialog } = this.options;
    if (!dialog) return undefined;
    this.signal.throwIfAborted();
    this.progress.status(undefined);
    return this.deadline.paused(() => question(dialog, this.signal));
  }
}

import type { Listing } from '../project/scan/listing.js';
import type { Risk } from '../../codemods/engine/risk.js';
import type { ProjectCompiler } from '../project/compiler/oracle.js';
import type { Settings } from '../project/config/settings.js';
import type { GateFailure, Metrics, SmellEntry } from './result.js';
import type { GivenNames } from './choosing/choice.js';
import type { NameEntry } from './choosing/options.js';
import type { FixSource } from './fix-source.js';
import type { Payload } from './payload/schema.js';
import type { Backlog } from './triage/backlog.js';

/** One refactoring, as it is put to the user. */
export interface OfferItem {
  readonly smell: SmellEntry;
  readonly pattern: string;
  readonly risk: Risk;
  readonly names: readonly string[];
  readonly concerns: readonly string[];
  readonly metricsAfter: Metrics;
  /** False when the smell is smaller but still past its limit. */
  readonly resolves: boolean;
  readonly diff: string;
}

/** One smell in the picker, with the option that is in view. */
export interface PickQuestion {
  readonly smell: SmellEntry;
  readonly position: { readonly number: number; readonly count: number };
  /** Undefined where there is no option. */
  readonly item: OfferItem | undefined;
  /** The count is known only once all have been seen. */
  readonly option: { readonly number: number; readonly count: number | undefined };
  /** Those that the user may give. */
  readonly names: readonly NameEntry[];
  /** The names last typed for this option, if they were refused. One slip should not cost the others. */
  readonly refusedNames: GivenNames;
  /** What was wrong with the last answer, or why there is no option. */
  readonly problems: readonly string[];
  /** True when the last answer was refused, so that nothing else has changed. */
  readonly isRepeated: boolean;
}

export type PickAnswer =
  | { readonly kind: 'accept' | 'next' | 'skip' | 'quit' }
  | { readonly kind: 'name'; readonly names: GivenNames }
  | { readonly kind: 'decline'; readonly reason: string };

/** Someone at a terminal. Each method throws when they press Ctrl-C, or `signal` aborts. */
export interface Dialog {
  /** `waiting` counts the smells whose fix is not ready, and so is not among the items. */
  offer(items: readonly OfferItem[], waiting: number, signal: AbortSignal): Promise<'all' | 'none' | 'each'>;
  pick(question: PickQuestion, signal: AbortSignal): Promise<PickAnswer>;
  /** About an accepted fix that has had to be planned again. */
  confirm(item: OfferItem, signal: AbortSignal): Promise<boolean>;
  /** False when they cancel in time. */
  countDown(items: readonly OfferItem[], seconds: number, signal: AbortSignal): Promise<boolean>;
  goOnWithoutCoverage(failures: readonly GateFailure[], signal: AbortSignal): Promise<boolean>;
}

export interface Progress {
  /** What is going on now; gone when the next thing starts. */
  status(text: string | undefined): void;
  /** A line that stays. */
  note(text: string): void;
}

export interface ConfiguredSources {
  readonly sources: readonly FixSource[];
  /** The tokens that the model has used so far. */
  readonly usage?: () => Readonly<Record<string, number>>;
}

export interface RunOptions {
  /** Absolute. */
  readonly root: string;
  /** The folder that printed commands are for. By default the root. */
  readonly cwd?: string;
  /** From the root: files, folders, globs, `FILE:LINE` or the ids of smells. */
  readonly paths: readonly string[];
  readonly settings: Settings;
  readonly approved?: boolean;
  readonly dryRun?: boolean;
  /** Also takes fixes that are safe but not ready. */
  readonly eager?: boolean;
  /** In a file with too little coverage, takes the fixes that compare as the same. */
  readonly allowUntested?: boolean;
  readonly maxRisk?: Risk;
  readonly commit?: boolean;
  /** Absolute, as are `findingsFile` and `configFile`. */
  readonly outputDir?: string;
  readonly findingsFile?: string;
  /** Another tool's report, whose issues are the work to do. The session reads it into `backlog`. */
  readonly issues?: string;
  readonly backlog?: Backlog;
  /** Only recorded, so that `resume` reads the same one. */
  readonly configFile?: string;
  /** Ignores the baseline. */
  readonly all?: boolean;
  /** Types of smell, or metrics. */
  readonly only?: readonly string[];
  readonly staged?: boolean;
  readonly since?: string;
  readonly cache?: boolean;
  /** The project's files, where the caller has listed them. It may give one listing again only while none has changed. */
  readonly listing?: Listing;
  /** Lists the files that were not scanned. */
  readonly verbose?: boolean;
  /** Takes these smells, in place of all that `paths` hold. */
  readonly payload?: Payload;
  /** Beside the codemods, and the transforms and model that the settings name. */
  readonly sources?: readonly FixSource[];
  /** Loads those, once the gate is open. */
  readonly loadSources?: (maxModelRisk: Risk) => Promise<ConfiguredSources>;
  /** One that has served earlier runs. */
  readonly compiler?: ProjectCompiler;
  /** Without one, nobody can be asked. */
  readonly dialog?: Dialog;
  readonly progress?: Progress;
  readonly signal?: AbortSignal;
}

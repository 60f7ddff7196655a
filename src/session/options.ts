import type { Risk } from '../../codemods/engine/contract.js';
import type { Settings } from '../project/config/settings.js';
import type { GateFailure, Metrics, SmellEntry } from './result.js';
import type { FixSource } from './fix-source.js';
import type { Payload } from './payload/schema.js';

/** One refactoring, as it is put to the user. */
export interface OfferItem {
  readonly smell: SmellEntry;
  readonly pattern: string;
  readonly risk: Risk;
  readonly names: readonly string[];
  readonly metricsAfter: Metrics;
  readonly diff: string;
}

/** Someone at a terminal. Each method throws when they press Ctrl-C, or `signal` aborts. */
export interface Dialog {
  offer(items: readonly OfferItem[], signal: AbortSignal): Promise<'all' | 'none' | 'each'>;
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
  /** From the root. */
  readonly paths: readonly string[];
  readonly settings: Settings;
  readonly approved?: boolean;
  readonly dryRun?: boolean;
  /** Also takes fixes that are safe but not ready. */
  readonly eager?: boolean;
  readonly maxRisk?: Risk;
  readonly commit?: boolean;
  /** Absolute, as are `findingsFile` and `configFile`. */
  readonly outputDir?: string;
  readonly findingsFile?: string;
  /** Only recorded, so that `resume` reads the same one. */
  readonly configFile?: string;
  readonly staged?: boolean;
  readonly since?: string;
  readonly cache?: boolean;
  /** Lists the files that were not scanned. */
  readonly verbose?: boolean;
  /** Takes these smells, in place of all that `paths` hold. */
  readonly payload?: Payload;
  /** Beside the codemods, and the transforms and model that the settings name. */
  readonly sources?: readonly FixSource[];
  /** Loads those, once the gate is open. */
  readonly loadSources?: (maxModelRisk: Risk) => Promise<ConfiguredSources>;
  /** Without one, nobody can be asked. */
  readonly dialog?: Dialog;
  readonly progress?: Progress;
  readonly signal?: AbortSignal;
}

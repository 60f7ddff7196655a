import { existsSync } from 'node:fs';
import { join } from 'node:path';
import {
  SMELL_TYPES,
  type Finding,
  type Severity,
  type Span,
  type Thresholds,
} from '../../../codemods/smells/finding.js';
import { matchChoice } from '../../project/config/nearest.js';
import { resolveTargets } from '../../project/scan/targets.js';
import { pathsOf, spansOf } from '../../project/snapshot/lineage.js';
import { UserError } from '../../project/user-error.js';
import { parseLocation, type Location } from '../../project/workspace/location.js';
import { someOf } from '../words.js';

/** One smell by its id, or the smells on some lines. */
export type Target = { readonly written: string } & (
  { readonly id: string } | { readonly location: Location }
);

const SMELL_ID = /^[a-z_]+-[\da-f]{8}-[\da-f]{8}$/;
const ENDS_IN_LINES = /:\d+(?:[-:]\d+)*$/;

/** What `--only` takes: a type of smell, or a metric that has a limit. */
export const KINDS = [...SMELL_TYPES, 'lines', 'complexity', 'nesting_depth', 'boolean_operators'] as const;

export function isSmellId(text: string): boolean {
  return SMELL_ID.test(text);
}

/** The FILE of `FILE:LINE`; undefined for anything else. */
export function fileOfTarget(written: string): string | undefined {
  return ENDS_IN_LINES.test(written) ? written.replace(ENDS_IN_LINES, '') : undefined;
}

/** Undefined for a file, folder or glob. `written` is from the root. */
export function parseTarget(root: string, written: string): Target | undefined {
  if (existsSync(join(root, written))) return undefined;
  if (isSmellId(written)) return { written, id: written };
  return ENDS_IN_LINES.test(written)
    ? { written, location: parseLocation(root, written, 'The target') }
    : undefined;
}

export function requireTarget(root: string, written: string): Target {
  const target = parseTarget(root, written);
  if (target) return target;
  throw new UserError(
    `${written} does not name one smell.`,
    'Give its id, or a file and a line of it, as in src/a.ts:52. `npx refactor-trigger check --all` lists the smells.',
  );
}

function spanAt(finding: Finding, { path, startLine, endLine }: Location): Span | undefined {
  return spansOf(finding).find(
    (span) => span.path === path && span.startLine <= endLine && startLine <= span.endLine,
  );
}

function isAt(finding: Finding, target: Target): boolean {
  return 'id' in target ? finding.id === target.id : spanAt(finding, target.location) !== undefined;
}

/** The smells at a target, the one that is meant first: one that starts on its line, else the innermost. */
export function smellsAt(findings: readonly Finding[], target: Target): Finding[] {
  const found = findings.filter((finding) => isAt(finding, target));
  if ('id' in target) return found;
  const { location } = target;
  const rank = (finding: Finding): number[] => {
    const { startLine, endLine } = spanAt(finding, location) ?? finding.span;
    const ends = [startLine !== location.startLine, endLine !== location.endLine];
    return [...ends.map(Number), endLine - startLine, SMELL_TYPES.indexOf(finding.type)];
  };
  const compare = (a: number[], b: number[]): number =>
    a.map((value, at) => value - (b[at] ?? 0)).find(Boolean) ?? 0;
  return found.sort((a, b) => compare(rank(a), rank(b)));
}

/** `FILE:LINE` where that means this smell among `findings`, and else its id. */
export function targetOf(finding: Finding, findings: readonly Finding[]): string {
  const { path, startLine } = finding.span;
  const written = `${path}:${startLine}`;
  const [meant] = smellsAt(findings, { written, location: { path, startLine, endLine: startLine } });
  return meant === finding ? written : finding.id;
}

function parseKinds(written: readonly string[]): string[] {
  return written.map((text) => {
    const kind = matchChoice(text, KINDS);
    if (kind) return kind;
    throw new UserError(`${JSON.stringify(text)} is no kind of smell.`, `Name one of ${KINDS.join(', ')}.`);
  });
}

function isOfKind({ type, metrics, worst }: Finding, kind: string, thresholds: Thresholds): boolean {
  if (type === kind) return true;
  // The `lines` of a clone are the least that counts as one, and no limit on a function.
  if (type === 'duplicate_code') return false;
  const limits: Readonly<Record<string, number>> = thresholds[type];
  return worst.metric === kind || (metrics[kind] ?? 0) > (limits[kind] ?? Infinity);
}

const NEIGHBOURS_NAMED = 5;

/** `findings` are those that there are, in the targets' files at least. */
export function noSmellAt(targets: readonly Target[], findings: readonly Finding[]): UserError {
  const problems = targets.map((target) => {
    if ('id' in target) return `No smell has the id ${target.id} now: it is stale or mistyped.`;
    const { path } = target.location;
    const spans = findings.flatMap(spansOf).filter((span) => span.path === path);
    const lines = spans.slice(0, NEIGHBOURS_NAMED).map(({ startLine, endLine }) => `${startLine}-${endLine}`);
    return `There is no smell at ${target.written}${lines.length > 0 ? `; that file has some at lines ${lines.join(', ')}` : ''}.`;
  });
  return new UserError(
    problems.join('\n'),
    '`npx refactor-trigger check --all` lists the smells as they are now.',
  );
}

/** The smells that a user asks about: those in some paths and at some targets, of some kinds. */
export class Selection {
  readonly targets: readonly Target[];
  /** What to scan for them. */
  readonly paths: readonly string[];
  /** The files, folders and globs among what was written. */
  readonly plain: readonly string[];
  readonly isTargetsAlone: boolean;
  private readonly kinds: readonly string[];
  private readonly covers: (path: string) => boolean;

  constructor(
    root: string,
    written: readonly string[],
    only: readonly string[],
    private readonly thresholds: Thresholds,
  ) {
    this.kinds = parseKinds(only);
    this.targets = written.flatMap((path) => parseTarget(root, path) ?? []);
    const plain = written.filter((path) => !this.targets.some((target) => target.written === path));
    // An id does not say where its smell is.
    this.paths = [...plain, ...this.targets.map((target) => ('id' in target ? '.' : target.location.path))];
    this.plain = plain;
    this.isTargetsAlone = this.targets.length > 0 && plain.length === 0;
    this.covers = this.targets.length > 0 ? resolveTargets(root, plain, () => true).covers : () => true;
  }

  /**
   * `changes` without what was not asked about, and with what a target names, which nothing hides.
   * `first` is the scan that the targets' lines refer to, and `findings` the one that `changes` are of.
   */
  narrow<Change>(
    changes: ReadonlyMap<Finding, Change | undefined>,
    first: readonly Finding[],
    findings: readonly Finding[],
  ): Map<Finding, Change | undefined> {
    const named = first.filter((finding) => this.targets.some((target) => isAt(finding, target)));
    const [namedIds, known] = [named, first].map((some) => new Set(some.map(({ id }) => id)));
    const isAsked = (finding: Finding): boolean =>
      namedIds?.has(finding.id) === true ||
      (changes.has(finding) && (!known?.has(finding.id) || pathsOf(finding).some(this.covers)));
    const isWanted = (finding: Finding): boolean =>
      this.kinds.length === 0 || this.kinds.some((kind) => isOfKind(finding, kind, this.thresholds));
    const kept = findings.filter((finding) => isAsked(finding) && isWanted(finding));
    return new Map(kept.map((finding) => [finding, changes.get(finding)]));
  }

  /** What follows "No smells", so that it is not taken to be about all in the files. */
  get scope(): string {
    const kinds = this.kinds.length > 0 ? ` for --only ${this.kinds.join(',')}` : '';
    const written = this.targets.map((target) => target.written);
    return kinds + (this.isTargetsAlone ? ` at ${someOf(written)}` : '');
  }

  /** The fault of the targets that name no smell. */
  miss(findings: readonly Finding[]): UserError | undefined {
    const missed = this.targets.filter((target) => !findings.some((finding) => isAt(finding, target)));
    return missed.length > 0 ? noSmellAt(missed, findings) : undefined;
  }

  /** Of what was asked about and cannot be found. */
  warnings(findings: readonly Finding[], mildest: Severity): string[] {
    const isHidden = this.kinds.includes('magic_string') && mildest !== 'suggestion';
    return [
      ...(this.miss(findings)?.message.split('\n') ?? []),
      ...(isHidden
        ? ['A magic string is only ever a suggestion, which takes --min-severity suggestion.']
        : []),
    ];
  }
}

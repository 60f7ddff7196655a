import type { Rule } from 'eslint';
import { isReady, isRefusal, type Snapshot, type Fix } from '../../codemods/engine/contract.js';
import { linesText } from '../../codemods/engine/search/outcome.js';
import { proposeFixes } from '../../codemods/refactorings/index.js';
import { isFunction, type Range } from '../../codemods/syntax/ast.js';
import type { Finding, SmellType } from '../../codemods/smells/finding.js';
import { isSourcePath } from '../../src/project/scan/paths.js';
import { patternList } from '../../src/project/scan/patterns.js';
import { copiesOf } from '../../src/project/scan/clones.js';
import type { Criteria } from '../../src/project/scan/analyse.js';
import { pathTo } from '../../codemods/syntax/walk.js';
import { codemodContext } from './codemod-context.js';
import { improvementCheck } from './improves.js';
import type { LintedFile } from './linted-file.js';
import { newComplaints } from '../../src/project/tools/sfc-compilers.js';

/** What `eslint --fix` applies: nothing, rewrites of a conditional in place, or extractions too. */
export const FIX_LEVELS = ['none', 'rewrites', 'all'] as const;
export type FixLevel = (typeof FIX_LEVELS)[number];

/** A rule's options that say how much to plan. */
export interface Effort {
  readonly fix?: FixLevel;
  readonly suggestions?: number;
}

export interface Suggestion {
  readonly label: string;
  readonly fix: Rule.Fix;
}

export const MAX_SUGGESTIONS = 4;

/**
 * ESLint has each fix and suggestion worked out in full on every lint, and does not tell a rule whether any will be
 * used. Each step of a plan reads the whole file. So where no option asks for them, they are planned only in files of
 * up to so many characters, and without the compiler.
 */
const LONGEST_BY_DEFAULT = { fix: 12_000, suggestions: 3000 };
export const USUAL_SUGGESTIONS = 3;
/** Proposals that may fail the checks before a smell is given up. */
const MAX_FAILURES = 2;

/** For each file, the first edit of this pass that took each name or function. */
const claims = new WeakMap<LintedFile, Map<string, Range>>();

function labelOf({ names, sharedMethod, pattern }: Fix): string {
  if (sharedMethod) return `Share the code as ${sharedMethod}`;
  const named = names.map(({ name, lines }) => (lines ? `${name} (${linesText(lines)})` : name));
  const verb =
    names.every(({ kind }) => kind === 'variable') && pattern !== 'extract_constant' ? 'Name' : 'Extract';
  return named.length > 0 ? `${verb} ${named.join(', ')}` : `Simplify (${pattern.replaceAll('_', ' ')})`;
}

function changedRange(before: string, after: string): Range {
  const shorter = Math.min(before.length, after.length);
  let [start, kept] = [0, 0];
  while (start < shorter && before[start] === after[start]) start++;
  while (kept < shorter - start && before.at(-1 - kept) === after.at(-1 - kept)) kept++;
  return [start, before.length - kept];
}

function cover(ranges: readonly Range[]): Range {
  return ranges.reduce((a, b) => [Math.min(a[0], b[0]), Math.max(a[1], b[1])]);
}

/** Plans the fixes of one rule in one file. */
export class Planner {
  private readonly improves: (text: string, type: SmellType) => boolean;
  private readonly contexts = new Map<boolean, Snapshot>();

  constructor(
    private readonly file: LintedFile,
    private readonly criteria: Criteria,
    private readonly effort: Effort,
  ) {
    this.improves = improvementCheck(file.source, criteria);
  }

  /** What `--fix` applies: a ready fix of low risk. */
  fixFor(finding: Finding): Rule.Fix | undefined {
    const { fix: level = this.isWithin(LONGEST_BY_DEFAULT.fix) ? 'rewrites' : 'none' } = this.effort;
    if (level === 'none' || (level === 'rewrites' && finding.type !== 'complex_conditional'))
      return undefined;
    // Rewrites are planned on every lint, which must wait for neither a compiler nor the other files.
    const reach = level === 'all' ? {} : { inPlaceOnly: true, filesWith: undefined };
    for (const fix of this.soundFixes(finding, level === 'all', { ...reach, readyOnly: true })) {
      if (!isReady(fix)) break;
      if (fix.risk === 'low') return this.claim(finding, fix);
    }
    return undefined;
  }

  /** The best few options, ready or not: a person sees each before it is applied. */
  suggestionsFor(finding: Finding, hasFix: boolean): Suggestion[] {
    const { fix: level, suggestions: asked } = this.effort;
    const isThorough = asked !== undefined || level === 'all';
    const isCheap = this.isWithin(LONGEST_BY_DEFAULT.suggestions);
    const count = asked ?? (!hasFix && (isThorough || isCheap) ? USUAL_SUGGESTIONS : 0);
    const found = new Map<string, Rule.Fix>();
    for (const fix of count > 0 ? this.soundFixes(finding, isThorough, { nameLater: true }) : []) {
      if (!found.has(labelOf(fix))) found.set(labelOf(fix), this.edit(fix, []));
      if (found.size === count) break;
    }
    return [...found].map(([label, fix]) => ({ label, fix }));
  }

  private isWithin(characters: number): boolean {
    return this.file.source.text.length <= characters;
  }

  private *soundFixes(finding: Finding, isTyped: boolean, wishes: Partial<Snapshot> = {}): Generator<Fix> {
    const { file, criteria, contexts } = this;
    const { path } = file.source;
    if (!isSourcePath(path) || copiesOf(finding).some((copy) => copy.path !== path)) return;
    if (patternList(file.settings.prerequisites.protected_paths)(path)) return;
    const context = contexts.get(isTyped) ?? codemodContext(file, criteria.thresholds, isTyped);
    contexts.set(isTyped, context);
    let failures = 0;
    try {
      for (const fix of proposeFixes(finding, { ...context, ...wishes })) {
        if (!isRefusal(fix) && this.isSound(finding, fix)) yield fix;
        else if (++failures > MAX_FAILURES) return;
      }
    } catch {
      // A fault in a codemod must not end the whole lint: the smell is reported without a fix.
    }
  }

  private isSound(finding: Finding, { changes }: Fix): boolean {
    const [change] = changes;
    const { root, source } = this.file;
    if (changes.length !== 1 || change?.path !== source.path) return false;
    return (
      this.improves(change.text, finding.type) &&
      newComplaints(root, source.path, source.text, change.text).length === 0
    );
  }

  private edit(fix: Fix, alsoCover: readonly Range[]): Rule.Fix {
    const [before, after] = [this.file.source.text, fix.changes[0]?.text ?? ''];
    const [start, end] = cover([changedRange(before, after), ...alsoCover]);
    return { range: [start, end], text: after.slice(start, after.length - (before.length - end)) };
  }

  /**
   * ESLint applies in one pass all the fixes that do not overlap, though each was planned without the others.
   * Two that bring the same name, or change the same function, are therefore made to overlap.
   */
  private claim(finding: Finding, fix: Fix): Rule.Fix {
    const taken = claims.get(this.file) ?? new Map<string, Range>();
    claims.set(this.file, taken);
    const copies = copiesOf(finding).map((copy) => copy.range);
    const holders = copies.map((range) => pathTo(this.file.source.program, range).findLast(isFunction));
    const keys = [...fix.names.map(({ name }) => name), ...holders.map((holder) => `@${holder?.range[0]}`)];
    const rivals = keys.map((key) => taken.get(key)).filter((range) => range !== undefined);
    const edit = this.edit(fix, [...copies, ...rivals]);
    for (const key of keys) if (!taken.has(key)) taken.set(key, edit.range);
    return edit;
  }
}

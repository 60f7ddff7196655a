import type { Rule } from 'eslint';
import { isRefusal, type Snapshot, type Fix } from '../../codemods/engine/contract.js';
import { proposeFixes } from '../../codemods/refactorings/index.js';
import { isFunction, type Range } from '../../codemods/syntax/ast.js';
import type { Finding, SmellType } from '../../codemods/smells/finding.js';
import { isSourcePath } from '../../src/project/scan/paths.js';
import { copiesOf } from '../../src/project/scan/clones.js';
import type { Criteria } from '../../src/project/scan/analyse.js';
import { pathTo } from '../../codemods/syntax/walk.js';
import { codemodContext } from './codemod-context.js';
import type { Demand } from './demand.js';
import { improvementCheck } from './improves.js';
import type { LintedFile } from './linted-file.js';

/** What `eslint --fix` applies: nothing, rewrites of a conditional in place, or extractions too. */
export const FIX_LEVELS = ['none', 'rewrites', 'all'] as const;
export type FixLevel = (typeof FIX_LEVELS)[number];

export interface Remedy {
  readonly fix?: Rule.Fix;
  readonly suggestion?: { readonly label: string; readonly fix: Rule.Fix };
}

const WAYS_TRIED = 3;

/** For each file, the first edit of this pass that took each name or function. */
const claims = new WeakMap<LintedFile, Map<string, Range>>();

function addsFunction(fix: Fix): boolean {
  return fix.names.some(({ kind }) => kind === 'function');
}

function labelOf(fix: Fix): string {
  const names = fix.names.map(({ name }) => name).join(', ');
  if (fix.sharedMethod) return `Share the code as ${fix.sharedMethod}`;
  return names ? `Extract ${names}` : `Simplify (${fix.pattern.replaceAll('_', ' ')})`;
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
  private readonly context: Snapshot;
  private readonly inPlaceContext: Snapshot;
  private readonly improves: (text: string, type: SmellType) => boolean;

  constructor(
    private readonly file: LintedFile,
    criteria: Criteria,
    private readonly wanted: Demand & { readonly level: FixLevel },
  ) {
    this.context = codemodContext(file, criteria.thresholds);
    // Rewrites are planned on every lint, which must not wait for a compiler.
    this.inPlaceContext = { ...this.context, types: undefined, inPlaceOnly: true };
    this.improves = improvementCheck(file.source, criteria);
  }

  remedyFor(finding: Finding): Remedy {
    const { level, fixes, suggestions } = this.wanted;
    const { path } = this.file.source;
    if (!fixes || !isSourcePath(path) || copiesOf(finding).some((copy) => copy.path !== path)) return {};
    const isRewrite = level === 'rewrites' && finding.type === 'complex_conditional';
    const automatic = isRewrite || level === 'all' ? this.best(finding, isRewrite) : undefined;
    if (automatic?.risk === 'low') return { fix: this.claim(finding, automatic) };
    const offered = automatic ?? (level !== 'all' && suggestions ? this.best(finding, false) : undefined);
    return offered ? { suggestion: { label: labelOf(offered), fix: this.edit(offered, []) } } : {};
  }

  private best(finding: Finding, inPlaceOnly: boolean): Fix | undefined {
    let tried = 0;
    try {
      for (const fix of proposeFixes(finding, inPlaceOnly ? this.inPlaceContext : this.context)) {
        if (isRefusal(fix) || ++tried > WAYS_TRIED) break;
        if (!(inPlaceOnly && addsFunction(fix)) && this.isSound(finding, fix)) return fix;
      }
    } catch {
      // A fault in a codemod must not end the whole lint: the smell is reported without a fix.
    }
    return undefined;
  }

  private isSound(finding: Finding, { changes }: Fix): boolean {
    const [change] = changes;
    if (changes.length !== 1 || change?.path !== this.file.source.path) return false;
    return this.improves(change.text, finding.type);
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

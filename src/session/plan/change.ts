import type { Fix } from '../../../codemods/engine/contract.js';
import { RISKS, type Risk } from '../../../codemods/engine/risk.js';
import type { Ranked } from '../triage/index.js';
import { changedLines, linesOf } from '../../project/workspace/changed-lines.js';
import type { FileEdit } from '../../project/workspace/patch.js';
import type { FixSource } from '../fix-source.js';
import type { ProjectSnapshot } from '../../project/snapshot/snapshot.js';

/** One fix that passed the static checks, or in a draft the cheap ones. */
export interface CheckedFix {
  readonly source: FixSource;
  readonly fix: Fix;
  /** Of the fix as it was proposed, before any polish. */
  readonly signature: string;
  readonly before: ProjectSnapshot;
  readonly after: ProjectSnapshot;
  /** Whether the compiler and the linter have seen it on its own. If not, they check it with the rest of its draft. */
  readonly isChecked: boolean;
  /** Set if both versions were run. */
  readonly comparison?: 'same' | 'unknown';
}

/** All that is done for one smell: kept, reverted and committed as a whole. */
export interface Change {
  readonly smell: Ranked;
  readonly steps: readonly [CheckedFix, ...CheckedFix[]];
  readonly before: ProjectSnapshot;
  readonly after: ProjectSnapshot;
  readonly edits: readonly FileEdit[];
}

/** Why a smell is still there. */
export interface Obstacle {
  readonly code: string;
  readonly reason: string;
  /** What to do first, if anything, ahead of the steps of the refactoring itself. */
  readonly remedy?: string;
}

export function changeOf(smell: Ranked, before: ProjectSnapshot, steps: Change['steps']): Change {
  const { after } = steps.at(-1) ?? steps[0];
  return { smell, steps, before, after, edits: after.editsSince(before) };
}

export function riskOf({ steps }: Change): Risk {
  return RISKS.findLast((risk) => steps.some(({ fix }) => fix.risk === risk)) ?? 'low';
}

export function patternOf({ steps }: Change): string {
  return steps[0].fix.pattern;
}

export function pathsChanged(changes: readonly Change[]): string[] {
  return [...new Set(changes.flatMap(({ edits }) => edits.map(({ path }) => path)))];
}

/** A model that only picks and names regions leaves the writing to the codemods. */
export function authorOf(step: {
  source: Pick<FixSource, 'isModel' | 'usesCodemods'>;
  fix: Fix;
}): 'codemod' | 'model' | 'transform' {
  if (step.source.isModel) return step.fix.risk === 'high' ? 'model' : 'codemod';
  return step.source.usesCodemods ? 'codemod' : 'transform';
}

export function isWrittenByModel({ steps }: Change): boolean {
  return steps.some((step) => authorOf(step) === 'model');
}

/** The worst of its steps that were compared; null if none was. */
export function comparisonOf({ steps }: Change): 'same' | 'unknown' | null {
  const verdicts = steps.flatMap(({ comparison }) => comparison ?? []);
  return verdicts.includes('unknown') ? 'unknown' : (verdicts[0] ?? null);
}

/** The same for one edit wherever in the file it lands, and whatever else has changed there. */
export function signatureOf(edits: readonly FileEdit[]): string {
  const tally = new Map<string, number>();
  for (const { path, before, after } of edits) {
    const { removed, added } = changedLines(before, after);
    const count = (text: string | undefined, lines: readonly number[], by: number): void => {
      const all = linesOf(text);
      for (const key of lines.map((line) => `${path} ${all[line - 1]}`))
        tally.set(key, (tally.get(key) ?? 0) + by);
    };
    count(before, removed, -1);
    count(after, added, 1);
  }
  return JSON.stringify([...tally].filter(([key]) => /\w/.test(key.slice(key.indexOf(' ')))).sort());
}

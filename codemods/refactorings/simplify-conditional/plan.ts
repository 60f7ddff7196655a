import { isFunction, type Range } from '../../syntax/ast.js';
import { isParseFailure, parseSource } from '../../syntax/parse.js';
import { pathTo } from '../../syntax/walk.js';
import { applyEdits, shiftOffset, type Edit } from '../../syntax/edit/edits.js';
import { isIntact } from './soundness.js';
import type { Draft, Pattern, Rewrite } from './step.js';
import { surveyOf, type Survey, type Territory } from './survey.js';

export interface Taken extends Rewrite {
  readonly pattern: Pattern;
}

/** A series of steps, and where it has led. */
export interface Plan {
  readonly draft: Draft;
  readonly territory: Territory;
  readonly survey: Survey;
  readonly taken: readonly Taken[];
  readonly cost: number;
}

export function emptyPlan(draft: Draft, nest: Range): Plan {
  const holder = pathTo(draft.source.program, nest).findLast(isFunction)?.range[0];
  const territory = { holder, zones: [nest], helpers: [] };
  return {
    draft,
    territory,
    survey: surveyOf(draft.source, territory, draft.context.thresholds),
    taken: [],
    cost: 0,
  };
}

function touches(a: Range, b: Range): boolean {
  return a[0] <= b[1] && b[0] <= a[1];
}

/** Where the zones are once the edits are made. What an edit writes joins them. */
function movedZones(zones: readonly Range[], edits: readonly Edit[]): Range[] {
  const merged: [number, number][] = [];
  for (const range of [...zones, ...edits.map((edit) => edit.range)].sort((a, b) => a[0] - b[0])) {
    const last = merged.at(-1);
    if (last && touches(last, range)) last[1] = Math.max(last[1], range[1]);
    else merged.push([...range]);
  }
  return merged.map(([start, end]) => [
    shiftOffset(
      start,
      edits.filter(({ range }) => range[0] < start),
    ),
    shiftOffset(end, edits),
  ]);
}

/** Undefined when the rewrite has damaged the file. */
export function extend(plan: Plan, step: Taken, cost: number): Plan | undefined {
  const { source: before, context } = plan.draft;
  const source = parseSource(before.path, applyEdits(before.text, step.edits));
  if (isParseFailure(source) || !isIntact(before, source, step.addedStatements)) return undefined;
  const helpers = (step.names ?? []).filter(({ kind }) => kind === 'function').map(({ name }) => name);
  const { holder, zones } = plan.territory;
  const territory = {
    holder: holder === undefined ? undefined : shiftOffset(holder, step.edits),
    zones: movedZones(zones, step.edits),
    helpers: [...plan.territory.helpers, ...helpers],
  };
  const survey = surveyOf(source, territory, context.thresholds);
  return {
    draft: { ...plan.draft, source },
    territory,
    survey,
    taken: [...plan.taken, step],
    cost: plan.cost + cost,
  };
}

import { contains, type Node } from '../../syntax/ast.js';
import { applyEdits, type Edit } from '../../syntax/edit/edits.js';
import type { Source } from '../../syntax/source.js';
import type { Rendering, RenderOptions } from '../candidate.js';
import { isRefusal, type Refusal, type Snapshot } from '../contract.js';
import { refuse } from '../region/refusals.js';
import type { Region } from '../region/region.js';
import { passesTypeCheck } from './index.js';

// For changes that add several helpers at once, or that can be written in several ways.

export function allOrRefusal<T extends object>(outcomes: readonly (T | Refusal)[]): T[] | Refusal {
  return outcomes.find(isRefusal) ?? outcomes.filter((outcome): outcome is T => !isRefusal(outcome));
}

/** The first of some ways to write a change that can be written and, if that is asked for, that the compiler accepts. */
export function firstAccepted(
  { path, text }: Source,
  { types }: Snapshot,
  { checkTypes }: RenderOptions,
  ways: readonly (() => Rendering | Refusal)[],
): Rendering | Refusal {
  const tried = new Set<string>();
  let refusal: Refusal = refuse('type-error');
  for (const way of ways) {
    const outcome = way();
    if (isRefusal(outcome)) {
      refusal = outcome;
      continue;
    }
    if (!checkTypes || !types?.checks(path)) return outcome;
    const changed = applyEdits(text, outcome.edits);
    if (!tried.has(changed) && passesTypeCheck(types, { path, text: changed })) return outcome;
    tried.add(changed);
    refusal = refuse('type-error');
  }
  return refusal;
}

export function distinctEdits(edits: readonly Edit[]): Edit[] {
  return [...new Map(edits.map((edit) => [`${edit.range.join()} ${edit.text}`, edit])).values()];
}

/** Whether regions that each count on another's `var` would take all of its declarations away between them. */
export function orphansVariable(regions: readonly Region[]): boolean {
  const atCalls = regions.flatMap(({ inputs, outputs }) => [...inputs, ...outputs]);
  return regions.some(({ source, roles }) => {
    const moves = ({ range }: Node): boolean =>
      regions.some((region) => region.source === source && contains(region.range, range));
    return roles.some(
      ({ variable, declaredInside, declaredOutside }) =>
        declaredInside &&
        declaredOutside &&
        variable.identifiers.every(moves) &&
        (atCalls.includes(variable) || !variable.references.every(({ identifier }) => moves(identifier))),
    );
  });
}

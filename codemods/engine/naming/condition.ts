import type { Node } from '../../syntax/ast.js';
import { pathOf } from '../../syntax/paths.js';
import { walk } from '../../syntax/walk.js';

export interface ConditionGroup {
  readonly kind: 'group';
  readonly negated: boolean;
  readonly operator: '&&' | '||';
  readonly terms: readonly Condition[];
}

/** As much of a condition's tree as naming needs. A `named` part has been replaced by a name already. */
export type Condition =
  | ConditionGroup
  | { readonly kind: 'leaf'; readonly negated: boolean; readonly node: Node }
  | { readonly kind: 'named'; readonly negated: boolean };

export function questionsIn(term: Condition): Node[] {
  if (term.kind === 'group') return term.terms.flatMap(questionsIn);
  return term.kind === 'leaf' ? [term.node] : [];
}

/** The variables and properties that an expression reads, with all their prefixes. */
export function pathsReadBy(node: Node): string[] {
  const paths: string[] = [];
  walk(node, (inner) => {
    const isKey =
      inner.parent?.type === 'MemberExpression' && inner.parent.property === inner && !inner.parent.computed;
    const path = isKey ? undefined : pathOf(inner);
    if (path !== undefined && path !== 'undefined') paths.push(path);
  });
  return paths;
}

export function pathsIn(term: Condition): string[] {
  return questionsIn(term).flatMap(pathsReadBy);
}

import { lookUp } from '../../engine/region/mentions.js';
import { contains, type Node, type TSESTree } from '../../syntax/ast.js';
import { applyEdits, insertAt, type Edit } from '../../syntax/edit/edits.js';
import { passedBefore, sureReadsOf } from '../../syntax/flow/looked-into.js';
import { lastName } from '../../syntax/function-name.js';
import { scopesOf, type Variable } from '../../syntax/scopes.js';
import { counterpartOf, type Setting } from './stand-in-test.js';

// `if (anchor) insertAfter(anchor); else append();` in one copy, and `insertAfter(row)` in another, are one function
// where `row` is surely an object. The other copy is given the same `if`, whose `else` never runs.

/** It has a property with properties of its own, which no falsy value has. */
function isObject(variable: Variable, { other, place }: Setting): boolean {
  return sureReadsOf(variable, passedBefore(place), scopesOf(other.source)).some((read) => {
    const { parent, computed } = read;
    const isOfPrimitive = ['', 0, 0n, false].some((value) => (lastName(read) ?? '') in Object(value));
    const isReadFurther = parent.type === 'MemberExpression' && parent.object === read;
    return isReadFurther && !computed && !isOfPrimitive;
  });
}

/** The branch in the other copy's words, if each of its variables has a counterpart there. */
function translated(branch: Node, setting: Setting): string | undefined {
  const { fuller, other, place } = setting;
  const edits: Edit[] = [];
  for (const { identifier, resolved } of scopesOf(fuller.source).references) {
    const [declared] = resolved?.identifiers ?? [];
    const isOwn = resolved && contains(branch.range, resolved.scope.block.range);
    if (isOwn || !contains(branch.range, identifier.range)) continue;
    const name = declared ? counterpartOf(identifier, setting)?.name : identifier.name;
    const isHidden =
      !declared && lookUp({ scopes: scopesOf(other.source), first: place }, identifier.name)?.defs[0];
    if (name === undefined || isHidden) return undefined;
    edits.push({ range: identifier.range, text: name });
  }
  return applyEdits(fuller.source.text, edits, branch.range);
}

/** The edits that make the statement at the place the first branch of an `if` like `own`. */
export function asTakenBranch(
  { test, alternate }: TSESTree.IfStatement,
  setting: Setting,
): Edit[] | undefined {
  const variable = counterpartOf(test, setting);
  const fallback = alternate && variable && isObject(variable, setting) && translated(alternate, setting);
  if (!variable || !fallback) return undefined;
  const [start, end] = setting.place.range;
  return [insertAt(start, `if (${variable.name}) { `), insertAt(end, ` } else ${fallback}`)];
}

import { contains, isFunction, type Node, type TSESTree } from '../../syntax/ast.js';
import { scopesOf, type Variable } from '../../syntax/scopes.js';
import type { Source } from '../../syntax/source.js';
import { addedParameters, type Hoist, type Lift } from './plan.js';

// Where the captured variables stand among a function's parameters.

function isRequired(param: Node): boolean {
  const isOptional = 'optional' in param && param.optional;
  return param.type !== 'AssignmentPattern' && param.type !== 'RestElement' && !isOptional;
}

/** Whether every call has a place for more, and passes no callback, which reads best at the end. */
function canAddLast(source: Source, { fn, declaration, inputs }: Lift): boolean {
  if (!declaration || declaration.references.length > 0 || !fn.params.every(isRequired)) return false;
  const isFull = ({ arguments: passed, range }: TSESTree.CallExpression): boolean =>
    passed.length === fn.params.length &&
    passed.every((each) => each.type !== 'SpreadElement' && !isFunction(each)) &&
    /^[\s,]*\)$/.test(source.text.slice(passed.at(-1)?.range[1], range[1]));
  // A default in a pattern cannot read a parameter that comes after it.
  const isReadInHead = inputs.some(({ references }) =>
    references.some(({ identifier }) => fn.params.some(({ range }) => contains(range, identifier.range))),
  );
  return !isReadInHead && declaration.calls.every(isFull);
}

/** In `locate(items, index)`, what was captured is the thing, and the parameter only picks from it. */
function worksOnCaptured(source: Source, { fn, inputs }: Lift): boolean {
  const isOpened = ({ references }: Variable): boolean =>
    references.some(
      ({ identifier: use }) =>
        contains(fn.range, use.range) && use.parent.type === 'MemberExpression' && use.parent.object === use,
    );
  const [first] = fn.params;
  const own = first && scopesOf(source).variableOf(first);
  return !!own && !isOpened(own) && inputs.some(isOpened);
}

/** What a lone function works on comes before its context. What several share comes first, as an object does for its methods. */
export function addsLast(source: Source, { lifts, state }: Hoist, lift: Lift): boolean {
  const isLone = lifts.every((other) => other === lift || addedParameters(other) === 0);
  return (
    isLone &&
    !state &&
    lift.fn.params.length > 0 &&
    !worksOnCaptured(source, lift) &&
    canAddLast(source, lift)
  );
}

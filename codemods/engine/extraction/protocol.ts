import { contains, type Node } from '../../syntax/ast.js';
import { lastName } from '../../syntax/function-name.js';
import { alwaysLeaves } from '../../syntax/flow/completion.js';
import { sureReadsOf } from '../../syntax/flow/looked-into.js';
import type { Scopes, Variable } from '../../syntax/scopes.js';
import { textOf } from '../../syntax/source.js';
import type { Jump } from '../../syntax/flow/jumps.js';
import { inline, objectEntries, quoted } from '../../syntax/edit/layout.js';
import { styleOf } from '../../syntax/edit/style.js';
import { declaratorOf, soleDeclaration } from '../region/declarations.js';
import type { Helper } from './helper.js';
import { isNeverNull } from '../region/never-null.js';
import type { Region } from '../region/region.js';
import { fixedJump } from '../region/shape.js';
import { alwaysHolds, assigns, isNotThenable, isTruthy } from '../region/values.js';

// What a helper returns on each way out, for each shape. The call reads the same values back.

/** Whether the results come back inside an object, not as the value itself. */
export function wrapsResults({ region, results, wrapped }: Helper): boolean {
  const [only] = results;
  if (!only || results.length > 1) return wrapped ?? results.length > 0;
  // The type of a variable that is assigned again may be that of another of its values.
  return wrapped ?? wrapsLoneOutput(region, only.declare === 'const' ? only.type : undefined);
}

/** Whether the code declares the variable, and cannot finish without giving it a value. */
function isAlwaysSet(variable: Variable, { nodes, finishingJumps, passage }: Region): boolean {
  const declaration = soleDeclaration(variable);
  if (!declaration || !nodes.includes(declaration) || finishingJumps.length > 0) return false;
  return !!declaration.declarations[0].init || !passage?.mayBeUnset(variable, declaration, 'end');
}

/** Whether the test holds for every falsy value of the variable, as `!user || user.isBanned` does. */
function catchesFalsy(test: Node, variable: Variable, scopes: Scopes): boolean {
  if (test.type === 'LogicalExpression')
    return (
      test.operator === '||' && [test.left, test.right].some((term) => catchesFalsy(term, variable, scopes))
    );
  return (
    test.type === 'UnaryExpression' && test.operator === '!' && scopes.variableOf(test.argument) === variable
  );
}

/** Whether the code cannot finish with the variable falsy. */
export function endsTruthy(variable: Variable, region: Region): boolean {
  const isGuard = (node: Node): boolean =>
    node.type === 'IfStatement' &&
    catchesFalsy(node.test, variable, region.scopes) &&
    alwaysLeaves(node.consequent);
  const isGuarded = declaratorOf(variable)?.parent.kind === 'const' && region.nodes.some(isGuard);
  if (isGuarded) return region.finishingJumps.length === 0;
  return isAlwaysSet(variable, region) && alwaysHolds(variable, isTruthy);
}

/** Whether the code cannot finish with the variable null, by its value or since it has read a property of it. */
function endsNonNull(variable: Variable, { nodes, finishingJumps, scopes }: Region): boolean {
  const { id, init, parent } = declaratorOf(variable) ?? {};
  if (parent?.kind !== 'const' || finishingJumps.length > 0) return false;
  const isSure = id?.type === 'Identifier' && !!init && isNeverNull(init, variable, scopes);
  return isSure || sureReadsOf(variable, nodes, scopes).length > 0;
}

/** No value of such a type has a `then`. */
const PLAIN_TYPE =
  /^(string|number|boolean|null|undefined|[\w$.]+\[\])( \| (string|number|boolean|null|undefined))*$/;

function namesThen({ references }: Variable): boolean {
  return references.some(({ identifier }) => lastName(identifier.parent) === 'then');
}

/** Where the helper is not handed the variable, only what the helper itself assigns to it counts. */
function mayBeThenable(variable: Variable, { inputs, adopted, range, scopes }: Region): boolean {
  const isSettled = (value: Node): boolean => {
    const copied = value.type === 'Identifier' ? scopes.variableOf(value) : undefined;
    return copied ? !namesThen(copied) && alwaysHolds(copied, isNotThenable) : isNotThenable(value);
  };
  const own = variable.references.filter((use) => use.isWrite() && contains(range, use.identifier.range));
  const startsAnew = !inputs.includes(variable) && !adopted.includes(variable);
  const isSet = startsAnew && own.length > 0 && own.every((write) => assigns(write, isSettled));
  return namesThen(variable) || !(isSet || alwaysHolds(variable, isNotThenable));
}

export function wrapsLoneOutput(region: Region, inferredType?: string): boolean {
  const [only] = region.outputs;
  if (!only || region.shape.kind === 'tagged') return true;
  const annotation = only.identifiers[0]?.typeAnnotation?.typeAnnotation;
  const type = annotation ? textOf(region.source, annotation) : (inferredType ?? '');
  // An async function would call the `then` of a value that has one.
  if (region.traits.awaits.length > 0 && !PLAIN_TYPE.test(type) && mayBeThenable(only, region)) return true;
  return region.shape.kind === 'optional' && !endsTruthy(only, region) && !endsNonNull(only, region);
}

/** Keeps `done` a literal type where no return type says so. */
function doneEntry({ typing, returnType }: Helper, done: boolean): string {
  return typing === 'typescript' && !returnType ? `done: ${done} as const` : `done: ${done}`;
}

/** The value returned when the code runs to its end; undefined for none. */
export function finishingValue(helper: Helper): string | undefined {
  const { shape, source } = helper.region;
  const style = styleOf(source);
  const keys = helper.results.map(({ key }) => key);
  const object = (entries: string[]): string =>
    inline(style, { open: '{', items: objectEntries(style, entries), close: '}' });
  switch (shape.kind) {
    case 'plain':
    case 'optional':
      return wrapsResults(helper) ? object(keys) : keys[0];
    case 'tagged':
      return object([doneEntry(helper, false), ...keys]);
    case 'flag':
      return String(!shape.jumpsOn);
    case 'signal':
      return quoted(style, 'proceed');
    case 'boxed':
      return 'null';
    case 'early-value':
      return shape.truthy ? 'null' : 'undefined';
    case 'tail':
    case 'expression':
      return undefined;
  }
}

/** A value to return in place of the jump, text to put around the value that it returns, or undefined to keep it. */
export function leavingValue(helper: Helper, jump: Jump): string | readonly [string, string] | undefined {
  const { shape, source } = helper.region;
  const style = styleOf(source);
  const pad = style.bracketSpacing ? ' ' : '';
  switch (shape.kind) {
    case 'flag':
      return String(shape.jumpsOn);
    case 'optional':
      return 'null';
    case 'signal':
      return quoted(style, shape.words.get(fixedJump(source, jump) ?? '') ?? '');
    case 'boxed':
      return [`{${pad}value: `, `${pad}}`];
    case 'tagged':
      return [`{${pad}${doneEntry(helper, true)}, value: `, `${pad}}`];
    default:
      return undefined;
  }
}

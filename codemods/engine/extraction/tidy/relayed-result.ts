import { isFunction, type Node } from '../../../syntax/ast.js';
import { commentsIn, withComments } from '../../../syntax/edit/trivia.js';
import { statementsOf } from '../../../syntax/flow/jumps.js';
import { textOf } from '../../../syntax/source.js';
import { nodesOf } from '../../../syntax/walk.js';
import { declaratorOf } from '../../region/declarations.js';
import type { Helper } from '../helper.js';
import { redrafted, type Draft } from './draft.js';

/** The return type that is written on the function which gives the helper's one result. */
function sourceType({ region: { outputs, scopes, source } }: Helper): string | undefined {
  const call = outputs[0] && declaratorOf(outputs[0])?.init;
  const node = call?.type === 'CallExpression' ? scopes.variableOf(call.callee)?.defs[0]?.node : undefined;
  const fn = node?.type === 'VariableDeclarator' ? node.init : node;
  return fn && isFunction(fn) && fn.returnType ? textOf(source, fn.returnType.typeAnnotation) : undefined;
}

function isGuardOn(name: string, statement: Node | undefined, { source }: Draft): boolean {
  if (statement?.type !== 'IfStatement' || statement.alternate) return false;
  const [jump] = statementsOf(statement.consequent) ?? [statement.consequent];
  return (
    textOf(source, statement.test) === `!${name}` && !!jump && /^return null;?$/.test(textOf(source, jump))
  );
}

/** `const x = find(); if (!x) return null; return x;` says `return find()`, since the caller makes the same test. */
export function withRelayedResult(draft: Draft, helper: Helper, semi: string): Draft | undefined {
  const { source, body } = draft;
  const [declaration, guard, last] = body.body.slice(-3);
  const isTypeKept = helper.typing === 'none' || helper.returnType === sourceType(helper);
  if (helper.region.shape.kind !== 'optional' || !isTypeKept || !last) return undefined;
  if (declaration?.type !== 'VariableDeclaration' || declaration.declarations.length > 1) return undefined;
  const [{ id, init }] = declaration.declarations;
  if (id.type !== 'Identifier' || init?.type !== 'CallExpression' || !isGuardOn(id.name, guard, draft))
    return undefined;
  const range = [declaration.range[0], withComments(source, last.range)[1]] as const;
  // Its declaration, its test and its return.
  const mentions = nodesOf(source).filter((node) => node.type === 'Identifier' && node.name === id.name);
  const isPlain =
    mentions.length === 3 && declaration.kind === 'const' && commentsIn(source, range).length === 0;
  return isPlain && textOf(source, last).replace(/;$/, '') === `return ${id.name}`
    ? redrafted(draft, [{ range, text: `return ${textOf(source, init)}${semi}` }])
    : undefined;
}

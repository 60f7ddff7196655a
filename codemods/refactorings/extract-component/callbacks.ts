import { camelCase, isVerb, wordsOf } from '../../engine/naming/words.js';
import { isWithin, renamed } from '../../engine/react/captures.js';
import { isStable } from '../../engine/react/hooks.js';
import { isFunction, type Node, type TSESTree } from '../../syntax/ast.js';
import { statementsOf } from '../../syntax/flow/jumps.js';
import { lastName } from '../../syntax/function-name.js';
import { codeLines } from '../../syntax/lines.js';
import type { Variable } from '../../syntax/scopes.js';
import { textOf, type Source } from '../../syntax/source.js';
import { ancestorsOf } from '../../syntax/walk.js';
import { textIn } from './names/from-text.js';
import type { Prop, PropNames } from './interface.js';
import type { Site } from './sites.js';

// By custom a component tells its owner what has happened, and is not handed the setter of the owner's state.

/** Props that are called with a value, and never with a function that updates one. */
const CHANGE_EVENT = /^on(Checked|Open|Value)?Change(Text)?$/;
const MOST_LABEL_WORDS = 2;

function attributeHolding({ parent }: Node): TSESTree.JSXAttribute | undefined {
  return parent?.type === 'JSXExpressionContainer' && parent.parent.type === 'JSXAttribute'
    ? parent.parent
    : undefined;
}

function callOf(use: Node): TSESTree.CallExpression | undefined {
  return use.parent?.type === 'CallExpression' && use.parent.callee === use ? use.parent : undefined;
}

export function isGivenValue(use: Node): boolean {
  const call = callOf(use);
  return call
    ? !call.arguments.some(isFunction)
    : CHANGE_EVENT.test(lastName(attributeHolding(use)?.name) ?? '');
}

/** `() => setOpen(false)`, where that is all of an element's handler. */
function fixedHandler(use: Node): Node | undefined {
  const call = callOf(use);
  const fn = call && [...ancestorsOf(call)].find(isFunction);
  if (!call || fn?.type !== 'ArrowFunctionExpression' || fn.async || fn.params.length > 0) return undefined;
  const [statement, other] = statementsOf(fn.body) ?? [];
  const isAll = fn.body === call || (statement === call.parent && !other);
  return isAll && call.arguments.every(({ type }) => type === 'Literal') && attributeHolding(fn)
    ? fn
    : undefined;
}

/** `onCancel={() => setEditing(false)}`, after the text of the button. */
function actionProp(source: Source, names: PropNames, [use, other]: readonly Node[]): Prop | undefined {
  const handler = use && !other ? fixedHandler(use) : undefined;
  const attribute = handler && attributeHolding(handler);
  if (!handler || !attribute || codeLines(source, handler.range) > 1) return undefined;
  const label = /^on(Click|Press)$/.test(textOf(source, attribute.name))
    ? textIn(attribute.parent.parent)
    : [];
  const isAction = isVerb(label[0]) && label.length <= MOST_LABEL_WORDS;
  const name = isAction ? names.take([camelCase(['on', ...label])]) : undefined;
  const { range } = handler;
  return name === undefined
    ? undefined
    : { name, passed: { kind: 'expression', range }, type: '() => void', edits: [{ range, text: name }] };
}

/** `onPageChange={setPage}`. */
function changeProp(names: PropNames, variable: Variable, uses: readonly Node[]): Prop | undefined {
  const [first] = uses;
  const state = wordsOf(variable.name.replace(/^set(Is(?=[A-Z]))?/, ''));
  const isNoun = !/^(has|show|should|can)$/.test(state[0] ?? '');
  const name = isNoun ? names.take([camelCase(['on', ...state, 'change'])]) : undefined;
  if (!first || !name) return undefined;
  const edits = uses.map((use) => renamed(use, name));
  return { name, passed: { kind: 'name', name: variable.name }, type: { of: first }, edits, variable };
}

/** The prop that stands in for a setter which only the markup uses, and only to set values. */
export function callbackProp(
  source: Source,
  site: Site,
  names: PropNames,
  variable: Variable,
  uses: readonly Node[],
): Prop | undefined {
  const isSetter = /^set[A-Z]/.test(variable.name) && isStable(source, variable);
  if (!isSetter || !uses.every((use) => isWithin([site.range], use) && isGivenValue(use))) return undefined;
  return actionProp(source, names, uses) ?? changeProp(names, variable, uses);
}

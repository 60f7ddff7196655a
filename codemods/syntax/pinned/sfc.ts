import { contains, isFunction, type Node, type TSESTree } from '../ast.js';
import { isOneOf, type NodeType } from '../kinds.js';
import type { Reference } from '../scopes.js';
import { usesAcrossScripts } from '../sfc/damage.js';
import { frameworkOf, scriptsOf } from '../sfc/scripts.js';
import { isUnseen } from '../sfc/unseen.js';
import { ancestorsOf, enclosingFunction } from '../walk.js';
import { deferredConditions, hold, start, type Hold, type Survey } from './survey.js';

// What the compilers of Vue and Svelte read from the scripts of an SFC.

const PART_OF_TARGET: readonly NodeType[] = [
  'ArrayPattern',
  'AssignmentPattern',
  'ChainExpression',
  'MemberExpression',
  'ObjectPattern',
  'Property',
  'RestElement',
  'TSAsExpression',
  'TSEmptyBodyFunctionExpression',
  'TSInstantiationExpression',
  'TSNonNullExpression',
  'TSSatisfiesExpression',
];

/** `a` in `a.b[c] = d`, which is how Svelte learns that `a` has changed. */
function isInTarget({ identifier }: Reference): boolean {
  const user = [...ancestorsOf(identifier)].find(({ type }) => !isOneOf(type, PART_OF_TARGET));
  if (user?.type === 'AssignmentExpression') return contains(user.left.range, identifier.range);
  return (
    user?.type === 'UpdateExpression' || (user?.type === 'UnaryExpression' && user.operator === 'delete')
  );
}

/** A parameter in its place would hold a copy of the value, and an assignment through it would update nothing. */
export function reactiveVariables({ source, scopes }: Survey): Hold[] {
  const framework = frameworkOf(source.path);
  const variables = framework ? (scopes.manager.acquire(source.program, true)?.variables ?? []) : [];
  return variables
    .flatMap(({ references }) => {
      if (references.some((use) => use.isWrite() && isUnseen(use.identifier))) return references;
      return framework === 'svelte' ? references.filter(isInTarget) : [];
    })
    .filter(({ identifier }) => !isUnseen(identifier))
    .map(({ identifier }) => hold('binding', identifier));
}

/** Vue moves these out of the instance, where they cannot name what its script declares. */
function destructuredProps(survey: Survey): Hold[] {
  return survey.callsNamed('defineProps').flatMap(({ node: { parent } }) => {
    const pattern = parent.type === 'VariableDeclarator' ? parent.id : undefined;
    return pattern?.type === 'ObjectPattern' ? [hold('place', pattern)] : [];
  });
}

/** Svelte skips the value of an `export let` if the prop is given, so no part of it may be worked out beforehand. */
function exportedDefaults(survey: Survey): Hold[] {
  const isExported = ({ parent }: Node): boolean => parent?.type.startsWith('Export') === true;
  const isProp = ({ id, parent }: TSESTree.VariableDeclarator): boolean =>
    isExported(parent) ||
    survey.scopes.variableOf(id)?.references.some(({ identifier }) => isExported(identifier)) === true;
  return survey
    .all('VariableDeclarator')
    .filter((declarator) => declarator.parent.kind !== 'const' && isProp(declarator))
    .flatMap((declarator) => deferredConditions(survey, declarator));
}

export function propDefaults(survey: Survey): Hold[] {
  const framework = frameworkOf(survey.source.path);
  if (!framework) return [];
  return framework === 'vue' ? destructuredProps(survey) : exportedDefaults(survey);
}

/** The top level of a script that runs for each instance: its state, its `await`s and its type parameters. */
export function instanceCode(survey: Survey): Hold[] {
  const { source, scopes } = survey;
  const script = scriptsOf(source).find(({ isInstance }) => isInstance);
  if (!script) return [];
  const isTop = (node: Node): boolean => contains(script.range, node.range) && !enclosingFunction(node);
  const state = survey
    .all('VariableDeclarator')
    .filter(
      ({ parent, init }) =>
        (parent.parent.type === 'Program' || parent.kind === 'var') && !isFunction(init ?? parent),
    );
  const generics = new Set(script.generics.match(/[\w$]+/g));
  const generic = scopes.references.filter(
    ({ resolved, identifier }) => !resolved && generics.has(identifier.name),
  );
  // One name that means something else in each script.
  const ambiguous = usesAcrossScripts(source).flatMap(({ resolved }) => resolved?.references ?? []);
  return [
    ...[...state, ...survey.all('AwaitExpression')].filter(isTop).map((node) => hold('place', start(node))),
    ...generic.map(({ identifier }) => hold('file', identifier)),
    ...ambiguous.map(({ identifier }) => hold('place', identifier)),
  ];
}

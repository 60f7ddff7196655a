import { setOf } from '../../engine/naming/vocabulary.js';
import { CONFIDENCE } from '../../engine/naming/confidence.js';
import { isFreeName } from '../../engine/naming/fresh.js';
import {
  camelCase,
  isTelling,
  nounOf,
  plural,
  saysSomething,
  singular,
  wordsOf,
  type Idea,
  type Words,
} from '../../engine/naming/words.js';
import { isUnbound } from '../../engine/react/captures.js';
import { neighboursOf, type Origin } from '../../engine/react/declare.js';
import { bestOf, ideaOf, pascalCase, phrase, topicOf, type Name } from '../../engine/react/names.js';
import { isFunction, type Node } from '../../syntax/ast.js';
import { lastName } from '../../syntax/function-name.js';
import { unwrap } from '../../syntax/paths.js';
import type { Variable } from '../../syntax/scopes.js';
import { ancestorsOf, enclosingFunction } from '../../syntax/walk.js';
import { isHostStyle } from './sharing.js';

const { stated, evident, customary, plausible } = CONFIDENCE;

/** Clear enough inside a function, and not in a module. */
const GENERIC = setOf(
  'config defaults entries error fields items keys list lookup map mapping message names options style styles table types warning',
);
/** They say what form a value has, and nothing of what is in it. */
const FORMS = setOf('lookup map mapping table');
/** Past this, the function's name drowns the constant's own. */
const MOST_QUALIFIED_WORDS = 3;
const LITERALS = setOf('Literal ObjectExpression ArrayExpression');

/** In capitals, unless most of the file's own constants are not. */
function spellingOf(origin: Origin): (words: Words) => string {
  const names = neighboursOf(origin)
    .flatMap((node) => (node.type === 'VariableDeclaration' ? node.declarations : []))
    .filter(({ init }) => init && LITERALS.has(unwrap(init).type))
    .map(({ id }) => lastName(id) ?? '');
  const areMost = (pattern: RegExp): boolean =>
    names.filter((name) => pattern.test(name)).length * 2 > names.length;
  if (areMost(/^[a-z]/)) return camelCase;
  // One such name is as likely an enumeration's.
  if (names.length > 1 && areMost(/^[A-Z].*[a-z]/)) return (words) => pascalCase(origin, words);
  return (words) => words.join('_').toUpperCase();
}

function inModule(origin: Origin, words: Words, quality: number): Idea[] {
  const isClear =
    saysSomething(words) && words.length > 1 && !words.every((word) => GENERIC.has(word) || word.length < 4);
  const qualified = words.length > 0 ? phrase(singular(topicOf(origin)), words) : [];
  const isBrief = qualified.length <= MOST_QUALIFIED_WORDS && !words.includes('list');
  // `base` says how a value is used in one place, and not what it is.
  const isThing = isTelling(words) || words.some((word) => GENERIC.has(word) && !FORMS.has(word));
  return [
    ...ideaOf(words, isClear ? quality : Math.min(quality, plausible)),
    ...ideaOf(qualified, Math.min(quality, isBrief && isThing ? evident : plausible)),
  ];
}

/** The author's name, as a module's constant. */
export function nameDeclared(origin: Origin, variable: Variable): Name {
  const isOnlyOne = isUnbound(origin.source, variable.name, variable);
  const isFree = (name: string): boolean =>
    name === variable.name ? isOnlyOne : isFreeName(origin.source, name);
  if (/^[A-Z]/.test(variable.name) && isOnlyOne) return { name: variable.name, confidence: stated };
  const words = wordsOf(variable.name);
  // Where another function has its own, the name must say whose this one is.
  const ideas = inModule(origin, words, stated).filter(
    (idea) => isOnlyOne || idea.words.length > words.length,
  );
  return bestOf(ideas, spellingOf(origin), isFree, [...words, 'table']);
}

/** What the value of an expression is called: by its variable or property, or by the function that returns it. */
function resultNoun(node: Node): Words {
  const holder = [...ancestorsOf(node)].find(
    ({ type }) => type !== 'LogicalExpression' && type !== 'ChainExpression',
  );
  if (holder?.type === 'VariableDeclarator') return nounOf(holder.id);
  if (holder?.type === 'Property') return nounOf(holder.key);
  const fn = holder?.type === 'ReturnStatement' ? enclosingFunction(holder) : undefined;
  const words = wordsOf(fn?.id?.name);
  return words[0] === 'get' ? words.slice(1) : [];
}

function styleIdeas(origin: Origin, container: Node): Idea[] {
  const element = container.parent?.parent?.parent;
  const isRoot = element?.parent?.type === 'ReturnStatement' && enclosingFunction(element) === origin.holder;
  return ideaOf([...topicOf(origin), 'style'], isRoot ? customary : plausible);
}

function ideasFor(origin: Origin, literal: Node): Idea[] {
  const { parent } = literal;
  const list = (item: Node | null | undefined): Idea[] => {
    const items = saysSomething(nounOf(item)) ? plural(nounOf(item)) : [];
    return inModule(origin, items, GENERIC.has(items.join()) ? plausible : customary);
  };
  if (parent?.type === 'ForOfStatement' && parent.left.type === 'VariableDeclaration')
    return list(parent.left.declarations[0].id);
  if (parent && isHostStyle(parent)) return styleIdeas(origin, parent);
  if (parent?.type !== 'MemberExpression') return [];
  if (parent.computed) {
    const [result, key] = [resultNoun(parent), nounOf(parent.property)];
    return ideaOf(result.length > 0 && key.length > 0 ? [...result, 'by', ...key] : [], evident);
  }
  const [argument] = parent.parent.type === 'CallExpression' ? parent.parent.arguments : [];
  if (argument && isFunction(argument)) return list(argument.params[0]);
  const quality = resultNoun(parent.parent).filter((word) => !/^(is|has)$/.test(word));
  return ideaOf(phrase(quality, plural(nounOf(argument))), quality.length > 0 ? evident : plausible);
}

/** A name for a literal that had none, from how it is used. */
export function nameLiteral(origin: Origin, literal: Node): Name {
  const isFree = (name: string): boolean => isFreeName(origin.source, name);
  return bestOf(ideasFor(origin, literal), spellingOf(origin), isFree, [...topicOf(origin), 'table']);
}

/** A name for a new list of things. */
export function nameList(origin: Origin, things: readonly Idea[], isFree: (name: string) => boolean): Name {
  const ideas = things.flatMap(({ words, quality }) => inModule(origin, words, quality));
  return bestOf(ideas, spellingOf(origin), isFree, [...topicOf(origin), 'table']);
}

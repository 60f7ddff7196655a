import type { Node } from '../../syntax/ast.js';
import { lastName } from '../../syntax/function-name.js';
import { walk } from '../../syntax/walk.js';
import type { Region } from '../region/region.js';
import { CONFIDENCE } from './confidence.js';
import { setOf } from './vocabulary.js';
import { idea, isPlural, nounOf, singular, wordsOf, type Idea } from './words.js';

const MATCHES = setOf('=== == instanceof typeof endsWith includes match startsWith test');

/** Whether a callback only asks if two things match: no negation, no order, no other call. */
function onlyMatches(callback: Node): boolean {
  let isPlain = true;
  walk(callback, (node) => {
    if (node.type === 'CallExpression') isPlain &&= MATCHES.has(lastName(node.callee) ?? '');
    else if ('operator' in node && node.type !== 'LogicalExpression')
      isPlain &&= MATCHES.has(node.operator ?? '');
    return isPlain;
  });
  return isPlain;
}

/** `isIgnoredPath` for `const found = ignoredPaths.some(…)`, where that looks for one path. */
export function fromMembership({ nodes, first, inputs }: Region): Idea[] {
  const value =
    nodes.length === 1 && first.type === 'VariableDeclaration' ? first.declarations[0].init : undefined;
  if (value?.type !== 'CallExpression' || value.callee.type !== 'MemberExpression') return [];
  const list = nounOf(value.callee.object);
  const isSearch = lastName(value.callee) === 'some' && value.arguments.every(onlyMatches);
  const isQualified = list.length > 1 && isPlural(list) && list[0]?.endsWith('ed');
  const isSought = inputs.some(({ name }) => wordsOf(name).at(-1) === singular(list).at(-1));
  return isSearch && isQualified && isSought ? idea('is', singular(list), CONFIDENCE.evident) : [];
}

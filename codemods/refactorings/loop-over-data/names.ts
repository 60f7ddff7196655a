import { commentAbove } from '../../engine/naming/comments.js';
import { CONFIDENCE } from '../../engine/naming/confidence.js';
import { callsIn } from '../../engine/naming/effects.js';
import { isFreeName, isUsable } from '../../engine/naming/fresh.js';
import { headingIn } from '../../engine/naming/prose.js';
import { camelCase, isPlural, isVerb, nounOf, plural, singular, wordsOf } from '../../engine/naming/words.js';
import type { Idea, Words } from '../../engine/naming/words.js';
import type { Origin } from '../../engine/react/declare.js';
import { bestOf, ideaOf, phrase, type Name } from '../../engine/react/names.js';
import { lookUp } from '../../engine/region/mentions.js';
import type { Node } from '../../syntax/ast.js';
import { scopesOf } from '../../syntax/scopes.js';
import { isMarkup, tagOf } from '../extract-component/markup.js';
import { nameList } from '../hoist-constant/names.js';
import { namesInUse, wishesFor } from '../merge-duplicates/hole-names.js';
import type { Hole } from '../merge-duplicates/holes.js';
import { joined, type Wish } from '../merge-duplicates/use-names.js';
import type { Run } from './runs.js';

const { stated, customary, plausible } = CONFIDENCE;

/** What the arguments are called where something is registered. */
const REGISTRATIONS: readonly (readonly [RegExp, readonly string[]])[] = [
  [/(^|\.)(app|router|server)\.(all|delete|get|patch|post|put|use)$/, ['path', 'handler']],
  [/\.(option|requiredOption)$/, ['flags', 'description', 'defaultValue']],
];

function registeredAs(node: Node, { source }: Run): Wish {
  const call = node.parent?.type === 'CallExpression' ? node.parent : undefined;
  const callee = call ? source.text.slice(...call.callee.range) : '';
  const index = call?.arguments.findIndex((argument) => argument === node) ?? -1;
  return REGISTRATIONS.find(([pattern]) => pattern.test(callee))?.[1][index];
}

/** `option` for a key of `options`. */
function ownerOf({ kind, places }: Hole): Words {
  const members = places.map(([{ parent }]) => parent).filter((node) => node?.type === 'MemberExpression');
  return kind === 'key' ? singular(nounOf(members[0]?.object)) : [];
}

function wishesOf(column: Hole, run: Run): Wish[] {
  const wishes = wishesFor(column, run.source);
  if (column.kind !== 'key') return [registeredAs(column.places[0][0], run), ...wishes];
  const usual = wishes.includes('method') ? 'method' : isMarkup(run.rows[0]) ? 'field' : 'key';
  return [wishes[0], usual, joined(...ownerOf(column), 'key'), ...wishes];
}

/** A loop variable for each column, which hides nothing. */
export function nameColumns(run: Run): Map<Hole, string> | undefined {
  const site = { scopes: scopesOf(run.source), first: run.rows[0] };
  const taken = new Set(run.copies.flatMap((copy) => [...namesInUse(copy, [])]));
  const isFree = (wish: Wish): boolean =>
    !!wish && wish.length > 1 && isUsable(wish) && !taken.has(wish) && !lookUp(site, wish)?.defs.length;
  const names = new Map<Hole, string>();
  for (const column of run.columns) {
    const name = wishesOf(column, run).find(isFree);
    if (!name) return undefined;
    taken.add(name);
    names.set(column, name);
  }
  return names;
}

/** What one row is, going by its tag or its call: a `route` for `addRoute(…)`. */
function rowNoun([row]: Run['rows']): Words {
  if (isMarkup(row)) return /^[A-Z]/.test(tagOf(row)) ? wordsOf(tagOf(row)) : [];
  const [call] = row.type === 'ExpressionStatement' ? callsIn(row.expression) : [];
  const words = nounOf(call?.callee);
  if (/^(on|once|listener)$/.test(words.at(-1) ?? '')) return ['event', 'listener'];
  if (isVerb(words[0])) return words.slice(1);
  return call?.callee.type === 'MemberExpression' ? phrase(nounOf(call.callee.object), words) : words;
}

/** A comment above the first row speaks of them all, unless others have their own. */
export function hasHeading({ source, rows }: Run): boolean {
  return rows.slice(1).every((row) => commentAbove(source, row) === '');
}

function ideasFor(run: Run, names: ReadonlyMap<Hole, string>): Idea[] {
  const heading = hasHeading(run) ? headingIn(commentAbove(run.source, run.rows[0])) : [];
  const [[column, name] = []] = names;
  const first = wordsOf(name);
  const owner = column ? ownerOf(column) : [];
  const listed = (words: Words, quality: number): Idea[] =>
    words.length > 0 ? ideaOf(plural(words), quality) : [];
  return [
    ...ideaOf(isPlural(heading) ? heading : [], stated),
    ...listed(name === 'path' && [...names.values()].includes('handler') ? ['route'] : [], customary),
    ...listed(names.size > 1 ? [] : phrase(owner, first), customary),
    ...listed(rowNoun(run.rows), customary),
    ...listed(phrase(owner, first), plausible),
  ];
}

/** With an origin, the list stands in the module. */
export function nameRows(run: Run, names: ReadonlyMap<Hole, string>, origin: Origin | undefined): Name {
  const ideas = ideasFor(run, names);
  const isFree = (name: string): boolean =>
    isFreeName(run.source, name) && ![...names.values()].includes(name);
  return origin ? nameList(origin, ideas, isFree) : bestOf(ideas, camelCase, isFree, ['loop', 'rows']);
}

import { CONFIDENCE } from '../../../engine/naming/confidence.js';
import { hasLookalike, isFreeName } from '../../../engine/naming/fresh.js';
import { setOf } from '../../../engine/naming/vocabulary.js';
import {
  isTelling,
  nounOf,
  plural,
  singular,
  withDoubts,
  wordsOf,
  type Idea,
  type Words,
} from '../../../engine/naming/words.js';
import { declaredBy } from '../../../engine/react/captures.js';
import type { Origin } from '../../../engine/react/declare.js';
import {
  bestOf,
  doubtingEchoes,
  ideaOf,
  ownerWords,
  pascalCase,
  phrase,
  topicOf,
  type Name,
} from '../../../engine/react/names.js';
import { contains, type Node, type TSESTree } from '../../../syntax/ast.js';
import { lastName } from '../../../syntax/function-name.js';
import { codeLines } from '../../../syntax/lines.js';
import {
  childrenOf,
  columnPartOf,
  elementsIn,
  isMarkup,
  listOf,
  returnerOf,
  rowMakerOf,
  tagOf,
} from '../markup.js';
import type { ComponentPlan } from '../plan.js';
import { outcomesOf } from '../rivals.js';
import { elementSite, type Site } from '../sites.js';
import { copyIdeas } from './from-copies.js';
import { guardIdeas } from './from-guard.js';
import { authorIdeas, HEADING, headingIdeas, labelIdeas } from './from-text.js';
import { isSpread, kindOf, sceneOf, shown, staticText, WIDGETS, type Scene } from './scene.js';

const { stated, evident, customary, plausible, guess } = CONFIDENCE;

/** A component has one of each at most, so its own subject says whose it is. */
const LANDMARKS = setOf('actions body dialog footer form header menu modal nav sidebar table tabs toolbar');
/** Even the only one of these is told by what it does or holds. */
const SMALL_PARTS = setOf('button cell field icon input item link option row section');
const NOT_SHOWN = setOf('can children get handle has is on props set should show');
const KEEPS_ITEMS = /^(concat|filter|flat|reverse|slice|sort|toReversed|toSorted|values)$/;
const ITEM_WORDS = setOf('row cell item entry option tab card');

/** `rows` for `rows.filter(isOpen).slice(0, 4)`. */
function sourceOf(list: Node): Node {
  if (list.type === 'ChainExpression') return sourceOf(list.expression);
  const method =
    list.type === 'CallExpression' && list.callee.type === 'MemberExpression' ? list.callee : undefined;
  return method && KEEPS_ITEMS.test(lastName(method) ?? '') ? sourceOf(method.object) : list;
}

/** What one of a list's values is called. */
function itemOf(list: TSESTree.CallExpression): Words {
  const owner = list.callee.type === 'MemberExpression' ? singular(nounOf(sourceOf(list.callee.object))) : [];
  const nouns = [
    nounOf(rowMakerOf(list)?.params[0]),
    owner.filter((word) => !/^(filtered|sorted|visible|all)$/.test(word)),
  ];
  return nouns.find(isTelling) ?? [];
}

function rowIdeas({ site, subject, kind }: Scene): Idea[] {
  const list = listOf(site.places[0]);
  if (!list) return [];
  const item = itemOf(list);
  const isGeneric = item.every((word) => ITEM_WORDS.has(word) || kind.includes(word));
  const noun = isGeneric ? phrase(singular(subject), item) : item;
  const sort = ITEM_WORDS.has(noun.at(-1) ?? '') ? [] : ['item'];
  const words = phrase(noun, kind.length > 0 ? kind : sort).filter(
    (word, _, all) => word !== 'group' || !all.includes('row'),
  );
  const ideas = [...ideaOf(words, evident), ...ideaOf(phrase(singular(subject), words), customary)];
  // `TooltipItem` says whose row it is, and not what it shows.
  return withDoubts(ideas, { isVague: item.length === 0 });
}

/** A column is called by its `id`, its `accessorKey`, or the key in `accessor('status', { … })`. */
function columnIdeas({ origin, site }: Scene): Idea[] {
  const part = columnPartOf(site.places[0]);
  if (!part) return [];
  const column = part.parent;
  const keys = column.properties.flatMap((each) =>
    each.type === 'Property' && /^(id|accessorKey)$/.test(lastName(each.key) ?? '') ? [each.value] : [],
  );
  const first = column.parent.type === 'CallExpression' ? column.parent.arguments[0] : undefined;
  const noun = wordsOf([...keys, first].map(staticText).find(Boolean));
  const words = noun.length > 0 ? phrase(noun, wordsOf(lastName(part.key))) : [];
  return [
    ...ideaOf(words, stated),
    ...ideaOf(noun.length > 0 ? phrase(topicOf(origin), words) : [], evident),
  ];
}

/** Several of one component, or the rows of one list, are named by the plural. */
function collectionIdeas({ origin, site, shell, subject, kind }: Scene): Idea[] {
  if (kind.some((word) => word !== 'list')) return [];
  const last = shell.at(-1);
  const children = last ? childrenOf(last) : site.nodes;
  const items = outcomesOf(origin.source, children).filter(isMarkup);
  const [first, second] = items;
  if (!first) return [];
  const list = !second && children.length === 1 ? listOf(first) : undefined;
  const noun = list ? itemOf(list) : [];
  if (noun.length > 0) {
    const isGeneric = ITEM_WORDS.has(noun.join()) || SMALL_PARTS.has(noun.join());
    return ideaOf(
      phrase(isGeneric ? singular(subject) : [], noun, ['list']),
      isGeneric ? customary : evident,
    );
  }
  const [sort = '', other] = new Set(items.map((item) => sceneOf(origin, elementSite(item)).kind.join(' ')));
  if (!second || other !== undefined || sort === '') return [];
  return ideaOf(phrase(subject, sort === 'button' ? ['actions'] : plural(wordsOf(sort))), customary);
}

/** The first thing in a component, with its ends pushed apart. */
function isTopBar({ origin: { source }, shell: [element] }: Scene): boolean {
  const parent = element?.parent;
  if (!element || !isMarkup(parent) || childrenOf(parent)[0] !== element || !returnerOf(parent)) return false;
  return isSpread(element) && codeLines(source, element.range) * 2 < codeLines(source, parent.range);
}

/** A header, a form or the like, or a run of siblings under a heading. */
export function isLandmark(site: Site): boolean {
  const [first] = site.nodes;
  if (site.kind === 'children') return isMarkup(first) && HEADING.test(tagOf(first));
  return site.kind === 'element' && LANDMARKS.has(kindOf(site.element).at(-1) ?? '');
}

function structureIdeas(scene: Scene): Idea[] {
  const { origin, subject, kind, shell } = scene;
  const sort = kind.at(-1) ?? '';
  const alike = elementsIn([origin.holder]).filter((each) => kindOf(each).join() === kind.join());
  // A menu's parts may be called menus too.
  const isOnlyOne = alike.every((each) => shell.some(({ range }) => contains(range, each.range)));
  const isKnown = isOnlyOne && kind.length > 0 && !SMALL_PARTS.has(sort);
  const quality = LANDMARKS.has(sort) ? evident : customary;
  return [
    ...ideaOf(kind.length > 0 ? phrase(subject, kind) : [], isKnown ? quality : plausible),
    ...[ownerWords(origin), topicOf(origin)].flatMap((owner) =>
      ideaOf(isKnown ? phrase(owner, kind) : [], customary),
    ),
    ...ideaOf(isTopBar(scene) ? phrase(subject, ['header']) : [], evident),
  ];
}

/** The sort of thing that most of the values that only this markup uses have in their names. */
function vocabularyIdeas({ origin, subject }: Scene, { along }: ComponentPlan): Idea[] {
  const names = along.flatMap((each) => declaredBy(origin.source, each)).map(({ name }) => wordsOf(name));
  const isCommon = (word: string): boolean =>
    names.filter((name) => name.includes(word)).length >= Math.max(2, names.length / 2);
  const common = names.flat().find((word) => WIDGETS.has(word) && isCommon(word));
  return ideaOf(common ? phrase(subject, [common]) : [], evident);
}

function ideasFor(scene: Scene, plan: ComponentPlan): Idea[] {
  const { site, props } = plan;
  if (site.kind === 'function') return authorIdeas(scene);
  if (site.kind === 'element' && site.places.length > 1)
    return copyIdeas(
      scene,
      props.map(({ name }) => name),
    );
  const rows = [...rowIdeas(scene), ...columnIdeas(scene)];
  return [
    ...authorIdeas(scene),
    ...(rows.length > 0 ? rows : [...labelIdeas(scene), ...headingIdeas(scene)]),
    ...guardIdeas(scene),
    ...(rows.length > 0 ? [] : [...structureIdeas(scene), ...collectionIdeas(scene)]),
    ...vocabularyIdeas(scene, plan),
  ];
}

export function nameComponent(origin: Origin, plan: ComponentPlan): Name {
  const scene = sceneOf(origin, plan.site);
  const nouns = plan.props
    .map(({ name }) => wordsOf(name))
    .filter((noun) => isTelling(noun) && !NOT_SHOWN.has(noun[0] ?? ''));
  const guesses = [
    ...nouns.map((noun) => shown(scene, noun, ['section'])),
    ...['content', 'section', 'details'].map((sort) => phrase(scene.subject, [sort])),
  ].flatMap((words) => ideaOf(words, guess));
  const isFree = (name: string): boolean =>
    [name, `${name}Props`].every((each) => isFreeName(origin.source, each));
  const reasoned = ideasFor(scene, plan).flatMap((each) =>
    withDoubts([each], {
      isVague:
        each.words.join() === [...scene.subject, 'content'].join() ||
        hasLookalike(origin.source, pascalCase(origin, each.words)),
    }),
  );
  const ideas = [...reasoned, ...guesses];
  const spell = (words: Words): string => pascalCase(origin, words);
  return bestOf(doubtingEchoes(origin, ideas), spell, isFree, [...scene.subject, 'view']);
}

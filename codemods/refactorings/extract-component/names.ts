import { setOf } from '../../engine/naming/vocabulary.js';
import { CONFIDENCE } from '../../engine/naming/confidence.js';
import { isFreeName } from '../../engine/naming/fresh.js';
import {
  isVerb,
  nounOf,
  plural,
  saysSomething,
  singular,
  wordsOf,
  type Idea,
  type Words,
} from '../../engine/naming/words.js';
import { declaredBy } from '../../engine/react/captures.js';
import type { Origin } from '../../engine/react/declare.js';
import {
  bestOf,
  ideaOf,
  labelWords,
  ownerWords,
  pascalCase,
  phrase,
  subjectOf,
  type Name,
} from '../../engine/react/names.js';
import type { Node, TSESTree } from '../../syntax/ast.js';
import { lastName } from '../../syntax/function-name.js';
import { codeLines } from '../../syntax/lines.js';
import { unwrap } from '../../syntax/paths.js';
import { textOf, type Source } from '../../syntax/source.js';
import { walk } from '../../syntax/walk.js';
import {
  attributeOf,
  childrenOf,
  isHost,
  isMarkup,
  listOf,
  outermostCarrier,
  returnerOf,
  rowMakerOf,
  tagOf,
  valueOf,
  type Markup,
} from './markup.js';
import type { Plan } from './plan.js';
import { outcomesOf, variableAssigned } from './rivals.js';
import { commentOn, type Site } from './sites.js';

const { stated, evident, customary, plausible, partial, guess } = CONFIDENCE;

/** What an element of the platform is called in a component's name. */
const HOST_KINDS = new Map(
  Object.entries({
    a: 'link',
    article: 'card',
    aside: 'sidebar',
    button: 'button',
    dialog: 'dialog',
    dl: 'details',
    fieldset: 'fields',
    figure: 'figure',
    footer: 'footer',
    form: 'form',
    header: 'header',
    img: 'image',
    input: 'input',
    label: 'field',
    li: 'item',
    nav: 'nav',
    ol: 'list',
    section: 'section',
    select: 'select',
    svg: 'icon',
    table: 'table',
    tbody: 'tableBody',
    td: 'cell',
    textarea: 'input',
    tfoot: 'tableFooter',
    th: 'headerCell',
    thead: 'tableHeader',
    tr: 'row',
    ul: 'list',
  }),
);
/** A component has one of each at most, so its own subject says whose it is. */
const LANDMARKS = setOf('actions body dialog footer form header menu modal nav sidebar table tabs toolbar');
/** Words of tags that arrange things and say nothing of them. */
const LAYOUT = setOf(`
  area box center col column container content div flex fragment grid group inner layout main outer portal presence
  provider root scroll span stack suspense text typography view wrapper`);
/** The words of components' names that say what sort of thing is shown. */
const WIDGETS = setOf(`
  accordion actions alert avatar badge banner bar body button card carousel cell chart checkbox chip dialog drawer
  dropdown editor field footer form header icon input item link list menu modal nav notice option overlay panel picker
  popover preview row section select sheet sidebar slider step switch table tabs tag tile toast toggle toolbar tooltip`);
const INPUT = /^(input|select|textarea)$|(Input|Select|Textarea|Switch|Slider|Picker)$/;
const PRESSABLE = setOf('opacity pressable highlight');
const GUARD_WORDS = setOf(
  'can has have is should show showing shown visible open opened enabled display displayed render',
);
const ITEM_WORDS = setOf('row cell item entry option tab card');
const SUMMARIES = setOf('details info options overview settings summary');
const HEADING = /^(h[1-6]|legend|label|caption|summary)$|(Title|Label|Heading)$/;
/** A class that styles, as Tailwind's and Bootstrap's do, and does not name. */
const UTILITY_CLASS =
  /[:[/]|^-|\d|^(absolute|relative|fixed|sticky|flex|grid|block|hidden|inline|container|row|col|group|truncate|border|rounded|shadow|clearfix|grow|shrink|contents|peer|prose|transition|btn)$|^(flex|items|justify|text|bg|w|h|[mp][trblxy]?|gap|space|overflow|border|rounded|shadow|font|min|max|d|align|col|grid|inline|self|cursor|pointer|whitespace|select|object|sr|transition|animate|divide|btn|float|position|break|list|outline|is|has)-/;

/** The one element that an element only wraps. */
function onlyChild(element: Markup): Markup | undefined {
  const [child, other] = childrenOf(element);
  return isMarkup(child) && !other ? child : undefined;
}

/** An element, and those that it only wraps, down to the first that is a thing of its own. */
function shellOf(element: Markup | undefined): Markup[] {
  return element ? [element, ...(kindOf(element).length > 0 ? [] : shellOf(onlyChild(element)))] : [];
}

function staticText(node: Node | undefined): string | undefined {
  if (node?.type === 'Literal') return typeof node.value === 'string' ? node.value : undefined;
  if (node?.type === 'TemplateLiteral')
    return /[(:] ?$/.test(node.quasis[0]?.value.raw ?? '') || node.expressions.length === 0
      ? node.quasis[0]?.value.raw
      : undefined;
  if (node?.type === 'JSXExpressionContainer') return staticText(node.expression);
  // The last part of a translation's key is its text in short.
  const isTranslated = node?.type === 'CallExpression' && /^(t|translate|__)$/.test(lastName(node) ?? '');
  if (isTranslated)
    return staticText(node.arguments[0])
      ?.replace(/[.:](title|label|heading)$/, '')
      .split(/[.:](?=\w)/)
      .at(-1);
  return node?.type === 'JSXText' ? node.raw.replace(/&\w+;/g, ' ') : undefined;
}

/** The text of an element that has one text, beside icons and counts. */
function textIn(element: Markup): Words {
  const children = childrenOf(element);
  const texts = children.map(staticText).filter((text) => /[a-z]/i.test(text ?? ''));
  const spans = children.filter(isMarkup).filter((child) => /^(span|Text)$/.test(tagOf(child)));
  const [span] = texts.length === 0 && spans.length === 1 ? spans : [];
  const leads =
    children.findIndex((child) => !isMarkup(child)) ===
    children.findIndex((child) => staticText(child) === texts[0]);
  return span ? textIn(span) : labelWords(texts.length === 1 && leads ? texts[0] : undefined);
}

function kindOf(element: Markup): string[] {
  const role = staticText(valueOf(attributeOf(element, 'role')));
  if (role && !/^(presentation|none|group|region|img)$/.test(role))
    return wordsOf(role.replace('tablist', 'tabs'));
  if (isHost(element)) return wordsOf(HOST_KINDS.get(tagOf(element)));
  const words = wordsOf(tagOf(element));
  if (PRESSABLE.has(words.at(-1) ?? '')) return ['button'];
  const widgets = words.filter((word) => WIDGETS.has(word));
  return widgets.slice(/^(table|card|dialog|modal|menu)$/.test(widgets[0] ?? '') ? -2 : -1);
}

/** All that the ideas for one site draw on. */
interface Scene {
  readonly source: Source;
  readonly site: Site;
  readonly subject: Words;
  /** The site's element and those that it only wraps. */
  readonly shell: readonly Markup[];
  readonly kind: Words;
}

/** A noun with the sort of element that shows it. */
function shown({ kind, subject }: Scene, noun: Words, otherwise: Words = []): string[] {
  const words = phrase(noun, kind.length > 0 ? kind : otherwise);
  if (noun.length === 0) return [];
  return words.length > 1 ? words : phrase(subject, words);
}

function authorIdeas(scene: Scene): Idea[] {
  const { source, site, subject } = scene;
  const own =
    site.kind === 'function' ? site.name : variableAssigned(source, outermostCarrier(site.places[0]))?.name;
  const named = wordsOf(own).filter(
    (word) => !/^(render|get|build|create|make|maybe|element|el|jsx|node|markup)$/.test(word),
  );
  const isOneOfMany =
    site.kind !== 'function' && outcomesOf(source, [outermostCarrier(site.places[0])]).length > 1;
  const commented = labelWords(commentOn(source, site)).filter(
    (word) => !/^(render|show|display)$/.test(word),
  );
  const isPlacement =
    commented.some((word) => /^(left|right|top|bottom|main|middle|center)$/.test(word)) &&
    commented.length < 3;
  const noun = isOneOfMany ? [] : named;
  // `formatDate` says what is done, which is no name for a thing.
  if (
    site.kind === 'function' &&
    isVerb(noun[0]) &&
    !WIDGETS.has(noun.at(-1) ?? '') &&
    !/^render/.test(site.name)
  )
    return ideaOf(phrase(singular(subject), noun.slice(1)), plausible);
  return [
    ...ideaOf(noun.length > 1 ? noun : [], stated),
    ...ideaOf(noun.length > 0 ? phrase(subject, noun) : [], evident),
    ...ideaOf(commented.length > 1 ? commented : [], isPlacement ? plausible : stated),
    ...ideaOf(commented.length > 0 ? phrase(subject, commented) : [], isPlacement ? plausible : evident),
  ];
}

function rowIdeas(scene: Scene): Idea[] {
  const { site, subject, kind } = scene;
  const list = listOf(site.places[0]);
  const param = list && rowMakerOf(list)?.params[0];
  if (!list) return [];
  const owner = list.callee.type === 'MemberExpression' ? singular(nounOf(list.callee.object)) : [];
  const [item = []] = [
    nounOf(param),
    owner.filter((word) => !/^(filtered|sorted|visible|all)$/.test(word)),
  ].filter(saysSomething);
  const isGeneric = item.every((word) => ITEM_WORDS.has(word) || kind.includes(word));
  const noun = isGeneric ? phrase(singular(subject), item) : item;
  const sort = ITEM_WORDS.has(noun.at(-1) ?? '') ? [] : ['item'];
  const words = phrase(noun, kind.length > 0 ? kind : sort).filter(
    (word, _, all) => word !== 'group' || !all.includes('row'),
  );
  return [...ideaOf(words, evident), ...ideaOf(phrase(singular(subject), words), customary)];
}

function classWords(element: Markup): Words {
  const value = valueOf(attributeOf(element, 'className') ?? attributeOf(element, 'style'));
  const first = value?.type === 'CallExpression' ? value.arguments[0] : value;
  if (
    first?.type === 'MemberExpression' &&
    /^(styles?|classes|css|s)$|Classes$/.test(lastName(first.object) ?? '')
  )
    return wordsOf(lastName(first));
  const text =
    first?.type === 'TemplateLiteral'
      ? first.quasis.map(({ value: { raw } }) => raw).join('')
      : staticText(first);
  const classes = text?.trim().split(/\s+/) ?? [];
  return classes.some((name) => UTILITY_CLASS.test(name))
    ? []
    : wordsOf(classes[0]?.split('--')[0]?.split('__').at(-1));
}

function labelIdeas(scene: Scene): Idea[] {
  return scene.shell.flatMap((element) => {
    const written = (name: string): Words => labelWords(staticText(valueOf(attributeOf(element, name))));
    const isControl = /^(button|link)$/.test(kindOf(element).join());
    const handler = valueOf(attributeOf(element, 'onClick') ?? attributeOf(element, 'onPress'));
    const action = nounOf(handler?.type === 'CallExpression' ? undefined : handler).filter(
      (word) => !/^(handle|on|click|press)$/.test(word),
    );
    const classes = classWords(element)
      .filter((word) => !LAYOUT.has(word))
      .slice(-3);
    const own = { ...scene, kind: kindOf(element) };
    return [
      ...['aria-label', 'title', 'label', 'heading'].flatMap((name) =>
        ideaOf(shown(own, written(name), ['section']), evident),
      ),
      ...ideaOf(isControl ? shown(own, textIn(element)) : [], evident),
      ...ideaOf(isControl ? shown(own, action) : [], customary),
      ...ideaOf(isControl && written('type').join() === 'submit' ? ['submit', 'button'] : [], customary),
      ...['data-testid', 'testID', 'id'].flatMap((name) => ideaOf(shown(own, written(name)), customary)),
      ...ideaOf(shown({ ...own, kind: isControl ? own.kind : [] }, classes), customary),
      ...ideaOf(classes.length > 0 ? phrase(scene.subject, classes) : [], plausible),
    ];
  });
}

/** The elements with which a site begins, outermost first. */
function leadingElements(nodes: readonly Node[]): Markup[] {
  const [first] = nodes.filter((node) => !isMarkup(node) || node.children.length > 0);
  return isMarkup(first) ? [first, ...leadingElements(childrenOf(first))] : [];
}

function elementsIn(roots: readonly Node[]): Markup[] {
  const found: Markup[] = [];
  for (const root of roots) walk(root, (node) => void (isMarkup(node) && found.push(node)));
  return found;
}

function headingIdeas(scene: Scene): Idea[] {
  const { source, site, shell } = scene;
  const leading = leadingElements(site.nodes);
  const index = leading.findIndex(
    (element) => textIn(element).length > 0 && leadingElements(childrenOf(element)).length === 0,
  );
  const text = leading[index];
  const title = leading.slice(0, index + 1).find((each) => HEADING.test(tagOf(each))) ?? text;
  if (!text || !title || leading.some((each) => kindOf(each).includes('button'))) return [];
  const lookOf = (element: Markup): string =>
    tagOf(element) + textOf(source, attributeOf(element, 'className') ?? { range: [0, 0] });
  const elements = elementsIn(site.nodes);
  const isOneOfMany = elements.filter((each) => lookOf(each) === lookOf(title)).length > 1;
  const isFirstChild = title.parent === shell.at(-1) || site.nodes.includes(title);
  const quality = HEADING.test(tagOf(title)) ? evident : isFirstChild ? customary : plausible;
  const words = textIn(text);
  const isField =
    elements.filter((each) => INPUT.test(tagOf(each))).length === 1 && !/^h\d$/.test(tagOf(title));
  const isNoun = SUMMARIES.has(words.at(-1) ?? '') || WIDGETS.has(words.at(-1) ?? '');
  const sort = isHeaderBar(site, title) ? ['header'] : isField ? ['field'] : isNoun ? [] : ['section'];
  return ideaOf(shown(scene, words, sort), isOneOfMany ? partial : quality);
}

/** The word that most of the values that only this markup uses have in their names. */
function vocabularyIdeas({ source, subject }: Scene, { along }: Plan): Idea[] {
  const names = along.flatMap((statement) => declaredBy(source, statement)).map(({ name }) => wordsOf(name));
  const common = names
    .flat()
    .find(
      (word) =>
        WIDGETS.has(word) &&
        names.filter((name) => name.includes(word)).length >= Math.max(2, names.length / 2),
    );
  return ideaOf(common ? phrase(subject, [common]) : [], customary);
}

function isSpread(element: Markup): boolean {
  return staticText(valueOf(attributeOf(element, 'className')))?.includes('justify-between') ?? false;
}

/** A title with controls beside it, above other things. */
function isHeaderBar(site: Site, title: Markup): boolean {
  if (site.kind !== 'element' || !/^h[1-6]$|Title$/.test(tagOf(title))) return false;
  const { element } = site;
  const siblings = isMarkup(element.parent) ? childrenOf(element.parent) : [];
  return siblings[0] === element && siblings.length > 1 && isSpread(element);
}

/** The test that lets the site be shown, and whether it must hold or fail. */
function guardOf(place: Node): { test: Node; holds: boolean } | undefined {
  const { parent } = place;
  if (parent?.type === 'LogicalExpression' && parent.operator === '&&')
    return { test: parent.left, holds: true };
  if (parent?.type === 'ConditionalExpression')
    return { test: parent.test, holds: parent.consequent === place };
  const block = returnerOf(place) && parent?.parent;
  const branch = block?.type === 'BlockStatement' ? block.parent : block;
  return branch?.type === 'IfStatement'
    ? { test: branch.test, holds: branch.consequent === block || branch.consequent === parent }
    : undefined;
}

function stateIdeas(scene: Scene, test: Node, holds: boolean): Idea[] {
  const node = unwrap(test);
  const { subject } = scene;
  if (node.type === 'UnaryExpression' && node.operator === '!')
    return stateIdeas(scene, node.argument, !holds);
  if (node.type === 'LogicalExpression')
    return holds && node.operator === '&&'
      ? [node.left, node.right]
          .flatMap((side) => stateIdeas(scene, side, true))
          .map((each) => ({ ...each, quality: Math.min(each.quality, plausible) }))
      : [];
  if (node.type === 'BinaryExpression') return comparisonIdeas(scene, node, holds);
  if (holds) return presenceIdeas(scene, node);
  return lastName(node) === 'length' ? ideaOf(phrase(subject, ['empty', 'state']), evident) : [];
}

/** For markup that is shown when a flag is set or a value is there. */
function presenceIdeas(scene: Scene, value: Node): Idea[] {
  const { subject, kind } = scene;
  const all = nounOf(value);
  const noun = all.filter((word) => !GUARD_WORDS.has(word));
  const last = noun.at(-1) ?? '';
  if (/^(loading|pending|error)$/.test(noun.join())) return ideaOf(phrase(subject, noun, ['state']), evident);
  if (!saysSomething(noun)) return [];
  if (all.some((word) => /^(show|open|visible)/.test(word))) {
    const isThing = kind.length > 0 || WIDGETS.has(last) || /s$/.test(last);
    return ideaOf(shown(scene, noun), isThing ? evident : plausible);
  }
  if (lastName(value) === 'length') return ideaOf(shown(scene, singular(noun), ['list']), customary);
  if (all[0] === 'has' && /(s|ren)$/.test(last)) return ideaOf(phrase(subject.slice(0, 2), noun), customary);
  const isFlag = all.length > noun.length || /(ed|ing|able)$/.test(last);
  if (isFlag) return ideaOf(shown(scene, noun, ['section']), plausible);
  return ideaOf(shown(scene, noun, ['details']), noun[0] === 'selected' ? customary : plausible);
}

function comparisonIdeas(
  scene: Scene,
  { left, right, operator }: TSESTree.BinaryExpression,
  holds: boolean,
): Idea[] {
  const value = right.type === 'Literal' ? right.value : undefined;
  const isEqual = operator.startsWith('==') === holds && /^[!=]=/.test(operator);
  if (typeof value === 'string') {
    const sort = nounOf(left).filter((word) => /^(tab|step|view|panel|page|mode)$/.test(word));
    return isEqual
      ? ideaOf(
          shown(scene, wordsOf(value), sort.length > 0 ? sort : ['view']),
          sort.length > 0 ? evident : plausible,
        )
      : [];
  }
  const isAbsence = value === 0 || value === null || lastName(right) === 'undefined';
  return isAbsence ? stateIdeas(scene, left, operator === '>' ? holds : !isEqual) : [];
}

/** Several of one component, or the rows of one list, are named by the plural. */
function collectionIdeas({ source, site, shell, subject, kind }: Scene): Idea[] {
  if (kind.some((word) => word !== 'list')) return [];
  const last = shell.at(-1);
  const children = last ? childrenOf(last) : site.nodes;
  const items = outcomesOf(source, children).filter(isMarkup);
  const [first] = items;
  if (!first || items.some((item) => tagOf(item) !== tagOf(first))) return [];
  const list = items.length === 1 && children.length === 1 ? listOf(first) : undefined;
  const noun = list?.callee.type === 'MemberExpression' ? singular(nounOf(list.callee.object)) : [];
  if (saysSomething(noun))
    return [
      ...ideaOf(phrase(ITEM_WORDS.has(noun.join()) ? singular(subject) : [], noun, ['list']), customary),
    ];
  if (items.length < 2) return [];
  if (kindOf(first).includes('button')) return ideaOf(phrase(subject, ['actions']), customary);
  const words = isHost(first) ? [] : plural(wordsOf(tagOf(first)));
  return [
    ...ideaOf(words.length > 1 ? words : [], customary),
    ...ideaOf(words.length > 0 ? phrase(subject, words) : [], customary),
  ];
}

/** The first thing in a component, with its ends pushed apart. */
function isTopBar(source: Source, element: Markup | undefined): boolean {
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

function structureIdeas({ subject, kind, shell, source }: Scene, origin: Origin): Idea[] {
  const isOnlyOne =
    elementsIn([origin.holder]).filter((each) => kindOf(each).join() === kind.join()).length === 1;
  const isKnown = isOnlyOne && LANDMARKS.has(kind.at(-1) ?? '');
  return [
    ...ideaOf(kind.length > 0 ? phrase(subject, kind) : [], isKnown ? evident : plausible),
    ...ideaOf(isKnown ? phrase(ownerWords(origin), kind) : [], customary),
    ...ideaOf(isTopBar(source, shell[0]) ? phrase(subject, ['header']) : [], customary),
  ];
}

function ideasFor(origin: Origin, plan: Plan): Idea[] {
  const { site, props } = plan;
  const shell = site.kind === 'element' ? shellOf(site.element) : [];
  const kind = shell.map(kindOf).find((words) => words.length > 0) ?? [];
  const scene: Scene = { source: origin.source, site, subject: subjectOf(origin), shell, kind };
  const [place] = site.places;
  const guard = guardOf(place);
  const guesses = props.flatMap(({ name }) => ideaOf(shown(scene, wordsOf(name), ['view']), guess));
  if (site.kind === 'function') return [...authorIdeas(scene), ...guesses];
  if (site.kind === 'element' && site.places.length > 1)
    return [
      ...copyIdeas(
        scene,
        props.map(({ name }) => name),
      ),
      ...guesses,
    ];
  const rows = rowIdeas(scene);
  return [
    ...authorIdeas(scene),
    ...(rows.length > 0 ? rows : [...labelIdeas(scene), ...headingIdeas(scene)]),
    ...(guard ? stateIdeas(scene, guard.test, guard.holds) : []),
    ...(rows.length > 0 ? [] : [...structureIdeas(scene, origin), ...collectionIdeas(scene)]),
    ...vocabularyIdeas(scene, plan),
    ...guesses,
  ];
}

/** Copies are named by what they share, never by the text of one. */
function copyIdeas(scene: Scene, props: readonly string[]): Idea[] {
  const {
    subject,
    kind,
    shell: [root],
  } = scene;
  const classes =
    root && !props.includes('className') ? classWords(root).filter((word) => !LAYOUT.has(word)) : [];
  const isPair = props.includes('label') && (props.includes('value') || props.includes('children'));
  const sort = props.includes('title') ? ['section'] : isPair ? ['field'] : [];
  const words = kind.length > 0 ? kind : sort;
  return [
    ...ideaOf(shown({ ...scene, kind: [] }, classes), evident),
    ...ideaOf(words.length > 0 ? phrase(singular(subject), words) : [], customary),
  ];
}

export function nameComponent(origin: Origin, plan: Plan): Name {
  const isFree = (name: string): boolean =>
    [name, `${name}Props`].every((each) => isFreeName(origin.source, each));
  return bestOf(ideasFor(origin, plan), (words) => pascalCase(origin, words), isFree, [
    ...subjectOf(origin),
    'view',
  ]);
}

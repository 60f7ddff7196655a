import { setOf } from '../../../engine/naming/vocabulary.js';
import { isTelling, isVerb, wordsOf, type Words } from '../../../engine/naming/words.js';
import type { Origin } from '../../../engine/react/declare.js';
import { phrase, subjectOf, topicOf } from '../../../engine/react/names.js';
import type { Node } from '../../../syntax/ast.js';
import { lastName } from '../../../syntax/function-name.js';
import { attributeOf, childrenOf, isHost, isMarkup, tagOf, valueOf, type Markup } from '../markup.js';
import type { Site } from '../sites.js';

/** What an element of the platform is called in a component's name, where that is not its tag. */
const HOST_KINDS = new Map(
  Object.entries({
    a: 'link',
    article: 'card',
    aside: 'sidebar',
    dl: 'details',
    fieldset: 'fields',
    iframe: 'frame',
    img: 'image',
    label: 'field',
    li: 'item',
    ol: 'list',
    svg: 'icon',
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
/** The words of names that say what sort of thing is shown. */
export const WIDGETS = setOf(`
  accordion actions alert avatar badge banner bar body button card carousel cell chart checkbox chip content controls
  dialog drawer dropdown editor field figure footer form header icon input item link list menu modal nav notice option
  overlay panel picker popover preview row section select sheet sidebar slider step switch table tabs tag tile toast toggle
  toolbar tooltip`);
const PRESSABLE = setOf('opacity pressable highlight');
const TRANSLATES = /^(t|translate|__)$/;
const TEXT_TABLES = /^(i18n|labels|locale|locali[sz]ation|messages|strings|texts|translations)$/;
/** The end of a translation's key that says where its text stands, and not what it says. */
const TEXT_ROLE = /[.:_]?(domain|header|heading|label|title|tooltip)$|(?<=\w\.\w+)\.name$/i;

/** All that the ideas for one site draw on. */
export interface Scene {
  readonly origin: Origin;
  readonly site: Site;
  readonly subject: Words;
  /** The site's element and those that it only wraps. */
  readonly shell: readonly Markup[];
  readonly kind: Words;
}

/** The text that a node shows, or for a translation its key, which is that text in short. */
export function staticText(node: Node | undefined): string | undefined {
  switch (node?.type) {
    case 'Literal':
      return typeof node.value === 'string' ? node.value : undefined;
    case 'TemplateLiteral': {
      const head = node.quasis[0]?.value.raw ?? '';
      return node.expressions.length === 0 || /[(:] ?$/.test(head) ? head : undefined;
    }
    case 'JSXExpressionContainer':
      return staticText(node.expression);
    case 'TaggedTemplateExpression':
      return TRANSLATES.test(lastName(node.tag) ?? '') ? staticText(node.quasi) : undefined;
    case 'JSXText':
      return node.raw.replace(/&\w+;/g, ' ');
    case 'MemberExpression':
      return TEXT_TABLES.test(lastName(node.object) ?? '')
        ? lastName(node)?.replace(TEXT_ROLE, '')
        : undefined;
    case 'CallExpression': {
      const key = TRANSLATES.test(lastName(node) ?? '') ? staticText(node.arguments[0]) : undefined;
      return key
        ?.replace(TEXT_ROLE, '')
        .split(/[.:](?=\w)/)
        .at(-1);
    }
    default:
      return undefined;
  }
}

export function attributeText(element: Markup, name: string): string | undefined {
  const value = valueOf(attributeOf(element, name));
  const [text, other] = isMarkup(value) && tagOf(value) === 'Trans' ? childrenOf(value) : [value];
  return other ? undefined : staticText(text);
}

export function kindOf(element: Markup): string[] {
  const [role, tag] = [attributeText(element, 'role'), tagOf(element)];
  if (role && WIDGETS.has(role.replace('tablist', 'tabs'))) return [role.replace('tablist', 'tabs')];
  if (isHost(element)) return wordsOf(HOST_KINDS.get(tag) ?? (WIDGETS.has(tag) ? tag : ''));
  const words = wordsOf(tag.replace(/TableHead$/, 'TableHeader').replace(/^Controller$/, 'Field'));
  if (PRESSABLE.has(words.at(-1) ?? '')) return ['button'];
  const last = words.findLast((word) => word !== 'root') ?? '';
  return WIDGETS.has(last) ? words.filter((word) => word === last || word === 'table').slice(-2) : [];
}

/** An element, and those that it only wraps, down to the first that is a thing of its own. */
function shellOf(element: Markup): Markup[] {
  const [child, other] = childrenOf(element);
  const inner = isMarkup(child) && !other ? shellOf(child) : [];
  const kind = kindOf(element).join();
  const explainsButton = kind === 'tooltip' && inner.some((each) => kindOf(each).includes('button'));
  return [element, ...(kind === '' || explainsButton ? inner : [])];
}

export function sceneOf(origin: Origin, site: Site): Scene {
  const shell = site.kind === 'element' ? shellOf(site.element) : [];
  const kind = shell.map(kindOf).findLast((words) => words.length > 0) ?? [];
  return { origin, site, subject: subjectOf(origin), shell, kind };
}

/** A noun with the sort of element that shows it, and with the component's topic if it says too little alone. */
export function shown({ kind, origin }: Scene, noun: Words, otherwise: Words = []): string[] {
  if (noun.length === 0) return [];
  const words = phrase(noun, kind.length > 0 ? kind : otherwise);
  const isClear =
    noun.length > 1 ||
    kind.includes('field') ||
    (isTelling(noun) && (kind.includes('button') || kind.includes('link') || !isVerb(noun[0])));
  return words.length > 1 && isClear ? words : phrase(topicOf(origin), words);
}

/** Whether its ends are pushed apart, as a title and its controls are. */
export function isSpread(element: Markup): boolean {
  return (
    (attributeText(element, 'className')?.includes('justify-between') ?? false) ||
    ['justify', 'justifyContent'].some((name) => attributeText(element, name)?.endsWith('between'))
  );
}

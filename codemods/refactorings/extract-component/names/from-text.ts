import { CONFIDENCE } from '../../../engine/naming/confidence.js';
import { setOf } from '../../../engine/naming/vocabulary.js';
import {
  isFragment,
  isVerb,
  nounOf,
  singular,
  wordsOf,
  type Idea,
  type Words,
} from '../../../engine/naming/words.js';
import { gistOf, ideaOf, labelWords, phrase } from '../../../engine/react/names.js';
import type { Node } from '../../../syntax/ast.js';
import { lastName } from '../../../syntax/function-name.js';
import { textOf } from '../../../syntax/source.js';
import {
  attributeOf,
  childrenOf,
  elementsIn,
  isMarkup,
  outermostCarrier,
  tagOf,
  valueOf,
  type Markup,
} from '../markup.js';
import { outcomesOf, variableAssigned } from '../rivals.js';
import { commentOn } from '../sites.js';
import { attributeText, isSpread, kindOf, shown, staticText, WIDGETS, type Scene } from './scene.js';

// Names in words that the author wrote: variables, comments, labels, classes and headings.

const { stated, evident, customary, plausible, partial } = CONFIDENCE;

export const HEADING = /^(h[1-6]|legend|label|caption|summary)$|(Title|Label|Heading)$/;
export const INPUT =
  /^(input|select|textarea)$|(Checkbox|Combobox|Input|Select|Textarea|Switch|Slider|Picker)$/;
/** Words that arrange things and say nothing of them. */
const LAYOUT = setOf(`
  area box center col column container content div flex fragment grid group inner js layout main outer portal presence
  provider root scroll span stack suspense text typography view wrap wrapper`);
const MARKUP_WORDS = setOf('build create el element get jsx make markup maybe node render');
const PLACEMENTS = setOf('bottom center left main middle right top');
const SUMMARIES = setOf('details info options overview settings summary');
/** A class that styles, as Tailwind's and Bootstrap's do, and does not name. */
const UTILITY_CLASS =
  /[:[/]|^-|\d|^(absolute|relative|fixed|sticky|flex|grid|block|hidden|inline|container|row|col|group|truncate|border|rounded|shadow|clearfix|grow|shrink|contents|peer|prose|transition|btn)$|^(flex|items|justify|text|txt|bg|w|h|size|[mp][trblxy]?|gap|space|overflow|border|rounded|shadow|font|min|max|d|align|col|grid|inline|self|cursor|pointer|whitespace|select|object|sr|transition|animate|divide|btn|float|position|break|list|outline|is|has)-/;
const MOST_CLASS_WORDS = 3;
/** More classes on one element style it, whatever they are called. */
const MOST_CLASSES = 2;

function variableIdeas({ origin: { source }, site, subject }: Scene): Idea[] {
  const carrier = outermostCarrier(site.places[0]);
  const isOneOfMany = site.kind !== 'function' && outcomesOf(source, [carrier]).length > 1;
  const own = site.kind === 'function' ? site.name : variableAssigned(source, carrier)?.name;
  const noun = isOneOfMany ? [] : wordsOf(own).filter((word) => !MARKUP_WORDS.has(word));
  // `formatDate` says what is done, which is no name for a thing.
  const isAction = isVerb(noun[0]) && !WIDGETS.has(noun.at(-1) ?? '') && !own?.startsWith('render');
  if (site.kind === 'function' && isAction)
    return ideaOf(phrase(singular(subject), noun.slice(1)), plausible);
  return [
    ...ideaOf(noun.length > 1 ? noun : [], stated),
    ...ideaOf(noun.length > 0 ? phrase(subject, noun) : [], evident),
  ];
}

export function authorIdeas(scene: Scene): Idea[] {
  const { origin, site, subject, kind } = scene;
  const said = gistOf(commentOn(origin.source, site)).filter((word) => !/^(render|show|display)$/.test(word));
  const isPlacement = said.some((word) => PLACEMENTS.has(word)) && said.length < 3;
  const isThing = WIDGETS.has(said.at(-1) ?? '') || SUMMARIES.has(said.at(-1) ?? '');
  const words = isThing || said.length === 0 ? said : phrase(said, kind);
  return [
    ...variableIdeas(scene),
    ...ideaOf(words.length > 1 ? words : [], isPlacement ? plausible : stated),
    ...ideaOf(words.length > 0 ? phrase(subject, words) : [], isPlacement ? plausible : evident),
  ];
}

function writtenClass(element: Markup): Words {
  const value = valueOf(attributeOf(element, 'className') ?? attributeOf(element, 'style'));
  const first = value?.type === 'CallExpression' ? value.arguments[0] : value;
  if (first?.type === 'MemberExpression')
    return /^(styles?|classes|css|s)$|Classes$/.test(lastName(first.object) ?? '')
      ? wordsOf(lastName(first))
      : [];
  const text =
    first?.type === 'TemplateLiteral'
      ? first.quasis.map(({ value: { raw } }) => raw).join('')
      : staticText(first);
  const classes = text?.trim().split(/\s+/) ?? [];
  const further =
    value?.type === 'CallExpression' ? value.arguments.slice(1).filter(({ type }) => type === 'Literal') : [];
  // Tailwind may be set to put a prefix before each of its classes.
  const isUtility = (name: string): boolean =>
    [name, name.replace(/^[a-z]{2,3}-/, '')].some((each) => UTILITY_CLASS.test(each));
  if (classes.length + further.length > MOST_CLASSES || classes.some(isUtility)) return [];
  return wordsOf(classes[0]?.split('--')[0]?.split('__').at(-1));
}

/** The class that names an element, without the prefix that most classes of the file have. */
export function classWords({ origin }: Scene, element: Markup): Words {
  const own = writtenClass(element);
  const all = own.length > 1 ? elementsIn([origin.source.program]).map(writtenClass) : [];
  const others = all.filter((words) => words.length > 0 && words.join() !== own.join());
  const isShared = (word: string, index: number): boolean =>
    others.filter((words) => words[index] === word).length * 2 > others.length;
  const start = own.findIndex((word, index) => !isShared(word, index));
  const words = own.slice(start).filter((word) => !LAYOUT.has(word));
  return words.length > MOST_CLASS_WORDS || isFragment(words) ? [] : words;
}

/** The text of an element that has one text, beside icons and counts. */
export function textIn(element: Markup): Words {
  const children = childrenOf(element);
  const texts = children.map(staticText).filter((text) => /[a-z]/i.test(text ?? ''));
  const spans = children.filter(isMarkup).filter((child) => /^(span|Text|Trans)$/.test(tagOf(child)));
  const [span] = texts.length === 0 && spans.length === 1 ? spans : [];
  const leads =
    children.findIndex((child) => !isMarkup(child)) ===
    children.findIndex((child) => staticText(child) === texts[0]);
  return span ? textIn(span) : labelWords(texts.length === 1 && leads ? texts[0] : undefined);
}

function controlIdeas(scene: Scene, element: Markup): Idea[] {
  const handler = valueOf(attributeOf(element, 'onClick') ?? attributeOf(element, 'onPress'));
  const action = nounOf(handler?.type === 'CallExpression' ? undefined : handler).filter(
    (word) => !/^(handle|on|click|press)$/.test(word),
  );
  return [
    ...ideaOf(shown(scene, textIn(element)), evident),
    ...ideaOf(shown(scene, action), isVerb(action[0]) ? evident : customary),
    ...ideaOf(attributeText(element, 'type') === 'submit' ? ['submit', 'button'] : [], customary),
  ];
}

export function labelIdeas(scene: Scene): Idea[] {
  return scene.shell.flatMap((element) => {
    const written = (name: string): Words =>
      labelWords(attributeText(element, name)?.replace(/^(is|has)(_|(?=[A-Z]))|(_id|Id)$/g, ''));
    const kind = kindOf(element).join();
    const isControl = kind === 'button' || kind === 'link';
    const labels = [
      'aria-label',
      'title',
      'label',
      'heading',
      ...(/field|input|select/.test(kind) ? ['name'] : []),
    ];
    const idIn = (name: string): Words =>
      shown(
        scene,
        written(name).filter((word) => !LAYOUT.has(word)),
      );
    const classes = classWords(scene, element);
    return [
      ...labels.flatMap((name) => ideaOf(shown(scene, written(name), ['section']), evident)),
      ...(isControl ? controlIdeas(scene, element) : []),
      ...ideaOf(
        kind === 'input'
          ? shown(
              scene,
              written('placeholder').filter((word) => word !== 'enter'),
            )
          : [],
        customary,
      ),
      ...['data-testid', 'testID'].flatMap((name) => ideaOf(idIn(name), customary)),
      // Nobody reads an `id`, so it is often left over from a copied example.
      ...ideaOf(idIn('id'), plausible),
      ...ideaOf(shown({ ...scene, kind: isControl ? scene.kind : [] }, classes), customary),
      ...ideaOf(classes.length > 0 ? phrase(scene.subject, classes) : [], plausible),
    ];
  });
}

/** The elements with which a site begins, outermost first. */
function leadingElements(nodes: readonly Node[]): Markup[] {
  const [first] = nodes.filter((node) => !isMarkup(node) || node.children.length > 0);
  return isMarkup(first) ? [first, ...leadingElements(childrenOf(first))] : [];
}

/** A title with a line of text or with controls beside it, above other things. */
function isHeaderBar({ site }: Scene, title: Markup): boolean {
  if (site.kind !== 'element' || !/^h[1-6]$|(Title|Heading)$/.test(tagOf(title))) return false;
  const { element } = site;
  const siblings = isMarkup(element.parent) ? childrenOf(element.parent) : [];
  const [, ...inner] = elementsIn([element]);
  const isTitleAndText = inner.length === 2 && /^(p|Text|Typography)$/.test(inner.map(tagOf)[1] ?? '');
  return siblings[0] === element && siblings.length > 1 && (isTitleAndText || isSpread(element));
}

/** What a part with this title is: just that, a header, a field or a section. */
function sortUnder(scene: Scene, title: Markup): Words {
  if (scene.shell.includes(title)) return ['title'];
  if (isHeaderBar(scene, title)) return ['header'];
  const inputs = elementsIn(scene.site.nodes).filter((each) => INPUT.test(tagOf(each)));
  return inputs.length === 1 && !/^h\d$/.test(tagOf(title)) ? ['field'] : ['section'];
}

export function headingIdeas(scene: Scene): Idea[] {
  const { origin, site, shell } = scene;
  const leading = leadingElements(site.nodes);
  const index = leading.findIndex(
    (element) => textIn(element).length > 0 && leadingElements(childrenOf(element)).length === 0,
  );
  const text = leading[index];
  const title = leading.slice(0, index + 1).find((each) => HEADING.test(tagOf(each))) ?? text;
  if (!text || !title || leading.some((each) => kindOf(each).includes('button'))) return [];
  const lookOf = (element: Markup): string =>
    tagOf(element) + textOf(origin.source, attributeOf(element, 'className') ?? { range: [0, 0] });
  const isOneOfMany = elementsIn(site.nodes).filter((each) => lookOf(each) === lookOf(title)).length > 1;
  const isFirstChild = title.parent === shell.at(-1) || site.nodes.includes(title);
  const [words, sort] = [textIn(text), sortUnder(scene, title)];
  const isHeading = HEADING.test(tagOf(title)) || (isFirstChild && words.length > 1);
  const quality = isHeading ? evident : isFirstChild ? customary : plausible;
  const isNoun = SUMMARIES.has(words.at(-1) ?? '') || WIDGETS.has(words.at(-1) ?? '');
  return ideaOf(
    shown(scene, words, isNoun && sort.includes('section') ? [] : sort),
    isOneOfMany || scene.kind.includes('row') ? partial : quality,
  );
}

import { CONFIDENCE } from '../../../engine/naming/confidence.js';
import { areSame, wordsOf, type Idea, type Words } from '../../../engine/naming/words.js';
import { ideaOf, phrase, topicOf } from '../../../engine/react/names.js';
import { elementsIn, isHost, isMarkup, tagOf } from '../markup.js';
import { elementSite } from '../sites.js';
import { classWords, headingIdeas, INPUT, labelIdeas } from './from-text.js';
import { attributeText, sceneOf, shown, type Scene } from './scene.js';

// Copies are named by what they share, never by the text of one.

const { evident, customary } = CONFIDENCE;

/** The names that each copy would have by itself. */
function commonIdeas({ origin, site }: Scene): Idea[] {
  const [first = [], ...others] = site.places.filter(isMarkup).map((copy) => {
    const scene = sceneOf(origin, elementSite(copy));
    return [...labelIdeas(scene), ...headingIdeas(scene)];
  });
  return first.filter(({ words }) => others.every((own) => own.some((each) => areSame(each.words, words))));
}

/** `number` for the one `<Input type="number">` in a field, `switch` for a `<Switch>`. */
function inputSortOf({ site }: Scene, props: readonly string[]): Words {
  const [input, other] = elementsIn(site.nodes).filter((each) => INPUT.test(tagOf(each)));
  if (!input || other) return [];
  const tag = wordsOf(tagOf(input));
  if (tag.join() !== 'input' || props.includes('type')) return tag;
  return wordsOf(attributeText(input, 'type') ?? 'text');
}

export function copyIdeas(scene: Scene, props: readonly string[]): Idea[] {
  const { origin, site, subject, kind, shell } = scene;
  const classes = shell[0] && !props.includes('className') ? classWords(scene, shell[0]) : [];
  const input = props.includes('label') || kind.includes('field') ? inputSortOf(scene, props) : [];
  const isPair = props.includes('label') && (props.includes('value') || props.includes('children'));
  const isDetail =
    isPair &&
    kind.length === 0 &&
    shell.every(isHost) &&
    !elementsIn(site.nodes).some((each) => INPUT.test(tagOf(each)));
  const sort = props.includes('title') ? ['section'] : isPair ? ['field'] : [];
  const words = kind.length > 0 ? kind : sort;
  return [
    ...commonIdeas(scene),
    ...ideaOf(shown({ ...scene, kind: [] }, classes), evident),
    ...ideaOf(input.length > 0 ? phrase(topicOf(origin), input, ['field']) : [], evident),
    ...ideaOf(isDetail ? ['detail', 'row'] : [], evident),
    ...[topicOf(origin), subject].flatMap((owner) =>
      ideaOf(words.length > 0 ? phrase(owner, words) : [], customary),
    ),
  ];
}

import { CONFIDENCE } from '../../engine/naming/confidence.js';
import { isFreeName } from '../../engine/naming/fresh.js';
import { setOf } from '../../engine/naming/vocabulary.js';
import {
  camelCase,
  isAdjective,
  isTelling,
  isVerb,
  singular,
  wordsOf,
  type Words,
} from '../../engine/naming/words.js';
import type { Origin } from '../../engine/react/declare.js';
import { bestOf, ideaOf, phrase, topicOf, type Name } from '../../engine/react/names.js';
import type { Variable } from '../../syntax/scopes.js';
import type { FactoryPlan } from './plan.js';

const { evident, customary, plausible, guess } = CONFIDENCE;

/** A variable whose name ends so is called what its factory makes. */
const DEVICES = setOf('buffer cache counter pool queue registry stack store timer');
/** They say how something is kept, and not what. */
const FORM_WORDS = setOf('active all by current has id ids is last list map next pending set');

function nounOf({ name }: Variable): Words {
  return singular(wordsOf(name).filter((word) => !FORM_WORDS.has(word)));
}

/** After the state, where the functions that it hands back speak of the same thing. */
export function nameFactory(origin: Origin, { cluster, outputs }: FactoryPlan): Name {
  const nouns = cluster
    .filter(({ role }) => role === 'state')
    .flatMap(({ declares }) => declares.map(nounOf));
  const isSpokenOf = (word: string): boolean =>
    outputs.filter(({ name }) => wordsOf(name).some((each) => each.startsWith(word))).length * 2 >
    outputs.length;
  const ideas = nouns.flatMap((noun) => {
    if (DEVICES.has(noun.at(-1) ?? ''))
      return ideaOf(
        noun.length > 1 ? noun : phrase(topicOf(origin), noun),
        nouns.length === 1 ? evident : plausible,
      );
    const shared = noun.filter(isSpokenOf);
    const isThing = isTelling(shared) && !isAdjective(shared) && !(shared.length === 1 && isVerb(shared[0]));
    return [
      ...ideaOf(shared.length > 0 ? [...shared, 'manager'] : [], isThing ? customary : plausible),
      ...ideaOf([...noun, 'tracker'], guess),
    ];
  });
  const isFree = (name: string): boolean => isFreeName(origin.source, name);
  return bestOf(ideas, (words) => camelCase(['create', ...words]), isFree, [...topicOf(origin), 'state']);
}

import { isFunction } from '../../syntax/ast.js';
import { lastName } from '../../syntax/function-name.js';
import type { Region } from '../region/region.js';
import { CONFIDENCE } from './confidence.js';
import { purposeOf } from './setting.js';
import { idea, nounOf, type Idea, type Words } from './words.js';

const FILLER = /^(handle|process|run|perform|use)$/;

/** What the author called the one callback among some effects: `resetTree` in `useEffect(function resetTree() {…})`. */
function callbackName({ traits }: Region): Words {
  const names = traits.hooks.flatMap((call) => {
    const [callback] = call.type === 'CallExpression' ? call.arguments : [];
    const kept =
      call.parent?.type === 'VariableDeclarator' && lastName(call) === 'useCallback'
        ? call.parent.id
        : undefined;
    const name = nounOf(kept ?? (callback && isFunction(callback) ? callback.id : undefined));
    return name.length > 1 ? [name] : [];
  });
  const [only = []] = names.length === 1 ? names : [];
  return FILLER.test(only[0] ?? '') ? only.slice(1) : only;
}

/** A custom hook is named after what it gives, or else after what it does. */
export function hookIdeas(region: Region, ideas: readonly Idea[]): Idea[] {
  const { outputs, inputs, traits, shape } = region;
  const gives = outputs.length > 0 || shape.kind === 'tail';
  const kind = gives ? 'state' : traits.hooks.length > 1 ? 'effects' : 'effect';
  const givesNoun = ({ words }: Idea): boolean => outputs.length > 0 || FILLER.test(words[0] ?? '');
  return [
    ...ideas.flatMap((each) => idea('use', givesNoun(each) ? each.words.slice(1) : each.words, each.quality)),
    ...(gives ? [] : idea('use', callbackName(region), CONFIDENCE.customary)),
    ...idea('use', purposeOf(region).noun, CONFIDENCE.plausible, [kind]),
    ...(inputs.length === 1 ? idea('use', nounOf(inputs[0]?.identifiers[0]), CONFIDENCE.partial) : []),
  ];
}

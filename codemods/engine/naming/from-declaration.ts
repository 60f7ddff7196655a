import type { Variable } from '../../syntax/scopes.js';
import type { Region } from '../region/region.js';
import { CONFIDENCE } from './confidence.js';
import { effectsOf, isPure } from './effects.js';
import { isNounPhrase, withoutVersion } from './from-value.js';
import { asResult } from './honesty.js';
import { isBoolean, isClosure, nounFor, valuesOf, verbFor } from './output-verbs.js';
import { leavesOut } from './slice.js';
import { setOf } from './vocabulary.js';
import { idea, isQuestion, isTelling, type Idea, type Words } from './words.js';

/** Model-labelled reviews kept most such names with these verbs, and none with another. */
const VERBS = setOf('build collect find get');

/** The one new variable that the code works out, if it does nothing else. */
function soleResult(region: Region): Variable | undefined {
  const { roles, shape, traits } = region;
  const [role, other] = roles.filter(({ output }) => output);
  const onlyComputes =
    shape.kind === 'plain' && traits.awaits.length + effectsOf(region).checks.length === 0 && isPure(region);
  return role?.declaredInside && !role.declaredOutside && !other && onlyComputes ? role.variable : undefined;
}

/** One word is clear only inside its function. */
function namesThing(noun: Words): boolean {
  return noun.length > 1 && isTelling(noun) && isNounPhrase(noun) && !isQuestion(noun);
}

/** `const baseQuery = getBaseQuery(…)`. The author chose the noun for this very value, so it need not stand out in the file. */
export function fromDeclaration(region: Region): Idea[] {
  const variable = soleResult(region);
  if (!variable || isClosure(variable, region) || valuesOf(variable, region).some(isBoolean)) return [];
  const [verb, noun] = [verbFor(variable, region), withoutVersion(nounFor(variable), region)];
  if (!VERBS.has(verb) || !namesThing(noun)) return [];
  return asResult(idea(verb, noun, CONFIDENCE.evident), region, leavesOut(region, [], [variable]));
}

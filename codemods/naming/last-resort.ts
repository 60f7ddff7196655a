import { contains } from '../../src/analysis/ast.js';
import { DEFAULT_THRESHOLDS, type Thresholds } from '../../src/analysis/finding.js';
import type { Region } from '../extract-function/region.js';
import { commonest } from './effects.js';
import { purposeOf } from './setting.js';
import { idea, nounOf, saysSomething, type Idea } from './words.js';

const QUALITY = 0.41;

/** `processOrder`, where most of the code is about this one value. */
function fromSubject({ inputs, range }: Region): Idea[] {
  const uses = inputs.flatMap(({ references }) =>
    references.filter(({ identifier }) => contains(range, identifier.range)),
  );
  const { words, share } = commonest(uses.map(({ identifier }) => nounOf(identifier)));
  const isThing = saysSomething(words) && !/^(index|position|offset|length|char)$/.test(words.at(-1) ?? '');
  return share >= 0.4 && uses.length * share >= 3 && isThing ? idea('process', words, QUALITY) : [];
}

/** `finishImport`, for the rest of a function. */
function fromEnding(region: Region): Idea[] {
  const { verb, noun } = purposeOf(region);
  const isRest = region.shape.kind === 'tail' && region.first.parent?.parent === region.container;
  return verb && isRest ? idea('finish', [verb, ...noun], QUALITY) : [];
}

/** Names that are true but vague. Only a project that sets its limits far below the defaults would rather have them than the smell. */
export function lastResorts(region: Region, { long_method, complex_conditional }: Thresholds): Idea[] {
  const isStrict =
    long_method.lines <= DEFAULT_THRESHOLDS.long_method.lines / 2 ||
    complex_conditional.nesting_depth < DEFAULT_THRESHOLDS.complex_conditional.nesting_depth;
  const isPlain = region.traits.hooks.length === 0 && region.shape.kind !== 'expression';
  return isStrict && isPlain ? [...fromSubject(region), ...fromEnding(region)] : [];
}

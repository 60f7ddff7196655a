import { contains, isFunction } from '../../syntax/ast.js';
import { DEFAULT_THRESHOLDS, type Thresholds } from '../../smells/finding.js';
import { enclosingFunction } from '../../syntax/walk.js';
import type { Region } from '../region/region.js';
import { commonest } from './effects.js';
import { ownNameOf, purposeOf, shareOfBlock } from './setting.js';
import { idea, isVerb, nounOf, saysSomething, type Idea } from './words.js';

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

/** `performSave`, for the whole body of an inner function. */
function fromClosure(region: Region): Idea[] {
  const { container, first } = region;
  const isBody = isFunction(container) && enclosingFunction(container) && first.parent === container.body;
  const name = isBody && shareOfBlock(region) > 0.8 ? ownNameOf(container) : [];
  return idea(isVerb(name[0]) ? 'perform' : 'run', name, QUALITY + 0.05);
}

/** Names that are true but vague. Only a project that sets its limits far below the defaults would rather have them than the smell. */
export function lastResorts(region: Region, { long_method, complex_conditional }: Thresholds): Idea[] {
  const isStrict =
    long_method.lines <= DEFAULT_THRESHOLDS.long_method.lines / 2 ||
    complex_conditional.nesting_depth < DEFAULT_THRESHOLDS.complex_conditional.nesting_depth;
  const isPlain = region.traits.hooks.length === 0 && region.shape.kind !== 'expression';
  return isStrict && isPlain ? [...fromClosure(region), ...fromSubject(region), ...fromEnding(region)] : [];
}

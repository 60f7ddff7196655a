import { isRefusal } from '../../../../codemods/engine/contract.js';
import { proposeFixes } from '../../../../codemods/refactorings/index.js';
import { detectSmells } from '../../../../codemods/smells/detect.js';
import { applyFix, contextFor, limits, parsed } from '../../../support/codemod.js';

export function nestsIn(path, text, thresholds) {
  const found = detectSmells(parsed(path, text), thresholds);
  return found.filter(({ type, severity }) => type === 'complex_conditional' && severity !== 'suggestion');
}

/** What is offered for the first nest. The depth limit is 2 unless said otherwise, to keep samples short. */
export function outcomesFor(text, { path = 'a.js', depth = 2, lines = 50, types, ...rest } = {}) {
  const thresholds = limits({ complex_conditional: { nesting_depth: depth }, long_method: { lines } });
  const [finding] = nestsIn(path, text, thresholds);
  return proposeFixes(finding, { ...contextFor({ [path]: text }, thresholds, types), ...rest });
}

export function firstOutcome(text, options) {
  const [outcome] = outcomesFor(text, options);
  return outcome;
}

export function simplified(text, options = {}) {
  const { path = 'a.js' } = options;
  return applyFix({ [path]: text }, firstOutcome(text, options))[path];
}

/** The text after the best fix that adds no function, or the reason why there is none. */
export function inPlace(text, options = {}) {
  const outcome = firstOutcome(text, { ...options, inPlaceOnly: true });
  return isRefusal(outcome)
    ? outcome.reason
    : applyFix({ [options.path ?? 'a.js']: text }, outcome)[options.path ?? 'a.js'];
}

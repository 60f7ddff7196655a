import { proposeFixes } from '../../../../codemods/refactorings/index.js';
import { detectSmells } from '../../../../codemods/smells/detect.js';
import { contextFor, limits, parsed } from '../../../support/codemod.js';

export function longMethodsIn(path, text, thresholds) {
  const findings = detectSmells(parsed(path, text), thresholds);
  return findings.filter(({ type, severity }) => type === 'long_method' && severity !== 'suggestion');
}

/** The outermost long function of a file, and the context to fix it in. */
export function setUp(files, path, longMethod, types = undefined) {
  const thresholds = limits({ long_method: longMethod });
  const [finding] = longMethodsIn(path, files[path], thresholds);
  const context = contextFor(files, thresholds, types);
  return { finding, context, thresholds, propose: () => proposeFixes(finding, context) };
}

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { qualityOf, scoreOf } from '../../../codemods/engine/quality.js';
import { linesOf } from '../../../codemods/engine/search/outcome.js';
import { extractFunctions } from '../../../codemods/refactorings/extract-function/index.js';
import { simplifyConditionals } from '../../../codemods/refactorings/simplify-conditional/index.js';
import { scopesOf } from '../../../codemods/syntax/scopes.js';
import { take } from '../../support/candidates.js';
import { contextFor, parsed } from '../../support/codemod.js';
import { REPOSITORY } from '../../support/project.js';

// Each case is one change, which a model judged from its diff alone: NAME.js to NAME.after.js.
// docs/benchmarks.md has the method.

const read = (name) => readFileSync(join(REPOSITORY, 'fixtures/verdicts', name), 'utf8');
const cases = Object.entries(JSON.parse(read('verdicts.json'))).map(([name, rest]) => ({ name, ...rest }));

/** The best candidate of a pattern on these lines; of a condition, there is only one. */
function candidateOn(text, pattern, lines) {
  const source = parsed('a.js', text);
  scopesOf(source);
  const holder = source.program.body[0].declaration;
  const type = /^(split|name)_condition$|predicate/.test(pattern) ? 'complex_conditional' : 'long_method';
  const target = { finding: { type }, source, holder, range: holder.range, made: [] };
  const snapshot = { ...contextFor({ 'a.js': text }), nameLater: true };
  const isOnLines = ({ ranges: [range] }) =>
    type === 'long_method' ? linesOf(source, range).join() === lines.join() : true;
  return [extractFunctions, simplifyConditionals]
    .flatMap((refactoring) => [...refactoring.candidates(target, snapshot)])
    .filter((each) => each.pattern === pattern && isOnLines(each))
    .sort((a, b) => scoreOf(qualityOf(b)) - scoreOf(qualityOf(a)))[0];
}

test.each(cases)(
  '$name is ready only if its verdict is MERGE: $verdict',
  ({ name, pattern, lines, verdict }) => {
    const text = read(`${name}.js`);
    const candidate = candidateOn(text, pattern, lines);
    if (verdict === 'MERGE') expect(take(text, candidate)).toBe(read(`${name}.after.js`));
    expect(qualityOf(candidate).concerns.length === 0).toBe(verdict === 'MERGE');
  },
);

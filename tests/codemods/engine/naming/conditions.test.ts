import { expect, test } from 'vitest';
import { READY } from '../../../../codemods/engine/weights.js';
import { camelCase } from '../../../../codemods/engine/naming/words.js';
import { readCondition } from '../../../../codemods/refactorings/simplify-conditional/condition/terms.js';
import { partsOf } from '../../../../codemods/refactorings/simplify-conditional/parts.js';
import { parseSource } from '../../../../codemods/syntax/parse.js';
import { scopesOf } from '../../../../codemods/syntax/scopes.js';

/** The names for the parts of the first statement's test, by default the confident ones. */
function namesIn(statement, least = READY.confidence) {
  const source = parseSource('a.js', `function run() {\n${statement}\n}`);
  scopesOf(source);
  const [owner] = source.program.body[0].body.body;
  return partsOf(source, readCondition(source, owner.test), owner, false)
    .filter(({ confidence }) => confidence >= least)
    .map(({ words }) => camelCase(words));
}

test.each([
  ['isDigit', "if (ch >= '0' && ch <= '9') a();"],
  ['isWeightInRange', 'if (weight >= low && weight < high) a();'],
  ['hasCity', 'if (user && user.address && user.address.city) a();'],
  ['isGetOrHead', "if (method === 'GET' || method === 'HEAD') a();"],
  ['hasFlush', "if (sink !== null && 'flush' in sink && typeof sink.flush === 'function') a();"],
  ['isInCatchClause', "if (node.parent && node.parent.type === 'CatchClause') a();"],
])('%s is confident', (name, statement) => {
  expect(namesIn(statement)).toContain(name);
});

test.each([
  ['the list that the branch adds to', "if (a > 1 && b(c) && d < 2) parts.push(';');"],
  ['the variable that the branch sets', 'if (a > 1 && b(c) && d < 2) compact = false;'],
  ['a check that a value is an object', "if (value && typeof value === 'object') a();"],
  ['a flag without the kind that it belongs to', "if (node.type === 'Property' && node.method) a();"],
  ['two spellings of one kind', "if (kind === 'Line' || kind === 'CommentLine') a();"],
  ['a comment on what follows a guard', '// Send the reminder mail\nif (a > 1 && b(c) && d < 2) return;'],
])('no confident name is taken from %s', (_, statement) => {
  expect(namesIn(statement)).toEqual([]);
});

test.each([
  ['shouldSendReminder', 'if (a > 1 && b(c) && d < 2) sendReminder();'],
  ['shouldWaiveShippingFee', '// Waive the shipping fee for regulars\nif (a > 1 && b(c) && d < 2) fee = 0;'],
])('%s is offered, and waits', (name, statement) => {
  expect(namesIn(statement, 0)).toContain(name);
  expect(namesIn(statement)).toEqual([]);
});

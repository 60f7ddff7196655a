import { expect, test } from 'vitest';
import { checkGoals } from '../../src/request/checking/goals.js';

const OLD = 'function total() {}\nfunction other() {}\nmodule.exports = { total };';

test.each([
  ['REMOVE', 'total', "const { total } = require('./b');\nmodule.exports = { total };", null],
  ['REMOVE', 'total', `${OLD}\n`, 'it is still there'],
  ['REMOVE', null, '', 'the file is still there'],
  ['REMOVE', null, undefined, null],
  ['MODIFY', 'total', OLD.replace('other()', 'other(a)'), 'it is unchanged'],
  ['MODIFY', 'total', OLD.replace('total()', 'total(a)'), null],
  ['MODIFY', 'total', undefined, 'the file is gone'],
  ['MODIFY', null, OLD, 'the file is unchanged'],
  ['ADD', 'sum', `${OLD} // sum\n'sum';`, 'it is not there'],
  ['ADD', '#sum', `${OLD}\nclass A { #sum() {} }`, null],
])('%s %s, given %j: %s', (action, symbol, after, problem) => {
  const draft = { original: () => OLD, read: () => after };
  expect(checkGoals([{ action, file: 'a.js', symbol }], draft)).toMatchObject([{ met: !problem, problem }]);
});

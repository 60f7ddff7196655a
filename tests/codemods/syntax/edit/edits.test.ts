import { expect, test } from 'vitest';
import { applyEdits } from '../../../../codemods/syntax/edit/edits.js';

test.each([
  ['return«[1]».length', 'return name.length'],
  ["case«'a'»:", 'case name:'],
  ["«'a'»in(b)", 'name in(b)'],
  ['return(«[1]»)', 'return(name)'],
  ['login«(1)»', 'loginname'],
  ['in«dex»', 'inname'],
])('%s becomes %s', (marked, expected) => {
  const range = [marked.indexOf('«'), marked.indexOf('»') - 1];
  expect(applyEdits(marked.replace(/[«»]/g, ''), [{ range, text: 'name' }])).toBe(expected);
});

import { defineRule } from './support/define-rule.js';
import { findInFile } from './support/findings.js';

export const magicString = defineRule({
  type: 'magic_string',
  description: 'Disallow writing the same key-like string many times in a file',
  find: findInFile,
});

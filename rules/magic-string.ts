import { defineRule } from './support/define-rule.js';
import { findInFile } from './support/findings.js';

export const magicString = defineRule({
  type: 'magic_string',
  description: 'Disallow writing the same key-like string many times in a file',
  limits: {
    occurrences: { minimum: 2, description: 'The number of occurrences from which a string is reported.' },
  },
  minSeverity: 'suggestion',
  find: findInFile,
});

import { defineRule } from './support/define-rule.js';
import { findInFile } from './support/findings.js';

export const complexConditional = defineRule({
  type: 'complex_conditional',
  description: 'Disallow deeply nested blocks and tangled conditions',
  find: findInFile,
});

import { defineRule } from './support/define-rule.js';
import { findInFile } from './support/findings.js';

export const complexConditional = defineRule({
  type: 'complex_conditional',
  description: 'Disallow deeply nested blocks and tangled conditions',
  limits: {
    nesting_depth: { minimum: 1, description: 'The deepest nesting of blocks.' },
    boolean_operators: { minimum: 1, description: 'The most boolean operators in one condition.' },
  },
  find: findInFile,
});

import { defineRule } from './support/define-rule.js';
import { findInFile } from './support/findings.js';

export const longMethod = defineRule({
  type: 'long_method',
  description: 'Disallow functions that are too long or too complex',
  limits: {
    lines: { minimum: 1, description: 'The most code lines in one function.' },
    complexity: { minimum: 1, description: 'The highest cognitive complexity of one function.' },
  },
  find: findInFile,
});

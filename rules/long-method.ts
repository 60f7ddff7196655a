import { defineRule } from './support/define-rule.js';
import { findInFile } from './support/findings.js';

export const longMethod = defineRule({
  type: 'long_method',
  description: 'Disallow functions that are too long or too complex',
  find: findInFile,
});

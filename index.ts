import { plugin } from './rules/plugin.js';

export default plugin;

// `require('refactor-trigger')` gives the module and not its default export, and must serve as the plugin too.
export const { meta, rules, configs } = plugin;

export { refactor, scan, type RefactorOptions, type ScanOptions } from './src/api/index.js';
export type { PartialSettings as Settings } from './src/project/config/overlay.js';
export type { DetectedSmell, RefactoringRequest } from './src/report/json.js';
export type { RunResult } from './src/session/result.js';
export { UserError } from './src/project/user-error.js';

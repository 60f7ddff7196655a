import { plugin } from '../rules/plugin.js';

export default plugin;

// `require('refactor-trigger')` gives the module and not its default export, and must serve as the plugin too.
export const { meta, rules, configs } = plugin;

export { refactor, scan, type RefactorOptions, type ScanOptions } from './api.js';
export type { PartialSettings as Settings } from './config/overlay.js';
export type { DetectedSmell, RefactoringRequest } from './report/json.js';
export type { RunResult } from './report/result.js';
export { UserError } from './user-error.js';

export { findClones } from './find-clones.js';
export { fingerprint } from './fingerprint.js';
export type { Fingerprint } from './layout.js';

import { createRequire } from 'node:module';

// By the package's own name, since this file lies at one depth in src/ and at another in dist/.
const manifest = createRequire(import.meta.url)('refactor-trigger/package.json') as { version: string };

export const VERSION = manifest.version;

import { createRequire } from 'node:module';
import type Picomatch from 'picomatch';
import { isUnder } from './paths.js';

const require = createRequire(import.meta.url);

export function globMatcher(globs: readonly string[]): (path: string) => boolean {
  return (require('picomatch') as typeof Picomatch)([...globs], { dot: true });
}

/** As in .gitignore, a pattern covers what lies under it, and one with no slash matches at any depth. */
function patternMatcher(written: string): (path: string) => boolean {
  const slashed = written.replace(/\\(?![()[\]{}!])/g, '/').replace(/\/+$/, '');
  const pattern = slashed.replace(/^\.?\//, '');
  if (pattern === '') return () => false;
  const glob = slashed.includes('/') ? pattern : `**/${pattern}`;
  const matches = globMatcher([glob, `${glob}/**`]);
  // Folders such as `app/[id]` or `(admin)` are meant literally.
  return (path) => isUnder(path, pattern) || matches(path);
}

/** The last pattern that matches decides: true, or false for one that starts with `!`. Undefined when none does. */
export function patternList(patterns: readonly string[]): (path: string) => boolean | undefined {
  const matchers = patterns.map((pattern) => {
    const negated = pattern.startsWith('!');
    return { verdict: !negated, matches: patternMatcher(pattern.slice(Number(negated))) };
  });
  return (path) => matchers.findLast(({ matches }) => matches(path))?.verdict;
}

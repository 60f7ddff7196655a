import { importsOf } from '../syntax/modules/imports.js';
import type { Source } from '../syntax/source.js';
import type { Refusal, Snapshot } from './contract.js';

/** The refusals that follow where the compiler takes for `any` all that comes from a package. */
const FOR_WANT_OF_TYPES = new Set(['unwritable-type', 'untyped-difference']);
const PACKAGE = /^(@[\w.-]+\/)?\w[\w.-]*(?=\/|$)/;
const MOST_NAMED = 3;

function missingPackagesOf(source: Source, { isMissing }: Snapshot): string[] {
  const names = [...importsOf(source).values()].flatMap(
    ({ specifier }) => PACKAGE.exec(specifier)?.[0] ?? [],
  );
  return [...new Set(names)].filter((name) => isMissing?.(source.path, name));
}

/** The refusal by its real cause, where that is that the file's packages are not installed. */
export function forWantOfPackages(refusal: Refusal, source: Source, snapshot: Snapshot): Refusal | undefined {
  const missing = FOR_WANT_OF_TYPES.has(refusal.reason) ? missingPackagesOf(source, snapshot) : [];
  if (missing.length === 0) return undefined;
  const more = missing.length > MOST_NAMED ? ` and ${missing.length - MOST_NAMED} more` : '';
  const names = `${missing.slice(0, MOST_NAMED).join(', ')}${more} ${missing.length > 1 ? 'are' : 'is'}`;
  return {
    ...refusal,
    message: `The types that new code needs are unknown, because the file's imports do not resolve: ${names} not installed.`,
    steps: ["Install the project's dependencies, and run this again."],
  };
}

import type { Source } from '../../syntax/source.js';
import type { Candidate, Rendering } from '../candidate.js';
import type { TraitCounts } from '../weights.js';

const WEAK_TYPE = /: any\b|(?<!\b(e|err|error|reason)\??): unknown\b|[:<|] ?import\(/g;
const TYPE_DECLARATION = /^\s*(interface|type) \w+/gm;

/** What the types that a step has written ask of a reader. */
export function typeTraits({ text }: Source, { pattern }: Candidate, { edits }: Rendering): TraitCounts {
  const isAdded = (form: RegExp): boolean => {
    const count = (part: string): number => part.match(form)?.length ?? 0;
    return edits.reduce((sum, edit) => sum + count(edit.text) - count(text.slice(...edit.range)), 0) > 0;
  };
  return {
    'weak-type': isAdded(WEAK_TYPE),
    // Props have a type by custom. One for a plain function's sake mostly repeats a type that is there.
    'invented-type': pattern === 'extract_method' && isAdded(TYPE_DECLARATION),
  };
}

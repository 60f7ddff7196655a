import type { FileChange } from '../contract.js';
import { isTypeScript, type Source } from '../../syntax/source.js';
import type { Candidate, Rendering } from '../candidate.js';
import { localAliasesOf } from '../extraction/local-aliases.js';
import type { TraitCounts } from '../weights.js';

const WEAK_TYPE =
  /: any\b|(?<!Record<string)[<,] ?(any|unknown)[,>]|: (true|false) \| undefined|\w: never\b|(?<!\b(e|err|error|reason)\??): unknown\b|[:<|] ?import\(|@param \{any\}/g;
/** What the compiler makes of an author’s type: a hook’s result, an intersection with a literal, or a literal as an argument. */
const SPELT_OUT_TYPE =
  /^\s*\w+\??: .*(ReturnType<typeof use[A-Z]|\} & | & \{|Record<['"].*> &|\w<\{ \w+\??:)|ReturnType<\s*ReturnType</gm;
const TYPE_DECLARATION = /^\s*(interface|type) \w+/gm;

/** JSDoc that is written for a compiler, and not only for readers. */
const CHECKED_DOC = /@(type +\{|typedef\b|import\b)|\{import\(/g;
const CHECKED_FROM = 2;

/** Whether it writes a parameter that was not there. */
function addsParameter({ features: { parts, traits }, slots }: Candidate): boolean {
  return slots.length > 0 ? parts.some(({ inputs }) => inputs > 0) : Boolean(traits['threaded-argument']);
}

/** For a helper that goes to another module. */
function isDocumentedIn({ text }: FileChange, { slots: [slot] }: Candidate): boolean {
  const comments = text.matchAll(/\/\*\*((?:[^*]|\*(?!\/))*)\*\/\s*(.*)/g);
  return [...comments].some(
    ([, doc, line]) => doc?.includes('@param {') && slot && line?.includes(slot.suggested),
  );
}

/** What the types that a step has written ask of a reader. */
export function typeTraits(
  source: Source,
  candidate: Candidate,
  { edits, otherFiles = [] }: Rendering,
): TraitCounts {
  const [{ text }, { pattern }] = [source, candidate];
  const needsDoc =
    !isTypeScript(source) &&
    addsParameter(candidate) &&
    (text.match(CHECKED_DOC)?.length ?? 0) >= CHECKED_FROM;
  const isAdded = (form: RegExp): boolean => {
    const count = (part: string): number => part.match(form)?.length ?? 0;
    return edits.reduce((sum, edit) => sum + count(edit.text) - count(text.slice(...edit.range)), 0) > 0;
  };
  return {
    'missing-doc-types':
      needsDoc && !isAdded(/@param \{/g) && !otherFiles.some((file) => isDocumentedIn(file, candidate)),
    'weak-type': isAdded(WEAK_TYPE),
    'spelt-out-type': isAdded(SPELT_OUT_TYPE),
    // Props have a type by custom. One for a plain function's sake mostly repeats a type that is there.
    'invented-type': pattern === 'extract_method' && isAdded(TYPE_DECLARATION),
    'spelled-alias': [...localAliasesOf(source).values()].some(({ meaning }) =>
      edits.some((edit) => edit.text.includes(meaning)),
    ),
  };
}

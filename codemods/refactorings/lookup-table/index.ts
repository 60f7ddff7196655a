import type { Blocked, Candidate, NameSlot, Refactoring, Target } from '../../engine/candidate.js';
import type { Snapshot } from '../../engine/contract.js';
import { firstAccepted } from '../../engine/extraction/several.js';
import { CONFIDENCE } from '../../engine/naming/confidence.js';
import { isFreeName } from '../../engine/naming/fresh.js';
import { isVerb, saysSomething, spelledOut, wordsOf, type Words } from '../../engine/naming/words.js';
import { fromFirstLetter } from '../../engine/react/names.js';
import { hazardOf } from '../../engine/region/hazards.js';
import { lookUp } from '../../engine/region/mentions.js';
import { refuse as refuseExtraction } from '../../engine/region/refusals.js';
import { cognitiveComplexity } from '../../smells/metrics/index.js';
import { contains, rangeOf } from '../../syntax/ast.js';
import { dispatchesIn, subjectName, type Dispatch } from '../../syntax/flow/dispatch.js';
import { containerOf } from '../../syntax/flow/jumps.js';
import { nameFunction } from '../../syntax/function-name.js';
import { codeLines } from '../../syntax/lines.js';
import { isGlobalScope } from '../../syntax/modules/imports.js';
import { pinAgainstReplacing, pinAgainstRestructuring } from '../../syntax/pinned/index.js';
import { scopesOf } from '../../syntax/scopes.js';
import type { Source } from '../../syntax/source.js';
import { ancestorsOf, enclosingFunction } from '../../syntax/walk.js';
import { refuse } from './refusals.js';
import { renderTable } from './render.js';
import { tableIn, type Table } from './table.js';
import { mayRunBeforeModule } from '../../engine/top-level.js';

/** `label` for a variable of that name, or for the result of `getLabel` or `labelFor`. */
function valueWords({ target, subject }: Table): Words {
  const fn = enclosingFunction(subject);
  const name = target?.name ?? (fn ? nameFunction(fn, [...ancestorsOf(fn)].reverse()).name : '');
  const words = name.includes(' ') ? [] : wordsOf(name);
  const nouns = !target && isVerb(words[0]) ? words.slice(1) : words;
  const link = nouns.findIndex((word) => ['for', 'of', 'by', 'from', 'to'].includes(word));
  if (link === -1) return nouns;
  return nouns[link] === 'to' ? nouns.slice(link + 1) : nouns.slice(0, link);
}

function slotFor(source: Source, dispatch: Dispatch, table: Table, { mentions }: Snapshot): NameSlot {
  const key = spelledOut(wordsOf(subjectName(dispatch)));
  const value = fromFirstLetter(spelledOut(valueWords(table)).filter((word) => !key.includes(word)));
  const base = [...(value.length > 0 ? value : ['value']), 'by', ...(key.length > 0 ? key : ['key'])]
    .join('_')
    .toUpperCase();
  // A call such as `pop()` says how the key is got, and not what it is.
  const isDeed = table.subject.type === 'CallExpression' && key.length === 1;
  const isTelling = saysSomething(value) && saysSomething(key) && !isDeed;
  const isFree = (name: string): boolean =>
    isFreeName(source, name) && !(isGlobalScope(source, source.program) && mentions?.(name));
  let suggested = base;
  for (let count = 2; !isFree(suggested); count++) suggested = `${base}_${count}`;
  const confidence = isTelling && suggested === base ? CONFIDENCE.evident : CONFIDENCE.plausible;
  return { kind: 'variable', suggested, confidence, range: rangeOf(table.nodes) };
}

function candidateFor(
  { source, holder }: Target,
  dispatch: Dispatch,
  table: Table,
  snapshot: Snapshot,
): Candidate | Blocked {
  const range = rangeOf(table.nodes);
  const container = containerOf(table.subject);
  if (lookUp({ scopes: scopesOf(source), first: table.subject }, 'Map')?.defs.length)
    return { kind: 'blocked', range, refusal: refuse('own-map') };
  const pins = table.entries.flatMap(({ key, value }) =>
    [key, value].map((node) => pinAgainstReplacing(source, node.range)),
  );
  const hazard =
    hazardOf(source, container, range) ??
    pins.find(Boolean) ??
    pinAgainstRestructuring(source, table.subject.range);
  if (hazard) return { kind: 'blocked', range, refusal: refuseExtraction(hazard) };
  if (mayRunBeforeModule(source, table.nodes, snapshot))
    return { kind: 'blocked', range, refusal: refuse('runs-while-loading') };
  const throws = table.otherwise?.type === 'ThrowStatement';
  const kept = (table.otherwise ? codeLines(source, table.otherwise.range) : 1) + (throws ? 4 : 0);
  const left =
    Number(table.otherwise !== undefined) + cognitiveComplexity(table.otherwise ? [table.otherwise] : []);
  return {
    kind: 'candidate',
    pattern: 'lookup_table',
    ranges: [range],
    risk: 'low',
    features: {
      lines: codeLines(source, range) - kept,
      complexity: container === holder ? cognitiveComplexity(table.nodes) - left : 0,
      parts: [],
      traits: { 'lookup-table': true },
    },
    slots: [slotFor(source, dispatch, table, snapshot)],
    render: ([name = ''], options) =>
      firstAccepted(source, snapshot, options, [() => renderTable(source, table, name, snapshot)]),
  };
}

function* candidates(target: Target, snapshot: Snapshot): Generator<Candidate | Blocked> {
  const found = (snapshot.inPlaceOnly ? [] : dispatchesIn(target.holder)).flatMap((dispatch) => {
    const range = rangeOf(dispatch.nodes);
    const table = contains(target.range, range) ? tableIn(target.source, dispatch) : undefined;
    return table ? [{ dispatch, range, table }] : [];
  });
  for (const { dispatch, range, table } of found) {
    if (typeof table === 'string') {
      yield { kind: 'blocked', range, refusal: refuse(table) };
      continue;
    }
    const twins = found
      .filter((other) => other.dispatch !== dispatch && subjectName(other.dispatch) === subjectName(dispatch))
      .map((other) => other.range);
    const candidate = candidateFor(target, dispatch, table, snapshot);
    yield candidate.kind === 'candidate' ? { ...candidate, twins } : candidate;
  }
}

/** Turns arms that only pick a value into a `Map`, which has no inherited keys and converts none. */
export const lookupTable: Refactoring = { smells: ['long_method'], candidates };

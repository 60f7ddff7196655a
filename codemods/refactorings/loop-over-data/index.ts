import {
  withTraits,
  type Blocked,
  type Candidate,
  type Refactoring,
  type Rendering,
  type Target,
} from '../../engine/candidate.js';
import type { Refusal, Snapshot } from '../../engine/contract.js';
import { firstAccepted } from '../../engine/extraction/several.js';
import { originOf, type Origin } from '../../engine/react/declare.js';
import { rendersWithReact } from '../../engine/react/project.js';
import { linesOf } from '../../engine/react/size.js';
import { refuse } from '../../engine/region/refusals.js';
import { graphOf } from '../../engine/top-level.js';
import { isTranslation } from '../../smells/clones/noise.js';
import { cognitiveComplexity } from '../../smells/metrics/index.js';
import { contains, overlaps, type Node } from '../../syntax/ast.js';
import { containerOf } from '../../syntax/flow/jumps.js';
import { codeLines } from '../../syntax/lines.js';
import { isTypeScript } from '../../syntax/source.js';
import { hasIdentity, isConstant } from '../hoist-constant/constants.js';
import { obstacleTo as obstacleToHoisting } from '../hoist-constant/index.js';
import { nameColumns, nameRows } from './names.js';
import { obstacleTo } from './obstacles.js';
import { listInHead, loopEdits, replacedRange, type Loop } from './render.js';
import { isMarkupRun, runsIn, type Run } from './runs.js';
import { depthOf, sharesList, traitsOf } from './traits.js';
import { looksTypeChecked } from '../../engine/type-checked.js';

const AS_CONST = ' as const';
const FEWEST_SAVED = 2;

/** Where the list can stand in the module: its values are there by then, and none is new in each call. */
function moduleFor({ source, columns, range }: Run, holder: Node, snapshot: Snapshot): Origin | undefined {
  const origin = snapshot.inPlaceOnly ? undefined : originOf(source, snapshot, holder);
  if (!origin || obstacleToHoisting(origin, range, true)) return undefined;
  const cells = columns.flatMap(({ kind, places }) => (kind === 'value' ? places[0] : []));
  return cells.every((cell) => isConstant(origin, cell) && !hasIdentity(cell)) ? origin : undefined;
}

/** Only a compiler can tell whether a union of the values does where each of them did. */
function needsCompiler({ source }: Run, snapshot: Snapshot): boolean {
  const { types } = snapshot;
  if (!types) return looksTypeChecked(source, snapshot);
  return (isTypeScript(source) || source.text.includes('@ts-check')) && !types.checks(source.path);
}

function complexitySaved({ rows }: Run, holder: Node): number {
  if (containerOf(rows[0]) !== holder) return 0;
  const depth = depthOf(rows[0]);
  return cognitiveComplexity(rows, depth) - cognitiveComplexity([rows[0]], depth + 1) - depth - 1;
}

function candidateOf(loop: Loop, holder: Node, snapshot: Snapshot): Candidate {
  const { run, names, origin } = loop;
  const { source } = run;
  const range = replacedRange(run);
  const suffixes = isTypeScript(source) ? [AS_CONST, ''] : [''];
  const [longest = ''] = suffixes;
  const list = listInHead(loop, longest) ? undefined : nameRows(run, names, origin);
  const [{ text }] = loopEdits(loop, list?.name, longest);
  return {
    kind: 'candidate',
    pattern: 'loop_over_data',
    ranges: [range],
    risk: 'low',
    features: {
      lines: codeLines(source, range) - linesOf(text),
      complexity: isMarkupRun(run) ? 0 : complexitySaved(run, holder),
      parts: [],
      traits: traitsOf(loop, list !== undefined, snapshot),
    },
    slots: list ? [{ kind: 'variable', suggested: list.name, confidence: list.confidence, range }] : [],
    render([name], options): Rendering | Refusal {
      if (needsCompiler(run, snapshot)) return refuse('unwritable-type');
      const ways = suffixes.map((suffix) => (): Rendering => ({
        kind: 'rendering',
        edits: loopEdits(loop, name, suffix),
      }));
      return firstAccepted(source, snapshot, options, ways);
    },
  };
}

/** A clone is only fixed by a run that has all of its copies. */
function isWanted({ finding, range, only }: Target, run: Run): boolean {
  if (finding.type !== 'duplicate_code')
    return contains(range, run.range) && overlaps(only ?? range, run.range);
  return [finding.span, ...finding.others].every(
    (span) => span.path === run.source.path && contains(run.range, span.range),
  );
}

function* candidates(target: Target, snapshot: Snapshot): Generator<Candidate | Blocked> {
  const { source, holder } = target;
  if (isTranslation(source.path)) return;
  const runs = runsIn(source, holder, graphOf(snapshot));
  for (const run of runs.filter((each) => isWanted(target, each))) {
    const [origin, names] = [moduleFor(run, holder, snapshot), nameColumns(run)];
    if (!names || (isMarkupRun(run) && !(origin && rendersWithReact(source, snapshot)))) continue;
    const candidate = candidateOf({ run, names, origin }, holder, snapshot);
    if (candidate.features.lines < FEWEST_SAVED) continue;
    const refusal = obstacleTo(run, snapshot);
    yield refusal
      ? { kind: 'blocked', range: run.range, refusal }
      : withTraits(candidate, { 'repeated-list': sharesList(run, runs) });
  }
}

/** Turns alike statements or elements that differ in a few values into a loop over a list of those. */
export const loopOverData: Refactoring = { smells: ['long_method', 'duplicate_code'], candidates };

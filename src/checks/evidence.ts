import type { Range } from '../../codemods/syntax/ast.js';
import { lineAt } from '../../codemods/syntax/lines.js';
import { isParseFailure, parseSource } from '../../codemods/syntax/parse.js';
import type { Source } from '../../codemods/syntax/source.js';
import type { FileCoverage, LineHits } from './coverage/model.js';
import { stepsOf } from './coverage/steps.js';

/**
 * - tested: the tests ran every changed line.
 * - untested: they pass, but did not run all of them.
 * - unknown: they pass, and there is no coverage data.
 * - static: no tests were run.
 */
export type Evidence = 'tested' | 'untested' | 'unknown' | 'static';

export interface ChangedFile {
  readonly path: string;
  /** As the tests saw it. */
  readonly text: string;
  readonly lines: Iterable<number>;
  readonly coverage: FileCoverage | undefined;
}

export interface Proof {
  readonly evidence: Evidence;
  readonly run: number;
  readonly total: number;
  /** "path:line" of each changed line that did not run. */
  readonly missed: readonly string[];
}

export const NO_TESTS: Proof = { evidence: 'static', run: 0, total: 0, missed: [] };

type Lines = readonly [first: number, last: number];

/** For each line, the innermost step that it starts or lies in. */
function stepsByLine(source: Source): Map<number, Lines> {
  const linesOf = ([start, end]: Range): Lines => [lineAt(source, start), lineAt(source, end - 1)];
  const steps = stepsOf(source).map(linesOf);
  const byLine = new Map<number, Lines>();
  for (const step of steps) for (let line = step[0] + 1; line <= step[1]; line++) byLine.set(line, step);
  for (const step of steps) byLine.set(step[0], step);
  return byLine;
}

/** Tools put a step on slightly different lines. One that they left out altogether is not known to have run. */
function ran([first, last]: Lines, hits: LineHits): boolean {
  for (let line = first; line <= last; line++) if (hits.has(line)) return hits.get(line) === true;
  return false;
}

/** Undefined when nothing can be said. */
function stepsRun({ path, text, lines, coverage }: ChangedFile): Map<string, boolean> | undefined {
  const source = parseSource(path, text);
  if (isParseFailure(source)) return undefined;
  const byLine = stepsByLine(source);
  const steps = [...lines].map((line) => byLine.get(line)).filter((step) => step !== undefined);
  if (steps.length === 0) return new Map();
  if (!coverage || coverage.kind === 'unknown') return undefined;
  if (coverage.kind === 'measured' && coverage.gateOnly) return undefined;
  const hits = coverage.kind === 'measured' ? coverage.lines : new Map<number, boolean>();
  return new Map(steps.map((step) => [`${path}:${step[0]}`, ran(step, hits)]));
}

/** What a passing test run proves about a change: "tested" takes every changed line that can run. */
export function proofOf(files: readonly ChangedFile[]): Proof {
  const results = files.map(stepsRun);
  const steps = results.flatMap((result) => [...(result ?? [])]);
  const missed = steps.filter(([, didRun]) => !didRun).map(([place]) => place);
  const counts = { run: steps.length - missed.length, total: steps.length, missed };
  if (missed.length > 0) return { evidence: 'untested', ...counts };
  return { evidence: results.includes(undefined) || steps.length === 0 ? 'unknown' : 'tested', ...counts };
}

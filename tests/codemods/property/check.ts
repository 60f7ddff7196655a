import { isRefusal } from '../../../codemods/engine/contract.js';
import { proposeFixes } from '../../../codemods/refactorings/index.js';
import { findClones, fingerprint } from '../../../codemods/smells/clones/index.js';
import { detectSmells } from '../../../codemods/smells/detect.js';
import type { Finding, SmellType } from '../../../codemods/smells/finding.js';
import { contextFor, limits, parsed } from '../../support/codemod.js';
import { traceOf } from './trace.js';

const PATH = 'orders.cjs';

/** How many of the fixes on offer are tried in each round. The next round starts from the first. */
const FIXES_BY_ROUND = [2, 1];

/** Low limits, so that small programs have the smells. */
function limitsFor(smell: SmellType) {
  return limits({
    long_method: smell === 'long_method' ? { lines: 15, complexity: 10 } : { lines: 200, complexity: 200 },
    complex_conditional: { nesting_depth: 2 },
    duplicate_code: { lines: 6, tokens: 30 },
    magic_string: { occurrences: 3 },
  });
}

function findingsOf(smell: SmellType, text: string): Finding[] {
  const [source, thresholds] = [parsed(PATH, text), limitsFor(smell)];
  if (smell === 'duplicate_code') return findClones([fingerprint(source, thresholds)], thresholds);
  const found = detectSmells(source, thresholds).filter(({ type }) => type === smell);
  return found.filter(({ severity }) => smell === 'magic_string' || severity !== 'suggestion');
}

/** The program after each of the best few fixes for the first finding that has any. */
function refactorings(smell: SmellType, text: string, most: number): string[] {
  for (const finding of findingsOf(smell, text)) {
    const texts: string[] = [];
    for (const outcome of proposeFixes(finding, contextFor({ [PATH]: text }, limitsFor(smell)))) {
      if (isRefusal(outcome) || texts.push(outcome.changes[0].text) === most) break;
    }
    if (texts.length > 0) return texts;
  }
  return [];
}

export interface Failure {
  problem: string;
  before: string;
  after: string;
}

async function difference(expected: string[], before: string, after: string): Promise<string | undefined> {
  const comments = (text: string) => new Set(parsed(PATH, text).comments.map(({ value }) => value));
  const kept = comments(after);
  const lost = [...comments(before)].find((comment) => !kept.has(comment));
  if (lost) return `lost the comment "${lost}"`;
  const actual = await traceOf(after);
  const at = [...expected, 'the end'].findIndex((entry, index) => entry !== (actual[index] ?? 'the end'));
  return at === -1 ? undefined : `after ${expected[at - 1]}, expected ${expected[at]} but got ${actual[at]}`;
}

export interface Verdict {
  hasSmell: boolean;
  refactored: boolean;
  failure?: Failure;
}

/** Refactors a program twice over, and compares what each version does with what the first did. */
export async function checkProgram(smell: SmellType, program: string): Promise<Verdict> {
  const verdict = { hasSmell: findingsOf(smell, program).length > 0, refactored: false };
  const expected = verdict.hasSmell ? await traceOf(program) : [];
  let [before, after] = [program, ''];
  try {
    for (const most of FIXES_BY_ROUND) {
      const texts = refactorings(smell, before, most);
      if (texts.length === 0) break;
      verdict.refactored = true;
      for (after of texts) {
        const problem = await difference(expected, before, after);
        if (problem) return { ...verdict, failure: { problem, before, after } };
      }
      before = texts[0];
    }
    return verdict;
  } catch (error) {
    return { ...verdict, failure: { problem: String((error as Error).stack), before, after } };
  }
}

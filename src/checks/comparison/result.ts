import type { Counterexample } from './sandbox/protocol.js';

export type { Counterexample };

/** From best to worst. */
export const VERDICTS = ['same', 'unknown', 'different'] as const;
export type Verdict = (typeof VERDICTS)[number];

export interface FunctionComparison {
  readonly name: string;
  /** In the new version, if it has the function. */
  readonly location: string;
  readonly verdict: Verdict;
  /** Only for "unknown". */
  readonly reason?: string;
  readonly inputs_tried: number;
  readonly changed_lines: number;
  readonly changed_lines_run: number;
  readonly counterexample?: Counterexample;
}

export interface Comparison {
  /** The worst of the functions'. */
  readonly verdict: Verdict;
  readonly functions: readonly FunctionComparison[];
}

export function worstOf(verdicts: readonly Verdict[]): Verdict {
  return VERDICTS.findLast((verdict) => verdicts.includes(verdict)) ?? 'same';
}

/** What the worst function showed, as the rest of a sentence. A model can act on it. */
export function describeVerdict({ verdict, functions }: Comparison): string {
  const worst = functions.find((each) => each.verdict === verdict);
  if (!worst || verdict === 'same') return 'no difference in behaviour was found';
  if (!worst.counterexample)
    return `${worst.name} could not be compared with its old version: ${worst.reason}`;
  const { call, given, before, after } = worst.counterexample;
  const world = given ? `, where ${given.join('; ')},` : '';
  return `${worst.name} behaves differently: on ${call}${world} the old version ${before}, and the new one ${after}`;
}

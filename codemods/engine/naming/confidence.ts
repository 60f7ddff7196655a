/** How likely a maintainer is to keep a name, by the evidence for it. */
export const CONFIDENCE = {
  /** The author said it: a comment that describes the code, or the name of a known idiom. */
  stated: 0.9,
  /** The code does one thing, and the name says it with the author's nouns. */
  evident: 0.82,
  /** Put together by custom from the words around the code. Reviewers often reword it. */
  customary: 0.65,
  /** True of the code, but as likely to be reworded as kept. */
  plausible: 0.55,
  /** True of a part of the code only. */
  partial: 0.4,
  /** A plain description of something in the code, for a person to replace. */
  guess: 0.2,
  /** Says nothing. */
  placeholder: 0,
} as const;

/** What can be wrong with a name, and the most that it is then worth. */
const DOUBTS = {
  /** Its noun fits any code (`data`, `result`), or its verb is not the one that the author would choose. */
  isVague: CONFIDENCE.plausible,
  /** Too many words to read at a glance. */
  isLong: CONFIDENCE.plausible,
  /** The caller may jump on the helper's answer, and the name does not say what that answer is. */
  hidesExit: CONFIDENCE.plausible,
  /** It promises a value or a check, and the code also changes something. */
  hidesWrite: CONFIDENCE.partial,
  /** Much of the code serves something else. */
  coversPart: CONFIDENCE.partial,
} as const;

export type Doubts = Readonly<Partial<Record<keyof typeof DOUBTS, boolean>>>;

/** The shares of a region's lines from which a name covers it, and from which one statement dominates it. */
export const SHARE = { nearlyAll: 0.8, most: 0.6 } as const;

/** `confidence` where the evidence for it holds; a name that lacks it is true but vague. */
export function provided(holds: boolean, confidence: number): number {
  return doubted(confidence, { isVague: !holds });
}

export function doubted(confidence: number, doubts: Doubts): number {
  const kinds = Object.keys(doubts) as (keyof Doubts)[];
  return Math.min(confidence, ...kinds.filter((kind) => doubts[kind]).map((kind) => DOUBTS[kind]));
}

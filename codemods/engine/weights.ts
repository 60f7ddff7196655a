/** In points: a plain helper with a good name costs about 1. */
export interface Weight {
  /** For each count of the trait. What a reader gains is positive, and what they pay negative. */
  readonly points: number;
  readonly reason: string;
  /** From this count a reviewer sends the change back, whatever it gains. */
  readonly concernFrom?: number;
}

export const TRAITS = {
  'commented-block': { points: 0.5, reason: 'the author had set it off with a comment' },
} as const satisfies Record<string, Weight>;

export type Trait = keyof typeof TRAITS;

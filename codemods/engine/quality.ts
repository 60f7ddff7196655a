import type { Candidate, NameSlot, Part } from './candidate.js';
import type { Concern } from './contract.js';
import { COST, READY, TRAITS, type Trait, type TraitCounts, type Weight } from './weights.js';

/** What a change is worth apart from the metrics that it brings down, which `Goal` weighs. */
export interface Quality {
  /** Usually negative: what the reader pays. */
  readonly points: number;
  /** With none, it is ready. */
  readonly concerns: readonly Concern[];
}

const FREE_INPUTS = 3;

function costOfPart({ inputs, outputs }: Part): number {
  return (
    COST.function +
    COST.input * inputs +
    COST.furtherInput * Math.max(0, inputs - FREE_INPUTS) +
    COST.furtherOutput * Math.max(0, outputs - 1)
  );
}

export function isWeak({ confidence }: NameSlot): boolean {
  return confidence < READY.confidence;
}

/** The names of one step follow one pattern, and stand or fall together. A weak one is a concern by itself. */
export function hasTooManyDoubts(steps: readonly Candidate[]): boolean {
  const each = steps.map(({ slots }) => Math.min(1, ...slots.map(({ confidence }) => confidence)));
  const joint = each.reduce((a, b) => a * b, 1);
  const added = steps.reduce(
    (sum, { features }) => sum + (features.traits['dispatcher-arm'] ? 1 : features.parts.length),
    0,
  );
  const isTooMuch = joint < READY.jointConfidence || added > READY.mostFunctions;
  return isTooMuch && each.every((confidence) => confidence >= READY.confidence);
}

export function qualityOfTraits(traits: TraitCounts): Quality {
  let points = 0;
  const concerns: Concern[] = [];
  for (const [trait, count] of Object.entries(traits)) {
    const weight: Weight = TRAITS[trait as Trait];
    points += weight.points * Number(count ?? 0);
    if (Number(count) >= (weight.concernFrom ?? Infinity)) concerns.push({ message: weight.reason });
  }
  return { points, concerns };
}

function weigh({ features, slots, risk }: Candidate): Quality {
  const { points, concerns } = qualityOfTraits(features.traits);
  const cost =
    features.parts.reduce((sum, part) => sum + costOfPart(part), 0) +
    slots.reduce((sum, { confidence }) => sum + COST.doubtfulName * (1 - confidence), 0) +
    (risk === 'low' ? 0 : COST.mediumRisk);
  const unnamed = slots.filter(isWeak).map(({ suggested }) => ({ message: 'no good name', name: suggested }));
  return { points: points - cost, concerns: [...unnamed, ...concerns] };
}

const qualities = new WeakMap<Candidate, Quality>();

export function qualityOf(candidate: Candidate): Quality {
  const quality = qualities.get(candidate) ?? weigh(candidate);
  qualities.set(candidate, quality);
  return quality;
}

export function together(...all: readonly Quality[]): Quality {
  return {
    points: all.reduce((sum, { points }) => sum + points, 0),
    concerns: all.flatMap(({ concerns }) => concerns),
  };
}

/** For ranking changes that may have concerns. */
export function scoreOf({ points, concerns }: Quality): number {
  return points - COST.concern * concerns.length;
}

import type { Refusal } from '../../engine/contract.js';
import { refuse as refuseExtraction, type ExtractionReason } from '../../engine/region/refusals.js';

const REASONS = {
  'identity-matters': [
    'other code could tell one shared function from a new one for each call',
    'Keep the function in place, and move its body into a helper.',
  ],
  'own-receiver': [
    'it has a `this` of its own, which a helper would not get',
    'Pass the object as a parameter in place of `this`.',
  ],
  'name-in-use': [
    'its name, or that of a variable it needs, means something else where it would be used',
    'Rename one of the two.',
  ],
  'changing-arguments': [
    'a call assigns or waits in its arguments, after the captured values would be read',
    'Work out the arguments before the call.',
  ],
  'commented-signature': [
    'its signature has comments or a directive that new parameters would disturb',
    'Add the captured variables as parameters by hand, and move it.',
  ],
  'accepted-in-place': [
    'a comment tells the linter that it is meant to stand there',
    'Remove the `eslint-disable` comment above it, and run again.',
  ],
  'unlisted-dependency': [
    'it calls hooks, whose dependency lists would have to name its new parameters',
    'Make it a custom hook by hand, and list what it is given.',
  ],
  'scattered-state': [
    'the variables that it shares cannot be created together, as one object',
    'Declare the shared variables side by side, before the functions that use them.',
  ],
} as const;

type OwnReason = keyof typeof REASONS;
export type HoistReason = OwnReason | ExtractionReason;

function isOwn(reason: HoistReason): reason is OwnReason {
  return Object.hasOwn(REASONS, reason);
}

export function refuse(reason: HoistReason): Refusal<HoistReason> {
  if (!isOwn(reason)) return refuseExtraction(reason);
  const [cause, step] = REASONS[reason];
  return { kind: 'refusal', reason, message: `The inner function cannot move out: ${cause}.`, steps: [step] };
}

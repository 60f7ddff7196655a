import type { Range } from '../../syntax/ast.js';
import type { Blocked } from '../candidate.js';
import type { Refusal } from '../contract.js';

const REASONS = {
  'inspected-child': [
    'its parent may inspect or clone it, and would find another element there',
    'Extract what is inside the element, or forward its props and ref by hand.',
  ],
  'shared-element': [
    'another branch puts the same kind of element in its place, whose state a new component would reset',
    'Give the branches different keys if they should not share state, or extract the whole conditional.',
  ],
  'impure-render': [
    'the render changes something or reads a changing value, so the order of evaluation matters',
    'Work the values out before the markup, and keep them in constants.',
  ],
  'tracked-reads': [
    'its function tracks what it reads or scopes its styles, and a new component would not',
    'Extract the component by hand and give it the same wrapper or styles.',
  ],
  'escapes-compiler': [
    'React Compiler passes over its function for a hook that it calls, but would cache a part without that hook',
    "Begin the function with 'use no memo', which then goes with each part.",
  ],
  'crosses-boundary': [
    'what it throws or waits for would come to be caught by the boundary around it',
    'Work the values out above the boundary, and keep them in constants.',
  ],
  'undefined-result': [
    'it may give `undefined`, which React before version 18 does not take from a component',
    'Return `null` where there is nothing to show.',
  ],
  'hook-in-markup': [
    'it calls a hook, which would then belong to another component',
    'Call the hook at the top of the component.',
  ],
  'hook-order': [
    'the statements between its parts would run in another order',
    'Put the state, effects and handlers that belong together next to each other.',
  ],
  'unsettled-value': [
    'it uses a variable that changes later, or is not yet initialised there',
    'Give the variable its final value above the code, as a constant.',
  ],
  'bound-to-place': [
    'it uses `this`, `arguments`, a local `React`, a string ref or a tool comment that only works where it is',
    'Copy what it needs into constants first.',
  ],
  'too-many-values': [
    'too many values would have to be passed',
    'Group the values that travel together into one object.',
  ],
} as const;

export type ReactReason = keyof typeof REASONS;

export function blocked(range: Range, cause: ReactReason | Refusal): Blocked {
  if (typeof cause !== 'string') return { kind: 'blocked', range, refusal: cause };
  const [why, step] = REASONS[cause];
  const message = `The code cannot move out of its component: ${why}.`;
  return { kind: 'blocked', range, refusal: { kind: 'refusal', reason: cause, message, steps: [step] } };
}

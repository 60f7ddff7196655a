import type { Blocked } from '../../engine/candidate.js';
import type { Range } from '../../syntax/ast.js';

/** Why a rewrite cannot be made, and what to do about it. */
const REASONS = {
  'code-follows': [
    'other code runs after the nested branches, so they cannot leave early',
    'Move the branches into a function of their own, where guard clauses can return',
  ],
  'declaration-cannot-move': [
    'a declaration cannot leave its block without changing what a name means or how long it lives',
    'Rename the declaration or move it out of the block, then take the block out of its branch',
  ],
  'evaluation-order': [
    'working a part of the condition out beforehand would change what runs, or when',
    'Take the side effects out of the condition, then name its parts',
  ],
  'narrowing-lost': [
    'the compiler would no longer see the checks that the types below rely on',
    'Copy the checked values into constants, or write a type guard for the condition',
  ],
  'no-honest-name': [
    'nothing in the code says what to call the part that would be set apart',
    'Move it into a function whose name says what it means',
  ],
  'tool-comment': [
    'a comment for a linter, compiler or coverage tool is tied to the lines that would move',
    'Remove the need for the tool comment, or move it by hand with its code',
  ],
  'unusual-layout': [
    'the statements share their lines with other code, or lack the braces to hold more',
    'Put each statement on a line of its own, and each branch in braces',
  ],
} as const;

export function blocked(
  reason: keyof typeof REASONS,
  { range }: { readonly range: Range },
  detail?: string,
): Blocked {
  const [cause, remedy] = REASONS[reason];
  const message = `${cause.charAt(0).toUpperCase()}${cause.slice(1)}${detail ? ` (\`${detail}\`)` : ''}.`;
  return { kind: 'blocked', range, refusal: { kind: 'refusal', reason, message, steps: [`${remedy}.`] } };
}

export function isBlocked(value: object): value is Blocked {
  return 'kind' in value && value.kind === 'blocked';
}

import type { Node } from '../../syntax/ast.js';
import type { Refusal } from '../../engine/contract.js';

/** Why one step cannot be taken. The cause and the remedy are completed with the lines that it is about. */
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
  'no-worthwhile-split': [
    'the inner blocks can move only into helpers that would be harder to follow than the nest',
    'Keep the values that the blocks share in one object, then move the blocks into functions',
  ],
  'tool-comment': [
    'a comment for a linter, compiler or coverage tool is tied to the lines that would move',
    'Remove the need for the tool comment, or move it by hand with its code',
  ],
  'unusual-layout': [
    'the statements share their lines with other code, or lack the braces to hold more',
    'Put each statement on a line of its own, and each branch in braces',
  ],
  'grows-function': [
    'every rewrite would leave a function over the limits for length or complexity',
    'Split the function that holds the nest first',
  ],
  'too-intricate': [
    'no short series of safe steps brings it under the limits',
    'Simplify the innermost branches by hand, then run again',
  ],
} as const;

export type ConditionalReason = keyof typeof REASONS;

export interface Obstacle {
  readonly kind: 'obstacle';
  /** One of the reasons above, or one for which an extraction is refused. */
  readonly reason: string;
  readonly cause: string;
  readonly remedy: string;
  readonly node: Node;
}

export function obstacle(reason: ConditionalReason, node: Node, detail?: string): Obstacle {
  const [cause, remedy] = REASONS[reason];
  return { kind: 'obstacle', reason, cause: detail ? `${cause} (\`${detail}\`)` : cause, remedy, node };
}

export function fromRefusal({ reason, message, steps }: Refusal, node: Node): Obstacle {
  const cause = message.replace(/^./, (letter) => letter.toLowerCase()).replace(/\.$/, '');
  return { kind: 'obstacle', reason, cause, remedy: (steps[0] ?? '').replace(/\.$/, ''), node };
}

export function isObstacle(value: object): value is Obstacle {
  return 'kind' in value && value.kind === 'obstacle';
}

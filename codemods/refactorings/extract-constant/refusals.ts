import type { Finding } from '../../smells/finding.js';
import type { Refusal } from '../../engine/contract.js';

const REASONS = {
  'must-stay-literal': [
    'the compiler or a tool reads it from the text, so a name cannot take its place',
    'Leave the strings that tools read as they are, and name only the others',
  ],
  'import-cycle': [
    'a module that this one imports, or a hoisted mock, can call its functions before the constant has a value',
    'Put the constant in a module that imports nothing, and import it here',
  ],
  'name-taken': [
    'the names that would suit it are in use',
    'Declare a constant with a name of your own choice',
  ],
  'type-error': [
    'a constant would not have the type that the literal has',
    'Declare a constant and annotate it with the literal type',
  ],
} as const;

export type ConstantReason = keyof typeof REASONS;

export function refuse(
  reason: ConstantReason,
  { subject, span, others }: Finding,
  name?: string,
): Refusal<ConstantReason> {
  const [cause, remedy] = REASONS[reason];
  const lines = [...new Set([span, ...others].map(({ startLine }) => startLine))].join(', ');
  return {
    kind: 'refusal',
    reason,
    message: `"${subject}" is left as it is: ${cause}.`,
    steps: [
      `${remedy}.`,
      `Use ${name ? `it, as \`${name}\` for example,` : 'it'} where you can on lines ${lines}.`,
    ],
  };
}

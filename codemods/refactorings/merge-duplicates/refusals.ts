import { locationOf, type Finding, type Span } from '../../smells/finding.js';
import type { Refusal } from '../../engine/contract.js';

const REASONS = {
  'stale-copies': ['the code has changed since it was scanned', 'Run the scan again.'],
  'too-little-shared': [
    'the parts that are the same are too short to be worth a function each',
    'Bring the copies into line first, or keep them apart if they differ on purpose.',
  ],
  'too-many-differences': [
    'they differ in more places than a readable call can pass',
    'Describe what differs in one object or table, and pass that.',
  ],
  'differing-effects': [
    'they differ in code that cannot become an argument or a callback',
    'Move the part that differs before or after the part that is the same.',
  ],
  'differing-flow': [
    'the code around them needs different things of one function',
    'Make each copy start from the same variables and leave in the same way.',
  ],
  'differing-strictness': [
    'one runs in strict mode and another does not',
    "Add 'use strict' where it is missing, and run the tests.",
  ],
  'differing-directives': [
    'they carry different directives, or comments for a linter, compiler or coverage tool',
    'Give every copy the same directives and tool comments.',
  ],
  'unstable-dependency': [
    'they differ inside a hook, in something that would be new in every render as a parameter',
    'Declare what differs at the top of the module, pass that, and list it as a dependency.',
  ],
  'no-common-type': [
    'no signature without a cast fits every copy',
    'Declare an interface with what the copies use, and have their types share it.',
  ],
  'untyped-difference': [
    'they differ in an expression whose type, or that of a variable in it, is `any` or cannot be written',
    'Give what differs a type with a name, and write it in the same way in each copy.',
  ],
  'no-common-module': [
    'their files share no module system, language or package',
    'Convert the files to one module system and language first.',
  ],
  'unfit-module': [
    'the module that was named cannot take the function without new imports, or not every file can import it',
    'Name a new module, or none.',
  ],
  'import-cycle': [
    'their files are part of an import cycle, in which a new module could be used before it has loaded',
    'Break the cycle first.',
  ],
  'load-order': [
    'a shared module would change the order in which modules with side effects are loaded',
    'Put the imports that the copies use next to each other, or move their side effects into functions.',
  ],
  'not-published': [
    'a new module would not be published or served with every copy',
    'Put the shared module in a folder that is, such as one in the "files" of package.json.',
  ],
} as const;

export type MergeReason = keyof typeof REASONS;

export function refuse(reason: MergeReason): Refusal<MergeReason> {
  const [cause, step] = REASONS[reason];
  return { kind: 'refusal', reason, message: `The copies cannot be merged: ${cause}.`, steps: [step] };
}

/** What was learnt on the way to a refusal. */
export interface Findings {
  /** The longest part that is the same in each copy. */
  readonly shared?: readonly Span[];
  readonly differences?: readonly string[];
  readonly name?: string;
}

function listed(spans: readonly Span[]): string {
  const shown = spans.slice(0, 4).map(locationOf).join(', ');
  return spans.length > 4 ? `${shown} and ${spans.length - 4} more` : shown;
}

/** A refusal with the steps for merging these very copies by hand. */
export function withSteps(refusal: Refusal, finding: Finding, learnt: Findings = {}): Refusal {
  if (refusal.reason === 'stale-copies') return refusal;
  const [first = finding.span, ...others] = learnt.shared ?? [finding.span, ...finding.others];
  const isSpread = others.some(({ path }) => path !== first.path);
  const helper = learnt.name ? `a function such as ${learnt.name}` : 'a function named after what it does';
  const differences = learnt.differences ?? [];
  const steps = [
    ...refusal.steps,
    `Move ${locationOf(first)} into ${helper}${isSpread ? ', in a module that every copy can import' : ''}.`,
    ...(differences.length > 0
      ? [`Pass what differs as parameters: ${differences.slice(0, 6).join('; ')}.`]
      : []),
    `Replace ${listed(others)} with ${others.length === 1 ? 'a call' : 'calls'} to it.`,
  ];
  return { ...refusal, steps };
}

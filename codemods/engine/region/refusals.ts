import { PINNED, type PinReason } from '../../syntax/pinned/index.js';
import type { Refusal } from '../contract.js';

const REASONS = {
  'uses-arguments': [
    'it uses `arguments`, or a parameter that `arguments` aliases',
    'Replace `arguments` with named or rest parameters.',
  ],
  'uses-new-target': [
    'it reads `new.target`, which is undefined in a helper',
    'Keep `new.target` in a variable and pass that.',
  ],
  'global-name': [
    'its name would become a global of this classic script, and another script or the browser has that name',
    'Move it under a name of your own, or make the file a module.',
  ],
  'dynamic-scope': [
    '`eval`, `with` or a function declared in a block makes its scope unknowable',
    'Remove `eval` and `with`, and declare functions at the top of the function.',
  ],
  'reads-call-stack': [
    'it inspects the call stack, to which a helper adds a frame',
    'Keep the lines that capture the stack where they are.',
  ],
  'disposes-resource': [
    'a `using` declaration would be released when the helper returns',
    'Keep `using` declarations in place and pass the resources.',
  ],
  'module-level': [
    'it declares something that must stay at the top level of its module',
    'Declare the variable above the block, then move the block.',
  ],
  'needs-class': [
    'it needs its class, but no method can be called from there',
    'Move the code below the `super()` call or into a method by hand.',
  ],
  'initialises-fields': [
    'it initialises fields, which TypeScript accepts only in the constructor',
    'Compute the values in helpers and keep the assignments in the constructor.',
  ],
  'may-not-suspend': [
    'it does not always await, so an async helper would delay work that is now immediate',
    'Extract only the branches that await.',
  ],
  'splits-turn': [
    'awaiting a helper would let other tasks run between its last lines and the code that relies on them',
    'End the helper at an `await`, or take the lines up to the next one along.',
  ],
  'enters-async-context': [
    'the store that `enterWith` sets in an async helper would not reach the code after it',
    'Keep the call of `enterWith` in place.',
  ],
  'thenable-result': [
    'an async helper would hand back an object with a `then`, which `await` takes for a promise',
    'Rename the variable `then`.',
  ],
  borrowed: [
    'other code may call the method with a `this` that would not have a new method',
    'Extract a function that takes the object as a parameter.',
  ],
  'async-generator': [
    'it yields, or returns from a `try`, in an async generator, where a helper changes the timing',
    'Extract the code between the yields.',
  ],
  'yields-in-finally': [
    'it yields in a `finally`, so a helper would swallow a request to stop the generator',
    'Keep the `try` statement in place and extract what is inside its blocks.',
  ],
  'returns-promise-in-try': [
    'it returns a promise from a `try`, a `for await` or past a `using`, which would start to wait for it',
    'Decide whether the promise should be awaited there, and say so with `return await`.',
  ],
  'conditional-hook': [
    'it calls hooks that cannot move into one custom hook',
    'Move the hook calls to the top of the component.',
  ],
  'shared-variable': [
    'a closure shares a variable that changes, and would see a stale copy',
    'Keep the changing state in one object and pass that.',
  ],
  'read-after-throw': [
    'a `catch` or `finally` reads a variable that it assigns',
    'Assign the variable in the `try` itself, from a helper that returns the value.',
  ],
  'declared-later': [
    'it uses a variable that may not be initialised yet',
    'Move the declaration above its first use.',
  ],
  'local-type': [
    'it uses a type, class or enum that is declared inside the function',
    'Move the declaration out of the function.',
  ],
  'too-many-inputs': [
    'a helper would take too many parameters',
    'Group the values that travel together into one object.',
  ],
  'too-many-outputs': [
    'a helper would hand back more than 3 values',
    'Group the variables that change together into one object.',
  ],
  'mixed-exits': [
    'it leaves in several ways that one result cannot express plainly',
    'Reduce the `return`, `break` and `continue` statements to one kind.',
  ],
  'shared-line': [
    'it shares a line, or a region of a tool comment, with other code',
    'Put each statement on a line of its own.',
  ],
  'unwritable-type': [
    'the type of a value that it needs cannot be written in a signature',
    'Give the values that it uses named types.',
  ],
  'type-error': [
    'the helper would not pass the type check, often because narrowing is lost',
    'Copy narrowed properties into constants before the lines to move.',
  ],
  'no-honest-name': [
    'nothing in the code says what to call the helper',
    'Put a comment above the lines that says what they do, starting with a verb.',
  ],
} as const;

export type ExtractionReason = keyof typeof REASONS | PinReason;
export type ExtractionRefusal = Refusal<ExtractionReason>;

function isPinReason(reason: string): reason is PinReason {
  return reason in PINNED;
}

export function refuse(reason: ExtractionReason): ExtractionRefusal {
  const [cause, step] = isPinReason(reason) ? [PINNED[reason].cause, PINNED[reason].remedy] : REASONS[reason];
  return { kind: 'refusal', reason, message: `The code cannot move into a helper: ${cause}.`, steps: [step] };
}

export function refuseTypeError(compilerMessage: string): ExtractionRefusal {
  const [error] = compilerMessage.split('\n');
  return {
    ...refuse('type-error'),
    message: `The code cannot move into a helper without a type error: ${error}`,
  };
}

import {
  buildFlags,
  environmentKeys,
  exportNames,
  guardedModules,
  locations,
  modulePaths,
  optionalModules,
} from './bundlers.js';
import {
  classNames,
  hoistedMocks,
  hookNames,
  inlineSnapshots,
  macros,
  messages,
  runes,
  settings,
} from './compilers.js';
import { casts, conditionalCode, coverageHints, directives } from './directives.js';
import {
  capturedMembers,
  contextAwaits,
  elementDirectives,
  factoryRequires,
  keyedCalls,
  memberSettings,
  parentCalls,
  scopedStyles,
} from './frameworks.js';
import { serialised, worklets } from './shipped.js';
import type { Hold, Survey } from './survey.js';
import { instanceCode, propDefaults, reactiveVariables } from './sfc.js';

interface Row {
  readonly find: (survey: Survey) => readonly Hold[];
  /** Completes "The code cannot move: …". */
  readonly cause: string;
  readonly remedy: string;
}

/** Code that a tool reads from the text, and that must therefore stay where it is, as it is. */
export const PINNED = {
  serialised: {
    find: serialised,
    cause: 'its source text is used elsewhere, where a helper would not exist',
    remedy: 'Split it with inner functions only.',
  },
  worklet: {
    find: worklets,
    cause: 'a compiler cuts it out to run elsewhere, where a plain helper cannot be called',
    remedy: "Give each helper a 'worklet' directive, and declare it above its first use.",
  },
  'hoisted-mock': {
    find: hoistedMocks,
    cause: 'the test runner hoists the mock above everything that it could name',
    remedy: 'Declare helpers inside the factory, or move the mock to a `__mocks__` folder.',
  },
  'inline-snapshot': {
    find: inlineSnapshots,
    cause: 'the test runner keeps one snapshot for each place in the source',
    remedy: 'Share the code that gives the value, and leave each assertion in its test.',
  },
  rune: {
    find: runes,
    cause: 'Svelte keeps the variable up to date only where it is declared and named',
    remedy: 'Move the runes to a function that returns getters, in a `.svelte.js` file.',
  },
  'reactive-variable': {
    find: reactiveVariables,
    cause: "the component's compiler follows the variable only where it is named",
    remedy: 'Share the part that computes a value, and keep the reads and assignments in the component.',
  },
  'instance-code': {
    find: instanceCode,
    cause: "it belongs to the top level of a component's script, which runs for each instance",
    remedy: 'Move it to a function that returns the state, as a composable does.',
  },
  'prop-default': {
    find: propDefaults,
    cause: "the component's compiler works out a prop's default elsewhere, and only if the prop is not given",
    remedy: 'Import a function that gives the default.',
  },
  macro: {
    find: macros,
    cause: 'a compiler evaluates it at build time, from its text',
    remedy: 'Leave the macro or tagged template whole, and move the code around it.',
  },
  'member-setting': {
    find: memberSettings,
    cause: "a framework's compiler reads the member's setting only as a literal",
    remedy: 'Leave the setting a literal.',
  },
  'context-await': {
    find: contextAwaits,
    cause: 'Nuxt restores its instance only after an `await` in the function that it is given',
    remedy: 'Leave each `await` where it is, and move the code between them.',
  },
  'keyed-call': {
    find: keyedCalls,
    cause: 'Nuxt keys the data by the place of the call',
    remedy: 'Give the call a key as its first argument.',
  },
  'captured-member': {
    find: capturedMembers,
    cause:
      'a server function is sent just the members that it names, and a helper would need the whole object',
    remedy: 'Read the members into constants outside the server function.',
  },
  'parent-call': {
    find: parentCalls,
    cause: "the framework finds the parent's method only for a call that stands in the overriding one",
    remedy: 'Leave the call in its method, and move the code around it.',
  },
  'scoped-style': {
    find: scopedStyles,
    cause: 'a `<style jsx>` reaches only the elements that are written in its own tree',
    remedy: 'Move the elements together with the styles that they need.',
  },
  'element-directive': {
    find: elementDirectives,
    cause: 'Solid finds the function of a `use:` attribute by its name',
    remedy: 'Declare the directive at the top of the file.',
  },
  'exported-setting': {
    find: settings,
    cause: 'a framework reads the exported setting without running the module',
    remedy: 'Leave the setting a literal.',
  },
  'guarded-module': {
    find: guardedModules,
    cause: 'a bundler leaves the module out only while it is loaded under an inline test of the build flag',
    remedy: 'Load the module into a variable under the test, and move the code that uses it.',
  },
  'build-flag': {
    find: buildFlags,
    cause: 'a bundler drops the code only while it stands under an inline test of the build flag',
    remedy: 'Move the whole `if` statement, or repeat the test in the helper.',
  },
  'optional-module': {
    find: optionalModules,
    cause: 'a bundler lets the module be missing only while it is loaded inside the `try`',
    remedy: 'Move the whole `try` statement.',
  },
  'factory-require': {
    find: factoryRequires,
    cause: "an AMD loader finds a module only by a `require` in the factory's own text",
    remedy: 'Load the module into a variable at the top of the factory.',
  },
  'module-path': {
    find: modulePaths,
    cause: 'a bundler finds the file by the literal path',
    remedy: 'Pass what is loaded, not its path.',
  },
  'own-location': {
    find: locations,
    cause: 'it names its own file, or another by a relative path',
    remedy: 'Work the path out in each file, and pass it.',
  },
  'environment-key': {
    find: environmentKeys,
    cause: 'a bundler inlines an environment variable only where it is spelled out',
    remedy: 'Pass the value of the variable, not its name.',
  },
  'export-name': {
    find: exportNames,
    cause: 'Node finds the named exports of a CommonJS module in its text',
    remedy: 'Leave each export spelled out.',
  },
  'translation-key': {
    find: messages,
    cause: 'an extractor finds the message by its literal text',
    remedy: 'Pass the translated text, not its key.',
  },
  'class-name': {
    find: classNames,
    cause: 'a utility class is generated only if its whole name stands in the source',
    remedy: 'Pass whole class names.',
  },
  'hook-name': {
    find: hookNames,
    cause: 'React and its compiler know a hook only by the name that it is called by',
    remedy: 'Call the hook in each component, and pass its result.',
  },
  directive: {
    find: directives,
    cause: 'a directive or pragma says how its function or file is compiled',
    remedy: 'Repeat the directive where the code goes.',
  },
  'conditional-code': {
    find: conditionalCode,
    cause: 'a preprocessor cuts the lines between its comments out of some builds',
    remedy: 'Move each `#ifdef` block whole, to a function that is right in every build.',
  },
  'coverage-hint': {
    find: coverageHints,
    cause: 'a comment excludes it from coverage, and would not exclude a helper',
    remedy: 'Put the same comment on each helper.',
  },
  'type-cast': {
    find: casts,
    cause: 'a JSDoc cast works only with its comment right before its parenthesis',
    remedy: 'Put the cast value in a constant first.',
  },
} as const satisfies Record<string, Row>;

export type PinReason = keyof typeof PINNED;

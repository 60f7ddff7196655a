// Everything that `quality` weighs, in points. A plain helper with a good name costs about 1.

export interface Weight {
  /** For each count of the trait. What a reader gains is positive, and what they pay negative. */
  readonly points: number;
  readonly reason: string;
  /** From this count a reviewer sends the change back, whatever it gains. */
  readonly concernFrom?: number;
}

/** What it costs to read a function as it stands. A change gains what it takes off. */
export const BURDEN = {
  /** At the limit. It grows with the square up to there, so two halves are lighter than the whole. */
  lines: 3,
  complexity: 3,
  /** For each further limit's worth. */
  linesPastLimit: 10,
  complexityPastLimit: 7,
  /** For a limit that is broken at all: the linter still complains. */
  brokenLimit: 3,
  /** For each point of complexity, wherever it stands: moving it is not removing it. */
  branch: 0.1,
  /** For a nest that is too deep at all, each level of its deepest block, and each level of every block. */
  deepNest: 2,
  deepestLevel: 3,
  blockLevel: 0.8,
  /** For a condition that is too long at all, and for each operator too many. */
  longCondition: 4,
  operator: 1,
  /** How much of those last five counts where the smell is the function's length. */
  nestShareOfLongMethod: 0.2,
} as const;

/** What any change costs. */
export const COST = {
  /** A jump to follow. */
  function: 0.55,
  input: 0.07,
  /** On top of that, for each input after the third. */
  furtherInput: 0.15,
  /** For each output after the first. */
  furtherOutput: 0.6,
  /** For a name with no confidence at all. */
  doubtfulName: 2.2,
  /** For each thing that a reviewer would send back, where that is allowed at all. */
  concern: 1.2,
  mediumRisk: 0.2,
} as const;

/** Where the line between ready and not ready lies. Calibrated on blind, model-labelled reviews. */
export const READY = {
  /** The least confidence in a name. */
  confidence: 0.7,
  /** In a file with more lines of code, only the author's own names are ready: reviews kept under half of the others. */
  shortFile: 100,
  /** The least chance that a reviewer keeps the names of all of a fix's steps. */
  jointConfidence: 0.6,
  /** The most functions that a fix adds, the arms of one dispatcher aside. Reviews merged few with more. */
  mostFunctions: 3,
  /** The least share of a metric that a fix takes off, where it leaves the function over that limit. */
  partialShare: 0.5,
  /** The same, where it only moves out what the author had named. */
  namedShare: 0.25,
  /** The same, where it makes a component or a hook: reviews merged none that left the function too long. */
  reactShare: 1,
  /** The least share of a metric over its limit that a long function loses: just under the limit is not the aim. */
  leastShare: 0.1,
  /** The most levels past the limit that flattening leaves; a lone guard leaves none. Reviews merged half of the others. */
  levelsLeft: 1,
  /** The least complexity that flattening takes off a function with too many lines. */
  leastPoints: 3,
  /** The least share of a long function's lines that a helper for one of its nests takes. */
  leastNestShare: 0.1,
  /** A new function with this share of the old one's lines is the old one under another name. */
  movedShare: 0.75,
  /** An inner function of at most this many lines reads well whole. */
  shortClosure: 20,
  /** Past this many characters, a parameter's type is in the way of the code. */
  typeLength: 70,
  /** More type parameters than this outweigh what a helper saves. */
  typeParameters: 3,
} as const;

/** How many times as much it weighs to be past a limit. The second is tried where the first leaves the smell. */
export const URGENCY = { ready: 1, lastResort: 3 } as const;

/** Below this share, a fix that leaves its smell is not offered at all. */
export const LEAST_PARTIAL_SHARE = 0.12;

const STRUCTURE = {
  'commented-block': { points: 0.5, reason: 'the author had set it off with a comment' },
  'whole-loop': { points: 0.4, reason: 'it is one whole loop' },
  'pure-computation': { points: 0.4, reason: 'it works one value out, away from the effects around it' },
  'outsized-arm': { points: 0.5, reason: 'it is the one arm that is several times the size of the others' },
  'whole-block': { points: 0.15, reason: 'it is all that a loop or a branch does' },
  'loose-edge': { points: -0.3, reason: 'it starts and ends in the middle of a paragraph', concernFrom: 2 },
  'hidden-condition': {
    points: -0.25,
    reason: 'the call no longer shows when the work is done',
    concernFrom: 1,
  },
  'topic-left': { points: -0.3, reason: 'the next statement goes on with the same work', concernFrom: 1 },
  'hidden-assignment': {
    points: -0.3,
    reason: 'it hides one assignment among others that stay',
    concernFrom: 1,
  },
  'alias-left': { points: -0.3, reason: 'a variable stays behind only to be passed in', concernFrom: 1 },
  'further-heading': {
    points: -0.3,
    reason: 'it spans several of the author’s commented blocks',
    concernFrom: 4,
  },
  'switch-argument': {
    points: -0.3,
    reason: 'a parameter only tells the helper to do nothing',
    concernFrom: 1,
  },
  'numbered-steps': { points: -0.5, reason: 'it takes some of the author’s numbered steps', concernFrom: 1 },
  'cited-local': { points: -0.3, reason: 'its comment cites a variable that stays behind', concernFrom: 1 },
  'left-suppression': {
    points: -0.3,
    reason: 'it leaves the reach of a comment that turns a lint rule off',
    concernFrom: 1,
  },
  'pointing-comment': {
    points: -0.3,
    reason: 'its comment points to code that stays behind',
    concernFrom: 1,
  },
  'left-explanation': { points: -0.3, reason: 'the comment that explains it stays behind', concernFrom: 1 },
  'half-ladder': { points: -1, reason: 'it takes half of an if-else ladder', concernFrom: 1 },
  'unbalanced-calls': { points: -1, reason: 'it closes what its caller has opened', concernFrom: 1 },
  'series-cut': { points: -1.2, reason: 'it cuts through a run of alike statements', concernFrom: 1 },
  'further-job': { points: -0.45, reason: 'the helper would do unrelated things', concernFrom: 1 },
  continuation: { points: -0.5, reason: 'the helper is merely the rest of the function', concernFrom: 1 },
  'twin-left': { points: -0.6, reason: 'alike code beside it stays behind', concernFrom: 1 },
  'copy-left': { points: -0.6, reason: 'another function has the same code, and keeps it', concernFrom: 1 },
  rewrap: { points: -0.4, reason: 'it wraps a helper that was just made', concernFrom: 1 },
  'hollow-closure': {
    points: -1.2,
    reason: 'an inner function is left only to call the helper',
    concernFrom: 1,
  },
  'short-closure': { points: 0, reason: 'it splits an inner function that is short already', concernFrom: 1 },
  'inner-helper': { points: -0.6, reason: 'the helper stays inside the outer function', concernFrom: 1 },
  'helper-among-steps': {
    points: -0.4,
    reason: 'the helper stands among the steps of a function',
    concernFrom: 1,
  },
  'lone-expression': {
    points: -0.4,
    reason: 'it moves one plain expression out of its statement',
    concernFrom: 1,
  },
  'split-example': { points: -0.5, reason: 'an example is there to be read in one piece', concernFrom: 1 },
  'mutual-recursion': { points: -0.3, reason: 'the helper and its caller call each other' },
} as const satisfies Record<string, Weight>;

const PLUMBING = {
  'many-inputs': { points: -0.4, reason: 'the helper needs many parameters for its size', concernFrom: 1 },
  'bundled-inputs': { points: -0.6, reason: 'its parameters travel as one loose object', concernFrom: 1 },
  'loose-outputs': {
    points: -0.4,
    reason: 'it hands back values that do not belong together',
    concernFrom: 1,
  },
  'reassigned-outputs': {
    points: -0.6,
    reason: 'the caller unpacks results into old variables',
    concernFrom: 1,
  },
  'round-trip': { points: -0.3, reason: 'a variable is passed in and handed back', concernFrom: 2 },
  'threaded-variable': {
    points: -0.3,
    reason: 'a variable passes through code that does other work',
    concernFrom: 1,
  },
  'redundant-input': {
    points: -0.3,
    reason: 'an object is passed along with its own fields',
    concernFrom: 1,
  },
  'passed-counter': {
    points: -0.3,
    reason: 'a list is passed with the loop’s index into it',
    concernFrom: 1,
  },
  'mute-parameter': { points: -0.1, reason: 'a parameter’s name would say nothing there', concernFrom: 1 },
  'half-built': { points: -0.5, reason: 'the caller must finish what the helper builds', concernFrom: 1 },
  'hidden-input': { points: -0.3, reason: 'the call does not show what is asked about', concernFrom: 1 },
  'repeated-check': { points: -0.3, reason: 'the helper and its caller make the same test', concernFrom: 1 },
  'passed-this': { points: -0.4, reason: '`this` becomes a parameter', concernFrom: 1 },
  'passed-ref': { points: -0.4, reason: 'a React ref is passed, and not its value', concernFrom: 1 },
  'passed-closure': { points: -0.5, reason: 'an inner function is passed as an argument', concernFrom: 1 },
  'restated-directive': {
    points: -0.4,
    reason: 'the helper needs a "use strict" of its own',
    concernFrom: 1,
  },
  'assigned-result': { points: -0.15, reason: 'the result goes into a variable that is declared further up' },
  'status-result': { points: -0.35, reason: 'the caller must test the result to know whether to go on' },
  'status-with-effects': {
    points: -0.4,
    reason: 'the helper does work and also tells its caller to leave',
    concernFrom: 1,
  },
  'never-returns': {
    points: -0.5,
    reason: 'the helper always throws, which its call does not show',
    concernFrom: 1,
  },
  'boxed-result': { points: -1, reason: 'its result is boxed and unpacked again', concernFrom: 1 },
  'empty-collection-passed': {
    points: -0.6,
    reason: 'an empty collection is made only to be passed in',
    concernFrom: 1,
  },
  'filled-argument': {
    points: -0.2,
    reason: 'it changes an argument, where it could give a result',
    concernFrom: 1,
  },
  'hidden-write': {
    points: -0.4,
    reason: 'it gives a result and also changes its arguments',
    concernFrom: 1,
  },
  'stranded-declaration': { points: -0.8, reason: 'it declares a variable for later code', concernFrom: 1 },
  'incidental-output': { points: -0.8, reason: 'most of its code does not serve its result', concernFrom: 1 },
  'declaration-in-case': { points: -0.8, reason: 'it declares a variable in a bare case', concernFrom: 1 },
  'long-type': {
    points: -0.5,
    reason: 'the types of its parameters are long and have no name',
    concernFrom: 1,
  },
  'spelt-out-type': { points: -0.3, reason: 'a type is spelt out as the compiler sees it', concernFrom: 1 },
  'invented-type': { points: -0.3, reason: 'it needs a type that the author has not named', concernFrom: 1 },
  'spelled-alias': { points: -0.1, reason: 'a local type alias is spelled out', concernFrom: 1 },
  'weak-type': {
    points: -0.5,
    reason: 'a new type is `any`, `unknown`, `never` or an inline `import()`',
    concernFrom: 1,
  },
  'missing-doc-types': {
    points: -0.3,
    reason: 'the file has its types in JSDoc, and the new parameters have none',
    concernFrom: 1,
  },
  'doubtful-types': { points: -0.6, reason: 'the compiler may lose sight of a check' },
} as const satisfies Record<string, Weight>;

const WORTH = {
  trivial: { points: -1, reason: 'the call is hardly simpler than the code', concernFrom: 1 },
  'missing-line': { points: -0.12, reason: 'the helper is short for its signature' },
  'only-literals': { points: -1.5, reason: 'the helper only returns constants', concernFrom: 1 },
  'only-relays': { points: -3, reason: 'the helper only hands its parameters on', concernFrom: 1 },
  'makes-closures': { points: -1.2, reason: 'the helper is a function that makes functions', concernFrom: 1 },
  'react-as-function': {
    points: -1.5,
    reason: 'markup or hooks move into a plain function, not a component or a hook of their own',
    concernFrom: 1,
  },
} as const satisfies Record<string, Weight>;

const CONDITIONALS = {
  'joined-else': { points: -0.4, reason: 'an else becomes an else-if' },
  'merged-ifs': { points: -0.45, reason: 'two ifs become one' },
  'merged-operator': { points: -0.1, reason: 'the merged condition is longer' },
  'buried-test': { points: -0.3, reason: 'two conditions of several terms run into one', concernFrom: 1 },
  'buried-effect': {
    points: -0.3,
    reason: 'a call that does work becomes one of several tests',
    concernFrom: 1,
  },
  'idle-test': { points: -0.3, reason: 'one of the merged tests would plainly be needless', concernFrom: 1 },
  'half-merged': { points: -0.3, reason: 'the innermost of the nested ifs stays as it is', concernFrom: 1 },
  guard: { points: -0.7, reason: 'a branch becomes a guard clause' },
  'pyramid-step': { points: 1.2, reason: 'a pyramid that is half flattened reads worse than either form' },
  'failure-first': { points: 1, reason: 'a failure is reported beside its check, and the main path rises' },
  'pyramid-left': {
    points: -0.3,
    reason: 'one check of a pyramid becomes a guard, and the next cannot',
    concernFrom: 1,
  },
  'disguised-break': { points: -0.3, reason: 'a flag and a `continue` stand for a `break`', concernFrom: 1 },
  'flipped-branches': { points: -1.1, reason: 'two branches change places', concernFrom: 1 },
  'odd-arm': {
    points: -0.5,
    reason: 'one arm of a ladder comes to ask in another way than its peers',
    concernFrom: 1,
  },
  'idle-guard': { points: -0.5, reason: 'the guard unindents next to nothing', concernFrom: 1 },
  'half-flattened': {
    points: -0.3,
    reason: 'one `else` goes, and another after an exit stays',
    concernFrom: 1,
  },
  'parted-heads': { points: -0.3, reason: 'a loop and its `if` no longer share their line', concernFrom: 1 },
  'added-braces': { points: -0.2, reason: 'a bare body gets braces' },
  ternary: { points: -1, reason: 'an if becomes a conditional expression', concernFrom: 1 },
  'build-flag': { points: -0.5, reason: 'the test of a build flag loses its usual form', concernFrom: 1 },
  'hidden-test': {
    points: -0.5,
    reason: '`continue` jumps to a test at the foot of its loop',
    concernFrom: 1,
  },
  'added-exit': { points: -0.7, reason: 'exits are added to branches that had none', concernFrom: 2 },
  'spelt-exit': { points: -0.15, reason: 'an exit is written once more' },
  'repeated-result': { points: -0.4, reason: 'a return value is written once more', concernFrom: 2 },
  'guard-line': { points: -0.04, reason: 'the guard is too long to be one', concernFrom: 10 },
  'branch-in-guard': { points: -1.5, reason: 'the guard branches in its turn', concernFrom: 1 },
  'late-guard': {
    points: -0.5,
    reason: 'the last of several optional steps becomes a guard',
    concernFrom: 1,
  },
  'turned-scan': { points: -0.3, reason: 'a scan comes to test for what it does not seek', concernFrom: 1 },
  'invariant-guard': { points: -0.3, reason: 'the guard belongs above its loop', concernFrom: 1 },
  'lifted-exit': { points: -0.5, reason: 'a way out becomes the main path', concernFrom: 1 },
  'peer-branches': {
    points: -0.5,
    reason: 'two branches of like weight no longer read as a pair',
    concernFrom: 1,
  },
  'displaced-comment': {
    points: -0.4,
    reason: 'a comment leaves the condition that it explains',
    concernFrom: 1,
  },
  'needless-let': { points: -0.3, reason: 'a `let` is left that could be a `const`', concernFrom: 1 },
  'veiled-result': {
    points: -0.3,
    reason: 'the guard returns a variable, where it means that variable’s first value',
    concernFrom: 1,
  },
  'guard-in-branch': { points: -0.15, reason: 'the guard stands inside another branch', concernFrom: 1 },
  reordering: { points: -1.5, reason: 'a comment no longer leads to the next branch', concernFrom: 1 },
  'clumsy-negation': { points: -0.7, reason: 'the negated test is hard to read', concernFrom: 1 },
  'renamed-variable': { points: -1.2, reason: 'a variable must be renamed', concernFrom: 1 },
  'shadowed-variable': {
    points: -0.3,
    reason: 'a variable comes to be shadowed in the other branch',
    concernFrom: 1,
  },
  'member-list': { points: -0.8, reason: 'comparisons become a look-up in a list' },
  'named-condition': { points: -0.5, reason: 'a part of the condition gets a name' },
  'short-part': { points: -0.3, reason: 'the name stands for two terms only' },
  'lone-question': {
    points: -0.3,
    reason: 'the name stands for one question and its null check',
    concernFrom: 1,
  },
  'remaining-operator': {
    points: -0.03,
    reason: 'the condition still has parts without a name',
    concernFrom: 2,
  },
  'long-part': { points: -0.15, reason: 'the named part is itself too long a condition' },
  'condition-only-moved': {
    points: -0.4,
    reason: 'the whole condition only moves into a variable',
    concernFrom: 1,
  },
  'split-condition': { points: -1.4, reason: 'one condition becomes two', concernFrom: 1 },
  'half-guard': { points: -0.3, reason: 'half of one condition becomes a guard', concernFrom: 1 },
  'shared-subject': { points: -0.15, reason: 'it parts two questions about one thing', concernFrom: 2 },
  'parted-list': { points: -1.5, reason: 'it parts the members of one list', concernFrom: 1 },
  'uneven-halves': { points: -0.08, reason: 'the halves of the condition are uneven' },
  'added-nesting': { points: -2.5, reason: 'it adds a level of nesting', concernFrom: 1 },
} as const satisfies Record<string, Weight>;

const COMPONENTS = {
  'own-state': { points: 0.7, reason: 'state moves with the code that changes it' },
  'own-handlers': { points: 0.2, reason: 'what only this markup uses goes with it' },
  landmark: { points: 0.45, reason: 'it is a header, a form, a table or the like, whole' },
  'wrapped-again': {
    points: -1,
    reason: 'it wraps a component or a hook that was just made',
    concernFrom: 1,
  },
  'named-markup': { points: 0.6, reason: 'the author had given it a name' },
  'list-row': { points: 0.5, reason: 'it is one row of a list' },
  'guarded-markup': { points: 0.25, reason: 'it is all that a condition shows' },
  'render-function-replaced': { points: 0.7, reason: 'a render function becomes a component' },
  'markup-copy': { points: 0.8, reason: 'one component replaces a further copy of some markup' },
  'named-prop': { points: 0.12, reason: 'props have names at the call, which parameters have not' },
  'many-props': { points: -0.35, reason: 'the component needs many props', concernFrom: 1 },
  'styles-passed': { points: -0.3, reason: 'the owner’s style sheet is handed down', concernFrom: 1 },
  'setter-passed': { points: -0.25, reason: 'it changes state that stays behind', concernFrom: 1 },
  'lone-title': { points: -0.3, reason: 'the component is a title or a label and no more', concernFrom: 1 },
  // Reviews merged few such hooks, but no more of what would take their place, so the concern costs them no rank.
  'tied-hook': {
    points: COST.concern,
    reason: 'the hook shares several values with its component',
    concernFrom: 1,
  },
  'forwarded-hook': {
    points: -0.25,
    reason: 'a hook is called only to hand its result down',
    concernFrom: 1,
  },
  'render-function-prop': {
    points: -1,
    reason: 'a render function or all the props are handed down',
    concernFrom: 1,
  },
  'undeclared-prop': { points: -0.2, reason: 'a prop is missing from its propTypes', concernFrom: 1 },
  'loose-children': { points: -0.4, reason: 'the component is a run of siblings with no root of its own' },
  'whole-markup': { points: -0.8, reason: 'the component is merely all of the markup', concernFrom: 1 },
  'plain-part': {
    points: -0.4,
    reason: 'one plain piece of a dialog or a menu leaves the others',
    concernFrom: 1,
  },
  'split-reference': { points: -0.4, reason: 'an id is parted from what refers to it', concernFrom: 1 },
  'lone-choice': { points: -0.6, reason: 'the component is one conditional and no more', concernFrom: 1 },
  'owner-and-field': {
    points: -0.6,
    reason: 'an object is passed beside a property of its own',
    concernFrom: 1,
  },
  'state-left-behind': {
    points: -0.6,
    reason: 'the hook is handed the setter or the ref of state that should be its own',
    concernFrom: 1,
  },
  'hidden-handle': {
    points: -0.6,
    reason: 'what the component offers through its ref moves out of sight',
    concernFrom: 1,
  },
  'hook-result': { points: 0.42, reason: 'a hook hands back its state and handlers together by custom' },
  'wide-hook': { points: -0.35, reason: 'the hook takes or hands back many values', concernFrom: 1 },
  'stateless-hook': { points: -0.4, reason: 'the hook has no state or effect of its own', concernFrom: 1 },
  'parted-text': {
    points: 0,
    reason: 'a query or a text leaves the one statement that uses it',
    concernFrom: 1,
  },
  'hoisted-constant': { points: 0.1, reason: 'data leaves the steps of the function' },
} as const satisfies Record<string, Weight>;

const SHAPES = {
  'existing-function': { points: 0.45, reason: 'the reader had this function to follow already' },
  'self-contained': { points: 0.3, reason: 'the function needs nothing from the one around it' },
  'threaded-argument': { points: -0.06, reason: 'a captured variable must be passed at a call' },
  'many-captures': {
    points: -0.5,
    reason: 'a closure’s captured variables make a long list',
    concernFrom: 1,
  },
  'unbound-handler': {
    points: -0.8,
    reason: 'a component’s handler must be passed its state at each call',
    concernFrom: 1,
  },
  'passed-function': { points: -0.4, reason: 'inner functions are passed as arguments', concernFrom: 1 },
  'wrapped-callback': {
    points: -0.4,
    reason: 'a function that was handed on by name now needs a wrapper',
    concernFrom: 1,
  },
  'short-forwarder': { points: -0.5, reason: 'a short method is left only to call another', concernFrom: 1 },
  'lone-forwarder': {
    points: -0.5,
    reason: 'one method among others is left only to call its own body',
    concernFrom: 1,
  },
  'named-block': {
    points: 0,
    reason: 'a function that was called on the spot moves away from its place',
    concernFrom: 1,
  },
  'flag-among-arguments': { points: -0.3, reason: 'a flag stands among the new arguments', concernFrom: 1 },
  'bare-name': { points: -0.3, reason: 'its name says too little in its new place', concernFrom: 1 },
  'unsaid-write': {
    points: -0.3,
    reason: 'its name does not say that it fills an argument',
    concernFrom: 1,
  },
  'stale-doc': { points: -0.3, reason: 'its doc comment would lack the new parameters', concernFrom: 1 },
  'passed-constant': { points: -0.4, reason: 'a constant is passed as an argument', concernFrom: 1 },
  'lone-state-user': {
    points: -0.4,
    reason: 'the object is made for the sake of one function',
    concernFrom: 1,
  },
  'hollow-holder': { points: -2, reason: 'all that is left of the function is a call', concernFrom: 1 },
  'state-object': {
    points: 0,
    reason: 'shared variables become the properties of an object',
    concernFrom: 1,
  },
  'state-property': { points: -0.15, reason: 'many variables become properties at once', concernFrom: 5 },
  'context-object': {
    points: -1,
    reason: 'all that the closures capture travels as one object',
    concernFrom: 1,
  },
  'factory-result': { points: 0.5, reason: 'a factory hands back its functions together by custom' },
  'dispatcher-arm': { points: 0.45, reason: 'the arms read as a table of names' },
  'lookup-table': { points: -0.2, reason: 'the values move away from the code that picks one' },
  'returned-fragment': { points: 0.2, reason: 'the caller does the appending, in plain sight' },
  'steps-after-loop': {
    points: -0.05,
    reason: 'the last steps of a loop move below it first',
    concernFrom: 1,
  },
  'merged-answer': { points: 0.3, reason: 'an answer that was written several times is written once' },
} as const satisfies Record<string, Weight>;

const DUPLICATES = {
  'shared-line': { points: 0.4, reason: 'each copy loses a line' },
  'whole-function': { points: 2, reason: 'the copies are whole functions' },
  'little-shared': { points: -0.3, reason: 'the call is hardly shorter than the copy', concernFrom: 1 },
  'clone-stays': { points: -0.3, reason: 'most of the clone stays', concernFrom: 1 },
  'new-module': { points: -0.4, reason: 'the shared code goes to another file' },
  'value-argument': { points: -0.2, reason: 'the copies differ in many values', concernFrom: 5 },
  'key-argument': { points: -0.45, reason: 'the name of a property is passed as a string', concernFrom: 1 },
  'flag-argument': { points: -0.3, reason: 'a bare true or false tells the copies apart', concernFrom: 1 },
  'number-argument': { points: 0, reason: 'bare numbers tell the copies apart', concernFrom: 1 },
  'function-argument': {
    points: -0.2,
    reason: 'the functions that it calls are passed to it',
    concernFrom: 2,
  },
  'tag-argument': { points: -0.4, reason: 'a component is passed where children would be', concernFrom: 1 },
  'passed-instance': { points: -0.4, reason: 'a method hands `this` to a plain function', concernFrom: 1 },
  'patched-type': {
    points: -0.5,
    reason: 'a parameter’s type is a union of signatures or shapes',
    concernFrom: 1,
  },
  'lone-closure': { points: -0.4, reason: 'a function is declared among plain statements', concernFrom: 1 },
  'one-sided-module': {
    points: -0.1,
    reason: 'the new file is named after one of its functions',
    concernFrom: 1,
  },
  'crossed-sides': {
    points: 0,
    reason: 'one side of the application would import from the other',
    concernFrom: 1,
  },
  'catch-all-module': {
    points: 0,
    reason: 'the name of the new file does not say whose code it holds',
    concernFrom: 1,
  },
  'odd-module': {
    points: -0.3,
    reason: 'the new file would be unlike the others in its folder',
    concernFrom: 1,
  },
  fragment: { points: -0.6, reason: 'alike code beside it could be shared too', concernFrom: 1 },
  'unused-result': { points: -0.3, reason: 'one copy would call it for nothing', concernFrom: 1 },
  'parted-check': { points: -0.2, reason: 'a check leaves the call whose result it checks', concernFrom: 1 },
  'text-argument': { points: -0.3, reason: 'a part of a string is passed', concernFrom: 1 },
  'lambda-argument': { points: -0.8, reason: 'what differs is passed as a function', concernFrom: 1 },
  'relayed-value': { points: -1.5, reason: 'a parameter is only copied into a constant', concernFrom: 1 },
  'long-argument': { points: -0.2, reason: 'a long value is passed', concernFrom: 2 },
  'vague-parameter': { points: -0.4, reason: 'nothing says what to call a parameter', concernFrom: 1 },
  'misnamed-input': { points: -0.15, reason: 'the copies have other names for its inputs', concernFrom: 3 },
  'one-sided-name': {
    points: -0.15,
    reason: 'a variable keeps the name that fits one copy alone',
    concernFrom: 1,
  },
  'orphaned-comment': {
    points: -0.15,
    reason: 'a comment from inside a copy is left above its call',
    concernFrom: 1,
  },
  'idle-wrapper': {
    points: -0.5,
    reason: 'functions are left only to pass their arguments on',
    concernFrom: 1,
  },
  'misleading-reuse': {
    points: -1,
    reason: 'one copy would call another whose name is not true of it',
    concernFrom: 1,
  },
} as const satisfies Record<string, Weight>;

const LOOPS = {
  'looped-rows': { points: -0.3, reason: 'the values move away from the code that uses them' },
  'repeated-line': { points: 0.06, reason: 'a line that was written again for each row is written once' },
  'short-run': { points: -0.6, reason: 'so few rows read as well as a loop', concernFrom: 1 },
  'plain-rows': { points: -1, reason: 'the rows read as a table already', concernFrom: 1 },
  'further-column': { points: -0.25, reason: 'the rows differ in many values', concernFrom: 3 },
  'vague-column': { points: -0.4, reason: 'nothing says what to call a loop variable', concernFrom: 1 },
  'hidden-member': {
    points: -0.5,
    reason: 'a search for a method or a field would no longer find its use',
    concernFrom: 1,
  },
  'sought-row': { points: -0.3, reason: 'the loop only looks for one value in its list', concernFrom: 1 },
  'repeated-list': { points: -0.3, reason: 'the same list would be written twice', concernFrom: 1 },
  'broken-run': { points: -0.6, reason: 'a like row beside the loop stays as it is', concernFrom: 1 },
} as const satisfies Record<string, Weight>;

export const TRAITS = {
  ...LOOPS,
  ...DUPLICATES,
  ...COMPONENTS,
  ...SHAPES,
  ...STRUCTURE,
  ...PLUMBING,
  ...WORTH,
  ...CONDITIONALS,
};

export type Trait = keyof typeof TRAITS;

/** True counts as one. */
export type TraitCounts = Readonly<Partial<Record<Trait, number | boolean>>>;

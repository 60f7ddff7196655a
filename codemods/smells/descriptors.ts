/** A number that the settings, and a rule's options, may change. */
export interface Limit {
  readonly default: number;
  readonly minimum: number;
  readonly maximum?: number;
  readonly description: string;
}

/** All that the settings, the rules and the reports know of one kind of smell. */
export interface Descriptor {
  readonly title: string;
  /** What it is and what to do about it, for someone who has no finding before them. */
  readonly help: string;
  /** The JSON's `suggested_refactoring`. */
  readonly refactoring: string;
  readonly limits: Readonly<Record<string, Limit>>;
  /** Its metrics once it is gone, where those are not its limits. */
  readonly targets?: Readonly<Record<string, number>>;
  /** The rules of ESLint, SonarJS and Biome that measure the same, each with our metric. Their suppressions hold for us. */
  readonly peers?: Readonly<Record<string, string>>;
  /** The default for `roi.minutes_invested`. */
  readonly minutes: number;
  /** It is never worse than a suggestion. */
  readonly isSuggestion?: boolean;
  /** How to fix one by hand, when no refactoring has looked at it. */
  steps(subject: string, places: string): string[];
}

export const SMELLS = {
  long_method: {
    title: 'Long method',
    help: 'A function has too many lines or too high a cognitive complexity. Extract named parts of it.',
    refactoring: 'extract_method',
    limits: {
      lines: { default: 50, minimum: 1, description: 'The most code lines in a function.' },
      complexity: { default: 15, minimum: 1, description: 'The highest cognitive complexity of a function.' },
    },
    peers: {
      'max-lines-per-function': 'lines',
      'max-statements': 'lines',
      noExcessiveLinesPerFunction: 'lines',
      complexity: 'complexity',
      'cognitive-complexity': 'complexity',
      'cyclomatic-complexity': 'complexity',
      noExcessiveCognitiveComplexity: 'complexity',
    },
    minutes: 10,
    steps: (subject, places) => [
      `In ${subject} (${places}), move each run of statements that does one job into a function named for that job.`,
    ],
  },
  duplicate_code: {
    title: 'Duplicate code',
    help: 'The same code stands in several places. Keep one copy in a function, and call it.',
    refactoring: 'extract_method',
    limits: {
      lines: { default: 10, minimum: 1, description: 'The fewest lines in a copy that counts.' },
      tokens: { default: 50, minimum: 1, description: 'The fewest tokens in a copy that counts.' },
      similarity: {
        default: 85,
        minimum: 1,
        maximum: 100,
        description: 'The least similarity of two copies, in percent.',
      },
    },
    targets: { lines_duplicated: 0 },
    peers: { 'no-identical-functions': 'lines_duplicated' },
    minutes: 15,
    steps: (_, places) => [
      `Move the code at ${places} into one function, with a parameter for each value that differs.`,
    ],
  },
  complex_conditional: {
    title: 'Complex conditional',
    help: 'Blocks nest too deep, or a condition has too many operators. Return early, and name its parts.',
    refactoring: 'decompose_conditional',
    limits: {
      nesting_depth: { default: 3, minimum: 1, description: 'The deepest nesting of blocks.' },
      boolean_operators: {
        default: 3,
        minimum: 1,
        description: 'The most boolean operators in one condition.',
      },
    },
    peers: {
      'max-depth': 'nesting_depth',
      'nested-control-flow': 'nesting_depth',
      'expression-complexity': 'boolean_operators',
    },
    minutes: 10,
    steps: (subject, places) => [
      `In ${subject} (${places}), turn the outer conditions into early returns or \`continue\`.`,
      'Give each part of a long condition a name.',
    ],
  },
  magic_string: {
    title: 'Magic string',
    help: 'One key-like string is written many times in a file. Give it a constant.',
    refactoring: 'extract_constant',
    limits: {
      occurrences: {
        default: 4,
        minimum: 2,
        description: 'How often a key-like string stands in a file before it is reported.',
      },
    },
    targets: { occurrences: 1 },
    peers: { 'no-duplicate-string': 'occurrences' },
    minutes: 5,
    isSuggestion: true,
    steps: (subject, places) => [
      `Declare a constant for ${JSON.stringify(subject)}, and use it at ${places}.`,
    ],
  },
} as const satisfies Record<string, Descriptor>;

export type SmellType = keyof typeof SMELLS;

export const SMELL_TYPES = Object.keys(SMELLS) as readonly SmellType[];

/** How cognitive complexity is counted: as Sonar does, or as it did until 2024. */
export const COUNTINGS = ['sonar', 'sonar-legacy'] as const;

export type Thresholds = {
  readonly [Type in SmellType]: { readonly [Name in keyof (typeof SMELLS)[Type]['limits']]: number };
} & { readonly counting?: (typeof COUNTINGS)[number] };

export function descriptorOf(type: SmellType): Descriptor {
  return SMELLS[type];
}

export function ruleNameOf(type: SmellType): string {
  return type.replaceAll('_', '-');
}

export function forEachSmell<Value>(valueOf: (smell: Descriptor) => Value): Record<SmellType, Value> {
  return Object.fromEntries(SMELL_TYPES.map((type) => [type, valueOf(SMELLS[type])])) as Record<
    SmellType,
    Value
  >;
}

export function forEachLimit<Value>(
  { limits }: Descriptor,
  valueOf: (limit: Limit) => Value,
): Record<string, Value> {
  return Object.fromEntries(Object.entries(limits).map(([name, limit]) => [name, valueOf(limit)]));
}

export const DEFAULT_THRESHOLDS = forEachSmell((smell) =>
  forEachLimit(smell, (limit) => limit.default),
) as Thresholds;

import { z } from 'zod';
import { RISKS, type Risk } from '../../../codemods/engine/risk.js';
import { SEVERITIES, SMELL_TYPES, type Severity, type SmellType } from '../../../codemods/smells/finding.js';
import { matchChoice } from '../../project/config/nearest.js';
import { allOf, collecting, UserError } from '../../project/user-error.js';
import type { Choice } from '../choosing/choice.js';
import { parseLocation, parseSourcePath, type Location } from '../../project/workspace/location.js';
import { unreadKeys, type KeysRead } from './unread-keys.js';

export const MAX_PAYLOAD_BYTES = 16 * 1024 * 1024;

export interface RequestedSmell {
  readonly id: string | undefined;
  readonly type: SmellType;
  readonly severity: Severity | undefined;
  readonly location: Location;
  readonly duplicate: Location | undefined;
  readonly choice: Choice | undefined;
}

export interface Payload {
  /** As it was given, for `resume`. */
  readonly raw: unknown;
  readonly smells: readonly RequestedSmell[];
  readonly approved: boolean;
  readonly maxRisk: Risk | undefined;
  /** Tests each change on its own. */
  readonly comprehensive: boolean;
  readonly isCritical: boolean;
  readonly warnings: readonly string[];
  /** Of the smells that could not be read. They stop the run once the choices of the others are checked too. */
  readonly faults: readonly UserError[];
}

function choice<Word extends string>(choices: readonly Word[]): z.ZodType<Word> {
  const error = `expected one of ${choices.join(', ')}`;
  return z.preprocess((value) => matchChoice(value, choices) ?? value, z.enum(choices, { error }));
}

const LINES = /^\s*(\d{1,9})(?:\s*-\s*(\d{1,9}))?\s*$/;
/** For one smell. Each is checked by the compiler. */
const MAX_EXTRACTIONS = 50;

const extractionSchema = z.strictObject({
  lines: z
    .string()
    .regex(LINES, 'expected lines such as "60-71"')
    .describe('Any whole statements, or operands of a condition, listed among the regions or not.'),
  expression: z
    .string()
    .describe('Just this expression within the lines, such as a condition. `…` may stand for its middle.')
    .optional(),
  constant: z
    .boolean()
    .describe(
      'With `expression`: it becomes a constant above its statement, and no function. A later range can end there.',
    )
    .optional(),
  name: z
    .string()
    .describe(
      'Ranges of one name, anywhere in the file, become one function, or calls of the one that it has by that name. In a fix of their own, the fullest first, they may also differ in values, in a guard or a call more, and in their file.',
    ),
  parameters: z
    .array(z.string())
    .describe(
      'The inputs that are to come first, in this order. `{ a, b }: Type` takes several as one object.',
    )
    .optional(),
  names: z
    .record(z.string(), z.string())
    .describe('What the new function calls its inputs, by their names here.')
    .optional(),
  types: z
    .record(z.string(), z.string())
    .describe(
      "TypeScript types for inputs or outputs, by name, in place of the compiler's. For an expression, also for `return`. `Name = { … }` declares one, which the other ranges may use.",
    )
    .optional(),
  returns: z
    .record(z.string(), z.string())
    .describe(
      'Lists that these lines push to, each with a name for the list that the function is to make and return instead. In a fix of its own.',
    )
    .optional(),
  doc: z.string().describe('A comment for the new function, in plain words.').optional(),
  file: z.string().describe("For a copy in another file than the smell's: its path.").optional(),
  module: z
    .string()
    .describe('The path of the module, new or not, that is to export the function. In a fix of its own.')
    .optional(),
});

export const choiceSchema = z.object({
  option: z.string().describe('The id of one of its options.').nullish(),
  names: z
    .record(z.string(), z.string())
    .describe(
      "With `option`: a name for each key of the option's `names`. A parameter of a merge's helper is a key too.",
    )
    .nullish(),
  extractions: z
    .array(extractionSchema)
    .max(MAX_EXTRACTIONS)
    .describe(
      'In place of an option: lines to move into functions of these names. One range may lie inside another.',
    )
    .nullish(),
});

export type WrittenChoice = z.infer<typeof choiceSchema>;

export function parseLines(written: string): [number, number] {
  const [, first, last = first] = LINES.exec(written) ?? [];
  return [Math.max(1, Number(first)), Number(last)];
}

/** `field` is what an error calls the smell. */
function parseChoice(
  { option, names, extractions }: WrittenChoice,
  { root, path }: { root: string; path: string },
  field: string,
): Choice | undefined {
  const fault = (problem: string): UserError =>
    new UserError(`${field} ${problem}.`, 'Give either "option", with any "names", or "extractions".');
  const hasOption = typeof option === 'string';
  if (hasOption && extractions?.length) throw fault('has both an option and extractions');
  if (hasOption) return { kind: 'option', id: option, names: names ?? {} };
  if (Object.keys(names ?? {}).length > 0) throw fault('has names, but no option that they belong to');
  if (!extractions?.length) return undefined;
  const place = (written: string): string => parseSourcePath(root, written, `${field} has the path`);
  return {
    kind: 'lines',
    path,
    extractions: extractions.map(({ lines, file, module, ...rest }) => ({
      lines: parseLines(lines),
      ...rest,
      ...(file !== undefined && { file: place(file) }),
      ...(module !== undefined && { module: place(module) }),
    })),
  };
}

// What a payload says of tests, coverage and metrics is not read: the gate measures for itself.
const smellSchema = z.object({
  id: z.union([z.string(), z.number()]).nullish(),
  type: choice(SMELL_TYPES),
  severity: z.unknown().optional(),
  location: z.string(),
  duplicate_location: z.string().nullish(),
  ...choiceSchema.shape,
  extractions: z.array(extractionSchema.strip()).max(MAX_EXTRACTIONS).nullish(),
});
const contextSchema = z.object({ criticality: choice(['low', 'medium', 'high', 'critical']).nullish() });
const parametersSchema = z.object({
  comprehensive_verification: z.boolean().nullish(),
  risk_tolerance: choice(RISKS).nullish(),
  user_approved: z.boolean().nullish(),
});
const schema = z.object({
  invocation_type: choice(['refactoring_request']).nullish(),
  detected_smells: z.array(z.unknown()),
  context: contextSchema.nullish(),
  request_parameters: parametersSchema.nullish(),
});

const KEYS_READ: KeysRead = {
  '': Object.keys(schema.shape),
  context: Object.keys(contextSchema.shape),
  request_parameters: Object.keys(parametersSchema.shape),
  detected_smells: Object.keys(smellSchema.shape),
  extractions: Object.keys(extractionSchema.shape),
};
const FORM =
  'It needs "detected_smells", each with "type" and "location"; `npx refactor-trigger check --format json` prints one.';

/** `at` is where `raw` stands in the payload. */
function parseBy<Value>(shape: z.ZodType<Value>, raw: unknown, name: string, at: PropertyKey[] = []): Value {
  const { data, error } = shape.safeParse(raw);
  if (!error) return data;
  const issues = error.issues.map(
    ({ path, message }) => `At ${z.core.toDotPath([...at, ...path]) || 'its top level'}: ${message}.`,
  );
  throw new UserError(`${name} is not a refactoring request. ${issues.join(' ')}`, FORM);
}

function parseSmell(root: string, raw: unknown, name: string, index: number): RequestedSmell {
  const smell = parseBy(smellSchema, raw, name, ['detected_smells', index]);
  const place = (key: string, written: string): Location =>
    parseLocation(root, written, `In ${name}, detected_smells[${index}].${key}`);
  const duplicate = smell.type === 'duplicate_code' ? smell.duplicate_location : undefined;
  const location = place('location', smell.location);
  return {
    id: smell.id?.toString(),
    type: smell.type,
    severity: matchChoice(smell.severity, SEVERITIES),
    location,
    choice: parseChoice(smell, { root, path: location.path }, `In ${name}, the smell at ${smell.location}`),
    duplicate: duplicate ? place('duplicate_location', duplicate) : undefined,
  };
}

/** `name` is what an error calls the payload, and `earlier` are the faults that were found in making it. */
export function parsePayload(
  root: string,
  raw: unknown,
  name: string,
  earlier: readonly UserError[] = [],
): Payload {
  const faults = [...earlier];
  const warnings = unreadKeys(raw, KEYS_READ, name);
  const [data] = collecting(faults, () => parseBy(schema, raw, name));
  const smells = (data?.detected_smells ?? []).flatMap((smell, index) =>
    collecting(faults, () => parseSmell(root, smell, name, index)),
  );
  if (!data || (faults.length > 0 && !smells.some((smell) => smell.choice))) {
    // A misspelt key is often the cause.
    const { message, nextStep } = allOf(faults);
    throw new UserError([message, ...warnings].join('\n'), nextStep);
  }
  const parameters = data.request_parameters;
  return {
    raw,
    smells,
    approved: parameters?.user_approved === true,
    maxRisk: parameters?.risk_tolerance ?? undefined,
    comprehensive: parameters?.comprehensive_verification === true,
    isCritical: data.context?.criticality === 'critical',
    warnings,
    faults,
  };
}

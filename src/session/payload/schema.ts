import { z } from 'zod';
import { RISKS, type Risk } from '../../../codemods/engine/contract.js';
import { SEVERITIES, SMELL_TYPES, type Severity, type SmellType } from '../../../codemods/smells/finding.js';
import { matchChoice } from '../../project/config/nearest.js';
import { UserError } from '../../project/user-error.js';
import { parseLocation, type Location } from './location.js';

export const MAX_PAYLOAD_BYTES = 16 * 1024 * 1024;

export interface RequestedSmell {
  readonly id: string | undefined;
  readonly type: SmellType;
  readonly severity: Severity | undefined;
  readonly location: Location;
  readonly duplicate: Location | undefined;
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
}

function choice<Choice extends string>(choices: readonly Choice[]): z.ZodType<Choice> {
  const error = `expected one of ${choices.join(', ')}`;
  return z.preprocess((value) => matchChoice(value, choices) ?? value, z.enum(choices, { error }));
}

// What a payload says of tests, coverage and metrics is not read: the gate measures for itself.
const schema = z.object({
  invocation_type: choice(['refactoring_request']).nullish(),
  detected_smells: z.array(
    z.object({
      id: z.union([z.string(), z.number()]).nullish(),
      type: choice(SMELL_TYPES),
      severity: z.unknown().optional(),
      location: z.string(),
      duplicate_location: z.string().nullish(),
    }),
  ),
  context: z.object({ criticality: choice(['low', 'medium', 'high', 'critical']).nullish() }).nullish(),
  request_parameters: z
    .object({
      comprehensive_verification: z.boolean().nullish(),
      risk_tolerance: choice(RISKS).nullish(),
      user_approved: z.boolean().nullish(),
    })
    .nullish(),
});

/** `name` is what an error calls the payload. */
export function parsePayload(root: string, raw: unknown, name: string): Payload {
  const { data, error } = schema.safeParse(raw);
  if (!data) {
    const [issue] = error?.issues ?? [];
    const field = z.core.toDotPath(issue?.path ?? []) || 'its top level';
    throw new UserError(
      `${name} is not a refactoring request. At ${field}: ${issue?.message}.`,
      'It needs "detected_smells", each with "type" and "location"; `npx refactor-trigger check --format json` prints one.',
    );
  }
  const smells = data.detected_smells.map((smell, index): RequestedSmell => {
    const place = (key: string, written: string): Location =>
      parseLocation(root, written, `In ${name}, detected_smells[${index}].${key}`);
    const duplicate = smell.type === 'duplicate_code' ? smell.duplicate_location : undefined;
    return {
      id: smell.id?.toString(),
      type: smell.type,
      severity: matchChoice(smell.severity, SEVERITIES),
      location: place('location', smell.location),
      duplicate: duplicate ? place('duplicate_location', duplicate) : undefined,
    };
  });
  const parameters = data.request_parameters;
  return {
    raw,
    smells,
    approved: parameters?.user_approved === true,
    maxRisk: parameters?.risk_tolerance ?? undefined,
    comprehensive: parameters?.comprehensive_verification === true,
    isCritical: data.context?.criticality === 'critical',
  };
}

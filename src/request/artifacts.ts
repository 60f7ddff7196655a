import { z } from 'zod';
import { VERDICTS } from '../checks/comparison/result.js';

// What the roles hand over. Each schema checks a tool's input, and the same data again when a run is resumed.
const text = z.string().trim().min(1);
const path = text.describe('From the project root.');

export const analysisSchema = z.object({
  summary: text,
  requirements: z.array(z.object({ id: text.describe('R1, R2, …'), description: text })).min(1),
  assumptions: z.array(text).describe('What you decided where the request is unclear.'),
});
export type Analysis = z.infer<typeof analysisSchema>;

const changeSchema = z.object({
  action: z.enum(['ADD', 'MODIFY', 'REMOVE']),
  file: path,
  symbol: text
    .nullable()
    .describe('The one identifier that is added, changed or removed; null for the file as a whole.'),
  goal: text,
  requirements: z.array(text).describe('The ids of those that it serves.'),
});
export type PlannedChange = z.infer<typeof changeSchema>;

const identifier = text.regex(/^\w+(::\w+)*$/);

const propertySchema = z.object({
  kind: z
    .enum(['invariant', 'witness'])
    .describe(
      'An invariant holds in every state. A witness is violated in some, which shows them reachable.',
    ),
  name: identifier,
  main: identifier
    .nullable()
    .default(null)
    .describe('The module to run; null for each that instantiates it.'),
  init: identifier.nullable().default(null).describe('Null for "init".'),
  step: identifier.nullable().default(null).describe('Null for "step".'),
});
export type PlannedProperty = z.infer<typeof propertySchema>;

// A field with a default may be missing from a saved state.
export const planSchema = z.object({
  modules: z.array(z.object({ file: path, purpose: text })),
  changes: z.array(changeSchema).min(1),
  dependencies: z.array(text).describe('What must come before what, and code that relies on what changes.'),
  risk: z.object({ level: z.enum(['low', 'medium', 'high']), reason: text }),
  pure_refactoring: z
    .boolean()
    .default(false)
    .describe('True when all existing code is to behave exactly as before.'),
  properties: z
    .array(propertySchema)
    .default([])
    .describe('Of Quint specifications only: every invariant and witness, old and new.'),
});
export type RequestPlan = z.infer<typeof planSchema>;

export const rulingSchema = z.object({
  fault: z
    .enum(['plan', 'implementation', 'test'])
    .describe('"test": one that the verifier has just added is wrong.'),
  reasoning: text,
  guidance: text.describe('What to do differently.'),
  corrected_plan: planSchema.nullable().describe('The whole plan when it is at fault, else null.'),
});
export type Ruling = z.infer<typeof rulingSchema>;

export const implementationSchema = z.object({ summary: text });

const findingSchema = z.object({
  type: z.enum(['bug', 'suspect', 'coverage_gap']),
  description: text,
  evidence: text.describe('The lines of code or output that show it.'),
});

export const reviewSchema = z.object({
  verdict: z
    .string()
    .describe('Does the change deliver the plan? Exactly one of: approved, needs changes, rejected.'),
  summary: text,
  issues: z.array(findingSchema),
});
export type Review = z.infer<typeof reviewSchema>;

const issueSchema = findingSchema.extend({
  evidence: z.string(),
  reproduce: z.string(),
  /** Of a Quint run, whose trace is the evidence. */
  seed: z.string().optional(),
});
export type Issue = z.infer<typeof issueSchema>;

export const verificationSchema = z.object({
  /** Null where no test command ran, and the counts null where its output has no summary. */
  tests: z
    .object({ total: z.number().nullable(), passed: z.number().nullable(), ok: z.boolean() })
    .nullable(),
  checks: z.array(z.object({ name: z.string(), command: z.string(), passed: z.boolean() })),
  /** Null where no Quint specification was judged. */
  invariants: z.object({ total: z.number(), satisfied: z.number() }).nullable().default(null),
  witnesses: z.object({ total: z.number(), violated: z.number() }).nullable().default(null),
  /** Of the old code with the new. Null where none was made. */
  comparison: z
    .object({ verdict: z.enum(VERDICTS), summary: z.string() })
    .nullable()
    .default(null),
  issues: z.array(issueSchema),
});
export type Verification = z.infer<typeof verificationSchema>;

export function filesOf(plan: RequestPlan): string[] {
  return [...new Set(plan.changes.map(({ file }) => file))];
}

export function nameChange({ action, symbol, file }: PlannedChange): string {
  return `${action} ${symbol ? `${symbol} in ` : ''}${file}`;
}

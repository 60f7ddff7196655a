import { z } from 'zod';
import { RISKS } from '../../codemods/engine/risk.js';
import { SEVERITIES, SMELL_TYPES } from '../../codemods/smells/finding.js';
import { VERDICTS } from '../checks/comparison/result.js';
import { choiceSchema } from '../session/payload/schema.js';
import { KINDS } from '../session/triage/targets.js';

const DEFAULT_LIMIT = 20;
const MAX_LIMIT = 200;

const paths = z
  .array(z.string())
  .describe('Files, folders or globs, from the project root. By default all of it.')
  .optional();
const target = z.string().describe("A smell's id, or FILE:LINE from the project root.");

// Strict, since a misspelt `paths` must not become the whole project, nor `dry_run` an edit.
export const INPUTS = {
  find_smells: z.strictObject({
    paths: paths.describe(
      'Files, folders or globs; by default the project. Duplicates are looked for among these alone.',
    ),
    since: z.string().describe('Only what is new or worse since this git ref.').optional(),
    only: z
      .union([z.enum(KINDS), z.array(z.enum(KINDS))], `Give one of ${KINDS.join(', ')}, or a list of them`)
      .describe('A type of smell, or a metric.')
      .optional(),
    limit: z.int().min(1).max(MAX_LIMIT).default(DEFAULT_LIMIT),
  }),
  get_options: z.object({ target }),
  apply_fixes: z.strictObject({
    fixes: z
      .array(z.strictObject({ id: target, ...choiceSchema.shape }))
      .min(1)
      .max(MAX_LIMIT),
    dry_run: z.boolean().describe('Gives the patch; runs no tests and edits nothing.').optional(),
  }),
  verify_changes: z.strictObject({
    paths,
    since: z.string().describe('The git ref to compare with. By default HEAD.').optional(),
  }),
  // Some clients send a dummy argument to a tool that takes none.
  undo: z.object({}),
};

// The results are those of the commands, which may gain fields: so each object is open.
const metrics = z.record(z.string(), z.number());
const strings = z.array(z.string());
const smell = z.looseObject({
  id: z.string(),
  type: z.enum(SMELL_TYPES),
  location: z.string(),
  severity: z.enum(SEVERITIES),
  description: z.string(),
  metrics,
});
const option = z.looseObject({
  id: z.string(),
  summary: z.string(),
  risk: z.enum(RISKS),
  ready: z.boolean(),
  concerns: strings,
  names: z.array(
    z.looseObject({
      key: z.string(),
      suggested: z.string().nullable().describe('Null where a name must be given.'),
      lines: z.string().nullable(),
    }),
  ),
  metrics_after: metrics,
  resolves: z.boolean().describe('False if the smell gets smaller, but stays past its limit.'),
  patch: z.string().describe('Cut short where it is long; a dry run of apply_fixes gives all of it.'),
});
const outcome = z.looseObject({ id: z.string(), location: z.string() });
const verdict = { message: z.string(), recommendation: z.string().optional() };

export const OUTPUTS = {
  find_smells: z.looseObject({
    detected_smells: z.array(smell.extend({ ready: z.boolean().describe('apply_fixes needs only its id.') })),
    total: z.int().describe('How many there are, those past the limit included.'),
  }),
  get_options: z.looseObject({
    smell,
    options: z.array(option),
    regions: z.array(z.looseObject({ lines: z.string(), inputs: strings, outputs: strings })),
    source: z.string().describe("The smell's code, with line numbers."),
  }),
  apply_fixes: z.looseObject({
    status: z.enum(['success', 'error', 'cancelled', 'not_invoked']),
    ...verdict,
    smells_fixed: z.int(),
    refactorings_applied: z.array(outcome.extend({ resolved: z.boolean(), files_modified: strings })),
    refactorings_reverted: z.array(outcome.extend({ reason: z.string() })),
    recommendations: z
      .array(outcome.extend({ reason: z.string(), steps: strings }))
      .describe('What is left, why, and what to do.'),
    patch: z.string().describe('On a dry run.').optional(),
  }),
  verify_changes: z.looseObject({
    passed: z.boolean().describe('Nothing differs, and nothing fails.'),
    message: z.string(),
    verdict: z.enum(VERDICTS).describe('The worst of the functions. "same" is evidence, not proof.'),
    functions: z.array(
      z.looseObject({
        name: z.string(),
        location: z.string(),
        verdict: z.enum(VERDICTS),
        reason: z.string().describe('Why it is unknown.').optional(),
        counterexample: z.looseObject({ call: z.string(), before: z.string(), after: z.string() }).optional(),
      }),
    ),
  }),
  undo: z.looseObject({ status: z.enum(['success', 'error']), ...verdict, files_restored: strings }),
};

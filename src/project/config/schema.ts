import { z } from 'zod';
import {
  COUNTINGS,
  forEachLimit,
  forEachSmell,
  type Limit,
  type Thresholds,
} from '../../../codemods/smells/descriptors.js';
import { RISKS } from '../../../codemods/engine/risk.js';
import { SEVERITIES, SMELL_TYPES } from '../../../codemods/smells/finding.js';
import { DEFAULT_SETTINGS, type Settings } from './settings.js';

const MAX_TIMER_SECONDS = 2_000_000;

const text = z.string().trim().min(1);
const count = z.int().min(1);
const amount = z.number().min(0);
const percent = z.number().min(0).max(100);
const seconds = z.number().positive().max(MAX_TIMER_SECONDS);
const minutes = z.number().positive();
const flag = z.boolean();
const globs = z.array(text);
const risk = z.enum(RISKS);
const smell = z.enum(SMELL_TYPES);

const trigger = z.strictObject({
  enabled: flag.describe('When false, smells are reported and never refactored.'),
  ask_before_invoking: flag.describe('When false, smells that meet auto_invoke_conditions need no approval.'),
  auto_invoke_conditions: z.strictObject({
    min_roi_multiplier: amount.describe('The least estimated ROI for an unattended refactoring.'),
    max_risk: risk.describe('The most risk for an unattended refactoring.'),
    min_test_coverage: percent.describe('The least line coverage of the file for an unattended refactoring.'),
  }),
  timeout_seconds: seconds.describe('The time limit for a whole run.'),
  retry_on_failure: flag.describe('After a revert, try the next-best way to fix that smell.'),
});

const prerequisites = z.strictObject({
  require_tests_passing: flag.describe('When false, a missing or failing suite does not shut the gate.'),
  require_version_control: flag.describe('When false, a project outside git may be refactored.'),
  min_test_coverage: percent.describe('The least line coverage of a file to refactor it; 0 turns this off.'),
  protected_paths: globs.describe('Globs of files that are reported but never edited.'),
  protected_branches: globs.describe('Globs of branches on which nothing is edited.'),
  blocking_rules: globs.describe('ESLint rules whose errors defer the refactoring of a file.'),
});

const smells = z.strictObject({
  min_severity: z.enum(SEVERITIES).describe('Milder findings are neither shown nor fixed.'),
  exclude_smells: z.array(smell).describe('Smells that are neither shown nor fixed.'),
  max_smells_per_invocation: count.describe('The most smells that one run fixes.'),
  min_roi_multiplier: amount.describe('Smells with a lower estimated ROI are shown but not fixed.'),
});

/** Counts are whole numbers; a limit with a maximum is a share, and need not be. */
function limitSchema({ minimum, maximum, description }: Limit): z.ZodNumber {
  return (maximum === undefined ? z.int() : z.number().max(maximum)).min(minimum).describe(description);
}

const thresholds = z.strictObject({
  ...forEachSmell((each) => z.strictObject(forEachLimit(each, limitSchema))),
  counting: z
    .enum(COUNTINGS)
    .optional()
    .describe('Cognitive complexity as Sonar counts it, or as it did until 2024.'),
}) as z.ZodType as z.ZodType<Thresholds>;

const roi = z.strictObject({
  minutes_lost_per_change: amount.describe('What a smell at its limit costs each commit to its file.'),
  minutes_invested: z
    .strictObject(forEachSmell(() => minutes))
    .describe('What it costs to make and review one refactoring.'),
});

function isPattern(source: string): boolean {
  try {
    return Boolean(new RegExp(source));
  } catch {
    return false;
  }
}

const check = z.strictObject({
  name: text,
  command: text.describe('A shell command; {files} stands for the changed files.'),
  files: text.optional().describe('A glob; the check runs only when a changed file matches.'),
  expect: z.enum(['pass', 'fail']).default('pass'),
  output: z
    .string()
    .refine(isPattern, 'must be a regular expression')
    .optional()
    .describe('A regular expression that the output must match, to tell an expected failure from a crash.'),
});

const verification = z.strictObject({
  test_command: text.nullable().describe("A shell command; null means the project's test script."),
  test_timeout_seconds: seconds.describe('The time limit for one run of the tests.'),
  coverage_file: text.nullable().describe('An lcov or Istanbul JSON file; null means measure coverage.'),
  checks: z.array(check).describe('More commands that a change must pass.'),
  quint: z.strictObject({
    max_samples: count.describe(
      'The runs in which a request tries each test and property of a Quint specification.',
    ),
    max_steps: count.describe('The steps in each of those runs.'),
  }),
});

const codemod = z.strictObject({
  smell,
  transform: text.describe('The path of a jscodeshift transform.'),
  risk: risk.default('medium'),
});

const llm = z.strictObject({
  enabled: flag.describe('Let a model choose and name where no fix is ready.'),
  model: text.describe('The model id.'),
  soft_limit: count.describe('The turns of one conversation after which a warning is given.'),
  hard_limit: count.describe('The turns after which one conversation is stopped.'),
  max_tokens_per_run: count.describe('The token budget of one run.'),
});

const complete = z.strictObject({
  ignore: globs.describe('Globs of files that are not scanned.'),
  refactoring_trigger: trigger,
  prerequisites,
  refactorable_smells: smells,
  thresholds,
  roi,
  verification,
  codemods: z.array(codemod).describe('Your own jscodeshift transforms, run under the same gate.'),
  llm,
}) satisfies z.ZodType<Settings>;

/** Makes every key optional, at every level. */
function withDefaults(section: z.ZodObject, defaults: object): z.ZodObject {
  const fields = Object.entries(defaults).map(([key, value]: [string, object]) => {
    const field = section.shape[key] as z.ZodType;
    return [
      key,
      field instanceof z.ZodObject ? withDefaults(field, value).prefault({}) : field.default(value),
    ];
  });
  return section.extend(Object.fromEntries(fields) as z.ZodRawShape);
}

export const settingsSchema = withDefaults(complete, DEFAULT_SETTINGS) as unknown as z.ZodType<Settings>;

export function settingsJsonSchema(): object {
  const schema = z.toJSONSchema(settingsSchema, { io: 'input', target: 'draft-7' });
  const properties = { $schema: { type: 'string' }, ...schema.properties };
  return { ...schema, title: 'refactor-trigger settings', properties };
}

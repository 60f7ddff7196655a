import { rmSync } from 'node:fs';
import { z } from 'zod';
import { hideKey } from '../llm/key.js';
import { NO_USAGE, usageSchema } from '../llm/usage.js';
import { UserError } from '../project/user-error.js';
import { ARTIFACTS, artifactPath, readArtifact, writeArtifact } from '../project/workspace/artifacts.js';
import * as artifacts from './artifacts.js';

export const STATE_FILE = 'pipeline-state.json';
const PATCH_FILE = 'request.patch';
export const PREVIOUS_STATE_FILE = 'pipeline-state.previous.json';

/** The state is saved after each step, and no step holds more than one paid conversation. */
const PHASE_OF = {
  prepare: 'analysis',
  analyse: 'analysis',
  approve: 'analysis',
  implement: 'implementation',
  validate: 'implementation',
  rule: 'implementation',
  verify: 'verification',
  judge: 'verification',
  deliver: 'summary',
  end: 'summary',
} as const;
export type PipelineStep = keyof typeof PHASE_OF;

const strings = z.array(z.string());
const phase = z.enum(['analysis', 'implementation', 'verification', 'summary']);
const outcome = z.enum(['passed', 'failed']).nullable();
const role = z.enum(['analyzer', 'implementer', 'verifier']);

const optionsSchema = z.object({
  text: z.string(),
  paths: strings,
  output_dir: z.string(),
  config: z.string().nullable(),
  yes: z.boolean(),
  max_implementation_attempts: z.number(),
  max_verification_iterations: z.number(),
});
export type RequestOptions = z.infer<typeof optionsSchema>;

const stateSchema = z.object({
  format_version: z.literal(1),
  status: z.enum(['running', 'interrupted', 'failed', 'cancelled_by_user', 'completed']),
  phase,
  step: z.custom<PipelineStep>((step) => typeof step === 'string' && Object.hasOwn(PHASE_OF, step)),
  phases_completed: z.array(phase),
  error: z.string().nullable(),
  remedy: z.string().nullable(),
  request: optionsSchema,
  /** What the user asked to have modified in the plan, oldest first. */
  amendments: strings,
  /** Each test command before any change. One that did not pass is left out of the verdict. */
  baseline: z.array(z.object({ command: z.string(), usable: z.boolean(), passed: z.number().nullable() })),
  analysis: artifacts.analysisSchema.nullable(),
  plan: artifacts.planSchema.nullable(),
  approval: z.object({ approved_by: z.string(), approved_at: z.string(), through: z.string() }).nullable(),
  /** An approved plan has claimed to keep behaviour. Old and new are then compared, whatever a later one claims. */
  compares: z.boolean().default(false),
  /** Texts are without their byte order mark; null where the file does not exist. */
  draft: z.array(
    z.object({
      path: z.string(),
      before: z.string().nullable(),
      after: z.string().nullable(),
      bom: z.boolean(),
    }),
  ),
  implementation: artifacts.implementationSchema.nullable(),
  validation: z.object({ parse: outcome, typecheck: outcome, goals: outcome }).nullable(),
  /** The verifier's tests. Once a failure has been ruled on, they are settled, and nobody may change them. */
  added_tests: z.array(z.object({ path: z.string(), settled: z.boolean() })),
  review: artifacts.reviewSchema.nullable(),
  verification: artifacts.verificationSchema.nullable(),
  attempts: z.object({ implementer_validation: z.number(), verifier_iteration: z.number() }),
  /** Of the loops under way, oldest first. Their limits are counted on these. */
  failures: z.object({ implementer: strings, verifier: strings }),
  /** The failure that is being ruled on or mended. */
  failure: z.object({ from: role.exclude(['analyzer']), text: z.string() }).nullable(),
  feedback_loops: z.array(
    z.object({
      from: role,
      to: role,
      kind: z.enum(['validation', 'bug', 'coverage_gap']),
      reason: z.string(),
      fault: artifacts.rulingSchema.shape.fault.nullable(),
      resolved: z.boolean(),
    }),
  ),
  cross_reflections: z.array(
    artifacts.rulingSchema.omit({ corrected_plan: true }).extend({ about: z.string() }),
  ),
  /** What was written to the output folder, from the project root. */
  delivered: strings,
  usage: usageSchema,
});
export type State = z.infer<typeof stateSchema>;
export type FeedbackLoop = State['feedback_loops'][number];

export function initialState(request: RequestOptions): State {
  return {
    format_version: 1,
    status: 'running',
    phase: 'analysis',
    step: 'prepare',
    phases_completed: [],
    error: null,
    remedy: null,
    request,
    amendments: [],
    baseline: [],
    analysis: null,
    plan: null,
    approval: null,
    compares: false,
    draft: [],
    implementation: null,
    validation: null,
    added_tests: [],
    review: null,
    verification: null,
    attempts: { implementer_validation: 0, verifier_iteration: 0 },
    failures: { implementer: [], verifier: [] },
    failure: null,
    feedback_loops: [],
    cross_reflections: [],
    delivered: [],
    usage: NO_USAGE,
  };
}

export function moveTo(state: State, step: PipelineStep): void {
  state.step = step;
  state.phase = step === 'rule' && state.failure?.from === 'verifier' ? 'verification' : PHASE_OF[step];
  state.phases_completed =
    step === 'end' ? [...phase.options] : phase.options.slice(0, phase.options.indexOf(state.phase));
  if (step === 'end') state.status = 'completed';
}

/** The loops' limits count from nothing again. */
export function grantRetry(state: State): void {
  state.failures = { implementer: [], verifier: [] };
}

/** A command for the project root that puts the draft in place, and then runs `command`. */
export function reproduction(command: string | undefined): string {
  return [`git apply ${ARTIFACTS}/${PATCH_FILE}`, command].filter(Boolean).join(' && ');
}

/** The files that people read. All come from the state, so one that was lost is simply written again. */
function documentsOf(state: State): Record<string, object | null> {
  const { analysis, plan, approval, implementation, validation, verification, review } = state;
  return {
    'requirement-analysis.json': analysis && { request: state.request.text, ...analysis },
    'refactor-plan.json': plan && { ...plan, approval },
    'implementation-report.json': implementation && { ...implementation, ...validation },
    'verification-report.json': verification && {
      ...verification,
      summary: review?.summary ?? null,
      added_tests: state.added_tests.map(({ path }) => path),
    },
  };
}

export function artifactPaths(state: State): string[] {
  const written = Object.entries(documentsOf(state)).flatMap(([name, content]) => (content ? [name] : []));
  return [...written, STATE_FILE, ...(state.draft.length > 0 ? [PATCH_FILE] : [])].map(
    (name) => `${ARTIFACTS}/${name}`,
  );
}

export function saveState(root: string, state: State, patch: string): void {
  const documents: Record<string, object | null> = { [STATE_FILE]: state, ...documentsOf(state) };
  for (const [name, content] of Object.entries(documents)) {
    if (content)
      writeArtifact(root, name, `${hideKey(JSON.stringify({ format_version: 1, ...content }, null, 2))}\n`);
    else rmSync(artifactPath(root, name), { force: true });
  }
  if (patch) writeArtifact(root, PATCH_FILE, hideKey(patch));
  else rmSync(artifactPath(root, PATCH_FILE), { force: true });
}

function parseState(text: string): State | undefined {
  try {
    return stateSchema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** True for a damaged state too, so that `resume` says what is wrong with it. */
export function hasUnfinishedRequest(root: string): boolean {
  const text = readArtifact(root, STATE_FILE);
  const status = text === undefined ? 'completed' : parseState(text)?.status;
  return status !== 'completed' && status !== 'cancelled_by_user';
}

export function loadState(root: string): State {
  const state = parseState(readArtifact(root, STATE_FILE) ?? '');
  if (state) return state;
  throw new UserError(
    `${ARTIFACTS}/${STATE_FILE} is damaged, or was written by another version.`,
    'Your files were not edited. Run the request again.',
  );
}

import { existsSync } from 'node:fs';
import { z } from 'zod';
import { RISKS } from '../../../codemods/engine/risk.js';
import { SEVERITIES } from '../../../codemods/smells/finding.js';
import { parseJson, readTextFile } from '../config/decode.js';
import { UserError } from '../user-error.js';
import { ARTIFACTS, artifactPath, writeArtifact } from '../workspace/artifacts.js';
import { BACKUPS } from './places.js';

const hash = z.string().regex(/^[\da-f]{64}$/);
const path = z
  .string()
  .refine(
    (value) => value.split('/').every((part) => !/^\.{0,2}$|\0/.test(part)),
    'leads out of the project',
  );

/** What `resume` needs to start the same run again. */
const intent = z.object({
  paths: z.array(z.string()),
  flags: z.object({
    yes: z.boolean().optional(),
    max: z.number().int().positive(),
    minSeverity: z.enum(SEVERITIES),
    minRoi: z.number(),
    minCoverage: z.number(),
    llm: z.boolean(),
    eager: z.boolean().optional(),
    allowUntested: z.boolean().optional(),
    all: z.boolean().optional(),
    only: z.array(z.string()).optional(),
    maxRisk: z.enum(RISKS).optional(),
    staged: z.boolean().optional(),
    since: z.string().optional(),
    commit: z.boolean().optional(),
    outputDir: z.string().optional(),
    issues: z.string().optional(),
    findings: z.string().optional(),
    config: z.string().optional(),
  }),
  request: z.unknown().optional(),
  /** By path, the files whose line numbers the request gives. */
  numbered: z.record(z.string(), hash.nullable()).optional(),
});

const journal = z.object({
  format_version: z.literal(1),
  id: z.string().regex(/^\w[\w-]*$/),
  started_at: z.string(),
  intent,
  /** `original` is null for a file that the run made. `written` is everything that the run may have put there. */
  files: z.array(z.object({ path, original: hash.nullable(), written: z.array(hash) })),
  /** Files that one change edited together, and that only work together. */
  tied: z.array(z.array(path)),
  folders_made: z.array(path),
  commits: z.array(z.string().regex(/^[\da-f]{40,64}$/)),
  /** Set once the user has been pointed to a backup, which is then theirs to delete. */
  keep_backups: z.boolean(),
  /** Set once an interrupted run has been taken back, and is on record only for `resume`. */
  restored: z.boolean(),
  /** Set once another run has ended with no edit to the project, and so with no record of its own. */
  later_run: z.object({ output_dir: z.string().optional() }).optional(),
});

export type Intent = z.infer<typeof intent>;
export type Journal = z.infer<typeof journal>;
export type Entry = Journal['files'][number];

class DamagedJournal extends UserError {
  constructor(name: string, problem: string) {
    super(
      `${ARTIFACTS}/${name} cannot be used: ${problem}`,
      `The originals are in ${ARTIFACTS}/${BACKUPS}/. Copy back those that you need, then delete ${ARTIFACTS}/${name}.`,
    );
  }
}

export function parseJournal(text: string, name: string): Journal {
  let content: unknown;
  try {
    content = parseJson(text, 'it');
  } catch (error) {
    throw new DamagedJournal(name, (error as Error).message);
  }
  const { data, error } = journal.safeParse(content);
  if (data) return data;
  const [issue] = error?.issues ?? [];
  throw new DamagedJournal(name, `${issue?.path.join('.') || 'its content'}: ${issue?.message}.`);
}

export function readJournal(root: string, name: string): Journal | undefined {
  const file = artifactPath(root, name);
  return existsSync(file) ? parseJournal(readTextFile(file, `${ARTIFACTS}/${name}`), name) : undefined;
}

export function writeJournal(root: string, name: string, content: Journal): void {
  writeArtifact(root, name, `${JSON.stringify(content, null, 2)}\n`);
}

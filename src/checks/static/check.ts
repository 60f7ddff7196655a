import type { Revision } from '../../project/snapshot/revision.js';

/** Something that is wrong with a change. `path` and `line` are in the changed project. */
export interface Problem {
  readonly message: string;
  readonly path?: string;
  readonly line?: number;
  /** Of a linter. */
  readonly rule?: string;
}

/** One thing that a change must not do, judged without writing to the project. */
export interface Check {
  readonly stage: 'scope' | 'parse' | 'metrics' | 'types' | 'lint';
  /** What a change with such a problem does, to follow "because". */
  readonly fault: string;
  /** The problems that `after` has and `before` does not. */
  run(before: Revision, after: Revision): Problem[] | Promise<Problem[]>;
}

export interface SyncCheck extends Check {
  run(before: Revision, after: Revision): Problem[];
}

export interface Failure {
  readonly check: Check;
  readonly problems: readonly Problem[];
}

const PROBLEMS_SHOWN = 3;

export function describeProblem({ path, line, message, rule }: Problem): string {
  const place = path && (line ? `${path}:${line}` : path);
  return [place, message, rule && `(${rule})`].filter(Boolean).join(' ');
}

export function describeFailure({ check, problems }: Failure): string {
  return `${check.fault}: ${problems.slice(0, PROBLEMS_SHOWN).map(describeProblem).join('; ')}`;
}

export async function firstFailure(
  checks: readonly Check[],
  before: Revision,
  after: Revision,
): Promise<Failure | undefined> {
  for (const check of checks) {
    const problems = await check.run(before, after);
    if (problems.length > 0) return { check, problems };
  }
  return undefined;
}

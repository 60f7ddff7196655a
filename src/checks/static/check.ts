import type { ProjectState } from '../../project/snapshot/project-state.js';

/** Something that is wrong with a change. `path` and `line` are in the changed project. */
export interface Problem {
  readonly message: string;
  readonly path?: string;
  readonly line?: number;
  /** Of a linter. */
  readonly rule?: string;
  /** The linter may have a safe fix of its own. */
  readonly mayBeFixed?: boolean;
}

/** One thing that a change must not do, judged without writing to the project. */
export interface Check<Of extends ProjectState = ProjectState> {
  readonly stage: 'scope' | 'parse' | 'metrics' | 'types' | 'lint' | 'comparison';
  /** What a change with such a problem does, to follow "because". */
  readonly fault: string;
  /** The problems that `after` has and `before` does not. It may pass over the changed files that are not in `only`. */
  readonly run: (before: Of, after: Of, only?: ReadonlySet<string>) => Problem[] | Promise<Problem[]>;
}

export interface SyncCheck<Of extends ProjectState = ProjectState> extends Check<Of> {
  readonly run: (before: Of, after: Of, only?: ReadonlySet<string>) => Problem[];
}

export interface Failure {
  readonly check: Pick<Check, 'stage' | 'fault'>;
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

export async function firstFailure<Of extends ProjectState>(
  checks: readonly Check<Of>[],
  before: Of,
  after: Of,
): Promise<Failure | undefined> {
  for (const check of checks) {
    const problems = await check.run(before, after);
    if (problems.length > 0) return { check, problems };
  }
  return undefined;
}

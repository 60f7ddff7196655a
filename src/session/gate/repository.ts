import picomatch from 'picomatch';
import type { GateFailure } from '../result.js';
import {
  currentBranch,
  gitRefusal,
  headCommit,
  operationInProgress,
  tryGit,
} from '../../project/workspace/git.js';
import type { RunContext } from '../run-context.js';

/** `!(a|b)` is a glob of its own. */
const NEGATION = /^!(?!\()/;

function versionControl({ root, repository, settings, options, warn }: RunContext): GateFailure | undefined {
  if (repository) return undefined;
  const refusal = gitRefusal(root);
  if (!settings.prerequisites.require_version_control && !options.commit) {
    if (refusal) warn(`Git refuses this repository, so its branch and state are not checked: ${refusal}`);
    return undefined;
  }
  const otherwise = options.commit
    ? 'leave out --commit'
    : 'set prerequisites.require_version_control to false';
  if (refusal) {
    const problem = `Git refuses this repository: ${refusal}`;
    return { code: 'no-version-control', problem, remedy: `Do as git says, or ${otherwise}.` };
  }
  const isInstalled = tryGit(root, ['--version']) !== undefined;
  return {
    code: 'no-version-control',
    problem: isInstalled
      ? 'The project is not under version control: it is not in a git repository.'
      : 'Git is not installed.',
    remedy: `${isInstalled ? 'Run `git init` and commit' : 'Install git'}, or ${otherwise}.`,
  };
}

function operation({ repository }: RunContext): GateFailure | undefined {
  const name = repository && operationInProgress(repository);
  if (!name) return undefined;
  return {
    code: 'operation-in-progress',
    problem: `A git ${name} is in progress.`,
    remedy: `Finish it with \`git ${name} --continue\`, or give it up with \`git ${name} --abort\`.`,
  };
}

/** The last pattern that matches decides. A list that starts with `!` protects all that it does not except. */
function isProtected(name: string, patterns: readonly string[]): boolean {
  const globOf = (pattern: string): string => pattern.replace(NEGATION, '');
  const last = patterns.findLast(
    (each) => globOf(each) && picomatch.isMatch(name, globOf(each), { bash: true }),
  );
  return last === undefined ? NEGATION.test(patterns[0] ?? '') : !NEGATION.test(last);
}

function branch({ root, repository, settings }: RunContext): GateFailure | undefined {
  const patterns = settings.prerequisites.protected_branches.filter(Boolean);
  const name = repository && patterns.length > 0 ? currentBranch(root) : undefined;
  if (!name || !isProtected(name, patterns)) return undefined;
  const remedy = 'Work on another branch: `git switch -c refactor`.';
  return { code: 'protected-branch', problem: `The branch ${name} is protected.`, remedy };
}

function committing({ root, repository, options }: RunContext): GateFailure | undefined {
  if (!options.commit || !repository) return undefined;
  if (!headCommit(root)) {
    return {
      code: 'no-commit',
      problem: '--commit needs a first commit to build on.',
      remedy: 'Commit the project first.',
    };
  }
  if (['GIT_AUTHOR_IDENT', 'GIT_COMMITTER_IDENT'].every((name) => tryGit(root, ['var', name])))
    return undefined;
  const remedy = 'Set user.name and user.email with `git config`.';
  return { code: 'no-identity', problem: 'Git does not know who commits.', remedy };
}

function criticality({ options }: RunContext): GateFailure | undefined {
  if (!options.payload?.isCritical) return undefined;
  const remedy = 'Refactor it by hand, under review, or lower context.criticality.';
  return { code: 'critical-code', problem: 'The request marks this code as critical.', remedy };
}

/** The prerequisites that hold for the whole run, and need no command of the project's. */
export function checkRepository(run: RunContext): GateFailure[] {
  return [versionControl, operation, branch, committing, criticality].flatMap((check) => check(run) ?? []);
}

import { isParseFailure, parseSource } from '../../../codemods/syntax/parse.js';
import { isSourcePath } from '../../project/scan/paths.js';
import { createTypeOracle } from '../../project/compiler/oracle.js';
import { brokenImports } from '../../checks/broken-imports.js';
import { excerptOf } from '../../checks/captured-output.js';
import { nameChange } from '../artifacts.js';
import { planOf, type RequestContext } from '../context.js';
import type { State } from '../state.js';
import { checkGoals } from './goals.js';

type Validation = NonNullable<State['validation']>;

/** Undefined when nothing could judge the files. */
type Problems = string[] | undefined;

const MOST_TYPE_ERRORS = 20;

function join(...lists: Problems[]): Problems {
  return lists.some(Boolean) ? lists.flatMap((list) => list ?? []) : undefined;
}

/** For other languages, the user's checks called "parse" and "typecheck" stand in for our own. */
async function checksNamed({ settings, examiner }: RequestContext, name: string): Promise<Problems> {
  const results = await examiner.runChecks(
    settings.verification.checks.filter((check) => check.name === name),
  );
  const failed = results.filter(({ passed }) => !passed);
  const problems = failed.map(
    ({ problem, output }) => `The check "${name}" ${problem}:\n${excerptOf(output)}`,
  );
  return results.length > 0 ? problems : undefined;
}

function parseErrors({ draft }: RequestContext): Problems {
  // A dialect that we could not read before the change, such as Flow, is left to the project's own checks.
  const isOurs = (path: string, before: string | null): boolean =>
    isSourcePath(path) && !isParseFailure(parseSource(path, before ?? ''));
  const sources = draft.entries.flatMap(({ path, before, after }) =>
    after !== null && isOurs(path, before) ? [parseSource(path, after)] : [],
  );
  const errors = sources.filter(isParseFailure).map(({ path, error }) => `${path} does not parse: ${error}`);
  return sources.length > 0 ? errors : undefined;
}

function typeErrors({ root, draft }: RequestContext): Problems {
  const oracle = createTypeOracle(root, draft.original);
  // To the files that import it, a removed module is one that exports nothing.
  const changes = draft.entries
    .filter(({ path }) => isSourcePath(path))
    .map(({ path, after }) => ({ path, text: after ?? '' }));
  if (!changes.some(({ path }) => oracle.checks(path))) return undefined;
  const errors = oracle.newErrors(changes).slice(0, MOST_TYPE_ERRORS);
  return errors.map(({ path, line, message }) => `${path}:${line}: ${message}`);
}

/** That the imports hold is too little to call the types checked. */
function importErrors({ root, draft }: RequestContext): Problems {
  const errors = brokenImports(root, draft.original, draft.read, draft.paths).slice(0, MOST_TYPE_ERRORS);
  return errors.length > 0 ? errors.map(({ path, message }) => `${path}: ${message}`) : undefined;
}

function unmetGoals({ state, draft }: RequestContext): Problems {
  const unmet = checkGoals(planOf(state).changes, draft).filter(({ met }) => !met);
  return unmet.map((goal) => `The goal "${nameChange(goal)}" is not met: ${goal.problem}.`);
}

function outcomeOf(problems: Problems): Validation['parse'] {
  if (!problems) return null;
  return problems.length === 0 ? 'passed' : 'failed';
}

/** Whether an attempt parses, type-checks and meets each goal of the plan. */
export async function validate(
  session: RequestContext,
): Promise<{ validation: Validation; problems: string[] }> {
  const quint = await session.examiner.quint.validate(planOf(session.state));
  const parse = join(parseErrors(session), quint?.parse, await checksNamed(session, 'parse'));
  const parses = !parse?.length;
  const types = parses
    ? join(
        typeErrors(session),
        importErrors(session),
        quint?.typecheck,
        await checksNamed(session, 'typecheck'),
      )
    : undefined;
  const goals = parses ? join(unmetGoals(session), quint?.goals) : undefined;
  return {
    validation: { parse: outcomeOf(parse), typecheck: outcomeOf(types), goals: outcomeOf(goals) },
    problems: join(parse, types, goals) ?? [],
  };
}

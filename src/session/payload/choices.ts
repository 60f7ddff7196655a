import type { ChosenLines } from '../../../codemods/refactorings/extract-function/chosen.js';
import { isBadChoice } from '../../../codemods/refactorings/give-names.js';
import { locationOf, type Finding, type Span } from '../../../codemods/smells/finding.js';
import { allOf, UserError } from '../../project/user-error.js';
import { resolveChoice, sourceOfChoice, type Choice } from '../choosing/choice.js';
import type { Job } from '../job.js';
import { optionsCommand } from '../choosing/commands.js';
import { functionAround } from '../plan/measure.js';
import { targetOf } from '../triage/targets.js';

/** Several lists of lines in one file are one choice; any other two rule each other out. */
function merged([first, ...others]: readonly Choice[]): Choice | undefined {
  if (first?.kind !== 'lines') return others.length === 0 ? first : undefined;
  const lists = others.map((other) =>
    other.kind === 'lines' && other.path === first.path ? other.extractions : undefined,
  );
  return lists.every((list) => list !== undefined)
    ? { ...first, extractions: [...first.extractions, ...lists.flat()] }
    : undefined;
}

/** The function that is too long, or that holds the nest. */
function functionOf({ originals }: Job, { type, span }: Finding): Span | undefined {
  if (type === 'long_method') return span;
  return type === 'complex_conditional'
    ? functionAround(span.path, originals.get(span.path)?.text, span)?.span
    : undefined;
}

/** A smell's id survives a shift of its lines, and line numbers from before one mean other code. */
function strayLines(span: Span, extractions: readonly ChosenLines[]): string[] {
  const isInside = ({ lines, file = span.path }: ChosenLines): boolean =>
    file === span.path && lines[1] >= span.startLine && lines[0] <= span.endLine;
  // Lines that share a name with some inside are their copies, which the engine checks.
  const names = extractions.filter(isInside).map(({ name }) => name);
  return extractions
    .filter(({ name }) => !names.includes(name))
    .map(
      ({ lines }) =>
        `Lines ${lines.join('-')} are outside the function, which is at ${locationOf(span)} now.`,
    );
}

/** Gives the problems with it; with none, the planner will take it. */
function take(job: Job, finding: Finding, choices: readonly Choice[]): readonly string[] {
  const { planner } = job;
  const choice = merged(choices);
  if (!choice) return ['More than one fix is chosen for it.'];
  const span = functionOf(job, finding);
  const strays = span && choice.kind === 'lines' ? strayLines(span, choice.extractions) : [];
  if (strays.length > 0) return strays;
  job.run.progress.status(`Checking the choice for ${finding.subject}`);
  const fix = resolveChoice(choice, finding, planner.contextOf(planner.start));
  if (isBadChoice(fix)) return fix.problems;
  job.choices.set(finding, sourceOfChoice(choice, fix, planner.start.read));
  return [];
}

/** Before the gate, so that a bad choice costs no test run. Throws with all that is wrong, in every choice. */
export async function takeChoices(
  job: Job,
  chosen: ReadonlyMap<Finding, readonly Choice[]>,
  stale: readonly string[],
): Promise<void> {
  for (const finding of chosen.keys()) await job.planner.prepare(finding);
  const faulty = [...chosen]
    .map(([finding, choices]) => ({ finding, problems: take(job, finding, choices) }))
    .filter(({ problems }) => problems.length > 0);
  const { faults = [], warnings = [] } = job.run.options.payload ?? {};
  if (faults.length + faulty.length + stale.length === 0) return;
  const unread = faults.length > 0 ? allOf(faults) : undefined;
  const isBatch = chosen.size + faults.length + stale.length > 1;
  const lines = faulty.flatMap(({ finding, problems }) =>
    problems.map((problem) => `- ${isBatch ? `${locationOf(finding.span)}: ` : ''}${problem}`),
  );
  const { findings } = job.survey.scan;
  const smell = faulty.find(({ finding }) => findings.includes(finding))?.finding;
  const shows = smell
    ? ` \`${optionsCommand(job.run.options, targetOf(smell, findings))}\` shows what there is to choose from.`
    : '';
  throw new UserError(
    [
      'The choice cannot be carried out, and nothing was changed.',
      ...[...(unread?.message.split('\n') ?? []), ...stale].map((problem) => `- ${problem}`),
      ...lines,
      ...warnings,
    ].join('\n'),
    `Correct it, and try again.${shows}${unread ? `\n${unread.nextStep}` : ''}`,
  );
}

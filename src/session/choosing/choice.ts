import { isRefusal, type Fix, type Refusal, type Snapshot } from '../../../codemods/engine/contract.js';
import { decline } from '../../../codemods/refactorings/decline.js';
import { extractChosen, type ChosenLines } from '../../../codemods/refactorings/extract-function/chosen.js';
import {
  badChoice,
  giveNames,
  isBadChoice,
  type BadChoice,
} from '../../../codemods/refactorings/give-names.js';
import { asksForMerge, mergeChosen, needsMerge } from '../../../codemods/refactorings/merge-chosen.js';
import { parametersOf, renameParameter } from '../../../codemods/refactorings/rename-parameter.js';
import type { Finding } from '../../../codemods/smells/finding.js';
import { linesOf } from '../../project/workspace/changed-lines.js';
import type { FixSource } from '../fix-source.js';
import { followLines } from './follow-lines.js';
import { nameEntriesOf, proposeOptions } from './options.js';

/** By the key of each name, by the name that was suggested, or by a parameter of a merge's helper. */
export type GivenNames = Readonly<Record<string, string>>;

/** What a person, an agent or the model wants done about one smell. */
export type Choice =
  | { readonly kind: 'option'; readonly id: string; readonly names: GivenNames }
  | { readonly kind: 'lines'; readonly path: string; readonly extractions: readonly ChosenLines[] }
  | { readonly kind: 'decline'; readonly reason: string };

export function nameFix(fix: Fix, names: GivenNames, context: Snapshot): Fix | BadChoice {
  const entries = nameEntriesOf(fix);
  const given = new Map(Object.entries(names));
  const others = [...given.keys()].filter(
    (written) => !entries.some(({ key, suggested }) => written === key || written === suggested),
  );
  const parameters = others.length > 0 ? parametersOf(fix, context) : [];
  const keys = [...entries.map(({ key }) => key), ...parameters].join(', ');
  // A printed command has NAME where none is suggested, and may be pasted as it is.
  const problems = entries
    .filter(({ key, suggested }) => suggested === null && given.get(key) === 'NAME')
    .map(({ key }) => `For ${key}, NAME stands for the name that you choose.`);
  let renamed = fix;
  for (const key of others) {
    const stray = `The option has no name ${JSON.stringify(key)}; ${keys ? `its keys are ${keys}` : 'it needs none'}.`;
    const outcome = parameters.includes(key)
      ? renameParameter(renamed, key, given.get(key) ?? key, context)
      : badChoice(stray);
    if (isBadChoice(outcome)) problems.push(...outcome.problems);
    else renamed = outcome;
  }
  const wishes = entries.map(({ key, suggested }) => given.get(key) ?? given.get(suggested ?? key));
  const named = giveNames(renamed, wishes, context);
  return problems.length > 0 ? badChoice(...problems, ...(isBadChoice(named) ? named.problems : [])) : named;
}

/** A run's own fix, which its manual steps name, is found without placeholders. */
function findOption(id: string, finding: Finding, context: Snapshot): Fix | undefined {
  for (const nameLater of [true, false]) {
    for (const option of proposeOptions(finding, context, nameLater))
      if (!isRefusal(option) && option.id === id) return option.fix;
  }
  return undefined;
}

/** Options are listed by number, but their order may change from one run to the next. */
function whyNoOption(id: string): string {
  return /^\d$/.test(id)
    ? `An option goes by its id, and not by a number such as ${id}.`
    : `The option ${JSON.stringify(id)} is stale or unknown: the code offers no such option now.`;
}

const MERGE_APART =
  'Ranges that differ, or that have "file", "module" or "returns", are carried out only in a fix of their own, under one name.';

function carryOutLines(path: string, chosen: readonly ChosenLines[], context: Snapshot): Fix | BadChoice {
  if (chosen.some((choice) => needsMerge(path, choice)))
    return chosen.every(({ name }) => name === chosen[0]?.name)
      ? mergeChosen(path, chosen, context)
      : badChoice(MERGE_APART);
  const extracted = extractChosen(path, chosen, context);
  if (!isBadChoice(extracted)) return extracted;
  if (!asksForMerge(chosen)) {
    const differs = extracted.problems.some((problem) => problem.includes('is given twice'));
    return differs ? badChoice(...extracted.problems, MERGE_APART) : extracted;
  }
  const merged = mergeChosen(path, chosen, context);
  return isBadChoice(merged) && !merged.isOfWishes
    ? badChoice(...new Set([...extracted.problems, ...merged.problems]))
    : merged;
}

export function resolveChoice(choice: Choice, finding: Finding, context: Snapshot): Fix | BadChoice {
  switch (choice.kind) {
    case 'lines':
      return carryOutLines(choice.path, choice.extractions, context);
    case 'decline': {
      const outcome = decline(finding, context, choice.reason);
      return isRefusal(outcome) ? badChoice(outcome.message, ...outcome.steps) : outcome;
    }
    case 'option': {
      const fix = findOption(choice.id, finding, context);
      if (fix) return nameFix(fix, choice.names, context);
      return badChoice(whyNoOption(choice.id));
    }
  }
}

/** The choice, for a text that earlier fixes have changed. Undefined where they changed its very lines. */
function follow(choice: Choice, then: Snapshot['read'], now: Snapshot['read']): Choice | undefined {
  if (choice.kind !== 'lines') return choice;
  const extractions = choice.extractions.map((chosen) => {
    const { file = choice.path } = chosen;
    const lines = followLines(linesOf(then(file)), linesOf(now(file)), chosen.lines);
    return lines && { ...chosen, lines };
  });
  return extractions.every((each) => each !== undefined) ? { ...choice, extractions } : undefined;
}

function overtaken(problems: readonly string[]): Refusal {
  const message = ['What was chosen no longer fits after the other changes of this run.', ...problems].join(
    ' ',
  );
  return { kind: 'refusal', reason: 'choice-overtaken', message, steps: [] };
}

/** Gives `fix`, which `choice` led to on the texts of `read`; on any others it works the choice out afresh. */
export function sourceOfChoice(choice: Choice, fix: Fix, read: Snapshot['read']): FixSource {
  return {
    name: 'codemod',
    order: 'before',
    usesCodemods: true,
    isChosen: true,
    async *propose({ finding, context }) {
      if (context.read === read) return yield fix;
      const followed = follow(choice, read, context.read);
      const outcome = followed ? resolveChoice(followed, finding, context) : badChoice();
      yield isBadChoice(outcome) ? overtaken(outcome.problems) : outcome;
    },
  };
}

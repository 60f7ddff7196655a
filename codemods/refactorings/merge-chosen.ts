import { isRefusal, type Fix, type Snapshot } from '../engine/contract.js';
import { spanOf, standInFinding, type Finding } from '../smells/finding.js';
import { isStatement } from '../syntax/kinds.js';
import { isParseFailure, parseSource } from '../syntax/parse.js';
import type { ChosenLines } from './extract-function/chosen.js';
import { withoutForwarders } from './extract-function/forwarders.js';
import { rangeOfRun, runOnLines } from './extract-function/regions.js';
import { badChoice, giveNames, isBadChoice, type BadChoice } from './give-names.js';
import { MAX_PROPOSALS, proposeFixes } from './index.js';
import { renameParameters } from './rename-parameter.js';

/** Whether the ranges are all to become one function, whose signature is left to the engine. */
export function asksForMerge([first, ...others]: readonly ChosenLines[]): boolean {
  const isPlain = ({ name, parameters = [], types = {} }: ChosenLines): boolean =>
    name === first?.name && parameters.length + Object.keys(types).length === 0;
  return first !== undefined && others.length > 0 && [first, ...others].every(isPlain);
}

/** The engine also offers to share a part of the copies, or only some of them. */
function mergesAll({ names: [helper], changes }: Fix, { span, others }: Finding): boolean {
  if (helper?.lines?.join() !== [span.startLine, span.endLine].join()) return false;
  const mentions = changes
    .flatMap(({ text }) => text.split(/[^\w$#]+/))
    .filter((word) => word === helper.name);
  return mentions.length > others.length + 1;
}

/** Makes one function of ranges that differ in values, as if they were a clone. Undefined unless they are statements. */
export function mergeChosen(
  path: string,
  chosen: readonly ChosenLines[],
  snapshot: Snapshot,
): Fix | BadChoice | undefined {
  const source = parseSource(path, snapshot.read(path) ?? '');
  if (isParseFailure(source)) return undefined;
  const runs = chosen
    .toSorted((a, b) => a.lines[0] - b.lines[0])
    .map(({ lines }) => runOnLines(source, lines));
  const [span, ...others] = runs.flatMap((run) =>
    run && isStatement(run[0]) ? spanOf(source, rangeOfRun(run)) : [],
  );
  const areApart = others.every(({ range }, at) => ([span, ...others][at]?.range[1] ?? 0) <= range[0]);
  if (!span || others.length + 1 < chosen.length || !areApart) return undefined;
  const clone = standInFinding('duplicate_code', span, others);
  let count = 0;
  for (const fix of proposeFixes(clone, { ...snapshot, nameLater: true })) {
    if (isRefusal(fix)) return badChoice(fix.message);
    if (mergesAll(fix, clone)) {
      const renamed = renameParameters(fix, chosen[0]?.names ?? {}, snapshot);
      const named = isBadChoice(renamed) ? renamed : giveNames(renamed, [chosen[0]?.name], snapshot);
      return isBadChoice(named) ? named : withoutForwarders(named, snapshot);
    }
    if (++count === MAX_PROPOSALS) break;
  }
  return badChoice('Only a part of those lines can be shared.');
}

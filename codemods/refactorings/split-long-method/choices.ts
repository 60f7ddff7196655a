import { overlaps } from '../../syntax/ast.js';
import type { Finding } from '../../smells/finding.js';
import { lineAt } from '../../syntax/lines.js';
import { isRefusal, type Snapshot, type Fix, type Refusal } from '../../engine/contract.js';
import { isAvailable, spellName } from '../../engine/naming/index.js';
import { linesOf } from './advice.js';
import type { Move } from './move.js';
import { Planner } from './planner.js';
import { Split, targetAt } from './split.js';

/** A region that is safe to extract, for someone else to choose and name. */
export interface Choice {
  readonly id: string;
  readonly startLine: number;
  readonly endLine: number;
  readonly inputs: readonly string[];
  readonly outputs: readonly string[];
  /** How the helper tells its caller what to do next. */
  readonly shape: string;
  readonly isHook: boolean;
  /** Undefined where the code suggests no name. */
  readonly suggestedName: string | undefined;
  readonly linesSaved: number;
  readonly complexitySaved: number;
}

const MAX_CHOICES = 40;

function survey(finding: Finding, context: Snapshot): { split: Split; moves: Map<string, Move> } | undefined {
  const { path, range } = finding.span;
  const unnamed = { ...context, nameLater: true };
  const target = targetAt(path, context.read(path), range[0]);
  if (!target) return undefined;
  const planner = new Planner(unnamed);
  const worth = ({ lines, complexity, cost }: Move): number => (lines + 2 * complexity) / cost;
  const moves = planner
    .candidatesFor(target)
    .moves.filter((move) => move.kind === 'extract' && worth(move) > 0 && planner.canType(move));
  // The best that do not overlap come first, so that the list covers the whole function.
  const ranked = moves.toSorted((a, b) => worth(b) - worth(a));
  const spread: Move[] = [];
  for (const move of ranked)
    if (!spread.some(({ region }) => overlaps(region.range, move.region.range))) spread.push(move);
  const listed = [...new Set([...spread, ...ranked])]
    .slice(0, MAX_CHOICES)
    .sort((a, b) => a.region.range[0] - b.region.range[0]);
  return {
    split: new Split(target, unnamed),
    moves: new Map(listed.map((move) => [linesOf(target.source, move.region.range), move])),
  };
}

export function listExtractions(finding: Finding, context: Snapshot): Choice[] {
  return [...(survey(finding, context)?.moves ?? [])].map(([id, { region, name, lines, complexity }]) => ({
    id,
    startLine: lineAt(region.source, region.range[0]),
    endLine: lineAt(region.source, region.range[1] - 1),
    inputs: region.inputs.map((input) => input.name),
    outputs: region.outputs.map((output) => output.name),
    shape: region.shape.kind,
    isHook: region.traits.hooks.length > 0,
    suggestedName: /unnamed/i.test(name) ? undefined : name,
    linesSaved: lines,
    complexitySaved: complexity,
  }));
}

function badChoice(message: string): Refusal {
  return {
    kind: 'refusal',
    reason: 'bad-choice',
    message,
    steps: ['Choose listed regions that do not overlap, and give each a name that the file does not use.'],
  };
}

function applyChoice(split: Split, move: Move, name: string, context: Snapshot): Split | Refusal {
  const { region } = move;
  const isFree = isAvailable({ ...region, source: split.target.source }, spellName(region, name), context);
  if (!isFree) return badChoice(`The name ${name} is taken, or is not a telling identifier.`);
  if (/^use[A-Z]/.test(name) !== region.traits.hooks.length > 0)
    return badChoice(`${name}: a name starts with "use" if and only if its code calls hooks.`);
  return (
    split.apply(move, { name }) ?? badChoice(`${name} overlaps another choice, or would itself be too long.`)
  );
}

/** Extracts regions from `listExtractions` under the given names. */
export function applyExtractions(
  finding: Finding,
  context: Snapshot,
  choices: readonly { id: string; name: string }[],
): Fix | Refusal {
  const found = survey(finding, context);
  const chosen = choices.flatMap(({ id, name }) => {
    const move = found?.moves.get(id);
    return move ? [{ move, name }] : [];
  });
  if (!found || chosen.length === 0 || chosen.length < choices.length)
    return badChoice('A choice names no listed region.');
  const overlapping = chosen.some((a) =>
    chosen.some((b) => a !== b && overlaps(a.move.region.range, b.move.region.range)),
  );
  if (overlapping) return badChoice('Two of the chosen regions overlap.');
  let { split } = found;
  for (const { move, name } of chosen.sort((a, b) => a.move.region.range[0] - b.move.region.range[0])) {
    const next = applyChoice(split, move, name, context);
    if (isRefusal(next)) return next;
    split = next;
  }
  return split.toFix();
}

import { overlaps, type Node, type Range } from '../../syntax/ast.js';
import { codeLines, lineAt } from '../../syntax/lines.js';
import type { Source } from '../../syntax/source.js';
import type { Refusal } from '../../engine/contract.js';
import type { Blocked } from './candidates.js';
import type { Move, Target } from './move.js';

function rangeOf(nodes: readonly Node[]): Range {
  return [nodes[0]?.range[0] ?? 0, nodes.at(-1)?.range[1] ?? 0];
}

export function linesOf(source: Source, range: Range): string {
  return `${lineAt(source, range[0])}-${lineAt(source, range[1] - 1)}`;
}

function linesNamed(source: Source, range: Range): string {
  const lines = linesOf(source, range);
  return /^(\d+)-\1$/.test(lines) ? `line ${lineAt(source, range[0])}` : `lines ${lines}`;
}

/** The reason that holds back the most code. */
function mainObstacle(blocked: readonly Blocked[]): Blocked | undefined {
  const sizeOf = ({ source, nodes }: Blocked): number => codeLines(source, rangeOf(nodes));
  const weights = new Map<string, number>();
  for (const each of blocked)
    weights.set(each.refusal.reason, (weights.get(each.refusal.reason) ?? 0) + sizeOf(each));
  const [reason] = [...weights].sort((a, b) => b[1] - a[1])[0] ?? [];
  return blocked.filter(({ refusal }) => refusal.reason === reason).sort((a, b) => sizeOf(b) - sizeOf(a))[0];
}

function suggestions(moves: readonly Move[]): string[] {
  const chosen: Move[] = [];
  const worth = ({ lines, complexity, cost }: Move): number => (lines + 2 * complexity) / cost ** 2;
  for (const move of moves.toSorted((a, b) => worth(b) - worth(a))) {
    if (chosen.length < 3 && !chosen.some(({ region }) => overlaps(region.range, move.region.range)))
      chosen.push(move);
  }
  return chosen.map(({ kind, region, name }) => {
    const [lines, inputs] = [
      linesNamed(region.source, region.range),
      region.inputs.map((input) => input.name).join(', '),
    ];
    const action =
      kind === 'hoist'
        ? `Move ${name} (${lines}) out of the function`
        : `Move ${lines} into ${name}(${inputs})`;
    return region.outputs.length > 0
      ? `${action}, returning ${region.outputs.map((output) => output.name).join(', ')}.`
      : `${action}.`;
  });
}

/** Why a function stays long, and what a person can do about it. */
export function adviceFor(
  { source, fn }: Target,
  moves: readonly Move[],
  blocked: readonly Blocked[],
): Refusal {
  const obstacle = mainObstacle(blocked.filter((each) => each.source === source));
  const others = suggestions(moves);
  if (!obstacle || blocked.length * 2 < moves.length) {
    const message = 'No part of it would make a helper that is worth its name and its parameters.';
    const step = `Regroup ${linesNamed(source, fn.range)} into stages that each produce one value, or turn repeated branches into a table.`;
    return { kind: 'refusal', reason: 'no-worthwhile-split', message, steps: [step, ...others] };
  }
  const { refusal, nodes } = obstacle;
  const lines = linesNamed(source, rangeOf(nodes));
  return {
    ...refusal,
    steps: [...refusal.steps, `Then move ${lines} into a function.`, ...others],
  };
}

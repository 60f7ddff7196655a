import type { Refusal } from '../../engine/contract.js';
import { contains, overlaps, type Node } from '../../syntax/ast.js';
import { captureOf, ownerOf } from '../../syntax/flow/closures.js';
import { containerOf, statementsOf } from '../../syntax/flow/jumps.js';
import { scopesOf, type Variable } from '../../syntax/scopes.js';
import type { Source } from '../../syntax/source.js';
import { ancestorsOf, walk } from '../../syntax/walk.js';
import { linesOfRange, rangeOfLines, rangeOfRun, type Lines, type Run } from './regions.js';

/** Names the outermost statement that crosses an end of the lines, or else the innermost that holds them. */
export function whyNoRun(source: Source, lines: Lines): string {
  const range = rangeOfLines(source, lines);
  const cut: Node[] = [];
  walk(source.program, (node) => {
    if (!overlaps(node.range, range) || contains(range, node.range)) return false;
    if (statementsOf(node.parent)?.includes(node)) cut.push(node);
    return true;
  });
  const statement = cut.find((node) => !contains(node.range, range)) ?? cut.at(-1);
  const where = statement ? `, at lines ${linesOfRange(source, statement.range).join('-')}` : '';
  return `They cut through a statement${where}.`;
}

function meetsTry(run: Run): boolean {
  const { range } = containerOf(run[0]);
  return [...run, ...ancestorsOf(run[0])].some(
    (node) => node.type === 'TryStatement' && contains(range, node.range),
  );
}

/** The variables in the run that are assigned again, and that a closure may use at any time. */
function sharedNames(source: Source, run: Run): string[] {
  const scopes = scopesOf(source);
  const range = rangeOfRun(run);
  const used = scopes.references.flatMap(({ identifier, resolved }) =>
    resolved && contains(range, identifier.range) ? resolved : [],
  );
  const isShared = (variable: Variable): boolean =>
    variable.references.some(({ identifier }) => !contains(range, identifier.range)) &&
    variable.references.some((use) => use.isWrite() && !use.init) &&
    variable.references.some(({ identifier }) => captureOf(identifier, ownerOf(variable), scopes)?.escapes);
  return [...new Set(used)].filter(isShared).map(({ name }) => `\`${name}\``);
}

function detailOf(source: Source, run: Run, reason: string): string[] {
  if (reason === 'may-not-suspend' && meetsTry(run))
    return [
      'A call that throws before the first `await` skips it too, and what follows the throw would run later.',
    ];
  const names = reason === 'shared-variable' ? sharedNames(source, run) : [];
  return names.length > 0 ? [`See ${names.join(' and ')}.`] : [];
}

/** The refusal, with what is hard to see in the lines themselves. */
export function whyNoRegion(source: Source, run: Run, { reason, message, steps }: Refusal): string {
  return [message, ...detailOf(source, run, reason), ...steps].join(' ');
}

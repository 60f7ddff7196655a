import type { Fix, Snapshot } from '../../engine/contract.js';
import { qualityOf } from '../../engine/quality.js';
import { Explorer, type Listed } from '../../engine/search/explorer.js';
import { firstRevision, type Revision } from '../../engine/search/revision.js';
import { spanOf, standInFinding } from '../../smells/finding.js';
import { contains, isFunction, type Node } from '../../syntax/ast.js';
import { statementsOf } from '../../syntax/flow/jumps.js';
import { declaredName } from '../../syntax/function-name.js';
import { codeLines } from '../../syntax/lines.js';
import { isParseFailure, parseSource } from '../../syntax/parse.js';
import { nodesOf } from '../../syntax/walk.js';
import { simplifyConditionals } from '../simplify-conditional/index.js';

/** An `if` with this share of a function's lines is the function. */
const BULK = 0.6;
const MOST_GUARDS = 4;

function wrapsBody({ source, holder }: Revision, { candidate }: Listed): boolean {
  const arm = candidate.features.unnests?.range;
  if (!arm || !isFunction(holder) || candidate.pattern !== 'guard_clauses') return false;
  const isItsIf = (node: Node): boolean =>
    node.type === 'IfStatement' && !node.alternate && contains(arm, node.consequent.range);
  const isBulk = codeLines(source, arm) >= BULK * codeLines(source, holder.body.range);
  return isBulk && statementsOf(holder.body)?.some(isItsIf) === true;
}

function guarded(start: Revision, snapshot: Snapshot): Revision {
  const explorer = new Explorer([simplifyConditionals], snapshot);
  const isChecked = snapshot.types?.checks(start.source.path) === true;
  let revision = start;
  for (let count = 0; count < MOST_GUARDS; count++) {
    const guard = explorer
      .list(revision, true)
      .listed.find((each) => wrapsBody(revision, each) && qualityOf(each.candidate).concerns.length === 0);
    const next = guard && explorer.take(revision, guard, isChecked);
    if (!next) break;
    revision = next;
  }
  return revision;
}

function withGuardsIn(name: string, path: string, text: string, snapshot: Snapshot): string {
  const source = parseSource(path, text);
  if (isParseFailure(source)) return text;
  const helper = nodesOf(source)
    .filter(isFunction)
    .find((fn) => declaredName(fn) === name);
  const start =
    helper &&
    firstRevision(standInFinding('long_method', spanOf(source, helper.range)), {
      ...snapshot,
      read: () => text,
    });
  return start ? guarded(start, snapshot).source.text : text;
}

/** Code that had to nest under a test can leave early, now that it has a function of its own. */
export function withGuards(fix: Fix, snapshot: Snapshot): Fix {
  const changes = fix.changes.map(({ path, text }) => ({
    path,
    text: fix.names.reduce((current, { name }) => withGuardsIn(name, path, current, snapshot), text),
  }));
  return { ...fix, changes };
}

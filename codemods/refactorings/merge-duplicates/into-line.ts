import type { Snapshot } from '../../engine/contract.js';
import { continuesLine } from '../../engine/region/declarations.js';
import { isConstant, isInert } from '../../engine/region/values.js';
import type { Node, TSESTree } from '../../syntax/ast.js';
import { insertAt, type Edit } from '../../syntax/edit/edits.js';
import { styleOf } from '../../syntax/edit/style.js';
import { indentAt, removalRange, startsLine, withComments } from '../../syntax/edit/trivia.js';
import { scopesOf, type Variable } from '../../syntax/scopes.js';
import { textOf } from '../../syntax/source.js';
import { forEachChild } from '../../syntax/walk.js';
import { adjusted, type Adjustment, type Prepared } from './adjustment.js';
import { pairUp } from './align.js';
import { statementsOf, type Copy, type Each } from './copy.js';
import { standInTest, type Setting } from './stand-in-test.js';
import { asTakenBranch } from './taken-branch.js';

// Copies of which one has a statement more are given one shape, by edits that change nothing. They then differ in
// expressions alone, and the merger, which proves the rest, replaces the edited code with its calls.

/** For each copy. */
const MOST_ADJUSTMENTS = 3;

function childrenOf(node: Node): Node[] {
  const children: Node[] = [];
  forEachChild(node, (child) => children.push(child));
  return children;
}

function inside(copy: Copy, edits: readonly Edit[]): Adjustment {
  const added = edits.reduce((sum, { text }) => sum + text.length, 0);
  return { copy, edits, range: [copy.range[0], copy.range[1] + added] };
}

/** The jump of `if (…) continue;`, where it would mean the same in the other copy. */
function jumpOfGuard(node: Node): Node | undefined {
  if (node.type !== 'IfStatement' || node.alternate) return undefined;
  const [jump, other] = statementsOf(node.consequent) ?? [node.consequent];
  const isPlain =
    jump?.type === 'ReturnStatement'
      ? !jump.argument || (isConstant(jump.argument) && jump.argument.type !== 'Identifier')
      : (jump?.type === 'ContinueStatement' || jump?.type === 'BreakStatement') && !jump.label;
  return isPlain && !other ? jump : undefined;
}

/** `const found = []` can be made before the copy, if nothing above it has a use for it. */
function hoisted(copy: Copy, node: Node): Adjustment | undefined {
  const { source, nodes, range } = copy;
  const isConstantOfCopy =
    node.type === 'VariableDeclaration' &&
    nodes.indexOf(node) > 0 &&
    node.kind !== 'var' &&
    node.declarations.every(({ id, init }) => id.type === 'Identifier' && isInert(init));
  if (!isConstantOfCopy || !startsLine(source, range[0]) || !startsLine(source, node.range[0]))
    return undefined;
  const uses = scopesOf(source)
    .manager.getDeclaredVariables(node)
    .flatMap(({ references }) => references);
  const next = nodes[nodes.indexOf(node) + 1];
  const joinsLines = [nodes[0], next].some((each) => !each || continuesLine(textOf(source, each).charAt(0)));
  if (joinsLines || uses.some(({ identifier }) => identifier.range[0] < node.range[0])) return undefined;
  const whole = withComments(source, node.range);
  const text = source.text.slice(...whole) + styleOf(source).eol + indentAt(source, range[0]);
  const removed = removalRange(source, whole);
  return {
    copy,
    edits: [insertAt(withComments(source, range)[0], text), { range: removed, text: '' }],
    range: [range[0] + text.length, range[1] + text.length - (removed[1] - removed[0])],
  };
}

/** Walks two copies in step, to the first place where `fuller` has something that `other` lacks. */
class Comparison {
  /** For each variable of the fuller copy that has been met, the one that stood in its place. */
  private readonly counterparts = new Map<Variable, Variable>();

  constructor(
    private readonly fuller: Copy,
    private readonly other: Copy,
    /** Only the first copy's own function may be passed as it is, since the helper is written from its text. */
    private readonly leads: boolean,
    private readonly snapshot: Snapshot,
  ) {}

  inLists(own: readonly Node[], theirs: readonly Node[]): Adjustment | undefined {
    const pairs =
      own.length === theirs.length
        ? new Map(own.map((node, index) => [node, theirs[index]]))
        : pairUp(own, theirs);
    let previous: Node | undefined;
    for (const node of own) {
      const counterpart = pairs.get(node);
      const next = theirs[previous ? theirs.indexOf(previous) + 1 : 0];
      const found = counterpart ? this.inNodes(node, counterpart) : this.forExtra(node, previous, next);
      if (found) return found;
      previous = counterpart ?? previous;
    }
    return undefined;
  }

  private inNodes(own: Node, theirs: Node): Adjustment | undefined {
    if (own.type === 'IfStatement' && theirs.type === 'BlockStatement') return this.forElseIf(own, theirs);
    if (own.type === 'IfStatement' && theirs.type === 'ExpressionStatement')
      return this.forBranch(own, theirs);
    if (own.type !== theirs.type) return undefined;
    const [left, right] = [statementsOf(own), statementsOf(theirs)];
    if (left && right && own.type === 'BlockStatement') return this.inLists(left, right);
    const variable = scopesOf(this.fuller.source).variableOf(own);
    const counterpart = scopesOf(this.other.source).variableOf(theirs);
    if (variable && counterpart) this.counterparts.set(variable, counterpart);
    const [ours, others] = [childrenOf(own), childrenOf(theirs)];
    for (const [index, child] of ours.entries()) {
      const found = others[index] && this.inNodes(child, others[index]);
      if (found) return found;
    }
    return undefined;
  }

  private test(test: Node, value: boolean, place: Node): string {
    return (this.leads ? standInTest(test, value, this.settingAt(place)) : undefined) ?? String(value);
  }

  private settingAt(place: Node): Setting {
    const { fuller, other, counterparts, snapshot } = this;
    return { fuller, other, counterparts, types: snapshot.types, place };
  }

  /** The other copy has only the first branch of an `if`. */
  private forBranch(own: TSESTree.IfStatement, theirs: Node): Adjustment | undefined {
    const [only, more] = statementsOf(own.consequent) ?? [];
    if (only?.type !== theirs.type || more || !statementsOf(theirs.parent ?? theirs)) return undefined;
    this.inNodes(only, theirs);
    const edits = asTakenBranch(own, this.settingAt(theirs));
    return edits && inside(this.other, edits);
  }

  /** `else { … }` becomes `else if (true) { … }`. */
  private forElseIf(own: TSESTree.IfStatement, theirs: Node): Adjustment | undefined {
    const isLastArm = theirs.parent?.type === 'IfStatement' && theirs.parent.alternate === theirs;
    if (!isLastArm || own.alternate) return undefined;
    return inside(this.other, [insertAt(theirs.range[0], `if (${this.test(own.test, true, theirs)}) `)]);
  }

  /** A guard that never leaves, or a statement that does nothing. */
  private filler(extra: Node, next: Node | undefined): string | undefined {
    const { semi } = styleOf(this.other.source);
    if (extra.type === 'ExpressionStatement') return `undefined${semi}`;
    const jump = jumpOfGuard(extra);
    if (!jump || extra.type !== 'IfStatement') return undefined;
    const test = next ? this.test(extra.test, false, next) : 'false';
    return `if (${test}) ${textOf(this.fuller.source, jump)}`;
  }

  private forExtra(extra: Node, previous: Node | undefined, next: Node | undefined): Adjustment | undefined {
    if (extra.type === 'VariableDeclaration') return hoisted(this.fuller, extra);
    const { source, nodes } = this.other;
    const [text, neighbour] = [this.filler(extra, next), next ?? previous];
    // What comes first or last in one range alone is better left out of it.
    const isAtEnd = neighbour && nodes.includes(neighbour) && !(previous && next);
    if (!text || !neighbour || isAtEnd || !startsLine(source, neighbour.range[0])) return undefined;
    const gap = styleOf(source).eol + indentAt(source, neighbour.range[0]);
    const [start, end] = withComments(source, neighbour.range);
    if (!next) return inside(this.other, [insertAt(end, gap + text)]);
    return continuesLine(textOf(source, next).charAt(0))
      ? undefined
      : inside(this.other, [insertAt(start, text + gap)]);
  }
}

function nextAdjustment([first, ...others]: Each<Copy>, snapshot: Snapshot): Adjustment | undefined {
  for (const other of others) {
    const found =
      new Comparison(first, other, true, snapshot).inLists(first.nodes, other.nodes) ??
      new Comparison(other, first, false, snapshot).inLists(other.nodes, first.nodes);
    if (found) return found;
  }
  return undefined;
}

/** The copies in one shape, as far as that can be had. */
export function broughtIntoLine(given: Prepared, snapshot: Snapshot): Prepared {
  let aligned = given;
  for (let count = 0; count < MOST_ADJUSTMENTS * given.copies.length; count++) {
    const step = nextAdjustment(aligned.copies, snapshot);
    const next = step && adjusted(aligned, step);
    if (!next) break;
    aligned = next;
  }
  return aligned;
}

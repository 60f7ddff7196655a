import { contains, overlaps, rangeOf, type Node, type Range } from '../../syntax/ast.js';
import { leadingComments } from '../../syntax/edit/trivia.js';
import { containerOf, isElseIf, isJump, statementsOf } from '../../syntax/flow/jumps.js';
import { codeLines } from '../../syntax/lines.js';
import type { Source } from '../../syntax/source.js';
import { enclosingFunction, walk } from '../../syntax/walk.js';
import type { Region } from '../region/region.js';

const FEWEST_LINES = 4;
/** The share of their syntax that two statements have in common, from which a reader sees them as a pair. */
const ALIKE = 0.8;
/** From this share they are copies. */
const COPIED = 0.93;
/** An arm of this share of another's size is its peer. */
const PEER_SIZE = 0.7;

function bodyRange(statements: readonly Node[]): Range[] {
  const [only] = statements;
  if (only?.type === 'BlockStatement' && statements.slice(1).every(isJump)) return bodyRange(only.body);
  return only ? [rangeOf(statements)] : [];
}

/** The other arms of the switch or ladder in whose arm this statement stands. */
export function peerArms(statement: Node): Range[] {
  const holder = statement.parent?.type === 'BlockStatement' ? statement.parent.parent : statement.parent;
  let arms: Range[] = [];
  if (holder?.type === 'SwitchCase')
    arms = holder.parent.cases.flatMap(({ consequent }) => bodyRange(consequent));
  if (holder?.type === 'IfStatement') {
    let node: Node | null = holder;
    while (isElseIf(node) && node.parent) node = node.parent;
    for (; node?.type === 'IfStatement'; node = node.alternate) arms.push(...bodyRange([node.consequent]));
    if (node) arms.push(...bodyRange([node]));
  }
  return arms.filter((arm) => !overlaps(arm, statement.range));
}

interface Profile {
  readonly node: Node;
  readonly counts: ReadonlyMap<string, number>;
  readonly size: number;
}

function profileOf(root: Node): Profile {
  const counts = new Map<string, number>();
  let size = 0;
  walk(root, (node) => {
    const isCallee =
      node.type === 'Identifier' &&
      node.parent.type === 'MemberExpression' &&
      node.parent.parent.type === 'CallExpression';
    const key = isCallee ? node.name : `${node.parent?.type} ${node.type}`;
    counts.set(key, (counts.get(key) ?? 0) + 1);
    size++;
  });
  return { node: root, counts, size };
}

function areAlike(a: Profile, b: Profile, share = ALIKE): boolean {
  const larger = Math.max(a.size, b.size);
  if (a.node.type !== b.node.type || Math.min(a.size, b.size) < share * larger) return false;
  let shared = 0;
  for (const [key, count] of a.counts) shared += Math.min(count, b.counts.get(key) ?? 0);
  return shared >= share * larger;
}

/** Whether two of these are written so much alike that one would do. */
export function holdsCopies(nodes: readonly Node[]): boolean {
  const profiles = nodes.map(profileOf);
  return profiles.some((own, index) =>
    profiles.slice(0, index).some((other) => areAlike(own, other, COPIED)),
  );
}

const twinsByContainer = new WeakMap<Node, Map<Node, Node[]>>();

function alikeStatements(source: Source, container: Node): Map<Node, Node[]> {
  let found = twinsByContainer.get(container);
  if (found) return found;
  const profiles: Profile[] = [];
  walk(container, (node) => {
    const large = (statementsOf(node) ?? []).filter(({ range }) => codeLines(source, range) >= FEWEST_LINES);
    profiles.push(...large.map(profileOf));
  });
  found = new Map(
    profiles.map((own) => [
      own.node,
      profiles
        .filter((other) => !overlaps(own.node.range, other.node.range) && areAlike(own, other))
        .map(({ node }) => node),
    ]),
  );
  twinsByContainer.set(container, found);
  return found;
}

/** Two callbacks of one function may be alike too. */
function withSiblings(container: Node): Node {
  return container.parent?.type === 'CallExpression'
    ? (enclosingFunction(container.parent) ?? container)
    : container;
}

export function hasTwin(source: Source, statement: Node): boolean {
  return Boolean(alikeStatements(source, containerOf(statement)).get(statement)?.length);
}

/** In a list of blocks that each have a heading, those of a like size are steps of one rank. */
function peerSteps(source: Source, [only, ...others]: readonly Node[]): Range[] {
  const isStep = (node: Node): boolean =>
    node.type === only?.type && leadingComments(source, node.range[0]).length > 0;
  if (!only || others.length > 0 || !isStep(only)) return [];
  const steps = (statementsOf(only.parent) ?? []).filter(isStep);
  const least = Math.max(FEWEST_LINES, PEER_SIZE * codeLines(source, only.range));
  return steps.length > 2
    ? steps.map(({ range }) => range).filter((range) => codeLines(source, range) >= least)
    : [];
}

/** `select` for `const typeSelect = …`. */
function sortDeclaredBy(statement: Node): string | undefined {
  const [only, other] = statement.type === 'VariableDeclaration' ? statement.declarations : [];
  return only?.id.type === 'Identifier' && !other ? /[A-Z][a-z]+$/.exec(only.id.name)?.[0] : undefined;
}

/** Values that are named as two of a sort, and each take several lines. */
function peerValues(source: Source, [only, ...others]: readonly Node[]): Range[] {
  const own = only?.parent?.type === 'VariableDeclarator' ? only.parent.parent : only;
  const sort = own && others.length === 0 ? sortDeclaredBy(own) : undefined;
  if (!own || !sort) return [];
  const least = Math.max(FEWEST_LINES, codeLines(source, own.range) / 2);
  return (statementsOf(own.parent) ?? [])
    .filter((node) => node !== own && sortDeclaredBy(node) === sort && codeLines(source, node.range) >= least)
    .map(({ range }) => range);
}

/** The code in a region's function that is like most of the region, and so should be treated as it is. */
export function twinsOf({ source, container, nodes, first, range }: Region): Range[] {
  const lines = codeLines(source, range);
  const alike = alikeStatements(source, withSiblings(container));
  const paired = nodes.filter((node) => alike.get(node)?.some((twin) => !contains(range, twin.range)));
  const isMostlyPaired = 2 * paired.reduce((sum, node) => sum + codeLines(source, node.range), 0) >= lines;
  const statements = isMostlyPaired
    ? paired.flatMap((node) => alike.get(node) ?? []).map((twin) => twin.range)
    : [];
  const siblings = statementsOf(first.parent) ?? [];
  const isWholeArm = siblings[0] === first && siblings.slice(nodes.length).every(isJump);
  const arms = isWholeArm ? peerArms(first) : [];
  const peers = arms.filter((arm) => codeLines(source, arm) >= Math.max(FEWEST_LINES, PEER_SIZE * lines));
  return [...statements, ...peers, ...peerSteps(source, nodes), ...peerValues(source, nodes)].filter(
    (twin) => !contains(range, twin),
  );
}

import type { FunctionNode, Node, TSESTree } from '../../syntax/ast.js';
import type { Source } from '../../syntax/source.js';
import { walk } from '../../syntax/walk.js';
import { legacyLogicalCost } from './conditions.js';
import { Tally } from './tally.js';

// Cognitive complexity as Sonar counted it until 2024: `||` and `??` cost a point, and a function pays for those in it.

export interface LegacyScore {
  readonly complexity: number;
  /** What each function directly in it adds to that. */
  readonly nested: readonly { readonly node: Node; readonly value: number }[];
}

interface Placed {
  readonly node: FunctionNode;
  readonly parent: Node | undefined;
  readonly nesting: number;
}

function ownPart(node: Node, nesting: number): { complexity: number; inner: Placed[] } {
  const [ancestors, inner]: [Node[], Placed[]] = [[], []];
  const tally = new Tally({
    ancestors,
    function: (fn, level) => inner.push({ node: fn, parent: ancestors.at(-1), nesting: level }),
    logicalCost: legacyLogicalCost,
  });
  tally.addChildren(node, nesting);
  return { complexity: tally.complexity, inner };
}

function scoreWithNested(node: FunctionNode, nesting: number): LegacyScore {
  const { complexity, inner } = ownPart(node, nesting);
  const nested = inner.map((each) => ({
    node: each.node,
    value: scoreWithNested(each.node, each.nesting + 1).complexity,
  }));
  return { complexity: nested.reduce((sum, { value }) => sum + value, complexity), nested };
}

function isComponent({ node, parent }: Placed, inner: readonly Placed[]): boolean {
  const id = node.id ?? (parent?.type === 'VariableDeclarator' ? parent.id : undefined);
  if (id?.type !== 'Identifier' || /^\p{Ll}/u.test(id.name)) return false;
  const returned: (TSESTree.Expression | null)[] = [];
  walk(node.body, (each) => {
    if (each.type === 'ReturnStatement') returned.push(each.argument);
    return !inner.some((fn) => fn.node === each);
  });
  return returned.some((value) => value?.type === 'JSXElement' || value?.type === 'JSXFragment');
}

/** A React component, or a function with no branch or loop of its own, leaves those in it to be scored apart. */
function scoresUnder(outermost: Placed): [Node, LegacyScore][] {
  const { node, nesting } = outermost;
  const { complexity, inner } = ownPart(node, nesting);
  const hasBranch = ownPart(node, nesting + 1).complexity > complexity;
  if (hasBranch && !isComponent(outermost, inner)) return [[node, scoreWithNested(node, nesting)]];
  return [
    [node, { complexity, nested: [] }],
    ...inner.map((each): [Node, LegacyScore] => [each.node, scoreWithNested(each.node, each.nesting)]),
  ];
}

const scoresBySource = new WeakMap<Source, Map<Node, LegacyScore>>();

/** 0 for a function that another one pays for. */
export function legacyScoreOf(source: Source, fn: Node): LegacyScore {
  const scores = scoresBySource.get(source) ?? new Map(ownPart(source.program, 0).inner.flatMap(scoresUnder));
  scoresBySource.set(source, scores);
  return scores.get(fn) ?? { complexity: 0, nested: [] };
}

import { visitorKeys } from 'oxc-parser';
import type { FunctionNode, Node, TSESTree } from '../../syntax/ast.js';
import { MAX_TREE_DEPTH, TOO_DEEP, TooDeepError } from '../../syntax/nesting/limit.js';
import { logicalCost } from './conditions.js';

type Fields = Record<string, Node | (Node | null)[] | null | undefined>;

/** Lets the detectors share the walk that measures. `ancestors` is outermost first, and valid only during the call. */
export interface Observer {
  readonly ancestors: Node[];
  /** A nested function, which the tally passes over. */
  function(node: FunctionNode, nesting: number): void;
  /** A statement that nests, an `else if` or a conditional expression, with the depth inside it. */
  branch?(node: Node, depth: number): void;
  string?(node: TSESTree.StringLiteral): void;
  /** Another way to price `&&`, `||` and `??`. */
  readonly logicalCost?: typeof logicalCost;
}

const LOGICAL_ASSIGNMENTS = new Set(['&&=', '||=', '??=']);

/** Cognitive complexity, decision points and nesting depth of some code, less the functions nested in it. */
export class Tally {
  complexity = 0;
  decisions = 0;
  deepest = 0;
  private depth = 0;
  private readonly ancestors: Node[];

  constructor(private readonly observer?: Observer) {
    this.ancestors = observer?.ancestors ?? [];
  }

  /** For a function or a program, what stands in it. */
  addChildren(node: Node, nesting: number): void {
    if (this.ancestors.length > MAX_TREE_DEPTH) throw new TooDeepError(TOO_DEEP);
    this.ancestors.push(node);
    for (const key of visitorKeys[node.type] ?? []) {
      const value = (node as unknown as Fields)[key];
      if (!value) continue;
      const inner = nestsUnder(node, key) ? nesting + 1 : nesting;
      if (Array.isArray(value)) this.addAll(value, inner);
      else this.add(value, inner);
    }
    this.ancestors.pop();
  }

  addAll(nodes: readonly (Node | null)[], nesting: number): void {
    for (const node of nodes) if (node) this.add(node, nesting);
  }

  add(node: Node, nesting: number): void {
    switch (node.type) {
      case 'Identifier':
        if (node.typeAnnotation ?? node.decorators?.length) break;
        return;
      case 'Literal':
        if (typeof node.value === 'string') this.observer?.string?.(node as TSESTree.StringLiteral);
        return;
      case 'FunctionDeclaration':
      case 'FunctionExpression':
      case 'ArrowFunctionExpression':
        return this.observer?.function(node, nesting);
      case 'IfStatement':
        return this.addIf(node, nesting);
      case 'ForStatement':
      case 'ForInStatement':
      case 'ForOfStatement':
      case 'WhileStatement':
      case 'DoWhileStatement':
        this.decide(1 + nesting);
        return this.addNested(node, nesting, this.depth + 1);
      case 'SwitchStatement':
        this.complexity += 1 + nesting;
        return this.addNested(node, nesting, this.depth + 1);
      case 'TryStatement':
      case 'WithStatement':
        return this.addNested(node, nesting, this.depth + 1);
      case 'StaticBlock':
        return this.addAtDepth(node, nesting, 0);
      default:
        this.score(node, nesting);
    }
    this.addChildren(node, nesting);
  }

  private score(node: Node, nesting: number): void {
    switch (node.type) {
      case 'ConditionalExpression':
        this.observer?.branch?.(node, this.depth);
        return this.decide(1 + nesting);
      case 'CatchClause':
        return this.decide(1 + nesting);
      case 'LogicalExpression':
        return this.decide((this.observer?.logicalCost ?? logicalCost)(node, this.ancestors));
      case 'BreakStatement':
      case 'ContinueStatement':
        if (node.label) this.complexity++;
        return;
      case 'MemberExpression':
      case 'CallExpression':
        if (node.optional) this.decisions++;
        return;
      case 'SwitchCase':
        if (node.test) this.decisions++;
        return;
      case 'AssignmentExpression':
        if (LOGICAL_ASSIGNMENTS.has(node.operator)) this.decisions++;
        return;
      case 'AssignmentPattern':
        this.decisions++;
    }
  }

  private decide(cost: number): void {
    this.decisions++;
    this.complexity += cost;
  }

  private addIf(node: TSESTree.IfStatement, nesting: number): void {
    const parent = this.ancestors.at(-1);
    const isElseIf = parent?.type === 'IfStatement' && parent.alternate === node;
    const hasPlainElse = node.alternate && node.alternate.type !== 'IfStatement';
    this.decide((isElseIf ? 1 : 1 + nesting) + (hasPlainElse ? 1 : 0));
    this.addNested(node, nesting, isElseIf ? this.depth : this.depth + 1);
  }

  private addNested(node: Node, nesting: number, depth: number): void {
    this.observer?.branch?.(node, depth);
    if (depth > this.deepest) this.deepest = depth;
    this.addAtDepth(node, nesting, depth);
  }

  private addAtDepth(node: Node, nesting: number, depth: number): void {
    const outer = this.depth;
    this.depth = depth;
    this.addChildren(node, nesting);
    this.depth = outer;
  }
}

/** Whether the child under `key` costs one more level of cognitive nesting than `node`. */
function nestsUnder(node: Node, key: string): boolean {
  switch (key) {
    case 'consequent':
      return node.type !== 'SwitchCase';
    case 'alternate':
      return node.type !== 'IfStatement' || node.alternate?.type !== 'IfStatement';
    case 'cases':
      return true;
    case 'body':
      return NESTING_BODIES.has(node.type);
    default:
      return false;
  }
}

const NESTING_BODIES = new Set([
  'ForStatement',
  'ForInStatement',
  'ForOfStatement',
  'WhileStatement',
  'DoWhileStatement',
  'CatchClause',
]);

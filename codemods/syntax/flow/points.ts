import type { Node, TSESTree } from '../ast.js';
import { isFunction } from '../ast.js';
import type { Scopes, Variable } from '../scopes.js';
import { forEachChild } from '../walk.js';

/** One step of a function's execution. */
export interface Point {
  /** Places the point inside or outside a run of statements. */
  readonly offset: number;
  /** `no-round` is the way past a loop that always runs. The compiler believes in it, so variables must allow for it. */
  readonly event?: 'read' | 'write' | 'suspend' | 'call' | 'awaited-call' | 'access' | 'throw' | 'no-round';
  readonly variable?: Variable;
  /** The call that is made, or the object that is looked into. */
  readonly node?: Node;
  readonly next: Point[];
  readonly previous: Point[];
  /** Where an exception goes from here, if the function catches it or has a `finally` to run. */
  readonly handler?: Point;
  /** The points whose handler this is. */
  readonly guarded: Point[];
}

/** Lays down the points of expressions, in the order of evaluation. */
export class Trail {
  /** Undefined in unreachable code. */
  current: Point | undefined;
  handler: Point | undefined;
  readonly reads = new Map<Variable, Point[]>();

  /** Only where other tasks can get in between does it matter when an object is looked into. */
  constructor(
    readonly scopes: Scopes,
    private readonly notesAccess: boolean,
  ) {}

  /** A point that nothing leads to yet. */
  create(offset: number, event?: Point['event'], variable?: Variable, node?: Node): Point {
    const point = {
      offset,
      event,
      variable,
      node,
      next: [],
      previous: [],
      guarded: [],
      handler: this.handler,
    };
    this.handler?.guarded.push(point);
    return point;
  }

  link(from: Point | undefined, to: Point | undefined): void {
    if (!from || !to) return;
    from.next.push(to);
    to.previous.push(from);
  }

  enter(point: Point): Point {
    this.link(this.current, point);
    return (this.current = point);
  }

  emit(offset: number, event?: Point['event'], variable?: Variable): Point {
    return this.enter(this.create(offset, event, variable));
  }

  /** Exactly one of the branches runs. */
  either(offset: number, ...branches: (() => void)[]): void {
    const [fork, join] = [this.current, this.create(offset)];
    for (const branch of branches) {
      this.current = fork;
      branch();
      this.link(this.current, join);
    }
    this.current = join;
  }

  maybe(offset: number, branch: () => void): void {
    this.either(offset, branch, () => undefined);
  }

  expression(node: Node | null | undefined): void {
    if (!node || isFunction(node) || node.type === 'StaticBlock') return;
    const [offset] = node.range;
    switch (node.type) {
      case 'Identifier':
      case 'JSXIdentifier':
        return this.read(node);
      case 'AssignmentExpression':
        return this.assignment(node);
      case 'UpdateExpression':
        this.expression(node.argument);
        return this.target(node.argument);
      case 'LogicalExpression':
        this.expression(node.left);
        return this.maybe(offset, () => this.expression(node.right));
      case 'ConditionalExpression':
        this.expression(node.test);
        return this.either(
          offset,
          () => this.expression(node.consequent),
          () => this.expression(node.alternate),
        );
      case 'ChainExpression':
        return this.maybe(offset, () => this.expression(node.expression));
      case 'PropertyDefinition':
      case 'AccessorProperty':
        return this.expression(node.key);
      default:
        forEachChild(node, (child) => this.expression(child));
        this.finish(node);
    }
  }

  /** The left side of an assignment or declaration. */
  target(node: Node | null): void {
    switch (node?.type) {
      case 'Identifier':
        this.emit(node.range[0], 'write', this.scopes.variableOf(node));
        return;
      case 'AssignmentPattern':
        this.maybe(node.range[0], () => this.expression(node.right));
        return this.target(node.left);
      case 'ObjectPattern':
      case 'ArrayPattern':
        this.access((node.parent.type === 'VariableDeclarator' && node.parent.init) || node);
        return forEachChild(node, (child) => this.target(child));
      case 'RestElement':
        return forEachChild(node, (child) => this.target(child));
      case 'Property':
        if (node.computed) this.expression(node.key);
        return this.target(node.value);
      case 'TSNonNullExpression':
      case 'TSAsExpression':
      case 'TSSatisfiesExpression':
      case 'TSTypeAssertion':
        return this.target(node.expression);
      default:
        return this.expression(node);
    }
  }

  private finish(node: Node): void {
    const isCall = node.type === 'CallExpression' || node.type === 'NewExpression';
    if (node.type === 'AwaitExpression') this.emit(node.range[0], 'suspend');
    else if (isCall) {
      const event = node.parent.type === 'AwaitExpression' ? 'awaited-call' : 'call';
      this.enter(this.create(node.range[0], event, undefined, node));
    } else if (node.type === 'MemberExpression') this.access(node.object);
    else if (node.type === 'SpreadElement') this.access(node.argument);
    else if (node.type === 'TaggedTemplateExpression' || node.type === 'YieldExpression') this.access(node);
    else if (node.type === 'BinaryExpression' && node.operator === 'in') this.access(node.right);
  }

  protected access(object: Node, offset = object.range[0]): void {
    if (this.notesAccess) this.enter(this.create(offset, 'access', undefined, object));
  }

  private read(node: Node): void {
    const variable = this.scopes.referenceOf(node)?.resolved;
    if (!variable) return;
    const points = this.reads.get(variable) ?? [];
    points.push(this.emit(node.range[0], 'read', variable));
    this.reads.set(variable, points);
  }

  private assignment({ operator, left, right, range }: TSESTree.AssignmentExpression): void {
    const isMember = left.type === 'MemberExpression';
    if (operator !== '=' || isMember) this.expression(left);
    const assign = (): void => {
      this.expression(right);
      if (isMember) this.access(left.object);
      else this.target(left);
    };
    if (/^(&&|\|\||\?\?)=$/.test(operator)) this.maybe(range[0], assign);
    else assign();
  }
}

import { contains, isFunction, isLoop, type Loop, type Node, type TSESTree } from '../ast.js';
import type { Scopes, Variable } from '../scopes.js';
import { hasFirstRound } from './fixed-lists.js';
import { statementsOf, targetOf, type Container, type Jump } from './jumps.js';
import { Trail, type Point } from './points.js';

export interface StatementPoints {
  readonly before: Point;
  readonly after: Point;
}

/** The control flow of one function, without the functions nested in it. */
export interface FlowGraph {
  /** The function's first statement comes first. */
  readonly statements: ReadonlyMap<Node, StatementPoints>;
  readonly reads: ReadonlyMap<Variable, readonly Point[]>;
  readonly scopes: Scopes;
}

interface Finally {
  readonly statement: Node;
  readonly entry: Point;
  /** The jumps that go on once the block has run. */
  readonly pending: Jump[];
}

function isAlwaysTrue(test: Node | null): boolean {
  return !test || (test.type === 'Literal' && Boolean(test.value));
}

class GraphBuilder extends Trail {
  readonly statements = new Map<Node, StatementPoints>();
  private readonly exit = this.create(Infinity);
  private readonly repeats = new Map<Node, Point>();
  private readonly finallies: Finally[] = [];

  statement(node: Node | null): void {
    if (!node) return;
    const points = { before: this.emit(node.range[0]), after: this.create(node.range[0]) };
    this.statements.set(node, points);
    this.contents(node, points.after);
    this.enter(points.after);
  }

  private contents(node: Node, after: Point): void {
    if (isLoop(node)) return this.loop(node, after);
    switch (node.type) {
      case 'BlockStatement':
        return node.body.forEach((child) => this.statement(child));
      case 'LabeledStatement':
        return this.statement(node.body);
      case 'VariableDeclaration':
        return this.declaration(node);
      case 'IfStatement':
        this.expression(node.test);
        return this.either(
          node.range[0],
          () => this.statement(node.consequent),
          () => this.statement(node.alternate),
        );
      case 'SwitchStatement':
        return this.switch(node, after);
      case 'TryStatement':
        return this.try(node);
      case 'ThrowStatement':
        this.expression(node.argument);
        this.link(this.emit(node.range[0], 'throw'), this.handler);
        this.current = undefined;
        return;
      case 'ReturnStatement':
        this.expression(node.argument);
        return this.jump(node);
      case 'BreakStatement':
      case 'ContinueStatement':
        return this.jump(node);
      default:
        return this.expression(node);
    }
  }

  private declaration(node: TSESTree.VariableDeclaration): void {
    for (const { id, init } of node.declarations) {
      this.expression(init);
      if (init || node.kind !== 'var') this.target(id);
    }
  }

  private jump(node: Jump): void {
    const target = targetOf(node);
    const crossed = this.finallies.at(-1);
    if (crossed && contains(target.range, crossed.statement.range)) {
      crossed.pending.push(node);
      this.link(this.current, crossed.entry);
    } else if (node.type === 'ReturnStatement') this.link(this.current, this.exit);
    else if (node.type === 'ContinueStatement') this.link(this.current, this.repeats.get(target));
    else this.link(this.current, this.statements.get(target)?.after);
    this.current = undefined;
  }

  private loop(node: Loop, after: Point): void {
    if (node.type === 'ForStatement' && node.init) this.contents(node.init, after);
    if ('right' in node) this.expression(node.right);
    const [head, repeat] = [this.emit(node.range[0]), this.create(node.range[0])];
    this.repeats.set(node, repeat);
    if (node.type !== 'DoWhileStatement') this.loopTest(node, after);
    this.statement(node.body);
    this.enter(repeat);
    if (node.type === 'ForStatement') this.expression(node.update);
    if (hasFirstRound(node, this.scopes)) this.link(this.current, after);
    if (node.type === 'DoWhileStatement') this.loopTest(node, after);
    this.link(this.current, head);
    this.current = undefined;
  }

  private loopTest(node: Loop, after: Point): void {
    if ('test' in node) {
      this.expression(node.test);
      if (!isAlwaysTrue(node.test)) this.link(this.current, after);
      return;
    }
    this.access(node.right);
    if (node.type === 'ForOfStatement' && node.await) this.emit(node.range[0], 'suspend');
    const end = this.create(node.range[0], hasFirstRound(node, this.scopes) ? 'no-round' : undefined);
    this.link(this.current, end);
    this.link(end, after);
    this.target(node.left.type === 'VariableDeclaration' ? node.left.declarations[0].id : node.left);
  }

  private switch(node: TSESTree.SwitchStatement, after: Point): void {
    this.expression(node.discriminant);
    const entries = node.cases.map((clause) => {
      const entry = this.create(clause.range[0]);
      this.expression(clause.test);
      if (clause.test) this.link(this.current, entry);
      return { clause, entry };
    });
    this.link(this.current, entries.find(({ clause }) => !clause.test)?.entry ?? after);
    this.current = undefined;
    for (const { clause, entry } of entries) {
      this.enter(entry);
      for (const child of clause.consequent) this.statement(child);
    }
  }

  private try(node: TSESTree.TryStatement): void {
    const { finalizer } = node;
    if (!finalizer) return this.tryCatch(node);
    const [outer, start] = [this.handler, this.current];
    // A copy of its own for exceptions keeps what only the code after the statement reads from looking live on a throw.
    const unwinding = (this.current = this.create(finalizer.range[0]));
    this.statement(finalizer);
    this.link(this.current, outer);
    const frame: Finally = { statement: node, entry: this.create(finalizer.range[0]), pending: [] };
    [this.current, this.handler] = [start, unwinding];
    this.finallies.push(frame);
    this.tryCatch(node);
    this.finallies.pop();
    this.handler = outer;
    const finishes = this.current !== undefined && isReachable(this.current, start);
    this.enter(frame.entry);
    this.statement(finalizer);
    const end = this.current;
    for (const jump of frame.pending) {
      this.current = end;
      this.jump(jump);
    }
    this.current = finishes ? end : undefined;
  }

  private tryCatch({ block, handler: clause, range }: TSESTree.TryStatement): void {
    if (!clause) return this.statement(block);
    const [outer, caught, join] = [this.handler, this.create(clause.range[0]), this.create(range[0])];
    this.handler = caught;
    this.statement(block);
    this.handler = outer;
    this.link(this.current, join);
    this.current = caught;
    this.target(clause.param);
    this.statement(clause.body);
    this.enter(join);
  }
}

function isReachable(point: Point, start: Point | undefined): boolean {
  const seen = new Set([point]);
  for (const current of seen) {
    if (current === start) return true;
    for (const earlier of [...current.previous, ...current.guarded]) seen.add(earlier);
  }
  return false;
}

const graphs = new WeakMap<Container, FlowGraph>();

export function flowGraphOf(container: Container, scopes: Scopes): FlowGraph {
  let graph = graphs.get(container);
  if (!graph) {
    const builder = new GraphBuilder(scopes, !isFunction(container) || container.async);
    for (const node of statementsOf(isFunction(container) ? container.body : container) ?? [])
      builder.statement(node);
    graphs.set(container, (graph = builder));
  }
  return graph;
}

import type { Node, Range } from '../ast.js';
import type { Variable } from '../scopes.js';
import { isProcessExit } from './completion.js';
import type { FlowGraph } from './graph.js';
import { isLogging } from './logging.js';
import type { Point } from './points.js';

const livePoints = new WeakMap<FlowGraph, Map<Variable, Set<Point>>>();

/** The points from which the variable's value may still be read. */
function livePointsOf(graph: FlowGraph, variable: Variable): Set<Point> {
  const known = livePoints.get(graph) ?? new Map<Variable, Set<Point>>();
  livePoints.set(graph, known);
  let live = known.get(variable);
  if (live) return live;
  known.set(variable, (live = new Set(graph.reads.get(variable))));
  for (const point of live) {
    for (const earlier of point.previous) if (!writes(earlier, variable)) live.add(earlier);
    // An exception may come before the write that a point makes.
    for (const earlier of point.guarded) live.add(earlier);
  }
  return live;
}

function writes(point: Point, variable: Variable): boolean {
  return point.event === 'write' && point.variable === variable;
}

/** Whether nothing after the point runs in the same turn. */
function endsTurn({ event, node }: Point, { scopes }: FlowGraph): boolean {
  return event === 'suspend' || event === 'no-round' || (event === 'call' && isProcessExit(node, scopes));
}

/** How execution passes through a run of sibling statements. */
export class Passage {
  private readonly range: Range;
  private readonly entry: Point;
  private readonly end: Point;
  private readonly reached: Set<Point>;
  private earlier: Set<Point> | undefined;

  constructor(
    private readonly graph: FlowGraph,
    first: Node,
    last: Node,
    private readonly neverThrows?: (call: Node) => boolean,
  ) {
    const [entry, end] = [graph.statements.get(first)?.before, graph.statements.get(last)?.after];
    if (!entry || !end) throw new Error('the statements are not part of this function');
    [this.entry, this.end, this.range] = [entry, end, [first.range[0], last.range[1]]];
    this.reached = this.explore((point) => this.successors(point));
  }

  /** Whether the last statement can finish, without a jump. */
  get completes(): boolean {
    return this.reached.has(this.end);
  }

  /** Whether the function goes on, in a `catch` or `finally`, after these statements throw. */
  get isGuarded(): boolean {
    return this.entry.handler !== undefined;
  }

  isLiveAtEnd(variable: Variable): boolean {
    return this.isLiveAt(this.end, variable);
  }

  /** Whether a `catch` or `finally` around the statements may read the variable, or lead to code that does. */
  isLiveOnThrow(variable: Variable): boolean {
    return this.entry.handler !== undefined && this.isLiveAt(this.entry.handler, variable);
  }

  /** Whether the variable may be read after one of these jumps has been taken. */
  isLiveAfter(jumps: readonly Node[], variable: Variable): boolean {
    return jumps.some((jump) => {
      const before = this.graph.statements.get(jump)?.before;
      const onward = before ? this.explore((point) => point.next, before) : [];
      return [...onward].some((point) => !this.holds(point) && this.isLiveAt(point, variable));
    });
  }

  /** Whether the value from before may be read, or, for one that is `handedBack`, may last to the end. */
  needsValue(variable: Variable, handedBack: boolean): boolean {
    const { handler } = this.entry;
    const unwritten = this.explore((point) => {
      const caught = point.handler && point.handler !== handler ? [point.handler] : [];
      return writes(point, variable) ? caught : [...point.next, ...caught];
    });
    return [...unwritten].some((point) =>
      this.holds(point)
        ? point.event === 'read' && point.variable === variable
        : handedBack && this.isLiveAt(point, variable),
    );
  }

  /** Whether these statements can be started, or finished, with nothing assigned to the variable since its declaration. */
  mayBeUnset(variable: Variable, declaration: Node, edge: 'entry' | 'end'): boolean {
    const unset = new Set([this.graph.statements.get(declaration)?.after ?? this.entry]);
    for (const point of unset) {
      if (point.handler) unset.add(point.handler);
      if (!writes(point, variable)) for (const next of point.next) unset.add(next);
    }
    return unset.has(this[edge]);
  }

  /** Whether every way on from here passes an `await` first. An exception that leaves the function is no way on. */
  get alwaysSuspends(): boolean {
    const synchronous = this.explore((point) => {
      if (endsTurn(point, this.graph)) return [];
      // A call that is awaited seldom throws before it returns its promise, and then only delays an outer handler.
      const isCaughtHere = point.event === 'awaited-call' && point.handler && this.holds(point.handler);
      // Once the caller has its promise, it cannot tell such a throw from a rejection.
      return this.mayThrow(point) || (isCaughtHere && !this.followsAwait)
        ? this.successors(point)
        : point.next;
    });
    return [...synchronous].every((point) => this.holds(point));
  }

  /**
   * Whether one turn holds a step that passes `isLeading` in or before these statements, and one that passes `test` after them.
   * The `await` of a helper would let other tasks run between the two.
   */
  sharesTurn(isLeading: (point: Point) => boolean, test: (point: Point) => boolean): boolean {
    const inTurn = (point: Point): readonly Point[] => {
      if (endsTurn(point, this.graph)) return [];
      return this.mayThrow(point) ? this.successors(point) : point.next;
    };
    const inside = new Set([...this.reached].filter((point) => this.holds(point) && isLeading(point)));
    if (!this.alwaysSuspends && [...this.turnBefore].some(isLeading)) inside.add(this.entry);
    for (const point of inside) if (this.holds(point)) for (const next of inTurn(point)) inside.add(next);
    const after = new Set([...inside].filter((point) => !this.holds(point)));
    for (const point of after) for (const next of inTurn(point)) after.add(next);
    return [...after].some(test);
  }

  /** Whether the function has awaited on every way to these statements. */
  get followsAwait(): boolean {
    const [first] = this.graph.statements.values();
    return first !== undefined && !this.turnBefore.has(first.before);
  }

  /** The points that may lead to these statements within one turn. */
  private get turnBefore(): Set<Point> {
    if (this.earlier) return this.earlier;
    const earlier = (this.earlier = new Set([this.entry]));
    for (const { event, previous, guarded } of earlier)
      if (event !== 'suspend') for (const source of [...previous, ...guarded]) earlier.add(source);
    return earlier;
  }

  private mayThrow({ event, node }: Point): boolean {
    return event === 'call' && !(node && (isLogging(node, this.graph.scopes) || this.neverThrows?.(node)));
  }

  private isLiveAt(point: Point, variable: Variable): boolean {
    return livePointsOf(this.graph, variable).has(point);
  }

  private holds(point: Point): boolean {
    return point !== this.end && this.range[0] <= point.offset && point.offset < this.range[1];
  }

  private successors(point: Point): Point[] {
    return point.handler ? [...point.next, point.handler] : point.next;
  }

  /** The points reached inside the statements, and the first ones reached outside. */
  private explore(follow: (point: Point) => readonly Point[], start = this.entry): Set<Point> {
    const seen = new Set([start]);
    for (const point of seen) {
      if (this.holds(point)) for (const next of follow(point)) seen.add(next);
    }
    return seen;
  }
}

import { isFunction, type FunctionNode, type Node, type Range } from '../../syntax/ast.js';
import { statementsOf } from '../../syntax/flow/jumps.js';
import { measureFunction } from '../../smells/metrics/index.js';
import { isParseFailure, parseSource } from '../../syntax/parse.js';
import { scopesOf } from '../../syntax/scopes.js';
import { lastName } from '../../syntax/function-name.js';
import type { Source } from '../../syntax/source.js';
import { pathTo, walk } from '../../syntax/walk.js';
import { isRefusal, type Snapshot, type Fix, type NewName, type Risk } from '../../engine/contract.js';
import { applyEdits, shiftOffset, type Edit } from '../../syntax/edit/edits.js';
import { describeHelper, inDeclarationOrder } from '../../engine/extraction/helper.js';
import {
  extractFunction,
  typedEdits,
  type ExtractionOptions,
  type Rigour,
} from '../../engine/extraction/index.js';
import type { ExtractionRefusal } from '../../engine/region/refusals.js';
import { extractionOf, hoistOf } from './candidates.js';
import { innerFunctionAt } from './hoist.js';
import { strainOf, type Move, type Target } from './move.js';
import { hoistEdits } from './render-hoist.js';
import { isWithinLimits, type Excess } from './search.js';

export function targetAt(
  path: string,
  text: string | undefined,
  start: number,
  helpers: Target['helpers'] = new Map(),
): Target | undefined {
  const source = parseSource(path, text ?? '');
  if (isParseFailure(source)) return undefined;
  scopesOf(source);
  const fn = pathTo(source.program, [start, start + 1])
    .filter(isFunction)
    .find(({ range }) => range[0] === start);
  return fn && { source, fn, helpers };
}

/** The run of statements, or else the expression, that covers exactly this range. */
function nodesAt(source: Source, range: Range): readonly Node[] {
  const path = pathTo(source.program, range).reverse();
  const runs = path.map((node) =>
    (statementsOf(node) ?? []).filter(
      (statement) => statement.range[0] >= range[0] && statement.range[1] <= range[1],
    ),
  );
  const covers = (nodes: readonly Node[]): boolean =>
    nodes[0]?.range[0] === range[0] && nodes.at(-1)?.range[1] === range[1];
  return [...runs, path.slice(0, 1)].find(covers) ?? [];
}

function functionNamed(source: Source, name: string): FunctionNode | undefined {
  let found: FunctionNode | undefined;
  walk(source.program, (node) => {
    const holder =
      node.parent && ('key' in node.parent ? node.parent.key : 'id' in node.parent && node.parent.id);
    if (isFunction(node) && lastName(node.id ?? (holder || undefined)) === name) found ??= node;
    return !found;
  });
  return found;
}

/** A function in the course of being split. Each move gives a new one. */
export class Split {
  constructor(
    readonly target: Target,
    private readonly context: Snapshot,
    readonly names: readonly NewName[] = [],
    private readonly history: readonly {
      readonly source: Source;
      readonly edits: readonly Edit[];
      readonly risk: Risk;
      readonly strain: number;
    }[] = [],
  ) {}

  get excess(): Excess {
    return this.excessOf(this.target);
  }

  get hasChanged(): boolean {
    return this.history.length > 0;
  }

  get strain(): number {
    return this.history.reduce((sum, step) => sum + step.strain, 0);
  }

  toFix(): Fix {
    const { path, text } = this.target.source;
    const risk = this.history.some((step) => step.risk === 'medium') ? 'medium' : 'low';
    return { kind: 'fix', pattern: 'extract_method', risk, changes: [{ path, text }], names: this.names };
  }

  /** Makes a move that was worked out on this text or an earlier one. Undefined if it no longer applies. */
  apply(
    planned: Move,
    { name, rigour }: Pick<ExtractionOptions, 'name' | 'rigour'> = {},
  ): Split | ExtractionRefusal | undefined {
    const move = this.renewed(planned);
    if (!move || isRefusal(move)) return move;
    const step =
      move.kind === 'hoist'
        ? this.hoist(move, rigour)
        : extractFunction(move.region, this.context, {
            name,
            rigour,
            maxLines: this.context.thresholds.long_method.lines,
            after: this.names.map((each) => each.name),
          });
    if (!step || isRefusal(step)) return step;
    const { source, fn } = this.target;
    const isEncoded = !/^(plain|tail|expression)$/.test(move.region.shape.kind);
    const helpers = new Map([
      ...this.target.helpers,
      ...(step.name ? [[step.name.name, { isEncoded }] as const] : []),
    ]);
    const target = targetAt(
      source.path,
      applyEdits(source.text, step.edits),
      shiftOffset(fn.range[0], step.edits),
      helpers,
    );
    if (!target || this.addsLongFunction(move, step.name?.name ?? move.name, target.source)) return undefined;
    const names = step.name ? [...this.names, step.name] : this.names;
    return new Split(target, this.context, names, [
      ...this.history,
      { source, edits: step.edits, risk: step.risk, strain: strainOf(move) },
    ]);
  }

  private excessOf({ source, fn }: Pick<Target, 'source' | 'fn'>): Excess {
    const { lines, complexity } = measureFunction(source, fn);
    const limits = this.context.thresholds.long_method;
    return { lines: lines - limits.lines, complexity: complexity - limits.complexity };
  }

  private addsLongFunction({ kind, region }: Move, name: string, source: Source): boolean {
    const fn = functionNamed(source, name);
    const wasLong =
      kind === 'hoist' &&
      isFunction(region.container) &&
      !isWithinLimits(this.excessOf({ source: region.source, fn: region.container }));
    return !fn || (!wasLong && !isWithinLimits(this.excessOf({ source, fn })));
  }

  private renewed(move: Move): Move | ExtractionRefusal | undefined {
    const since = this.history.findIndex(({ source }) => source === move.region.source);
    if (since === -1) return move;
    const shifted = (offset: number): number =>
      this.history.slice(since).reduce((at, { edits }) => shiftOffset(at, edits), offset);
    const [start, end] = move.footprint[0] ?? move.region.range;
    const nodes = nodesAt(this.target.source, [shifted(start), shifted(end - 1) + 1]);
    if (!nodes[0]) return undefined;
    return move.kind === 'hoist'
      ? hoistOf(this.target, nodes[0], this.context)
      : extractionOf(this.target, nodes, this.context, move.region.home.kind === 'closure');
  }

  private hoist(
    { region, name }: Move,
    rigour?: Rigour,
  ): { edits: Edit[]; risk: Risk; name?: NewName } | ExtractionRefusal | undefined {
    const inner = region.nodes[0] && innerFunctionAt(region.source, region.nodes[0]);
    if (!inner) return undefined;
    const helper = inDeclarationOrder(describeHelper(region, name));
    const edits = typedEdits(helper, this.context, (typed) => hoistEdits(typed, inner), { rigour });
    return isRefusal(edits) ? edits : { edits, risk: 'low' };
  }
}

import { isReassigned } from '../../engine/react/captures.js';
import { distinct, grown, memberOf, outputsOf, usesAny, type Member } from '../../engine/react/cluster.js';
import type { Origin } from '../../engine/react/declare.js';
import { evaluationOf } from '../../engine/react/evaluation.js';
import { hooksIn, isEffect, reactHook, type HookCall } from '../../engine/react/hooks.js';
import { canLiftOut } from '../../engine/region/declarations.js';
import { traitsOf } from '../../engine/region/traits.js';
import type { Node } from '../../syntax/ast.js';
import { hasBlankLineBefore, leadingComments, withComments } from '../../syntax/edit/trivia.js';
import { statementsOf } from '../../syntax/flow/jumps.js';
import { lastName } from '../../syntax/function-name.js';
import type { Variable } from '../../syntax/scopes.js';
import type { Source } from '../../syntax/source.js';

/** A statement at the top of a component or a hook. */
export interface BodyStatement extends Member {
  readonly hooks: readonly HookCall[];
  /** What changes its state: a setter, a dispatch or a ref. */
  readonly handle: Variable | undefined;
  readonly isMovable: boolean;
  /** Markup is the component's business, unless only a hook is handed it. */
  readonly isMarkup: boolean;
}

/** Steps that belong together, in their order. */
export type Cluster = readonly BodyStatement[];

function handleOf(node: Node, declares: readonly Variable[]): Variable | undefined {
  const { id, init } = node.type === 'VariableDeclaration' ? node.declarations[0] : {};
  const hook = init?.type === 'CallExpression' ? lastName(init.callee) : undefined;
  const isState = id?.type === 'ArrayPattern' && (hook === 'useState' || hook === 'useReducer');
  const name = isState ? id.elements[1] : hook === 'useRef' && id;
  return declares.find(({ identifiers }) => identifiers[0] === name);
}

function isMovable(source: Source, node: Node, declares: readonly Variable[]): boolean {
  const { classBound, this: selves } = traitsOf([node]);
  if (classBound.length + selves.length > 0 || declares.some(isReassigned) || !canLiftOut(source, node))
    return false;
  if (evaluationOf(source, node).sideEffects.some(({ rebinds }) => rebinds)) return false;
  if (node.type === 'VariableDeclaration')
    return node.kind === 'const' && node.declarations.every(({ init }) => init?.type !== 'Identifier');
  if (node.type !== 'ExpressionStatement') return node.type === 'FunctionDeclaration';
  return node.expression.type === 'AssignmentExpression' || hooksIn([node]).length > 0;
}

/** No hook is called past a return, so no cluster reaches there. */
export function stepsOf({ source, holder }: Origin): BodyStatement[] {
  const statements = statementsOf(holder.body) ?? [];
  const exit = statements.find((node) =>
    traitsOf([node]).jumps.some(({ type }) => type === 'ReturnStatement'),
  );
  return statements.map((node) => {
    const member = memberOf(source, node);
    const hooks = hooksIn([node]);
    return {
      ...member,
      hooks,
      handle: handleOf(node, member.declares),
      isMovable: node.range[0] < (exit?.range[0] ?? Infinity) && isMovable(source, node, member.declares),
      isMarkup: traitsOf([node]).markup.length > 0 && hooks.length === 0,
    };
  });
}

export function holdsState({ declares, handle }: BodyStatement): boolean {
  return handle !== undefined && declares[0] !== handle;
}

class Grower {
  private readonly movable: readonly BodyStatement[];

  constructor(private readonly steps: readonly BodyStatement[]) {
    this.movable = steps.filter((step) => step.isMovable);
  }

  /** Markup is only taken in as a private declaration. */
  private grown(start: Cluster, fits: (step: BodyStatement, cluster: Cluster) => boolean): Cluster {
    return grown(this.movable, start, (step, cluster) => !step.isMarkup && fits(step, cluster));
  }

  private onlyServes(variables: readonly Variable[], cluster: Cluster): boolean {
    const users = this.steps.filter((step) => usesAny(step, variables));
    return users.length > 0 && users.every((user) => cluster.includes(user));
  }

  /** Markup may attach a ref, or set some state, that is a hook's. */
  private isOwnedBy(handle: Variable, cluster: Cluster): boolean {
    const users = this.movable.filter((step) => step.uses.has(handle) && !step.isMarkup);
    return users.length > 0 && users.every((user) => cluster.includes(user));
  }

  /** With the declarations that nothing else uses, and the state that no other step changes. */
  withPrivate(start: Cluster): Cluster {
    return grown(this.movable, start, ({ declares, handle }, cluster) =>
      handle ? this.isOwnedBy(handle, cluster) : this.onlyServes(declares, cluster),
    );
  }

  /** With the handlers and effects that change the seed's state. */
  withWriters(seed: BodyStatement): Cluster {
    const { handle } = seed;
    return this.withPrivate(this.grown([seed], ({ uses }) => handle !== undefined && uses.has(handle)));
  }

  /** With all the state that it changes, and all that changes that. */
  withSharedState(start: Cluster): Cluster {
    const isLinked = (step: BodyStatement, cluster: Cluster): boolean =>
      cluster.some(
        (member) =>
          (step.handle && member.uses.has(step.handle)) || (member.handle && step.uses.has(member.handle)),
      );
    return this.withPrivate(this.grown(start, isLinked));
  }

  /** With the steps that take over from its results, so that it has no more to hand back. */
  withConsumers(start: Cluster): Cluster {
    const takesOver = (step: BodyStatement, cluster: Cluster): boolean => {
      const outputs = outputsOf(cluster);
      return usesAny(step, outputs) && outputsOf([...cluster, step]).length <= outputs.length;
    };
    return this.withPrivate(this.grown(start, takesOver));
  }

  /** With the steps that build on it and on no other step. */
  withDependents(start: Cluster, hooksOnly: boolean): Cluster {
    const buildsOn = (step: BodyStatement, cluster: Cluster): boolean => {
      const needed = this.steps.filter(({ declares }) => usesAny(step, declares));
      const isKind = !hooksOnly || (step.hooks.length > 0 && !step.hooks.some(isEffect));
      return isKind && needed.length > 0 && needed.every((each) => cluster.includes(each));
    };
    return this.withPrivate(this.grown(start, buildsOn));
  }
}

/** The runs of steps that begin with a comment and end at a blank line. */
function commentedRuns(source: Source, steps: readonly BodyStatement[]): Cluster[] {
  const runs: BodyStatement[][] = [];
  for (const step of steps) {
    if (runs.length === 0 || hasBlankLineBefore(source, withComments(source, step.node.range)[0]))
      runs.push([]);
    runs.at(-1)?.push(step);
  }
  const isCommented = ([first]: Cluster): boolean =>
    !!first && leadingComments(source, first.node.range[0]).length > 0;
  return runs.filter((run) => isCommented(run) && run.every((step) => step.isMovable && !step.isMarkup));
}

/** The cluster without the first hook from elsewhere that it took in, whose result it can be given instead. */
export function withoutFirstForeignHook(source: Source, cluster: Cluster): Cluster | undefined {
  const isForeign = ({ hooks, declares }: BodyStatement): boolean =>
    declares.length > 0 && hooks.some((call) => reactHook(source, call) === '');
  const foreign = cluster.find(isForeign);
  const rest = cluster.filter((step) => step !== foreign);
  return foreign && rest.some(({ hooks }) => hooks.length > 0) ? rest : undefined;
}

/** The clusters that grow from each hook, from the tightest to the widest, each once. */
export function clustersOf(source: Source, steps: readonly BodyStatement[]): Cluster[] {
  const grower = new Grower(steps);
  const seeds = steps.filter(({ hooks, isMovable: movable }) => movable && hooks.length > 0);
  const tight = distinct([
    ...seeds.map((seed) => grower.withWriters(seed)),
    ...commentedRuns(source, steps).map((run) => grower.withPrivate(run)),
  ]);
  const cores = distinct([...tight, ...tight.map((cluster) => grower.withSharedState(cluster))]);
  const wide = cores.flatMap((core) => [
    grower.withConsumers(core),
    grower.withDependents(core, true),
    grower.withDependents(core, false),
  ]);
  return distinct([...cores, ...wide]).filter((cluster) => cluster.some(({ hooks }) => hooks.length > 0));
}

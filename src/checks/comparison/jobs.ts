import { bindsForReading } from '../../../codemods/refactorings/hoist-constant/sharing.js';
import { contains, isFunction, type Node } from '../../../codemods/syntax/ast.js';
import { lastName } from '../../../codemods/syntax/function-name.js';
import { lineAt } from '../../../codemods/syntax/lines.js';
import { scopesOf } from '../../../codemods/syntax/scopes.js';
import type { Source } from '../../../codemods/syntax/source.js';
import { ancestorsOf } from '../../../codemods/syntax/walk.js';
import { changedLines } from '../../project/workspace/changed-lines.js';
import { changedClosures, type ClosurePair } from './changes/closures.js';
import {
  declarationsOf,
  isPrivateMember,
  isState,
  mentionsOf,
  walkCode,
  withoutCasts,
  type Declaration,
} from './changes/declarations.js';
import { takesOtherArguments, type Pairing, type Subject } from './changes/pairing.js';
import { withExamples, type Example } from './inputs/examples.js';
import { poolOf } from './inputs/pool.js';
import { hasTypes } from './inputs/typing.js';
import { probedNodeAt, type Probes } from './instrument.js';
import type { Job, Side, Sides } from './sandbox/protocol.js';

/** A changed line, and the probe that shows it ran. */
export interface Goal {
  readonly path: string;
  readonly line: number;
  readonly probe: number;
}

/** One way to reach a function's changed lines. */
export interface Approach extends Pick<Job, 'name' | 'mode' | 'entries'> {
  /** Whether a difference found this way is one that callers could meet. */
  readonly isConclusive: boolean;
  /** The code that it can reach, where that is not the whole function. */
  readonly within?: Sides<Node>;
}

const MOST_COMPANIONS = 8;
const TABLES = new Set(['ObjectExpression', 'ArrayExpression']);
const MUTABLE = new Set([...TABLES, 'NewExpression', 'CallExpression']);

function nodesIn(declarations: readonly Declaration[], test: (node: Node) => boolean): Node[] {
  const found: Node[] = [];
  for (const root of declarations.flatMap(({ nodes }) => nodes))
    walkCode(root, (node) => void (test(node) && found.push(node)));
  return found;
}

/** A table of the module's own that is only looked into. */
function isOnlyRead({ source, isPublic, nodes: [node] }: Declaration): boolean {
  if (isPublic || node?.type !== 'VariableDeclarator' || !node.init) return false;
  if (!TABLES.has(withoutCasts(node.init).type)) return false;
  scopesOf(source);
  return bindsForReading(source, node.id, [node.init]);
}

/** A pattern keeps the place of its last match, and an object may be changed through another name. */
function mayChange(declaration: Declaration): boolean {
  if (declaration.kind !== 'value') return false;
  const isMutable = (node: Node): boolean =>
    MUTABLE.has(node.type) || (node.type === 'Literal' && 'regex' in node && /[gy]/.test(node.regex.flags));
  const parts = nodesIn([declaration], isMutable);
  const isTable = parts.every(({ type }) => TABLES.has(type));
  return isState(declaration) || (parts.length > 0 && !(isTable && isOnlyRead(declaration)));
}

function linesOf(source: Source, { range }: Node): number[] {
  const first = lineAt(source, range[0]);
  return Array.from({ length: lineAt(source, range[1]) - first + 1 }, (_, index) => first + index);
}

function landmarksOf({ source, nodes }: Declaration, probes: Probes): number[] {
  const probed = nodes
    .flatMap((node) => linesOf(source, node))
    .flatMap((line) => probedNodeAt(source, line) ?? []);
  return probed.map((node) => probes.idOf(source, node));
}

/** The part of `parent` that decides whether `child` runs. */
function deciderOf(parent: Node, child: Node): Node | undefined {
  if (parent.type === 'SwitchStatement') return parent.discriminant;
  if (parent.type === 'LogicalExpression') return parent.right === child ? parent.left : undefined;
  return ('test' in parent && parent.test !== child && parent.test) || undefined;
}

/** The variables and fields in the conditions around a node. */
function guardsOf(node: Node): string[] {
  const names: string[] = [];
  for (const child of [node, ...ancestorsOf(node)]) {
    const decider = child.parent && deciderOf(child.parent, child);
    if (decider) walkCode(decider, (part) => void (part.type === 'Identifier' && names.push(part.name)));
  }
  return names;
}

function fieldsOfThis(declarations: readonly Declaration[]): Set<string> {
  const reads = nodesIn(
    declarations,
    (node) => node.type === 'MemberExpression' && node.object.type === 'ThisExpression',
  );
  const methods = new Set(declarations.flatMap(({ fn, binds }) => (fn ? binds : [])));
  return new Set(reads.map((node) => lastName(node) ?? '').filter((name) => !methods.has(`.${name}`)));
}

function stateHooksOf(declarations: readonly Declaration[]): string {
  const isHook = (node: Node): boolean =>
    node.type === 'CallExpression' && /^use(State|Reducer|Ref)$/.test(lastName(node) ?? '');
  const nameOf = ({ parent }: Node): unknown => {
    const id = parent?.type === 'VariableDeclarator' ? parent.id : undefined;
    return lastName(id?.type === 'ArrayPattern' ? id.elements[0] : id);
  };
  return nodesIn(declarations, isHook).map(nameOf).sort().join();
}

/** The names of instance members that callers cannot rely on: private ones, and those that only one version has. */
export function hiddenMembers(pairing: Pairing): string[] {
  const { before, after } = pairing.all;
  const isPrivate = (node: Node): boolean => node.type === 'TSParameterProperty' && isPrivateMember(node);
  const properties = nodesIn([...before, ...after], isPrivate).map((node) => {
    const parameter = node.type === 'TSParameterProperty' ? node.parameter : node;
    return lastName(parameter.type === 'AssignmentPattern' ? parameter.left : parameter) ?? '';
  });
  const members = [...before, ...after].filter((member) => {
    const partner = pairing.partnerOf(member);
    const isReshaped =
      !partner ||
      partner.name !== member.name ||
      (before.includes(member) && takesOtherArguments(member.fn, partner.fn));
    return member.kind === 'member' && (!member.isPublic || (isReshaped && !pairing.isStillOffered(member)));
  });
  const [old, now] = [fieldsOfThis(before), fieldsOfThis(after)];
  const fields = [...old, ...now].filter((name) => name.startsWith('_') || old.has(name) !== now.has(name));
  return [
    ...new Set([
      ...properties,
      ...members.flatMap(({ binds }) => binds.map((word) => word.slice(1))),
      ...fields,
    ]),
  ];
}

/** What there is to run for one function: its changed lines, and the ways to reach them, most natural first. */
export class Routes {
  readonly closures: readonly ClosurePair[];
  private readonly parts: Sides<readonly Declaration[]>;
  private readonly pairs: readonly Sides<Declaration>[];

  constructor(
    readonly subject: Subject,
    private readonly pairing: Pairing,
  ) {
    const { before, after, helpers } = subject;
    this.parts = { before: [before, ...helpers.before], after: [after, ...helpers.after] };
    this.pairs = this.parts.after.flatMap((now) => {
      const old = pairing.partnerOf(now);
      return old ? [{ before: old, after: now }] : [];
    });
    this.closures = this.pairs.flatMap(changedClosures);
  }

  goals(side: Side, probes: Probes): Goal[] {
    return this.parts[side].flatMap((part) => {
      const { source } = part;
      return [...new Set(this.changedLinesOf(part, side))].flatMap((line) => {
        const node = probedNodeAt(source, line);
        return node ? [{ path: source.path, line, probe: probes.idOf(source, node) }] : [];
      });
    });
  }

  approaches(): Approach[] {
    const { subject } = this;
    const own = this.natural(subject, subject.standsAlone);
    const hooks = stateHooksOf(this.parts.before);
    const hasSameHooks = hooks !== '' && hooks === stateHooksOf(this.parts.after) && own.mode === 'public';
    const helpers = this.pairs
      .slice(1)
      .filter(({ before, after }) => before.fn && !takesOtherArguments(before.fn, after.fn));
    const closures = this.closures.map(({ name, key, before, after, standsAlone }): Approach => {
      const entries = {
        before: { path: before.source.path, expression: key },
        after: { path: after.source.path, expression: key },
      };
      return {
        name,
        mode: 'closure',
        entries,
        isConclusive: standsAlone,
        within: { before: before.fn, after: after.fn },
      };
    });
    return [
      own,
      // Hooks are told apart by their order, which holds only while they stay in one function.
      ...(hasSameHooks
        ? [
            {
              ...own,
              mode: 'state' as const,
              isConclusive: own.isConclusive && stateHooksOf([subject.after]) === hooks,
            },
          ]
        : []),
      ...(subject.after.kind === 'member'
        ? this.direct(subject, subject.standsAlone && this.usesSameFields())
        : []),
      ...helpers.flatMap((pair) => this.direct(pair, false)),
      ...closures,
    ];
  }

  /** What every job for this function has in common. */
  setting(
    probes: Probes,
    goals: readonly Goal[],
    calls: readonly Example[],
  ): Omit<Job, keyof Approach | 'hidden'> {
    const { before, after } = this.subject;
    const reached = (['before', 'after'] as const).flatMap((side) => {
      const start = this.subject[side];
      const siblings = declarationsOf(start.source).filter(
        ({ owner }) => owner !== undefined && owner === start.owner,
      );
      return [start, ...siblings, ...this.pairing.reachedFrom(start, side, () => true)];
    });
    const functions = nodesIn(
      this.parts.before.filter(({ source }) => source === before.source),
      isFunction,
    );
    const isNearGoal = (fn: Node): boolean =>
      goals.some(({ probe }) => {
        const place = probes.placeOf(probe);
        return place.source === before.source && contains(fn.range, place.node.range);
      });
    const focus =
      functions.some(isNearGoal) && before.kind !== 'member' ? functions.filter(isNearGoal) : functions;
    return {
      landmarks: [
        ...new Set([...this.parts.before, ...this.parts.after].flatMap((part) => landmarksOf(part, probes))),
      ],
      keepsState: reached.some(mayChange),
      companions: this.companionsOf(before, after),
      goals: [...new Set(goals.map(({ probe }) => probe))],
      guards: goals.map(({ probe }) => ({ probe, names: guardsOf(probes.placeOf(probe).node) })),
      focus: focus.map((fn) => probes.idOf(before.source, fn)),
      catches:
        nodesIn([...this.parts.before, ...this.parts.after], ({ type }) => type === 'TryStatement').length >
        0,
      pool: withExamples(poolOf([...new Set(reached)].flatMap(({ nodes }) => nodes)), calls),
      examples: before.fn && {
        probe: probes.idOf(before.source, before.fn),
        calls,
        mayVary: !hasTypes(before.source),
      },
    };
  }

  private changedLinesOf(part: Declaration, side: Side): number[] {
    const { source, nodes } = part;
    const all = nodes.flatMap((node) => linesOf(source, node));
    const partner = this.pairing.partnerOf(part);
    if (!partner) return all;
    const textOf = (declaration: Declaration): string => {
      const lines = declaration.source.text.split(/\r\n|[\n\r\u2028\u2029]/);
      return declaration.nodes
        .flatMap((node) => linesOf(declaration.source, node))
        .map((line) => lines[line - 1])
        .join('\n');
    };
    const { added } = changedLines(textOf(partner), textOf(part));
    const words = side === 'after' ? this.pairing.changedWords(part) : [];
    const uses = words
      .flatMap((word) => mentionsOf(part).get(word) ?? [])
      .map(({ range }) => lineAt(source, range[0]));
    return [...added.flatMap((index) => all[index - 1] ?? []), ...uses];
  }

  /** As its callers reach it: a member through its class. */
  private natural(pair: Sides<Declaration>, isConclusive: boolean): Approach {
    const wholeOf = (part: Declaration): Declaration =>
      declarationsOf(part.source).find(({ name }) => name === part.owner) ?? part;
    const [before, after] = [wholeOf(pair.before), wholeOf(pair.after)];
    const constructorOf = ({ source, name, fn }: Declaration): Declaration['fn'] =>
      declarationsOf(source).find((member) => member.name === `${name}.constructor`)?.fn ?? fn;
    const isRebuilt =
      after !== pair.after && takesOtherArguments(constructorOf(before), constructorOf(after));
    const mode = after.kind === 'statements' ? 'load' : 'public';
    return {
      name: after.name,
      mode,
      entries: entriesOf({ before, after }),
      isConclusive: isConclusive && !(isRebuilt && constructorOf(before)),
    };
  }

  private direct(pair: Sides<Declaration>, isConclusive: boolean): Approach[] {
    const { before, after } = pair;
    if (!before.fn || !after.fn || [before, after].some(({ expression }) => expression === 'undefined'))
      return [];
    const isMethod = after.kind === 'member';
    const name = isMethod ? after.name.replace(after.owner ?? '', 'this') : after.name;
    return [{ name, mode: isMethod ? 'method' : 'public', entries: entriesOf(pair), isConclusive }];
  }

  /** Then it cannot have come to lean on what holds between the fields. */
  private usesSameFields(): boolean {
    const old = fieldsOfThis(this.parts.before);
    const hasOtherData = this.parts.after.some(({ kind, fn }) => kind === 'member' && !fn);
    return !hasOtherData && [...fieldsOfThis(this.parts.after)].every((name) => old.has(name));
  }

  /** The exported functions that use a variable of the module that it uses too. */
  private companionsOf(before: Declaration, after: Declaration): string[] {
    const stateOf = (start: Declaration): Declaration[] =>
      this.pairing.reachedFrom(start, 'before', () => true).filter(isState);
    const state = new Set(stateOf(before));
    const shares = (other: Declaration): boolean => {
      const partner = this.pairing.partnerOf(other);
      const isAlike =
        partner?.source === after.source &&
        partner.expression === other.expression &&
        !takesOtherArguments(other.fn, partner.fn);
      return (
        isAlike &&
        other.kind === 'function' &&
        other.isPublic &&
        stateOf(other).some((used) => state.has(used))
      );
    };
    const others = state.size > 0 ? declarationsOf(before.source).filter(shares) : [];
    return others.slice(0, MOST_COMPANIONS).map(({ expression }) => expression);
  }
}

function entriesOf({ before, after }: Sides<Declaration>): Job['entries'] {
  return {
    before: { path: before.source.path, expression: before.expression },
    after: { path: after.source.path, expression: after.expression },
  };
}

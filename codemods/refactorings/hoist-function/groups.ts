import { setOf } from '../../engine/naming/vocabulary.js';
import { wordsOf } from '../../engine/naming/words.js';
import { contains, type Range } from '../../syntax/ast.js';
import { statementsOf } from '../../syntax/flow/jumps.js';
import { isComponent, lastName } from '../../syntax/function-name.js';
import { codeLines } from '../../syntax/lines.js';
import { pathOf } from '../../syntax/paths.js';
import { closuresIn, type Closure } from './closures.js';
import { addedParameters, capturedBy, planHoist, type Hoist, type Setting, type Sharing } from './plan.js';
import type { HoistReason } from './refusals.js';

/** Below this many lines a callback reads best where it is. */
const SUBSTANTIAL = 7;
/** Functions that begin with one of these need have nothing else in common. */
const COMMON_VERBS = setOf('get handle has is on set');

export interface Group {
  /** The closures that are to move. Those that they call may come along. */
  readonly seeds: readonly Closure[];
  readonly outcome: Hoist | HoistReason;
  /** Alike closures that this group leaves behind. */
  readonly twins: readonly Closure[];
}

/** What the handlers in one table have in common: their object and whether they answer events, or the method that registers them. */
function familyOf({ fn: { parent }, declaration }: Closure): string | undefined {
  if (declaration) return undefined;
  if (parent.type === 'Property')
    return `${parent.parent.range[0]} ${/^on[A-Z]/.test(lastName(parent.key) ?? '')}`;
  const isLabelled =
    parent.type === 'CallExpression' && parent.arguments[0]?.type !== 'ArrowFunctionExpression';
  if (!isLabelled || parent.arguments.length < 2 || parent.callee.type !== 'MemberExpression')
    return undefined;
  return parent.callee.object.type === 'Identifier' ? parent.callee.object.name : lastName(parent.callee);
}

/** `convertName` and `convertNode` are a set. One that would need more parameters to leave is better off with the others. */
function namesakesOf(seed: Closure, outcome: Group['outcome'], closures: readonly Closure[]): Closure[] {
  const verbOf = ({ declaration }: Closure): string | undefined => wordsOf(declaration?.variable.name)[0];
  const verb = verbOf(seed);
  if (typeof outcome === 'string' || !verb || COMMON_VERBS.has(verb)) return [];
  const isBeside = ({ declaration }: Closure): boolean =>
    declaration?.statement.parent === seed.declaration?.statement.parent;
  const needsMore = outcome.lifts.some((lift) => addedParameters(lift) > 0);
  return needsMore ? closures.filter((other) => verbOf(other) === verb && isBeside(other)) : [];
}

/** A body that is one call with plain arguments would leave a call just like it behind. */
function onlyForwards({ fn: { body } }: Closure): boolean {
  const [statement, other] = statementsOf(body) ?? [];
  const returned = statement?.type === 'ReturnStatement' ? statement.argument : body;
  const value = statement?.type === 'ExpressionStatement' ? statement.expression : returned;
  const call = value?.type === 'AwaitExpression' ? value.argument : value;
  return (
    !other &&
    call?.type === 'CallExpression' &&
    [call.callee, ...call.arguments].every((each) => pathOf(each))
  );
}

function outermost(closures: readonly Closure[]): Closure[] {
  return closures.filter(
    (closure) => !closures.some((other) => other !== closure && contains(other.fn.range, closure.fn.range)),
  );
}

export class Groups {
  private readonly closures: readonly Closure[];

  constructor(private readonly setting: Setting) {
    this.closures = closuresIn(setting.source, setting.holder);
  }

  /** With `only`, just those that start with the closure in that range. */
  *list(only: Range | undefined): Generator<Group> {
    const seeds = this.closures.filter(
      (closure) => closure.declaration ?? (this.isSubstantial(closure) && !onlyForwards(closure)),
    );
    const families = new Set<string | undefined>([undefined]);
    const stuck: Closure[] = [];
    for (const seed of seeds) {
      const family = familyOf(seed);
      const members = family ? outermost(seeds.filter((other) => familyOf(other) === family)) : [];
      if (only && !contains(only, seed.fn.range)) continue;
      const outcome = this.plan([seed], 'none');
      if (typeof outcome === 'string' && this.isSubstantial(seed)) stuck.push(seed);
      yield {
        seeds: [seed],
        outcome,
        twins: [...members, ...namesakesOf(seed, outcome, seeds)].filter(
          (other) => other !== seed && this.isAlike(seed, other),
        ),
      };
      if (families.has(family) || members.length < 2) continue;
      families.add(family);
      yield { seeds: members, outcome: this.plan(members, 'none'), twins: [] };
    }
    yield* this.sharingGroups(seeds, stuck, 'changing');
    // A component's values travel as props, to another component.
    if (!isComponent(this.setting.holder)) yield* this.sharingGroups(seeds, stuck, 'all');
  }

  private lines({ fn }: Closure): number {
    return codeLines(this.setting.source, fn.range);
  }

  private isSubstantial(closure: Closure): boolean {
    return this.lines(closure) >= SUBSTANTIAL;
  }

  private isAlike(closure: Closure, other: Closure): boolean {
    return this.lines(other) * 2 > this.lines(closure);
  }

  /** Where one object frees closures that could not leave alone, all that would use it go together. */
  private *sharingGroups(
    all: readonly Closure[],
    stuck: readonly Closure[],
    sharing: Sharing,
  ): Generator<Group> {
    if (stuck.length === 0) return;
    const users = all.filter((closure) => {
      const outcome = this.isSubstantial(closure) ? this.plan([closure], sharing) : 'too-many-inputs';
      return typeof outcome !== 'string' && outcome.state !== undefined;
    });
    const seeds = outermost(users);
    const first = seeds.find((seed) => stuck.includes(seed));
    if (first)
      yield { seeds: [...new Set([first, ...seeds])], outcome: this.plan(seeds, sharing), twins: [] };
  }

  /** The seeds and the declared closures that they use, apart from those in `staying`. */
  private withCallees(seeds: readonly Closure[], staying: readonly Closure[]): Closure[] {
    const group = new Set(seeds);
    for (const closure of group) {
      const captured = capturedBy(this.setting.source, closure);
      const callees = this.closures.filter(
        (other) =>
          other.declaration && captured.includes(other.declaration.variable) && !staying.includes(other),
      );
      for (const callee of callees)
        if (!seeds.some(({ fn }) => contains(callee.fn.range, fn.range))) group.add(callee);
    }
    return this.closures.filter((closure) => group.has(closure));
  }

  /** A function that cannot come along is passed as a value. */
  private plan(seeds: readonly Closure[], sharing: Sharing): Hoist | HoistReason {
    const attempt = (group: readonly Closure[]): Hoist | HoistReason =>
      outermost(group).length === group.length ? planHoist(this.setting, group, sharing) : 'name-in-use';
    const whole = this.withCallees(seeds, []);
    const first = attempt(whole);
    if (typeof first !== 'string' || whole.length === seeds.length) return first;
    const staying = whole.filter(
      (callee) => !seeds.includes(callee) && typeof attempt(this.withCallees([callee], [])) === 'string',
    );
    const second = staying.length > 0 ? attempt(this.withCallees(seeds, staying)) : first;
    return typeof second === 'string' ? attempt(seeds) : second;
  }
}

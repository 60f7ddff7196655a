import type { PlannedProperty, RequestPlan } from '../../artifacts.js';
import type { Machine } from './commands.js';
import { unqualified, type Definition, type Module } from './modules.js';
import { definitionsOf, isSameDefinition, type Spec } from './spec.js';

/** Where a property is tried, and the expression that is handed to Quint as an invariant there. */
export interface Trial {
  readonly machine: Machine;
  readonly expression: string;
}

const USUAL = { init: ['init', 'Init'], step: ['step', 'Step', 'next', 'Next'] };

export function isNamedBy({ name }: PlannedProperty, definition: Definition): boolean {
  return unqualified(name) === definition.name;
}

/** A use in a test does not count: properties are used there too. */
function isUnused(spec: Spec, { name }: Definition): boolean {
  return !definitionsOf(spec).some(({ role, uses }) => role !== 'run' && uses.has(name));
}

/** Declared as a property, or a predicate that nothing else uses, which can only be meant as one. */
export function isProperty(spec: Spec, definition: Definition): boolean {
  const { role } = definition;
  if (role === 'invariant' || role === 'observation') return true;
  return (role === 'predicate' || role === 'temporal') && isUnused(spec, definition);
}

export function namesakeIn(spec: Spec, definition: Definition): Definition | undefined {
  const all = definitionsOf(spec);
  return (
    all.find((other) => isSameDefinition(other, definition)) ??
    all.find(({ name }) => name === definition.name)
  );
}

/** Named as Quint expects. A new run that nothing uses counts too, or it would pass without ever running. */
export function isTest(definition: Definition, spec: Spec, before: Spec): boolean {
  const { name, role } = definition;
  if (name.endsWith('Test')) return role !== 'other';
  return (
    role === 'run' &&
    !namesakeIn(before, definition) &&
    !definitionsOf(spec).some(({ uses }) => uses.has(name))
  );
}

function aliasesIn(main: Module, definition: Definition): string[] {
  return [...main.visible].flatMap(([alias, other]) => (isSameDefinition(other, definition) ? [alias] : []));
}

/** Its own module if that can run; else each that instantiates it; else any, since it may need no constant. */
function bestOf<Place>(
  definition: Definition,
  places: readonly Place[],
  mainOf: (place: Place) => Module,
): Place[] {
  const instantiated = places.filter((place) => mainOf(place).isInstantiated);
  const own = instantiated.filter((place) => mainOf(place).definitions.includes(definition));
  return [own, instantiated].find((best) => best.length > 0) ?? places.slice(0, 1);
}

export function mainsOfTest({ modules }: Spec, test: Definition): Module[] {
  const seeing = modules.filter((main) => aliasesIn(main, test).length > 0);
  return bestOf(test, seeing, (main) => main);
}

/** The module's own action, or else that of the instance which the property comes from. */
function actionFor(main: Module, alias: string, names: readonly string[]): string | undefined {
  const qualifier = alias.slice(0, -unqualified(alias).length);
  const candidates = [...names, ...names.map((name) => qualifier + name)];
  return candidates.find((name) => main.visible.get(name)?.role === 'action');
}

export function trialsOf({ modules }: Spec, definition: Definition, planned?: PlannedProperty): Trial[] {
  const mains = modules.filter(({ name }) => name === (planned?.main ?? name));
  const trials = mains.flatMap((main) =>
    aliasesIn(main, definition).flatMap((alias) => {
      const init = actionFor(main, alias, planned?.init ? [planned.init] : USUAL.init);
      const step = actionFor(main, alias, planned?.step ? [planned.step] : USUAL.step);
      // An observation states what is to be reached, where a witness denies it.
      const expression = definition.role === 'observation' ? `not(${alias})` : alias;
      return init && step ? [{ machine: { main, init, step }, expression }] : [];
    }),
  );
  return bestOf(definition, trials, ({ machine }) => machine.main);
}

/** Tests and properties that the draft has changed or dropped without the plan's saying so. */
export function findWeakened(before: Spec, after: Spec, { changes, properties }: RequestPlan): string[] {
  const isGuarded = (old: Definition): boolean =>
    isTest(old, before, before) ||
    isProperty(before, old) ||
    properties.some((named) => isNamedBy(named, old));
  const isPlanned = ({ name, file }: Definition): boolean =>
    changes.some((change) =>
      change.symbol === null ? change.action === 'REMOVE' && change.file === file : change.symbol === name,
    );
  return definitionsOf(before)
    .filter((old) => before.affected.includes(old.file) && isGuarded(old) && !isPlanned(old))
    .filter((old) => namesakeIn(after, old)?.body !== old.body)
    .map(({ name, file }) => `${name} in ${file} is a test or a property, and the plan does not change it.`);
}

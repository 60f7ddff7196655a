import type { PlannedProperty } from '../../artifacts.js';
import type { Problem, Property, Result } from './examination.js';
import type { Definition, Role } from './modules.js';
import { isNamedBy, isProperty, isTest, namesakeIn, trialsOf, type Trial } from './properties.js';
import { definitionsOf, type Spec } from './spec.js';

export type Kinds = ReadonlyMap<Definition, Property['kind'] | undefined>;

interface Selection {
  readonly properties: Property[];
  /** For those that cannot even be tried. */
  readonly untried: Result[];
}

interface Candidates {
  readonly spec: Spec;
  readonly before: Spec;
  readonly planned: readonly PlannedProperty[];
  /** The verifier's. It cannot add to the plan, so the predicates there are taken for helpers. */
  readonly addedTests: readonly string[];
  /** Tells what predicates of the originals were. */
  classify(predicates: readonly Definition[]): Promise<Kinds>;
}

const DECLARED: Partial<Record<Role, Property['kind']>> = { invariant: 'invariant', observation: 'witness' };

const NO_DEFINITION = 'No specification that is changed, or that imports a changed one, defines it.';
const NO_MACHINE =
  'No module that sees it has an init and a step action. The plan can name others, or a test file can add them.';
const NO_KIND = 'The plan does not say whether it is an invariant or a witness.';
const TEMPORAL = 'A temporal property needs `quint verify`, which a request does not run.';

export function notRun(
  { kind, name }: Pick<Result, 'kind'> & { readonly name: string },
  type: Problem['type'],
  why: string,
): Result {
  return { kind, problems: [{ type, description: `The ${kind} ${name} did not run.`, evidence: why }] };
}

export function affectedTrials(spec: Spec, definition: Definition): Trial[] {
  return trialsOf(spec, definition).filter(({ machine }) => spec.affected.includes(machine.main.file));
}

function isLeftOut(definition: Definition, { spec, before, planned, addedTests }: Candidates): boolean {
  const { role, file } = definition;
  const old = namesakeIn(before, definition);
  if (planned.some((property) => isNamedBy(property, definition)) || isTest(definition, spec, before))
    return false;
  if (role === 'temporal' ? old?.body === definition.body : role === 'predicate' && addedTests.includes(file))
    return false;
  const isMeant = isProperty(spec, definition) || (old !== undefined && isProperty(before, old));
  return isMeant && (spec.affected.includes(file) || affectedTrials(spec, definition).length > 0);
}

/** A witness that only an instance of the verifier's own making reaches says nothing of the others. */
function withoutShortcuts(property: Property, { addedTests }: Candidates): Property {
  const trials = property.trials.filter(({ machine }) => !addedTests.includes(machine.main.file));
  return property.kind === 'witness' && trials.length > 0 ? { ...property, trials } : property;
}

/** The properties that the plan names, and those that it leaves out. */
export async function selectProperties(candidates: Candidates): Promise<Selection> {
  const { spec, before, planned } = candidates;
  const { properties, untried }: Selection = { properties: [], untried: [] };
  for (const property of planned) {
    const named = definitionsOf(spec).filter((definition) => isNamedBy(property, definition));
    const trials = named.flatMap((definition) => trialsOf(spec, definition, property));
    if (trials.length > 0) properties.push({ ...property, trials });
    else untried.push(notRun(property, 'bug', named.length > 0 ? NO_MACHINE : NO_DEFINITION));
  }
  const others = definitionsOf(spec).filter((definition) => isLeftOut(definition, candidates));
  const predicates = others.filter(({ role }) => role === 'predicate');
  const kinds = await candidates.classify(
    predicates.flatMap((predicate) => namesakeIn(before, predicate) ?? []),
  );
  for (const definition of others) {
    const { name, role } = definition;
    const kind = DECLARED[role] ?? kinds.get(namesakeIn(before, definition) ?? definition);
    const trials = affectedTrials(spec, definition);
    const subject = { name, kind: kind ?? 'property' } as const;
    if (role === 'temporal') untried.push(notRun(subject, 'coverage_gap', TEMPORAL));
    else if (trials.length === 0) untried.push(notRun(subject, 'coverage_gap', NO_MACHINE));
    else if (kind) properties.push({ name, kind, trials });
    else untried.push(notRun(subject, 'bug', NO_KIND));
  }
  return { properties: properties.map((property) => withoutShortcuts(property, candidates)), untried };
}

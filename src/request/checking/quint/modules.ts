import { z } from 'zod';

/** "predicate": a boolean of the state, which only the plan or a trial can tell for an invariant or a witness. */
export type Role = 'run' | 'action' | 'invariant' | 'observation' | 'temporal' | 'predicate' | 'other';

export interface Definition {
  readonly file: string;
  readonly module: string;
  readonly name: string;
  readonly role: Role;
  /** The same for two definitions that differ only in layout and comments. */
  readonly body: string;
  /** The names in its body, without their qualifiers. */
  readonly uses: ReadonlySet<string>;
}

export interface Module {
  readonly name: string;
  readonly file: string;
  /** False while a constant lacks its value. */
  readonly isInstantiated: boolean;
  readonly definitions: readonly Definition[];
  /** By the name that each goes by in this module, such as `Small::noOverdraft`. */
  readonly visible: ReadonlyMap<string, Definition>;
}

const declarationSchema = z.object({
  id: z.number(),
  kind: z.string(),
  name: z.string().default(''),
  qualifier: z.string().optional(),
  expr: z.unknown().optional(),
  protoName: z.string().default(''),
  defName: z.string().optional(),
  qualifiedName: z.string().optional(),
});
type Declaration = z.infer<typeof declarationSchema>;

/** What we read of the file that `quint typecheck --out` writes. */
export const analysedSchema = z.object({
  modules: z.array(z.object({ name: z.string(), declarations: z.array(declarationSchema) })),
  types: z.record(z.string(), z.object({ type: z.object({ kind: z.string() }) })),
});
type Analysed = z.infer<typeof analysedSchema>;

const ROLES: Partial<Record<string, Role>> = {
  run: 'run',
  action: 'action',
  invariant: 'invariant',
  observation: 'observation',
  temporal: 'temporal',
  val: 'predicate',
  def: 'predicate',
};

export function unqualified(name: string): string {
  return name.replace(/^.*::/, '');
}

function describe(
  { id, name, qualifier = '', expr }: Declaration,
  types: Analysed['types'],
): Omit<Definition, 'file' | 'module'> {
  const uses = new Set<string>();
  const body = JSON.stringify([qualifier, expr], (key, value: unknown) => {
    if ((key === 'name' || key === 'opcode') && typeof value === 'string') uses.add(unqualified(value));
    return key === 'id' || key === 'doc' ? undefined : value;
  });
  // One with parameters has the type of an operator.
  const role = (types[id]?.type.kind === 'bool' && ROLES[qualifier]) || 'other';
  return { name, role, body, uses };
}

/** What a module, or an instance under its name, offers to those who import it. */
interface Offer {
  readonly isInstantiated: boolean;
  readonly names: ReadonlyMap<string, Definition>;
}

function namesFrom({ names }: Offer, link: Declaration): [string, Definition][] {
  const { kind, protoName, defName, qualifiedName } = link;
  if (defName) return [...names].filter(([name]) => defName === '*' || name === defName);
  const qualifier = kind === 'instance' ? qualifiedName : (qualifiedName ?? protoName);
  return [...names].map(([name, definition]) => [qualifier ? `${qualifier}::${name}` : name, definition]);
}

/** As in Quint, what a module imports is not passed on unless it also exports it. */
function link(
  name: string,
  definitions: readonly Definition[],
  declarations: readonly Declaration[],
  offers: Map<string, Offer>,
): Pick<Module, 'visible' | 'isInstantiated'> {
  const own = definitions.map((definition) => [definition.name, definition] as const);
  const [visible, exported] = [new Map(own), new Map(own)];
  let isInstantiated = !declarations.some(({ kind }) => kind === 'const');
  for (const declaration of declarations) {
    const { kind, protoName, qualifiedName } = declaration;
    const proto = offers.get(protoName);
    if (!proto) continue;
    const offer = kind === 'instance' ? { ...proto, isInstantiated: true } : proto;
    if (qualifiedName) offers.set(qualifiedName, offer);
    if (kind === 'import') isInstantiated &&= offer.isInstantiated;
    for (const [alias, definition] of namesFrom(offer, declaration))
      (kind === 'export' ? exported : visible).set(alias, definition);
  }
  offers.set(name, { isInstantiated, names: exported });
  return { visible, isInstantiated };
}

/** Quint lists each module after those that it imports. */
export function modulesOf({ modules, types }: Analysed, fileOf: (module: string) => string): Module[] {
  const offers = new Map<string, Offer>();
  return modules.map(({ name, declarations }) => {
    const file = fileOf(name);
    const definitions = declarations
      .filter(({ kind }) => kind === 'def')
      .map((declaration) => ({ file, module: name, ...describe(declaration, types) }));
    return { name, file, definitions, ...link(name, definitions, declarations, offers) };
  });
}

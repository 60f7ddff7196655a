import { contains, type Node } from '../../syntax/ast.js';
import { isOnlyTested } from '../../syntax/flow/truthiness.js';
import { lastName } from '../../syntax/function-name.js';
import { isCallee } from '../../syntax/paths.js';
import type { Variable } from '../../syntax/scopes.js';
import { isTypeScript } from '../../syntax/source.js';
import type { Edit } from '../../syntax/edit/edits.js';
import { inline } from '../../syntax/edit/layout.js';
import { styleOf } from '../../syntax/edit/style.js';
import { freeLocalName } from '../naming/fresh.js';
import { lowerFirst, wordsOf } from '../naming/words.js';
import type { Conventions } from '../contract.js';
import type { TypeImport, WrittenType } from '../type-oracle.js';
import { declaratorOf } from '../region/declarations.js';
import { thisBinder } from '../region/home.js';
import { dependencyEdits } from '../region/hook-dependencies.js';
import { MAX_PARAMETERS, type Region } from '../region/region.js';
import { isJumpRepeated } from '../region/shape.js';
import { needsStrictMode } from '../region/strictness.js';
import type { Role } from '../region/variables.js';
import { frameworkOf } from '../../syntax/sfc/scripts.js';
import { habitOf } from './parameter-habits.js';

export interface Parameter {
  readonly name: string;
  /** What this call passes. */
  readonly argument: string;
  readonly type?: string;
  /** The node whose type the parameter has. */
  readonly typedBy?: Node;
}

/** Inputs that travel as one destructured object, beside the others. */
export interface Group {
  readonly inputs: readonly string[];
  readonly type: WrittenType | undefined;
}

/** A variable that the helper hands back. */
export interface Result {
  /** Its name in the helper, and its name at this call. */
  readonly key: string;
  readonly name: string;
  /** How this call declares it; undefined when it is declared already. */
  readonly declare: 'const' | 'let' | 'var' | undefined;
  readonly type?: string;
  /** This call adds it to the end of the variable, which is a string or an array. */
  readonly appended?: 'text' | 'items';
}

/** Everything that the helper's text and one call of it are rendered from. */
export interface Helper {
  readonly region: Region;
  readonly name: string;
  /** How the helper gets its `this`, where it needs one. */
  readonly receiver: 'method' | 'call' | undefined;
  readonly parameters: readonly Parameter[];
  /** More parameters than this travel as one destructured object. */
  readonly maxParameters: number;
  readonly conventions: Conventions;
  readonly results: readonly Result[];
  /** Hand the results back in an object even if there is only one. */
  readonly wrapped?: boolean;
  /** Statements that come before the moved code. */
  readonly prelude?: readonly string[];
  /** Changes to the moved code. */
  readonly replacements: readonly Edit[];
  /** "jsdoc" for JavaScript that the compiler checks. */
  readonly typing: 'none' | 'typescript' | 'jsdoc';
  readonly typeParameters: readonly string[];
  readonly typeArguments: readonly string[];
  readonly returnType?: string;
  /** The named type of the object that bundled parameters travel in. */
  readonly bundleType?: string;
  /** For variables that the helper declares anew. */
  readonly localTypes: ReadonlyMap<string, string>;
  readonly imports: readonly TypeImport[];
  /** Local type declarations that move out of the function. */
  readonly hoistedTypes: readonly Node[];
  /** Local aliases that only the moved code used, and that it now spells out. */
  readonly unusedAliases?: readonly Node[];
  /** Types to write on declarations that stay behind. */
  readonly annotations?: readonly Edit[];
}

function resultOf(
  { variable, declaredInside, declaredOutside, writtenOutside, isDeclaredByCall }: Role,
  region: Region,
): Result {
  const { name } = variable;
  if (!isDeclaredByCall && (!declaredInside || declaredOutside))
    return { key: name, name, declare: undefined };
  const declaration = variable.defs[0]?.parent;
  const isVar =
    declaration?.type === 'VariableDeclaration' ? declaration.kind === 'var' : !styleOf(region.source).modern;
  if (isVar) return { key: name, name, declare: 'var' };
  return { key: name, name, declare: writtenOutside ? 'let' : 'const' };
}

/** `router` for a method of `Router.prototype`. */
function ownerOfThis({ first }: Region): string | undefined {
  const binder = thisBinder(first);
  const holder = binder?.parent;
  const target =
    holder?.type === 'AssignmentExpression' && holder.left.type === 'MemberExpression'
      ? holder.left.object
      : undefined;
  const viaPrototype =
    target?.type === 'MemberExpression' && lastName(target) === 'prototype'
      ? lastName(target.object)
      : undefined;
  const owner = viaPrototype ?? (binder?.type === 'FunctionDeclaration' ? binder.id?.name : undefined);
  return owner && /^[A-Z][a-z]/.test(owner) ? lowerFirst(owner) : undefined;
}

function nameForThis(region: Region): string {
  const wishes = [
    ownerOfThis(region) ?? customaryThis(region.source) ?? [],
    'self',
    'instance',
    'owner',
  ].flat();
  return freeLocalName(region.source, region.first, wishes);
}

/** What the file's framework calls `this` when it is passed. */
export function customaryThis({ path }: Region['source']): string | undefined {
  return frameworkOf(path) === 'vue' ? 'vm' : undefined;
}

/** The node that shows an input's type where the code starts: its first read, by preference outside closures. */
function firstRead({ variable }: Role, { range, container, scopes }: Region): Node | undefined {
  const inside = variable.references.filter(
    ({ identifier }) => identifier.range[0] >= range[0] && identifier.range[0] < range[1],
  );
  const direct = inside.find(({ from }) => from.variableScope === scopes.manager.acquire(container, true));
  return (direct ?? inside[0])?.identifier ?? declaratorOf(variable)?.id;
}

/** ES5 lacks destructured parameters, and a "use strict" of the helper's own forbids them. */
export function canDestructure({ source, nodes, home, scopes }: Region): boolean {
  return styleOf(source).modern && !needsStrictMode(nodes, home, scopes);
}

/** A lower limit is kept by destructuring. */
function parameterLimit(region: Region, { maxParameters }: Conventions): number {
  return maxParameters && canDestructure(region) ? Math.min(maxParameters, MAX_PARAMETERS) : MAX_PARAMETERS;
}

/** A draft without types; `withTypes` adds them. */
export function describeHelper(region: Region, name: string, conventions: Conventions = {}): Helper {
  const { roles, traits, home } = region;
  const parameters: Parameter[] = roles
    .filter((role) => role.input)
    .map((role) => ({
      name: role.variable.name,
      argument: role.variable.name,
      typedBy: firstRead(role, region),
    }));
  // Unless the helper ends the function, its caller is the one to `return this`.
  const isReturnedByCaller = ({ parent }: Node): boolean =>
    isJumpRepeated(region.shape) && region.leavingJumps.some((jump) => jump === parent);
  const usesThis = home.kind !== 'method' && !traits.this.every(isReturnedByCaller);
  const maxParameters = parameterLimit(region, conventions);
  const passesThis = usesThis && (parameters.length !== maxParameters || isTypeScript(region.source));
  const self = passesThis ? nameForThis(region) : '';
  const viaCall = usesThis && !passesThis ? 'call' : undefined;
  return {
    region,
    name,
    receiver: home.kind === 'method' ? 'method' : viaCall,
    parameters: passesThis
      ? [{ name: self, argument: 'this', typedBy: traits.this[0] }, ...parameters]
      : parameters,
    maxParameters,
    conventions,
    results: roles.filter((role) => role.output).map((role) => resultOf(role, region)),
    replacements: [
      ...(passesThis ? traits.this.map(({ range }) => ({ range, text: self })) : []),
      ...dependencyEdits(region),
    ],
    typing: 'none',
    typeParameters: [],
    typeArguments: [],
    localTypes: new Map(),
    imports: [],
    hoistedTypes: [],
  };
}

/** True when the parameters travel as one destructured object. */
export function isBundled({ parameters, maxParameters }: Helper): boolean {
  return parameters.length > maxParameters;
}

/** The group stands where its first input did. Its pattern and its argument are spelled alike. */
export function withGroup(helper: Helper, { inputs, type }: Group): Helper {
  const name = inline(styleOf(helper.region.source), { open: '{', items: inputs, close: '}' });
  const parameters = helper.parameters.flatMap((parameter): Parameter[] => {
    if (parameter.argument === inputs[0]) return [{ name, argument: name, type: type?.text }];
    return inputs.includes(parameter.argument) ? [] : [parameter];
  });
  return { ...helper, parameters, imports: [...helper.imports, ...(type?.imports ?? [])] };
}

function usesIn({ range }: Region, { references }: Variable): Node[] {
  return references.map(({ identifier }) => identifier).filter((use) => contains(range, use.range));
}

/** Whether the code only calls the input. */
export function isCallback(input: Variable, region: Region): boolean {
  const uses = usesIn(region, input);
  return uses.length > 0 && uses.every(isCallee);
}

const ORDER = [
  'given',
  'receiver',
  'first',
  'subject',
  'own',
  'captured',
  'last',
  'switch',
  'callback',
] as const;

type Rank = [kind: (typeof ORDER)[number], place: number];

function rankOf(input: Variable, { region, name }: Helper): Rank {
  const habit = habitOf(region.source, input.name, region.container);
  if (habit) return [habit.end, habit.order];
  const place = input.identifiers[0]?.range[0] ?? 0;
  if (usesIn(region, input).every(isOnlyTested)) return ['switch', place];
  if (isCallback(input, region)) return ['callback', place];
  const [nouns, words] = [wordsOf(name).slice(1), wordsOf(input.name)];
  if (words.every((word) => nouns.includes(word)) || words.at(-1) === nouns.at(-1)) return ['subject', place];
  return [contains(region.container.range, input.scope.block.range) ? 'own' : 'captured', place];
}

/** Those in `first` lead. The others stand as the file's own functions would have them, or else as the function introduced them. */
export function inReadingOrder(helper: Helper, first: readonly string[] = []): Helper {
  const rank = ({ argument }: Parameter): Rank => {
    if (first.includes(argument)) return ['given', first.indexOf(argument)];
    const input = helper.region.inputs.find(({ name }) => name === argument);
    return input ? rankOf(input, helper) : ['receiver', 0];
  };
  const compare = ([a, b]: Rank, [c, d]: Rank): number => ORDER.indexOf(a) - ORDER.indexOf(c) || b - d;
  return { ...helper, parameters: helper.parameters.toSorted((a, b) => compare(rank(a), rank(b))) };
}

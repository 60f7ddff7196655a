import { contains } from '../../syntax/ast.js';
import { isOneOf } from '../../syntax/kinds.js';
import type { Variable } from '../../syntax/scopes.js';
import { isTypeScript, textOf } from '../../syntax/source.js';
import type { TypeOracle } from '../type-oracle.js';
import { insertAt, type Edit } from '../../syntax/edit/edits.js';
import { styleOf } from '../../syntax/edit/style.js';
import { indentAt, leadingComments } from '../../syntax/edit/trivia.js';
import { unionOf } from '../../syntax/type-text.js';
import { declaratorOf, declaresAnew, soleDeclaration } from '../region/declarations.js';
import type { Helper, Parameter, Result } from './helper.js';
import { rangesOf } from './features.js';
import { namesIn, neededTypes, parameterText } from './generics.js';
import { LeftAliases } from './local-aliases.js';
import { losesNarrowing } from './narrowing.js';
import { refuse, type ExtractionRefusal } from '../region/refusals.js';
import type { Region } from '../region/region.js';
import { declaresReturnType, needsReturnType, returnTypeOf, takesTypesFromContext } from './return-type.js';
import { TypeSource } from './type-source.js';
import { needsCompiler } from './unchecked.js';

/** How much to spell out. Which choice the compiler accepts depends on the code, so several may be tried. */
export interface Explicitness {
  readonly returnType: boolean;
  readonly typeArguments: boolean;
}

/** The choices worth trying for a draft, the one that follows the file first. */
export function explicitnessChoices(helper: Helper): Explicitness[] {
  const { region } = helper;
  if (needsReturnType(helper))
    return [false, true].map((typeArguments) => ({ returnType: true, typeArguments }));
  const isAnnotated = (output: Variable): boolean => output.identifiers.some((name) => name.typeAnnotation);
  const usual =
    (region.shape.kind === 'expression' ? takesTypesFromContext(region.first) : declaresReturnType(region)) ||
    region.outputs.some(isAnnotated) ||
    !isTypeScript(region.source);
  return [
    { returnType: usual, typeArguments: false },
    { returnType: !usual, typeArguments: false },
    { returnType: usual, typeArguments: true },
  ];
}

/** `let x;` and `const list = []` take their types from what is done to them later. */
function isEvolving(variable: Variable, { source }: Region): boolean {
  const declarator = declaratorOf(variable);
  if (
    !declarator ||
    declarator.id.typeAnnotation ||
    !isOneOf(declarator.parent.parent.type, ['BlockStatement', 'SwitchCase'])
  )
    return false;
  const { init } = declarator;
  if (leadingComments(source, declarator.parent.range[0]).some(({ value }) => value.includes('@type')))
    return false;
  return (
    !init ||
    (init.type === 'ArrayExpression' && init.elements.length === 0) ||
    (init.type === 'Literal' && init.value === null)
  );
}

function isList(variable: Variable): boolean {
  return declaratorOf(variable)?.init?.type === 'ArrayExpression';
}

/** Everything that an evolving variable is seen to hold. */
function evolvedType(variable: Variable, types: TypeSource, start: number): string | undefined {
  const reads = variable.references
    .filter((reference) => reference.isReadOnly())
    .map(({ identifier }) => identifier);
  if (isList(variable))
    return reads
      .map((read) => types.at(read, start))
      .findLast((type) => type !== undefined && type !== 'any[]');
  const known = reads
    .flatMap((read) => types.at(read, start) ?? [])
    .filter((type) => type !== 'any' && type !== 'never');
  return known.length > 0
    ? unionOf([...known, ...(declaratorOf(variable)?.init ? ['null'] : [])])
    : undefined;
}

function parameterType({ typedBy }: Parameter, region: Region, types: TypeSource): string | undefined {
  const role = region.roles.find(({ variable }) => typedBy && variable === region.scopes.variableOf(typedBy));
  const start = region.range[0];
  if (!typedBy || !role) return typedBy && types.at(typedBy, start);
  const { variable, writtenInside } = role;
  if (isEvolving(variable, region) && (writtenInside || isList(variable)))
    return evolvedType(variable, types, start);
  // A narrowed type that is too long to write may not be needed.
  return (
    (writtenInside ? undefined : types.at(typedBy, start)) ??
    (types.hasCompiler || writtenInside ? types.declared(variable) : undefined) ??
    (writtenInside || !isTypeScript(region.source) ? undefined : types.toBeNamed(typedBy))
  );
}

/** `const list = []` stops evolving once a helper fills it, so it needs its type written. */
function listAnnotations({ region, parameters }: Helper): Edit[] {
  const { source } = region;
  return region.inputs
    .filter((input) => isEvolving(input, region) && isList(input))
    .flatMap((list) => {
      const [declaration, type] = [
        soleDeclaration(list),
        parameters.find(({ argument }) => argument === list.name)?.type,
      ];
      if (!declaration || !type) return [];
      if (isTypeScript(source)) return [insertAt(declaration.declarations[0].id.range[1], `: ${type}`)];
      return [
        insertAt(
          declaration.range[0],
          `/** @type {${type}} */${styleOf(source).eol}${indentAt(source, declaration.range[0])}`,
        ),
      ];
    });
}

/** What the following code knows about the variable: its narrowed type, unless it goes on to assign it. */
function resultType({ name, declare }: Result, region: Region, types: TypeSource): string | undefined {
  const variable = region.outputs.find((output) => output.name === name);
  if (!variable) return undefined;
  const next = variable.references.find(({ identifier }) => identifier.range[0] >= region.range[1]);
  const staysDeclared = declare === 'let' && !isEvolving(variable, region);
  const narrowed =
    next?.isReadOnly() && !staysDeclared ? types.at(next.identifier, region.range[1]) : undefined;
  return narrowed ?? (isEvolving(variable, region) ? undefined : types.declared(variable));
}

function localTypesOf(region: Region, types: TypeSource): Map<string, string> {
  const annotated = region.roles.filter((role) => declaresAnew(role) && !isEvolving(role.variable, region));
  return new Map(
    annotated.flatMap(({ variable }) => {
      const type = variable.identifiers[0]?.typeAnnotation ? types.declared(variable) : undefined;
      return type ? [[variable.name, type] as const] : [];
    }),
  );
}

function lacksTypes(
  helper: Helper,
  returnType: string | undefined,
  explicit: Explicitness,
  types: TypeSource,
): boolean {
  const { region } = helper;
  const losesTypes = region.shape.kind === 'expression' && takesTypesFromContext(region.first);
  if (!returnType && (losesTypes || (explicit.returnType && needsReturnType(helper)))) return true;
  return !types.hasCompiler && needsCompiler(region, returnType);
}

/** The types that are written in the declarations which move along, as in `const seen = new Set<T>()`. */
function adoptedTypes({ source, adopted }: Region): string[] {
  return adopted
    .flatMap((variable) => declaratorOf(variable) ?? [])
    .flatMap(({ id, init }) => [id.typeAnnotation, init?.type === 'NewExpression' && init.typeArguments])
    .flatMap((type) => (type ? textOf(source, type) : []));
}

/** The draft with the local aliases in its code spelled out. */
function withoutAliases(helper: Helper, aliases: LeftAliases): Helper {
  const { replacements } = helper;
  const edits = aliases.edits.filter(
    ({ range }) => !replacements.some((each) => contains(each.range, range)),
  );
  return { ...helper, replacements: [...replacements, ...edits], unusedAliases: aliases.unused };
}

/** Fills in the types of a draft, where its file has types. Parameters that have one already keep it. */
export function withTypes(
  helper: Helper,
  oracle: TypeOracle | undefined,
  explicit: Explicitness,
): Helper | ExtractionRefusal {
  const { region } = helper;
  const { source, home, first } = region;
  if (!isTypeScript(source) && !oracle?.checks(source.path)) return helper;
  const aliases = new LeftAliases(source, home, rangesOf(region));
  const types = new TypeSource(source, oracle, (type) => aliases.spell(type, first));
  if (losesNarrowing(region, types)) return refuse('type-error');
  const parameters = helper.parameters.map((parameter) => ({
    ...parameter,
    type: parameter.type ?? parameterType(parameter, region, types),
  }));
  if (parameters.some(({ type }) => type === undefined)) return refuse('unwritable-type');
  const results = explicit.returnType
    ? helper.results.map((result) => ({ ...result, type: resultType(result, region, types) }))
    : helper.results;
  const returnType = explicit.returnType ? returnTypeOf({ ...helper, results }, types) : undefined;
  if (lacksTypes(helper, returnType, explicit, types)) return refuse('unwritable-type');
  const localTypes = localTypesOf(region, types);
  const parameterTypes = parameters.map(({ type }) => type ?? '');
  const written = [...parameterTypes, returnType ?? '', ...localTypes.values()];
  const carried = adoptedTypes(region).map((type) => aliases.spell(type, first));
  const needed = neededTypes({ ...region, types: aliases.resolve(region.types) }, [...written, ...carried]);
  if (!needed) return refuse('local-type');
  const names = needed.parameters.map(({ name }) => name.name);
  const inferable = parameterTypes.flatMap(namesIn);
  const isExplicit = explicit.typeArguments || names.some((name) => !inferable.includes(name));
  const mentioned = written.flatMap(namesIn);
  if (mentioned.includes('this') && region.home.kind !== 'method') return refuse('unwritable-type');
  return {
    ...withoutAliases(helper, aliases),
    typing: isTypeScript(region.source) ? 'typescript' : 'jsdoc',
    parameters,
    results,
    returnType,
    localTypes,
    typeParameters: [
      ...needed.parameters.map((parameter) => parameterText(region, parameter)),
      ...helper.typeParameters,
    ],
    typeArguments: isExplicit && helper.typeParameters.length === 0 ? names : helper.typeArguments,
    hoistedTypes: needed.declarations,
    annotations: listAnnotations({ ...helper, parameters }),
    imports: [...helper.imports, ...types.imports.filter(({ name }) => mentioned.includes(name))],
  };
}

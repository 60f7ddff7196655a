import { contains, isFunction, type Node } from '../../syntax/ast.js';
import { isOnlyTested } from '../../syntax/flow/truthiness.js';
import { isProcessExit } from '../../syntax/flow/completion.js';
import { isTypeScript, textOf } from '../../syntax/source.js';
import { inline, quoted } from '../../syntax/edit/layout.js';
import { styleOf } from '../../syntax/edit/style.js';
import { topLevelParts, unionOf } from '../../syntax/type-text.js';
import type { Helper } from './helper.js';
import { wrapsResults } from './protocol.js';
import type { Region } from '../region/region.js';
import { isNotThenable } from '../region/values.js';
import type { TypeSource } from './type-source.js';

function annotationOf({ container }: Region): Node | undefined {
  return isFunction(container) ? container.returnType?.typeAnnotation : undefined;
}

function typeArgumentsOf(region: Region, name: RegExp): string[] | undefined {
  const annotation = annotationOf(region);
  if (annotation?.type !== 'TSTypeReference' || !name.test(textOf(region.source, annotation.typeName)))
    return undefined;
  return annotation.typeArguments?.params.map((param) => textOf(region.source, param));
}

export function needsReturnType({ region, conventions }: Helper): boolean {
  return conventions.explicitReturnTypes === true && isTypeScript(region.source);
}

/** What the compiler would infer from the moved `return` statements. */
function inferredType(region: Region, types: TypeSource): string | undefined {
  const values = region.leavingJumps.flatMap((jump) =>
    jump.type === 'ReturnStatement' ? [jump.argument] : [],
  );
  const given = values.flatMap((value) =>
    value ? [types.at(value, value.range[0]) ?? types.toBeNamed(value)] : [],
  );
  if (given.length === 0) return 'void';
  if (!given.every((type) => type !== undefined)) return undefined;
  const isAsync = isFunction(region.container) && region.container.async;
  const settled = given.map((type) => (isAsync ? type.replace(/^Promise<([^|&]*)>$/, '$1') : type));
  return unionOf([...settled, ...(given.length < values.length ? ['undefined'] : [])]);
}

/** An async function may return a promise of its value, which only an async helper that ends it would take too. */
function mayPassOnPromise({ leavingJumps, shape, traits }: Region): boolean {
  return (
    (shape.kind !== 'tail' || traits.awaits.length === 0) &&
    leavingJumps.some(
      (jump) => jump.type === 'ReturnStatement' && jump.argument && !isNotThenable(jump.argument),
    )
  );
}

/** The type of what the moved `return` statements give. */
function returnedType(helper: Helper, types: TypeSource): string | undefined {
  const { region } = helper;
  const { container, leavingJumps, source } = region;
  const annotation = annotationOf(region);
  if (!annotation || !isFunction(container)) {
    const [value] = leavingJumps.flatMap((jump) =>
      jump.type === 'ReturnStatement' ? (jump.argument ?? []) : [],
    );
    const expected = value && types.expected(value);
    return expected ?? (needsReturnType(helper) ? inferredType(region, types) : undefined);
  }
  if (container.generator) return typeArgumentsOf(region, /^Generator$/)?.[1];
  if (container.async)
    return types.hasCompiler || !mayPassOnPromise(region)
      ? typeArgumentsOf(region, /^Promise$/)?.[0]
      : undefined;
  return annotation.type === 'TSTypePredicate' ? 'boolean' : textOf(source, annotation);
}

/** The type of a literal, or of a variable that the code declares. */
function ownTypeOf(value: Node | null, { scopes, range }: Region, types: TypeSource): string | undefined {
  if (value?.type === 'TemplateLiteral' || (value?.type === 'Literal' && typeof value.value === 'string'))
    return 'string';
  if (value?.type !== 'Identifier') return undefined;
  const name = scopes.variableOf(value)?.identifiers[0];
  if (!name) return value.name === 'undefined' ? value.name : undefined;
  return contains(range, name.range) ? types.at(value, value.range[0]) : undefined;
}

/** A helper that returns only such values may give less than its function is allowed to. */
function narrowed(declared: string, region: Region, types: TypeSource): string {
  if (!declared.includes('|')) return declared;
  const given = region.leavingJumps.map((jump) =>
    ownTypeOf(jump.type === 'ReturnStatement' ? jump.argument : null, region, types),
  );
  const members = topLevelParts(declared, '|');
  const isPart = given.length > 0 && given.every((type) => type !== undefined && members.includes(type));
  // Code that can run off its end gives `undefined` as well.
  return isPart && !region.passage?.completes
    ? members.filter((member) => given.includes(member)).join(' | ')
    : declared;
}

function expressionType(helper: Helper, types: TypeSource): string | undefined {
  const { first, range } = helper.region;
  const type =
    types.expected(first) ??
    (needsReturnType(helper) ? (types.at(first, range[0]) ?? types.toBeNamed(first)) : undefined);
  return type === 'any' && isOnlyTested(first) ? 'boolean' : type;
}

function endsProcess({ region, results }: Helper): boolean {
  const { nodes, finishingJumps, suspends } = region;
  return (
    isProcessExit(nodes.at(-1), region.scopes) &&
    results.length === 0 &&
    finishingJumps.length === 0 &&
    !suspends
  );
}

function valueType(helper: Helper, types: TypeSource): string | undefined {
  const { region, results } = helper;
  const { shape } = region;
  const style = styleOf(region.source);
  const object = (items: string[]): string => inline(style, { open: '{', items, close: '}', separator: ';' });
  if (results.some(({ type }) => type === undefined)) return undefined;
  const members = results.map(({ key, type }) => `${key}: ${type}`);
  const handedBack = wrapsResults(helper) ? object(members) : (results[0]?.type ?? 'void');
  if (shape.kind === 'plain') return endsProcess(helper) ? 'never' : handedBack;
  if (shape.kind === 'optional') return unionOf([handedBack, 'null']);
  if (shape.kind === 'flag') return 'boolean';
  if (shape.kind === 'expression') return expressionType(helper, types);
  if (shape.kind === 'signal')
    return [...shape.words.values(), 'proceed'].map((word) => quoted(style, word)).join(' | ');
  const returned = returnedType(helper, types);
  if (returned === undefined) return undefined;
  if (shape.kind === 'tail') return narrowed(returned, region, types);
  if (shape.kind === 'early-value') return unionOf([returned, shape.truthy ? 'null' : 'undefined']);
  if (shape.kind === 'boxed') return `${object([`value: ${returned}`])} | null`;
  return `${object(['done: true', `value: ${returned}`])} | ${object(['done: false', ...members])}`;
}

/** The helper's return type, if every part of it is known and it stays readable. */
export function returnTypeOf(helper: Helper, types: TypeSource): string | undefined {
  const { region } = helper;
  const value = valueType(helper, types);
  if (value === undefined || /\n|\/[/*]/.test(value)) return undefined;
  if (value.length > styleOf(region.source).width - 10 && !needsReturnType(helper)) return undefined;
  if (region.traits.awaits.length > 0) return `Promise<${value}>`;
  if (region.traits.yields.length === 0) return value;
  const [yielded, , received] = typeArgumentsOf(region, /^(Generator|Iterable(Iterator)?)$/) ?? [];
  return yielded && `Generator<${[yielded, value, ...(received ? [received] : [])].join(', ')}>`;
}

export function declaresReturnType(region: Region): boolean {
  return annotationOf(region) !== undefined;
}

/** Whether it is a function, or an object of some, whose parameters get their types from where it stands. */
export function takesTypesFromContext(node: Node): boolean {
  if (node.type === 'ObjectExpression')
    return node.properties.some((each) => each.type === 'Property' && takesTypesFromContext(each.value));
  return isFunction(node) && node.params.some((param) => 'typeAnnotation' in param && !param.typeAnnotation);
}

import { isFunction, type Node } from '../../syntax/ast.js';
import { textOf } from '../../syntax/source.js';
import { inline, quoted } from '../../syntax/edit/layout.js';
import { styleOf } from '../../syntax/edit/style.js';
import { unionOf } from '../../syntax/type-text.js';
import type { Helper } from './helper.js';
import { wrapsResults } from './protocol.js';
import type { Region } from '../region/region.js';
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

/** The type of what the moved `return` statements give. */
function returnedType(region: Region, types: TypeSource): string | undefined {
  const { container, leavingJumps, source } = region;
  const annotation = annotationOf(region);
  if (!annotation || !isFunction(container)) {
    const [value] = leavingJumps.flatMap((jump) =>
      jump.type === 'ReturnStatement' ? (jump.argument ?? []) : [],
    );
    return value && types.expected(value);
  }
  if (container.generator) return typeArgumentsOf(region, /^Generator$/)?.[1];
  if (container.async) return typeArgumentsOf(region, /^Promise$/)?.[0];
  return annotation.type === 'TSTypePredicate' ? 'boolean' : textOf(source, annotation);
}

function valueType(helper: Helper, types: TypeSource): string | undefined {
  const { region, results } = helper;
  const { shape } = region;
  const style = styleOf(region.source);
  const object = (items: string[]): string => inline(style, { open: '{', items, close: '}', separator: ';' });
  if (results.some(({ type }) => type === undefined)) return undefined;
  const members = results.map(({ key, type }) => `${key}: ${type}`);
  const handedBack = wrapsResults(helper) ? object(members) : (results[0]?.type ?? 'void');
  if (shape.kind === 'plain') return handedBack;
  if (shape.kind === 'optional') return unionOf([handedBack, 'null']);
  if (shape.kind === 'flag') return 'boolean';
  if (shape.kind === 'expression') return types.expected(region.first);
  if (shape.kind === 'signal')
    return [...shape.words.values(), 'proceed'].map((word) => quoted(style, word)).join(' | ');
  const returned = returnedType(region, types);
  if (returned === undefined || shape.kind === 'tail') return returned;
  if (shape.kind === 'early-value') return unionOf([returned, shape.truthy ? 'null' : 'undefined']);
  if (shape.kind === 'boxed') return `${object([`value: ${returned}`])} | null`;
  return `${object(['done: true', `value: ${returned}`])} | ${object(['done: false', ...members])}`;
}

/** The helper's return type, if every part of it is known and it stays readable. */
export function returnTypeOf(helper: Helper, types: TypeSource): string | undefined {
  const { region } = helper;
  const value = valueType(helper, types);
  if (value === undefined || /\n|\/[/*]/.test(value) || value.length > styleOf(region.source).width - 10)
    return undefined;
  if (region.traits.awaits.length > 0) return `Promise<${value}>`;
  if (region.traits.yields.length === 0) return value;
  const [yielded, , received] = typeArgumentsOf(region, /^(Generator|Iterable(Iterator)?)$/) ?? [];
  return yielded && `Generator<${[yielded, value, ...(received ? [received] : [])].join(', ')}>`;
}

export function declaresReturnType(region: Region): boolean {
  return annotationOf(region) !== undefined;
}

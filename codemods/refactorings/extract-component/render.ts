import type { Rendering } from '../../engine/candidate.js';
import { isRefusal, type Refusal } from '../../engine/contract.js';
import { isWithin, usesOf } from '../../engine/react/captures.js';
import {
  compilerDirectives,
  definitionText,
  finish,
  homeIndent,
  insertAbove,
  isWrittenAsArrow,
  movedStatements,
  neighboursOf,
  objectType,
  Typing,
  type Definition,
  type Field,
  type Origin,
} from '../../engine/react/declare.js';
import { hooksIn, listStable } from '../../engine/react/hooks.js';
import { isComponent } from '../../syntax/function-name.js';
import { liftedTexts, recallingStatements } from '../../engine/react/in-reach.js';
import { removalsOf } from '../../engine/react/removal.js';
import { refuse } from '../../engine/region/refusals.js';
import { isFunction, type FunctionNode, type Node, type Range } from '../../syntax/ast.js';
import type { Edit } from '../../syntax/edit/edits.js';
import { movedText } from '../../syntax/edit/move.js';
import { styleOf } from '../../syntax/edit/style.js';
import { leadingComments, withComments } from '../../syntax/edit/trivia.js';
import { isTypeScript, textOf, type Source } from '../../syntax/source.js';
import { onOneLine } from '../../syntax/type-text.js';
import { ancestorsOf } from '../../syntax/walk.js';
import { isGivenValue } from './callbacks.js';
import { callEdits } from './calls.js';
import { isMarkup, resultsOf } from './markup.js';
import { keyAtCall, type ComponentPlan } from './plan.js';
import { propTypesFor } from './prop-types.js';
import type { Prop } from './interface.js';

/** Where the holder's props have an inline type, up to this many get one too. */
const MAX_INLINE_PROPS = 3;
const SETTER = /^(?:React\.)?Dispatch<(?:React\.)?SetStateAction<(.*)>>$/;

function editsInside(origin: Origin, { site, along, props }: ComponentPlan): Edit[] {
  const { source } = origin;
  const key = keyAtCall(site, site.places[0]);
  const before = key && source.text.slice(site.range[0], key.range[0]);
  const gap = before === undefined ? 0 : before.length - before.trimEnd().length;
  const isCommented = key && leadingComments(source, key.range[0]).length > 0;
  const removal: Edit[] = key
    ? [{ range: [key.range[0] - (isCommented ? 0 : gap), key.range[1]], text: '' }]
    : [];
  const passed = props.flatMap(({ variable, edits }) => (variable && edits.length === 0 ? [variable] : []));
  return [...removal, ...props.flatMap(({ edits }) => edits), ...listStable(origin, hooksIn(along), passed)];
}

/** The markup in brackets, for a line that stands at `indent`. */
function bracketed(
  { source }: Origin,
  { site }: ComponentPlan,
  indent: string,
  edits: readonly Edit[],
): string {
  const { eol, indent: step } = styleOf(source);
  const inner = indent + step;
  const range = site.kind === 'function' ? site.fn.body.range : site.range;
  const own = edits.filter((edit) => isWithin([range], edit));
  if (site.kind !== 'children')
    return `(${eol}${inner}${movedText(source, range, inner, own)}${eol}${indent})`;
  const children = inner + step + movedText(source, range, inner + step, own);
  return ['(', `${inner}<>`, children, `${inner}</>`, `${indent})`].join(eol);
}

function componentsIn(origin: Origin): FunctionNode[] {
  const values = neighboursOf(origin).map((node) =>
    node.type === 'VariableDeclaration' ? node.declarations[0].init : node,
  );
  return values.filter((node) => node !== null && isFunction(node)).filter(isComponent);
}

/** An arrow that only returns markup has no block, unless the file's have. */
function prefersConciseBody(origin: Origin): boolean {
  const arrows = componentsIn(origin).filter(({ type }) => type === 'ArrowFunctionExpression');
  const blocks = arrows.filter(({ body }) => body.type === 'BlockStatement' && body.body.length === 1);
  return isWrittenAsArrow(origin) && blocks.length <= arrows.filter(({ expression }) => expression).length;
}

/** All that stands between a block's braces, comments included. */
function insideOf(source: Source, { range: [start, end] }: Node): Range {
  const text = source.text.slice(start + 1, end - 1);
  return [end - 1 - text.trimStart().length, start + 1 + text.trimEnd().length];
}

function bodyOf(origin: Origin, plan: ComponentPlan): Definition['body'] {
  const { source } = origin;
  const { site, along } = plan;
  const { indent: step, semi } = styleOf(source);
  const [edits, indent] = [editsInside(origin, plan), homeIndent(origin) + step];
  const declarations = [...recallingStatements(origin, plan), ...movedStatements(origin, along, edits)];
  const head = [
    ...compilerDirectives(origin, site.places[0]),
    ...declarations,
    ...(declarations.length > 0 ? [''] : []),
  ];
  if (site.kind === 'function' && site.fn.body.type === 'BlockStatement') {
    const range = insideOf(source, site.fn.body);
    return [
      ...head,
      movedText(
        source,
        range,
        indent,
        edits.filter((edit) => isWithin([range], edit)),
      ),
    ];
  }
  if (site.kind === 'choice') {
    const own = edits.filter((edit) => isWithin([site.range], edit));
    const text = movedText(source, site.range, indent, own);
    return [...head, `return ${text}${semi}`];
  }
  if (head.length === 0 && prefersConciseBody(origin))
    return bracketed(origin, plan, homeIndent(origin), edits);
  return [...head, `return ${bracketed(origin, plan, indent, edits)}${semi}`];
}

/** A setter that is only given values is a plain callback. */
function asCallback(type: string, { variable }: Prop, plan: ComponentPlan): string {
  const [, value] = SETTER.exec(type) ?? [];
  const ranges = [plan.site.range, ...plan.along.map(({ range }) => range)];
  const uses = (variable ? usesOf(variable) : []).filter((use) => isWithin(ranges, use));
  return value && uses.every(isGivenValue) ? `(value: ${value}) => void` : type;
}

function typeOf({ source }: Origin, plan: ComponentPlan, prop: Prop, typing: Typing): string | undefined {
  const { type } = prop;
  if (typeof type === 'string') return type === 'ReactNode' ? typing.fromReact(type) : type;
  if ('written' in type) return onOneLine(textOf(source, type.written));
  if ('expected' in type) {
    const expected = typing.expected(type.expected);
    return type.expected.type === 'Literal' ? expected?.replace(/ \| undefined$/, '') : expected;
  }
  const text = typing.at(type.of);
  return text && asCallback(text, prop, plan);
}

function enclosingComponent({ holder }: Origin): FunctionNode {
  return [holder, ...ancestorsOf(holder)].filter(isFunction).at(-1) ?? holder;
}

/** `React.FC`, where the holder is declared as one. */
function componentTypeOf(origin: Origin): string | undefined {
  const { parent } = enclosingComponent(origin);
  const type = parent.type === 'VariableDeclarator' ? parent.id.typeAnnotation?.typeAnnotation : undefined;
  const name = type?.type === 'TSTypeReference' ? textOf(origin.source, type.typeName) : '';
  return /(^|\.)(FC|FunctionComponent)$/.test(name) && isWrittenAsArrow(origin) ? name : undefined;
}

function returnTypeOf(origin: Origin, { site }: ComponentPlan, typing: Typing): string | undefined {
  const { source, snapshot } = origin;
  const written = (fn: FunctionNode): string | undefined =>
    fn.returnType && textOf(source, fn.returnType.typeAnnotation);
  const own = site.kind === 'function' ? written(site.fn) : undefined;
  const usual = written(enclosingComponent(origin));
  const isWanted = usual ?? snapshot.conventions?.(source.path).explicitReturnTypes;
  if (own || !isWanted || !isTypeScript(source)) return own;
  const results = site.kind === 'function' ? resultsOf(site.fn) : [];
  const others = results.filter((result) => !isMarkup(result));
  if (others.some((result) => result?.type !== 'Literal' || result.value !== null))
    return typing.fromReact('ReactNode');
  const element =
    /^(React\.)?(JSX\.Element|ReactElement|ReactNode)\b/.exec(usual ?? '')?.[0] ??
    typing.fromReact('ReactElement');
  return others.length > 0 && !element.endsWith('ReactNode') ? `${element} | null` : element;
}

/** The component without its types: as long as it will be. */
export function draftOf(origin: Origin, plan: ComponentPlan, name: string): Definition {
  const parameters = plan.props.map((prop) => ({ name: prop.name, type: 'unknown' }));
  const returnType = origin.snapshot.conventions?.(origin.source.path).explicitReturnTypes
    ? 'ReactElement'
    : undefined;
  return {
    name,
    typeParameters: [],
    parameters,
    bundle: { typeName: `${name}Props` },
    returnType,
    body: bodyOf(origin, plan),
  };
}

function typedTexts(origin: Origin, plan: ComponentPlan, name: string, typing: Typing): string[] | Refusal {
  const parameters = plan.props.map((prop): Field => ({
    name: prop.name,
    type: typeOf(origin, plan, prop, typing),
    optional: prop.optional,
  }));
  if (parameters.some(({ type }) => type === undefined)) return refuse('unwritable-type');
  const isGeneric = plan.types.length > 0;
  const component = isGeneric ? undefined : componentTypeOf(origin);
  const returnType = component ? undefined : returnTypeOf(origin, plan, typing);
  const typeParameters = typing.settle(
    [...parameters.map(({ type }) => type ?? ''), returnType ?? ''],
    plan.site.places[0],
    plan.types,
  );
  if (isRefusal(typeParameters)) return typeParameters;
  const [props] = enclosingComponent(origin).params;
  const isInline =
    props && 'typeAnnotation' in props && props.typeAnnotation?.typeAnnotation.type === 'TSTypeLiteral';
  const isNamed = parameters.length > (isInline ? MAX_INLINE_PROPS : 0) && isTypeScript(origin.source);
  const type = isNamed ? objectType(origin, `${name}Props`, typeParameters, parameters) : undefined;
  const annotation =
    component && typeParameters.length === 0 ? component + (type ? `<${type.name}>` : '') : undefined;
  const definition = {
    ...draftOf(origin, plan, name),
    typeParameters,
    annotation,
    parameters,
    bundle: { typeName: type?.name },
    returnType,
  };
  return [...(type ? [type.text] : []), definitionText(origin, definition)];
}

function componentTexts(
  origin: Origin,
  plan: ComponentPlan,
  name: string,
  typing: Typing,
): string[] | Refusal {
  const { source } = origin;
  const untyped = (): string =>
    definitionText(origin, {
      ...draftOf(origin, plan, name),
      parameters: plan.props.map((prop) => ({ name: prop.name })),
    });
  const texts = typing.isTyped ? typedTexts(origin, plan, name, typing) : [untyped()];
  if (isRefusal(texts)) return texts;
  const { site } = plan;
  const start = site.kind === 'function' ? site.statement.range[0] : undefined;
  const heading =
    start === undefined
      ? ''
      : movedText(source, [withComments(source, [start, start])[0], start], homeIndent(origin));
  return [...texts.slice(0, -1), heading + texts.at(-1), ...propTypesFor(origin, plan, name).declarations];
}

/** The statements that leave the holder. */
export function removedBy({ site, along, lifted }: ComponentPlan): Node[] {
  return [...along, ...lifted.values(), ...(site.kind === 'function' ? [site.statement] : [])];
}

export function renderComponent(origin: Origin, plan: ComponentPlan, name: string): Rendering | Refusal {
  const { source } = origin;
  const typing = new Typing(origin);
  const texts = componentTexts(origin, plan, name, typing);
  if (isRefusal(texts)) return texts;
  const edits = [...callEdits(source, plan, name), ...removalsOf(source, removedBy(plan), plan.along)];
  return finish(origin, [insertAbove(origin, [...liftedTexts(origin, plan), ...texts]), ...edits], typing);
}

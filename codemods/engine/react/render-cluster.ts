import type { Rendering, RenderOptions } from '../candidate.js';
import { isRefusal, type Refusal } from '../contract.js';
import { isFreeName } from '../naming/fresh.js';
import { isWithin, renamed } from './captures.js';
import {
  compilerDirectives,
  definitionText,
  finish,
  homeIndent,
  insertAbove,
  movedStatements,
  objectType,
  Typing,
  type Definition,
  type Field,
  type Origin,
} from './declare.js';
import { hooksIn, listStable } from './hooks.js';
import { liftedTexts, recallingStatements } from './in-reach.js';
import { ownRange, removalsOf } from './removal.js';
import { refuse } from '../region/refusals.js';
import { isFunction, type Node, type TSESTree } from '../../syntax/ast.js';
import type { Edit } from '../../syntax/edit/edits.js';
import { fits, inline, layOut, onePerLine } from '../../syntax/edit/layout.js';
import { styleOf } from '../../syntax/edit/style.js';
import { commentsIn, indentAt, withComments } from '../../syntax/edit/trivia.js';
import { isHookName } from '../../syntax/pinned/index.js';
import { isTypeScript, textOf } from '../../syntax/source.js';
import { onOneLine } from '../../syntax/type-text.js';
import type { ClusterPlan as Plan } from './cluster.js';

/** Past this many, the parameters are one object. */
const MAX_POSITIONAL = 3;

function isBundled({ source, snapshot }: Origin, { inputs }: Plan): boolean {
  return (
    inputs.length > Math.min(MAX_POSITIONAL, snapshot.conventions?.(source.path).maxParameters ?? Infinity)
  );
}

/** The last statement, where it declares the one result and can return it as well. */
function returnedDeclarator(
  { source }: Origin,
  { cluster, inputs, outputs }: Plan,
): TSESTree.VariableDeclarator | undefined {
  const [last, [output, other]] = [cluster.at(-1)?.node, outputs];
  const [declarator, second] = last?.type === 'VariableDeclaration' ? last.declarations : [];
  if (!output || other || second) return undefined;
  // A function would lose its name.
  if (!declarator?.init || isFunction(declarator.init) || declarator.id !== output.identifiers[0])
    return undefined;
  // In `const pick: typeof select = …`, the type names an input, and stays with its declaration.
  if (inputs.some(({ uses }) => uses.some((use) => isWithin([declarator.id.range], use)))) return undefined;
  const ranges = cluster.map(({ node }) => node.range);
  const isUsedInside = output.references.some(
    ({ init, identifier }) => !init && isWithin(ranges, identifier),
  );
  const head = source.text.slice(declarator.id.range[1], declarator.init.range[0]);
  return isUsedInside || !/^\s*= $/.test(head) || commentsIn(source, declarator.id.range).length > 0
    ? undefined
    : declarator;
}

function bodyOf(origin: Origin, plan: Plan): string[] {
  const { source } = origin;
  const style = styleOf(source);
  const nodes = plan.cluster.map(({ node }) => node);
  const returned = returnedDeclarator(origin, plan);
  const edits = [
    ...listStable(
      origin,
      hooksIn(nodes),
      plan.inputs.map(({ variable }) => variable),
    ),
    ...plan.inputs
      .filter(({ name, argument }) => name !== argument)
      .flatMap(({ name, uses }) => uses.map((use) => renamed(use, name))),
  ];
  if (returned?.init)
    edits.push({ range: [returned.parent.range[0], returned.init.range[0]], text: 'return ' });
  const statements = [
    ...compilerDirectives(origin, plan.place.node),
    ...recallingStatements(origin, plan),
    ...movedStatements(origin, nodes, edits),
  ];
  const items = plan.outputs.map(({ name }) => name);
  if (returned || items.length === 0) return statements;
  const indent = homeIndent(origin) + style.indent;
  const object = layOut(style, indent, { open: 'return {', items, close: `}${style.semi}` });
  return [...statements, '', items.length > 1 ? object : `return ${items.join()}${style.semi}`];
}

/** The function without its types: as long as it will be. */
export function draftOf(origin: Origin, plan: Plan, name: string): Definition {
  const parameters = plan.inputs.map((input) => ({ name: input.name }));
  return {
    name,
    typeParameters: [],
    parameters,
    bundle: isBundled(origin, plan) ? {} : undefined,
    body: bodyOf(origin, plan),
  };
}

export function callText(origin: Origin, plan: Plan, name: string): string {
  const style = styleOf(origin.source);
  const indent = indentAt(origin.source, plan.place.node.range[0]);
  const results = plan.outputs.map((each) => each.name);
  const items = plan.inputs.map((input) =>
    isBundled(origin, plan) && input.name !== input.argument
      ? `${input.name}: ${input.argument}`
      : input.argument,
  );
  const [open, close] = isBundled(origin, plan) ? ['({', '})'] : ['(', ')'];
  const call = (head: string): string =>
    layOut(style, indent, { open: head + name + open, items, close: close + style.semi });
  if (!results[1]) return call(results[0] ? `const ${results[0]} = ` : '');
  const pattern = { open: 'const {', items: results, close: '} = ' };
  const isFlat = fits(style, indent, inline(style, pattern) + name + open);
  return isFlat
    ? call(inline(style, pattern))
    : onePerLine(style, indent, { ...pattern, close: call('} = ') });
}

/** The call replaces the steps next to its place too, so that the blank lines around them stay as they are. */
function callEdits(origin: Origin, plan: Plan, name: string): Edit[] {
  const { source } = origin;
  const members = plan.cluster.map(({ node }) => node);
  const isGap = (from: Node | undefined, to: Node | undefined): boolean =>
    !from ||
    !to ||
    source.text.slice(withComments(source, from.range)[1], ownRange(source, to, members)[0]).trim() !== '';
  let [first, last] = [members.indexOf(plan.place.node), members.indexOf(plan.place.node)];
  while (!isGap(members[first - 1], members[first])) first--;
  while (!isGap(members[last], members[last + 1])) last++;
  const [start, end] = [members[first], members[last]].map((node) =>
    ownRange(source, node ?? plan.place.node, members),
  );
  const others = members.filter((_, index) => index < first || index > last);
  return [
    { range: [start?.[0] ?? 0, end?.[1] ?? 0], text: callText(origin, plan, name) },
    ...removalsOf(source, [...others, ...plan.lifted.values()], members),
  ];
}

function wantsReturnType(origin: Origin, plan: Plan, { checkTypes }: RenderOptions): boolean {
  const { source, snapshot, holder } = origin;
  if (snapshot.conventions?.(source.path).explicitReturnTypes || holder.returnType) return true;
  // An object literal widens the literal types of its members.
  return (
    (checkTypes && plan.outputs.length > 1) ||
    returnedDeclarator(origin, plan)?.id.typeAnnotation !== undefined
  );
}

function resultFields({ source }: Origin, { outputs }: Plan, typing: Typing): Field[] {
  return outputs.map(({ name, identifiers: [id] }) => {
    const written = id?.typeAnnotation?.typeAnnotation;
    return { name, type: written ? onOneLine(textOf(source, written)) : id && typing.at(id) };
  });
}

function typedTexts(
  origin: Origin,
  plan: Plan,
  name: string,
  typing: Typing,
  options: RenderOptions,
): string[] | Refusal {
  const { source } = origin;
  const parameters = plan.inputs.map(({ name: own, uses: [use] }): Field => ({
    name: own,
    type: use && typing.at(use),
  }));
  const isExplicit = isTypeScript(source) && wantsReturnType(origin, plan, options);
  const results = isExplicit ? resultFields(origin, plan, typing) : [];
  const types = [...parameters, ...results].map(({ type }) => type);
  if (!types.every((type) => type !== undefined)) return refuse('unwritable-type');
  const typeParameters = typing.settle(types, plan.place.node, plan.types);
  if (isRefusal(typeParameters)) return typeParameters;
  const declare = (suffix: string, fields: readonly Field[]): { name: string; text: string } | undefined => {
    const wish = name.replace(/^create(?=[A-Z])/, '').replace(/^./, (first) => first.toUpperCase()) + suffix;
    return isFreeName(source, wish) ? objectType(origin, wish, typeParameters, fields) : undefined;
  };
  const bundle = isBundled(origin, plan) && isTypeScript(source) ? declare('Options', parameters) : undefined;
  const result = results.length > 1 ? declare(isHookName(name) ? 'Result' : '', results) : undefined;
  if (results.length > 1 && !result) return refuse('unwritable-type');
  const returnType = isExplicit ? (result?.name ?? results[0]?.type ?? 'void') : undefined;
  const draft = draftOf(origin, plan, name);
  const definition = {
    ...draft,
    typeParameters,
    parameters,
    bundle: draft.bundle && { typeName: bundle?.name },
    returnType,
  };
  return [...[bundle, result].flatMap((each) => each?.text ?? []), definitionText(origin, definition)];
}

export function renderCluster(
  origin: Origin,
  plan: Plan,
  name: string,
  options: RenderOptions,
): Rendering | Refusal {
  const { holder } = origin;
  const typing = new Typing(origin);
  const texts = typing.isTyped
    ? typedTexts(origin, plan, name, typing, options)
    : [definitionText(origin, draftOf(origin, plan, name))];
  if (isRefusal(texts)) return texts;
  const ranges = plan.cluster.map(({ node }) => node.range);
  const staying = hooksIn([holder.body]).filter((call) => !isWithin(ranges, call));
  const edits = [
    insertAbove(origin, [...liftedTexts(origin, plan), ...texts]),
    ...callEdits(origin, plan, name),
    ...listStable(origin, staying, plan.outputs),
  ];
  return finish(origin, edits, typing);
}

import type { Rendering, RenderOptions } from '../../engine/candidate.js';
import { isRefusal, type Refusal, type Snapshot } from '../../engine/contract.js';
import { describeHelper, inReadingOrder, type Helper } from '../../engine/extraction/helper.js';
import { callEdits, helperEdits, removeStatements } from '../../engine/extraction/place.js';
import { renderCall } from '../../engine/extraction/render-call.js';
import { allOrRefusal, distinctEdits, firstAccepted } from '../../engine/extraction/several.js';
import { explicitnessChoices, withTypes } from '../../engine/extraction/signature.js';
import { overlaps, type Node, type TSESTree } from '../../syntax/ast.js';
import { insertAt, type Edit } from '../../syntax/edit/edits.js';
import { styleOf } from '../../syntax/edit/style.js';
import { commentsIn, indentAt, offsetsOf, startsLine, withComments } from '../../syntax/edit/trivia.js';
import type { Arm, Dispatch } from '../../syntax/flow/dispatch.js';
import { textOf, type Source } from '../../syntax/source.js';
import type { Cut } from './names.js';

/** An arm's opening `const event = data as Opened`, which reads best as the argument for a parameter `event`. */
export function openingCast(
  source: Source,
  { statements: [first, next] }: Arm,
): TSESTree.VariableDeclarator | undefined {
  if (
    first?.type !== 'VariableDeclaration' ||
    first.kind !== 'const' ||
    first.declarations.length > 1 ||
    !next
  )
    return undefined;
  const [declarator] = first.declarations;
  const { id, init } = declarator ?? {};
  const isCast =
    id?.type === 'Identifier' && init?.type === 'TSAsExpression' && init.expression.type === 'Identifier';
  const isPlain =
    commentsIn(source, withComments(source, first.range)).length === 0 &&
    !textOf(source, first).includes('\n');
  return isCast && isPlain && first.parent.type === 'BlockStatement' && startsLine(source, next.range[0])
    ? declarator
    : undefined;
}

function castOf({ arm, region }: Cut): TSESTree.VariableDeclarator | undefined {
  return arm.statements[0] === region.first ? undefined : openingCast(region.source, arm);
}

/** The inputs that every arm has lead in every signature, so that the arms differ at the end. */
function inSiblingOrder(helper: Helper, cuts: readonly Cut[]): Helper {
  const ordered = inReadingOrder({ ...helper, name: '' });
  const common = ordered.parameters
    .map(({ argument }) => argument)
    .filter(
      (name) =>
        name === 'this' || cuts.every(({ region }) => region.inputs.some((input) => input.name === name)),
    );
  return { ...inReadingOrder(ordered, common), name: helper.name };
}

function draftOf(cut: Cut, name: string, { cuts }: Split, snapshot: Snapshot): Helper {
  const { source } = cut.region;
  const plain = describeHelper(cut.region, name, snapshot.conventions?.(source.path));
  const helper = inSiblingOrder(plain, cuts);
  const { id, init } = castOf(cut) ?? {};
  if (id?.type !== 'Identifier' || init?.type !== 'TSAsExpression') return helper;
  const parameters = helper.parameters.map((parameter) =>
    parameter.name === id.name
      ? { ...parameter, argument: textOf(source, init), type: textOf(source, init.typeAnnotation) }
      : parameter,
  );
  return { ...helper, parameters };
}

function blockOf({ node }: Arm): TSESTree.BlockStatement | undefined {
  const [first] = node.type === 'SwitchCase' ? node.consequent : [];
  return first?.type === 'BlockStatement' ? first : undefined;
}

/** Braces that were there only for the declarations that have left go with them, unless other cases keep theirs. */
function braceEdits(source: Source, { arms }: Dispatch, cuts: readonly Cut[]): Edit[] {
  const braced = arms.filter(blockOf);
  const declares = ({ type }: Node): boolean => type === 'VariableDeclaration';
  const isNeedless = (arm: Arm): boolean =>
    arm.statements.some(declares) &&
    cuts.some((cut) => cut.arm === arm && ['plain', 'tail'].includes(cut.region.shape.kind));
  if (!braced.every(isNeedless)) return [];
  return braced.flatMap((arm): Edit[] => {
    const [start, end] = blockOf(arm)?.range ?? arm.node.range;
    const isUsual = source.text.slice(start - 2, start) === ': ' && startsLine(source, end - 1);
    const isAlone = withComments(source, [end - 1, end])[1] === end && arm.node.range[1] === end;
    const lastLine = source.text.slice(0, end - 1).trimEnd().length;
    return isUsual && isAlone
      ? [
          { range: [start - 1, start + 1], text: '' },
          { range: [lastLine, end], text: '' },
        ]
      : [];
  });
}

/** Whether the call has a constant of its own, such as `earlyResult`, and declares nothing for other code. */
function keepsResult(helper: Helper): boolean {
  const declares = helper.results.some(({ declare }) => declare === 'const' || declare === 'let');
  return !declares && /^\s*const /m.test(renderCall(helper));
}

/** Bare cases share one scope, in which the constants of two calls would clash. */
function addedBraces({ region: { source, first } }: Helper): Edit[] {
  const clause = first.parent;
  if (clause?.type !== 'SwitchCase') return [];
  const start = clause.test?.range[1] ?? clause.range[0];
  const [colon = start] = offsetsOf(source, ':', [start, first.range[0]]);
  const close = `${styleOf(source).eol}${indentAt(source, clause.range[0])}}`;
  return [insertAt(colon + 1, ' {'), insertAt(withComments(source, clause.range)[1], close)];
}

/** Two arms may each take out a stretch of the declarations above them. Where those overlap, one stays. */
function withoutOverlaps(edits: readonly Edit[]): Edit[] {
  return edits.filter(
    ({ range, text }, index) =>
      text !== '' || !edits.slice(0, index).some((other) => overlaps(range, other.range)),
  );
}

export interface Split {
  readonly source: Source;
  readonly dispatch: Dispatch;
  readonly cuts: readonly Cut[];
}

function editsFor(
  { source, dispatch, cuts }: Split,
  helpers: readonly Helper[],
  after: readonly string[],
): Edit[] {
  const removed = [
    ...cuts.flatMap((cut) => castOf(cut)?.parent ?? []),
    ...new Set(helpers.flatMap(({ hoistedTypes }) => hoistedTypes)),
  ];
  const keeping = helpers.filter(keepsResult);
  const regions = cuts.map(({ region }) => region);
  const calls = helpers.flatMap((helper) => callEdits({ ...helper, hoistedTypes: [] }, regions));
  return [
    ...helperEdits(helpers, after),
    ...withoutOverlaps(distinctEdits(calls)),
    ...removeStatements(source, removed),
    ...(keeping.length > 0 ? keeping.flatMap(addedBraces) : braceEdits(source, dispatch, cuts)),
  ];
}

export function renderSplit(
  split: Split,
  names: readonly string[],
  snapshot: Snapshot,
  options: RenderOptions,
): Rendering | Refusal {
  const drafts = split.cuts.map((cut, index) => draftOf(cut, names[index] ?? '', split, snapshot));
  const ways = (drafts[0] ? explicitnessChoices(drafts[0]) : []).map((choice) => (): Rendering | Refusal => {
    const helpers = allOrRefusal(drafts.map((draft) => withTypes(draft, snapshot.types, choice)));
    if (isRefusal(helpers)) return helpers;
    return { kind: 'rendering', edits: editsFor(split, helpers, options.after) };
  });
  return firstAccepted(split.source, snapshot, options, ways);
}

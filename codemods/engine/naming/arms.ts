import type { Node, TSESTree } from '../../syntax/ast.js';
import { isElseIf, isJump, statementsOf } from '../../syntax/flow/jumps.js';
import type { Region } from '../region/region.js';
import { headingOf } from './comments.js';
import { pathsReadBy } from './condition.js';
import { callsIn, effectsOf, rootOf } from './effects.js';
import { fillsBlock, purposeOf, situationAround } from './setting.js';
import { isCharacter, kindTestedBy } from './situations.js';
import { DIVISIBLE_VERBS, EVENTS, LINKS, setOf } from './vocabulary.js';
import { commonest, isVerb, nounOf, spelledOut, wordsOf, type Words } from './words.js';

const SETTINGS = setOf('all always any auto false has is never no none not off option true yes');

/** One of several alternatives that are told apart by a kind. */
export interface Arm {
  readonly kind: Words;
  /** The code of the others. */
  readonly siblings: readonly Node[];
  /** The value that is switched on, or the arm's test. */
  readonly question: Node;
}

function isLeavingIf(node: Node): node is TSESTree.IfStatement {
  const last =
    node.type === 'IfStatement' ? (statementsOf(node.consequent)?.at(-1) ?? node.consequent) : undefined;
  return last !== undefined && isJump(last);
}

/** The `if`s that stand beside this one, in an `else if` chain or in a row. */
function alternativesTo(branch: TSESTree.IfStatement): TSESTree.IfStatement[] {
  let head: Node = branch;
  while (isElseIf(head) && head.parent) head = head.parent;
  const chain: TSESTree.IfStatement[] = [];
  for (let link: Node | null = head; link?.type === 'IfStatement'; link = link.alternate) chain.push(link);
  // In a row, only branches that leave exclude one another.
  const row = chain.length > 1 ? chain : (statementsOf(head.parent) ?? []).filter(isLeavingIf);
  const arms = row.filter((node) => node !== branch && kindTestedBy(node.test).length > 0);
  return row.includes(branch) ? arms : [];
}

export function armOf(region: Region): Arm | undefined {
  const { first, nodes } = region;
  const block = fillsBlock(region) ? first.parent : undefined;
  const clause = [block, block?.parent].find((node) => node?.type === 'SwitchCase');
  if (clause)
    return {
      kind: situationAround(clause),
      siblings: clause.parent.cases.filter((each) => each !== clause),
      question: clause.parent.discriminant,
    };
  const isWholeIf = nodes.length === 1 && first.type === 'IfStatement' && !first.alternate;
  const branch = isWholeIf ? first : block?.parent;
  if (branch?.type !== 'IfStatement' || (!isWholeIf && branch.consequent !== block)) return undefined;
  return {
    kind: kindTestedBy(branch.test),
    question: branch.test,
    siblings: alternativesTo(branch).map(({ consequent }) => consequent),
  };
}

/** The word for what a dispatcher is sent, such as `message`. None where it tells other things apart. */
export function eventAskedBy(question: Node): Words {
  const asked = question.type === 'BinaryExpression' ? question.left : question;
  const words = pathsReadBy(asked).flatMap((path) => wordsOf(path));
  return spelledOut(
    words
      .filter((word) => EVENTS.has(word))
      .slice(-1)
      .map((word) => word.replace(/^ev?$/, 'event')),
  );
}

/** Whether `handle…` is a fair name for this arm: it acts on an event, and builds nothing up for its function. */
export function handlesEvent(region: Region, question: Node): boolean {
  const fills = effectsOf(region).changes.some(({ node, kind }) => {
    const variable = region.scopes.variableOf(rootOf(node));
    return (
      kind === 'add' &&
      variable?.scope.variableScope.block === region.container &&
      variable.defs[0]?.type !== 'Parameter'
    );
  });
  const isHandler = /^(handle|dispatch)$/.test(purposeOf(region).verb);
  return !fills && region.outputs.length === 0 && (isHandler || eventAskedBy(question).length > 0);
}

/** The verb of the helpers to which the other arms hand their work. */
export function verbOfSiblings({ siblings }: Arm): string | undefined {
  const verbs = siblings.flatMap((sibling) => {
    const list = statementsOf(sibling) ?? [sibling];
    const [only, ...others] = list
      .flatMap((node) => statementsOf(node) ?? [node])
      .filter(({ type }) => type !== 'BreakStatement');
    const value =
      only?.type === 'ReturnStatement'
        ? only.argument
        : only?.type === 'ExpressionStatement' && only.expression;
    const [verb, noun] = nounOf(value && others.length === 0 ? callsIn(value)[0] : undefined);
    return isVerb(verb) && noun ? [[verb]] : [];
  });
  const { words, share } = commonest(verbs);
  const [verb = ''] = words;
  return verbs.length > 1 && share === 1 && (DIVISIBLE_VERBS.has(verb) || verb === 'handle')
    ? verb
    : undefined;
}

/** The kind that the region is the arm for, where that is a noun by which to name it. */
export function kindOf(region: Region): Words {
  const kind = armOf(region)?.kind ?? [];
  return isNameable(kind) ? kind : [];
}

/** Whether the region's topic is the author's word for it, a heading or a kind, and not merely something that its guard reads. */
export function isAuthorsTopic(region: Region): boolean {
  return headingOf(region).length > 0 || kindOf(region).length > 0;
}

/** `always`, `open paren` and `code 3` tell arms apart, but not what they are for. */
export function isNameable(kind: Words): boolean {
  const isSetting = kind.some((word) => SETTINGS.has(word) || LINKS.has(word));
  const isTag = /^(type|kind)$/.test(kind.join());
  return kind.length > 0 && !isTag && !isSetting && !isCharacter(kind) && !/^\d/.test(kind.at(-1) ?? '');
}

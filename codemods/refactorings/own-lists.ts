import { usesOf } from '../engine/react/captures.js';
import { declaratorOf, soleDeclaration } from '../engine/region/declarations.js';
import { lookUp } from '../engine/region/mentions.js';
import { traitsOf } from '../engine/region/traits.js';
import { freeLocalName, isUsable } from '../engine/naming/fresh.js';
import { camelCase, singular, wordsOf } from '../engine/naming/words.js';
import { contains, isFunction, type Node } from '../syntax/ast.js';
import { insertAt, shiftRange, type Edit } from '../syntax/edit/edits.js';
import { styleOf } from '../syntax/edit/style.js';
import { indentAt, removalRange, startsLine, withComments } from '../syntax/edit/trivia.js';
import { nextSibling, targetOf } from '../syntax/flow/jumps.js';
import { isStatement } from '../syntax/kinds.js';
import { scopesOf, type Variable } from '../syntax/scopes.js';
import { textOf } from '../syntax/source.js';
import { ancestorsOf, enclosingFunction } from '../syntax/walk.js';
import { accumulatorOf } from './return-fragment/accumulators.js';
import type { Adjustment } from './merge-duplicates/adjustment.js';
import type { Copy } from './merge-duplicates/copy.js';

// A function reads best if it makes the lists that it fills, and hands back nothing that follows from them.

/** A function declaration may be called from the copy, wherever it stands. */
function isHoistedPast(use: Node, { range }: Copy): boolean {
  return [...ancestorsOf(use)].some(
    (node) => node.type === 'FunctionDeclaration' && !contains(node.range, range),
  );
}

/** Whether what is written after the copy runs whenever the copy ends without a throw, and in the same turn. */
function runsThrough({ source, nodes, range }: Copy): boolean {
  const { jumps, awaits, yields } = traitsOf(nodes);
  const next = nextSibling(nodes.at(-1) ?? nodes[0]);
  return (
    isStatement(nodes[0]) &&
    styleOf(source).modern &&
    nodes.every((node) => startsLine(source, node.range[0])) &&
    (!next || (startsLine(source, next.range[0]) && /^[\w$]/.test(textOf(source, next)))) &&
    awaits.length + yields.length === 0 &&
    jumps.every((jump) => jump.type !== 'ReturnStatement' && contains(range, targetOf(jump).range))
  );
}

function linesAfter({ source, range }: Copy, ...lines: string[]): Edit {
  const gap = styleOf(source).eol + indentAt(source, range[0]);
  return insertAt(withComments(source, range)[1], gap + lines.join(gap));
}

/** Around the copy, it would go on after a throw, or let the copy run inside itself or beside itself. */
function mayInterleave(node: Node): boolean {
  if (!isFunction(node)) return node.type === 'TryStatement';
  const isCallback = node.parent.type === 'CallExpression' && !('id' in node && node.id);
  return !isCallback || node.async || node.generator;
}

/** Whether nothing can tell if the copy's items reach the list one by one, or all at its end. */
function isUnwatched(list: Variable, copy: Copy): boolean {
  const { appends = [], kind } = accumulatorOf(copy.source, list) ?? {};
  const declaration = soleDeclaration(list);
  if (kind !== 'items' || declaration?.kind !== 'const' || declaration.range[1] > copy.range[0]) return false;
  const { range: block } = declaration.parent;
  const around = [...ancestorsOf(copy.nodes[0])].filter(
    (node) => node !== declaration.parent && contains(block, node.range),
  );
  const [, end] = around.at(-1)?.range ?? copy.range;
  const isApart = (use: Node): boolean => {
    if (contains(copy.range, use.range)) return appends.includes(use);
    const holder = enclosingFunction(use);
    const isInLine = holder !== undefined && contains(holder.range, copy.range);
    return use.range[0] >= end ? !isHoistedPast(use, copy) : isInLine && appends.includes(use);
  };
  return !around.some(mayInterleave) && usesOf(list).every(isApart);
}

/** The copy fills a list of its own in place of `outer`, to which the items are added afterwards. Or else why not. */
export function withOwnList(copy: Copy, outer: string, name: string): Adjustment | string {
  const { source, nodes, range } = copy;
  const uses = scopesOf(source).references.filter(
    ({ identifier }) => identifier.name === outer && contains(range, identifier.range),
  );
  const [list, other] = new Set(uses.map(({ resolved }) => resolved));
  if (!list || other !== undefined || !runsThrough(copy) || !isUnwatched(list, copy))
    return `${JSON.stringify(outer)} cannot be returned: it must be a \`const\` list of the function's own, which the lines only push to and nothing looks at until later, with no \`try\` around them and no jump or \`await\` in them.`;
  const { eol, semi, indent } = styleOf(source);
  const type = declaratorOf(list)?.id.typeAnnotation;
  const user = nodes.find(
    (node) =>
      node.type !== 'VariableDeclaration' || uses.some((use) => contains(node.range, use.identifier.range)),
  );
  const start = user && user !== nodes[0] ? withComments(source, user.range)[0] : range[0];
  // Spreading them would take stack for each item.
  const word = camelCase(singular(wordsOf(outer)).slice(-1));
  const isFree =
    isUsable(word) && word !== name && !lookUp({ scopes: scopesOf(source), first: nodes[0] }, word);
  const item = isFree
    ? word
    : freeLocalName(
        source,
        nodes[0],
        ['item', 'each'].filter((wish) => wish !== name),
      );
  const edits = [
    insertAt(
      start,
      `const ${name}${type ? textOf(source, type) : ''} = []${semi || (/^[\w$]/.test(source.text.charAt(start)) ? '' : ';')}${eol}${indentAt(source, start)}`,
    ),
    ...uses.map(({ identifier }): Edit => ({ range: identifier.range, text: name })),
    linesAfter(copy, `for (const ${item} of ${name}) {`, `${indent}${outer}.push(${item})${semi}`, '}'),
  ];
  return { copy, edits, range: [range[0], shiftRange(range, edits)[1]] };
}

/** The `flag = true` that follows `list.push(item);`. */
function flagSetAfter(append: Node): Node | undefined {
  const call = append.parent?.parent;
  const addsItem =
    call?.type === 'CallExpression' && call.arguments.some(({ type }) => type !== 'SpreadElement');
  const next = addsItem ? nextSibling(call.parent) : undefined;
  const set = next?.type === 'ExpressionStatement' ? next.expression : undefined;
  const isSet = set?.type === 'AssignmentExpression' && set.operator === '=' && set.right.type === 'Literal';
  return isSet && set.right.type === 'Literal' && set.right.value === true ? set.left : undefined;
}

/** A `let` of the copy's own that starts as false, and that is only read, and that after the copy, but for `sets`. */
function isPlainFlag(flag: Variable, sets: readonly (Node | undefined)[], { nodes, range }: Copy): boolean {
  const [declaration, declarator] = [soleDeclaration(flag), declaratorOf(flag)];
  const startsFalse = declarator?.init?.type === 'Literal' && declarator.init.value === false;
  if (declaration?.kind !== 'let' || !nodes.includes(declaration) || !startsFalse) return false;
  const others = flag.references.filter((use) => !use.init && !sets.includes(use.identifier));
  return others.length > 0 && others.every((use) => !use.isWrite() && use.identifier.range[0] >= range[1]);
}

/** The flag that the copy sets just when it adds to the list. Neither is used from elsewhere meanwhile. */
function flagOf(list: Variable, copy: Copy): Variable | undefined {
  const { source, range } = copy;
  const { appends = [] } = accumulatorOf(source, list) ?? {};
  const sets = usesOf(list)
    .filter((use) => use.range[0] < range[1])
    .map((use) => (appends.includes(use) ? flagSetAfter(use) : undefined));
  const [flag, ...others] = new Set(sets.map((set) => set && scopesOf(source).variableOf(set)));
  const start = declaratorOf(list)?.init;
  const startsEmpty = start?.type === 'ArrayExpression' && start.elements.length === 0;
  if (!flag || others.length > 0 || !startsEmpty || !isPlainFlag(flag, sets, copy)) return undefined;
  return [list, flag].flatMap(usesOf).some((use) => isHoistedPast(use, copy)) ? undefined : flag;
}

/** The flag's one reader, where that is an `if` beside the copy, and the list is only looped over before it. */
function soleTestOf(flag: Variable, list: Variable, { nodes, range }: Copy): Node | undefined {
  const [test, other] = flag.references.filter((use) => use.isRead()).map(({ identifier }) => identifier);
  if (!test || other || test.parent.type !== 'IfStatement' || test.parent.parent !== nodes[0].parent)
    return undefined;
  const isOnlyRead = (use: Node): boolean =>
    use.range[0] < range[1] || use.range[0] > test.range[0] || use.parent?.type === 'ForOfStatement';
  return usesOf(list).every(isOnlyRead) ? test : undefined;
}

/** A flag that only says whether the copy's list has an item is worked out from the list, after the copy. */
export function withoutFlag(copy: Copy): Adjustment | undefined {
  const { source, nodes, range } = copy;
  const lists = nodes.flatMap((node) =>
    node.type === 'VariableDeclaration' ? scopesOf(source).manager.getDeclaredVariables(node) : [],
  );
  for (const list of runsThrough(copy) ? lists : []) {
    const flag = flagOf(list, copy);
    if (!flag) continue;
    const writes = flag.references.filter((use) => use.isWrite());
    const statements = writes.flatMap(
      ({ identifier }) => [...ancestorsOf(identifier)].find(isStatement) ?? [],
    );
    const joinsLines = statements.some((node) => /^[^\w$]/.test(textOf(source, nextSibling(node) ?? node)));
    if (joinsLines || statements.includes(nodes.at(-1) ?? nodes[0])) continue;
    const [test, text] = [soleTestOf(flag, list, copy), `${list.name}.length > 0`];
    const edits = [
      ...statements.map((node) => ({ range: removalRange(source, node.range), text: '' })),
      test
        ? { range: test.range, text }
        : linesAfter(copy, `const ${flag.name} = ${text}${styleOf(source).semi}`),
    ];
    return { copy, edits, range: shiftRange(range, edits) };
  }
  return undefined;
}

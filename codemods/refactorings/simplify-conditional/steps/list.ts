import type { TSESTree } from '../../../syntax/ast.js';
import { scopesOf } from '../../../syntax/scopes.js';
import { commentsIn } from '../../../syntax/edit/trivia.js';
import { textOf, type Source } from '../../../syntax/source.js';
import { fits } from '../../../syntax/edit/layout.js';
import { indentAt } from '../../../syntax/edit/trivia.js';
import { isEquality, named, operatorsIn, type Group, type Leaf, type Term } from '../condition/terms.js';
import type { FileContext, Rewrite } from '../step.js';
import { replaceTest, type Tangle } from '../tangle.js';

const FEWEST_MEMBERS = 4;

/** Signs that a file is written for engines that have `Array.prototype.includes`. */
const HAS_INCLUDES = /\.includes\(|\?\.[\w([]|\?\? |\basync\b/;

function hasComments({ before, after, range }: Leaf, source: Source): boolean {
  return before.length + after.length + commentsIn(source, range).length > 0;
}

/** `name === 'word'` under `||`, or `name !== 'word'` under `&&`. A property would be read fewer times than before. */
function memberTest(
  term: Term,
  { operator }: Group,
  source: Source,
): { subject: TSESTree.Identifier; word: TSESTree.Node } | undefined {
  if (term.kind !== 'leaf' || term.negated || hasComments(term, source) || !isEquality(term.node))
    return undefined;
  const { left, right } = term.node;
  const isWord = right.type === 'Literal' && typeof right.value === 'string' && right.value.length > 1;
  const matches = term.node.operator === (operator === '||' ? '===' : '!==');
  return matches && isWord && left.type === 'Identifier' ? { subject: left, word: right } : undefined;
}

function stepsIn(file: FileContext, tangle: Tangle, group: Term, rebuild: (term: Term) => Term): Rewrite[] {
  if (group.kind !== 'group') return [];
  const { source, style } = file;
  const inner = group.terms.flatMap((term, index) =>
    stepsIn(file, tangle, term, (next) => rebuild({ ...group, terms: group.terms.with(index, next) })),
  );
  const tests = group.terms.map((term) => memberTest(term, group, source));
  const start = tests.findIndex(Boolean);
  const subject = tests[start]?.subject;
  const stop = tests.findIndex((test, index) => index > start && test?.subject.name !== subject?.name);
  const end = stop === -1 ? tests.length : stop;
  if (!subject || end - start < FEWEST_MEMBERS || !scopesOf(source).variableOf(subject)) return inner;
  const words = tests.slice(start, end).flatMap((test) => (test ? [textOf(source, test.word)] : []));
  const lookup = {
    ...named(`[${words.join(', ')}].includes(${subject.name})`),
    negated: group.operator === '&&',
  };
  if (!fits(style, indentAt(source, tangle.owner.range[0]) + style.indent, `!${lookup.text} &&`))
    return inner;
  const whole = {
    ...lookup,
    negated: lookup.negated !== group.negated,
    before: group.before,
    after: group.after,
  };
  const rest = rebuild(
    words.length === tests.length
      ? whole
      : { ...group, terms: group.terms.toSpliced(start, end - start, lookup) },
  );
  const step: Rewrite = {
    pattern: 'merge_conditions',
    edits: [replaceTest(file, tangle, rest)],
    shortens: { range: tangle.test.range, operators: operatorsIn(rest) },
    traits: { 'member-list': 1 },
    addedStatements: 0,
    mayBreakTypes: file.isTypeChecked,
  };
  return [step, ...inner];
}

/** One variable compared with a row of words becomes a look-up in a list, which needs no name. */
export function listMembers(file: FileContext, tangle: Tangle): Rewrite[] {
  const isAvailable = file.style.modern && HAS_INCLUDES.test(file.source.text);
  return isAvailable ? stepsIn(file, tangle, tangle.condition, (term) => term) : [];
}

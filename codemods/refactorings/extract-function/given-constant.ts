import type { Snapshot } from '../../engine/contract.js';
import { whyNotUsable, Vocabulary } from '../../engine/given-names.js';
import { freeLocalName } from '../../engine/naming/fresh.js';
import { continuesLine } from '../../engine/region/declarations.js';
import { insertAt, type Edit } from '../../syntax/edit/edits.js';
import { movedText } from '../../syntax/edit/move.js';
import { styleOf } from '../../syntax/edit/style.js';
import { indentAt, isDirectiveComment, leadingComments, startsLine } from '../../syntax/edit/trivia.js';
import { pinAgainstNaming } from '../../syntax/pinned/index.js';
import { scopesOf } from '../../syntax/scopes.js';
import type { Source } from '../../syntax/source.js';
import { insertionPointOf, runsFirst } from '../simplify-conditional/hoisting.js';
import { runOf, type GivenCode } from './given-code.js';
import type { GivenTypes } from './given-types.js';
import type { Run } from './regions.js';

interface GivenConstant extends GivenCode {
  readonly name: string;
  readonly types?: GivenTypes;
}

const NOT_FIRST =
  'It can become a constant only if its statement starts a line, and works it out once, always, and before anything else that could be noticed.';

/** Works the expression out in a constant above its statement. Gives the edits, or why there are none. */
export function constantEdits(
  source: Source,
  run: Run | string,
  { name, types = {} }: GivenConstant,
): Edit[] | string {
  if (typeof run === 'string') return run;
  const [[value], type] = [run, types[name]];
  const { statement } = insertionPointOf(value) ?? {};
  if (!statement || !startsLine(source, statement.range[0]) || !runsFirst(source, value, statement))
    return NOT_FIRST;
  const [start] = statement.range;
  const isGlobal = scopesOf(source).scopeAround(statement).type === 'global';
  if (
    isGlobal ||
    pinAgainstNaming(source, value.range) ||
    leadingComments(source, start).some(isDirectiveComment)
  )
    return 'A tool or another script may rely on its statement as it is written.';
  if (freeLocalName(source, statement, [name]) !== name)
    return `The name ${JSON.stringify(name)} is already in use there.`;
  const { eol, semi, modern } = styleOf(source);
  const indent = indentAt(source, start);
  const head = `${modern ? 'const' : 'var'} ${name}${type ? `: ${type}` : ''}`;
  const end = continuesLine(source.text.charAt(start)) ? ';' : semi;
  const declaration = `${head} = ${movedText(source, value.range, indent)}${end}${eol}${indent}`;
  // A keyword may touch it, as in `return[…]`.
  const gap = /[\w$]/.test(source.text.charAt(value.range[0] - 1)) ? ' ' : '';
  return value.range[0] === start
    ? [{ range: value.range, text: declaration + name }]
    : [insertAt(start, declaration), { range: value.range, text: gap + name }];
}

export function problemsWithConstant(source: Source, choice: GivenConstant, snapshot: Snapshot): string[] {
  const { name, lines, expression } = choice;
  const edits =
    expression === undefined
      ? 'Give the "expression" that is its value.'
      : constantEdits(source, runOf(source, choice), choice);
  const fault = whyNotUsable(name, { kind: 'plain', isMember: false }, new Vocabulary([]), snapshot);
  return [
    ...(typeof edits === 'string'
      ? [`No constant can be made on lines ${lines.join('-')} of ${source.path}. ${edits}`]
      : []),
    ...(fault ? [`The name ${JSON.stringify(name)} ${fault}.`] : []),
  ];
}

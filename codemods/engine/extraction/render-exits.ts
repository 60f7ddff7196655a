import type { Node, Range } from '../../syntax/ast.js';
import type { Jump } from '../../syntax/flow/jumps.js';
import { textOf } from '../../syntax/source.js';
import { insertAt, type Edit } from '../../syntax/edit/edits.js';
import { commentsIn, withoutGuardSemicolon } from '../../syntax/edit/trivia.js';
import type { Helper } from './helper.js';
import { finishingValue, leavingValue } from './protocol.js';
import type { Region } from '../region/region.js';

/** Ends where the statement's own text does, before its semicolon. */
function bareEnd({ source }: Region, statement: Node): number {
  const [, end] = withoutGuardSemicolon(source, statement.range);
  return source.text[end - 1] === ';' ? end - 1 : end;
}

function jumpEdits(region: Region, jump: Jump, value: ReturnType<typeof leavingValue>): Edit[] {
  const range: Range = [jump.range[0], bareEnd(region, jump)];
  const argument = jump.type === 'ReturnStatement' ? jump.argument : null;
  if (typeof value !== 'object') {
    const kept = commentsIn(region.source, range).map((comment) => ` ${textOf(region.source, comment)}`);
    return [{ range, text: `${value === undefined ? 'return' : `return ${value}`}${kept.join('')}` }];
  }
  if (!argument) return [insertAt(range[0] + 'return'.length, ` ${value[0]}undefined${value[1]}`)];
  const [open, close] = argument.type === 'SequenceExpression' ? ['(', ')'] : ['', ''];
  const keyword = /^return[ \t]*/.exec(textOf(region.source, jump))?.[0] ?? '';
  return [
    { range: [range[0], range[0] + keyword.length], text: `return ${value[0]}${open}` },
    insertAt(range[1], close + value[1]),
  ];
}

/** Turns each jump out of the moved code into the `return` that stands for it. */
export function exitEdits(helper: Helper): Edit[] {
  const { region } = helper;
  const finishing = region.finishingJumps.flatMap((jump) => jumpEdits(region, jump, finishingValue(helper)));
  const leaving = region.leavingJumps.flatMap((jump) => {
    const value = leavingValue(helper, jump);
    return value === undefined ? [] : jumpEdits(region, jump, value);
  });
  return [...finishing, ...leaving];
}

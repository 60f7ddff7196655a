import { commentsIn, removalRange, withComments } from '../../../syntax/edit/trivia.js';
import { textOf } from '../../../syntax/source.js';
import { redrafted, type Draft } from './draft.js';

/** `default: break;` and the `return` after its `switch` become `default: return …`, where nothing else breaks. */
export function withDefaultReturned(draft: Draft): Draft {
  const { source, body, nodes } = draft;
  const [choice, last] = body.body.slice(-2);
  if (choice?.type !== 'SwitchStatement' || last?.type !== 'ReturnStatement') return draft;
  const fallback = choice.cases.at(-1);
  const [jump, more] = fallback?.test === null ? fallback.consequent : [];
  if (jump?.type !== 'BreakStatement' || more) return draft;
  const text = textOf(source, last);
  const isOnlyBreak = nodes.every((node) => node.type !== 'BreakStatement' || node === jump);
  // A name that a case declares would hide the one that is returned.
  const declares = choice.cases.some(({ consequent }) =>
    consequent.some(({ type }) => type.endsWith('Declaration')),
  );
  const isRemarked = commentsIn(source, [jump.range[0], withComments(source, last.range)[1]]).length > 0;
  if (!isOnlyBreak || declares || isRemarked || text.includes('\n')) return draft;
  const edits = [
    { range: jump.range, text },
    { range: removalRange(source, last.range), text: '' },
  ];
  return redrafted(draft, edits) ?? draft;
}

import { block } from '../../../syntax/edit/layout.js';
import { styleOf } from '../../../syntax/edit/style.js';
import { languageOf } from '../../../syntax/sfc/scripts.js';
import type { Helper } from '../helper.js';
import { copiedParameters } from '../render-locals.js';
import { withCasesReturned } from './chained-choice.js';
import { withDefaultReturned } from './default-case.js';
import { parseDraft } from './draft.js';
import { withEarlyReturns } from './early-returns.js';
import { withoutNeedlessElse } from './needless-else.js';
import { withRelayedResult } from './relayed-result.js';
import { withReturnedTest } from './returned-test.js';

/** Code that had to assign its result and fall through can return it, now that it has a function of its own. */
export function tidied(helper: Helper, indent: string, statements: readonly string[]): readonly string[] {
  const { source, traits } = helper.region;
  const last = statements.at(-1) ?? '';
  const mayChoose = last.split(/\s\?\s/).length > 2;
  if (!mayChoose && !/(^|\s)return [\w$]+;?$/.test(last)) return statements;
  const style = styleOf(source);
  const copies = copiedParameters(helper);
  const parameters = helper.parameters.map(({ name }) => copies.get(name) ?? name).join();
  // A method may use `super`, as the moved code may.
  const head = `({ ${traits.awaits.length > 0 ? 'async ' : ''}${traits.yields.length > 0 ? '*' : ''}_(${parameters})`;
  const draft = parseDraft(`helper.${languageOf(source)}`, `${block(style, indent, head, statements)} })`);
  const returning = draft && withEarlyReturns(draft, helper.returnType !== undefined);
  const flattened = returning && withDefaultReturned(withoutNeedlessElse(returning, style.eol));
  const latest = flattened ?? draft;
  const tidy =
    (latest &&
      (withReturnedTest(latest, style.semi) ??
        withRelayedResult(latest, helper, style.semi) ??
        withCasesReturned(latest, style))) ??
    flattened;
  if (!tidy) return statements;
  const { source: result, body } = tidy;
  return [result.text.slice(body.range[0] + 1, body.range[1] - 1).trim()];
}

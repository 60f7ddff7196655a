import { isRefusal } from '../../../../codemods/engine/contract.js';
import { describeRegion, extractFunction } from '../../../../codemods/engine/extraction/index.js';
import { statementsOf } from '../../../../codemods/syntax/flow/jumps.js';
import { scopesOf } from '../../../../codemods/syntax/scopes.js';
import { pathTo } from '../../../../codemods/syntax/walk.js';
import { typesFor } from '../../../support/cases.js';
import { applyFix, contextFor, parsed } from '../../../support/codemod.js';

/** Describes the statements, or the expression, between « and ». */
export function regionIn(marked, path = 'a.js') {
  const [start, end] = [marked.indexOf('«'), marked.indexOf('»') - 1];
  const source = parsed(path, marked.replace(/[«»]/g, ''));
  scopesOf(source);
  const around = pathTo(source.program, [start, end]).reverse();
  const isInside = ({ range }) => range[0] >= start && range[0] < end;
  const statements = (
    statementsOf(around.find((node) => statementsOf(node) && node.range[0] < start) ?? source.program) ?? []
  ).filter(isInside);
  return describeRegion(source, statements.length > 0 ? statements : [around[0]]);
}

/** The text with the marked code extracted, or the refusal. */
export function extract(
  marked,
  { path = 'a.js', name = 'work', others = {}, compiler = {}, typed = true, conventions } = {},
) {
  const files = { ...others, [path]: marked.replace(/[«»]/g, '') };
  const region = regionIn(marked, path);
  if (isRefusal(region)) return region;
  const context = contextFor(files, undefined, typed ? typesFor(files, compiler) : undefined);
  const result = extractFunction(
    region,
    { ...context, conventions: () => conventions ?? {} },
    { name: name ?? undefined },
  );
  return isRefusal(result) ? result : applyFix(files, { changes: [{ path, text: result.text }] })[path];
}

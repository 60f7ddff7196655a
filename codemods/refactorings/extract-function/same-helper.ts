import { isFunction, type Node } from '../../syntax/ast.js';
import { applyEdits, type Edit } from '../../syntax/edit/edits.js';
import { removalRange, withComments } from '../../syntax/edit/trivia.js';
import type { Source } from '../../syntax/source.js';
import { walk } from '../../syntax/walk.js';

/** The statement that declares the function of that name. */
function declarationOf(source: Source, name: string): Node | undefined {
  let found: Node | undefined;
  walk(source.program, (node) => {
    if (node.type === 'FunctionDeclaration' && node.id?.name === name) found = node;
    if (node.type !== 'VariableDeclaration') return;
    const [{ id, init }] = node.declarations;
    if (init && isFunction(init) && id.type === 'Identifier' && id.name === name) found = node;
  });
  return found;
}

/**
 * Drops the new helper `twin` in favour of the new helper `name`. They must stand side by side and be written alike,
 * comments included, so that every word in them means the same. Undefined where they are not.
 */
export function editsToShare(source: Source, twin: string, name: string): Edit[] | undefined {
  const [dropped, kept] = [declarationOf(source, twin), declarationOf(source, name)];
  if (!dropped || !kept || dropped.parent !== kept.parent) return undefined;
  const mentions: Edit[] = [];
  walk(source.program, (node) => {
    if (node.type === 'Identifier' && node.name === twin) mentions.push({ range: node.range, text: name });
  });
  const [range, keptRange] = [withComments(source, dropped.range), withComments(source, kept.range)];
  const isOwn = (edit: Edit): boolean => range[0] <= edit.range[0] && edit.range[1] <= range[1];
  const renamed = applyEdits(source.text.slice(0, range[1]), mentions.filter(isOwn)).slice(range[0]);
  // A constant is not there until its line has run.
  const isReady = kept.type === 'FunctionDeclaration' || kept.range[0] < dropped.range[0];
  if (!isReady || renamed !== source.text.slice(...keptRange)) return undefined;
  return [{ range: removalRange(source, range), text: '' }, ...mentions.filter((edit) => !isOwn(edit))];
}

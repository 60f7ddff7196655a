import { applyEdits, type Edit } from '../../syntax/edit/edits.js';
import { isParseFailure, parseSource } from '../../syntax/parse.js';
import type { Source } from '../../syntax/source.js';

export function edited(source: Source, edits: readonly Edit[]): Source {
  if (edits.length === 0) return source;
  const result = parseSource(source.path, applyEdits(source.text, edits));
  if (isParseFailure(result)) throw new Error(`merging copies broke ${source.path}: ${result.error}`);
  return result;
}

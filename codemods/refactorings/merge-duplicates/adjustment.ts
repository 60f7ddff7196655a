import { spanOf } from '../../smells/finding.js';
import type { Range } from '../../syntax/ast.js';
import { applyEdits, shiftRange, type Edit } from '../../syntax/edit/edits.js';
import { Files } from '../../syntax/modules/files.js';
import { allOf, locate, type Copy, type Each } from './copy.js';

/** Edits that prepare one copy for a merger, and change nothing that it does. */
export interface Adjustment {
  readonly copy: Copy;
  readonly edits: readonly Edit[];
  /** Where the copy is afterwards. */
  readonly range: Range;
}

export interface Prepared {
  readonly copies: Each<Copy>;
  /** The project, with the copies as they are now. */
  readonly files: Files;
}

/** Undefined if a copy is not found again. */
export function adjusted(
  { copies, files }: Prepared,
  { copy, edits, range }: Adjustment,
): Prepared | undefined {
  const [{ path }, text] = [copy.source, applyEdits(copy.source.text, edits)];
  const after = new Files((each) => (each === path ? text : files.read(each)), files.resolve);
  const found = allOf(
    copies.map((other) => {
      const source = after.source(other.source.path);
      if (!source) return undefined;
      const shifted = other.source === copy.source ? shiftRange(other.range, edits) : other.range;
      const [start, end] = other === copy ? range : shifted;
      const indent = source.text.slice(start, end).search(/\S/);
      return locate(spanOf(source, [start + indent, end]), after);
    }),
  );
  return found && { copies: found, files: after };
}

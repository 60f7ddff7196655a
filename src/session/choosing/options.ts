import { createHash } from 'node:crypto';
import { isRefusal, type Fix, type Refusal, type Snapshot } from '../../../codemods/engine/contract.js';
import { isPlaceholder } from '../../../codemods/engine/given-names.js';
import { hazardAround } from '../../../codemods/engine/other-files.js';
import { listRegions, type ListedRegion } from '../../../codemods/refactorings/extract-function/regions.js';
import { MAX_PROPOSALS, proposeFixes } from '../../../codemods/refactorings/index.js';
import type { Finding } from '../../../codemods/smells/finding.js';
import { isParseFailure, parseSource } from '../../../codemods/syntax/parse.js';
import { spansOf } from '../../project/snapshot/lineage.js';
import { linesOf } from '../../project/workspace/changed-lines.js';

/** One way to fix a smell. */
export interface Option {
  readonly id: string;
  readonly fix: Fix;
}

/** A name that an option needs. */
export interface NameEntry {
  readonly key: string;
  /** Null where the code suggests none, so that one must be given. */
  readonly suggested: string | null;
  readonly lines: string | null;
  readonly kind: 'function' | 'variable';
  readonly weak: boolean;
}

/** More are no help in choosing. */
export const MAX_OPTIONS = 4;
const ID_LENGTH = 8;

function codeOf(finding: Finding, read: Snapshot['read']): string[] {
  return spansOf(finding).flatMap(({ path, range }) =>
    linesOf(read(path)?.slice(...range)).map((line) => line.trim()),
  );
}

/** How many times fewer each line stands in the fix's files. A line that only moves counts 0. */
function linesLost({ changes }: Fix, read: Snapshot['read']): Map<string, number> {
  const lost = new Map<string, number>();
  const count = (text: string | undefined, by: number): void => {
    for (const line of linesOf(text)) lost.set(line.trim(), (lost.get(line.trim()) ?? 0) + by);
  };
  for (const { path, text } of changes) {
    count(read(path), 1);
    count(text, -1);
  }
  return lost;
}

/** Made of the smell's code and of what the fix does to it, so that neither names nor edits elsewhere change it. */
export function optionId(finding: Finding, fix: Fix, read: Snapshot['read']): string {
  const code = codeOf(finding, read);
  const lost = linesLost(fix, read);
  const rewritten = code.filter((line) => (lost.get(line) ?? 0) > 0);
  const cuts = fix.names.map(({ kind, lines }) => [
    kind,
    lines?.map((line) => line - finding.span.startLine),
  ]);
  const content = JSON.stringify([code, fix.pattern, cuts, rewritten, fix.changes.length]);
  return createHash('sha256').update(content).digest('hex').slice(0, ID_LENGTH);
}

/** Lazily, best first, and not yet checked. A fix with the id of an earlier one is another spelling of it. */
export function* proposeOptions(
  finding: Finding,
  context: Snapshot,
  nameLater = true,
): Generator<Option | Refusal> {
  let count = 0;
  for (const fix of proposeFixes(finding, { ...context, nameLater, callerChecksTypes: true })) {
    yield isRefusal(fix) ? fix : { id: optionId(finding, fix, context.read), fix };
    if (++count === MAX_PROPOSALS) return;
  }
}

export function nameEntriesOf({ names }: Fix): NameEntry[] {
  return names.map(({ name, kind, weak, lines }, index) => ({
    key: `n${index + 1}`,
    suggested: isPlaceholder(name) ? null : name,
    lines: lines?.join('-') ?? null,
    kind,
    weak,
  }));
}

/** What can be extracted from a long function or a nest. Cutting up one copy of a clone would only hide it. */
export function regionsOf({ type, span }: Finding, context: Snapshot): ListedRegion[] {
  if (type === 'duplicate_code' || type === 'magic_string' || hazardAround(span, context)) return [];
  const source = parseSource(span.path, context.read(span.path) ?? '');
  return isParseFailure(source) ? [] : listRegions(source, span.range, type === 'long_method', context);
}

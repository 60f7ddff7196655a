import { isRefusal, type Codemod, type FileChange, type Fix, type Snapshot } from './contract.js';

function endsLinesInReturns(text: string | undefined): text is string {
  return text !== undefined && text.includes('\r') && !text.includes('\n');
}

/**
 * Codemods know LF and CRLF. A file whose lines end in CR alone is shown to them with LF, which moves no offset.
 * `restore` gives it its own line ends back, as it does a new file made from it.
 */
export function withLineFeeds(
  snapshot: Snapshot,
  paths: readonly string[],
): { view: Snapshot; restore(fix: Fix): Fix } {
  const inReturns = paths.find((path) => endsLinesInReturns(snapshot.read(path)));
  if (inReturns === undefined) return { view: snapshot, restore: (fix) => fix };
  const read: Snapshot['read'] = (path) => {
    const text = snapshot.read(path);
    return endsLinesInReturns(text) ? text.replaceAll('\r', '\n') : text;
  };
  const restored = ({ path, text }: FileChange): FileChange => {
    const original = snapshot.read(path) ?? snapshot.read(paths[0] ?? inReturns);
    return { path, text: endsLinesInReturns(original) ? text.replace(/\r?\n/g, '\r') : text };
  };
  return { view: { ...snapshot, read }, restore: (fix) => ({ ...fix, changes: fix.changes.map(restored) }) };
}

export function keepingLineEnds(codemod: Codemod): Codemod {
  return function* (finding, snapshot) {
    const { view, restore } = withLineFeeds(
      snapshot,
      [finding.span, ...finding.others].map(({ path }) => path),
    );
    for (const outcome of codemod(finding, view)) yield isRefusal(outcome) ? outcome : restore(outcome);
  };
}

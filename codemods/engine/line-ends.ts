import { isRefusal, type Codemod, type Snapshot } from './contract.js';

function endsLinesInReturns(text: string | undefined): text is string {
  return text !== undefined && text.includes('\r') && !text.includes('\n');
}

/**
 * Codemods know LF and CRLF. A file whose lines end in CR alone is shown to them with LF, which moves no offset,
 * and gets its own line ends back, as does a new file made from it.
 */
export function keepingLineEnds(codemod: Codemod): Codemod {
  return function* (finding, snapshot) {
    const read: Snapshot['read'] = (path) => {
      const text = snapshot.read(path);
      return endsLinesInReturns(text) ? text.replaceAll('\r', '\n') : text;
    };
    const paths = [finding.span, ...finding.others].map(({ path }) => path);
    if (!paths.some((path) => endsLinesInReturns(snapshot.read(path))))
      return yield* codemod(finding, snapshot);
    for (const outcome of codemod(finding, { ...snapshot, read })) {
      const changes = isRefusal(outcome) ? [] : outcome.changes;
      const restored = changes.map(({ path, text }) => {
        const original = snapshot.read(path) ?? snapshot.read(finding.span.path);
        return { path, text: endsLinesInReturns(original) ? text.replace(/\r?\n/g, '\r') : text };
      });
      yield isRefusal(outcome) ? outcome : { ...outcome, changes: restored };
    }
  };
}

import type { Snapshot } from '../../codemods/engine/contract.js';
import type { TypeOracle } from '../../codemods/engine/type-oracle.js';
import type { Thresholds } from '../../codemods/smells/finding.js';
import { listFiles } from '../../src/project/scan/listing.js';
import { readSourceFile } from '../../src/project/scan/read.js';
import { createTypeOracle } from '../../src/project/compiler/oracle.js';
import type { LintedFile } from './linted-file.js';

/** An oracle reads source afresh but keeps the tsconfig, which in an editor may change too. */
const ORACLE_LIFE_MS = 5 * 60_000;

interface SharedOracle {
  readonly root: string;
  readonly born: number;
  readonly types: TypeOracle;
}

let shared: SharedOracle | undefined;
let readCurrent: Snapshot['read'] = () => undefined;

/** The compiler takes seconds to load, so one serves every file. ESLint lints them one at a time. */
function oracleFor(root: string, read: Snapshot['read']): TypeOracle {
  readCurrent = read;
  if (shared?.root !== root || Date.now() - shared.born > ORACLE_LIFE_MS) {
    shared = { root, born: Date.now(), types: createTypeOracle(root, (path) => readCurrent(path)) };
  }
  return shared.types;
}

/** The project as it is on disk, with the linted text in its file's place. */
export function codemodContext({ root, source }: LintedFile, thresholds: Thresholds): Snapshot {
  const texts = new Map<string, string | undefined>([[source.path, source.text]]);
  const read = (path: string): string | undefined => {
    if (!texts.has(path)) texts.set(path, readSourceFile(root, path)?.text);
    return texts.get(path);
  };
  let files: readonly string[] | undefined;
  const mentions = (word: string): boolean =>
    (files ??= listFiles(root).files).some((path) => read(path)?.includes(word));
  return { thresholds, read, mentions, types: oracleFor(root, read) };
}

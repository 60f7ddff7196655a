import type { Snapshot } from '../../codemods/engine/contract.js';
import type { TypeOracle } from '../../codemods/engine/type-oracle.js';
import type { Thresholds } from '../../codemods/smells/finding.js';
import { OriginalFiles } from '../../src/project/snapshot/original-files.js';
import { readSourceFile } from '../../src/project/scan/read.js';
import { createTypeOracle } from '../../src/project/compiler/oracle.js';
import type { LintedFile } from './linted-file.js';

/** An oracle reads source afresh but keeps the tsconfig, which in an editor may change too. */
const ORACLE_LIFE_MS = 5 * 60_000;

interface SharedOracle {
  readonly root: string;
  readonly born: number;
  readonly types: TypeOracle;
  /** For the index of words and the resolver, which cost too much to make for each file. */
  readonly project: OriginalFiles;
}

let shared: SharedOracle | undefined;
let readCurrent: Snapshot['read'] = () => undefined;

/** The compiler takes seconds to load, so one serves every file. ESLint lints them one at a time. */
function sharedFor(root: string, read: Snapshot['read']): SharedOracle {
  readCurrent = read;
  if (shared?.root !== root || Date.now() - shared.born > ORACLE_LIFE_MS) {
    shared = {
      root,
      born: Date.now(),
      project: new OriginalFiles(root),
      types: createTypeOracle(root, (path) => readCurrent(path)),
    };
  }
  return shared;
}

/** The project as it is on disk, with the linted text in its file's place. */
export function codemodContext({ root, source }: LintedFile, thresholds: Thresholds): Snapshot {
  const texts = new Map<string, string | undefined>([[source.path, source.text]]);
  const read = (path: string): string | undefined => {
    if (!texts.has(path)) texts.set(path, readSourceFile(root, path)?.text);
    return texts.get(path);
  };
  const { types, project } = sharedFor(root, read);
  return {
    thresholds,
    read,
    types,
    resolve: project.resolve,
    filesWith: (word) => project.filesWith(word),
    mentions: (word) => project.mentions(word) || source.text.includes(word),
  };
}

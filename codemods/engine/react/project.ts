import { lastName } from '../../syntax/function-name.js';
import { asRecord, type Files } from '../../syntax/modules/files.js';
import { specifiersIn } from '../../syntax/modules/graph.js';
import { directivesAround } from '../../syntax/pinned/index.js';
import type { Source } from '../../syntax/source.js';
import type { Snapshot } from '../contract.js';
import { setOf } from '../naming/vocabulary.js';
import type { Origin } from './declare.js';
import { hooksIn } from './hooks.js';
import { frameworkOf } from '../../syntax/sfc/scripts.js';
import { graphOf } from '../top-level.js';

const REACT = /^(react|preact|react-dom|react-native|next|@emotion\/react)(\/|$)/;
/** Their JSX looks the same, but a component runs once there, and destructured props stop following their values. */
const OTHER_RUNTIMES =
  /^(solid-js|vue|@builder\.io\/qwik|@qwik\.dev\/core|@stencil\/core|@builder\.io\/mitosis)(\/|$)/;
/** They give one object whose contents change, so React Compiler passes over a function that calls them. */
const UNCOMPILABLE_HOOKS = setOf('useForm useReactTable useVirtualizer');

export function filesOf(snapshot: Snapshot): Files {
  return graphOf(snapshot).files;
}

function packagesOf(source: Source, snapshot: Snapshot): string[] {
  const manifest = filesOf(snapshot).nearest(source.path, 'package.json')?.json ?? {};
  const keys = ['dependencies', 'devDependencies', 'peerDependencies'];
  return keys.flatMap((key) => Object.keys(asRecord(manifest[key])));
}

/** Whether the file's markup is React's, going by its pragma, its imports and its package. */
export function rendersWithReact(source: Source, snapshot: Snapshot): boolean {
  if (frameworkOf(source.path)) return false;
  const pragma = source.comments
    .map(({ value }) => /@jsxImportSource\s+(\S+)/.exec(value)?.[1])
    .find(Boolean);
  const config = filesOf(snapshot).nearest(source.path, 'tsconfig.json');
  const chosen = pragma ?? asRecord(config?.json.compilerOptions).jsxImportSource;
  const hasOwnFactory = source.comments.some(({ value }) => /@jsx\s/.test(value));
  const packages = hasOwnFactory ? [] : packagesOf(source, snapshot);
  for (const names of [specifiersIn(source), [String(chosen)], packages]) {
    if (names.some((name) => OTHER_RUNTIMES.test(name))) return false;
    if (names.some((name) => REACT.test(name))) return true;
  }
  return false;
}

/** Whether React Compiler leaves the holder alone for a hook that it calls, and would compile a part without it. */
export function escapesCompiler({ source, snapshot, home }: Origin): boolean {
  const calls = hooksIn([home.anchor], true).filter(({ callee }) =>
    UNCOMPILABLE_HOOKS.has(lastName(callee) ?? ''),
  );
  const isOptedOut = calls.every(({ range }) => directivesAround(source, range).includes('use no memo'));
  return !isOptedOut && packagesOf(source, snapshot).includes('babel-plugin-react-compiler');
}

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

/** Each package that the file's own depends on, with a range of its versions. */
function dependenciesOf(source: Source, snapshot: Snapshot): [string, unknown][] {
  const manifest = filesOf(snapshot).nearest(source.path, 'package.json')?.json ?? {};
  const keys = ['dependencies', 'devDependencies', 'peerDependencies'];
  return keys.flatMap((key) => Object.entries(asRecord(manifest[key])));
}

function packagesOf(source: Source, snapshot: Snapshot): string[] {
  return dependenciesOf(source, snapshot).map(([name]) => name);
}

/** Whether the file may run under a React before 18, which throws when a component returns `undefined`. */
export function supportsOldReact(source: Source, snapshot: Snapshot): boolean {
  return dependenciesOf(source, snapshot).some(
    ([name, range]) => name === 'react' && /(?<![\w.-])1[5-7]\b/.test(String(range)),
  );
}

/** Its JSX runtime takes the `sx` prop of every element for itself. */
export function usesThemeUi(source: Source, snapshot: Snapshot): boolean {
  return [source.text, ...packagesOf(source, snapshot)].some((text) => text.includes('theme-ui'));
}

function hasFactoryPragma({ comments }: Source): boolean {
  return comments.some(({ value }) => /@jsx\s/.test(value));
}

/** With a factory of its own, such as `h`, a file has no `<>` unless it has been set up for that too. */
export function mayWriteFragment(source: Source): boolean {
  const importsFactory = /\bimport\b[^;'"]*[{,]\s*h\s*[,}]/.test(source.text);
  return source.text.includes('</>') || !(importsFactory || hasFactoryPragma(source));
}

/** Whether the file's markup is React's, going by its pragma, its imports and its package. */
export function rendersWithReact(source: Source, snapshot: Snapshot): boolean {
  if (frameworkOf(source.path)) return false;
  const pragma = source.comments
    .map(({ value }) => /@jsxImportSource\s+(\S+)/.exec(value)?.[1])
    .find(Boolean);
  const config = filesOf(snapshot).nearest(source.path, 'tsconfig.json');
  const chosen = pragma ?? asRecord(config?.json.compilerOptions).jsxImportSource;
  const packages = hasFactoryPragma(source) ? [] : packagesOf(source, snapshot);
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

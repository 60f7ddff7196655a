import type { Source } from '../source.js';
import { nodesOf } from '../walk.js';
import type { Files } from './files.js';
import { importsOf } from './imports.js';
import { topLevel } from './origins.js';

function configured({ path, comments }: Source, files: Files, pragma: RegExp, option: string): string[] {
  const settings = files.compilerOption(path, option);
  return [...comments.map(({ value }) => pragma.exec(value)?.[1]), ...settings].flatMap((name) =>
    typeof name === 'string' ? name.split('.', 1) : [],
  );
}

/** The names that the markup in `code` may need without saying so, if it is compiled as `origin` is. */
export function jsxFactoriesOf(code: Source, origin: Source, files: Files): string[] {
  const types = new Set<string>(nodesOf(code).map(({ type }) => type));
  if (!types.has('JSXElement') && !types.has('JSXFragment')) return [];
  // Where the settings compile an element to `h(…)`, they compile `<>` to `h(Fragment)`.
  const fragments = [
    ...configured(origin, files, /@jsxFrag\s+([\w$]+)/, 'jsxFragmentFactory'),
    ...(topLevel(origin, 'h') ? ['Fragment'] : []),
  ];
  // A bundler's settings may name any factory. It shows as a default import that nothing uses.
  const unused = [...importsOf(origin)].flatMap(([{ references }, { local, imported }]) =>
    imported === 'default' && references.length === 0 ? [local] : [],
  );
  return [
    'React',
    'h',
    ...configured(origin, files, /@jsx\s+([\w$]+)/, 'jsxFactory'),
    ...unused,
    ...(types.has('JSXFragment') ? fragments : []),
  ];
}

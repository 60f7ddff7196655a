import { createRequire } from 'node:module';
import { isAbsolute, join, relative, sep } from 'node:path';
import { realpathSync } from 'node:fs';
import type { NapiResolveOptions, ResolverFactory } from 'oxc-resolver';
import type { Resolve } from '../../codemods/syntax/modules/files.js';

const OPTIONS: NapiResolveOptions = {
  extensions: ['.ts', '.tsx', '.js', '.jsx', '.mjs', '.cjs', '.mts', '.cts', '.json'],
  extensionAlias: {
    '.js': ['.js', '.ts', '.tsx'],
    '.jsx': ['.jsx', '.tsx'],
    '.mjs': ['.mjs', '.mts'],
    '.cjs': ['.cjs', '.cts'],
  },
  conditionNames: ['source', 'development', 'node', 'import', 'require'],
  mainFields: ['source', 'module', 'main'],
  builtinModules: true,
};

/**
 * Resolves as Node and TypeScript do, by the `imports` and `exports` of packages and the `paths` of a tsconfig with
 * what it extends and references. It sees the disk as it was when first asked; `ModuleGraph` adds the planned files.
 */
export function createResolver(root: string): Resolve {
  let resolvers: readonly ResolverFactory[] | undefined;
  let base = root;
  const load = (): ResolverFactory[] => {
    const oxc = createRequire(import.meta.url)('oxc-resolver') as { ResolverFactory: typeof ResolverFactory };
    base = realpathSync(root);
    // A tsconfig that does not load fails every request, so the second goes without.
    return [new oxc.ResolverFactory({ ...OPTIONS, tsconfig: 'auto' }), new oxc.ResolverFactory(OPTIONS)];
  };
  return (from, specifier) => {
    for (const resolver of (resolvers ??= load())) {
      const { path } = resolver.resolveFileSync(join(base, from), specifier);
      if (path === undefined) continue;
      const parts = relative(base, path.replace(/\?.*/, '')).split(sep);
      const isOutside = parts[0] === '..' || parts.includes('node_modules') || isAbsolute(parts.join(sep));
      return isOutside ? undefined : parts.join('/');
    }
    return undefined;
  };
}

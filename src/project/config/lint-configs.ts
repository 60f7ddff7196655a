import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { foldersUpFrom } from './locate.js';

export const FLAT_CONFIGS = ['js', 'mjs', 'cjs', 'ts', 'mts', 'cts'].map(
  (ending) => `eslint.config.${ending}`,
);
export const ESLINTRC_FILES = ['.js', '.cjs', '.yaml', '.yml', '.json', ''].map(
  (ending) => `.eslintrc${ending}`,
);
export const BIOME_CONFIGS = ['biome.json', 'biome.jsonc', '.biome.json', '.biome.jsonc'];
export const LAST_TO_READ_ESLINTRC = 9;

function readsEslintrc(root: string): boolean {
  try {
    const { version } = createRequire(join(root, 'package.json'))('eslint/package.json') as {
      version: string;
    };
    return Number.parseInt(version) <= LAST_TO_READ_ESLINTRC;
  } catch {
    return false;
  }
}

/** The nearest config of ESLint, and that of Biome. */
export function lintConfigsOf(root: string): string[] {
  const folders = foldersUpFrom(root);
  const nearest = (names: readonly string[]): string | undefined =>
    folders.flatMap((folder) => names.map((name) => join(folder, name))).find((file) => existsSync(file));
  const eslint = nearest(FLAT_CONFIGS) ?? (readsEslintrc(root) ? nearest(ESLINTRC_FILES) : undefined);
  return [eslint, nearest(BIOME_CONFIGS)].filter((file) => file !== undefined);
}

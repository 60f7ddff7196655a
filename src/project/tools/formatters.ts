import { dirname, join } from 'node:path';
import { Biome } from './biome.js';
import { commandOf, findUp, holds, importFrom, readConfig } from './project-tools.js';

/** For one file. */
export interface Formatter {
  /** May throw, or give the text back, if it cannot. */
  format(text: string): string | Promise<string>;
  /** Whether a few top-level statements come out as they would in their file, and in less time. */
  readonly takesParts: boolean;
}

/** What versions 2 and 3 have in common. */
interface Prettier {
  format(text: string, options: object): string | Promise<string>;
  resolveConfig(file: string, options: { editorconfig: boolean }): Promise<PrettierConfig | null>;
  resolveConfigFile(file: string): Promise<string | null>;
  getFileInfo(file: string, options: { ignorePath: string }): Promise<{ ignored: boolean }>;
}

interface PrettierConfig {
  readonly plugins?: readonly unknown[];
  readonly requirePragma?: boolean;
  readonly insertPragma?: boolean;
}

const OXFMT_CONFIGS = ['.oxfmtrc.json', '.oxfmtrc.jsonc', 'oxfmt.config.ts', 'oxfmt.config.mts'];

/** A package may be installed only because some other one needs it. */
function isDependency(folder: string, name: string, field?: 'devDependencies'): boolean {
  const names = (place: string): boolean => {
    const manifest = readConfig(place, 'package.json');
    return JSON.stringify((field ? manifest[field] : manifest) ?? {}).includes(`"${name}":`);
  };
  return findUp(folder, names) !== undefined;
}

async function withPrettier(
  prettier: Prettier,
  root: string,
  filepath: string,
  text: string,
): Promise<Formatter | undefined> {
  const top = findUp(dirname(filepath), (folder) => holds(folder, ['.prettierignore']));
  const { ignored } = await prettier.getFileInfo(filepath, {
    ignorePath: join(top ?? root, '.prettierignore'),
  });
  if (ignored) return undefined;
  const config = (await prettier.resolveConfig(filepath, { editorconfig: true })) ?? {};
  const options = { ...config, filepath, endOfLine: text.includes('\r\n') ? 'crlf' : 'lf' };
  // A plugin may look at the whole file, as those do that drop unused imports.
  const looksAtFile = Boolean(config.plugins?.length || config.requirePragma || config.insertPragma);
  return {
    format: (input) => prettier.format(input, options),
    takesParts: !looksAtFile && /\.[cm]?[jt]sx?$/.test(filepath),
  };
}

async function prettierFor(root: string, file: string, text: string): Promise<Formatter | undefined> {
  const folder = dirname(file);
  const prettier = await importFrom<Prettier>(folder, 'prettier');
  if (!prettier) return undefined;
  if (isDependency(folder, 'prettier', 'devDependencies') || (await prettier.resolveConfigFile(file)))
    return withPrettier(prettier, root, file, text);
  // A program may need Prettier for the code that it writes, and keep its own in another style.
  const own = isDependency(folder, 'prettier') ? await withPrettier(prettier, root, file, text) : undefined;
  return (await own?.format(text)) === text ? own : undefined;
}

function withOxfmt(file: string): Formatter | undefined {
  const home = findUp(dirname(file), (folder) => holds(folder, OXFMT_CONFIGS));
  const run = (home ?? isDependency(dirname(file), 'oxfmt')) && commandOf(dirname(file), 'oxfmt');
  if (!run) return undefined;
  const format = (text: string): string => {
    const { status, stdout } = run(home ?? dirname(file), [`--stdin-filepath=${file}`], text);
    return status === 0 && stdout ? stdout : text;
  };
  return { format, takesParts: false };
}

function withBiome(root: string, path: string): Formatter | undefined {
  const biome = Biome.find(root, dirname(join(root, path)));
  return biome?.formats(path)
    ? { format: (text) => biome.format(path, text) ?? text, takesParts: false }
    : undefined;
}

/** Where a project has several, Prettier is often left with the files that the others cannot read. */
export async function formatterFor(root: string, path: string, text: string): Promise<Formatter | undefined> {
  const file = join(root, path);
  const other = withBiome(root, path) ?? withOxfmt(file);
  const own = await prettierFor(root, file, text);
  if (!own || !other) return own ?? other;
  // The file itself tells which of the two is run on it.
  return (await other.format(text)) !== text && (await own.format(text)) === text ? own : other;
}

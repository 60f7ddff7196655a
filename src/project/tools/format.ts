import { dirname, join } from 'node:path';
import { diffLines } from 'diff';
import { readSourceFile } from '../scan/read.js';
import { changedLines } from '../workspace/changed-lines.js';
import { findUp, importFrom } from './project-tools.js';

/** What versions 2 and 3 have in common. */
interface Prettier {
  format(text: string, options: object): string | Promise<string>;
  resolveConfig(file: string, options: { editorconfig: boolean }): Promise<object | null>;
  resolveConfigFile(file: string): Promise<string | null>;
  getFileInfo(file: string, options: { ignorePath: string }): Promise<{ ignored: boolean }>;
}

type Format = (text: string) => Promise<string>;

function namesPrettier(folder: string): boolean {
  return /"prettier"\s*:/.test(readSourceFile(folder, 'package.json')?.text ?? '');
}

async function formatterFor(root: string, path: string, text: string): Promise<Format | undefined> {
  const filepath = join(root, path);
  const prettier = await importFrom<Prettier>(dirname(filepath), 'prettier');
  if (!prettier) return undefined;
  // It may be installed only because some other package needs it.
  if (!findUp(dirname(filepath), namesPrettier) && !(await prettier.resolveConfigFile(filepath)))
    return undefined;
  const top = findUp(dirname(filepath), (folder) => readSourceFile(folder, '.prettierignore') !== undefined);
  const { ignored } = await prettier.getFileInfo(filepath, {
    ignorePath: join(top ?? root, '.prettierignore'),
  });
  if (ignored) return undefined;
  const config = await prettier.resolveConfig(filepath, { editorconfig: true });
  const options = { ...config, filepath, endOfLine: text.includes('\r\n') ? 'crlf' : 'lf' };
  return async (input) => prettier.format(input, options);
}

/** `formatted` where it differs from `text` on one of these lines, and `text` elsewhere. */
function mergeAt(lines: ReadonlySet<number>, text: string, formatted: string): string {
  let [merged, line] = ['', 1];
  let takeNext: boolean | undefined;
  for (const { value, count, added, removed } of diffLines(text, formatted)) {
    const touched = Array.from({ length: count }, (_, at) => line + at).some((number) => lines.has(number));
    const isUsed = added ? (takeNext ?? lines.has(line)) : !(removed && touched);
    if (isUsed) merged += value;
    takeNext = removed ? touched : undefined;
    if (!added) line += count;
  }
  return merged;
}

/** Formats the changed part with the project's own Prettier. Without one, or on any doubt, `after` stays as it is. */
export async function formatChange(
  root: string,
  path: string,
  before: string | undefined,
  after: string,
): Promise<string> {
  try {
    const format = await formatterFor(root, path, after);
    if (!format) return after;
    const formatted = await format(after);
    if (formatted === after || before === undefined || (await format(before)) === before) return formatted;
    const merged = mergeAt(new Set(changedLines(before, after).added), after, formatted);
    // Half of a re-wrapped expression could mean something else; the same program formats the same.
    return (await format(merged)) === formatted ? merged : after;
  } catch {
    return after;
  }
}

import { dirname, resolve } from 'node:path';
import type { Rule, SourceCode } from 'eslint';
import type { TSESTree } from '../../codemods/syntax/ast.js';
import type { Source } from '../../codemods/syntax/source.js';
import { loadSettingsSync } from '../../src/project/config/load-sync.js';
import type { Project } from '../../src/project/config/load.js';
import type { Settings } from '../../src/project/config/settings.js';
import { Exclusions } from '../../src/project/scan/exclusions.js';
import { machineMade } from '../../src/project/scan/machine-made.js';
import { MAX_FILE_BYTES } from '../../src/project/scan/skipped.js';
import { pathWithin } from '../../src/project/workspace/paths.js';
import { frameworkOf } from '../../codemods/syntax/sfc/scripts.js';
import { isParseFailure, parseSource } from '../../codemods/syntax/parse.js';

/** One pass of ESLint over one file, shared by our rules. */
export interface LintedFile {
  readonly root: string;
  readonly settings: Settings;
  readonly source: Source;
  /** False for text that was given no file name. */
  readonly isNamed: boolean;
}

const files = new WeakMap<SourceCode, LintedFile | undefined>();

/** The project that the CLI would find from ESLint's folder, unless the file has settings nearer to it. */
function projectOf(cwd: string, folder: string): Project {
  const nearest = loadSettingsSync(folder);
  if (nearest.settingsFile !== undefined) return nearest;
  const outer = loadSettingsSync(cwd);
  const nearestIsInside = pathWithin(outer.root, nearest.root) !== undefined;
  return nearestIsInside && outer.root !== dirname(outer.root) ? outer : nearest;
}

function sourceOf(path: string, sourceCode: SourceCode): Source | undefined {
  // The parsers of Vue and Svelte each give a tree of their own kind, with the markup in it.
  const own = frameworkOf(path) && parseSource(path, sourceCode.text);
  if (own) return isParseFailure(own) ? undefined : own;
  const comments = sourceCode.getAllComments().map(({ type, value, range = [0, 0] }) => ({
    type: type === 'Block' ? type : ('Line' as const),
    value,
    range,
  }));
  return { path, text: sourceCode.text, program: sourceCode.ast as unknown as TSESTree.Program, comments };
}

function open({ cwd, filename, sourceCode }: Rule.RuleContext): LintedFile | undefined {
  // Afresh for each file, since settings and packages may change while the process lives.
  const { root, settings } = projectOf(cwd, dirname(resolve(cwd, filename)));
  const exclusions = new Exclusions({ root, ignore: settings.ignore });
  const isNamed = !/<\w+>$/.test(filename);
  const source = sourceOf((isNamed && pathWithin(root, resolve(cwd, filename))) || 'input.js', sourceCode);
  if (!source) return undefined;
  const isLeftOut =
    exclusions.ofFile(source.path) ??
    machineMade(source.text) ??
    Buffer.byteLength(source.text) > MAX_FILE_BYTES;
  return isLeftOut ? undefined : { root, settings, source, isNamed };
}

/** Undefined for a file that the CLI would skip. Bad settings throw, for the first rule that asks only. */
export function lintedFile(context: Rule.RuleContext): LintedFile | undefined {
  if (!files.has(context.sourceCode)) {
    files.set(context.sourceCode, undefined);
    files.set(context.sourceCode, open(context));
  }
  return files.get(context.sourceCode);
}

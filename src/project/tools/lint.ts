import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import type { ESLint, Linter } from 'eslint';
import { findUp, importFrom } from './project-tools.js';

export interface LintError {
  /** Null for a parse error. */
  readonly rule: string | null;
  readonly line: number;
  readonly message: string;
}

interface EslintModule {
  readonly ESLint: typeof ESLint;
  loadESLint?(options: { useFlatConfig: boolean }): Promise<typeof ESLint>;
}

const FLAT = ['js', 'mjs', 'cjs', 'ts', 'mts', 'cts'].map((ending) => `eslint.config.${ending}`);
const LEGACY = ['', '.js', '.cjs', '.json', '.yaml', '.yml'].map((ending) => `.eslintrc${ending}`);
const LAST_TO_READ_LEGACY = 9;
/** Our own rules report the very smells that are being fixed, which the runner counts itself. */
export const OWN_RULE = /\/(long-method|duplicate-code|complex-conditional|magic-string)$/;

function holds(folder: string, names: readonly string[]): boolean {
  return names.some((name) => existsSync(join(folder, name)));
}

function hasLegacyConfig(folder: string): boolean {
  const manifest = join(folder, 'package.json');
  return holds(folder, LEGACY) || (existsSync(manifest) && readFileSync(manifest).includes('"eslintConfig"'));
}

async function createEslint(cwd: string, options: ESLint.Options): Promise<ESLint> {
  const theirs = await importFrom<EslintModule>(cwd, 'eslint');
  const eslint: EslintModule | undefined = theirs ?? (await import('eslint').catch(() => undefined));
  if (!eslint) throw new Error('eslint is not installed');
  // Under CI, typescript-eslint assumes that no file changes, and would judge the text on disk.
  process.env.TSESTREE_SINGLE_RUN = 'false';
  if (!holds(cwd, FLAT) && Number.parseInt(eslint.ESLint.version) > LAST_TO_READ_LEGACY) {
    throw new Error(
      theirs ? `ESLint ${eslint.ESLint.version} reads no .eslintrc` : 'eslint is not installed',
    );
  }
  const Engine = (await eslint.loadESLint?.({ useFlatConfig: holds(cwd, FLAT) })) ?? eslint.ESLint;
  return new Engine({ cwd, ...options });
}

function errorsIn(messages: readonly Linter.LintMessage[]): LintError[] {
  return messages
    .filter(({ severity, ruleId }) => severity === 2 && !OWN_RULE.test(ruleId ?? ''))
    .map(({ ruleId, line, message }) => ({ rule: ruleId, line, message }));
}

/** The project's own ESLint, under its own config. Where there is none that loads, it finds nothing. */
export class ProjectLinter {
  private readonly engines = new Map<string, Promise<ESLint>>();
  private readonly broken = new Set<string>();
  private readonly latest = new Map<string, { text: string; errors: LintError[] }[]>();
  private fixable: (rule: string) => boolean = () => false;

  constructor(
    private readonly root: string,
    private readonly warn: (message: string) => void,
  ) {}

  async errors(path: string, text: string): Promise<LintError[]> {
    const known = this.latest.get(path) ?? [];
    const errors = known.find((entry) => entry.text === text)?.errors;
    const entry = { text, errors: errors ?? errorsIn((await this.lint(path, text))?.messages ?? []) };
    this.latest.set(path, [entry, ...known.filter((other) => other.text !== text).slice(0, 2)]);
    return entry.errors;
  }

  /** The errors of each rule that `after` has more of than `before`. */
  async addedErrors(path: string, before: string | undefined, after: string): Promise<LintError[]> {
    const old = before === undefined ? [] : await this.errors(path, before);
    // A parser that needs the file on disk cannot judge a new one; that it parses is known already.
    const now = (await this.errors(path, after)).filter(({ rule }) => rule !== null || before !== undefined);
    const count = (errors: LintError[], rule: string | null): number =>
      errors.filter((error) => error.rule === rule).length;
    return now.filter(({ rule }) => count(now, rule) > count(old, rule));
  }

  /** Applies ESLint's own fixes for rules that the file kept to before, so only new code is touched. */
  async conform(path: string, before: string | undefined, after: string): Promise<string> {
    const old = new Set(
      (before === undefined ? [] : await this.errors(path, before)).map(({ rule }) => rule),
    );
    const rules = new Set((await this.addedErrors(path, before, after)).map(({ rule }) => rule));
    if (rules.size === 0) return after;
    this.fixable = (rule) => rules.has(rule) && !old.has(rule);
    try {
      return (await this.lint(path, after))?.output ?? after;
    } finally {
      this.fixable = () => false;
    }
  }

  private async lint(path: string, text: string): Promise<ESLint.LintResult | undefined> {
    const filePath = join(this.root, path);
    const folder = dirname(filePath);
    const cwd = findUp(folder, (place) => holds(place, FLAT)) ?? findUp(folder, hasLegacyConfig);
    if (cwd === undefined || this.broken.has(cwd)) return undefined;
    try {
      const fix = ({ ruleId }: Linter.LintMessage): boolean => this.fixable(ruleId ?? '');
      const engine = this.engines.get(cwd) ?? createEslint(cwd, { fix, fixTypes: ['layout'] });
      this.engines.set(cwd, engine);
      return (await (await engine).lintText(text, { filePath, warnIgnored: false }))[0];
    } catch (error) {
      this.broken.add(cwd);
      const cause = String(error instanceof Error ? error.message : error)
        .trim()
        .split('\n')[0];
      const where = relative(this.root, cwd) || 'the project';
      this.warn(`The ESLint config of ${where} does not load, so the lint steps are skipped: ${cause}`);
      return undefined;
    }
  }
}

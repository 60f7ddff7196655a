import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { ESLint, Linter as Eslint, Rule } from 'eslint';
import { asRecord } from '../../../codemods/syntax/modules/files.js';
import type { ProjectCompiler } from '../compiler/oracle.js';
import type { ProjectState } from '../snapshot/project-state.js';
import { hasSafeFix, PARSER, UNUSED_SUPPRESSION, type Linter, type LintError, type Rules } from './linter.js';
import { findUp, holds, importFrom, readConfig, scriptsAbove } from './project-tools.js';
import { ESLINTRC_FILES, FLAT_CONFIGS, LAST_TO_READ_ESLINTRC } from '../config/lint-configs.js';

interface EslintModule {
  readonly ESLint: typeof ESLint;
  loadESLint?(options: { useFlatConfig: boolean }): Promise<typeof ESLint>;
}

interface Parser {
  readonly meta?: { readonly name?: string };
  parseForESLint(text: string, options: Record<string, unknown>): unknown;
}

/** As `calculateConfigForFile` gives it. */
interface FileConfig {
  readonly rules?: Record<string, unknown>;
  readonly plugins?: Record<string, ESLint.Plugin>;
  readonly languageOptions?: { readonly parser?: Parser };
}

/** The lint that is under way. ESLint takes its options once, so they look here. */
interface Pass {
  readonly path: string;
  readonly paths: readonly string[];
  readonly revision: ProjectState;
  readonly only: ReadonlySet<string> | undefined;
  readonly needsTypes: boolean;
}

const FIRST_TO_FILTER_RULES = 9;
const NO_PROJECT = { project: false, projectService: false, EXPERIMENTAL_useProjectService: false };

function pluginRule({ plugins }: FileConfig, rule: string): Rule.RuleModule | undefined {
  const prefix = Object.keys(plugins ?? {}).find((name) => rule.startsWith(`${name}/`));
  return prefix ? (plugins?.[prefix]?.rules?.[rule.slice(prefix.length + 1)] as Rule.RuleModule) : undefined;
}

function mayNeedTypes(config: FileConfig, rule: string): boolean {
  const meta = pluginRule(config, rule)?.meta;
  const isKnown = hasSafeFix(rule) || meta?.type === 'layout';
  return rule.includes('/') && (!isKnown || asRecord(meta?.docs).requiresTypeChecking === true);
}

/** A program is of use to typescript-eslint only if its own copy of TypeScript made it. */
function isOnlyCompiler(api: unknown): boolean {
  const loaded = Object.entries(createRequire(import.meta.url).cache);
  const compilers = loaded.filter(([file]) => /[\\/]typescript[\\/]lib[\\/]typescript\.js$/.test(file));
  return compilers.length > 0 && compilers.every(([, module]) => module?.exports === api);
}

function ruleOf({ ruleId, fatal, message }: Eslint.LintMessage): string {
  return ruleId ?? (!fatal && message.startsWith('Unused eslint-') ? UNUSED_SUPPRESSION : PARSER);
}

async function loadEngine(folder: string): Promise<typeof ESLint> {
  const theirs = await importFrom<EslintModule>(folder, 'eslint');
  const eslint: EslintModule | undefined = theirs ?? (await import('eslint').catch(() => undefined));
  if (!eslint) throw new Error('eslint is not installed');
  // Under CI, typescript-eslint assumes that no file changes, and would judge the text on disk.
  process.env.TSESTREE_SINGLE_RUN = 'false';
  if (!holds(folder, FLAT_CONFIGS) && Number.parseInt(eslint.ESLint.version) > LAST_TO_READ_ESLINTRC)
    throw new Error(
      theirs ? `ESLint ${eslint.ESLint.version} reads no .eslintrc` : 'eslint is not installed',
    );
  return (await eslint.loadESLint?.({ useFlatConfig: holds(folder, FLAT_CONFIGS) })) ?? eslint.ESLint;
}

/** The project's own ESLint, in this process, and on our compiler where its rules need types. */
export class ProjectEslint implements Linter {
  readonly name = 'ESLint';
  private readonly deniesWarnings: boolean;
  /** By the parser that they stand in for, if any. */
  private readonly engines = new Map<Parser | undefined, Promise<ESLint>>();
  private pass: Pass | undefined;

  private constructor(
    private readonly root: string,
    readonly folder: string,
    private readonly compiler: ProjectCompiler,
  ) {
    this.deniesWarnings = /\b(eslint|next lint) [^"&|;]*--max-warnings/.test(scriptsAbove(folder));
  }

  static find(root: string, folder: string, compiler: ProjectCompiler): ProjectEslint | undefined {
    const isLegacy = (place: string): boolean =>
      holds(place, ESLINTRC_FILES) || 'eslintConfig' in readConfig(place, 'package.json');
    const home = findUp(folder, (place) => holds(place, FLAT_CONFIGS)) ?? findUp(folder, isLegacy);
    return home === undefined ? undefined : new ProjectEslint(root, home, compiler);
  }

  async rulesFor(path: string): Promise<Rules> {
    const settings = Object.entries((await this.configFor(path)).rules ?? {});
    const rules = settings.map(([name, setting]) => [name, [setting].flat()] as const);
    return new Map(
      rules.flatMap(([name, [level, ...options]]) =>
        level === 0 || level === 'off' ? [] : [[name, options]],
      ),
    );
  }

  async lint(
    paths: readonly string[],
    revision: ProjectState,
    only?: ReadonlySet<string>,
  ): Promise<LintError[]> {
    // Whether a directive is unused shows only when its rule runs.
    const rules = only?.has(UNUSED_SUPPRESSION) ? undefined : only;
    const errors: LintError[] = [];
    for (const path of paths) {
      const config = await this.configFor(path);
      const needsTypes = !rules || [...rules].some((rule) => mayNeedTypes(config, rule));
      this.pass = { path, paths, revision, only: rules, needsTypes };
      errors.push(...(await this.errorsIn(this.pass, config)));
    }
    this.pass = undefined;
    return errors;
  }

  private async errorsIn({ path, revision }: Pass, config: FileConfig): Promise<LintError[]> {
    const parser = config.languageOptions?.parser;
    const engine = await this.engineFor(
      parser?.meta?.name === 'typescript-eslint/parser' ? parser : undefined,
    );
    const filePath = join(this.root, path);
    const results = await engine.lintText(revision.read(path) ?? '', { filePath, warnIgnored: false });
    const messages = results
      .flatMap((result) => result.messages)
      .filter((each) => each.severity === 2 || this.deniesWarnings || ruleOf(each) === UNUSED_SUPPRESSION);
    const metas = messages.some(({ fix }) => fix) ? engine.getRulesMetaForResults(results) : {};
    return messages.map((each) => {
      const rule = ruleOf(each);
      const isSafe = rule === UNUSED_SUPPRESSION || hasSafeFix(rule) || metas[rule]?.type === 'layout';
      return { path, rule, line: each.line ?? 0, message: each.message, fix: isSafe ? each.fix : undefined };
    });
  }

  private async configFor(path: string): Promise<FileConfig> {
    const engine = await this.engineFor(undefined);
    return ((await engine.calculateConfigForFile(join(this.root, path))) as FileConfig | undefined) ?? {};
  }

  private engineFor(parser: Parser | undefined): Promise<ESLint> {
    const engine = this.engines.get(parser) ?? this.createEngine(parser);
    this.engines.set(parser, engine);
    return engine;
  }

  private async createEngine(parser: Parser | undefined): Promise<ESLint> {
    const Engine = await loadEngine(this.folder);
    const options = { cwd: this.folder };
    if (!holds(this.folder, FLAT_CONFIGS))
      return new Engine({ ...options, ...{ reportUnusedDisableDirectives: 'warn' } });
    const overrideConfig = {
      linterOptions: { reportUnusedDisableDirectives: true },
      languageOptions: parser ? { parser: this.onOurCompiler(parser) } : {},
    };
    const ruleFilter = ({ ruleId }: { ruleId: string }): boolean => this.pass?.only?.has(ruleId) ?? true;
    const canFilter = Number.parseInt(Engine.version) >= FIRST_TO_FILTER_RULES;
    return new Engine({ ...options, overrideConfig, ...(canFilter && { ruleFilter }) });
  }

  /** Left to itself, the parser builds a second program, and from the files on disk. */
  private onOurCompiler(parser: Parser): Parser {
    const typeOptions = ({ path, paths, revision, needsTypes }: Pass): object => {
      if (!needsTypes) return NO_PROJECT;
      const ours = this.compiler.programOf(revision.read, path, paths);
      return ours && isOnlyCompiler(ours.api) ? { ...NO_PROJECT, programs: [ours.program] } : {};
    };
    return {
      meta: parser.meta,
      parseForESLint: (text, options) => {
        const { pass } = this;
        // Rules parse the files that are imported too, and processors hand over parts of a file.
        const isWholeFile =
          pass?.revision.read(pass.path) === text && options.filePath === join(this.root, pass.path);
        const isTyped = Object.keys(NO_PROJECT).some((key) => options[key]);
        return parser.parseForESLint(
          text,
          isWholeFile && isTyped ? { ...options, ...typeOptions(pass) } : options,
        );
      },
    };
  }
}

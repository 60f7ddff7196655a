import { readFileSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import picomatch from 'picomatch';
import { asRecord } from '../../../codemods/syntax/modules/files.js';
import { forwardSlashed } from '../compiler/tsconfig.js';
import type { ProjectState } from '../snapshot/project-state.js';
import { PARSER, UNUSED_SUPPRESSION, type Linter, type LintError, type Rules } from './linter.js';
import { withMirror } from './mirror.js';
import { commandOf, findUp, holds, readConfig, scriptsAbove, type Command } from './project-tools.js';

const CONFIGS = ['.oxlintrc.json', '.oxlintrc.jsonc', 'oxlint.config.ts', 'oxlint.config.mts'];
/** Flags of the project's lint script that decide what is reported. */
const RULE_FLAGS =
  /(?<= )(?:--type-aware|--[\w-]+-plugin|(?:-[ADW]|--allow|--deny|--warn) [\w/-]+)(?=[ "]|$)/g;

/** As `--print-config` gives it. */
interface Config {
  readonly rules?: Record<string, unknown>;
  readonly overrides?: readonly (Config & { readonly files: string[] })[];
}

interface Diagnostic {
  readonly message: string;
  /** `plugin(rule)`; none for a syntax error or an unused directive. */
  readonly code?: string;
  readonly severity: string;
  readonly filename: string;
  readonly labels: readonly { readonly span: { readonly line: number } }[];
}

function ruleOf({ code, message }: Diagnostic): string {
  if (!code) return /^Unused \w+-(dis|en)able/.test(message) ? UNUSED_SUPPRESSION : PARSER;
  return code.replace(/^(?:eslint-plugin-)?(.*)\((.*)\)$/, '$1/$2').replace(/^eslint\//, '');
}

export class Oxlint implements Linter {
  readonly name = 'oxlint';
  private readonly flags: string[];
  private readonly deniesWarnings: boolean;
  private config: Config | undefined;

  private constructor(
    readonly root: string,
    readonly folder: string,
    private readonly run: Command,
  ) {
    const script = /\boxlint [^"&|;]*/.exec(scriptsAbove(folder))?.[0] ?? '';
    const { denyWarnings, maxWarnings } = asRecord(readConfig(folder, '.oxlintrc.json').options);
    this.flags = script.match(RULE_FLAGS)?.flatMap((flag) => flag.split(' ')) ?? [];
    this.deniesWarnings =
      /--(deny|max)-warnings/.test(script) || denyWarnings === true || maxWarnings !== undefined;
  }

  /** It needs no config, so a script that runs it counts as one. */
  static find(root: string, folder: string): Oxlint | undefined {
    const isRun = (place: string): boolean =>
      /\boxlint\b/.test(JSON.stringify(readConfig(place, 'package.json').scripts ?? ''));
    const home = findUp(folder, (place) => holds(place, CONFIGS)) ?? findUp(folder, isRun);
    const run = home && commandOf(home, 'oxlint');
    return home && run ? new Oxlint(root, home, run) : undefined;
  }

  rulesFor(path: string): Rules {
    const config = (this.config ??= this.json<Config>(this.folder, ['--print-config']));
    const own = forwardSlashed(relative(this.folder, join(this.root, path)));
    const overrides = config.overrides?.filter(({ files }) => picomatch(files, { dot: true })(own)) ?? [];
    const settings = new Map([config, ...overrides].flatMap(({ rules }) => Object.entries(rules ?? {})));
    const rules = [...settings].map(([name, setting]) => [name, [setting].flat(2)] as const);
    return new Map(
      rules.flatMap(([name, [level, ...options]]) => (level === 'allow' ? [] : [[name, options]])),
    );
  }

  lint(paths: readonly string[], revision: ProjectState): LintError[] {
    return withMirror(this, revision, paths, (mirrored) => {
      const [root, cwd] = [mirrored(this.root), mirrored(this.folder)];
      const files = paths.map((path) => join(root, path));
      const args = ['--format=json', '--report-unused-disable-directives', ...files];
      return this.json<{ diagnostics: Diagnostic[] }>(cwd, args)
        .diagnostics.filter(
          (each) => each.severity === 'error' || this.deniesWarnings || ruleOf(each) === UNUSED_SUPPRESSION,
        )
        .map((each) => ({
          path: forwardSlashed(relative(root, resolve(cwd, each.filename))),
          rule: ruleOf(each),
          line: each.labels[0]?.span.line ?? 0,
          message: each.message,
        }));
    });
  }

  fixFile(path: string, revision: ProjectState): string {
    return withMirror(this, revision, [path], (mirrored) => {
      const file = mirrored(join(this.root, path));
      this.run(mirrored(this.folder), [...this.flags, '--fix', '--silent', file]);
      return readFileSync(file, 'utf8');
    });
  }

  private json<T>(cwd: string, args: readonly string[]): T {
    const { stdout, stderr } = this.run(cwd, [...this.flags, ...args]);
    // When every file is ignored, a sentence says so ahead of the report.
    const start = stdout.search(/^\{/m);
    if (start === -1) throw new Error(stdout || stderr);
    return JSON.parse(stdout.slice(start)) as T;
  }
}

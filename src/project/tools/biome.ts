import { basename, dirname, join, relative, resolve } from 'node:path';
import picomatch from 'picomatch';
import { asRecord, type Json } from '../../../codemods/syntax/modules/files.js';
import { forwardSlashed } from '../compiler/tsconfig.js';
import type { ProjectState } from '../snapshot/project-state.js';
import { UNUSED_SUPPRESSION, type Linter, type LintError, type Rules } from './linter.js';
import { withMirror } from './mirror.js';
import { commandOf, findUp, holds, readConfig, scriptsAbove, type Command } from './project-tools.js';
import { BIOME_CONFIGS } from '../config/lint-configs.js';

/** The one reporter that is stable and easy to read back; its JSON may change in any release. */
const ANNOTATION = /^::(error|warning) title=(.*?),file=(.*?),line=(\d+),.*?::(.*)$/gm;

function configIn(folder: string): Json {
  return readConfig(folder, BIOME_CONFIGS.find((name) => holds(folder, [name])) ?? 'biome.json');
}

function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

function isIncluded({ includes, include }: Json, path: string): boolean {
  const patterns = listOf(includes ?? include).map(String);
  const last = patterns.findLast((pattern) => picomatch(pattern.replace(/^!+/, ''), { dot: true })(path));
  return last !== undefined && !last.startsWith('!');
}

export class Biome implements Linter {
  readonly name = 'Biome';
  /** The config, after those that it extends. */
  private readonly configs: Json[];
  private readonly deniesWarnings: boolean;

  private constructor(
    readonly root: string,
    readonly folder: string,
    private readonly run: Command,
  ) {
    const own = configIn(folder);
    const outer = own.extends === '//' && findUp(dirname(folder), (place) => holds(place, BIOME_CONFIGS));
    const bases = listOf(own.extends).map((name) => resolve(folder, String(name)));
    this.configs = [
      ...(outer ? [configIn(outer)] : []),
      ...bases.map((file) => readConfig(dirname(file), basename(file))),
      own,
    ];
    this.deniesWarnings = scriptsAbove(folder).includes('--error-on-warnings');
  }

  static find(root: string, folder: string): Biome | undefined {
    const home = findUp(folder, (place) => holds(place, BIOME_CONFIGS));
    const run = home && commandOf(home, '@biomejs/biome');
    return home && run ? new Biome(root, home, run) : undefined;
  }

  formats(path: string): boolean {
    const settings = this.settingsFor(path).flatMap((each) => [
      each.formatter,
      asRecord(each.javascript).formatter,
    ]);
    return (
      settings.map((each) => asRecord(each).enabled).findLast((enabled) => enabled !== undefined) !== false
    );
  }

  format(path: string, text: string): string | undefined {
    return this.rewrite(['format'], path, text);
  }

  fixFile(path: string, revision: ProjectState): string | undefined {
    return this.rewrite(['check', '--write'], path, revision.read(path) ?? '');
  }

  rulesFor(path: string): Rules {
    const rules = new Map<string, unknown[]>();
    const groups = this.settingsFor(path).flatMap(({ linter }) =>
      Object.entries(asRecord(asRecord(linter).rules)),
    );
    for (const [group, members] of groups) {
      for (const [name, setting] of Object.entries(asRecord(members))) {
        const { level = setting, options } = asRecord(setting);
        if (level === 'off') rules.delete(`lint/${group}/${name}`);
        else rules.set(`lint/${group}/${name}`, options ? [options] : []);
      }
    }
    return rules;
  }

  lint(paths: readonly string[], revision: ProjectState): LintError[] {
    return withMirror(this, revision, paths, (mirrored) => {
      const [root, cwd] = [mirrored(this.root), mirrored(this.folder)];
      const flags = [
        '--reporter=github',
        '--max-diagnostics=none',
        '--no-errors-on-unmatched',
        '--colors=off',
      ];
      const { status, stdout, stderr } = this.run(cwd, [
        'check',
        ...flags,
        ...paths.map((path) => join(root, path)),
      ]);
      const reports = [...stdout.matchAll(ANNOTATION)];
      if (status !== 0 && reports.length === 0) throw new Error(/× (.*)/.exec(stderr)?.[1] ?? stderr);
      return reports.flatMap(([, level, title = '', file = '', line, message = '']): LintError[] => {
        const rule = title === 'suppressions/unused' ? UNUSED_SUPPRESSION : title;
        if (level !== 'error' && !this.deniesWarnings && rule !== UNUSED_SUPPRESSION) return [];
        const path = forwardSlashed(relative(root, resolve(cwd, decodeURIComponent(file))));
        return [
          { path, rule, line: rule === 'format' ? 0 : Number(line), message: message.replaceAll('%25', '%') },
        ];
      });
    });
  }

  private settingsFor(path: string): Json[] {
    const own = forwardSlashed(relative(this.folder, join(this.root, path)));
    const overrides = this.configs.flatMap((config) => listOf(config.overrides)).map(asRecord);
    return [...this.configs, ...overrides.filter((override) => isIncluded(override, own))];
  }

  private rewrite(args: readonly string[], path: string, text: string): string | undefined {
    const own = relative(this.folder, join(this.root, path));
    const { status, stdout } = this.run(this.folder, [...args, `--stdin-file-path=${own}`], text);
    return status === 0 && stdout ? stdout : undefined;
  }
}

import { dirname, join, relative } from 'node:path';
import type { Conventions } from '../../../codemods/engine/contract.js';
import { ProjectCompiler } from '../compiler/oracle.js';
import { isSourcePath } from '../scan/paths.js';
import { editsBetween, type ProjectState } from '../snapshot/project-state.js';
import { Biome } from './biome.js';
import { breachesOf, missesPlannedFile, newBreaches, type Breach } from './breaches.js';
import { conventionsFrom } from './conventions.js';
import { ProjectEslint } from './eslint.js';
import { PARSER, type Linter, type LintError, type Rules } from './linter.js';
import { Oxlint } from './oxlint.js';

/** Our own rules report the very smells that are being fixed, which the runner counts itself. */
export const OWN_RULE = /\/(long-method|duplicate-code|complex-conditional|magic-string)$/;
/** A file is linted as it was, as it would be, and as a second try has it. */
const KEPT_RESULTS = 4;

interface Result {
  readonly linter: Linter;
  readonly text: string | undefined;
  readonly only: ReadonlySet<string> | undefined;
  readonly errors: readonly LintError[];
}

export interface LintScope {
  /** The files to judge, of those that differ. */
  readonly paths?: ReadonlySet<string>;
  readonly rules?: ReadonlySet<string>;
}

function covers({ only: known }: Result, only: ReadonlySet<string> | undefined): boolean {
  return !known || (only !== undefined && [...only].every((rule) => known.has(rule)));
}

/** The project's own ESLint, Biome and oxlint, under their own configs. One whose config does not load finds nothing. */
export class ProjectLinter {
  private readonly byFolder = new Map<string, Linter[]>();
  private readonly byConfig = new Map<string, Linter>();
  private readonly broken = new Set<Linter>();
  private readonly results = new Map<string, Result[]>();

  constructor(
    readonly root: string,
    readonly warn: (message: string) => void,
    readonly compiler = new ProjectCompiler(root),
  ) {}

  lintersFor(path: string): Linter[] {
    const { root, byConfig, byFolder } = this;
    const folder = dirname(join(root, path));
    if (!byFolder.has(folder)) {
      const found = [
        ProjectEslint.find(root, folder, this.compiler),
        Biome.find(root, folder),
        Oxlint.find(root, folder),
      ];
      const keys = found.flatMap((linter) =>
        linter ? [[`${linter.name} ${linter.folder}`, linter] as const] : [],
      );
      for (const [key, linter] of keys) if (!byConfig.has(key)) byConfig.set(key, linter);
      byFolder.set(
        folder,
        keys.flatMap(([key]) => byConfig.get(key) ?? []),
      );
    }
    return (byFolder.get(folder) ?? []).filter((linter) => !this.broken.has(linter));
  }

  async rulesFor(path: string): Promise<Rules> {
    const rules: [string, readonly unknown[]][] = [];
    for (const linter of this.lintersFor(path))
      rules.push(...((await this.guarded(linter, () => linter.rulesFor(path))) ?? []));
    return new Map(rules);
  }

  async conventionsFor(path: string): Promise<Conventions> {
    return conventionsFrom(await this.rulesFor(path));
  }

  /** With `only`, the errors of those rules alone. */
  async errors(
    paths: readonly string[],
    revision: ProjectState,
    only?: ReadonlySet<string>,
  ): Promise<LintError[]> {
    const present = paths.filter((path) => revision.read(path) !== undefined);
    const errors: LintError[] = [];
    for (const linter of new Set(present.flatMap((path) => this.lintersFor(path)))) {
      const own = present.filter((path) => this.lintersFor(path).includes(linter));
      errors.push(...(await this.errorsBy(linter, own, revision, only)));
    }
    return errors.filter(({ rule }) => only?.has(rule) ?? true);
  }

  /** The errors that `after` has and `before` does not. One that merely moves with its code is not new. */
  async addedErrors(
    before: ProjectState,
    after: ProjectState,
    { paths, rules }: LintScope = {},
  ): Promise<LintError[]> {
    const changed = editsBetween(before, after)
      .map(({ path }) => path)
      .filter((path) => isSourcePath(path) && (paths?.has(path) ?? true));
    const isReal = (error: LintError): boolean =>
      !OWN_RULE.test(error.rule) &&
      !missesPlannedFile(error, after) &&
      // A parser that needs the file on disk cannot judge a new one; that it parses is known already.
      (error.rule !== PARSER || before.read(error.path) !== undefined);
    const now = breachesOf((await this.errors(changed, after, rules)).filter(isReal), after);
    const oldIn = async (files: readonly string[], wanted: readonly Breach[]): Promise<Breach[]> =>
      breachesOf(await this.errors(files, before, new Set(wanted.map(({ rule }) => rule))), before);
    const flagged = changed.filter((path) => now.some((breach) => breach.path === path));
    const old = await oldIn(flagged, now);
    const added = newBreaches(now, old);
    const others = changed.filter((path) => added.length > 0 && !flagged.includes(path));
    return others.length > 0 ? newBreaches(now, [...old, ...(await oldIn(others, added))]) : added;
  }

  private async errorsBy(
    linter: Linter,
    paths: readonly string[],
    revision: ProjectState,
    only: ReadonlySet<string> | undefined,
  ): Promise<LintError[]> {
    const known = (path: string): Result | undefined =>
      this.results
        .get(path)
        ?.find((each) => each.linter === linter && each.text === revision.read(path) && covers(each, only));
    const fresh = paths.filter((path) => !known(path));
    const found =
      fresh.length > 0 ? await this.guarded(linter, () => linter.lint(fresh, revision, only)) : [];
    for (const path of found ? fresh : []) {
      const result = {
        linter,
        text: revision.read(path),
        only,
        errors: found?.filter((error) => error.path === path) ?? [],
      };
      const kept = KEPT_RESULTS * this.lintersFor(path).length;
      this.results.set(path, [result, ...(this.results.get(path) ?? [])].slice(0, kept));
    }
    return paths.flatMap((path) => known(path)?.errors ?? []);
  }

  private async guarded<T>(linter: Linter, work: () => T | Promise<T>): Promise<T | undefined> {
    try {
      return await work();
    } catch (error) {
      this.broken.add(linter);
      const [cause] = String(error instanceof Error ? error.message : error)
        .trim()
        .split('\n');
      const where = relative(this.root, linter.folder) || 'the project';
      this.warn(
        `The ${linter.name} config of ${where} does not load, so the lint steps are skipped: ${cause}`,
      );
      return undefined;
    }
  }
}

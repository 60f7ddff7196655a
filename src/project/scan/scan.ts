import { ruleNameOf } from '../../../codemods/smells/descriptors.js';
import { SMELL_TYPES, type Finding } from '../../../codemods/smells/finding.js';
import { IGNORE } from '../../../codemods/smells/ignore-comments.js';
import { analyseFile, type Analysed, type Criteria, type FileResult } from './analyse.js';
import { clonesAmong, copiesOf, suppressedCopies, withoutCopies } from './clones.js';
import type { Exclusions } from './exclusions.js';
import { comparePaths, isSourcePath } from './paths.js';
import { isSkipped, type Skipped } from './skipped.js';

export interface TextChange {
  readonly path: string;
  /** Null takes the file away. */
  readonly text: string | Uint8Array | null;
}

/** What a scan shares with those made from it. */
export interface ScanBasis {
  readonly criteria: Criteria;
  readonly exclusions: Exclusions;
  readonly packageOf: (path: string) => string;
  /** What was left out by its path. */
  readonly skipped: readonly Skipped[];
}

/** The state of a project's files at one moment. It never changes, and works out its findings on first use. */
export class Scan {
  private allFindings: Finding[] | undefined;

  constructor(
    private readonly basis: ScanBasis,
    private readonly results: ReadonlyMap<string, FileResult>,
    /** The files to report on. The rest of `results` is there to be compared with. */
    private readonly targets: ReadonlySet<string>,
    private readonly clonesByPackage = new Map<string, readonly Finding[]>(),
  ) {}

  /** By path and position; only those that reach `min_severity` and are neither excluded nor suppressed. */
  get findings(): readonly Finding[] {
    this.allFindings ??= [...this.analysed().flatMap((file) => file.findings), ...this.clones()].sort(
      ({ span: a }, { span: b }) => comparePaths(a.path, b.path) || a.range[0] - b.range[0],
    );
    return this.allFindings;
  }

  /** The files that were scanned and reported on. */
  get files(): string[] {
    return this.analysed().map((file) => file.path);
  }

  get skipped(): Skipped[] {
    const skipped = [...this.basis.skipped, ...this.targetResults().filter((result) => isSkipped(result))];
    return skipped.sort((a, b) => comparePaths(a.path, b.path));
  }

  /** For each comment that is meant to decline a smell, and does not. */
  get ignoreWarnings(): string[] {
    const form = `Write \`${IGNORE} RULE: reason\`; the rules are ${SMELL_TYPES.map(ruleNameOf).join(', ')}.`;
    return this.analysed().flatMap(({ path, inertIgnores }) =>
      inertIgnores.map(({ line, fault }) => `The ${IGNORE} comment at ${path}:${line} ${fault}. ${form}`),
    );
  }

  /** Why this file was not analysed, if it was not. */
  whySkipped(path: string): Skipped | undefined {
    const result = this.results.get(path);
    return result && isSkipped(result) ? result : this.basis.skipped.find((entry) => entry.path === path);
  }

  /** A scan with these files changed, added or taken away. Only they are parsed again. */
  withTexts(changes: Iterable<TextChange>): Scan {
    const { criteria, exclusions, packageOf } = this.basis;
    const [results, targets, clones] = [
      new Map(this.results),
      new Set(this.targets),
      new Map(this.clonesByPackage),
    ];
    for (const { path, text } of changes) {
      if (!isSourcePath(path) || exclusions.ofFile(path)) continue;
      if (text === null) results.delete(path);
      else results.set(path, analyseFile(path, text, criteria));
      targets.add(path);
      clones.delete(packageOf(path));
    }
    return new Scan(this.basis, results, targets, clones);
  }

  private targetResults(): FileResult[] {
    return [...this.targets].sort().flatMap((path) => this.results.get(path) ?? []);
  }

  private analysed(): Analysed[] {
    return this.targetResults().filter((result): result is Analysed => !isSkipped(result));
  }

  private clones(): Finding[] {
    const { packageOf, criteria } = this.basis;
    const packages = new Map<string, Analysed[]>(this.files.map((path) => [packageOf(path), []]));
    for (const result of this.results.values()) {
      if (!isSkipped(result)) packages.get(packageOf(result.path))?.push(result);
    }
    return [...packages].flatMap(([folder, files]) => {
      const clones = this.clonesByPackage.get(folder) ?? clonesAmong(files, criteria);
      this.clonesByPackage.set(folder, clones);
      const isOff = suppressedCopies(files);
      return clones
        .flatMap((clone) => withoutCopies(clone, isOff))
        .filter((clone) => copiesOf(clone).some(({ path }) => this.targets.has(path)));
    });
  }
}

import type { FileChange } from '../../../codemods/engine/contract.js';
import type { Finding } from '../../../codemods/smells/finding.js';
import type { Resolve } from '../../../codemods/syntax/modules/files.js';
import type { Scan } from '../scan/index.js';
import type { FileEdit } from '../workspace/patch.js';
import { wordsIn, type OriginalFiles } from './original-files.js';
import { traceFindings } from './lineage.js';

/** The project with some changes made, in memory only. It never changes, so going back is keeping the old one. */
export class ProjectSnapshot {
  private constructor(
    private readonly originals: OriginalFiles,
    private readonly scan: Scan,
    /** The files that differ from the originals. */
    readonly texts: ReadonlyMap<string, string>,
    /** For each finding, the one in the first scan that it comes from. */
    private readonly origins: ReadonlyMap<Finding, Finding>,
  ) {}

  static of(originals: OriginalFiles, scan: Scan): ProjectSnapshot {
    return new ProjectSnapshot(
      originals,
      scan,
      new Map(),
      new Map(scan.findings.map((finding) => [finding, finding])),
    );
  }

  get findings(): readonly Finding[] {
    return this.scan.findings;
  }

  readonly read = (path: string): string | undefined =>
    this.texts.get(path) ?? this.originals.get(path)?.text;

  readonly mentions = (word: string): boolean => this.originals.mentions(word) || this.changesMention(word);

  readonly filesWith = (word: string): readonly string[] => this.originals.filesWith(word);

  readonly resolve: Resolve = (from, specifier) => this.originals.resolve(from, specifier);

  changesMention(word: string): boolean {
    return [...this.texts.values()].some((text) => text.includes(word) && wordsIn(text).includes(word));
  }

  /** Undefined for a smell that a change brought about. */
  originOf(finding: Finding): Finding | undefined {
    return this.origins.get(finding);
  }

  /** What is left of a smell of the first scan. */
  remainsOf(original: Finding): Finding[] {
    return this.findings.filter((finding) => this.origins.get(finding) === original);
  }

  /** Why the scan could not judge one of these files. */
  whySkipped(paths: readonly string[]): string | undefined {
    const file = this.scan.skipped.find(({ path }) => paths.includes(path));
    return file && `${file.path}: ${file.message}`;
  }

  with(changes: readonly FileChange[]): ProjectSnapshot {
    const texts = new Map([...this.texts, ...changes.map(({ path, text }) => [path, text] as const)]);
    const scan = this.scan.withTexts(changes);
    const after = { findings: scan.findings, read: (path: string) => texts.get(path) ?? this.read(path) };
    const origins = new Map<Finding, Finding>();
    for (const [finding, parent] of traceFindings(this, after, new Set(changes.map(({ path }) => path)))) {
      const origin = this.origins.get(parent);
      if (origin) origins.set(finding, origin);
    }
    return new ProjectSnapshot(this.originals, scan, texts, origins);
  }

  editsSince(earlier: ProjectSnapshot): FileEdit[] {
    const edits = [...this.texts].map(([path, after]) => ({ path, before: earlier.read(path), after }));
    return edits.filter(({ before, after }) => before !== after);
  }
}

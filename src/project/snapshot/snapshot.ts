import type { FileChange } from '../../../codemods/engine/contract.js';
import type { Finding } from '../../../codemods/smells/finding.js';
import type { Resolve } from '../../../codemods/syntax/modules/files.js';
import type { Scan } from '../scan/index.js';
import type { FileEdit } from '../workspace/patch.js';
import { wordsIn, type OriginalFiles } from './original-files.js';
import { traceFindings } from './lineage.js';
import type { ProjectState } from './project-state.js';

/** A scan holds every finding of the project, so only the latest few snapshots keep theirs. */
const KEPT_SCANS = 4;

/** What all the snapshots of one run share. */
interface Lineage {
  readonly originals: OriginalFiles;
  readonly first: Scan;
  readonly firstById: ReadonlyMap<string, Finding>;
  /** The last used last. */
  readonly scans: Map<ProjectSnapshot, Scan>;
}

/** The project with some changes made, in memory only. It never changes, so going back is keeping the old one. */
export class ProjectSnapshot implements ProjectState {
  private readonly remains = new Map<Finding, Finding[]>();

  private constructor(
    private readonly lineage: Lineage,
    /** The files that differ from the originals. */
    readonly texts: ReadonlyMap<string, string>,
    /** By id, the origins of the findings that do not come from the one with that id in the first scan. */
    private readonly origins: Map<string, Finding | undefined>,
  ) {}

  static of(originals: OriginalFiles, first: Scan): ProjectSnapshot {
    const firstById = new Map(first.findings.map((finding) => [finding.id, finding]));
    return new ProjectSnapshot({ originals, first, firstById, scans: new Map() }, new Map(), new Map());
  }

  get findings(): readonly Finding[] {
    return this.scan.findings;
  }

  readonly read = (path: string): string | undefined => this.texts.get(path) ?? this.readOriginal(path);

  readonly mentions = (word: string): boolean =>
    this.lineage.originals.mentions(word) || this.changesMention(word);

  readOriginal(path: string): string | undefined {
    return this.lineage.originals.get(path)?.text;
  }

  /** With the files that a change has given the word, such as the importers of a new module. */
  readonly filesWith = (word: string): readonly string[] => {
    const originals = this.lineage.originals.filesWith(word);
    const gaining = [...this.texts].filter(
      ([path, text]) => text.includes(word) && !originals.includes(path) && wordsIn(text).includes(word),
    );
    return gaining.length > 0 ? [...originals, ...gaining.map(([path]) => path)] : originals;
  };

  readonly resolve: Resolve = (from, specifier) => this.lineage.originals.resolve(from, specifier);

  changesMention(word: string): boolean {
    return [...this.texts.values()].some((text) => text.includes(word) && wordsIn(text).includes(word));
  }

  /** The finding of the first scan that one of this snapshot comes from; undefined if a change brought it about. */
  originOf({ id }: Finding): Finding | undefined {
    return this.origins.has(id) ? this.origins.get(id) : this.lineage.firstById.get(id);
  }

  /** What is left of a smell of the first scan. */
  remainsOf(original: Finding): Finding[] {
    const remains =
      this.remains.get(original) ?? this.findings.filter((each) => this.originOf(each) === original);
    this.remains.set(original, remains);
    return remains;
  }

  /** Why the scan could not judge one of these files. */
  whySkipped(paths: readonly string[]): string | undefined {
    const [file] = paths.flatMap((path) => this.scan.whySkipped(path) ?? []);
    return file && `${file.path}: ${file.message}`;
  }

  with(changes: readonly FileChange[]): ProjectSnapshot {
    const texts = new Map(this.texts);
    for (const { path, text } of changes) texts.set(path, text);
    const after = new ProjectSnapshot(this.lineage, texts, new Map());
    const before = { findings: this.findings, read: this.read };
    after.keep(this.scan.withTexts(changes));
    const parents = traceFindings(before, after, new Set(changes.map(({ path }) => path)));
    for (const finding of after.findings) {
      const parent = parents.get(finding);
      const origin = parent && this.originOf(parent);
      if (origin !== this.lineage.firstById.get(finding.id)) after.origins.set(finding.id, origin);
    }
    return after;
  }

  editsSince(earlier: ProjectSnapshot): FileEdit[] {
    const edits: FileEdit[] = [];
    for (const [path, after] of this.texts) {
      const before = earlier.read(path);
      if (before !== after) edits.push({ path, before, after });
    }
    return edits;
  }

  private get scan(): Scan {
    const { first, scans } = this.lineage;
    return this.texts.size === 0 ? first : this.keep(scans.get(this) ?? this.rescan());
  }

  private keep(scan: Scan): Scan {
    const { scans } = this.lineage;
    scans.delete(this);
    scans.set(this, scan);
    for (const oldest of [...scans.keys()].slice(0, -KEPT_SCANS)) scans.delete(oldest);
    return scan;
  }

  /** From the kept scan that is nearest, of those that have changed no other files. */
  private rescan(): Scan {
    const { first, scans } = this.lineage;
    const changes = [...this.texts].map(([path, text]) => ({ path, text }));
    const ways = [...scans]
      .filter(([other]) => [...other.texts.keys()].every((path) => this.texts.has(path)))
      .map(([other, scan]) => ({
        scan,
        changes: changes.filter(({ path, text }) => other.texts.get(path) !== text),
      }));
    const [nearest = { scan: first, changes }] = ways.sort((a, b) => a.changes.length - b.changes.length);
    return nearest.scan.withTexts(nearest.changes);
  }
}

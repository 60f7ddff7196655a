import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { currentBranch, tryGit } from './git.js';

const SAMPLE = 50;
/** Fewer commits show no habit. */
const MIN_SAMPLE = 3;
const BODY_WIDTH = 72;

/** The ways in which projects begin a subject. An earlier one wins where several match. */
const PREFIXES = {
  conventional: /^(?:feat|fix|chore|docs|refactor|test|perf|build|ci|style|revert)(\([^)]+\))?!?: /,
  emoji: /^(?::\w+:|\p{Extended_Pictographic}\uFE0F?) /u,
  ticket: /^\[?[A-Z][A-Z\d]+-\d+\]?:? /,
  area: /^(?:\[[^\]]+\]|[\w@./,-]+:) /,
  plain: /^/,
};
type Style = keyof typeof PREFIXES;

const TICKET = /[A-Z][A-Z\d]+-\d+/i;

function styleOf(subject: string): Style {
  return (Object.keys(PREFIXES) as Style[]).find((style) => PREFIXES[style].test(subject)) ?? 'plain';
}

function prefixOf(subject: string): string {
  return PREFIXES[styleOf(subject)].exec(subject)?.[0] ?? '';
}

/** Of values that are as common, the first. */
function commonest<Value>(values: readonly Value[]): Value | undefined {
  const count = (value: Value): number => values.filter((other) => other === value).length;
  return values.toSorted((a, b) => count(b) - count(a))[0];
}

/** Newest first. Bots follow habits of their own. */
function recentSubjects(root: string, ...paths: string[]): string[] {
  const log = tryGit(root, [
    'log',
    '--no-merges',
    `--max-count=${SAMPLE}`,
    '--format=%an%x00%s',
    '--',
    ...paths,
  ]);
  const commits = (log ?? '').split('\n').map((line) => line.split('\0'));
  return commits.flatMap(([author = '', subject]) => (subject && !author.endsWith('[bot]') ? subject : []));
}

function usesCommitlint(topLevel: string): boolean {
  const manifest = join(topLevel, 'package.json');
  if (readdirSync(topLevel).some((name) => /^(\.commitlintrc|commitlint\.config\.)/.test(name))) return true;
  return existsSync(manifest) && /"commitlint"\s*:\s*\{/.test(readFileSync(manifest, 'utf8'));
}

function wrapped(paragraph: string): string {
  const line = new RegExp(`(?=.{${BODY_WIDTH + 1}})(.{1,${BODY_WIDTH}}|\\S+) `, 'g');
  return paragraph.replace(/\s+/g, ' ').replace(line, '$1\n');
}

/** Words a commit as the repository's own are worded. */
export class CommitStyle {
  private readonly style: Style;
  /** Those of the recent subjects that are in that style. */
  private readonly examples: readonly string[];

  constructor(
    private readonly root: string,
    topLevel: string,
  ) {
    const subjects = recentSubjects(root);
    const habit = (subjects.length >= MIN_SAMPLE && commonest(subjects.map(styleOf))) || 'plain';
    this.style = habit === 'plain' && usesCommitlint(topLevel) ? 'conventional' : habit;
    this.examples = subjects.filter((subject) => styleOf(subject) === this.style);
  }

  /** `title` begins with a capital, and `path` is the file that the commit is about. */
  message(title: string, paragraphs: readonly string[], path: string): string {
    const subject = title
      .replace(/\s+/g, ' ')
      .replace(/^./, (first) => (this.isLowerCase() ? first.toLowerCase() : first));
    return `${[this.prefixFor(path) + subject, ...paragraphs.map(wrapped)].join('\n\n')}\n`;
  }

  private isLowerCase(): boolean {
    if (this.examples.length < MIN_SAMPLE) return this.style === 'conventional';
    return (
      commonest(this.examples.map((subject) => /^\p{Ll}/u.test(subject.slice(prefixOf(subject).length)))) ===
      true
    );
  }

  private prefixFor(path: string): string {
    const [example = ''] = this.examples;
    switch (this.style) {
      case 'plain':
        return '';
      case 'conventional': {
        const scopes = this.prefixesNear(path).map((prefix) => PREFIXES.conventional.exec(prefix)?.[1] ?? '');
        return `refactor${commonest(scopes) ?? ''}: `;
      }
      case 'emoji':
        return example.startsWith(':') ? ':recycle: ' : '♻️ ';
      case 'ticket': {
        // Only a branch can say which ticket this work is for.
        const key = TICKET.exec(example)?.[0].replace(/\d+$/, '');
        const ticket = new RegExp(`\\b${key}\\d+`).exec(currentBranch(this.root)?.toUpperCase() ?? '')?.[0];
        return ticket ? prefixOf(example).replace(TICKET, ticket) : '';
      }
      case 'area':
        return commonest(this.prefixesNear(path)) ?? '';
    }
  }

  /** Those of the commits to this file, or else to the nearest folder that has any. */
  private prefixesNear(path: string): string[] {
    const subjects = recentSubjects(this.root, path).filter((subject) => styleOf(subject) === this.style);
    const folder = posix.dirname(path);
    return subjects.length > 0 || folder === '.' ? subjects.map(prefixOf) : this.prefixesNear(folder);
  }
}

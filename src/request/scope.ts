import { existsSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';
import picomatch from 'picomatch';
import { globSync } from 'tinyglobby';
import type { Settings } from '../project/config/settings.js';
import { ToolError } from '../llm/tool.js';
import { patternList } from '../project/scan/patterns.js';
import { UserError } from '../project/user-error.js';
import { splitNul, tryGit } from '../project/workspace/git.js';
import { pathWithin, whyOutOfBounds } from '../project/workspace/paths.js';
import type { RequestOptions } from './state.js';

const SECRET =
  /(^|\/)(\.env(\..*|rc)?|\.(npm|yarn|net|pypi)rc(\.yml)?|id_(rsa|dsa|ecdsa|ed25519)|(secrets?|credentials)\.(json|ya?ml|toml)|.*\.(pem|key|p12|pfx|env))$/i;
const TEST_FOLDER =
  /(^|\/)(tests?|e2e|__(tests?|mocks|snapshots|fixtures)__)\/|(^|\/)specs?\/.*\.([cm]?[jt]sx?|rb)$/;
const TEST_NAME =
  /^(tests?[._-]|conftest\.)|([._-]tests?|\.spec|[a-z]Tests?|\.test-d|\.cy)\.\w+$|_spec\.(rb|[jt]s)$|\.snap$/;
/** These decide what the checks are, so changing one could turn a failure into a pass. */
const CONFIG =
  /(^|\/)(\.[^/]+(\/.*)?|package(-lock)?\.json|[jt]sconfig[^/]*\.json|[^/]+\.(config|conf|workspace|setup)\.[^/]+|[^/]+[.-]lock(\.yaml)?|Makefile|conftest\.py|__mocks__\/.*|[^/]+\.(toml|ini|cfg))$/i;

export function isTestFile(path: string): boolean {
  return TEST_FOLDER.test(path) || TEST_NAME.test(posix.basename(path));
}

function isUnder(path: string, folder: string): boolean {
  return folder === '.' || path === folder || path.startsWith(`${folder}/`);
}

function listProject(root: string): string[] {
  const known = splitNul(tryGit(root, ['ls-files', '-z', '--cached', '--others', '--exclude-standard']));
  if (known.length > 0) return [...new Set(known)];
  return globSync('**', { cwd: root, ignore: ['**/node_modules/**'], followSymbolicLinks: false });
}

/** What a request may read and change. It comes from the command line and the settings, never from a model. */
export class Scope {
  /** The project's own files, less secrets and what git or the `ignore` setting leaves out. */
  readonly readable: ReadonlySet<string>;
  /** The readable files that the request's paths cover. */
  readonly files: readonly string[];
  private readonly isProtected: (path: string) => boolean | undefined;

  constructor(
    private readonly root: string,
    private readonly settings: Settings,
    private readonly request: RequestOptions,
  ) {
    const isIgnored = patternList(settings.ignore);
    const isReadable = (path: string): boolean =>
      !SECRET.test(path) && !isIgnored(path) && !isUnder(path, request.output_dir) && this.isPlainFile(path);
    this.isProtected = patternList(settings.prerequisites.protected_paths);
    this.readable = new Set(listProject(root).filter(isReadable).sort());
    this.files = [...new Set(request.paths.flatMap((path) => this.filesAt(path)))];
  }

  /** A path as a model wrote it, made plain. */
  resolve(written: string): string {
    const path = pathWithin(this.root, written.replaceAll('\\', '/'));
    if (path === undefined || path.includes('\0')) throw new ToolError(`${written} is outside the project.`);
    return path;
  }

  /** Why a plan may not touch `path`, as the rest of a sentence that starts with it. */
  whyNotChangeable(path: string): string | undefined {
    const barred = this.whyBarred(path);
    if (barred) return barred;
    if (!existsSync(join(this.root, path))) {
      const isBeside = this.files.some((file) => isUnder(path, posix.dirname(file)));
      const isInside = this.request.paths.some((folder) => isUnder(path, folder));
      return isBeside || isInside || isTestFile(path)
        ? undefined
        : 'is not in or beside the paths of the request';
    }
    if (isTestFile(path)) return 'is an existing test, and those are never changed';
    return this.files.includes(path) ? undefined : 'is not among the paths of the request';
  }

  whyNotNewTest(path: string): string | undefined {
    if (!isTestFile(path)) return 'is not named like a test file';
    return (
      this.whyBarred(path) ?? (existsSync(join(this.root, path)) ? 'exists, and is never changed' : undefined)
    );
  }

  private whyBarred(path: string): string | undefined {
    if (this.isProtected(path)) return 'is under prerequisites.protected_paths';
    if (SECRET.test(path) || isUnder(path, this.request.output_dir))
      return "is not one of the project's source files";
    const steersChecks = CONFIG.test(path) || path === this.request.config || this.isCheckScript(path);
    if (steersChecks && !this.request.paths.includes(path)) {
      return 'configures the project or its checks, and the request does not name it';
    }
    const folder = [...this.readable].find((file) => path.startsWith(`${file}/`));
    return folder ? `would lie inside the file ${folder}` : whyOutOfBounds(this.root, path);
  }

  private isCheckScript(path: string): boolean {
    const { test_command: tests, checks } = this.settings.verification;
    const scripts = /(?:^|[;&|] *|\b(?:node|tsx|sh|bash|python3?|ruby) +)(?:\.\/)?([\w./-]+)/g;
    const commands = [tests ?? '', ...checks.map(({ command }) => command)];
    return commands.some((command) => [...command.matchAll(scripts)].some(([, script]) => script === path));
  }

  private isPlainFile(path: string): boolean {
    return (
      !whyOutOfBounds(this.root, path) &&
      !!statSync(join(this.root, path), { throwIfNoEntry: false })?.isFile()
    );
  }

  private filesAt(path: string): string[] {
    const matches = picomatch(path);
    const files = [...this.readable].filter((file) => isUnder(file, path) || matches(file));
    if (files.length > 0) return files;
    if (!existsSync(join(this.root, path)))
      throw new UserError(`No file matches ${path}.`, 'Check the path.');
    throw new UserError(
      `${path} holds no file that may be sent to a model.`,
      'Links, secrets and what git or the "ignore" setting leaves out are never sent. Name other files.',
    );
  }
}

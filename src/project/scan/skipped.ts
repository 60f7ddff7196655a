import { isOtherComponent } from './paths.js';

const MEGABYTE = 1024 * 1024;
export const MAX_FILE_BYTES = 5 * MEGABYTE;

/** Each message goes on from "<path> was skipped:". */
const NOISE = {
  'git-ignored': 'git ignores it',
  ignored: 'it matches the "ignore" setting',
  dependency: 'it is an installed dependency',
  'build-output': 'it is build output',
  'own-output': "it is this tool's own output",
  declaration: 'it is a declaration file',
  minified: 'it is minified',
  generated: 'it is generated',
  vendored: 'it is vendored code',
  test: 'it is test code',
  'other-format': 'scripts in files of this kind are not read',
  submodule: 'it is a submodule or another repository',
  symlink: 'it is a symbolic link',
} as const;

export type Noise = keyof typeof NOISE;
export type Fault = 'unreadable' | 'undecodable' | 'unparsable' | 'too-large' | 'too-deep';

export interface Skipped {
  /** A file, or a folder with a trailing slash. */
  readonly path: string;
  readonly reason: Noise | Fault;
  readonly message: string;
  /** True for source that should have been scanned and could not be. */
  readonly warn: boolean;
}

export function leftOut(path: string, reason: Noise): Skipped {
  return { path, reason, message: NOISE[reason], warn: false };
}

export function failed(path: string, reason: Fault, message: string): Skipped {
  return { path, reason, message, warn: true };
}

export function tooLarge(path: string): Skipped {
  return failed(path, 'too-large', `it is over the limit of ${MAX_FILE_BYTES / MEGABYTE} MB`);
}

export function unreadable(path: string, error: unknown): Skipped {
  return failed(path, 'unreadable', `it cannot be read (${(error as NodeJS.ErrnoException).code})`);
}

export function isSkipped(value: object): value is Skipped {
  return 'reason' in value;
}

/** What the user hears without asking: each file that could not be scanned, and in one line the other components. */
export function unreadWarnings(skipped: readonly Skipped[]): string[] {
  const [first, ...more] = skipped.filter(
    ({ path, reason }) => reason === 'other-format' && isOtherComponent(path),
  );
  const others = first && {
    ...first,
    path: first.path + (more.length > 0 ? ` and ${more.length} more` : ''),
  };
  return [...skipped.filter(({ warn }) => warn), ...(others ? [others] : [])].map(
    ({ path, message }) => `Skipped ${path}: ${message}.`,
  );
}

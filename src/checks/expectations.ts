import { isSourcePath } from '../project/scan/paths.js';

const SNAPSHOT = /(^|[/._-])(snaps?|snapshots?|goldens?|expected|approved|baselines?)([/._-]|$)/i;
const TEST_FILE = /(^|[/._-])(tests?|specs?|fixtures?|testdata)[/._-]/i;
/** What a test run writes about itself, or builds: it may change with any edit. */
const BY_PRODUCT =
  /\.(log|map|tap|xml|tsbuildinfo)$|(^|\/)(coverage|reports?|test-results|dist|build|node_modules|\.\w+)\//i;

/** True for a file that, going by its name, holds results which tests compare with: a test may hold them inline. */
export function isSnapshot(path: string): boolean {
  return (isSourcePath(path) ? TEST_FILE : SNAPSHOT).test(path) && !BY_PRODUCT.test(path);
}

/** A snapshot, or any other file that lies with the tests. */
export function holdsExpectations(path: string): boolean {
  return isSnapshot(path) || (TEST_FILE.test(path) && !BY_PRODUCT.test(path));
}

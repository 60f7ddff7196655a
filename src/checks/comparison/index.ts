import { readSourceFile } from '../../project/scan/read.js';
import type { CompareOptions } from './compare.js';
import { worstOf, type Comparison } from './result.js';

export { describeVerdict, type Comparison, type FunctionComparison, type Verdict } from './result.js';

/**
 * Runs the old and the new version of every function that the edits change, and says whether they behave alike.
 * Without `read`, the project's other files come from the disk. Nothing is written.
 */
export async function compareEdits(
  options: Omit<CompareOptions, 'read'> & Partial<CompareOptions>,
): Promise<Comparison> {
  const { root, read = (path) => readSourceFile(root, path)?.text } = options;
  const { compareFunctions } = await import('./compare.js');
  const functions = await compareFunctions({ ...options, read });
  return { verdict: worstOf(functions.map(({ verdict }) => verdict)), functions };
}

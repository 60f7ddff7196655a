import type { RunResult } from '../report/result.js';
import type { Invocation } from './invocation.js';
import { writeOutput } from './output.js';

export async function printResult(result: RunResult, { flags }: Invocation): Promise<void> {
  writeOutput(`${JSON.stringify(result, null, 2)}\n`, flags);
}

import { analyseFile, type Criteria, type FileResult } from './analyse.js';
import type { Job } from './batch.js';

export interface Chunk {
  readonly jobs: readonly Job[];
  readonly criteria: Criteria;
}

export default function analyseChunk({ jobs, criteria }: Chunk): FileResult[] {
  return jobs.map(({ path, content }) => analyseFile(path, content, criteria));
}

import { relative } from 'node:path';
import { UserError } from '../project/user-error.js';
import { writeAtomically } from '../project/workspace/atomic-write.js';

export function writeProjectFile(path: string, content: string | Uint8Array): void {
  try {
    writeAtomically(path, content);
  } catch (error) {
    const cause = (error as NodeJS.ErrnoException).code ?? (error as Error).message;
    const name = relative(process.cwd(), path);
    throw new UserError(
      `Cannot write ${name} (${cause}).`,
      'Check the permissions and the free space there.',
    );
  }
}

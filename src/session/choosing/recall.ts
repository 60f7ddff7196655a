import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { listFiles } from '../../project/scan/listing.js';
import { foldersOf, stampOf } from '../../project/scan/live-index.js';

/** Of every file in a folder that leads to source, which takes in the settings of the linter and the formatter. */
function stateOf(root: string): string {
  const folders = [...foldersOf(listFiles(root).files)].map((folder) => join(root, folder));
  const files = folders.filter(stampOf).flatMap((folder) =>
    readdirSync(folder, { withFileTypes: true })
      .filter((entry) => !entry.isDirectory())
      .map(({ name }) => join(folder, name)),
  );
  return files.map((file) => file + stampOf(file)).join();
}

/** Answers that hold until a file of the project changes. An agent often asks again after it has looked elsewhere. */
export class Recall<Answer> {
  private state = '';
  private readonly answers = new Map<string, Answer>();

  constructor(private readonly root: string) {}

  async get(question: string, workOut: () => Promise<Answer>): Promise<Answer> {
    const state = stateOf(this.root);
    if (state !== this.state) this.answers.clear();
    this.state = state;
    const answer = this.answers.get(question) ?? (await workOut());
    if (state === this.state) this.answers.set(question, answer);
    return answer;
  }
}

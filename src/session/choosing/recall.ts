import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { listFiles, type Listing } from '../../project/scan/listing.js';
import { foldersOf, stampOf } from '../../project/scan/live-index.js';

/** Of every file in a folder that leads to source, which takes in the settings of the linter and the formatter. */
function stateOf(root: string, listing: Listing): string {
  const folders = [...foldersOf(listing.files)].map((folder) => join(root, folder));
  const files = folders.filter(stampOf).flatMap((folder) =>
    readdirSync(folder, { withFileTypes: true })
      .filter((entry) => !entry.isDirectory())
      .map(({ name }) => join(folder, name)),
  );
  return [...listing.files, ...files.map((file) => file + stampOf(file))].join();
}

/** Answers that hold until a file of the project changes. An agent often asks again after it has looked elsewhere. */
export class Recall<Answer> {
  private known: { readonly state: string; readonly listing: Listing } | undefined;
  private readonly answers = new Map<string, Answer>();

  constructor(private readonly root: string) {}

  /** `workOut` is given one and the same listing until a file changes. */
  async get(question: string, workOut: (listing: Listing) => Promise<Answer>): Promise<Answer> {
    const listing = listFiles(this.root);
    const state = stateOf(this.root, listing);
    if (state !== this.known?.state) {
      this.answers.clear();
      this.known = { state, listing };
    }
    const { known } = this;
    const answer = this.answers.get(question) ?? (await workOut(known.listing));
    if (known === this.known) this.answers.set(question, answer);
    return answer;
  }
}

import { isBadChoice } from '../../codemods/refactorings/give-names.js';
import type { ProjectSnapshot } from '../project/snapshot/snapshot.js';
import { nameFix, resolveChoice, sourceOfChoice, type Choice, type GivenNames } from './choosing/choice.js';
import { Offers, type Offer } from './choosing/offers.js';
import { nameEntriesOf, optionId } from './choosing/options.js';
import type { Job } from './job.js';
import type { OfferItem, PickAnswer, PickQuestion } from './options.js';
import { patternOf, riskOf, signatureOf, type Change } from './plan/change.js';
import { effectOf } from './plan/measure.js';
import { isDeadEnd } from './plan/search.js';
import { entryOf, namesOf } from './results/entries.js';
import type { Ranked } from './triage/index.js';

export function itemOf(job: Job, change: Change): OfferItem {
  return {
    smell: entryOf(change.smell),
    pattern: patternOf(change),
    risk: riskOf(change),
    names: namesOf(change),
    concerns: change.steps.flatMap(({ fix }) => fix.concerns ?? []).map(({ message }) => message),
    metricsAfter: effectOf(change.smell.finding, change.edits, change.after).metrics,
    resolves: change.after.remainsOf(change.smell.finding).length === 0,
    diff: job.originals.patch(change.edits),
  };
}

/** An offer, with the names that the user has given it so far. */
interface Shown extends Offer {
  readonly names: GivenNames;
  readonly refusedNames?: GivenNames;
  /** The change that the run had planned, untouched. */
  readonly isPlanned?: boolean;
}

/** The user's way through the options for one smell. */
export class Picking {
  private readonly offers: Offers;
  private readonly unseen: AsyncGenerator<Offer>;
  private readonly seen: Shown[] = [];
  private hasSeenAll = false;
  private index = 0;
  private problems: readonly string[] = [];

  constructor(
    private readonly job: Job,
    private readonly smell: Ranked,
    private readonly snapshot: ProjectSnapshot,
    planned: Change | undefined,
  ) {
    this.offers = new Offers(job, smell, snapshot);
    this.unseen = this.offers[Symbol.asyncIterator]();
    if (!planned) return;
    const [{ fix }] = planned.steps;
    const id = optionId(this.offers.finding, fix, snapshot.read);
    this.seen.push({ id, fix, change: planned, names: {}, isPlanned: true });
  }

  /** Gives what is to be done, or the answer with which the user left the smell alone. */
  async run(position: PickQuestion['position']): Promise<Change | 'skip' | 'quit'> {
    if (this.seen.length === 0) await this.findAnother();
    for (;;) {
      const question = this.question(position);
      const answer = (await this.job.run.ask((dialog, signal) => dialog.pick(question, signal))) ?? {
        kind: 'quit',
      };
      this.problems = [];
      const outcome = await this.follow(answer);
      if (outcome) return outcome;
    }
  }

  private question(position: PickQuestion['position']): PickQuestion {
    const { job, smell, offers, seen, index, hasSeenAll } = this;
    const shown = seen[index];
    const steps = shown?.change.steps ?? [];
    const [step] = steps;
    return {
      smell: entryOf({ ...smell, finding: offers.finding }),
      position,
      item: shown && itemOf(job, shown.change),
      option: { number: index + 1, count: hasSeenAll ? seen.length : undefined },
      // Code that no codemod wrote, or that several steps made, cannot be worked out again under other names.
      names: steps.length === 1 && step?.source.usesCodemods ? nameEntriesOf(step.fix) : [],
      refusedNames: shown?.refusedNames ?? {},
      isRepeated: this.problems.length > 0,
      problems: shown || this.problems.length > 0 ? this.problems : [...offers.obstacles].slice(0, 1),
    };
  }

  private async follow(answer: PickAnswer): Promise<Change | 'skip' | 'quit' | undefined> {
    switch (answer.kind) {
      case 'skip':
      case 'quit':
        return answer.kind;
      case 'next':
        if (this.index + 1 === this.seen.length) await this.findAnother();
        if (this.seen.length === 1) this.problems = ['There is no other option.'];
        this.index = (this.index + 1) % Math.max(1, this.seen.length);
        return undefined;
      case 'name':
        return void (await this.rename(answer.names));
      case 'decline':
        return this.choose(answer, resolveChoice(answer, this.offers.finding, this.offers.context));
      case 'accept':
        return this.accept();
    }
  }

  private async findAnother(): Promise<void> {
    this.job.run.progress.status(`Working out a fix for ${this.smell.finding.subject}`);
    for (let next = await this.unseen.next(); !next.done; next = await this.unseen.next()) {
      const offer = next.value;
      const isKnown = ({ id, change }: Shown): boolean =>
        (id === offer.id && change.steps.length === 1) ||
        signatureOf(change.edits) === signatureOf(offer.change.edits);
      if (!this.seen.some(isKnown)) return void this.seen.push({ ...offer, names: {} });
    }
    this.hasSeenAll = true;
  }

  private async accept(): Promise<Change | undefined> {
    const shown = this.seen[this.index];
    if (!shown || shown.isPlanned) return shown?.change;
    const { id, fix, names, change } = shown;
    const choice: Choice = { kind: 'option', id, names };
    const named = nameFix(fix, names, this.offers.context);
    if (isBadChoice(named)) return void (this.problems = named.problems);
    this.job.choices.set(this.smell.finding, sourceOfChoice(choice, named, this.snapshot.read));
    return change;
  }

  private async rename(given: GivenNames): Promise<void> {
    const shown = this.seen[this.index];
    if (!shown) return;
    const names = { ...shown.names, ...given };
    const change = await this.check(
      { kind: 'option', id: shown.id, names },
      nameFix(shown.fix, names, this.offers.context),
    );
    this.seen[this.index] = change
      ? { id: shown.id, fix: shown.fix, change, names }
      : { ...shown, refusedNames: given };
  }

  private async choose(choice: Choice, fix: ReturnType<typeof resolveChoice>): Promise<Change | undefined> {
    const change = await this.check(choice, fix);
    if (change) this.job.choices.set(this.smell.finding, change.steps[0].source);
    return change;
  }

  private async check(choice: Choice, fix: ReturnType<typeof resolveChoice>): Promise<Change | undefined> {
    if (isBadChoice(fix)) return void (this.problems = fix.problems);
    const change = await this.offers.check(sourceOfChoice(choice, fix, this.snapshot.read));
    return isDeadEnd(change) ? void (this.problems = [change.reason]) : change;
  }
}

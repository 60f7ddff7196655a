import { EPOCH } from './values.js';

interface Task {
  readonly id: number;
  readonly at: number;
  readonly run: () => void;
}

/** Simulated time. It stands still while code runs, and jumps to whatever is due next. */
export class Clock {
  now = EPOCH;
  private tasks: Task[] = [];
  private lastId = 0;

  get isIdle(): boolean {
    return this.tasks.length === 0;
  }

  after(delay: number, run: () => void, id = ++this.lastId): number {
    this.tasks.push({ id, at: this.now + delay, run });
    return id;
  }

  cancel(id: number): void {
    this.tasks = this.tasks.filter((task) => task.id !== id);
  }

  /** Runs the earliest task that is due by then; false when there is none. */
  runNext(until: number): boolean {
    const next = this.tasks.reduce<Task | undefined>(
      (first, task) => (first && first.at <= task.at ? first : task),
      undefined,
    );
    if (!next || next.at > until) return false;
    this.cancel(next.id);
    this.now = Math.max(this.now, next.at);
    next.run();
    return true;
  }
}

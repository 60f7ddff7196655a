import { getHeapStatistics, setFlagsFromString } from 'node:v8';

/** The garbage that may pile up between two full collections. */
const SLACK_BYTES = 200_000_000;
/** Of what is live. Below the least, collecting would take most of the time. */
const GROWTH_PERCENT = { least: 30, most: 150 };
const WATCH_MS = 500;

/**
 * Planning makes trees and type checkers that die old, and on a large machine V8 lets the heap grow to four times what
 * is live before it collects them. From now on, the larger the heap is, the less it may grow.
 */
export function limitHeapGrowth(): void {
  const adjust = (): void => {
    const percent = Math.round((100 * SLACK_BYTES) / getHeapStatistics().used_heap_size);
    const { least, most } = GROWTH_PERCENT;
    setFlagsFromString(`--heap-growing-percent=${Math.min(most, Math.max(least, percent))}`);
  };
  adjust();
  setInterval(adjust, WATCH_MS).unref();
}

/**
 * A run is short, and spreads its time over thousands of functions. With inlining, V8's optimiser falls so far behind
 * that most of them are compiled too late to pay: on two cores, planning took 40% longer.
 */
export function optimiseSooner(): void {
  setFlagsFromString('--no-turbo-inlining');
}

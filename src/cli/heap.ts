import { getHeapStatistics, setFlagsFromString } from 'node:v8';

const LARGE_HEAP_BYTES = 250_000_000;
const WATCH_MS = 500;

/**
 * Planning makes trees and type checkers that die old, and on a large machine V8 lets the heap grow to four times what
 * is live before it collects them. Collecting sooner costs time, so it starts only once the heap is large.
 */
export function limitHeapGrowth(): void {
  const watch = setInterval(() => {
    if (getHeapStatistics().used_heap_size < LARGE_HEAP_BYTES) return;
    setFlagsFromString('--heap-growing-percent=60');
    clearInterval(watch);
  }, WATCH_MS).unref();
}

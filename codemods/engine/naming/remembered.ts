import type { Region } from '../region/region.js';

/** Keeps what `work` gives for each region, since every source of names asks the same of it. */
export function remembered<T>(work: (region: Region) => T): (region: Region) => T {
  const known = new WeakMap<Region, { value: T }>();
  return (region) => {
    let entry = known.get(region);
    if (!entry) known.set(region, (entry = { value: work(region) }));
    return entry.value;
  };
}

import type { Fix, Snapshot } from '../../engine/contract.js';
import { withoutForwarders } from './forwarders.js';
import { withDocs } from './given-doc.js';
import { withGuards } from './guards.js';
import { withWholeObjects } from './whole-objects.js';

/** What a person would still do to the functions that they chose, and to their calls. */
export function tidied(fix: Fix, chosen: Parameters<typeof withDocs>[1], snapshot: Snapshot): Fix {
  const steps = [withoutForwarders, withGuards, withWholeObjects];
  return withDocs(
    steps.reduce((last, step) => step(last, snapshot), fix),
    chosen,
  );
}

import { damageTo } from '../syntax/sfc/damage.js';
import { isRefusal, type Codemod } from './contract.js';

const STEP = 'Move the code into a function in the same script, and leave the names that the markup uses.';

/** Holds back the fixes that would damage a .vue or .svelte file. */
export function sparingMarkup(codemod: Codemod): Codemod {
  return function* (finding, snapshot) {
    let [damage, isAnswered]: [string | undefined, boolean] = [undefined, false];
    for (const outcome of codemod(finding, snapshot)) {
      const changes = isRefusal(outcome) ? [] : outcome.changes;
      const found = changes.map(({ path, text }) => damageTo(path, snapshot.read(path), text)).find(Boolean);
      damage ??= found;
      isAnswered ||= !found;
      if (!found) yield outcome;
    }
    if (damage && !isAnswered)
      yield {
        kind: 'refusal',
        reason: 'damages-component',
        message: `No fix is safe: ${damage}.`,
        steps: [STEP],
      };
  };
}

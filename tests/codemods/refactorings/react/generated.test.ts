import { afterAll, expect, test } from 'vitest';
import { generatedComponent } from './components.js';
import { traceOf } from './rendering.js';
import { offers, REFACTORINGS } from './support.js';

/** For a longer hunt: COMPONENT_SEEDS=500. */
const SEEDS = Number(process.env.COMPONENT_SEEDS ?? 8);
const OFFERS_PER_KIND = 4;
const tried = Object.fromEntries(Object.keys(REFACTORINGS).map((kind) => [kind, 0]));

test.each(Array.from({ length: SEEDS }, (_, index) => index + 1))(
  'generated component %i renders and reacts as before',
  (seed) => {
    const text = generatedComponent(seed);
    const before = traceOf(text);
    for (const kind of Object.keys(REFACTORINGS)) {
      const all = offers(kind, text).filter(({ apply }) => apply);
      const stride = Math.ceil(all.length / OFFERS_PER_KIND);
      for (const offer of all.filter((_, index) => (index + seed) % stride === 0)) {
        const changed = offer.apply();
        expect(traceOf(changed), changed).toEqual(before);
        tried[kind]++;
      }
    }
  },
);

afterAll(() => expect(Object.keys(tried).filter((kind) => tried[kind] < SEEDS / 6)).toEqual([]));

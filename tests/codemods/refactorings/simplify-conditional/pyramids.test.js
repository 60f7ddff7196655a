import { expect, test } from 'vitest';
import { qualityOf } from '../../../../codemods/engine/quality.js';
import { simplifyConditionals } from '../../../../codemods/refactorings/simplify-conditional/index.js';
import { candidatesIn } from '../../../support/candidates.js';
import { code } from '../../../support/codemod.js';
import { concernsAt, LOOP, messagesOf, program, steps } from '../../../support/concerns.js';
import { firstOutcome, inPlace } from './support.js';

const WORK = Array.from({ length: 7 }, (_, n) => `step${n}(user);`);
const work = (indent) => WORK.join(`\n${' '.repeat(indent)}`);

test('every failure of a pyramid moves beside its check, though one guard would meet the limit', () => {
  const before = code`
    function submit(form) {
      const user = find(form);
      if (user) {
        const roles = user.roles?.filter((role) => role.isActive);
        if (roles?.length > 0) {
          if (!user.isLocked) {
            ${work(12)}
          } else {
            setError('locked');
            setBusy(false);
          }
        } else {
          alert('Add a role');
        }
      } else {
        reply.status(404).end();
      }
    }`;
  expect(inPlace(before)).toBe(code`
    function submit(form) {
      const user = find(form);
      if (!user) {
        reply.status(404).end();
        return;
      }
      const roles = user.roles?.filter((role) => role.isActive);
      if (!roles?.length) {
        alert('Add a role');
        return;
      }
      if (user.isLocked) {
        setError('locked');
        setBusy(false);
        return;
      }
      ${work(6)}
    }`);
});

test.each([
  ["toast.error('No order');", true],
  ['done({ success: false });', true],
  ['useDraft(order);', false],
  ['setError(null);', false],
  ["showAlert('success');", false],
])('`%s` is a way out, and no peer of the main path: %s', (other, isWayOut) => {
  const concerns = concernsAt(simplifyConditionals, `if (a) { | ${steps(8)} | } else { | ${other} | }`, 1);
  expect(concerns.includes('read as a pair')).toBe(!isWayOut);
});

test('a fix waits that flattens, and leaves a failure far from its check', () => {
  const concernsWith = (check) => {
    const rest = `if (${check}) { | ${LOOP} | ${steps(4)} | } else { | fail(order); | }`;
    return messagesOf(
      firstOutcome(program(`if (a) { | load(); | ${rest} | }`), { depth: 3, inPlaceOnly: true }),
    );
  };
  expect(concernsWith('b < mode')).toContain('the next cannot');
  expect(concernsWith('b')).toBe('');
});

test('a pair of results that comes to follow a guard loses its `else` too', () => {
  const pair = 'if (b) { | return 1; | } else { | return 2; | }';
  const before = program(
    `for (const c of a) { | if (c) { | return 0; | } else { | const d = load(c); | ${pair} | } | }`,
  );
  expect(inPlace(before)).not.toContain('else');
});

test('a lone guard waits where it leaves its nest too deep, and a row of guards does not', () => {
  const nest = `for (const c of b) { | for (const d of c) { | ${LOOP} | } | }`;
  const concernsOf = (body) => messagesOf(firstOutcome(program(body), { depth: 3, inPlaceOnly: true }));
  expect(concernsOf(`if (a) { | load(); | ${nest} | }`)).toContain('hard part');
  expect(concernsOf(`if (a) { | const e = load(); | if (e) { | load(); | ${nest} | } | }`)).toBe('');
});

test('a long `else` after a line or two goes with the guard above it', () => {
  const rest = `const c = load(); | if (!c) { | goHome(); | } else { | ${steps(20)} | }`;
  const after = inPlace(program(`if (a) { | ${LOOP} | ${rest} | } else { | throw b; | }`));
  expect(after).toContain('goHome();');
  expect(after).not.toContain('else');
});

test('two branches that make the same call stay a pair, however long one is', () => {
  const concernsWith = (call) => {
    const body = `for (const c of a) { | if (!c) { | ${call}(EMPTY); | } else { | b.push([ | ${'c, | '.repeat(20)}]); | } | }`;
    const { candidates } = candidatesIn(simplifyConditionals, program(body), { typed: false });
    return candidates.map((candidate) => messagesOf(qualityOf(candidate)));
  };
  expect(concernsWith('b.push')).not.toContain('');
  expect(concernsWith('skip')).toContain('');
});

test('a check that fails by the same call as the guard above it becomes a guard too', () => {
  const inner = 'if (mode) { | if (ok()) send(mode); | } else { | send(b); | }';
  const checked = `if (b) { | ${inner} | } else { | warn('mails', 'error'); | stop(); | }`;
  const after = inPlace(
    program(`start(); | if (a) { | ${checked} | } else { | warn('role', 'error'); | stop(); | }`),
    { depth: 3 },
  );
  expect(after).toMatch(/if \(!a\) \{\s+warn\('role'[^]*if \(!b\) \{\s+warn\('mails'/);
});

test('a row of guards goes on to the last check around the rest, though each repeats the result', () => {
  const rest = `const c = load(); | if (c) { | if (b && mode) { | load(); | if (b.error) { | ${steps(3)} | } | } | ${steps(5)} | }`;
  const after = inPlace(program(`const result = a(); | if (order) { | ${rest} | } | return result;`), {
    depth: 3,
  });
  expect(after).toMatch(/if \(!order\)[^]*if \(!c\)/);
});

test('the last check of a row becomes a guard too, after an assignment', () => {
  const last = `const e = find(c); | if (e) { | ${steps(4)} | if (b) { | ship(e); | } | }`;
  const rest = `let size = c.size; | const d = find(c); | if (d) { | size = d.size; | const f = load(size); | ${last} | }`;
  const after = inPlace(program(`for (const c of a) { | if (c) { | ${rest} | } | }`), { depth: 3 });
  expect(after).toMatch(/if \(!c\)[^]*if \(!d\)[^]*if \(!e\)/);
});

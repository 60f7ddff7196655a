import { describe, expect, test } from 'vitest';
import { qualityOf } from '../../../../codemods/engine/quality.js';
import { loopOverData } from '../../../../codemods/refactorings/loop-over-data/index.js';
import { candidatesIn, examplesOf, refactor, take } from '../../../support/candidates.js';
import { code } from '../../../support/codemod.js';
import { PRELUDE } from '../react/components.js';
import { traceOf } from '../react/rendering.js';
import { attempt } from '../../safety/support.js';

const WORDS = ['north', 'south', 'east', 'west', 'inner'];
const rowsOf = (row: string) => WORDS.map((word) => row.replaceAll('§', word)).join('\n');
const guarded = (statement: string) => rowsOf(`if (plan.§ !== undefined) {\n  ${statement}\n}`);
const around = (body: string, head = '') => `${head}export function draw(plan, out) {\n${body}\n}\n`;
const concernsOf = (text: string) =>
  qualityOf(candidatesIn(loopOverData, text).candidates[0]).concerns.map(({ message }) => message);

test.each(examplesOf('loops.md'))('documented example %#', ({ before, after, path }) => {
  expect(refactor(loopOverData, before, { path })).toBe(after);
  const { concerns } = qualityOf(candidatesIn(loopOverData, before, { path }).candidates[0]);
  expect(concerns.filter(({ name }) => !name)).toEqual([]);
});

test('comments go with their values, to a list in the module', () => {
  const before = code`
    export function setUp(program) {
      // Kept for old scripts
      program.option('-q', 'Say less', false)
      program.option('-v', 'Say more', false) // Twice for debug

      // Dangerous

      program.option('-f', 'Overwrite', false)
      /** Needs a terminal */
      program.option('-i', 'Ask first', false)
      program.option('-n', 'Change nothing', false)
      program.option('-r', 'Recurse', false)
      ;[program].forEach(start)
    }`;
  expect(refactor(loopOverData, before)).toMatchInlineSnapshot(`
    "const PROGRAM_OPTIONS = [
      // Kept for old scripts
      { flags: '-q', description: 'Say less' },
      { flags: '-v', description: 'Say more' }, // Twice for debug
      // Dangerous
      { flags: '-f', description: 'Overwrite' },
      /** Needs a terminal */
      { flags: '-i', description: 'Ask first' },
      { flags: '-n', description: 'Change nothing' },
      { flags: '-r', description: 'Recurse' },
    ]

    export function setUp(program) {
      for (const { flags, description } of PROGRAM_OPTIONS) {
        program.option(flags, description, false)
      }
      ;[program].forEach(start)
    }
    "
  `);
});

test('values of the function stay in it, and no loop variable hides one', () => {
  const calls = WORDS.map((word) => `emitter.on(\n  '${word}',\n  ${word},\n  { once: true },\n);`);
  const before = `export function listen(emitter, listener, ${WORDS.join(', ')}) {\n${calls.join('\n')}\n}\n`;
  expect(refactor(loopOverData, before)).toMatchInlineSnapshot(`
    "export function listen(emitter, listener, north, south, east, west, inner) {
    const eventListeners = [
      { eventName: 'north', emitterListener: north },
      { eventName: 'south', emitterListener: south },
      { eventName: 'east', emitterListener: east },
      { eventName: 'west', emitterListener: west },
      { eventName: 'inner', emitterListener: inner },
    ];
    for (const { eventName, emitterListener } of eventListeners) {
      emitter.on(
        eventName,
        emitterListener,
        { once: true },
      );
    }
    }
    "
  `);
});

test('the list stays in a function that can run while its module loads', () => {
  const after = refactor(loopOverData, around(guarded("out.set('§ side', plan.§);"), 'draw({}, {});\n'));
  expect(after.indexOf("'north side'")).toBeGreaterThan(after.indexOf('function draw'));
});

test('a list without a semicolon is not called by the bracket below it', () => {
  const before = `(async () => {\n${rowsOf("app.get(\n'/§',\n'§ page'\n)")}\n})()\n`;
  expect(refactor(loopOverData, before)).toContain('];\n\n(async');
});

test('an import of a cycle is not read sooner while the module loads', () => {
  const rows = rowsOf("plan.relate('§', () => {\nreturn §;\n});");
  const others = { 'b.js': `import './a.js';\n${rowsOf('export class § {}')}` };
  const offered = (end: string) =>
    candidatesIn(loopOverData, around(rows, `import { ${WORDS} } from './b.js';\n`) + end, { others })
      .candidates;
  expect(offered('draw(schema);')).toEqual([]);
  expect(offered('')).toHaveLength(1);
});

test('the list is not named as one of its loop variables', () => {
  const head = `const limit = 1;\n${rowsOf('const §Exists = true;')}\n`;
  const before = around(rowsOf("if (§Exists && plan === '§') {\nreturn out.length;\n}"), head);
  expect(
    new Function(`${refactor(loopOverData, before).replace('export ', '')}return draw('west', 'ab');`)(),
  ).toBe(2);
});

test('a clone whose copies are the rows of one run is offered a loop', () => {
  const row = `if (plan.§) {
    const total = plan.§.items.reduce((sum, item) => sum + item.size * plan.scale, 0);
    if (total > plan.limit) return out.fail(total - plan.limit);
    out.sizes.push(Math.round(total / plan.count));
    out.total += total;
    out.largest = Math.max(out.largest, total);
  }`;
  const { results } = attempt({ 'a.js': around(rowsOf(row)) }, 'duplicate_code', {}, 1);
  expect(results[0]['a.js']).toContain("for (const key of ['north', 'south', 'east', 'west', 'inner'])");
});

describe('in TypeScript', () => {
  const typed = (south: string) =>
    around(
      guarded('out.§ = plan.§;'),
      `type Plan = { south?: ${south} } & { [K in 'north' | 'east' | 'west' | 'inner']?: number };\n`,
    ).replace('(plan, out)', '(plan: Plan, out: Plan)');
  const outcome = (text: string, typed = true) =>
    take(text, candidatesIn(loopOverData, text, { path: 'a.ts', typed }).candidates[0], 'a.ts');

  test('the values keep their literal types', () => {
    expect(outcome(typed('number'))).toContain("'inner'] as const) {");
  });

  test('rows whose types go together are left', () => {
    expect(outcome(typed('string'))).toMatchObject({ reason: 'type-error' });
  });

  test('a compiler is needed', () => {
    expect(outcome(typed('number'), false)).toMatchObject({ reason: 'unwritable-type' });
  });
});

test.each([
  ['a call', guarded('out.add(§());')],
  ['a variable that changes', `let ${WORDS.join(', ')};\n${guarded('out.add(§);')}\nwest = 1;`],
  ['a constant that comes later', `${guarded('out.add(§);')}\nconst [${WORDS.join(', ')}] = plan;`],
  [
    'a new list for each call of a closure',
    guarded("out.add(() => ['§', '§s', 1]);").replace("'easts', 1", '1'),
  ],
  ['the name of a function', guarded('out.add(function §() {});')],
  ['log lines', rowsOf("console.log(\n  '§',\n  plan,\n);")],
  ['assertions', rowsOf('assert.equal(\n  plan.§,\n  out.§,\n);')],
  ['plain assignments', rowsOf("out.§ =\n\n  '§';")],
])('rows that differ in %s are left', (_, body) => {
  expect(candidatesIn(loopOverData, around(body))).toEqual({ candidates: [], reasons: [] });
});

test.each([
  ['bound-to-place', around(`for (const each of out) {\n${guarded('continue;')}\n}`)],
  ['bound-to-place', around(rowsOf("useEffect(() => {\n  out.add('§');\n});"))],
  ['commented-rows', around(guarded('out.add(1); // Why'))],
  ['commented-rows', around(`// eslint-disable-next-line\n${guarded('out.add(1);')}`)],
  ['old-syntax', around(guarded('out.add(1);')).replace('export ', '')],
])('%s %#', (reason, text) => {
  expect(candidatesIn(loopOverData, text)).toEqual({ candidates: [], reasons: [reason] });
});

test.each([
  ['would no longer find', guarded('out.§(plan.scale, plan.limit);')],
  ['read as a table already', rowsOf("if (plan.§)\n\n{\nout('§');\n}")],
  ['looks for one value', rowsOf("if (plan.kind === '§') {\n  out.add('§', plan.scale, plan.limit);\n}")],
  ['written twice', `${guarded('out.add(plan.§);')}\nflush();\n${guarded('out.drop(plan.§);')}`],
  ['a like row beside', `${guarded('out.add(plan.§);')}\nif (plan.rest) out.add(1);`],
])('the fix waits: %s', (concern, body) => {
  expect(concernsOf(around(body))).toEqual([expect.stringContaining(concern)]);
});

describe('markup', () => {
  const ROW = '<li title="§">\n  <input />\n</li>';
  const listed = (tree: string, head = '') =>
    candidatesIn(
      loopOverData,
      `import React from 'react';\n${head}export function List(props) {\nreturn ${tree};\n}\n`,
      {
        path: 'a.jsx',
      },
    );

  test('the rows, and what stands beside them, keep their state', () => {
    const rows = rowsOf('<Counter\n  name="§"\n  log={log}\n/>');
    const tree = `<Frame>\n{busy && <hr />}\n${rows}\n<Fold>{mode}</Fold>\n</Frame>`;
    const before = `${PRELUDE}export function App({ mode, busy, log }) {\nreturn ${tree};\n}\n`;
    const after = refactor(loopOverData, before, { path: 'a.jsx' });
    expect(traceOf(after)).toEqual(traceOf(before));
  });

  test.each([
    ['a word on a line of its own', '<li>\nWalk to the\n§\nside\n</li>'],
    ['a word that starts a line', '<li>\nWalk to the\n§ side\n</li>'],
    ['the plural of a value', '<li>\n<Size id="§">§s</Size>\n</li>'],
    ['a tag that is a value too', '<li title="§" data-same={Size === X§}>\n<X§ />\n</li>'],
  ])('the page stays the same with %s', (_, row) => {
    const parts = `const Size = ({ children }) => children.length;\n${rowsOf("const X§ = () => '§';")}`;
    const before = `import 'react';\n${parts}\nexport function App() {\nreturn <ul>\n${rowsOf(row)}\n</ul>;\n}\n`;
    expect(traceOf(refactor(loopOverData, before, { path: 'a.jsx' }))).toEqual(traceOf(before));
  });

  test('a tag may be one of the values', () => {
    const icons = WORDS.map((word) => `${word.toUpperCase()}Icon`);
    const rows = icons.map((icon, index) => `<li title="${WORDS[index]}">\n<${icon}>a</${icon}>\n</li>`);
    const [{ render }] = listed(
      `<ul>\n${rows.join('\n')}\n</ul>`,
      `import { ${icons} } from 'icons';\n`,
    ).candidates;
    const [loop, list] = render(['SIDES'], {}).edits;
    expect(loop.text).toMatch(/\{ title, Icon \}[^]*<li key=\{title\} title=\{title\}>\s+<Icon>a<\/Icon>/);
    expect(list.text).toContain("{ title: 'north', Icon: NORTHIcon }");
  });

  test.each([
    ['inspected-child', `<Tabs>\n${rowsOf(ROW)}\n</Tabs>`],
    ['shared-element', `props.all ? <ul>\n${rowsOf(ROW)}\n</ul> : <ul><li><input /></li></ul>`],
    ['shared-element', `<ul>\n${rowsOf(ROW.replace('>', ' {...props}>'))}\n</ul>`],
    ['shared-element', `<ul>\n${rowsOf(ROW).replace('west', 'south')}\n</ul>`],
  ])('%s %#', (reason, tree) => {
    expect(listed(tree)).toEqual({ candidates: [], reasons: [reason] });
  });
});

test('the semicolon that guarded the first row goes', () => {
  const text = `export function draw(plan, out) {\nout.open()\n${rowsOf(';[].concat(plan.§).forEach(function (each) {\n  out.add(each, "§")\n})')}\n}\n`;
  expect(refactor(loopOverData, text)).toMatch(/^out\.open\(\)\n(for|const) /m);
});

test('a classic script that could be loaded twice still can', () => {
  const rows = rowsOf("if (plan.ok) {\n  out.addRoute('/§', () => plan, 'To the §');\n}");
  const after = refactor(loopOverData, around(rows, 'var calls = 0;\n').replace('export ', ''));
  expect(after).toMatch(/^var \w+ = \[/m);
});

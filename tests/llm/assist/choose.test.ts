import { expect, test } from 'vitest';
import { cliJson } from '../../support/in-process.js';
import { createProject } from '../../support/project.js';
import { call, lastTold, startModel, status, toolNames } from '../support/model-server.js';

// Nothing in this code suggests a name.
const STEPS = `export default function (a, b) {
  a(1, b);
  b(2, a);
  a(3, [b]);
  b(4, [a]);

  a(5, { b });
  b(6, { a });
  a(7, -1);
  b(8, null);
  a(9, 'x');
}
`;
const CONDITION =
  'export const pick = (a, b, c, d, e) => {\n  return g((a && b) || (c && d) || e ? 1 : 2);\n};\n';

const projectOf = (text, llm = {}) =>
  createProject({
    '.refactorrc.json': { thresholds: { long_method: { lines: 10 } }, llm },
    'src/a.js': text,
  });
const preview = (project) => cliJson(project.root, 'src', '--dry-run', '--llm');

const chooses =
  (...wanted) =>
  (request) => {
    const listed = request.messages[0].content.match(/^\{"region".*/gm).map((line) => JSON.parse(line));
    const extractions = wanted.map(([lines, name]) => ({
      region: listed.find((entry) => entry.lines === lines)?.region ?? 99,
      name,
    }));
    return call('choose_regions', { extractions });
  };
const optionsIn = (request) =>
  request.messages[0].content.match(/^\{"option".*/gm).map((line) => JSON.parse(line));
/** Takes the first option, by whichever tool is on offer. */
const names =
  (...wishes) =>
  (request) =>
    toolNames(request).includes('give_names')
      ? call('give_names', { names: optionsIn(request)[0].names.map(() => wishes) })
      : call('choose_option', { option: 1, names: wishes });

test('a good choice is extracted by the engine, and is cached wherever the function moves', async () => {
  const project = projectOf(STEPS);
  const model = await startModel([chooses(['2-5', 'drawFrame'])]);
  const result = await preview(project);
  expect(result.refactorings_applied).toMatchObject([
    { source: 'model-choice', risk: 'low', methods_extracted: ['drawFrame'] },
  ]);
  expect(result.patch).toContain('+  drawFrame(a, b);');
  project.write('src/a.js', `export const first = 1;\n\n${STEPS}`);
  expect((await preview(project)).patch).toContain('+  drawFrame(a, b);');
  expect(model.requests).toHaveLength(1);
});

test('a bad choice is sent back, and the model may choose nothing', async () => {
  const model = await startModel([
    chooses(['1-1', 'drawFrame']),
    chooses(['2-5', 'helper2']),
    chooses(['2-5', 'drawFrame'], ['7-11', 'drawFrame']),
    call('leave_as_it_is'),
  ]);
  expect(await preview(projectOf(STEPS))).toMatchObject({ refactorings_applied: [], smells_left: 1 });
  expect(model.requests.slice(1).map(lastTold).join()).toMatch(
    /no region 99.*does not say what.*given twice/,
  );
});

const BODY = `  let c = a.p * 2;
  const d = b.q(c, 1);
  while (c > d) {
    c -= b.r;
  }
  a.s([c, d]);
  if (d % 2 === 0) {
    b.t(a.x.length + 1);
  }
  a.u(c / d);
  b.v(typeof a.w);
`;

test('a duplicate that lacks only a name gets it in one reply, which makes it ready', async () => {
  const copies = [
    `export function first(a, b) {\n  if (a.first) return;\n${BODY}}\n`,
    `export function second(a, b) {\n  for (const e of b.all) e.open();\n${BODY}}\n`,
  ];
  const model = await startModel([names('first', 'drawFrame')]);
  const project = createProject({ 'src/a.js': copies.join('\n') });
  const result = await preview(project);
  expect(result.patch).toContain('+function drawFrame(');
  expect(result.smells_waiting).toBe(0);
  expect(toolNames(model.requests[0])).toEqual(['give_names']);
  expect(lastTold(model.requests[0])).toMatch(
    /<functions_in_file>\nfirst\(a, b\)\nsecond\(a, b\)\n[^]*"concerns":\["no good name/,
  );
});

/** Takes the first option whose summary matches, and that needs this many names. */
const picks =
  (summary, ...wishes) =>
  (request) => {
    const fits = ({ does, names }) => summary.test(does) && names.length === wishes.length;
    return call('choose_option', { option: optionsIn(request).find(fits).option, names: wishes });
  };

test('a component is chosen in view of its concerns, and must be named like one', async () => {
  const page = `import { useState } from 'react';

export function Page({ a, b }) {
  const [n, setN] = useState(0);
  if (!a) return null;
  return (
    <div>
      <button onClick={() => setN(n + 1)}>{n}</button>
      <div>
        <div>
          <span>{b.x}</span>
          <span>{b.y}</span>
        </div>
        <b>{b.z}</b>
        <i>{b.w}</i>
        <hr />
      </div>
    </div>
  );
}
`;
  const project = createProject({
    '.refactorrc.json': { thresholds: { long_method: { lines: 15 } } },
    'src/page.jsx': page,
  });
  const model = await startModel(['position', 'Position'].map((name) => picks(/^extract component/, name)));
  const { patch, smells_waiting: waiting } = await preview(project);
  expect(
    optionsIn(model.requests[0])
      .flatMap(({ concerns }) => concerns)
      .join(),
  ).toContain('no good name');
  expect(lastTold(model.requests[1])).toContain('capital');
  expect(patch).toMatch(/\+function Position\([^]*\+ +<Position b=\{b\} \/>/);
  expect(waiting).toBe(0);
});

test('each arm of a dispatcher gets its name', async () => {
  const project = createProject({
    '.refactorrc.json': { thresholds: { long_method: { lines: 18 } } },
    'src/run.js': `export function run(a, b) {
  switch (b.op) {
    case 1: {
${BODY.replace(/^ /gm, '     ')}      return c;
    }
    case 2: {
      a.open(b);
      for (const k of b.q) {
        a.put(k);
        a.seen(k, b);
      }
      a.close();
      a.flush(2);
      return 0;
    }
    default:
      return -1;
  }
}
`,
  });
  await startModel([picks(/./, 'settleBalance', 'storeKeys')]);
  const { patch, smells_waiting: waiting } = await preview(project);
  expect(patch).toMatch(/\+ +return settleBalance\(a, b\);[^]*\+ +return storeKeys\(a, b\);/);
  expect(waiting).toBe(0);
});

test('what the API turns down is passed on once', async () => {
  await startModel(() => ({ ...status(400, 'This model does not take tools.'), expected: true }));
  const { warnings } = await preview(projectOf(`${STEPS}\n${CONDITION}`));
  expect(warnings.filter((line) => line.includes('400: This model does not take tools.'))).toHaveLength(1);
});

test('an option is taken under its name, which must say something', async () => {
  const model = await startModel([names('unnamedAt1To2'), names('pick'), names('hasFullPair')]);
  expect((await preview(projectOf(CONDITION))).patch).toContain('+  const hasFullPair = ');
  expect(model.requests.slice(1).map(lastTold).join()).toMatch(/needs a name.*already in use/);
});

test('a new module takes the name that the model gives its helper', async () => {
  const lines = STEPS.replace('\n\n', '\n  b(0, [a, b]);\n').split('\n').slice(1, -2).join('\n');
  const project = createProject({
    'package.json': { name: 'art', type: 'module' },
    'src/a.js': `export default function (a, b) {\n${lines}\n}\n`,
    'src/b.js': `export default function (a, b) {\n${lines}\n}\n`,
    'src/draw-frame.js': 'export {};\n',
  });
  const model = await startModel([names('drawFrame'), names('drawFrame'), names('drawOutline')]);
  const { refactorings_applied: applied, patch } = await preview(project);
  expect(lastTold(model.requests[2])).toContain('that file exists');
  expect(applied[0].files_modified.toSorted()).toEqual(['src/a.js', 'src/b.js', 'src/draw-outline.js']);
  expect(patch).toMatch(/import \{ drawOutline \} from '.\/draw-outline.js'/);
  expect(patch).not.toMatch(/unnamed/i);
});

test('llm.max_tokens_per_run ends the use of the model', async () => {
  const model = await startModel([names()]);
  const result = await preview(projectOf(CONDITION, { max_tokens_per_run: 100 }));
  expect(result.warnings.join()).toContain('llm.max_tokens_per_run (100) is used up');
  expect(model.requests).toHaveLength(1);
});

import { expect, test, vi } from 'vitest';
import { cliJson } from '../../support/in-process.js';
import { createProject } from '../../support/project.js';
import { call, lastTold, startModel } from '../support/model-server.js';

// Which names the engine finds weak is its own business; here, every one is.
vi.mock('../../../codemods/refactorings/index.js', async (original) => {
  const real = await original();
  function* proposeFixes(...input) {
    for (const outcome of real.proposeFixes(...input)) {
      yield { ...outcome, names: outcome.names?.map((name) => ({ ...name, weak: true })) };
    }
  }
  return { ...real, proposeFixes };
});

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
const OUTLINE = `export function render(shape, canvas) {
  canvas.clear();

  // Collect the points
  const points = [];
  for (const corner of shape.corners) {
    const x = corner.x * shape.scale;
    const y = corner.y * shape.scale;
    points.push([x, y]);
  }

  canvas.stroke(points);
  canvas.label(shape.name);
  return canvas.flush();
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
const names = (better) => (request) => {
  const present = /Names to replace: (\w+)/.exec(request.messages[0].content)[1];
  return call('give_names', { names: [better ?? present] });
};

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
    chooses(['2-5', 'drawFrame'], ['3-5', 'drawSides']),
    chooses(),
  ]);
  expect(await preview(projectOf(STEPS))).toMatchObject({ refactorings_applied: [], smells_left: 1 });
  expect(model.requests.slice(1).map(lastTold).join()).toMatch(/no region 99.*does not say what.*overlap/);
});

test('a weak name is replaced in a fix that needed no model', async () => {
  const model = await startModel([names('shape'), names('drawOutline')]);
  const result = await preview(projectOf(OUTLINE));
  expect(lastTold(model.requests[1])).toContain('already in use');
  expect(result.refactorings_applied).toMatchObject([
    { source: 'codemod', methods_extracted: ['drawOutline'] },
  ]);
});

test('a fix that was refused for want of a name is rescued, but never with its placeholder', async () => {
  const model = await startModel([names(), names('hasFullPair')]);
  expect((await preview(projectOf(CONDITION))).patch).toContain('+  const hasFullPair = (a && b)');
  expect(lastTold(model.requests[1])).toContain('still needs a name');

  await startModel(names());
  expect((await preview(projectOf(CONDITION))).patch).toBe('');
});

test('a new module takes the name that the model gives its helper', async () => {
  const lines = STEPS.replace('\n\n', '\n  b(0, [a, b]);\n').split('\n').slice(1, -2).join('\n');
  const project = createProject({
    'package.json': { name: 'art', type: 'module' },
    'src/a.js': `export default function (a, b) {\n${lines}\n}\n`,
    'src/b.js': `export default function (a, b) {\n${lines}\n}\n`,
    'src/draw-frame.js': 'export {};\n',
  });
  const model = await startModel([names('drawFrame'), names('drawOutline')]);
  const { refactorings_applied: applied, patch } = await preview(project);
  expect(lastTold(model.requests[1])).toContain('that file exists');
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

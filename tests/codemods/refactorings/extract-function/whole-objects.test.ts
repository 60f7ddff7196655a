import { expect, test } from 'vitest';
import { extractChosen } from '../../../../codemods/refactorings/extract-function/chosen.js';
import { applyFix, code, contextFor } from '../../../support/codemod.js';

const RUNNER = code`
  function defineTask(task) {
    return (rows) => {
      const seen = [];
      const context = { rows, log: (entry) => seen.push(entry), limit: 2 };
      task(context);
      return seen;
    };
  }
`;
const TASK = code`
  const task = defineTask(({ rows, log, limit }) => {
    log('start');
    for (const row of rows) {
      log(row);
    }
    log(rows.slice(limit));
    log(limit);
  });
`;
const resultOf = (text) => new Function(`${text}; return task;`)()([1, 2, 3]);

/** Moves the lines from the one that holds `marker`, and checks what the program gives. */
function extracted(text, marker, count, name, ...groups) {
  const first = text.split('\n').findIndex((line) => line.includes(marker)) + 1;
  const chosen = [{ lines: [first, first + count - 1], name, parameters: groups }];
  const changed = applyFix({ 'a.js': text }, extractChosen('a.js', chosen, contextFor({ 'a.js': text })))[
    'a.js'
  ];
  expect(resultOf(changed)).toEqual(resultOf(text));
  return changed;
}
const withLoop = (text) => extracted(text, 'for (const row', 3, 'logRows', '{ rows, log }');

test('the object that the values came from is passed, and what is still used is taken from it', () => {
  expect(withLoop(RUNNER + TASK)).toContain(code`
    const task = defineTask((context) => {
      const { rows, log, limit } = context;

      log('start');
      logRows(context);
  `);
});

test('a later extraction passes it too, and drops the names that it took', () => {
  const changed = extracted(withLoop(RUNNER + TASK), 'log(rows.slice', 2, 'logRest', '{ rows, log, limit }');
  expect(changed).toContain(
    "  const { log } = context;\n\n  log('start');\n  logRows(context);\n  logRest(context);\n",
  );
});

test('a function of the file that is only given literals passes its object on', () => {
  const text = `${TASK.replace('const task = defineTask((', 'function run(').replace(' => {', ' {').replace('});', '}')}
const task = (rows) => { const seen = []; run({ rows, log: (entry) => seen.push(entry), limit: 2 }); return seen; };`;
  expect(withLoop(text)).toContain('  logRows(context);');
  expect(withLoop(`${text}\nconst other = run;`)).toContain('  logRows({ rows, log });');
});

test.each([
  ['other code changes it', 'seen.push(entry), limit', 'seen.push(entry, (context.rows = [])), limit'],
  ['it has a getter', '{ rows, log:', '{ get rows() { return (rows = [...rows, 0]); }, log:'],
  ['the function is handed on', 'task(context);', '[context].forEach(task);'],
  ['a name from it is assigned', "log('start');", 'rows = [9];'],
  ['a name from it has a default', 'log, limit })', 'log, limit = 1 })'],
])('the parts are passed where %s', (_, from, to) => {
  expect(RUNNER + TASK).toContain(from);
  expect(withLoop((RUNNER + TASK).replace(from, to))).toContain('  logRows({ rows, log });');
});

test('two objects that are passed from one place get a name each', () => {
  const text = code`
    function sum({ rows, step }, { seen, unit }) {
      seen.push('start');
      for (const row of rows) {
        seen.push(row * step + unit);
      }
      return seen;
    }
    const task = (rows) => sum({ rows, step: 2 }, { seen: [], unit: 'px' });
  `;
  const changed = extracted(text, 'for (const row', 3, 'addRows', '{ rows, step }', '{ seen, unit }');
  expect(changed).toContain('  addRows(context, options);');
});

test('an inner function does not hide the object of an outer one', () => {
  const text = code`
    function sum({ rows, step }) {
      const seen = [];
      function add({ out, unit }) {
        out.push('start');
        for (const row of rows) {
          out.push(row * step + unit);
        }
      }
      add({ out: seen, unit: 'px' });
      return seen;
    }
    const task = (rows) => sum({ rows, step: 2 });
  `;
  const changed = extracted(text, 'for (const row', 3, 'addRows', '{ rows, step }', '{ out, unit }');
  expect(changed).toContain('  addRows(context, options);');
});

test('nothing is put above a first line that would continue it', () => {
  const text = (RUNNER + TASK.replace("log('start')", "['start'].forEach(log)")).replaceAll(';', '');
  expect(withLoop(text)).toContain('  logRows({ rows, log })');
});

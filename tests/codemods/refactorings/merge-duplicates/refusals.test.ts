import { expect, it } from 'vitest';
import { proposeFixes } from '../../../../codemods/refactorings/index.js';
import { code, contextFor, expectRefusal, limits } from '../../../support/codemod.js';
import { clonesIn, propose } from './support.js';

const body = (value = 'word', before = '') => `  for (const part of String(text).split(',')) {
    const word = part.trim().toLowerCase();
    ${before}if (word !== '' && !words.includes(word)) {
      words.push(${value});
    }
  }
`;
const fn = (name, ...parts) => `function ${name}(text, words) {\n${body(...parts)}}\n`;
const esm = (...parts) => `export ${fn(...parts)}`;
const cjs = (name) => `${fn(name)}module.exports = { ${name} };\n`;
const noisy = (name) => `console.log('${name}');\nexport const ${name} = 1;\n`;

const guarded = (name, between) => code`
  export function ${name}(order, log) {
    const total = order.lines.reduce((sum, line) => sum + line.price * line.count, 0);
    const tax = Math.round(total * order.rate * 100) / 100;
    ${between}
    log.push([order.id, order.customer, total, tax].join(';'));
    log.sort((a, b) => a.localeCompare(b));
    ${between}
    order.history.push({ total, tax, at: order.clock.now() });
    return order.history.slice(-3).map((entry) => entry.total + entry.tax);
  }
`;
const report = (name, n) => code`
  export function ${name}(rows, out) {
    for (const row of rows.filter((each) => each.visible && each.owner !== undefined)) {
      out.write(row.owner.name.slice(${n}).padEnd(${n + 1}), row.title.slice(${n + 2}).padEnd(${n + 3}));
      out.write(row.owner.team.slice(${n + 4}).padEnd(${n + 5}), row.notes.slice(${n + 6}).padEnd(${n + 7}));
      out.flush(row.owner.id, row.id, out.position(), out.clock.now(), out.encoding);
    }
  }
`;
const counting = (name) => `let ${name}Count = 0;\n${esm(name, `word, ++${name}Count`)}`;
const typed = (name, type, value) =>
  esm(name, value)
    .replace('(text, words)', `(text: string, words: ${type}[])`)
    .replace('includes(word)', 'length');

const CASES = {
  'too-little-shared': { 'a.js': guarded('bill', '') + guarded('quote', 'order.touch();') },
  'too-many-differences': { 'a.js': report('printWide', 10) + report('printNarrow', 20) },
  'differing-effects': { 'a.js': counting('addTags') + counting('addRoles') },
  'differing-flow': {
    'a.js': code`
      export function firstKey(rows, key) {
        for (const row of rows) {
          if (row.hidden) return 0;
          if (row.locked && row.owner.name.trim() === '') return 0;
          row.visits.push({ key, at: Date.now(), by: row.owner.name.toLowerCase() });
          row.visits.splice(0, row.visits.length - 10);
        }
        while (key.parent) key = key.parent.resolve(rows.length, key.depth - 1, key.flags | 4, key.name);
      }
      export function lastKey(rows, key) {
        for (const row of rows) {
          if (row.hidden) return 1;
          if (row.locked && row.owner.name.trim() === '') return 2;
          row.visits.push({ key, at: Date.now(), by: row.owner.name.toLowerCase() });
          row.visits.splice(0, row.visits.length - 10);
        }
        throw new Error(JSON.stringify({ rows, key }, undefined, 2).split('\n').slice(0, 5).join(' '));
      }
    `,
  },
  'differing-strictness': { 'a.cjs': `'use strict';\n${cjs('addTags')}`, 'b.cjs': cjs('addRoles') },
  'differing-directives': {
    'a.js':
      esm('addTags', 'word', '// eslint-disable-next-line one\n    ') +
      esm('addRoles', 'word', '/* c8 ignore next */\n    '),
  },
  'no-common-type': {
    'a.ts': `type Local = string;\n${typed('addTags', 'string', 'word as Local')}`,
    'b.ts': `type Local = string & { brand?: 1 };\n${typed('addRoles', 'string', 'word as Local')}`,
  },
  'untyped-difference': {
    'a.ts':
      typed('addTags', 'string', 'JSON.parse(word).tag') +
      typed('addRoles', 'string', 'JSON.parse(word).role as string'),
  },
  'no-common-module': { 'a.mjs': esm('addTags'), 'b.cjs': `'use strict';\n${cjs('addRoles')}` },
  'not-published': {
    'package.json': '{ "files": ["a.js", "b.js"] }',
    'a.js': esm('addTags'),
    'b.js': esm('addRoles'),
  },
  'load-order': {
    ...Object.fromEntries(['one', 'two', 'three'].map((name) => [`${name}.js`, noisy(name)])),
    ...Object.fromEntries(
      ['addTags', 'addRoles'].map((name) => [
        `${name}.js`,
        `import { one } from './one.js';\nimport { two } from './two.js';\nimport { three } from './three.js';\nexport { two };\n${esm(name, 'one + three')}`,
      ]),
    ),
  },
  'import-cycle': {
    'one.js': noisy('one'),
    'two.js': `${noisy('two')}import './a.js';\n`,
    'a.js': `import './two.js';\nimport { one } from './one.js';\n${esm('addTags', 'one')}`,
    'b.js': `import { one } from './one.js';\n${esm('addRoles', 'one')}`,
  },
};

it.each(Object.entries(CASES))('refuses with %s', (reason, files) => {
  expectRefusal(propose(files), reason);
});

it('refuses with stale-copies', () => {
  const files = { 'a.js': esm('addTags') + esm('addRoles') };
  const [outcome] = proposeFixes(clonesIn(files)[0], contextFor({ 'a.js': `\n\n${files['a.js']}` }));
  expectRefusal(outcome, 'stale-copies');
});

it('holds back a short block that needs several arguments', () => {
  const listener = (value) => `export default (text, words) => {\n${body(value)}};\n`;
  const files = { 'a.js': listener("word.padEnd(8, '.')"), 'b.js': listener("word.padEnd(9, ' ')") };
  expect(propose(files).kind).toBe('fix');
  expect(propose(files, { thresholds: limits() }).concerns).not.toEqual([]);
});

it('passes on why the code cannot move at all', () => {
  const text = esm('addTags', 'arguments[2]') + esm('addRoles', 'arguments[2]');
  expectRefusal(propose({ 'a.js': text }), 'uses-arguments');
});

it('does not guess a type where no compiler can confirm it', () => {
  const files = { 'a.ts': typed('addTags', 'string', 'word') + typed('addRoles', 'unknown', 'word') };
  expectRefusal(propose(files, { compiler: false }), 'no-common-type');
});

it('names the lines and what differs in its steps', () => {
  expect(propose(CASES['too-many-differences']).steps).toMatchInlineSnapshot(`
    [
      "Describe what differs in one object or table, and pass that.",
      "Move a.js:2-6 into a function named after what it does.",
      "Pass what differs as parameters: \`10\` or \`20\`; \`11\` or \`21\`; \`12\` or \`22\`; \`13\` or \`23\`; \`14\` or \`24\`; \`15\` or \`25\`.",
      "Replace a.js:9-13 with a call to it.",
    ]
  `);
});

it('shows a differing property as the string to pass, unlike a variable of that name', () => {
  const sized = (name, n) => report(name, n).replace(`slice(${n})`, `slice(out.${name}Size, ${name}Size)`);
  const { steps } = propose({ 'a.js': sized('wide', 10) + sized('narrow', 20) });
  expect(steps.join('\n')).toContain("`'wideSize'` or `'narrowSize'`; `wideSize` or `narrowSize`");
});

it('keeps a module that reads shared state on loading behind the one that sets it', () => {
  const [setUp, url] = ["import { ready } from './set-up.js';\n", "import { url } from './url.js';\n"];
  const files = {
    'config.js': 'export const config = {};\n',
    'set-up.js': "import { config } from './config.js';\nconfig.url = '/';\nexport const ready = 1;\n",
    'url.js': "import { config } from './config.js';\nexport const url = config.url;\n",
    'a.js': setUp + url + esm('addTags', 'ready + url'),
    'b.js': url + setUp + esm('addRoles', 'ready + url'),
  };
  expectRefusal(propose(files), 'load-order');
});

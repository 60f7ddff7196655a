import { describe, expect, it } from 'vitest';
import { code } from '../../../support/codemod.js';
import { merged, propose } from './support.js';

const both = (write, one, two) => `${write(...one)}\n${write(...two)}`;

describe('bindings', () => {
  it('passes arguments by their role, not by their name', () => {
    const gap = (name, from, to) => code`
      export function ${name}(a, b) {
        const steps = [];
        for (let value = ${from}; value < ${to}; value += 1) {
          if (value % 2 === 0) {
            steps.push(${to} - value);
          }
        }
        return steps.join(' > ');
      }
    `;
    const text = both(gap, ['stepsUp', 'a', 'b'], ['stepsDown', 'b', 'a']);
    expect(merged(text, ['m.stepsUp(1, 7)', 'm.stepsDown(1, 7)', 'm.stepsDown(7, 1)']))
      .toMatchInlineSnapshot(`
        "function getSteps(a, b) {
          const steps = [];
          for (let value = a; value < b; value += 1) {
            if (value % 2 === 0) {
              steps.push(b - value);
            }
          }
          return steps.join(' > ');
        }

        export function stepsUp(a, b) {
          return getSteps(a, b);
        }

        export function stepsDown(a, b) {
          return getSteps(b, a);
        }
        "
      `);
  });

  it('tells a parameter from a constant of the same name', () => {
    const clip = (name, parameters) => code`
      export function ${name}(${parameters}) {
        const kept = [];
        for (const word of text.split(' ')) {
          if (kept.join(' ').length + word.length > limit) break;
          kept.push(word.toLowerCase());
        }
        return kept.join(' ');
      }
    `;
    const text = `const limit = 8;\n\n${both(clip, ['clipTitle', 'text'], ['clipBody', 'text, limit'])}`;
    expect(merged(text, ["m.clipTitle('Aa bb cc dd ee')", "m.clipBody('Aa bb cc dd ee', 4)"]))
      .toMatchInlineSnapshot(`
        "const limit = 8;

        function clipText(text, threshold) {
          const kept = [];
          for (const word of text.split(' ')) {
            if (kept.join(' ').length + word.length > threshold) break;
            kept.push(word.toLowerCase());
          }
          return kept.join(' ');
        }

        export function clipTitle(text) {
          return clipText(text, limit);
        }

        export function clipBody(text, limit) {
          return clipText(text, limit);
        }
        "
      `);
  });

  it('gives variables names that are true of every copy', () => {
    const sum = (name, kind, rate) => code`
      export function ${name}(${kind}Lines) {
        let ${kind}Total = 0;
        for (const line of ${kind}Lines) {
          if (line.count > 0) {
            ${kind}Total += line.count * line.price * ${rate};
          }
        }
        return Math.round(${kind}Total);
      }
    `;
    const calls = ['m.sumOrder([{ count: 2, price: 50 }])', 'm.sumRefund([{ count: 2, price: 50 }])'];
    expect(merged(both(sum, ['sumOrder', 'order', 1.2], ['sumRefund', 'refund', 0.9]), calls))
      .toMatchInlineSnapshot(`
        "function sumLines(lines, factor) {
          let total = 0;
          for (const line of lines) {
            if (line.count > 0) {
              total += line.count * line.price * factor;
            }
          }
          return Math.round(total);
        }

        export function sumOrder(orderLines) {
          return sumLines(orderLines, 1.2);
        }

        export function sumRefund(refundLines) {
          return sumLines(refundLines, 0.9);
        }
        "
      `);
  });
});

describe('what differs', () => {
  const pick = (name, value) => code`
    export function ${name}(rows, sink) {
      const results = [];
      for (const row of rows) {
        if (row.skip || row.text === undefined) {
          continue;
        }
        const text = row.text.trim().toLowerCase();
        results.push(${value});
      }
      return results.filter(Boolean);
    }
  `;
  const rows = "[{ text: ' Ab1 ' }, { skip: true }, { text: 'c22' }]";
  const sink = '{ n: 0, add(text) { return text + ++this.n; }, drop(text) { return text + --this.n; } }';
  const calls = [`m.readFirst(${rows}, ${sink})`, `m.readSecond(${rows}, ${sink})`];
  const helperFor = (one, two) => merged(both(pick, ['readFirst', one], ['readSecond', two]), calls);

  it.each([
    ['a function', 'encodeURIComponent(text)', 'parseFloat(text)', 'results.push(operation(text))'],
    ['a method, with its object', 'sink.add(text)', 'sink.drop(text)', 'results.push(sink[method](text))'],
    [
      'a function of Math',
      'Math.max(text.length, 2)',
      'Math.min(text.length, 2)',
      'operation(text.length, 2)',
    ],
    ['words in a template', '`old ${text} entry`', '`new ${text} entry`', '`${label} ${text} entry`'],
    [
      'a word once for its plural too',
      "['tag', `${text} tags`]",
      "['role', `${text} roles`]",
      /\[(\w+), `\$\{text\} \$\{\1\}s`\]/,
    ],
    ['a key of an object', '{ text, first: row }', '{ text, second: row }', '{ text, [key]: row }'],
    ['a pattern', "text.replace(/\\d/g, '')", "text.replace(/[a-z]/g, '')", "text.replace(pattern, '')"],
    ['a pattern that keeps its place', '/\\d/g.test(text)', '/[a-z]/g.test(text)', 'getPattern().test(text)'],
    ['an array that is made anew', '[1]', '[1, 2]', 'results.push(getEntry())'],
    ['an expression of a local', 'text.length + row.text', 'sink.add(text)', 'getEntry(text, row)'],
  ])('passes %s', (_, one, two, expected) => {
    expect(helperFor(one, two)).toMatch(expected);
  });

  it('leaves the names of environment variables where a bundler can read them', () => {
    expect(helperFor('process.env.ONE', 'process.env.TWO')).toContain('() => process.env.ONE');
  });

  it('reads a variable that changes where the copy did', () => {
    const state = 'let first = 0;\nlet second = 10;\nconst bump = () => (first += 1) + (second += 1);\n\n';
    const text = state + both(pick, ['readFirst', '[bump(), first]'], ['readSecond', '[bump(), second]']);
    expect(merged(text, calls)).toContain('() => first');
  });

  it('does not read a constant before it exists', () => {
    const early = 'readFirst([]);\nconst ONE = 1;\nconst TWO = 2;\n\n';
    expect(merged(early + both(pick, ['readFirst', 'ONE'], ['readSecond', 'TWO']), calls)).toContain(
      '() => ONE',
    );
  });

  it('passes a constant as it is where the module has called none of its functions by then', () => {
    const early = 'const ALL = [1, 2];\nconst ONE = ALL.at(0);\nconst TWO = ALL.at(1);\n\n';
    expect(merged(early + both(pick, ['readFirst', 'ONE'], ['readSecond', 'TWO']), calls)).toContain(
      ', ONE)',
    );
  });

  it('reads a constant in its place where a function in a block may run before it is set', () => {
    const early = '{\n  function boot() {\n    if (globalThis.early) readFirst([]);\n  }\n  boot();\n}\n';
    const constants = 'const ALL = [1, 2];\nconst ONE = ALL.at(0);\nconst TWO = ALL.at(1);\n\n';
    expect(
      merged(early + constants + both(pick, ['readFirst', 'ONE'], ['readSecond', 'TWO']), calls),
    ).toContain('() => ONE');
  });

  it('keeps the name of a variable that is unpacked by a key that differs', () => {
    const range = (name, field) => code`
      export function ${name}(args, list) {
        if (list.length > 1) {
          return list.slice(0, 2);
        }
        const { ${field} } = args;
        if (!${field}) {
          throw new Error('a type is needed');
        }
        return [${field}, list[0], list.length];
      }
    `;
    const text = both(range, ['getDateRange', 'dateType'], ['getValueRange', 'valueType']);
    expect(merged(text, ["m.getDateRange({ dateType: 'day' }, [1])", 'm.getValueRange({}, [])'])).toContain(
      '{ [typeKey]: dateType }',
    );
  });

  it('bundles many values in one object', () => {
    const shape = (name, ...values) => code`
      export function ${name}(text, size) {
        const words = text.trim().split(/\s+/).filter(Boolean);
        if (words.length === 0) {
          throw new RangeError(${values[0]});
        }
        const kept = words.slice(0, size).map((word) => word.toLowerCase());
        if (kept.some((word) => word.length > 40)) {
          return null;
        }
        const line = kept.join(${values[1]});
        const padded = line.padEnd(${values[2]});
        return { padded, count: kept.length, kind: ${values[3]} };
      }
    `;
    const text = both(
      shape,
      ['formatTags', "'no tags'", "','", 8, "'tag'"],
      ['formatPath', "'no path'", "'/'", 12, "'path'"],
    );
    expect(merged(text, ["m.formatTags('A b c', 2)", "m.formatPath('A b c', 3)", "m.formatPath(' ')"]))
      .toMatchInlineSnapshot(`
      "function formatText({ text, size, message, separator, width, kind }) {
        const words = text.trim().split(/\\s+/).filter(Boolean);
        if (words.length === 0) {
          throw new RangeError(message);
        }
        const kept = words.slice(0, size).map((word) => word.toLowerCase());
        if (kept.some((word) => word.length > 40)) {
          return null;
        }
        const line = kept.join(separator);
        const padded = line.padEnd(width);
        return { padded, count: kept.length, kind };
      }

      export function formatTags(text, size) {
        return formatText({ text, size, message: 'no tags', separator: ',', width: 8, kind: 'tag' });
      }

      export function formatPath(text, size) {
        return formatText({ text, size, message: 'no path', separator: '/', width: 12, kind: 'path' });
      }
      "
    `);
  });
});

describe('flow', () => {
  const PARSE = `  const parts = line.split(':').map((part) => part.trim());
  const name = parts[0].toLowerCase();
  let size = Number.parseInt(parts[1] ?? '0', 10);
  if (Number.isNaN(size) || size < 0) {
    size = name.length;
  }
  log.push(name + size);
`;

  it('hands each copy the outputs that it uses', () => {
    const text = `export function nameOf(line, log) {\n${PARSE}  return name;\n}\n\nexport function show(line, log) {\n${PARSE}  while (log.length < size) log.unshift(name.at(log.length));\n  return log;\n}\n`;
    expect(
      merged(text, ["m.nameOf('Ab: 3', [])", "m.show('Ab: 3', [])", "m.show('Abc:x', [])"], {
        as: 'parseLine',
      }),
    ).toMatchInlineSnapshot(`
      "function parseLine(line) {
        const parts = line.split(':').map((part) => part.trim());
        const name = parts[0].toLowerCase();
        let size = Number.parseInt(parts[1] ?? '0', 10);
        if (Number.isNaN(size) || size < 0) {
          size = name.length;
        }
        return { name, size };
      }

      export function nameOf(line, log) {
        const { name, size } = parseLine(line);
        log.push(name + size);
        return name;
      }

      export function show(line, log) {
        const { name, size } = parseLine(line);
        log.push(name + size);
        while (log.length < size) log.unshift(name.at(log.length));
        return log;
      }
      "
    `);
  });

  it('serves a copy that ends its function and one that does not', () => {
    const block = `  if (!job || job.done) {
    return;
  }
  job.tries = (job.tries ?? 0) + 1;
  if (job.tries > 2) {
    log.push('gave up on ' + job.id);
    return;
  }
  log.push('queued ' + job.id.toUpperCase());
`;
    const text = `export function retry(job, log) {\n  while (log.length > 9) log.shift();\n${block}}\n\nexport function rush(job, log) {\n${block}  for (const [index, entry] of log.entries()) log[index] = entry.repeat(2);\n}\n`;
    const calls = ['retry', 'rush'].flatMap((name) =>
      ['null', "{ id: 'a' }", "{ id: 'b', tries: 2 }"].map(
        (job) => `{ const log = ['x']; m.${name}(${job}, log); return log; }`,
      ),
    );
    expect(merged(text, calls, { as: 'enqueue' })).toMatchInlineSnapshot(`
      "function enqueue(job, log) {
        if (!job || job.done) {
          return false;
        }
        job.tries = (job.tries ?? 0) + 1;
        if (job.tries > 2) {
          log.push('gave up on ' + job.id);
          return false;
        }
        log.push('queued ' + job.id.toUpperCase());
        return true;
      }

      export function retry(job, log) {
        while (log.length > 9) log.shift();
        enqueue(job, log);
      }

      export function rush(job, log) {
        if (!enqueue(job, log)) {
          return;
        }
        for (const [index, entry] of log.entries()) log[index] = entry.repeat(2);
      }
      "
    `);
  });

  it('lets each caller return its own constant', () => {
    const check = (name, failure, rest) => code`
      export function ${name}(user, log) {
        if (!user || typeof user.name !== 'string') {
          log.push('no user');
          return ${failure};
        }
        if (user.locked && user.locked.until > 100) {
          log.push('locked: ' + user.name.toLowerCase());
          return ${failure};
        }
        ${rest}
      }
    `;
    const text = both(
      check,
      ['nameOf', 'null', 'for (const alias of user.aliases ?? []) if (alias.main) return alias.text.trim();'],
      ['rankOf', '-1', 'switch (user.role) { case "admin": return 2 ** user.level; default: return 1; }'],
    );
    const calls = ['nameOf', 'rankOf'].flatMap((name) => [
      `m.${name}(null, [])`,
      `m.${name}({ name: 'a' }, [])`,
    ]);
    expect(merged(text, calls, { as: 'isAllowed' })).toMatchInlineSnapshot(`
      "function isAllowed(user, log) {
        if (!user || typeof user.name !== 'string') {
          log.push('no user');
          return false;
        }
        if (user.locked && user.locked.until > 100) {
          log.push('locked: ' + user.name.toLowerCase());
          return false;
        }
        return true;
      }

      export function nameOf(user, log) {
        if (!isAllowed(user, log)) return null;
        for (const alias of user.aliases ?? []) if (alias.main) return alias.text.trim();
      }

      export function rankOf(user, log) {
        if (!isAllowed(user, log)) return -1;
        switch (user.role) { case "admin": return 2 ** user.level; default: return 1; }
      }
      "
    `);
  });

  it('delegates to a generator', () => {
    const walk = (name, size) => code`
      export function* ${name}(items) {
        let batch = [];
        for (const item of items) {
          batch.push(item);
          if (batch.length === ${size}) {
            const reply = yield batch;
            batch = reply ?? [];
          }
        }
        return batch;
      }
    `;
    const text = both(walk, ['chunkPairs', 2], ['chunkTriples', 3]);
    expect(merged(text, ["[...m.chunkPairs('abcde')]", "[...m.chunkTriples('abcde')]"]))
      .toMatchInlineSnapshot(`
      "function* chunkItems(items, expectedLength) {
        let batch = [];
        for (const item of items) {
          batch.push(item);
          if (batch.length === expectedLength) {
            const reply = yield batch;
            batch = reply ?? [];
          }
        }
        return batch;
      }

      export function* chunkPairs(items) {
        return yield* chunkItems(items, 2);
      }

      export function* chunkTriples(items) {
        return yield* chunkItems(items, 3);
      }
      "
    `);
  });

  it('merges two copies in one function', () => {
    const side = (name) => `  const ${name}Keys = [];
  for (const key of Object.keys(${name})) {
    if (key.startsWith('_') || ${name}[key] === undefined) {
      continue;
    }
    ${name}Keys.push(key.toLowerCase());
  }
`;
    const text = `export function compare(left, right) {\n${side('left')}${side('right')}  return leftKeys.length - rightKeys.length;\n}\n`;
    expect(merged(text, ['m.compare({ a: 1, _b: 2, c: 3 }, { d: undefined })'], { as: 'collectKeys' }))
      .toMatchInlineSnapshot(`
      "function collectKeys(left) {
        const keys = [];
        for (const key of Object.keys(left)) {
          if (key.startsWith('_') || left[key] === undefined) {
            continue;
          }
          keys.push(key.toLowerCase());
        }
        return keys;
      }

      export function compare(left, right) {
        const leftKeys = collectKeys(left);
        const rightKeys = collectKeys(right);
        return leftKeys.length - rightKeys.length;
      }
      "
    `);
  });

  it('gives two calls in one block their own variables', () => {
    const check = (side) => `  if (typeof ${side} !== 'string' || ${side}.trim() === '') {
    return { valid: false, why: 'missing', got: ${side} };
  }
  if (${side}.length > 8 || ${side}.includes('..')) {
    return { valid: false, why: 'malformed', got: ${side}.slice(0, 8) };
  }
`;
    const text = `export function checkMove(from, to) {\n${check('from')}${check('to')}  return { valid: from !== to };\n}\n`;
    const after = merged(text, ["m.checkMove('a', '..')", 'm.checkMove()', "m.checkMove('a', 'b')"]);
    expect(new Set(after.match(/const \w+/g)).size).toBe(2);
  });

  it('merges blocks at the top level of a module', () => {
    const fill = (name, list) => `export const ${name} = new Map();
for (const entry of ${list}) {
  const [key, value = ''] = entry.split('=');
  if (key.trim() !== '' && !${name}.has(key)) {
    ${name}.set(key.trim(), value.trim().toUpperCase());
  }
}
`;
    const text = `const A = ['a=1', 'b'];\nconst B = ['c= x'];\n\n${both(fill, ['flags', 'A'], ['names', 'B'])}`;
    expect(merged(text, ['m.flags', 'm.names'], { as: 'addEntries' })).toMatchInlineSnapshot(`
      "const A = ['a=1', 'b'];
      const B = ['c= x'];

      export const flags = new Map();

      function addEntries(items, target) {
        for (const entry of items) {
          const [key, value = ''] = entry.split('=');
          if (key.trim() !== '' && !target.has(key)) {
            target.set(key.trim(), value.trim().toUpperCase());
          }
        }
      }

      addEntries(A, flags);

      export const names = new Map();
      addEntries(B, names);
      "
    `);
  });

  it('keeps state that the copies share in their closure', () => {
    const step = (name, sign) => `  function ${name}(amount) {
    if (!Number.isFinite(amount) || amount <= 0) {
      throw new RangeError('bad amount ' + amount);
    }
    balance += amount * ${sign};
    moves += 1;
    return { balance, moves };
  }
`;
    const text = `export function account() {\n  let balance = 0;\n  let moves = 0;\n\n${both(step, ['bookDeposit', 1], ['bookWithdrawal', -1])}\n  return { bookDeposit, bookWithdrawal };\n}\n`;
    expect(merged(text, ['{ const a = m.account(); a.bookDeposit(5); return a.bookWithdrawal(2); }']))
      .toMatchInlineSnapshot(`
      "export function account() {
        let balance = 0;
        let moves = 0;

        function bookAmount(amount, factor) {
          if (!Number.isFinite(amount) || amount <= 0) {
            throw new RangeError('bad amount ' + amount);
          }
          balance += amount * factor;
          moves += 1;
          return { balance, moves };
        }

        function bookDeposit(amount) {
          return bookAmount(amount, 1);
        }

        function bookWithdrawal(amount) {
          return bookAmount(amount, -1);
        }

        return { bookDeposit, bookWithdrawal };
      }
      "
    `);
  });
});

describe('whole functions', () => {
  const TALLY = `  const counts = {};
  for (const word of text.toLowerCase().split(/\\W+/)) {
    if (word.length > 2) {
      counts[word] = (counts[word] ?? 0) + 1;
    }
  }
`;

  it('calls a function that is the block already', () => {
    const text = `export function summary(post) {\n  const text = post.title + ' ' + post.body;\n${TALLY}  return Object.keys(counts).sort().slice(0, post.limit).join();\n}\n\nfunction countWords(text) {\n${TALLY}  return counts;\n}\n\nexport const sample = countWords('one two one');\n`;
    expect(merged(text, ["m.summary({ title: 'Aaa', body: 'bbb aaa' })", 'm.sample'])).toMatchInlineSnapshot(`
      "export function summary(post) {
        const text = post.title + ' ' + post.body;
        const counts = countWords(text);
        return Object.keys(counts).sort().slice(0, post.limit).join();
      }

      function countWords(text) {
        const counts = {};
        for (const word of text.toLowerCase().split(/\\W+/)) {
          if (word.length > 2) {
            counts[word] = (counts[word] ?? 0) + 1;
          }
        }
        return counts;
      }

      export const sample = countWords('one two one');
      "
    `);
  });

  it('removes a private copy and has its callers call the other', () => {
    const count = (name) => `function ${name}(text) {\n${TALLY}  return counts;\n}\n`;
    const text = `${both(count, ['countWords'], ['tally'])}\nexport const both = (a, b) => [countWords(a), tally(b)];\n`;
    expect(merged(text, ["m.both('aaa aaa', 'bbb')"])).toMatchInlineSnapshot(`
      "function countWords(text) {
        const counts = {};
        for (const word of text.toLowerCase().split(/\\W+/)) {
          if (word.length > 2) {
            counts[word] = (counts[word] ?? 0) + 1;
          }
        }
        return counts;
      }

      export const both = (a, b) => [countWords(a), countWords(b)];
      "
    `);
  });

  it('keeps default parameters with their functions', () => {
    const count = (name, fallback) =>
      `export const ${name} = (text = '${fallback}') => {\n${TALLY}  return counts;\n};\n`;
    const text = `${count('countTitle', 'none')}\nexport const early = countTitle();\n\n${count('countBody', 'empty')}`;
    expect(merged(text, ['m.early', 'm.countBody()', "m.countTitle('aaa')"])).toMatchInlineSnapshot(`
      "const countText = (text) => {
        const counts = {};
        for (const word of text.toLowerCase().split(/\\W+/)) {
          if (word.length > 2) {
            counts[word] = (counts[word] ?? 0) + 1;
          }
        }
        return counts;
      };

      export const countTitle = (text = 'none') => {
        return countText(text);
      };

      export const early = countTitle();

      export const countBody = (text = 'empty') => {
        return countText(text);
      };
      "
    `);
  });

  it('keeps the word that leads up to what has become a parameter', () => {
    const total = (name, key) => code`
      export function ${name}(sales) {
        const totals = new Map();
        for (const sale of sales) {
          if (sale.refunded) continue;
          totals.set(sale.${key}, (totals.get(sale.${key}) ?? 0) + sale.price * sale.count);
        }
        return totals;
      }
    `;
    const text = both(total, ['revenueByAuthor', 'author'], ['revenueByGenre', 'genre']);
    const calls = ["m.revenueByGenre([{ genre: 'a', price: 2, count: 3 }])"];
    expect(merged(text, calls)).toContain("return revenueBy(sales, 'genre');");
  });

  it('merges functions that call themselves', () => {
    const flatten = (name) => code`
      export function ${name}(node, into) {
        for (const child of node.children ?? []) {
          if (child.hidden) {
            continue;
          }
          into.push(child.name.trim());
          ${name}(child, into);
        }
        return into;
      }
    `;
    const tree = "{ children: [{ name: 'a', children: [{ name: 'b' }] }, { hidden: true }] }";
    const text = both(flatten, ['listMenu'], ['listFolder']);
    expect(merged(text, [`m.listMenu(${tree}, [])`, `m.listFolder(${tree}, [])`])).toMatchInlineSnapshot(`
      "function listChildren(node, into) {
        for (const child of node.children ?? []) {
          if (child.hidden) {
            continue;
          }
          into.push(child.name.trim());
          listChildren(child, into);
        }
        return into;
      }

      export function listMenu(node, into) {
        return listChildren(node, into);
      }

      export function listFolder(node, into) {
        return listChildren(node, into);
      }
      "
    `);
  });
});

describe('this', () => {
  const trim = (field) => `    this.${field}.push(value);
    while (this.${field}.length > this.limit) {
      const dropped = this.${field}.shift();
      this.total -= dropped;
    }
    this.total += value;
    return this.total / this.${field}.length;
`;
  const fields = '  limit = 2;\n  total = 0;\n';

  it('makes a method for two methods of one class', () => {
    const text = `export class Meter {\n${fields}  reads = [];\n  writes = [];\n\n  addRead(value) {\n${trim('reads')}  }\n\n  addWrite(value) {\n${trim('writes')}  }\n}\n`;
    const calls = [
      '{ const a = new m.Meter(); [1, 2, 3].forEach((n) => a.addRead(n)); return [a.addWrite(4), a]; }',
    ];
    expect(merged(text, calls)).toMatchInlineSnapshot(`
      "export class Meter {
        limit = 2;
        total = 0;
        reads = [];
        writes = [];

        addRead(value) {
          return this._addValue(value, 'reads');
        }

        addWrite(value) {
          return this._addValue(value, 'writes');
        }

        _addValue(value, key) {
          this[key].push(value);
          while (this[key].length > this.limit) {
            const dropped = this[key].shift();
            this.total -= dropped;
          }
          this.total += value;
          return this.total / this[key].length;
        }
      }
      "
    `);
  });

  it('passes the instance from two classes', () => {
    const meter = (name) =>
      `export class ${name} {\n${fields}  samples = [];\n\n  record(value) {\n${trim('samples')}  }\n}\n`;
    const calls = ['CpuMeter', 'DiskMeter'].map(
      (name) => `{ const a = new m.${name}(); return [1, 2, 3].map((n) => a.record(n)); }`,
    );
    expect(merged(both(meter, ['CpuMeter'], ['DiskMeter']), calls)).toMatchInlineSnapshot(`
      "function recordValue(meter, value) {
        meter.samples.push(value);
        while (meter.samples.length > meter.limit) {
          const dropped = meter.samples.shift();
          meter.total -= dropped;
        }
        meter.total += value;
        return meter.total / meter.samples.length;
      }

      export class CpuMeter {
        limit = 2;
        total = 0;
        samples = [];

        record(value) {
          return recordValue(this, value);
        }
      }

      export class DiskMeter {
        limit = 2;
        total = 0;
        samples = [];

        record(value) {
          return recordValue(this, value);
        }
      }
      "
    `);
  });

  it('passes private fields from two classes', () => {
    const queue = (name, size) => code`
      export class ${name} {
        #items = [];
        #limit = ${size};

        enqueue(item) {
          if (this.#items.includes(item)) {
            return [...this.#items];
          }
          this.#items.push(item);
          while (this.#items.length > this.#limit) {
            this.#items.shift();
          }
          return [...this.#items];
        }
      }
    `;
    const calls = ['Short', 'Long'].map(
      (name) => `{ const a = new m.${name}(); return [1, 2, 1, 3].map((n) => a.enqueue(n)); }`,
    );
    expect(merged(both(queue, ['Short', 1], ['Long', 2]), calls)).toMatchInlineSnapshot(`
      "function enqueueItem(item, items, limit) {
        if (items.includes(item)) {
          return [...items];
        }
        items.push(item);
        while (items.length > limit) {
          items.shift();
        }
        return [...items];
      }

      export class Short {
        #items = [];
        #limit = 1;

        enqueue(item) {
          return enqueueItem(item, this.#items, this.#limit);
        }
      }

      export class Long {
        #items = [];
        #limit = 2;

        enqueue(item) {
          return enqueueItem(item, this.#items, this.#limit);
        }
      }
      "
    `);
  });
});

describe('the text', () => {
  it('keeps the comments of every copy', () => {
    const load = (name, heading, first, second) =>
      code`
      export function ${name}(rows, seen) {
        ${heading}
        for (const row of rows) {
          ${first}
          const id = String(row.id).trim().toLowerCase();
          if (id === '' || seen.has(id)) {
            continue; ${second}
          }
          seen.set(id, { ...row, id });
        }
      }
    `
        .replaceAll(/ +\n/g, '\n')
        .replace('\n\n', '\n');
    const text = both(
      load,
      ['indexUsers', '// Users come from the directory.', '// Ids are case-blind.', ''],
      ['indexGroups', '// Groups come from the config.', '', '// The first one wins.'],
    );
    const calls = ['indexUsers', 'indexGroups'].map(
      (name) => `{ const s = new Map(); m.${name}([{ id: 'A' }, { id: 'a' }], s); return s; }`,
    );
    expect(merged(text, calls)).toMatchInlineSnapshot(`
      "function indexRows(rows, seen) {
        for (const row of rows) {
          // Ids are case-blind.
          const id = String(row.id).trim().toLowerCase();
          if (id === '' || seen.has(id)) {
            // The first one wins.
            continue;
          }
          seen.set(id, { ...row, id });
        }
      }

      export function indexUsers(rows, seen) {
        // Users come from the directory.
        indexRows(rows, seen);
      }

      export function indexGroups(rows, seen) {
        // Groups come from the config.
        indexRows(rows, seen);
      }
      "
    `);
  });

  it('writes ES5 with tabs and CRLF into such a file', () => {
    const pad = (name, value) =>
      `exports.${name} = function (list) {\n\tvar out = [];\n\tfor (var i = 0; i < list.length; i++) {\n\t\tvar text = String(list[i]).trim();\n\t\tif (text.length > 0) {\n\t\t\tout.push(${value});\n\t\t}\n\t}\n\tout.sort();\n\treturn out.join(', ');\n};\n`;
    const text = both(pad, ['joinUpper', 'text.toUpperCase()'], ['joinTwice', 'text + text']).replaceAll(
      '\n',
      '\r\n',
    );
    const after = merged({ 'a.cjs': text }, ["m.joinUpper(['b', 'a'])", "m.joinTwice(['b', ' '])"]);
    expect(after).not.toMatch(/[^\r]\n/);
    expect(after.replaceAll('\r', '')).toMatchInlineSnapshot(`
      "function joinList(list, getEntry) {
      	var out = [];
      	for (var i = 0; i < list.length; i++) {
      		var text = String(list[i]).trim();
      		if (text.length > 0) {
      			out.push(getEntry(text));
      		}
      	}
      	out.sort();
      	return out.join(', ');
      }

      exports.joinUpper = function (list) {
      	return joinList(list, function (text) { return text.toUpperCase(); });
      };

      exports.joinTwice = function (list) {
      	return joinList(list, function (text) { return text + text; });
      };
      "
    `);
  });

  it('moves hooks into a custom hook', () => {
    const view = (name, result) => code`
      export function ${name}({ source }) {
        const [value, setValue] = useState(source.read());
        useEffect(() => {
          const stop = source.subscribe((next) => setValue(next));
          return () => stop();
        }, [source]);
        useDebugValue(value === undefined ? 'empty' : 'ready');
        ${result}
      }
    `;
    const head =
      'const useState = (value) => [value, () => {}];\nconst useEffect = (run) => run();\nconst useDebugValue = () => {};\n\n';
    const text =
      head +
      both(
        view,
        ['Clock', 'return new Date(value).toISOString().slice(11, 16);'],
        ['Badge', 'for (const step of [1000, 100]) if (value > step) return `${step}+`;'],
      );
    const source = '{ source: { read: () => 500, subscribe: () => () => {} } }';
    expect(merged(text, [`m.Clock(${source})`, `m.Badge(${source})`], { as: 'useSource' }).slice(head.length))
      .toMatchInlineSnapshot(`
        "function useSource(source) {
          const [value, setValue] = useState(source.read());
          useEffect(() => {
            const stop = source.subscribe((next) => setValue(next));
            return () => stop();
          }, [source]);
          useDebugValue(value === undefined ? 'empty' : 'ready');
          return value;
        }

        export function Clock({ source }) {
          const value = useSource(source);
          return new Date(value).toISOString().slice(11, 16);
        }

        export function Badge({ source }) {
          const value = useSource(source);
          for (const step of [1000, 100]) if (value > step) return \`\${step}+\`;
        }
        "
      `);
  });
});

it('constructs what a callback gives, and not the callback', () => {
  const links = (name, kind) => code`
    export function ${name}(text) {
      const words = [];
      for (const part of String(text).split(',')) {
        const word = part.trim().toLowerCase();
        if (word !== '' && !words.includes(word)) {
          words.push(new ${kind}(word).href);
        }
      }
      return words.sort();
    }
  `;
  const text = both(links, ['a', 'URL'], ['b', 'Request']);
  expect(merged(text, ["m.a('file:///x')", "m.b('')"])).toMatch(/new \(\w+\(\)\)\(word\)/);
});

it.each([
  ['node.name.toUpperCase()', 'node.id * 2', false],
  ["'leaf'", "'node'", true],
])('a helper calls itself only if %s holds at every depth', (one, two, callsItself) => {
  const flatten = (name, entry) => code`
    export function ${name}(node) {
      const out = [];
      if (!node || node.hidden === true) {
        return out;
      }
      out.push(${entry});
      for (const child of node.children ?? []) {
        out.push(${name}(child).join('/'));
      }
      return out;
    }
  `;
  const tree = "{ name: 'a', id: 1, children: [{ name: 'b', id: 2 }] }";
  const after = merged(both(flatten, ['a', one], ['b', two]), [`m.a(${tree})`, `m.b(${tree})`]);
  expect(after.includes('(child, ')).toBe(callsItself);
});

it('keeps a `var` that only the copies declare', () => {
  const copy = `var words = [];
    for (const part of String(text).split(',')) {
      const word = part.trim().toLowerCase();
      if (word !== '' && !words.includes(word)) {
        words.push(word);
      }
      if (word.length > 9) {
        words.push(word.slice(9));
      }
    }
    words.sort();`;
  const text = `export function split(text, isEarly) {\n  if (isEarly) {\n    ${copy}\n  } else {\n    text += ',z';\n    ${copy}\n  }\n  return words;\n}\n`;
  const outcome = propose({ 'a.js': text });
  const after = outcome.kind === 'fix' ? merged(text, ["m.split('b,a', true)", "m.split('b')"]) : text;
  expect(after.slice(after.indexOf('export function split'))).toContain('var words');
});

it('passes a callback no variable that another hides', () => {
  const scale = (name, outer, value) => code`
    export function ${name}(list) {
      const out = [];
      const ${outer} = list.length * 10;
      out.push(${outer}, list.join('-').toUpperCase());
      for (const size of list.filter((each) => each > 0).sort()) {
        out.push(Math.round(size / 2), ${value});
      }
      return out.map((each) => String(each).padStart(4, '0'));
    }
  `;
  const text = both(scale, ['a', 'size', 'size * 2'], ['b', 'total', 'Math.abs(total)']);
  const outcome = propose({ 'a.js': text });
  expect(outcome.kind === 'fix' ? merged(text, ['m.a([1, 2])', 'm.b([1, 2])']) : text).toContain('Math.abs');
});

it('takes only the comments that stay with a call out of the helper', () => {
  const listing = (name, topic) => code`
    export function ${name}(text) {
      const words = [];
      for (const part of String(text).split(',')) {
        const word = part.trim().toLowerCase(); // ${topic} later
        if (word !== '' && !words.includes(word)) {
          words.push(word);
        }
      }
      // ${topic}
      words.unshift('${topic}');
      return words.map((word) => word.padEnd(3, '-')).join(' ');
    }
  `;
  const after = merged(both(listing, ['a', 'tags'], ['b', 'roles']), ["m.a('y,x')", "m.b('x,y')"]);
  expect(after).toContain('// tags later');
});

it.each([
  ['is set by its key', 'fill(key: string) { (this as any)[key] = key; }'],
  ['is set all at once', 'fill(key: string) { Object.assign(this, { [key]: key }); }'],
])('reads a private field that %s where it stood', (_, fill) => {
  const method = (name) => code`
    ${name}Later(text: string) {
      const words: string[] = [];
      for (const part of String(text).split(',')) {
        const word = part.trim().toLowerCase();
        this.fill(word);
        if (word !== '' && !words.includes(word)) {
          words.push(${name === 'left' ? 'this.left' : "'none'"});
        }
      }
      return words.sort();
    }
  `;
  const text = `export class Sides {\nprivate left = '';\n${fill}\n${method('left')}${method('right')}}\n`;
  expect(merged({ 'a.ts': text }, ["new m.Sides().leftLater('left')"])).toContain('this.left');
});

it('leaves each instance of a class its own list', () => {
  const mixin = (name, tag) => code`
    export function ${name}(Base) {
      return class extends Base {
        tags = ['${tag}', 'new'];
        add(text) {
          const word = String(text).trim().toLowerCase();
          if (word !== '' && !this.tags.includes(word)) {
            this.tags.push(word);
          }
          return this.tags.join();
        }
      };
    }
  `;
  const text = both(mixin, ['a', 'post'], ['b', 'page']).replace("'page', 'new'", "'page'");
  const call = "[m.a(Object)].map((Post) => [new Post().add('x'), new Post().add('y')])";
  expect(merged(text, [call])).toContain("'post'");
});

it('recurses through an async function that does not await, which turns a throw into a rejection', () => {
  const walker = (name, key) => code`
    export async function ${name}(node) {
      const found = [];
      if (node.${key} && !node.hidden) {
        found.push(node.name.toUpperCase());
      }
      for (const child of node.children) {
        found.push(${name}(child));
      }
      return Promise.allSettled(found);
    }
  `;
  const { changes } = propose({ 'a.js': walker('walkFiles', 'isFile') + walker('walkLinks', 'isLink') });
  expect(changes[0].text).toMatch(/, walkFiles\b/);
});

it('a global pattern that an assertion is given is made anew in each round', () => {
  const copy = (name, pattern) => code`
    export function ${name}(lines) {
      const seen = [];
      for (const line of lines) {
        if (line.length === 0) continue;
        assert.match(line, ${pattern});
        seen.push(line.trim().toUpperCase(), line.length);
      }
      seen.sort();
      return seen.join(', ');
    }
  `;
  const text = `import assert from 'node:assert';\n${copy('checkNames', '/a/g')}${copy('checkCodes', '/b/g')}`;
  expect(merged(text, ["m.checkNames(['a', 'a'])"])).toContain('() => /a/g');
});

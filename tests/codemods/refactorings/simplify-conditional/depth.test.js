import { describe, expect, test } from 'vitest';
import { code } from '../../../support/codemod.js';
import { firstOutcome, inPlace, outcomesFor, simplified } from './support.js';

describe('guard clauses', () => {
  test.each([
    ['Only paid orders go out.', /out\.\n {2}if \(!order\.paid\)/],
    ['Pack each gift.', /gift\.\n {2}for /],
  ])('leave the comment %j with what it tells of', (comment, place) => {
    const before = code`
      function ship(order) {
        // ${comment}
        if (order.paid) {
          for (const line of order.lines) {
            if (line.gift) {
              wrap(line);
              pack(line);
            }
          }
        }
      }
    `;
    expect(simplified(before)).toMatch(place);
  });

  test('are made of every `else` that only throws, once one is', () => {
    const before = code`
      function ship(order) {
        if (order) {
          open(order);
          weigh(order);
          if (order.lines) {
            for (const line of order.lines) pack(line);
            seal(order);
          } else {
            throw new Error('no lines');
          }
        } else {
          throw new Error('no order');
        }
      }
    `;
    expect(simplified(before)).not.toContain('else');
  });

  test('keep to a file that sets no space before a brace or an `else`', () => {
    const before = code`
      function ship(order){
        const seen = new Set(order.lines);
        if(seen.size > 0){
          for(const line of seen){
            if(line.gift){
              wrap(line);
            }else{
              if(line.heavy){
                crate(line);
              }
            }
          }
        }
      }
    `;
    const after = simplified(before);
    expect(after).toContain('  if(seen.size === 0){\n    return;\n  }\n');
    expect(after).toContain('    }else if(line.heavy){\n');
  });

  test('go on past the limit, to the last check of a pyramid', () => {
    const before = code`
      function ship(order) {
        if (order) {
          const box = pack(order);
          if (box) {
            const label = print(box);
            for (const line of label.lines) stamp(line);
            return label;
          }
        }
        return null;
      }
    `;
    expect(simplified(before)).toMatch(/if \(!order\)[^]*if \(!box\)[^]*\n {2}return label;\n\}/);
  });

  test('turn a pyramid of checks into guards, all the way up', () => {
    const before = code`
      function ship(order) {
        if (order) {
          if (order.paid) {
            if (order.address) {
              return send(order);
            } else {
              throw new Error('no address');
            }
          } else {
            // Never ship on credit.
            throw new Error('unpaid');
          }
        } else {
          throw new Error('no order');
        }
      }
    `;
    expect(firstOutcome(before)).toMatchObject({
      pattern: 'guard_clauses',
      guardClauses: 3,
      risk: 'low',
      names: [],
    });
    expect(simplified(before)).toBe(code`
      function ship(order) {
        if (!order) {
          throw new Error('no order');
        }
        if (!order.paid) {
          // Never ship on credit.
          throw new Error('unpaid');
        }
        if (!order.address) {
          throw new Error('no address');
        }
        return send(order);
      }
    `);
  });

  test('leave no needless else behind a declaration', () => {
    const before = code`
      function admits(request) {
        if (request.isPost) {
          if (!request.secret) {
            return true;
          } else {
            const token = request.token;
            if (matches(token)) {
              return true;
            } else {
              log(token);
            }
          }
        }
        return false;
      }
    `;
    expect(simplified(before)).not.toContain('else');
  });

  const nest = (test, indent) =>
    [`if (${test}) {`, '  prepare();', '  while (more()) {', '    step();', '  }', '}'].join(`\n${indent}`);

  test.each([
    ['a && b', '!a || !b'],
    ['a === 1 || !b', 'a !== 1 && b'],
    ['a != null', 'a == null'],
    ['a < b', '!(a < b)'],
    ['a.length > 0 && a[0]', '!a.length || !a[0]'],
    ['a?.size > 0 && a.has(b)', '!a?.size || !a.has(b)'],
    ['Object.keys(a).length > 0', 'Object.keys(a).length === 0'],
    ['a.length > 0 && a.width', '!(a.length > 0 && a.width)'],
    ['a.size > 0 && a.filter', '!(a.size > 0 && a.filter)'],
    ['a.size > 0 && a.slice(b)', '!(a.size > 0 && a.slice(b))'],
    ['a.length > 0 && a.shift', '!(a.length > 0 && a.shift)'],
    ['a.length > 0 && b((a) => a[0])', '!(a.length > 0 && b((a) => a[0]))'],
    ['!(a.length > 0) || a[0]', 'a.length > 0 && !a[0]'],
    ['a ?? b', '!(a ?? b)'],
    ['!(a || b)', 'a || b'],
    ['!!a', '!a'],
    ['a && b > 0', '!(a && b > 0)'],
    ['(a = next())', '!(a = next())'],
    ['a instanceof B', '!(a instanceof B)'],
  ])('negate %s as %s', (test, negation) => {
    const after = inPlace(`function run(a, b) {\n  ${nest(test, '  ')}\n}\n`, { depth: 1 });
    expect(after).toContain(`  if (${negation}) {\n    return;\n  }\n  prepare();\n`);
  });

  test.each([
    ['a loop', 'for (const a of list) {', '}', 'continue;'],
    ['a case', 'switch (kind) { case 1:', 'break; default: other(); }', 'break;'],
    ['the last case', 'switch (kind) { case 1: {', '} }', 'break;'],
    ['a try at the end', 'try {', '} finally { close(); }', 'return;'],
    [
      'a branch before a return',
      'if (list < 1) { begin();',
      '} else { end(); }\n  return null;',
      'return null;',
    ],
  ])('leave %s with its own jump', (_, open, close, jump) => {
    const after = inPlace(
      `function run(list, kind) {\n  ${open}\n    ${nest('ready', '    ')}\n  ${close}\n}\n`,
    );
    expect(after).toContain(`if (!ready) {\n      ${jump}\n    }`);
  });

  test.each([
    ['in a case that falls through', 'switch (kind) { case 1:', 'case 2: other(); }'],
    ['in a finally, where a return would swallow the error', 'try { begin(); } finally {', '}'],
    ['where a finally changes what is returned', 'try {', '} finally { kind++; }\n  return kind;'],
    ['where a catch would see the throw', 'try {', '} catch { recover(); }\n  throw kind;'],
    ['where the returned name is shadowed', 'try { const kind = 1;', '} catch {}\n  return kind;'],
    ['before a hook', 'with (list) {', '}\n  return useTotal();'],
  ])('are not used %s', (_, open, close) => {
    expect(
      inPlace(`function run(list, kind) {\n  ${open}\n    ${nest('ready', '    ')}\n  ${close}\n}\n`),
    ).toBe('code-follows');
  });

  test('never swap the arms of a ladder', () => {
    const long = 'step();\n    '.repeat(12);
    const ladder = `function run(a, b) {\n  if (a) {\n    ${long}while (a()) step();\n  } else if (b) {\n    other();\n  }\n}\n`;
    expect(inPlace(ladder, { depth: 1 })).toBe('too-intricate');
  });

  test('return undefined where other paths return values, except in an async generator', () => {
    const body = `(a) {\n  if (!a) return 1;\n  ${nest('a.ready', '  ')}\n}\n`;
    expect(inPlace(`function run${body}`, { depth: 1 })).toContain('if (!a.ready) return undefined;');
    expect(inPlace(`async function* run${body}`, { depth: 1 })).toContain('if (!a.ready) return;');
  });

  test('take over a short ending, and give a bare loop body braces', () => {
    const before = code`
      function find(rows) {
        for (const row of rows)
          if (row.open) {
            log(row);
            while (row.next) row.advance();
          }
        if (rows.length) {
          for (const row of rows) {
            if (row.done) return row;
          }
          return null;
        }
        // Nothing to look through.
        warn();
        return false;
      }
    `;
    expect(inPlace(inPlace(before))).toBe(code`
      function find(rows) {
        for (const row of rows) {
          if (!row.open) continue;
          log(row);
          while (row.next) row.advance();
        }
        if (!rows.length) {
          // Nothing to look through.
          warn();
          return false;
        }
        for (const row of rows) {
          if (row.done) return row;
        }
        return null;
      }
    `);
  });
});

describe('lifted declarations', () => {
  const lifting = (declaration, above = '') => code`
    function label(user) {
      ${above}
      if (user.team) {
        ${declaration}
        while (more()) step({ name });
      }
    }
  `;

  test('are renamed where they would collide or capture', () => {
    for (const above of ['const name = 1;', 'log(name);', 'defer(() => name);']) {
      const after = inPlace(lifting('const name = user.team.title;', above), { depth: 1 });
      expect(after).toContain(`${above}\n`);
      expect(after).toContain(
        'const teamName = user.team.title;\n  while (more()) step({ name: teamName });',
      );
    }
  });

  test.each([
    ['a function in a block', 'function name() {}', ''],
    ['a resource', 'using name = open();', ''],
    ['a function that is named by its variable', 'const name = () => user.team;', 'log(name);'],
    ['a variable that eval can see', 'const name = 1;', 'eval(user.code);'],
  ])('do not include %s', (_, declaration, above) => {
    expect(inPlace(lifting(declaration, above), { depth: 1 })).toBe('declaration-cannot-move');
  });
});

describe('merged ifs and ladders', () => {
  test('keep precedence and comments', () => {
    const before = code`
      if (a || b) { // either will do
        // but only when saved
        if (c ?? d) {
          run();
          // more to come
        }
        // nothing else
      }
      done();
    `;
    expect(simplified(before, { depth: 1 })).toBe(code`
      // either will do
      // but only when saved
      if ((a || b) && (c ?? d)) {
        run();
        // more to come
        // nothing else
      }
      done();
    `);
  });

  test('take a whole chain, as far as a comment or the limit on operators', () => {
    const chain = (last) => `if (a) {\n  if (b) {\n    ${last} {\n      x();\n    }\n  }\n}\ndone();\n`;
    expect(inPlace(chain('if (c || d)'), { depth: 2 })).toBe(
      'if (a && b && (c || d)) {\n  x();\n}\ndone();\n',
    );
    expect(inPlace(chain('if (c && d && e)'), { depth: 2 })).toContain('if (a && b) {\n  if (c && d && e) {');
    expect(inPlace(chain('// why\n    if (c)'), { depth: 2 })).toContain(
      'if (a && b) {\n  // why\n  if (c) {',
    );
  });

  test('never merge when the outer if has an else', () => {
    const before = 'if (a) {\n  if (b) {\n    x();\n  }\n} else {\n  y();\n}\ndone();\n';
    expect(inPlace(before, { depth: 1 })).toBe('if (!a) {\n  y();\n} else if (b) {\n  x();\n}\ndone();\n');
  });

  test('join an else that holds only an if', () => {
    const before = 'if (a) {\n  x();\n}\nelse {\n  // rare\n  if (b) {\n    y();\n  }\n}\ndone();\n';
    expect(inPlace(before, { depth: 1 })).toBe(
      'if (a) {\n  x();\n}\nelse if (b) {\n  // rare\n  y();\n}\ndone();\n',
    );
  });

  test('flatten a ladder of nested elses to its end', () => {
    const before =
      'if (a) {\n  x();\n} else {\n  if (b) {\n    y();\n  } else {\n    if (c) {\n      z();\n    }\n  }\n}\ndone();\n';
    expect(inPlace(before)).toBe(
      'if (a) {\n  x();\n} else if (b) {\n  y();\n} else if (c) {\n  z();\n}\ndone();\n',
    );
  });

  test('keep the braces that hold off a dangling else', () => {
    const before =
      '// Keeps the branches in this order.\nif (p)\n  if (a) x();\n  else {\n    if (b) y();\n  }\nelse z();\ndone();\n';
    expect(inPlace(before)).toBe(
      '// Keeps the branches in this order.\nif (p) {\n  if (a) x();\n  else if (b) y();\n}\nelse z();\ndone();\n',
    );
  });

  test('pick one of two values with a conditional expression', () => {
    const before =
      'for (const a of list) {\n  if (a) {\n    size = 1;\n  } else {\n    size = 2;\n  }\n  use(size);\n}\n';
    expect(inPlace(before, { depth: 1 })).toContain('  size = a ? 1 : 2;\n');
  });
});

describe('the file keeps', () => {
  test('its tabs, line ends, braces and multi-line literals', () => {
    const lines = (text) => text.replaceAll('\n', '\r\n');
    const before =
      'function run(a)\n{\n\tif (a)\n\t{\n\t\tlog(`x\n\t\ty`);\n\t\twhile (a()) step();\n\t}\n}\n';
    const after =
      'function run(a)\n{\n\tif (!a)\n\t{\n\t\treturn;\n\t}\n\tlog(`x\n\t\ty`);\n\twhile (a()) step();\n}\n';
    expect(inPlace(lines(before), { depth: 1 })).toBe(lines(after));
  });

  test.each([
    ['if ( a && ! b )', 'if ( ! a || b )'],
    ['if(a && !b)', 'if(!a || b)'],
  ])('its spacing in %s', (head, guard) => {
    expect(
      inPlace(`function run(a, b) {\n  ${head} {\n    go();\n    while (a()) step();\n  }\n}\n`, {
        depth: 1,
      }),
    ).toContain(guard);
  });

  test('its statements apart, without semicolons', () => {
    const before = code`
      function run (a) {
        if (!a) return 0
        if (a.cached) return a.value
        else {
          [a.x, a.y] = [a.y, a.x]
          while (a.more) step()
        }
        (a.done || log)(a)
      }
    `;
    expect(inPlace(before, { depth: 1 })).toContain(
      code`
        if (a.cached) return a.value
        ;[a.x, a.y] = [a.y, a.x]
        while (a.more) step()
        ;(a.done || log)(a)
    `.replace(/^(?=.)/gm, '  '),
    );
  });
});

describe('extraction', () => {
  const before = code`
    export function importRows(rows, store, progress) {
      for (const row of rows) {
        if (row.sku) {
          // Register the tags
          for (const tag of row.tags) {
            store.add(tag);
          }
          progress.seen(row);
        }
        progress.tick();
      }
    }
  `;

  test('takes the block where nothing can leave early', () => {
    expect(firstOutcome(before)).toMatchObject({
      pattern: 'extract_method',
      names: [{ name: 'importRow', kind: 'function' }],
    });
    expect(simplified(before)).toMatch(/of rows\) \{\s+importRow\(.*\);\s+\}/);
  });

  test('gives a bare body braces first', () => {
    const bare =
      'function save(rows) {\n  for (const row of rows)\n    for (const cell of row)\n      if (cell) saveCell(cell);\n}\n';
    expect(simplified(bare)).toMatch(/ {2}for \(const row of rows\) \{\n {4}\w+\(row\);\n {2}\}\n\}\n$/);
  });

  test('comes second to a guard, and is offered as the alternative', () => {
    const [best, next] = outcomesFor(before.replace('    progress.tick();\n', ''));
    expect([best.pattern, next.pattern]).toEqual(['guard_clauses', 'extract_method']);
  });

  test('comes first when a guard would push the function over its line limit', () => {
    expect(firstOutcome(before.replace('    progress.tick();\n', ''), { lines: 10 }).pattern).toBe(
      'extract_method',
    );
  });
});

test('the comment above an inverted if goes below the guard, with the code that it tells of', () => {
  const before =
    'function f(a) {\n  // Drain the queue\n  if (a.open) {\n    while (a.more) step();\n  }\n}\n';
  expect(inPlace(before, { depth: 1 })).toMatch(/return;\s+\}?\s+\/\/ Drain the queue\n {2}while/);
});

test('a return that would end the function goes, once its branch is lifted', () => {
  const before =
    'function f(a) {\n  if (a.open) {\n    while (a.more) step();\n    return;\n  }\n  refuse(a);\n}\n';
  expect(inPlace(before, { depth: 1 })).toMatch(
    /refuse\(a\);\s+return;\s+\}\s+while \(a.more\) step\(\);\n\}\n$/,
  );
});

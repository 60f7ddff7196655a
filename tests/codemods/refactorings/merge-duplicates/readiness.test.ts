import { describe, expect, it } from 'vitest';
import { proposeFixes } from '../../../../codemods/refactorings/index.js';
import { code } from '../../../support/codemod.js';
import { clonesIn, merged, propose, snapshotOf } from './support.js';

const list = (name, value = 'word', note = '') => code`
  export function ${name}(text) {
    const words = [];
    for (const part of String(text).split(',')) {
      const word = part.trim().toLowerCase();
      ${note}if (word !== '' && !words.includes(word)) {
        words.push(${value});
      }
    }
    return words.sort();
  }
`;
const pair = (one, two) => ({ 'a.js': list('splitTagList', one) + list('splitRoleList', two) });
const fixFor = (files) => propose(files, { compiler: false });
const concernsOf = (files) =>
  fixFor(files)
    .concerns.map(({ message }) => message)
    .join();

it('takes copies that differ in a whole value as ready', () => {
  expect(concernsOf(pair('word.slice(0, 8)', 'word.slice(0, 12)'))).toBe('');
});

it.each([
  ['a flag', '{ word, isKey: true }', '{ word, isKey: false }', 'true or false'],
  ['a row of numbers', 'word.slice(1, 8)', 'word.slice(2, 12)', 'bare numbers'],
  ['a key', 'word.first', 'word.last', 'name of a property'],
  ['a callback', 'word.length + text', 'encode(word)', 'passed as a function'],
  ['a part of a string', '`a tag: ${word}`', '`a role: ${word}`', 'part of a string'],
])('holds back %s, and offers no fragment in its place', (_, one, two, concern) => {
  expect(concernsOf(pair(one, two))).toContain(concern);
});

it('declares at the call a variable that the copies only assigned', () => {
  const query = (name, step) => code`
    export function ${name}(table, prefix) {
      let backupTable;
      ${step}
      if (typeof table === 'object') {
        backupTable = {
          name: prefix + table.name.trim() + '_backup',
          schema: table.schema.toLowerCase(),
        };
      } else {
        backupTable = prefix + table.trim() + '_backup';
      }
      return ${name === 'dropColumn' ? '[backupTable]' : '{ backupTable, prefix }'};
    }
  `;
  const text = query('dropColumn', 'prefix += 1;') + query('renameColumn', 'if (!table) throw prefix;');
  const after = merged(text, ["m.dropColumn('a', 'p')", "m.renameColumn({ name: 'a', schema: 'S' }, 'p')"]);
  expect(after.match(/const backupTable = \w+\(table, prefix\);/g)).toHaveLength(2);
  expect(after).not.toContain('let ');
});

it('leaves a comment that is true of one copy at its call', () => {
  const files = {
    'a.js':
      list('splitTagList', "'tag:' + word", '// A tag stands once.\n    ') +
      list('splitRoleList', "'role:' + word"),
  };
  const [{ text }] = fixFor(files).changes;
  expect(text).toMatch(/splitTagList\(text\) \{\s+\/\/ A tag stands once.\s+return /);
  expect(text.match(/A tag/g)).toHaveLength(1);
});

it('waits for a name where other files would know a closure by a guessed one', () => {
  const closure = (name) =>
    `import '${name}';\nexport const ${name} = wrap((text) => {${list('f').split(/\) \{(.*)\}/s)[1]}});\n`;
  const [one, two] = ['splitTagList', 'splitRoleList'];
  expect(concernsOf({ 'a.js': closure(one), 'b.js': closure(two) })).toContain('no good name');
  expect(concernsOf({ 'a.js': list(one), 'b.js': list(two) })).toBe('');
});

it.each([
  ['(() => {', true],
  ['(async () => {', false],
  ['(function () {', false],
])('puts the call in the place of `%s … })()`: %s', (head, isReplaced) => {
  const inner = `${head}${
    list('f')
      .replace('.sort()', '')
      .split(/\) \{(.*)\}/s)[1]
  }})()`;
  const tags = `export function tags(text) {\n  return { cells: ${inner} };\n}\n`;
  const text = `${tags}export const roles = (text) => (text ? [1, ${inner}] : null);\n`;
  const after = merged(text, ["m.tags('b, A').cells", "m.roles('x,y')[1]"]);
  expect(/cells: \w+\(text\) \}[^]*\[1, \w+\(text\)\]/.test(after)).toBe(isReplaced);
});

it.each([
  ['server', true],
  ['lib', false],
])('holds back code that `src` would share with `%s`: %s', (folder, waits) => {
  const files = { 'src/a.js': list('splitList'), [`${folder}/b.js`]: list('splitList') };
  expect(concernsOf(files).includes('side of the application')).toBe(waits);
});

it('holds back a function whose one-word name would have to stand alone in a new file', () => {
  const concernsFor = (name) =>
    concernsOf({ 'a.js': `import 'a';\n${list(name)}`, 'b.js': `import 'b';\n${list(name)}` });
  expect(concernsFor('query')).toContain('says too little');
  expect(concernsFor('splitList')).toBe('');
});

describe('a new file', () => {
  const empty = 'export {};\n';
  const copies = (head = '') => ({
    'src/tags/read.js': head + list('splitTagList'),
    'src/roles/read.js': head + list('splitRoleList'),
  });

  it('is named like the others in its folder', () => {
    const files = { ...copies(), 'src/utils/formatDate.js': empty, 'src/main-menu.js': empty };
    expect(fixFor(files)).toMatchObject({ concerns: [], changes: { 0: { path: 'src/utils/splitList.js' } } });
  });

  it('stands in the `util` beside a folder in which every file has a meaning', () => {
    const files = {
      'lib/rules/tags.js': list('splitTagList'),
      'lib/rules/roles.js': list('splitRoleList'),
      'lib/util/formatDate.js': empty,
    };
    expect(fixFor(files).changes[0].path).toMatch(/^lib\/util\//);
  });

  it('is not ready for the sake of stories alone', () => {
    const stories = Object.entries(copies()).map(([path, text]) => [
      path.replace('.js', '.stories.js'),
      text,
    ]);
    expect(concernsOf(copies())).toBe('');
    expect(concernsOf(Object.fromEntries(stories))).toContain('unlike the others');
  });

  it('is not ready among files that each gather a topic, nor loose among folders', () => {
    const filled = (paths, text) => ({
      ...copies(),
      ...Object.fromEntries(paths.map((path) => [path, text])),
    });
    const topic = 'export const a = 1;\nexport const b = 2;\nexport function c() {}\n';
    const utilities = ['dates', 'money', 'search'].map((name) => `src/util/${name}.js`);
    expect(concernsOf(filled(utilities, topic))).toContain('unlike the others');
    expect(concernsOf(filled(utilities, empty))).toBe('');
    const screens = [...'abcdefgh'].map((name) => `src/${name}/index.js`);
    expect(concernsOf(filled(screens, empty))).toContain('unlike the others');
  });

  it('is not ready among components, nor behind a barrel', () => {
    expect(concernsOf({ ...copies(), 'src/Menu.js': empty })).toContain('unlike the others');
    const barrel = {
      'src/utils/index.js': "export * from './dates.js';\n",
      'src/utils/dates.js': 'export const now = 1;\n',
    };
    expect(concernsOf({ ...copies("export { now } from '../utils/index.js';\n"), ...barrel })).toContain(
      'unlike the others',
    );
  });
});

it('does not merge two of three neighbours to avoid a flag', () => {
  const listener = (event, isCanceled) => code`
    request.addEventListener('${event}', () => {
      // A comment inside keeps these from becoming a loop.
      const elapsed = Date.now() - request.startedAt;
      if (elapsed > request.timeout) request.markSlow(elapsed);
      emit('failed', {
        id: request.id,
        elapsed,
        canceled: ${isCanceled},
        source: 'builtin',
      });
    });
  `;
  const listeners = [listener('error', false), listener('abort', true), listener('timeout', false)];
  const fix = fixFor({ 'a.js': `export function watch(request) {\n${listeners.join('\n')}}\n` });
  expect(fix.changes[0].text.match(/addEventListener/g)).toHaveLength(1);
  expect(fix.concerns).not.toEqual([]);
});

it('names a search of a list after what it finds, unless it asks something else', () => {
  const walker = (name, comparison, rest) => code`
    export function ${name}(keys, root, ignoredPaths) {
      for (const key of keys) {
        const nestedPath = root ? root + '.' + key : key;
        const hasMatches = ignoredPaths.some((ignored) => {
          if (ignored instanceof RegExp) {
            return ignored.test(nestedPath);
          }
          return nestedPath ${comparison} ignored;
        });
        ${rest}
      }
    }
  `;
  const nameFor = (comparison) =>
    fixFor({
      'a.js':
        walker('freeze', comparison, 'lock(nestedPath, key, hasMatches);') +
        walker('audit', comparison, 'if (hasMatches) return nestedPath;'),
    }).sharedMethod;
  expect(nameFor('===')).toBe('isIgnoredPath');
  expect(nameFor('!==')).not.toBe('isIgnoredPath');
});

it('names a helper after its callers only if it is all that they do', () => {
  const nameWith = (one, two) =>
    fixFor({
      'a.js':
        list('splitTagList').replace('{\n', `{\n${one}`) + list('splitRoleList').replace('{\n', `{\n${two}`),
    }).sharedMethod;
  expect(nameWith('', '')).toBe('splitList');
  expect(nameWith('  audit(text);\n', '  delete cache.roles;\n')).not.toBe('splitList');
});

it('finds no good name in what methods of one name are given', () => {
  const withMethods = (...names) => ({
    'a.js': names
      .map(
        (name, at) =>
          `export const v${at} = {\n${list(name).replace('export function ', '').replaceAll('text', 'recipe')}};\n`,
      )
      .join(''),
  });
  expect(concernsOf(withMethods('save', 'save'))).toContain('no good name');
  expect(concernsOf(withMethods('saveDraftTags', 'saveFinalTags'))).not.toContain('no good name');
});

it.each([
  ['canRemovePoint', 'canInsertPoint', 'canPoint'],
  ['tagsToJson', 'rolesToJson', 'toJson'],
  ['extractPaddingValues', 'extractMarginValues', 'extractValues'],
])('does not take what is left of %s and %s for a good name', (one, two, remainder) => {
  const { names } = fixFor({ 'a.js': list(one, 'word + 1') + list(two, 'word + 2') });
  expect(names.filter(({ name, weak }) => name === remainder && !weak)).toEqual([]);
});

it('holds back a helper whose variable is called after one copy', () => {
  const withNames = (one, two) => ({
    'a.js':
      list('splitTagList', 'word + 1').replaceAll('words', one) +
      list('splitRoleList', 'word + 2').replaceAll('words', two),
  });
  expect(concernsOf(withNames('tags', 'roles'))).toContain('one copy alone');
  expect(concernsOf(withNames('found', 'kept'))).not.toContain('one copy alone');
});

it('holds back a merger that leaves a comment from inside a copy at its call', () => {
  const withNotes = (one, two) => ({
    'a.js': list('splitTagList', "word + 'tag'", one) + list('splitRoleList', "word + 'role'", two),
  });
  expect(concernsOf(withNotes('// A tag counts once.\n', '// A role counts once.\n'))).toContain(
    'above its call',
  );
  expect(concernsOf(withNotes('// Each counts once.\n', ''))).not.toContain('above its call');
});

describe('the name of the shared function', () => {
  const isConfirmed = (files) => !concernsOf(files).includes('no good name');
  const body = list('f').split('\n').slice(1, -2).join('\n');

  it('is doubted where it differs from another by its plural', () => {
    const files = (other) => ({ 'a.js': `${list('splitTagWords')}${list('splitRoleWords')}${other}();\n` });
    expect(['splitAll', 'splitWord'].map((other) => isConfirmed(files(other)))).toEqual([true, false]);
  });

  it('does not come from the variables that hold the means to stop listeners', () => {
    const listener = (name) =>
      `export const remove${name}TagListener = bus.on('${name}', (text) => {\n${body}\n});\n`;
    expect(fixFor({ 'a.js': listener('Added') + listener('Changed') }).sharedMethod).not.toMatch(/^remove/);
  });

  it('is doubted where it is a bare handler’s, and would stand in a module of its own', () => {
    const file = (name, own) =>
      `export function ${own}(rows) {\nconst ${name} = (text) => {\n${body}\n};\nreturn ${own}.${own} ?? ${name}(rows.${own});\n}\n`;
    const files = (name) => ({ 'a.js': file(name, 'first'), 'b.js': file(name, 'second') });
    expect(['splitWords', 'handleInput'].map((name) => isConfirmed(files(name)))).toEqual([true, false]);
  });
});

it('calls the name of an event so, whichever method of the emitter takes it first', () => {
  const sender = (name, event) =>
    list(name).replace('const words', `if (bus.listenerCount('${event}') === 0) return [];\n  const words`);
  const [{ text }] = fixFor({
    'a.js': sender('sendTagList', 'tag') + sender('sendRoleList', 'role'),
  }).changes;
  expect(text).toContain('bus.listenerCount(eventName)');
});

it('holds back code that would take a check away from its call', () => {
  const loader = (name, call, tested) => code`
    export async function ${name}(id) {
      const reply = await ${call};
      if (!${tested}.ok) {
        throw new Error(reply.error + id.toString(16) + reply.status);
      }
      return {
        id,
        rows: reply.rows || [],
        total: reply.total || 0,
      };
    }
  `;
  const concerns = (tested) =>
    concernsOf({
      'a.js':
        loader('loadTagList', 'tags(id)', tested) + loader('loadRoleList', 'new Roles([1]).all', tested),
    });
  expect(concerns('reply')).toContain('leaves the call');
  expect(concerns('server')).not.toContain('leaves the call');
});

it('holds back half of a bracketed text', () => {
  expect(concernsOf(pair("'tag[' + word + ']'", "'role[' + word + ']'"))).toContain('part of a string');
  expect(concernsOf(pair("'tag ' + word", "'role ' + word"))).not.toContain('part of a string');
});

it('calls an input as most copies do', () => {
  const copy = (name, input) => list(name).replaceAll('text', input);
  const files = {
    'a.js': copy('splitTagList', 'tags') + copy('splitRoleList', 'source') + copy('splitKeyList', 'source'),
  };
  expect(fixFor(files).changes[0].text).toContain('String(source)');
});

it('doubts a hook’s name that keeps only the verb of its copies', () => {
  const hook = (name) => list(name).replace('const words = []', 'const words = useList()');
  const concerns = (verb) => concernsOf({ 'a.js': hook(`use${verb}Tags`) + hook(`use${verb}Roles`) });
  expect(concerns('Get')).toContain('no good name');
  expect(concerns('Keyword')).not.toContain('no good name');
});

it('holds back a result that one copy never uses', () => {
  const body = list('f').split('\n').slice(1, -3).join('\n');
  const copy = (name, last) => `export function ${name}(text) {\n${body}\n  ${last}\n}\n`;
  const concerns = (last) =>
    concernsOf({ 'a.js': copy('showTags', 'show(words);') + copy('keepTags', last) });
  expect(concerns('while (text) wait();')).toContain('for nothing');
  expect(concerns('while (text) wait(words);')).not.toContain('for nothing');
});

it('holds back copies that only a threshold or a row of big integers tells apart', () => {
  expect(concernsOf(pair('word.length > 8', 'word.length > 12'))).toContain('bare numbers');
  expect(concernsOf(pair('cut(word, 1, 8)', 'cut(word, 1n, 8n)'))).toContain('bare numbers');
});

it('holds back a helper for some copies, where several others would get one of their own', () => {
  const twice = (head) => head + list('splitTagList') + list('splitRoleList');
  const files = { 'a.js': twice(''), 'b.js': twice('/** @jsx h */\n') };
  expect(concernsOf(files)).toContain('has the same code');
  expect(concernsOf({ 'a.js': twice('') })).toBe('');
});

it('doubts `handle…` where it only rewords one copy’s `on…`', () => {
  const concerns = (name) =>
    concernsOf({ 'a.js': list(name, "word + 'a'") + list('onRoleListChanged', "word + 'b'") });
  expect(concerns('onListChanged')).toContain('no good name');
  expect(concerns('onTagListChanged')).not.toContain('no good name');
});

it('puts a new import with those of its kind, not below the group above', () => {
  const head = "import path from 'path';\n\nimport { now } from './util/now.js';\nuse(path, now);\n";
  const files = {
    'a.js': head + list('splitTagList'),
    'b.js': head + list('splitRoleList'),
    'util/now.js': 'export const now = 1;\n',
  };
  const { text } = fixFor(files).changes.find(({ path }) => path === 'a.js');
  expect(text).toMatch(/'path';\n\nimport .*'\.\/util\/.*\nimport .*'\.\/util\//);
  const early = fixFor({
    ...files,
    'a.js': files['a.js'].replace('now.js', 'zone.js'),
    'util/zone.js': files['util/now.js'],
  });
  expect(early.changes.find(({ path }) => path === 'a.js').text).toMatch(
    /'path';\n\nimport .*split.*\nimport .*zone/,
  );
});

it('takes no parameter’s name from what a callee makes', () => {
  const parameterOf = (callee) =>
    /function splitList\(text, (\w+)/.exec(
      fixFor(pair(`${callee}('a', word)`, `${callee}('b', word)`)).changes[0].text,
    )?.[1];
  expect(parameterOf('setRouteLink')).toBe('routeLink');
  expect(parameterOf('createRouteLink')).toBe('createRouteLinkArgument');
});

it('calls no shared function after a noun that its copies start with', () => {
  const copy = (name) => list(name).replaceAll('words', `${name}s`);
  const { names } = fixFor({ 'a.js': copy('paypalClientSecret') + copy('paypalWebhookSecret') });
  expect(names.map(({ name }) => name)).not.toContain('paypalSecret');
});

it('doubts a question that keeps only the name of its subject', () => {
  const asks = (name, input) => list(name, 'word').replaceAll('text', input);
  const concerns = (input) => concernsOf({ 'a.js': asks('isTagList', input) + asks('isRoleList', input) });
  expect(concerns('list')).toContain('no good name');
  expect(concerns('source')).not.toContain('no good name');
});

it('holds back a helper that would leave one function only its guard', () => {
  const body = list('f').split('\n').slice(1, -3).join('\n');
  const copy = (name, first, last) => `export function ${name}(text) {\n  ${first}\n${body}\n  ${last}\n}\n`;
  const concerns = (last) =>
    concernsOf({
      'a.js':
        copy('splitTags', 'if (!text) return [];', last) + copy('showTags', 'start();', 'show(words, text);'),
    });
  expect(concerns('return words;')).toContain('only to pass');
  expect(concerns('return { words };')).not.toContain('only to pass');
});

it('keeps operands that each start a line in one column', () => {
  const kinds = [...'abcdefghij'].map((kind) => `  item.kind === KINDS.${kind}`).join(' ||\n');
  const copy = (name) => `export const ${name} = (item, limit) =>\n${kinds} ||\n  item.size > limit;\n`;
  const { text } = fixFor({ 'a.js': copy('isRawChartKind') + copy('isPromChartKind') }).changes[0];
  expect(text).not.toMatch(/return item.*\n {2}item/);
  expect(text).toMatch(/return \(\n {4}item.*\n {4}item/);
});

it('holds back a helper that would empty functions which are called on the spot', () => {
  const body = list('f').split('\n').slice(1, -3).join('\n');
  const copy = (name, last) => `export const ${name} = (() => {\n${body}\n  return ${last};\n})();\n`;
  const files = {
    'a.js': `const text = read();\n${copy('tags', '[...words]')}${copy('roles', 'new Set(words)')}`,
  };
  expect(concernsOf(files)).toContain('left only to call');
});

it('holds back an input that is called after one of the functions that hold the copies', () => {
  const reader = (name, input, patterns) => code`
    export function readTaskFrom${name}(${input}) {
      ${patterns}
      for (const pattern of patterns) {
        const match = ${input}.match(pattern);
        if (match && match[1]) {
          const task = Number.parseInt(match[1], 10);
          if (task > 0) return task;
        }
      }
      return null;
    }
  `;
  const files = (one, two) => ({
    'a.js':
      reader('Title', one, 'const patterns = [/#(\\d+)/];') +
      reader('Body', two, 'const patterns = load();\n  if (!patterns) throw new Error();'),
  });
  expect(concernsOf(files('title', 'body'))).toContain('fits one copy');
  expect(concernsOf(files('text', 'text'))).not.toContain('fits one copy');
});

it('finds no good name in a topic that only the callers have', () => {
  const concerns = (topic) =>
    concernsOf({
      'a.js':
        list(`split${topic}TagText`, 'word.slice(0, 8)') + list(`split${topic}RoleText`, 'word.slice(0, 12)'),
    });
  expect(concerns('Invoice')).toContain('no good name');
  expect(concerns('Word')).not.toContain('no good name');
});

it('holds back a helper that is told by an argument whether to do anything', () => {
  const branch = (kind) => code`
    if (type === ${kind}) {
      const { parser } = { ...state };
      const { modal = {} } = { ...parser };
      report(modal.units, parser.name);
      send({ units: modal.units || 'mm', type, plane: modal.plane, feed: modal.feed });
      log('units', modal.units);
    }
  `;
  const text = `export function onState(type, state) {\n${branch("'grbl'")}\nif (type === 'marlin') while (state.busy) wait();\n${branch("'smoothie'")}\nend();\n}\n`;
  const fixes = [...proposeFixes(clonesIn({ 'a.js': text })[0], snapshotOf({ 'a.js': text }, false))];
  const guarded = fixes.filter(({ changes }) => !changes[0].text.includes("=== 'grbl'"));
  expect(guarded.map(({ concerns }) => JSON.stringify(concerns))).toEqual([
    expect.stringContaining('when the work is done'),
  ]);
});

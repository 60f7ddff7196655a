import { describe, expect, it } from 'vitest';
import { applyFix, code } from '../../../support/codemod.js';
import { changedBy, propose } from './support.js';

const CLEAN = code`
  function cleanPath(text) {
    const parts = [];
    for (const part of String(text).split('/')) {
      if (part === '..') parts.pop();
      else if (part !== '' && part !== '.') parts.push(part.trim());
    }
    return parts.join('/');
  }
`;
const HIDDEN = code`
  function isHiddenPath(text) {
    const name = String(text).split('/').at(-1);
    if (name === '') return false;
    return name.startsWith('.');
  }
`;
const user = (name) => `export const ${name} = (text) => [cleanPath(text), isHiddenPath(text)];\n`;
const CALLS = ["m.a('x/../.y')", "m.b('x//y/')"];

/** Something of the file's own stands between the two, so that they are no one clone. */
const project = (second = HIDDEN, head = '') => ({
  'a.js': `${head}${CLEAN}\n${user('a')}\n${second}`,
  'b.js': `${head}${second}\nexport class Cache {}\n\n${CLEAN}\n${user('b')}`,
});
const after = (files, calls = CALLS) => {
  const fix = propose(files);
  changedBy(fix, files, calls);
  return applyFix(files, fix);
};

describe('files with several functions in common', () => {
  it('get one module, named after what those are about', () => {
    const files = after(project());
    expect(Object.keys(files)).toEqual(['a.js', 'b.js', 'path-utils.js']);
    expect(files['a.js']).toBe(`import { cleanPath, isHiddenPath } from './path-utils.js';\n\n${user('a')}`);
    expect(files['path-utils.js']).toBe(`export ${CLEAN}\nexport ${HIDDEN}`);
  });

  it('get no such module where it would stand apart from them', () => {
    const pathsIn = (one, two) => {
      const { 'a.js': a, 'b.js': b } = project();
      return propose({ [`src/${one}/a.js`]: a, [`src/${two}/b.js`]: b }).changes.map(({ path }) => path);
    };
    expect(pathsIn('read', 'write')).toContain('src/clean-path.js');
    expect(pathsIn('read', 'read')).toContain('src/read/path-utils.js');
  });

  it('get a module named after a function that comes in a blocking and a waiting form', () => {
    const files = Object.entries(
      project(
        CLEAN.replace('cleanPath', 'isHiddenPath').replace(
          /for \(.*/,
          'while (parts.length < text.length) {\nconst part = text.at(-parts.length) + 1;',
        ),
      ),
    ).map(([path, text]) => [
      path,
      text.replaceAll('cleanPath', 'listPathsSync').replaceAll('isHiddenPath', 'listPathsAsync'),
    ]);
    expect(propose(Object.fromEntries(files)).changes.map(({ path }) => path)).toContain('list-paths.js');
  });

  it.each([
    ['path-', 'path-utils.js'],
    ['use-', undefined],
    ['no-unused-', undefined],
  ])(
    'are not put in a module that is named after one, or would pass for a hook or rule: %s',
    (start, shared) => {
      const renamed = Object.entries(project()).map(([path, text]) => [
        start + path,
        text.replaceAll('isHiddenPath', 'isHidden'),
      ]);
      const files = Object.fromEntries(renamed);
      const fix = propose(files);
      const both = fix.changes.find(
        ({ text }) => /function cleanPath[^]*function isHidden/.test(text) && /^export/.test(text),
      );
      expect(fix.concerns?.length ? undefined : both?.path).toBe(shared);
    },
  );

  it('pass on in one line what they exported and do not use', () => {
    const text = (own) => `export ${CLEAN}\n${own}\n\nexport ${HIDDEN}`;
    const files = after(
      { 'a.js': text("console.log('a');"), 'b.js': text('export class Cache {}\nnew Cache();') },
      ["m.cleanPath('x/../y')", "m.isHiddenPath('.y')"],
    );
    expect(files['a.js']).toBe(
      "export { cleanPath, isHiddenPath } from './path-utils.js';\n\nconsole.log('a');\n",
    );
  });

  it.each([
    [
      'keeps count in its file',
      project(HIDDEN.replace('const name', 'calls++;\n  const name'), 'let calls = 0;\n'),
    ],
    ['is to be ignored', project(`// refactor-ignore duplicate-code: will differ\n${HIDDEN}`)],
    ['is compared', project(`${HIDDEN}console.log([isHiddenPath].length);\n`)],
    [
      'stands in a route that is split between server and browser',
      project(HIDDEN, 'export const loader = 1;\n'),
    ],
  ])('keep a function that %s', (_, given) => {
    const files = after(given);
    expect(files['clean-path.js']).toBe(`export ${CLEAN}`);
    expect(files['a.js']).toContain('function isHiddenPath');
  });

  it('keep an export that a framework may look for', () => {
    const { 'a.js': a, 'b.js': b } = project(`export ${HIDDEN}`);
    const files = after({ 'a/route.js': a, 'b/route.js': b });
    expect(files['a/route.js']).toContain('export function isHiddenPath');
  });

  it('keep a short function that has nothing to do with the clone', () => {
    const tail = 'export const tail = () => noop();\n\nfunction noop() {}\n';
    const { 'a.js': a, 'b.js': b } = project();
    const files = after({ 'a.js': `${a}\n${tail}`, 'b.js': `${b}\n${tail.replace('tail', 'end')}` });
    expect(files['path-utils.js']).not.toContain('noop');
  });

  it('share the function that is the same, of a run in which another differs', () => {
    const text = (name, mark) => `${CLEAN}\n${HIDDEN.replace("'.'", mark)}\n${user(name)}`;
    const files = after({ 'a.js': text('a', "'.'"), 'b.js': text('b', "'_'") });
    expect(files['clean-path.js']).toBe(`export ${CLEAN}`);
  });
});

describe('a function that another file exports already', () => {
  const body = CLEAN.replace('String(text)', 'normalize(text)');
  const head = "import { normalize } from 'node:path';\n";
  const own = `${head}\n${body}\nexport const a = (text) => cleanPath(text);\n`;

  it('is imported, where that file loads nothing more than this one', () => {
    const files = after({ 'a.js': own, 'b.js': `${head}\nexport ${body}` }, [CALLS[0]]);
    expect(files['a.js']).toMatch(/^import \{ cleanPath \} from '\.\/b\.js';\n\nexport const a/);
  });

  it('moves, where that file loads more', () => {
    const other = `import { EOL } from 'node:os';\n${head}\nexport ${body}\nexport const end = EOL;\n`;
    expect(after({ 'a.js': own, 'b.js': other }, [CALLS[0]])['a.js']).toContain("'./clean-path.js'");
  });
});

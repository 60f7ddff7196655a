import { describe, expect, test } from 'vitest';
import { extractComponents } from '../../../../codemods/refactorings/extract-component/index.js';
import { candidatesIn } from '../../../support/candidates.js';
import { createTypeOracle } from '../../../../src/project/compiler/oracle.js';
import { code } from '../../../support/codemod.js';
import { REPOSITORY } from '../../../support/project.js';
import { PRELUDE } from './components.js';
import { traceOf } from './rendering.js';
import { offerAt, offers } from './support.js';

const indent = (text, levels) => text.replace(/^(?=.)/gm, '  '.repeat(levels));
const card = (attributes = '', value = 'mode') =>
  code`
  <section className="card"${attributes}>
    <h2>Account</h2>
    <Counter name="inner" log={log} />
    <p>{${value}}</p>
    <p>{items.length}</p>
  </section>`.trimEnd();

/** `App`, with these statements above a `div` of these children. */
function app(children, statements = '', prelude = PRELUDE) {
  return `${prelude}
export function App({ items, user, mode, busy, log }) {
${indent(statements, 1)}
  return (
    <div>
      <hr />
      <br />
${indent(children, 3)}
      <hr />
    </div>
  );
}
`;
}
const inside = (open, children = card()) => `<${open}>\n${indent(children, 1)}\n</${open.split(' ')[0]}>`;
const cardIn = (text, options) => offerAt('component', text, 'className="card"', options);

function extracted(text, marker = 'className="card"') {
  const offer = offerAt('component', text, marker);
  expect(offer.reason).toBeUndefined();
  const changed = offer.apply();
  expect(traceOf(changed)).toEqual(traceOf(text));
  return changed;
}

describe('what moves', () => {
  const state = 'const [level, setLevel] = useState(0);\nconst raise = () => setLevel(level + 1);';
  const raising = card('', 'level').replace('<p>{items.length}</p>', '<button onClick={raise}>up</button>');

  test('state and its handler go with markup that is always there', () => {
    const changed = extracted(app(raising, state));
    expect(changed).toContain('function AccountSection({ log }) {\n  const [level, setLevel] = useState(0);');
  });

  test.each([
    ['under a condition', `{!busy && (\n${indent(raising, 1)}\n)}`, state],
    ['under a parent that may drop it', inside('Fold', raising), state],
    ['under a key', inside('div key={mode}', raising), state],
    ['after an early return', raising, `${state}\nif (busy) return null;`],
    ['beside an effect of every render', raising, `${state}\nuseEffect(() => log('rendered'));`],
  ])('state stays behind %s', (_, children, statements) => {
    expect(extracted(app(children, statements)).split('export function App')[1]).toContain('useState(0)');
  });

  test.each([
    ['an effect of every render', 'useEffect(() => {\n  kept.current = value;\n});\nreturn kept.current;'],
    ['a count', 'kept.current += 1;\nreturn kept.current;'],
  ])('state stays behind beside an imported hook with %s', (_, body) => {
    const hook = `export function useEarlier(value) {\nconst kept = useRef(0);\n${body}\n}\n`;
    const load = "import { useEarlier } from './earlier.js';\n";
    const text = app(`${raising}\n{earlier}`, `${state}\nconst earlier = useEarlier(mode);`, load + PRELUDE);
    const changed = cardIn(text, { files: { 'earlier.js': hook } }).apply();
    expect(traceOf(changed.replace(load, hook))).toEqual(traceOf(text.replace(load, hook)));
  });

  test("state stays behind beside a library's usePrevious", () => {
    const text = app(
      raising,
      `${state}\nusePrevious(mode);`,
      `import { usePrevious } from 'react-use';\n${PRELUDE}`,
    );
    expect(cardIn(text).apply().split('export function App')[1]).toContain('useState(0)');
  });

  test('state that only forces a render stays behind', () => {
    const statements =
      'const [, redraw] = useState({});\nconst raise = () => {\n  store.level++;\n  redraw({});\n};';
    const children = `${raising.replace('{level}', '')}\n{store.level}`;
    extracted(app(children, statements, `${PRELUDE}\nconst store = { level: 0 };`));
  });

  test.each([
    [
      'an error boundary',
      app(inside('ErrorBoundary', inside('div', card('', 'own'))), 'const own = user.name;'),
    ],
    [
      'Suspense',
      app(
        inside('React.Suspense', inside('div', card('', '<List rows={own} />'))),
        'const own = getRows(user);',
      ),
    ],
    [
      'a `try`',
      app('', `try {\nconst own = user.name;\nreturn <main>\n${card('', 'own')}\n</main>;\n} catch {}`),
    ],
  ])('a value is still worked out on its side of %s', (_, text) => {
    expect(cardIn(text.replace('{items.length}', '')).apply()).toContain('own={own}');
  });

  test.each([
    ['a `children` attribute', ["<b children='a &amp; b' />", '<b children="c &amp; d" />']],
    ['the indentation of a template', ['<b>{`a\n b`}</b>\n<i />', '<b>{`a\n   b`}</b>\n<i />']],
  ])('copies may differ in %s', (_, parts) => {
    const text = app(parts.map((part) => inside('p className="stat"', `<br />\n${part}`)).join('\n'));
    for (const { apply } of offers('component', text)) expect(traceOf(apply())).toEqual(traceOf(text));
  });

  test('context is read where it was, outside the provider', () => {
    const text = app(
      inside('Tone.Provider value="loud"', card('', 'tone')),
      'const tone = useContext(Tone);',
    );
    expect(extracted(text)).toContain('tone={tone}');
  });

  test.each(['handleClose', 'closeHandler'])('a handler called %s is passed as `onClose`', (name) => {
    const text = app(
      `${card(` onClick={${name}}`)}\n<a onClick={${name}} />`,
      `const ${name} = () => log('closed');`,
    );
    expect(extracted(text)).toContain(`onClose={${name}}`);
  });

  test('a row leaves its key at the call', () => {
    const changed = extracted(
      app(`{items.map((tree) => (\n${indent(card(' key={tree.id}', 'tree.name'), 1)}\n))}`),
    );
    expect(changed).toContain('<TreeSection key={tree.id} items={items} log={log} tree={tree} />');
    expect(changed).toContain('<section className="card">');
  });

  test('branches that share an element move together', () => {
    const text = app(`{busy ? (\n${indent(card(), 1)}\n) : (\n${indent(card(' id="idle"'), 1)}\n)}`);
    expect(cardIn(text).reason).toBe('shared-element');
    expect(extracted(text, '{busy ? (')).toContain('  return busy ? (');
  });

  test('a render function becomes a component, with its arguments as props', () => {
    const statements = `// The holder of the account.\nconst renderAccountCard = (value) => {\n  if (busy) return null;\n  return (\n${indent(card('', 'value'), 2)}\n  );\n};`;
    const changed = extracted(
      app("{renderAccountCard('one')}\n{renderAccountCard(mode)}", statements),
      'const renderAccountCard',
    );
    expect(changed).toContain(
      '// The holder of the account.\nfunction AccountCard({ value, items, busy, log }) {',
    );
    expect(changed).toContain('<AccountCard value="one" items={items} busy={busy} log={log} />');
  });

  test('a row that happens to be called `props` may be missing', () => {
    const row = inside('div', card('', '!busy && props.name'));
    expect(cardIn(app(`{[user].map((props) => (\n${indent(row, 1)}\n))}`)).apply()).toContain(
      'props={props}',
    );
  });

  test('repeated markup becomes one component', () => {
    const copy = (label, value) =>
      `<p className="stat">\n  <b className="stat__name">${label}</b>\n  <i>{${value}}</i>\n  <Counter name="stat" log={log} />\n</p>`;
    const changed = extracted(
      app([copy('Mode', 'mode'), copy('Rows', 'items.length')].join('\n')),
      'className="stat"',
    );
    expect(changed).toContain(
      '<AppStat label="Mode" value={mode} log={log} />\n      <AppStat label="Rows" value={items.length} log={log} />',
    );
  });

  test('alike siblings are twins', () => {
    expect(
      cardIn(app(`${card()}\n${card().replace('<p>{mode}</p>', '<b>{mode}</b>\n  <br />')}`)).twins,
    ).toBeDefined();
    const all = offers('component', app(`${card()}\n${card('', 'user?.name')}`));
    expect(all.filter(({ twins }) => twins?.length === 1).length).toBeGreaterThanOrEqual(2);
  });

  test('a pure inner function goes to the module, and is no prop', () => {
    const changed = extracted(
      app(`${card('', 'shout(mode)')}\n{shout('x')}`, 'const shout = (text) => text.toUpperCase();'),
    );
    expect(changed).toMatch(/^const shout = /m);
    expect(changed).not.toContain('shout={');
  });

  test('`ref` and `key` get other names as props', () => {
    const changed = extracted(
      app(
        `${card(' ref={ref}', 'key')}\n{key}{String(!ref)}`,
        'const ref = useRef(null);\nconst key = mode;',
      ),
    );
    expect(changed).toContain('elementRef={ref} itemKey={key}');
  });

  test("the new component begins with the holder's word to the compiler", () => {
    expect(extracted(app(card(), "'use no memo';"))).toMatch(
      /function AccountSection\(.*\) \{\n {2}'use no memo';/,
    );
  });

  test('a component asks for translations itself, unless a provider may come between', () => {
    const prelude = `import { useTranslation } from 'react-i18next';\n${PRELUDE}`;
    const translated = (children) =>
      app(`${children}\n{t('foot')}`, "const { t, i18n } = useTranslation('shop');", prelude);
    expect(cardIn(translated(card('', "t('head')"))).apply()).toContain(
      "({ items, log }) {\n  const { t } = useTranslation('shop');\n",
    );
    expect(cardIn(translated(inside('I18nextProvider', card('', "t('head')")))).apply()).toContain(' t={t}');
  });

  test('it asks with the same fixed options', () => {
    const call = "const { t } = useTranslation('shop', {\n  keyPrefix: 'cart',\n});";
    const prelude = `import { useTranslation } from 'react-i18next';\n${PRELUDE}`;
    const applied = (statement) =>
      cardIn(app(`${card('', "t('head')")}\n{t('foot')}`, statement, prelude)).apply();
    expect(applied(call)).toContain(`({ items, log }) {\n${indent(call, 1)}\n`);
    expect(applied(call.replace("'cart'", 'mode'))).toContain(' t={t}');
  });

  test('translations are passed to markup that is rendered outside the tree', () => {
    const prelude = `import { useTranslation } from 'react-i18next';\n${PRELUDE}`;
    const page = `const { t } = useTranslation();\nconst page = (\n${inside('div', `<hr />\n${card('', "t('head')")}`)}\n);`;
    const applied = (shown) => cardIn(app(`{${shown}}\n{t('foot')}`, page, prelude)).apply();
    expect(applied('formatHtml(page)')).toContain(' t={t}');
    expect(applied('page')).not.toContain(' t={t}');
  });

  test('a hook of the project’s own is called again only if it keeps no state', () => {
    const text = app(
      `${card('', "t('head')")}\n{t('foot')}`,
      'const t = useTranslate();',
      `import { useTranslate } from './i18n';\n${PRELUDE}`,
    );
    const applied = (value) =>
      cardIn(text, { files: { 'i18n.js': `export const useTranslate = () => ${value};` } }).apply();
    expect(applied('useState(load)[0]')).toContain(' t={t}');
    expect(applied('useContext(Words)')).not.toContain(' t={t}');
  });

  test('state stays with a holder that shows what the site’s handler changes', () => {
    const site = card(' onClick={() => { user.buy(); setAdded(true); }}', 'added');
    const movesState = (shown) =>
      cardIn(app(`${site}\n{${shown}}`, 'const [added, setAdded] = useState(false);'))
        .apply()
        .split('function App')[0]
        .includes('setAdded] =');
    expect(['user.getCount()', 'user.name'].map(movesState)).toEqual([false, true]);
  });

  test.each([
    ['store.hits++;', 'store.hits', false],
    ['hit();', 'store.hits', false],
    ['store.rows.push(1);', 'store.rows.length', false],
    ['const row = store.rows.find(Boolean); row.hits++;', 'store.rows[0].hits', false],
    ['store.rows.forEach((row) => row.hits++);', 'store.rows[0].hits', false],
    ['box.current++;', '<Shown box={box} />', false],
    ['Object.assign(store, { hits: 1 });', 'getHits()', false],
    ['box.current++;', 'mode', true],
    ['const copy = [...items]; copy.push(1); event.target.title = "";', 'items.length', true],
  ])('where its handler says `%s` and the holder shows `%s`, state moves: %s', (change, shown, moves) => {
    const prelude = `${PRELUDE}const store = { hits: 0, rows: [{ hits: 0 }] };
const hit = () => store.hits++;
const getHits = () => store.hits;
const Shown = ({ box }) => box.current;
`;
    const site = raising.replace('{raise}', `{(event) => { ${change} setLevel(level + 1); }}`);
    const statements = 'const box = useRef(0);\nconst [level, setLevel] = useState(0);';
    const changed = extracted(app(`${site}\n{${shown}}`, statements, prelude));
    expect(changed.split('function App')[0].includes('setLevel] =')).toBe(moves);
  });

  test('no prop is called `sx` where Theme UI would take it', () => {
    const applied = (prelude) =>
      cardIn(app(`${card(' sx={sx}')}\n{sx}`, 'const sx = user.style;', prelude + PRELUDE)).apply();
    expect(applied('/** @jsxImportSource theme-ui */\n')).toContain(' sxStyles={sx}');
    expect(applied('')).not.toContain('sxStyles');
  });

  test('a file with CRLF gives the same result', () => {
    const text = app(raising, state);
    expect(cardIn(text.replaceAll('\n', '\r\n')).apply()).toBe(cardIn(text).apply().replaceAll('\n', '\r\n'));
  });
});

describe('what is refused', () => {
  const importing = (line) => `${line}\n${PRELUDE}`;
  test.each([
    ['inspected-child', 'a parent that clones', app(inside('Marked'))],
    [
      'inspected-child',
      'asChild',
      app(inside('Menu.Trigger asChild'), '', importing("import * as Menu from '@radix-ui/react-menu';")),
    ],
    [
      'inspected-child',
      'routes',
      app(inside('Routes'), '', importing("import { Routes } from 'react-router';")),
    ],
    [
      'inspected-child',
      'an unknown parent',
      app(inside('Tooltip'), '', importing("import { Tooltip } from 'tips';")),
    ],
    ['inspected-child', 'a fragment under a parent that clones', app(inside('Marked', inside('')))],
    [
      'inspected-child',
      'a variable that is looked into',
      app('{view.props.id}', `const view = (\n${indent(card(), 1)}\n);`),
    ],
    [
      'shared-element',
      'an early return',
      app(card(), 'if (busy) return <div><hr /><br /><section /></div>;'),
    ],
    [
      'shared-element',
      'the same key at another index',
      app(`{busy && (\n${indent(card(' key="a"'), 1)}\n)}\n{!busy && <section key="a" />}`),
    ],
    ['impure-render', 'a counter', app(card('', 'next++'), 'let next = 0;')],
    [
      'impure-render',
      'a later change',
      app(`${card('', 'seen.length')}\n{note()}`, 'const seen = [];\nconst note = () => seen.push(1);'),
    ],
    [
      'impure-render',
      'a ref under a lazy parent',
      app(inside('Fold', card('', 'last.current')), 'const last = useRef(0);'),
    ],
    [
      'unsettled-value',
      'a variable that a handler assigns',
      app(card('', 'late'), 'let late = 0;\nconst bump = () => (late = 1);'),
    ],
    ['hook-in-markup', 'a hook', app(card('', 'useContext(Tone)'))],
    ['crosses-boundary', 'an error boundary', app(inside('ErrorBoundary', inside('div')))],
    [
      'crosses-boundary',
      'a variable under an error boundary',
      app('<ErrorBoundary><p>{view}</p></ErrorBoundary>', `const view = (\n${indent(card(), 1)}\n);`),
    ],
    [
      'crosses-boundary',
      'a promise for a child under Suspense',
      app(inside('React.Suspense', card('', '<List rows={getRows(mode)} />'))),
    ],
    ['bound-to-place', 'a string ref', app(card(' ref="card"'))],
  ])('%s: %s', (reason, _, text) => {
    expect(cardIn(text).reason).toBe(reason);
  });

  const COPY = 'const Copy = ({ children }) => <p title={textOf(children)}>{children}</p>;';
  const deep = inside('Copy', inside('div'));
  test.each([
    ['hands its children to a function', app(deep, '', importing(COPY)), 'textOf(children)', '"a"'],
    [
      'is a class that does',
      app(
        deep,
        '',
        importing('class Copy extends Base { render() { return textOf(this.props.children); } }'),
      ),
      'textOf(this.props.children)',
      'this.props.children',
    ],
    [
      'is reached through a variable',
      app('<Copy><div>{view}</div></Copy>', `const view = (\n${indent(card(), 1)}\n);`, importing(COPY)),
      'textOf(children)',
      '"a"',
    ],
    [
      'clones in one library',
      app(inside('Collapse'), '', importing("import { Collapse } from 'react-bootstrap';")),
      'react-bootstrap',
      '@mui/material',
    ],
    [
      'reads its columns in one library',
      app(inside('Table'), '', importing("import { Table } from 'react-virtualized';")),
      'react-virtualized',
      '@mui/material',
    ],
    [
      'is a router’s stack',
      app(inside('Stack'), '', importing("import { Stack } from 'expo-router';")),
      'expo-router',
      '@mui/material',
    ],
    [
      'is imported through an alias',
      app(inside('Table'), '', importing("import { Table } from '@components/Table';")),
      '@components/Table',
      '@mui/material',
    ],
    [
      'turns text into links at any depth',
      app(inside('Linkify', inside('div')), '', importing("import Linkify from 'linkify-react';")),
      /Linkify/g,
      'Frame',
    ],
    [
      'is a slot by default',
      app(
        inside('Frame'),
        '',
        importing(
          "function Frame({ asChild = true, ...props }) { const Tag = asChild ? Slot : 'div'; return <Tag {...props} />; }",
        ),
      ),
      '= true',
      '= false',
    ],
  ])('a parent that %s', (_, text, cause, cure) => {
    expect(cardIn(text).reason).toBe('inspected-child');
    expect(cardIn(text.replace(cause, cure)).reason).toBeUndefined();
  });

  test.each(['Route', 'Table.Column', 'Tabs.Screen'])(
    'a %s, which describes something to whoever gets it',
    (tag) => {
      expect(cardIn(app(card().replaceAll('section', tag))).reason).toBe('inspected-child');
    },
  );

  test('markup that is compiled with a `React` which only its function has', () => {
    expect(cardIn(app(card(), 'const { React } = user;')).reason).toBe('bound-to-place');
  });

  test('a render function that reads `arguments`', () => {
    const reasonWith = (value) =>
      offerAt(
        'component',
        app('{renderCard()}', `function renderCard() {\n  return (\n${card('', value)}\n  );\n}`),
        'function renderCard',
      ).reason;
    expect(['arguments.length', 'mode'].map(reasonWith)).toEqual(['bound-to-place', undefined]);
  });

  test('an element whose place another method fills with one of its kind', () => {
    const reasonWith = (tag) => {
      const mini = `renderMini() {\nreturn <div><${tag} /></div>;\n}`;
      const full = `renderFull() {\nconst { items, mode, log } = this.props;\nreturn (\n${inside('div', `${card()}\n<hr />`)}\n);\n}`;
      const render = 'render() {\nreturn this.props.small ? this.renderMini() : this.renderFull();\n}';
      return cardIn(`${PRELUDE}\nexport class Call extends Component {\n${render}\n${mini}\n${full}\n}\n`)
        .reason;
    };
    expect(['section', 'aside'].map(reasonWith)).toEqual(['shared-element', undefined]);
  });

  test('a render function whose result has a key', () => {
    const reasonWith = (key) =>
      offerAt(
        'component',
        app(
          "{renderPane('a')}\n{renderPane(mode)}",
          `const renderPane = (id) => (\n${indent(card(key, 'id'), 1)}\n);`,
        ),
        'const renderPane',
      ).reason;
    expect([reasonWith(''), reasonWith(' key={id}')]).toEqual([undefined, 'shared-element']);
  });

  test('a getter that is read under a guard', () => {
    const withMember = (member) => `${PRELUDE}
export class App extends React.Component {
  ${member}
  render() {
    const { items, log } = this.props;
    return (
      <div>
        <hr />
        <br />
${indent(card('', 'items && this.title'), 4)}
        <hr />
      </div>
    );
  }
}
`;
    expect(cardIn(withMember("title = 'a';")).apply()).toContain('title={this.title}');
    expect(cardIn(withMember('get title() { return this.props.items.title; }'))?.reason).toBeDefined();
  });

  const appClass = `class App extends React.Component { render() { return <div>\n${card()}\n</div>; } }\n`;
  test.each([
    ['a wrapper', `${app(card())}export default observer(App);\n`],
    ['a wrapper of a wrapper', `const App = forwardRef(() => <div>\n${card()}\n</div>);\nobserver(App);\n`],
    ['a wrapper of its class', `${appClass}export default view(App);\n`],
    ['a decorator', `@observer\n${appClass}`],
    ['a hook', app(card(), 'useSignals();')],
  ])('a component that tracks what it reads by %s keeps its markup', (_, text) => {
    expect(offers('component', text)).toMatchObject([{ reason: 'tracked-reads' }]);
  });

  test.each([
    ['^17.0.2', 'return;', 'undefined-result'],
    ['^16.8 || ^18', 'return user && <hr />;', 'undefined-result'],
    ['^17.0.2', 'return null;', undefined],
    ['^18.17.0', 'return;', undefined],
  ])('under React %s, a render function with `%s`', (react, exit, reason) => {
    const text = app(
      '{renderPane()}',
      `const renderPane = () => {\nif (busy) ${exit}\nreturn ${card()};\n};`,
    );
    const files = { 'package.json': JSON.stringify({ peerDependencies: { react } }) };
    expect(offerAt('component', text, 'const renderPane', { files }).reason).toBe(reason);
  });

  test.each([
    ["import { h } from 'preact';", false],
    ["/** @jsx jsx */\nimport { jsx } from '@emotion/react';", false],
    ["import { h, Fragment } from 'preact';\nconst gap = <></>;", true],
  ])('a fragment is written only where it compiles: %s', (prelude, isWritten) => {
    const all = offers('component', app(`\n${card()}\n<b />\n`, '', prelude));
    expect(all.some(({ apply }) => apply().includes('    <>\n'))).toBe(isWritten);
  });

  test("twin.macro's classes are no prop", () => {
    const copies = ['flex', 'grid'].map((name) => inside(`p tw="${name}"`, '<br />\n<br />'));
    expect(offers('component', app(copies.join('\n')))).toEqual([]);
  });

  test('a component that React Compiler passes over must say so first', () => {
    const files = { 'package.json': '{"devDependencies":{"babel-plugin-react-compiler":"1"}}' };
    const table = 'const table = useReactTable({});';
    expect(offers('component', app(card(), table), { files })).toMatchObject([
      { reason: 'escapes-compiler' },
    ]);
    expect(cardIn(app(card(), `'use no memo';\n${table}`), { files }).name).toBe('AccountSection');
  });

  test("Solid's components are not React's", () => {
    expect(offers('component', app(card(), '', "import { createSignal } from 'solid-js';\n"))).toEqual([]);
  });

  test('a parent is followed into its own file', () => {
    const text = app(inside('Panel'), '', importing("import { Panel } from './ui';"));
    const files = (body) => ({
      'ui/index.js': "export * from './panel';",
      'ui/panel.jsx': `export const Panel = memo(({ children, ...rest }) => ${body});`,
    });
    expect(cardIn(text, { files: files('<aside {...rest}>{children}</aside>') }).name).toBe('AccountSection');
    expect(cardIn(text, { files: files('cloneElement(children, rest)') }).reason).toBe('inspected-child');
  });
});

describe('a setter that stays behind', () => {
  const state = 'const [isOpen, setIsOpen] = useState(true);';
  const panel = (control) =>
    extracted(app(`{isOpen && (\n${indent(card().replace('<p>{items.length}</p>', control), 1)}\n)}`, state));

  test('is called by the holder, in a handler that is named after its button', () => {
    const changed = panel('<button onClick={() => setIsOpen(false)}>Close</button>');
    expect(changed).toContain('onClose={() => setIsOpen(false)}');
    expect(changed).toContain('<button onClick={onClose}>Close</button>');
  });

  test.each([
    ['a value that the markup works out', '<button onClick={() => setIsOpen(busy)}>Close</button>'],
    ['a button that names no action', '<button onClick={() => setIsOpen(false)}>Later</button>'],
    ['a handler that does more', "<button onClick={() => { log('shut'); setIsOpen(false); }}>Close</button>"],
  ])('is passed as a change handler, for %s', (_, control) => {
    const changed = panel(control);
    expect(changed).toContain('onOpenChange={setIsOpen}');
    expect(changed).toMatch(/onOpenChange\((busy|false)\)/);
  });

  test('keeps its name where it is given a function', () => {
    expect(panel('<button onClick={() => setIsOpen((was) => !was)}>Close</button>')).toContain(
      'setIsOpen={setIsOpen}',
    );
  });
});

describe('copies are named by what they share', () => {
  const row = (label, value, classes = 'flex') =>
    `<div className="${classes}">\n  <b>{t('${label}')}</b>\n  <i>{${value}}</i>\n</div>`;
  const field = (label, type) => `<p>\n  <label>${label}</label>\n  <input ${type} />\n</p>`;
  const cancel = (handler) => `<button onClick={${handler}}>\n  <hr />\n  Cancel\n</button>`;
  const offerFor = (copies) =>
    offers('component', app(copies.join('\n'), '', `${PRELUDE}\nconst t = String;`))[0];

  test.each([
    ['DetailRow', [row('name', 'user.name'), row('mode', 'mode')]],
    ['AppNumberField', [field('Width', 'type="number"'), field('Height', 'type="number"')]],
    ['AppTextField', [field('City', ''), field('Street', '')]],
    ['AppInputField', [field('Email', 'type="email"'), field('Age', 'type="number"')]],
    ['CancelButton', [cancel('log'), cancel('user.leave')]],
  ])('%s', (name, copies) => {
    const offer = offerFor(copies);
    expect([offer.name, offer.confidence >= 0.7]).toEqual([name, true]);
  });

  test('a translated text is a label', () => {
    expect(offerFor([row('name', 'user'), row('mode', 'mode')]).apply()).toContain(
      "<DetailRow label={t('mode')} value={mode} />",
    );
  });

  test('a sibling with the same tags, which cannot join them, is their twin', () => {
    const copies = [row('name', 'user'), row('mode', 'mode')];
    expect(offerFor(copies).twins).toEqual([]);
    expect(offerFor([...copies, row('rows', 'items', 'grid')]).twins).toHaveLength(1);
  });
});

describe('names', () => {
  const block = (open, first = '<i />') => inside(open, `${first}\n<p>{mode}</p>\n<br />\n<br />\n<br />`);
  test.each([
    ['BillingSummary', `{/* Billing summary */}\n${block('div id={mode}')}`],
    ['ShippingAddressSection', block('div id={mode}', '<h3>Shipping address</h3>')],
    ['BreadcrumbNav', block('nav id={mode} aria-label="Breadcrumb"')],
    ['PriceTag', block('div id={mode} className="offer__price-tag"')],
    ['ShippingAddressSection', block('div id={mode}', '<h3><Trans>Shipping address</Trans></h3>')],
    ['LastSenderSection', block('div id={mode}', '<b>Last sender</b>')],
    ['OpenTasksSection', block('div id={mode}', "<h3>{t('resources.openTasks.name')}</h3>")],
    ['AppNameSection', block('div id={mode}', "<h3>{t('fields.name')}</h3>")],
    [
      'ShippingAddressTitle',
      inside('h3 id={mode}', '<span>Shipping address</span>\n<i />\n<br />\n<br />\n<br />'),
    ],
    ['RouteMapFrame', block('iframe id={mode} title="Route map"')],
    ['GiftField', block('Controller id={mode} name="is_gift"')],
    ['AppFooter', block('footer id={mode}')],
    ['HelpPanel', `{isHelpPanelOpen && (\n${indent(block('div id={mode}'), 1)}\n)}`],
    ['AppEmptyState', `{items.length === 0 && (\n${indent(block('div id={mode}'), 1)}\n)}`],
  ])('%s', (name, children) => {
    const offer = offerAt('component', app(children), 'id={mode}');
    // A class is as often about looks as about content.
    expect([offer.name, offer.confidence >= 0.7]).toEqual([name, name !== 'PriceTag']);
  });

  test('a list is named after its values, and not after a method that picks some', () => {
    const rows = '{mode.orders.slice(0, 4).map((item) => (\n<p key={item}>\n{item}\n<br />\n</p>\n))}';
    expect(offerAt('component', app(inside('div id={mode}', rows)), 'id={mode}').name).toBe('OrderList');
  });

  test.each([
    ['useDispatch', true],
    ['useTranslate', true],
    ['useCart', false],
  ])('what %s gives is not for handing down: %s', (hook, waits) => {
    const text = app(block('div id={mode} onClick={send}')).replace(
      /(export function App.*\n)/,
      `$1  const send = ${hook}();\n  useEffect(send, []);\n`,
    );
    expect(offerAt('component', text, 'id={mode}').traits['forwarded-hook']).toBe(waits);
  });

  test.each([
    [
      'lone-title',
      inside('div id={mode}', '<h3>\nShipping\naddress\n</h3>'),
      '</h3>',
      '</h3>\n<p>{mode}</p>',
    ],
    ['plain-part', block('AlertDescription id={mode}'), /AlertDescription/g, 'Article'],
  ])('a part that reads better in its place waits: %s', (trait, children, cause, cure) => {
    const has = (text) => offerAt('component', app(text), 'id={mode}').traits[trait];
    expect([children, children.replace(cause, cure)].map(has)).toEqual([true, false]);
  });

  const INPUT = '<input id={mode}\nname="a"\ntype="text"\nsize={3}\nrequired\nhidden\n/>';
  const guarded = (test, markup) => `{${test} && (\n${markup}\n)}`;
  test.each([
    ['another input', `<p>\n${INPUT}\n</p>`, '<b><input /></b>', '<b><img /></b>'],
    [
      'a longer case',
      guarded('mode', block('div id={mode}')),
      guarded('busy', inside('ul', '<li />\n'.repeat(9))),
      guarded('busy', '<ul />'),
    ],
    [
      'the opposite case',
      guarded('mode', block('div id={mode}')),
      guarded('!mode', '<ul />'),
      guarded('!busy', '<ul />'),
    ],
    [
      'a sibling with one attribute less',
      block('div id={mode} lang="a" dir="b" title="c"'),
      inside('div id={busy} lang="a" dir="b"', '<a />\n'.repeat(5)),
      inside('div id={busy} lang="a"', '<a />\n'.repeat(5)),
    ],
    [
      'a sibling with the same tags throughout',
      inside('div id={mode}', '<label />\n<input />\n<hr />\n<hr />'),
      inside('div lang="a" dir="b"', '<label />\n<input />\n<hr />\n<hr />'),
      inside('div lang="a" dir="b"', '<label />\n<img />\n<hr />\n<hr />'),
    ],
    [
      'a longer sibling with conditions',
      block('footer id={mode}'),
      inside('header', '{busy && <a />}\n'.repeat(20)),
      inside('header', '<a />\n'.repeat(20)),
    ],
  ])('%s does not stay behind', (_, own, twin, other) => {
    const count = (beside) => offerAt('component', app(`${own}\n${beside}`), 'id={mode}').twins.length;
    expect([twin, other].map(count)).toEqual([1, 0]);
  });

  test('markup that says nothing of itself waits for a name', () => {
    expect(
      offerAt('component', app(block('div id={mode} className="flex gap-2"')), 'id={mode}').isReady,
    ).toBe(false);
  });
});

test('props have their narrowed types, and the component is written as its neighbours are', () => {
  const path = 'fixtures/order-view.tsx';
  const text = code`
    import { useState, type FC } from 'react';

    interface Order {
      id: string;
      refund?: { amount: number };
    }

    interface OrderViewProps {
      order: Order | null;
    }

    export const OrderView: FC<OrderViewProps> = (props) => {
      const [note, setNote] = useState('');
      const { order } = props;
      if (!order) return null;
      return (
        <main>
          <h1>{note}</h1>
          <hr />
          {order.refund && (
            <aside>
              <h2>Refund</h2>
              <p>{order.refund.amount.toFixed(2)}</p>
              <input onChange={(event) => setNote(event.target.value)} />
              <hr />
            </aside>
          )}
        </main>
      );
    };
  `;
  const types = createTypeOracle(REPOSITORY, (file) => (file === path ? text : undefined));
  const changed = offerAt('component', text, '<aside>', { path, types }).apply();
  expect(changed).toContain(code`
    interface RefundSidebarProps {
      refund: { amount: number };
      onNoteChange: (value: string) => void;
    }

    const RefundSidebar: FC<RefundSidebarProps> = ({ refund, onNoteChange }) => (
      <aside>
  `);
  expect(changed).toContain(
    '{order.refund && <RefundSidebar refund={order.refund} onNoteChange={setNote} />}',
  );
});

test('a file that declares propTypes gets them for the new component', () => {
  const declared =
    'App.propTypes = {\n  items: PropTypes.array.isRequired,\n  mode: PropTypes.string,\n  log: PropTypes.func,\n};\n';
  const changed = cardIn(`import PropTypes from 'prop-types';\n${app(card())}\n${declared}`).apply();
  expect(changed).toContain(declared.replace('App', 'AccountSection'));
});

test('fields that differ in their texts are one component, also inside a render prop', () => {
  const field = (name, label, input = '<Counter name={id} log={log} />') => code`
    <Field
      name="${name}"
      render={({ id }) => (
        <p>
          <label>${label}</label>
          ${input}
        </p>
      )}
    />`;
  const fields = [
    field('city', 'City'),
    field('zip', 'Postcode'),
    field('note', 'Note', '<b>{id}</b>'),
    field('land', 'Country'),
  ];
  const prelude = `${PRELUDE}\nconst Field = ({ name, render }) => render({ id: name });`;
  const changed = extracted(app(fields.join(''), '', prelude), '<Field');
  expect(changed).toContain(
    '<AppField name="zip" label="Postcode" log={log} />\n      <Field\n        name="note"',
  );
});

test('a part of a compound component is read like any other parent', () => {
  const prelude = `${PRELUDE}\nconst Box = Object.assign(Fold, { Plain: Frame, Fancy: Marked });`;
  expect(cardIn(app(inside('Box.Plain'), '', prelude)).reason).toBeUndefined();
  expect(cardIn(app(inside('Box.Fancy'), '', prelude)).reason).toBe('inspected-child');
});

test('an object is passed only for its one field, unless the markup may not read that', () => {
  const shared = (value) =>
    extracted(app(`${card('', value)}\n{account.email}`, 'const account = { email: mode };'));
  expect(shared('account.email')).toContain('email={account.email}');
  expect(shared('busy && account.email')).toContain('account={account}');
});

test("the cell of a table's column is named after it, where the library that renders it is known", () => {
  const columns = (from) => code`
    import { createColumnHelper } from '${from}';
    export function useColumns(log, mode, items) {
      return [
        createColumnHelper().accessor('owner', {
          cell: () => (
    ${indent(card(), 6)}
          ),
        }),
      ];
    }`;
  expect(cardIn(columns('@tanstack/react-table')).name).toBe('OwnerCell');
  expect(cardIn(columns('./columns')).reason).toBe('inspected-child');
});

describe('a component waits', () => {
  const section = (body, attributes = 'aria-label="Account"') =>
    `<section ${attributes}>\n${indent(['<b>Plan</b>', '<i>Due</i>', '<u>Paid</u>'].flatMap((each) => [each, each, each, each, each]).join('\n'), 1)}\n  ${body}\n</section>`;
  const offerFor = (markup, statements = '') =>
    offerAt('component', app(`{busy && (\n${markup}\n)}\n${'<hr />\n'.repeat(12)}`, statements), '<section');

  test.each([
    [
      'a setter, to update its state',
      '<a onClick={() => setOpen((was) => !was)} />',
      'const [open, setOpen] = useState(false);\nuse(open);',
    ],
    [
      'state that only it uses',
      '<a onClick={() => setOpen(true)}>{open}</a>',
      'const [open, setOpen] = useState(false);',
    ],
    ['a part of what a hook gives only for its sake', '<a>{t(mode)}</a>', 'const { t } = useTranslation();'],
    ['five props', '<a>{[items, user, mode, busy, log]}</a>', ''],
    ['a style sheet', '<a style={styles} />', 'const styles = useStyles();'],
    ['what a hook gives only for its sake', '<a>{translate(mode)}</a>', 'const translate = useTranslate();'],
    [
      'the setter of a hook of the project’s',
      '<a onClick={() => setOpen(true)} />',
      'const [open, setOpen] = useToggle();\nuse(open);',
    ],
    ['a constant', '<a className={look} />', "const look = 'wide';\nuse(look);"],
    ['a prop of one letter', '<a>{n}</a>', 'const n = useCount();'],
  ])('that is passed %s', (_, body, statements) => {
    expect(offerFor(section(body), statements).isReady).toBe(false);
    expect(offerFor(section('<a>{mode}</a>'), statements).isReady).toBe(true);
  });

  test('that would part an id from what refers to it', () => {
    const isReady = (target) =>
      offerFor(section('<form id="pay" />'), `const submit = <button form="${target}" />;\nuse(submit);`)
        .isReady;
    expect(['pay', 'ship'].map(isReady)).toEqual([false, true]);
  });

  test('that is a plain piece of a dialog', () => {
    const header = (body) => section(body).replaceAll('section', 'DialogHeader');
    const isReady = (body) =>
      offerAt('component', app(`${header(body)}\n${'<hr />\n'.repeat(12)}`), '<DialogHeader').isReady;
    expect(['<a>{mode}</a>', '{busy ? <a /> : mode}'].map(isReady)).toEqual([false, true]);
  });

  test.each([
    ['a class with Tailwind’s prefix', 'className="tw-text-sm"', /Sm/],
    ['one of many classes', 'className={clsx("appearance", "plain", "wide")}', /Appearance/],
  ])('and takes no name from %s', (_, attributes, word) => {
    expect(offerFor(section('', attributes)).name).not.toMatch(word);
    expect(offerFor(section('', 'className="appearance"')).name).toMatch(/Appearance/);
  });
});

test.each([
  ['Dialog.Trigger', "import { Dialog } from '@radix-ui/themes';", 'inspected-child'],
  ['Tooltip', "import { Tooltip } from '@radix-ui/themes';", 'inspected-child'],
  ['Flex', "import { Flex } from '@radix-ui/themes';", undefined],
  ['AccessibleIcon.Root', "import { AccessibleIcon } from 'radix-ui';", 'inspected-child'],
  ['Frame', "let Frame = 'div';\nif (globalThis.marks) Frame = Marked;", 'inspected-child'],
])('under %s, given %s: %s', (tag, head, reason) => {
  expect(cardIn(app(inside(tag), '', `${PRELUDE}\n${head}`)).reason).toBe(reason);
});

test('a declaration does not go along to where its names mean something else', () => {
  const text = code`
    ${PRELUDE}
    const format = (text) => text.toUpperCase();
    export function App({ items, mode, busy, log }) {
      const title = format(mode);
      if (!busy) {
        const format = items.length > 2 ? 'long' : 'short';
        return (
    ${indent(card(' lang={format}', 'title'), 3)}
        );
      }
      return null;
    }`;
  expect(traceOf(cardIn(text).apply())).toEqual(traceOf(text));
});

test.each([
  ['a guard', '', '{!busy && (', ')}'],
  ['an early return', 'if (busy) return null;', '', ''],
])('a declaration that may throw does not go along past %s', (_, statement, open, close) => {
  const markup = `${open}\n${card('', 'first')}\n${close}`;
  const text = app(markup, `const first = items[0].name;\n${statement}`);
  expect(cardIn(text).apply().split('function App')[1]).toContain('items[0].name');
});

test('a text with spaces at its ends stays one string for a component', () => {
  const copy = (word) => card().replace('<h2>Account</h2>', `<Shout> ${word} </Shout>`);
  const prelude = `${PRELUDE}const Shout = ({ children }) => children.toUpperCase();\n`;
  const text = app(`${copy('Mine')}\n${copy('Yours')}`, '', prelude);
  expect(traceOf(cardIn(text).apply())).toEqual(traceOf(text));
});

test('adds no `const` to a classic script that keeps to `var`', () => {
  const text = code`
    var Page = ({ items }) => {
      const shout = (name) => name.toUpperCase();
      return (
        <main title={shout('all')}>
          <ul>
            {items.map((item) => (
              <li key={item.id}>{shout(item.name)}</li>
            ))}
            <li>More</li>
            <li>Less</li>
          </ul>
          <footer>End</footer>
        </main>
      );
    };`;
  expect(offerAt('component', text, '<ul>').apply()).not.toMatch(/^const /m);
});

test('tells the text of an attribute from a string that is spelled like it', () => {
  const field = (text) => code`
    <label>
      <input title="${text}" placeholder={"${text}"} />
      <small>Required</small>
    </label>`;
  const text = `export const App = () => (\n<form>\n${field('R&amp;D')}${field('Sales')}</form>\n);\n`;
  expect(traceOf(offerAt('component', text, '<label>').apply())).toEqual(traceOf(text));
});

test('plain markup waits where its variable would stay, only to hold the new element', () => {
  const leavesAlias = (value) =>
    cardIn(app('{account}', `const account = (\n${card('', value)}\n);`)).traits['alias-left'];
  expect(['mode', 'busy ? mode : user'].map(leavesAlias)).toEqual([true, false]);
});

test('a name that differs from another by its plural is passed over', () => {
  const nameBeside = (other) => cardIn(app(`{/* Account rows */}\n${card()}\n<${other} />`)).name;
  expect(nameBeside('Spacer')).toBe('AccountRows');
  expect(nameBeside('AccountRow')).not.toBe('AccountRows');
});

test('a render function is the twin of another that is called beside it', () => {
  const twinsBeside = (other) => {
    const text = app(`{${other}()}\n{renderCard()}`, `const renderCard = () => (\n${card()}\n);`);
    const { candidates } = candidatesIn(extractComponents, text, { path: 'a.jsx', typed: false });
    return candidates.find(({ features }) => features.traits['render-function-replaced']).twins.length;
  };
  expect(['renderTag', 'today'].map(twinsBeside)).toEqual([1, 0]);
});

test('the parts of a router’s `Page` are called after its folder', () => {
  const text = app(card().replaceAll('section', 'form').replace('<h2>Account</h2>', '<hr />')).replace(
    'function App',
    'function Page',
  );
  const nameIn = (path) => offerAt('component', text, '<form', { path }).name;
  expect(['app/(auth)/login/page.jsx', 'app/orders/[id]/page.jsx'].map(nameIn)).toEqual([
    'LoginForm',
    'OrdersForm',
  ]);
});

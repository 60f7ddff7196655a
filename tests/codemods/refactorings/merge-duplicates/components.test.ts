import { expect, it } from 'vitest';
import { proposeFixes } from '../../../../codemods/refactorings/index.js';
import { applyFix, code } from '../../../support/codemod.js';
import { traceOf } from '../react/rendering.js';
import { clonesIn, propose, snapshotOf } from './support.js';

const card = (name, title, kind, before = '') => code`
  function ${name}({ items }) {
    ${before}const [open, setOpen] = useState(false);
    return (
      <section className="${kind}">
        <button onClick={() => setOpen(!open)}>Your ${title} today</button>
        <ul hidden={!open}>
          {items.map((item) => (
            <li key={item.id}>{item.name.trim()}</li>
          ))}
        </ul>
        <footer>{items.length > 0 ? items.length : 'none'}</footer>
      </section>
    );
  }
`;

function mergedApp(...cards) {
  const app =
    "export const App = ({ items, mode }) => (mode === 'edit' ? <InboxCard items={items} /> : <AlertCard items={items} />);";
  const text = ["import { useState } from 'react';\n", ...cards, app].join('\n');
  const files = { 'app.jsx': text };
  const after = applyFix(files, propose(files))['app.jsx'];
  expect(traceOf(after), after).toEqual(traceOf(text));
  return after;
}

it('gives components that are alike one component, and each keeps its own state', () => {
  const after = mergedApp(card('InboxCard', 'mail', 'inbox'), card('AlertCard', 'alerts', 'alert'));
  expect(after).toContain('function BaseCard({ items, className, label }) {');
  expect(after).toContain('return <BaseCard items={items} className="alert" label="alerts" />;');
});

it('makes no component of markup that may share its elements with an earlier return', () => {
  const early = 'if (items.length === 0) return <section>empty</section>;\n';
  const stateless = (text) => text.replace(/const \[open.*/, '').replace(/ (onClick|hidden)=\{.*?\}/g, '');
  const cards = [card('InboxCard', 'mail', 'inbox', early), card('AlertCard', 'alerts', 'alert')];
  expect(mergedApp(...cards.map(stateless))).not.toContain('<BaseCard');
});

it.each([
  ['MobX tracks', "import { observer } from 'mobx-react-lite';\nimport { useState } from 'react';\n"],
  ['is not React’s', "import { useState } from 'solid-js';\n"],
])('makes no component of markup that %s', (_, head) => {
  const text = head + card('InboxCard', 'mail', 'inbox') + card('AlertCard', 'alerts', 'alert');
  expect(JSON.stringify(propose({ 'app.jsx': text }, { compiler: false }))).not.toContain('<BaseCard');
});

it('waits where the copies show different components', () => {
  const concernsWith = (one, two) => {
    const cards = [
      ['InboxCard', one],
      ['AlertCard', two],
    ].map(([name, tag]) => card(name, 'mail', 'inbox').replace('<footer>', `<${tag} /><footer>`));
    const text = [
      "import { useState } from 'react';\nimport { Inbox, Alert } from './icons';\n",
      ...cards,
    ].join('\n');
    return propose({ 'app.jsx': text })
      .concerns.map(({ message }) => message)
      .join();
  };
  expect(concernsWith('Inbox', 'Alert')).toContain('where children would be');
  expect(concernsWith('Inbox', 'Inbox')).not.toContain('where children would be');
});

it('gives no prop a name that React keeps for itself', () => {
  const keyed = (name, key) =>
    card(name, 'mail', 'inbox')
      .replace('{ items }', `{ items, ${key} = 'a' }`)
      .replace('<footer>', `<footer id={${key}}>`);
  expect(mergedApp(keyed('InboxCard', 'mailKey'), keyed('AlertCard', 'alertKey'))).not.toContain(
    ' key={mail',
  );
});

it('gives a component its text as one string', () => {
  const shout = 'const Shout = ({ children }) => children.toUpperCase();\n';
  const cards = [card('InboxCard', 'mail', 'inbox'), card('AlertCard', 'alerts', 'alert')];
  const shouting = cards.map((text) => text.replace(/Your \w+ today/, '<Shout>$&</Shout>'));
  expect(mergedApp(shout, ...shouting)).toContain('"Your alerts today"');
});

it('makes no component of code that sets its owner’s state while it renders', () => {
  const adjusting = (name, hook) =>
    card(name, 'mail', 'inbox').replace(
      /const \[open.*/,
      `${hook}\nif (open && items.length === 0) setOpen(false);`,
    );
  const text = mergedApp(
    adjusting('InboxCard', 'const [open, setOpen] = useState(false);'),
    adjusting('AlertCard', 'const state = useState(() => items.length > 2), [open, setOpen] = state;'),
  );
  expect(text.match(/setOpen\(false\)/g)).toHaveLength(2);
});

it('adds nothing that changes to the dependencies of an effect', () => {
  const greeting = (name, count) => code`
    function ${name}({ items, log }) {
      const size = items.length;
      const [seen, setSeen] = useState(0);
      useEffect(() => {
        const greeting = ['Welcome', 'back'].join(' ').toUpperCase();
        log(greeting, ${count});
        setSeen((times) => times + greeting.length);
        return () => log('gone', greeting.toLowerCase());
      }, []);
      return seen + size;
    }
  `;
  const text = code`
    import { useEffect, useState } from 'react';
    ${greeting('InboxCard', 'size')}
    ${greeting('AlertCard', '0')}
    export const App = (props) => <InboxCard {...props} />;`;
  const outcome = propose({ 'app.jsx': text });
  const after = outcome.kind === 'fix' ? applyFix({ 'app.jsx': text }, outcome)['app.jsx'] : text;
  expect(traceOf(after), after).toEqual(traceOf(text));
});

it('adds nothing to a list of dependencies that is passed, since it differs', () => {
  const greeting = (name, list) => code`
    function ${name}({ items, log }) {
      const [seen, setSeen] = useState(0);
      const size = items.${name === 'InboxCard' ? 'length' : 'indexOf(log)'};
      useEffect(() => {
        const greeting = ['Welcome', 'back'].join(' ').toUpperCase();
        log(greeting, items.length);
        setSeen(greeting.length);
        return () => log('gone', greeting.toLowerCase());
      }, ${list});
      return seen + size;
    }
  `;
  const text = code`
    import { useEffect, useState } from 'react';
    ${greeting('InboxCard', '[items]')}
    ${greeting('AlertCard', '[items, log]')}
    export const App = (props) => <InboxCard {...props} />;`;
  const findings = clonesIn({ 'app.jsx': text });
  const fixes = [...proposeFixes(findings[0], snapshotOf({ 'app.jsx': text }))].filter(
    ({ kind }) => kind === 'fix',
  );
  expect(fixes).not.toEqual([]);
  for (const fix of fixes)
    expect(traceOf(applyFix({ 'app.jsx': text }, fix)['app.jsx'])).toEqual(traceOf(text));
});

it('lists no input as a dependency that is stable in one copy alone', () => {
  const greeting = (name, declaration) => code`
    function ${name}({ items, log }) {
      ${declaration}
      const [seen, setSeen] = useState(0);
      useEffect(() => {
        const greeting = ['Welcome', 'back'].join(' ').toUpperCase();
        report(greeting.length);
        setSeen((times) => times + greeting.length);
        return () => log('gone', greeting.toLowerCase());
      }, []);
      return seen + items.length;
    }
  `;
  const text = code`
    import { useEffect, useState } from 'react';
    ${greeting('InboxCard', 'const [, report] = useState(0);')}
    ${greeting('AlertCard', 'const report = items.length > 2 ? log : String;')}
    export const App = (props) => <AlertCard {...props} />;`;
  const after = applyFix({ 'app.jsx': text }, propose({ 'app.jsx': text }))['app.jsx'];
  expect(traceOf(after), after).toEqual(traceOf(text));
});

it('leaves twin.macro the text of its attribute', () => {
  const cards = [card('InboxCard', 'mail', 'flex'), card('AlertCard', 'mail', 'grid')];
  const text = `import 'twin.macro';\nimport { useState } from 'react';\n${cards.join('\n')}`;
  const outcome = propose({ 'app.jsx': text.replaceAll('className', 'tw') }, { compiler: false });
  expect(JSON.stringify(outcome)).not.toContain('tw={');
});

it('gives a component that renders on its own no list to fill', () => {
  const filling = (name, classes) =>
    card(name, 'mail', '')
      .replace('  return (', `  const classes = ${classes};\n  if (open) classes.push('open');\n  return (`)
      .replace('className=""', "className={classes.join(' ')}");
  mergedApp(filling('InboxCard', "['inbox']"), filling('AlertCard', "['alert', 'wide']"));
});

it('gives a component no input to fill, which strict mode would fill twice', () => {
  const filling = (name, before) =>
    card(name, 'mail', '', before)
      .replace(/const \[open.*/, "if (items.length > 1) classes.push('long');")
      .replace(/ (onClick|hidden)=\{.*?\}/g, '')
      .replace('className=""', "className={classes.join(' ')}");
  const cards = [
    filling('InboxCard', "const classes = 'a b'.split(' ');\n"),
    filling('AlertCard', 'const classes = [];\nfor (const { name } of items) classes.push(name);\n'),
  ];
  expect(mergedApp(...cards)).not.toMatch(/classes \}\) \{\s*if/);
});

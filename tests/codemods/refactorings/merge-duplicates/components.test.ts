import { expect, it } from 'vitest';
import { applyFix, code } from '../../../support/codemod.js';
import { traceOf } from '../react/rendering.js';
import { propose } from './support.js';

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

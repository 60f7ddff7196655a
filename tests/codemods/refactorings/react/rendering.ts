import { createRequire } from 'node:module';
import { Window } from 'happy-dom';
import { onTestFinished, vi } from 'vitest';

const window = new Window();

// The test files share one process, and the model's SDK refuses to run where it sees a browser.
function stubBrowser() {
  const { document, navigator } = window;
  const globals = { window, document, navigator, IS_REACT_ACT_ENVIRONMENT: true };
  for (const [name, value] of Object.entries(globals)) vi.stubGlobal(name, value);
}

stubBrowser();
const require = createRequire(import.meta.url);
const ts = require('typescript');
const { act, createElement } = require('react');
const { createRoot } = require('react-dom/client');
vi.unstubAllGlobals();

const ROWS = [
  { id: 1, name: 'ash' },
  { id: 2, name: 'birch' },
  { id: 3, name: 'cedar' },
];
/** The props that `App` gets, one set after another. */
const PROPS = [
  { items: ROWS, user: { name: 'Ada', address: { city: 'Bath' } }, mode: 'edit', busy: false },
  { items: ROWS.toReversed(), user: { name: 'Ada' }, mode: 'view', busy: false },
  { items: ROWS.slice(1), user: null, mode: 'view', busy: true },
  { items: [], user: { name: 'Bo', address: { city: 'York' } }, mode: 'edit', busy: false },
];

function load(text) {
  const compilerOptions = {
    jsx: ts.JsxEmit.ReactJSX,
    module: ts.ModuleKind.CommonJS,
    target: ts.ScriptTarget.ES2022,
  };
  const { outputText } = ts.transpileModule(text, { compilerOptions, fileName: 'app.tsx' });
  const exports = {};
  new Function('exports', 'require', outputText)(exports, require);
  return exports.App;
}

/**
 * What a user and the outside world see of the module's `App` in real React, while its props change and its buttons
 * are clicked: the page, which of its nodes are the ones from before, and the calls of the `log` prop, in order.
 */
export function traceOf(text, clicksPerRender = 3) {
  stubBrowser();
  onTestFinished(() => vi.unstubAllGlobals());
  const App = load(text);
  const container = window.document.createElement('div');
  const root = createRoot(container);
  const [trace, ages] = [[], new Map()];
  const log = (...values) => void trace.push(values.join(' '));
  const step = (action) => {
    act(action);
    const nodes = [...container.querySelectorAll('*')];
    for (const node of nodes) if (!ages.has(node)) ages.set(node, ages.size);
    trace.push(container.innerHTML, nodes.map((node) => ages.get(node)).join());
  };
  let clicks = 0;
  for (const props of [...PROPS, PROPS[0]]) {
    step(() => root.render(createElement(App, { ...props, log })));
    for (let count = 0; count < clicksPerRender; count++) {
      const buttons = container.querySelectorAll('button');
      step(() => buttons[clicks++ % buttons.length]?.click());
    }
  }
  step(() => root.unmount());
  return trace;
}

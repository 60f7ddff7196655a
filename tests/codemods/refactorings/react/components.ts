/** Parents and children that notice when an element is wrapped, remounted or evaluated at another time. */
export const PRELUDE = `import { Children, cloneElement, createContext, useCallback, useContext, useEffect, useLayoutEffect, useMemo, useRef, useState } from 'react';

const Tone = createContext('plain');
function Counter({ name, log }) {
  const [count, setCount] = useState(0);
  useEffect(() => {
    log('mount', name);
    return () => log('unmount', name);
  }, []);
  return <button onClick={() => setCount(count + 1)}>{name} {count} {useContext(Tone)}</button>;
}
function Frame({ children }) {
  return <div className="frame">{children}</div>;
}
function Marked({ children }) {
  return Children.map(children, (child) => (typeof child?.type === 'string' || typeof child?.type === 'function' ? cloneElement(child, { title: 'marked' }) : child));
}
function Fold({ children }) {
  const [open, setOpen] = useState(true);
  return <div><button onClick={() => setOpen(!open)}>fold</button>{open && children}</div>;
}
function useLogged(log, name, value) {
  useEffect(() => log('logged', name, value), [value]);
  return name + value;
}
`;

const indented = (lines) => lines.map((line) => `  ${line}`);

/** Writes one component at random, from the parts that real ones are made of and the ones that make moving code unsafe. */
class Writer {
  values = ['mode', 'items.length'];
  flags = ['busy', "mode === 'edit'", 'items.length > 2'];
  handlers = ["() => log('clicked')"];
  renderers = [];
  states = [];
  count = 0;

  constructor(seed) {
    this.state = seed * 7919 + 1;
  }

  below(bound) {
    this.state = (this.state * 48271) % 2147483647;
    return this.state % bound;
  }

  pick(list) {
    return list[this.below(list.length)];
  }

  /** Late entries are likelier, so that some are used once and can move along. */
  recent(list) {
    return this.pick(list.slice(-1 - this.below(list.length)));
  }

  stateLines() {
    const id = ++this.count;
    const [value, setter, handler] = [`level${id}`, `setLevel${id}`, `raise${id}`];
    const body = [`${setter}(${value} + 1);`, `log('${handler}', ${this.pick(this.values)});`];
    if (this.states.length > 0 && this.below(3) === 0) body.push(`${this.pick(this.states)}(0);`);
    const wrap = this.pick([
      [`const ${handler} = () => {`, '};'],
      [`function ${handler}() {`, '}'],
      [`const ${handler} = useCallback(() => {`, `}, [${value}]);`],
    ]);
    const between = this.below(3) === 0 ? this.statement() : [];
    this.values.push(value);
    this.flags.push(`${value} % 2 === 0`);
    this.handlers.push(handler);
    this.states.push(setter);
    return [`const [${value}, ${setter}] = useState(0);`, ...between, wrap[0], ...indented(body), wrap[1]];
  }

  statement() {
    const id = ++this.count;
    const value = this.recent(this.values);
    const declared = (name, ...lines) => (this.values.push(name), lines);
    return this.pick([
      () => this.stateLines(),
      () => this.stateLines(),
      () => [
        `${this.pick(['useEffect', 'useLayoutEffect'])}(() => {`,
        `  log('effect${id}', ${value});`,
        '  return () => {',
        `    log('cleanup${id}');`,
        '  };',
        this.pick([`}, [${value}]);`, `}, [${value}]);`, '}, []);', '});']),
      ],
      () => declared(`label${id}`, `const label${id} = \`\${${value}}!\`;`),
      () =>
        declared(
          `memo${id}`,
          `const memo${id} = useMemo(() => {`,
          `  return String(${value}).length;`,
          `}, [${value}]);`,
        ),
      () => declared(`logged${id}`, `const logged${id} = useLogged(log, 'n${id}', ${value});`),
      () => declared(`tone${id}`, `const tone${id} = useContext(Tone);`),
      () => declared(`table${id}[mode]`, `const table${id} = {`, "  edit: 'pen',", "  view: 'eye',", '};'),
      () => this.pick([() => this.stateLines(), () => this.impure(id, value)])(),
    ])();
  }

  impure(id, value) {
    const [name, ...lines] = this.pick([
      [`next${id}++`, `let next${id} = 0;`],
      [`seen${id}.push(${value})`, `const seen${id} = [`, '  1,', '  2,', '];'],
      [`last${id}.current`, `const last${id} = useRef(0);`, `last${id}.current = ${value};`],
      [`later${id}`, `let later${id} = 0;`, `if (busy) later${id} = 1;`],
    ]);
    this.values.push(name);
    return lines;
  }

  leaf() {
    return this.pick([
      () => [`<span>{${this.recent(this.values)}}</span>`],
      () => [`<button onClick={${this.recent(this.handlers)}}>go</button>`],
      () => [`<button onClick={${this.pick(this.handlers)}}>{${this.pick(this.values)}}</button>`],
      () => [`<Counter name="c${++this.count}" log={log} />`],
    ])();
  }

  element(depth, open = undefined) {
    const plain = ['div', 'div', 'section', 'div', ''];
    const others = ['Frame', 'Marked', 'Fold', 'Tone.Provider value="loud"', 'div key={mode}'];
    const tag = open ?? this.pick(this.below(3) === 0 ? others : plain);
    const children = Array.from({ length: 2 + this.below(2) }, () => this.child(depth - 1));
    const spaced = children.flatMap((lines, index) =>
      index > 0 && this.below(4) === 0 ? ['', ...lines] : lines,
    );
    return [`<${tag}>`, ...indented(spaced), `</${tag.split(' ')[0]}>`];
  }

  within(value, write) {
    this.values.push(value);
    const lines = write();
    this.values.pop();
    return lines;
  }

  child(depth) {
    if (depth <= 0) return this.leaf();
    const inner = (open) => indented(this.element(depth, open));
    const copy = (label) => [
      '<p className="pair">',
      `  <b>${label}</b>`,
      `  <i>{${this.pick(this.values)}}</i>`,
      '</p>',
    ];
    return this.pick([
      () => this.leaf(),
      () => this.element(depth),
      () => this.element(depth),
      () => [`{${this.recent(this.flags)} && (`, ...inner(), ')}'],
      () => [`{${this.pick(this.flags)} ? (`, ...inner(), ') : (', ...inner(), ')}'],
      () => ['{items.map((item) => (', ...this.within('item.name', () => inner('div key={item.id}')), '))}'],
      () => ['{user?.address && (', ...this.within('user.address.city', inner), ')}'],
      () => [...copy('One'), ...copy('Two')],
      () =>
        this.renderers.length > 0
          ? [`{${this.pick(this.renderers)}(${this.pick(this.values)})}`]
          : this.leaf(),
    ])();
  }

  renderer() {
    const name = `renderPart${++this.count}`;
    const guard = this.below(2) === 0 ? [`if (${this.pick(this.flags)}) return null;`] : [];
    const body = this.within('given', () => [...guard, 'return (', ...indented(this.element(2)), ');']);
    this.renderers.push(name);
    return [`const ${name} = (given) => {`, ...indented(body), '};'];
  }

  component() {
    const body = Array.from({ length: 3 + this.below(4) }, () => [
      ...this.statement(),
      ...(this.below(2) ? [''] : []),
    ]).flat();
    if (this.below(2) === 0) body.push(...this.renderer());
    if (this.below(3) === 0)
      body.push('if (busy) {', '  return (', ...indented(indented(this.element(2))), '  );', '}');
    body.push('return (', ...indented(this.element(3, 'div')), ');');
    return ['export function App({ items, user, mode, busy, log }) {', ...indented(body), '}', ''].join('\n');
  }
}

export function generatedComponent(seed) {
  return `${PRELUDE}\n${new Writer(seed).component().replace(/ +$/gm, '')}`;
}

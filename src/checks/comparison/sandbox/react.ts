import { isObject, isPlain, Markup } from './describe.js';
import { ELEMENT } from './values.js';

type Props = Record<string, unknown>;
type Callback = (...args: unknown[]) => unknown;
type Dependencies = readonly unknown[] | undefined;

interface Element {
  readonly $$typeof: symbol;
  readonly type: unknown;
  readonly key: unknown;
  readonly props: Props;
}

interface Cell {
  value?: unknown;
  setter?: Callback;
  dependencies?: Dependencies;
  cleanUp?: unknown;
}

export interface Stage {
  /** Whether a function is the compared code's own, and no stand-in. */
  isReal(component: unknown): boolean;
  /** The first value of the nth piece of state. */
  initialState(value: unknown, index: number): unknown;
  /** A call to a hook that is not simulated. */
  outsideHook(name: string, args: unknown[]): unknown;
}

const FRAGMENT = 'Fragment';
const MOST_PASSES = 12;

function isElement(value: unknown): value is Element {
  return (
    isObject(value) && isPlain(value) && Object.getOwnPropertyDescriptor(value, '$$typeof')?.value === ELEMENT
  );
}

function createElement(type: unknown, given: Props | null, ...children: unknown[]): Element {
  const { key = null, ...props } = given ?? {};
  if (children.length > 0) props.children = children.length === 1 ? children[0] : children;
  return { $$typeof: ELEMENT, type, key, props };
}

function isStale({ dependencies: old }: Cell, now: Dependencies): boolean {
  return !old || !now || now.some((value, index) => !Object.is(value, old[index]));
}

function joinText(nodes: readonly unknown[]): unknown[] {
  const joined: unknown[] = [];
  for (const node of nodes) {
    const last = joined.at(-1);
    if (typeof node === 'string' && typeof last === 'string') joined[joined.length - 1] = last + node;
    else joined.push(node);
  }
  return joined;
}

function childrenOf(children: unknown): unknown[] {
  return [children].flat(Infinity).filter((child) => child != null && typeof child !== 'boolean');
}

const STATELESS = {
  createElement,
  Fragment: FRAGMENT,
  StrictMode: FRAGMENT,
  Suspense: 'Suspense',
  isValidElement: isElement,
  cloneElement: ({ type, key, props }: Element, more: Props, ...children: unknown[]) =>
    createElement(type, { key, ...props, ...more }, ...children),
  Children: {
    toArray: childrenOf,
    count: (children: unknown) => childrenOf(children).length,
    map: (children: unknown, each: Callback) => childrenOf(children).map(each),
    forEach: (children: unknown, each: Callback) => childrenOf(children).forEach(each),
    only: (child: unknown) => child,
  },
  memo: (component: unknown) => component,
  forwardRef: (component: unknown) => component,
  createRef: () => ({ current: null }),
  createContext: () => ({ Provider: 'Context.Provider', Consumer: 'Context.Consumer' }),
  startTransition: (work: Callback) => void work(),
  useTransition: () => [false, (work: Callback) => void work()],
  useDeferredValue: (value: unknown) => value,
  useDebugValue: () => undefined,
  useId: () => ':id:',
};

/** Enough of React to compare what components show and do: state, effects, and expansion into plain markup. */
export class Renderer {
  isRendering = false;
  isDirty = false;
  /** The calls made so far in this pass, by key. */
  readonly callCounts = new Map<string, number>();
  private readonly instances = new Map<string, Cell[]>();
  private readonly rendered = new Set<string>();
  private current = { cells: [] as Cell[], next: 0 };
  private effects: (() => void)[] = [];
  private states = 0;
  private hooks: Record<string, unknown> | undefined;

  constructor(private readonly stage: Stage) {}

  get api(): Record<string, unknown> {
    return (this.hooks ??= this.createApi());
  }

  private createApi(): Record<string, unknown> {
    const useEffect = (effect: Callback, dependencies: Dependencies): void =>
      this.effect(effect, dependencies);
    return {
      ...STATELESS,
      useState: (first: unknown) =>
        this.state(
          () => (typeof first === 'function' ? first() : first),
          (state, next) => (typeof next === 'function' ? next(state) : next),
        ),
      useReducer: (reduce: Callback, first: unknown, init?: Callback) =>
        this.state(() => (init ? init(first) : first), reduce),
      useRef: (current: unknown) =>
        this.memo(() => ({ current: this.stage.initialState(current, -++this.states) }), []),
      useMemo: (make: Callback, dependencies: Dependencies) => this.memo(make, dependencies),
      useCallback: (callback: Callback, dependencies: Dependencies) =>
        this.memo(() => callback, dependencies),
      useEffect,
      useLayoutEffect: useEffect,
      useInsertionEffect: useEffect,
      useContext: () => this.stage.outsideHook('useContext', []),
      useSyncExternalStore: (_: unknown, snapshot: Callback) => snapshot(),
    };
  }

  /** Renders, and runs effects, until the state is at rest. */
  render(root: Callback): unknown {
    for (let pass = 1; ; pass++) {
      this.isDirty = false;
      this.rendered.clear();
      this.callCounts.clear();
      const output = this.rendering(() => this.within('', root));
      const result = isElement(output) ? this.expand(output, '') : output;
      this.unmount((path) => !this.rendered.has(path));
      for (const effect of this.effects.splice(0)) effect();
      if (!this.isDirty || pass === MOST_PASSES) return result;
    }
  }

  unmount(isGone: (path: string) => boolean): void {
    for (const [path, cells] of this.instances) {
      if (!isGone(path)) continue;
      this.instances.delete(path);
      for (const { cleanUp } of cells) if (typeof cleanUp === 'function') cleanUp();
    }
  }

  /** Undefined for anything but an element. */
  expand(value: unknown, path = 'loose'): unknown[] | undefined {
    return isElement(value) ? this.rendering(() => joinText(this.nodesOf(value, path))) : undefined;
  }

  private rendering<T>(work: () => T): T {
    const was = this.isRendering;
    this.isRendering = true;
    try {
      return work();
    } finally {
      this.isRendering = was;
    }
  }

  private nodesOf(node: unknown, path: string): unknown[] {
    if (Array.isArray(node))
      return node.flatMap((child, at) =>
        this.nodesOf(child, `${path}/${String((isElement(child) && child.key) || at)}`),
      );
    if (typeof node === 'number') return [String(node)];
    if (!isElement(node)) return childrenOf(node).filter((child) => child !== '');
    const { type, props } = node;
    if (type === FRAGMENT) return this.nodesOf(props.children, path);
    if (this.stage.isReal(type)) {
      const component = type as Callback;
      const inner = `${path}/${component.name}`;
      return this.nodesOf(
        this.within(inner, () => component(props, props.ref ?? null)),
        inner,
      );
    }
    const { children, ...attributes } = props;
    const expanded = Object.entries(attributes).map(([name, value]) => [
      name,
      this.expand(value, `${path}.${name}`) ?? value,
    ]);
    return [new Markup(type, Object.fromEntries(expanded), joinText(this.nodesOf(children, `${path}>`)))];
  }

  private within(path: string, render: Callback): unknown {
    const outer = this.current;
    const cells = this.instances.get(path) ?? [];
    this.instances.set(path, cells);
    this.rendered.add(path);
    this.current = { cells, next: 0 };
    try {
      return render();
    } finally {
      this.current = outer;
    }
  }

  private cell(): Cell {
    return (this.current.cells[this.current.next++] ??= {});
  }

  private state(first: Callback, reduce: Callback): unknown[] {
    const cell = this.cell();
    if (!cell.setter) {
      cell.value = this.stage.initialState(first(), ++this.states);
      cell.setter = (action) => {
        const next = reduce(cell.value, action);
        this.isDirty ||= !Object.is(next, cell.value);
        cell.value = next;
      };
    }
    return [cell.value, cell.setter];
  }

  private memo(make: Callback, dependencies: Dependencies): unknown {
    const cell = this.cell();
    if (isStale(cell, dependencies)) Object.assign(cell, { value: make(), dependencies });
    return cell.value;
  }

  private effect(effect: Callback, dependencies: Dependencies): void {
    const cell = this.cell();
    if (!isStale(cell, dependencies)) return;
    cell.dependencies = dependencies;
    this.effects.push(() => {
      if (typeof cell.cleanUp === 'function') cell.cleanUp();
      cell.cleanUp = effect();
    });
  }
}

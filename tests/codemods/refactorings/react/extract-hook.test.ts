import { expect, test } from 'vitest';
import { code } from '../../../support/codemod.js';
import { PRELUDE } from './components.js';
import { traceOf } from './rendering.js';
import { offerAt, offers } from './support.js';

const app = (statements, shown) => `${PRELUDE}
export function App({ items, user, mode, busy, log }) {
${statements.replace(/^(?=.)/gm, '  ')}
  return <button onClick={${shown[0]}}>{${shown.slice(1).join('}{')}}</button>;
}
`;

const selection = (between) => code`
  const [selectedId, setSelectedId] = useState(0);
  ${between}
  useEffect(() => {
    log('reset');
    setSelectedId(0);
  }, [items]);
  const selectNext = () => {
    setSelectedId(selectedId + 1);
  };
`;

function extracted(text, marker) {
  const changed = offerAt('hook', text, marker).apply();
  expect(traceOf(changed)).toEqual(traceOf(text));
  return changed;
}

test('state moves with what changes it, past statements of another concern', () => {
  const changed = extracted(
    app(selection('const tone = useContext(Tone);'), ['selectNext', 'selectedId', 'tone']),
    'const [selectedId',
  );
  expect(changed).toContain(
    '  const { selectedId, selectNext } = useSelectedId(items, log);\n  const tone = useContext(Tone);\n',
  );
});

test('effects keep their order: the call goes below an effect that came first', () => {
  const changed = extracted(
    app(selection("useEffect(() => log('first'), [items]);"), ['selectNext', 'selectedId']),
    'const [selectedId',
  );
  expect(changed).toContain("useEffect(() => log('first'), [items]);\n  const { selectedId, selectNext } =");
});

test('a cluster stays where an effect between its parts needs its state', () => {
  const text = app(selection("useEffect(() => log('first', selectedId), [items]);"), [
    'selectNext',
    'selectedId',
  ]);
  expect(offerAt('hook', text, 'const [selectedId').reason).toBe('hook-order');
});

test('a hook of unknown content is not passed by an effect', () => {
  const text = app(selection("const echo = useLogged(log, 'id', selectedId);"), [
    'selectNext',
    'selectedId',
    'echo',
  ]);
  expect(offerAt('hook', text, 'const [selectedId').reason).toBe('hook-order');
});

test('a ref that now comes from another function is listed as a dependency', () => {
  const statements = code`
    const frame = useRef(null);
    const [width, setWidth] = useState(0);
    useLayoutEffect(() => {
      setWidth(frame.current ?? items.length);
      log('measured');
      return () => log('released');
    }, [items]);
    useEffect(() => log(frame.current), []);
  `;
  const text = app(statements, ['() => (frame.current = 7)', 'width']);
  const changed = offers('hook', text)
    .find(({ name, apply }) => name === 'useAppWidth' && apply().includes('useAppWidth(items, log, frame)'))
    .apply();
  expect(changed).toContain('}, [frame, items]);');
  expect(traceOf(changed)).toEqual(traceOf(text));
});

test("the hook begins with the component's word to the compiler", () => {
  const text = app(`'use no memo';\n${selection('')}`, ['selectNext', 'selectedId']);
  expect(extracted(text, 'const [selectedId')).toContain(
    "function useSelectedId(items, log) {\n  'use no memo';\n",
  );
});

test.each([
  ['useSyncTitle', '// Sync title', 'document.title = mode;'],
  ['useResizeListener', '', "window.addEventListener('resize', log);"],
  [undefined, '', 'document.title = mode;'],
])('an effect is named %s', (name, comment, statement) => {
  const text = app(
    `${comment}\nuseEffect(() => {\n  if (busy) {\n    return;\n  }\n  ${statement}\n}, [mode]);`,
    ['log', 'mode'],
  );
  const offer = offerAt('hook', text, 'useEffect(() => {\n'.trim());
  expect(offer.confidence >= 0.7 ? offer.name : undefined).toBe(name);
});

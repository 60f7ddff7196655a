import { describe, expect, test } from 'vitest';
import { CONFIDENCE } from '../../../../codemods/engine/naming/confidence.js';
import { proposeFixes } from '../../../../codemods/refactorings/index.js';
import { detectSmells } from '../../../../codemods/smells/detect.js';
import { code, contextFor, limits, parsed } from '../../../support/codemod.js';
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

test.each([
  ['only reads a context', 'const useTone = () => useContext(Tone);', undefined],
  [
    'calls one that does',
    'const useRaw = () => useContext(Tone);\nconst useTone = () => useRaw() + useRaw();',
    undefined,
  ],
  ['calls one with an effect', "const useTone = () => useLogged(() => {}, 'tone', 1);", 'hook-order'],
  ['writes while rendering', 'let seen;\nconst useTone = () => (seen = useContext(Tone));', 'hook-order'],
  [
    'calls a hook under another name',
    'const run = useEffect;\nconst useTone = () => run(() => {});',
    'hook-order',
  ],
])('an effect passes a hook of the project that %s: %s', (_, definition, reason) => {
  const between = 'const tone = useTone(selectedId);';
  const text = app(selection(between), ['selectNext', 'selectedId', 'tone']).replace(
    'export function',
    `${definition}\n$&`,
  );
  expect(offerAt('hook', text, 'const [selectedId').reason).toBe(reason);
});

test.each([
  ['useContext(Tone)', undefined],
  ["useLogged(() => {}, 'theme', 1)", 'hook-order'],
])('a name such as `useTheme` counts for less than its definition: %s', (value, reason) => {
  const text = app(selection('const tone = useTheme(selectedId);'), ['selectNext', 'selectedId', 'tone']);
  const defined = text.replace('export function', `const useTheme = () => ${value};\n$&`);
  expect(offerAt('hook', defined, 'const [selectedId').reason).toBe(reason);
});

test.each([
  [
    'calls what is not in sight',
    'const useTicket = (name) => useState(() => take(name))[0];',
    (name) => `'${name}'`,
  ],
  [
    'is given a function that does',
    'const useTicket = (make) => useState(make)[0];',
    (name) => `() => take('${name}')`,
  ],
])('two calls of a hook that %s keep their order', (_, definition, argument) => {
  const statements = code`
    const [selectedId, setSelectedId] = useState(0);
    const first = useTicket(${argument('first')}, selectedId);
    const second = useTicket(${argument('second')}, setSelectedId);
    useEffect(() => {
      log(second);
      setSelectedId(0);
    }, [items, second]);
    const selectNext = () => {
      setSelectedId(selectedId + second);
    };
  `;
  const text = app(statements, ['selectNext', 'selectedId', 'first']).replace(
    'export function',
    `const queue = [];\nconst take = queue.push.bind(queue);\n${definition}\n$&`,
  );
  const changed = offers('hook', text).flatMap(({ apply }) => apply?.() ?? []);
  for (const each of changed) expect(traceOf(each)).toEqual(traceOf(text));
  expect(offerAt('hook', text, 'const [selectedId').reason).toBe('hook-order');
});

describe('a handler with the hook that it calls', () => {
  const deletion = (head, shown = 'mode') =>
    offerAt(
      'hook',
      `import { useConfirm, useDeleteOrderLazy, useTracking } from 'shop';\n${app(
        code`
          ${head}
          const { mutate } = useDeleteOrderLazy(user.id);
          const handleDelete = async () => {
            if (!(await confirm('Delete?'))) {
              return;
            }
            await mutate();
            log('deleted');
            log('done');
            log('really');
          };`,
        ['handleDelete', shown],
      )}`,
      head.includes('Tracking') ? 'useDeleteOrderLazy(' : 'useConfirm(',
    );

  test('is ready, and named after its deed', () => {
    expect(deletion('const confirm = useConfirm();')).toMatchObject({
      name: 'useDeleteOrder',
      isReady: true,
    });
  });

  test.each([
    ['useToast', true],
    ['useOrderSync', false],
  ])('has no job of its own with `%s`: %s', (hook, isStateless) => {
    const statements = code`
      const { tell } = ${hook}();
      const saveOrder = async () => {
        await patch(mode);
        log('saved');
        log('done');
        log('really');
        tell('Saved');
      };`;
    const text = `import { ${hook}, patch } from 'shop';\n${app(statements, ['saveOrder', 'mode'])}`;
    expect(offerAt('hook', text, `${hook}(`).traits['stateless-hook']).toBe(isStateless);
  });

  test('waits where another hook is called only to hand it its result', () => {
    const head = 'const confirm = useConfirm();\nconst visits = useTracking();';
    expect(deletion(head, 'visits').traits['forwarded-hook']).toBe(true);
    expect(deletion(head, 'visits + confirm.name').traits['forwarded-hook']).toBe(false);
  });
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
  [undefined, '// Runs after each mode change', 'document.title = mode;'],
])('an effect is named %s', (name, comment, statement) => {
  const text = app(
    `${comment}\nuseEffect(() => {\n  if (busy) {\n    return;\n  }\n  ${statement}\n}, [mode]);`,
    ['log', 'mode'],
  );
  const offer = offerAt('hook', text, 'useEffect(() => {\n'.trim());
  expect(offer.confidence >= CONFIDENCE.customary ? offer.name : undefined).toBe(name);
});

test('a hook is given the props that it reads, and no pure helper or translator', () => {
  const text = code`
    import { useEffect, useState } from 'react';
    import { useTranslation } from 'react-i18next';

    export function Clock(props) {
      const { t } = useTranslation();
      const pad = (value) => String(value).padStart(2, '0');
      const [timeText, setTimeText] = useState('');
      useEffect(() => {
        setTimeText(t('time', { hour: pad(props.hour) }));
        props.onTick(props.hour);
        return () => setTimeText('');
      }, [props.hour, props.onTick, t]);
      return <time title={t('clock')}>{timeText}:{pad(props.minute)}</time>;
    }`;
  expect(offerAt('hook', text, 'const [timeText').apply()).toMatchInlineSnapshot(`
    "import { useEffect, useState } from 'react';
    import { useTranslation } from 'react-i18next';

    const pad = (value) => String(value).padStart(2, '0');

    function useTimeText(hour, onTick) {
      const { t } = useTranslation();
      const [timeText, setTimeText] = useState('');
      useEffect(() => {
        setTimeText(t('time', { hour: pad(hour) }));
        onTick(hour);
        return () => setTimeText('');
      }, [hour, onTick, t]);

      return timeText;
    }

    export function Clock(props) {
      const { t } = useTranslation();
      const timeText = useTimeText(props.hour, props.onTick);
      return <time title={t('clock')}>{timeText}:{pad(props.minute)}</time>;
    }
    "
  `);
});

test('a hook takes its ref along, though the markup uses it too', () => {
  const statements = code`
    const frame = useRef(null);
    const [height, setHeight] = useState(0);
    useEffect(() => {
      if (!busy) {
        return;
      }
      setHeight(frame.current ?? 1);
    }, [busy]);
  `;
  const text = app(statements, ['() => (frame.current = 7)', 'height']);
  expect(extracted(text, 'const frame')).toContain('const { frame, height } = useAppHeight(busy);');
});

test('the call does not take the place of a function that stands above one of its inputs', () => {
  const statements = code`
    const [level, setLevel] = useState(0);
    function raise() {
      log('raised');
      setLevel(level + step);
      log('done');
    }
    const step = items.length + useLogged(log, 'step', 1).length;
  `;
  const text = app(statements, ['raise', 'level', 'step']);
  for (const { apply } of offers('hook', text)) expect(traceOf(apply?.() ?? text)).toEqual(traceOf(text));
});

test.each([
  ['where the call goes', ''],
  ['further up', "useEffect(() => log('first'), [items]);"],
])('a heading over several statements stays, %s', (_, between) => {
  const statements = `// State\n${selection(`const [label] = useState('a');\n${between}`)}`;
  const [hook, holder] = extracted(
    app(statements, ['selectNext', 'selectedId', 'label']),
    'const [selectedId',
  ).split('export function App');
  expect(hook).not.toContain('// State');
  expect(holder).toMatch(/\/\/ State\n {2}const (\[label\]|\{ selectedId)/);
});

test('a heading goes with the last of its statements', () => {
  const statements = `const [label] = useState('a');\n\n// State\n${selection('')}`;
  const [hook, holder] = extracted(
    app(statements, ['selectNext', 'selectedId', 'label']),
    'const [selectedId',
  ).split('export function App');
  expect(hook).toContain('// State');
  expect(holder).not.toContain('// State');
});

test('where the names of all hooks are too many to trust, the longest still goes', () => {
  const effect = ([event, work]) =>
    `// Log ${event} events\nuseEffect(() => {\n  window.addEventListener('${event}', log);\n${work}}, []);`;
  const effects = Object.entries({
    resize: '  log(mode);\n'.repeat(24),
    online: '  log();\n'.repeat(8),
    storage: '  log([mode]);\n'.repeat(8),
    offline: '  log(1, 2);\n'.repeat(8),
  }).map(effect);
  const text = app(effects.join('\n\n'), ['log', 'mode']);
  const thresholds = limits({ long_method: { lines: 40 } });
  const [finding] = detectSmells(parsed('app.jsx', text), thresholds);
  const [fix] = proposeFixes(finding, contextFor({ 'app.jsx': text }, thresholds));
  expect(fix.concerns).toEqual([]);
  expect(fix.names.map(({ name }) => name)).toContain('useLogResizeEvents');
  expect(fix.names.length).toBeLessThan(effects.length);
});

test('a hook that leaves its component too long waits', () => {
  const effect = `// Log resize events\nuseEffect(() => {\n${'  log(mode);\n'.repeat(34)}}, []);`;
  const readyBeside = (lines) => {
    const text = app(`${effect}\n${'log(busy);\n'.repeat(lines)}`, ['log', 'mode']);
    const thresholds = limits({ long_method: { lines: 38 } });
    const [finding] = detectSmells(parsed('app.jsx', text), thresholds);
    const snapshot = { ...contextFor({ 'app.jsx': text }, thresholds), readyOnly: true };
    return [...proposeFixes(finding, snapshot)].map(({ pattern }) => pattern);
  };
  expect(readyBeside(10)).toContain('extract_hook');
  expect(readyBeside(35)).toEqual([]);
});

test('a hook is not named after its state where its effect does other work', () => {
  const hook = (work) =>
    offerAt(
      'hook',
      app(
        `const [unreadCount, setUnreadCount] = useState(0);\nuseEffect(() => {\n  const count = items.length;\n  setUnreadCount(count);\n  ${work}\n}, [items]);`,
        ['log', 'unreadCount'],
      ),
      'unreadCount',
    );
  expect(hook('setUnreadCount(count + 1);').confidence).toBeGreaterThanOrEqual(0.7);
  expect(hook('showToast(count);').confidence).toBeLessThan(0.7);
});

test.each([
  [
    'read through a function',
    "const [count, setCount] = useState(0);\nconst label = getLabel();\nconst limit = items.length * 2;\nuseEffect(() => {\n  log(limit);\n  log('set');\n  setCount(limit);\n}, [limit]);\nfunction getLabel() {\n  return 'n' + count;\n}",
    ['log', 'label', 'limit', 'count'],
  ],
  [
    'given a function that reads a later constant',
    "const getTotal = () => items.length * rate;\nconst [count, setCount] = useState(0);\nconst rate = busy ? 1 : 2;\nconst [total, setTotal] = useState(getTotal());\nuseEffect(() => {\n  log('set');\n  setCount(1);\n  setTotal(0);\n}, []);",
    ['log', 'count', 'total', 'rate', 'getTotal()'],
  ],
])('state that is %s is there in time', (_, statements, shown) => {
  const text = app(statements, shown);
  const outcomes = offers('hook', text);
  expect(outcomes).not.toEqual([]);
  for (const offer of outcomes.filter(({ reason }) => !reason))
    expect(traceOf(offer.apply())).toEqual(traceOf(text));
});

test("Solid's props are read late, and its compiler assigns a ref", () => {
  const offer = (statement) =>
    offerAt(
      'hook',
      code`
        import { createSignal } from 'solid-js';
        export function App(props) {
          let field;
          const label = useLabel(() => {
            ${statement}
            log(1);
            log(2);
            return props.name;
          });
          return <input ref={field} title={label()} />;
        }`,
      'const label',
    );
  expect(offer('log(0);').apply()).toContain('(props);');
  expect(offer('field.focus();').reason).toBe('unsettled-value');
});

test('fake timers are no hook', () => {
  const text = code`
    test('ticks', () => {
      const clock = sinon.useFakeTimers({
        now: 1,
        toFake: ['Date'],
        shouldAdvanceTime: false,
      });
      const start = getTime();
      const tick = () => clock.tick(start);
      expect(tick()).toBe(start);
    });`;
  expect(offers('hook', text)).toEqual([]);
});

test('a setter that joins a dependency list keeps its name', () => {
  const text = app(
    code`
      const [open, handleOpen] = useState(false);
      const close = () => handleOpen(false);
      useEffect(() => {
        log('mode', mode);
        log('opening');
        log('now');
        handleOpen(true);
      }, [mode]);`,
    ['close', 'String(open)'],
  );
  const offer = offers('hook', text).find(({ start }) => start.includes('useEffect'));
  expect(traceOf(offer.apply())).toEqual(traceOf(text));
});

test('a hook that would take the component’s imperative handle waits', () => {
  const isReadyWith = (line) => {
    const text = app(selection(line), ['selectNext', 'selectedId']);
    const [offer] = offers('hook', text).filter(({ apply }) => apply);
    return [offer.apply().split('function App')[0].includes(line), offer.isReady];
  };
  expect(isReadyWith('useDebugValue(selectedId);')).toEqual([true, true]);
  expect(isReadyWith('useImperativeHandle(log, () => ({ selectedId }));')).toEqual([true, false]);
});

test.each([
  ['getCurrent(latest)', 'latest.current = items;', false],
  ['useSelector(() => latest.current)', 'latest.current = items;', false],
  ['seen.size', 'latest.current.add(items);', false],
  ['items.length', 'latest.current = items;', true],
  ['useCallback(() => latest.current, [latest])', 'latest.current = items;', true],
])('`%s` may go ahead of `%s`: %s', (read, write, passes) => {
  const statements = code`
    const latest = useRef(new Set());
    const seen = latest.current;
    const [selectedId, setSelectedId] = useState(0);
    ${write}
    const shown = ${read};
    const selectNext = () => {
      setSelectedId(selectedId + 1);
      log(shown);
    };
  `;
  const texts = offers('hook', app(statements, ['selectNext', 'seen', 'latest'])).map((each) =>
    each.apply?.(),
  );
  const goesAhead = (text = '') =>
    /= use\w+\(.*\);\s+latest\.current(?: =|\.add)/.test(text.replace(/.*useState.*/g, '-'));
  expect(texts.some(goesAhead)).toBe(passes);
});

test('a hook is not named after state that only tells how its work went', () => {
  const confidenceOf = (state, setter) =>
    offerAt(
      'hook',
      app(
        `const [${state}, ${setter}] = useState();\nconst join = () => {\n  log('joining');\n  ${setter}(user.join());\n  log('joined');\n};`,
        ['join', state],
      ),
      `const [${state}`,
    ).confidence;
  expect(confidenceOf('joinTicket', 'setJoinTicket')).toBe(CONFIDENCE.evident);
  expect(confidenceOf('joinError', 'setJoinError')).toBeLessThan(CONFIDENCE.evident);
});

test('a hook is named after its state only where it gives that state', () => {
  const statements = code`
    const [draftNote, setDraftNote] = useState('');
    const handleType = () => setDraftNote(user.name);
    const handleSendNote = () => {
      log('sending');
      log(draftNote);
    };
  `;
  const isTrusted = (...shown) => {
    const { name, confidence } = offerAt('hook', app(statements, shown), 'const [draftNote');
    return name === 'useDraftNote' && confidence >= CONFIDENCE.customary;
  };
  expect(isTrusted('handleType', 'handleSendNote.length', 'draftNote')).toBe(true);
  expect(isTrusted('handleType', 'handleSendNote.length')).toBe(false);
});

test('a hook that says whether to show something keeps that word', () => {
  const statements = code`
    const [showSidePanel, setShowSidePanel] = useState(false);
    useEffect(() => {
      const hasItems = items.length > 0;
      if (hasItems && !showSidePanel) {
        setShowSidePanel(true);
      } else if (!hasItems) {
        setShowSidePanel(false);
      }
    }, [items, showSidePanel]);
  `;
  const { name } = offerAt('hook', app(statements, ['log', 'showSidePanel']), 'const [showSidePanel');
  expect(name).toBe('useShowSidePanel');
});

test('a hook waits that would only choose what to pass to another', () => {
  const choice = ['busy', 'user', 'mode', 'items', 'log'].map((name) => `${name}\n? '${name}'\n: `).join('');
  const isTrivial = (argument) => {
    const text = app(`const label = useStore(\n${argument}\n);`, ['log', 'label']);
    return offerAt('hook', text, 'const label').traits.trivial;
  };
  expect([`${choice}''`, `() => ${choice}''`].map(isTrivial)).toEqual([true, false]);
});

test('a hook waits whose result the component goes on to fill', () => {
  const statements = (use) => code`
    const tone = useContext(Tone);
    const labels = [
      tone,
      'first',
      'second',
      'third',
    ];
    useEffect(() => log(mode), [mode]);
    ${use}
  `;
  const isHalfBuilt = (use) =>
    offers('hook', app(statements(use), ['log', 'labels'])).some(({ traits }) => traits?.['half-built']);
  expect(['if (busy) labels.push(mode);', 'if (busy) log(labels);'].map(isHalfBuilt)).toEqual([true, false]);
});

test('a hook waits that is handed what it could select for itself', () => {
  const statements = (argument) => code`
    const tone = useContext(${argument});
    useEffect(() => log(mode), [mode]);
    const [height, setHeight] = useState(0);
    useEffect(() => {
      if (!busy) {
        return;
      }
      setHeight(tone.length);
    }, [busy, tone]);
  `;
  const isForwarded = (argument) =>
    offers('hook', app(statements(argument).replace('useContext', 'useLogged'), ['log', 'height'])).some(
      ({ traits }) => traits?.['forwarded-hook'],
    );
  expect(['Tone', 'user'].map(isForwarded)).toEqual([true, false]);
});

test.each([
  [
    'a setter from another hook',
    'const [draft, setDraft] = useLogged(log);',
    'setDraft(draft)',
    'log(draft)',
  ],
  ['a ref from another hook', 'const [fieldRef, draft] = useLogged(log);', 'log(fieldRef)', 'log(draft)'],
  ['state that only it reads', 'const [tick, draft] = useState(0);', 'log(tick)', 'log(mode)'],
])('a hook waits that would borrow %s', (_, declaration, cause, cure) => {
  const statements = (use) => code`
    ${declaration}
    useEffect(() => log(draft), [mode]);
    const [height, setHeight] = useState(0);
    useEffect(() => {
      if (!busy) {
        return;
      }
      setHeight(1);
      ${use};
    }, [busy]);
  `;
  const borrows = (use) =>
    offers('hook', app(statements(use), ['log', 'height'])).some(
      ({ traits }) => traits?.['state-left-behind'],
    );
  expect([cause, cure].map(borrows)).toEqual([true, false]);
});

test.each([
  ['pageIndex', 'visible', false],
  ['pageIndex', 'loading', true],
  ['saveInProgress', 'loading', false],
])('a hook that gives %s and %s is named for the first: %s', (first, second, isNamed) => {
  const statements = code`
    const [${first}, setFirst] = useState(0);
    const [${second}, setSecond] = useState(true);
    const run = () => setFirst(2);
    useEffect(() => {
      if (!busy) {
        return;
      }
      setFirst(1);
      setSecond(false);
    }, [busy]);
  `.replace(first === 'pageIndex' ? /.*const run.*\n/ : '', '');
  const used = ['log', first, second, ...(first === 'pageIndex' ? [] : ['run'])];
  expect(offerAt('hook', app(statements, used), `const [${first}`).confidence >= 0.7).toBe(isNamed);
});

test.each([
  ['handleSubmit', '', false],
  ['handleSubmitOrder', '', true],
  ['handleSubmitOrder', 'useEffect(() => setError(null), [mode]);', false],
])('a hook is named after %s, beside "%s": %s', (handler, effect, isNamed) => {
  const statements = code`
    const [error, setError] = useState(null);
    ${effect}
    const ${handler} = () => {
      if (busy) {
        return;
      }
      setError(user);
    };
  `;
  const text = app(statements, [handler, 'error']).replace('function App', 'function AccountDialog');
  expect(offerAt('hook', text, 'const [error').confidence >= 0.7).toBe(isNamed);
});

test.each([
  [
    'an effect fills a form too',
    'useEffect(() => {\n  if (busy) {\n    setMaxAmount(1);\n    user.setValues(mode);\n  }\n}, [busy]);',
    'user.setValues',
    'setMaxAmount',
    [],
  ],
  [
    'a function starts other work',
    'const start = async () => {\n  if (busy) {\n    return;\n  }\n  setMaxAmount(user);\n};',
    'async ',
    '',
    ['start'],
  ],
])('a hook is not named for its state where %s', (_, work, cause, cure, shown) => {
  const isNamed = (text) =>
    offerAt(
      'hook',
      app(`const [maxAmount, setMaxAmount] = useState(0);\n${text}`, ['log', 'maxAmount', ...shown]),
      'const [maxAmount',
    ).confidence >= 0.7;
  expect([work, work.replace(cause, cure)].map(isNamed)).toEqual([false, true]);
});

test('a hook for a handler waits that would be handed every prop', () => {
  const text = app(
    'const [error, setError] = useState();\nconst save = () => {\n  if (busy) {\n    return;\n  }\n  setError(user);\n};\nconst a = 1;',
    ['save', 'error', 'a'],
  );
  const goesOn = (props) =>
    offerAt('hook', text.replace('items, user, mode, busy, log', props), 'const [error').traits.continuation;
  expect(['user, busy', 'user, busy, mode'].map(goesOn)).toEqual([true, false]);
});

test.each([
  ["import React from 'react';", 'React.useCallback', true],
  ["const React = require('react');", 'React.useCallback', true],
  ["const { useCallback } = require('react');", 'useCallback', true],
  ["const { useCallback } = require('shop');", 'useCallback', false],
])('after %s, %s is known as React’s own: %s', (head, hook, isOwn) => {
  const text = `${head}\nfunction App({ mode }) {\n  const pick = ${hook}(() => {\n${'    mode.a();\n'.repeat(9)}  }, [mode]);\n  return <a onClick={pick} />;\n}\n`;
  expect(offerAt('hook', text, 'const pick').traits).toMatchObject({
    trivial: isOwn,
    'stateless-hook': true,
  });
});

test('a hook around one getter has no state, whichever hook the getter reads', () => {
  const isStateless = (name) => {
    const text = `${PRELUDE}\nfunction App({ mode }) {\n  const routes = useRoutes();\n  const ${name} = () => {\n${'    routes.a(mode);\n'.repeat(9)}  };\n  return <a onClick={${name}} />;\n}\n`;
    return offerAt('hook', text, 'const routes').traits['stateless-hook'];
  };
  expect(['getLoginRoute', 'openLoginRoute'].map(isStateless)).toEqual([true, false]);
});

test.each([
  ['', 'setHeight(mode);', false],
  ['', 'setHeight(mode + user);', true],
  ['// Track frame height\n', 'setHeight(mode + user);', false],
])('a hook under %j that does %s waits: %s', (comment, statement, waits) => {
  const statements = `${comment}const [height, setHeight] = useState(0);\nuseEffect(() => {\n  if (busy) {\n    ${statement}\n  }\n});`;
  expect(offerAt('hook', app(statements, ['log', 'height']), 'const [height').traits['tied-hook']).toBe(
    waits,
  );
});

test('a hook waits that would only wrap another which is named for its job', () => {
  const options = ['busy', 'user', 'mode', 'items'].map((name) => `${name}: () => {\nlog(1);\n},\n`).join('');
  const isTrivial = (hook) =>
    offerAt('hook', app(`const save = ${hook}({\n${options}});`, ['save', 'mode']), 'const save').traits
      .trivial;
  expect(['useSaveOrder', 'useMutation'].map(isTrivial)).toEqual([true, false]);
});

test('a hook waits that would take one of a pair of functions, and leave the other to call it', () => {
  const leavesTwin = (name) => {
    const statements = code`
      const [page, setRawPage] = useState(0);
      const last = useRef(9);
      function setPage(next) {
        if (next === page) return;
        setRawPage(next);
      }
      function previousPage() {
        setPage(0);
      }
      function ${name}() {
        setPage(last.current);
      }
    `;
    const text = app(statements, ['previousPage', `${name}.length`, 'page', 'last.current']);
    return offers('hook', text).some(({ traits }) => traits?.['twin-left']);
  };
  expect(['nextPage', 'skipAll'].map(leavesTwin)).toEqual([true, false]);
});

test('a hook that gives a value drops the `update` of its comment', () => {
  const statements = code`
    const [size, setSize] = useState(0);
    // Update slider position
    useEffect(() => {
      const slider = items.indexOf(mode);
      if (slider !== -1) {
        setSize(slider);
      }
    }, [items, mode]);`;
  expect(offerAt('hook', app(statements, ['log', 'size']), 'const [size').name).toBe('useSliderPosition');
});

test('a result whose type names an input keeps its declaration', () => {
  const text = code`
    import { useCallback, useState } from 'react';
    export function Shelf() {
      const handleSelection: (id: number) => void = useSelection();
      const [, setPicking] = useState(false);
      const handlePick: typeof handleSelection = useCallback(
        (id) => {
          setPicking(true);
          handleSelection(id);
        },
        [handleSelection],
      );
      return <Rows onPick={handlePick} onAll={handleSelection} />;
    }
  `;
  const changed = offerAt('hook', text, 'const [, setPicking]', { path: 'shelf.tsx' }).apply();
  expect(changed).toContain('const handlePick: typeof onSelection = useCallback(');
  expect(changed).toContain('return handlePick;');
});

import { describe, expect, it } from 'vitest';
import { typesFor } from '../../../support/cases.js';
import { code } from '../../../support/codemod.js';
import { merged, propose } from './support.js';

const best = (name, type, score, extra = '') => code`
  export function ${name}(entries: ${type}[]${extra}): ${type} | undefined {
    let best: ${type} | undefined;
    for (const entry of entries) {
      if (entry.hidden || entry.id.startsWith('_')) {
        continue;
      }
      if (best === undefined || entry.${score} > best.${score}) {
        best = entry;
      }
    }
    return best;
  }
`;
const record = (name, member, prefix = 'export ') =>
  `${prefix}interface ${name} {\n  id: string;\n  hidden?: boolean;\n  ${member}: number;\n}\n\n`;
const CALLS = ['findPlayer', 'findTeam'].map(
  (name) => `m.${name}([{ id: 'a', points: 1, wins: 3 }, { id: 'b', points: 2, wins: 1 }])`,
);

it('constrains a type parameter by what the helper uses, where each file keeps its type to itself', () => {
  const files = {
    'players.ts': record('Row', 'points', '') + best('findPlayer', 'Row', 'points'),
    'teams.ts': record('Row', 'points: number;\n  wins', '') + best('findTeam', 'Row', 'points'),
  };
  expect(merged(files, CALLS, { as: 'findEntry' })).toMatchInlineSnapshot(`
    "--- find-entry.ts
    export function findEntry<T extends { hidden?: boolean; id: string; points: number }>(
      entries: T[],
    ): T | undefined {
      let best: T | undefined;
      for (const entry of entries) {
        if (entry.hidden || entry.id.startsWith('_')) {
          continue;
        }
        if (best === undefined || entry.points > best.points) {
          best = entry;
        }
      }
      return best;
    }
    --- players.ts
    import { findEntry } from './find-entry.js';

    interface Row {
      id: string;
      hidden?: boolean;
      points: number;
    }

    export function findPlayer(entries: Row[]): Row | undefined {
      return findEntry(entries);
    }
    --- teams.ts
    import { findEntry } from './find-entry.js';

    interface Row {
      id: string;
      hidden?: boolean;
      points: number;
      wins: number;
    }

    export function findTeam(entries: Row[]): Row | undefined {
      return findEntry(entries);
    }
    "
  `);
});

it('reads another property of another type', () => {
  const types = record('Player', 'points') + record('Team', 'wins');
  const text = `${types}${best('findPlayer', 'Player', 'points')}\n${best('findTeam', 'Team', 'wins')}`;
  expect(merged({ 'a.ts': text }, CALLS, { as: 'findEntry' }).slice(types.length)).toMatchInlineSnapshot(`
    "function findEntry<T extends { hidden?: boolean; id: string }>(
      entries: T[],
      matches: (entry: T, best: T) => boolean,
    ): T | undefined {
      let best: T | undefined;
      for (const entry of entries) {
        if (entry.hidden || entry.id.startsWith('_')) {
          continue;
        }
        if (best === undefined || matches(entry, best)) {
          best = entry;
        }
      }
      return best;
    }

    export function findPlayer(entries: Player[]): Player | undefined {
      return findEntry(entries, (entry, best) => entry.points > best.points);
    }

    export function findTeam(entries: Team[]): Team | undefined {
      return findEntry(entries, (entry, best) => entry.wins > best.wins);
    }
    "
  `);
});

it('keeps type parameters that the copies name differently', () => {
  const bound = (type) => `<${type} extends { id: string; hidden?: boolean; points: number; wins: number }>`;
  const text = `${best(`findPlayer${bound('P')}`, 'P', 'points')}\n${best(`findTeam${bound('Q')}`, 'Q', 'wins')}`;
  expect(merged({ 'a.ts': text }, CALLS, { as: 'findEntry' })).toMatchInlineSnapshot(`
    "function findEntry<P extends { id: string; hidden?: boolean; points: number; wins: number }>(
      entries: P[],
      key: 'points' | 'wins',
    ): P | undefined {
      let best: P | undefined;
      for (const entry of entries) {
        if (entry.hidden || entry.id.startsWith('_')) {
          continue;
        }
        if (best === undefined || entry[key] > best[key]) {
          best = entry;
        }
      }
      return best;
    }

    export function findPlayer<P extends { id: string; hidden?: boolean; points: number; wins: number }>(entries: P[]): P | undefined {
      return findEntry(entries, 'points');
    }

    export function findTeam<Q extends { id: string; hidden?: boolean; points: number; wins: number }>(entries: Q[]): Q | undefined {
      return findEntry(entries, 'wins');
    }
    "
  `);
});

it('narrows a literal parameter where a wide one would not do, and passes members of an enum', () => {
  const types =
    "enum Level {\n  Low,\n  High,\n}\ninterface Notice {\n  kind: 'mail' | 'text';\n  level: Level;\n  to: string;\n}\n\n";
  const send = (name, kind, level) => code`
    export function ${name}(addresses: string[], outbox: Notice[]): number {
      for (const address of addresses) {
        const to = address.trim().toLowerCase();
        if (to !== '' && !outbox.some((notice) => notice.to === to)) {
          outbox.push({ kind: '${kind}', level: Level.${level}, to });
        }
      }
      return outbox.length;
    }
  `;
  const text = `${types}${send('queueMail', 'mail', 'Low')}\n${send('queueText', 'text', 'High')}`;
  const calls = ['{ const box = []; m.queueMail(["A"], box); m.queueText(["b"], box); return box; }'];
  expect(merged({ 'a.ts': text }, calls).slice(types.length)).toMatchInlineSnapshot(`
    "function queueAddresses(
      addresses: string[],
      outbox: Notice[],
      kind: 'mail' | 'text',
      level: Level,
    ): number {
      for (const address of addresses) {
        const to = address.trim().toLowerCase();
        if (to !== '' && !outbox.some((notice) => notice.to === to)) {
          outbox.push({ kind, level, to });
        }
      }
      return outbox.length;
    }

    export function queueMail(addresses: string[], outbox: Notice[]): number {
      return queueAddresses(addresses, outbox, 'mail', Level.Low);
    }

    export function queueText(addresses: string[], outbox: Notice[]): number {
      return queueAddresses(addresses, outbox, 'text', Level.High);
    }
    "
  `);
});

it('passes private fields of two classes, and a callback for those that change', () => {
  const limiter = (name) => code`
    export class ${name} {
      private readonly hits: number[] = [];
      private limit = 1;

      constructor(private readonly span: number) {}

      ${name === 'Login' ? 'relax(): void {\n        this.limit += 1;\n      }' : 'get size(): number {\n        return this.hits.length;\n      }'}

      allow(now: number): boolean {
        while (this.hits.length > 0 && this.hits[0] <= now - this.span) {
          this.hits.shift();
        }
        if (this.hits.length >= this.limit) {
          return false;
        }
        this.hits.push(now);
        return true;
      }
    }
  `;
  const calls = ['Login', 'Upload'].map(
    (name) => `{ const a = new m.${name}(5); return [1, 2, 9].map((n) => a.allow(n)); }`,
  );
  expect(merged({ 'login.ts': limiter('Login'), 'upload.ts': limiter('Upload') }, calls, { as: 'allowNow' }))
    .toMatchInlineSnapshot(`
    "--- allow-now.ts
    export function allowNow(now: number, hits: number[], span: number, getLimit: () => number): boolean {
      while (hits.length > 0 && hits[0] <= now - span) {
        hits.shift();
      }
      if (hits.length >= getLimit()) {
        return false;
      }
      hits.push(now);
      return true;
    }
    --- login.ts
    import { allowNow } from './allow-now.js';

    export class Login {
      private readonly hits: number[] = [];
      private limit = 1;

      constructor(private readonly span: number) {}

      relax(): void {
        this.limit += 1;
      }

      allow(now: number): boolean {
        return allowNow(now, this.hits, this.span, () => this.limit);
      }
    }
    --- upload.ts
    import { allowNow } from './allow-now.js';

    export class Upload {
      private readonly hits: number[] = [];
      private limit = 1;

      constructor(private readonly span: number) {}

      get size(): number {
        return this.hits.length;
      }

      allow(now: number): boolean {
        return allowNow(now, this.hits, this.span, () => this.limit);
      }
    }
    "
  `);
});

it('keeps a type predicate and what it narrows', () => {
  const guard = (name, kind) => code`
    export function ${name}(value: unknown): value is { kind: '${kind}' } {
      if (typeof value !== 'object' || value === null) {
        return false;
      }
      if (Array.isArray(value) || !('kind' in value)) {
        return false;
      }
      return value.kind === '${kind}';
    }
  `;
  const text = `${guard('isCircleShape', 'circle')}\n${guard('isSquareShape', 'square')}`;
  expect(merged({ 'a.ts': text }, ["m.isCircleShape({ kind: 'circle' })", 'm.isSquareShape([])']))
    .toMatchInlineSnapshot(`
    "function isShape(value: unknown, expectedKind: string): boolean {
      if (typeof value !== 'object' || value === null) {
        return false;
      }
      if (Array.isArray(value) || !('kind' in value)) {
        return false;
      }
      return value.kind === expectedKind;
    }

    export function isCircleShape(value: unknown): value is { kind: 'circle' } {
      return isShape(value, 'circle');
    }

    export function isSquareShape(value: unknown): value is { kind: 'square' } {
      return isShape(value, 'square');
    }
    "
  `);
});

it('leaves a copy the local type that the helper does not need', () => {
  const inner = code`
    export function createLeague() {
      type Team = { id: string; hidden?: boolean; points: number; wins: number };
      ${best('findTeam', 'Team', 'points').replace('export ', '')}
      return (teams: unknown) => findTeam(teams as Team[])?.id;
    }
  `;
  const text = record('Player', 'points') + best('findPlayer', 'Player', 'points') + inner;
  const { changes } = propose({ 'a.ts': text });
  expect(changes[0].text).toContain('type Team =');
  expect(changes[0].text).toContain('<T extends {');
});

it('asks the compiler at once where a union of literals stands in places that must agree', () => {
  const emitter = (name, type) => code`
    export function ${name}(urls: Map<number, string>, id: number, data: string): void {
      const url = urls.get(id);
      if (!url) {
        return;
      }
      const event: Sent | Received = { type: '${type}', url, data: data.trim().toLowerCase() };
      emit('${type}', event);
    }
  `;
  const text = code`
    interface Sent { type: 'sent'; url: string; data: string }
    interface Received { type: 'received'; url: string; data: string }
    declare function emit(...event: ['sent', Sent] | ['received', Received]): void;
    ${emitter('onSend', 'sent')}${emitter('onReceive', 'received')}
  `;
  const { changes = [] } = propose({ 'a.ts': text }, { callerChecksTypes: true });
  expect(changes[0]?.text ?? '').not.toContain('emit(type, event)');
});

describe('a type that only a later copy has', () => {
  const shapes = code`
    export interface Circle { radius: number }
    export interface Square { side: number }
    export const circles = (): Circle[] => [];
    export const squares = (): Square[] => [];
    export declare function draw(shape: Circle | Square, label: string): boolean;
  `;
  const drawer = (name, list) => code`
    export function ${name}(labels: string[]): number {
      ${list}
      let drawn = 0;
      for (const shape of shapes) {
        for (const label of labels.filter((each) => each.trim() !== '')) {
          if (draw(shape, label.toUpperCase())) drawn++;
        }
      }
      return drawn;
    }
  `;
  const [one, two] = [
    drawer('drawCircles', 'const shapes = circles();'),
    drawer('drawSquares', 'const [...shapes] = labels.length > 0 ? squares() : [];'),
  ];
  const head = (names, folder = '.') => `import { draw, ${names} } from '${folder}/shapes.js';\n\n`;
  const annotated = drawer(
    'drawSquares',
    'const [...shapes]: Square[] = labels.length > 0 ? squares() : [];',
  );

  it.each([
    ['in its file', { 'a.ts': head('circles, squares') + one + two }],
    ['from another folder', { 'a.ts': head('circles') + one, 'sub/b.ts': head('squares', '..') + two }],
    [
      'as that copy’s file does',
      { 'a.ts': head('circles') + one, 'sub/b.ts': head('squares, type Square', '..') + annotated },
    ],
  ])('is imported %s', (_, files) => {
    const { changes = [] } = propose({ 'shapes.ts': shapes, ...files });
    expect(changes.map(({ text }) => text).join('')).toContain('shapes: (Circle | Square)[]');
  });
});

it('keeps the literal that a callback gives, where only some strings will do', () => {
  const setter = (name, status) => code`
    export function ${name}(sockets: Map<string, Socket>, event: { id: string; status: Status }): void {
      const socket = sockets.get(event.id.trim().toLowerCase());
      if (socket === undefined || socket.status === 'closed') {
        return;
      }
      const updated: Socket = { ...socket, status: ${status} };
      sockets.set(event.id, updated);
    }
  `;
  const types = "type Status = 'open' | 'closing' | 'closed';\ninterface Socket { status: Status }\n";
  const { changes } = propose({
    'a.ts': types + setter('open', "'open'") + setter('update', 'event.status'),
  });
  expect(changes?.[0].text).toContain('getStatus: () =>');
});

it('asks the compiler at once where an input has another type in each copy', () => {
  const saver = (name, kind) => code`
    export function ${name}(entry: Entries['${kind}'], saved: Entries['${kind}'][]): void {
      if (entry.id.trim() === '' || entry.id.startsWith('_')) {
        return;
      }
      saved.push(entry);
      saved.sort((a, b) => a.id.localeCompare(b.id));
      keep(entry, saved);
    }
  `;
  const text = code`
    interface Entries { http: { id: string; url: string }; socket: { id: string; port: number } }
    declare function keep(entry: Entries['http'], saved: Entries['http'][]): void;
    declare function keep(entry: Entries['socket'], saved: Entries['socket'][]): void;
    ${saver('saveHttp', 'http')}${saver('saveSocket', 'socket')}
  `;
  const files = { 'a.ts': text };
  const { changes = [] } = propose(files, { callerChecksTypes: true });
  expect(typesFor(files).newErrors(changes)).toEqual([]);
});

it.each([
  ["'/sizes'", 'string'],
  ['Date.now() > 0 ? String(Date.now()) : null', 'string | null'],
])('keeps each copy’s own result type, and takes a constant’s text as any string: %s', (other, urlType) => {
  const loader = (name, type, url) => code`
    export function ${name}() {
      const url = ${url};
      const { data, error } = request<${type}>(url);
      return {
        data,
        isLoading: !data && !error,
        hasFailed: error !== undefined,
        error,
        isEmpty: data === undefined && error === undefined,
        isDone: data !== undefined || error !== undefined,
      };
    }
  `;
  const request =
    'function request<D>(url: string | null): { data?: D; error?: Error } {\n  return { error: new Error(String(url)) };\n}\n';
  const files = {
    'a.ts':
      request + loader('loadTagList', 'string[]', "'/tags'") + loader('loadSizeList', 'number[]', other),
  };
  const text = merged(files, ['m.loadTagList().hasFailed', 'm.loadSizeList().isLoading'], { as: 'loadList' });
  expect(text).toContain(`function loadList<T>(url: ${urlType})`);
  expect(text).toMatch(/loadList<string(\[\])?>\(/);
});

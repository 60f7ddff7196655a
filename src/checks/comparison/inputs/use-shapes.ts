import {
  ANY,
  BUILT_INS,
  type Entry,
  type ObjectShape,
  type Shape,
  type ShapeId,
} from '../sandbox/protocol.js';
import type { Shapes } from './shapes.js';
import { Use, type Clue, type Uses } from './uses.js';

type Kind =
  'string' | 'array' | 'map' | 'set' | 'promise' | 'number' | 'function' | 'Date' | 'RegExp' | 'Uint8Array';

/** In the order in which they are preferred, where several have all the methods that are called. */
const PROTOTYPES: readonly (readonly [Kind, object])[] = [
  ['array', Array.prototype],
  ['string', String.prototype],
  ['map', Map.prototype],
  ['set', Set.prototype],
  ['promise', Promise.prototype],
  ['number', Number.prototype],
  ['function', Function.prototype],
  ['Date', Date.prototype],
  ['RegExp', RegExp.prototype],
  ['Uint8Array', Uint8Array.prototype],
];
const PLAIN_CLUES = ['string', 'number', 'boolean', 'bigint', 'symbol', 'array', 'promise'] as const;
const SIZES = new Set(['length', 'size', 'byteLength']);
const MOST_LITERALS = 12;

/** Everything that is done with some values, wherever they go. */
function merged(start: readonly Use[]): { all: Use; members: Use[] } {
  const members = new Set(start);
  for (const use of members) for (const next of use.flows) members.add(next);
  const all = new Use();
  for (const use of members) {
    for (const key of ['clues', 'fields', 'methods', 'classes', 'literals'] as const)
      for (const item of use[key]) (all[key] as Set<unknown>).add(item);
    all.constants.push(...use.constants);
  }
  for (const name of all.methods) if (name in Object.prototype) all.methods.delete(name);
  return { all, members: [...members] };
}

/** The fewest built-in kinds that have the methods, going by those that are known already. */
function kindsWith(methods: readonly string[], known: ReadonlySet<string>): Kind[] {
  const has = ([, prototype]: (typeof PROTOTYPES)[number], name: string): boolean => name in prototype;
  const whole = PROTOTYPES.filter((entry) => methods.every((name) => has(entry, name)));
  const best = whole.find(([kind]) => known.has(kind)) ?? whole[0];
  if (best) return methods.length > 0 ? [best[0]] : [];
  return methods.flatMap((name) => PROTOTYPES.find((entry) => has(entry, name))?.[0] ?? []);
}

/** Shapes for values that have no type, guessed from what the code does with them. */
export class UseShapes {
  private readonly ids = new Map<Use, number>();

  constructor(
    readonly uses: Uses,
    private readonly shapes: Shapes,
    /** Whether a named value is the same in both versions. */
    private readonly isStable: (constant: Entry) => boolean,
  ) {}

  of(uses: readonly Use[]): ShapeId {
    if (uses.length === 0) return ANY;
    const ids = uses.map((use) => this.ids.get(use) ?? this.ids.set(use, this.ids.size).size - 1);
    return this.shapes.defer(`uses ${ids.sort().join()}`, () => ({
      kind: 'union',
      options: this.optionsOf(uses),
      isGuess: true,
    }));
  }

  /** A name may end in `[]` for the items of the field, or in `()` for what calling it gives. */
  field(name: string): ShapeId | null {
    const [, base = '', suffix] = /^(.*?)(\[\]|\(\))?$/s.exec(name) ?? [];
    const use = this.uses.field(base);
    if (!use) return null;
    return suffix ? this.partOf(merged([use]).members, suffix === '[]' ? 'item' : 'result') : this.of([use]);
  }

  /** The named values that a field is compared with. */
  constantsOf(use: Use | undefined): ShapeId[] {
    const constants = use ? merged([use]).all.constants.filter(this.isStable) : [];
    return [...new Set(constants.map((constant) => this.shapes.add({ kind: 'constant', ...constant })))];
  }

  private partOf(members: readonly Use[], name: 'item' | 'result' | 'awaited'): ShapeId {
    return this.of(members.flatMap(({ parts }) => parts.get(name) ?? []));
  }

  private optionsOf(uses: readonly Use[]): ShapeId[] {
    const { all, members } = merged(uses);
    const { clues } = all;
    const shapes = [...this.kindsOf(all)].map((kind) => this.shapeOfKind(kind, all, members));
    const constants = [...new Set(uses.flatMap((use) => this.constantsOf(use)))];
    const literals = [...all.literals].slice(0, MOST_LITERALS).map((value) => this.shapes.literal(value));
    const present = [...shapes.map((shape) => this.shapes.add(shape)), ...constants];
    if (present.length === 0) present.push(...this.lastResort(clues).map((shape) => this.shapes.add(shape)));
    const isFlag = present.length === 1 && this.shapes.get(present[0] ?? ANY).kind === 'boolean';
    const mayLack = clues.has('undefined') || clues.has('inspected') || (clues.has('tested') && !isFlag);
    const absent = [
      ...(mayLack ? [this.shapes.add({ kind: 'undefined' })] : []),
      ...(clues.has('null') ? [this.shapes.literal(null)] : []),
    ];
    const anyLiteral = literals.length > 0 ? [this.shapes.add({ kind: 'union', options: literals })] : [];
    return [...absent, ...present, ...anyLiteral];
  }

  private lastResort(clues: ReadonlySet<Clue>): Shape[] {
    if (clues.has('printed')) return [{ kind: 'string' }];
    if (clues.has('added')) return [{ kind: 'number' }];
    if (clues.has('tested') && !clues.has('passed')) return [{ kind: 'boolean' }];
    return [{ kind: 'string' }, { kind: 'number' }, { kind: 'object', fields: [], isOpen: true }];
  }

  private kindsOf({ clues, fields, methods, classes }: Use): Set<string> {
    const kinds = new Set<string>(PLAIN_CLUES.filter((clue) => clues.has(clue)));
    for (const name of classes) kinds.add(name === 'Map' || name === 'Set' ? name.toLowerCase() : name);
    const builtIn = [...methods].filter((name) => PROTOTYPES.some(([, prototype]) => name in prototype));
    const isOwn = builtIn.length < methods.size || [...fields].some((name) => !SIZES.has(name));
    if (isOwn || clues.has('object') || clues.has('function')) kinds.add('object');
    if (!isOwn || clues.has('inspected')) for (const kind of kindsWith(builtIn, kinds)) kinds.add(kind);
    const isSized = clues.has('indexed') || fields.has('length');
    if (isSized && !isOwn && !['string', 'Uint8Array', 'Buffer'].some((kind) => kinds.has(kind)))
      kinds.add('array');
    if (clues.has('record') && (!kinds.has('array') || clues.has('inspected'))) kinds.add('object');
    return this.widened(kinds, clues, fields.has('size'));
  }

  private widened(kinds: Set<string>, clues: ReadonlySet<Clue>, hasSize: boolean): Set<string> {
    if (hasSize && kinds.size === 0) kinds.add('set');
    // Code that asks what a value is expects more than one answer.
    if (clues.has('inspected')) kinds.add(kinds.has('string') ? 'number' : 'string');
    if (kinds.has('object') && clues.has('function') && clues.has('inspected')) kinds.add('uncallable');
    return kinds;
  }

  private shapeOfKind(kind: string, all: Use, members: readonly Use[]): Shape {
    const item = (): ShapeId => this.partOf(members, 'item');
    const name = BUILT_INS.find((builtIn) => builtIn === kind);
    if (name) return { kind: 'builtIn', name };
    switch (kind) {
      case 'string':
      case 'number':
      case 'boolean':
      case 'bigint':
      case 'symbol':
        return { kind };
      case 'array':
      case 'set':
        return { kind, of: item() };
      case 'map':
        return { kind, key: this.shapes.add({ kind: 'string' }), of: item() };
      case 'promise':
        return { kind, of: this.partOf(members, 'awaited') };
      case 'uncallable':
        return { ...this.objectOf(all, members), returns: undefined };
      case 'function':
        return { ...this.objectOf(all, members), returns: this.partOf(members, 'result') };
      default:
        return { ...this.objectOf(all, members), className: kind === 'object' ? undefined : kind };
    }
  }

  private objectOf({ fields, methods, clues }: Use, members: readonly Use[]): ObjectShape {
    const isCallable = clues.has('function');
    const names = [...new Set([...fields, ...methods])].filter(
      (name) => !(name in (isCallable ? Function : Object).prototype),
    );
    const isRecord = clues.has('record');
    return {
      kind: 'object',
      fields: names.map((name) => ({ name: name.replace('#', () => '$_'), shape: this.field(name) ?? ANY })),
      index: isRecord ? this.partOf(members, 'item') : undefined,
      returns: isCallable ? this.partOf(members, 'result') : undefined,
      isOpen: !isRecord && (clues.has('passed') || methods.size > 0 || names.length === 0) ? true : undefined,
    };
  }
}

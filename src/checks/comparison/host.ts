import { join } from 'node:path';
import { isFunction } from '../../../codemods/syntax/ast.js';
import { scopesOf, type Reference } from '../../../codemods/syntax/scopes.js';
import { isTypeScript, type Source } from '../../../codemods/syntax/source.js';
import { walk } from '../../../codemods/syntax/walk.js';
import { loadCompiler } from '../../project/compiler/compiler.js';
import type { ClosurePair } from './changes/closures.js';
import { declarationsOf, fingerprintOf, mentionsOf } from './changes/declarations.js';
import type { Subject } from './changes/pairing.js';
import type { Version } from './changes/versions.js';
import { simplerThan } from './inputs/pool.js';
import { Shapes } from './inputs/shapes.js';
import { Typing } from './inputs/typing.js';
import { UseShapes } from './inputs/use-shapes.js';
import { Uses } from './inputs/uses.js';
import { instrument, Probes } from './instrument.js';
import { Linker } from './linking.js';
import type { Entry, PreparedModule, Questions, Side, Sides } from './sandbox/protocol.js';
import { REAL_GLOBALS } from './sandbox/real-globals.js';

const OF_THE_MODULE = new Set(['module', 'exports', 'require', '__filename', '__dirname', 'arguments']);
/** Beside Node's own. Any other name that only the new version leaves undeclared is a fault, and is left to fail. */
const BROWSER_GLOBALS =
  /^(window|self|document|navigator|location|history|(local|session)Storage|\w+AnimationFrame|(HTML|SVG)\w*Element)$/;
const MOST_NEIGHBOURS = 40;

function freeReferences(source: Source): Reference[] {
  const isAmbient = ({ resolved }: Reference): boolean =>
    !resolved ||
    resolved.defs.some(({ node }) =>
      [node, node.parent].some((each) => each && 'declare' in each && each.declare),
    );
  return scopesOf(source).references.filter(
    (reference) => reference.isValueReference && isAmbient(reference),
  );
}

function featuresOf({ program }: Source): { hasMarkup: boolean; awaits: boolean } {
  const features = { hasMarkup: false, awaits: false };
  walk(
    program,
    (node) => !(features.hasMarkup ||= node.type === 'JSXElement' || node.type === 'JSXFragment'),
  );
  walk(program, (node) => {
    features.awaits ||= node.type === 'AwaitExpression' || (node.type === 'ForOfStatement' && node.await);
    return !isFunction(node);
  });
  return features;
}

/** The changed files of both versions, and the project's files that they import. */
function neighbourhoodOf({ before, after }: Sides<Version>): Source[] {
  const imported = before.sources.flatMap((source) =>
    declarationsOf(source).flatMap((declaration) => {
      const meaning = declaration.import && before.resolve(source, declaration.name);
      return (meaning?.kind === 'file' && before.source(meaning.path)) || [];
    }),
  );
  return [
    ...new Set([...before.sources, ...after.sources, ...[...new Set(imported)].slice(0, MOST_NEIGHBOURS)]),
  ];
}

/** Answers the sandbox's questions about one change: its code, its imports and its types. */
export class Host {
  readonly probes = new Probes();
  readonly shapes = new Shapes();
  private readonly guesses: UseShapes;
  private readonly typing: Typing;
  private readonly linker: Linker;
  private readonly formerGlobals: ReadonlySet<string>;
  private readonly prepared = new Map<Source, PreparedModule>();

  constructor(
    private readonly root: string,
    private readonly versions: Sides<Version>,
    subjects: readonly Subject[],
    private readonly closures: readonly ClosurePair[],
  ) {
    const { before } = versions;
    this.guesses = new UseShapes(new Uses(neighbourhoodOf(versions)), this.shapes, (entry) =>
      this.isStable(entry),
    );
    this.typing = new Typing(root, before, this.shapes, this.guesses, (path, name) =>
      this.realClass(path, name),
    );
    this.linker = new Linker(versions, subjects, ({ from, specifier }, name, isOfProject) =>
      this.typing.ofImport(from, specifier, name, isOfProject),
    );
    this.formerGlobals = new Set(
      before.sources.flatMap(freeReferences).map(({ identifier }) => identifier.name),
    );
  }

  readonly questions: Questions = {
    module: ({ side, path }) => this.module(side, path),
    require: (site) => this.linker.require(site),
    import: ({ name, ...site }) => this.linker.import(site, name),
    global: ({ name }) => this.typing.ofGlobal(name),
    shape: ({ id }) => this.shapes.get(id),
    field: ({ name }) => this.guesses.field(name.replace(/^\$_/, '#')),
    signature: ({ probe }) =>
      this.typing.signatureOf(this.probes.placeOf(probe).source, this.probes.placeOf(probe).node),
    result: ({ probe }) => this.typing.at(this.probes.placeOf(probe).source, this.probes.placeOf(probe).node),
    shrink: ({ value }) => simplerThan(value),
  };

  private module(side: Side, path: string): PreparedModule | { error: string } {
    const source = this.versions[side].source(path);
    if (!source) return { error: `${path} does not parse` };
    const prepared = this.prepared.get(source) ?? this.prepare(side, source);
    this.prepared.set(source, prepared);
    return prepared;
  }

  private prepare(side: Side, source: Source): PreparedModule {
    const isChanged = this.versions[side].isChanged(source.path);
    const declarations = declarationsOf(source);
    const isUsed = (name: string): boolean => declarations.some((other) => mentionsOf(other).has(name));
    const own = this.closures.filter((pair) => pair[side].source === source);
    const text = instrument(source, {
      probes: this.probes,
      marksCalls: side === 'before' && isChanged,
      expressions: [
        ...new Set(
          declarations
            .filter((each) => !each.import || isUsed(each.name))
            .map(({ expression }) => expression),
        ),
      ],
      closures: new Map(own.map((pair) => [pair.key, { closure: pair[side], typedIn: pair.before.source }])),
    });
    const { hasMarkup, awaits } = featuresOf(source);
    const isPlain = !hasMarkup && !isTypeScript(source) && source.program.sourceType !== 'module';
    const isSupplied = (name: string): boolean => {
      if (OF_THE_MODULE.has(name) || REAL_GLOBALS.has(name)) return name === 'globalThis';
      return !isChanged || this.formerGlobals.has(name) || name in globalThis || BROWSER_GLOBALS.test(name);
    };
    const globals = freeReferences(source)
      .map(({ identifier }) => identifier)
      .filter(({ name }) => isSupplied(name));
    const tested = globals.filter(
      ({ parent }) => parent.type === 'UnaryExpression' && parent.operator === 'typeof',
    );
    const namesOf = (all: typeof globals): string[] => [...new Set(all.map(({ name }) => name))];
    const code = isPlain ? text : this.transpile(source.path, text);
    return { code, isAsync: awaits, globals: namesOf(globals), optionalGlobals: namesOf(tested) };
  }

  private transpile(path: string, text: string): string {
    const { api } = loadCompiler(join(this.root, path, '..'));
    const compilerOptions = {
      module: api.ModuleKind.CommonJS,
      target: api.ScriptTarget.ES2022 ?? api.ScriptTarget.ESNext,
      jsx: api.JsxEmit.React,
      jsxFactory: '$rt.react.createElement',
      jsxFragmentFactory: '$rt.react.Fragment',
      esModuleInterop: true,
      useDefineForClassFields: false,
      removeComments: true,
    };
    const fileName = isTypeScript({ path, text })
      ? `module.ts${path.endsWith('x') ? 'x' : ''}`
      : 'module.jsx';
    return api.transpileModule(text, { compilerOptions, fileName }).outputText;
  }

  /** The parts of a declaration that are not methods, in both versions. */
  private isSameData(path: string, name: string): boolean {
    const [before, after] = Object.values(this.versions).map((version) => {
      const source = version.source(path);
      const parts = source
        ? declarationsOf(source).filter((each) => each.name === name || each.owner === name)
        : [];
      const data = parts.filter((part) => !part.fn || part.name.endsWith('.constructor'));
      return data
        .map(
          (part) =>
            `${part.name} ${part.import?.specifier} ${part.nodes.map((node) => fingerprintOf(node)).join()}`,
        )
        .join();
    });
    return before !== '' && before === after;
  }

  private isStable({ path, expression }: Entry): boolean {
    return this.isSameData(path, expression.split('.')[0] ?? '');
  }

  private realClass(path: string, name: string): Entry | undefined {
    const { before } = this.versions;
    const source = before.source(path);
    const declaration = source && before.declared(source, name);
    const isReal =
      declaration !== undefined && this.linker.isPure(before, declaration) && this.isSameData(path, name);
    return isReal ? { path, expression: name } : undefined;
  }
}

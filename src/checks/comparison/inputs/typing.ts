import { join, relative } from 'node:path';
import { isFunction, type FunctionNode, type Node } from '../../../../codemods/syntax/ast.js';
import { lastName, nameFunction } from '../../../../codemods/syntax/function-name.js';
import { importsOf } from '../../../../codemods/syntax/modules/imports.js';
import { scopesOf } from '../../../../codemods/syntax/scopes.js';
import { isTypeScript, type Source } from '../../../../codemods/syntax/source.js';
import { ancestorsOf } from '../../../../codemods/syntax/walk.js';
import { Compilation, type ProjectFiles } from '../../../project/compiler/compilation.js';
import { loadCompiler, type Api, type Compiler, type ts } from '../../../project/compiler/compiler.js';
import {
  configFilesFor,
  Configurations,
  forwardSlashed,
  type Configuration,
} from '../../../project/compiler/tsconfig.js';
import { isPrivateMember, walkCode } from '../changes/declarations.js';
import type { Version } from '../changes/versions.js';
import { ANY, type Entry, type ShapeId, type Signature } from '../sandbox/protocol.js';
import type { Shapes } from './shapes.js';
import { TypeShapes } from './type-shapes.js';
import type { UseShapes } from './use-shapes.js';

interface Typed {
  readonly api: Api;
  readonly file: ts.SourceFile;
  readonly types: TypeShapes;
}

const HAS_DOC_TYPES = /@(param|type|returns?|typedef)\s*\{/;
const CONTINUATION = /^(cb|callback|done|next|resolve|reject)$/;
const HOOK = /^use[A-Z]/;

export function hasTypes(source: Source): boolean {
  return isTypeScript(source) || HAS_DOC_TYPES.test(source.text);
}

let latest: { key: string; compilation: Compilation; files: ProjectFiles } | undefined;

/** A run compares one fix after another, and reading the libraries again would take longer than the comparison. */
function compilationOf(compiler: Compiler, configuration: Configuration, files: ProjectFiles): Compilation {
  const key = JSON.stringify([compiler.libraryFolder, configuration]);
  const current: ProjectFiles = {
    owns: (path) => (latest?.files ?? files).owns(path),
    read: (path) => (latest?.files ?? files).read(path),
  };
  const known = latest?.key === key ? latest.compilation : undefined;
  latest = undefined;
  latest = { key, files, compilation: known ?? new Compilation(compiler, configuration, current) };
  return latest.compilation;
}

function nodeAt({ api, file }: Typed, { range: [start, end] }: Node): ts.Node {
  let node: ts.Node = file;
  for (;;) {
    const child: ts.Node | undefined = api.forEachChild(node, (each) =>
      each.getStart(file) <= start && end <= each.end ? each : undefined,
    );
    if (!child) return node;
    node = child;
  }
}

function targetOf(parameter: Node): Node {
  if (parameter.type === 'TSParameterProperty') return targetOf(parameter.parameter);
  if (parameter.type === 'AssignmentPattern') return parameter.left;
  return parameter.type === 'RestElement' ? parameter.argument : parameter;
}

/** What a function's own body does, those nested in it apart. */
function habitsOf(fn: FunctionNode): { usesThis: boolean; renders: boolean } {
  const habits = { usesThis: false, renders: false };
  walkCode(fn.body, (node) => {
    habits.usesThis ||= node.type === 'ThisExpression' && fn.type !== 'ArrowFunctionExpression';
    habits.renders ||= node.type === 'CallExpression' && HOOK.test(lastName(node.callee) ?? '');
    return !isFunction(node) || node.type === 'ArrowFunctionExpression';
  });
  return habits;
}

/** `return done(error)` only leaves early, where the function also calls `done` and drops the result. */
function silenceOf(fn: FunctionNode): Signature['silence'] {
  const [returned, dropped] = [[] as Node[], new Set<string | undefined>()];
  const calleeOf = (node: Node): string | undefined =>
    node.type === 'CallExpression' && node.callee.type === 'Identifier' ? node.callee.name : undefined;
  walkCode(fn.body, (node) => {
    if (node.type === 'ReturnStatement' && node.argument) returned.push(node.argument);
    if (node.type === 'ExpressionStatement') dropped.add(calleeOf(node.expression));
    return !isFunction(node);
  });
  const isExit = (name = ''): boolean => CONTINUATION.test(name) && dropped.has(name);
  if (
    fn.generator ||
    fn.body.type !== 'BlockStatement' ||
    !returned.map(calleeOf).every((name) => isExit(name))
  )
    return undefined;
  return fn.async ? 'async' : 'plain';
}

/** The shapes of things in the old version: from their types where they have any, and else from their uses. */
export class Typing {
  private readonly programs = new Map<string, { program: ts.Program; api: Api; types: TypeShapes }>();
  private readonly configured = new Map<string, string>();
  private readonly configurations = new Map<Api, Configurations>();

  constructor(
    private readonly root: string,
    private readonly old: Version,
    private readonly shapes: Shapes,
    private readonly guesses: UseShapes,
    private readonly realClass: (path: string, name: string) => Entry | undefined,
  ) {}

  /** Of an expression or a variable. */
  at(source: Source, node: Node): ShapeId {
    const typed = this.typed(source);
    const declared = typed?.types.of(typed.types.checker.getTypeAtLocation(nodeAt(typed, node))) ?? ANY;
    const isImplicit = !typed && node.type === 'CallExpression';
    return declared === ANY && !isImplicit ? this.guess(source, node) : declared;
  }

  signatureOf(source: Source, node: Node): Signature {
    if (node.type === 'ClassDeclaration' || node.type === 'ClassExpression')
      return this.constructorOf(source, node);
    if (!isFunction(node)) return { parameters: [], use: 'call', isPrivate: false };
    const { usesThis, renders } = habitsOf(node);
    const isCapitalised = /^[A-Z]/.test(nameFunction(node, [...ancestorsOf(node)].reverse()).name);
    const isMethod = node.parent.type === 'MethodDefinition' || node.parent.type === 'Property';
    const isComponent = renders || (isCapitalised && !isMethod && /[jt]sx$/.test(source.path));
    const use = usesThis && isCapitalised && !isMethod ? 'construct' : isComponent ? 'render' : 'call';
    const self = usesThis ? this.selfOf(source, node) : undefined;
    return {
      parameters: this.parametersOf(source, node),
      self,
      use,
      silence: use === 'call' ? silenceOf(node) : undefined,
      isPrivate: isPrivateMember(node.parent) && node.parent.type !== 'Property',
    };
  }

  ofGlobal(name: string): ShapeId {
    for (const source of this.old.sources) {
      const use = scopesOf(source).references.find(({ identifier }) => identifier.name === name);
      if (use) return this.at(source, use.identifier);
    }
    return this.guesses.field(name) ?? ANY;
  }

  /** Of an export, by the binding that some file of the old version has for it. The empty name is the whole module. */
  ofImport(from: string, specifier: string, name: string, isOfProject: boolean): ShapeId {
    const wanted = this.old.graph.identify(from, specifier);
    const importers = [this.old.source(from) ?? [], this.old.sources].flat();
    const bindings = importers.flatMap((source) =>
      [...importsOf(source)]
        .filter(([, entry]) => this.old.graph.identify(source.path, entry.specifier) === wanted)
        .flatMap(([{ identifiers }, { imported }]) =>
          identifiers.slice(0, 1).map((id) => ({ source, id, imported })),
        ),
    );
    const exact = bindings.find(({ imported }) => imported === name);
    const found = exact ?? bindings.find(({ imported }) => imported === '*' || imported === 'default');
    const byName = (): ShapeId =>
      this.guesses.field(name) ?? this.shapes.add({ kind: 'object', fields: [], returns: ANY, isOpen: true });
    if (!found) return byName();
    const typed = this.typed(found.source, isOfProject);
    const whole = typed?.types.of(typed.types.checker.getTypeAtLocation(nodeAt(typed, found.id))) ?? ANY;
    if (exact || name === '') return whole === ANY ? this.guessImport(found.source, found.id) : whole;
    const shape = this.shapes.get(whole);
    return (shape.kind === 'object' && shape.fields.find((field) => field.name === name)?.shape) || byName();
  }

  /** What is imported is there, though a guess alone would let it be missing. */
  private guessImport(source: Source, id: Node): ShapeId {
    const shape = this.shapes.get(this.guess(source, id));
    const options = shape.kind === 'union' ? shape.options : [];
    return options.find((option) => this.shapes.get(option).kind === 'object') ?? options.at(-1) ?? ANY;
  }

  private guess(source: Source, node: Node): ShapeId {
    return this.guesses.of([this.guesses.uses.of(source, node)]);
  }

  /** The type of a record names no keys, and chance would not spell those that the code reads. */
  private withKeysRead(declared: ShapeId, source: Source, node: Node): ShapeId {
    const shape = this.shapes.get(declared);
    if (shape.kind !== 'object' || shape.index === undefined) return declared;
    const { fields, index } = shape;
    const read = [...this.guesses.uses.of(source, node).fields]
      .filter((name) => !(name in Object.prototype) && !fields.some((field) => field.name === name))
      .map((name) => ({ name, shape: index, optional: true }));
    return read.length > 0 ? this.shapes.add({ ...shape, fields: [...fields, ...read] }) : declared;
  }

  private constructorOf(source: Source, node: Extract<Node, { superClass: unknown }>): Signature {
    const own = node.body.body.find(
      (member) => member.type === 'MethodDefinition' && member.kind === 'constructor' && member.value.body,
    );
    const fn = own && 'value' in own && own.value && isFunction(own.value) ? own.value : undefined;
    if (fn) return { parameters: this.parametersOf(source, fn), use: 'construct', isPrivate: false };
    const typed = this.typed(source);
    const at = typed && node.superClass && nodeAt(typed, node.superClass);
    const [inherited] = at ? typed.types.checker.getTypeAtLocation(at).getConstructSignatures() : [];
    const parameters =
      typed && at
        ? (inherited?.parameters ?? []).map((symbol) => ({
            name: symbol.name,
            shape: typed.types.ofSymbol(symbol, at),
          }))
        : [];
    return { parameters, use: 'construct', isPrivate: false };
  }

  private parametersOf(source: Source, fn: FunctionNode): Signature['parameters'] {
    const typed = this.typed(source);
    const parameters = fn.params.filter((parameter) => lastName(parameter) !== 'this');
    return parameters.map((parameter, index) => {
      const target = targetOf(parameter);
      const inner = typed && nodeAt(typed, parameter);
      const declaration = typed && inner && (typed.api.findAncestor(inner, typed.api.isParameter) ?? inner);
      const declared = declaration ? typed.types.of(typed.types.checker.getTypeAtLocation(declaration)) : ANY;
      const outer = parameter.type === 'TSParameterProperty' ? parameter.parameter : parameter;
      return {
        name: lastName(target) ?? (parameters.length === 1 ? 'input' : `input${'ABCDEFGH'[index] ?? index}`),
        shape: declared === ANY ? this.guess(source, target) : this.withKeysRead(declared, source, target),
        optional: outer.type === 'AssignmentPattern' || ('optional' in outer && outer.optional),
        isRest: parameter.type === 'RestElement',
      };
    });
  }

  private selfOf(source: Source, fn: FunctionNode): ShapeId {
    let first: Node | undefined;
    walkCode(fn.body, (node) => void (first ??= node.type === 'ThisExpression' ? node : undefined));
    return first && hasTypes(source) ? this.at(source, first) : ANY;
  }

  /** Plain JavaScript needs no compiler, unless it is for what another file declares. */
  private typed(source: Source, isNeeded = false): Typed | undefined {
    if (this.old.source(source.path) !== source) return undefined;
    if (!isNeeded && !hasTypes(source)) return undefined;
    const known = this.old.isChanged(source.path)
      ? [this.programFor(source.path)]
      : [...this.programs.values()];
    const files = known.flatMap(({ program, api, types }) => {
      const file = program.getSourceFile(this.absolute(source.path));
      return file?.text === source.text ? [{ api, file, types }] : [];
    });
    return files[0];
  }

  private absolute(path: string): string {
    return forwardSlashed(join(this.root, path));
  }

  private configurationOf(path: string): Configuration {
    const file = this.absolute(path);
    const { api } = loadCompiler(join(file, '..'));
    const configurations = this.configurations.get(api) ?? new Configurations(api);
    this.configurations.set(api, configurations);
    const configuration = configurations.find(file, configFilesFor(this.root, file));
    this.configured.set(path, configuration.path);
    return configuration;
  }

  /** One program for the changed files of a tsconfig, with no more than they import. */
  private programFor(path: string): { program: ts.Program; api: Api; types: TypeShapes } {
    const known = this.programs.get(this.configured.get(path) ?? this.configurationOf(path).path);
    if (known) return known;
    const { options, fileNames, ...rest } = this.configurationOf(path);
    const compiler = loadCompiler(join(this.absolute(path), '..'));
    const configuration = {
      ...rest,
      options: { ...options, allowJs: true, strictNullChecks: true },
      fileNames: fileNames.filter((name) => name.endsWith('.d.ts')),
    };
    const pathOf = (file: string): string => forwardSlashed(relative(this.root, file));
    const owns = (file: string): boolean => !/node_modules\/|^\.\.\//.test(pathOf(file));
    const read = (file: string): string | undefined =>
      owns(file) ? this.old.files.read(pathOf(file)) : undefined;
    const paths = this.old.sources
      .map((source) => source.path)
      .filter((other) => this.configurationOf(other).path === rest.path);
    const program = compilationOf(compiler, configuration, { owns, read }).programFor(
      paths.map((other) => this.absolute(other)),
      new Map(),
    );
    const types = new TypeShapes(compiler.api, program.getTypeChecker(), this.shapes, {
      constantsOf: (field) => this.guesses.constantsOf(this.guesses.uses.field(field)),
      realClass: (file, name) => (read(file) === undefined ? undefined : this.realClass(pathOf(file), name)),
    });
    this.programs.set(rest.path, { program, api: compiler.api, types });
    return { program, api: compiler.api, types };
  }
}

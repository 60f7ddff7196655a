import { isBuiltin } from 'node:module';
import { dirname, isAbsolute, join, posix, relative, resolve } from 'node:path';
import { parse as parseJsonc } from 'jsonc-parser';
import type { TypeImport } from '../../../codemods/engine/type-oracle.js';
import { asRecord } from '../../../codemods/syntax/modules/files.js';
import type { Api, ts } from './compiler.js';
import { forwardSlashed } from './tsconfig.js';

export interface Place {
  readonly api: Api;
  readonly program: ts.Program;
  readonly checker: ts.TypeChecker;
  readonly node: ts.Node;
}

const DEPENDENCIES = ['dependencies', 'devDependencies', 'peerDependencies', 'optionalDependencies'];
const EXTENSION = /(\.d)?\.[cm]?[jt]sx?$/;

function moduleFile({ program, node }: Place, printed: string): ts.SourceFile | undefined {
  const path = isAbsolute(printed)
    ? printed
    : forwardSlashed(resolve(dirname(node.getSourceFile().fileName), printed));
  const stems = [path, path.replace(EXTENSION, ''), `${path}/index`];
  return program.getSourceFiles().find(({ fileName }) => stems.includes(fileName.replace(EXTENSION, '')));
}

function meaningOf({ api, checker }: Place, symbol: ts.Symbol | undefined): ts.Symbol | undefined {
  return symbol && symbol.flags & api.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
}

function exported(place: Place, module: ts.Node, name: string): ts.Symbol | undefined {
  const symbol = place.checker.getSymbolAtLocation(module);
  return meaningOf(place, symbol && place.checker.tryGetMemberInModuleExports(name, symbol));
}

function resolved({ api, program, node }: Place, specifier: string): ts.ResolvedModuleFull | undefined {
  const { fileName, impliedNodeFormat: mode } = node.getSourceFile();
  const options = program.getCompilerOptions();
  return api.resolveModuleName(specifier, fileName, options, api.sys, undefined, undefined, mode)
    .resolvedModule;
}

function packageOf(specifier: string): string | undefined {
  return /^(@[^/]+\/)?[^./][^/]*/.exec(specifier)?.[0];
}

function isListed(api: Api, folder: string, name: string): boolean {
  const text = api.sys.readFile(join(folder, 'package.json')) ?? '';
  const manifest = asRecord(parseJsonc(text));
  const names = [name, `@types/${name.replace(/^@(.*)\//, '$1__')}`];
  const isHere = DEPENDENCIES.some((field) => names.some((each) => each in asRecord(manifest[field])));
  return isHere || (dirname(folder) !== folder && isListed(api, dirname(folder), name));
}

/** False for a package that is installed only because another needs it: it may be gone after the next install. */
function mayImport(place: Place, specifier: string): boolean {
  const { api, node } = place;
  const [file, name] = [node.getSourceFile(), packageOf(specifier)];
  const isImported = file.statements.some(
    (each) =>
      api.isImportDeclaration(each) && packageOf(each.moduleSpecifier.getText().slice(1, -1)) === name,
  );
  if (!name || isImported || isBuiltin(specifier)) return true;
  return !resolved(place, specifier)?.isExternalLibraryImport || isListed(api, dirname(file.fileName), name);
}

/** With the kind of extension that the file's other relative imports have. */
function relativeSpecifier({ api, node, program }: Place, target: string, others: readonly string[]): string {
  const path = forwardSlashed(relative(dirname(node.getSourceFile().fileName), target));
  const sibling = others.find((specifier) => specifier.startsWith('.'));
  const { moduleResolution, module } = program.getCompilerOptions();
  const isNode =
    /^Node(\d\d|Next)$/.test(api.ModuleKind[module ?? 0] ?? '') ||
    moduleResolution === api.ModuleResolutionKind.NodeNext;
  const isBare = sibling === undefined ? !isNode : !EXTENSION.test(sibling);
  const compiled = path.replace(/(?:\.d)?\.([cm]?)tsx?$/, '.$1js');
  const written = /\.[cm]?tsx?$/.test(sibling ?? '') && !path.endsWith('.d.ts') ? path : compiled;
  const specifier = isBare ? path.replace(EXTENSION, '').replace(/\/index$/, '') : written;
  return specifier.startsWith('.') ? specifier : `./${specifier}`;
}

/** Through an alias of the tsconfig, in a file that uses that to reach other folders. */
function aliasedSpecifier(
  place: Place,
  target: string,
  relativePath: string,
  others: readonly string[],
): string | undefined {
  const climbs = (specifier: string): boolean => specifier.startsWith('../');
  if (!climbs(relativePath) || others.some(climbs)) return undefined;
  const steps = posix.join(dirname(place.node.getSourceFile().fileName), relativePath).split('/');
  return Object.keys(place.program.getCompilerOptions().paths ?? {})
    .filter((pattern) => pattern.endsWith('*'))
    .map((pattern) => pattern.slice(0, -1))
    .filter((prefix) => prefix !== '' && others.some((specifier) => specifier.startsWith(prefix)))
    .flatMap((prefix) => steps.map((_, index) => prefix + steps.slice(-1 - index).join('/')))
    .find((specifier) => resolved(place, specifier)?.resolvedFileName === target);
}

/** How this file can import `name` from the module that the compiler printed, by preference as it does already. */
export function importFor(place: Place, printed: string, name: string): TypeImport | undefined {
  if (!isAbsolute(printed) && !printed.startsWith('.'))
    return mayImport(place, printed) ? { name, from: printed } : undefined;
  const { api, node } = place;
  const file = moduleFile(place, printed);
  const symbol = file && exported(place, file, name);
  if (!file || !symbol) return undefined;
  // A bundler shortens the names in a package's inner modules, and numbers those that clash.
  const names = [symbol.name.replace(/\$\d+$/, ''), name].filter((each) => each !== 'default');
  const through = (module: ts.Node, from: string): TypeImport | undefined => {
    const own = names.find((each) => exported(place, module, each) === symbol);
    return own === undefined ? undefined : { name: own, from };
  };
  const modules = node
    .getSourceFile()
    .statements.filter(api.isImportDeclaration)
    .map(({ moduleSpecifier }) => moduleSpecifier)
    .filter(api.isStringLiteral);
  const known = modules.map((module) => through(module, module.text)).find(Boolean);
  if (known) return known;
  const inPackage = /.*\/node_modules\/(?:@types\/)?((?:@[^/]+\/)?[^/]+)/.exec(file.fileName)?.[1];
  const specifiers = modules.map(({ text }) => text);
  if (!inPackage) {
    const path = relativeSpecifier(place, file.fileName, specifiers);
    return through(file, aliasedSpecifier(place, file.fileName, path, specifiers) ?? path);
  }
  if (!mayImport(place, inPackage)) return undefined;
  const entry = resolved(place, inPackage)?.resolvedFileName;
  return through((entry && place.program.getSourceFile(entry)) || file, inPackage);
}

/** How a file can write an export of `from` whose bare name is taken there. Undefined if it has no way but `import()`. */
export function qualifiedName({ api, checker, node }: Place, from: string, name: string): string | undefined {
  for (const { moduleSpecifier, importClause } of node
    .getSourceFile()
    .statements.filter(api.isImportDeclaration)) {
    const specifier = api.isStringLiteral(moduleSpecifier) ? moduleSpecifier.text : '';
    const bindings = importClause?.namedBindings;
    if (bindings && api.isNamespaceImport(bindings) && specifier === from)
      return `${bindings.name.text}.${name}`;
    // A package's entry point passes on the types of its inner modules.
    const isPassedOn = packageOf(specifier) !== undefined && packageOf(specifier) === packageOf(from);
    if (
      isPassedOn &&
      bindings &&
      api.isNamedImports(bindings) &&
      bindings.elements.some((each) => each.name.text === name && !each.propertyName)
    )
      return name;
  }
  // Node's `URL` and its like are globals too.
  const namesake = checker.resolveName(name, node, api.SymbolFlags.Type | api.SymbolFlags.Alias, false);
  if (isBuiltin(from) && namesake?.declarations?.every((each) => each.getSourceFile().isDeclarationFile))
    return name;
  const hasReact =
    from === 'react' &&
    checker.resolveName('React', node, api.SymbolFlags.Namespace | api.SymbolFlags.Alias, false);
  return hasReact ? `React.${name}` : undefined;
}

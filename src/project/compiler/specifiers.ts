import { dirname, isAbsolute, relative, resolve } from 'node:path';
import type { Api, ts } from './compiler.js';
import { forwardSlashed } from './tsconfig.js';

export interface Place {
  readonly api: Api;
  readonly program: ts.Program;
  readonly checker: ts.TypeChecker;
  readonly node: ts.Node;
}

const EXTENSION = /(\.d)?\.[cm]?[jt]sx?$/;

function moduleFile({ program, node }: Place, printed: string): ts.SourceFile | undefined {
  const path = isAbsolute(printed)
    ? printed
    : forwardSlashed(resolve(dirname(node.getSourceFile().fileName), printed));
  const stems = [path, path.replace(EXTENSION, ''), `${path}/index`];
  return program.getSourceFiles().find(({ fileName }) => stems.includes(fileName.replace(EXTENSION, '')));
}

function exported({ api, checker }: Place, module: ts.Node, name: string): ts.Symbol | undefined {
  const symbol = checker.getSymbolAtLocation(module);
  const found = symbol && checker.tryGetMemberInModuleExports(name, symbol);
  return found && found.flags & api.SymbolFlags.Alias ? checker.getAliasedSymbol(found) : found;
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

/** How this file can import `name` from the module that the compiler printed, by preference as it does already. */
export function specifierFor(place: Place, printed: string, name: string): string | undefined {
  if (!isAbsolute(printed) && !printed.startsWith('.')) return printed;
  const { api, node } = place;
  const file = moduleFile(place, printed);
  const symbol = file && exported(place, file, name);
  if (!file || !symbol) return undefined;
  const modules = node
    .getSourceFile()
    .statements.filter(api.isImportDeclaration)
    .map(({ moduleSpecifier }) => moduleSpecifier)
    .filter(api.isStringLiteral);
  const known = modules.find((module) => exported(place, module, name) === symbol);
  if (known) return known.text;
  const inPackage = /.*\/node_modules\/(?:@types\/)?((?:@[^/]+\/)?[^/]+)/.exec(file.fileName)?.[1];
  return (
    inPackage ??
    relativeSpecifier(
      place,
      file.fileName,
      modules.map(({ text }) => text),
    )
  );
}

/** How a file can write an export of `from` whose bare name is taken there. Undefined if it has no way but `import()`. */
export function qualifiedName({ api, checker, node }: Place, from: string, name: string): string | undefined {
  const packageOf = (specifier: string): string | undefined => /^(@[^/]+\/)?[^./][^/]*/.exec(specifier)?.[0];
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
  const hasReact =
    from === 'react' &&
    checker.resolveName('React', node, api.SymbolFlags.Namespace | api.SymbolFlags.Alias, false);
  return hasReact ? `React.${name}` : undefined;
}

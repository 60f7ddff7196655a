import type { Snapshot } from '../../engine/contract.js';
import type { Region } from '../../engine/extraction/index.js';
import { namedType } from '../../engine/extraction/named-types.js';
import { homeEdits } from '../../engine/extraction/place.js';
import { TypeSource } from '../../engine/extraction/type-source.js';
import { isFreeName } from '../../engine/naming/fresh.js';
import { functionHomes } from '../../engine/region/home.js';
import type { TypeImport, TypeOracle, WrittenType } from '../../engine/type-oracle.js';
import type { Node } from '../../syntax/ast.js';
import type { Edit } from '../../syntax/edit/edits.js';
import { indentAt } from '../../syntax/edit/trivia.js';
import { topLevel } from '../../syntax/modules/origins.js';
import { isParseFailure, parseSource } from '../../syntax/parse.js';
import { isTypeScript, type Source } from '../../syntax/source.js';

/** By the name of an input or an output; `return` stands for the value of an expression. */
export type GivenTypes = Readonly<Record<string, string>>;

const DECLARED = /^\s*([A-Z][\w$]*)\s*=\s*([^]*)$/;

/** `Name = type` stands for the name, and declares it. */
function partsOf(given: string): { name?: string; type: string } {
  const [, name, type = given] = DECLARED.exec(given) ?? [];
  return { name, type };
}

/** Nothing that runs may come in with it. */
function isOneType(text: string): boolean {
  const declaration = `type T = ${text};`;
  const source = parseSource('type.ts', declaration);
  if (isParseFailure(source) || source.comments.length > 0 || /[\r\n]/.test(text)) return false;
  const [only] = source.program.body;
  return only?.type === 'TSTypeAliasDeclaration' && only.range[1] === declaration.length;
}

function meansAnother(source: Source, { name, from }: TypeImport): boolean {
  const [definition] = topLevel(source, name)?.defs ?? [];
  const declaration = definition?.parent;
  return (
    definition !== undefined &&
    !(declaration?.type === 'ImportDeclaration' && declaration.source.value === from)
  );
}

export function problemsWithType(given: string, source: Source): string[] {
  const { name, type } = partsOf(given);
  if (name && !isFreeName(source, name)) return [`The name ${JSON.stringify(name)} is already in use.`];
  if (!isOneType(type)) return [`${JSON.stringify(type)} is not a type, on one line.`];
  return withImports(type)
    .imports.filter((wanted) => meansAnother(source, wanted))
    .map(
      ({ name: taken, from }) =>
        `${JSON.stringify(taken)} is in use in this file, so it cannot be imported from ${JSON.stringify(from)}. Write the type with the names that the file has, or declare one with \`Name = { … }\`.`,
    );
}

function valuesOf({ inputs, outputs, shape }: Region): string[] {
  const names = new Set([...inputs, ...outputs].map(({ name }) => name));
  return [...names, ...(shape.kind === 'expression' ? ['return'] : [])];
}

export function problemsWithTypes(
  given: GivenTypes,
  region: Region,
  { types }: Snapshot,
  names = valuesOf(region),
): string[] {
  const entries = Object.entries(given);
  if (entries.length > 0 && !(types && isTypeScript(region.source)))
    return ['Types can be given only in TypeScript.'];
  return entries.flatMap(([name, text]) => {
    if (!names.includes(name))
      return `A type is given for ${JSON.stringify(name)}, but the function's values are: ${names.join(', ') || 'none'}.`;
    return problemsWithType(text, region.source);
  });
}

/** The inputs and outputs whose types the compiler cannot write. */
export function untypedValues({ source, inputs, outputs }: Region, { types }: Snapshot): string[] {
  const known = new TypeSource(source, types);
  return [...new Set([...inputs, ...outputs])]
    .filter((value) => !known.declared(value))
    .map(({ name }) => name);
}

const IMPORTED = /(?<!typeof\s+)\bimport\((['"])([^'"\\]+)\1\)\.([\w$]+)/g;

/** `import('a').B` becomes `B`, and an import of it. */
function withImports(text: string): WrittenType {
  const imports = [...text.matchAll(IMPORTED)].map(([, , from = '', name = '']) => ({ name, from }));
  return { text: text.replace(IMPORTED, '$3'), imports };
}

/** As it stands in a signature. */
export function writtenType(given: string): WrittenType {
  return withImports(partsOf(given).name ?? given);
}

export function isDeclaration(given: string): boolean {
  return partsOf(given).name !== undefined;
}

/** Those of the types that are given with a name, each as its declaration. */
export function declarationsOf(source: Source, given: readonly string[], indent = ''): WrittenType[] {
  return given.map(partsOf).flatMap(({ name, type }) => {
    const { text, imports } = withImports(type);
    return name ? { text: namedType(source, indent, name, text), imports } : [];
  });
}

/** Declares the types that are given with a name, at the top level above `node`. One given twice alike stands once. */
export function declarationEdits(
  source: Source,
  node: Node,
  given: readonly string[],
  { conventions }: Snapshot,
): Edit[] {
  const [home] = functionHomes(source, node);
  if (!home || !given.some(isDeclaration)) return [];
  const needs = declarationsOf(source, given, indentAt(source, home.anchor.range[0])).map(
    ({ text, imports }) => ({
      imports,
      hoistedTypes: [],
      conventions: conventions?.(source.path) ?? {},
      declaredTypes: [text],
    }),
  );
  return homeEdits(source, home, needs, [], []);
}

/** The compiler's answers give way to the user's. It still checks the result. */
export function withGivenTypes(snapshot: Snapshot, given: GivenTypes, region: Region): Snapshot {
  const { types } = snapshot;
  const byName = new Map(Object.entries(given));
  if (!types || byName.size === 0) return snapshot;
  const oracle: TypeOracle = {
    checks: (path) => types.checks(path),
    newErrors: (changes) => types.newErrors(changes),
    keepsExportedTypes: (change, alongside) => types.keepsExportedTypes(change, alongside),
    typeAt(query) {
      const isResult = query.range.join() === region.range.join();
      const text = byName.get(isResult ? 'return' : query.file.text.slice(...query.range));
      return text === undefined ? types.typeAt(query) : writtenType(text);
    },
  };
  return { ...snapshot, types: oracle };
}

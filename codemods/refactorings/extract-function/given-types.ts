import type { Snapshot } from '../../engine/contract.js';
import type { Region } from '../../engine/extraction/index.js';
import { TypeSource } from '../../engine/extraction/type-source.js';
import type { TypeOracle, WrittenType } from '../../engine/type-oracle.js';
import { isParseFailure, parseSource } from '../../syntax/parse.js';
import { isTypeScript } from '../../syntax/source.js';

/** By the name of an input or an output; `return` stands for the value of an expression. */
export type GivenTypes = Readonly<Record<string, string>>;

/** Nothing that runs may come in with it. */
function isOneType(text: string): boolean {
  const declaration = `type T = ${text};`;
  const source = parseSource('type.ts', declaration);
  if (isParseFailure(source) || source.comments.length > 0 || /[\r\n]/.test(text)) return false;
  const [only] = source.program.body;
  return only?.type === 'TSTypeAliasDeclaration' && only.range[1] === declaration.length;
}

export function problemsWithTypes(given: GivenTypes, region: Region, { types }: Snapshot): string[] {
  const entries = Object.entries(given);
  if (entries.length > 0 && !(types && isTypeScript(region.source)))
    return ['Types can be given only in TypeScript.'];
  const names = [...new Set([...region.inputs, ...region.outputs].map(({ name }) => name))];
  if (region.shape.kind === 'expression') names.push('return');
  return entries.flatMap(([name, text]) => {
    if (!names.includes(name))
      return `A type is given for ${JSON.stringify(name)}, but the function's values are: ${names.join(', ') || 'none'}.`;
    return isOneType(text) ? [] : `${JSON.stringify(text)} is not a type, on one line.`;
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
      return text === undefined ? types.typeAt(query) : withImports(text);
    },
  };
  return { ...snapshot, types: oracle };
}

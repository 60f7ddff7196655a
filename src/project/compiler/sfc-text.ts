import { isParseFailure, parseSource } from '../../../codemods/syntax/parse.js';
import { scopesOf } from '../../../codemods/syntax/scopes.js';
import { codeOf, frameworkOf, languageOf, scriptsOf } from '../../../codemods/syntax/sfc/scripts.js';
import { isReactiveStatement, isUnseen } from '../../../codemods/syntax/sfc/unseen.js';
import { isTypeScript, textOf, type Source } from '../../../codemods/syntax/source.js';

/** Marks a type that only we declare, and that must never be written into a file. */
export const STAND_IN = '$$generic';
const LANGUAGE_MARK = '\n// lang=';

/** `T extends Item` becomes a type of that name which is an `Item`, and which no other `Item` is. */
function typeParameters(source: Source): string[] {
  const generics = scriptsOf(source).find((script) => script.generics)?.generics;
  const parsed =
    generics === undefined ? undefined : parseSource('generics.ts', `function f<${generics}>() {}`);
  if (!parsed || isParseFailure(parsed)) return [];
  const [fn] = parsed.program.body;
  const parameters = fn?.type === 'FunctionDeclaration' ? (fn.typeParameters?.params ?? []) : [];
  return parameters.map(({ name: { name }, constraint }) => {
    const brand = `{ readonly ${STAND_IN}${name}: true }`;
    return constraint
      ? `type ${name} = (${textOf(parsed, constraint)}) & ${brand};`
      : `interface ${name} ${brand}`;
  });
}

/** `$: total = …` declares `total`, and `$cart` is the value of the store `cart`. */
function svelteVariables(source: Source): string[] {
  const variables = scopesOf(source).manager.acquire(source.program, true)?.variables ?? [];
  const implicit = variables.filter(({ identifiers }) => identifiers.every(isUnseen)).map(({ name }) => name);
  const assigned = source.program.body.filter(isReactiveStatement).flatMap(({ body }) => {
    const value = body.type === 'ExpressionStatement' ? body.expression : undefined;
    if (value?.type !== 'AssignmentExpression' || value.operator !== '=') return [];
    const names = value.left.type === 'MemberExpression' ? [] : textOf(source, value.left).split(/[^\w$]+/);
    return names.some((name) => name[0] !== '$' && implicit.includes(name))
      ? [`var ${textOf(source, value)};`]
      : [];
  });
  const stores = implicit.filter((name) => /^\$[^$]/.test(name));
  return [...assigned, ...stores.map((name) => `var ${name} = $$get(${name.slice(1)});`)];
}

function declarationsFor(source: Source, framework: string): string[] {
  const used = scopesOf(source).references.filter(({ identifier }) => isUnseen(identifier));
  return [
    // Its types declare the macros or the runes.
    `import '${framework}';`,
    ...(framework === 'svelte'
      ? ["import { get as $$get } from 'svelte/store';", ...svelteVariables(source)]
      : []),
    ...(isTypeScript(source) ? typeParameters(source) : []),
    `() => [${[...new Set(used.map(({ identifier }) => identifier.name))].join()}];`,
  ];
}

const latest = new Map<string, { readonly text: string; readonly code: string }>();

/** What TypeScript is shown of a file. Of an SFC: its scripts where they stand, then what its compiler would add. */
export function compilerText(path: string, text: string): string {
  const framework = frameworkOf(path);
  if (!framework) return text;
  const known = latest.get(path);
  if (known?.text === text) return known.code;
  const source = parseSource(path, text);
  const added = isParseFailure(source) ? ['export {};'] : declarationsFor(source, framework);
  const code = `${codeOf({ path, text })}\n;${added.join('\n')}${LANGUAGE_MARK}${languageOf({ path, text })}`;
  latest.set(path, { text, code });
  return code;
}

/** The name of the `ScriptKind` of an SFC, from its `compilerText`. */
export function scriptKindOf(code: string): 'TS' | 'TSX' | 'JSX' {
  if (code.endsWith(`${LANGUAGE_MARK}ts`)) return 'TS';
  return code.endsWith(`${LANGUAGE_MARK}tsx`) ? 'TSX' : 'JSX';
}

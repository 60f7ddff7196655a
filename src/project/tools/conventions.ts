import type { Conventions } from '../../../codemods/engine/contract.js';
import { asRecord } from '../../../codemods/syntax/modules/files.js';
import type { Rules } from './linter.js';

type Reader = (options: readonly unknown[]) => Conventions;

function parameterLimit(otherwise: number): Reader {
  return ([option]) => {
    const { max, maximum } = asRecord(option);
    return { maxParameters: [option, max, maximum].find((value) => typeof value === 'number') ?? otherwise };
  };
}

const explicitReturnTypes: Reader = () => ({ explicitReturnTypes: true });
const noShadowing: Reader = () => ({ noShadowing: true });

/** By a rule's name without its plugin or group, with each linter's own defaults. A later entry wins. */
const READERS: Readonly<Record<string, Reader>> = {
  'explicit-function-return-type': explicitReturnTypes,
  useExplicitType: explicitReturnTypes,
  useExplicitReturnType: explicitReturnTypes,
  'max-params': parameterLimit(3),
  useMaxParams: parameterLimit(4),
  'no-param-reassign': ([option]) => ({
    noParameterReassignment: true,
    noParameterMutation: asRecord(option).props === true,
  }),
  noParameterAssign: ([option]) => ({
    noParameterReassignment: true,
    noParameterMutation: asRecord(option).propertyAssignment === 'deny',
  }),
  'no-shadow': noShadowing,
  noShadow: noShadowing,
  'func-style': ([style, option]) => {
    if (style !== 'declaration') return { functionStyle: 'expression' };
    return asRecord(option).allowArrowFunctions ? {} : { functionStyle: 'declaration' };
  },
  'prefer-arrow-functions': () => ({ functionStyle: 'expression' }),
  'top-level-function': () => ({ functionStyle: 'declaration' }),
  'consistent-type-imports': ([option]) =>
    asRecord(option).prefer === 'no-type-imports' ? {} : { typeImports: 'marked' },
  useImportType: ([option]) => ({
    typeImports: asRecord(option).style === 'separatedType' ? 'separate' : 'marked',
  }),
  'consistent-type-specifier-style': ([style]) => ({
    typeImports: style === 'prefer-top-level' ? 'separate' : 'inline',
  }),
  'no-return-await': () => ({ noNeedlessAwait: true }),
  'return-await': ([when = 'in-try-catch']) => ({
    noNeedlessAwait: when === 'in-try-catch' || when === 'never',
  }),
};

/** What the rules of ESLint, oxlint or Biome ask of new code. */
export function conventionsFrom(rules: Rules): Conventions {
  const byName = new Map(
    [...rules].map(([rule, options]) => [rule.slice(rule.lastIndexOf('/') + 1), options]),
  );
  return Object.entries(READERS).reduce<Conventions>((conventions, [name, read]) => {
    const options = byName.get(name);
    return options ? { ...conventions, ...read(options) } : conventions;
  }, {});
}

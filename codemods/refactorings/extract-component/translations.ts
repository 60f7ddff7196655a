import { setOf } from '../../engine/naming/vocabulary.js';
import { isWithin, usesOf } from '../../engine/react/captures.js';
import type { Origin } from '../../engine/react/declare.js';
import type { Range, TSESTree } from '../../syntax/ast.js';
import { inline } from '../../syntax/edit/layout.js';
import { styleOf } from '../../syntax/edit/style.js';
import { lastName } from '../../syntax/function-name.js';
import { scopesOf, type Variable } from '../../syntax/scopes.js';
import { textOf, type Source } from '../../syntax/source.js';
import { walk } from '../../syntax/walk.js';
import { isMarkup } from './markup.js';
import { definingTextOf } from './parents.js';

// Nobody hands the function that translates down as a prop: each component asks for it.

const TRANSLATION_HOOKS = setOf('useIntl useTranslate useTranslation useTranslations');
const PROVIDER = /(I18n|Intl|Locale|Language|Translation)\w*(Provider|Context)/;

/** Whether a component inside the holder's markup might be given other translations than the holder. */
function mayProvideTranslations({ source, snapshot, home }: Origin): boolean {
  let found = PROVIDER.test(textOf(source, home.anchor));
  walk(home.anchor, (node) => {
    found ||=
      isMarkup(node) && node.children.length > 0 && PROVIDER.test(definingTextOf(snapshot, source, node));
    return !found;
  });
  return found;
}

/**
 * The call of a translation hook that declares the variable, if the moved code can call it again.
 * The holder must go on using it, so that it still renders anew when the language changes.
 */
export function translationCall(
  origin: Origin,
  variable: Variable,
  moved: readonly Range[],
): TSESTree.VariableDeclarator | undefined {
  const [definition] = variable.defs;
  if (definition?.type !== 'Variable' || definition.parent.kind !== 'const') return undefined;
  const { init, id } = definition.node;
  if (init?.type !== 'CallExpression' || !TRANSLATION_HOOKS.has(lastName(init.callee) ?? ''))
    return undefined;
  const isImported = scopesOf(origin.source).variableOf(init.callee)?.defs[0]?.type === 'ImportBinding';
  const holder = definition.name.parent;
  const isPlain = definition.name === id || (holder.type === 'Property' && holder.parent === id);
  if (!isImported || !isPlain || init.arguments.some(({ type }) => type !== 'Literal')) return undefined;
  const isStillUsed = usesOf(variable).some((use) => !isWithin(moved, use));
  return isStillUsed && !mayProvideTranslations(origin) ? definition.node : undefined;
}

/** The statements that declare these variables again. */
export function translationStatements(
  source: Source,
  calls: ReadonlyMap<Variable, TSESTree.VariableDeclarator>,
): string[] {
  const style = styleOf(source);
  return [...new Set(calls.values())].map((declarator) => {
    const { id, init } = declarator;
    const names = [...calls]
      .filter(([, each]) => each === declarator)
      .flatMap(([{ identifiers }]) => identifiers);
    const items = names.map(({ parent }) => textOf(source, parent));
    const pattern =
      id.type === 'ObjectPattern' ? inline(style, { open: '{', items, close: '}' }) : textOf(source, id);
    return `const ${pattern} = ${init ? textOf(source, init) : ''}${style.semi}`;
  });
}

import { homeIndent, neighboursOf, type Origin } from '../../engine/react/declare.js';
import { functionNamed } from '../../engine/react/evaluation.js';
import { isStable, reactHook } from '../../engine/react/hooks.js';
import { isFunction, type Node, type TSESTree } from '../../syntax/ast.js';
import { onePerLine } from '../../syntax/edit/layout.js';
import { movedText } from '../../syntax/edit/move.js';
import { styleOf } from '../../syntax/edit/style.js';
import { declaredName, lastName } from '../../syntax/function-name.js';
import { pathOf } from '../../syntax/paths.js';
import { isTypeScript, type Source } from '../../syntax/source.js';
import { ancestorsOf } from '../../syntax/walk.js';
import type { ComponentPlan } from './plan.js';
import type { Prop } from './interface.js';

export interface PropTypes {
  /** `Name.propTypes = { … }`, where the holder has one. */
  readonly declarations: readonly string[];
  /** How many props it leaves out, because the code does not show their type. */
  readonly unknown: number;
}

const KINDS = new Map([
  ['boolean', 'bool'],
  ['string', 'string'],
  ['number', 'number'],
]);

const WRITTEN_KINDS = { string: 'string', '() => void': 'func', ReactNode: 'node' } as const;

function holderPropTypes(origin: Origin): TSESTree.ObjectExpression | undefined {
  const outermost = [origin.holder, ...ancestorsOf(origin.holder)].filter(isFunction).at(-1);
  const path = `${outermost && declaredName(outermost)}.propTypes`;
  const assignment = neighboursOf(origin)
    .map((node) => (node.type === 'ExpressionStatement' ? node.expression : node))
    .filter((node) => node.type === 'AssignmentExpression')
    .find(({ left }) => pathOf(left) === path);
  return assignment?.right.type === 'ObjectExpression' ? assignment.right : undefined;
}

function kindOfValue(value: Node | null | undefined): string | undefined {
  if (value?.type === 'TemplateLiteral') return 'string';
  if (value?.type === 'UnaryExpression' && value.operator === '!') return 'bool';
  if (value?.type === 'BinaryExpression' && /[=<>]/.test(value.operator)) return 'bool';
  return value?.type === 'Literal' ? KINDS.get(typeof value.value) : undefined;
}

function kindOf(source: Source, { variable, type }: Prop): string | undefined {
  if (typeof type === 'string') return WRITTEN_KINDS[type];
  const [definition] = variable?.defs ?? [];
  if (!variable || !definition) return undefined;
  if (functionNamed(source, definition.name)) return 'func';
  if (definition.type !== 'Variable') return undefined;
  const { init, id } = definition.node;
  if (isStable(source, variable)) return id.type === 'ArrayPattern' ? 'func' : 'object';
  const isState = init?.type === 'CallExpression' && reactHook(source, init) === 'useState';
  return kindOfValue(isState ? init.arguments[0] : init);
}

/** In JavaScript that declares its components' props with `prop-types`, a new component does too. */
export function propTypesFor(origin: Origin, { props }: ComponentPlan, name: string): PropTypes {
  const { source, home } = origin;
  const isUsed = props.length > 0 && !isTypeScript(source) && home.scope.set.has('PropTypes');
  const declared = isUsed ? holderPropTypes(origin) : undefined;
  if (!declared) return { declarations: [], unknown: 0 };
  const [style, indent] = [styleOf(source), homeIndent(origin)];
  const items = props.flatMap((prop) => {
    const own = declared.properties.find(
      (each) => each.type === 'Property' && lastName(each.key) === prop.name,
    );
    const kind = kindOf(source, prop);
    if (kind) return [`${prop.name}: PropTypes.${kind}`];
    return own ? [movedText(source, own.range, indent + style.indent)] : [];
  });
  const text = onePerLine(style, indent, { open: `${name}.propTypes = {`, items, close: `}${style.semi}` });
  return { declarations: items.length > 0 ? [text] : [], unknown: props.length - items.length };
}

import type { Node } from '../ast.js';
import { lastName } from '../function-name.js';
import { requiredSpecifier } from '../modules/imports.js';
import { pathOf } from '../paths.js';
import type { Scopes, Variable } from '../scopes.js';
import { localFunctionOf, soleResultOf } from './local-calls.js';

const LOG_CALL =
  /^(console|(this\.)?(log|logger))\.(trace|debug|verbose|log|info|success|step|break|warn|error|fatal)$/;

/** Packages whose loggers, spinners and progress bars only write to the terminal, with what makes one. */
const PRINTERS = new Map([
  ['debug', /./],
  ['ora', /^(?!oraPromise$)/],
  ['yocto-spinner', /./],
  ['nanospinner', /./],
  ['cli-progress', /Bar$/],
  ['@clack/prompts', /^spinner$/],
]);

/** What a `const` is declared with, whole or through a pattern. */
function valueOf({ defs: [definition] }: Variable): Node | null | undefined {
  const isConstant = definition?.type === 'Variable' && definition.parent.kind === 'const';
  return isConstant ? definition.node.init : undefined;
}

/** The package that a function, or the object that holds it, was imported from. */
function packageOf(node: Node, scopes: Scopes): string | undefined {
  if (node.type === 'MemberExpression') return packageOf(node.object, scopes);
  const variable = scopes.variableOf(node);
  const statement = variable?.defs[0]?.parent;
  if (statement?.type === 'ImportDeclaration') return statement.source.value;
  return requiredSpecifier(variable ? valueOf(variable) : node);
}

function makesPrinter(node: Node | null | undefined, scopes: Scopes, mayFollow = true): boolean {
  if (node?.type !== 'CallExpression' && node?.type !== 'NewExpression') return false;
  const { callee } = node;
  if (callee.type === 'MemberExpression' && lastName(callee) === 'start')
    return makesPrinter(callee.object, scopes, mayFollow);
  if (mayFollow && makesPrinter(soleResultOf(localFunctionOf(callee, scopes)), scopes, false)) return true;
  return PRINTERS.get(packageOf(callee, scopes) ?? '')?.test(lastName(callee) ?? '') ?? false;
}

/** A listener would run the program's own code when it prints. */
function isPrinter(variable: Variable, scopes: Scopes): boolean {
  const isListenedTo = (): boolean =>
    variable.references.some(({ identifier }) =>
      /^(on|once|addListener)$/.test(lastName(identifier.parent) ?? ''),
    );
  return makesPrinter(valueOf(variable), scopes) && !isListenedTo();
}

/** Whether the call only prints. */
export function isLogging(call: Node, scopes: Scopes): boolean {
  if (call.type !== 'CallExpression') return false;
  const { callee } = call;
  const variable = scopes.variableOf(callee.type === 'MemberExpression' ? callee.object : callee);
  return LOG_CALL.test(pathOf(callee) ?? '') || (variable !== undefined && isPrinter(variable, scopes));
}

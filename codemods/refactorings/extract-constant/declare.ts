import { contains, type Node } from '../../syntax/ast.js';
import { statementsOf } from '../../syntax/flow/jumps.js';
import { holdsInvocation } from '../../syntax/walk.js';
import type { Source } from '../../syntax/source.js';
import { pastConditional } from '../../syntax/edit/conditional.js';
import { insertAt, type Edit } from '../../syntax/edit/edits.js';
import { styleOf } from '../../syntax/edit/style.js';
import { indentAt, withComments, withoutGuardSemicolon } from '../../syntax/edit/trivia.js';
import { continuesLine } from '../../engine/region/declarations.js';
import { functionHomes } from '../../engine/region/home.js';
import { offsetBefore } from '../../engine/extraction/place.js';
import { constantKeyword } from '../../engine/top-level.js';
import { isDirective, requiredSpecifier } from '../../syntax/modules/imports.js';

/** The statements of the module: those of the file, or of the wrapper that holds every use. */
export function moduleBody(source: Source, literals: readonly Node[]): readonly Node[] {
  const [first] = literals;
  const block = first && functionHomes(source, first).find(({ kind }) => kind === 'module')?.anchor.parent;
  const holdsAll = block && literals.every(({ range }) => contains(block.range, range));
  return statementsOf(holdsAll ? block : source.program) ?? [];
}

function isLoad(node: Node | null): boolean {
  return node?.type === 'MemberExpression' && !node.computed
    ? isLoad(node.object)
    : requiredSpecifier(node) !== undefined;
}

function isConstantDeclaration(node: Node): boolean {
  const declaration = node.type === 'ExportNamedDeclaration' ? node.declaration : node;
  if (declaration?.type !== 'VariableDeclaration') return false;
  return declaration.declarations.every(
    ({ id, init }) => init?.type === 'Literal' && id.type === 'Identifier' && /^[A-Z\d_]+$/.test(id.name),
  );
}

/** A statement that cannot run any of the file's own code, so that the constant may come after it. */
function isPreamble(node: Node): boolean {
  // A default may hold a call, as in `const { mode = pick() } = require('./settings')`.
  if (
    node.type === 'VariableDeclaration' &&
    node.declarations.every(({ id, init }) => isLoad(init) && !holdsInvocation(id))
  )
    return true;
  if (node.type === 'ExpressionStatement') return isDirective(node) || isLoad(node.expression);
  return node.type === 'ImportDeclaration' || node.type === 'TSImportEqualsDeclaration';
}

/** Declares the constant below the imports and the constants that are there, and above everything else. */
export function declareConstant(
  source: Source,
  body: readonly Node[],
  literals: readonly Node[],
  definition: string,
): Edit {
  const { eol, semi } = styleOf(source);
  const isUse = (node: Node): boolean => literals.some(({ range }) => contains(node.range, range));
  const index = body.findIndex((node) => isUse(node) || !(isPreamble(node) || isConstantDeclaration(node)));
  const [previous, next = source.program] = [body[index - 1], body[index]];
  const indent = indentAt(source, next.range[0]);
  const declaration = `${constantKeyword(source, next.parent)} ${definition}${semi}`;
  const wouldJoin = continuesLine(source.text[next.range[0]] ?? '');
  if (!previous) {
    const offset = offsetBefore(source, next);
    const [guard, gap] = [semi === '' && wouldJoin ? ';' : '', eol + eol + indent];
    return insertAt(offset, declaration + (offset === next.range[0] ? gap + guard : guard + gap));
  }
  const [, end] = withComments(source, withoutGuardSemicolon(source, previous.range));
  const sharesLine = !source.text.slice(end, next.range[0]).includes('\n');
  const gap = eol.repeat(isConstantDeclaration(previous) ? 1 : 2) + indent;
  const needsEnd = semi === '' && (sharesLine || (previous.range[1] <= end && wouldJoin));
  return insertAt(pastConditional(source, end), gap + declaration + (needsEnd ? ';' : ''));
}

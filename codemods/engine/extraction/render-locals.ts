import { contains, type Node } from '../../syntax/ast.js';
import type { Edit } from '../../syntax/edit/edits.js';
import { styleOf } from '../../syntax/edit/style.js';
import { commentsIn, withComments } from '../../syntax/edit/trivia.js';
import { captureOf, runsFrom } from '../../syntax/flow/closures.js';
import { freeLocalName } from '../naming/fresh.js';
import { camelCase, wordsOf } from '../naming/words.js';
import { declaresAnew, soleDeclaration } from '../region/declarations.js';
import type { Helper } from './helper.js';
import type { Region } from '../region/region.js';
import type { Role } from '../region/variables.js';

function writesInside({ variable }: Role, { range }: Region): Node[] {
  const writes = variable.references.filter(
    (reference) => reference.isWrite() && contains(range, reference.identifier.range),
  );
  return writes.map(({ identifier }) => identifier);
}

/** Whether the use is in a function declaration of the region's that may have run when the assignment is done. */
function mayBeCalledBy(
  assignment: Node,
  use: Node,
  { variable }: Role,
  { container, scopes, range }: Region,
): boolean {
  const isHoisted = captureOf(use, container, scopes)?.closure.type === 'FunctionDeclaration';
  return isHoisted && contains(range, use.range) && runsFrom(use, variable, scopes) < assignment.range[1];
}

/** The statement `x = value` that can become the declaration of a variable that the helper declares anew. */
function declaringAssignment(role: Role, region: Region): Node | undefined {
  const first = role.variable.references.find(({ identifier }) =>
    contains(region.range, identifier.range),
  )?.identifier;
  const assignment = first?.parent;
  if (assignment?.type !== 'AssignmentExpression' || assignment.operator !== '=' || assignment.left !== first)
    return undefined;
  const isUsedSooner = role.variable.references.some(
    ({ identifier }) =>
      contains(assignment.right.range, identifier.range) ||
      mayBeCalledBy(assignment, identifier, role, region),
  );
  const isLate = region.finishingJumps.some((jump) => jump.range[0] < assignment.range[0]);
  const isStatement =
    region.nodes.includes(assignment.parent) && assignment.parent.range[0] === first.range[0];
  return isStatement && assignment.parent.type === 'ExpressionStatement' && !isUsedSooner && !isLate
    ? first
    : undefined;
}

/** An adopted `let x;` that the helper's first `x = value` makes needless. */
export function isAbsorbed(role: Role, region: Region): boolean {
  const declaration = region.adopted.includes(role.variable) ? soleDeclaration(role.variable) : undefined;
  if (!declaration || declaration.declarations[0].init || !declaringAssignment(role, region)) return false;
  const hasComments = commentsIn(region.source, withComments(region.source, declaration.range)).length > 0;
  return !hasComments && !declaration.declarations[0].id.typeAnnotation;
}

/** Where parameters may not be assigned: for each input that the code assigns, the parameter that it starts from. */
export function copiedParameters({ region, parameters, conventions }: Helper): Map<string, string> {
  const copies = new Map<string, string>();
  if (!conventions.noParameterReassignment || region.shape.kind === 'expression') return copies;
  for (const { name, argument } of parameters) {
    const role = region.roles.find(({ input, variable }) => input && variable.name === argument);
    // The team lives with a parameter that is assigned already, and a `var` that moves would clash with a copy.
    const isOwnParameter = role?.variable.defs.some(({ type }) => type === 'Parameter');
    if (!role?.writtenInside || role.declaredInside || isOwnParameter) continue;
    const wishes = ['initial', 'current'].map((word) => camelCase([word, ...wordsOf(name)]));
    const free = wishes.filter(
      (wish) => ![...copies.values(), ...parameters.map((each) => each.name)].includes(wish),
    );
    if (free.length > 0) copies.set(name, freeLocalName(region.source, region.first, free));
  }
  return copies;
}

/** Declarations for variables that stay declared outside too: lines to add, and assignments that become one. */
export function localDeclarations(helper: Helper): { lines: string[]; edits: Edit[] } {
  const { region } = helper;
  const style = styleOf(region.source);
  const lines = [...copiedParameters(helper)].map(
    ([name, parameter]) => `${style.modern ? 'let' : 'var'} ${name} = ${parameter}${style.semi}`,
  );
  const edits: Edit[] = [];
  for (const role of region.roles.filter((each) => declaresAnew(each) || isAbsorbed(each, region))) {
    const type = helper.typing === 'typescript' ? helper.localTypes.get(role.variable.name) : undefined;
    const typed = type ? `${role.variable.name}: ${type}` : role.variable.name;
    const target = declaringAssignment(role, region);
    const keyword = target && writesInside(role, region).length === 1 ? 'const' : 'let';
    const declared = `${style.modern ? keyword : 'var'} ${typed}`;
    if (target) edits.push({ range: target.range, text: declared });
    else lines.push(declared + style.semi);
  }
  return { lines, edits };
}

/** A `let` whose reassignments all stay behind becomes a `const`. */
export function constantEdits(region: Region): Edit[] {
  return region.roles.flatMap((role) => {
    const declaration = soleDeclaration(role.variable);
    if (declaration?.kind !== 'let' || !role.writtenOutside || !declaration.declarations[0]?.init) return [];
    const reassigns = writesInside(role, region).some((write) => write !== declaration.declarations[0]?.id);
    const moves = contains(region.range, declaration.range) || region.adopted.includes(role.variable);
    const [start] = declaration.range;
    return moves && !reassigns ? [{ range: [start, start + 'let'.length] as const, text: 'const' }] : [];
  });
}

import { contains, isFunction, type Node, type Range } from '../../syntax/ast.js';
import { activationOf, captureOf, ownerOf, sharingLoop, type Capture } from '../../syntax/flow/closures.js';
import type { Container } from '../../syntax/flow/jumps.js';
import type { Passage } from '../../syntax/flow/passage.js';
import { isOneOf } from '../../syntax/kinds.js';
import type { Scopes, Variable } from '../../syntax/scopes.js';
import { ancestorsOf } from '../../syntax/walk.js';
import { isReadPromptly } from './prompt-reads.js';
import type { ModuleGraph } from '../../syntax/modules/graph.js';
import type { ExtractionReason } from './refusals.js';

/** The code to move, as far as its variables are concerned. */
export interface Site {
  readonly scopes: Scopes;
  readonly container: Container;
  readonly first: Node;
  readonly range: Range;
  /** Undefined for an expression. */
  readonly passage: Passage | undefined;
  readonly suspends: boolean;
  readonly graph?: ModuleGraph;
  /** Jumps out of the code that do the same as finishing it, and those that do not. */
  readonly finishingJumps: readonly Node[];
  readonly leavingJumps: readonly Node[];
}

/** What a helper and its caller must do about one variable. */
export interface Role {
  readonly variable: Variable;
  readonly input: boolean;
  readonly output: boolean;
  readonly writtenInside: boolean;
  readonly declaredInside: boolean;
  readonly declaredOutside: boolean;
  readonly usedOutside: boolean;
  readonly writtenOutside: boolean;
  /** Its empty declaration further up goes, and the call declares it. */
  readonly isDeclaredByCall?: boolean;
}

interface Use {
  readonly offset: number;
  readonly reads: boolean;
  readonly writes: boolean;
  readonly capture: Capture | undefined;
}

const usesByVariable = new WeakMap<Variable, Use[]>();

function usesOf(variable: Variable, scopes: Scopes): Use[] {
  let uses = usesByVariable.get(variable);
  if (!uses) {
    const owner = ownerOf(variable);
    uses = variable.references.map((reference) => ({
      offset: reference.identifier.range[0],
      reads: reference.isRead(),
      writes: reference.isWrite(),
      capture: captureOf(reference.identifier, owner, scopes),
    }));
    usesByVariable.set(variable, uses);
  }
  return uses;
}

function isLexical(variable: Variable): boolean {
  return variable.defs.some(
    ({ type, parent }) =>
      type === 'ClassName' || (parent?.type === 'VariableDeclaration' && parent.kind !== 'var'),
  );
}

/** The end of the `case` that declares the variable. Control can enter a later one without passing the declaration. */
function endOfClause({ scope, identifiers: [name] }: Variable): number {
  const around = name && scope.type === 'switch' ? [...ancestorsOf(name)] : [];
  return around.find(({ type }) => type === 'SwitchCase')?.range[1] ?? Infinity;
}

/** Reading a `let`, `const` or parameter early, to pass it, must not hit it before its declaration has run. */
function isInitialisedAt(variable: Variable, offset: number): boolean {
  const { node, name, type } = variable.defs[0] ?? {};
  if (name && type === 'Parameter')
    return (name.parent.type === 'AssignmentPattern' ? name.parent : name).range[1] <= offset;
  // A class's decorators and its `extends` run before it exists.
  if (variable.scope.type === 'class') return variable.scope.block.body.range[0] <= offset;
  if (!node || !isLexical(variable)) return true;
  return node.range[1] <= offset && offset < endOfClause(variable);
}

function split(variable: Variable, { scopes, range }: Site): [inside: Use[], outside: Use[]] {
  const isInside = ({ offset }: Use): boolean => range[0] <= offset && offset < range[1];
  const uses = usesOf(variable, scopes);
  return [uses.filter(isInside), uses.filter((use) => !isInside(use))];
}

/** A variable of a function further out can be passed only if it holds still while the helper has it. */
function outerRole(variable: Variable, site: Site): Role | ExtractionReason {
  const { scopes, container, first } = site;
  const owner = ownerOf(variable);
  const [inside, outside] = split(variable, site);
  const mayChangeMeanwhile =
    outside.some((use) => use.writes && use.capture) &&
    !(site.passage && isReadPromptly(variable, first, site.range[1], scopes));
  if (inside.some((use) => use.writes) || mayChangeMeanwhile) return 'shared-variable';
  const closure = captureOf(first, owner, scopes)?.closure ?? container;
  const activation = activationOf(closure, variable, scopes);
  if (!isInitialisedAt(variable, Math.min(activation, owner.range[1] - 1))) return 'declared-later';
  const lingers =
    site.suspends ||
    variable.references.some(
      ({ identifier }) =>
        contains(site.range, identifier.range) && captureOf(identifier, container, scopes)?.escapes,
    );
  const changes = variable.references.some(
    (reference) => reference.isWrite() && endOfWrite(reference.identifier) > activation,
  );
  if (lingers && changes) return 'shared-variable';
  const flags = { output: false, writtenInside: false, declaredInside: false, writtenOutside: false };
  return { variable, input: true, declaredOutside: true, usedOutside: true, ...flags };
}

/** A write happens once its right side has run. */
export function endOfWrite(identifier: Node): number {
  const write = [...ancestorsOf(identifier)].find(
    ({ type }) =>
      !isOneOf(type, ['ArrayPattern', 'AssignmentPattern', 'ObjectPattern', 'Property', 'RestElement']),
  );
  return write?.type === 'AssignmentExpression' || write?.type === 'VariableDeclarator'
    ? write.range[1]
    : identifier.range[1];
}

/** Whether giving the helper a copy of the variable could let a closure and the code around it disagree. */
function wouldDiverge(variable: Variable, site: Site, writtenInside: boolean): boolean {
  const [inside, outside] = split(variable, site);
  const loop = sharingLoop(site.first, variable);
  const [from, until] = loop ?? site.range;
  const mayRunMeanwhile = ({ capture }: Use): boolean =>
    capture?.escapes === true && activationOf(capture.closure, variable, site.scopes) < until;
  if (outside.some((use) => (writtenInside || use.writes) && mayRunMeanwhile(use))) return true;
  const kept = inside.filter((use) => use.capture?.escapes);
  if (kept.length === 0) return false;
  const enclosing = variable.references.some(
    (reference) =>
      reference.isWrite() && reference.identifier.range[0] < from && endOfWrite(reference.identifier) > from,
  );
  const later = outside.filter((use) => use.capture !== undefined || use.offset > from);
  if (enclosing || later.some((use) => use.writes) || (loop && writtenInside)) return true;
  return kept.some((use) => use.writes) && (later.length > 0 || carriesOver(variable, site));
}

function mayHoldValue(variable: Variable, site: Site): boolean {
  if (!variable.defs.every(({ type }) => type === 'Variable')) return true;
  const [inside, outside] = split(variable, site);
  const loop = sharingLoop(site.first, variable);
  const earlier = outside.some(
    (use) => use.writes && (use.capture !== undefined || use.offset < (loop ?? site.range)[1]),
  );
  return earlier || (loop !== undefined && inside.some((use) => use.writes));
}

/** Whether a loop runs the code again with the value that it left. A `for` copies its own variables into the next round. */
function carriesOver(variable: Variable, { first }: Site): boolean {
  return variable.scope.block.type === 'ForStatement' || sharingLoop(first, variable) !== undefined;
}

/** Whether the code after the region needs what it assigns, or why that cannot be handed back. */
function isOutput(variable: Variable, site: Site, passage: Passage): boolean | ExtractionReason {
  const { finishingJumps, leavingJumps } = site;
  const [inside, outside] = split(variable, site);
  const finishes = passage.completes || finishingJumps.length > 0;
  if (isLexicalInside(variable, site)) return outside.length > 0 && (finishes || 'declared-later');
  // The flow graph has no points in closures, and in a loop the region's own run after it too.
  const isReadNextRound = inside.some((use) => use.capture && use.reads) && carriesOver(variable, site);
  const captured = isReadNextRound || outside.some((use) => use.capture);
  if (passage.isLiveOnThrow(variable) || (captured && passage.isGuarded)) return 'read-after-throw';
  const mayOutlast = captured && leavingJumps.some(({ type }) => type !== 'ReturnStatement');
  if (mayOutlast || passage.isLiveAfter(leavingJumps, variable)) return 'mixed-exits';
  return (
    finishes && (captured || passage.isLiveAtEnd(variable) || passage.isLiveAfter(finishingJumps, variable))
  );
}

function isLexicalInside(variable: Variable, site: Site): boolean {
  const isBound = isLexical(variable) || variable.defs.every(({ type }) => type === 'FunctionName');
  return isBound && variable.identifiers.every((identifier) => contains(site.range, identifier.range));
}

/** Whether something that the code declares may be used before the helper has handed it back. */
function isNeededEarly(variable: Variable, site: Site): boolean {
  const reach = isLexical(variable) ? Infinity : endOfClause(variable);
  return split(variable, site)[1].some(
    ({ offset, capture }) => offset >= reach || (offset < site.range[0] && !capture?.escapes),
  );
}

function ownRole(variable: Variable, site: Site, handBack: boolean): Role | ExtractionReason {
  const { passage, range } = site;
  const [inside, outside] = split(variable, site);
  const declarations = variable.defs.map(({ name, type }) => ({ inside: contains(range, name.range), type }));
  const declaredInside = declarations.some((declaration) => declaration.inside);
  const declaredOutside = declarations.some((declaration) => !declaration.inside);
  const bindsInside = declarations.some(
    ({ inside, type }) => inside && (type !== 'Variable' || isLexical(variable)),
  );
  const writtenInside = bindsInside || inside.some((use) => use.writes);
  if (wouldDiverge(variable, site, writtenInside) || (bindsInside && declaredOutside))
    return 'shared-variable';
  if (bindsInside ? isNeededEarly(variable, site) : !isInitialisedAt(variable, range[0]))
    return 'declared-later';
  if (writtenInside && !passage) return 'too-many-outputs';
  const output = (writtenInside && passage ? isOutput(variable, site, passage) : false) || handBack;
  if (typeof output === 'string') return output;
  const isOpaque = inside.some((use) => use.capture) || (output && outside.some((use) => use.capture));
  const needsValue = !writtenInside || isOpaque || passage?.needsValue(variable, output) === true;
  const input =
    !bindsInside && needsValue && inside.length > 0 && (mayHoldValue(variable, site) || !writtenInside);
  const writtenOutside = outside.some((use) => use.writes);
  return {
    variable,
    input,
    output,
    writtenInside,
    declaredInside,
    declaredOutside,
    usedOutside: outside.length > 0,
    writtenOutside,
  };
}

/** In sloppy code `arguments[0]` and the first parameter are one variable. */
export function isAliased(variable: Variable, isAssigned = (): boolean => false): boolean {
  const { block, isStrict, set } = variable.scope;
  if (isStrict || !isFunction(block) || !variable.defs.some(({ type }) => type === 'Parameter')) return false;
  const uses = set.get('arguments')?.references.map(({ identifier }) => identifier.parent) ?? [];
  const aliases = uses.filter((use) => use.type !== 'MemberExpression' || use.computed);
  const isHarmless = (use: Node): boolean =>
    use.type === 'MemberExpression'
      ? !isOneOf(use.parent.type, ['AssignmentExpression', 'UpdateExpression'])
      : use.type === 'CallExpression' && use.callee.type === 'MemberExpression';
  return aliases.length > 0 && (isAssigned() || !aliases.every(isHarmless));
}

/** The role of a variable that the code uses or declares, and that a helper could not see. */
export function roleOf(variable: Variable, site: Site, handBack = false): Role | ExtractionReason {
  const isAssigned = (): boolean => split(variable, site)[0].some((use) => use.writes);
  if ((variable.name === 'arguments' && variable.defs.length === 0) || isAliased(variable, isAssigned))
    return 'uses-arguments';
  return ownerOf(variable) === site.container ? ownRole(variable, site, handBack) : outerRole(variable, site);
}

import type { Refusal, Snapshot } from '../../engine/contract.js';
import type { Region } from '../../engine/extraction/index.js';
import { forWantOfPackages } from '../../engine/missing-packages.js';
import { contains, isFunction, overlaps, type Node } from '../../syntax/ast.js';
import { captureOf, ownerOf } from '../../syntax/flow/closures.js';
import { containerOf, statementsOf } from '../../syntax/flow/jumps.js';
import { isOneOf, type NodeType } from '../../syntax/kinds.js';
import { scopesOf, type Variable } from '../../syntax/scopes.js';
import type { Source } from '../../syntax/source.js';
import { ancestorsOf, walk } from '../../syntax/walk.js';
import { untypedValues } from './given-types.js';
import { linesOfRange, rangeOfLines, rangeOfRun, type Lines, type Run } from './regions.js';

const INSIDE_FUNCTION = 'Choose statements inside its body.';
const IS_FUNCTION = `They are a whole function already. ${INSIDE_FUNCTION}`;
const ARE_TYPES = 'They declare types, and hold no code that runs.';
const ARE_IMPORTS = 'They hold an import, which must stay at the top level of its module.';

/** By the node that lists them, what the parts are that no call can stand for. */
const PARTS: Partial<Record<NodeType, string>> = {
  ClassBody: `They are members of a class, not statements. Choose statements inside a method.`,
  ObjectExpression: `They are properties of an object, not statements. Choose the whole object, or lines inside a property.`,
  ArrayExpression: `They are items of an array, not statements. Choose the whole array, or lines inside an item.`,
  SwitchStatement: `They are cases of a \`switch\`, not statements. Choose the lines below a \`case\`, or the whole \`switch\`.`,
  TSInterfaceBody: ARE_TYPES,
  TSTypeLiteral: ARE_TYPES,
};

function declaresFunction(node: Node): boolean {
  if (node.type === 'VariableDeclaration')
    return node.declarations.every(({ init }) => init && isFunction(init));
  const value = node.type === 'MethodDefinition' || node.type === 'Property' ? node.value : node;
  return isFunction(value);
}

/** The outermost nodes that lie within the lines, if they start and end with them and are of one list. */
function partsOn(source: Source, lines: Lines): Run | undefined {
  const range = rangeOfLines(source, lines);
  const inside: Node[] = [];
  walk(source.program, (node) => {
    const isInside = node !== source.program && contains(range, node.range);
    if (isInside) inside.push(node);
    return !isInside && overlaps(node.range, range);
  });
  const [first, ...rest] = inside;
  if (!first || rest.some(({ parent }) => parent !== first.parent)) return undefined;
  const parts: Run = [first, ...rest];
  return linesOfRange(source, rangeOfRun(parts)).join() === lines.join() ? parts : undefined;
}

function whatPartsAre(source: Source, lines: Lines): string | undefined {
  const parts = partsOn(source, lines);
  const list = parts?.[0].parent;
  if (parts?.length === 1 && declaresFunction(parts[0])) return IS_FUNCTION;
  if (list?.type === 'ImportDeclaration') return ARE_IMPORTS;
  return list && PARTS[list.type];
}

/** Names the outermost statement that crosses an end of the lines, or else the innermost that holds them. */
export function whyNoRun(source: Source, lines: Lines): string {
  const parts = whatPartsAre(source, lines);
  if (parts) return parts;
  const range = rangeOfLines(source, lines);
  const cut: Node[] = [];
  walk(source.program, (node) => {
    if (!overlaps(node.range, range) || contains(range, node.range)) return false;
    if (statementsOf(node.parent)?.includes(node)) cut.push(node);
    return true;
  });
  const statement = cut.find((node) => !contains(node.range, range)) ?? cut.at(-1);
  const where = statement ? `, at lines ${linesOfRange(source, statement.range).join('-')}` : '';
  return `They cut through a statement${where}.`;
}

function meetsTry(run: Run): boolean {
  const { range } = containerOf(run[0]);
  return [...run, ...ancestorsOf(run[0])].some(
    (node) => node.type === 'TryStatement' && contains(range, node.range),
  );
}

/** The variables in the run that are assigned again, and that a closure may use at any time. */
function sharedNames(source: Source, run: Run): string[] {
  const scopes = scopesOf(source);
  const range = rangeOfRun(run);
  const used = scopes.references.flatMap(({ identifier, resolved }) =>
    resolved && contains(range, identifier.range) ? resolved : [],
  );
  const isShared = (variable: Variable): boolean =>
    variable.references.some(({ identifier }) => !contains(range, identifier.range)) &&
    variable.references.some((use) => use.isWrite() && !use.init) &&
    variable.references.some(({ identifier }) => captureOf(identifier, ownerOf(variable), scopes)?.escapes);
  return [...new Set(used)].filter(isShared).map(({ name }) => `\`${name}\``);
}

function detailOf(source: Source, run: Run, reason: string): string[] {
  if (reason === 'may-not-suspend' && meetsTry(run))
    return [
      'A call that throws before the first `await` skips it too, and what follows the throw would run later.',
    ];
  const names = reason === 'shared-variable' ? sharedNames(source, run) : [];
  return names.length > 0 ? [`See ${names.join(' and ')}.`] : [];
}

/** Undefined for variables, which the refusal's own remedy is about. */
function whatIsDeclared(run: Run): string | undefined {
  const declared = run.map((node) => ('declaration' in node && node.declaration) || node);
  const holds = (...types: NodeType[]): boolean => declared.some(({ type }) => isOneOf(type, types));
  const isType = ({ type }: Node): boolean =>
    type === 'TSInterfaceDeclaration' || type === 'TSTypeAliasDeclaration';
  if (holds('ImportDeclaration', 'TSImportEqualsDeclaration')) return ARE_IMPORTS;
  if (declared.every(isType)) return ARE_TYPES;
  if (declared.some(declaresFunction))
    return run.length === 1 ? IS_FUNCTION : `They hold a whole function of the module. ${INSIDE_FUNCTION}`;
  if (holds('ClassDeclaration')) return 'They hold a whole class. Choose statements inside a method.';
  return run.some(({ type }) => type.startsWith('Export'))
    ? 'They hold an export, which must stay at the top level of its module.'
    : undefined;
}

/** The refusal, with what is hard to see in the lines themselves. */
export function whyNoRegion(source: Source, run: Run, { reason, message, steps }: Refusal): string {
  const declared = reason === 'module-level' ? whatIsDeclared(run) : undefined;
  return declared ?? [message, ...detailOf(source, run, reason), ...steps].join(' ');
}

/** Why a region's function cannot be written, with the types that the user could give. */
export function whyNotWritten(refusal: Refusal, region: Region, snapshot: Snapshot): string {
  const names = refusal.reason === 'unwritable-type' ? untypedValues(region, snapshot) : [];
  const giving = `a type for ${names.join(' and ')}, in "types" or with --type; \`Name = { … }\` declares one.`;
  const uninstalled = forWantOfPackages(refusal, region.source, snapshot);
  if (uninstalled)
    return [
      uninstalled.message,
      ...uninstalled.steps,
      ...(names.length > 0 ? [`Or give ${giving}`] : []),
    ].join(' ');
  return [refusal.message, ...(names.length > 0 ? [`Give ${giving}`] : refusal.steps)].join(' ');
}

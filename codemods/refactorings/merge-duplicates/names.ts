import type { Snapshot } from '../../engine/contract.js';
import { CONFIDENCE, doubted } from '../../engine/naming/confidence.js';
import { commonWords, componentIdeas, sharedIdeas, type Copies } from '../../engine/naming/from-copies.js';
import { hasLookalike, isFreeName } from '../../engine/naming/fresh.js';
import { isAvailable, placeholdersFor, spellName, type ChosenName } from '../../engine/naming/index.js';
import { inOwnSpelling } from '../../engine/naming/spelling.js';
import { wordsOf, type Words } from '../../engine/naming/words.js';
import { declaredName, lastName } from '../../syntax/function-name.js';
import { isFunction, type FunctionNode } from '../../syntax/ast.js';
import { statementsOf } from '../../syntax/flow/jumps.js';
import { codeLines } from '../../syntax/lines.js';
import { isGlobalScope } from '../../syntax/modules/imports.js';
import { scopesOf, type Variable } from '../../syntax/scopes.js';
import { ancestorsOf, enclosingFunction } from '../../syntax/walk.js';
import { wholeFunction, type Copy, type Each } from './copy.js';
import { declarationOf, ownName } from './declared.js';
import type { Merger } from './helpers.js';
import { compilesExports, isAmbiguousExport } from './modules/exports.js';
import { modulePath } from './modules/location.js';
import { sourcesOf } from './placement.js';
import type { Project } from './project.js';

/** A copy that is this much of its function does what the function's name says. */
const MOST_OF_HOLDER = 0.45;
/** What these give is named for itself, and not for their callback: the means to stop, a list or a promise. */
const GIVES_OWN_RESULT =
  /^(map|flatMap|filter|reduce|find|sort|then|catch|on([A-Z]\w*)?|once|subscribe|listen|watch|add\w*Listener|set(Timeout|Interval))$/;

/** `const migrate = createTransformer(() => { … })` names its callback too, but `const stop = bus.on('x', () => { … })` does not. */
function nameOf(fn: FunctionNode): string | undefined {
  const { parent } = fn;
  const isWrapped =
    parent.type === 'CallExpression' && parent.callee.type === 'Identifier' && parent.arguments.length === 1;
  const id = isWrapped && parent.parent.type === 'VariableDeclarator' ? parent.parent.id : undefined;
  if (parent.type === 'CallExpression' && GIVES_OWN_RESULT.test(lastName(parent) ?? '')) return ownName(fn);
  return ownName(fn) ?? declaredName(fn) ?? (id?.type === 'Identifier' ? id.name : undefined);
}

function holderOf({ nodes }: Copy): FunctionNode | undefined {
  return [...ancestorsOf(nodes[0])].filter(isFunction).find(nameOf);
}

export function wholeName(copy: Copy): string | undefined {
  const fn = wholeFunction(copy);
  return fn && nameOf(fn);
}

function fillsHolder(copy: Copy): boolean {
  const { source, range, nodes } = copy;
  const holder = holderOf(copy);
  const isAtTop = holder?.body === nodes[0].parent || holder?.body === nodes[0];
  // The name may well be for what the function does before or after.
  const doesMore = statementsOf(nodes[0].parent)?.some(
    (node) => node.type === 'ExpressionStatement' && !nodes.includes(node),
  );
  const endsIt = (statementsOf(nodes[0].parent) ?? nodes).at(-1) === nodes.at(-1);
  return (
    holder !== undefined &&
    isAtTop &&
    endsIt &&
    !doesMore &&
    codeLines(source, range) >= MOST_OF_HOLDER * (codeLines(source, holder.body.range) - 2)
  );
}

function holderName(copy: Copy): string | undefined {
  const holder = holderOf(copy);
  return holder && nameOf(holder);
}

/** Whether the copy is all of its function but for the `return` of its result. */
function fillsMostOf({ nodes }: Copy): boolean {
  const statements = statementsOf(nodes[0].parent) ?? [];
  return statements.length === nodes.length + 1 && statements.at(-1)?.type === 'ReturnStatement';
}

/** True for `postSlug` and `categorySlug`: were one to call the other, its name would mislead. */
export function areSiblings(copies: Each<Copy>): boolean {
  const names = copies.map((copy) => wholeName(copy) ?? (fillsMostOf(copy) ? holderName(copy) : undefined));
  const common = commonWords(names);
  return common.length > 0 && names.every((name) => wordsOf(name).join() !== common.join());
}

function describe({ copies, regions, inputs, matcher, parameters, comments }: Merger): Copies {
  const namesOf = (slot: Each<Variable>): string[] => slot.map(({ name }) => name);
  // What the last statement of a long function does is seldom what the function does.
  const endsAlike = regions.every(({ outputs }) => outputs.length === 0) || copies.every(wholeName);
  return {
    regions,
    holders: copies.map(holderName),
    fillHolders: endsAlike && copies.every(fillsHolder),
    inputs: inputs.map(namesOf),
    variables: matcher.bindings.slots.map(namesOf),
    arguments: [...parameters.keys()].map(({ values }) => values),
    shareComments: comments.kept.flat().length === 0,
  };
}

/** Whether other files could call the shared function as they did this one. A helper has no optional parameters. */
function canBePassedOn(fn: FunctionNode, { source }: Copy, { placement }: Merger): boolean {
  const isPlain = fn.params.every((parameter) => parameter.type === 'Identifier' && !parameter.optional);
  return placement.module !== undefined && isPlain && !compilesExports(source);
}

/** The name that most copies have, if they are functions that are only called or exported, and so will go. */
function inheritedName(merger: Merger, project: Project): string | undefined {
  const { copies, parameters, placement } = merger;
  const variables = copies.map((copy) => {
    const fn = wholeFunction(copy);
    const declared = fn && declarationOf(copy.source, fn);
    const isCalled = declared?.variable.references.every(
      ({ init, identifier: { parent } }) =>
        init || parent.type === 'CallExpression' || parent.type === 'ExportSpecifier',
    );
    const holder = declared?.statement.parent?.type;
    const mayGo =
      holder === 'ExportNamedDeclaration'
        ? fn && canBePassedOn(fn, copy, merger)
        : holder !== 'ExportDefaultDeclaration';
    return isCalled && mayGo ? declared?.variable : undefined;
  });
  if (isAmbiguousExport(variables, copies, project)) return undefined;
  const names = variables.map((variable) => variable?.name);
  const name = names.find((each) => 2 * names.filter((other) => other === each).length > names.length);
  const isOnlyTheirs = sourcesOf(copies).every((source) => {
    const { manager, references } = scopesOf(source);
    const isOther = (variable: Variable | null | undefined): boolean =>
      !variables.includes(variable ?? undefined) || !variable;
    return (
      !manager.scopes.some(({ set }) => set.has(name ?? '') && isOther(set.get(name ?? ''))) &&
      !references.some(({ identifier, resolved }) => identifier.name === name && isOther(resolved))
    );
  });
  const isGlobal = isGlobalScope(copies[0].source, placement.homes[0].anchor.parent);
  return parameters.size === 0 && !placement.sharesThis && !isGlobal && isOnlyTheirs ? name : undefined;
}

/** Whether it is made of the names of whole functions of the module. A name from the words around the copies says too little in another file. */
function isAuthorsName(words: Words, { copies }: Merger): boolean {
  const names = copies.map((copy) => {
    const fn = wholeFunction(copy);
    return fn && !enclosingFunction(fn) ? ownName(fn) : undefined;
  });
  const common = commonWords(names);
  return names.every(Boolean) && common.length > 0 && common.every((word) => words.includes(word));
}

/** The best name that is true of every copy, and free in every file and for a new module. */
export function helperName(
  merger: Merger,
  project: Project,
  snapshot: Snapshot,
  mayInherit: boolean,
): ChosenName | undefined {
  const {
    regions,
    placement: { module },
    isComponent,
  } = merger;
  const hasPath = (name: string): boolean =>
    !module ||
    modulePath({ folder: module.folder, name, hasMarkup: false }, module.sources, project) !== undefined;
  const inherited = isComponent || !mayInherit ? undefined : inheritedName(merger, project);
  // In a module of its own, a handler has no event beside it.
  const isLostHandler = module !== undefined && /^(handle|on)[A-Z][a-z]*$/.test(inherited ?? '');
  if (inherited && hasPath(inherited))
    return { name: inherited, quality: doubted(CONFIDENCE.stated, { isVague: isLostHandler }) };
  const [copies, { source }] = [describe(merger), regions[0]];
  const ideas = isComponent
    ? componentIdeas(copies)
    : [...sharedIdeas(copies), ...(snapshot.nameLater ? placeholdersFor(regions[0]) : [])];
  return ideas
    .map(({ words, quality }) => {
      const name = isComponent
        ? inOwnSpelling(source, ['', ...words])
        : spellName(regions[0], inOwnSpelling(source, words));
      const isUnclear = module ? !isAuthorsName(words, merger) : hasLookalike(source, name);
      return { name, quality: isUnclear ? Math.min(quality, CONFIDENCE.customary) : quality };
    })
    .find(({ name }) => regions.every((region) => isAvailable(region, name, snapshot)) && hasPath(name));
}

/** Whether the name is one that the copies still have, until they have gone. */
export function isInherited(name: string, { copies }: Merger): boolean {
  return (
    copies.some(({ source }) => !isFreeName(source, name)) && copies.some((copy) => wholeName(copy) === name)
  );
}

import { isFunction, type FunctionNode, type Node } from '../../syntax/ast.js';
import { isOneOf } from '../../syntax/kinds.js';
import { scopesOf, type Variable } from '../../syntax/scopes.js';
import { isRefusal, type Snapshot } from '../../engine/contract.js';
import type { Helper } from '../../engine/extraction/helper.js';
import { lookUp } from '../../engine/region/mentions.js';
import type { Region } from '../../engine/region/region.js';
import { isFreeName } from '../../engine/naming/fresh.js';
import { variantsOf } from './assemble.js';
import { callsIn } from './calls.js';
import { at, each, statementsOf, type Each } from './copy.js';
import { declarationOf } from './declared.js';
import { docOf } from './docs.js';
import { helpersFor, type Merger } from './helpers.js';
import { finishFiles, typeChecked, type Merged, type Provider } from './finish.js';
import { isTopLevel } from '../../syntax/modules/origins.js';
import { exportEdits, mayExport } from './modules/host.js';
import { canImport, publicName } from './modules/provider.js';
import { signaturesFor } from './types/signatures.js';
import { isSettled } from './unify/stability.js';
import type { Project } from './project.js';
import { directivesOf } from '../../syntax/pinned/index.js';
import { isComponent } from '../../syntax/function-name.js';

/** Whether calling the function does what the region does, and gives what the region hands back. */
function isAllOf(fn: FunctionNode, { nodes, outputs, shape, scopes, traits }: Region): boolean {
  const body: readonly Node[] = statementsOf(fn) ?? statementsOf(fn.body) ?? [];
  if (
    body[0] !== nodes[0] ||
    fn.async !== traits.awaits.length > 0 ||
    fn.generator !== traits.yields.length > 0
  )
    return false;
  if (body.length === nodes.length)
    return isOneOf(shape.kind, ['tail', 'expression']) || (shape.kind === 'plain' && outputs.length === 0);
  const last = body.at(-1);
  const returned =
    last?.type === 'ReturnStatement' && last.argument ? scopes.variableOf(last.argument) : undefined;
  return (
    body.length === nodes.length + 1 &&
    shape.kind === 'plain' &&
    outputs.length === 1 &&
    outputs[0] === returned
  );
}

/** The inputs in the order of the function's parameters, if they are just those. */
function asParameters(fn: FunctionNode, { inputs, regions }: Merger): Each<Variable>[] | undefined {
  const slots = fn.params.map((parameter) =>
    inputs.find(([own]) => own === regions[0].scopes.variableOf(parameter)),
  );
  return slots.length === inputs.length && !slots.includes(undefined)
    ? slots.filter((slot) => slot !== undefined)
    : undefined;
}

function providerFor(
  { copies, placement }: Merger,
  variable: Variable,
  project: Project,
): Provider | undefined {
  const [{ source: host }] = copies;
  const { module } = placement;
  const mayGainExport = module && isTopLevel(variable) && mayExport(module, variable.name);
  const imported = publicName(host, variable, project) ?? (mayGainExport && variable.name);
  const isOpen = module?.sources.every(
    (source) => source === host || (isFreeName(source, variable.name) && canImport(source, host, project)),
  );
  if (!module || !imported || !isOpen) return undefined;
  return {
    path: host.path,
    system: module.system,
    namesFor: () => [{ local: variable.name, imported, typeOnly: false }],
  };
}

/** With no compiler to try the calls, the annotations must show that they fit. */
function haveOneSignature(drafts: Each<Helper>, merger: Merger, { graph }: Project): boolean {
  const [signature] = signaturesFor(drafts, { merger, oracle: undefined, graph });
  return signature !== undefined && !isRefusal(signature);
}

interface Reuse {
  readonly variable: Variable;
  readonly drafts: Each<Helper>;
  readonly provider: Provider | undefined;
}

function planReuse(merger: Merger, project: Project): Reuse | undefined {
  const { copies, regions, placement, parameters, typeHoles } = merger;
  const [{ container: fn, source }] = regions;
  const differs = parameters.size + typeHoles.length > 0;
  if (!isFunction(fn) || placement.sharesThis || differs || !isAllOf(fn, regions[0])) return undefined;
  const [variable, inputs] = [declarationOf(source, fn)?.variable, asParameters(fn, merger)];
  // React takes a component that is called for a part of its caller.
  const isCompiled = isComponent(fn) || directivesOf(fn).some((directive) => directive !== 'use strict');
  if (!variable || !inputs || isCompiled) return undefined;
  const isInReach = copies.every((copy, index) => {
    if (index === 0 || copy.source !== source) return true;
    return (
      lookUp({ scopes: scopesOf(source), first: copy.nodes[0] }, variable.name) === variable &&
      isSettled(variable, copy)
    );
  });
  const provider = placement.module && providerFor(merger, variable, project);
  const drafts = helpersFor({ ...merger, inputs, isReused: true }, variable.name);
  const isWrapped = drafts[0].wrapped && regions[0].outputs.length > 0;
  return !isInReach || (placement.module && !provider) || isWrapped
    ? undefined
    : { variable, drafts, provider };
}

/** Whether the first copy is a whole function already, which the others can call as it is. */
export function canReuseFirst(merger: Merger, project: Project): boolean {
  return planReuse(merger, project) !== undefined;
}

export function reuseFirst(merger: Merger, project: Project, context: Snapshot): Merged | undefined {
  const reuse = planReuse(merger, project);
  if (!reuse) return undefined;
  const { variable, drafts, provider } = reuse;
  const isGuess = !haveOneSignature(drafts, merger, project);
  if (isGuess && !context.types) return undefined;
  const calls = drafts.map((draft, index): Helper | undefined => (index === 0 ? undefined : draft));
  const kept = each(merger.comments.kept, (own, index) => [...own, ...at(merger.comments.moved, index)]);
  const edits = callsIn({ ...merger, comments: { ...merger.comments, kept } }, calls);
  const [{ source: host }] = merger.copies;
  if (provider && !publicName(host, variable, project))
    edits.get(host)?.push(...exportEdits(host, [variable.name]));
  for (const files of variantsOf(edits, merger, variable.name, docOf(merger.copies[0])?.comments ?? [])) {
    const changes = typeChecked(finishFiles(files, provider, project), project, context);
    if (!isRefusal(changes)) return { changes, name: variable.name, isGuess };
  }
  return undefined;
}

import type { NameSlot } from '../../engine/candidate.js';
import { isRefusal, type Snapshot } from '../../engine/contract.js';
import { CONFIDENCE } from '../../engine/naming/confidence.js';
import { isFreeName, isUsable } from '../../engine/naming/fresh.js';
import { bestName, spellName } from '../../engine/naming/index.js';
import {
  camelCase,
  isVerb,
  saysSomething,
  wordsOf,
  type Idea,
  type Words,
} from '../../engine/naming/words.js';
import { isUnbound } from '../../engine/react/captures.js';
import { phrase } from '../../engine/react/names.js';
import { describeRegion, type Region } from '../../engine/region/region.js';
import type { FunctionNode, Node, TSESTree } from '../../syntax/ast.js';
import { statementsOf } from '../../syntax/flow/jumps.js';
import { lastName, nameFunction } from '../../syntax/function-name.js';
import { isGlobalScope } from '../../syntax/modules/imports.js';
import { isTypeScript, type Source } from '../../syntax/source.js';
import { ancestorsOf } from '../../syntax/walk.js';
import { immediateCallOf } from './closures.js';
import type { Lift, Setting } from './plan.js';

const MAKERS = new Set(['create', 'build', 'make', 'get', 'init', 'setup', 'start']);
/** Keys that say only that this is the code of the thing that a sibling property names. */
const ROLES = new Set(['handler', 'handle', 'action', 'run', 'execute', 'callback', 'listener', 'fn']);
const LABELS = new Set(['name', 'command', 'type']);
const REGISTERS =
  /^(on|once|addListener|onMessage|addEventListener|addCase|handle|command|(set|register|add)\w*Handler)$/;
const ROUTES = new Set(['get', 'post', 'put', 'patch', 'delete']);
const LONGEST_NAME = 5;

/** `retryer` for `createRetryer`. */
export function subjectOf(holder: FunctionNode): Words {
  const { name } = nameFunction(holder, [...ancestorsOf(holder)].reverse());
  const words = name.includes(' ') || name === 'exports' ? [] : wordsOf(name);
  return words.length > 1 && (MAKERS.has(words[0] ?? '') || isVerb(words[0])) ? words.slice(1) : words;
}

/** The top level of a plain script is shared with every other script on its page. */
function mayClashElsewhere(source: Source, name: string, { filesWith, mentions }: Snapshot): boolean {
  if (!isGlobalScope(source, source.program)) return false;
  return filesWith?.(name).some((path) => path !== source.path) ?? mentions?.(name) ?? false;
}

/** A method's name must also be new among the members of its class, and of those that extend it. */
function methodName(region: Region, own: string, snapshot: Snapshot): string | undefined {
  const { home, source } = region;
  const name = spellName(region, own);
  const isMember = new RegExp(`[.#]_?${own.replaceAll('$', '\\$&')}\\b`).test(source.text);
  const members = home.kind === 'method' ? home.anchor.parent.body : [];
  const isDeclared = members.some((member) => 'key' in member && lastName(member.key) === name);
  const isChecked = name.startsWith('#') || (isTypeScript(source) && snapshot.types !== undefined);
  const isUnknownElsewhere = name !== own && !snapshot.mentions?.(name);
  return !isMember && !isDeclared && (isChecked || isUnknownElsewhere) ? name : undefined;
}

function keyOf({ parent }: FunctionNode): string | undefined {
  if (parent.type === 'Property') return parent.computed ? undefined : lastName(parent.key);
  if (parent.type === 'VariableDeclarator') return lastName(parent.id);
  return parent.type === 'AssignmentExpression' ? lastName(parent.left) : undefined;
}

/** The name that the author gave it, if it can keep that outside. */
export function ownName({ fn, declaration }: Lift, region: Region, snapshot: Snapshot): string | undefined {
  const { source, home } = region;
  if (declaration && home.kind === 'method') return methodName(region, declaration.variable.name, snapshot);
  const name = declaration?.variable.name ?? keyOf(fn);
  if (name === undefined || !isUnbound(source, name, declaration?.variable)) return undefined;
  if (mayClashElsewhere(source, name, snapshot)) return undefined;
  const words = wordsOf(name);
  const readsAlone = words.length > 1 && (isVerb(words[0]) || words[0] === 'list') && isUsable(name);
  return declaration || readsAlone ? name : undefined;
}

function handling(words: Words, quality: number = CONFIDENCE.customary): Idea[] {
  const isFit = saysSomething(words) && words.length <= LONGEST_NAME;
  return words.length > 0
    ? [{ words: ['handle', ...words], quality: isFit ? quality : CONFIDENCE.plausible }]
    : [];
}

function labelBeside(property: Node): Words {
  const siblings = property.parent?.type === 'ObjectExpression' ? property.parent.properties : [];
  const labels = siblings.flatMap((each) =>
    each.type === 'Property' && LABELS.has(lastName(each.key) ?? '') && each.value.type === 'Literal'
      ? [each.value]
      : [],
  );
  return wordsOf(lastName(labels[0]));
}

function fromKey(key: string, fn: FunctionNode, subject: Words): Idea[] {
  const words = wordsOf(key.replace(/^on(?=close|error|message|open|load|end)/, 'on '));
  const qualified = words.toSpliced(1, 0, ...subject.filter((word) => !words.includes(word)));
  if (ROLES.has(key)) return handling(labelBeside(fn.parent));
  if (words[0] === 'on') return [...handling(words.slice(1)), ...handling([...subject, ...words.slice(1)])];
  const isShort = qualified.length <= LONGEST_NAME - 1;
  const quality =
    isVerb(words[0]) && isShort && qualified.length > 1 && subject.length < 3
      ? CONFIDENCE.customary
      : CONFIDENCE.plausible;
  return [{ words: qualified, quality }];
}

/** `socket.on('close', …)`, `app.get('/users', …)` or `builder.addCase(load.pending, …)`. */
function fromRegistration({ callee, arguments: [label] }: TSESTree.CallExpression): Idea[] {
  const method = lastName(callee) ?? '';
  const owner = callee.type === 'MemberExpression' ? wordsOf(lastName(callee.object)) : [];
  const text = label?.type === 'Literal' || label?.type === 'Identifier' ? lastName(label) : undefined;
  if (ROUTES.has(method) && text?.startsWith('/'))
    return handling([method, ...wordsOf(text.replace(':', 'by '))]);
  if (!REGISTERS.test(method)) return [];
  const words =
    label?.type === 'MemberExpression'
      ? wordsOf(`${lastName(label.object)} ${lastName(label)}`)
      : wordsOf(text);
  return words.length === 1 ? [...handling([...owner, ...words]), ...handling(words)] : handling(words);
}

/** `getEnd` for `const end = (() => { … })()`. */
function fromResult(lift: Lift): Idea[] {
  const holder = immediateCallOf(lift)?.parent;
  const words = holder?.type === 'VariableDeclarator' ? wordsOf(lastName(holder.id)) : [];
  if (!saysSomething(words) || lift.fn.async) return [];
  return [{ words: ['get', ...words], quality: CONFIDENCE.plausible }];
}

function fromBody({ source, holder }: Setting, { fn }: Lift, snapshot: Snapshot): Idea[] {
  const nodes = statementsOf(fn.body) ?? [fn.body];
  const region = nodes.length > 0 ? describeRegion(source, nodes, { outside: holder }) : undefined;
  const chosen = region && !isRefusal(region) ? bestName(region, snapshot) : undefined;
  return chosen ? [{ words: wordsOf(chosen.name), quality: chosen.quality }] : [];
}

/** The first idea that is free, or else the last with a number. */
export function slotFor(
  source: Source,
  ideas: readonly { readonly name: string; readonly quality: number }[],
  range: NameSlot['range'],
  taken: readonly string[],
): NameSlot {
  const isFree = (name: string): boolean => isFreeName(source, name) && !taken.includes(name);
  const best = ideas.find(({ name }) => isFree(name));
  if (best) return { kind: 'function', suggested: best.name, confidence: best.quality, range };
  for (let count = 2; ; count++) {
    const suggested = `${ideas.findLast(({ name }) => isUsable(`${name}2`))?.name ?? 'unnamed'}${count}`;
    if (isFree(suggested)) return { kind: 'function', suggested, confidence: CONFIDENCE.placeholder, range };
  }
}

/** A name for a function that has none, or whose own is in use outside. */
export function nameSlot(
  setting: Setting,
  lift: Lift,
  snapshot: Snapshot,
  taken: readonly string[],
): NameSlot {
  const { fn, declaration } = lift;
  const key = declaration?.variable.name ?? keyOf(fn);
  const subject = subjectOf(setting.holder);
  const placed = [
    ...(key === undefined ? [] : fromKey(key, fn, subject)),
    ...(fn.parent.type === 'CallExpression' ? fromRegistration(fn.parent) : []),
    ...fromResult(lift),
  ];
  const ideas = [
    ...placed,
    ...fromBody(setting, lift, snapshot),
    { words: phrase([immediateCallOf(lift) ? 'run' : 'handle'], subject, ['call']), quality: 0 },
  ]
    .toSorted((a, b) => b.quality - a.quality)
    .map(({ words, quality }) => ({ name: camelCase(words), quality }))
    .filter(({ name }) => /^[a-z]/.test(name) && !mayClashElsewhere(setting.source, name, snapshot));
  return slotFor(setting.source, ideas, fn.range, taken);
}

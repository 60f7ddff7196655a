import { contains, isFunction, isLoop, type Node } from '../../src/analysis/ast.js';
import type { Variable } from '../../src/analysis/scopes.js';
import { lastName } from '../../src/analysis/smells/function-name.js';
import { ancestorsOf } from '../../src/analysis/walk.js';
import type { Region } from '../extract-function/region.js';
import { isQuestion } from './conditions.js';
import { commonest, effectsOf, isPure, iterationOf, unwrapped } from './effects.js';
import { mainStatement, purposeOf, situationAround, situationWithin } from './setting.js';
import { shareForOutputs } from './strands.js';
import { idea, isVerb, plural, saysSomething, spelledOut, wordsOf, type Idea, type Words } from './words.js';

function nounFor(variable: Variable): Words {
  return spelledOut(wordsOf(variable.name));
}

function isInLoop(node: Node, { range }: Region): boolean {
  return [...ancestorsOf(node)].some(
    (ancestor) => contains(range, ancestor.range) && (isLoop(ancestor) || lastName(ancestor) === 'forEach'),
  );
}

function valuesOf(variable: Variable, { range, adopted }: Region): Node[] {
  const writes = variable.references.filter(
    ({ identifier, init }) => contains(range, identifier.range) || (init && adopted.includes(variable)),
  );
  return writes.flatMap((reference) =>
    reference.isWrite() ? [reference.writeExpr ?? reference.identifier.parent] : [],
  );
}

export function isClosure(variable: Variable, region: Region): boolean {
  return variable.defs[0]?.type === 'FunctionName' || valuesOf(variable, region).some(isFunction);
}

/** The verb for making a value of this kind. */
export function verbForValue(node: Node): string | undefined {
  const value = unwrapped(node);
  if (value.type.startsWith('JSX')) return 'render';
  if (isFunction(value) || value.type === 'NewExpression') return 'create';
  if (value.type === 'ObjectExpression' || value.type === 'ArrayExpression') return 'build';
  if (value.type === 'TemplateLiteral') return 'format';
  if (value.type === 'BinaryExpression' || value.type === 'UpdateExpression') return 'compute';
  const [verb] = value.type === 'CallExpression' ? wordsOf(lastName(value.callee)) : [];
  return /^(create|build|parse|find|read|load|fetch|resolve|format|render|compute|merge|select)$/.test(
    verb ?? '',
  )
    ? verb
    : undefined;
}

function verbForLoop(values: readonly Node[]): string {
  const [start] = values;
  if (start?.type === 'ArrayExpression' || start?.type === 'NewExpression') return 'collect';
  if (start?.type === 'ObjectExpression' || start?.type === 'TemplateLiteral') return 'build';
  const initial = start?.type === 'Literal' ? typeof start.value : '';
  if (initial === 'string' || values.some((value) => value.type === 'TemplateLiteral')) return 'build';
  return initial === 'number' || values.some((value) => verbForValue(value) === 'compute')
    ? 'compute'
    : 'find';
}

function isStatementCall({ parent }: Node): boolean {
  return parent?.type === 'CallExpression' && parent.parent.type === 'ExpressionStatement';
}

function verbsFor(variable: Variable, region: Region): string[] {
  const values = valuesOf(variable, region);
  if (isClosure(variable, region)) return ['create', 'make'];
  if (region.traits.yields.length > 0) return ['obtain', 'get'];
  if (region.inputs.includes(variable)) return updateVerbs(variable, values);
  if (isQuestion(wordsOf(variable.name))) return ['check', 'compute'];
  const uses = variable.references.filter(({ identifier }) => contains(region.range, identifier.range));
  const gathers = values.length > 1 || /^(Array|Object|New)Expression$/.test(values[0]?.type ?? '');
  if (gathers && uses.some(({ identifier }) => isInLoop(identifier, region)))
    return [verbForLoop(values), 'compute', 'calculate'];
  const [first] = values.map(verbForValue);
  const isWorkedOn = uses.some(
    ({ identifier: { parent } }) => parent.type === 'MemberExpression' && isStatementCall(parent),
  );
  const plain = isWorkedOn ? 'prepare' : 'get';
  const fallback = region.traits.awaits.length > 0 ? 'load' : plain;
  const isFilled = first === 'build' || first === 'create';
  return [values.length > 1 && !isFilled ? 'resolve' : (first ?? fallback), 'compute', 'determine'];
}

function updateVerbs(variable: Variable, values: readonly Node[]): string[] {
  const appends = values.every(
    ({ parent }) => parent?.type === 'AssignmentExpression' && parent.operator === '+=',
  );
  const isText = values.some(
    (value) => /Template/.test(value.type) || (value.type === 'Literal' && typeof value.value === 'string'),
  );
  if (appends && isText) return ['append to', 'extend'];
  const isPosition = /^(index|position|offset|cursor)$/.test(nounFor(variable).at(-1) ?? '');
  if (isPosition) return ['advance', 'update'];
  return variable.defs[0]?.type === 'Parameter' ? ['normalize', 'adjust'] : ['update', 'adjust'];
}

/** A name after the result misleads when the code does much else besides. */
function honesty(region: Region): number {
  const { changes, calls } = effectsOf(region);
  const purity = isPure(region) ? 1 : Math.max(0.55, 0.82 - 0.07 * (changes.length + calls.length));
  return purity * (0.3 + 0.7 * shareForOutputs(region));
}

function oneOutput(variable: Variable, region: Region, quality: number): Idea[] {
  const noun = nounFor(variable);
  const main = mainStatement(region);
  const items = (main && iterationOf(main)?.items) ?? [];
  // An updated `i` or `cur` says nothing but that the code moves through something.
  const isCursor = region.inputs.includes(variable) && !saysSomething(wordsOf(variable.name));
  if (isCursor || variable.name.length < 2) return isCursor ? idea('scan', items, quality * 0.75) : [];
  if (noun[0] === 'on' && isClosure(variable, region))
    return idea('create', noun.slice(1), quality, ['handler']);
  const situation =
    [situationWithin(region), situationAround(region.first.parent), items].find(saysSomething) ?? [];
  const qualifier = saysSomething(noun) ? [] : purposeOf(region).noun;
  // `valid`, `ranked`: an adjective wants its noun.
  const isAdjective =
    noun.length === 1 &&
    /(ed|id|ble|ing|ive|own|est)$/.test(noun[0] ?? '') &&
    !/^(id|string|heading|shipping|padding|setting|encoding|table|grid|request|test)$/.test(noun[0] ?? '');
  const subject = isAdjective
    ? [...noun, ...(items.length > 0 ? items : purposeOf(region).noun)]
    : [...qualifier, ...noun];
  const [verb = 'get', ...others] = verbsFor(variable, region);
  const appended = verb === 'append to' && saysSomething(situation) ? idea('append', situation, quality) : [];
  const isUpdate = region.inputs.includes(variable);
  return [
    ...appended,
    ...idea(verb, subject, quality * (isUpdate ? 0.82 : 1) * (saysSomething(noun) ? 1 : 0.8)),
    ...(saysSomething(situation)
      ? idea(verb, isUpdate ? [...noun, 'for', ...situation] : [...situation, ...noun], quality * 0.8)
      : []),
    ...others.flatMap((other) => idea(other, subject, quality * 0.72)),
  ];
}

function sharedNoun(nouns: readonly Words[]): Words {
  const [first = []] = nouns;
  const shared = first.filter(
    (word) =>
      !isVerb(word) && !/^(is|has|on|to|of)$/.test(word) && nouns.every((noun) => noun.includes(word)),
  );
  return saysSomething(shared) ? shared : [];
}

function severalOutputs(region: Region, quality: number): Idea[] {
  const { outputs, inputs } = region;
  const nouns = outputs.map(nounFor);
  const shared = sharedNoun(nouns);
  const endsAlike = shared.length > 0 && nouns.every((noun) => noun.at(-1) === shared.at(-1));
  const { noun: purpose } = purposeOf(region);
  if (outputs.every((output) => isClosure(output, region))) {
    const leading = commonest(nouns.map((noun) => noun.slice(0, 1)));
    const byVerb =
      leading.share === 1 && isVerb(leading.words[0])
        ? idea('create', leading.words, quality * 0.75, ['functions'])
        : [];
    return [
      ...(endsAlike
        ? idea('create', plural(shared), quality * 0.9)
        : idea('create', shared, quality * 0.8, ['functions'])),
      ...byVerb,
    ];
  }
  const verbs = commonest(outputs.map((output) => [verbsFor(output, region)[0] ?? '']));
  const fallback = outputs.some((output) => inputs.includes(output)) ? 'update' : 'compute';
  const verb = verbs.share === 1 && verbs.words[0] !== 'append' ? verbs.words.join(' ') : fallback;
  const telling = nouns.filter(saysSomething);
  const [one = [], two = []] = telling;
  return [
    ...idea(verb, endsAlike ? plural(shared) : shared, quality * 0.85, endsAlike ? [] : ['state']),
    ...(telling.length === 2
      ? idea(verb, [...one, 'and', ...two], quality * (nouns.length === 2 ? 0.8 : 0.6))
      : []),
    ...(telling.length === 1 ? idea(verb, one, quality * 0.55) : []),
    ...idea(verb, purpose, quality * 0.5, [verb === 'update' ? 'state' : 'details']),
  ];
}

export function fromOutputs(region: Region): Idea[] {
  const [only, ...others] = region.outputs;
  if (!only) return [];
  const quality = 0.88 * honesty(region) * (region.shape.kind === 'plain' ? 1 : 0.9);
  return others.length === 0 ? oneOutput(only, region, quality) : severalOutputs(region, quality);
}

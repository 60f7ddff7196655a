import { contains, type Node } from '../../syntax/ast.js';
import { statementsOf } from '../../syntax/flow/jumps.js';
import { lastName } from '../../syntax/function-name.js';
import { ancestorsOf, walk } from '../../syntax/walk.js';
import type { Region } from '../region/region.js';
import { isAuthorsTopic } from './arms.js';
import { headingOf, mentionsAny } from './comments.js';
import { CONFIDENCE, provided, SHARE } from './confidence.js';
import { effectsIn, effectsOf, isLog, writesOutside } from './effects.js';
import { fromCommand } from './from-comment.js';
import { isCursor } from './honesty.js';
import { attemptIn, faultIn } from './prose.js';
import {
  fillsBlock,
  mainIteration,
  mainStatement,
  occursElsewhere,
  purposeOf,
  situationOfRegion,
  thingOf,
  topicOf,
} from './setting.js';
import { DEVELOPMENT, isState } from './situations.js';
import { setOf } from './vocabulary.js';
import {
  areSame,
  commonest,
  idea,
  isAdjective,
  isQuestion,
  isTelling,
  nounOf,
  plural,
  saysSomething,
  withDoubts,
  type Idea,
  type Words,
} from './words.js';

// Names for code that checks, warns or prints, and from what such code says.

const { evident, customary, plausible, guess } = CONFIDENCE;

const SETTINGS = setOf('argv config options settings');
/** What a check finds, or what every check is about. */
const NO_SUBJECTS = setOf('argument error errors failure field parameter problems property status');

/** The first text in a statement or a call, up to the first value that is put into it. */
function messageOf(root: Node): string {
  let message = '';
  walk(root, (node) => {
    if (node.type === 'TemplateLiteral') message ||= node.quasis.map(({ value }) => value.raw).join('…');
    if (node.type === 'Literal' && typeof node.value === 'string' && node.value.includes(' '))
      message ||= node.value;
    return message === '';
  });
  return message;
}

/** The outermost test or assertion in the region that holds this node. */
function testAround(node: Node, { range }: Region): Node | undefined {
  return [node, ...ancestorsOf(node)].find((each) => {
    const { parent } = each;
    if (!parent || !contains(range, parent.range)) return false;
    const isAsserted = parent.type === 'CallExpression' && /^(assert|invariant)/.test(lastName(parent) ?? '');
    return isAsserted || ('test' in parent && parent.test === each);
  });
}

/** What nearly every condition of the region is about: one property, or else one variable. */
export function testedSubject(region: Region): Words {
  const uses = region.inputs
    .flatMap(({ references }) => references.map(({ identifier }) => identifier))
    .filter((use) => contains(region.range, use.range) && use.parent.type !== 'NewExpression')
    .filter(
      (use) =>
        !(use.parent.type === 'CallExpression' && use.parent.callee === use) && testAround(use, region),
    );
  const properties = uses.map((use) => {
    const isRead =
      use.parent.type === 'MemberExpression' &&
      !(use.parent.parent.type === 'CallExpression' && use.parent.parent.callee === use.parent);
    return nounOf(isRead ? use.parent : use);
  });
  const [property, variable] = [commonest(properties), commonest(uses.map(nounOf))];
  if (property.share >= SHARE.nearlyAll && isTelling(property.words) && !isQuestion(property.words))
    return property.words;
  return variable.share >= SHARE.most && !isQuestion(variable.words) ? variable.words : [];
}

/** `cycle` for `if (entry.cycle) throw …`. */
function flawThrownFor(check: Node | undefined): Words {
  const branch = check?.parent?.type === 'BlockStatement' ? check.parent : check;
  const guard = branch?.parent;
  if (guard?.type !== 'IfStatement' || guard.consequent !== branch) return [];
  return guard.test.type === 'Identifier' || guard.test.type === 'MemberExpression' ? nounOf(guard.test) : [];
}

/** Whether the region's `if (value)` only says when to check, and something else is checked inside. */
function isOnlyGuard(region: Region): boolean {
  const main = mainStatement(region);
  return (
    main?.type === 'IfStatement' &&
    !effectsOf(region).checks.some((check) => mentionsAny(region.source, check, thingOf(region).slice(0, 1)))
  );
}

/** `assertNoCycle`, for checks that something is absent. */
function fromProhibitions(region: Region, checks: readonly Node[]): Idea[] {
  const flaw = checks.length === 1 ? flawThrownFor(checks[0]) : [];
  const isNoun = isTelling(flaw) && !isQuestion(flaw) && !isAdjective(flaw.slice(-1));
  const areDuplicates = checks.every((check) =>
    /duplicate|already (declared|defined|exists|registered)/i.test(messageOf(check)),
  );
  const repeated = areDuplicates
    ? [mainIteration(region)?.item ?? [], testedSubject(region)].find(isTelling)
    : [];
  return [
    ...idea('assert no duplicate', repeated, evident),
    ...idea('assert no', flaw, provided(isNoun && flaw.at(-1) !== 'error', customary)),
  ];
}

function holdsAllChecks(region: Region): boolean {
  return !occursElsewhere(region, 'throw ');
}

/** `validateOptions` claims all that makes them valid. */
function isSubject(words: Words, region: Region): boolean {
  const isPartOfOne = words.length > 1 && !isCursor(words);
  return isTelling(words) && !NO_SUBJECTS.has(words.join()) && (isPartOfOne || holdsAllChecks(region));
}

function fromChecks(region: Region, checks: readonly Node[]): Idea[] {
  const messages = [...checks, ...effectsOf(region).calls].map(messageOf).filter(Boolean);
  const fault = commonest(messages.map(faultIn));
  const [subject, topic, { verb, noun }] = [testedSubject(region), thingOf(region), purposeOf(region)];
  // Under `if (options.parallel)`, only what goes with that option is checked.
  const isOneAspect = topic.length > 0 && (!areSame(topic, subject) || isOnlyGuard(region));
  const prohibitions = fromProhibitions(region, checks);
  const validating = (words: Words, holds = true): Idea[] =>
    idea(
      'validate',
      words,
      provided(holds && prohibitions.length === 0 && isSubject(words, region), evident),
    );
  const work = noun.length > 0 ? noun : [verb];
  // A longer phrase is the whole name of a function whose verb we do not know.
  const ofWork = work.length === 1 ? evident : customary;
  const areArguments =
    region.inputs.length > 1 && region.inputs.every(({ defs }) => defs[0]?.type === 'Parameter');
  return [
    ...prohibitions,
    ...validating(mainIteration(region)?.items ?? [], holdsAllChecks(region)),
    ...validating(fault.words, fault.share === 1 && messages.length >= checks.length),
    ...validating(subject, !isOneAspect),
    ...validating(headingOf(region)),
    ...validating(
      isOneAspect && SETTINGS.has(subject.join()) ? [...topic, 'options'] : [],
      checks.length > 1,
    ),
    ...validating(topic, false),
    ...(subject.length > 0
      ? idea(
          'validate',
          [...work, ...subject],
          provided(checks.length > 1 && !isOneAspect && holdsAllChecks(region), ofWork),
        )
      : []),
    ...idea(
      'validate',
      work,
      areArguments && checks.length > 1 ? provided(holdsAllChecks(region), ofWork) : guess,
      ['arguments'],
    ),
  ];
}

function fromWarnings(region: Region, warnings: readonly Node[]): Idea[] {
  const [subject, situation] = [testedSubject(region), situationOfRegion(region)];
  const messages = warnings.map(messageOf);
  const fault = commonest(messages.map(faultIn));
  const flaws = commonest(
    messages.map((text) =>
      (/\b(deprecated|unknown|unsupported|invalid|missing|unused)\b/i.exec(text)?.slice(1) ?? []).map(
        (word) => word.toLowerCase(),
      ),
    ),
  );
  const about = [fault.share === 1 ? fault.words : [], subject].find(saysSomething) ?? [];
  return [
    ...(flaws.share === 1 && about.length > 0 ? idea('warn about', [...flaws.words, ...about], evident) : []),
    ...(isState(situation) ? idea('warn about', situation, evident) : []),
    ...(situation === DEVELOPMENT
      ? idea('run', [...DEVELOPMENT, 'checks'], provided(warnings.length > 1, customary))
      : []),
    ...idea('warn about', about, plausible),
    ...idea('warn about', purposeOf(region).noun, guess, ['problems']),
  ];
}

function fromLogs(region: Region, logs: readonly Node[]): Idea[] {
  const areErrors = logs.some((call) => lastName(call) === 'error');
  const verb = areErrors ? 'report' : logs.every((call) => lastName(call) === 'debug') ? 'log' : 'print';
  const [topic, items] = [topicOf(region), mainIteration(region)?.items ?? []];
  const isNoun =
    topic.length > 1 &&
    (isAuthorsTopic(region) || (areErrors && /^(error|failure)$/.test(topic.at(-1) ?? '')));
  return [
    ...idea(verb, items, provided(isTelling(items), evident)),
    ...idea(verb, topic, provided(isNoun, customary)),
    ...idea(verb, plural(purposeOf(region).noun), guess),
  ];
}

/** Whether more checks stand right beside the region, which a name for the checking would claim too. */
function leavesCheck(region: Region): boolean {
  const siblings = statementsOf(region.first.parent) ?? [];
  const start = siblings.indexOf(region.first);
  return [siblings[start - 1], siblings[start + region.nodes.length]].some((node) => {
    const { checks, changes, actions } = effectsIn(
      region,
      node?.type === 'IfStatement' || node?.type === 'ThrowStatement' ? [node] : [],
    );
    return checks.length > 0 && changes.length + actions.length === 0;
  });
}

/** For code that does nothing but throw, warn or print. */
function fromReports(region: Region): Idea[] {
  const { checks, calls } = effectsOf(region);
  const { shape, outputs, first } = region;
  if (writesOutside(region) || outputs.length > 0) return [];
  const logs = calls.filter(isLog);
  const main = mainStatement(region);
  // Code that always throws, that throws again, or that only guards a call, checks nothing.
  const isChecking =
    shape.kind !== 'tail' && first.parent?.parent?.type !== 'CatchClause' && main?.type !== 'TryStatement';
  if (checks.length > 0) {
    const isConditional = checks.every((check) =>
      check.type === 'CallExpression'
        ? lastName(check) !== 'exit' || check.parent.parent !== first.parent
        : check.parent !== first.parent,
    );
    return isChecking && isConditional
      ? withDoubts(fromChecks(region, checks), { coversPart: leavesCheck(region) })
      : [];
  }
  if (logs.length === 0) return [];
  const areWarnings =
    logs.every((call) => /^warn/.test(lastName(call) ?? '')) || situationOfRegion(region) === DEVELOPMENT;
  return areWarnings ? fromWarnings(region, logs) : fromLogs(region, logs);
}

/** `readManifest`, for a `try` whose `catch` says "Could not read the manifest", or under "Reading the manifest…". */
function fromAttempt(region: Region): Idea[] {
  const { first } = region;
  const main = mainStatement(region);
  const inner =
    main?.type === 'IfStatement' &&
    main.consequent.type === 'BlockStatement' &&
    main.consequent.body.length === 1
      ? main.consequent.body[0]
      : main;
  const around =
    fillsBlock(region) &&
    first.parent?.parent?.type === 'TryStatement' &&
    first.parent.parent.block === first.parent
      ? first.parent.parent
      : undefined;
  const attempt = inner?.type === 'TryStatement' ? inner : around;
  const [opening] = effectsOf(region).calls.filter((call) => call.parent === first && isLog(call));
  const speaker = attempt?.handler ?? opening;
  const command = speaker ? attemptIn(messageOf(speaker)) : undefined;
  return command ? fromCommand(region, command, evident) : [];
}

export function fromMessages(region: Region): Idea[] {
  const reports = withDoubts(fromReports(region), { hidesExit: region.shape.kind !== 'plain' });
  return [...fromAttempt(region), ...reports];
}

import type { Blocked, Candidate, NameSlot, Refactoring, Target } from '../../engine/candidate.js';
import { isRefusal, type Snapshot } from '../../engine/contract.js';
import { featuresOf } from '../../engine/extraction/features.js';
import { firstAccepted } from '../../engine/extraction/several.js';
import { CONFIDENCE, provided } from '../../engine/naming/confidence.js';
import { bestName, isAvailable, spellName } from '../../engine/naming/index.js';
import { camelCase, isVerb, saysSomething, spelledOut, wordsOf } from '../../engine/naming/words.js';
import { refuse, type ExtractionRefusal } from '../../engine/region/refusals.js';
import { describeRegion, type Region } from '../../engine/region/region.js';
import { graphOf } from '../../engine/top-level.js';
import { contains, isFunction, rangeOf } from '../../syntax/ast.js';
import { nameFunction } from '../../syntax/function-name.js';
import { codeLines } from '../../syntax/lines.js';
import { pinAgainstMoving, pinAgainstReplacing } from '../../syntax/pinned/index.js';
import { isTypeScript, textOf, type Source } from '../../syntax/source.js';
import { ancestorsOf } from '../../syntax/walk.js';
import { around, runsIn, valuesOf, type Run } from './checks.js';
import { renderChecks } from './render.js';

const LONGEST_NOUN = 4;
/** Of a plain extraction's traits, those that hold when the answers stay behind. */
const OWN_TRAITS = ['many-inputs', 'bundled-inputs', 'inner-helper', 'numbered-steps'] as const;

/** The checks without their answers, as code that returns what is wrong, or `null`. */
function regionFor({ source, holder }: Target, run: Run): Region | ExtractionRefusal {
  const pins = run.checks.flatMap((check) => [
    // The answer leaves its test, so no tool may need it under that.
    pinAgainstMoving(source, check.statement.test.range),
    ...valuesOf(check, run).map(({ range }) => pinAgainstReplacing(source, range)),
  ]);
  const pin = pins.find(Boolean);
  if (pin) return refuse(pin);
  const holes = run.checks.flatMap((check) => around(check.statement.consequent, valuesOf(check, run)));
  const outside = isFunction(holder) ? holder : undefined;
  const region = describeRegion(source, run.nodes, { outside, holes, adopt: false, explicitExits: true });
  if (isRefusal(region)) return region;
  // The answer runs in the caller, and would miss what a test assigns.
  if (region.roles.some((role) => role.writtenInside && !role.declaredInside)) return refuse('mixed-exits');
  if (region.suspends) return refuse('may-not-suspend');
  const traits = {
    ...region.traits,
    this: region.traits.this.filter(({ range }) => !holes.some((hole) => contains(hole, range))),
  };
  return { ...region, traits, shape: { kind: 'early-value', truthy: true }, leavingJumps: [] };
}

/** Answers that are sentences say what is wrong. Any others are a table of values. */
function areComplaints(source: Source, run: Run): boolean {
  return run.checks.every((check) =>
    valuesOf(check, run).some((value) => /\w \w/.test(textOf(source, value))),
  );
}

function slotFor(region: Region, run: Run, { holder }: Target, snapshot: Snapshot): NameSlot | undefined {
  const [only, ...others] = region.inputs;
  const task = isFunction(holder) ? nameFunction(holder, [...ancestorsOf(holder)].reverse()).name : ' ';
  const nouns = [
    ...(only && others.length === 0 ? [spelledOut(wordsOf(only.name))] : []),
    ...(task.includes(' ')
      ? []
      : [[...wordsOf(task).filter((word, index) => index > 0 || !isVerb(word)), 'input']]),
  ];
  const name = nouns
    .filter((noun) => saysSomething(noun) && noun.length <= LONGEST_NOUN)
    .map((noun) => spellName(region, camelCase(['validate', ...noun])))
    .find((each) => isAvailable(region, each, snapshot));
  const chosen = name ? { name, quality: CONFIDENCE.customary } : bestName(region, snapshot);
  const confidence = provided(name !== undefined && areComplaints(region.source, run), chosen?.quality ?? 0);
  return chosen && { kind: 'function', suggested: chosen.name, confidence, range: region.range };
}

function candidateFor(run: Run, target: Target, snapshot: Snapshot): Candidate | ExtractionRefusal {
  const { source } = target;
  // The helper hides what the checks narrow and widens the types of the literals. Only the compiler knows who minds.
  if (isTypeScript(source) && !snapshot.types) return refuse('type-error');
  const region = regionFor(target, run);
  if (isRefusal(region)) return region;
  const slot = slotFor(region, run, target, snapshot);
  if (!slot) return refuse('no-honest-name');
  const features = featuresOf(region, slot.suggested, target, snapshot.thresholds);
  return {
    kind: 'candidate',
    pattern: 'extract_method',
    ranges: [region.range],
    risk: 'low',
    features: {
      ...features,
      lines: codeLines(source, region.range) - 1 - codeLines(source, run.checks[0].statement.range),
      traits: {
        ...Object.fromEntries(OWN_TRAITS.map((trait) => [trait, features.traits[trait]])),
        'merged-answer': run.checks.length - 1,
      },
    },
    slots: [slot],
    render: ([name = ''], options) =>
      firstAccepted(source, snapshot, options, [() => renderChecks(region, run, name, snapshot, options)]),
  };
}

function* candidates(target: Target, snapshot: Snapshot): Generator<Candidate | Blocked> {
  for (const run of snapshot.inPlaceOnly ? [] : runsIn(target.source, target.holder, graphOf(snapshot))) {
    const outcome = candidateFor(run, target, snapshot);
    yield isRefusal(outcome) ? { kind: 'blocked', range: rangeOf(run.nodes), refusal: outcome } : outcome;
  }
}

/** Turns checks that each answer and leave into a function that says what is wrong, and one answer. */
export const extractChecks: Refactoring = { smells: ['long_method'], candidates };

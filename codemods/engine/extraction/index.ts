import { isRefusal, type Snapshot, type FileChange, type NewName } from '../contract.js';
import type { Risk } from '../risk.js';
import { applyEdits, type Edit } from '../../syntax/edit/edits.js';
import { bestName, spellName } from '../naming/index.js';
import type { TypeOracle } from '../type-oracle.js';
import { READY } from '../weights.js';
import { describeHelper, inReadingOrder, withGroup, type Group, type Helper } from './helper.js';
import { callEdits, helperEdits } from './place.js';
import { refuse, refuseTypeError, type ExtractionRefusal } from '../region/refusals.js';
import type { Region } from '../region/region.js';
import { renderHelper } from './render-helper.js';
import { explicitnessChoices, withTypes } from './signature.js';

export { describeRegion, type Region } from '../region/region.js';

export interface Extraction {
  readonly kind: 'extraction';
  /** On the region's source, and the text that they give. */
  readonly edits: readonly Edit[];
  readonly text: string;
  readonly name: NewName;
  readonly risk: Risk;
}

export interface ExtractionOptions {
  /** Without the `#` or `_` of a private method. By default, the best that the code suggests. */
  readonly name?: string;
  /** The inputs that come first, in this order. */
  readonly parameters?: readonly string[];
  readonly groups?: readonly Group[];
  /** Methods that were just extracted from the same one, which the new method should follow. */
  readonly after?: readonly string[];
  /** A signature that would take the helper past this many lines is written more briefly, where it can be. */
  readonly maxLines?: number;
  /** False when the caller checks the types of its finished text. */
  readonly checkTypes?: boolean;
}

/** An async helper adds microtask turns. */
export function riskOf(region: Region): Risk {
  return region.traits.awaits.length > 0 ? 'medium' : 'low';
}

function typeFaultOf(types: TypeOracle, change: FileChange): ExtractionRefusal | undefined {
  const [error] = types.newErrors([change]);
  if (error) return refuseTypeError(error.message);
  return types.keepsExportedTypes(change) ? undefined : refuse('type-error');
}

export function passesTypeCheck(types: TypeOracle, change: FileChange): boolean {
  return !typeFaultOf(types, change);
}

function lengthOf(helper: Helper): number {
  return renderHelper(helper, '')
    .split('\n')
    .filter((line) => /^\s*(?!\/[/*]|\*[ /])\S/.test(line)).length;
}

/** The first way to type a draft that the project's compiler accepts. */
export function typedEdits(
  helper: Helper,
  { types }: Snapshot,
  editsFor: (typed: Helper) => Edit[],
  { maxLines = Infinity, checkTypes = true }: Pick<ExtractionOptions, 'maxLines' | 'checkTypes'> = {},
): Edit[] | ExtractionRefusal {
  const { path, text } = helper.region.source;
  const isChecked = checkTypes && types !== undefined && types.checks(path);
  const tried = new Set<string>();
  let refusal = refuse('type-error');
  for (const choice of explicitnessChoices(helper)) {
    const typed = withTypes(helper, types, choice);
    if (isRefusal(typed)) {
      refusal = typed;
      continue;
    }
    const mayBeBriefer = choice.returnType && typed.returnType && !helper.conventions.explicitReturnTypes;
    if (mayBeBriefer && maxLines < Infinity && lengthOf(typed) > maxLines) continue;
    const edits = editsFor(typed);
    const changed = applyEdits(text, edits);
    if (tried.has(changed)) continue;
    tried.add(changed);
    const fault = isChecked ? typeFaultOf(types, { path, text: changed }) : undefined;
    if (!fault) return edits;
    refusal = fault;
  }
  return refusal;
}

/** Moves a region into a helper. With a compiler at hand, the result is known to add no type error. */
export function extractFunction(
  region: Region,
  context: Snapshot,
  options: ExtractionOptions = {},
): Extraction | ExtractionRefusal {
  const chosen =
    options.name === undefined
      ? bestName(region, context)
      : { name: spellName(region, options.name), quality: 1 };
  if (!chosen) return refuse('no-honest-name');
  const ordered = inReadingOrder(
    describeHelper(region, chosen.name, context.conventions?.(region.source.path)),
    options.parameters,
  );
  const helper = (options.groups ?? []).reduce(withGroup, ordered);
  const editsFor = (typed: Helper): Edit[] => [...helperEdits(typed, options.after), ...callEdits(typed)];
  const edits = typedEdits(helper, context, editsFor, options);
  if (isRefusal(edits)) return edits;
  const name: NewName = { name: chosen.name, kind: 'function', weak: chosen.quality < READY.confidence };
  return {
    kind: 'extraction',
    edits,
    text: applyEdits(region.source.text, edits),
    name,
    risk: riskOf(region),
  };
}

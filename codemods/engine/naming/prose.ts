import { setOf } from './vocabulary.js';
import { isAdjective, isVerb, verbOf, wordsOf, type Words } from './words.js';

// Reads the verb and the noun out of a sentence: a comment, or the text of an error or a log line.

export interface Command {
  readonly verb: string;
  readonly noun: Words;
  /** The sentence goes on to a second command, so this one is half of what is done. */
  readonly isHalf: boolean;
}

const OPENER =
  /^(?:(?:we|now|then|first|next|finally|also|just|so|otherwise|need to|have to|want to|try to|attempt to|let's|always|only|step \d+|\d+|[a-z]+(?<!pp)ly)\b\W+)*/i;
const DETERMINERS = setOf(`
  a an the all any our its their each every some this these those that it them itself ourselves themselves up out off over
  through back down both
`);
const CLAUSE_WORDS = setOf(`
  if when whether while unless until because since so for to from with without in into on onto of at by as and or but which
  what where how before after using via based is are was were be been has have we you they here there now too first again not
  no only instead once per like will can cannot should must may might would could do does don doesn isn against between within
  across under than then later accordingly anyway even already just also present needed necessary possible provided
`);
const FINITE_VERBS = setOf('is are was were has have will can should must may might would does');
const NO_TOPICS = setOf(`
  todo fixme deprecated hack noop nothing ignore skip else otherwise note ok done end default fallthrough istanbul empty
  case common legacy special fast slow sanity
`);
/** Words that open a reason or a remark, and not a description of the work. */
const MOTIVES = setOf(`
  about allow assume avoid bail consider during either give guard ignore inside keep leave let mimic need note prefer preserve
  prevent raise return see take tell throw treat try use
`);
/** Verbs whose object says little without where it goes. */
const DIRECTED = setOf('convert map move copy translate transform');
const MOST_NOUN_WORDS = 3;

function tokensOf(clause: string): string[] {
  return clause
    .replace(/['’]s\b|[`'"]|\(\)/g, '')
    .trim()
    .split(/\s+/);
}

function endsPhrase(token: string): boolean {
  const word = token.toLowerCase();
  return (
    CLAUSE_WORDS.has(word) ||
    DETERMINERS.has(word) ||
    /[a-z]{3}(?<!pp|mb|mi)ly$/.test(word) ||
    !/^[A-Za-z][\w.-]*$/.test(token)
  );
}

/** The noun phrase at the start of `tokens`, and the tokens after it. */
function phraseAt(tokens: readonly string[]): { noun: Words; rest: string[] } {
  const start = tokens.findIndex((token) => !DETERMINERS.has(token.toLowerCase()));
  const phrase = start === -1 ? [] : tokens.slice(start);
  const stop = phrase.findIndex(endsPhrase);
  const taken = phrase.slice(0, stop === -1 ? undefined : stop);
  // In "a view wrapping the bytes" and "keys used by", the last word taken begins a clause.
  const participle = taken.findIndex(
    (token, index) => index > 0 && /(ing|ed)$/.test(token) && isAdjective([token]),
  );
  const end = participle === -1 ? taken.length : participle;
  return {
    noun: phrase.slice(0, end).flatMap(wordsOf),
    rest: phrase.slice(end),
  };
}

/** The first sentence, without a leading condition: "If it is stale, drop the entry". */
function mainClause(text: string): string {
  const [sentence = ''] = text.replace(/\n(?=[a-z])/g, ' ').split(/[.:;!?](?:\s|$)|\n| [-–—] /);
  return sentence
    .replace(/\([^)]+\)/g, '')
    .replace(/^(if|when|for|once|after|before)\b[^,]*,\s*/i, '')
    .replace(OPENER, '')
    .replace(/^make sure\b/i, 'ensure')
    .replace(/^(figure|work) out\b/i, 'determine')
    .replace(/^look for\b/i, 'find')
    .replace(/^(set|clean|look) up\b/i, '$1up');
}

function withComplement(verb: string, noun: Words, [link = '', ...after]: readonly string[]): Words {
  const complement = phraseAt(after).noun;
  if (link === 'of') return complement.length > 0 ? [...complement, ...noun] : [];
  const isDirected = DIRECTED.has(verb) && /^(in)?to$/.test(link) && complement.length > 0;
  return isDirected && noun.length + complement.length <= MOST_NOUN_WORDS
    ? [...noun, 'to', ...complement]
    : noun;
}

/** Before an article, a word that is not in the vocabulary is a verb too. */
function verbOpening(word: string, next: string): string | undefined {
  if (word.endsWith('ed') && !word.endsWith('eed')) return undefined;
  const isOther = /^[a-z]{3,}(?<!ing|s)$/.test(word) && !endsPhrase(word) && !MOTIVES.has(word);
  return verbOf(word) ?? (isOther && /^(the|an?|all|any|each)$/.test(next) ? word : undefined);
}

/** `boot` and `tree` for "Boot the tree for this method if it doesn't exist yet". */
export function commandIn(text: string): Command | undefined {
  const clause = mainClause(text);
  const [first = '', ...tokens] = tokensOf(clause.split(',')[0] ?? '');
  const verb = verbOpening(first.toLowerCase().replace(/^(auto|pre)-/, ''), tokens[0] ?? '');
  if (!verb) return undefined;
  const seeks =
    /^(check|wait|prompt|search|scan|watch|warn)$/.test(verb) && /^(for|about)$/.test(tokens[0] ?? '');
  const { noun: head, rest } = phraseAt(seeks ? tokens.slice(1) : tokens);
  const noun = withComplement(verb, head, rest);
  // "Cache entries are…" is a statement about cache entries, not a command.
  if (head.length === 0 || noun.length === 0 || FINITE_VERBS.has(rest[0] ?? '')) return undefined;
  if (noun.includes('special')) return undefined;
  const isHalf =
    /^(and|or|as|&)$/.test(rest[0] ?? '') ||
    [...clause.matchAll(/(?:\band|\bthen|,) (\w+)/g)].some(([, word]) => isVerb(word));
  const link = seeks ? tokens.slice(0, 1) : [];
  return head.length <= MOST_NOUN_WORDS ? { verb, noun: [...link, ...noun], isHalf } : undefined;
}

/** A heading such as "Retry delay". */
export function headingIn(text: string): Words {
  const title = text.replace(/^[-=*#\s]+|[-=*#.:\s]+$/g, '');
  const words = /^[A-Za-z][\w-]*( [A-Za-z][\w-]*){0,2}$/.test(title) ? wordsOf(title) : [];
  const isPlain = words.every((word) => !endsPhrase(word) && !NO_TOPICS.has(word));
  const isCommand = verbOf(words[0] ?? '') !== undefined && !/ed$/.test(words[0] ?? '');
  return isPlain && !isCommand && words.length <= MOST_NOUN_WORDS ? words : [];
}

/** What a message finds fault with: `charset` in "Unknown charset: …" and in "charset must be …". */
export function faultIn(message: string): Words {
  const named = /\b(?:invalid|unknown|unsupported|illegal|missing|malformed) ([^:.,(]+)/i.exec(message)?.[1];
  const blamed = /^([^:.,(]+?) (?:must|should|cannot|can only|is required|is not|has to)\b/i.exec(
    message,
  )?.[1];
  const { noun, rest } = phraseAt(tokensOf(named ?? blamed ?? ''));
  const isWhole = named !== undefined || rest.length === 0;
  return isWhole && noun.length <= MOST_NOUN_WORDS ? noun : [];
}

/** What was being done, by a message that it has begun or failed: "Could not read the manifest". */
export function attemptIn(message: string): Command | undefined {
  const failure = /\b(?:failed to|unable to|could not|couldn't|error(?: while)?(?= \w+ing\b)) (.*)/i.exec(
    message,
  )?.[1];
  const progress = /^\W*([A-Z][a-z]+ing .*?)(?:\.\.\.|…)\s*$/.exec(message)?.[1];
  const command = commandIn(failure ?? progress ?? '');
  // "Failed to construct 'Request'" names the function that failed, and not this part of it.
  return command?.verb === 'construct' || command?.verb === 'execute' ? undefined : command;
}

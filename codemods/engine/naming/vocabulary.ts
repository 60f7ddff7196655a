// The English that names are made of. A list that one source of names needs for itself stands in that source.

export function setOf(text: string): ReadonlySet<string> {
  return new Set(text.trim().split(/\s+/));
}

/** Verbs that are as true of a part of the work as of the whole: parsing a string is part of parsing. */
export const DIVISIBLE_VERBS = setOf(`
  analyze check clone compare compile convert copy decode describe deserialize diff draw emit encode evaluate format
  generate hydrate import inspect load match merge migrate normalise normalize parse print read render resolve sanitize
  scan serialise serialize stringify tokenize transform translate traverse validate verify visit walk write
`);

/** Verbs whose participle names their result: `sortedItems` come from `sortItems`. */
export const TRANSFORMING_VERBS = setOf(`
  clone combine compile compress convert decode dedupe encode escape expand extract filter flatten format group merge
  normalise normalize parse rank resolve sanitize select serialize sort strip transform trim truncate unwrap wrap
`);

/** Verbs that promise to change nothing. */
export const QUERY_VERBS = setOf(`
  assert calculate check compare compute count derive describe detect determine find format get infer locate lookup
  match measure pick resolve select sum validate verify
`);

/** After these verbs comes what a function gives, not what it takes. */
export const MAKERS = setOf('build compute create generate get make');

/** Verbs that fit any code. */
export const FILLER_VERBS = setOf('call do execute handle invoke perform process run use');

export const VERBS: ReadonlySet<string> = new Set([
  ...DIVISIBLE_VERBS,
  ...TRANSFORMING_VERBS,
  ...QUERY_VERBS,
  ...setOf(`
  abort accept accumulate acquire activate add adjust advance allocate announce append apply assemble assign attach
  authenticate bind boot broadcast build cache call cancel capture choose clamp clean cleanup clear close coerce collapse
  collect commit compact complete configure connect construct consume create declare decorate decrement deduplicate
  define delete destroy detach disable discard disconnect dispatch dispose download drain drop enable enqueue ensure evict
  exclude execute expose extend fetch fill finalize finish fire fix flush forward gather handle hide highlight increment
  init initialise initialize inject insert install invalidate invoke join kill launch log make map mark memoize mount move navigate
  notify open override pad patch persist populate prepare prepend process prompt propagate prune publish push put rebuild
  recompute reconcile record redirect reduce refetch refresh register reject release reload remove rename reorder replace
  report reset resize restore resume retrieve retry revert rewrite run save scale schedule search send set setup shift
  show shuffle skip spawn split start stop store submit subscribe substitute swap sync terminate toggle track trigger
  unescape unmount unregister unsubscribe update upgrade upload wait warn watch
`),
]);

/** Verbs for one thing, of which a file tends to keep to one. */
export const SYNONYMS: readonly (readonly string[])[] = [
  ['create', 'make', 'build'],
  ['compute', 'calculate'],
  ['resolve', 'get', 'determine'],
  ['validate', 'check', 'verify'],
  ['init', 'initialize', 'initialise', 'setup'],
  ['normalize', 'normalise'],
];

/** What a dispatcher is sent, and so what `handle…` may be for. */
export const EVENTS = setOf(`
  action cmd command e ev event evt frame keydown message msg notification op opcode operation packet req request scheme signal
`);

/** First words of a name whose value is yes or no. */
export const QUESTIONS = setOf(`
  allow allows are can contains did has have includes is matches must needs requires should supports uses was will
`);

/** Words that fit any code. */
export const EMPTY_WORDS = setOf(`
  acc arg args arr array buf cb ctx cur curr current data el elem fn func idx it item len new next obj object ok old other
  out output prev promise promises res result results ret retv retval rv self state str temp that this tmp val value values
`);

/** Nouns that say too little alone: `resolveName` leaves open whose. */
export const BROAD_NOUNS = setOf(`
  base buffer char code content context count element end entries entry expr first flag flags index info input items key keys
  kind last left length line list map match matches mode name node nodes number offset part parts position raw right
  root handler set size source start step string target text type chunk function interval timeout timer queue stack delta
  change initial message byte digit indice
`);

/** Short words that are no abbreviations to a programmer. */
export const SHORT_WORDS = setOf(`
  as at by cjs css csv cwd db dns fs html http https id in io ip js jsx jwt lf ms no npm of on or os pdf rgb rpc sdk sql ssl ssr
  svg tcp tls to ts tsx ui up ws x xhr xml y z
`);

/** Words that tie a noun to another, and cannot begin or end one. */
export const LINKS = setOf(
  'and as at after before between by for from if in into of on or to using when with without',
);

export const ADJECTIVES = setOf(`
  absolute async busy default dirty done empty external first fresh global hidden idle internal invalid last local missing
  native offline ok online open optional paid private public readonly ready relative shorthand silent stale static strict
  unique unknown urgent valid
`);

/** Nouns that end as adjectives do. */
export const FALSE_ADJECTIVES = setOf(`
  archive binding directive encoding heading mapping padding primitive seed setting shipping spacing speed string table
  timing variable warning
`);

export const ABBREVIATIONS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    arr: 'array',
    buf: 'buffer',
    cb: 'callback',
    cfg: 'config',
    ch: 'char',
    cmd: 'command',
    ctx: 'context',
    dep: 'dependency',
    deps: 'dependencies',
    err: 'error',
    evt: 'event',
    idx: 'index',
    len: 'length',
    msg: 'message',
    obj: 'object',
    opt: 'option',
    opts: 'options',
    pkg: 'package',
    pos: 'position',
    q: 'queue',
    req: 'request',
    resp: 'response',
    src: 'source',
    str: 'string',
    val: 'value',
    vals: 'values',
  }),
);

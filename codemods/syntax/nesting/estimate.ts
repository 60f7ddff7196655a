/** Comments, strings, the words that bear on nesting, and punctuation. Other words never deepen a tree. */
const TOKEN = new RegExp(
  [
    String.raw`//.*|/\*[^]*?(?:\*/|$)`,
    String.raw`"[^"\\\n]*(?:\\[^][^"\\\n]*)*"?|'[^'\\\n]*(?:\\[^][^'\\\n]*)*'?`,
    String.raw`\b(?:else|do|new|typeof|void|delete|await|yield|in|instanceof|as|satisfies|keyof|readonly|extends)\b`,
    String.raw`[^\w\s$\u0080-\uffff]`,
  ].join('|'),
  'g',
);
const LONG_SKIP = 2000;
const TEMPLATE_TEXT = /\\[^]|`|\$\{/g;
const REGEX_LITERAL = /\/(?:[^/\\\n[]|\\.|\[(?:[^\]\\\n]|\\.){0,400}\]){1,400}\//y;
const BEFORE_REGEX = /(?:[(,=:[!&|?{};>]|\breturn)\s*$/;

/** Counts the open brackets, and in each the operators since its last `,` or `;`. */
class Estimator {
  deepest = 0;
  private depth = 0;
  private floor = 0;
  /** `else` ladders, tags and type arguments nest across separators, so they are counted over the whole text. */
  private unbracketed = 0;
  private readonly outer: { floor: number; depth: number; inTemplate: boolean }[] = [];

  constructor(private readonly text: string) {
    this.unbracketed = text.match(/<[^\s=</]/g)?.length ?? 0;
    TOKEN.lastIndex = 0;
    for (let match = TOKEN.exec(text); match; match = TOKEN.exec(text)) {
      this.take(match[0], match.index);
      this.deepest = Math.max(this.deepest, this.depth + this.unbracketed);
    }
  }

  private take(token: string, offset: number): void {
    switch (token[0]) {
      case '"':
      case "'":
        return this.passOver(offset, TOKEN.lastIndex);
      case '(':
      case '[':
      case '{':
        return this.open(false);
      case ')':
      case ']':
      case '}':
        return this.close();
      case ',':
      case ';':
        this.depth = this.floor;
        return;
      case '`':
        this.depth++;
        return this.skipTemplateText();
      case '/':
        return token.length > 1 ? this.passOver(offset, TOKEN.lastIndex) : this.takeSlash(offset);
      default:
        if (token === 'else') this.unbracketed++;
        this.depth++;
    }
  }

  /** Prose in JSX can pass for the start of a comment or a string, so a long one may be code after all. */
  private passOver(start: number, end: number): void {
    if (end - start < LONG_SKIP) return;
    const operators = this.text.slice(start, end).match(/[([{+?!=|&.]/g)?.length ?? 0;
    this.deepest = Math.max(this.deepest, this.depth + operators);
  }

  private open(inTemplate: boolean): void {
    this.outer.push({ floor: this.floor, depth: ++this.depth, inTemplate });
    this.floor = this.depth;
  }

  private close(): void {
    const outer = this.outer.pop();
    if (!outer) return;
    ({ floor: this.floor, depth: this.depth } = outer);
    if (outer.inTemplate) this.skipTemplateText();
  }

  private takeSlash(offset: number): void {
    this.depth++;
    if (!BEFORE_REGEX.test(this.text.slice(Math.max(0, offset - 12), offset))) return;
    REGEX_LITERAL.lastIndex = offset;
    if (REGEX_LITERAL.test(this.text)) TOKEN.lastIndex = REGEX_LITERAL.lastIndex;
  }

  private skipTemplateText(): void {
    TEMPLATE_TEXT.lastIndex = TOKEN.lastIndex;
    let end = TEMPLATE_TEXT.exec(this.text)?.[0];
    while (end?.startsWith('\\')) end = TEMPLATE_TEXT.exec(this.text)?.[0];
    if (!end) return;
    this.passOver(TOKEN.lastIndex, TEMPLATE_TEXT.lastIndex);
    TOKEN.lastIndex = TEMPLATE_TEXT.lastIndex;
    if (end === '${') this.open(true);
  }
}

/** A generous guess at how deeply `text` nests, made without parsing it. The tree is at most three times as deep. */
export function estimateNesting(text: string): number {
  return new Estimator(text).deepest;
}

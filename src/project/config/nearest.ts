function editDistance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) {
      const replace = (row[j] ?? 0) + (a[i] === b[j] ? 0 : 1);
      next.push(Math.min(replace, (row[j + 1] ?? 0) + 1, (next[j] ?? 0) + 1));
    }
    row = next;
  }
  return row[b.length] ?? 0;
}

const MAX_WORD_LENGTH = 100;
const MAX_SLIPS = 2;

function bare(word: string): string {
  return word.slice(0, MAX_WORD_LENGTH).toLowerCase().replace(/[-_ ]/g, '');
}

/** The candidate that is spelled most like `word`; one that holds it, or that it holds, counts as close. */
export function nearest(word: string, candidates: readonly string[]): string | undefined {
  const wanted = bare(word);
  const scored = candidates.map((candidate) => {
    const other = bare(candidate);
    const distance = editDistance(wanted, other);
    return { candidate, score: other.includes(wanted) || wanted.includes(other) ? distance / 4 : distance };
  });
  return scored.sort((a, b) => a.score - b.score)[0]?.candidate;
}

/** Like `nearest`, but only for what a slip of the fingers could give. */
export function closeTo(word: string, candidates: readonly string[]): string | undefined {
  const candidate = nearest(word, candidates);
  return candidate && editDistance(bare(word), candidate) <= MAX_SLIPS ? candidate : undefined;
}

/** The choice that `value` spells, whatever its case, padding or separators: "Long-Method" is "long_method". */
export function matchChoice<Choice extends string>(
  value: unknown,
  choices: readonly Choice[],
): Choice | undefined {
  return typeof value === 'string' ? choices.find((choice) => bare(choice) === bare(value)) : undefined;
}

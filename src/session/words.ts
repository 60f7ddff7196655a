export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

const NAMES_SHOWN = 5;

export function someOf(names: readonly string[]): string {
  const more = names.length - NAMES_SHOWN;
  return names.slice(0, NAMES_SHOWN).join(', ') + (more > 0 ? ` and ${more} more` : '');
}

export function sentence(text: string): string {
  return (text.charAt(0).toUpperCase() + text.slice(1)).replace(/(?<![.!?])$/, '.');
}

/** `command` is the main command, on the paths that were asked about. */
export function payDownText(inBaseline: number, command: string): string {
  return `The baseline hides ${plural(inBaseline, 'smell')}; \`${command} --all\` pays that debt down.`;
}

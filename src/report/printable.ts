/** Control and direction characters as escapes, so that names from a project cannot drive the terminal. */
export function printable(text: string): string {
  return text.replace(
    /[^\P{Cc}\n\t]|[\u202A-\u202E\u2066-\u2069]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

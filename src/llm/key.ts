/** Shorter values are placeholders for a gateway, and hiding them would mangle ordinary words in source text. */
const SHORTEST_SECRET = 12;

export interface Credentials {
  readonly apiKey: string | null;
  readonly authToken: string | null;
}

export function readCredentials(): Credentials | undefined {
  const apiKey = process.env['ANTHROPIC_API_KEY']?.trim() || null;
  const authToken = process.env['ANTHROPIC_AUTH_TOKEN']?.trim() || null;
  return apiKey || authToken ? { apiKey, authToken } : undefined;
}

/** For all that is printed, saved or sent: a server's error or a project's test output can echo the key. */
export function hideKey(text: string): string {
  let hidden = text;
  for (const secret of Object.values(readCredentials() ?? {})) {
    if (secret && secret.length >= SHORTEST_SECRET) hidden = hidden.replaceAll(secret, '[hidden]');
  }
  return hidden;
}

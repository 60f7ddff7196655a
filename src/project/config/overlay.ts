import { isRecord } from './decode.js';
import type { Settings } from './settings.js';

type DeepPartial<T> = T extends readonly unknown[] ? T : { readonly [Key in keyof T]?: DeepPartial<T[Key]> };

/** What a settings file may hold. */
export type PartialSettings = DeepPartial<Settings>;

/** Sections are merged; a list or a value is replaced. The result is unchecked. */
export function overlaySettings(base: unknown, given: unknown): unknown {
  // An empty section in YAML is null.
  if (given === undefined || (given === null && isRecord(base))) return base;
  if (!isRecord(base) || !isRecord(given)) return given;
  const merged = Object.entries(given).map(([key, value]) => [key, overlaySettings(base[key], value)]);
  return { ...base, ...Object.fromEntries(merged) };
}

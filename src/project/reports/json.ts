import { isRecord } from '../config/decode.js';

// Looking into another tool's JSON, which may have any shape.

export function dig(value: unknown, ...keys: unknown[]): unknown {
  return keys.reduce<unknown>((inner, key) => {
    const holdsKey = (Array.isArray(inner) || isRecord(inner)) && Object.hasOwn(inner, String(key));
    return holdsKey ? Reflect.get(inner, String(key)) : undefined;
  }, value);
}

export function listAt(value: unknown, ...keys: unknown[]): unknown[] {
  const list = dig(value, ...keys);
  return Array.isArray(list) ? list : [];
}

export function textAt(value: unknown, ...keys: unknown[]): string | undefined {
  const text = dig(value, ...keys);
  return typeof text === 'string' ? text : undefined;
}

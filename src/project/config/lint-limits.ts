import { statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, posix, relative } from 'node:path';
import picomatch from 'picomatch';
import { limitPeerOf, withLimits, type LimitPeer, type PeerLimit } from '../../../codemods/smells/peers.js';
import { asRecord, Files, type Json } from '../../../codemods/syntax/modules/files.js';
import { createResolver } from '../resolver.js';
import { isRecord, parseJson, readTextFile } from './decode.js';
import { foldersUpFrom } from './locate.js';
import { StaticReader } from './static-value.js';
import { DEFAULT_SETTINGS, type Settings } from './settings.js';

// The configs are read and never run: `check` runs none of a project's code, and a rule cannot await.

const require = createRequire(import.meta.url);

/** Our limits hold for a whole project, so a block counts if it covers such ordinary source. */
const ORDINARY_FILES = ['src', 'lib', 'app', 'packages/a/src'].flatMap((folder) =>
  ['js', 'jsx', 'ts', 'tsx'].map((ending) => `${folder}/a.${ending}`),
);
const OPTION_NAMES = ['max', 'maximum', 'maximumNestingLevel', 'maxAllowedComplexity', 'maxLines'];

function listOf(value: unknown): unknown[] {
  return value === undefined ? [] : [value].flat(Infinity);
}

function contentOf(files: Files, path: string): unknown {
  if (/\.[cm]?[jt]s$/.test(path)) return new StaticReader(files).exportOf(path);
  const text = files.read(path) ?? '{}';
  if (/^\s*[{/]/.test(text)) return parseJson(text, path);
  const { defaultLoadersSync } = require('cosmiconfig') as {
    defaultLoadersSync: Record<string, (path: string, text: string) => unknown>;
  };
  return defaultLoadersSync['.yaml']?.(path, text);
}

/** The blocks of a config, the weakest first, each with the lists of globs that a file must match. */
function blocksOf(
  files: Files,
  [path, ...extending]: readonly [string, ...string[]],
  config: unknown,
  outer: unknown[][] = [],
): { rules: Json; globs: unknown[][] }[] {
  const paths = [path, ...extending] as const;
  return listOf(extending.includes(path) ? [] : config)
    .filter(isRecord)
    .flatMap((block) => {
      const key = ['files', 'includes', 'include'].find((name) => name in block && !isRecord(block[name]));
      const globs = key ? [...outer, listOf(block[key])] : outer;
      const bases = listOf(block.extends).flatMap((base) => {
        const file =
          typeof base === 'string' && base.startsWith('.')
            ? posix.join(posix.dirname(path), base)
            : undefined;
        return file
          ? blocksOf(files, [file, ...paths], contentOf(files, file), globs)
          : blocksOf(files, paths, base, globs);
      });
      // Biome has its rules in groups.
      const grouped = Object.values(asRecord(asRecord(block.linter).rules)).map(asRecord);
      const rules = Object.assign({}, asRecord(block.rules), ...grouped) as Json;
      return [...bases, { rules, globs }, ...blocksOf(files, paths, block.overrides, globs)];
    });
}

function matches(globs: readonly unknown[], path: string): boolean {
  const isMatch = (glob: string): boolean =>
    picomatch.isMatch(path, glob.replace(/^!*(\.\/)?/, '') || '.', { basename: !glob.includes('/') });
  return (
    globs
      .filter((glob) => typeof glob === 'string')
      .findLast(isMatch)
      ?.startsWith('!') === false
  );
}

/** A later setting that gives only a level keeps the options of an earlier one. */
function limitIn(settings: readonly unknown[], { byDefault }: LimitPeer): number | undefined {
  const parts = settings.map((each) =>
    isRecord(each) ? [each.level, each.options ?? []].flat() : [each].flat(),
  );
  const [level] = parts.at(-1) ?? [];
  if (level === undefined || level === 0 || level === 'off') return undefined;
  const given = parts.findLast(({ length }) => length > 1);
  const option = given?.[1];
  if (!isRecord(option)) return given ? Number(option) : byDefault;
  const name = OPTION_NAMES.find((each) => each in option);
  return name ? Number(option[name]) : byDefault;
}

/** For each rule with a limit, the loosest that it has for ordinary source. */
function limitsIn(files: Files, path: string): PeerLimit[] {
  const blocks = blocksOf(files, [path], contentOf(files, path));
  const names = new Set(blocks.flatMap(({ rules }) => Object.keys(rules)));
  return [...names].flatMap((name) => {
    const peer = limitPeerOf(name);
    if (!peer) return [];
    const own = blocks.filter(({ rules }) => name in rules);
    const limits = ORDINARY_FILES.flatMap((file) => {
      const applying = own.filter(({ globs }) => globs.every((list) => matches(list, file)));
      return (
        limitIn(
          applying.map(({ rules }) => rules[name]),
          peer,
        ) ?? []
      );
    });
    const limit = Math.max(...limits);
    return Number.isInteger(limit) && limit > 0 ? [{ ...peer, limit }] : [];
  });
}

/** Our defaults, with the limits that these configs set. One that cannot be read sets none: its own linter will say why. */
export function defaultsUnder(root: string, configs: readonly string[]): Settings {
  const top = foldersUpFrom(root).at(-1) ?? root;
  const read = (path: string): string | undefined =>
    statSync(join(top, path), { throwIfNoEntry: false })?.isFile()
      ? readTextFile(join(top, path))
      : undefined;
  const files = new Files(read, createResolver(top));
  const limits = configs.flatMap((config) => {
    try {
      return limitsIn(files, relative(top, config).replaceAll('\\', '/'));
    } catch {
      return [];
    }
  });
  return { ...DEFAULT_SETTINGS, thresholds: withLimits(DEFAULT_SETTINGS.thresholds, limits) };
}

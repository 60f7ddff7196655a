import { namesIn } from '../../../engine/extraction/generics.js';
import type { Helper } from '../../../engine/extraction/helper.js';
import type { TypeImport } from '../../../engine/type-oracle.js';
import { importsOf } from '../../../syntax/modules/imports.js';
import { topLevel } from '../../../syntax/modules/origins.js';
import { rebase } from '../../../syntax/modules/specifier.js';
import type { Each } from '../copy.js';

/** The imports behind the names in a draft's signature: those that its file lacks, and those that it has. */
function importsBehind({ region: { source }, parameters, returnType, imports }: Helper): TypeImport[] {
  const names = [...parameters.map(({ type }) => type), returnType].flatMap((type) => namesIn(type ?? ''));
  const own = [...importsOf(source).values()]
    .filter(({ local, imported }) => local === imported && names.includes(local))
    .map(({ local, specifier }) => ({ name: local, from: specifier }));
  return [...imports, ...own];
}

/** What the first copy's file would import to name the types of every copy, which one signature may unite. */
export function importsForAll([first, ...others]: Each<Helper>): TypeImport[] {
  const { source } = first.region;
  const borrowed = others.flatMap((draft) =>
    importsBehind(draft)
      .filter(({ name }) => !topLevel(source, name))
      .map(({ name, from }) => ({ name, from: rebase(from, draft.region.source.path, source.path) })),
  );
  return [...first.imports, ...borrowed].filter(
    ({ name }, index, all) => all.findIndex((each) => each.name === name) === index,
  );
}

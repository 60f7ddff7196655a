import { exportedName } from '../../../syntax/modules/origins.js';
import { directivesOf } from '../../../syntax/pinned/index.js';
import type { Variable } from '../../../syntax/scopes.js';
import { frameworkOf } from '../../../syntax/sfc/scripts.js';
import type { Source } from '../../../syntax/source.js';
import { at, type Copy, type Each } from '../copy.js';
import type { Project } from '../project.js';
import { barrelsOf } from './importers.js';

// When a file must go on declaring a function that it exports, and cannot pass on a shared one.

/** What such a file exports is compiled by its framework or directive. */
export function compilesExports(source: Source): boolean {
  return (
    frameworkOf(source.path) !== undefined ||
    directivesOf(source.program).some((directive) => directive !== 'use strict')
  );
}

/** A barrel leaves out a name that two of its modules export, but only while those are two things. */
export function isAmbiguousExport(
  variables: readonly (Variable | undefined)[],
  copies: Each<Copy>,
  project: Project,
): boolean {
  const barrels = variables.flatMap((variable, index) =>
    variable && exportedName(variable) !== undefined ? barrelsOf(at(copies, index).source, project) : [],
  );
  return new Set(barrels).size < barrels.length;
}

import type { Snapshot } from '../../engine/contract.js';
import type { Files } from '../../syntax/modules/files.js';
import type { ModuleGraph } from '../../syntax/modules/graph.js';
import type { ModuleSystem } from '../../syntax/modules/imports.js';
import type { Source } from '../../syntax/source.js';
import type { Each } from './copy.js';

/** What the search for one finding knows of the other files. */
export interface Project {
  readonly files: Files;
  readonly graph: ModuleGraph;
  readonly filesWith?: Snapshot['filesWith'];
  /** The module that a user has named for the shared code. */
  readonly module?: string;
  /** How many more times the compiler may be asked about this finding, each of which takes a while. */
  checksLeft: number;
}

/** Where a module that some files share can stand, and how they would import it. */
export interface SharedPlace {
  readonly system: ModuleSystem;
  readonly folder: string;
  readonly sources: Each<Source>;
  /** The one of them that would export the code, so that no new module is needed. */
  readonly host?: Source;
}

import { posix } from 'node:path';
import type { Compilation } from './compilation.js';
import type { ts } from './compiler.js';
import { problemsIn } from './diagnostics.js';
import { keepsSurface } from './surface.js';

// A new checker works out the types of the libraries afresh, which is most of what checking one file costs.

/** What such a file declares belongs to another, or to all, and would be there twice. */
const AUGMENTS = /\bdeclare\s+(global\b|module\s+['"]\.)/;

function standsApart(compilation: Compilation, program: ts.Program, file: string): boolean {
  const source = program.getSourceFile(file);
  const isAugmented = program
    .getRootFileNames()
    .some((other) => /\bdeclare\s+module\s+['"]\./.test(compilation.readProjectFile(other) ?? ''));
  return (
    source !== undefined &&
    compilation.compiler.api.isExternalModule(source) &&
    !AUGMENTS.test(source.text) &&
    !isAugmented
  );
}

/** The text, made to load these neighbours. As further roots they would have every import of the program resolved again. */
function referringTo(paths: readonly string[], text: string): string {
  const references = paths.map((path) => `/// <reference path="${posix.basename(path)}" />\n`);
  return text.replace(/^\uFEFF?(#!.*\r?\n)?/, (start) => start + references.join(''));
}

/** The program, with the version in the place of the file for whoever asks by name. */
function showing(program: ts.Program, file: string, version: string): ts.Program {
  const getSourceFile: ts.Program['getSourceFile'] = (name) => {
    const found = program.getSourceFile(name);
    return found === program.getSourceFile(file) ? program.getSourceFile(version) : found;
  };
  return { ...program, getSourceFile };
}

/**
 * Those of the texts for one module that have no error and export the types that it does, each with a program for it. One
 * checker sees them all, as neighbours of the module. Of any other text nothing is known: it may only fail for standing there.
 */
export function soundAmong(
  compilation: Compilation,
  file: string,
  texts: readonly string[],
): Map<string, ts.Program> {
  const versions = new Map(
    texts.map((text, index) => [file.replace(/(?=\.\w+$)/, `.version-${index}`), text]),
  );
  const isFree = [...versions.keys()].every((path) => compilation.readProjectFile(path) === undefined);
  if (!isFree || !standsApart(compilation, compilation.programFor([file], new Map()), file)) return new Map();
  const host = referringTo([...versions.keys()], compilation.readProjectFile(file) ?? '');
  const program = compilation.programWith(new Map([...versions, [file, host]]));
  const isSound = (path: string): boolean =>
    program.getSourceFile(path) !== undefined &&
    problemsIn(compilation, program, path).length === 0 &&
    keepsSurface(compilation, program, file, path);
  return new Map(
    [...versions]
      .filter(([path]) => isSound(path))
      .map(([path, text]) => [text, showing(program, file, path)]),
  );
}

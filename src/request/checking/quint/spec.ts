import { z } from 'zod';
import { excerptOf } from '../../../checks/captured-output.js';
import { quotePath } from '../../../checks/shell.js';
import type { TestRunner } from '../test-runner.js';
import { loadedWith, withoutComments, type Read, type SpecFiles } from './files.js';
import { analysedSchema, modulesOf, type Definition, type Module } from './modules.js';

export interface SpecError {
  readonly stage: 'parse' | 'typecheck';
  readonly file: string;
  readonly text: string;
}

/** The specifications that a change bears on, as Quint understands them. */
export interface Spec {
  readonly affected: readonly string[];
  readonly modules: readonly Module[];
  readonly errors: readonly SpecError[];
}

const OUT = '.quint-out.json';
const MOST_ERRORS = 20;

const failureSchema = z.object({
  stage: z.string(),
  errors: z
    .array(
      z.object({
        explanation: z.string(),
        locs: z.array(z.object({ source: z.string(), start: z.object({ line: z.number() }) })),
      }),
    )
    .min(1),
});

function errorsOf(file: string, report: unknown, output: string): SpecError[] {
  const failure = failureSchema.safeParse(report).data;
  if (!failure)
    return [{ stage: 'parse', file, text: `Quint could not read ${file}:\n${excerptOf(output)}` }];
  const texts = failure.errors.map(({ explanation, locs: [at] }) => {
    const place = at ? `${at.source}:${at.start.line + 1}` : file;
    return `${place}: ${explanation.trim()}`;
  });
  const stage = failure.stage === 'typechecking' ? 'typecheck' : 'parse';
  return [...new Set(texts)].slice(0, MOST_ERRORS).map((text) => ({ stage, file, text }));
}

async function parse(runner: TestRunner, file: string): Promise<SpecError[]> {
  const { exitCode, output } = await runner.run(`quint parse ${quotePath(file)} --out=${OUT}`);
  const report = runner.takeJson(OUT);
  return exitCode === 0 ? [] : errorsOf(file, report, output);
}

async function typecheck(runner: TestRunner, entry: string, read: Read): Promise<Omit<Spec, 'affected'>> {
  const { exitCode, output } = await runner.run(`quint typecheck ${quotePath(entry)} --out=${OUT}`);
  const report = runner.takeJson(OUT);
  const analysed = exitCode === 0 ? analysedSchema.safeParse(report).data : undefined;
  if (!analysed) return { modules: [], errors: errorsOf(entry, report, output) };
  const files = loadedWith(entry, read);
  const fileOf = (module: string): string =>
    files.find((file) => new RegExp(`\\bmodule\\s+${module}\\s*\\{`).test(withoutComments(read(file)))) ??
    entry;
  return { modules: modulesOf(analysed, fileOf), errors: [] };
}

export async function loadSpec(runner: TestRunner, files: SpecFiles, read: Read): Promise<Spec> {
  const modules = new Map<string, Module>();
  const errors = new Map<string, SpecError>();
  for (const file of files.imported)
    for (const error of await parse(runner, file)) errors.set(error.text, error);
  for (const entry of errors.size > 0 ? [] : files.entries) {
    const checked = await typecheck(runner, entry, read);
    for (const module of checked.modules) modules.set(`${module.file} ${module.name}`, module);
    for (const error of checked.errors) errors.set(error.text, error);
  }
  return { affected: files.affected, modules: [...modules.values()], errors: [...errors.values()] };
}

export function definitionsOf({ modules }: Spec): Definition[] {
  return modules.flatMap(({ definitions }) => definitions);
}

/** A module that two entries load has been read twice. */
export function isSameDefinition(a: Definition, b: Definition): boolean {
  return a.name === b.name && a.module === b.module && a.file === b.file;
}

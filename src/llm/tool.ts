import { z } from 'zod';

export interface Done<Result> {
  readonly kind: 'done';
  readonly value: Result;
}

/** What the model is told. */
export interface Feedback {
  readonly kind: 'answer' | 'failure';
  readonly text: string;
}

export type Outcome<Result> = Done<Result> | Feedback;

/** `Result` is what the tool can end a loop with; `never` for one that only informs. */
export interface Tool<Result> {
  readonly name: string;
  readonly description: string;
  readonly input: z.ZodType;
  call(input: unknown): Promise<Outcome<Result>>;
}

export function answer(text: string): Feedback {
  return { kind: 'answer', text };
}

export function failure(text: string): Feedback {
  return { kind: 'failure', text };
}

export function done<Result>(value: Result): Done<Result> {
  return { kind: 'done', value };
}

/** Thrown inside a tool when the model asked for something that it cannot have. The model gets the message. */
export class ToolError extends Error {}

export function defineTool<Input, Result = never>(definition: {
  readonly name: string;
  readonly description: string;
  readonly input: z.ZodType<Input>;
  run(input: Input): Outcome<Result> | Promise<Outcome<Result>>;
}): Tool<Result> {
  const { name, description, input, run } = definition;
  return {
    name,
    description,
    input,
    async call(raw) {
      const parsed = input.safeParse(raw);
      if (!parsed.success) return failure(`Invalid input for ${name}:\n${z.prettifyError(parsed.error)}`);
      try {
        return await run(parsed.data);
      } catch (error) {
        if (error instanceof ToolError) return failure(error.message);
        throw error;
      }
    },
  };
}

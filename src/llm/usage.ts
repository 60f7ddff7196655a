import { z } from 'zod';

export const usageSchema = z.object({
  requests: z.number(),
  input_tokens: z.number(),
  output_tokens: z.number(),
  cache_creation_input_tokens: z.number(),
  cache_read_input_tokens: z.number(),
});
export type Usage = z.infer<typeof usageSchema>;

export const NO_USAGE: Usage = {
  requests: 0,
  input_tokens: 0,
  output_tokens: 0,
  cache_creation_input_tokens: 0,
  cache_read_input_tokens: 0,
};

export function addUsage(total: Usage, more: { [Key in keyof Usage]?: number | null }): Usage {
  const sum = { ...total };
  for (const key of usageSchema.keyof().options) sum[key] += more[key] ?? 0;
  return sum;
}

export function totalTokens(usage: Usage): number {
  const cached = usage.cache_creation_input_tokens + usage.cache_read_input_tokens;
  return usage.input_tokens + usage.output_tokens + cached;
}

export function describeUsage(usage: Usage): string {
  const count = (value: number): string => value.toLocaleString('en-US');
  const requests = `${usage.requests} request${usage.requests === 1 ? '' : 's'}`;
  const parts = `${count(usage.output_tokens)} written, ${count(usage.cache_read_input_tokens)} read from the prompt cache`;
  return `${requests}, ${count(totalTokens(usage))} tokens (${parts})`;
}

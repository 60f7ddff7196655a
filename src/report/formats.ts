export const FORMATS = ['text', 'json', 'markdown', 'sarif', 'github', 'html'] as const;
export type Format = (typeof FORMATS)[number];

import { z } from 'zod';

/** From GABP's error registry. */
const codes = {
  badJson: -32700,
  badRequest: -32600,
  unknownMethod: -32601,
  badParams: -32602,
  internal: -32603,
  noToken: -32100,
  wrongToken: -32101,
  wrongVersion: -32200,
  unknownResource: -32300,
  unknownTool: -32400,
  unavailable: -32401,
  failed: -32402,
} as const;

/** A request that the game turns down. The message names the cause and the next step. */
export class Refusal extends Error {
  readonly code: number;

  constructor(
    reason: keyof typeof codes,
    message: string,
    readonly data?: Record<string, unknown>,
  ) {
    super(message);
    this.code = codes[reason];
  }
}

export function parse<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;

  const problems = parsed.error.issues
    .slice(0, 5)
    .map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message));
  const keys = schema instanceof z.ZodObject ? Object.keys(schema.shape) : [];
  const accepted = keys.length > 0 ? ` Accepted keys: ${keys.join(', ')}.` : '';
  throw new Refusal('badParams', `${problems.join('; ')}.${accepted}`);
}

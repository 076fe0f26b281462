import { z } from 'zod';
import type { Game } from '../game/game.ts';
import { parse } from '../refusal.ts';

interface Definition<Input extends z.ZodType, Output extends z.ZodType> {
  name: string;
  title: string;
  description: string;
  tags?: string[];
  input: Input;
  output: Output;
  run(game: Game, args: z.output<Input>): z.output<Output> | Promise<z.output<Output>>;
}

export interface Tool {
  name: string;
  tags: string[];
  describe(): object;
  call(game: Game, args: unknown): unknown;
}

/** Drops what costs tokens and tells a model nothing: the dialect, and the bounds of a safe integer. */
function leanSchema(schema: z.ZodType, io: 'input' | 'output'): object {
  const { $schema: _, ...lean } = z.toJSONSchema(schema, {
    io,
    override: ({ jsonSchema }): void => {
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
    },
  });
  return lean;
}

/** One schema both checks the arguments and describes them, so the two cannot drift apart. */
export function tool<Input extends z.ZodType, Output extends z.ZodType>({
  input,
  output,
  run,
  ...about
}: Definition<Input, Output>): Tool {
  return {
    name: about.name,
    tags: about.tags ?? [],
    describe: (): object => ({
      ...about,
      inputSchema: leanSchema(input, 'input'),
      outputSchema: leanSchema(output, 'output'),
    }),
    call: (game: Game, args: unknown): unknown => run(game, parse(input, args)),
  };
}

import * as z from 'zod';
import { parseInput } from '../../base/arguments/parse.ts';
import type { JsonObject } from '../../base/json.ts';
import type { GameTool } from '../bridge.ts';
import type { Call } from './driver.ts';

/** A tool that GABS itself carries out, through a driver. */
export interface CommonTool<On> {
  descriptor: GameTool;
  run(args: JsonObject, player: On, call: Call): Promise<unknown>;
}

interface Definition<On, Input extends z.ZodObject>
  extends Pick<GameTool, 'name' | 'role' | 'description' | 'secrets' | 'implies'> {
  isReadOnly?: boolean;
  input: Input;
  output: z.ZodRawShape;
  holds?(args: z.output<Input>, given: JsonObject): ReturnType<NonNullable<GameTool['holds']>>;
  run(args: z.output<Input>, player: On, call: Call, given: JsonObject): Promise<object>;
}

function schemaOf(object: z.ZodObject): JsonObject {
  const { $schema: _dialect, ...schema } = z.toJSONSchema(object, { io: 'input' });
  return schema;
}

export function commonTool<On, Input extends z.ZodObject>(definition: Definition<On, Input>): CommonTool<On> {
  const { isReadOnly, input, output, holds, run, ...rest } = definition;
  const read = (given: JsonObject): z.output<Input> => parseInput(rest.name, input, given);
  return {
    descriptor: {
      ...rest,
      tags: isReadOnly ? ['read-only'] : [],
      inputSchema: schemaOf(input),
      outputSchema: schemaOf(z.object(output)),
      ...(holds && { holds: (given) => holds(read(given), given) }),
    },
    async run(given, player, call) {
      const args = read(given);
      if (isReadOnly) call.onSent();
      const result: Record<PropertyKey, unknown> = { ...(await run(args, player, call, given)) };
      for (const key of Reflect.ownKeys(result)) if (result[key] === undefined) delete result[key];
      return result;
    },
  };
}

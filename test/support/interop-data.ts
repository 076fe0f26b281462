import { readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { type Schema, Validator } from '@cfworker/json-schema';
import type { RawClient } from './raw-client.ts';

const folder = process.env.GABS_INTEROP_DATA;

/** Tests that read other projects' data skip without it. */
export const hasInteropData = Boolean(folder);

export function interopPath(...parts: string[]) {
  if (!folder) throw new Error('Set GABS_INTEROP_DATA to the folder of interoperability data.');
  return join(folder, ...parts);
}

let cached: Map<string, Schema> | undefined;

/** The official GABP schemas by path, such as `methods/tools.call.request.json`. */
function schemas() {
  const root = interopPath('gabp', 'schema');
  cached ??= new Map(
    readdirSync(root, { recursive: true, encoding: 'utf8' })
      .filter((file) => file.endsWith('.json'))
      .map((file) => [file.replaceAll(sep, '/'), JSON.parse(readFileSync(join(root, file), 'utf8'))]),
  );
  return cached;
}

/** How `message` departs from an official GABP schema: nothing, if it is valid. */
export function validate(schemaPath: string, message: unknown): string[] {
  const schema = schemas().get(schemaPath);
  if (!schema) throw new Error(`GABP has no schema ${schemaPath}.`);

  const validator = new Validator(schema, '7', false);
  for (const other of schemas().values()) if (other !== schema) validator.addSchema(other);
  return validator.validate(message).errors.map((e) => `${schemaPath} ${e.instanceLocation}: ${e.error}`);
}

/** Checks everything a game sent against each schema that applies to it. */
export function validateReceived(received: RawClient['received']): string[] {
  return received.flatMap(({ method, message }) => {
    const problems = validate('envelope.schema.json', message);
    const reply = `methods/${method === 'session/hello' ? 'session.welcome' : method?.replace('/', '.')}.response.json`;

    if (message.type === 'event') {
      problems.push(...validate('events/event.message.json', message));
      if (message.channel.startsWith('attention/')) {
        problems.push(...validate('events/attention.payload.schema.json', message.payload));
      }
    } else if (message.error) {
      problems.push(...validate('common/error.schema.json', message.error));
    } else if (!method?.startsWith('events/')) {
      // GABP has no schema for the replies to subscribe and unsubscribe.
      problems.push(...validate(reply, message));
    }
    return problems;
  });
}

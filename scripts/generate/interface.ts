import { jsonSchemaOf } from '../../src/base/arguments/parse.ts';
import { ERROR_CODES } from '../../src/base/errors.ts';
import { configJsonSchema, type JsonSchema } from '../../src/config/schema.ts';
import { scenarioJsonSchema } from '../../src/steps/scenario.ts';
import { TOOLS } from '../../src/tools/registry.ts';
import { allCommands } from './commands.ts';
import { GAME_TOOLS } from './game-tools.ts';

export interface Entry {
  type?: string;
  required?: true;
}

/** Each public name, keyed by its path, such as `tool games_start > gameId`. */
export type Interface = Record<string, Entry>;

type Entries = Generator<[string, Entry]>;

export const SEPARATOR = ' > ';

const entry = (type: unknown, required: boolean): Entry => ({
  ...(typeof type === 'string' && { type }),
  ...(required && { required }),
});

/** `*` stands for the items of a list or the members of a map, and `= x` for one allowed value. */
function* schemaEntries(path: string, given: JsonSchema, required = false, root = given): Entries {
  const definitions = root.definitions as Record<string, JsonSchema> | undefined;
  const schema = definitions?.[given.$ref?.split('/').at(-1) ?? ''] ?? given;
  yield [path, entry(schema.type, required)];

  for (const value of schema.enum ?? []) yield [`${path}${SEPARATOR}= ${value}`, {}];
  for (const [key, child] of Object.entries(schema.properties ?? {})) {
    yield* schemaEntries(path + SEPARATOR + key, child as JsonSchema, schema.required?.includes(key), root);
  }
  for (const member of [schema.items, schema.additionalProperties] as (JsonSchema | undefined)[]) {
    if (member?.type || member?.$ref) yield* schemaEntries(`${path}${SEPARATOR}*`, member, false, root);
  }
}

function* commandEntries(): Entries {
  for (const { path, command } of allCommands()) {
    const owner = `command ${path}`;
    yield [owner, {}];

    for (const [index, { variadic, required }] of command.registeredArguments.entries()) {
      yield [`${owner}${SEPARATOR}argument ${index + 1}`, entry(variadic ? 'values' : 'value', required)];
    }
    for (const option of command.options) {
      for (const flag of [option.long, option.short].filter(Boolean)) {
        yield [owner + SEPARATOR + flag, entry(option.required ? 'value' : 'switch', option.mandatory)];
      }
    }
  }
}

export function currentInterface(): Interface {
  return Object.fromEntries([
    ...TOOLS.flatMap(({ name, input }) => [
      ...schemaEntries(`tool ${name}`, jsonSchemaOf(input) as JsonSchema),
    ]),
    ...GAME_TOOLS.flatMap(({ name, inputSchema, outputSchema }) => [
      ...schemaEntries(`game tool ${name}`, inputSchema as JsonSchema),
      ...Object.keys(outputSchema?.properties ?? {}).map((key) => [
        `game tool ${name}${SEPARATOR}gives ${key}`,
        {},
      ]),
    ]),
    ...ERROR_CODES.map((code) => [`code ${code}`, {}]),
    ...commandEntries(),
    ...schemaEntries('config', configJsonSchema()),
    ...schemaEntries('scenario', scenarioJsonSchema() as JsonSchema),
  ]);
}

/** Each way in which something that worked with `recorded` fails with `current`. */
export function breakages(recorded: Interface, current: Interface): string[] {
  const changed = Object.entries(recorded).flatMap(([path, was]) => {
    const now = current[path];
    if (!now) return [`${path} is gone`];
    if (now.type !== was.type) return [`${path} has changed from ${was.type} to ${now.type}`];
    return now.required && !was.required ? [`${path} has become required`] : [];
  });
  const imposed = Object.entries(current)
    .filter(([path, { required }]) => required && !recorded[path])
    .filter(([path]) => recorded[path.slice(0, path.lastIndexOf(SEPARATOR))])
    .map(([path]) => `${path} is new and required`);

  return [...changed, ...imposed];
}

/** One entry a line, so that a diff shows just what is new. */
export function serialiseInterface(entries: Interface): string {
  const lines = Object.keys(entries)
    .sort()
    .map((path) => `  ${JSON.stringify(path)}: ${JSON.stringify(entries[path])}`);
  return `{\n${lines.join(',\n')}\n}\n`;
}

import { isObject, type JsonObject } from '../../base/json.ts';
import { log } from '../../base/log.ts';
import type { AttentionItem, GameResource, GameTool } from '../bridge.ts';

// Real mods bend every rule of these shapes, so each reader takes what it can and requires only a name.

const DOTNET_TYPES = new Map(
  Object.entries({
    string: ['string'],
    integer: ['int16', 'int32', 'int64', 'uint16', 'uint32', 'uint64', 'int', 'long', 'integer'],
    number: ['single', 'double', 'decimal', 'float', 'number'],
    boolean: ['boolean', 'bool'],
  }).flatMap(([type, names]) => names.map((name) => [name, type])),
);

export const objectIn = (value: unknown): JsonObject => (isObject(value) ? value : {});
const listIn = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
export const stringsIn = (value: unknown): string[] =>
  listIn(value).filter((item) => typeof item === 'string');
export const textIn = (value: unknown): string | undefined =>
  typeof value === 'string' && value !== '' ? value : undefined;

const schemaIn = (value: unknown): JsonObject | undefined =>
  Object.keys(objectIn(value)).length > 0 ? objectIn(value) : undefined;

/** The list in a reply to `<key>/list`: under that key in any letter case, as .NET may write it, or bare. */
export function entriesIn(result: unknown, key: string): unknown[] {
  const [, list = result] =
    Object.entries(objectIn(result)).find(([name]) => name.toLowerCase() === key) ?? [];
  return listIn(list);
}

export function readTools(result: unknown): GameTool[] {
  return entriesIn(result, 'tools').flatMap((entry, index) => {
    const { name, title, description, inputSchema, outputSchema, parameters, tags } =
      typeof entry === 'string' ? ({ name: entry } as JsonObject) : objectIn(entry);
    if (typeof name !== 'string' || name.trim() === '') {
      log.warn({ index }, 'skipped a tool descriptor that has no name');
      return [];
    }
    return {
      name,
      description: textIn(description) ?? textIn(title) ?? '',
      inputSchema: schemaIn(inputSchema) ?? schemaFromParameters(parameters),
      outputSchema: schemaIn(outputSchema),
      tags: stringsIn(tags),
    };
  });
}

function schemaFromParameters(parameters: unknown): JsonObject {
  const named = listIn(parameters)
    .map(objectIn)
    .filter(({ name }) => textIn(name));
  const required = named.filter((parameter) => parameter.required === true).map(({ name }) => name);

  const properties = named.map(({ name, type, description, defaultValue }) => {
    const jsonType = DOTNET_TYPES.get(textIn(type)?.toLowerCase().replace('system.', '') ?? '');
    return [
      name,
      {
        ...(jsonType && { type: jsonType }),
        ...(textIn(description) && { description }),
        ...(defaultValue !== null && defaultValue !== undefined && { default: defaultValue }),
      },
    ];
  });
  return {
    type: 'object',
    properties: Object.fromEntries(properties),
    ...(required.length > 0 && { required }),
  };
}

export function readResources(result: unknown): GameResource[] {
  return entriesIn(result, 'resources').flatMap((entry) => {
    const { uri, name, description, mimeType } = objectIn(entry);
    return typeof uri === 'string'
      ? { uri, name: textIn(name) ?? uri, description: textIn(description), mimeType: textIn(mimeType) }
      : [];
  });
}

const OPTIONAL_ATTENTION_KEYS = ['causalOperationId', 'causalMethod', 'diagnosticsCursor', 'sample'];

export function readAttention(value: unknown): AttentionItem | null {
  const item = objectIn(value);
  if (typeof item.attentionId !== 'string' && typeof item.attentionId !== 'number') return null;

  return {
    attentionId: String(item.attentionId),
    state: textIn(item.state)?.toLowerCase() ?? 'open',
    severity: item.severity ?? '',
    blocking: item.blocking === true,
    stateInvalidated: item.stateInvalidated === true,
    summary: textIn(item.summary) ?? '',
    openedAtSequence: item.openedAtSequence ?? 0,
    latestSequence: item.latestSequence ?? 0,
    totalUrgentEntries: item.totalUrgentEntries ?? 0,
    ...Object.fromEntries(
      OPTIONAL_ATTENTION_KEYS.flatMap((key) =>
        (item[key] ?? undefined) === undefined ? [] : [[key, item[key]]],
      ),
    ),
  };
}

import { isObject, type JsonObject } from '../../../base/json.ts';

/** The text of a `type` call that is marked secret, alone or in a sequence. Any doubt about the mark counts for it. */
export const typedSecrets = ({ secret, text, inputs }: JsonObject): string[] => [
  ...(secret && secret !== 'false' && text !== undefined ? [String(text).trim()] : []),
  ...(Array.isArray(inputs) ? inputs.filter(isObject).flatMap(typedSecrets) : []),
];

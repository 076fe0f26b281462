import type { JsonObject } from '../../base/json.ts';

/** The text of a `type` call that is marked secret. Any doubt about the mark counts for it. */
export const typedSecrets = ({ secret, text }: JsonObject): string[] =>
  secret && secret !== 'false' && text !== undefined ? [String(text).trim()] : [];

import { fittingLength, jsonBytes } from '../base/json.ts';
import { maskText, unfinishedSecretLength } from '../base/secrets.ts';

const ELLIPSIS_BYTES = Buffer.byteLength('…');

// Text is masked only when it is shown, and half a secret would get through. So would half a character.

/** Longer than any secret. */
export const SECRET_REACH = 512;
/** Any line may end in fewer of a secret's first characters by chance. */
const TELLING_LENGTH = 4;

function isSafeCut(text: string, at: number): boolean {
  const before = text.slice(Math.max(0, at - SECRET_REACH), at);
  const after = text.slice(at, at + SECRET_REACH);
  return !/^[\udc00-\udfff]/.test(after) && maskText(before) + maskText(after) === maskText(before + after);
}

/** The nearest place from `at` on, in that direction, where `text` can be cut. */
function safeCut(text: string, at: number, step: 1 | -1): number {
  let cut = at;
  while (cut > 0 && cut < text.length && !isSafeCut(text, cut)) cut += step;
  return cut;
}

/** A line that is still being written, without the secret that it may be in the middle of. */
export function withoutOpenSecret(line: string): string {
  const length = unfinishedSecretLength(line);
  return length < TELLING_LENGTH ? line : `${line.slice(0, safeCut(line, line.length - length, -1))}…`;
}

/** The rest of a line, reaching back into what came `before` it for the beginning of a secret. */
export function withWholeSecret(before: string, rest: string): string {
  return (before + rest).slice(safeCut(before + rest, before.length, -1));
}

/** JSON takes at most six bytes for a character, so a short text need not be measured. */
const fits = (text: string, maxBytes: number): boolean =>
  6 * text.length + 2 <= maxBytes || (text.length <= maxBytes && jsonBytes(text) <= maxBytes);

/** The beginning of `text`, at most `maxBytes` long as JSON. */
export function keepStart(text: string, maxBytes: number): string {
  if (fits(text, maxBytes)) return text;
  const length = fittingLength((count) => text.slice(0, count), maxBytes - ELLIPSIS_BYTES);
  return `${text.slice(0, safeCut(text, length, -1))}…`;
}

/** The end of `text`, at most `maxBytes` long as JSON. */
export function keepEnd(text: string, maxBytes: number): string {
  if (fits(text, maxBytes)) return text;
  const length = fittingLength((count) => text.slice(-count), maxBytes - ELLIPSIS_BYTES);
  return `…${text.slice(safeCut(text, text.length - length, 1))}`;
}

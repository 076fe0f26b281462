import { isObject } from '../base/json.ts';

/** A screenshot sits near the top of a result, so the search is shallow and a large result costs no more. */
const MAX_DEPTH = 4;
const MAX_MEMBERS = 200;
const MAX_VISITS = 5000;

/** How PNG, JPEG, GIF and WebP begin in base64. */
const BASE64_IMAGE =
  /^(?:data:image\/[\w.+-]+;base64,)?(?=iVBORw0KGgo|\/9j\/[\w+/]{16}|R0lGOD[dl]|UklGR.{6}XRUJQ)/;
const IMAGE_PATH = /\.(png|jpe?g|gif|webp)$/i;

export type ImageSource = { bytes: Buffer; file?: undefined } | { file: string; bytes?: undefined };

/** Calls `found` for each string that is an image or names one. What it returns replaces that string, in a copy. */
export function mapImages(root: unknown, found: (source: ImageSource) => string | undefined): unknown {
  let visits = 0;

  function visit(value: unknown, depth: number): unknown {
    if (typeof value === 'string') {
      const prefix = BASE64_IMAGE.exec(value)?.[0];
      if (prefix !== undefined)
        return found({ bytes: Buffer.from(value.slice(prefix.length), 'base64') }) ?? value;
      return (value.length < 4096 && IMAGE_PATH.test(value) && found({ file: value })) || value;
    }
    if (typeof value !== 'object' || value === null || depth > MAX_DEPTH || visits > MAX_VISITS) return value;

    let copy: Record<string, unknown> | undefined;
    const members = isObject(value)
      ? Object.entries(value)
      : [...(value as unknown[]).slice(0, MAX_MEMBERS).entries()];
    for (const [key, member] of members.slice(0, MAX_MEMBERS)) {
      visits++;
      const mapped = visit(member, depth + 1);
      if (mapped === member) continue;
      copy ??= (Array.isArray(value) ? [...value] : { ...value }) as Record<string, unknown>;
      copy[key] = mapped;
    }
    return copy ?? value;
  }

  return visit(root, 0);
}

export function formatOf(bytes: Buffer): 'png' | 'jpeg' | 'gif' | 'webp' | undefined {
  const start = bytes.toString('latin1', 0, 12);
  if (start.startsWith('\x89PNG\r\n')) return 'png';
  if (start.startsWith('\xff\xd8\xff')) return 'jpeg';
  if (start.startsWith('GIF8')) return 'gif';
  return /^RIFF.{4}WEBP/s.test(start) ? 'webp' : undefined;
}

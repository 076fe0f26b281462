import { createHash } from 'node:crypto';

const MAX_LENGTH = 64;
const KEPT_BEFORE_HASH = 55;

/** A tool's name in GABP's slash form. */
export const slashed = (name: string): string => name.trim().replaceAll('.', '/');

function strictSafe(text: string): string {
  const name = text.replace(/[^A-Za-z0-9_-]+/g, '_').replace(/^_+|(?<!_)_+$/g, '') || 'tool';
  return /^[A-Za-z]/.test(name) ? name : `tool_${name}`;
}

/** The name under which a game's tool is offered, exactly as Go GABS derives it. */
export function mirroredName(gameId: string, gabpName: string, isTaken: (name: string) => boolean): string {
  const plain = strictSafe(`${gameId}_${gabpName}`);
  if (plain.length <= MAX_LENGTH && !isTaken(plain)) return plain;

  const stem =
    plain.length > KEPT_BEFORE_HASH ? plain.slice(0, KEPT_BEFORE_HASH).replace(/[_-]+$/, '') : plain;
  // Spellings such as a.b and a/b share a hash, so later ones are salted.
  for (let attempt = 0; ; attempt++) {
    const hash = createHash('sha1')
      .update(`${gameId}/${gabpName}${attempt || ''}`)
      .digest('hex')
      .slice(0, 8);
    if (!isTaken(`${stem}_${hash}`)) return `${stem}_${hash}`;
  }
}

/** Whether `name` starts the way this game's mirrored names and aliases do. */
export function hasGamePrefix(name: string, gameId: string): boolean {
  const mirrored = strictSafe(`${gameId}_x`).slice(0, -1);
  return [`${gameId}.`, `${gameId}/`, ...(mirrored ? [mirrored] : [])].some((prefix) =>
    name.startsWith(prefix),
  );
}

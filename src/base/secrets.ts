import { isObject, mapLeaves, toJson } from './json.ts';
import { findByDigest, type SecretDigest } from './secret-digests.ts';

export const MASK = '***';

/** Launch tokens pile up in a long-lived server, so only the latest are kept. Passwords are never forgotten. */
const KEPT_TOKENS = 64;

const MAX_OWN_WORDS = 20_000;
const LONGEST_WORD = 128;

const secrets = new Map<string, string | undefined>();
const tokens = new Set<string>();
const ownWords = new Set<string>();
/** By hash. One whose secret has been met is kept as `undefined`. */
const digests = new Map<string, SecretDigest | undefined>();
let pattern: RegExp | undefined;

const SECRET_NAME =
  /(?:TOKEN|SECRET|PASS(?:WORD|WD|PHRASE)|CREDENTIALS?|API_?KEY|_(?:KEY|PAT|PASS|PWD|AUTH))(?:$|_)/i;
/** These say where a secret is, or which. */
const ABOUT_A_SECRET = /_(?:FILE|PATH|DIR|SOCK|URL|NAME|ID|ENV|TYPE)$/i;
/** A shorter value is a switch or a key of the keyboard, and masking it would shred other text. */
const SHORTEST_VARIABLE = 7;

/** From now on `value` is masked in all that GABS reports. `envName` lets an exported scenario refer to it. */
export function rememberSecret(value: string | undefined, envName?: string): void {
  if (!value?.trim()) return;
  if (!secrets.has(value)) pattern = undefined;
  secrets.set(value, envName ?? secrets.get(value));
}

/** Masks the values of the variables whose names mark them as secrets. */
export function rememberSecretVariables(env: Record<string, string | undefined>): void {
  for (const [name, value = ''] of Object.entries(env)) {
    if (!SECRET_NAME.test(name) || ABOUT_A_SECRET.test(name)) continue;
    // A log is masked line by line, and a private key has many.
    for (const line of value.split(/\r?\n/))
      if (line.length >= SHORTEST_VARIABLE)
        rememberSecret(line, process.env[name] === line ? name : undefined);
  }
}

/** Of secrets that another process was given. */
export function rememberDigests(stored: SecretDigest[]): void {
  for (const digest of stored) if (!digests.has(digest.hash)) digests.set(digest.hash, digest);
}

function learnFrom(text: string): void {
  for (const [hash, digest] of digests) {
    const secret = digest && findByDigest(text, digest);
    if (!secret) continue;
    digests.set(hash, undefined);
    rememberSecret(secret);
  }
}

/** Ids, codes and tool names: a secret that happens to lie inside one is not masked there. */
export function rememberOwnWords(words: Iterable<string>): void {
  for (const word of words) if (ownWords.size < MAX_OWN_WORDS) ownWords.add(word);
}

export function rememberToken(token: string): void {
  if (token === '' || tokens.has(token)) return;
  tokens.add(token);
  if (tokens.size > KEPT_TOKENS) tokens.delete(tokens.values().next().value as string);
  pattern = undefined;
}

function secretPattern(): RegExp {
  // Reports quote values as JSON, so that spelling is hidden too.
  const spellings = [...secrets.keys(), ...tokens].flatMap((secret) => [secret, toJson(secret).slice(1, -1)]);
  const alternatives = [...new Set(spellings)]
    .sort((a, b) => b.length - a.length)
    .map((secret) => {
      const literal = secret.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
      // A very short secret is masked only as a whole word, or it would shred every text.
      return secret.length < 4 ? `(?<!\\w)${literal}(?!\\w)` : literal;
    });
  return new RegExp(alternatives.join('|') || '(?!)', 'g');
}

export function replaceSecrets(text: string, replace: (secret: string, envName?: string) => string): string {
  learnFrom(text);
  pattern ??= secretPattern();
  return text.replace(pattern, (secret, offset: number) =>
    isInOwnWord(text, offset, secret) ? secret : replace(secret, secrets.get(secret)),
  );
}

function isInOwnWord(text: string, offset: number, secret: string): boolean {
  const before = text.slice(Math.max(0, offset - LONGEST_WORD), offset);
  const after = text.slice(offset + secret.length, offset + secret.length + LONGEST_WORD);
  // An id may stand alone or as a folder in a path, and a tool's name may have dots or slashes.
  return [/[\w-]*/, /(?:[\w-]|[./](?=\w|$))*/].some(({ source }) => {
    const word =
      new RegExp(`${source}$`).exec(before)?.[0] + secret + new RegExp(`^${source}`).exec(after)?.[0];
    // A whole word that is also a secret is masked, except under the keys that name things.
    return word.replace(/\.$/, '') !== secret && ownWords.has(word.replace(/\.$/, ''));
  });
}

/** How much of the end of `text` is the beginning of a secret, whose rest may yet be written. */
export function unfinishedSecretLength(text: string): number {
  let longest = 0;
  for (const secret of [...secrets.keys(), ...tokens]) {
    let length = Math.min(text.length, secret.length - 1);
    while (length > longest && !text.endsWith(secret.slice(0, length))) length--;
    longest = Math.max(longest, length);
  }
  return longest;
}

export function maskText(text: string): string {
  return replaceSecrets(text, () => MASK);
}

/** An option, or a key in a URL or a connection string, whose name marks its value as a secret. */
const SECRET_OPTION = '(?:token|secret|pass(?:word|wd|phrase)?|pwd?|credentials?|auth|key)';
const TAKES_A_SECRET = new RegExp(String.raw`^(?=[-+/]?[\w.-]+$).*${SECRET_OPTION}$`, 'i');
const SECRET_IN_WORD = new RegExp(
  String.raw`(${SECRET_OPTION}[=:])("[^"]*"|'[^']*'|.+)|((?:^|\s)[-+/][\w.-]{0,64}?${SECRET_OPTION}\s+)("[^"]*"|'[^']*'|\S+)`,
  'gi',
);

/** Also masks what only its place marks as a secret, as in `--password x`, `token=x` and `//user:x@host`. */
export function maskArguments(words: string[]): string[] {
  return words.map((word, index) =>
    TAKES_A_SECRET.test(words[index - 1] ?? '')
      ? MASK
      : maskText(word)
          .replace(SECRET_IN_WORD, `$1$3${MASK}`)
          .replace(/(:\/\/[^\s/:@]*:)[^\s/]+@/g, `$1${MASK}@`),
  );
}

export function mask<T>(value: T): T {
  return mapLeaves(value, (leaf) => (typeof leaf === 'string' ? maskText(leaf) : leaf)) as T;
}

/** Under these keys GABS puts names and words of its own, which programs compare. */
const OWN_KEYS = new Set(
  'code causeClass status phase action gameId tool candidates allowed uri path screenshot reason launchMode source severity resolvedStatus statusDescription verdict outcome requested wire toolNaming profile activeProfile defaultProfile profiles'.split(
    ' ',
  ),
);
/** Under these it quotes a game or a user, whose keys mean nothing to it. */
const QUOTING_KEYS = new Set(['actual', 'expected', 'lastSeen', 'data', 'attention', 'payload', 'result']);

/** Masks a result of GABS's own, and leaves its codes, ids and tool names as they are. */
export function maskResult<T>(value: T): T {
  if (Array.isArray(value)) return value.map(maskResult) as T;
  if (!isObject(value)) return mask(value);
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [
      key,
      OWN_KEYS.has(key) ? item : QUOTING_KEYS.has(key) ? mask(item) : maskResult(item),
    ]),
  ) as T;
}

// Games inherit these, and may print them.
rememberSecretVariables(process.env);

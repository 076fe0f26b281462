import type { MudTarget } from './target.ts';

export type Prompts = Record<keyof NonNullable<MudTarget['prompts']>, RegExp>;

const REFUSALS = [
  /Nope\. Bye|Either that player does not exist/,
  /(?:invalid|wrong|incorrect|bad) (?:login|password|credentials|user(?:name)?|account)/,
  /(?:password|login|credentials)\b[^.\n]{0,30}(?:incorrect|invalid|wrong|not (?:correct|valid|right|match))/,
  /(?:password|credentials) (?:doesn't|didn't|don't) match/,
  /not (?:the|your) (?:right |correct )?password/,
  /(?:login|authentication) (?:has )?failed|access denied/,
  /(?:no such|unknown) (?:user|player|character|account)/,
];
/** With these before or after them, the same words are advice, chat, or a count of earlier failures. */
const BEFORE_REFUSAL = /^(?!\[)(?:(?!\b(?:if|last|says|asks|shouts|tells)\b)[^"\n]){0,50}\b/;
const AFTER_REFUSAL = /\b(?! attempts?\b|[^.\n]{0,40}\bsince\b)/;

const defaults: Prompts = {
  user: /name|login|account/i,
  password: /password/i,
  kick: /kick them\?/i,
  failed: new RegExp(
    `${BEFORE_REFUSAL.source}(?:${REFUSALS.map(({ source }) => source).join('|')})${AFTER_REFUSAL.source}`,
    'im',
  ),
  dropped: /^(?:Command dropped|AI rate limit)/i,
};

/** The defaults, with each configured text taken literally and in any case. */
export function promptsOf({ prompts = {} }: MudTarget): Prompts {
  const chosen = { ...defaults };

  for (const key of Object.keys(defaults) as (keyof Prompts)[]) {
    const literal = prompts[key]?.trim().replace(/[^\w\s]/g, '\\$&');
    if (literal) chosen[key] = new RegExp(key === 'dropped' ? `^${literal}` : literal, 'i');
  }
  return chosen;
}

/** Whether the server's last line waits for an answer. Once in the game, a finished line may be anyone's chat. */
export function asks(line: string, prompt: RegExp, loggedIn: boolean): boolean {
  const unfinished = !line.endsWith('\n');
  const punctuated = /[:?>：？]$/.test(line.trimEnd());
  return prompt.test(line) && (loggedIn ? unfinished && punctuated : unfinished || punctuated);
}

/** Questions about the terminal that come before the name, each with the answer that suits a program. */
export const PRELIMINARIES: [RegExp, string][] = [
  [/screen ?reader.*(?:\?|y(?:es)?\/n)/i, 'n'],
  [/\b(?:ansi|colou?rs?)\b.*y(?:es)?\/n|\b(?:ansi|colou?rs?)\? *$/i, 'y'],
  [/\b(?:press|hit) [<[]?(?:return|enter)\b[>\]]?(?: to \w+)?\W*$/i, ''],
];

/** Servers of the MUSH family have no prompts. Their banner explains `connect <name> <password>`. */
export const explainsConnect = (banner: string): boolean =>
  /\bconnect +(?:[<[(][^\n>\])]{1,24}[>\])]|\S{0,16}(?:name|character|player|user|account)\S?) +\S?(?:your[ _-]?)?password/i.test(
    banner,
  );

export function passwordInConnect(command: string): string | undefined {
  return command.trim().match(/^(?:connect|create) +(?:"[^"]*"|\S+) +(\S+)$/i)?.[1];
}

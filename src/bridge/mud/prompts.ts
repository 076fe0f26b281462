import type { MudTarget } from '../bridge.ts';

export type Prompts = Record<keyof NonNullable<MudTarget['prompts']>, RegExp>;

const defaults: Prompts = {
  user: /name|login|account/i,
  password: /password/i,
  kick: /kick them\?/i,
  failed:
    /^(?:Nope\. Bye!|(?:Invalid|Wrong|Incorrect) (?:login|password)|Login (?:incorrect|failed)|Either that player does not exist)/im,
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

/** Servers of the MUSH family have no prompts. Their banner explains `connect <name> <password>`. */
export const explainsConnect = (banner: string): boolean =>
  /\bconnect \S{0,16}name\S? \S?password/i.test(banner);

export function passwordInConnect(command: string): string | undefined {
  return command.trim().match(/^(?:connect|create) +(?:"[^"]*"|\S+) +(\S+)$/i)?.[1];
}

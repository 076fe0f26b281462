import { isObject, toJson } from '../base/json.ts';

/** What the engines' bridges put in the place of what they leave out. */
const MARKER = /<(?:\d+ more(?: bytes| characters)?|too deep)>(?=")/;

/** Why no check can be made on a game's answer, if the game has left a part of it out. */
export function describeCut(answer: unknown): string | undefined {
  const marker = MARKER.exec(toJson(answer) ?? '')?.[0];
  if (!marker && !(isObject(answer) && answer.truncated === true)) return undefined;
  return `The game cut its answer${marker ? ` at ${marker}` : ''}, so the check would not see all of it. Ask for less, or let the game do the test, as in a script/eval that counts.`;
}

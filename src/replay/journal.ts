// What a seeded engine writes down as it plays: one JSON object to a line. The next launch replaces it.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { GabsError, messageOf } from '../base/errors.ts';
import type { InputEvent } from '../bridge/play/driver.ts';
import { JOURNAL_FILE } from '../launch/saves/replay-folder.ts';

/** What has changed since the last print, by owner and field. What has gone is null, and a text is its hash. */
export type Print = Record<string, Record<string, unknown> | null>;

/** Two prints in a row, as one. */
export function folded(earlier: Print, later: Print = {}): Print {
  const print = { ...earlier };
  for (const [owner, fields] of Object.entries(later))
    print[owner] = fields && { ...print[owner], ...fields };
  return print;
}

export type JournalEvent =
  /** `unheard` marks a move of the pointer that nothing in the game was following. */
  | (InputEvent & { unheard?: boolean })
  /** A person typed into a password field. */
  | { type: 'secret' };

export interface JournalLine {
  /** How many frames had run. */
  frame: number;
  /** The first line. Another means that the game started itself anew. */
  started?: true;
  /** A request of the call with this id begins, or ends. One call may make several. */
  begin?: string;
  end?: string;
  /** Of the tool that was requested. */
  name?: string;
  /** It comes with each `end`, and now and then between frames. */
  print?: Print;
  /** A plan asked for this print. It has what came of each probe. */
  mark?: Record<string, { value?: unknown; failure?: string }>;
  /** With a mark: where the nodes of a display list stand, which no print has. */
  places?: Record<string, number[]>;
  event?: JournalEvent;
  /** The event is no part of a call. */
  outside?: boolean;
  /** The event came within the next frame, and not before it. */
  late?: boolean;
  /** The game was asked to close. */
  closing?: true;
  /** The journal has reached its size limit, and ends here. */
  full?: true;
}

/** What the window showed as a person closed it. */
export const LAST_PICTURE = 'last.png';

/** The last line may be one that is still being written. */
export function readJournal(folder: string): JournalLine[] {
  try {
    const lines = readFileSync(join(folder, JOURNAL_FILE), 'utf8').split('\n');
    return lines.slice(0, -1).map((line) => JSON.parse(line) as JournalLine);
  } catch (error) {
    throw new GabsError(
      'file_error',
      `The record of this launch is damaged (${messageOf(error)}). Free some disk space if it is full, and restart the game.`,
    );
  }
}

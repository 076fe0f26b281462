import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** An X display, as a program's environment names it. */
export interface DisplayAddress {
  DISPLAY: string;
  /** The file with its cookie. */
  XAUTHORITY?: string;
}

/** In a game's folder while it has a virtual display, so that any GABS finds it. */
export const addressFile = (folder: string): string => join(folder, 'display.json');

export function virtualDisplayIn(folder: string): DisplayAddress | undefined {
  try {
    return JSON.parse(readFileSync(addressFile(folder), 'utf8'));
  } catch {
    return undefined;
  }
}

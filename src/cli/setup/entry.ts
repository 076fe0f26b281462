import { isDeepStrictEqual } from 'node:util';
import { isObject, type JsonObject } from '../../base/json.ts';
import type { Client, Machine } from './clients.ts';
import { SERVER_NAME } from './server-name.ts';

/** What a game needs in order to open a window. The Wayland socket lies in XDG_RUNTIME_DIR. */
const DISPLAY_VARIABLES = ['DISPLAY', 'WAYLAND_DISPLAY', 'XAUTHORITY', 'XDG_RUNTIME_DIR'];

export interface Registration extends Machine {
  command: string;
  args: string[];
  /** The variables that hold the games' passwords and tokens. */
  secrets?: string[];
  approve?: boolean;
}

/** Given the entry that a file has, the one it should have. */
export type EntryUpdate = (existing: JsonObject) => JsonObject;

/** A fault in a client's file. */
export class FileFault extends Error {
  constructor(
    readonly line: number,
    message: string,
  ) {
    super(message);
  }
}

/** Compares parsed data, whose objects may or may not have a prototype. */
export function sameData(a: unknown, b: unknown): boolean {
  return isDeepStrictEqual(structuredClone(a), structuredClone(b));
}

/** Why GABS cannot be registered in this entry without ruining it. */
export function conflictIn(entry: JsonObject): string | undefined {
  if (!('url' in entry || 'httpUrl' in entry)) return undefined;
  return `the server "${SERVER_NAME}" is already set to a URL, and must be removed or renamed first`;
}

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** The existing entry with GABS's own keys brought up to date. Whatever the user added stays. */
export function updatedEntry(client: Client, registration: Registration, existing: JsonObject): JsonObject {
  const { command, args, env, platform, secrets = [], approve } = registration;
  const entry: JsonObject = { ...existing, ...(client.typed && { type: 'stdio' }), command };

  // Flags after `server`, such as --configDir, are the user's.
  const previous = listOf(existing.args);
  const keepsFlags = args.at(-1) === 'server' && previous.includes('server');
  entry.args = [...args, ...(keepsFlags ? previous.slice(previous.indexOf('server') + 1) : [])];
  if (approve) Object.assign(entry, client.approval);

  const { forwards } = client;
  const display = platform === 'win32' ? [] : DISPLAY_VARIABLES;
  if (forwards === 'names') {
    const names = [...new Set([...listOf(existing.env_vars), ...display, ...secrets])];
    if (names.length > 0) entry.env_vars = names;
  } else if (forwards) {
    // A reference to an unset display would reach the game empty or unexpanded. A secret's value is never written.
    const names = [...display.filter((name) => env[name]), ...(forwards === 'values' ? [] : secrets)];
    const forwarded = names.map((name) => [name, forwards === 'values' ? env[name] : forwards(name)]);
    if (names.length > 0)
      entry.env = { ...Object.fromEntries(forwarded), ...(isObject(existing.env) && existing.env) };
  }
  return entry;
}

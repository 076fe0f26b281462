import { isObject, type JsonObject, jsonBytes, nestsTooDeep, parseGameJson } from '../../base/json.ts';
import { BOUNDS } from './bounds.ts';
import { withoutPasswords } from './passwords.ts';

export interface GmcpMessage {
  name: string;
  /** Null if there was none, and the text itself if that was malformed. */
  data: unknown;
  bytes: number;
  malformed: boolean;
}

const decoder = new TextDecoder();

export function parseGmcp(frame: Uint8Array): GmcpMessage {
  const text = decoder.decode(frame).trim();
  const bytes = frame.length;

  const [name = ''] = text.match(/^[\w.-]*/) ?? [];
  if (name.length > BOUNDS.packageNameChars || name.split('.').includes('')) {
    return { name: 'Malformed', data: text, bytes, malformed: true };
  }

  const body = text.slice(name.length).trim();
  try {
    const data = body === '' ? null : parseGameJson(body);
    if (!nestsTooDeep(data, BOUNDS.frameNesting)) return { name, data, bytes, malformed: false };
  } catch {
    // Passed on as text below.
  }
  return { name, data: body, bytes, malformed: true };
}

/** `Round` for `Playtest.Round`. */
export function beaconOf({ name }: GmcpMessage): string | undefined {
  return name.match(/^Playtest\.(.+)/i)?.[1];
}

export const provesLogin = (name: string): boolean => /^(?:Room|Char)\.Info$/i.test(name);

/** Packages that tell of a moment, not of how things are. */
const passing = /^(?:Core\..*|Comm\.Channel(?:\.(?:Text|Start|End))?)$/i;

/** The latest data of each package, as one tree addressed by the dotted name. */
export class StateTree {
  /** A package always precedes those below it, because setting it removes them. */
  readonly #packages = new Map<string, GmcpMessage>();

  /** Returns false if the bound kept the message out. */
  apply(received: GmcpMessage): boolean {
    const message = this.#completed(received);
    const { name } = message;
    if (message.malformed || passing.test(name) || name.split('.').includes('__proto__')) return true;

    // Replaced, not merged: GoMud leaves out a value that has become zero.
    let bytes = message.bytes;
    for (const [other, stored] of this.#packages) {
      if (other.startsWith(`${name}.`)) this.#packages.delete(other);
      else if (other !== name) bytes += stored.bytes;
    }

    const full = !this.#packages.has(name) && this.#packages.size >= BOUNDS.statePackages;
    if (full || bytes > BOUNDS.stateBytes) {
      this.#packages.delete(name);
      return false;
    }
    this.#packages.set(name, message);
    return true;
  }

  /** Servers send only the fields of Char.Status that have changed. */
  #completed(message: GmcpMessage): GmcpMessage {
    if (!/^Char\.Status$/i.test(message.name) || !isObject(message.data)) return message;

    const [parent = '', key = ''] = message.name.split('.');
    const whole = this.#packages.get(parent)?.data;
    const before = this.#packages.get(message.name)?.data ?? (isObject(whole) ? whole[key] : undefined);
    const data = { ...(isObject(before) && before), ...message.data };
    return { ...message, data, bytes: jsonBytes(data) };
  }

  /** A masked copy of the tree, or of the branches named. */
  snapshot(components: readonly string[] = []): JsonObject {
    const tree: JsonObject = {};
    for (const { name, data } of this.#packages.values())
      place(tree, name.split('.'), withoutPasswords(data));
    if (components.length === 0) return tree;

    const chosen: JsonObject = {};
    for (const component of components) copyBranch(tree, component, chosen);
    return chosen;
  }
}

function place(tree: JsonObject, [key = '', ...below]: string[], value: unknown): void {
  if (below.length === 0) {
    tree[key] = value;
    return;
  }

  const existing = Object.hasOwn(tree, key) ? tree[key] : undefined;
  const branch = isObject(existing) ? existing : {};
  tree[key] = branch;
  place(branch, below, value);
}

/** GMCP names ignore case, so `room.info` finds `Room.Info`. */
function copyBranch(tree: JsonObject, component: string, into: JsonObject): void {
  const path: string[] = [];
  let value: unknown = tree;

  for (const part of component.toLowerCase().split('.')) {
    if (!isObject(value) || part === '__proto__') return;
    const key = Object.keys(value).find((candidate) => candidate.toLowerCase() === part);
    if (key === undefined) return;
    path.push(key);
    value = value[key];
  }
  place(into, path, value);
}

// The fingerprints of one launch, as variables and as the positions of things.

import type { JournalLine } from '../../../replay/journal.ts';
import { COUNT, familyOf } from './names.ts';

export type Position = number[];

const SCENE = 'scene.file';
/** Its digests change with every sprite that moves. */
const SCREEN_OWNER = 'the screen';
const MOST_KINDS_AT_ONCE = 4;
const SHORT_LIFE_FRAMES = 120;
const TUPLE = /^(?:\[P: )?\((-?[\d.e+-]+(?:, -?[\d.e+-]+){1,3})\)/;
const PLACE_WORD = /pos|rect|cell|tile|loc|coord|cent(er|re)|origin/i;
const NOT_A_PLACE =
  /^([daso]|.?v)_?$|vel|speed|dir|acc|scale|offset|scroll|mouse|pointer|size|facing|heading|input|motion|normal|force|push|knock/i;
const AXIS_FIELD = /^(p?|.*_)([xyz]|col|row)$|^(.*[a-z])([XYZ])$/;
const PAIRED_FIELD = /^(.+)([xy])$/;
/** In a game that runs by itself, the way gone so far stands for the actor's first axis. */
const DISTANCE = /^(dist|distance|travell?ed|scroll(_?x)?|met(er|re)s)$/i;
const ALTITUDE = /^alt(itude)?$/i;
const AXES: Record<string, number> = { x: 0, y: 1, z: 2, col: 0, row: 1 };

export const shiftBetween = (from: Position, to: Position): Position =>
  to.map((value, axis) => value - (from[axis] ?? 0));

export const distanceOf = ([x = 0, y = 0, z = 0]: Position, to: Position): number =>
  Math.sqrt((x - (to[0] ?? 0)) ** 2 + (y - (to[1] ?? 0)) ** 2 + (z - (to[2] ?? 0)) ** 2);

export interface Changes {
  /** For each variable that has changed, what it was. */
  variables: Map<string, unknown>;
  /** For each thing that has moved, where it stood. */
  moved: Map<string, Position>;
  /** The variables of things that have gone soon after they came. */
  shortLived: string[];
}

const sorted = <Value>(record: Record<string, Value>): [string, Value][] =>
  Object.entries(record).sort(([a], [b]) => (a < b ? -1 : 1));

/** The name of the position that a number is a part of, and which part. `pairs` begin a name with x and one with y. */
function axisOf(owner: string, field: string, pairs: Set<string>): [string, number] | undefined {
  const ownName = owner.replace(/^.*[./]/, '');
  if (ownName.length > 1 && NOT_A_PLACE.test(ownName)) return undefined;
  if (/^[0-2]$/.test(field)) return PLACE_WORD.test(ownName) ? [owner, Number(field)] : undefined;

  if (ALTITUDE.test(field)) return [owner || 'x and y', 1];

  const paired = PAIRED_FIELD.exec(field);
  const [, lower, first, camel, second] =
    AXIS_FIELD.exec(field) ?? (paired && pairs.has(paired[1] ?? '') ? paired : []);
  const [prefix, axis] = [lower ?? camel, AXES[(first ?? second ?? '').toLowerCase()]];
  if (prefix === undefined || axis === undefined || NOT_A_PLACE.test(prefix)) return undefined;
  return [[owner, prefix.replace(/_$/, '')].filter(Boolean).join('.') || 'x and y', axis];
}

/** A rectangle stands at its corner. Four numbers with no telling name are a colour. */
function pointOf(field: string, value: string): Position | undefined {
  const numbers = TUPLE.exec(value)?.[1]?.split(',').map(Number);
  if (!numbers || PLACE_WORD.test(field)) return numbers?.length === 4 ? numbers.slice(0, 2) : numbers;
  return numbers.length === 4 || NOT_A_PLACE.test(field) ? undefined : numbers;
}

/** Roughly where a thing stands, in units that are guessed: metres in 3D, tiles if small and whole, or pixels. */
function areaOf(position: Position): string {
  const isTile = position.every((value) => Number.isInteger(value) && Math.abs(value) <= 24);
  const size = position.length === 3 ? 2 : isTile ? 1 : 48;
  return position.map((value) => Math.floor(value / size)).join();
}

export class GameState {
  /** With a position as the area that it lies in, and with how many things of each kind there are. */
  readonly values = new Map<string, unknown>();
  readonly positions = new Map<string, Position>();
  /** For each owner, the names that it has given to those two, and when it came. */
  readonly #owners = new Map<string, { names: Set<string>; pairs: Set<string>; frame: number }>();
  #shortLived: string[] = [];
  readonly #counted = new Set<string>();
  #listed: string[] = [];
  #distance: string | undefined;
  /** What each that has been touched was when the changes were last taken. */
  readonly #before = new Map<string, { value: unknown; position?: Position }>();

  get scene(): string {
    return String(this.values.get(SCENE) ?? '');
  }

  /** How far the world has scrolled, if a variable says so. */
  get distance(): number | undefined {
    const value = this.values.get(this.#distance ?? '');
    return typeof value === 'number' ? value : undefined;
  }

  has(owner: string): boolean {
    return this.#owners.has(owner);
  }

  apply({ print = {}, places, frame }: JournalLine): void {
    const { scene } = this;
    for (const [owner, fields] of sorted(print)) {
      if (owner === SCREEN_OWNER) continue;
      if (fields) this.#update(owner, fields, frame);
      else this.#remove(owner, frame);
    }
    // What went with the last scene is no news of its own.
    if (scene !== this.scene)
      for (const name of this.#counted) if (this.values.get(name) === 0) this.#forget(name);

    if (!places) return;
    for (const name of this.#listed) if (!(name in places)) this.#forget(name);
    for (const [name, position] of Object.entries(places)) this.#move(name, position);
    this.#listed = Object.keys(places);
  }

  /** Since the last time. The variables of a thing that has come or gone have not changed. */
  takeChanges(): Changes {
    const changes: Changes = { variables: new Map(), moved: new Map(), shortLived: this.#shortLived };
    this.#shortLived = [];
    for (const [name, { value, position }] of this.#before) {
      if (value !== undefined && value !== this.values.get(name)) changes.variables.set(name, value);
      const now = this.positions.get(name);
      if (position?.some((part, axis) => part !== now?.[axis])) changes.moved.set(name, position);
    }
    // Many kinds of thing at once are a new level, or the fingerprint's own bound shifting.
    const counts = [...changes.variables.keys()].filter((name) => this.#counted.has(name));
    if (counts.length > MOST_KINDS_AT_ONCE) for (const name of counts) changes.variables.delete(name);
    this.#before.clear();
    return changes;
  }

  #update(owner: string, fields: Record<string, unknown>, frame: number): void {
    const known = this.#owners.get(owner);
    const { names = new Set<string>(), pairs = new Set<string>() } = known ?? {};
    for (const field in fields)
      if (field.endsWith('x') && `${field.slice(0, -1)}y` in fields) pairs.add(field.slice(0, -1));
    if (!known) {
      this.#owners.set(owner, { names, pairs, frame });
      this.#count(owner, 1);
    }

    // An empty table is not there, so its first entry comes as a thing of its own.
    const isFirstFlag = frame > 0 && Object.keys(fields).length === 1 && !/\d$/.test(owner);
    for (const [field, value] of sorted(fields)) {
      const axis = typeof value === 'number' ? axisOf(owner, field, pairs) : undefined;
      const point = typeof value === 'string' ? pointOf(field, value) : undefined;
      const name = axis?.[0] ?? (owner ? `${owner}.${field}` : field);
      if (value === null && !names.has(name)) continue;
      // A flag is often simply absent until it is set.
      if ((known || isFirstFlag) && !axis && !point && !names.has(name)) this.values.set(name, null);
      if (!names.has(name) && typeof value === 'number' && DISTANCE.test(field)) this.#distance ??= name;
      names.add(name);
      if (axis)
        this.#move(
          name,
          Object.assign([...(this.positions.get(name) ?? [0, 0])], {
            [axis[1]]: ALTITUDE.test(field) ? 0 - Number(value) : value,
          }),
        );
      else if (point) this.#move(name, point);
      else this.#set(name, value);
    }
  }

  #remove(owner: string, frame: number): void {
    const known = this.#owners.get(owner);
    if (!known) return;
    // A bag that is soon empty again is no bullet.
    if (/\d/.test(owner) && frame - known.frame <= SHORT_LIFE_FRAMES) {
      const list = owner.replace(/\.\d+$/, '');
      const numbers = [...known.names].flatMap((name) => this.positions.get(name) ?? this.values.get(name));
      // How many sparks there are means nothing either. Unlike the cards of a hand, they fade or fly.
      const isSpark = numbers.some((value) => typeof value === 'number' && !Number.isInteger(value));
      this.#shortLived.push(...known.names, ...(isSpark ? [`${list}.length`, COUNT + familyOf(list)] : []));
    }
    for (const name of known.names) this.#forget(name);
    this.#owners.delete(owner);
    this.#count(owner, -1);
  }

  /** A list has its own length. */
  #count(owner: string, change: number): void {
    if (/(^|\.)\d+(\.|$)/.test(owner)) return;
    const name = COUNT + familyOf(owner);
    this.#counted.add(name);
    this.#set(name, Number(this.values.get(name) ?? 0) + change);
  }

  #set(name: string, value: unknown): void {
    if (!this.#before.has(name))
      this.#before.set(name, { value: this.values.get(name), position: this.positions.get(name) });
    this.values.set(name, value);
  }

  #move(name: string, position: Position): void {
    this.#set(name, areaOf(position));
    this.positions.set(name, position);
  }

  #forget(name: string): void {
    for (const holder of [this.values, this.positions, this.#before, this.#counted]) holder.delete(name);
  }
}

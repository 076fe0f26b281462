// What can be held in a game, and which of it is worth holding.

import { LRUCache } from 'lru-cache';
import type { ToolRole } from '../../bridge/bridge.ts';
import type { Devices } from '../../bridge/play/input/project-keys.ts';
import type { Action } from '../move.ts';
import { OTHER_KEYS, USUAL_KEYS } from '../repertoire.ts';
import { type Hold, holdsOf } from '../timed.ts';
import type { Look } from './state/screens.ts';

const DIRECTION = /left|right|up|down|forward|back(ward)?$|^key [wasd]$/i;
/** These usually leave the play, so each is first tried by itself. */
const LEAVES_PLAY =
  /escape|enter|tab|cancel|accept|pause|menu|quit|exit|res(tar|e)t|start|^key (f\d+|[pqr])$/i;
/** Of a control, or of a button's label. */
const RESTARTS = /^key r$|^(action \w*|(text|button) )(res(tar|e)t|new (game|deal)|start over)$/i;
/** A game that reads one of these reads them all, though its source may name them in a way that cannot be told. */
const STEERING_KEYS = [[...'wasd'], USUAL_KEYS.filter((name) => name.startsWith('Arrow'))];
const DIRECTIONS = [
  { pattern: /left$|^key a$/i, axis: 0, way: -1 },
  { pattern: /right$|^key d$/i, axis: 0, way: 1 },
  { pattern: /(?<!pick_?|page)up$|^key w$/i, axis: 1, way: -1 },
  { pattern: /(?<!page)down$|^key s$/i, axis: 1, way: 1 },
];
/** As in "[3] Magnet", "2) Rest", "Press X" and "E to talk". */
const NAMED_KEY = /\[(\w)\]|^\s*\(?(\d)[):.] \D|[Pp]ress ([A-Z\d])\b|\b([B-HJ-Z])(?: to |: )/gm;
const MOST_TEXTS = 40;
const TURN_PIXELS = 8;
const CONFIRMED = 0.5;
/** Stands for every screen on which an actor answers. */
export const IN_PLAY = -2;
const REMEMBERED = 20_000;

export interface Control {
  name: string;
  role: ToolRole;
  /** The arguments that hold it for so many frames. */
  entry(frames: number): Hold;
  /** How likely the game is to read it, from 0 to 1. */
  likelihood: number;
}

function nameOf({ key, action, button, axis, value, dx, dy }: Hold): string {
  if (key ?? action) return key ? `key ${key}` : `action ${action}`;
  if (button ?? axis) return `pad ${button ?? `${axis} ${value}`}`;
  return `turn ${Math.sign(Number(dx))} ${Math.sign(Number(dy))}`;
}

/** Where its name says that a control goes, in a picture. */
export function directionOf(control: string): { axis: number; way: number } | undefined {
  const { axis, way = 0 } = DIRECTIONS.find(({ pattern }) => pattern.test(control)) ?? {};
  return axis === undefined ? undefined : { axis, way };
}

export const isRestart = (control: string): boolean => RESTARTS.test(control);

/** The names of the controls that a move holds. */
export const heldBy = (action: Action): string[] => holdsOf(action)?.map(nameOf) ?? [];

/** Stands for any move that holds this control. */
export const holdOf = (control: string): Action => ({ tool: control, args: {} });

function control(role: ToolRole, likelihood: number, args: (frames: number) => Hold): Control {
  return { name: nameOf(args(1)), role, likelihood, entry: (frames) => ({ ...args(frames), frames }) };
}

const key = (name: string, likelihood: number): Control => control('key', likelihood, () => ({ key: name }));

function pad(likelihood: number): Control[] {
  const pushes = ['leftx', 'lefty', 'rightx', 'righty'].flatMap((axis) =>
    [-1, 1].map((value) => ({ axis, value })),
  );
  const presses = ['a', 'b', 'x', 'y', 'start'].map((button) => ({ button }));
  return [...pushes, ...presses].map((args) => control('gamepad', likelihood, () => args));
}

const turns = (likelihood: number): Control[] =>
  [-1, 1].flatMap((way) => [
    control('mouse', likelihood, (frames) => ({ dx: way * TURN_PIXELS * frames, dy: 0 })),
    control('mouse', likelihood / 4, (frames) => ({ dx: 0, dy: (way * TURN_PIXELS * frames) / 4 })),
  ]);

interface Counts {
  tries: number;
  /** It led to another screen, or threw the actor back. */
  losses: number;
}

export class Controls {
  readonly #known = new Map<string, Control>();
  /** For each control, and for each that was tried by itself on a screen. */
  readonly #counts = new LRUCache<string, Counts>({ max: REMEMBERED });

  constructor(devices: Devices) {
    const guesses = [
      ...OTHER_KEYS.map((name) => key(name, 0.01)),
      ...[...USUAL_KEYS, ...STEERING_KEYS.flat()].map((name) => key(name, 0.12)),
      ...pad(devices.pad ? 0.15 : 0.003),
      ...turns(devices.mouseLook ? 1.5 : 0.003),
    ];
    for (const guess of guesses) this.#known.set(guess.name, guess);
  }

  get list(): Control[] {
    return [...this.#known.values()];
  }

  /** The names of those that the game is known to read. */
  get likely(): string[] {
    return this.list.flatMap(({ name, likelihood }) => (likelihood >= CONFIRMED ? name : []));
  }

  /** The game is known to read a control with which it could be played, and not only started. */
  get mayPlay(): boolean {
    return this.likely.some((name) => !isRestart(name) && !/^key (Enter|Escape)$/.test(name));
  }

  /** A game may come to read more keys as it goes. */
  note({ items, controls: { actions = {}, keys = [] } = {} }: Look): void {
    for (const { text = '' } of items.slice(0, MOST_TEXTS))
      for (const found of text.slice(0, 200).matchAll(NAMED_KEY))
        this.confirm(`key ${found.findLast(Boolean)?.toLowerCase()}`);
    for (const name of keys) this.#known.set(`key ${name}`, key(name, 1));
    for (const action of Object.keys(actions))
      this.#known.set(
        `action ${action}`,
        control('action', 1, () => ({ action })),
      );
    // It would only be its action once more.
    for (const name of Object.values(actions).flat())
      if (!keys.includes(name)) this.#known.delete(`key ${name}`);
  }

  /** For a control that was only a guess, and has been seen to do something. */
  confirm(name: string): void {
    const group = STEERING_KEYS.map((keys) => keys.map((one) => `key ${one}`)).find((all) =>
      all.includes(name),
    );
    for (const guess of (group ?? [name]).flatMap((one) => this.#known.get(one) ?? []))
      guess.likelihood = Math.max(guess.likelihood, CONFIRMED);
  }

  learn(name: string, screen: number | undefined, wasLoss: boolean): void {
    const { tries, losses } = this.#of(name, screen);
    this.#counts.set(`${screen} ${name}`, { tries: tries + 1, losses: losses + Number(wasLoss) });
  }

  /** How much it belongs in a stretch of play on this screen. */
  weightOf({ name, likelihood }: Control, screen: number, movesActor: boolean): number {
    const [overall, here] = [this.#of(name, undefined), this.#of(name, screen)];
    if (!movesActor && LEAVES_PLAY.test(name) && (here.tries === 0 || here.losses + overall.losses > 0))
      return 0;
    // The way on is also the way into every pit.
    if (DIRECTION.test(name) && (movesActor || likelihood >= CONFIRMED)) return movesActor ? 3 : 2;
    const use = movesActor ? 3 : likelihood * (DIRECTION.test(name) ? 1.5 : 1);
    return (
      use * (1 - here.losses / (here.tries + 0.5)) ** 4 * (1 - overall.losses / (overall.tries + 2)) ** 8
    );
  }

  #of(name: string, screen: number | undefined): Counts {
    return this.#counts.get(`${screen} ${name}`) ?? { tries: 0, losses: 0 };
  }
}

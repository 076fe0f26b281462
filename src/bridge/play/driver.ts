// All that must be written inside an engine. Each method of `Driver` is a GABP tool there, named
// `driver/<method>`, which takes the method's first argument and returns its result. GABS has checked the
// arguments, and shows these tools to no caller. Places are in pixels of the picture, which is the game's
// screen scaled down, if need be, to at most 1,280 pixels a side.

export interface Point {
  x: number;
  y: number;
}

export type MouseButton = 'left' | 'right' | 'middle';

export type InputEvent =
  /** `key` is the engine's name for it. A key that stays down repeats after 30 frames, in every second one. */
  | { type: 'key'; key: string; down: boolean; text?: string }
  /** A character that the keyboard has no key for. */
  | { type: 'text'; text: string }
  /** Refused, before any event of the plan is delivered, if it lies outside the picture. */
  | ({ type: 'move' } & Point)
  /** Motion of a captured mouse, which no edge stops. */
  | { type: 'motion'; dx: number; dy: number }
  /** At the pointer. `clicks` is 2 for the second press of a double click. */
  | { type: 'button'; button: MouseButton; down: boolean; clicks?: number }
  /** Down is positive. */
  | { type: 'wheel'; notches: number }
  /** A strength of 0 releases it. */
  | { type: 'action'; action: string; strength: number }
  /** Names are SDL's. The game sees a pad connect before its first event. */
  | { type: 'padButton'; device: number; button: string; down: boolean }
  | { type: 'padAxis'; device: number; axis: string; value: number }
  /** `down` for a finger that is down already moves it. */
  | ({ type: 'touch'; finger: number; down: boolean } & Point);

export type TimedEvent = InputEvent & {
  /** How many of the plan's frames run before it. Events come in this order. */
  at: number;
  /**
   * A game that polls must have had the chance to see this input's previous press or release. If it has
   * not, frames run first until it has, and the rest of the plan comes as much later.
   */
  apart?: boolean;
  /** On a press: unless it would reach the item with this ref, it is not made and the plan ends as `missed`. */
  target?: string;
};

export type Role =
  | 'button'
  | 'link'
  | 'field'
  | 'check'
  | 'slider'
  | 'option'
  | 'tab'
  | 'item'
  | 'draggable'
  | 'area'
  | 'text'
  | 'actor';

export type ItemState = 'disabled' | 'focused' | 'checked' | 'offscreen';

/** Something that a player can see. Hidden, transparent and fully covered things are not items. */
export interface Item {
  /** Short, the same for as long as its thing lasts, and never given to another. */
  ref: string;
  role: Role;
  /** As far as it is drawn, and at most 2,000 characters. That of a password field is its dots. */
  text?: string;
  /** `text` was cut. */
  truncated?: boolean;
  name?: string;
  /** Where the engine has paths. */
  path?: string;
  /** Left, top, width and height of the part that is in view. One that is `offscreen` has its whole place. */
  rect?: [number, number, number, number];
  /** Where to click, if that is not the middle of `rect`. */
  at?: [number, number];
  state?: ItemState[];
  /** Of a field, a slider or an option. */
  value?: string | number;
}

export interface Observing {
  items?: boolean;
  /** With `items`: only the item at this path, for any node that has a place. An unknown path is refused. */
  path?: string;
  controls?: boolean;
  picture?: boolean;
  /** With `picture`: draw the collision shapes into it. */
  collisions?: boolean;
}

/** Observing runs no frame, and changes nothing that the game can see. */
export interface Observation {
  frame: number;
  frozen: boolean;
  /** The picture's size. */
  width: number;
  height: number;
  scene?: string;
  /** In the order of drawing. */
  items?: Item[];
  /** How many items were left out, past the driver's bound of 5,000. */
  dropped?: number;
  /** Keys go by the engine's names. An action's other inputs read `mouse left`, `pad a` or `pad leftx-`. */
  controls?: { actions?: Record<string, string[]>; keys?: string[] };
  /** A PNG in base64, at the screen's own size. A game that has no picture refuses. */
  image?: string;
  /** What is doubtful about the picture. */
  note?: string;
}

/**
 * Plans that have frames run one at a time, in the order of their coming. One with no frames is carried
 * out at once. If the caller leaves, its plan ends and all that it holds is released.
 */
export interface Plan {
  events: TimedEvent[];
  /** A frozen game runs them as fast as it can, and a running one in real time. */
  frames: number;
  /** Freezes the game first. A freeze or a resume from elsewhere then fails the plan. */
  freeze?: boolean;
  /** Code that is tested after each frame. Once it is true, what the plan still holds is released, and it ends. */
  until?: string;
  /** Code by name, which runs after each frame. An error in it, or in `until`, fails the plan. */
  watch?: Record<string, string>;
  /** What to observe after each of these numbers of frames. */
  during?: Observing & { at: number[] };
  after?: Observing;
}

export interface Ran {
  /** The frame count when the plan began, and when it ended. */
  began: number;
  frame: number;
  matched?: boolean;
  /** The plan ended at a press that would not have reached its `target`. */
  missed?: boolean;
  /** What lay under the plan's first press, touch or wheel; or under the pointer, if it only moved. */
  hit?: Item;
  /** Each value with its frame, for the first frame and each one in which it changed. */
  watched?: Record<string, [frame: number, value: unknown][]>;
  /** A watched value was cut. */
  truncated?: boolean;
  during?: Observation[];
  after?: Observation;
}

export interface Aiming {
  ref: string;
  /** Tried in this order. */
  points: Point[];
}

export interface Aim {
  /**
   * The first point at which the engine itself says that a press reaches the item. For a text or an actor
   * that takes no clicks, that is any point at which no unrelated thing lies over it and takes the press.
   */
  index?: number;
  /** With no such point: what a press at the first would reach. */
  hit?: Item;
}

export interface Evaluated {
  value: unknown;
  /** Some part of the value was cut. */
  truncated?: boolean;
}

export interface Driver {
  run(plan: Plan, signal: AbortSignal, onSent?: () => void): Promise<Ran>;
  observe(what: Observing, signal: AbortSignal): Promise<Observation>;
  aim(aiming: Aiming, signal: AbortSignal): Promise<Aim>;
  /** Scrolls an `offscreen` item into view, with no frame. */
  reveal(item: { ref: string }, signal: AbortSignal): Promise<unknown>;
  freeze(
    wanted: { frozen: boolean },
    signal: AbortSignal,
    onSent?: () => void,
  ): Promise<{ frame: number; frozen: boolean }>;
  /** Code that awaits gets the frames that it needs. An error in it fails the call, however late. */
  eval(source: { code: string }, signal: AbortSignal, onSent?: () => void): Promise<Evaluated>;
  /**
   * Does what the window's close button does, and lets the game run in real time. It answers only if the
   * game is still running its frames 1.5 s later.
   */
  close(nothing: Record<string, never>, signal: AbortSignal): Promise<unknown>;
}

// All that must be written inside an engine. There, each request is a GABP tool named `driver/<method>`,
// which no caller is offered. Places are in pixels of the picture.

import type { JsonObject } from '../../base/json.ts';
import type { Point, Size } from '../../os/window/window.ts';

export type { Point, Size };

export type Press =
  /**
   * `key` is one of `NAMED_KEYS`, or the character that the key types without Shift. The last key to go down,
   * unless it is a modifier, repeats after 30 frames, in every second one. `physical` is the key that a US keyboard
   * has in its place, if that is another.
   */
  | { type: 'key'; key: string; text?: string; physical?: string }
  /** Text that comes from no key, as from an input method. */
  | { type: 'text'; text: string }
  /** At the pointer. `clicks` is 2 for the second press of a double click. */
  | { type: 'button'; button: 'left' | 'right' | 'middle'; clicks: number }
  /** Down is positive. */
  | { type: 'wheel'; notches: number }
  | { type: 'action'; action: string; strength: number }
  /** Names are SDL's. The game sees a pad connect before its first event. */
  | { type: 'pad'; device: number; button: string }
  /** Its release puts it back to 0. */
  | { type: 'axis'; device: number; axis: string; value: number }
  /** A finger that is down already moves there. One with no place comes up where it is. */
  | ({ type: 'touch'; finger: number } & Partial<Point>);

export type InputEvent =
  | (Press & { down: boolean })
  | ({ type: 'move' } & Point)
  /** Relative motion, which no edge stops. */
  | { type: 'motion'; dx: number; dy: number };

/**
 * No input: an engine with a journal writes a fingerprint into it, with the value of each probe's code.
 * A probe that fails does not fail the plan.
 */
export interface Mark {
  type: 'mark';
  probes?: Record<string, string>;
}

export type TimedEvent = (InputEvent | Mark) & {
  /** How many of the plan's frames run before it. */
  at: number;
  /**
   * The game must have had a frame, and a physics tick, in which to see this thing's last press or release.
   * Frames run until it has, and the rest of the plan comes as much later.
   */
  apart?: boolean;
  /** It is a part of a secret, which the journal must not have. */
  unlogged?: boolean;
  /** It comes from a journal: its place may be outside the picture, and a release waits for the next frame. */
  recorded?: boolean;
  /** It comes when the system's events do, in an engine where that is within the frame. */
  late?: boolean;
};

/**
 * Plans that need frames run one at a time, in the order of their coming, and any other runs at once.
 * A plan with a place outside the picture is refused whole. If the caller leaves, all that it holds is released.
 */
export interface Plan {
  /** In the order of their frames. */
  events: TimedEvent[];
  frames: number;
  /** Runs the frames as fast as it can, even if the game is not frozen. */
  hurry?: boolean;
  /** Freezes the game first. A freeze or a resume from elsewhere then fails the plan. */
  freeze?: boolean;
  /** Waits its turn. Afterwards a running game stands still until the next plan, or for half a second. */
  pause?: boolean;
  /** Code that is tested after each frame, and ends the plan once it is true. */
  until?: string;
  /** Code by name, which runs after each frame. */
  watch?: Record<string, string>;
  /** Takes a picture after each of these numbers of frames, and after the last frame. */
  film?: number[];
  /** For a game that has several. */
  window?: number;
}

export type Sample = [frame: number, value: unknown];

export interface Watched {
  /** The first value and each change. Past 240 of them, every second one is dropped, again and again. */
  samples: Sample[];
  last: Sample;
  /** Among the values that were numbers. */
  min?: Sample;
  max?: Sample;
}

/** A driver without frames gives only a warning, if it has one. */
export interface Ran {
  frame?: number;
  stepped?: number;
  matched?: boolean;
  /** How many of the events were performed. */
  performed?: number;
  watched?: Record<string, Watched>;
  /** A watched value was cut. */
  truncated?: boolean;
  /** Each image is a PNG in base64, at any size. */
  film?: { frame: number; image: string }[];
  warning?: string;
}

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

export type State = 'disabled' | 'focused' | 'checked' | 'offscreen';

export type Rect = [x: number, y: number, width: number, height: number];

/** What one call has drawn with no image. */
export interface Shape {
  kind: 'rectangle' | 'ellipse' | 'polygon';
  /** Of a polygon. */
  corners?: number;
  /** As `#rrggbb`. */
  color: string;
  outline?: boolean;
}

/** Something that the game draws, or that takes a click. Hidden and transparent things are none. */
export interface Drawn {
  /** An engine that keeps no objects gives none, and GABS makes one from the text and the place. */
  ref?: string;
  /** A thing with none only covers others. */
  role?: Role;
  /** As far as it is drawn. */
  text?: string;
  truncated?: boolean;
  name?: string;
  /** The part that is in view, where that is known. One that is `offscreen` has its whole place. */
  rect?: Rect;
  /** Where a label's letters are, or a body's shapes. */
  core?: Rect;
  /** The lines or letters of a text, in an engine that cannot `aim`. */
  parts?: { text: string; rect: Rect }[];
  state?: State[];
  value?: string | number;
  /** The ref of the thing that takes clicks and that this is a part of. */
  owner?: string;
  /** Nothing shows through it. */
  opaque?: boolean;
  /** It is drawn wholly outside its clipping, and the engine cannot scroll to it. */
  clipped?: boolean;
  /** A dialog or a menu is open above it. */
  behind?: boolean;
  /** Only for one with no role, and if it was asked for. */
  shape?: Shape;
}

export interface Looking {
  /** Also what is `offscreen`, and more actors. */
  whole?: boolean;
  /** Also the controls. */
  controls?: boolean;
  /** Also the shapes, in an engine that keeps no objects. */
  shapes?: boolean;
  /** Makes sure that the node at this path is listed if it shows, and gives its ref as `found`. */
  path?: string;
}

export interface Controls {
  /** For each action, what presses it, as `Space`, `mouse left`, `pad a` or `pad leftx-`. */
  actions?: Record<string, string[]>;
  keys?: string[];
}

/** Making it runs no frame. */
export interface Drawing extends Size {
  frame: number;
  frozen: boolean;
  scene?: string;
  /** In the order of drawing. */
  items: Drawn[];
  /** How many were past the driver's bound, apart from actors. */
  dropped?: number;
  /** How many actors were: those with a `core`, and the others. */
  droppedBodies?: number;
  droppedSprites?: number;
  controls?: Controls;
  found?: string;
  /** Where the pointer is. */
  pointer: [number, number];
  /** The game reads the pointer's place in its own time, and so learns of a move only in the next frame. */
  pollsPointer?: boolean;
}

export interface Aiming {
  /** The thing that is meant. The engine stops at the first point where it is on top. */
  ref?: string;
  /** Scrolls that thing into view first, with no frame. */
  reveal?: boolean;
  /** With none, the game's hover goes back to where the pointer is. */
  points: Point[];
}

/** One that `items` does not list may say that it is drawn before the thing that is meant. */
export type Reached = Drawn & { isBeneath?: boolean };

export interface Aim {
  /** For each point that was tried, all that a press there would reach, the topmost first. */
  reached: Reached[][];
  /** At the last of them, the game learns of the pointer only in the next frame. */
  needsHover?: boolean;
  /** The thing's path, in an engine that has paths. */
  path?: string;
}

export interface Call {
  signal: AbortSignal;
  /** Fires just before a request that may change the game goes out. */
  onSent(): void;
  /** Under this name the engine's journal has what the call did. */
  id?: string;
}

/** How long the parts of a gesture last, given the length that the caller asked for. */
export interface Pace {
  /** Each character or notch takes a frame, and a move takes none. Otherwise they come at once, and last the length. */
  isStepwise: boolean;
  /** When the first press ends, when the second begins, and when that ends. */
  double(length: number): [number, number, number];
  /** When each move is made, and the first moment at which the button could come up. */
  drag(length: number): { moves: number[]; release: number };
}

export interface Capturing {
  window?: number;
  collisions?: boolean;
}

/** What a window can do too. */
export interface InputDriver {
  readonly pace: Pace;
  /** It finds the keys for a character in the system's layout. Otherwise it is sent those of a US keyboard. */
  readonly hasLayout: boolean;
  isDown(key: string): boolean;
  run(plan: Plan, call: Call): Promise<Ran>;
  /** Gives the screen at its own size, as a PNG or as pixels, and anything else that the result should say. */
  capture(what: Capturing, signal: AbortSignal): Promise<{ screen: Buffer | Pixels; more?: JsonObject }>;
}

/** Three bytes a pixel, row by row from the top. */
export interface Pixels extends Size {
  rgb: Buffer;
}

export interface Driver extends InputDriver {
  /** Whether the game is frozen, and no plan is under way. */
  readonly isAtRest: boolean;
  items(looking: Looking, signal: AbortSignal): Promise<Drawing>;
  /** Only where the engine knows what a press would reach. Elsewhere that is what was drawn last. */
  aim?(aiming: Aiming, signal: AbortSignal): Promise<Aim>;
  freeze(frozen: boolean, call: Call): Promise<{ frame: number; frozen: boolean }>;
  /** Gives `{value}`, with `truncated` if the value was cut. */
  eval(code: string, call: Call): Promise<JsonObject>;
}
